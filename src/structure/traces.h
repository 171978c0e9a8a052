/* Partial dependence: what some fits predict along each factor, averaged over the samples. */
#ifndef LSE_STRUCTURE_TRACES_H
#define LSE_STRUCTURE_TRACES_H

#include "structure/estimability.h"

/* Fits that each left out another part of the samples. They predict y, on any thread. */
typedef struct {
    size_t fits;
    double (*predict)(const void *context, size_t fit, const double *x);
    const void *context;
} lse_committee;

typedef struct {
    size_t points, fits;
    double *value; /* of the factor at each point */
    double *mean;  /* points x fits, in the response's unit */
} lse_trace;

/* One a factor, in the arena. */
lse_trace *lse_trace_factors(const lse_samples *samples, const lse_estimability *estimability,
                             const lse_committee *committee, lse_arena *arena, lse_error *error);

#endif
