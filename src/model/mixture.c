/* What the members predict together: at new settings, and for each reading from the others. */
#include "model/ensemble.h"

#include "base/sort.h"
#include "numeric/normal.h"
#include "numeric/vector.h"

#include <math.h>

enum { CHUNK = 128 };

lse_fall lse_member_fall(const lse_member *member, size_t point) {
    lse_estimate drop = lse_prior_drop(member->state.hyper);
    if (point == LSE_NONE)
        return (lse_fall){1, drop};
    lse_estimate pool = member->pools.pool[point];
    return (lse_fall){pool.variance / (pool.variance + drop.variance), lse_combine(drop, pool)};
}

void lse_ensemble_match(const lse_ensemble *ensemble, lse_points at, size_t *point) {
    const lse_data *data = &ensemble->prior.data;
    lse_points known = data->points;
    for (size_t i = 0; i < at.count; i++) {
        point[i] = LSE_NONE;
        for (size_t p = 0; ensemble->prior.cliff.parameters && p < known.count; p++) {
            size_t d = 0;
            while (d < data->dimensions &&
                   known.at[d * known.stride + p] == at.at[d * at.stride + i])
                d++;
            point[i] = d == data->dimensions ? p : point[i];
        }
    }
}

/* The member's true response, taking each unmeasured point to lie on the likelier side of its
 * cliff. */
static void true_moments(const lse_prior *prior, const lse_member *member, lse_points at,
                         const size_t *point, double *mean, double *variance) {
    double odds[CHUNK];
    lse_cliff_odds(&prior->cliff, member->state.cliff, at, odds);
    for (size_t i = 0; i < at.count; i++)
        if (point[i] == LSE_NONE ? odds[i] > 0 : member->state.fallen[point[i]]) {
            lse_fall fall = lse_member_fall(member, point[i]);
            mean[i] = fall.slope * mean[i] + fall.added.mean;
            variance[i] = fall.slope * fall.slope * variance[i] + fall.added.variance;
        }
}

/* From one warp to another, by the points a deviation to either side. */
static void rewarp(const lse_warp *from, const lse_warp *to, size_t count, double *mean,
                   double *variance) {
    double ends[2 * CHUNK];
    for (size_t i = 0; i < count; i++) {
        ends[2 * i] = mean[i] - sqrt(variance[i]);
        ends[2 * i + 1] = mean[i] + sqrt(variance[i]);
    }
    lse_warp_undo(from, ends, 2 * count);
    for (size_t i = 0; i < count; i++) {
        double low = lse_warp_apply(to, ends[2 * i]), high = lse_warp_apply(to, ends[2 * i + 1]);
        mean[i] = (low + high) / 2;
        variance[i] = (high - low) * (high - low) / 4;
    }
}

void lse_moments_add(const lse_ensemble *ensemble, size_t index, lse_points at, const size_t *point,
                     const double *smooth_mean, const double *smooth_variance,
                     lse_moments moments) {
    const lse_member *member = &ensemble->member[index];
    size_t members = lse_least(ensemble->count, LSE_MOMENT_MEMBERS);
    double share = 1 / (double)(index + 1), mean[CHUNK], variance[CHUNK];
    for (size_t first = 0; index < members && first < at.count; first += CHUNK) {
        size_t n = lse_least(CHUNK, at.count - first);
        memcpy(mean, smooth_mean + first, n * sizeof *mean);
        memcpy(variance, smooth_variance + first, n * sizeof *variance);
        if (ensemble->prior.cliff.parameters)
            true_moments(&ensemble->prior, member, lse_points_slice(at, first, n), point + first,
                         mean, variance);
        if (member != ensemble->best && member->pools.warp.width > 0)
            rewarp(&member->pools.warp, &ensemble->best->pools.warp, n, mean, variance);
        for (size_t i = 0; i < n; i++) {
            double gap = mean[i] - moments.mean[first + i], *spread = &moments.spread[first + i];
            moments.mean[first + i] += share * gap;
            *spread += share * (variance[i] + (1 - share) * gap * gap - *spread);
            *spread = index + 1 == members ? sqrt(*spread) : *spread;
        }
    }
}

bool lse_ensemble_predict(const lse_ensemble *ensemble, lse_points at, lse_moments moments) {
    LSE_SCRATCH(scratch);
    double *basis = LSE_TAKE(&scratch, double,
                             (lse_least(CHUNK, at.count) * ensemble->prior.data.points.count));
    if (!basis)
        return false;
    for (size_t first = 0; first < at.count; first += CHUNK) {
        lse_points part = lse_points_slice(at, first, lse_least(CHUNK, at.count - first));
        size_t point[CHUNK];
        lse_ensemble_match(ensemble, part, point);
        for (size_t i = 0; i < lse_least(ensemble->count, LSE_MOMENT_MEMBERS); i++) {
            double mean[CHUNK], variance[CHUNK];
            lse_gp_predict(&ensemble->member[i].gp, part, basis, mean, variance);
            lse_moments_add(ensemble, i, part, point, mean, variance,
                            (lse_moments){moments.mean + first, moments.spread + first});
        }
    }
    return true;
}

double lse_member_noise(const lse_member *member, double u) {
    return sqrt(member->noise) / lse_warp_slope(&member->pools.warp, u);
}

const lse_member *lse_ensemble_by_noise(const lse_ensemble *ensemble, double quantile) {
    double noise[LSE_MOST_MEMBERS];
    size_t order[LSE_MOST_MEMBERS];
    for (size_t i = 0; i < ensemble->count; i++)
        noise[i] = lse_member_noise(&ensemble->member[i], 0);
    lse_order_by(order, ensemble->count, noise);
    return &ensemble->member[order[(size_t)(quantile * (double)(ensemble->count - 1) + 0.5)]];
}

double lse_usual_trials(const lse_data *data) {
    double sum = 0;
    for (size_t r = 0; r < data->readings; r++)
        sum += log(data->reading[r].trials);
    return sum > 0 ? exp(sum / (double)data->readings) : 1;
}

void lse_next_noise(const lse_prior *prior, const lse_member *member, size_t count,
                    const double *mean, const double *variance, double *noise) {
    double trials = lse_usual_trials(&prior->data),
           even = lse_warp_apply(&member->pools.warp, prior->assumed.even_chance);
    for (size_t i = 0; i < count; i++) {
        noise[i] = member->noise;
        if (!prior->assumed.counts)
            continue;
        /* From the regression of the response on the share that passes. Of a trial's variance, the
         * part `own` is not shared with the others at its setting. */
        double total = variance[i] + member->noise, z = fmin(fabs(mean[i] - even) / sqrt(total), 6);
        double chance = lse_normal_cdf(-z), slope = lse_normal_pdf(z),
               own = acos(variance[i] / total) / M_PI_2;
        noise[i] = fmax(total * chance * (1 - chance) * (1 - own + own / trials) / (slope * slope) -
                            variance[i],
                        member->noise / trials);
    }
}

static bool agrees_with_another(const lse_data *data, const lse_model_state *state, size_t point,
                                size_t reading) {
    for (size_t r = data->first[point]; r < data->first[point + 1]; r++)
        if (r != reading && !state->slip[r])
            return true;
    return false;
}

/* `room` has three numbers a point. */
static void add_held_out(const lse_prior *prior, const lse_member *member, double share,
                         double *room, lse_held_out *held_out) {
    const lse_data *data = &prior->data;
    const lse_pools *pools = &member->pools;
    size_t n = data->points.count, slips = lse_state_slips(prior, &member->state);
    double *residual = room, *spread = room + n, *odds = room + 2 * n;
    size_t fallen = 0;
    for (size_t i = 0; i < n; i++)
        fallen += member->state.fallen[i];
    lse_gp_leave_one_out(&member->gp, residual, spread);
    if (prior->cliff.parameters)
        lse_cliff_odds(&prior->cliff, member->state.cliff, data->points, odds);
    for (size_t i = 0; i < n; i++) {
        lse_estimate smooth = {pools->value[i] - residual[i], fmax(spread[i] - pools->noise[i], 0)};
        for (size_t r = data->first[i]; r < data->first[i + 1]; r++) {
            lse_left_out out =
                lse_leave_out(prior, &member->state, pools, i, r, smooth, odds[i], slips);
            /* A cliff that only this reading has met looks just like a slip. */
            bool alone = fallen == member->state.fallen[i] &&
                         !agrees_with_another(data, &member->state, i, r);
            lse_estimate expected = out.expected[!alone && member->state.fallen[i]];
            held_out[r].expected += share * lse_unwarped(&pools->warp, expected.mean);
            held_out[r].deviations +=
                share * lse_observation_surprise(&data->reading[r], &pools->warp, expected);
            held_out[r].offset +=
                share * lse_state_offset(prior, &member->state, r) / sqrt(expected.variance);
            held_out[r].isolated += fallen == 1 && member->state.fallen[i] ? share : 0;
            held_out[r].slip += share * (out.slip[0] + out.slip[1] + (alone ? out.sound[1] : 0));
        }
    }
}

bool lse_ensemble_leave_one_out(const lse_ensemble *ensemble, lse_held_out *held_out) {
    const lse_data *data = &ensemble->prior.data;
    size_t members = lse_least(ensemble->count, 2 * LSE_MOMENT_MEMBERS);
    LSE_SCRATCH(scratch);
    double *room = LSE_TAKE(&scratch, double, 3 * data->points.count);
    memset(held_out, 0, data->readings * sizeof *held_out);
    for (size_t i = 0; room && i < members; i++)
        add_held_out(&ensemble->prior, &ensemble->member[lse_spaced(i, members, ensemble->count)],
                     1 / (double)members, room, held_out);
    return room != NULL;
}
