/* A subset of the samples in coordinates z of mean 0 and covariance I. */
#ifndef LSE_STRUCTURE_WHITEN_H
#define LSE_STRUCTURE_WHITEN_H

#include "structure/samples.h"

/* Directions in which the samples hardly vary are left out. */
typedef struct lse_whitened {
    const lse_samples *samples;
    lse_subset subset;
    size_t count, columns, rank;
    double *z; /* count x rank: turn . axis . (x - mean) */
    double *y; /* centred */
    /* Principal axes, each divided by the deviation of x along it: rank x columns. */
    double *axis, *variance;
    double least_variance; /* of an axis that is kept */
    double *turn;          /* lower triangular; NULL if the axes are the subset's own */
} lse_whitened;

/* On the subset's principal axes. */
bool lse_whiten_principally(const lse_samples *samples, lse_subset subset, lse_whitened *white,
                            lse_arena *arena);
/* By a turn of the whole's axes, which is far quicker. The samples must have their `whole`. */
bool lse_whiten(const lse_samples *samples, lse_subset subset, lse_whitened *white,
                lse_arena *arena);
/* The weights on z of the plane that fits one value a sample best. */
void lse_white_slope(const lse_whitened *white, const double *values, double *slope);
/* The weights v on x that place the samples as the weights b on z do. Overwrites b. */
void lse_unwhiten_weights(const lse_whitened *white, double *b, double *v);
/* Replaces a quadratic form in z by the same in x, along the axes at unit length. */
void lse_unwhiten_form(const lse_whitened *white, double *form);

#endif
