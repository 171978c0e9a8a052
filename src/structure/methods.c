/* Runs the methods that are wanted. */
#include "structure/fit.h"

#include "base/parallel.h"
#include "numeric/linalg.h"
#include "numeric/vector.h"

size_t lse_fitting_workers(const lse_samples *samples, bool model) {
    return model && !lse_quick_to_model(samples) ? 1 : lse_least(lse_workers(), 8);
}

size_t lse_samples_needed(lse_method method, size_t directions, size_t inputs) {
    size_t plane = lse_most(8, inputs + inputs / 8 + 4);
    switch (method) {
    case LSE_GRADIENT:
        return 8 * directions;
    case LSE_OLS:
        return plane;
    case LSE_SIR:
    case LSE_RIDGE:
        return directions * (plane + 6);
    default:
        return 3 * inputs + 8 * directions;
    }
}

static bool fit_gradient(const lse_samples *samples, lse_subset subset, lse_fit *fit,
                         lse_arena *arena, lse_error *error) {
    size_t p = samples->columns, count = 0;
    double *rows = LSE_TAKE(arena, double, (subset.count * p));
    if (!rows)
        return LSE_NO_MEMORY(error);
    if (!samples->gradient && !lse_modelled_gradients(samples, subset, rows, error))
        return false;
    for (size_t i = 0; i < subset.count; i++) {
        const double *gradient =
            samples->gradient ? samples->gradient + subset.index[i] * p : rows + i * p;
        if (!isnan(gradient[0]))
            memmove(rows + count++ * p, gradient, p * sizeof *rows);
    }
    if (!lse_fit_rows(rows, count, p, fit, arena))
        return LSE_NO_MEMORY(error);
    lse_multiply(fit->eigenvalue, 1 / (double)lse_most(count, 1), p);
    return true;
}

/* One decomposition serves for one direction and for two. */
static void share_fit(lse_fit fit[2]) {
    fit[1] = fit[0];
    fit[1].directions = fit[0].directions == 2 ? 2 : 0;
    fit[0].directions = lse_least(fit[0].directions, 1);
}

static bool fit_values(const lse_samples *samples, lse_subset subset, const lse_wanted *wanted,
                       const lse_fits *start, lse_fits *fits, lse_arena *scratch) {
    static bool (*const closed_form[])(const lse_whitened *, lse_fit *, lse_arena *) = {
        [LSE_OLS] = lse_fit_ols,
        [LSE_SIR] = lse_fit_sir,
        [LSE_PHD] = lse_fit_phd,
        [LSE_SAVE] = lse_fit_save,
    };
    lse_whitened white;
    if (!lse_whiten(samples, subset, &white, scratch))
        return false;
    if (white.rank == 0)
        return true;
    size_t ridges = lse_least(wanted->of[LSE_RIDGE], white.rank);
    bool search = ridges && !start;
    for (lse_method m = LSE_OLS; m < LSE_RIDGE; m++) {
        if ((wanted->of[m] || search) && !closed_form[m](&white, fits->of[m], scratch))
            return false;
        share_fit(fits->of[m]);
    }
    if (search)
        return lse_fit_ridge(&white, fits, ridges, fits->of[LSE_RIDGE], scratch);
    for (size_t k = 0; k < ridges; k++)
        if (!lse_refine_ridge(&white, &start->of[LSE_RIDGE][k], &fits->of[LSE_RIDGE][k], scratch))
            return false;
    return true;
}

bool lse_fit_methods(const lse_samples *samples, lse_subset subset, const lse_wanted *wanted,
                     const lse_fits *start, lse_fits *fits, lse_arena *arena, lse_error *error) {
    bool by_values = false;
    for (lse_method m = 0; m < LSE_METHODS; m++) {
        by_values |= m != LSE_GRADIENT && wanted->of[m];
        for (size_t k = 0; k < 2; k++)
            fits->of[m][k] = (lse_fit){.v = LSE_TAKE(arena, double, 2 * samples->columns),
                                       .eigenvalue = LSE_TAKE(arena, double, samples->columns)};
    }
    if (arena->failed)
        return LSE_NO_MEMORY(error);
    LSE_SCRATCH(scratch);
    bool ok = !by_values || fit_values(samples, subset, wanted, start, fits, &scratch) ||
              LSE_NO_MEMORY(error);
    if (ok && wanted->of[LSE_GRADIENT]) {
        ok = fit_gradient(samples, subset, fits->of[LSE_GRADIENT], &scratch, error);
        share_fit(fits->of[LSE_GRADIENT]);
    }
    for (lse_method m = 0; m < LSE_METHODS; m++)
        for (size_t k = wanted->of[m]; k < 2; k++)
            fits->of[m][k].directions = 0;
    return ok;
}
