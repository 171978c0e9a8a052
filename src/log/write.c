#include "log/write.h"

#include "base/disk.h"
#include "log/apply.h"
#include "log/rows.h"

#include <string.h>

bool lse_log_commit(lse_log *log, const lse_files *files, lse_draft *draft, lse_log_change how,
                    const char *text, size_t length, lse_error *error) {
    size_t intent = draft->text.count;
    lse_draft_done(draft);
    if (draft->failed)
        return LSE_NO_MEMORY(error);
    const char *records = draft->text.items;
    log->current = false;
    if (how == LSE_JOURNAL_ONLY)
        return lse_files_append_journal(files, records, draft->text.count, true, error);
    if (!lse_files_append_journal(files, records, intent, true, error))
        return false;
    bool synced = true;
    if (!(how == LSE_APPEND ? lse_files_append_log(files, text, length, error)
                            : lse_disk_replace_locked(files->log, text, length, &synced, error))) {
        lse_files_cut_journal(files, intent);
        return false;
    }
    /* The rows are safe in the log. If this note is lost, the next write finds them there. But
     * if the folder could not be synced, it is the note that makes them safe. */
    log->current = lse_files_append_journal(files, records + intent, draft->text.count - intent,
                                            !synced, NULL);
    return true;
}

void lse_log_remember(lse_log *log, const lse_step *step) {
    lse_steps_clear(&log->redo);
    lse_steps_push(&log->undo, step);
}

/* Records what other programs did to the log, and sets id[i] to each row's latest state. */
static void draft_findings(lse_draft *draft, const lse_view *view, lse_edit *edit, size_t *id) {
    const lse_audit *audit = &view->audit;
    if (view->torn)
        lse_draft_rejected(draft, view->torn, "the log's last line was cut short");
    for (size_t i = 0; i < view->sheet.count; i++) {
        const lse_finding *finding = &audit->finding[i];
        id[i] = finding->state == LSE_NONE ? 0 : lse_state_at(&view->journal, finding->state)->id;
        /* A change that is about to be overwritten is recorded too, and so is not lost. */
        if (finding->agreement == LSE_UNRECORDED ||
            (finding->agreement == LSE_STALE && edit->accept_stale) ||
            (lse_is_changed(finding) && (edit->accept_changed || edit->restores))) {
            lse_row row = finding->agreement == LSE_GARBLED ? view->sheet.row[i] : audit->row[i];
            /* To accept a change is not to give up the results that the row has lost. */
            if (finding->agreement == LSE_CHANGED && !edit->accept_stale &&
                lse_row_has_result(view->study, &row) &&
                lse_state_at(&view->journal, finding->state)->row.status == LSE_ROW_OK)
                draft->failed |= !lse_row_merge(view->study, &row,
                                                &lse_state_at(&view->journal, finding->state)->row,
                                                &edit->arena);
            lse_draft_row(draft, LSE_RECORD_FOUND, id[i], &row, (lse_origin){0});
            id[i] = draft->end.last_id;
        }
    }
    const size_t *retired = edit->retired.items;
    for (size_t i = 0; i < edit->retired.count; i++)
        lse_draft_row(draft, LSE_RECORD_RETIRED, lse_state_at(&view->journal, retired[i])->id, NULL,
                      (lse_origin){0});
}

/* The journal and undo get each row as it reads back from the new text. */
static bool draft_edit(lse_draft *draft, const lse_view *view, lse_edit *edit,
                       const lse_sheet *after, lse_step *step, lse_error *error) {
    size_t *id = LSE_TAKE(&edit->arena, size_t, view->sheet.count), count = edit->changes.count;
    lse_row *was = LSE_TAKE(&edit->arena, lse_row, count),
            *now = LSE_TAKE(&edit->arena, lse_row, count);
    if (edit->arena.failed)
        return LSE_NO_MEMORY(error);
    draft_findings(draft, view, edit, id);
    if (edit->source.file)
        lse_draft_source(draft, edit->source);
    const lse_change *changes = edit->changes.items;
    for (size_t i = 0, next = view->sheet.count; after->row && i < count; i++) {
        size_t index = changes[i].index;
        bool added = index == LSE_NONE;
        const lse_row *row = &after->row[added ? next++ : index];
        lse_record_kind kind = added ? LSE_RECORD_ADDED : LSE_RECORD_CHANGED;
        lse_origin origin = changes[i].origin;
        lse_draft_row(draft, origin.sheet ? LSE_RECORD_IMPORTED : kind, added ? 0 : id[index], row,
                      origin);
        was[i] = added            ? (lse_row){.setting = row->setting}
                 : edit->restores ? view->sheet.row[index]
                                  : view->audit.row[index];
        now[i] = *row;
    }
    memcpy(step->label, edit->label, sizeof step->label);
    return !count || lse_step_fill(step, view->study, was, now, count, error);
}

static bool carry_out(lse_log *log, const lse_files *files, const lse_view *view, lse_edit *edit,
                      lse_step *step, lse_error *error) {
    char *text = NULL;
    size_t length = 0;
    lse_sheet after = {0};
    lse_draft draft = {.study = log->study, .end = view->journal.end};
    bool changes = edit->changes.count || (edit->restores && view->audit.mended);
    bool ok = !changes || lse_edit_apply(view, edit, log->path, &text, &length, &after, error);
    ok = ok && draft_edit(&draft, view, edit, &after, step, error);
    lse_sheet_free(&after);
    /* A spreadsheet takes no lock. */
    if (ok && !lse_log_is_current(log))
        ok = LSE_FAIL(error, LSE_FAILED,
                      "another program saved %s just now, so nothing was written; try again",
                      log->path);
    ok = ok && lse_log_commit(log, files, &draft, changes ? LSE_REPLACE : LSE_JOURNAL_ONLY, text,
                              length, error);
    free(draft.text.items);
    free(text);
    return ok;
}

static bool has_work(const lse_view *view, const lse_edit *edit) {
    const size_t *count = view->audit.count;
    return edit->changes.count || edit->retired.count || (edit->restores && view->audit.mended) ||
           (edit->accept_stale && count[LSE_STALE]) ||
           (edit->accept_changed && count[LSE_CHANGED] + count[LSE_GARBLED]);
}

bool lse_log_rewrite(lse_log *log, lse_editor *editor, void *request, lse_step *step,
                     lse_error *error) {
    lse_files files;
    if (!lse_files_lock(&files, log->path, LSE_TO_WRITE, error))
        return false;
    /* The request may point into these. */
    lse_rows *rows = lse_rows_retain(log->rows), *lost = lse_rows_retain(log->lost),
             *changed = lse_rows_retain(log->changed);
    log->unseen |= !lse_log_is_current(log);
    lse_view view;
    lse_edit edit = {0};
    lse_step made = {0};
    bool ok = lse_log_load(log, &files, &view, error) && editor(&view, &edit, request, error) &&
              (!edit.arena.failed || LSE_NO_MEMORY(error));
    bool writes = ok && has_work(&view, &edit);
    ok = ok && (!writes || carry_out(log, &files, &view, &edit, &made, error));
    free(edit.changes.items);
    free(edit.retired.items);
    lse_arena_free(&edit.arena);
    lse_view_free(&view);
    lse_rows_free(rows);
    lse_rows_free(lost);
    lse_rows_free(changed);
    if (ok && writes) {
        /* The write stands even if this fails, and then the next refresh says why. */
        log->current = false;
        lse_log_catch_up(log, &files, &log->unseen, NULL);
        log->unseen = false;
    }
    lse_files_unlock(&files);
    if (!ok)
        lse_step_free(&made);
    else if (step)
        *step = made;
    else if (made.after)
        lse_log_remember(log, &made);
    return ok;
}
