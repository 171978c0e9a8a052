/* One Gaussian process as a search sees it: on its own scale, on which higher is better. */
#ifndef LSE_OPTIMIZE_SURROGATE_H
#define LSE_OPTIMIZE_SURROGATE_H

#include "model/ensemble.h"

typedef struct {
    const lse_prior *prior;
    lse_gp gp;
    const double *noise; /* the variance of each value that gp is conditioned on */
    double signal;       /* the prior variance, without that of the mean */
    double *weights;     /* see lse_gp_weights */
    double *fitted;      /* the posterior mean at each point */
    double best;         /* the highest of those: what an improvement must beat */
} lse_surrogate;

/* Borrows all that it is given. */
bool lse_surrogate_init(lse_surrogate *surrogate, const lse_prior *prior, const lse_gp *gp,
                        const double *value, const double *noise, lse_arena *arena);
/* The same for an ensemble's best fit. */
bool lse_surrogate_of(lse_surrogate *surrogate, const lse_ensemble *ensemble, lse_arena *arena);
/* The best fit, in the arena, to other values in the same space, which are about 1 in size. */
lse_surrogate *lse_surrogate_learn(const lse_prior *like, lse_kernel_shape shape, double noise,
                                   lse_points points, const double *values, lse_arena *arena,
                                   lse_job job);

/* The indices of `count` values, the highest first and equals in their own order; or NULL. */
size_t *lse_ranking(const double *values, size_t count, lse_arena *arena);

#endif
