/* The cursor's setting, factor by factor: to record what was really run, or to hold a factor. */
#include "tui/app.h"
#include "tui/words.h"

#include <math.h>
#include <string.h>

typedef struct {
    size_t factor, first;
} setting_state;

static size_t selected_factor(const tui_app *app) {
    return ((const setting_state *)tui_state(app, &tui_setting_panel))->factor;
}

static int height(const tui_app *app) {
    return (int)app->study->factors + 3;
}

static void draw(tui_app *app, void *own, tui_area area) {
    setting_state *state = own;
    const lse_study *study = app->study;
    int lines = area.height - 2, names = 0, values = 10;
    state->first = tui_scroll(state->first, state->factor, study->factors, lines);
    size_t end = state->first + (size_t)tui_min(lines, (int)study->factors);
    char title[TUI_LINE_SIZE], text[LSE_NUMBER_SIZE];
    for (size_t i = state->first; i < end; i++) {
        const lse_factor *factor = &study->factor[i];
        names = tui_max(names,
                        tui_width(area.look, present_with_unit(factor->name, factor->unit, title)));
        values = tui_max(values, tui_level_width(app, i));
    }
    names = tui_min(names, area.width / 3);
    values = tui_min(values, area.width - names - 14);
    for (size_t i = state->first; i < end; i++) {
        const lse_factor *factor = &study->factor[i];
        int y = (int)(i - state->first);
        if (tui_clicked(app, area, y, 0, area.width))
            state->factor = i;
        bool selected = i == state->factor;
        tui_style style = selected ? TUI_SELECTED | TUI_BOLD : TUI_PLAIN;
        tui_fill(area, y, 0, names + values + 8, style, " ");
        tui_field(area, y, 1, names, TUI_LEFT, style,
                  present_with_unit(factor->name, factor->unit, title));
        tui_text(area, y, names + 3, style, selected ? "‹" : "");
        tui_field(area, y, names + 5, values, TUI_CENTRE, style,
                  app->cursor.awaiting ? "…"
                                       : lse_value_format(study, i, app->cursor.setting[i], text));
        int x = tui_text(area, y, names + values + 6, style, selected ? "› " : "  ") + 1;
        if (!isnan(app->cursor.held[i]))
            tui_print(area, y, x, TUI_WARNING | TUI_BOLD, "held at %s",
                      lse_value_format(study, i, app->cursor.held[i], text));
        else if (!factor->labels)
            tui_print(area, y, x, TUI_DIM, "%g to %g", factor->low, factor->high);
    }
    tui_wrap(area, tui_min(lines, (int)study->factors + 1), TUI_DIM,
             "Type what was really run, then close this and type the reading. h holds a factor "
             "that is slow to change.");
}

static void set_factor(tui_app *app, size_t factor, double value) {
    app->cursor.setting[factor] = value;
    tui_go_to(app, app->cursor.setting);
}

double tui_setting_stepped(const lse_factor *factor, double value, int direction) {
    if (factor->kind == LSE_CONTINUOUS) {
        double moved =
            lse_factor_from_unit(factor, lse_factor_to_unit(factor, value) + direction / 50.0);
        double step = factor->resolution > 0 ? factor->resolution
                                             : pow(10, floor(log10(fabs(moved - value))) - 1);
        moved = direction * fmax(direction * moved, direction * value + step);
        return fmax(factor->low, fmin(present_tidy(round(moved / step) * step), factor->high));
    }
    double nearest = value;
    for (size_t i = 0; i < factor->levels; i++)
        if (direction * (factor->values[i] - value) > 0 &&
            (nearest == value || direction * (factor->values[i] - nearest) < 0))
            nearest = factor->values[i];
    return nearest;
}

static void move(tui_app *app, void *own, int down, int right) {
    setting_state *state = own;
    size_t factor = state->factor = tui_step(state->factor, down, app->study->factors);
    if (right)
        set_factor(
            app, factor,
            tui_setting_stepped(&app->study->factor[factor], app->cursor.setting[factor], right));
}

/* Reads "NAME=VALUE ..." over `values`. A value runs up to the word before the next '=' that
 * follows a factor's name, so a category may hold spaces and '='. */
static bool read_pairs(const lse_study *study, const char *text, double *values, lse_error *error) {
    while (*(text += strspn(text, " "))) {
        char word[TUI_LINE_SIZE];
        size_t length = strcspn(text, "=");
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        size_t factor = text[length] ? lse_factor_find(study, word) : LSE_NONE;
        if (factor == LSE_NONE)
            return LSE_FAIL(error, LSE_BAD_INPUT,
                            "'%s' is no factor's NAME=VALUE; write for example %s=…", word,
                            study->factor[0].name);
        const char *value = text + length + 1;
        for (text = value + strcspn(value, " "); *text; text += 1 + strcspn(text + 1, " ")) {
            snprintf(word, sizeof word, "%.*s", (int)strcspn(text + 1, "="), text + 1);
            if (lse_factor_find(study, word) != LSE_NONE)
                break;
        }
        snprintf(word, sizeof word, "%.*s", (int)(text - value), value);
        if (!lse_value_parse(study, factor, word, &values[factor], error))
            return false;
    }
    return true;
}

static bool accept_value(tui_app *app, const char *text) {
    lse_error error;
    double value;
    if (!lse_value_parse(app->study, selected_factor(app), text, &value, &error))
        return tui_complain(app, &error);
    set_factor(app, selected_factor(app), value);
    return true;
}

static bool take_value(tui_app *app, const char *text) {
    const lse_study *study = app->study;
    lse_error error;
    double setting[LSE_MAX_FACTORS];
    /* Only the typed factor is in question. */
    for (size_t i = 0; i < study->factors; i++)
        setting[i] = study->factor[i].low;
    if (lse_value_parse(study, selected_factor(app), text, &setting[selected_factor(app)], NULL) &&
        !lse_setting_plausible(study, setting, &error))
        return tui_ask(app, accept_value, "use it", "%s. Use it anyway?", error.message);
    return !*text || accept_value(app, text);
}

static void type(tui_app *app, void *own) {
    (void)own;
    tui_prompt(app, take_value, "", "%s> ", app->study->factor[selected_factor(app)].name);
}

/* Reads a command's pairs over a copy of `from`, and checks them. */
static bool read_argument(tui_app *app, const double *from, double *values) {
    const lse_study *study = app->study;
    lse_error error;
    double whole[LSE_MAX_FACTORS];
    memcpy(values, from, study->factors * sizeof *values);
    if (!read_pairs(study, app->argument, values, &error))
        return tui_complain(app, &error);
    for (size_t i = 0; i < study->factors; i++)
        whole[i] = isnan(values[i]) || values[i] == from[i] ? study->factor[i].low : values[i];
    if (lse_setting_plausible(study, whole, &error))
        return true;
    tui_say(app, TUI_ERROR, "%s. If it is meant, press e and type it there.", error.message);
    return false;
}

void tui_at_command(tui_app *app) {
    double setting[LSE_MAX_FACTORS];
    if (!*app->argument)
        tui_open_panel(app, &tui_setting_panel);
    else if (read_argument(app, app->cursor.setting, setting))
        tui_go_to(app, setting);
}

void tui_hold_command(tui_app *app) {
    double held[LSE_MAX_FACTORS];
    if (!read_argument(app, app->cursor.held, held))
        return;
    for (size_t i = 0; i < app->study->factors; i++)
        app->cursor.held[i] = *app->argument ? held[i] : NAN;
    tui_await_next(app, true);
}

static void toggle_hold(tui_app *app) {
    double *held = &app->cursor.held[selected_factor(app)];
    double value = app->cursor.setting[selected_factor(app)];
    *held = *held == value ? NAN : value;
    tui_await_next(app, true);
}

static const tui_action actions[] = {
    {{TUI_KEY_RIGHT, TUI_KEY_LEFT},
     NULL,
     "step, or type",
     "Step the factor, or type its value",
     tui_arrow,
     NULL},
    {{'h'},
     NULL,
     "hold",
     "Hold the factor at this value in suggestions, or free it",
     toggle_hold,
     NULL},
    {{TUI_KEY_ENTER}, NULL, NULL, "Close the panel", tui_close_panel, NULL},
    {{0}, NULL, NULL, NULL, NULL, NULL},
};

const tui_view tui_setting_panel = {
    .name = "Setting",
    .state_size = sizeof(setting_state),
    .draw = draw,
    .move = move,
    .actions = actions,
    .height = height,
    .type = type,
};
