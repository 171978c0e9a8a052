#include "tui/app.h"
#include "tui/words.h"

#include <math.h>

/* Playing is slow enough to watch, and a command is looked at often enough to feel prompt. */
static const double play_interval = 0.05, poll_interval = 0.1;
static const double long_run = 10;

bool tui_rig_open(tui_app *app, lse_error *error) {
    const tui_options *options = app->options;
    tui_rig *rig = &app->rig;
    if (!options->replay_path && !options->command)
        return true;
    rig->evaluator = options->command ? lse_evaluator_command(app->study, options->command,
                                                              options->timeout, error)
                                      : lse_evaluator_replay(app->study, options->replay_path,
                                                             &options->import, app->rows, error);
    if (rig->evaluator && lse_evaluator_warning(rig->evaluator))
        tui_say(app, TUI_WARNING, "%s", lse_evaluator_warning(rig->evaluator));
    rig->loop = rig->evaluator ? lse_loop_new(tui_own_log(app), rig->evaluator, NULL, error) : NULL;
    return rig->loop != NULL;
}

void tui_rig_close(tui_rig *rig) {
    lse_loop_free(rig->loop);
    lse_evaluator_free(rig->evaluator);
    *rig = (tui_rig){0};
}

bool tui_has_rig(const tui_app *app) {
    return app->rig.loop != NULL;
}

bool tui_rig_running(const tui_app *app) {
    return app->rig.evaluator && lse_evaluator_running(app->rig.evaluator, NULL) > 0;
}

void tui_rig_step(tui_app *app) {
    app->rig.playing = false;
    app->rig.steps++;
    app->rig.leads = true;
}

void tui_rig_pause(tui_app *app) {
    app->rig.playing = false;
    app->rig.steps = 0;
}

void tui_rig_play(tui_app *app) {
    if (app->rig.playing) {
        tui_rig_pause(app);
        return;
    }
    app->rig.playing = app->rig.leads = true;
    tui_await_next(app, true);
}

static void stop(tui_app *app, tui_style style, const char *why, const char *detail) {
    tui_rig_pause(app);
    tui_say(app, style, "%s%s", why, detail);
}

bool tui_rig_objects(tui_app *app) {
    if (!tui_rig_running(app) || app->rig.warned || lse_seconds() < app->rig.started + long_run)
        return false;
    app->rig.warned = true;
    stop(app, TUI_WARNING, "A run is in progress. Quit again to end it without a result.", "");
    return true;
}

/* A user who is stepping is there to say whether the setting was at fault. */
static void tell_failure(tui_app *app, const lse_row *row) {
    tui_rig *rig = &app->rig;
    char where[TUI_TEXT_SIZE];
    bool offer = !rig->playing && rig->leads && !app->input.done;
    rig->failed = true;
    rig->steps = 0;
    snprintf(rig->why, sizeof rig->why, "%s", row->note);
    tui_say(app, TUI_WARNING, "No reading at %s: %s.",
            tui_setting_text(app, row->setting, 0, app->study->factors, 0, where), row->note);
    if (offer)
        present_append(app->notices.message, TUI_TEXT_SIZE,
                       " s tries again; %c records that this setting gives none.",
                       present_has_pass_fail(app->study) ? 'N' : 'f');
    if (rig->playing)
        tui_await_next(app, rig->leads);
    else if (offer)
        tui_go_to(app, row->setting);
}

static bool collect(tui_app *app) {
    tui_rig *rig = &app->rig;
    lse_error error;
    const lse_row *row;
    bool recorded = lse_loop_collect(rig->loop, app->model, 0, &row, &error);
    if (!row)
        return false;
    char text[TUI_ROW_SIZE];
    tui_row_text(app, row, text);
    if (!recorded) {
        tui_rig_pause(app);
        tui_set_trouble(app, TUI_RIG_TROUBLE, "NOT recorded: %s: %s", text, error.message);
        return true;
    }
    if (row->status != LSE_ROW_OK && app->options->command) {
        tell_failure(app, row);
        return true;
    }
    if (lse_loop_look(rig->loop)->failures) {
        rig->failed = true;
        snprintf(rig->why, sizeof rig->why, "%.200s", text);
    }
    tui_wrote(app);
    tui_tell_if_flagged(app, row);
    app->entries.count += rig->leads && !app->input.done;
    if (rig->leads)
        app->cursor.confirm = LSE_NONE;
    if (rig->leads || rig->playing || rig->steps > 0)
        tui_await_next(app, rig->leads);
    tui_tell_written(app, row, lse_log_last_written(tui_own_log(app)));
    return true;
}

/* In a pause the user may mend the command, so no later reading confirms an earlier failure. */
static void settle(tui_app *app) {
    lse_error error;
    app->rig.failed = false;
    if (!lse_loop_settle(app->rig.loop, &error))
        tui_complain(app, &error);
    tui_wrote(app);
}

static void start(tui_app *app) {
    tui_rig *rig = &app->rig;
    const tui_cursor *cursor = &app->cursor;
    bool at_cursor = !rig->playing && rig->leads && cursor->by_hand;
    lse_error error;
    if (rig->steps > 0)
        rig->steps--;
    rig->started = lse_seconds();
    rig->warned = false;
    const double *setting = at_cursor          ? cursor->setting
                            : cursor->has_next ? cursor->next
                                               : NULL,
                 *begun;
    const lse_loop_state *state = lse_loop_look(rig->loop);
    char where[TUI_TEXT_SIZE];
    if (!lse_evaluator_spent(rig->evaluator) &&
        !lse_loop_start(rig->loop, setting, cursor->held, &error))
        stop(app, TUI_ERROR, "", error.message);
    else if (state->stalled)
        stop(app, TUI_ERROR,
             state->failures >= LSE_MOST_FAILURES
                 ? "Paused after five failed runs in a row, which count against no design: "
                 : "Paused after nothing but failed runs, which count against no design: ",
             rig->why);
    else if (!lse_evaluator_running(rig->evaluator, &begun))
        stop(app, TUI_ACCENT, "Nothing is left to measure.", "");
    else if (!setting || !tui_same_setting(app->study, begun, setting))
        tui_say(app, TUI_ACCENT, "Running %s again, to learn whether the command is at fault.",
                tui_setting_text(app, begun, 0, app->study->factors, 0, where));
}

static bool wants_to_start(const tui_app *app) {
    return (app->rig.playing || app->rig.steps > 0) && !app->cursor.next_awaited;
}

bool tui_rig_work(tui_app *app) {
    if (tui_rig_running(app))
        return collect(app);
    if (app->rig.failed && !app->rig.playing) {
        settle(app);
        return true;
    }
    if (!wants_to_start(app) ||
        (app->rig.playing && lse_seconds() < app->rig.started + play_interval))
        return false;
    start(app);
    return true;
}

double tui_rig_due(const tui_app *app) {
    return tui_rig_running(app)  ? lse_seconds() + poll_interval
           : wants_to_start(app) ? app->rig.started + play_interval
                                 : INFINITY;
}

void tui_rig_finish(tui_app *app) {
    if (tui_rig_running(app))
        collect(app);
    if (app->rig.failed)
        settle(app);
    if (app->notices.trouble[TUI_RIG_TROUBLE][0])
        tui_print_unsaved(app, app->notices.trouble[TUI_RIG_TROUBLE]);
}
