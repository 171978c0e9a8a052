#include "structure/samples.h"

#include "levelset/model.h"
#include "numeric/linalg.h"

enum { LEAST_GRADIENTS = 5 };

/* Adds a gradient in the factors' own units, as one of y over the scaled columns. */
static void add_gradient(const lse_samples *s, const lse_row *row, const double *gradient,
                         double share, double *sum) {
    const lse_study *study = s->study;
    share /= s->unit * (lse_sampled(s)->log ? lse_row_reading(row, s->response).value : 1);
    for (size_t f = 0; f < study->factors; f++) {
        const lse_factor *factor = &study->factor[f];
        size_t column = s->first_column[f];
        if (factor->kind == LSE_CATEGORY || column == s->first_column[f + 1] || isnan(gradient[f]))
            continue;
        sum[column] += share * gradient[f] * lse_factor_unit_slope(factor, row->setting[f]) / 2;
    }
}

/* A factor that never changes needs no derivative. */
static bool is_whole(lse_samples *s, const double *gradient, const bool *changes) {
    for (size_t f = 0; gradient && f < s->study->factors; f++)
        if (changes[f] && isnan(gradient[f])) {
            s->ungraded = f;
            return false;
        }
    return gradient;
}

static void average_logged(lse_samples *s, size_t sample, const bool *changes, double *sum) {
    size_t whole = 0;
    for (size_t k = s->first[sample]; k < s->first[sample + 1]; k++)
        whole += is_whole(s, lse_sample_reading(s, k).gradient, changes);
    for (size_t k = s->first[sample]; k < s->first[sample + 1]; k++) {
        const double *gradient = lse_sample_reading(s, k).gradient;
        if (is_whole(s, gradient, changes))
            add_gradient(s, &s->rows->row[s->row[k]], gradient, 1 / (double)whole, sum);
    }
    if (whole && lse_dot(sum, sum, s->columns) < 1e200) /* its square must not overflow */
        s->gradients++;
    else
        sum[0] = NAN;
}

/* The model learns from the subset alone, so that it too is judged on runs it never saw. */
bool lse_modelled_gradients(const lse_samples *s, lse_subset subset, double *gradients,
                            lse_error *error) {
    size_t factors = s->study->factors, count = 0;
    LSE_SCRATCH(arena);
    lse_row *row = LSE_TAKE(&arena, lse_row, s->rows->measurements);
    double *raw = LSE_TAKE(&arena, double, (s->rows->measurements * factors));
    for (size_t i = 0; row && i < subset.count; i++)
        for (size_t k = s->first[subset.index[i]]; k < s->first[subset.index[i] + 1]; k++)
            row[count++] = s->rows->row[s->row[k]];
    lse_rows *rows = arena.failed ? NULL : lse_rows_new(s->study, row, count, error);
    const lse_progress *progress = lse_quick_to_model(s) ? NULL : s->progress;
    bool ok = rows ? lse_model_gradients(s->study, s->response, rows, raw, progress, error)
                   : LSE_NO_MEMORY(error);
    for (size_t i = 0, at = 0; ok && i < subset.count; i++) {
        size_t sample = subset.index[i];
        add_gradient(s, &row[at], raw + at * factors, 1, gradients + i * s->columns);
        at += s->first[sample + 1] - s->first[sample];
    }
    lse_rows_free(rows);
    return ok;
}

bool lse_gather_gradients(lse_samples *s, lse_arena *arena, lse_error *error) {
    s->ungraded = LSE_NONE;
    bool any = false;
    for (size_t k = 0; k < s->first[s->count]; k++)
        any |= lse_sample_reading(s, k).gradient != NULL;
    if (!any)
        return true;
    bool *changes = LSE_TAKE(arena, bool, s->factors);
    double *gradient = LSE_TAKE(arena, double, (s->count * s->columns));
    if (!changes || !gradient)
        return LSE_NO_MEMORY(error);
    for (size_t i = 1; i < s->count; i++)
        for (size_t f = 0; f < s->factors; f++)
            changes[f] |= lse_sample_row(s, i)->setting[f] != lse_sample_row(s, 0)->setting[f];
    for (size_t i = 0; i < s->count; i++)
        average_logged(s, i, changes, gradient + i * s->columns);
    s->gradient = s->gradients >= LEAST_GRADIENTS ? gradient : NULL;
    return true;
}
