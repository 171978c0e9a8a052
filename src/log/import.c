/* Taking a table into the log: its new rows, its filled-in plans and its corrections. */
#include "log/identity.h"
#include "log/reading.h"
#include "log/rows.h"
#include "log/runs.h"
#include "log/write.h"

typedef struct {
    const lse_rows *table;
    lse_import_doubt doubt;
    lse_import_result result;
} import_request;

typedef struct {
    lse_edit *edit;
    lse_overlap with;
    lse_identity identity;
    lse_import_result *result;
    lse_row *fresh; /* the rows to add, and of each: */
    lse_origin *origin;
    size_t fresh_count;
} import;

/* Where numbers repeat, the column counts replicates or batches, and names no row. */
static void drop_shared_numbers(lse_arena *arena, lse_row *rows, size_t count) {
    lse_run_index index = lse_run_index_new(arena, rows, count);
    bool shared = false;
    for (size_t i = 0, last = 0; i < index.count; i++) {
        const lse_row *row = &rows[index.order[i]];
        if (row->status != LSE_ROW_EXCLUDED) {
            shared |= row->run == last;
            last = row->run;
        }
    }
    for (size_t i = 0; shared && i < count; i++)
        rows[i].run = 0;
}

static const lse_row *known_row(const import *in, size_t row) {
    return in->with.known[in->identity.known[row]].version[LSE_NOW];
}

static bool refuse_doubts(const import *in, lse_error *error) {
    size_t doubts = 0, first = 0;
    for (size_t i = 0; i < in->with.count; i++)
        if (in->identity.known[i] != LSE_NONE && in->identity.relation[i] == LSE_MAY_REPLACE &&
            !doubts++)
            first = i;
    if (!doubts)
        return true;
    const lse_study *study = in->with.view->study;
    char now[LSE_MESSAGE_SIZE / 4], was[LSE_MESSAGE_SIZE / 4], more[80] = "";
    if (doubts > 1)
        snprintf(more, sizeof more, " (one of %zu such rows)", doubts);
    return LSE_FAIL(error, LSE_BAD_INPUT,
                    "line %zu has %s in place of the log's %s%s. It could be a correction or a new "
                    "reading, so nothing was "
                    "imported: add --corrections to replace the old, or --replicates to keep both",
                    in->with.rows[first].line,
                    lse_row_describe(study, &in->with.rows[first], now, sizeof now),
                    lse_row_describe(study, known_row(in, first), was, sizeof was), more);
}

static void count_correction(import *in, const lse_row *was, const lse_row *row) {
    const lse_study *study = in->with.view->study;
    char before[LSE_MESSAGE_SIZE / 3], after[LSE_MESSAGE_SIZE / 3];
    if (!in->result->corrected++)
        snprintf(in->result->correction, sizeof in->result->correction, "%s is now %s",
                 lse_row_describe(study, was, before, sizeof before),
                 row->status == LSE_ROW_EXCLUDED
                     ? "excluded"
                     : lse_row_describe(study, row, after, sizeof after));
}

/* A row with its old reading may still have been excluded in the table, or given another sd. What
 * was done to it in the log stands. */
static void take_repeat(import *in, size_t index, const lse_row *row, lse_origin origin) {
    const lse_view *view = in->with.view;
    const lse_known *known = &in->with.known[index];
    const lse_row *now = known->version[LSE_NOW], *imported = known->version[LSE_AS_IMPORTED];
    size_t state = view->audit.finding[index].state;
    bool restored =
        state != LSE_NONE &&
        lse_state_has_been(&view->journal, lse_state_at(&view->journal, state), LSE_ROW_EXCLUDED);
    bool excludes = row->status == LSE_ROW_EXCLUDED && !restored &&
                    lse_row_has_result(view->study, now) == !isnan(row->value);
    bool weighs = row->sd > 0 && fabs(row->sd - now->sd) > lse_rounding_reach(row->sd) &&
                  !(imported && imported->sd == row->sd) && row->status == LSE_ROW_OK;
    if (now->status == LSE_ROW_EXCLUDED || !(excludes || weighs)) {
        in->result->skipped++;
        in->result->excluded += now->status == LSE_ROW_EXCLUDED && row->status == LSE_ROW_OK;
        return;
    }
    lse_change change = {
        .index = index, .like = index, .row = view->audit.row[index], .origin = origin};
    change.row.status = row->status;
    change.row.sd = weighs ? row->sd : now->sd;
    count_correction(in, now, &change.row);
    lse_edit_change(in->edit, change);
}

static void take_row(import *in, size_t i) {
    const lse_view *view = in->with.view;
    lse_row row = in->with.rows[i];
    lse_origin origin = {in->identity.sheet, row.run, row.line};
    size_t index = in->identity.known[i], logged = view->rows->count;
    if (index < logged && in->identity.relation[i] == LSE_REPEATS) {
        take_repeat(in, index, &row, origin);
    } else if (index < logged) {
        if (known_row(in, i)->status == LSE_ROW_PENDING)
            in->result->added++;
        else
            count_correction(in, known_row(in, i), &row);
        lse_edit_replace(in->edit, view, index, &row, origin);
    } else if (index != LSE_NONE && row.status == LSE_ROW_PENDING &&
               known_row(in, i)->status != LSE_ROW_PENDING) {
        in->result->skipped++; /* its lost result is still to be recovered */
    } else {
        /* A row that had vanished from the log is new, and so found again. */
        if (index != LSE_NONE) {
            lse_edit_retire(in->edit, view->audit.vanished[index - logged]);
            row.run = known_row(in, i)->run;
        }
        in->result->added++;
        in->origin[in->fresh_count] = origin;
        in->fresh[in->fresh_count++] = row;
    }
}

/* If the log has used any of the new rows' numbers, all get new ones, and so keep their order. */
static bool are_numbers_taken(const import *in) {
    lse_run_index fresh = lse_run_index_new(&in->edit->arena, in->fresh, in->fresh_count);
    bool *found_again = LSE_TAKE(&in->edit->arena, bool, in->with.known_count);
    for (size_t i = 0; found_again && i < in->with.count; i++)
        if (in->identity.known[i] != LSE_NONE &&
            in->identity.known[i] >= in->with.view->rows->count)
            found_again[in->identity.known[i]] = true;
    size_t count = 0;
    for (size_t i = 0; found_again && !count && i < in->with.known_count; i++)
        if (!found_again[i])
            lse_run_index_find(&fresh, in->with.known[i].version[LSE_NOW]->run, &count);
    return count > 0;
}

static void add_fresh(import *in) {
    bool taken = are_numbers_taken(in);
    for (size_t i = 0; taken && i < in->fresh_count; i++)
        in->fresh[i].run = 0;
    size_t first = in->edit->changes.count;
    lse_edit_add(in->edit, in->with.view, in->fresh, in->fresh_count, NULL);
    lse_change *changes = in->edit->changes.items;
    for (size_t i = 0; !in->edit->arena.failed && i < in->fresh_count; i++) {
        changes[first + i].origin = in->origin[i];
        in->result->renumbered +=
            in->origin[i].run && in->origin[i].run != changes[first + i].row.run;
    }
}

static bool edit_import(const lse_view *view, lse_edit *edit, void *request, lse_error *error) {
    import_request *asked = request;
    size_t count = asked->table->count;
    lse_row *rows = lse_rows_prepare(view->study, asked->table->row, count, &edit->arena, error);
    if (!rows)
        return false;
    drop_shared_numbers(&edit->arena, rows, count);
import in = {.edit = edit, .with = lse_overlap_find(& edit->arena, view, rows, count), .result = & asked->result, .fresh = LSE_TAKE(& edit->arena, lse_row, count), .origin = LSE_TAKE(& edit->arena, lse_origin, count) };
    in.identity = lse_identify(&in.with, asked->doubt == LSE_DOUBT_REPLICATES);
    if (edit->arena.failed)
        return LSE_NO_MEMORY(error);
    if (asked->doubt == LSE_DOUBT_REFUSED && !refuse_doubts(&in, error))
        return false;
    if (!in.identity.sheet)
        in.identity.sheet = view->journal.end.last_id + 1;
    for (size_t i = 0; i < count; i++)
        take_row(&in, i);
    add_fresh(&in);
    const lse_change *changes = edit->changes.items;
    if (changes)
        lse_label_rows(edit->label, view->study, "importing", &changes[edit->changes.count - 1].row,
                       asked->result.added + asked->result.corrected);
    return true;
}

bool lse_log_import(lse_log *log, const lse_rows *rows, lse_import_doubt doubt,
                    lse_import_result *result, lse_error *error) {
    import_request asked = {.table = rows, .doubt = doubt};
    bool ok = lse_log_rewrite(log, edit_import, &asked, NULL, error);
    if (result)
        *result = ok ? asked.result : (lse_import_result){0};
    return ok;
}
