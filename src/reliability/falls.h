/* What a reading is worth as a test for a cliff.
 *
 * Each draw has a cliff, on which some unmeasured cells have fallen. A reading shows whether its
 * cell has, and so tells on a design as far as the draws in which the cell falls are those in which
 * the design fails. */
#ifndef LSE_RELIABILITY_FALLS_H
#define LSE_RELIABILITY_FALLS_H

#include "reliability/criterion.h"

enum { LSE_MOST_COUNTED = 512 }; /* designs */

/* How much a design with this chance of being reliable counts. Those that look reliable come first,
 * because they are what a user who stops early wants to have found. A verdict that is reached may
 * be wrong either way, so checking an L counts for more than reaching one. */
static inline double lse_promise(double chance, bool decided) {
    double least = decided ? 1. / 3 : 0.1;
    return least + (1 - least) * chance;
}

typedef struct {
    const lse_criterion *criterion;
    size_t designs, words;
    double tail;       /* the chance of failing that a verdict of H allows */
    uint64_t *failing; /* `words` a design: the draws in which it is not reliable */
    uint64_t *left;    /* the draws that the planned readings are not expected to rule out */
    double *chance;    /* one a design: of being reliable */
    double *interest;  /* one a design: how much it matters, which begins as 1 */
    double *smooth;    /* one a design: the share of its doubt that is not about a cliff */
} lse_falls;

bool lse_falls_init(lse_falls *falls, const lse_criterion *criterion, const size_t *designs,
                    size_t count, lse_arena *arena);
/* Adds to the value of each cell. A design's part counts only if it is larger than zeta. */
void lse_falls_add_values(const lse_falls *falls, const size_t *cells, size_t count, double zeta,
                          double *values);
/* Takes it that the cell will be measured. */
void lse_falls_assume(lse_falls *falls, size_t cell);

/* The cell of a reliable design at which a cliff of any depth is likeliest to make it unreliable,
 * or LSE_NONE if that chance is everywhere too small to be worth a reading. */
size_t lse_exposed_cell(const lse_criterion *criterion, size_t design, lse_design_room room);

#endif
