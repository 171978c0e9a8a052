/* Excluding, restoring, annotating and correcting rows. */
#include "log/decode.h"
#include "log/labels.h"
#include "log/pair.h"
#include "log/reading.h"
#include "log/write.h"

#include <math.h>
#include <string.h>

typedef struct {
    const lse_row *row;
    lse_row_status status;
    const lse_row *other; /* the correction, or the new note and labels */
} amendment;

static bool start_change(const lse_view *view, lse_edit *edit, const lse_row *row, const char *verb,
                         lse_change *change, lse_error *error) {
    const size_t *index = lse_edit_locate(edit, view, row, 1, error);
    if (!index)
        return false;
    lse_label_rows(edit->label, view->study, verb, row, 1);
    *change = (lse_change){.index = *index, .like = *index, .row = view->audit.row[*index]};
    return true;
}

/* The log no longer says whether an excluded row without a reading had failed; the journal does. */
static lse_row_status status_before_exclusion(const lse_view *view, size_t index) {
    for (size_t at = view->audit.finding[index].state; at != LSE_NONE;) {
        const lse_state *state = lse_state_at(&view->journal, at);
        if (state->row.status != LSE_ROW_EXCLUDED)
            return state->row.status == LSE_ROW_FAILED ? LSE_ROW_FAILED : LSE_ROW_PENDING;
        at = state->previous;
    }
    return LSE_ROW_PENDING;
}

static bool edit_status(const lse_view *view, lse_edit *edit, void *request, lse_error *error) {
    static const char *const verbs[] = {"restoring", "planning again", "marking as failed",
                                        "excluding"};
    const amendment *asked = request;
    lse_change change;
    if (!start_change(view, edit, asked->row, verbs[asked->status], &change, error))
        return false;
    lse_row_status status = asked->status, was = change.row.status;
    const lse_sheet *sheet = &view->sheet;
    const lse_finding *finding = &view->audit.finding[change.index];
    lse_cells cells = lse_sheet_cells(sheet, change.index);
    size_t field = 0;
    if (status != LSE_ROW_EXCLUDED && (was == LSE_ROW_EXCLUDED || finding->aside) &&
        !finding->mended &&
        !lse_row_decode(&cells, LSE_EXCUSE_NONE, &edit->arena, &(lse_row){0}, &field, error)) {
        lse_table_blame(sheet->table, change.index, sheet->layout.column[field], error);
        lse_error_prefix(error, "correct the row before restoring it: ");
        return false;
    }
    bool read = lse_row_has_value(view->study, &change.row);
    if (status == LSE_ROW_OK && was == LSE_ROW_EXCLUDED && !read)
        status = status_before_exclusion(view, change.index);
    if (status == LSE_ROW_PENDING && read)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "a row with a reading cannot be pending; exclude it and plan a new run");
    change.row.status = status;
    if (status != was)
        lse_edit_change(edit, change);
    return status == was || lse_row_check(view->study, &change.row, NULL, error);
}

bool lse_log_set_status(lse_log *log, const lse_row *row, lse_row_status status, lse_error *error) {
    return lse_log_rewrite(log, edit_status, &(amendment){.row = row, .status = status}, NULL,
                           error);
}

static bool edit_annotate(const lse_view *view, lse_edit *edit, void *request, lse_error *error) {
    const amendment *asked = request;
    const lse_row *given = asked->other;
    lse_row wanted = *asked->row;
    wanted.note = given->note;
    memcpy(wanted.label, given->label, sizeof wanted.label);
    lse_change change;
    const lse_row *ready = lse_rows_prepare(view->study, &wanted, 1, &edit->arena, error);
    if (!ready || !start_change(view, edit, asked->row, given->note ? "the note on" : "labelling",
                                &change, error))
        return false;
    change.row.note = given->note ? ready->note : change.row.note;
    for (size_t b = 0; b < view->study->blocks; b++)
        change.row.label[b] = given->label[b] ? ready->label[b] : change.row.label[b];
    if (!lse_rows_agree(view->study, &change.row, &view->audit.row[change.index],
                        LSE_SAME_NOTE | LSE_SAME_LABELS))
        lse_edit_change(edit, change);
    return true;
}

bool lse_log_annotate(lse_log *log, const lse_row *row, const lse_row *annotated,
                      lse_error *error) {
    return lse_log_rewrite(log, edit_annotate, &(amendment){.row = row, .other = annotated}, NULL,
                           error);
}

bool lse_log_set_note(lse_log *log, const lse_row *row, const char *note, lse_error *error) {
    return lse_log_annotate(log, row, &(lse_row){.note = note ? note : ""}, error);
}

/* Somebody else may have filled in other results of the run meanwhile. If that is all, gives them
 * to the correction and returns the row as it is now. */
static const lse_row *catch_up(const lse_view *view, const lse_row *row, lse_row *correction,
                               lse_arena *arena) {
    const lse_study *study = view->study;
    const lse_row *now = NULL;
    if (!lse_rows_find_run(view->rows, row->run, &now, NULL) || !now ||
        row->status == LSE_ROW_EXCLUDED || !lse_row_has_result(study, now) ||
        !lse_rows_agree(study, row, now, LSE_SAME_SETTING))
        return row;
    lse_revision revision = lse_rows_compare(study, row, now);
    if (!revision.gained || revision.changed || revision.dropped)
        return row;
    lse_reading readings[LSE_MAX_RESPONSES];
    for (size_t r = 0; r < study->responses; r++) {
        bool gained = lse_row_lacks(row, r) && !lse_row_lacks(now, r);
        if (gained && !lse_row_lacks(correction, r))
            return row;
        readings[r] = lse_row_reading(gained ? now : correction, r);
    }
    return lse_row_store(study, correction, readings, arena) ? now : row;
}

static bool edit_correct(const lse_view *view, lse_edit *edit, void *request, lse_error *error) {
    const amendment *asked = request;
    lse_change old;
    lse_row *correction = lse_rows_prepare(view->study, asked->other, 1, &edit->arena, error);
    const lse_row *row = correction ? catch_up(view, asked->row, correction, &edit->arena) : NULL;
    if (!row || !start_change(view, edit, row, "correcting", &old, error))
        return false;
    if (lse_row_is_plan(view->study, &old.row) || lse_row_completes(view->study, correction, row))
        lse_label_rows(edit->label, view->study, "recording", correction, 1);
    lse_edit_replace(edit, view, old.index, correction, (lse_origin){0});
    return true;
}

bool lse_log_correct(lse_log *log, const lse_row *row, const lse_row *correction,
                     lse_error *error) {
    LSE_SCRATCH(arena);
    lse_row first = *correction;
    lse_labels_merge(&first, row);
    if (lse_row_is_plan(log->study, row) &&
        !(correction = lse_log_prepare(log, &first, 1, &arena, error)))
        return false;
    return lse_log_rewrite(log, edit_correct, &(amendment){.row = row, .other = correction}, NULL,
                           error);
}

bool lse_log_fill(lse_log *log, const lse_row *row, const lse_reading *readings, lse_error *error) {
    LSE_SCRATCH(arena);
    lse_row filled = {.setting = row->setting};
    lse_row_set_readings(log->study, &filled, readings);
    if (!lse_row_merge(log->study, &filled, row, &arena))
        return LSE_NO_MEMORY(error);
    return lse_rows_agree(log->study, &filled, row,
                          LSE_SAME_READING | LSE_SAME_STATUS | LSE_SAME_SD) ||
           lse_log_correct(log, row, &filled, error);
}
