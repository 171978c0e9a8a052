/* A subset of the samples in coordinates z of mean 0 and covariance I. */
#ifndef LSE_STRUCTURE_WHITEN_H
#define LSE_STRUCTURE_WHITEN_H

#include "structure/samples.h"

/* Directions in which the samples hardly vary are left out. */
typedef struct lse_whitened {
    const lse_samples *samples;
    lse_subset subset;
    size_t count, columns, rank;
    double *z;    /* count x rank */
    double *y;    /* centred */
    double *axis; /* rank x columns: z[a] = axis[a] . (x - mean) */
    /* Only with principal axes: the variance of x along each, and the least that is kept. */
    double *variance, least_variance;
} lse_whitened;

/* On the subset's principal axes. */
bool lse_whiten_principally(const lse_samples *samples, lse_subset subset, lse_whitened *white,
                            lse_arena *arena);
/* On any axes, which is far quicker. The samples must have their `whole`. */
bool lse_whiten(const lse_samples *samples, lse_subset subset, lse_whitened *white,
                lse_arena *arena);
/* The weights on z of the plane that fits one value a sample best. */
void lse_white_slope(const lse_whitened *white, const double *values, double *slope);
/* The weights v on x that place the samples as the weights b on z do. */
void lse_unwhiten_weights(const lse_whitened *white, const double *b, double *v);

#endif
