/* F of one design in each draw. */
#ifndef LSE_RELIABILITY_DRAWS_OF_F_H
#define LSE_RELIABILITY_DRAWS_OF_F_H

#include "reliability/misses.h"

/* What each draw's misses come to over a design's cells. */
typedef struct {
    double mass[LSE_MOST_DRAWS]; /* under the reference weights; 0 only if nothing misses */
    double least[LSE_MOST_DRAWS], most[LSE_MOST_DRAWS]; /* if the criterion is graded */
} lse_design_misses;

/* Fills those, room.miss if the criterion is graded, and unless it is NULL each cell's sum of
 * misses over the draws. */
void lse_sum_misses(const lse_criterion *criterion, lse_cell_view view, size_t design,
                    lse_design_room room, lse_design_misses *misses, double *sums);
/* F from what that left. */
void lse_draws_of_f(const lse_criterion *criterion, const lse_design_misses *misses,
                    lse_design_room room, double *f);
/* Fills room.outcome with one draw's costs, from room.miss. */
void lse_draw_outcomes(const lse_criterion *criterion, lse_design_room room, size_t draw);
/* F, if every miss is 0 or 1. */
double lse_f_of_mass(const lse_criterion *criterion, double missing);

static inline double lse_passing_mass(double missing) {
    return missing > 1 - LSE_TIE ? 0 : 1 - missing;
}

/* Sets a bit for each draw in which the design is not reliable, and counts them. */
size_t lse_failing_draws(const lse_criterion *criterion, lse_cell_view view, size_t design,
                         lse_design_room room, uint64_t *failing);

#endif
