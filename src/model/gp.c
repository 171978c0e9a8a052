#include "model/gp.h"

#include "numeric/linalg.h"
#include "numeric/vector.h"

bool lse_gp_reserve(lse_gp *gp, lse_points points, lse_arena *arena) {
    gp->points = points;
    gp->inverse_root = LSE_TAKE(arena, double, (points.count * points.count));
    gp->whitened = LSE_TAKE(arena, double, points.count);
    return !arena->failed;
}

bool lse_gp_condition(lse_gp *gp, const lse_kernel *kernel, double mean, const double *values,
                      const double *noise) {
    static const double jitters[] = {0, 1e-13, 1e-11, 1e-9, 1e-7, 1e-5};
    size_t n = gp->points.count;
    double *root = gp->inverse_root;
    gp->kernel = *kernel;
    gp->mean = mean;
    gp->variance = lse_kernel_variance(kernel);
    for (size_t attempt = 0; attempt < sizeof jitters / sizeof *jitters; attempt++) {
        lse_kernel_matrix(kernel, gp->points, root);
        for (size_t i = 0; i < n; i++) {
            root[i * n + i] += noise[i] + jitters[attempt] * gp->variance;
            gp->whitened[i] = values[i] - mean;
        }
        if (!lse_cholesky(root, n))
            continue;
        lse_solve_root(root, n, false, gp->whitened);
        /* Multiplying by the inverse is up to three times as fast as solving in OpenBLAS. */
        lse_invert_root(root, n);
        return true;
    }
    return false;
}

/* `variance` begins as the amplitudes. */
LSE_VECTORISED static void moments(const lse_gp *gp, size_t count, const double *basis,
                                   double *mean, double *variance) {
    for (size_t i = 0; i < count; i++) {
        mean[i] = gp->mean;
        variance[i] *= variance[i] * gp->variance;
    }
    for (size_t k = 0; k < gp->points.count; k++) {
        const double *column = basis + k * count;
        double whitened = gp->whitened[k];
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            mean[i] += column[i] * whitened;
            variance[i] -= column[i] * column[i];
        }
    }
    for (size_t i = 0; i < count; i++)
        variance[i] = variance[i] > 0 ? variance[i] : 0;
}

void lse_gp_predict(const lse_gp *gp, lse_points at, double *basis, double *mean,
                    double *variance) {
    int n = (int)gp->points.count, m = (int)at.count;
    lse_kernel_block(&gp->kernel, at, gp->points, basis, at.count);
    if (n && m == 1) /* the product of matrices would first copy the whole root */
        cblas_dtrmv(CblasColMajor, CblasLower, CblasNoTrans, CblasNonUnit, n, gp->inverse_root, n,
                    basis, 1);
    else if (n && m)
        cblas_dtrmm(CblasColMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit, m, n, 1,
                    gp->inverse_root, n, basis, m);
    lse_kernel_amplitudes(&gp->kernel, at, 0, variance);
    moments(gp, at.count, basis, mean, variance);
}

void lse_gp_weights(const lse_gp *gp, double *weights) {
    int n = (int)gp->points.count;
    memcpy(weights, gp->whitened, gp->points.count * sizeof *weights);
    if (n)
        cblas_dtrmv(CblasColMajor, CblasLower, CblasTrans, CblasNonUnit, n, gp->inverse_root, n,
                    weights, 1);
}

void lse_gp_leave_one_out(const lse_gp *gp, double *residual, double *variance) {
    size_t n = gp->points.count;
    for (size_t i = 0; i < n; i++) {
        const double *column = gp->inverse_root + i * n + i;
        variance[i] = 1 / cblas_ddot((int)(n - i), column, 1, column, 1);
        residual[i] = variance[i] * cblas_ddot((int)(n - i), column, 1, gp->whitened + i, 1);
    }
}
