/* BLAS and LAPACK, made safe on every build of OpenBLAS. Each routine in use is wrapped here under
 * its own name, and lint refuses one that is not.
 *
 * OpenBLAS's own threads change the last digits with the number of cores and are slow inside ours,
 * so it gets one. Its serial build hands one buffer to two threads at once, and every build tries
 * for ever when it cannot map another. In both cases threads take turns. */
#ifndef LSE_NUMERIC_BLAS_H
#define LSE_NUMERIC_BLAS_H

#include "levelset/base.h"

#include <cblas.h>
#include <lapacke.h>

/* Call before any BLAS work. Fails if a limit on memory leaves no room for OpenBLAS's buffer. */
bool lse_linalg_prepare(lse_error *error);

void lse_blas_ready(void);
void lse_blas_enter(void);
/* Returns `result`. */
int lse_blas_leave(int result);

/* Operations on vectors alone take no buffer. */
#define LSE_BLAS_VECTOR(call) (lse_blas_ready(), call)
#define LSE_BLAS_MATRIX(call) (lse_blas_enter(), call, (void)lse_blas_leave(0))
#define LSE_LAPACK(call) (lse_blas_enter(), lse_blas_leave(call))

#define cblas_dasum(...) LSE_BLAS_VECTOR(cblas_dasum(__VA_ARGS__))
#define cblas_daxpy(...) LSE_BLAS_VECTOR(cblas_daxpy(__VA_ARGS__))
#define cblas_ddot(...) LSE_BLAS_VECTOR(cblas_ddot(__VA_ARGS__))
#define cblas_drot(...) LSE_BLAS_VECTOR(cblas_drot(__VA_ARGS__))
#define cblas_dscal(...) LSE_BLAS_VECTOR(cblas_dscal(__VA_ARGS__))
#define cblas_dgemm(...) LSE_BLAS_MATRIX(cblas_dgemm(__VA_ARGS__))
#define cblas_dgemv(...) LSE_BLAS_MATRIX(cblas_dgemv(__VA_ARGS__))
#define cblas_dsymm(...) LSE_BLAS_MATRIX(cblas_dsymm(__VA_ARGS__))
#define cblas_dsyr(...) LSE_BLAS_MATRIX(cblas_dsyr(__VA_ARGS__))
#define cblas_dsyrk(...) LSE_BLAS_MATRIX(cblas_dsyrk(__VA_ARGS__))
#define cblas_dtrmm(...) LSE_BLAS_MATRIX(cblas_dtrmm(__VA_ARGS__))
#define cblas_dtrmv(...) LSE_BLAS_MATRIX(cblas_dtrmv(__VA_ARGS__))
#define cblas_dtrsm(...) LSE_BLAS_MATRIX(cblas_dtrsm(__VA_ARGS__))
#define cblas_dtrsv(...) LSE_BLAS_MATRIX(cblas_dtrsv(__VA_ARGS__))
#define LAPACKE_dormtr(...) LSE_LAPACK(LAPACKE_dormtr(__VA_ARGS__))
#define LAPACKE_dpotrf_work(...) LSE_LAPACK(LAPACKE_dpotrf_work(__VA_ARGS__))
#define LAPACKE_dpotri_work(...) LSE_LAPACK(LAPACKE_dpotri_work(__VA_ARGS__))
#define LAPACKE_dstein(...) LSE_LAPACK(LAPACKE_dstein(__VA_ARGS__))
#define LAPACKE_dsterf(...) LSE_LAPACK(LAPACKE_dsterf(__VA_ARGS__))
#define LAPACKE_dsyevd(...) LSE_LAPACK(LAPACKE_dsyevd(__VA_ARGS__))
#define LAPACKE_dsytrd(...) LSE_LAPACK(LAPACKE_dsytrd(__VA_ARGS__))
#define LAPACKE_dtrtri_work(...) LSE_LAPACK(LAPACKE_dtrtri_work(__VA_ARGS__))

#endif
