/* The readings as one state sees them: warped, without its slips and offsets, and pooled by
 * setting. */
#ifndef LSE_MODEL_POOLS_H
#define LSE_MODEL_POOLS_H

#include "model/prior.h"

typedef struct {
    lse_warp warp;
    lse_estimate *reading; /* one a reading */
    lse_estimate *pool;    /* one a point: what its readings say of its true response */
    double *value, *noise; /* one a point: and what they say of the smooth response */
} lse_pools;

bool lse_pools_init(lse_pools *pools, const lse_data *data, lse_arena *arena);
/* Pools points from .. to - 1. Returns what the readings' log density has beyond the normal
 * density of `value`, less that one's powers of 2 pi. */
double lse_pool(const lse_prior *prior, const lse_model_state *state, size_t from, size_t to,
                lse_pools *pools);

/* What all other readings say of one. Each pair is for its setting not having fallen, and having.
 */
typedef struct {
    lse_estimate replicates;  /* its point's pool without it */
    lse_estimate expected[2]; /* see observation.h; with the reading's offset */
    double sound[2], slip[2]; /* chances, which sum to 1 */
} lse_left_out;

/* From what the other points say of the smooth response at its point, that point's odds, and the
 * state's number of slips. */
lse_left_out lse_leave_out(const lse_prior *prior, const lse_model_state *state,
                           const lse_pools *pools, size_t point, size_t reading,
                           lse_estimate smooth, double odds, size_t slips);
/* Pools the reading again, as the state now has it, with the replicates that it was parted from. */
void lse_pool_again(const lse_prior *prior, const lse_model_state *state, size_t point,
                    size_t reading, lse_estimate replicates, lse_pools *pools);

/* The slope of the readings' log density against one's offset, given the slope `solved` of its
 * pool's. */
static inline double lse_pull(const lse_pools *pools, size_t point, size_t reading, double solved) {
    lse_estimate own = pools->reading[reading], pool = pools->pool[point];
    return pool.variance / own.variance * solved + (own.mean - pool.mean) / own.variance;
}

/* The two estimates of one number together. */
static inline lse_estimate lse_combine(lse_estimate a, lse_estimate b) {
    double trust = a.variance / (a.variance + b.variance);
    return (lse_estimate){a.mean + trust * (b.mean - a.mean), trust * b.variance};
}

#endif
