/* Taking back the user's changes to the log, and putting back what others took from it. */
#include "tui/app.h"

#include <ctype.h>

static bool has_result(const lse_rows *rows, size_t index, size_t response) {
    return index < rows->count && rows->row[index].status != LSE_ROW_EXCLUDED &&
           !lse_row_lacks(&rows->row[index], response);
}

typedef struct {
    size_t row, field;
} place;

/* The first result that `with` has and `without` lacks, if they differ only in that row's. */
static place only_difference(const lse_study *study, const lse_rows *with,
                             const lse_rows *without) {
    const place none = {LSE_NONE, 0};
    place found = none;
    for (size_t i = 0; i < with->count; i++) {
        for (size_t r = 0; r < study->responses; r++) {
            if (has_result(with, i, r) == has_result(without, i, r))
                continue;
            if (!has_result(with, i, r) || (found.row != LSE_NONE && found.row != i))
                return none;
            found = found.row == i ? found : (place){i, r};
        }
    }
    return found;
}

/* The usual reason to undo is to type that value again. */
static void return_to(tui_app *app, const lse_rows *before, place undone) {
    const lse_row *now = undone.row < app->rows->count ? &app->rows->row[undone.row] : NULL;
    if (now && lse_row_lacks(now, undone.field)) {
        tui_open_run(app, now, undone.field);
    } else {
        tui_go_to(app, before->row[undone.row].setting);
        app->cursor.field = undone.field;
    }
    tui_await_next(app, false);
}

static void go_on_from(tui_app *app, place redone) {
    const lse_row *row = &app->rows->row[redone.row];
    size_t field = tui_open_field(app->study, row, redone.field, 1);
    if (!tui_same_setting(app->study, row->setting, app->cursor.setting))
        return;
    if (field != LSE_NONE)
        tui_open_run(app, row, field);
    else
        tui_await_next(app, true);
}

bool tui_take_back(tui_app *app, bool undo) {
    lse_error error;
    char summary[LSE_MESSAGE_SIZE];
    tui_rig_pause(app);
    if (!(undo ? lse_log_undo : lse_log_redo)(tui_own_log(app), summary, &error))
        return tui_complain(app, &error);
    lse_rows *before = lse_rows_retain(app->rows);
    tui_wrote(app);
    place changed = undo ? only_difference(app->study, before, app->rows)
                         : only_difference(app->study, app->rows, before);
    if (changed.row != LSE_NONE && undo)
        return_to(app, before, changed);
    else if (changed.row != LSE_NONE)
        go_on_from(app, changed);
    tui_say(app, TUI_ACCENT, "%c%s", toupper((unsigned char)*summary), summary + 1);
    lse_rows_free(before);
    return true;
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
