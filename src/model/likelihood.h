/* How well a state explains the readings. */
#ifndef LSE_MODEL_LIKELIHOOD_H
#define LSE_MODEL_LIKELIHOOD_H

#include "model/blocks.h"
#include "model/pools.h"

/* One thread's scratch memory. */
typedef struct {
    const lse_prior *prior;
    const lse_blocks *blocks;
    lse_pools pools;
    lse_kernel kernel;
    /* For the last block: the lower triangle of the inverse of its pools' covariance, and that
     * inverse times their values. */
    double *inverse, *solved;
    double *weight, *amplitude;
    lse_separation *separation;
} lse_likelihood;

bool lse_likelihood_init(lse_likelihood *self, const lse_prior *prior, const lse_blocks *blocks,
                         lse_arena *arena);
/* The log density of one block's readings; minus infinity if it cannot be computed. */
double lse_likelihood_of_block(lse_likelihood *self, const lse_model_state *state, size_t block);
/* The log posterior of the hyperparameters given the rest of the state, up to a constant, and its
 * gradient. */
double lse_log_posterior(lse_likelihood *self, const lse_model_state *state, double *gradient);

#endif
