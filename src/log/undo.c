/* Undo is a write like any other, and so yields a step of its own: undoing that one is redo. */
#include "log/labels.h"
#include "log/pair.h"
#include "log/write.h"

#include <string.h>

static void reverse(const lse_view *view, lse_edit *edit, const lse_row *before,
                    const lse_row *after, size_t index) {
    lse_change change = {.index = index, .like = index, .row = view->audit.row[index]};
    bool added = before->line == 0;
    bool planned = lse_row_is_plan(view->study, before);
    bool ended_plan = planned && lse_row_has_result(view->study, after);
    change.row.status = added || ended_plan ? LSE_ROW_EXCLUDED : before->status;
    if (!added && !ended_plan && strcmp(before->note, after->note) != 0)
        change.row.note = before->note;
    if (!added && !ended_plan && !lse_labels_same(before, after))
        memcpy(change.row.label, before->label, sizeof before->label);
    /* A late result, a recovery or an import has changed the row where it stands. */
    if (!added && !planned &&
        !lse_rows_agree(view->study, before, after, LSE_SAME_READING | LSE_SAME_CELL | LSE_SAME_SD))
        change.row = *before;
    lse_edit_change(edit, change);
    if (ended_plan)
        lse_edit_change(edit, (lse_change){.index = LSE_NONE, .like = index, .row = *before});
}

typedef struct {
    const lse_step *step;
    bool gone; /* its rows are, so it can never be taken back */
} reversal;

static bool edit_reverse(const lse_view *view, lse_edit *edit, void *request, lse_error *error) {
    reversal *asked = request;
    const lse_rows *before = asked->step->before, *after = asked->step->after;
    memcpy(edit->label, asked->step->label, sizeof edit->label);
    const size_t *index = lse_edit_locate(edit, view, after->row, after->count, error);
    asked->gone = !index;
    for (size_t i = 0; index && i < after->count; i++)
        reverse(view, edit, &before->row[i], &after->row[i], index[i]);
    return index != NULL;
}

static bool take_back(lse_log *log, lse_steps *from, lse_steps *to, bool undoing,
                      char summary[LSE_MESSAGE_SIZE], lse_error *error) {
    if (!from->count)
        return LSE_FAIL(error, LSE_BAD_INPUT, "nothing to %s", undoing ? "undo" : "redo");
    reversal asked = {.step = &from->step[from->count - 1]};
    lse_step made = {0};
    bool ok = lse_log_rewrite(log, edit_reverse, &asked, &made, error);
    if (ok || asked.gone)
        lse_step_free(&from->step[--from->count]);
    if (!ok)
        return false;
    lse_steps_push(to, &made);
    if (summary)
        snprintf(summary, LSE_MESSAGE_SIZE, "%s %s", undoing ? "undid" : "redid", made.label);
    return true;
}

size_t lse_log_last_written(const lse_log *log) {
    const lse_rows *rows = log->undo.count ? log->undo.step[log->undo.count - 1].after : NULL;
    return rows ? rows->row[rows->count - 1].run : 0;
}

bool lse_log_undo(lse_log *log, char summary[LSE_MESSAGE_SIZE], lse_error *error) {
    return take_back(log, &log->undo, &log->redo, true, summary, error);
}

bool lse_log_redo(lse_log *log, char summary[LSE_MESSAGE_SIZE], lse_error *error) {
    return take_back(log, &log->redo, &log->undo, false, summary, error);
}
