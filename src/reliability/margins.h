/* The acquisition `settle` for verdicts by joint draws.
 *
 * A reading explains a share of the variance of each undecided design's margin (see pivots.h). That
 * share gives the design's part of the reading's value, and the parts add up to about a number of
 * designs settled. A run gives every response, and each explains its own share of a design.
 * Readings that are already planned count towards the share, so a batch is scored jointly. */
#ifndef LSE_RELIABILITY_MARGINS_H
#define LSE_RELIABILITY_MARGINS_H

#include "base/parallel.h"
#include "model/model.h"
#include "numeric/random.h"
#include "reliability/falls.h"
#include "reliability/pivots.h"

typedef struct {
    const lse_model *model;
    double beta;
    size_t parts;
    const lse_pivots *pivots; /* one a part */
    const lse_falls *falls;   /* of the same designs */
    size_t undecided;         /* the first designs of the pivots; the rest have narrow verdicts */
    double zeta;              /* a design's part counts only if it is larger than this */
    size_t only_member;       /* 0, or from 1 the one member to see by */
} lse_margins_problem;

typedef struct lse_margins lse_margins;

/* Prepares, in the arena, to score `count` cells while up to `planned` of them are assumed. */
lse_margins *lse_margins_new(const lse_margins_problem *problem, const size_t *cells, size_t count,
                             size_t planned, lse_arena *arena, lse_job job);
/* Fills one value a cell. */
void lse_margins_values(const lse_margins *self, double *values);
/* Takes it that the cell of this index will be measured, for the responses with a bit set. */
void lse_margins_assume(lse_margins *self, size_t index, uint32_t responses);
/* With only one member: draws the cell's readings, and moves the margins by them. */
void lse_margins_observe(lse_margins *self, size_t index, lse_random *random);
/* Whether a design's margin now lies far enough from 0 for a verdict. */
bool lse_margins_settled(const lse_margins *self, size_t design);

#endif
