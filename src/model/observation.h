/* How a reading is observed: what it says of the number that a perfect display would have shown.
 * Inference knows readings only through these calls, so a new kind needs no change elsewhere. */
#ifndef LSE_MODEL_OBSERVATION_H
#define LSE_MODEL_OBSERVATION_H

#include "model/warp.h"

#include <stdbool.h>

/* That number lies from low to high. They are equal for an exact reading, a step apart for a
 * rounded one, and one is infinite for a censored one. */
typedef struct {
    double value, low, high;
    double sd;     /* its own standard deviation, or 0 */
    size_t row;    /* in the log */
    double trials; /* for passes among specimens, their number; else 0 */
} lse_observation;

static inline bool lse_observation_exact(const lse_observation *observation) {
    return observation->low == observation->high;
}

/* A normal distribution. */
typedef struct {
    double mean, variance;
} lse_estimate;

double lse_estimate_log_density(lse_estimate estimate, double at);

/* In what follows, `expected` is what all else says of that number, on the warped scale. */

/* The logarithm of the observation's chance, or of its density on the standard scale. */
double lse_observation_log_chance(const lse_observation *observation, const lse_warp *warp,
                                  lse_estimate expected);
/* The same if it is a slip: a mistyped or spoilt reading, which may be of any size. */
double lse_observation_log_slip(const lse_observation *observation);
/* The exact reading, with the added variance, that would move `expected` as much (expectation
 * propagation). Its mean counts from the warp of the observation's value. */
lse_estimate lse_observation_stand_in(const lse_observation *observation, const lse_warp *warp,
                                      lse_estimate expected);
/* By how many standard deviations the observation lies above what was expected. */
double lse_observation_surprise(const lse_observation *observation, const lse_warp *warp,
                                lse_estimate expected);

#endif
