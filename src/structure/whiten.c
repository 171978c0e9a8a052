#include "structure/whiten.h"

#include "numeric/linalg.h"
#include "numeric/vector.h"

/* A direction with a hundredth of the widest column's spread holds only jitter and rounding, and a
 * weight fitted to those would swamp the others. */
#define LEAST_VARIANCE 1e-4

/* The subset's rows of n, less their mean, which starts at 0; or NULL. */
static double *centred(const double *rows, size_t n, lse_subset subset, double *mean,
                       lse_arena *arena) {
    double *own = LSE_TAKE(arena, double, (subset.count * n));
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

/* Gives z the centred rows of n, and returns their mean. */
static double *begin(const lse_samples *samples, lse_subset subset, const double *rows, size_t n,
                     lse_whitened *white, lse_arena *arena) {
    double *mean = LSE_TAKE(arena, double, n);
    *white = (lse_whitened){samples,
                            subset,
                            subset.count,
                            samples->columns,
                            n,
                            .z = centred(rows, n, subset, mean, arena),
                            .y = centred(samples->y, 1, subset, &(double){0}, arena)};
    return mean;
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
    begin(samples, subset, samples->x, p, white, arena);
    double *chunk = LSE_TAKE(arena, double, (lse_least(LSE_CHUNK, n) * p));
    white->axis = LSE_TAKE(arena, double, (p * p));
    white->variance = LSE_TAKE(arena, double, p);
    if (arena->failed)
        return false;
    lse_add_gram(white->axis, 1 / (double)n, white->z, n, p);
    if (!find_axes(white))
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

/* Fills the covariance of a subset's z, which have this mean. The whole's is I, so for most of the
 * samples it is quicker to take out the rest, and to add any repeats. */
static bool find_covariance(const lse_whitened *white, const double *mean, double *covariance) {
    const lse_whitened *whole = white->samples->whole;
    size_t n = whole->count, r = whole->rank;
    double share = 1 / (double)white->count;
    if (2 * white->count < n) {
        lse_add_gram(covariance, share, white->z, white->count, r);
        return true;
    }
    LSE_SCRATCH(arena);
    double *times = LSE_TAKE(&arena, double, n);
    double *chunk = LSE_TAKE(&arena, double, (lse_least(LSE_CHUNK, n) * r));
    if (arena.failed)
        return false;
    for (size_t i = 0; i < white->count; i++)
        times[white->subset.index[i]]++;
    for (int sign = -1; sign <= 1; sign += 2)
        for (size_t i = 0, held = 0; i < n; held = 0) {
            for (; i < n && held < LSE_CHUNK; i++)
                if (sign * (times[i] - 1) > 0)
                    lse_multiply(memcpy(chunk + held++ * r, whole->z + i * r, r * sizeof *chunk),
                                 sqrt(sign * (times[i] - 1)), r);
            lse_add_gram(covariance, sign * share, chunk, held, r);
        }
    lse_add_gram(covariance, -1, mean, 1, r);
    for (size_t a = 0; a < r; a++)
        covariance[a * r + a] += share * (double)n;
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
    size_t r = whole->rank;
    if (subset.index == whole->subset.index) {
        *white = *whole;
        return true;
    }
    const double *mean = begin(samples, subset, whole->z, r, white, arena);
    double *root = LSE_TAKE(arena, double, (r * r)), *room = LSE_TAKE(arena, double, (r * r));
    if (arena->failed || !find_covariance(white, mean, root))
        return false;
    if (!spans_the_whole(whole, root, room) || !lse_cholesky(root, r))
        return lse_whiten_principally(samples, subset, white, arena);
    lse_invert_root(root, r);
    white->turn = root;
    white->axis = whole->axis;
    white->variance = whole->variance;
    cblas_dtrmm(CblasColMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, (int)r,
                (int)subset.count, 1, root, (int)r, white->z, (int)r);
    return true;
}

void lse_white_slope(const lse_whitened *white, const double *values, double *slope) {
    lse_combine_rows(white->z, white->count, white->rank, values, slope);
    lse_multiply(slope, 1 / (double)white->count, white->rank);
}

void lse_unwhiten_weights(const lse_whitened *white, double *b, double *v) {
    int r = (int)white->rank;
    if (white->turn)
        cblas_dtrmv(CblasColMajor, CblasLower, CblasTrans, CblasNonUnit, r, white->turn, r, b, 1);
    lse_combine_rows(white->axis, white->rank, white->columns, b, v);
}

void lse_unwhiten_form(const lse_whitened *white, double *form) {
    int r = (int)white->rank;
    if (white->turn) {
        cblas_dtrmm(CblasColMajor, CblasLeft, CblasLower, CblasTrans, CblasNonUnit, r, r, 1,
                    white->turn, r, form, r);
        cblas_dtrmm(CblasColMajor, CblasRight, CblasLower, CblasNoTrans, CblasNonUnit, r, r, 1,
                    white->turn, r, form, r);
    }
    for (size_t a = 0; a < white->rank; a++)
#pragma omp simd
        for (size_t b = 0; b < white->rank; b++)
            form[a * white->rank + b] /= sqrt(white->variance[a] * white->variance[b]);
}
