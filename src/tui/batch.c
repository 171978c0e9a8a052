#include "present/costs.h"
#include "tui/app.h"

#include <math.h>
#include <stdlib.h>

enum { USUAL_COUNT = 8 };

tui_result tui_need_batch(tui_app *app) {
    static const tui_task task = {TUI_USES_MODEL | TUI_USES_KNOBS, tui_run_plan, tui_free_plan};
    if (app->results.fitting)
        return (tui_result){0};
    return tui_need_plan(app, &task, app->batch.count,
                         app->batch.same <= app->study->factors ? app->batch.same : 0);
}

bool tui_batch_count(tui_app *app, const char *text) {
    double count = 0;
    if (!lse_number_parse(text, &count, NULL) || count != floor(count) || count < 1 ||
        count > LSE_MAX_BATCH) {
        tui_say(app, TUI_ERROR, "Give a number of runs from 1 to 5,000, not '%.40s'.", text);
        return false;
    }
    app->batch.count = (size_t)count;
    return true;
}

static bool open_plan(tui_app *app) {
    if (*app->argument && !tui_batch_count(app, app->argument))
        return false;
    app->batch.count = app->batch.count ? app->batch.count : USUAL_COUNT;
    tui_rig_pause(app);
    if (app->key || app->shown.panel != &tui_plan_panel)
        tui_open_panel(app, &tui_plan_panel);
    return true;
}

void tui_plan_command(tui_app *app) {
    open_plan(app);
}

void tui_reserve_batch(tui_app *app) {
    app->batch.reserving = true;
    if (app->rows != app->results.rows)
        tui_refit(app);
}

void tui_reserve_command(tui_app *app) {
    if (!*app->argument)
        tui_reserve(app);
    else if (open_plan(app))
        tui_reserve_batch(app);
}

/* The first of the runs is then open in the list, and typed values go down it. */
static void reserve(tui_app *app, const lse_plan *plan) {
    lse_error error;
    char cost[PRESENT_LABEL_SIZE];
    size_t count = plan->count;
    present_cost(app->study, plan->cost, cost);
    lse_row *rows = lse_allocate(count, sizeof *rows, &error);
    for (size_t i = 0; rows && i < count; i++)
        rows[i] = (lse_row){
            .setting = plan->suggestion[i].setting, .value = NAN, .status = LSE_ROW_PENDING};
    bool written = rows && tui_record(app, rows, count, &error);
    free(rows);
    if (!written) {
        lse_error_prefix(&error, "NOT reserved: ");
        tui_complain(app, &error);
        return;
    }
    size_t run = lse_log_last_written(tui_own_log(app)) + 1 - count;
    const lse_row *first = NULL;
    if (lse_rows_find_run(app->rows, run, &first, NULL) && first)
        tui_go_to_run(app, first);
    tui_open_waiting(app);
    tui_say(app, TUI_ACCENT, "Reserved %zu run%s%s%s. Results go down the list; u undoes it.",
            count, lse_plural(count), app->study->costs.stated ? " for " : "",
            app->study->costs.stated ? cost : "");
}

bool tui_batch_work(tui_app *app) {
    tui_result result = app->batch.reserving ? tui_need_batch(app) : (tui_result){0};
    if (!result.fresh)
        return false;
    const lse_plan *plan = result.value;
    app->batch.reserving = false;
    if (plan && plan->count)
        reserve(app, plan);
    else
        tui_say(app, TUI_WARNING, "Nothing was reserved: %s.", plan ? plan->note : result.error);
    return true;
}
