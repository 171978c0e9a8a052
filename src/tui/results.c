#include "tui/app.h"

#include <stdlib.h>

static void *run_fit(const tui_inputs *in) {
    return lse_model_fit(in->study, in->rows, in->arguments, in->progress, in->error);
}

static void free_model(void *model) {
    lse_model_free(model);
}

static void free_checks(void *value) {
    const present_subject *of = &((tui_checks *)value)->of;
    for (size_t r = 0; r < LSE_MAX_RESPONSES; r++)
        lse_check_free((lse_check *)of->checks[r]);
    lse_model_free((lse_model *)of->model);
}

static void *run_checks(const tui_inputs *in) {
    const lse_study *study = lse_model_study(in->model);
    tui_checks *made = LSE_TAKE(in->memory, tui_checks, 1);
    uint32_t *suspect = LSE_TAKE(in->memory, uint32_t, study->cells + 1);
    if (in->memory->failed)
        return NULL;
    made->of = present_subject_of(study, lse_model_rows(in->model), &study->knobs, in->memory);
    if (!present_check_all(&made->of, lse_model_retain(in->model), in->error)) {
        free_checks(made);
        return NULL;
    }
    made->doubts = present_doubts_of(&made->of);
    made->suspect = suspect;
    for (size_t i = 0; study->cells && i < made->doubts.suspects; i++) {
        const present_suspect *one = &made->doubts.suspect[i];
        size_t cell = lse_setting_cell(study, one->row->setting, NULL);
        suspect[cell] |= UINT32_C(1) << one->response;
    }
    return made;
}

static void *run_advice(const tui_inputs *in) {
    lse_verdicts *verdicts = lse_judge(in->model, &in->knobs, in->error);
    lse_advice *advice = verdicts ? lse_arena_take(in->memory, 1, sizeof *advice) : NULL;
    bool made = advice && lse_advise(in->model, verdicts, advice, in->error);
    lse_verdicts_free(verdicts);
    return made ? advice : NULL;
}

static void *run_outlooks(const tui_inputs *in) {
    lse_verdicts *verdicts = lse_judge(in->model, &in->knobs, in->error);
    lse_outlook *all =
        verdicts ? lse_arena_take(in->memory, in->study->designs, sizeof *all) : NULL;
    bool made = all && lse_outlooks(in->model, verdicts, all, in->progress, in->error);
    lse_verdicts_free(verdicts);
    return made ? all : NULL;
}

tui_result tui_need(tui_app *app, const tui_task *task, const void *arguments, size_t size) {
    tui_inputs inputs = {.study = app->study, .rows = app->results.rows};
    uint64_t version = app->results.rows_version;
    if (task->uses & TUI_USES_KNOBS)
        inputs.knobs = app->knobs;
    if (task->uses & TUI_USES_MODEL) {
        if (!app->model || app->results.model_version != version)
            return app->model ? tui_worker_last(app->worker, task) : (tui_result){0};
        inputs.model = app->model;
    }
    return tui_worker_need(app->worker, task, &inputs, version, arguments, size);
}

const tui_checks *tui_need_checks(tui_app *app) {
    static const tui_task task = {TUI_USES_MODEL, run_checks, free_checks};
    for (size_t r = 0; app->model && r < app->study->responses; r++)
        if (lse_model_informed(lse_model_of(app->model, r)))
            return tui_need(app, &task, NULL, 0).value;
    return NULL;
}

const lse_advice *tui_need_advice(tui_app *app) {
    static const tui_task task = {TUI_USES_MODEL | TUI_USES_KNOBS, run_advice, NULL};
    if (!app->verdicts)
        return NULL;
    tui_result result = tui_need(app, &task, NULL, 0);
    const lse_advice *advice = result.value;
    /* Old advice must not call a study finished that a knob has reopened, nor the reverse. */
    bool fits = advice && (advice->stage == LSE_FINISHED) == app->verdicts->done;
    return result.fresh || fits ? advice : NULL;
}

tui_result tui_need_outlooks(tui_app *app) {
    static const tui_task task = {TUI_USES_MODEL | TUI_USES_KNOBS, run_outlooks, NULL};
    return tui_need(app, &task, NULL, 0);
}

void tui_refit(tui_app *app) {
    lse_rows *rows = lse_rows_retain(app->rows);
    lse_rows_free(app->results.rows);
    app->results.rows = rows;
    app->results.knobs = app->knobs;
    app->results.rows_version++;
}

void tui_judge(tui_app *app) {
    if (!app->model || lse_study_has_goal(app->study))
        return;
    lse_knobs knobs = app->knobs;
    /* Until the fit for a new threshold is ready, the other knobs act on the old one. */
    if (app->verdicts && !lse_model_suits(app->model, &knobs)) {
        for (size_t r = 0; r < app->study->responses; r++) {
            knobs.limit[r].h = app->verdicts->knobs.limit[r].h;
            knobs.limit[r].h_upper = app->verdicts->knobs.limit[r].h_upper;
        }
    }
    lse_error error;
    lse_verdicts_free(app->verdicts);
    app->verdicts = lse_judge(app->model, &knobs, &error);
    app->results.judged++;
    if (!app->verdicts)
        tui_set_trouble(app, TUI_MODEL_TROUBLE, "No verdicts: %s", error.message);
}

void tui_results_clear(tui_app *app) {
    if (app->worker)
        tui_worker_forget(app->worker);
    lse_verdicts_free(app->verdicts);
    lse_model_free(app->model);
    free(app->listing.design);
    app->verdicts = NULL;
    app->model = NULL;
    app->listing = (tui_listing){.order = app->listing.order, .only = app->listing.only};
}

/* Rows from elsewhere cancel a fit only once, and never one that the cursor waits for, or a steady
 * stream would keep every fit from ending. */
static void take_in_new_rows(tui_app *app) {
    if (app->rows == app->results.rows || (app->results.fitting && app->results.restarted) ||
        app->cursor.next_awaited || lse_seconds() < app->results.held_until)
        return;
    app->results.restarted = app->results.fitting;
    tui_refit(app);
}

void tui_results_update(tui_app *app) {
    static const tui_task task = {0, run_fit, free_model};
    take_in_new_rows(app);
    tui_result fit = tui_need(app, &task, &app->results.knobs, sizeof app->results.knobs);
    app->results.fitting = !fit.fresh;
    if (fit.error) {
        tui_set_trouble(app, TUI_MODEL_TROUBLE, "The model cannot be fitted: %s", fit.error);
    } else if (fit.fresh && app->results.model_version != app->results.rows_version) {
        app->notices.trouble[TUI_MODEL_TROUBLE][0] = '\0';
        lse_model_free(app->model);
        app->model = lse_model_retain(fit.value);
        app->results.model_version = app->results.rows_version;
        tui_judge(app);
    }
    app->results.stale =
        app->results.model_version != app->results.rows_version || app->rows != app->results.rows;
}
