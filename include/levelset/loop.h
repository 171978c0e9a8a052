/* The loop that measures: ask, evaluate, record. It moves one step a call, so an event loop can
 * drive it. Evaluations under way are never written, so a crash leaves nothing to clear up.
 *
 *     while (lse_loop_advance(loop, &error) && lse_evaluator_running(evaluator, NULL))
 *         if (!lse_loop_collect(loop, NULL, -1, &row, &error))
 *             break;
 *     lse_loop_settle(loop, &error);
 */
#ifndef LEVELSET_LOOP_H
#define LEVELSET_LOOP_H

#include "evaluator.h"
#include "plan.h"
#include "verdicts.h"

/* So many in a row say more of the command than of the settings. */
enum { LSE_MOST_FAILURES = 5 };

typedef struct lse_loop lse_loop;

typedef struct {
    size_t budget; /* measurements in the log at which to stop, or LSE_NONE */
    size_t jobs;   /* evaluations at once */
    size_t batch;  /* settings to ask for and finish before asking again; 0: refill each job */
    bool pending;  /* begin with the log's pending rows */
    const lse_progress *progress;
    bool capped; /* no evaluation may take the log's cost past `spend` */
    double spend;
} lse_loop_options;

typedef struct {
    lse_model *model;       /* the latest that was fitted, or NULL */
    lse_verdicts *verdicts; /* of that model; NULL with a goal */
    lse_plan *plan;         /* the latest, or NULL */
    size_t failures;        /* of the command, since its latest reading */
    bool stalled;           /* nothing runs or will start, because the command seems not to work */
    double unaffordable;    /* the cost of the next run, if `spend` does not allow it; or 0 */
} lse_loop_state;

/* The log and the evaluator must outlive it. Without options it has one job and no budget. */
lse_loop *lse_loop_new(lse_log *log, lse_evaluator *evaluator, const lse_loop_options *options,
                       lse_error *error);
void lse_loop_free(lse_loop *loop);
/* Lives as long as the loop, and changes with each step. */
const lse_loop_state *lse_loop_look(const lse_loop *loop);

/* Starts as many evaluations as the options allow, at suggested settings. This is the slow step. */
bool lse_loop_advance(lse_loop *loop, lse_error *error);
/* Makes the model and the verdicts those of these rows, unless they are already. */
bool lse_loop_assess(lse_loop *loop, const lse_rows *rows, lse_error *error);

/* In place of lse_loop_advance, for a caller that fits and suggests on a thread of its own. */
/* Fills in what is running and what is barred, valid until the loop's next step. */
bool lse_loop_request(lse_loop *loop, lse_request *request, lse_error *error);
/* Starts at most one evaluation: one that a failure calls for, which keeps to `fixed` as a request
 * does, or else the suggestion. Both may be NULL. */
bool lse_loop_start(lse_loop *loop, const double *suggestion, const double *fixed,
                    lse_error *error);

/* Waits as lse_evaluator_collect does, and records the result. *row is set even if the log refuses
 * it. A command's reading is flagged if the model (NULL: the loop's latest) doubts it. Its failure
 * is written as failed only once the command has worked both before and after it. */
bool lse_loop_collect(lse_loop *loop, const lse_model *model, int timeout_ms, const lse_row **row,
                      lse_error *error);
/* Writes the failures that are still in doubt as excluded, and ends a stall. Call it at the end,
 * and at any pause in which somebody may mend the command. */
bool lse_loop_settle(lse_loop *loop, lse_error *error);

/* For a reading that nobody is there to question: if the model (may be NULL) doubts it, gives the
 * row a note that says so, kept in `note`, and returns true. */
bool lse_row_flag(const lse_model *model, lse_row *row, char note[LSE_MESSAGE_SIZE]);
bool lse_row_flagged(const lse_row *row);

#endif
