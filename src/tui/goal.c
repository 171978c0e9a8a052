#include "tui/goal.h"
#include "present/profile.h"

#include <math.h>
#include <stdlib.h>

static void *run_optimum(const tui_inputs *in) {
    return lse_optimum_find(in->model, in->knobs.beta, in->progress, in->error);
}

static void free_optimum(void *optimum) {
    lse_optimum_free(optimum);
}

static const tui_task optimum_task = {TUI_USES_MODEL | TUI_USES_KNOBS, run_optimum, free_optimum};

const lse_optimum *tui_need_optimum(tui_app *app) {
    return app->model ? tui_need(app, &optimum_task, "", 1).value : NULL;
}

bool tui_can_slice(const tui_app *app, tui_area area) {
    bool informed = false;
    for (size_t r = 0; r < app->study->responses && app->rows->measurements; r++)
        informed |= lse_model_informed(lse_model_of(app->model, r));
    if (!informed || !app->cursor.placed)
        tui_placeholder(area, informed ? "Press n to choose a setting to look through."
                                       : "The model will be drawn here once the readings differ.");
    return informed && app->cursor.placed;
}

const char *tui_axis_value(const lse_study *study, size_t factor, double value,
                           char buffer[LSE_NUMBER_SIZE]) {
    const lse_factor *f = &study->factor[factor];
    double span = lse_factor_unit_slope(f, value);
    if (f->kind != LSE_CONTINUOUS)
        return lse_value_format(study, factor, value, buffer);
    if (f->resolution > span / 1000)
        return lse_value_format(study, factor, lse_value_settable(study, factor, value), buffer);
    return present_estimate(value, span / 30, buffer);
}

void tui_acquisition_range(const lse_study *study, lse_slice *const *slices, size_t count,
                           double range[2]) {
    bool bound = study->acquisition == LSE_UCB;
    bool falls = bound && study->goal.sign < 0;
    double least = bound ? INFINITY : 0, most = -INFINITY;
    for (size_t s = 0; s < count; s++)
        for (size_t i = 0; slices[s]->acquisition && i < slices[s]->count[0] * slices[s]->count[1];
             i++) {
            least = fmin(least, slices[s]->acquisition[i]);
            most = fmax(most, slices[s]->acquisition[i]);
        }
    range[falls] = least;
    range[!falls] = most;
}

void tui_step_factor(tui_app *app, size_t factor, int steps) {
    const lse_factor *f = &app->study->factor[factor];
    double value = app->cursor.setting[factor];
    if (!steps || !app->cursor.placed)
        return;
    if (abs(steps) == TUI_ALL_THE_WAY)
        value = steps > 0 ? f->high : f->low;
    for (int i = 0; i < abs(steps) % TUI_ALL_THE_WAY; i++)
        value = tui_setting_stepped(f, value, steps > 0 ? 1 : -1);
    lse_error error;
    if (present_move_along(app->study, app->cursor.setting, factor,
                           lse_value_settable(app->study, factor, value), &error))
        tui_go_to(app, app->cursor.setting);
    else
        tui_complain(app, &error);
}

bool tui_has_goal(const tui_app *app) {
    return lse_study_has_goal(app->study);
}

void tui_go_to_believed(tui_app *app) {
    const lse_optimum *optimum = tui_worker_last(app->worker, &optimum_task).value;
    if (optimum && optimum->setting)
        tui_go_to(app, optimum->setting);
    else
        tui_say(app, TUI_WARNING, "The model has no best setting yet.");
}
