#include "structure/fit.h"

#include "numeric/linalg.h"
#include "numeric/vector.h"

void lse_along(const lse_fit *fit, size_t columns, const double *x, double t[2]) {
    for (size_t a = 0; a < 2; a++)
        t[a] = a < fit->directions ? lse_dot(fit->v + a * columns, x, columns) : 0;
}

void lse_project(const lse_samples *samples, lse_subset subset, const lse_fit *fit, double *t) {
    for (size_t i = 0; i < subset.count; i++)
        lse_along(fit, samples->columns, lse_sample_x(samples, subset.index[i]), t + 2 * i);
}

bool lse_fit_matrix(double *matrix, size_t n, lse_fit *fit) {
    if (!lse_eigen_leading(matrix, n, fit->eigenvalue, fit->v))
        return false;
    fit->eigenvalues = n;
    fit->directions = fit->eigenvalue[0] > 0 ? lse_least(n, 2) : 0;
    return true;
}

bool lse_fit_rows(const double *rows, size_t count, size_t n, lse_fit *fit, lse_arena *arena) {
    size_t size = lse_least(count, n);
    double *products = LSE_TAKE(arena, double, (size * size));
    if (!products || !size)
        return products;
    if (size == n) {
        lse_add_gram(products, 1, rows, count, n);
        return lse_fit_matrix(products, n, fit);
    }
    /* A A' has the eigenvalues of A'A, and is the smaller. */
    lse_fit of_rows = {.v = LSE_TAKE(arena, double, 2 * count), .eigenvalue = fit->eigenvalue};
    cblas_dsyrk(CblasColMajor, CblasLower, CblasTrans, (int)count, (int)n, 1, rows, (int)n, 0,
                products, (int)count);
    if (!of_rows.v || !lse_fit_matrix(products, count, &of_rows))
        return false;
    for (size_t a = 0; a < of_rows.directions; a++)
        lse_combine_rows(rows, count, n, of_rows.v + a * count, fit->v + a * n);
    fit->eigenvalues = n;
    fit->directions = lse_orthonormalize(fit->v, of_rows.directions, n);
    return true;
}

bool lse_orient(const lse_samples *samples, double *v) {
    size_t p = samples->columns, largest = 0;
    lse_summary place = {0};
    double trend = 0;
    for (size_t i = 0; i < samples->count; i++) {
        double t = lse_dot(v, lse_sample_x(samples, i), p);
        lse_summary_add(&place, t, 1);
        trend += t * samples->y[i] / (double)samples->count;
    }
    for (size_t j = 0; j < p; j++)
        largest = fabs(v[j]) > fabs(v[largest]) + 1e-6 ? j : largest;
    bool trending = trend * trend > 0.04 * lse_summary_variance(&place);
    if ((trending ? trend : v[largest]) < 0)
        lse_multiply(v, -1, p);
    return trending;
}

double lse_factor_weight(const lse_samples *samples, size_t factor, const double *v) {
    size_t from = samples->first_column[factor], to = samples->first_column[factor + 1];
    if (to - from < 2)
        return to > from ? v[from] : 0;
    double low = v[from], high = v[from];
    for (size_t j = from; j < to; j++) {
        low = fmin(low, v[j]);
        high = fmax(high, v[j]);
    }
    return copysign(LSE_LEVEL_MARK * (high - low) / 2, v[to - 1] - v[from]);
}
