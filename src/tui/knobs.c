#include "tui/knobs.h"
#include "tui/app.h"

#include <string.h>

bool tui_knob_overridden(const tui_app *app, size_t knob) {
    return lse_knob_get(&app->knobs, &app->study->knob[knob]) !=
           lse_knob_get(&app->files.knobs, &app->study->knob[knob]);
}

static void apply(tui_app *app, const lse_knobs *knobs) {
    bool other_threshold = knobs->limit->h != app->knobs.limit->h ||
                           knobs->limit->h_upper > app->knobs.limit->h_upper ||
                           knobs->limit->h_upper < app->knobs.limit->h_upper;
    app->knobs = *knobs;
    if (other_threshold &&
        (app->results.stale || !app->model || !lse_model_suits(app->model, knobs)))
        tui_refit(app);
    tui_judge(app);
}

bool tui_knob_turn(tui_app *app, size_t knob, double value) {
    lse_error error;
    lse_knobs knobs = app->knobs;
    if (!lse_knob_set(app->study, &knobs, app->study->knob[knob].name, value, &error))
        return tui_complain(app, &error);
    apply(app, &knobs);
    return true;
}

bool tui_knob_type(tui_app *app, size_t knob, const char *text) {
    lse_error error;
    double value;
    if (!lse_knob_parse(app->study, &app->study->knob[knob], text, &value, &error))
        return tui_complain(app, &error);
    if (!tui_knob_turn(app, knob, value))
        return false;
    tui_say(app, TUI_ACCENT, "%s is %g%s", app->study->knob[knob].name, value,
            tui_knob_overridden(app, knob) ? " for now; :save keeps it, :reset goes back." : ".");
    return true;
}

/* The knob that the command's argument starts with, or LSE_NONE. */
static size_t named_knob(tui_app *app, const char **rest) {
    size_t length = strcspn(app->argument, " =");
    char name[TUI_LINE_SIZE];
    lse_error error;
    snprintf(name, sizeof name, "%.*s", (int)length, app->argument);
    *rest = app->argument + length + strspn(app->argument + length, " =");
    size_t knob = lse_knob_find(app->study, name, &error);
    if (knob == LSE_NONE)
        tui_complain(app, &error);
    return knob;
}

void tui_set_command(tui_app *app) {
    const char *value;
    size_t knob = named_knob(app, &value);
    if (knob != LSE_NONE && !*value)
        tui_say(app, TUI_ERROR, "Give a value too, as in :set %s %g", app->study->knob[knob].name,
                lse_knob_get(&app->knobs, &app->study->knob[knob]));
    else if (knob != LSE_NONE)
        tui_knob_type(app, knob, value);
}

void tui_reset_command(tui_app *app) {
    const char *rest;
    if (!*app->argument) {
        apply(app, &app->files.knobs);
        tui_say(app, TUI_ACCENT, "The knobs are the study's again.");
        return;
    }
    size_t knob = named_knob(app, &rest);
    if (knob != LSE_NONE)
        tui_knob_turn(app, knob, lse_knob_get(&app->files.knobs, &app->study->knob[knob]));
}
