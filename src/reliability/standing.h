/* What the expected responses say of one design. */
#ifndef LSE_RELIABILITY_STANDING_H
#define LSE_RELIABILITY_STANDING_H

#include "levelset/verdicts.h"
#include "model/model.h"
#include "reliability/worst_case.h"

/* `room` has an outcome for each environment. */

/* The model's response under the least favourable weights within eps. */
double lse_worst_case_mean(const lse_model *model, const lse_knobs *knobs, size_t design,
                           lse_outcome *room);
/* What makes margins of different responses compare: the readings' usual distance from the limit,
 * or the most that a chance can have. */
double lse_margin_unit(const lse_model *model, const lse_knobs *knobs);
/* The worst cell of the response that limits the design; of an H, that with the least margin. */
lse_worst lse_worst_of(const lse_model *model, const lse_knobs *knobs, lse_verdict verdict,
                       size_t design);

/* What ranks a reliable design: its eps margin, and then the least margin of any response's
 * worst-case mean, each in its own unit of margin. */
typedef struct {
    size_t design;
    double eps_margin, headroom;
} lse_merit;

lse_merit lse_merit_of(const lse_model *model, const lse_verdicts *verdicts, size_t design,
                       lse_outcome *room);
/* For qsort. */
int lse_most_merit_first(const void *left, const void *right);

#endif
