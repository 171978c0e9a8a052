/* Planning several runs at once, and reserving them. */
#ifndef LSE_TUI_BATCH_H
#define LSE_TUI_BATCH_H

#include "tui/view.h"
#include "tui/worker.h"

typedef struct {
    size_t count;   /* 0 until one is asked for */
    size_t same;    /* from 1, the factor of which the runs share one value; or 0 */
    bool reserving; /* as soon as the plan is ready. The keys behind wait for that */
} tui_batch;

/* Its value is an lse_plan. */
tui_result tui_need_batch(tui_app *app);
/* Takes a typed number of runs, or says what is wrong with it. */
bool tui_batch_count(tui_app *app, const char *text);
void tui_plan_command(tui_app *app);
/* The cursor's setting, or with a number so many suggestions. */
void tui_reserve_command(tui_app *app);
void tui_reserve_batch(tui_app *app);
/* Logs the runs as pending, or says why not. The first is then open in the list of waiting runs,
 * and typed values go down it. */
bool tui_reserve_runs(tui_app *app, const lse_suggestion *runs, size_t count, const char *note);
/* Reserves the batch if that was asked for and it is ready, and returns whether it was. */
bool tui_batch_work(tui_app *app);

#endif
