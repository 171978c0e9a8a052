/* The combinations of listed design entries that keep to the constraints. */
#ifndef LSE_STUDY_COMBINATIONS_H
#define LSE_STUDY_COMBINATIONS_H

#include "study/space.h"

typedef struct {
    const lse_entry *entry; /* adjacent ones, which hold every factor of the constraints */
    size_t entries;
    size_t most;     /* the search ends once it has found more */
    uint32_t *level; /* NULL, or room for the levels of all that it finds, in the usual order */
    size_t found;
    bool gave_up; /* too many combinations came to nothing */
} lse_combinations;

/* False only if memory runs out. */
bool lse_combinations_find(const lse_study *study, lse_combinations *combinations);

#endif
