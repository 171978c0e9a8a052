#include "log/handle.h"

#include "base/lines.h"
#include "log/encode.h"
#include "log/rows.h"

#include <string.h>
#include <unistd.h>

char *lse_log_default_path(const lse_study *study) {
    const char *slash = strrchr(study->path, '/'), *name = slash ? slash + 1 : study->path;
    const char *dot = strrchr(name, '.');
    size_t stem = dot && dot > name ? (size_t)(dot - study->path) : strlen(study->path);
    char *path = NULL;
    return asprintf(&path, "%.*s.measurements.csv", (int)stem, study->path) < 0 ? NULL : path;
}

lse_log *lse_log_open(const lse_study *study, const char *path, lse_error *error) {
    lse_log *log = lse_allocate(1, sizeof *log, error);
    if (!log)
        return NULL;
    log->study = lse_study_retain(study);
    log->path = path ? strdup(path) : lse_log_default_path(study);
    if (log->path ? lse_log_refresh(log, NULL, error) : LSE_NO_MEMORY(error))
        return log;
    lse_log_free(log);
    return NULL;
}

void lse_log_free(lse_log *log) {
    if (!log)
        return;
    lse_turn_end(&log->turn);
    lse_steps_clear(&log->undo);
    lse_steps_clear(&log->redo);
    lse_arena_free(&log->layout.arena);
    lse_rows_free(log->rows);
    lse_rows_free(log->lost);
    lse_rows_free(log->changed);
    lse_study_free(log->study);
    for (size_t b = 0; b < LSE_MAX_BLOCKS; b++)
        free(log->label[b]);
    free(log->path);
    free(log);
}

const char *lse_log_path(const lse_log *log) {
    return log->path;
}

const lse_rows *lse_log_rows(const lse_log *log) {
    return log->rows;
}

const lse_rows *lse_log_lost(const lse_log *log) {
    return log->lost;
}

const lse_rows *lse_log_changed(const lse_log *log) {
    return log->changed;
}

const char *lse_log_warning(const lse_log *log) {
    return *log->warning ? log->warning : NULL;
}

/* The journal's version of the rows that are lost, or else of those that are changed. */
static lse_rows *recorded_rows(const lse_view *view, bool lost, lse_error *error) {
    const lse_audit *audit = &view->audit;
    size_t most = audit->vanished_count + audit->count[LSE_STALE] + audit->count[LSE_CHANGED] +
                  audit->count[LSE_GARBLED];
    lse_row *rows = lse_allocate(most + 1, sizeof *rows, error);
    if (!rows)
        return NULL;
    size_t count = 0;
    for (; lost && count < audit->vanished_count; count++)
        rows[count] = lse_state_at(&view->journal, audit->vanished[count])->row;
    for (size_t i = 0; i < view->sheet.count; i++) {
        const lse_finding *finding = &audit->finding[i];
        if (lost ? finding->agreement == LSE_STALE : lse_is_changed(finding)) {
            rows[count] = lse_state_at(&view->journal, finding->state)->row;
            rows[count++].line = view->sheet.row[i].line;
        }
    }
    lse_rows *made = lse_rows_snapped(view->study, rows, count, error);
    free(rows);
    return made;
}

/* A first row is left to a rewrite, which checks that it is not taken for a row of units. */
static bool is_extensible(const lse_view *view) {
    const lse_sheet *sheet = &view->sheet;
    if (!sheet->count || view->torn || view->audit.count[LSE_UNRECORDED] || view->audit.mended ||
        view->study->log_encoding)
        return false;
    const char *newline = sheet->layout.dialect.newline;
    bool ended = view->text[view->length - 1] == newline[strlen(newline) - 1];
    return ended && !view->repaired &&
           lse_habits_steady(lse_table_habits(&sheet->layout, sheet->table), sheet->layout.dialect);
}

static bool take_view(lse_log *log, const lse_view *view, lse_error *error) {
    lse_layout layout;
    lse_rows *lost = NULL, *changed = NULL;
    if (!lse_layout_copy(&layout, &view->sheet.layout, error) ||
        !(lost = recorded_rows(view, true, error)) ||
        !(changed = recorded_rows(view, false, error))) {
        lse_rows_free(lost);
        lse_arena_free(&layout.arena);
        return false;
    }
    lse_arena_free(&log->layout.arena);
    lse_rows_free(log->rows);
    lse_rows_free(log->lost);
    lse_rows_free(log->changed);
    log->layout = layout;
    log->rows = lse_rows_retain(view->rows);
    log->lost = lost;
    log->changed = changed;
    log->last_run = view->last_run;
    memcpy(log->warning, view->audit.warning, sizeof log->warning);
    log->extensible = is_extensible(view);
    log->journal_end = view->journal.end;
    log->lines = lse_count_lines(view->text, view->length);
    return true;
}

bool lse_log_load(lse_log *log, const lse_files *files, lse_view *view, lse_error *error) {
    /* Stamped first, so that a change during the read is seen next time. */
    lse_files_stamp(log->path, &log->stamp);
    log->current = lse_view_read(view, log->study, files, log->path, &log->fault) &&
                   take_view(log, view, &log->fault);
    if (log->current)
        log->fault.code = LSE_OK;
    else if (error)
        *error = log->fault;
    return log->current;
}

static bool is_untouched(const lse_log *log) {
    lse_stamp now;
    lse_files_stamp(log->path, &now);
    return lse_stamp_same(&now, &log->stamp);
}

bool lse_log_is_current(const lse_log *log) {
    return log->current && is_untouched(log);
}

bool lse_log_catch_up(lse_log *log, const lse_files *files, bool *changed, lse_error *error) {
    if (lse_log_is_current(log))
        return true;
    lse_view view;
    bool ok = lse_log_load(log, files, &view, error);
    lse_view_free(&view);
    *changed |= ok;
    return ok;
}

bool lse_log_refresh(lse_log *log, bool *changed, lse_error *error) {
    /* A screen polls, and a mistake in the log may stand for hours. */
    bool ok = log->current || log->fault.code != LSE_BAD_INPUT || !is_untouched(log);
    if (!ok && error)
        *error = log->fault;
    bool again = ok && !lse_log_is_current(log);
    for (int tries = 0; again && tries < 3; tries++) {
        lse_files files;
        if (!lse_files_lock(&files, log->path, LSE_TO_READ, error)) {
            ok = false;
            break;
        }
        ok = lse_log_catch_up(log, &files, &log->unseen, error);
        /* Without a journal there was no lock to hold, and a first writer may have come. */
        again = files.lock < 0 && access(files.journal, F_OK) == 0;
        log->current &= !again;
        lse_files_unlock(&files);
    }
    if (changed)
        *changed = ok && log->unseen;
    log->unseen &= !ok;
    return ok;
}

bool lse_log_take_turn(lse_log *log, lse_error *error) {
    return (log->turn.held || lse_turn_take(&log->turn, log->path, error)) &&
           lse_log_refresh(log, NULL, error);
}
