/* Pass and fail, on one key each. People also type the whole word, or Enter from habit, and those
 * keys must not do what they otherwise would. */
#include "tui/app.h"

bool tui_has_trials(const tui_app *app) {
    return present_has_pass_fail(app->study);
}

bool tui_is_trial_key(const tui_app *app, int key) {
    return (key == 'p' || key == 'f') && tui_has_trials(app);
}

void tui_enter_trial(tui_app *app) {
    const lse_response *response = &app->study->response[app->cursor.field];
    bool passed = app->key == 'p';
    if (app->shown.panel && app->shown.panel != &tui_waiting_panel) {
        tui_say(app, TUI_WARNING, "Close this panel with Esc before entering a result.");
    } else if (!response->pass_fail) {
        tui_say(app, TUI_WARNING,
                "Not recorded: %s takes a number. Enter leaves it for later, N says that there is "
                "none%s.",
                response->name, tui_has_rig(app) ? ", and Space plays" : "");
    } else if (passed && tui_has_rig(app)) {
        /* In other studies this key lets the evaluator run. */
        tui_begin_reading(app, "pass");
        app->input.replace = true;
        tui_say(app, TUI_WARNING, "Enter records a pass. To let the evaluator run: Esc, Space.");
    } else {
        tui_begin_reading(app, passed ? "pass" : "fail");
        app->input.waiting = true;
        app->entries.word = passed ? "assed" : "ailed";
    }
}

bool tui_finishes_word(tui_app *app, int key) {
    const char *rest = app->entries.word;
    app->entries.word = NULL;
    if (!rest || key != *rest)
        return rest && key == TUI_KEY_ENTER;
    app->entries.word = rest + 1;
    /* "failed" is no fail. */
    if (key == 'e' && rest[-1] == 'l' && tui_take_back(app, true)) {
        app->entries.word = NULL;
        tui_begin_reading(app, "faile");
        tui_say(app, TUI_WARNING,
                "The fail is taken back: 'failed' means that there is no result.");
    }
    return true;
}
