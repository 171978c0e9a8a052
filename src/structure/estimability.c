#include "structure/estimability.h"

#include "numeric/linalg.h"
#include "numeric/vector.h"
#include "structure/whiten.h"

/* From the whitening's axes: how much of the factor's columns they miss, and their variance. */
static void assess_factor(const lse_samples *samples, const lse_whitened *white, size_t factor,
                          lse_estimability *estimability) {
    size_t from = samples->first_column[factor], to = samples->first_column[factor + 1];
    double missed = to - from > 1 ? -1 : 0; /* a category's columns always add up to a constant */
    double spread = 0;
    for (size_t j = from; j < to; j++) {
        double variance = 0, inverse = 0;
        missed++;
        for (size_t a = 0; a < white->rank; a++) {
            double entry = white->axis[a * white->columns + j], square = entry * entry;
            missed -= square * white->variance[a];
            variance += square * white->variance[a] * white->variance[a];
            inverse += square;
        }
        spread = fmax(spread, variance);
        estimability->inflation[factor] = fmax(estimability->inflation[factor], variance * inverse);
    }
    estimability->standing[factor] = spread <= white->least_variance ? LSE_FACTOR_HELD
                                     : missed > 1e-3                 ? LSE_FACTOR_TIED
                                                                     : LSE_FACTOR_FREE;
}

/* Returns how many factors vary. */
static size_t assess(const lse_samples *samples, const lse_whitened *white,
                     lse_estimability *estimability) {
    size_t varied = 0, columns = 0;
    for (size_t f = 0; f < samples->factors; f++) {
        assess_factor(samples, white, f, estimability);
        if (estimability->standing[f] == LSE_FACTOR_HELD)
            continue;
        varied++;
        columns += lse_most(samples->first_column[f + 1] - samples->first_column[f] - 1, 1);
    }
    /* n samples span at most n - 1 directions, whatever the factors do. */
    bool short_of_samples = white->rank + 2 >= samples->count;
    estimability->inputs = short_of_samples ? columns : white->rank;
    for (size_t f = 0; short_of_samples && f < samples->factors; f++) {
        estimability->inflation[f] = 1;
        if (estimability->standing[f] == LSE_FACTOR_TIED)
            estimability->standing[f] = LSE_FACTOR_FREE;
    }
    return varied;
}

static bool differs(const lse_samples *samples, size_t factor, const double *a, const double *b,
                    double jitter) {
    size_t from = samples->first_column[factor], count = samples->first_column[factor + 1] - from;
    return lse_squared_distance(a + from, b + from, count) > jitter;
}

/* The common setting has each factor's majority value, found by Boyer and Moore's vote. A squared
 * change below `jitter` is none. */
static bool is_one_at_a_time(const lse_samples *samples, size_t varied, double jitter,
                             double *common) {
    for (size_t f = 0; f < samples->factors; f++) {
        size_t from = samples->first_column[f], count = samples->first_column[f + 1] - from;
        for (size_t i = 0, votes = 0; i < samples->count; i++) {
            const double *x = lse_sample_x(samples, i);
            if (votes == 0)
                memcpy(common + from, x + from, count * sizeof *x);
            votes = differs(samples, f, x, common, jitter) ? votes - 1 : votes + 1;
        }
    }
    size_t joint = 0, enough = lse_least(varied + 2, samples->count / 4);
    for (size_t i = 0; i < samples->count && joint < enough; i++) {
        size_t changed = 0;
        for (size_t f = 0; f < samples->factors; f++)
            changed += differs(samples, f, lse_sample_x(samples, i), common, jitter);
        joint += changed > 1;
    }
    return joint < enough;
}

bool lse_assess_estimability(lse_samples *samples, lse_estimability *estimability, lse_arena *arena,
                             lse_error *error) {
    *estimability = (lse_estimability){.standing = LSE_TAKE(arena, lse_standing, samples->factors),
                                       .inflation = LSE_TAKE(arena, double, samples->factors)};
    lse_subset all = {samples->count, lse_indices(samples->count, arena)};
    double *common = LSE_TAKE(arena, double, samples->columns);
    lse_whitened *whole = LSE_TAKE(arena, lse_whitened, 1);
    if (arena->failed || !lse_whiten_principally(samples, all, whole, arena) ||
        !lse_group(samples, whole->rank, &estimability->groups, arena))
        return LSE_NO_MEMORY(error);
    samples->whole = whole;
    size_t varied = assess(samples, whole, estimability);
    estimability->crowded =
        4 * estimability->groups.count < 3 * lse_groups_subset(&estimability->groups).count;
    estimability->one_at_a_time =
        varied > 1 && is_one_at_a_time(samples, varied, 100 * whole->least_variance, common);
    return true;
}
