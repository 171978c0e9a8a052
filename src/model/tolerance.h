/* Designs as they are built.
 *
 * The response is drawn at a few variants of each design, which lie about it along each factor that
 * has a tolerance. A polynomial through those gives its value at each of a fixed set of errors. */
#ifndef LSE_MODEL_TOLERANCE_H
#define LSE_MODEL_TOLERANCE_H

#include "base/arena.h"
#include "levelset/study.h"
#include "model/grid.h"

enum { LSE_MOST_ERRORS = 1024, LSE_MOST_VARIANTS = 6 * LSE_MAX_TOLERANCES };

typedef struct {
    lse_grid grid; /* the study's, with the variants; there are none without tolerances */
    bool even;     /* they lie at the same offsets from every design */
    size_t errors;
    const float *chance; /* one an error, summing to 1 */
    /* variants x errors: how much of a variant's difference from its design an error has */
    const float *blend;
    float reach[LSE_MOST_VARIANTS]; /* the largest size of each variant's blend */
    /* For a response whose single parts count, one part's standard normal scatter at each error. */
    const float *scatter[LSE_MAX_RESPONSES];
    float furthest; /* the largest size of those */
} lse_tolerances;

/* The fewest points that a cell needs: itself, and two for each tolerance. */
size_t lse_least_variants(const lse_study *study);
/* With up to `most` points a cell. `weight` has, for each factor, the greatest of the responses'
 * 1 / lengthscale^2: a response that bends within the tolerance needs more of them. */
lse_tolerances *lse_tolerances_new(const lse_study *study, const lse_grid *grid,
                                   const double *weight, size_t most, lse_arena *arena);

#endif
