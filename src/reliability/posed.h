/* What `settle` needs to know of the designs, whichever cells it scores. */
#ifndef LSE_RELIABILITY_POSED_H
#define LSE_RELIABILITY_POSED_H

#include "reliability/margins.h"
#include "reliability/planner.h"

/* It must stay where it is made. */
typedef struct {
    const size_t *designs; /* the planner's counted ones, and then narrow verdicts */
    lse_pivots pivots[LSE_MAX_RESPONSES + 1]; /* of each requirement, and of a goal */
    lse_falls falls;
    lse_margins_problem margins;
} lse_posed;

/* For at most `most` designs, given the planned cells. */
bool lse_pose(lse_planner *planner, size_t most, lse_posed *posed);
/* As lse_shortlist, favouring the pivots, and with room for the planned cells. */
size_t *lse_posed_shortlist(lse_planner *planner, const lse_posed *posed, size_t most,
                            size_t *count);

#endif
