/* What the hyperparameters stand for, and how likely they are before any reading. */
#include "model/prior.h"

#include <math.h>

/* A smaller step is roughness, for which the kernel has a term. */
static const double LEAST_DROP = 1;

double lse_prior_log_density(const lse_prior *prior, const double *hyper, double *gradient) {
    double sum = 0;
    for (size_t i = 0; i < prior->count; i++) {
        lse_belief belief = prior->belief[i];
        if (belief.scale == 0) {
            gradient[i] = 0;
            continue;
        }
        double z = (hyper[i] - belief.centre) / belief.scale, n = belief.freedom;
        sum -= n > 0 ? 0.5 * (n + 1) * log1p(z * z / n) : 0.5 * z * z;
        gradient[i] -= z / belief.scale * (n > 0 ? (n + 1) / (n + z * z) : 1);
    }
    return sum;
}

lse_kernel lse_prior_kernel(const lse_prior *prior, const double *hyper, double *weight) {
    lse_kernel kernel = prior->kernel;
    for (size_t d = 0; d < kernel.dimensions; d++)
        weight[d] = exp(-2 * hyper[LSE_LENGTHS + d]);
    kernel.weight = weight;
    kernel.swing = hyper + prior->swings;
    kernel.unordered = 1 / (1 + exp(-hyper[LSE_UNORDERED]));
    for (size_t t = 0; t < kernel.terms; t++)
        kernel.term[t].variance = exp(hyper[LSE_VARIANCES + t]);
    if (prior->rough != LSE_NONE)
        kernel.term[prior->rough].haste = exp(hyper[LSE_HASTE]);
    return kernel;
}

lse_warp lse_prior_warp(const lse_prior *prior, const double *hyper) {
    if (isinf(hyper[LSE_WIDTH]))
        return (lse_warp){.gain = prior->assumed.counts ? exp(hyper[LSE_NOISE] / 2) : 1};
    return lse_warp_new(hyper[LSE_KNEE], prior->least_width + exp(hyper[LSE_WIDTH]), prior->anchor);
}

static bool has_only_its_own(const lse_prior *prior, const lse_observation *reading) {
    return reading && reading->sd > 0 && !prior->assumed.product_scatter;
}

double lse_prior_learned_noise(const lse_prior *prior, const double *hyper,
                               const lse_observation *reading) {
    if (reading && prior->assumed.counts)
        return exp(hyper[LSE_NOISE]) * reading->sd * reading->sd;
    return has_only_its_own(prior, reading) ? 0 : exp(hyper[LSE_NOISE]);
}

double lse_prior_noise(const lse_prior *prior, const double *hyper,
                       const lse_observation *reading) {
    double pinned = prior->assumed.options.noise;
    double stated = (reading && !prior->assumed.counts ? reading->sd * reading->sd : 0) +
                    (isnan(pinned) || has_only_its_own(prior, reading) ? 0 : pinned);
    return fmax(stated, prior->least_noise) + lse_prior_learned_noise(prior, hyper, reading);
}

lse_estimate lse_prior_drop(const double *hyper) {
    double drop = hyper[LSE_DROP] + copysign(LEAST_DROP, hyper[LSE_DROP]);
    return (lse_estimate){drop, exp(hyper[LSE_DROP_SPREAD])};
}

double lse_drop_parameter(double drop) {
    return copysign(fmax(fabs(drop) - LEAST_DROP, 0.1), drop);
}

/* The density is level near 0, so that lots which agree can show it, and its tail is long, so that
 * a few which agree by chance cannot. */
lse_belief lse_prior_spread(const lse_prior *prior) {
    const lse_model_options *options = &prior->assumed.options;
    if (prior->assumed.lots.shift)
        return (lse_belief){LSE_SHIFT_SCALE * M_SQRT1_2, 0, 0};
    double scale = 0.25 * (options->fit ? 1 : options->sigma_f);
    return (lse_belief){scale, scale, 4};
}

double lse_state_apart(const lse_prior *prior, const lse_model_state *state) {
    const lse_lots *lots = &prior->assumed.lots;
    if (lots->shift)
        return fabs(state->offset[1]);
    double variance = 0;
    /* The average of the lots seen is itself some way from that of all. */
    for (size_t b = 0; b < lots->blocks; b++)
        variance += state->spread[b] * state->spread[b] *
                    (1 + 1 / fmax((double)(lots->first[b + 1] - lots->first[b]), 1));
    return sqrt(variance);
}
