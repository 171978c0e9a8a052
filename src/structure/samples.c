#include "structure/samples.h"

#include "base/sort.h"
#include "levelset/plan.h"
#include "numeric/vector.h"

enum { MOST_COLUMNS = 2000 };

typedef struct {
    const lse_rows *rows;
    size_t response, factors;
    const double *coordinate; /* rows x factors */
} ordering;

static int compare_numbers(const double *a, const double *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i] && !(isnan(a[i]) && isnan(b[i])))
            return a[i] > b[i] || isnan(a[i]) ? 1 : -1;
    return 0;
}

static int compare_settings(const ordering *by, size_t a, size_t b) {
    return compare_numbers(by->coordinate + a * by->factors, by->coordinate + b * by->factors,
                           by->factors);
}

/* By content alone, so that even the rounding of sums does not depend on the order of the log. */
static int compare_rows(size_t i, size_t j, const void *context) {
    const ordering *by = context;
    lse_reading p = lse_row_reading(&by->rows->row[i], by->response),
                q = lse_row_reading(&by->rows->row[j], by->response);
    int order = compare_settings(by, i, j);
    if (!order)
        order = compare_numbers((double[]){p.value, p.sd, p.censor, p.trials, !p.gradient},
                                (double[]){q.value, q.sd, q.censor, q.trials, !q.gradient}, 5);
    return order || !p.gradient ? order : compare_numbers(p.gradient, q.gradient, by->factors);
}

static bool place_row(const lse_study *study, const lse_row *row, double *coordinate,
                      lse_error *error) {
    for (size_t f = 0; f < study->factors; f++) {
        const lse_factor *factor = &study->factor[f];
        double value = row->setting[f];
        /* Rounded, so that a change of units gives the very same numbers. */
        coordinate[f] = factor->kind == LSE_CATEGORY
                            ? value
                            : nearbyint(lse_factor_to_unit(factor, value) * 0x1p32) * 0x1p-32;
        if (factor->kind != LSE_CATEGORY && !(fabs(coordinate[f]) < 1e3))
            return LSE_FAIL(error, LSE_BAD_INPUT,
                            "line %zu of the log: %s is %g, far outside its range: "
                            "correct or exclude that row",
                            row->line, factor->name, value);
    }
    return true;
}

static bool is_slip(const lse_samples *s, size_t row) {
    for (size_t i = 0; i < s->slips; i++)
        if (s->slip[i] == row)
            return true;
    return false;
}

static bool sort_rows(lse_samples *s, double *coordinate, lse_arena *arena, lse_error *error) {
    const lse_rows *rows = s->rows;
    size_t factors = s->study->factors, readings = 0, count = 0;
    size_t *row = LSE_TAKE(arena, size_t, rows->count);
    size_t *first = LSE_TAKE(arena, size_t, rows->count + 1);
    if (!row || !first || !coordinate)
        return LSE_NO_MEMORY(error);
    for (size_t i = 0; i < rows->count; i++) {
        lse_reading reading = lse_row_reading(&rows->row[i], s->response);
        if (rows->row[i].status != LSE_ROW_OK || isnan(reading.value) || is_slip(s, i))
            continue;
        if (!place_row(s->study, &rows->row[i], coordinate + i * factors, error))
            return false;
        row[readings++] = i;
        s->censored += reading.censor != LSE_EXACT;
    }
    ordering by = {rows, s->response, factors, coordinate};
    lse_sort(row, readings, compare_rows, &by);
    for (size_t i = 0; i < readings; i++)
        if (i == 0 || compare_settings(&by, row[i - 1], row[i]))
            first[count++] = i;
    first[count] = readings;
    s->row = row;
    s->first = first;
    s->readings = readings;
    s->count = count;
    if (count < LSE_LEAST_SAMPLES)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "too few rows: the log has readings at %zu distinct setting%s, and %zu "
                        "factor%s about %zu. `levelset ask STUDY -n %zu` plans them",
                        count, lse_plural(count), factors, factors == 1 ? " needs" : "s need",
                        10 * factors, lse_least(10 * factors - count, LSE_MAX_BATCH));
    return true;
}

/* Appends the factor's columns to `level`, as far as they fit, and returns the new count. */
static size_t add_columns(const lse_samples *s, size_t f, size_t *level, size_t count, bool *seen) {
    const lse_factor *factor = &s->study->factor[f];
    if (factor->kind != LSE_CATEGORY) {
        level[count] = LSE_NONE;
        return count + (factor->high > factor->low);
    }
    size_t from = count;
    for (size_t i = 0; i < s->count; i++)
        seen[(size_t)lse_sample_row(s, i)->setting[f]] = true;
    for (size_t l = 0; l < factor->levels && count <= MOST_COLUMNS; l++)
        if (seen[l])
            level[count++] = l;
    return count - from > 1 ? count : from;
}

static bool lay_out_columns(lse_samples *s, lse_arena *arena, lse_error *error) {
    const lse_study *study = s->study;
    size_t *first = LSE_TAKE(arena, size_t, study->factors + 1);
    size_t *level = LSE_TAKE(arena, size_t, MOST_COLUMNS + 1);
    for (size_t f = 0; f < study->factors; f++) {
        bool *seen = LSE_TAKE(arena, bool, study->factor[f].levels);
        if (arena->failed)
            return LSE_NO_MEMORY(error);
        first[f + 1] = add_columns(s, f, level, first[f], seen);
        if (first[f + 1] > MOST_COLUMNS)
            return LSE_FAIL(error, LSE_BAD_INPUT,
                            "with %s, the numeric factors and measured levels of categories pass "
                            "the limit of 2,000: describe the categories by numbers",
                            study->factor[f].name);
    }
    s->level = level;
    s->first_column = first;
    s->columns = first[study->factors];
    return s->columns ||
           LSE_FAIL(error, LSE_BAD_INPUT, "no factor varies: each has a single level in the study");
}

static bool fill_inputs(lse_samples *s, const double *coordinate, lse_arena *arena,
                        lse_error *error) {
    double *x = LSE_TAKE(arena, double, (s->count * s->columns));
    s->x = x;
    for (size_t i = 0; x && i < s->count; i++) {
        const double *at = coordinate + s->row[s->first[i]] * s->factors;
        for (size_t f = 0; f < s->factors; f++)
            for (size_t j = s->first_column[f]; j < s->first_column[f + 1]; j++)
                x[i * s->columns + j] = s->level[j] == LSE_NONE        ? 2 * at[f] - 1
                                        : at[f] == (double)s->level[j] ? LSE_LEVEL_MARK
                                                                       : 0;
    }
    return x || LSE_NO_MEMORY(error);
}

/* Of passes and fails, every specimen counts once. */
static double mean_reading(const lse_samples *s, size_t sample) {
    double mean = 0, trials = 0;
    for (size_t k = s->first[sample]; k < s->first[sample + 1]; k++)
        trials += fmax(lse_sample_reading(s, k).trials, 1);
    for (size_t k = s->first[sample]; k < s->first[sample + 1]; k++) {
        lse_reading reading = lse_sample_reading(s, k);
        mean += lse_analysed_value(s, reading.value) * fmax(reading.trials, 1) / trials;
    }
    return mean;
}

/* A reading past the instrument's range counts at that limit: clipping a response changes the
 * curve along its directions, but not the directions. */
static bool fill_responses(lse_samples *s, lse_arena *arena, lse_error *error) {
    size_t n = s->count;
    double *y = LSE_TAKE(arena, double, n), size = 0, variance = 0;
    if (!y)
        return LSE_NO_MEMORY(error);
    for (size_t i = 0; i < n; i++) {
        y[i] = mean_reading(s, i);
        size = fmax(size, fabs(y[i]));
    }
    for (size_t i = 0; i < n; i++)
        s->mean += (y[i] - y[0]) / (double)n;
    s->mean += y[0];
    for (size_t i = 0; i < n; i++)
        variance += pow((y[i] - s->mean) / size, 2) / (double)n; /* so that no square overflows */
    char text[LSE_NUMBER_SIZE];
    if (!(variance > 1e-28))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "the response is constant: %s is %s at every setting, so no direction "
                        "stands out. Widen the factors' ranges, or check the column",
                        lse_sampled(s)->name, lse_reading_text(lse_sample_reading(s, 0), text));
    s->unit = size * sqrt(variance);
    for (size_t i = 0; i < n; i++)
        y[i] = (y[i] - s->mean) / s->unit;
    s->y = y;
    return true;
}

bool lse_gather_samples(lse_samples *s, lse_arena *arena, lse_error *error) {
    s->factors = s->study->factors;
    LSE_SCRATCH(scratch);
    double *coordinate = LSE_TAKE(&scratch, double, (s->rows->count * s->factors));
    return sort_rows(s, coordinate, arena, error) && fill_responses(s, arena, error) &&
           lay_out_columns(s, arena, error) && fill_inputs(s, coordinate, arena, error);
}

double *lse_subset_y(const lse_samples *samples, lse_subset subset, lse_arena *arena) {
    double *y = LSE_TAKE(arena, double, subset.count);
    for (size_t i = 0; y && i < subset.count; i++)
        y[i] = samples->y[subset.index[i]];
    return y;
}
