#include "model/offsets.h"

#include "numeric/linalg.h"
#include "numeric/vector.h"

#include <math.h>

enum { SPREAD_STEPS = 6 };

/* What the readings say of the offsets x: their log density is pull' x - x' precision x / 2. */
typedef struct {
    size_t count;
    double *precision, *pull;
    double *root, *solved; /* of the precision with the prior's added; the pull, by that root */
    double *loads,
        *product; /* points x lots: each pool's share of each offset, and room as large */
} evidence;

size_t lse_offsets_room(const lse_prior *prior) {
    size_t count = lse_lot_count(&prior->assumed.lots);
    return 2 * count * (count + 1 + lse_least(prior->data.points.count, LSE_MOST_PAIRS));
}

static void add_reading(evidence *e, const lse_likelihood *likelihood, size_t first, size_t n,
                        size_t point, size_t r) {
    const lse_lots *lots = &likelihood->prior->assumed.lots;
    const lse_pools *pools = &likelihood->pools;
    const double *place = lots->place + likelihood->prior->data.reading[r].row * lots->blocks;
    double load[2 * LSE_MAX_BLOCKS], variance = pools->reading[r].variance;
    size_t lot[2 * LSE_MAX_BLOCKS], count = 0;
    for (size_t b = 0; b < lots->blocks; b++) {
        double beyond = place[b] - floor(place[b]);
        lot[count] = (size_t)place[b], load[count++] = 1 - beyond;
        if (beyond > 0)
            lot[count] = (size_t)place[b] + 1, load[count++] = beyond;
    }
    double pull = lse_pull(pools, point, r, likelihood->solved[point - first]);
    for (size_t i = 0; i < count; i++) {
        e->pull[lot[i]] += load[i] * pull;
        e->loads[lot[i] * n + point - first] += load[i] * pools->pool[point].variance / variance;
        for (size_t j = 0; j < count; j++)
            e->precision[lot[i] * e->count + lot[j]] += load[i] * load[j] / variance;
    }
}

/* Replicates tell of the offsets by how they differ, and pools by how they differ from the others.
 */
static void add_points(evidence *e, const lse_likelihood *likelihood, const lse_model_state *state,
                       size_t first, size_t n) {
    const lse_data *data = &likelihood->prior->data;
    memset(e->loads, 0, n * e->count * sizeof *e->loads);
    for (size_t point = first; point < first + n; point++)
        for (size_t r = data->first[point]; r < data->first[point + 1]; r++)
            if (!state->slip[r])
                add_reading(e, likelihood, first, n, point, r);
    int rows = (int)n, lots = (int)e->count;
    cblas_dsymm(CblasColMajor, CblasLeft, CblasLower, rows, lots, 1, likelihood->inverse, rows,
                e->loads, rows, 0, e->product, rows);
    for (size_t i = 0; i < n * e->count; i++)
        e->product[i] -= e->loads[i] / likelihood->pools.pool[first + i % n].variance;
    cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, lots, lots, rows, 1, e->loads, rows,
                e->product, rows, 1, e->precision, lots);
}

/* Takes each block's mean out of one number a lot. */
static void centre(const lse_lots *lots, double *values, size_t stride) {
    for (size_t b = 0; b < lots->blocks; b++) {
        double mean = 0;
        for (size_t i = lots->first[b]; i < lots->first[b + 1]; i++)
            mean += values[i * stride] / (double)(lots->first[b + 1] - lots->first[b]);
        for (size_t i = lots->first[b]; i < lots->first[b + 1]; i++)
            values[i * stride] -= mean;
    }
}

static bool gather(evidence *e, lse_likelihood *likelihood, const lse_model_state *state,
                   bool solved) {
    const lse_lots *lots = &likelihood->prior->assumed.lots;
    const lse_blocks *blocks = likelihood->blocks;
    size_t count = e->count;
    memset(e->precision, 0, count * count * sizeof *e->precision);
    memset(e->pull, 0, count * sizeof *e->pull);
    for (size_t b = 0; count && b < blocks->count; b++) {
        if (!solved && !isfinite(lse_likelihood_of_block(likelihood, state, b)))
            return false;
        add_points(e, likelihood, state, blocks->first[b], blocks->first[b + 1] - blocks->first[b]);
    }
    for (size_t i = 0; i < count; i++) {
        e->pull[i] += lse_dot(e->precision + i * count, state->offset, count);
        centre(lots, e->precision + i * count, 1);
    }
    for (size_t i = 0; i < count; i++)
        centre(lots, e->precision + i, count);
    centre(lots, e->pull, 1);
    return true;
}

static double log_prior_of_spread(const lse_prior *prior, double spread) {
    lse_belief belief = lse_prior_spread(prior);
    double z = belief.scale > 0 ? spread / belief.scale : 0;
    return log(spread) - 0.5 * (belief.freedom + 1) * log1p(z * z / fmax(belief.freedom, 1));
}

/* The log posterior of the spreads' logarithms. Leaves `root` and `solved` for them. */
static double weigh(evidence *e, const lse_prior *prior, const double *spread) {
    const lse_lots *lots = &prior->assumed.lots;
    size_t count = e->count;
    double sum = 0;
    memcpy(e->root, e->precision, count * count * sizeof *e->root);
    memcpy(e->solved, e->pull, count * sizeof *e->solved);
    for (size_t b = 0; b < lots->blocks; b++) {
        sum += log_prior_of_spread(prior, spread[b]);
        for (size_t i = lots->first[b]; i < lots->first[b + 1]; i++) {
            e->root[i * count + i] += 1 / (spread[b] * spread[b]);
            sum -= log(spread[b]);
        }
    }
    if (!lse_cholesky(e->root, count))
        return -INFINITY;
    lse_solve_root(e->root, count, false, e->solved);
    return sum + 0.5 * (lse_dot(e->solved, e->solved, count) - lse_log_determinant(e->root, count));
}

/* Metropolis' rule, with steps that suit the number of lots. */
static void move_spreads(evidence *e, const lse_prior *prior, double *spread, lse_random *random) {
    const lse_lots *lots = &prior->assumed.lots;
    double height = weigh(e, prior, spread);
    for (size_t b = 0; b < lots->blocks; b++)
        for (size_t step = 0; step < SPREAD_STEPS; step++) {
            double was = spread[b],
                   reach = 2 / sqrt((double)(lots->first[b + 1] - lots->first[b] + 1));
            spread[b] *= exp(reach * (random ? lse_random_normal(random) : step % 2 ? 0.4 : -0.6));
            double trial = weigh(e, prior, spread);
            if (trial - height > (random ? log(lse_random_uniform(random)) : 0))
                height = trial;
            else
                spread[b] = was;
        }
}

void lse_offsets_move(lse_likelihood *likelihood, lse_model_state *state, bool solved,
                      lse_random *random, double *room) {
    const lse_prior *prior = likelihood->prior;
    size_t count = lse_lot_count(&prior->assumed.lots), area = count * count;
    evidence e = {.count = count, .precision = room, .root = room + area, .pull = room + 2 * area};
    e.solved = e.pull + count;
    e.loads = e.solved + count;
    e.product = e.loads + count * lse_least(prior->data.points.count, LSE_MOST_PAIRS);
    if (!gather(&e, likelihood, state, solved))
        return;
    if (lse_prior_spread(prior).scale > 0)
        move_spreads(&e, prior, state->spread, random);
    if (!isfinite(weigh(&e, prior, state->spread)))
        return;
    for (size_t i = 0; i < count; i++)
        state->offset[i] = e.solved[i] + (random ? lse_random_normal(random) : 0);
    lse_solve_root(e.root, count, true, state->offset);
    centre(&prior->assumed.lots, state->offset, 1);
}

double lse_offsets_log_prior(const lse_prior *prior, const lse_model_state *state) {
    const lse_lots *lots = &prior->assumed.lots;
    double sum = 0;
    for (size_t b = 0; b < lots->blocks; b++) {
        double spread = state->spread[b];
        sum += log_prior_of_spread(prior, spread) + log(spread);
        for (size_t i = lots->first[b]; i < lots->first[b + 1]; i++)
            sum -= log(spread) + 0.5 * pow(state->offset[i] / spread, 2);
    }
    return sum;
}
