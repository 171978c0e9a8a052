/* Directions from least squares: the slope of a plane (ols), and the Hessian of a quadratic (phd;
 * Li 1992). */
#include "structure/fit.h"

#include "numeric/linalg.h"
#include "numeric/vector.h"

bool lse_fit_ols(const lse_whitened *white, lse_fit *fit, lse_arena *arena) {
    double *slope = LSE_TAKE(arena, double, white->rank);
    if (!slope)
        return false;
    lse_white_slope(white, white->y, slope);
    /* A bowl on a symmetric grid has no slope at all, and any direction is as bad as the next. */
    if (lse_dot(slope, slope, white->rank) < 1e-24)
        slope[white->rank - 1] = 1e-12;
    lse_unwhiten_weights(white, slope, fit->v);
    fit->eigenvalues = 1;
    fit->eigenvalue[0] = lse_dot(fit->v, fit->v, white->columns);
    fit->directions = lse_orthonormalize(fit->v, 1, white->columns);
    return true;
}

typedef struct {
    const lse_whitened *white;
    double *chunk, *slope;
} quadratic;

static void remove_plane(const quadratic *q, double *values) {
    const lse_whitened *white = q->white;
    double mean = 0;
    for (size_t i = 0; i < white->count; i++)
        mean += values[i] / (double)white->count;
    for (size_t i = 0; i < white->count; i++)
        values[i] -= mean;
    lse_white_slope(white, values, q->slope);
    cblas_dgemv(CblasRowMajor, CblasNoTrans, (int)white->count, (int)white->rank, -1, white->z,
                (int)white->rank, q->slope, 1, 1, values, 1);
}

/* values = z' form z, less what a plane fits. The form's lower half, taken twice, is the whole. */
static void evaluate_form(const quadratic *q, double *form, double *values) {
    size_t n = q->white->count, r = q->white->rank;
    cblas_dscal((int)r, 0.5, form, (int)r + 1);
    for (size_t from = 0; from < n; from += LSE_CHUNK) {
        size_t count = lse_least(LSE_CHUNK, n - from);
        const double *z = q->white->z + from * r;
        memcpy(q->chunk, z, count * r * sizeof *z);
        cblas_dtrmm(CblasColMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, (int)r,
                    (int)count, 2, form, (int)r, q->chunk, (int)r);
        for (size_t i = 0; i < count; i++)
            values[from + i] = lse_dot(q->chunk + i * r, z + i * r, r);
    }
    cblas_dscal((int)r, 2, form, (int)r + 1);
    remove_plane(q, values);
}

/* form = the sum of values z z'. Raised until none is negative, the values have square roots, and
 * since the sum of z z' is n I, only the diagonal must be lowered again. */
static void weigh_outer_products(const quadratic *q, const double *values, double *form) {
    size_t n = q->white->count, r = q->white->rank;
    double least = 0;
    for (size_t i = 0; i < n; i++)
        least = values[i] < least ? values[i] : least;
    memset(form, 0, r * r * sizeof *form);
    for (size_t from = 0; from < n; from += LSE_CHUNK) {
        size_t count = lse_least(LSE_CHUNK, n - from);
        for (size_t i = 0; i < count; i++) {
            const double *z = q->white->z + (from + i) * r, root = sqrt(values[from + i] - least);
#pragma omp simd
            for (size_t a = 0; a < r; a++)
                q->chunk[i * r + a] = root * z[a];
        }
        lse_add_gram(form, 1, q->chunk, count, r);
    }
    for (size_t a = 0; a < r; a++)
        form[a * r + a] += least * (double)n;
    lse_mirror(form, r);
}

/* Conjugate gradients, so that the r^2 / 2 terms are never stored. The first step is Li's estimate
 * from residuals, which is biased unless the inputs are Gaussian; the rest remove the bias. With
 * too few samples for every term, stopping early keeps the form small, and with under one
 * for every fifty terms the first step already passes through them all. */
static double *fit_form(const lse_whitened *white, lse_arena *arena) {
    size_t n = white->count, r = white->rank, size = r * r;
    quadratic q = {white, LSE_TAKE(arena, double, (LSE_CHUNK * r)), LSE_TAKE(arena, double, r)};
    double *form = LSE_TAKE(arena, double, size), *step = LSE_TAKE(arena, double, size);
    double *descent = LSE_TAKE(arena, double, size), *change = LSE_TAKE(arena, double, n);
    double *residual = lse_arena_copy(arena, white->y, n, sizeof *residual);
    if (arena->failed)
        return NULL;
    remove_plane(&q, residual);
    size_t steps = 4 * n >= 3 * (r + 1) * (r + 2) ? 40 : 100 * n >= size ? 4 : 1;
    double first = 0, previous = INFINITY;
    for (size_t i = 0; i < steps; i++) {
        weigh_outer_products(&q, residual, descent);
        double steepness = lse_dot(descent, descent, size);
        first = i ? first : steepness;
        if (steepness <= 1e-9 * first)
            break;
        lse_multiply(step, steepness / previous, size);
        lse_add_scaled(step, 1, descent, size);
        previous = steepness;
        evaluate_form(&q, step, change);
        double curvature = lse_dot(change, change, n);
        if (!(curvature > 1e-10 * lse_dot(step, step, size)))
            break; /* two-level factors alone can leave nothing to fit */
        lse_add_scaled(form, steepness / curvature, step, size);
        lse_add_scaled(residual, -steepness / curvature, change, n);
    }
    return form;
}

bool lse_fit_phd(const lse_whitened *white, lse_fit *fit, lse_arena *arena) {
    size_t r = white->rank, p = white->columns;
    double *form = fit_form(white, arena);
    lse_fit on_axes = {.v = LSE_TAKE(arena, double, 2 * r), .eigenvalue = fit->eigenvalue};
    if (arena->failed)
        return false;
    lse_unwhiten_form(white, form);
    if (!lse_fit_matrix(form, r, &on_axes))
        return false;
    lse_multiply(fit->eigenvalue, 2, r); /* the Hessian is twice the form */
    /* Of a flat Hessian every vector is an eigenvector. */
    if (on_axes.directions == 0)
        on_axes.v[on_axes.directions++] = 1;
    for (size_t k = 0; k < on_axes.directions; k++) {
        for (size_t a = 0; a < r; a++)
            on_axes.v[k * r + a] *= sqrt(white->variance[a]);
        lse_combine_rows(white->axis, r, p, on_axes.v + k * r, fit->v + k * p);
    }
    fit->directions = lse_orthonormalize(fit->v, on_axes.directions, p);
    fit->eigenvalues = r;
    return true;
}
