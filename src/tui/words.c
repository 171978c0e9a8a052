#include "tui/words.h"
#include "present/margins.h"
#include "tui/app.h"

#include <math.h>
#include <string.h>

enum { SHORTEST_WORD = 7 };

present_subject tui_subject(tui_app *app) {
    present_subject of = present_subject_of(
        app->study, app->rows, app->verdicts ? &app->verdicts->knobs : &app->knobs, &app->scratch);
    of.model = app->model;
    of.verdicts = app->verdicts;
    return present_focus(&of, app->shown.response);
}

/* Returns the width of the widest word. */
static int describe(const lse_study *study, const double *setting, size_t first, size_t count,
                    int most, char *buffer) {
    int widest = 0;
    buffer[0] = '\0';
    for (size_t i = first; i < first + count && strlen(buffer) + 1 < TUI_TEXT_SIZE; i++) {
        char number[LSE_NUMBER_SIZE], shown[PRESENT_LABEL_SIZE];
        const lse_factor *factor = &study->factor[i];
        const char *word = isnan(setting[i]) ? "?" : lse_value_format(study, i, setting[i], number);
        if (factor->labels) {
            word = present_shorten(word, most, present_columns, shown);
            widest = tui_max(widest, (int)present_width(word, present_columns));
        }
        present_append(buffer, TUI_TEXT_SIZE, "%s%s %s%s%s", i > first ? ", " : "", factor->name,
                       word, present_gap(factor->unit), factor->unit);
    }
    return widest;
}

const char *tui_setting_text(const tui_app *app, const double *setting, size_t first, size_t count,
                             int width, char buffer[TUI_TEXT_SIZE]) {
    int most = describe(app->study, setting, first, count, TUI_TEXT_SIZE, buffer);
    while (width > 0 && most > SHORTEST_WORD && tui_width(&app->terminal.look, buffer) > width) {
        most -= 1 + most / 16;
        describe(app->study, setting, first, count, most, buffer);
    }
    return buffer;
}

const char *tui_result_text(const tui_app *app, const lse_row *row, size_t response,
                            char buffer[TUI_LINE_SIZE]) {
    char text[LSE_NUMBER_SIZE];
    lse_reading reading = lse_row_reading(row, response);
    if (app->study->responses > 1 || isnan(reading.value))
        return present_named_reading(app->study, row, response, buffer);
    return present_with_unit(lse_reading_text(reading, text), app->study->response[response].unit,
                             buffer);
}

const char *tui_reading_text(const tui_app *app, const lse_row *row, char buffer[TUI_TEXT_SIZE]) {
    char one[TUI_LINE_SIZE];
    bool failed = row->status == LSE_ROW_FAILED;
    buffer[0] = '\0';
    for (size_t r = 0; r < app->study->responses && !failed; r++)
        if (lse_reading_known(lse_row_reading(row, r)))
            present_append(buffer, TUI_TEXT_SIZE, "%s%s", *buffer ? ", " : "",
                           tui_result_text(app, row, r, one));
    if (!*buffer)
        present_append(buffer, TUI_TEXT_SIZE, "%s",
                       !failed                             ? "a run"
                       : present_has_pass_fail(app->study) ? "a run without a result"
                                                           : "a failed run");
    return buffer;
}

const char *tui_status_name(const tui_app *app, lse_row_status status) {
    return status == LSE_ROW_FAILED && present_has_pass_fail(app->study)
               ? "no result"
               : lse_row_status_name(status);
}

const char *tui_expectation(const tui_app *app, size_t response, const double *setting,
                            char buffer[TUI_LINE_SIZE]) {
    const lse_model *model = app->model ? lse_model_of(app->model, response) : NULL;
    if (!model || !lse_model_informed(model))
        return NULL;
    bool exact = false;
    size_t cell = app->verdicts ? lse_setting_cell(app->study, setting, &exact) : LSE_NONE;
    lse_prediction at;
    if (exact)
        at = lse_model_cell(model, cell, app->knobs.beta);
    else if (!lse_model_predict(model, setting, 1, app->knobs.beta, &at, NULL))
        return NULL;
    if (!app->study->response[response].pass_fail)
        return present_within(at.mean, 2 * hypot(at.sd, at.noise), buffer);
    snprintf(buffer, TUI_LINE_SIZE, "%.0f%% to pass", fmax(1, fmin(100 * at.mean, 99)));
    return buffer;
}

bool tui_doubts(const tui_app *app, const lse_row *row, size_t response) {
    return app->model && row->status == LSE_ROW_OK &&
           !isnan(lse_row_reading(row, response).value) &&
           lse_model_doubts(lse_model_of(app->model, response), row);
}

const char *tui_margins_text(const present_subject *of, size_t design, char buffer[TUI_TEXT_SIZE]) {
    char worst[LSE_MESSAGE_SIZE], cost[LSE_MESSAGE_SIZE];
    buffer[0] = '\0';
    if (!of->outlooks || !present_has_worst(of, design))
        return buffer;
    const char *tolerances = present_tolerance_cost(of, design, cost);
    present_append(buffer, TUI_TEXT_SIZE, "%s%s%s", present_worst(of, design, worst),
                   present_gap(tolerances), tolerances);
    return buffer;
}

int tui_level_width(const tui_app *app, size_t factor) {
    const lse_factor *of = &app->study->factor[factor];
    int width = of->levels ? 1 : 9;
    for (size_t i = 0; i < of->levels; i += 1 + of->levels / TUI_LEVELS_MEASURED) {
        char text[LSE_NUMBER_SIZE];
        const char *level = lse_value_format(app->study, factor, of->values[i], text);
        width = tui_max(width, tui_width(&app->terminal.look, level));
    }
    return width;
}
