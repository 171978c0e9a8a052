#include "structure/samples.h"

#include "levelset/plan.h"
#include "model/coordinates.h"
#include "model/data.h"
#include "numeric/vector.h"

enum { MOST_COLUMNS = 2000 };

static bool check_row(const lse_study *study, const lse_row *row, lse_error *error) {
    for (size_t f = 0; f < study->factors; f++) {
        const lse_factor *factor = &study->factor[f];
        if (factor->kind != LSE_CATEGORY &&
            !(fabs(lse_factor_to_unit(factor, row->setting[f])) < 1e3))
            return LSE_FAIL(error, LSE_BAD_INPUT,
                            "line %zu of the log: %s is %g, far outside its range: "
                            "correct or exclude that row",
                            row->line, factor->name, row->setting[f]);
    }
    return true;
}

static bool is_slip(const lse_samples *s, size_t row) {
    for (size_t i = 0; i < s->slips; i++)
        if (s->slip[i] == row)
            return true;
    return false;
}

static bool sort_rows(lse_samples *s, lse_arena *arena, lse_error *error) {
    const lse_rows *rows = s->rows;
    size_t factors = s->study->factors;
    size_t *row = LSE_TAKE(arena, size_t, rows->count);
    size_t *first = LSE_TAKE(arena, size_t, rows->count + 1);
    if (!row || !first)
        return LSE_NO_MEMORY(error);
    for (size_t i = 0; i < rows->count; i++) {
        if (!lse_row_is_read(&rows->row[i], s->response) || is_slip(s, i))
            continue;
        if (!check_row(s->study, &rows->row[i], error))
            return false;
        row[s->readings++] = i;
        s->censored += lse_row_reading(&rows->row[i], s->response).censor != LSE_EXACT;
    }
    size_t count = s->count =
        lse_group_readings(s->study, rows, s->response, false, row, s->readings, first);
    s->row = row;
    s->first = first;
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

static bool fill_inputs(lse_samples *s, lse_arena *arena, lse_error *error) {
    double *x = LSE_TAKE(arena, double, (s->count * s->columns));
    lse_summary *column = LSE_TAKE(arena, lse_summary, s->columns);
    if (!x || !column)
        return LSE_NO_MEMORY(error);
    s->x = x;
    s->column = column;
    for (size_t i = 0; i < s->count; i++)
        for (size_t f = 0; f < s->factors; f++) {
            double at = lse_factor_coordinate(&s->study->factor[f], false,
                                              lse_sample_row(s, i)->setting[f]);
            for (size_t j = s->first_column[f]; j < s->first_column[f + 1]; j++, x++) {
                *x = s->level[j] == LSE_NONE     ? 2 * at - 1
                     : at == (double)s->level[j] ? LSE_LEVEL_MARK
                                                 : 0;
                lse_summary_add(&column[j], *x, 1);
            }
        }
    return true;
}

/* Of passes and fails, every specimen counts once. */
static double mean_reading(const lse_samples *s, size_t sample) {
    lse_summary readings = {0};
    for (size_t k = s->first[sample]; k < s->first[sample + 1]; k++) {
        lse_reading reading = lse_sample_reading(s, k);
        lse_summary_add(&readings, lse_analysed_value(s, reading.value), fmax(reading.trials, 1));
    }
    return readings.mean;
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
    return sort_rows(s, arena, error) && fill_responses(s, arena, error) &&
           lay_out_columns(s, arena, error) && fill_inputs(s, arena, error);
}

double *lse_subset_y(const lse_samples *samples, lse_subset subset, lse_arena *arena) {
    double *y = LSE_TAKE(arena, double, subset.count);
    for (size_t i = 0; y && i < subset.count; i++)
        y[i] = samples->y[subset.index[i]];
    return y;
}
