#include "structure/noise.h"

#include "base/sort.h"
#include "numeric/linalg.h"
#include "numeric/vector.h"
#include "structure/neighbours.h"

enum { MOST_PROBES = 500, MOST_GROUPS = 5000 };
enum { ORDERS = 6, LEAST_ON_A_LINE = ORDERS + 1, ENOUGH_DIFFERENCES = 200 };

/* What a stated deviation is taken to be worth. */
#define STATED_FREEDOM 30

static lse_noise from_replicates(const lse_samples *s) {
    double squares = 0, freedom = 0;
    for (size_t i = 0; i < s->count; i++) {
        lse_summary y = {0};
        for (size_t k = s->first[i]; k < s->first[i + 1]; k++) {
            lse_reading reading = lse_sample_reading(s, k);
            if (reading.censor == LSE_EXACT) /* readings at a limit agree, however noisy */
                lse_summary_add(&y, lse_analysed_value(s, reading.value) / s->unit, 1);
        }
        squares += y.squares;
        freedom += fmax(y.weight - 1, 0);
    }
    return freedom >= 2 ? (lse_noise){squares / freedom, freedom, LSE_NOISE_REPLICATES, 0}
                        : (lse_noise){0};
}

static lse_noise from_column(const lse_samples *s) {
    size_t readings = s->first[s->count], stated = 0;
    double squares = 0;
    for (size_t k = 0; k < readings; k++) {
        lse_reading reading = lse_sample_reading(s, k);
        stated += reading.sd > 0;
        squares += pow(reading.sd / (lse_sampled(s)->log ? reading.value : 1) / s->unit, 2);
    }
    return 2 * stated > readings
               ? (lse_noise){squares / (double)stated, STATED_FREEDOM, LSE_NOISE_STATED, 0}
               : (lse_noise){0};
}

/* A share p of n specimens has the variance p (1 - p) / (n - 1), without bias. */
static lse_noise from_trials(const lse_samples *s) {
    double squares = 0, counted = 0;
    for (size_t k = 0; k < s->readings; k++) {
        lse_reading reading = lse_sample_reading(s, k);
        if (reading.trials < 2)
            continue;
        counted++;
        squares += reading.value * (1 - reading.value) / (reading.trials - 1) / pow(s->unit, 2);
    }
    return 2 * counted > (double)s->readings
               ? (lse_noise){squares / counted, counted, LSE_NOISE_TRIALS, 0}
               : (lse_noise){0};
}

typedef struct {
    const lse_samples *samples;
    bool *used;
    size_t *line;
    double *place; /* one a sample, along the present line */
    double *step;
    double sum[ORDERS + 1], count[ORDERS + 1]; /* of squared differences of each order */
} table;

/* The samples on the line through one and its nearest neighbour, in order. Settings are rounded, so
 * a sample may miss the line by a little. */
static size_t find_line(table *t, size_t through, size_t nearest) {
    const lse_samples *samples = t->samples;
    size_t p = samples->columns, count = 0;
    const double *origin = lse_sample_x(samples, through);
    memcpy(t->step, lse_sample_x(samples, nearest), p * sizeof *t->step);
    lse_add_scaled(t->step, -1, origin, p);
    double gap = lse_dot(t->step, t->step, p);
    if (!lse_orthonormalize(t->step, 1, p))
        return 0;
    double start = lse_dot(t->step, origin, p);
    for (size_t i = 0; i < samples->count; i++) {
        const double *x = lse_sample_x(samples, i);
        double along = t->place[i] = lse_dot(t->step, x, p) - start;
        if (lse_squared_distance(x, origin, p) - along * along <= 1e-6 * gap && !t->used[i])
            t->line[count++] = i;
    }
    lse_sort_by(t->line, count, t->place);
    return count;
}

/* A divided difference, scaled so that noise alone gives it the noise's variance. */
static double squared_difference(const table *t, const size_t *index, size_t order) {
    double sum = 0, gain = 0, span = t->place[index[order]] - t->place[index[0]];
    for (size_t i = 0; i <= order; i++) {
        double weight = 1;
        for (size_t j = 0; j <= order; j++)
            weight *= j == i ? 1 : span / (t->place[index[i]] - t->place[index[j]]);
        sum += weight * t->samples->y[index[i]];
        gain += weight * weight;
    }
    return sum * sum / gain;
}

static void add_line(table *t, size_t count) {
    for (size_t i = 0; i < count; i++) {
        t->used[t->line[i]] = true;
        for (size_t order = 2; order <= ORDERS && i + order < count; order++) {
            double square = squared_difference(t, t->line + i, order);
            if (isfinite(square)) {
                t->sum[order] += square;
                t->count[order]++;
            }
        }
    }
}

/* A smooth response's differences shrink with each order, and those of noise stay. */
static lse_noise read_table(const table *t) {
    size_t order = 3;
    while (order < ORDERS &&
           4 * t->sum[order + 1] / t->count[order + 1] < t->sum[order - 1] / t->count[order - 1])
        order++;
    /* Neighbouring differences share their samples. */
    return (lse_noise){t->sum[order] / t->count[order], fmax(t->count[order] / 2, 2),
                       LSE_NOISE_DIFFERENCES, 0};
}

/* From difference tables along the straight lines of seven or more samples that the log happens to
 * hold (More and Wild 2011). */
static bool from_lines(const lse_samples *samples, lse_noise *noise) {
    size_t n = samples->count, p = samples->columns;
    LSE_SCRATCH(arena);
    table t = {.samples = samples,
               .used = LSE_TAKE(&arena, bool, n),
               .line = LSE_TAKE(&arena, size_t, n),
               .place = LSE_TAKE(&arena, double, n),
               .step = LSE_TAKE(&arena, double, p)};
    /* Each try passes over every sample, so a long log gets fewer. */
    size_t tries = lse_least(n, lse_most(20, 30000000 / (n * (p + 20))));
    size_t *through = LSE_TAKE(&arena, size_t, tries);
    lse_neighbours neighbours;
    if (!lse_neighbours_init(&neighbours, samples->x, n, p, (lse_subset){tries, through}, &arena))
        return false;
    for (size_t i = 0; i < tries; i++)
        through[i] = i * n / tries;
    for (size_t i = 0; i < tries && t.count[ORDERS] < ENOUGH_DIFFERENCES; i++) {
        size_t count =
            t.used[through[i]] ? 0 : find_line(&t, through[i], lse_nearest_to(&neighbours, i));
        if (count >= LEAST_ON_A_LINE)
            add_line(&t, count);
    }
    *noise = t.count[ORDERS] > 0 ? read_table(&t) : (lse_noise){0};
    return true;
}

bool lse_estimate_noise(const lse_samples *s, lse_noise *noise) {
    *noise = from_replicates(s);
    if (!noise->source)
        *noise = lse_sampled(s)->pass_fail ? from_trials(s) : from_column(s);
    if (!noise->source && !from_lines(s, noise))
        return false;
    for (size_t i = 0; i < s->count; i++)
        noise->averaging += 1 / (double)(s->count * (s->first[i + 1] - s->first[i]));
    return true;
}

bool lse_neighbour_likeness(const lse_samples *samples, const lse_groups *groups,
                            const double *miss, const double *share, double *likeness) {
    size_t n = lse_least(groups->count, MOST_GROUPS), p = samples->columns;
    LSE_SCRATCH(arena);
    double *x = LSE_TAKE(&arena, double, (n * p));
    if (!x)
        return false;
    for (size_t g = 0; g < n; g++) {
        const double *own = lse_sample_x(samples, lse_group_leader(groups, g));
        for (size_t f = 0; f < samples->factors; f++)
            for (size_t j = samples->first_column[f]; j < samples->first_column[f + 1]; j++)
                x[g * p + j] = sqrt(share[f] + 0.01) * own[j];
    }
    lse_subset probes = {lse_least(n, MOST_PROBES), lse_indices(n, &arena)};
    lse_neighbours neighbours;
    if (!lse_neighbours_init(&neighbours, x, n, p, probes, &arena))
        return false;
    double shared = 0, spread = 0, squares = 0;
    for (size_t g = 0; g < probes.count; g++) {
        double other = miss[lse_nearest_to(&neighbours, g)];
        shared += miss[g] * other;
        spread += pow(miss[g] * other, 2);
        squares += (miss[g] * miss[g] + other * other) / 2;
    }
    /* Three standard errors, allowing for the pairs that are counted twice. */
    *likeness = shared > 3 * sqrt(1.5 * spread) ? shared / squares : 0;
    return true;
}
