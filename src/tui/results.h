/* From rows to model to verdicts, and the slow results that several views share. */
#ifndef LSE_TUI_RESULTS_H
#define LSE_TUI_RESULTS_H

#include "present/reasons.h"
#include "tui/view.h"
#include "tui/worker.h"

typedef struct {
    lse_rows *rows;  /* those that the model is, or is being, fitted to */
    lse_knobs knobs; /* likewise, its thresholds */
    uint64_t rows_version, model_version, judged;
    double held_until; /* rows from elsewhere start no fit before then */
    bool fitting, restarted;
    bool stale; /* the model lags behind the log or the threshold */
} tui_results;

/* Brings the model and the verdicts up to date, as far as the worker has got. */
void tui_results_update(tui_app *app);
/* Call it while drawing, every frame, for as long as the result is of use. Zero any padding in the
 * arguments. */
tui_result tui_need(tui_app *app, const tui_task *task, const void *arguments, size_t size);
/* Makes the next fit one of the rows and the thresholds as they are now. */
void tui_refit(tui_app *app);
void tui_judge(tui_app *app);
void tui_results_clear(tui_app *app);
/* Every response's check. */
typedef struct {
    present_subject of; /* with the model that they are of, and its rows */
    present_doubts doubts;
    /* With verdicts, one a cell: a bit for each response with a suspect reading there. */
    const uint32_t *suspect;
} tui_checks;
/* NULL until they are ready, and while no model is informed. */
const tui_checks *tui_need_checks(tui_app *app);
const lse_advice *tui_need_advice(tui_app *app);
/* One lse_outlook a design. */
tui_result tui_need_outlooks(tui_app *app);

#endif
