#include "structure/traces.h"

#include "base/parallel.h"
#include "base/sort.h"
#include "numeric/linalg.h"
#include "numeric/vector.h"
#include "structure/fit.h"

#include <string.h>

enum { MOST_POINTS = 9 };
/* Each fit makes about this many predictions, which costs no more than fitting it did. */
enum { PREDICTIONS = 12000, LEAST_AVERAGED = 12 };

typedef struct {
    const lse_samples *samples;
    const lse_estimability *estimability;
    const lse_committee *committee;
    size_t averaged; /* groups */
    lse_trace *trace;
} tracing;

/* A number's levels if they are few, and else even steps, over the range that the log covers. */
static size_t choose_numbers(const lse_samples *s, size_t f, double value[MOST_POINTS]) {
    const lse_factor *factor = &s->study->factor[f];
    const lse_summary *column = &s->column[s->first_column[f]];
    double low = (column->low + 1) / 2, high = (column->high + 1) / 2;
    size_t count = 0;
    for (size_t l = 0; factor->levels <= MOST_POINTS && l < factor->levels; l++) {
        double place = lse_factor_to_unit(factor, factor->values[l]);
        if (place > low - 0.02 && place < high + 0.02)
            value[count++] = factor->values[l];
    }
    if (count > 1) {
        lse_sort_numbers(value, count);
        return count;
    }
    for (size_t i = 0; i < MOST_POINTS; i++)
        value[i] = lse_factor_from_unit(factor, low + (high - low) * (double)i / (MOST_POINTS - 1));
    return MOST_POINTS;
}

static lse_trace trace_new(const tracing *t, size_t f, lse_arena *arena) {
    const lse_samples *s = t->samples;
    size_t from = s->first_column[f], levels = s->first_column[f + 1] - from;
    lse_trace trace = {.fits = t->committee->fits,
                       .value = LSE_TAKE(arena, double, lse_most(levels, MOST_POINTS))};
    if (!trace.value || !levels || t->estimability->standing[f] == LSE_FACTOR_HELD)
        return trace;
    trace.points = levels > 1 ? levels : choose_numbers(s, f, trace.value);
    for (size_t l = 0; levels > 1 && l < levels; l++)
        trace.value[l] = (double)s->level[from + l];
    trace.mean = LSE_TAKE(arena, double, (trace.points * trace.fits));
    return trace;
}

/* Every column as the log expects it where one column is `at`, by least squares. A linear relation
 * that all samples keep, such as a mixture's sum, holds there too. */
static void expect_columns(const lse_samples *s, lse_subset subset, size_t column, double at,
                           double *x) {
    lse_summary own = {0};
    for (size_t i = 0; i < subset.count; i++)
        lse_summary_add(&own, lse_sample_x(s, subset.index[i])[column], 1);
    double slope = own.squares > 0 ? (at - own.mean) / own.squares : 0;
    memset(x, 0, s->columns * sizeof *x);
    for (size_t i = 0; i < subset.count; i++) {
        const double *sample = lse_sample_x(s, subset.index[i]);
        lse_add_scaled(x, 1 / own.weight + slope * (sample[column] - own.mean), sample, s->columns);
    }
}

/* Fills `set` with the columns that a point of the trace fixes, and NAN for the rest. */
static void fix_columns(const tracing *t, size_t f, size_t point, double *set) {
    const lse_samples *s = t->samples;
    const lse_standing *standing = t->estimability->standing;
    size_t from = s->first_column[f], to = s->first_column[f + 1];
    bool category = to - from > 1, tied = standing[f] == LSE_FACTOR_TIED;
    size_t column = category ? from + point : from;
    double at = category
                    ? LSE_LEVEL_MARK
                    : 2 * lse_factor_to_unit(&s->study->factor[f], t->trace[f].value[point]) - 1;
    if (tied)
        expect_columns(s, lse_groups_subset(&t->estimability->groups), column, at, set);
    for (size_t g = 0; g < s->factors; g++)
        for (size_t j = s->first_column[g]; j < s->first_column[g + 1]; j++)
            if (g == f || !tied || standing[g] != LSE_FACTOR_TIED)
                set[j] = g != f ? NAN : j == column ? at : 0;
}

static bool trace_factor(void *context, size_t f, lse_arena *scratch, lse_error *error) {
    const tracing *t = context;
    const lse_samples *s = t->samples;
    const lse_groups *groups = &t->estimability->groups;
    const double *range = lse_sampled(s)->range;
    const lse_trace *trace = &t->trace[f];
    double *set = LSE_TAKE(scratch, double, s->columns), *x = LSE_TAKE(scratch, double, s->columns);
    if (!set || !x)
        return LSE_NO_MEMORY(error);
    for (size_t point = 0; point < trace->points; point++) {
        fix_columns(t, f, point, set);
        for (size_t g = 0; g < t->averaged; g++) {
            const double *own = lse_sample_x(s, lse_group_leader(groups, g));
#pragma omp simd
            for (size_t j = 0; j < s->columns; j++)
                x[j] = isnan(set[j]) ? own[j] : set[j];
            for (size_t fit = 0; fit < trace->fits; fit++) {
                double y = t->committee->predict(t->committee->context, fit, x);
                trace->mean[point * trace->fits + fit] +=
                    lse_clamp(lse_response_value(s, y), range[0], range[1]) / (double)t->averaged;
            }
        }
    }
    return true;
}

lse_trace *lse_trace_factors(const lse_samples *samples, const lse_estimability *estimability,
                             const lse_committee *committee, lse_arena *arena, lse_error *error) {
    tracing t = {samples, estimability, committee,
                 .trace = LSE_TAKE(arena, lse_trace, samples->factors)};
    size_t points = 1;
    for (size_t f = 0; t.trace && f < samples->factors; f++)
        points += (t.trace[f] = trace_new(&t, f, arena)).points;
    if (arena->failed)
        return LSE_NULL(LSE_NO_MEMORY(error));
    t.averaged =
        lse_least(estimability->groups.count, lse_most(PREDICTIONS / points, LEAST_AVERAGED));
    return lse_parallel_try(samples->factors, lse_fitting_workers(samples, false), trace_factor, &t,
                            (lse_job){samples->progress, "tracing each factor", 0, 1, error})
               ? t.trace
               : NULL;
}
