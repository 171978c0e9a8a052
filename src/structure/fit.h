/* The six ways to find directions. Calls that take an arena and no lse_error fail only for want of
 * memory. */
#ifndef LSE_STRUCTURE_FIT_H
#define LSE_STRUCTURE_FIT_H

#include "structure/whiten.h"

typedef struct {
    size_t directions; /* 0 if the samples give none; at most 2 */
    double *v;         /* room for 2 x columns; orthonormal */
    size_t eigenvalues;
    double *eigenvalue; /* falling, and never negative */
    size_t degree;      /* of ridge's polynomial */
} lse_fit;

/* of[method][k] has k + 1 directions, or none. */
typedef struct {
    lse_fit of[LSE_METHODS][2];
} lse_fits;

/* The number of directions wanted from each method: 0, 1 or 2. */
typedef struct {
    size_t of[LSE_METHODS];
} lse_wanted;

/* methods.c: fits to the subset. With `start` (may be NULL), ridge only refines those fits. */
bool lse_fit_methods(const lse_samples *samples, lse_subset subset, const lse_wanted *wanted,
                     const lse_fits *start, lse_fits *fits, lse_arena *arena, lse_error *error);

static inline bool lse_needs_model(const lse_samples *samples, const lse_wanted *wanted) {
    return wanted->of[LSE_GRADIENT] && !samples->gradient;
}

/* Each worker holds its own copy of the samples, so their number bounds the memory. A model's fits
 * that report their progress must stay on the calling thread. */
size_t lse_fitting_workers(const lse_samples *samples, bool model);

/* The fewest samples from which a method can find that many directions among `inputs`
 * independent inputs, with some held out. */
size_t lse_samples_needed(lse_method method, size_t directions, size_t inputs);

/* regression.c, slices.c and ridge.c: each fills a fit that has its memory, and takes its scratch
 * from the arena. */
bool lse_fit_ols(const lse_whitened *white, lse_fit *fit, lse_arena *arena);
bool lse_fit_sir(const lse_whitened *white, lse_fit *fit, lse_arena *arena);
bool lse_fit_save(const lse_whitened *white, lse_fit *fit, lse_arena *arena);
bool lse_fit_phd(const lse_whitened *white, lse_fit *fit, lse_arena *arena);
/* Fills ridge[0], and ridge[1] too for two directions, searching from the other methods' fits. */
bool lse_fit_ridge(const lse_whitened *white, const lse_fits *guesses, size_t directions,
                   lse_fit ridge[2], lse_arena *arena);
bool lse_refine_ridge(const lse_whitened *white, const lse_fit *start, lse_fit *fit,
                      lse_arena *arena);

/* fit.c: the eigenvectors of a symmetric matrix over the columns, by the size of their eigenvalues.
 * The matrix is overwritten. */
bool lse_fit_matrix(double *matrix, size_t n, lse_fit *fit);
/* The same for A'A, where A has `count` rows of n. */
bool lse_fit_rows(const double *rows, size_t count, size_t n, lse_fit *fit, lse_arena *arena);
/* The place of x along each of the fit's directions, or 0 along one that it lacks. */
void lse_along(const lse_fit *fit, size_t columns, const double *x, double t[2]);
/* The same for each sample, two numbers a sample. */
void lse_project(const lse_samples *samples, lse_subset subset, const lse_fit *fit, double *t);
/* Makes the response rise along v, and returns true; without a trend, makes v's largest entry
 * positive. */
bool lse_orient(const lse_samples *samples, double *v);
/* Half the difference that a factor can make to the place along v. It is negative if a number's
 * low end, or a category's first column, lies further along than the last. */
double lse_factor_weight(const lse_samples *samples, size_t factor, const double *v);

#endif
