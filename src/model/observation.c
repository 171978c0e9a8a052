#include "model/observation.h"

#include "numeric/normal.h"
#include "numeric/vector.h"

#include <math.h>

double lse_estimate_log_density(lse_estimate estimate, double at) {
    double gap = at - estimate.mean;
    return -0.5 * (gap * gap / estimate.variance + log(2 * M_PI * estimate.variance));
}

/* The observation's ends, in deviations from what was expected. */
static void ends(const lse_observation *observation, const lse_warp *warp, lse_estimate expected,
                 double z[2]) {
    double sd = sqrt(expected.variance);
    z[0] = (lse_warp_apply(warp, observation->low) - expected.mean) / sd;
    z[1] = (lse_warp_apply(warp, observation->high) - expected.mean) / sd;
}

/* The logarithm of the chance of a reading that is not exact, and the moments that it leaves. */
static double weigh(const lse_observation *observation, const lse_warp *warp, lse_estimate expected,
                    lse_estimate *moments) {
    double z[2];
    ends(observation, warp, expected, z);
    return lse_normal_between(z[0], z[1], &moments->mean, &moments->variance);
}

double lse_observation_log_chance(const lse_observation *observation, const lse_warp *warp,
                                  lse_estimate expected) {
    if (lse_observation_exact(observation))
        return lse_estimate_log_density(expected, lse_warp_apply(warp, observation->value)) +
               log(lse_warp_slope(warp, observation->value));
    return weigh(observation, warp, expected, &expected);
}

double lse_observation_log_slip(const lse_observation *observation) {
    /* Every order of magnitude has its share, so that 1e9 is a slip as surely as 193.6 for 19.36.
     */
    double size = 1 + fabs(observation->value) / 4, magnitude = 1 + log(size);
    double density = 1 / (8 * size * magnitude * magnitude);
    if (lse_observation_exact(observation))
        return log(density);
    return log(density * fmin(observation->high - observation->low, 1));
}

lse_estimate lse_observation_stand_in(const lse_observation *observation, const lse_warp *warp,
                                      lse_estimate expected) {
    if (lse_observation_exact(observation))
        return (lse_estimate){0, 0};
    lse_estimate moments;
    weigh(observation, warp, expected, &moments);
    double shrink = lse_clamp(1 - moments.variance, 1e-6, 1);
    return (lse_estimate){expected.mean + sqrt(expected.variance) * moments.mean / shrink -
                              lse_warp_apply(warp, observation->value),
                          expected.variance * (1 / shrink - 1)};
}

double lse_observation_surprise(const lse_observation *observation, const lse_warp *warp,
                                lse_estimate expected) {
    double z[2];
    ends(observation, warp, expected, z);
    return lse_clamp(0, z[0], z[1]);
}
