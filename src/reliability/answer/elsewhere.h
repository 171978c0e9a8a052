/* Designs other than the study's grid of them. */
#ifndef LSE_RELIABILITY_ANSWER_ELSEWHERE_H
#define LSE_RELIABILITY_ANSWER_ELSEWHERE_H

#include "reliability/joint.h"

/* Values of some factors, one after another. */
typedef struct {
    const double *values;
    size_t count;
} lse_value_list;

/* The fit over every pair of these designs and environments, in the arena. It can be given to
 * lse_model_criterion. Without `environments` they are the study's. `together` is as in
 * lse_drawing.
 */
const lse_model *lse_model_at(const lse_model *model, lse_value_list designs,
                              const lse_value_list *environments, size_t together, lse_arena *arena,
                              lse_job job);

#endif
