/* Whether a command's failure is evidence about its setting. It is only if the command worked
 * before it and works after it, so a failure is held, unwritten, until a run that began later gives
 * a reading. Whatever ends the loop early then leaves no setting wrongly marked. Where only some
 * responses failed, the others' readings are logged at once, and the failed fields stay empty. */
#ifndef LSE_RUN_FAILURES_H
#define LSE_RUN_FAILURES_H

#include "base/grow.h"
#include "levelset/loop.h"
#include "run/source.h"

/* Starts zeroed, but for the log and the evaluator. */
typedef struct {
    lse_log *log;
    const lse_evaluator *evaluator;
    lse_growing held;
    size_t streak;     /* failures since the latest reading */
    bool worked;       /* the command has given a reading */
    lse_rows *control; /* a run under way at a setting that is known to work, or NULL */
    bool control_failed;
    lse_growing avoided; /* the settings and the cells of the latest request */
    bool *barred;
} lse_failures;

/* A row with readings as it is logged at first. It may borrow `readings`. */
lse_row lse_failures_withhold(const lse_study *study, const lse_row *row,
                              lse_reading readings[LSE_MAX_RESPONSES]);
/* Whether the row lacks all readings, or has a failure of a response with an aim. */
bool lse_failures_hold(const lse_study *study, const lse_row *row);
/* Takes in the evaluator's latest row, which has its run number if it is in the log. A reading has
 * the failures that it confirms written. */
bool lse_failures_take(lse_failures *self, lse_error *error);
/* Writes those still held as excluded, and forgets that the command has worked. */
bool lse_failures_dismiss(lse_failures *self, lse_error *error);
void lse_failures_free(lse_failures *self);

/* A setting that must be run before any suggestion, or NULL. It keeps to `fixed`, as a request
 * does. `idle` says that nothing is running or suggested. */
const double *lse_failures_due(lse_failures *self, const double *fixed, bool idle);
/* Whether suggestions must wait until the command is seen to work. */
bool lse_failures_block(const lse_failures *self);
/* Whether any failure waits for a reading. */
bool lse_failures_open(const lse_failures *self);
/* Adds the settings that are in doubt to the request's running and barred ones. */
bool lse_failures_avoid(lse_failures *self, lse_request *request, lse_error *error);

#endif
