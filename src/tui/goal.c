#include "tui/goal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

typedef struct {
    tui_slicing slicing;
    double setting[LSE_MAX_FACTORS];
} slice_arguments;

static void free_slices(void *value) {
    tui_slices *slices = value;
    for (size_t i = 0; i < slices->count; i++)
        lse_slice_free(slices->slice[i]);
}

static void *run_slices(const tui_inputs *in) {
    const slice_arguments *asked = in->arguments;
    tui_slices *slices = lse_arena_take(in->memory, 1, sizeof *slices);
    for (size_t i = 0; slices && i < asked->slicing.count; i++) {
        slices->slice[i] =
            lse_slice_new(in->model, asked->setting, asked->slicing.factor[i], asked->slicing.most,
                          in->knobs.beta, in->progress, in->error);
        if (!slices->slice[slices->count++]) {
            free_slices(slices);
            return NULL;
        }
    }
    return slices;
}

const tui_slices *tui_need_slices(tui_app *app, const tui_slicing *slicing) {
    static const tui_task curves = {TUI_USES_MODEL | TUI_USES_KNOBS, run_slices, free_slices};
    static const tui_task planes = {TUI_USES_MODEL | TUI_USES_KNOBS, run_slices, free_slices};
    slice_arguments asked = {.slicing = *slicing};
    bool plane = slicing->factor[0][1] != LSE_NONE;
    memcpy(asked.setting, app->cursor.setting, app->study->factors * sizeof(double));
    /* A move within a lone slice leaves it as it is. */
    for (size_t k = 0; slicing->count == 1 && k <= plane; k++)
        asked.setting[slicing->factor[0][k]] = app->study->factor[slicing->factor[0][k]].low;
    return tui_need(app, plane ? &planes : &curves, &asked, sizeof asked).value;
}

bool tui_can_slice(const tui_app *app, tui_area area) {
    bool informed = lse_model_informed(app->model);
    if (!informed || !app->cursor.placed)
        tui_placeholder(area, informed ? "Press s to choose a setting to look through."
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

void tui_acquisition_range(const lse_study *study, const tui_slices *slices, double range[2]) {
    bool bound = study->acquisition == LSE_UCB;
    bool falls = bound && study->response->aim == LSE_MINIMIZE;
    double least = bound ? INFINITY : 0, most = -INFINITY;
    for (size_t s = 0; s < slices->count; s++)
        for (size_t i = 0; i < slices->slice[s]->count[0] * slices->slice[s]->count[1]; i++) {
            least = fmin(least, slices->slice[s]->acquisition[i]);
            most = fmax(most, slices->slice[s]->acquisition[i]);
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
    double fixed[LSE_MAX_FACTORS];
    lse_error error;
    for (size_t i = 0; i < app->study->factors; i++)
        fixed[i] = lse_factor_is_tied(app->study, i) ? NAN : app->cursor.setting[i];
    fixed[factor] = lse_value_settable(app->study, factor, value);
    if (lse_setting_constrain(app->study, app->cursor.setting, fixed, &error))
        tui_go_to(app, app->cursor.setting);
    else
        tui_complain(app, &error);
}

void tui_go_to_believed(tui_app *app) {
    const lse_optimum *optimum = tui_worker_last(app->worker, &optimum_task).value;
    if (optimum && optimum->setting)
        tui_go_to(app, optimum->setting);
    else
        tui_say(app, TUI_WARNING, "The model has no best setting yet.");
}
