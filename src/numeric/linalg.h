/* Vectors, and dense symmetric matrices, which are column-major and hold their lower triangle. */
#ifndef LSE_NUMERIC_LINALG_H
#define LSE_NUMERIC_LINALG_H

#include "numeric/blas.h"

/* Replaces a by L, where a = L L'. False if a is not positive definite. */
bool lse_cholesky(double *a, size_t n);
/* Replaces the triangular L by its inverse. */
void lse_invert_root(double *root, size_t n);
/* Replaces x by inverse(L) x, or with `transposed` by inverse(L') x. */
void lse_solve_root(const double *root, size_t n, bool transposed, double *x);
/* The logarithm of the determinant of L L'. */
double lse_log_determinant(const double *root, size_t n);
/* Replaces a by its eigenvectors, one a column, with the eigenvalues rising. */
bool lse_eigen(double *a, size_t n, double *eigenvalues);
/* The eigenvalues' sizes, falling, and only the first two vectors (one if n is 1, none if a is 0):
 * a third of the work. Overwrites a. */
bool lse_eigen_leading(double *a, size_t n, double *sizes, double *vectors);
/* Fills the upper triangle from the lower. */
void lse_mirror(double *a, size_t n);

double lse_dot(const double *a, const double *b, size_t n);
/* y += factor x */
void lse_add_scaled(double *y, double factor, const double *x, size_t n);
void lse_multiply(double *x, double factor, size_t n);
double lse_squared_distance(const double *a, const double *b, size_t n);

/* Gram-Schmidt on `count` vectors of length n. Returns how many of the first are independent. */
size_t lse_orthonormalize(double *vectors, size_t count, size_t n);
/* The sine of the largest angle between the spans of two sets of 1 or 2 orthonormal vectors. */
double lse_subspace_distance(const double *a, const double *b, size_t count, size_t n);
/* sum = A' weights, for A of `count` rows of n. */
void lse_combine_rows(const double *rows, size_t count, size_t n, const double *weights,
                      double *sum);
/* Adds factor A'A to the symmetric `sum`, for A of `count` rows of n. */
void lse_add_gram(double *sum, double factor, const double *rows, size_t count, size_t n);

#endif
