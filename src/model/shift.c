/* With a member's hyperparameters held, the evidence for every step and for a drift takes one pass
 * over the readings. But members that know no shift have put much of it down to noise. So where
 * they hint at one, the model is learned again with it, and the two ensembles judge together. */
#include "model/shift.h"

#include "base/sort.h"
#include "log/order.h"
#include "numeric/linalg.h"
#include "numeric/vector.h"

#include <math.h>

/* Fewer readings on one side are slips, for all that can be known. */
enum { LEAST_SIDE = 4, MOST_JUDGES = 32, MOST_FITS = 2, LEAST_CROSSED = 3 };
/* Logarithms of Bayes factors: the hint that earns a second fit, which about one steady log in a
 * hundred gives, and the proof, which is high because a study is searched after every reading. */
static const double HINT = 1, PROOF = 5;
/* The prior chance that a shift is a drift. */
static const double DRIFT_SHARE = 0.25;
/* On the standard scale. A very sure model is often off by many deviations and by next to nothing.
 */
static const double LEAST_SIZE = 0.05;

/* Candidate c is a step before place c of the sequence, or for 0 the drift. */
typedef struct {
    const lse_sequence *sequence;
    size_t count;
    size_t *point;  /* one a reading */
    double *share;  /* one a place: how much of a drift has happened */
    double *chance; /* one a candidate: its prior */
    lse_pools pools;
    double *whitened, *load, *pooled; /* one a point */
    double *evidence;                 /* one a candidate: the logarithm of its Bayes factor */
    double *support;                  /* one a candidate: its posterior, summed over the members */
} search;

typedef struct {
    const lse_data *data;
    const double *key;
} ordering;

static int earlier_first(size_t left, size_t right, const void *context) {
    const ordering *by = context;
    size_t a = by->data->reading[left].row, b = by->data->reading[right].row;
    return by->key[a] != by->key[b] ? lse_compare(by->key[a], by->key[b]) : (a > b) - (a < b);
}

bool lse_sequence_init(lse_sequence *sequence, const lse_data *data, const lse_rows *rows,
                       lse_arena *arena) {
    *sequence = (lse_sequence){lse_indices(data->readings, arena), lse_run_order(rows, arena)};
    if (!arena->failed)
        lse_sort(sequence->reading, data->readings, earlier_first,
                 &(ordering){data, sequence->key});
    return !arena->failed;
}

/* A step cannot part readings whose order is unknown. Returns whether there is any candidate. */
static bool list_candidates(search *s, const lse_data *data) {
    const lse_sequence *sequence = s->sequence;
    size_t count = s->count, steps = 0;
    for (size_t from = 0, to = 0; from < count; from = to) {
        double key = sequence->key[data->reading[sequence->reading[from]].row];
        while (to < count && sequence->key[data->reading[sequence->reading[to]].row] == key)
            to++;
        for (size_t i = from; i < to; i++)
            s->share[i] = (double)(from + to - 1) / 2 / (double)(count - 1);
        if (from >= LEAST_SIDE && count - from >= LEAST_SIDE)
            s->chance[from] = 1, steps++;
    }
    for (size_t c = 1; steps && c < count; c++)
        s->chance[c] *= (1 - DRIFT_SHARE) / (double)steps;
    s->chance[0] = steps > 1 ? DRIFT_SHARE : 0;
    for (size_t point = 0; point < data->points.count; point++)
        for (size_t r = data->first[point]; r < data->first[point + 1]; r++)
            s->point[r] = point;
    return steps > 0;
}

/* The part of the slope and the curvature of the log density against a shift's size that is due to
 * how replicates differ. */
typedef struct {
    double slope, curvature;
} replicates;

/* Lets a reading have this much of the shift. */
static void shift_reading(search *s, const lse_member *member, size_t r, double amount,
                          replicates *within) {
    size_t point = s->point[r], n = member->gp.points.count;
    if (member->state.slip[r])
        return;
    double own = s->pools.reading[r].variance, pool = s->pools.pool[point].variance;
    double more = amount * pool / own;
    within->slope += amount * lse_pull(&s->pools, point, r, 0);
    within->curvature += amount * amount / own - more * (2 * s->pooled[point] + more) / pool;
    s->pooled[point] += more;
    lse_add_scaled(s->load + point, more, member->gp.inverse_root + point * n + point, n - point);
}

static double log_factor(const search *s, size_t n, replicates within) {
    double slope = within.slope + lse_dot(s->load, s->whitened, n);
    double curvature = fmax(within.curvature + lse_dot(s->load, s->load, n), 0);
    double prior = LSE_SHIFT_SCALE * LSE_SHIFT_SCALE;
    return 0.5 * (slope * slope / (curvature + 1 / prior) - log1p(curvature * prior));
}

static void weigh_candidates(search *s, const lse_prior *prior, const lse_member *member) {
    size_t n = prior->data.points.count;
    lse_model_state unshifted = member->state;
    unshifted.offset = (double[2]){0};
    lse_pool(prior, &unshifted, 0, n, &s->pools);
    memcpy(s->whitened, s->pools.value, n * sizeof *s->whitened);
    cblas_dtrmv(CblasColMajor, CblasLower, CblasNoTrans, CblasNonUnit, (int)n,
                member->gp.inverse_root, (int)n, s->whitened, 1);
    for (int drift = 0; drift < 2; drift++) {
        replicates within = {0};
        memset(s->load, 0, n * sizeof *s->load);
        memset(s->pooled, 0, n * sizeof *s->pooled);
        for (size_t c = s->count; c-- > 0;) {
            shift_reading(s, member, s->sequence->reading[c], drift ? s->share[c] : 1, &within);
            if (s->chance[c] > 0 && drift == (c == 0))
                s->evidence[c] = log_factor(s, n, within);
        }
    }
}

/* Adds to `support`. Returns the logarithm of the Bayes factor of any shift. */
static double weigh_member(search *s, const lse_prior *prior, const lse_member *member) {
    double greatest = -INFINITY, sum = 0;
    weigh_candidates(s, prior, member);
    for (size_t c = 0; c < s->count; c++)
        greatest = s->chance[c] > 0 ? fmax(greatest, s->evidence[c]) : greatest;
    for (size_t c = 0; c < s->count; c++)
        sum += s->evidence[c] =
            s->chance[c] > 0 ? s->chance[c] * exp(s->evidence[c] - greatest) : 0;
    lse_add_scaled(s->support, 1 / sum, s->evidence, s->count);
    return greatest + log(sum);
}

/* The logarithm of the members' mean Bayes factor, each raised to `power`. *best becomes the
 * candidate that they support most. */
static double weigh_members(search *s, const lse_ensemble *ensemble, double power, size_t *best) {
    size_t judges = lse_least(ensemble->count, MOST_JUDGES);
    double own[MOST_JUDGES], greatest = -INFINITY, mean = 0;
    memset(s->support, 0, s->count * sizeof *s->support);
    for (size_t i = 0; i < judges; i++) {
        own[i] = power * weigh_member(s, &ensemble->prior,
                                      &ensemble->member[lse_spaced(i, judges, ensemble->count)]);
        greatest = fmax(greatest, own[i]);
    }
    for (size_t i = 0; i < judges; i++)
        mean += exp(own[i] - greatest) / (double)judges;
    *best = 0;
    for (size_t c = 1; c < s->count; c++)
        *best = s->support[c] > s->support[*best] ? c : *best;
    return greatest + log(mean);
}

static bool learn_with(const search *s, size_t candidate, const lse_ensemble *plain,
                       const lse_data *given, size_t rows, lse_ensemble *shifted, lse_arena *arena,
                       lse_job job) {
    double *place = LSE_TAKE(arena, double, rows);
    if (!place)
        return LSE_NO_MEMORY(job.error);
    for (size_t i = 0; i < s->count; i++)
        place[plain->prior.data.reading[s->sequence->reading[i]].row] =
            candidate ? i >= candidate : s->share[i];
    lse_assumptions assumed = plain->prior.assumed;
    assumed.lots = (lse_lots){.blocks = 1, .first = {0, 2}, .place = place, .shift = true};
    return lse_ensemble_learn(shifted, given, &assumed, plain->count, arena, job);
}

/* How many readings, at least, lie on the wrong side if the step is taken for one in a factor. */
static size_t crossed(const search *s, const lse_data *data, size_t dimension, size_t step,
                      size_t *order, double *at) {
    for (size_t i = 0; i < s->count; i++)
        at[i] =
            data->points.at[dimension * data->points.stride + s->point[s->sequence->reading[i]]];
    lse_order_by(order, s->count, at);
    size_t least = s->count, wrong = step;
    for (size_t i = 0; i < s->count; i++) {
        bool before = order[i] < step, last = i + 1 == s->count || at[order[i + 1]] != at[order[i]];
        wrong = before ? wrong - 1 : wrong + 1;
        if (last && i + 1 < s->count)
            least = lse_least(least, lse_least(wrong, s->count - wrong));
    }
    return least;
}

/* A table that was run in the order of some factor cannot tell a step in time from one in that. */
static bool follows_a_factor(const search *s, const lse_data *data, size_t step,
                             lse_arena *scratch) {
    size_t *order = LSE_TAKE(scratch, size_t, s->count);
    double *at = LSE_TAKE(scratch, double, s->count);
    for (size_t d = 0; step && order && at && d < data->dimensions; d++)
        if (crossed(s, data, d, step, order, at) < LEAST_CROSSED)
            return true;
    return false;
}

bool lse_allow_for_shift(lse_ensemble *ensemble, const lse_data *given, const lse_rows *rows,
                         const lse_sequence *sequence, size_t *step, lse_arena *arena,
                         lse_job job) {
    const lse_data *data = &ensemble->prior.data;
    size_t count = data->readings, n = data->points.count, best = 0, fitted = LSE_NONE;
    LSE_SCRATCH(scratch);
    search s = {.sequence = sequence,
                .count = count,
                .point = LSE_TAKE(&scratch, size_t, count),
                .share = LSE_TAKE(&scratch, double, count),
                .chance = LSE_TAKE(&scratch, double, count),
                .whitened = LSE_TAKE(&scratch, double, n),
                .load = LSE_TAKE(&scratch, double, n),
                .pooled = LSE_TAKE(&scratch, double, n),
                .evidence = LSE_TAKE(&scratch, double, count),
                .support = LSE_TAKE(&scratch, double, count)};
    *step = LSE_NONE;
    if (!lse_pools_init(&s.pools, data, &scratch))
        return LSE_NO_MEMORY(job.error);
    if (!list_candidates(&s, data))
        return true;
    /* The geometric bridge between the two ensembles (Meng and Wong). */
    double hint = 2 * weigh_members(&s, ensemble, 0.5, &best), proof = -INFINITY;
    lse_ensemble shifted = {0};
    job.stage = "looking for a shift";
    for (size_t fit = 0; hint > HINT && fit < MOST_FITS && best != fitted; fit++) {
        if (follows_a_factor(&s, data, best, &scratch))
            return true;
        if (!learn_with(&s, fitted = best, ensemble, given, rows->count, &shifted, arena, job))
            return false;
        proof = hint / 2 - weigh_members(&s, &shifted, -0.5, &best);
        if (proof < PROOF / 2)
            break;
    }
    if (proof > PROOF && 2 * shifted.apart > LEAST_SIZE) {
        *ensemble = shifted;
        *step = fitted;
    }
    return !scratch.failed || LSE_NO_MEMORY(job.error);
}
