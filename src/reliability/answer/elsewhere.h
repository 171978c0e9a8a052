/* Designs other than the study's grid of them. */
#ifndef LSE_RELIABILITY_ANSWER_ELSEWHERE_H
#define LSE_RELIABILITY_ANSWER_ELSEWHERE_H

#include "reliability/joint.h"

/* Designs or whole settings, one after another. */
typedef struct {
    const double *values;
    size_t count, factors;
} lse_value_list;

/* The fit at these settings, or over these designs in the study's environments, in the arena. It
 * can be given to lse_model_criterion. `together` is as in lse_drawing. */
const lse_model *lse_model_at(const lse_model *model, lse_value_list list, size_t together,
                              lse_arena *arena, lse_job job);

#endif
