#include "tui/app.h"
#include "tui/words.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

bool tui_starts_value(int key) {
    /* Ignoring the bytes of a typographic minus would record the opposite value. */
    return key > 0 && key < 256 && (key >= 128 || strchr("0123456789+-.,<>", key));
}

bool tui_record(tui_app *app, const lse_row *rows, size_t count, lse_error *error) {
    if (!lse_log_append(tui_own_log(app), rows, count, error))
        return false;
    if (count == 1)
        tui_tell_written(app, tui_own_log(app), rows);
    else
        tui_say(app, TUI_ACCENT, "Recorded %zu rows.", count);
    lse_rows_free(app->entries.last);
    app->entries.last = lse_rows_new(app->study, rows + count - 1, 1, NULL);
    app->cursor.confirm = LSE_NONE;
    app->entries.count++;
    tui_wrote(app);
    tui_await_next(app, true);
    return true;
}

static bool record_reading(tui_app *app, const char *text) {
    lse_error error;
    lse_row row = {.setting = app->cursor.setting};
    return (lse_reading_parse(app->study, text, &row, &error) &&
            tui_record(app, &row, 1, &error)) ||
           tui_ask(app, record_reading, "try again", "NOT recorded: %s", error.message);
}

static bool enter_reading(tui_app *app, const char *text) {
    if (!*text)
        return true;
    lse_error error;
    lse_row row = {.setting = app->cursor.setting};
    if (!lse_reading_parse(app->study, text, &row, &error))
        return tui_complain(app, &error);
    char reading[TUI_LINE_SIZE], expected[TUI_LINE_SIZE];
    tui_reading_text(app, &row, reading);
    /* No suggestion came. After an entry the cursor has stayed there, and this is a replicate, as
     * it would be if typed slowly; before any, the cursor is at a setting that nobody chose. */
    if (app->input.waiting && !app->cursor.has_next && app->entries.count == 0)
        return tui_ask(app, record_reading, "record it",
                       "No run is suggested now. Record %s at the setting below?", reading);
    if (row.status == LSE_ROW_OK && app->model && lse_model_doubts(app->model, &row)) {
        const char *expectation = tui_expectation(app, row.setting, expected);
        return tui_ask(app, record_reading, "record it",
                       "%s is far from the expected %s. Record it anyway?", reading,
                       expectation ? expectation : "value");
    }
    return record_reading(app, text);
}

void tui_begin_reading(tui_app *app, const char *text) {
    char label[TUI_LINE_SIZE];
    snprintf(label, sizeof label, "%s> ", app->study->response->name);
    /* Nothing may move the cursor from under the value. */
    tui_rig_pause(app);
    app->rig.leads = false;
    tui_close_panel(app);
    tui_prompt(app, label, text, enter_reading);
}

bool tui_typing_reading(const tui_app *app) {
    return app->input.done == enter_reading;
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
    else if (!tui_record(app, &row, 1, &error))
        tui_complain(app, &error);
}

static bool is_result(const lse_rows *rows, size_t index) {
    return index < rows->count &&
           (rows->row[index].status == LSE_ROW_OK || rows->row[index].status == LSE_ROW_FAILED);
}

/* The result that `with` has and `without` lacks, if that is all the difference between them. */
static const lse_row *only_difference(const lse_rows *with, const lse_rows *without) {
    const lse_row *found = NULL;
    for (size_t i = 0; i < with->count; i++) {
        if (is_result(with, i) == is_result(without, i))
            continue;
        if (found || !is_result(with, i))
            return NULL;
        found = &with->row[i];
    }
    return found;
}

static void take_back(tui_app *app, bool undo) {
    lse_error error;
    char summary[LSE_MESSAGE_SIZE];
    tui_rig_pause(app);
    if (!(undo ? lse_log_undo : lse_log_redo)(tui_own_log(app), summary, &error)) {
        tui_complain(app, &error);
        return;
    }
    lse_rows *before = lse_rows_retain(app->rows);
    tui_wrote(app);
    /* The usual reason to undo is to type that value again, and a redo leaves that setting again.
     */
    const lse_row *row =
        undo ? only_difference(before, app->rows) : only_difference(app->rows, before);
    if (row && undo)
        tui_go_to(app, row->setting);
    if (row && tui_same_setting(app->study, row->setting, app->cursor.setting))
        tui_await_next(app, !undo);
    tui_say(app, TUI_ACCENT, "%c%s", toupper((unsigned char)*summary), summary + 1);
    lse_rows_free(before);
}

void tui_undo(tui_app *app) {
    take_back(app, true);
}

void tui_redo(tui_app *app) {
    take_back(app, false);
}

void tui_recover(tui_app *app) {
    lse_error error;
    bool restore = app->key != 'X';
    size_t count = lse_log_lost(app->log.shared)->count + lse_log_changed(app->log.shared)->count;
    if (!lse_log_recover(app->log.shared, restore, &error)) {
        tui_complain(app, &error);
        return;
    }
    tui_wrote(app);
    app->notices.trouble[TUI_RIG_TROUBLE][0] = '\0'; /* its result was among them */
    tui_say(app, TUI_ACCENT, restore ? "Put %zu row%s back." : "Let %zu recorded row%s go.", count,
            lse_plural(count));
}
