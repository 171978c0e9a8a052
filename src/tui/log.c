#include "tui/app.h"

#include <string.h>

bool tui_file_changed(const char *path, struct stat *seen) {
    struct stat now = {0};
    (void)stat(path, &now);
    bool changed = now.st_ino != seen->st_ino || now.st_size != seen->st_size ||
                   now.st_ctim.tv_sec != seen->st_ctim.tv_sec ||
                   now.st_ctim.tv_nsec != seen->st_ctim.tv_nsec;
    *seen = now;
    return changed;
}

static const char *latest_label(const lse_rows *rows, size_t block) {
    const lse_row *latest = NULL;
    for (const lse_row *row = rows->row; row < rows->row + rows->count; row++)
        if (row->status == LSE_ROW_OK && *lse_row_label(row, block) &&
            (!latest || row->run >= latest->run))
            latest = row;
    return latest ? latest->label[block] : "";
}

void tui_use_labels(tui_app *app) {
    lse_error error;
    for (size_t b = 0; b < app->study->blocks; b++) {
        const char *label = NULL;
        for (size_t i = 0; i < LSE_MAX_BLOCKS; i++)
            if (!strcmp(app->labels.given[i].block, app->study->block[b]) && (!label || i == b))
                label = app->labels.given[i].label;
        label = label ? label : latest_label(app->rows, b);
        if (!lse_log_use_label(app->log.shared, b, label, &error) ||
            !lse_log_use_label(tui_own_log(app), b, label, &error))
            tui_complain(app, &error);
    }
}

void tui_take_rows(tui_app *app) {
    lse_rows *rows = lse_rows_retain(lse_log_rows(app->log.shared));
    lse_rows_free(app->rows);
    app->rows = rows;
    app->log.awaiting = 0;
    for (size_t i = 0; i < rows->count; i++)
        app->log.awaiting += tui_row_awaits(app->study, &rows->row[i]);
    tui_use_labels(app);
    if (app->rig.evaluator)
        lse_evaluator_skip(app->rig.evaluator, rows);
}

static void note_warning(tui_app *app) {
    const char *warning = lse_log_warning(app->log.shared);
    tui_set_trouble(app, TUI_LOG_WARNING, "%s", warning ? warning : "");
}

static void refresh_log(tui_app *app) {
    lse_error error;
    bool changed = false;
    if (lse_log_refresh(app->log.shared, &changed, &error))
        app->notices.trouble[TUI_LOG_TROUBLE][0] = '\0';
    else
        tui_set_trouble(app, TUI_LOG_TROUBLE,
                        "The log cannot be read, so this is its last good "
                        "state: %s",
                        error.message);
    if (changed)
        note_warning(app);
    tui_take_rows(app);
}

lse_log *tui_own_log(const tui_app *app) {
    return app->log.own ? app->log.own : app->log.shared;
}

void tui_wrote(tui_app *app) {
    refresh_log(app);
    tui_refit(app);
}

bool tui_log_open(tui_app *app, const lse_study *study, lse_error *error) {
    const char *path = app->options->log_path;
    bool piped = tui_input_is_feed();
    lse_log *log = lse_log_open(study, path, error);
    lse_log *own_log = log && piped ? lse_log_open(study, path, error) : NULL;
    if (!log || (piped && !own_log)) {
        lse_log_free(log);
        return false;
    }
    lse_log_free(app->log.shared);
    lse_log_free(app->log.own);
    app->log.shared = log;
    app->log.own = own_log;
    note_warning(app);
    return true;
}

bool tui_log_watch(tui_app *app) {
    bool changed = tui_file_changed(lse_log_path(app->log.shared), &app->log.seen);
    if (changed)
        refresh_log(app);
    return changed;
}
