/* Settings that keep to the study's constraints. */
#ifndef LSE_STUDY_CONSTRAINTS_H
#define LSE_STUDY_CONSTRAINTS_H

#include "numeric/polytope.h"
#include "study/space.h"

#include <math.h>

/* The factors that constraints tie, and where their values may lie if they were all continuous. */
typedef struct {
    const lse_study *study;
    const double *fixed; /* NULL, or one a factor: a value to hold, or NAN */
    size_t count;
    size_t factor[LSE_MAX_CONSTRAINTS];
    const lse_entry *entry[LSE_MAX_CONSTRAINTS]; /* its entry, as written */
    double range[LSE_MAX_CONSTRAINTS];           /* its width, or 0 for a factor that is held */
    lse_polytope polytope;
    double *trial; /* scratch: a setting */
} lse_ties;

/* The value at which `fixed`, which may be NULL, holds a factor; or NAN. */
static inline double lse_held(const double *fixed, size_t factor) {
    return fixed ? fixed[factor] : NAN;
}

bool lse_ties_make(lse_ties *ties, const lse_study *study, const double *fixed, lse_arena *arena);

/* settling.c. Moves a setting whose tables are on their rows to one nearby that can be set and
 * keeps to the constraints. Only a `thorough` search goes far to find one. On failure the setting
 * is as it was.
 */
bool lse_ties_settle(const lse_ties *ties, double *setting, bool thorough);

/* Fails, naming the constraint where one alone is at fault, unless some setting keeps to them all.
 */
bool lse_ties_check(const lse_ties *ties, lse_error *error);

/* The least and the greatest sum that the constraint's terms can reach within the ranges. */
lse_polytope_side lse_ties_reach(const lse_ties *ties, const lse_constraint *constraint);

#endif
