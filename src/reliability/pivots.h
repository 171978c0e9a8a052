/* The points on which undecided designs turn.
 *
 * In one draw, rank a design's cells by how far inside the specification they lie, and go down the
 * ranks until they carry enough mass for F > alpha. The last one is the pivot: the design is
 * reliable if the pivot passes. Where costs are graded, each cell that is partly passing turns it
 * too. A cell turns on the response, and the variant, that is nearest to a limit. The share of
 * draws in which a point is the pivot is how much the design's margin moves with it, so the margin
 * is close to that weighted sum of points. */
#ifndef LSE_PIVOTS_H
#define LSE_PIVOTS_H

#include "reliability/criterion.h"

enum { LSE_MAX_PIVOTS = 24 }; /* a design and response */

/* Of one response. */
typedef struct {
    size_t response, designs;
    size_t *first;  /* design i has pivots first[i] .. first[i + 1] - 1 */
    size_t *point;  /* on the grid with variants */
    double *weight; /* negative where the margin falls as the response rises */
    double *share;  /* one a design: how much of it turns on this response */
} lse_pivots;

/* Fills one lse_pivots a requirement. */
bool lse_find_pivots(lse_pivots *pivots, const lse_criterion *criterion, const size_t *designs,
                     size_t count, lse_arena *arena);
/* Those of a goal on a response: each design's cells less the named design's. Its shares are 0. */
bool lse_rival_pivots(lse_pivots *pivots, const lse_criterion *criterion, size_t response,
                      const size_t *designs, size_t count, size_t named, lse_arena *arena);

#endif
