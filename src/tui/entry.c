#include "tui/app.h"
#include "tui/words.h"

#include <math.h>
#include <string.h>

bool tui_starts_value(int key) {
    /* Ignoring the bytes of a typographic minus would record the opposite value. */
    return key > 0 && key < 256 && (key >= 128 || strchr("0123456789+-.,<>", key));
}

static void note_entry(tui_app *app, const lse_row *last) {
    lse_rows_free(app->entries.last);
    app->entries.last = lse_rows_new(app->study, last, 1, NULL);
    app->cursor.confirm = LSE_NONE;
    app->entries.count++;
    tui_wrote(app);
}

bool tui_record(tui_app *app, const lse_row *rows, size_t count, lse_error *error) {
    if (!lse_log_append(tui_own_log(app), rows, count, error))
        return false;
    lse_row last = rows[count - 1];
    last.run = lse_log_last_written(tui_own_log(app));
    note_entry(app, &last);
    /* It may have filled in a run that had other results. */
    const lse_row *written = tui_find_row(app, &last);
    if (count == 1)
        tui_tell_written(app, written ? written : &last, last.run);
    else
        tui_say(app, TUI_ACCENT, "Recorded %zu rows.", count);
    tui_await_next(app, true);
    return true;
}

/* In the list of waiting runs, the next value is for the next of them. */
static void finish_run(tui_app *app) {
    if (app->shown.panel == &tui_waiting_panel && tui_step_run(app, 1))
        return;
    tui_close_panel(app);
    tui_leave_run(app);
}

/* Acknowledges a value that has gone into the row, and goes on to the next field. */
static void go_on(tui_app *app, const lse_row *row) {
    char reading[TUI_LINE_SIZE];
    size_t field = app->cursor.field, next = tui_open_field(app->study, row, field, 1);
    /* It is no detour once the run that the user was making has its result. */
    app->cursor.detour &= !tui_same_setting(app->study, app->cursor.back, row->setting);
    tui_open_run(app, row, next == LSE_NONE ? field : next);
    if (next == LSE_NONE) {
        tui_tell_written(app, row, row->run);
        finish_run(app);
    } else {
        tui_say(app, TUI_ACCENT, "Recorded %s.", tui_result_text(app, row, field, reading));
    }
}

/* Gives the result to the cursor's field or, with `all`, to every field that has none. */
static bool write_result(tui_app *app, const char *text, bool all, lse_error *error) {
    const lse_study *study = app->study;
    const lse_row *open = tui_cursor_run(app);
    size_t field = app->cursor.field;
    lse_reading readings[LSE_MAX_RESPONSES];
    tui_row_readings(study, open, readings);
    if (open && !lse_row_lacks(open, field))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "this run has its %s already; to correct that, press Esc, L and c",
                        study->response[field].name);
    if (!lse_response_parse(study, field, text, &readings[field], error))
        return false;
    for (size_t r = 0; all && r < study->responses; r++)
        readings[r] = lse_reading_known(readings[r]) ? readings[r] : readings[field];
    lse_row row = {.setting = app->cursor.setting, .line = open ? open->line : 0};
    lse_row_set_readings(study, &row, readings);
    if (!(open ? lse_log_fill(tui_own_log(app), open, readings, error)
               : lse_log_append(tui_own_log(app), &row, 1, error)))
        return false;
    row.run = open ? open->run : lse_log_last_written(tui_own_log(app));
    /* The readings may borrow from the rows that are about to be replaced. */
    lse_rows *before = lse_rows_retain(app->rows);
    note_entry(app, &row);
    const lse_row *written = tui_find_row(app, &row);
    go_on(app, written ? written : &row);
    lse_rows_free(before);
    return true;
}

static bool record_one(tui_app *app, const char *text) {
    lse_error error;
    return write_result(app, text, false, &error) ||
           tui_ask(app, record_one, "try again", "NOT recorded: %s", error.message);
}

static bool record_all(tui_app *app, const char *text) {
    lse_error error;
    return write_result(app, text, true, &error) ||
           tui_ask(app, record_all, "try again", "NOT recorded: %s", error.message);
}

static bool has_other_open_fields(const tui_app *app) {
    const lse_row *open = tui_cursor_run(app);
    return tui_open_field(app->study, open, app->cursor.field, 1) != LSE_NONE ||
           tui_open_field(app->study, open, app->cursor.field, -1) != LSE_NONE;
}

static bool ask_which_failed(tui_app *app) {
    tui_ask(app, record_all, "the whole run", "%s gave no reading. Did the whole run give none?",
            app->study->response[app->cursor.field].name);
    app->input.no = record_one;
    app->input.no_label = "only this one";
    return false;
}

static bool enter_reading(tui_app *app, const char *text) {
    size_t field = app->cursor.field;
    if (!*text)
        return true;
    lse_error error;
    lse_reading readings[LSE_MAX_RESPONSES];
    tui_row_readings(app->study, NULL, readings);
    if (!lse_response_parse(app->study, field, text, &readings[field], &error))
        return tui_complain(app, &error);
    lse_row row = {.setting = app->cursor.setting};
    lse_row_set_readings(app->study, &row, readings);
    char reading[TUI_LINE_SIZE], expected[TUI_LINE_SIZE];
    tui_result_text(app, &row, field, reading);
    /* No suggestion came. After an entry the cursor has stayed there, and this is a replicate, as
     * it would be if typed slowly; before any, the cursor is at a setting that nobody chose. */
    if (app->input.waiting && !app->cursor.has_next && !app->cursor.by_hand &&
        app->entries.count == 0)
        return tui_ask(app, record_one, "record it",
                       "No run is suggested now. Record %s at the setting below?", reading);
    if (readings[field].failed && has_other_open_fields(app))
        return ask_which_failed(app);
    if (tui_doubts(app, &row, field)) {
        const char *expectation = tui_expectation(app, field, row.setting, expected);
        return tui_ask(app, record_one, "record it",
                       "%s is far from the expected %s. Record it anyway?", reading,
                       expectation ? expectation : "value");
    }
    return record_one(app, text);
}

void tui_begin_reading(tui_app *app, const char *text) {
    /* Nothing may move the cursor from under the value. */
    tui_rig_pause(app);
    app->rig.leads = false;
    if (app->shown.panel != &tui_waiting_panel)
        tui_close_panel(app);
    tui_prompt(app, enter_reading, text, "%s> ", app->study->response[app->cursor.field].name);
}

bool tui_typing_reading(const tui_app *app) {
    return app->input.done == enter_reading;
}

void tui_skip_field(tui_app *app) {
    const lse_row *open = tui_cursor_run(app);
    size_t next = tui_open_field(app->study, open, app->cursor.field, 1);
    if (next != LSE_NONE) {
        app->cursor.field = next;
    } else if (open) {
        tui_tell_left(app, open);
        finish_run(app);
    } else {
        app->cursor.field = 0;
        tui_say(app, TUI_ACCENT,
                "Nothing was typed. :reserve logs a run whose results are all to come.");
    }
}

void tui_previous_field(tui_app *app) {
    size_t before = tui_open_field(app->study, tui_cursor_run(app), app->cursor.field, -1);
    if (before != LSE_NONE)
        app->cursor.field = before;
    else if (app->cursor.field > 0)
        tui_say(app, TUI_ACCENT, "The earlier results are recorded; u takes back the last.");
}

void tui_replicate(tui_app *app) {
    const lse_row *latest = app->entries.last ? app->entries.last->row : NULL;
    for (size_t i = app->rows->count; !latest && i-- > 0;)
        if (app->rows->row[i].status == LSE_ROW_OK)
            latest = &app->rows->row[i];
    if (!latest) {
        tui_say(app, TUI_WARNING, "There is no measurement to repeat yet.");
        return;
    }
    tui_go_to(app, latest->setting);
    tui_say(app, TUI_ACCENT, "Back at the last setting measured. Type the replicate.");
}

void tui_reserve(tui_app *app) {
    lse_error error;
    lse_row row = {.setting = app->cursor.setting, .value = NAN, .status = LSE_ROW_PENDING};
    if (app->cursor.awaiting)
        tui_say(app, TUI_WARNING, "The next run is still being chosen.");
    else if (tui_cursor_run(app))
        tui_say(app, TUI_WARNING, "This run is in the log already; n goes on to the next.");
    else if (!tui_record(app, &row, 1, &error))
        tui_complain(app, &error);
}
