#include "structure/whiten.h"

#include "numeric/linalg.h"
#include "numeric/vector.h"

/* A direction with a hundredth of the widest column's spread holds only jitter and rounding, and a
 * weight fitted to those would swamp the others. */
#define LEAST_VARIANCE 1e-4

/* The subset's rows of n, less their mean; or NULL. */
static double *centred(const double *rows, size_t n, lse_subset subset, lse_arena *arena) {
    double *own = LSE_TAKE(arena, double, (subset.count * n)), *mean = LSE_TAKE(arena, double, n);
    if (arena->failed)
        return NULL;
    for (size_t i = 0; i < subset.count; i++)
        lse_add_scaled(mean, 1 / (double)subset.count, rows + subset.index[i] * n, n);
    for (size_t i = 0; i < subset.count; i++) {
        const double *row = rows + subset.index[i] * n;
#pragma omp simd
        for (size_t j = 0; j < n; j++)
            own[i * n + j] = row[j] - mean[j];
    }
    return own;
}

/* Gives z the centred rows of n, and returns their covariance; or NULL. */
static double *begin(const lse_samples *samples, lse_subset subset, const double *rows, size_t n,
                     lse_whitened *white, lse_arena *arena) {
    *white = (lse_whitened){samples,
                            subset,
                            subset.count,
                            samples->columns,
                            n,
                            .z = centred(rows, n, subset, arena),
                            .y = centred(samples->y, 1, subset, arena)};
    double *covariance = LSE_TAKE(arena, double, (n * n));
    if (arena->failed)
        return NULL;
    lse_add_gram(covariance, 1 / (double)subset.count, white->z, subset.count, n);
    return covariance;
}

/* Turns the covariance, which white->axis holds, into the axes. */
static bool find_axes(lse_whitened *white) {
    size_t p = white->columns, flat = 0;
    double widest = 0;
    for (size_t j = 0; j < p; j++)
        widest = fmax(widest, white->axis[j * p + j]);
    if (!lse_eigen(white->axis, p, white->variance))
        return false;
    white->least_variance = LEAST_VARIANCE * lse_clamp(widest, 1e-12, 1);
    while (flat < p && white->variance[flat] <= white->least_variance)
        flat++;
    white->rank = p - flat;
    white->axis += flat * p;
    white->variance += flat;
    for (size_t a = 0; a < white->rank; a++)
        lse_multiply(white->axis + a * p, 1 / sqrt(white->variance[a]), p);
    return true;
}

bool lse_whiten_principally(const lse_samples *samples, lse_subset subset, lse_whitened *white,
                            lse_arena *arena) {
    size_t n = subset.count, p = samples->columns;
    double *covariance = begin(samples, subset, samples->x, p, white, arena);
    double *chunk = LSE_TAKE(arena, double, (lse_least(LSE_CHUNK, n) * p));
    white->axis = covariance;
    white->variance = LSE_TAKE(arena, double, p);
    if (arena->failed || !find_axes(white))
        return false;
    for (size_t from = 0; white->rank && from < n; from += LSE_CHUNK) {
        size_t count = lse_least(LSE_CHUNK, n - from);
        memcpy(chunk, white->z + from * p, count * p * sizeof *chunk);
        cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)count, (int)white->rank, (int)p,
                    1, chunk, (int)p, white->axis, (int)p, 0, white->z + from * white->rank,
                    (int)white->rank);
    }
    return true;
}

/* Whether a covariance of the whole's z leaves x enough variance in each of their directions. */
static bool spans_the_whole(const lse_whitened *whole, const double *covariance, double *room) {
    size_t r = whole->rank;
    memcpy(room, covariance, r * r * sizeof *room);
    for (size_t a = 0; a < r; a++)
        room[a * r + a] -= whole->least_variance / whole->variance[a];
    return lse_cholesky(room, r);
}

/* A Cholesky factor corrects the whole's axes, unless the subset lacks one of their directions. */
bool lse_whiten(const lse_samples *samples, lse_subset subset, lse_whitened *white,
                lse_arena *arena) {
    const lse_whitened *whole = samples->whole;
    size_t r = whole->rank, p = samples->columns;
    if (subset.index == whole->subset.index) {
        *white = *whole;
        return true;
    }
    double *root = begin(samples, subset, whole->z, r, white, arena);
    white->axis = LSE_TAKE(arena, double, (r * p));
    if (arena->failed)
        return false;
    if (!spans_the_whole(whole, root, white->axis) || !lse_cholesky(root, r))
        return lse_whiten_principally(samples, subset, white, arena);
    lse_invert_root(root, r);
    memcpy(white->axis, whole->axis, r * p * sizeof *white->axis);
    cblas_dtrmm(CblasColMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, (int)p, (int)r, 1,
                root, (int)r, white->axis, (int)p);
    cblas_dtrmm(CblasColMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, (int)r,
                (int)subset.count, 1, root, (int)r, white->z, (int)r);
    return true;
}

void lse_white_slope(const lse_whitened *white, const double *values, double *slope) {
    lse_combine_rows(white->z, white->count, white->rank, values, slope);
    lse_multiply(slope, 1 / (double)white->count, white->rank);
}

void lse_unwhiten_weights(const lse_whitened *white, const double *b, double *v) {
    lse_combine_rows(white->axis, white->rank, white->columns, b, v);
}
