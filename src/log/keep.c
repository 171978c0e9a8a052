/* Writes to the journal alone, which work while the log cannot be opened. */
#include "log/times.h"
#include "log/write.h"

#include <unistd.h>

/* Records a row that is kept, or without one the study's units. */
static bool record(const lse_study *study, const char *path, const lse_row *row, lse_error *error) {
    lse_files files;
    if (!lse_files_lock(&files, path, LSE_TO_JOURNAL, error))
        return false;
    lse_view view;
    bool ok = lse_view_read_journal(&view, study, &files, error) &&
              (!row || lse_journal_check_units(&view.journal, study, path, error));
    lse_draft draft = {.study = study, .end = view.journal.end};
    if (row)
        lse_draft_row(&draft, LSE_RECORD_KEPT, 0, row, (lse_origin){0});
    else
        lse_draft_fields(&draft);
    lse_draft_done(&draft);
    ok = ok && (!draft.failed || LSE_NO_MEMORY(error)) &&
         lse_files_append_journal(&files, draft.text.items, draft.text.count, true, error);
    free(draft.text.items);
    lse_view_free(&view);
    lse_files_unlock(&files);
    return ok;
}

bool lse_log_keep(lse_log *log, const lse_row *row, lse_error *error) {
    LSE_SCRATCH(arena);
    char now[LSE_NUMBER_SIZE];
    lse_row *ready = lse_log_prepare(log, row, 1, &arena, error);
    if (ready && !ready->time)
        ready->time = lse_time_now(now);
    return ready && record(log->study, log->path, ready, error);
}

bool lse_log_accept_units(const lse_study *study, const char *path, lse_error *error) {
    char *beside = lse_log_default_path(study);
    bool ok = beside ? record(study, path ? path : beside, NULL, error) : LSE_NO_MEMORY(error);
    free(beside);
    return ok;
}

bool lse_log_keep_rejected(lse_log *log, const char *line, const char *reason, lse_error *error) {
    lse_files files;
    if (!lse_files_lock(&files, log->path, LSE_TO_JOURNAL, error))
        return false;
    /* Without reading the journal, which is not needed, assume the worst of its end. */
    bool current = lse_log_is_current(log);
    lse_draft draft = {
        .end = current ? log->journal_end
                       : (lse_journal_end){.open_line = lseek(files.lock, 0, SEEK_END) > 0}};
    lse_draft_rejected(&draft, line, reason);
    bool ok = lse_log_commit(log, &files, &draft, LSE_JOURNAL_ONLY, NULL, 0, error);
    if (ok && current) {
        lse_stamp now;
        lse_files_stamp(log->path, &now);
        log->stamp.journal = now.journal;
        log->journal_end = draft.end;
        log->current = true;
    }
    free(draft.text.items);
    lse_files_unlock(&files);
    return ok;
}
