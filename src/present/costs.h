/* Lab time in words and on axes. Calls that take a buffer return their text. */
#ifndef LSE_PRESENT_COSTS_H
#define LSE_PRESENT_COSTS_H

#include "present/subject.h"

/* In the subject's scratch. Its arrays are NULL if that fails. */
lse_spending present_spending(const present_subject *of);

/* "12.5", and "12.5 h". */
const char *present_cost_number(double cost, char buffer[LSE_NUMBER_SIZE]);
const char *present_cost(const lse_study *study, double cost, char buffer[PRESENT_LABEL_SIZE]);
/* "chamber to 85 °C": what must be changed between two runs, or "". `before` may be NULL. */
const char *present_changes(const lse_study *study, const double *before, const double *setting,
                            char buffer[LSE_MESSAGE_SIZE]);
/* "Spent 84 h, of which 32 h on 4 changes. The pending runs will add 12 h." */
const char *present_spent(const lse_study *study, const lse_spending *spending,
                          char buffer[LSE_MESSAGE_SIZE]);
/* Once a design is H, and if no change has gone back: that a drift would pass for the slow factors'
 * effect, and which run to repeat. Else "". */
const char *present_drift_risk(const present_subject *of, char buffer[LSE_MESSAGE_SIZE]);
/* "5 runs before chamber changes", from the plan's first on; or "". */
const char *present_stay(const lse_study *study, const lse_plan *plan,
                         char buffer[LSE_MESSAGE_SIZE]);
/* What the plan's runs cost and which changes they need, after the run `before`. */
const char *present_plan_cost(const lse_study *study, const double *before, const lse_plan *plan,
                              char buffer[LSE_MESSAGE_SIZE]);

/* How far a study has come: in measurements, or in cost. */
typedef struct {
    present_axis axis;     /* from 0 to the end of the log */
    const double *by_then; /* NULL for measurements */
} present_clock;
present_clock present_clock_of(const present_subject *of, bool by_cost);

static inline double present_clock_at(const present_clock *clock, size_t measurements) {
    return clock->by_then ? clock->by_then[measurements] : (double)measurements;
}

#endif
