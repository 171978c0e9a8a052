/* The search for a step or a drift in run order. */
#ifndef LSE_MODEL_SHIFT_H
#define LSE_MODEL_SHIFT_H

#include "model/ensemble.h"

/* The readings in run order. */
typedef struct {
    size_t *reading;   /* indices into the data */
    const double *key; /* one a row: see lse_run_order */
} lse_sequence;

/* False without memory. */
bool lse_sequence_init(lse_sequence *sequence, const lse_data *data, const lse_rows *rows,
                       lse_arena *arena);

/* If the readings show a shift, replaces the ensemble by one that has it, in the arena, and sets
 * *step to the place in the sequence of the first reading after it, or to 0 for a drift. Otherwise
 * *step is LSE_NONE. `given` is the data that the ensemble was learned from. */
bool lse_allow_for_shift(lse_ensemble *ensemble, const lse_data *given, const lse_rows *rows,
                         const lse_sequence *sequence, size_t *step, lse_arena *arena, lse_job job);

#endif
