#include "model/bounded.h"

#include "base/sort.h"
#include "numeric/linalg.h"
#include "numeric/normal.h"
#include "numeric/vector.h"

#include <math.h>

enum { MOST_BOUNDED = 96, WARM_SWEEPS = 3 };
/* A stand-in whose bound lies this many deviations away never crosses it. */
static const double CLEAR = 2.8;

/* The number behind one reading, on the warped scale. */
typedef struct {
    size_t point;
    lse_estimate site; /* the stand-in: its value, and the variance that it adds */
    double share;      /* of its point's pool */
    double mean, own;  /* given all readings; and its variance, if the pools' did not lessen it */
    double low, high;
} hidden;

size_t lse_bounded_room(const lse_ensemble *ensemble) {
    const lse_data *data = &ensemble->prior.data;
    size_t count = 0;
    for (size_t r = 0; r < data->readings; r++)
        count += !lse_observation_exact(&data->reading[r]);
    return lse_least(count, lse_least(data->points.count, MOST_BOUNDED));
}

lse_bounded *lse_bounded_new(const lse_ensemble *ensemble, size_t draws, lse_arena *arena) {
    size_t room = lse_bounded_room(ensemble), points = ensemble->prior.data.points.count;
    lse_bounded *all = LSE_TAKE(arena, lse_bounded, ensemble->count);
    for (size_t i = 0; all && i < ensemble->count; i++)
        all[i] = (lse_bounded){0, points, draws, LSE_TAKE(arena, double, (points * room)),
                               LSE_TAKE(arena, double, (room * draws))};
    return all;
}

/* Fills in a point's most telling bounded reading. Returns how many deviations lie between its mean
 * and its nearer bound; infinity if it has none. */
static double find_hidden(const lse_prior *prior, const lse_member *member, size_t point,
                          double solved, hidden *found) {
    const lse_data *data = &prior->data;
    const lse_pools *pools = &member->pools;
    size_t best = LSE_NONE, n = data->points.count;
    for (size_t r = data->first[point]; r < data->first[point + 1]; r++)
        if (!lse_observation_exact(&data->reading[r]) && !member->state.slip[r] &&
            (best == LSE_NONE || pools->reading[r].variance < pools->reading[best].variance))
            best = r;
    if (best == LSE_NONE)
        return INFINITY;
    lse_estimate reading = pools->reading[best], pool = pools->pool[point];
    double added = member->state.stand_in[best].reading.variance,
           share = pool.variance / reading.variance;
    double pull = lse_pull(pools, point, best, solved),
           offset = lse_state_offset(prior, &member->state, best);
    *found = (hidden){point,
                      {reading.mean, added},
                      share,
                      reading.mean - added * pull,
                      added * (1 - added * (1 - share) / reading.variance),
                      lse_warp_apply(&pools->warp, data->reading[best].low) - offset,
                      lse_warp_apply(&pools->warp, data->reading[best].high) - offset};
    const double *column = member->gp.inverse_root + point * n + point;
    double variance = found->own - pow(added * share, 2) * lse_dot(column, column, n - point);
    return variance > 0 ? fmin(found->mean - found->low, found->high - found->mean) / sqrt(variance)
                        : INFINITY;
}

/* One pass of Gibbs sampling. The variables are nearly independent even within the bounds, so it
 * nearly forgets where it began. `number` is mean + root * variable. */
static void sweep(const hidden *reading, size_t count, const double *root, double *variable,
                  double *number, lse_random *random) {
    for (size_t l = 0; l < count; l++) {
        const double *column = root + l * count;
        double precision = 1, pull = -variable[l], low = -INFINITY, high = INFINITY;
        for (size_t j = l; j < count; j++) {
            /* The bounds take the place of the stand-ins, which are divided out. */
            double weight = column[j] / reading[j].site.variance, rate = 1 / column[j];
            double down = (reading[j].low - number[j]) * rate,
                   up = (reading[j].high - number[j]) * rate;
            precision -= weight * column[j];
            pull += weight * (number[j] - reading[j].site.mean);
            double least = rate > 0 ? down : up, most = rate > 0 ? up : down;
            low = least > low ? least : low;
            high = most < high ? most : high;
        }
        double luck = lse_random_uniform(random);
        if (!(precision > 1e-9 && low < high))
            continue;
        double mean = pull / precision, sd = 1 / sqrt(precision);
        double step = lse_clamp(
            mean + sd * lse_normal_quantile_within(luck, (low - mean) / sd, (high - mean) / sd),
            low, high);
        variable[l] += step;
        lse_add_scaled(number + l, step, column + l, count - l);
    }
}

static void sample(lse_bounded *self, const hidden *reading, const double *root,
                   lse_random random) {
    size_t count = self->count;
    double variable[MOST_BOUNDED], number[MOST_BOUNDED];
    for (size_t j = 0; j < count; j++) {
        double inset = fmin(0.01 * root[j * count + j], (reading[j].high - reading[j].low) / 2);
        number[j] = lse_clamp(reading[j].mean, reading[j].low + inset, reading[j].high - inset);
        variable[j] = number[j] - reading[j].mean;
    }
    lse_solve_root(root, count, false, variable);
    for (size_t k = 0; k < WARM_SWEEPS + self->draws; k++) {
        sweep(reading, count, root, variable, number, &random);
        if (k >= WARM_SWEEPS)
            memcpy(self->value + (k - WARM_SWEEPS) * count, variable, count * sizeof *variable);
    }
}

bool lse_bounded_draw(lse_bounded *self, const lse_ensemble *ensemble, size_t index,
                      lse_arena *scratch) {
    const lse_member *member = &ensemble->member[index];
    size_t n = self->points, room = lse_bounded_room(ensemble), count = 0;
    if (room == 0)
        return true;
    hidden *all = LSE_TAKE(scratch, hidden, n), reading[MOST_BOUNDED];
    double *distance = LSE_TAKE(scratch, double, n),
           *root = LSE_TAKE(scratch, double, (room * room));
    size_t *order = LSE_TAKE(scratch, size_t, n);
    if (scratch->failed)
        return false;
    lse_gp_weights(&member->gp, distance);
    for (size_t i = 0; i < n; i++)
        distance[i] = find_hidden(&ensemble->prior, member, i, distance[i], &all[i]);
    lse_order_by(order, n, distance);
    for (; count < room && distance[order[count]] < CLEAR; count++) {
        size_t point = order[count];
        reading[count] = all[point];
        lse_add_scaled(self->loading + count * n + point,
                       all[point].site.variance * all[point].share,
                       member->gp.inverse_root + point * n + point, n - point);
    }
    if (count == 0)
        return true;
    int m = (int)count, rows = (int)n;
    cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, m, m, rows, -1, self->loading, rows,
                self->loading, rows, 0, root, m);
    for (size_t j = 0; j < count; j++)
        root[j * count + j] += reading[j].own * (1 + 1e-9);
    if (!lse_cholesky(root, count))
        return true; /* the stand-ins serve, and only add doubt */
    self->count = count;
    sample(self, reading, root, lse_random_new(ensemble->prior.assumed.seed, ~(uint64_t)index));
    lse_invert_root(root, count);
    cblas_dtrmm(CblasColMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, rows, m, 1, root,
                m, self->loading, rows);
    return true;
}

void lse_bounded_condition(const lse_bounded *self, const double *basis, size_t settings,
                           double *covariance, double *variance) {
    int m = (int)self->count, n = (int)self->points;
    if (m == 0)
        return;
    cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, m, (int)settings, n, 1, self->loading, n,
                basis, n, 0, covariance, m);
    for (size_t i = 0; i < settings; i++, covariance += m)
        variance[i] = fmax(variance[i] - lse_dot(covariance, covariance, self->count), 0);
}

void lse_bounded_add(const lse_bounded *self, const double *covariance, size_t settings,
                     double *values) {
    int m = (int)self->count, draws = (int)self->draws;
    if (m)
        cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, draws, (int)settings, m, 1,
                    self->value, m, covariance, m, 1, values, draws);
}
