/* Exact draws of readings that are known only to lie within bounds, such as a pass or a "<0.5".
 *
 * A member's process knows them through normal stand-ins, whose tails cross the bounds: it would
 * doubt that a cell passes which was seen to. So each draw takes its own values for those readings
 * from their true, truncated distribution, and the response is drawn given those. */
#ifndef LSE_MODEL_BOUNDED_H
#define LSE_MODEL_BOUNDED_H

#include "model/ensemble.h"

/* One member's. The values are written as `count` independent variables, which are standard normal
 * under the stand-ins. */
typedef struct {
    size_t count, points, draws;
    double *loading; /* points x count: turns a setting's basis into its covariance with each */
    double *value;   /* count x draws */
} lse_bounded;

/* The greatest count that a member can have. */
size_t lse_bounded_room(const lse_ensemble *ensemble);
/* Room for every member to make this many draws. */
lse_bounded *lse_bounded_new(const lse_ensemble *ensemble, size_t draws, lse_arena *arena);
bool lse_bounded_draw(lse_bounded *self, const lse_ensemble *ensemble, size_t member,
                      lse_arena *scratch);

/* From a basis with a column for each of some settings: fills their covariances with the variables,
 * a column each, and takes from their variances what those explain. */
void lse_bounded_condition(const lse_bounded *self, const double *basis, size_t settings,
                           double *covariance, double *variance);
/* Adds that part to each setting's draws. */
void lse_bounded_add(const lse_bounded *self, const double *covariance, size_t settings,
                     double *values);

#endif
