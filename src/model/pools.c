#include "model/pools.h"

#include <float.h>
#include <math.h>

/* The pool of no readings: too vague to matter, yet not so vague that rounding does. */
static const lse_estimate nothing = {0, 1e6};

static bool is_nothing(lse_estimate pool) {
    return pool.variance == nothing.variance && pool.mean == nothing.mean;
}

bool lse_pools_init(lse_pools *pools, const lse_data *data, lse_arena *arena) {
    *pools = (lse_pools){.reading = LSE_TAKE(arena, lse_estimate, data->readings),
                         .pool = LSE_TAKE(arena, lse_estimate, data->points.count),
                         .value = LSE_TAKE(arena, double, data->points.count),
                         .noise = LSE_TAKE(arena, double, data->points.count)};
    return !arena->failed;
}

static lse_estimate warped(const lse_prior *prior, const lse_model_state *state,
                           const lse_warp *warp, size_t r) {
    const lse_observation *reading = &prior->data.reading[r];
    lse_estimate stand_in = state->stand_in[r].reading;
    return (lse_estimate){lse_warp_apply(warp, reading->value) + stand_in.mean -
                              lse_state_offset(prior, state, r),
                          lse_prior_noise(prior, state->hyper, reading) + stand_in.variance};
}

static void set_pool(const lse_model_state *state, size_t point, lse_estimate pool,
                     lse_pools *pools) {
    lse_estimate drop = state->fallen[point] ? lse_prior_drop(state->hyper) : (lse_estimate){0, 0};
    pools->pool[point] = pool;
    pools->value[point] = pool.mean - drop.mean;
    pools->noise[point] = pool.variance + drop.variance;
}

double lse_pool(const lse_prior *prior, const lse_model_state *state, size_t from, size_t to,
                lse_pools *pools) {
    const lse_data *data = &prior->data;
    double sum = 0;
    pools->warp = lse_prior_warp(prior, state->hyper);
    for (size_t i = from; i < to; i++) {
        lse_estimate pool = nothing;
        for (size_t r = data->first[i]; r < data->first[i + 1]; r++) {
            const lse_observation *reading = &data->reading[r];
            lse_estimate own = pools->reading[r] = warped(prior, state, &pools->warp, r);
            if (state->slip[r]) {
                sum += lse_observation_log_slip(reading);
                continue;
            }
            sum += lse_observation_exact(reading)
                       ? log(lse_warp_slope(&pools->warp, reading->value))
                       : state->stand_in[r].log_scale;
            if (!is_nothing(pool))
                sum += lse_estimate_log_density(
                    (lse_estimate){pool.mean, pool.variance + own.variance}, own.mean);
            pool = is_nothing(pool) ? own : lse_combine(pool, own);
        }
        sum += is_nothing(pool) ? 0.5 * log(nothing.variance) : -0.5 * log(2 * M_PI);
        set_pool(state, i, pool, pools);
    }
    return sum;
}

static lse_estimate without(lse_estimate pool, lse_estimate reading) {
    double precision = 1 / pool.variance - 1 / reading.variance;
    if (precision * reading.variance < 1e-9)
        return nothing;
    return (lse_estimate){(pool.mean / pool.variance - reading.mean / reading.variance) / precision,
                          1 / precision};
}

lse_left_out lse_leave_out(const lse_prior *prior, const lse_model_state *state,
                           const lse_pools *pools, size_t point, size_t r, lse_estimate smooth,
                           double odds, size_t slips) {
    const lse_observation *reading = &prior->data.reading[r];
    lse_estimate pool = pools->pool[point], drop = lse_prior_drop(state->hyper);
    lse_left_out out = {.replicates = state->slip[r] ? pool : without(pool, pools->reading[r]),
                        .sound = {0, -INFINITY},
                        .slip = {0, -INFINITY}};
    double earlier = prior->slips > 0 ? prior->slips + (double)(slips - state->slip[r]) : 0;
    double slip =
        log(earlier / (prior->slips_among + (double)prior->data.readings - 1 - earlier + DBL_MIN)) +
        lse_observation_log_slip(reading);
    double noise = lse_prior_noise(prior, state->hyper, reading), greatest = -INFINITY, total = 0;
    for (size_t fallen = 0; fallen <= (prior->cliff.parameters > 0); fallen++) {
        lse_estimate truth =
            fallen ? (lse_estimate){smooth.mean + drop.mean, smooth.variance + drop.variance}
                   : smooth;
        double weight = fallen ? odds : 0;
        if (!is_nothing(out.replicates)) {
            weight += lse_estimate_log_density(
                (lse_estimate){truth.mean, truth.variance + out.replicates.variance},
                out.replicates.mean);
            truth = lse_combine(truth, out.replicates);
        }
        out.expected[fallen] =
            (lse_estimate){truth.mean + lse_state_offset(prior, state, r), truth.variance + noise};
        out.sound[fallen] =
            weight + lse_observation_log_chance(reading, &pools->warp, out.expected[fallen]);
        out.slip[fallen] = weight + slip;
        greatest = fmax(greatest, fmax(out.sound[fallen], out.slip[fallen]));
    }
    for (size_t k = 0; k < 2; k++)
        total += (out.sound[k] = exp(out.sound[k] - greatest)) +
                 (out.slip[k] = exp(out.slip[k] - greatest));
    for (size_t k = 0; k < 2; k++)
        out.sound[k] /= total, out.slip[k] /= total;
    return out;
}

void lse_pool_again(const lse_prior *prior, const lse_model_state *state, size_t point, size_t r,
                    lse_estimate replicates, lse_pools *pools) {
    lse_estimate own = pools->reading[r] = warped(prior, state, &pools->warp, r);
    set_pool(state, point,
             state->slip[r]           ? replicates
             : is_nothing(replicates) ? own
                                      : lse_combine(replicates, own),
             pools);
}
