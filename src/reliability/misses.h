/* A cell's miss in a draw: the chance that one part, as built, does not meet every requirement
 * there. It is 1 less the cell's cost. */
#ifndef LSE_RELIABILITY_MISSES_H
#define LSE_RELIABILITY_MISSES_H

#include "reliability/criterion.h"

/* How cells are read. */
typedef struct {
    bool lenient;          /* with eta's allowance */
    uint8_t fails, passes; /* the rulings that make a response fail, and pass, in every draw */
} lse_cell_view;

#define LSE_FOR_LOWER ((lse_cell_view){true, LSE_NEVER_SURE, 0})
#define LSE_FOR_UPPER ((lse_cell_view){false, LSE_NEVER_MAY, LSE_ALWAYS_MAY})
/* The best guess, and the same with eta's allowance. */
#define LSE_AS_STATED ((lse_cell_view){false, LSE_NEVER_MAY, 0})
#define LSE_AS_ALLOWED ((lse_cell_view){true, LSE_NEVER_MAY, 0})

/* Fills one a draw. */
void lse_cell_misses(const lse_criterion *criterion, lse_cell_view view, size_t cell, double *miss);
/* The chance that a part misses the limits, where parts scatter normally about `value`. */
double lse_part_misses(lse_limits limits, double value, double noise);

static inline const uint64_t *lse_fallen_at(const lse_criterion *criterion, size_t cell) {
    return criterion->fallen + cell * (criterion->draws / 64);
}

#endif
