#include "present/costs.h"
#include "tui/app.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* An lse_request as plain bytes: the held values, the running settings, then the barred cells. */
typedef struct {
    size_t count, same, confirm, running, barred;
    double values[];
} packed_request;

void *tui_run_plan(const tui_inputs *in) {
    const packed_request *packed = in->arguments;
    size_t factors = in->study->factors;
    bool same[LSE_MAX_FACTORS] = {false};
    if (packed->same)
        same[packed->same - 1] = true;
    lse_request request = {
        .count = packed->count,
        .same = same,
        .barred = packed->barred ? (const bool *)(packed->values + (1 + packed->running) * factors)
                                 : NULL,
        .confirm = packed->confirm != LSE_NONE,
        .design = packed->confirm != LSE_NONE ? packed->confirm : 0,
        .running = packed->values + factors,
        .running_count = packed->running,
    };
    for (size_t i = 0; i < factors; i++)
        if (!isnan(packed->values[i]))
            request.fixed = packed->values;
    return lse_suggest(in->model, &in->knobs, &request, in->progress, in->error);
}

void tui_free_plan(void *plan) {
    lse_plan_free(plan);
}

tui_result tui_need_plan(tui_app *app, const tui_task *task, size_t count, size_t same) {
    if (app->results.model_version != app->results.rows_version)
        return (tui_result){.fresh = true, .error = "there is no model"};
    lse_request rig = {0};
    bool known = !app->rig.loop || lse_loop_request(app->rig.loop, &rig, NULL);
    size_t factors = app->study->factors, bytes = factors * sizeof(double);
    size_t cells = rig.barred ? app->study->cells : 0;
    size_t size = sizeof(packed_request) + (1 + rig.running_count) * bytes + cells;
    packed_request *packed = known ? calloc(1, size) : NULL;
    if (!packed)
        return (tui_result){.fresh = true, .error = "out of memory"};
    packed->count = count;
    packed->same = same;
    packed->confirm = app->cursor.confirm;
    packed->running = rig.running_count;
    packed->barred = cells;
    memcpy(packed->values, app->cursor.held, bytes);
    if (packed->running)
        memcpy(packed->values + factors, rig.running, packed->running * bytes);
    if (cells)
        memcpy(packed->values + (1 + packed->running) * factors, rig.barred, cells);
    tui_result result = tui_need(app, task, packed, size);
    free(packed);
    return result;
}

static void place(tui_app *app, const double *setting, bool by_hand) {
    tui_cursor *cursor = &app->cursor;
    memmove(cursor->setting, setting, app->study->factors * sizeof *setting);
    cursor->cell = lse_setting_cell(app->study, cursor->setting, &cursor->exact);
    cursor->placed = true;
    cursor->by_hand = by_hand;
    cursor->awaiting = false;
}

static void close_run(tui_cursor *cursor) {
    lse_rows_free(cursor->run);
    cursor->run = NULL;
    cursor->detour = false;
    cursor->field = 0;
}

void tui_go_to(tui_app *app, const double *setting) {
    const lse_row *open = tui_cursor_run(app);
    if (open && open->status == LSE_ROW_OK)
        tui_tell_left(app, open);
    place(app, setting, true);
    app->rig.leads = false;
    if (app->cursor.run)
        close_run(&app->cursor);
}

void tui_go_to_cell(tui_app *app, size_t cell) {
    lse_cell_setting(app->study, cell, app->cursor.setting);
    tui_go_to(app, app->cursor.setting);
}

void tui_await_next(tui_app *app, bool with_cursor) {
    app->cursor.next_awaited = true;
    app->cursor.awaiting |= with_cursor;
    app->cursor.better = false;
    /* Not on landing, so that fields skipped meanwhile count for the new run. */
    if (with_cursor)
        close_run(&app->cursor);
    if (app->rows != app->results.rows)
        tui_refit(app);
}

const lse_row *tui_cursor_run(const tui_app *app) {
    const lse_row *row = app->cursor.run ? tui_find_row(app, app->cursor.run->row) : NULL;
    return row && row->status != LSE_ROW_EXCLUDED ? row : NULL;
}

size_t tui_open_field(const lse_study *study, const lse_row *row, size_t from, int direction) {
    for (size_t r = from + (size_t)direction; r < study->responses; r += (size_t)direction)
        if (!row || lse_row_lacks(row, r))
            return r;
    return LSE_NONE;
}

void tui_open_run(tui_app *app, const lse_row *row, size_t field) {
    lse_rows *copy = lse_rows_new(app->study, row, 1, NULL);
    place(app, row->setting, true);
    app->rig.leads = false;
    lse_rows_free(app->cursor.run);
    app->cursor.run = copy;
    app->cursor.field = field;
}

void tui_go_to_run(tui_app *app, const lse_row *row) {
    tui_cursor *cursor = &app->cursor;
    if (!cursor->run && !cursor->awaiting) {
        memcpy(cursor->back, cursor->setting, app->study->factors * sizeof *cursor->back);
        cursor->back_by_hand = cursor->by_hand;
        cursor->detour = true;
    }
    tui_open_run(app, row, tui_open_field(app->study, row, LSE_NONE, 1));
}

bool tui_step_run(tui_app *app, int direction) {
    const lse_rows *rows = app->rows;
    const lse_row *from = app->cursor.run ? tui_find_row(app, app->cursor.run->row) : NULL;
    for (size_t i = from ? (size_t)(from - rows->row + direction) : 0; i < rows->count;
         i += from ? (size_t)direction : 1) {
        if (tui_row_awaits(app->study, &rows->row[i])) {
            tui_go_to_run(app, &rows->row[i]);
            return true;
        }
    }
    return false;
}

void tui_leave_run(tui_app *app) {
    tui_cursor *cursor = &app->cursor;
    if (cursor->detour) {
        place(app, cursor->back, cursor->back_by_hand);
        close_run(cursor);
    } else {
        tui_await_next(app, true);
    }
}

static void take_suggestion(tui_app *app, const lse_suggestion *best, const char *note) {
    tui_cursor *cursor = &app->cursor;
    snprintf(cursor->note, sizeof cursor->note, "%s", note);
    cursor->next_awaited = false;
    cursor->has_next = best != NULL;
    cursor->next_cell = best ? best->cell : LSE_NONE;
    if (best) {
        memcpy(cursor->next, best->setting, app->study->factors * sizeof *cursor->next);
    }
    if (cursor->awaiting) {
        place(app, best ? best->setting : cursor->setting, false);
    }
}

void tui_cursor_update(tui_app *app) {
    tui_cursor *cursor = &app->cursor;
    cursor->better = false;
    bool measuring = app->rig.evaluator && lse_evaluator_running(app->rig.evaluator, NULL) > 0;
    if (app->results.fitting || (!cursor->next_awaited && measuring))
        return;
    static const tui_task task = {TUI_USES_MODEL | TUI_USES_KNOBS, tui_run_plan, tui_free_plan};
    tui_result result = tui_need_plan(app, &task, 1, 0);
    if (!result.fresh)
        return;
    const lse_plan *plan = result.value;
    const lse_suggestion *best = plan && plan->count ? plan->suggestion : NULL;
    if (cursor->next_awaited)
        take_suggestion(app, best, plan ? plan->note : result.error);
    if (best && cursor->has_next && tui_same_setting(app->study, best->setting, cursor->next)) {
        cursor->worth = best->worth;
        cursor->for_drift = best->for_drift;
        present_stay(app->study, plan, cursor->stay);
    } else {
        cursor->better = best != NULL;
    }
}

bool tui_cursor_on_next(const tui_app *app) {
    const tui_cursor *cursor = &app->cursor;
    return cursor->has_next && !cursor->next_awaited &&
           tui_same_setting(app->study, cursor->setting, cursor->next);
}

size_t tui_cursor_design(const tui_app *app) {
    return app->cursor.cell / app->study->environments;
}

size_t tui_cursor_environment(const tui_app *app) {
    return app->cursor.cell % app->study->environments;
}

void tui_go_to_design(tui_app *app, size_t design) {
    tui_go_to_cell(app, design * app->study->environments + tui_cursor_environment(app));
}

void tui_step_environment(tui_app *app, int step) {
    size_t now = tui_cursor_environment(app);
    tui_go_to_cell(app, app->cursor.cell - now + tui_step(now, step, app->study->environments));
}

/* Copies to `to` the values of `from` whose factors the edited study still has, by name. Returns
 * whether that is all of them. */
static bool translate(const lse_study *old, const double *from, const lse_study *study,
                      double *to) {
    size_t found = 0;
    for (size_t i = 0; i < old->factors; i++) {
        char text[LSE_NUMBER_SIZE];
        size_t factor = lse_factor_find(study, old->factor[i].name);
        double value;
        if (factor != LSE_NONE && !isnan(from[i]) &&
            lse_value_parse(study, factor, lse_value_format(old, i, from[i], text), &value, NULL)) {
            to[factor] = value;
            found++;
        }
    }
    return found == study->factors;
}

bool tui_cursor_reset(tui_app *app, const lse_study *old) {
    const lse_study *study = app->study;
    tui_cursor before = app->cursor, *cursor = &app->cursor;
    double *values = calloc(4 * study->factors, sizeof *values);
    if (!values)
        return false;
    *cursor = (tui_cursor){.setting = values,
                           .next = values + study->factors,
                           .held = values + 2 * study->factors,
                           .back = values + 3 * study->factors,
                           .next_cell = LSE_NONE,
                           .worth = NAN,
                           .confirm = LSE_NONE,
                           .awaiting = true};
    for (size_t i = 0; i < study->factors; i++) {
        cursor->setting[i] = study->factor[i].low;
        cursor->held[i] = NAN;
    }
    if (old) {
        translate(old, before.held, study, cursor->held);
        if (translate(old, before.setting, study, cursor->setting) && !before.awaiting)
            place(app, cursor->setting, before.by_hand);
        cursor->has_next = before.has_next && translate(old, before.next, study, cursor->next);
    }
    cursor->cell = lse_setting_cell(study, cursor->setting, &cursor->exact);
    if (cursor->has_next)
        cursor->next_cell = lse_setting_cell(study, cursor->next, NULL);
    cursor->next_awaited = cursor->awaiting || before.next_awaited;
    tui_cursor_free(&before);
    return true;
}

void tui_cursor_free(tui_cursor *cursor) {
    lse_rows_free(cursor->run);
    free(cursor->setting);
}
