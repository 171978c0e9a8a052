#include "tui/knobs.h"
#include "tui/app.h"

#include <math.h>
#include <string.h>

bool tui_knob_overridden(const tui_app *app, const lse_knob *knob) {
    return lse_knob_get(&app->knobs, knob) != lse_knob_get(&app->files.knobs, knob);
}

bool tui_has_overrides(const tui_app *app) {
    for (size_t i = 0; i < lse_knob_count(app->study); i++)
        if (tui_knob_overridden(app, &app->study->knob[i]))
            return true;
    return false;
}

const char *tui_advice_text(const tui_app *app, const lse_advice *advice,
                            char buffer[TUI_TEXT_SIZE]) {
    const lse_knob *knob = present_advised_knob(app->study, advice);
    snprintf(buffer, TUI_TEXT_SIZE, "%s", advice->text);
    if (knob)
        present_append(buffer, TUI_TEXT_SIZE, " Try :set %s %g", knob->name, advice->eta);
    return buffer;
}

const char *tui_knob_text(const tui_app *app, const lse_knob *knob, char buffer[TUI_LINE_SIZE]) {
    bool beta = knob->kind == LSE_KNOB_BETA;
    snprintf(buffer, TUI_LINE_SIZE, "%.*g%s", beta ? 3 : 6, lse_knob_get(&app->knobs, knob),
             tui_knob_overridden(app, knob) ? "*" : "");
    double percent = 100 * present_sure_chance(&app->knobs);
    /* Enough digits that it is never a certainty. */
    if (beta)
        present_append(buffer, TUI_LINE_SIZE, " (%.*f%%)",
                       tui_clamp((int)ceil(-log10(100 - percent) - 1e-6), 1, 8), percent);
    return buffer;
}

int tui_knob_names_width(const tui_app *app) {
    int width = 7;
    for (size_t i = 0; i < lse_knob_count(app->study); i++)
        width = tui_max(width, tui_width(&app->terminal.look, app->study->knob[i].name));
    return width;
}

static void apply(tui_app *app, const lse_knobs *knobs) {
    bool other_threshold = false;
    for (size_t i = 0; i < lse_knob_count(app->study); i++) {
        const lse_knob *knob = &app->study->knob[i];
        other_threshold |= knob->kind >= LSE_KNOB_H &&
                           lse_knob_get(knobs, knob) != lse_knob_get(&app->knobs, knob);
    }
    app->knobs = *knobs;
    if (other_threshold &&
        (app->results.stale || !app->model || !lse_model_suits(app->model, knobs)))
        tui_refit(app);
    tui_judge(app);
}

bool tui_knob_turn(tui_app *app, const lse_knob *knob, double value) {
    lse_error error;
    lse_knobs knobs = app->knobs;
    if (!lse_knob_set(app->study, &knobs, knob->name, value, &error))
        return tui_complain(app, &error);
    apply(app, &knobs);
    return true;
}

bool tui_knob_type(tui_app *app, const lse_knob *knob, const char *text) {
    lse_error error;
    double value;
    if (!lse_knob_parse(app->study, knob, text, &value, &error))
        return tui_complain(app, &error);
    if (!tui_knob_turn(app, knob, value))
        return false;
    tui_say(app, TUI_ACCENT, "%s is %g%s", knob->name, value,
            tui_knob_overridden(app, knob) ? " for now; :save keeps it, :reset goes back." : ".");
    return true;
}

/* The knob that the command's argument starts with, or NULL. A response's name may hold spaces. */
static const lse_knob *named_knob(tui_app *app, const char **rest) {
    const char *text = app->argument;
    char name[TUI_LINE_SIZE];
    lse_error error;
    /* The shortest is tried last, and is the one that a message names. */
    for (size_t length = strlen(text) + 1; length-- > 0;) {
        if (!strchr(" =", text[length]) || (length == 0 && *text))
            continue;
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        size_t knob = lse_knob_find(app->study, name, &error);
        *rest = text + length + strspn(text + length, " =");
        if (knob != LSE_NONE)
            return &app->study->knob[knob];
    }
    tui_complain(app, &error);
    return NULL;
}

void tui_set_command(tui_app *app) {
    const char *value;
    const lse_knob *knob = named_knob(app, &value);
    if (knob && !*value)
        tui_say(app, TUI_ERROR, "Give a value too, as in :set %s %g", knob->name,
                lse_knob_get(&app->knobs, knob));
    else if (knob)
        tui_knob_type(app, knob, value);
}

void tui_reset_command(tui_app *app) {
    const char *rest;
    if (!*app->argument) {
        apply(app, &app->files.knobs);
        tui_say(app, TUI_ACCENT, "The knobs are the study's again.");
        return;
    }
    const lse_knob *knob = named_knob(app, &rest);
    if (knob)
        tui_knob_turn(app, knob, lse_knob_get(&app->files.knobs, knob));
}
