#include "tui/actions.h"
#include "tui/app.h"
#include "tui/knobs.h"
#include "tui/responses.h"

#include <string.h>
#include <strings.h>

static bool has_verdicts(const tui_app *app) {
    return tui_has_specification(app->study);
}

static bool has_lost_rows(const tui_app *app) {
    return lse_log_lost(app->log.shared)->count + lse_log_changed(app->log.shared)->count > 0;
}

static void move_by(tui_app *app, int down, int right) {
    const tui_view *front = tui_front(app);
    if (front->move)
        front->move(app, tui_state(app, front), down, right);
}

void tui_arrow(tui_app *app) {
    int key = app->key;
    move_by(app, (key == TUI_KEY_DOWN || key == 'j') - (key == TUI_KEY_UP || key == 'k'),
            (key == TUI_KEY_RIGHT) - (key == TUI_KEY_LEFT));
}

static void leap(tui_app *app) {
    int key = app->key;
    int far =
        key == TUI_KEY_HOME || key == TUI_KEY_END ? TUI_ALL_THE_WAY : tui_max(app->shown.page, 1);
    move_by(app, key == TUI_KEY_HOME || key == TUI_KEY_PAGE_UP ? -far : far, 0);
}

static void next(tui_app *app) {
    app->cursor.confirm = LSE_NONE;
    tui_await_next(app, true);
}

static void confirm(tui_app *app) {
    size_t design = tui_cursor_design(app);
    if (!app->verdicts || app->verdicts->design[design].verdict != LSE_RELIABLE) {
        tui_say(app, TUI_WARNING, "Move the cursor to a reliable design (H) first.");
        return;
    }
    app->cursor.confirm = design;
    tui_await_next(app, true);
    tui_say(app, TUI_ACCENT, "This confirmation run tests the design where it is weakest.");
}

static void mark_failed(tui_app *app) {
    tui_begin_reading(app, "failed");
    app->input.replace = true;
    if (app->study->responses > 1 || tui_has_trials(app))
        tui_say(app, TUI_WARNING, "Enter records that this run gave no result for %s%s.",
                app->study->response[app->cursor.field].name,
                tui_has_trials(app) ? ", which is not a fail" : "");
    else
        tui_say(app, TUI_WARNING,
                "Enter records that this setting gives no reading at all, so it is "
                "not suggested again.");
}

static void explain_entry(tui_app *app) {
    tui_say(app, TUI_ACCENT,
            tui_has_trials(app) ? "For %s, press p or f, or type a count such as 7/8 first."
                                : "Type the measured %s first, then press Enter.",
            app->study->response[app->cursor.field].name);
}

static void undo(tui_app *app) {
    tui_take_back(app, true);
}

static void redo(tui_app *app) {
    tui_take_back(app, false);
}

/* Shows the view of that key or name, if the study has one. */
static bool show_view(tui_app *app, int key, const char *name) {
    for (const tui_view *const *view = tui_views; *view; view++) {
        if (((*view)->key == key || !strcasecmp((*view)->name, name)) &&
            tui_view_applies(app, *view)) {
            tui_show(app, *view);
            return true;
        }
    }
    return false;
}

static void change_view(tui_app *app) {
    if (!*app->argument)
        tui_show_neighbour(app, 1);
    else if (!show_view(app, TUI_KEY_NONE, app->argument))
        tui_say(app, TUI_ERROR, "This study has no view '%s'.", app->argument);
}

static void previous_view(tui_app *app) {
    tui_show_neighbour(app, -1);
}

static void tune(tui_app *app) {
    tui_open_panel(app, &tui_tune_panel);
}

static void edit_setting(tui_app *app) {
    tui_open_panel(app, &tui_setting_panel);
}

static void help(tui_app *app) {
    tui_open_panel(app, &tui_help_panel);
}

static void dismiss(tui_app *app) {
    for (int kind = TUI_RIG_TROUBLE; kind < TUI_TROUBLES && !app->shown.panel; kind++)
        app->notices.trouble[kind][0] = '\0';
    const lse_row *open = tui_cursor_run(app);
    if (open && !app->shown.panel) {
        tui_tell_left(app, open);
        tui_leave_run(app);
    }
    tui_close_panel(app);
}

static void toggle_mouse(tui_app *app) {
    app->mouse = !app->mouse;
    tui_terminal_mouse(app->mouse);
    tui_say(app, TUI_ACCENT, "The mouse is %s.",
            app->mouse ? "on; hold Shift to select text" : "off");
}

static void repaint(tui_app *app) {
    (void)app;
    tui_terminal_repaint();
}

static void quit(tui_app *app) {
    app->quit = !tui_rig_objects(app);
}

static bool run_command(tui_app *app, const char *line) {
    line += strspn(line, " :");
    size_t length = strcspn(line, " ");
    bool known = length == 0;
    for (const tui_action *action = tui_actions; action->run && !known; action++) {
        const char *name = action->command ? action->command : "";
        /* As in vi, :q is enough. */
        known = strncasecmp(name, line, length) == 0 &&
                (strcspn(name, " ") == length || action->run == quit);
        if (known && !tui_action_applies(app, action)) {
            tui_say(app, TUI_WARNING, ":%.*s does not apply here.", (int)length, line);
        } else if (known) {
            app->key = 0;
            app->argument = line + length + strspn(line + length, " ");
            action->run(app);
        }
    }
    if (!known)
        tui_say(app, TUI_ERROR, "There is no command '%.*s'; ? lists them.", (int)length, line);
    return true;
}

static void open_command(tui_app *app) {
    tui_prompt(app, run_command, "", ":");
}

/* In the order of the help and the key bar. */
// clang-format off
const tui_action tui_field_actions[] = {
    {{TUI_KEY_ENTER}, NULL, NULL, "Record the value; with none typed, leave the field for later",
     tui_skip_field, tui_has_responses},
    {{TUI_KEY_BACKSPACE}, NULL, NULL, "Go back to a field that was left", tui_previous_field,
     tui_has_responses},
    {{'p'}, NULL, NULL, "Record a pass", tui_enter_trial, tui_has_trials},
    {{'f'}, NULL, NULL, "Record a fail", tui_enter_trial, tui_has_trials},
    {{'N'}, NULL, NULL, "Record that there is no result, which is not a fail", mark_failed,
     tui_has_trials},
    {{0}, NULL, NULL, NULL, NULL, NULL},
};

const tui_action tui_actions[] = {
    {{TUI_KEY_ENTER}, NULL, NULL, "Record the value at the setting named", explain_entry, NULL},
    {{'n'}, "next", "next", "Go to the best run to make now", next, NULL},
    {{TUI_KEY_UP, TUI_KEY_DOWN, TUI_KEY_LEFT, TUI_KEY_RIGHT}, NULL, NULL,
     "Move, for example to measure another cell", tui_arrow, NULL},
    {{'s'}, "step", "step", "Have the evaluator measure at the cursor", tui_rig_step, tui_has_rig},
    {{'p', ' '}, "play", "play", "Let the evaluator run on, or pause it", tui_rig_play, tui_has_rig},
    {{TUI_KEY_TAB, 'v'}, "view NAME", "view", "Show the next view, or the one named", change_view,
     NULL},
    {{'t'}, "tune", "tune", "Tune alpha, eps and the other knobs", tune, has_verdicts},
    {{0}, "set KEY VALUE", NULL, "Override a knob for now", tui_set_command, has_verdicts},
    {{0}, "save", NULL, "Write the overrides into the study", tui_save_command, has_verdicts},
    {{'u'}, "undo", "undo", "Undo your last change to the log", undo, NULL},
    {{'q'}, "quit", NULL, "Quit; everything recorded is already on disk", quit, NULL},
    {{'e'}, NULL, "setting", "Give the setting really run, or hold a factor", edit_setting, NULL},
    {{'#'}, "labels", "labels", "Give the lot, or another block's label, of new runs", tui_ask_labels,
     tui_has_blocks},
    {{'r'}, "replicate", NULL, "Go back to the last setting, to measure it again", tui_replicate,
     NULL},
    {{'f'}, "failed", NULL, "Record that this setting gives no reading", mark_failed, NULL},
    {{'w'}, "waiting", NULL, "List the runs that await a result, and fill them in",
     tui_open_waiting, NULL},
    {{'i'}, "plan [N]", NULL, "Plan a batch of runs, to see in order and reserve", tui_plan_command,
     NULL},
    {{'C'}, "confirm", NULL, "Ask for a confirmation run on this reliable design", confirm,
     has_verdicts},
    {{'U', TUI_CTRL('R')}, "redo", NULL, "Redo what was undone", redo, NULL},
    {{'R'}, "recover", NULL, "Put back rows that were lost or changed in the log", tui_recover,
     has_lost_rows},
    {{'X'}, NULL, NULL, "Leave the log as it is: that was on purpose", tui_recover,
     has_lost_rows},
    {{'k', 'j'}, NULL, NULL, "Move up or down", tui_arrow, NULL},
    {{TUI_KEY_PAGE_UP, TUI_KEY_PAGE_DOWN, TUI_KEY_HOME, TUI_KEY_END}, NULL, NULL,
     "Move by a page, or to either end", leap, NULL},
    {{TUI_KEY_BACK_TAB, 'V'}, NULL, NULL, "Show the previous view", previous_view, NULL},
    {{TUI_KEY_ESCAPE}, NULL, NULL, "Cancel, close a panel, leave a run, or clear a warning", dismiss, NULL},
    {{TUI_CTRL('L')}, NULL, NULL, "Repaint the screen", repaint, NULL},
    {{'?', TUI_KEY_F1}, "help", NULL, "Show the help", help, NULL},
    {{':'}, NULL, "command", "Type a command", open_command, NULL},
    {{0}, "reset [KEY]", NULL, "Take back one override, or all", tui_reset_command, has_verdicts},
    {{0}, "at NAME=VALUE", NULL, "Set factors of the cursor's setting", tui_at_command, NULL},
    {{0}, "hold [NAME=VALUE]", NULL, "Keep suggestions at these values; alone, free them all",
     tui_hold_command, NULL},
    {{0}, "run NUMBER", NULL, "Go to a run that awaits a result", tui_run_command, NULL},
    {{0}, "response NAME", NULL, "Show that response", tui_response_command, tui_has_responses},
    {{0}, "reserve [N]", NULL, "Log the cursor's setting, or the next N runs, as pending",
     tui_reserve_command, NULL},
    {{0}, "reload", NULL, "Read the study and its tables again", tui_reload, NULL},
    {{0}, "mouse", NULL, "Turn the mouse on or off", toggle_mouse, NULL},
    {{0}, NULL, NULL, NULL, NULL, NULL},
};
// clang-format on

bool tui_action_applies(const tui_app *app, const tui_action *action) {
    return !action->applies || action->applies(app);
}

static const tui_action *find(const tui_app *app, const tui_action *action, int key) {
    for (; action && action->run; action++)
        for (size_t i = 0; i < TUI_ACTION_KEYS; i++)
            if (action->keys[i] == key && tui_action_applies(app, action))
                return action;
    return NULL;
}

tui_action tui_action_under(const tui_app *app, tui_action action, const tui_action *over) {
    size_t kept = 0;
    for (size_t i = 0; i < TUI_ACTION_KEYS; i++) {
        int key = action.keys[i];
        action.keys[i] = 0;
        if (key && !find(app, over, key))
            action.keys[kept++] = key;
    }
    return action;
}

void tui_act(tui_app *app, int key) {
    const tui_action *action = find(app, tui_front(app)->actions, key);
    if (!action)
        action = find(app, tui_field_actions, key);
    if (!action)
        action = find(app, tui_actions, key);
    app->key = key;
    app->argument = "";
    char name[8];
    if (action)
        action->run(app);
    else if (!show_view(app, key, "") && key < 127)
        tui_say(app, TUI_DIM, "%s does nothing here; ? lists the keys.", tui_key_name(key, name));
}

const char *tui_action_keys(const tui_action *action, char *buffer, size_t size) {
    char name[8];
    buffer[0] = '\0';
    for (size_t i = 0; i < TUI_ACTION_KEYS && action->keys[i]; i++)
        present_append(buffer, size, "%s%s", i ? " " : "", tui_key_name(action->keys[i], name));
    if (!action->keys[0])
        present_append(buffer, size, ":%s", action->command);
    return buffer;
}
