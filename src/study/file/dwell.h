/* How long each reading of a record stands for: until the next, unless the logger was off. */
#ifndef LSE_STUDY_FILE_DWELL_H
#define LSE_STUDY_FILE_DWELL_H

#include "table/timeline.h"

typedef struct {
    size_t *order;    /* the readings, from the earliest */
    double *duration; /* one a reading; NULL if they all count the same */
    bool doubtful;    /* most of the record was taken for outages, but it may log on change */
} lse_dwell;

/* `value` holds `width` numbers a reading. An interval longer than max_gap is an outage; with NAN
 * the record's own rhythm decides. The caller looks at arena->failed. */
lse_dwell lse_record_dwell(const lse_timeline *line, const double *value, size_t width,
                           size_t count, double max_gap, lse_arena *arena);

#endif
