/* Ascent within bounds: quasi-Newton on NLopt, or by projected gradients within a convex region. */
#ifndef LSE_NUMERIC_CLIMB_H
#define LSE_NUMERIC_CLIMB_H

#include "base/parallel.h"

typedef struct {
    /* The height at x, and its gradient. Not finite where there is none. */
    double (*height)(void *context, const double *x, double *gradient);
    void *context;
    size_t dimensions;
    const double *low, *high;
    size_t evaluations; /* at most */
    double tolerance;   /* a step that gains less ends the climb */
    /* NULL, or moves x to the nearest point of a region within the bounds; false if it cannot. */
    bool (*project)(void *context, double *x);
} lse_objective;

/* Moves x to the highest point met on the way up from it. */
bool lse_climb(const lse_objective *objective, double *x, double *height, lse_job job);

#endif
