/* Weights counted from a field record, and how far they can be trusted. */
#ifndef LSE_STUDY_FILE_SAMPLES_H
#define LSE_STUDY_FILE_SAMPLES_H

#include "study/file/loader.h"

/* Entries whose weights are given together. Its levels are their product, the first outermost. */
typedef struct {
    const lse_table *table; /* of samples, or NULL */
    size_t *entry, entries, levels;
    double *weights;
    double readings; /* the number of independent readings that the samples are worth */
} lse_weight_group;

/* Fills the group's weights with the time spent at each level, and with eps: auto its readings. */
bool lse_count_samples(lse_loader *load, lse_weight_group *group);

#endif
