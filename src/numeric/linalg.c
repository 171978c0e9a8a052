#include "numeric/linalg.h"

#include "base/arena.h"
#include "numeric/vector.h"

#include <math.h>

bool lse_cholesky(double *a, size_t n) {
    /* OpenBLAS does not report a NaN, which always reaches the last pivot. */
    return n == 0 || (LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'L', (int)n, a, (int)n) == 0 &&
                      isfinite(a[n * n - 1]));
}

void lse_invert_root(double *root, size_t n) {
    if (n)
        LAPACKE_dtrtri_work(LAPACK_COL_MAJOR, 'L', 'N', (int)n, root, (int)n);
}

void lse_solve_root(const double *root, size_t n, bool transposed, double *x) {
    if (n)
        cblas_dtrsv(CblasColMajor, CblasLower, transposed ? CblasTrans : CblasNoTrans, CblasNonUnit,
                    (int)n, root, (int)n, x, 1);
}

double lse_log_determinant(const double *root, size_t n) {
    double sum = 0, product = 1;
    for (size_t i = 0; i < n; i++) {
        product *= root[i * n + i];
        if (product < 1e-100 || product > 1e100) {
            sum += log(product);
            product = 1;
        }
    }
    return 2 * (sum + log(product));
}

bool lse_eigen(double *a, size_t n, double *eigenvalues) {
    return n == 0 ||
           LAPACKE_dsyevd(LAPACK_COL_MAJOR, 'V', 'L', (int)n, a, (int)n, eigenvalues) == 0;
}

bool lse_eigen_leading(double *a, size_t n, double *sizes, double *vectors) {
    LSE_SCRATCH(arena);
    int order = (int)n, count = (int)lse_least(n, 2), *block = LSE_TAKE(&arena, int, n), stuck[2];
    double *diagonal = LSE_TAKE(&arena, double, n), *beside = LSE_TAKE(&arena, double, n);
    double *reflectors = LSE_TAKE(&arena, double, n), *wanted = LSE_TAKE(&arena, double, n);
    if (arena.failed ||
        LAPACKE_dsytrd(LAPACK_COL_MAJOR, 'L', order, a, order, diagonal, beside, reflectors))
        return false;
    double *rising = lse_arena_copy(&arena, diagonal, n, sizeof *rising);
    if (!rising || LAPACKE_dsterf(order, rising, memcpy(sizes, beside, n * sizeof *sizes)))
        return false;
    /* Inverse iteration wants its eigenvalues rising, so a positive first goes in negated. */
    double side = fabs(rising[0]) > fabs(rising[n - 1]) ? 1 : -1;
    for (size_t i = 0, low = 0, high = n - 1; i < n; i++) {
        wanted[i] = side * rising[fabs(rising[low]) > fabs(rising[high]) ? low++ : high--];
        sizes[i] = fabs(wanted[i]);
        diagonal[i] *= side;
        beside[i] *= side;
        block[i] = 1;
    }
    return sizes[0] == 0 || (LAPACKE_dstein(LAPACK_COL_MAJOR, order, diagonal, beside, count,
                                            wanted, block, &order, vectors, order, stuck) >= 0 &&
                             LAPACKE_dormtr(LAPACK_COL_MAJOR, 'L', 'L', 'N', order, count, a, order,
                                            reflectors, vectors, order) == 0);
}

void lse_mirror(double *a, size_t n) {
    for (size_t column = 0; column < n; column++)
        for (size_t row = 0; row < column; row++)
            a[column * n + row] = a[row * n + column];
}

double lse_dot(const double *a, const double *b, size_t n) {
    return cblas_ddot((int)n, a, 1, b, 1);
}

void lse_add_scaled(double *y, double factor, const double *x, size_t n) {
    cblas_daxpy((int)n, factor, x, 1, y, 1);
}

void lse_multiply(double *x, double factor, size_t n) {
    cblas_dscal((int)n, factor, x, 1);
}

LSE_VECTORISED double lse_squared_distance(const double *a, const double *b, size_t n) {
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t j = 0; j < n; j++)
        sum += (a[j] - b[j]) * (a[j] - b[j]);
    return sum;
}

size_t lse_orthonormalize(double *vectors, size_t count, size_t n) {
    for (size_t a = 0; a < count; a++) {
        double *v = vectors + a * n, before = lse_dot(v, v, n);
        for (size_t b = 0; b < a; b++)
            lse_add_scaled(v, -lse_dot(v, vectors + b * n, n), vectors + b * n, n);
        double after = lse_dot(v, v, n);
        if (!(after > 1e-12 * before))
            return a;
        lse_multiply(v, 1 / sqrt(after), n);
    }
    return count;
}

double lse_subspace_distance(const double *a, const double *b, size_t count, size_t n) {
    double p = lse_dot(a, b, n), cosine = fabs(p);
    if (count == 2) {
        double q = lse_dot(a, b + n, n), r = lse_dot(a + n, b, n), s = lse_dot(a + n, b + n, n);
        cosine = fabs(hypot(p + s, q - r) - hypot(p - s, q + r)) / 2; /* least singular value */
    }
    return sqrt(fmax(0, 1 - cosine * cosine));
}

void lse_combine_rows(const double *rows, size_t count, size_t n, const double *weights,
                      double *sum) {
    cblas_dgemv(CblasColMajor, CblasNoTrans, (int)n, (int)count, 1, rows, (int)n, weights, 1, 0,
                sum, 1);
}

void lse_add_gram(double *sum, double factor, const double *rows, size_t count, size_t n) {
    cblas_dsyrk(CblasColMajor, CblasLower, CblasNoTrans, (int)n, (int)count, factor, rows, (int)n,
                1, sum, (int)n);
}
