#include "tui/words.h"
#include "tui/app.h"

#include <math.h>
#include <string.h>

enum { SHORTEST_WORD = 7 };

present_subject tui_subject(tui_app *app) {
    present_subject of = present_subject_of(
        app->study, app->rows, app->verdicts ? &app->verdicts->knobs : &app->knobs, &app->scratch);
    of.model = app->model;
    of.verdicts = app->verdicts;
    return of;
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

const char *tui_reading_text(const tui_app *app, const lse_row *row, char buffer[TUI_LINE_SIZE]) {
    char number[LSE_NUMBER_SIZE];
    if (row->status == LSE_ROW_FAILED || isnan(row->value))
        return present_with_unit(row->status == LSE_ROW_FAILED ? "a failed run" : "a run", "",
                                 buffer);
    return present_with_unit(lse_reading_format(row, number), app->study->response->unit, buffer);
}

const char *tui_expectation(const tui_app *app, const double *setting, char buffer[TUI_LINE_SIZE]) {
    if (!app->model || !lse_model_informed(app->model))
        return NULL;
    bool exact = false;
    size_t cell = app->verdicts ? lse_setting_cell(app->study, setting, &exact) : LSE_NONE;
    lse_prediction at;
    if (exact)
        at = lse_model_cell(app->model, cell, app->knobs.beta);
    else if (!lse_model_predict(app->model, setting, 1, app->knobs.beta, &at, NULL))
        return NULL;
    return present_within(at.mean, 2 * hypot(at.sd, at.noise), buffer);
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
