/* The cliffs of each draw: the one that its member's readings have met, if any, and one that no
 * reading has. Cliffs arise independently, so the second is a draw from the prior that is kept with
 * the chance that every reading missed it. */
#ifndef LSE_MODEL_CLIFF_DRAWS_H
#define LSE_MODEL_CLIFF_DRAWS_H

#include "model/ensemble.h"
#include "model/grid.h"

enum { LSE_CLIFF_DIMENSIONS = 2 }; /* of Sobol' points, and one more for each parameter */

typedef struct {
    const lse_ensemble *ensemble;
    size_t draws;
    double *met, *unmet;       /* the parameters, for each draw */
    bool *has_met, *has_unmet; /* one a draw */
    double *drop, *luck;       /* one a draw, of the unmet cliff */
    double *needed, *scatter;  /* lots: the log odds at which a cell falls, and a normal draw */
} lse_cliff_draws;

bool lse_cliff_draws_init(lse_cliff_draws *self, const lse_ensemble *ensemble, size_t draws,
                          size_t first_dimension, lse_arena *arena);
/* Settles the cliffs of one member's draws. Members may be prepared at the same time. */
bool lse_cliff_draws_prepare(const lse_cliff_draws *self, size_t member, lse_arena *scratch);

/* Consecutive designs. */
typedef struct {
    const lse_grid *grid; /* of just those */
    size_t first;         /* their first cell */
    lse_points points;
    const size_t *point; /* for each, the point of the data that it is, or LSE_NONE */
} lse_cell_run;

/* Turns the member's draws of the smooth response, a point at a time in `values`, into draws of the
 * true one. Sets the grid's bits in `fallen` for unmeasured cells that fall. `room` has a number a
 * point. */
void lse_cliff_draws_apply(const lse_cliff_draws *self, size_t member, lse_cell_run cells,
                           double *values, uint64_t *fallen, double *room);

#endif
