#include "log/edit.h"

#include "base/words.h"
#include "log/labels.h"
#include "log/near.h"
#include "log/reading.h"
#include "log/rows.h"
#include "log/runs.h"
#include "log/times.h"

#include <math.h>
#include <string.h>

void lse_edit_change(lse_edit *edit, lse_change change) {
    edit->arena.failed |= !lse_append(&edit->changes, &change, sizeof change);
}

void lse_edit_retire(lse_edit *edit, size_t state) {
    edit->arena.failed |= !lse_append(&edit->retired, &state, sizeof state);
}

bool *lse_edit_touched(lse_edit *edit, const lse_view *view) {
    bool *touched = LSE_TAKE(&edit->arena, bool, view->sheet.count);
    const lse_change *changes = edit->changes.items;
    for (size_t i = 0; touched && i < edit->changes.count; i++)
        if (changes[i].index != LSE_NONE)
            touched[changes[i].index] = true;
    return touched;
}

const char *lse_storable_text(lse_arena *arena, const char *text) {
    size_t length = text ? strlen(text) : 0;
    char *copy = length ? lse_arena_trimmed(arena, text, length) : NULL;
    if (!copy)
        return "";
    length = strlen(copy);
    for (size_t i = 0; i < length;) {
        uint32_t character = 0;
        size_t step = lse_utf8_decode(copy + i, length - i, &character);
        if (!step)
            copy[i] = '?';
        i += step ? step : 1;
    }
    return copy;
}

lse_row *lse_rows_prepare(const lse_study *study, const lse_row *rows, size_t count,
                          lse_arena *arena, lse_error *error) {
    if (!lse_rows_within_limit(count, error))
        return NULL;
    lse_row *ready = LSE_TAKE(arena, lse_row, count);
    double *settings = lse_arena_take(arena, count, study->factors * sizeof *settings);
    for (size_t i = 0; i < count && !arena->failed; i++) {
        if (!lse_row_check(study, &rows[i], NULL, error))
            return NULL;
        lse_row *row = &ready[i];
        *row = lse_row_snapped(study, &rows[i], settings + i * study->factors);
        lse_row_normalise(study, row, arena);
        row->note = lse_storable_text(arena, row->note);
        for (size_t b = 0; b < study->blocks; b++)
            row->label[b] = lse_storable_text(arena, row->label[b]);
        row->time = lse_storable_text(arena, row->time);
        row->time = *row->time ? row->time : NULL;
    }
    return arena->failed ? LSE_NULL(LSE_NO_MEMORY(error)) : ready;
}

size_t *lse_find_plans(lse_arena *arena, const lse_study *study, const lse_rows *logged,
                       const lse_row *rows, size_t count, const bool *may_end,
                       const bool *spoken_for) {
    lse_pairing pairing = lse_pairing_new(arena, study, NULL, count, NULL, logged->pending);
    for (size_t i = 0, found = 0; found < pairing.right.count; i++)
        if (logged->row[i].status == LSE_ROW_PENDING)
            pairing.right.row[found++] =
                (spoken_for && spoken_for[i]) || !lse_row_is_plan(study, &logged->row[i])
                    ? NULL
                    : &logged->row[i];
    for (size_t i = 0; i < pairing.left.count; i++)
        if (lse_row_has_result(study, &rows[i]) && (!may_end || may_end[i]))
            pairing.left.row[i] = &rows[i];
    lse_pair_plans(&pairing, NULL);
    size_t *plan = pairing.left.partner;
    for (size_t i = 0; i < pairing.left.count; i++)
        if (plan[i] != LSE_NONE)
            plan[i] = (size_t)(pairing.right.row[plan[i]] - logged->row);
    return arena->failed ? NULL : plan;
}

static const char *join_notes(lse_arena *arena, const char *planned, const char *told) {
    if (!*told)
        return planned;
    if (strstr(told, planned))
        return told;
    size_t size = strlen(planned) + strlen(told) + sizeof "; ";
    char *both = LSE_TAKE(arena, char, size);
    if (both)
        snprintf(both, size, "%s; %s", planned, told);
    return both ? both : told;
}

void lse_edit_replace(lse_edit *edit, const lse_view *view, size_t index, const lse_row *row,
                      lse_origin origin) {
    lse_change old = {.index = index, .like = index, .row = view->audit.row[index]};
    lse_change change = {.index = index, .like = index, .row = *row, .origin = origin};
    change.row.run = old.row.run;
    lse_labels_merge(&change.row, &old.row);
    bool planned = lse_row_is_plan(view->study, &old.row);
    if (planned || lse_row_completes(view->study, row, &view->rows->row[index])) {
        change.row.note = join_notes(&edit->arena, old.row.note, row->note);
        /* A late result does not move the run. */
        if (!planned && !row->time)
            change.row.time = old.row.time;
    } else {
        old.row.status = LSE_ROW_EXCLUDED;
        lse_edit_change(edit, old);
        change.index = LSE_NONE;
    }
    lse_edit_change(edit, change);
}

/* Whether a row in use has the number of rows[index]: one in the log, or one that comes before it.
 */
static bool is_taken(const lse_view *view, const lse_run_index *logged, const lse_run_index *added,
                     size_t index) {
    size_t run = added->rows[index].run, count = 0;
    if (added->rows[index].status == LSE_ROW_EXCLUDED)
        return false;
    const size_t *same = lse_run_index_find(logged, run, &count);
    for (size_t i = 0; i < count; i++)
        if (logged->rows[same[i]].status != LSE_ROW_EXCLUDED &&
            view->audit.finding[same[i]].agreement != LSE_STALE)
            return true;
    same = lse_run_index_find(added, run, &count);
    for (size_t i = 0; i < count; i++)
        if (same[i] < index && added->rows[same[i]].status != LSE_ROW_EXCLUDED)
            return true;
    return false;
}

/* The row of the log that has this one's number and place, and awaits all of its results; or
 * LSE_NONE. */
static size_t find_awaiting(const lse_view *view, const lse_run_index *logged, const lse_row *row,
                            const bool *spoken_for) {
    const lse_study *study = view->study;
    size_t count = 0;
    const size_t *same = lse_run_index_find(logged, row->run, &count);
    for (size_t i = 0; i < count; i++) {
        const lse_row *old = &logged->rows[same[i]];
        lse_revision revision = lse_rows_compare(study, old, row);
        if (!spoken_for[same[i]] && lse_row_has_result(study, old) &&
            lse_row_has_result(study, row) && !revision.kept && !revision.changed &&
            lse_same_place(study, row, old))
            return same[i];
    }
    return LSE_NONE;
}

void lse_edit_add(lse_edit *edit, const lse_view *view, const lse_row *rows, size_t count,
                  const bool *may_end) {
    bool *spoken_for = lse_edit_touched(edit, view);
    for (size_t i = 0; spoken_for && i < view->sheet.count; i++)
        spoken_for[i] |= view->audit.finding[i].agreement == LSE_GARBLED;
    const size_t *plan =
        lse_find_plans(&edit->arena, view->study, view->rows, rows, count, may_end, spoken_for);
    lse_run_index added = lse_run_index_new(&edit->arena, rows, count);
    lse_run_index logged =
        lse_run_index_new(&edit->arena, view->rows->row, added.count ? view->rows->count : 0);
    for (size_t i = 0; plan && spoken_for && i < count; i++) {
        lse_change change = {.index = LSE_NONE, .like = LSE_NONE, .row = rows[i]};
        if (rows[i].run && is_taken(view, &logged, &added, i))
            change.row.run = 0;
        size_t index = find_awaiting(view, &logged, &rows[i], spoken_for);
        if (index != LSE_NONE) {
            spoken_for[index] = true;
            change.row = view->rows->row[index];
            change.row.note = rows[i].note;
            lse_row_merge(view->study, &change.row, &rows[i], &edit->arena);
            lse_edit_replace(edit, view, index, &change.row, (lse_origin){0});
        } else if (plan[i] != LSE_NONE) {
            lse_edit_replace(edit, view, plan[i], &rows[i], (lse_origin){0});
        } else {
            lse_edit_change(edit, change);
        }
    }
}

static bool may_be_same_row(const lse_pairing *pairing, size_t left, size_t right) {
    return lse_times_compare(pairing->left.row[left]->time, pairing->right.row[right]->time) !=
           LSE_TIMES_DIFFER;
}

size_t *lse_edit_locate(lse_edit *edit, const lse_view *view, const lse_row *rows, size_t count,
                        lse_error *error) {
    static const unsigned passes[] = {LSE_SAME_RUN, LSE_SAME_TIME | LSE_SAME_LINE,
                                      LSE_SAME_TIME | LSE_SAME_NOTE, 0};
    lse_pairing pairing =
        lse_pairing_new(&edit->arena, view->study, rows, count, view->rows->row, view->rows->count);
    for (size_t i = 0; i < sizeof passes / sizeof *passes; i++)
        lse_pair_equal(&pairing, LSE_SAME_NUMBERS | LSE_SAME_STATUS | passes[i], may_be_same_row);
    bool ok = !edit->arena.failed || LSE_NO_MEMORY(error);
    char row[LSE_MESSAGE_SIZE / 2];
    for (size_t i = 0; ok && i < count; i++)
        ok = pairing.left.partner[i] != LSE_NONE ||
             LSE_FAIL(error, LSE_BAD_INPUT, "%s is no longer in the log, or has been changed there",
                      lse_row_describe(view->study, &rows[i], row, sizeof row));
    return ok ? pairing.left.partner : NULL;
}

void lse_label_rows(char label[LSE_MESSAGE_SIZE / 2], const lse_study *study, const char *verb,
                    const lse_row *rows, size_t count) {
    char row[LSE_MESSAGE_SIZE / 2];
    if (count == 1)
        snprintf(label, sizeof row, "%s %s", verb, lse_row_describe(study, rows, row, sizeof row));
    else
        snprintf(label, sizeof row, "%s %zu rows", verb, count);
}
