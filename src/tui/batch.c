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

bool tui_reserve_runs(tui_app *app, const lse_suggestion *runs, size_t count, const char *note) {
    lse_error error;
    lse_row *rows = lse_allocate(count, sizeof *rows, &error);
    for (size_t i = 0; rows && i < count; i++)
        rows[i] = (lse_row){runs[i].setting, NAN, .status = LSE_ROW_PENDING, .note = note};
    bool written = rows && tui_record(app, rows, count, &error);
    if (written) {
        size_t last = lse_log_last_written(tui_own_log(app));
        rows->run = last ? last + 1 - count : 0;
        const lse_row *first = tui_find_row(app, rows);
        if (first)
            tui_go_to_run(app, first);
        tui_open_waiting(app);
    }
    free(rows);
    return written || tui_refuse(app, "reserved", &error);
}

static void reserve(tui_app *app, const lse_plan *plan) {
    char cost[PRESENT_LABEL_SIZE];
    bool costs = app->study->costs.stated;
    if (tui_reserve_runs(app, plan->suggestion, plan->count, NULL))
        tui_say(app, TUI_ACCENT, "Reserved %zu run%s%s%s. Results go down the list; u undoes it.",
                plan->count, lse_plural(plan->count), costs ? " for " : "",
                costs ? present_cost(app->study, plan->cost, cost) : "");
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
