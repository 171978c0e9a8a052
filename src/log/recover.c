/* Deciding between the log and its journal. */
#include "log/labels.h"
#include "log/write.h"

static void restore_changed(const lse_view *view, lse_edit *edit) {
    const bool *filled = lse_edit_touched(edit, view);
    for (size_t i = 0; filled && i < view->sheet.count; i++) {
        const lse_finding *finding = &view->audit.finding[i];
        if (filled[i] || (!lse_is_changed(finding) && finding->agreement != LSE_STALE))
            continue;
        const lse_row *was = &lse_state_at(&view->journal, finding->state)->row;
        lse_change change = {.index = i,
                             .like = i,
                             .row = finding->agreement == LSE_STALE ? view->audit.row[i] : *was};
        change.row.status = was->status;
        /* Neither side loses a result that the other lacks. */
        if (finding->agreement != LSE_GARBLED)
            lse_row_merge(view->study, &change.row,
                          finding->agreement == LSE_STALE ? was : &view->audit.row[i],
                          &edit->arena);
        lse_labels_merge(&change.row, &view->audit.row[i]);
        /* A note that came with the change is the user's to delete. */
        if (finding->agreement == LSE_CHANGED)
            change.row.note = view->audit.row[i].note;
        lse_edit_change(edit, change);
    }
}

static bool put_back(const lse_view *view, lse_edit *edit, lse_error *error) {
    const lse_audit *audit = &view->audit;
    lse_row *rows = LSE_TAKE(&edit->arena, lse_row, audit->vanished_count);
    bool *may_end = LSE_TAKE(&edit->arena, bool, audit->vanished_count);
    if (edit->arena.failed)
        return LSE_NO_MEMORY(error);
    for (size_t i = 0; i < audit->vanished_count; i++) {
        const lse_state *state = lse_state_at(&view->journal, audit->vanished[i]);
        rows[i] = state->row;
        may_end[i] = state->kind == LSE_RECORD_KEPT ||
                     lse_state_has_been(&view->journal, state, LSE_ROW_PENDING);
    }
    lse_edit_add(edit, view, rows, audit->vanished_count, may_end);
    lse_change *changes = edit->changes.items;
    for (size_t i = 0; !edit->arena.failed && i < audit->vanished_count; i++) {
        const lse_state *state = lse_state_at(&view->journal, audit->vanished[i]);
        changes[i].origin = lse_state_origin(&view->journal, state);
        changes[i].unnumbered = !state->row.run && state->kind != LSE_RECORD_KEPT;
    }
    return true;
}

static bool edit_recover(const lse_view *view, lse_edit *edit, void *request, lse_error *error) {
    edit->restores = *(const bool *)request;
    edit->accept_stale = edit->accept_changed = !edit->restores;
    for (size_t i = 0; i < view->audit.vanished_count; i++)
        lse_edit_retire(edit, view->audit.vanished[i]);
    if (!edit->restores)
        return true;
    if (!put_back(view, edit, error))
        return false;
    restore_changed(view, edit);
    const lse_change *first = edit->changes.items;
    if (first)
        lse_label_rows(edit->label, view->study, "recovering", &first->row, edit->changes.count);
    return true;
}

bool lse_log_recover(lse_log *log, bool restore, lse_error *error) {
    return lse_log_rewrite(log, edit_recover, &restore, NULL, error);
}

static bool edit_keep_changes(const lse_view *view, lse_edit *edit, void *request,
                              lse_error *error) {
    (void)view, (void)request, (void)error;
    edit->accept_changed = true;
    return true;
}

bool lse_log_keep_changes(lse_log *log, lse_error *error) {
    return lse_log_rewrite(log, edit_keep_changes, NULL, NULL, error);
}
