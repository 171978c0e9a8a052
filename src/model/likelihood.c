#include "model/likelihood.h"

#include "model/kernel_slopes.h"
#include "numeric/linalg.h"
#include "numeric/vector.h"

#include <math.h>

/* As many columns of the points' triangle, from `column` on, as go into one set of pairs. */
static lse_pairs columns_from(lse_points points, size_t column) {
    size_t n = points.count - column, columns = 0, count = 0;
    while (columns < n && count + n - columns <= LSE_MOST_PAIRS)
        count += n - columns++;
    return (lse_pairs){lse_points_slice(points, column, n),
                       lse_points_slice(points, column, columns), true, count};
}

static lse_points points_of(const lse_likelihood *self, size_t block) {
    const size_t *first = self->blocks->first + block;
    return lse_points_slice(self->prior->data.points, first[0], first[1] - first[0]);
}

bool lse_likelihood_init(lse_likelihood *self, const lse_prior *prior, const lse_blocks *blocks,
                         lse_arena *arena) {
    *self = (lse_likelihood){.prior = prior, .blocks = blocks};
    lse_points largest = {0};
    for (size_t b = 0; b < blocks->count; b++)
        largest = points_of(self, b).count > largest.count ? points_of(self, b) : largest;
    size_t n = largest.count, sets = 0;
    for (size_t j = 0; j < n; sets++)
        j += columns_from(largest, j).others.count;
    self->inverse = LSE_TAKE(arena, double, (n * n));
    self->solved = LSE_TAKE(arena, double, n);
    self->amplitude = LSE_TAKE(arena, double, n);
    self->weight = LSE_TAKE(arena, double, prior->data.dimensions);
    self->separation = LSE_TAKE(arena, lse_separation, sets);
    return lse_pools_init(&self->pools, &prior->data, arena);
}

static void fill_covariance(lse_likelihood *self, lse_points points, const double *noise) {
    size_t n = points.count;
    lse_separation *separation = self->separation;
    lse_kernel_amplitudes(&self->kernel, points, 0, self->amplitude);
    for (size_t j = 0; j < n; separation++) {
        double packed[LSE_MOST_PAIRS];
        lse_pairs pairs = columns_from(points, j);
        lse_separate(&self->kernel, &pairs, separation);
        lse_kernel_sum(&self->kernel, separation, pairs.count, packed);
        for (size_t at = 0; at < pairs.count; at += n - j++) {
            for (size_t i = j; self->kernel.first && i < n; i++)
                packed[at + i - j] *= self->amplitude[i] * self->amplitude[j];
            packed[at] += noise[j];
            memcpy(self->inverse + j * n + j, packed + at, (n - j) * sizeof *packed);
        }
    }
}

double lse_likelihood_of_block(lse_likelihood *self, const lse_model_state *state, size_t block) {
    lse_points points = points_of(self, block);
    size_t first = self->blocks->first[block], n = points.count;
    double sum = lse_pool(self->prior, state, first, first + n, &self->pools);
    self->kernel = lse_prior_kernel(self->prior, state->hyper, self->weight);
    fill_covariance(self, points, self->pools.noise + first);
    if (!lse_cholesky(self->inverse, n))
        return -INFINITY;
    for (size_t i = 0; i < n; i++)
        self->solved[i] = self->pools.value[first + i] - self->prior->mean;
    lse_solve_root(self->inverse, n, false, self->solved);
    sum -= 0.5 * (lse_dot(self->solved, self->solved, n) + lse_log_determinant(self->inverse, n));
    lse_solve_root(self->inverse, n, true, self->solved);
    if (n)
        LAPACKE_dpotri_work(LAPACK_COL_MAJOR, 'L', (int)n, self->inverse, (int)n);
    return isnan(sum) ? -INFINITY : sum;
}

LSE_VECTORISED static void add_kernel_gradient(const lse_likelihood *self, lse_points points,
                                               double *gradient) {
    const lse_kernel *kernel = &self->kernel;
    const lse_separation *separation = self->separation;
    size_t n = points.count;
    double by_weight[LSE_MAX_FACTORS];
    lse_kernel_slopes slopes = {.weight =
                                    memset(by_weight, 0, kernel->dimensions * sizeof(double))};
    for (size_t j = 0; j < n; separation++) {
        double by[LSE_MOST_PAIRS];
        lse_pairs pairs = columns_from(points, j);
        for (size_t at = 0; at < pairs.count; at += n - j++) {
            const double *inverse = self->inverse + j * n + j, *solved = self->solved + j,
                         *amplitude = self->amplitude + j;
#pragma omp simd
            for (size_t i = 1; i < n - j; i++)
                by[at + i] = amplitude[0] * amplitude[i] * (solved[0] * solved[i] - inverse[i]);
            by[at] = amplitude[0] * amplitude[0] * (solved[0] * solved[0] - inverse[0]) / 2;
        }
        lse_kernel_slopes_add(kernel, &pairs, separation, by, &slopes);
    }
    for (size_t t = 0; t < kernel->terms; t++)
        gradient[LSE_VARIANCES + t] += slopes.variance[t];
    for (size_t d = 0; d < kernel->dimensions; d++)
        gradient[LSE_LENGTHS + d] -= 2 * by_weight[d];
    gradient[LSE_HASTE] += self->prior->rough == LSE_NONE ? 0 : slopes.haste[self->prior->rough];
    gradient[LSE_UNORDERED] += slopes.unordered * kernel->unordered * (1 - kernel->unordered);
}

/* Through each reading's value and noise. */
static void add_reading_gradient(const lse_likelihood *self, const lse_model_state *state,
                                 size_t first, size_t n, double *gradient) {
    const lse_prior *prior = self->prior;
    const lse_pools *pools = &self->pools;
    bool warps = prior->belief[LSE_WIDTH].scale > 0;
    lse_by_warp by_warp = {0},
                gain = warps ? lse_warp_gain_slopes(&pools->warp, prior->anchor) : by_warp;
    for (size_t i = 0, point = first; i < n; i++, point++) {
        double solved = self->solved[i], inverse = self->inverse[i * n + i];
        double noise = pools->noise[point];
        lse_swing_slopes_add(&self->kernel, prior->data.points, point,
                             solved * (pools->value[point] - prior->mean - noise * solved) - 1 +
                                 noise * inverse,
                             gradient + prior->swings);
        if (state->fallen[point]) {
            gradient[LSE_DROP] += solved;
            gradient[LSE_DROP_SPREAD] +=
                0.5 * (solved * solved - inverse) * lse_prior_drop(state->hyper).variance;
        }
        for (size_t r = prior->data.first[point]; r < prior->data.first[point + 1]; r++) {
            if (state->slip[r])
                continue;
            const lse_observation *reading = &prior->data.reading[r];
            lse_estimate own = pools->reading[r], pool = pools->pool[point];
            double share = pool.variance / own.variance;
            double pull = lse_pull(pools, point, r, solved);
            double precision = (1 - share) / own.variance + share * share * inverse;
            gradient[LSE_NOISE] += 0.5 * (pull * pull - precision) *
                                   lse_prior_learned_noise(prior, state->hyper, reading);
            if (prior->assumed.counts) /* the noise is the warp's gain too */
                gradient[LSE_NOISE] += 0.5 * (lse_observation_exact(reading) -
                                              pull * pools->warp.gain * reading->value);
            if (warps)
                lse_warp_slopes_add(&pools->warp, gain, reading->value,
                                    own.mean - state->stand_in[r].reading.mean +
                                        lse_state_offset(prior, state, r),
                                    -pull, lse_observation_exact(reading), &by_warp);
        }
    }
    gradient[LSE_KNEE] += by_warp.knee;
    gradient[LSE_WIDTH] += warps ? by_warp.width * (1 - prior->least_width / pools->warp.width) : 0;
}

double lse_log_posterior(lse_likelihood *self, const lse_model_state *state, double *gradient) {
    const lse_blocks *blocks = self->blocks;
    double sum = 0;
    memset(gradient, 0, self->prior->count * sizeof *gradient);
    for (size_t b = 0; b < blocks->count; b += blocks->stride) {
        sum += lse_likelihood_of_block(self, state, b);
        if (!isfinite(sum))
            return -INFINITY;
        add_kernel_gradient(self, points_of(self, b), gradient);
        add_reading_gradient(self, state, blocks->first[b], points_of(self, b).count, gradient);
    }
    return sum + lse_prior_log_density(self->prior, state->hyper, gradient);
}
