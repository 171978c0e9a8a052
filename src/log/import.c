/* Taking a table into the log: its new rows, its filled-in plans and its corrections. */
#include "log/identity.h"
#include "log/labels.h"
#include "log/reading.h"
#include "log/rows.h"
#include "log/runs.h"
#include "log/series.h"
#include "log/times.h"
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
    bool *paired;       /* of each known row: the table has a row for it */
    lse_run_index runs; /* of the log */
    bool by_run;
    lse_import_result *result;
    lse_row *fresh; /* the rows to add, and of each: */
    lse_origin *origin;
    size_t fresh_count;
} importer;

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

static const lse_row *known_row(const importer *in, size_t row) {
    return in->with.known[in->identity.known[row]].version[LSE_NOW];
}

/* Whether a row is paired with one that it may resemble by chance. */
static bool may_be_chance(const importer *in, size_t i) {
    const lse_study *study = in->with.view->study;
    const lse_known *known = &in->with.known[in->identity.known[i]];
    const lse_row *row = &in->with.rows[i], *now = known_row(in, i);
    bool numbered = row->run && (row->run == now->run || row->run == known->origin.run);
    return in->with.series[known->series].doubted && lse_row_has_value(study, row) &&
           lse_row_has_value(study, now) &&
           lse_times_compare(row->time, now->time) < LSE_TIMES_SAME_CLOCK &&
           !(numbered && (!known->series || lse_overlap_is_late(&in->with, row, known)));
}

static bool refuse_chance(const importer *in, size_t i, lse_error *error) {
    char now[LSE_MESSAGE_SIZE / 4], was[LSE_MESSAGE_SIZE / 4];
    return LSE_FAIL(
        error, LSE_BAD_INPUT,
        "line %zu has %s, and the log has %s. Passes and fails cannot show whether that "
        "is the same run, so nothing was imported: add --corrections if the log holds "
        "this sheet's runs, or --replicates if they are all new",
        in->with.rows[i].line,
        lse_row_describe(in->with.view->study, &in->with.rows[i], now, sizeof now),
        lse_row_describe(in->with.view->study, known_row(in, i), was, sizeof was));
}

static bool refuse_doubts(const importer *in, lse_error *error) {
    size_t doubts = 0, first = 0;
    for (size_t i = 0; i < in->with.count; i++) {
        if (in->identity.known[i] == LSE_NONE)
            continue;
        if (!in->by_run && may_be_chance(in, i))
            return refuse_chance(in, i, error);
        if (in->identity.relation[i] == LSE_MAY_REPLACE && !doubts++)
            first = i;
    }
    if (!doubts)
        return true;
    const lse_study *study = in->with.view->study;
    const lse_row *row = &in->with.rows[first], *known = known_row(in, first);
    char now[LSE_MESSAGE_SIZE / 4], was[LSE_MESSAGE_SIZE / 4], more[80] = "";
    if (doubts > 1)
        snprintf(more, sizeof more, " (one of %zu such rows)", doubts);
    if (in->by_run)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "line %zu: run %zu has another result already%s: %s. Nothing was "
                        "imported: check the number",
                        row->line, row->run, more,
                        lse_row_contrast(study, known, row, was, sizeof was));
    return LSE_FAIL(error, LSE_BAD_INPUT,
                    "line %zu has %s in place of the log's %s%s. It could be a correction or a new "
                    "reading, so nothing was "
                    "imported: add --corrections to replace the old, or --replicates to keep both",
                    row->line, lse_row_contrast(study, row, known, now, sizeof now),
                    lse_row_contrast(study, known, row, was, sizeof was), more);
}

static void count_correction(importer *in, const lse_row *was, const lse_row *row) {
    const lse_study *study = in->with.view->study;
    char before[LSE_MESSAGE_SIZE / 3], after[LSE_MESSAGE_SIZE / 3];
    if (!in->result->corrected++)
        snprintf(in->result->correction, sizeof in->result->correction, "%s is now %s",
                 lse_row_contrast(study, was, row, before, sizeof before),
                 row->status == LSE_ROW_EXCLUDED
                     ? "excluded"
                     : lse_row_contrast(study, row, was, after, sizeof after));
}

/* Gives *now the table's sd for each reading where that is new. Returns whether any is. */
static bool take_sds(const importer *in, const lse_known *known, const lse_row *row, lse_row *now) {
    const lse_study *study = in->with.view->study;
    const lse_row *imported = known->version[LSE_AS_IMPORTED];
    lse_reading readings[LSE_MAX_RESPONSES];
    lse_row_readings(study, now, readings);
    bool taken = false;
    for (size_t r = 0; row->status == LSE_ROW_OK && r < study->responses; r++) {
        double sd = lse_row_reading(row, r).sd;
        if (sd > 0 && fabs(sd - readings[r].sd) > lse_rounding_reach(sd) &&
            !(imported && lse_row_reading(imported, r).sd == sd)) {
            readings[r].sd = sd;
            taken = true;
        }
    }
    return taken && lse_row_store(study, now, readings, &in->edit->arena);
}

/* Gives *now the table's labels where they are new. A sheet of late results may name another
 * operator than the run had, so only a row with all the results can change one. Returns whether any
 * is changed. */
static bool take_labels(const importer *in, const lse_known *known, const lse_row *row,
                        lse_row *now) {
    const lse_study *study = in->with.view->study;
    const lse_row *imported = known->version[LSE_AS_IMPORTED];
    bool whole = !lse_rows_compare(study, now, row).dropped, changed = false;
    for (size_t b = 0; b < study->blocks; b++) {
        const char *label = lse_row_label(row, b), *own = lse_row_label(now, b);
        if (!*label || !lse_label_compare(label, own) || (*own && !whole) ||
            (imported && !lse_label_compare(label, lse_row_label(imported, b))))
            continue;
        changed |= *own != '\0';
        now->label[b] = label;
    }
    return changed;
}

/* The row that was put in an excluded row's place, if the table has no row for it; else index. */
static size_t find_correction(const importer *in, size_t index) {
    const lse_row *logged = in->runs.rows;
    size_t found = LSE_NONE;
    bool corrected = lse_run_index_row(&in->runs, logged[index].run, &found, NULL) &&
                     found != LSE_NONE && !in->paired[found] &&
                     lse_row_has_result(in->with.view->study, &logged[found]);
    return corrected ? found : index;
}

/* A row with its old readings may still have gained others in the table, been excluded there, or
 * been given another sd or label. What was done to it in the log stands. */
static void take_repeat(importer *in, size_t index, const lse_row *row, lse_origin origin) {
    const lse_view *view = in->with.view;
    const lse_study *study = view->study;
    bool measured = lse_row_has_result(study, row);
    if (measured && view->rows->row[index].status == LSE_ROW_EXCLUDED &&
        lse_row_has_value(study, row) &&
        lse_rows_compare(study, &view->rows->row[index], row).gained)
        index = find_correction(in, index);
    const lse_known *known = &in->with.known[index];
    const lse_row *now = known->version[LSE_NOW];
    size_t state = view->audit.finding[index].state;
    bool restored =
        state != LSE_NONE &&
        lse_state_has_been(&view->journal, lse_state_at(&view->journal, state), LSE_ROW_EXCLUDED);
    bool excludes = row->status == LSE_ROW_EXCLUDED && !restored &&
                    lse_row_has_result(study, now) == lse_row_has_value(study, row);
    lse_change change = {.index = index, .like = index, .row = view->audit.row[index]};
    bool fills = measured && lse_rows_compare(study, now, row).gained &&
                 lse_row_merge(study, &change.row, row, &in->edit->arena);
    bool amends = take_sds(in, known, row, &change.row);
    amends |= take_labels(in, known, row, &change.row);
    fills |= !amends && !lse_labels_same(&change.row, &view->audit.row[index]);
    if (now->status == LSE_ROW_EXCLUDED || !(excludes || fills || amends)) {
        in->result->skipped++;
        in->result->excluded += now->status == LSE_ROW_EXCLUDED && row->status == LSE_ROW_OK;
        return;
    }
    /* A row that a second sheet fills in must still be known to the first. */
    if (!known->origin.sheet || known->origin.sheet == origin.sheet || !fills)
        change.origin = origin;
    if (excludes)
        change.row.status = LSE_ROW_EXCLUDED;
    if (excludes || amends)
        count_correction(in, now, &change.row);
    else
        in->result->filled++;
    lse_edit_change(in->edit, change);
}

static void take_row(importer *in, size_t i) {
    const lse_view *view = in->with.view;
    const lse_study *study = view->study;
    lse_row row = in->with.rows[i];
    lse_origin origin = {in->identity.sheet, row.run, row.line};
    size_t index = in->identity.known[i], logged = view->rows->count;
    if (index < logged && in->identity.relation[i] == LSE_REPEATS) {
        take_repeat(in, index, &row, origin);
        return;
    }
    /* An empty field takes nothing away. */
    if (index != LSE_NONE && lse_row_has_result(study, &row) &&
        known_row(in, i)->status != LSE_ROW_FAILED)
        lse_row_merge(study, &row, known_row(in, i), &in->edit->arena);
    if (index < logged) {
        if (lse_row_is_plan(study, known_row(in, i)))
            in->result->added++;
        else if (lse_row_completes(study, &row, known_row(in, i)))
            in->result->filled++;
        else
            count_correction(in, known_row(in, i), &row);
        lse_edit_replace(in->edit, view, index, &row, origin);
    } else if (index != LSE_NONE && lse_row_is_plan(study, &row) &&
               !lse_row_is_plan(study, known_row(in, i))) {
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
static bool are_numbers_taken(const importer *in) {
    lse_run_index fresh = lse_run_index_new(&in->edit->arena, in->fresh, in->fresh_count);
    size_t count = 0;
    for (size_t i = 0; !count && i < in->with.known_count; i++)
        if (i < in->with.view->rows->count || !in->paired[i])
            lse_run_index_find(&fresh, in->with.known[i].version[LSE_NOW]->run, &count);
    return count > 0;
}

static void add_fresh(importer *in) {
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
    uint32_t file = lse_rows_file(asked->table);
    importer in = {.edit = edit,
                   .with = lse_overlap_find(&edit->arena, view, rows, count,
                                            asked->doubt == LSE_DOUBT_REPLICATES),
                   .runs = lse_run_index_new(&edit->arena, view->rows->row, view->rows->count),
                   .by_run = asked->table->by_run,
                   .result = &asked->result,
                   .fresh = LSE_TAKE(&edit->arena, lse_row, count),
                   .origin = LSE_TAKE(&edit->arena, lse_origin, count)};
    in.paired = LSE_TAKE(&edit->arena, bool, in.with.known_count);
    if (!edit->arena.failed)
        lse_series_judge(&in.with, file);
    if (!in.by_run)
        in.identity = lse_identify(&in.with);
    else if (!lse_identify_by_run(&in.with, &in.runs, &in.identity, error))
        return false;
    if (edit->arena.failed || !in.identity.known)
        return LSE_NO_MEMORY(error);
    if (asked->doubt == LSE_DOUBT_REFUSED && !refuse_doubts(&in, error))
        return false;
    if (!in.identity.sheet)
        in.identity.sheet = view->journal.end.last_id + 1;
    edit->source = (lse_sheet_source){in.identity.sheet, file};
    for (size_t i = 0; i < count; i++)
        if (in.identity.known[i] != LSE_NONE)
            in.paired[in.identity.known[i]] = true;
    for (size_t i = 0; i < count; i++)
        take_row(&in, i);
    add_fresh(&in);
    const lse_change *changes = edit->changes.items;
    if (changes)
        lse_label_rows(edit->label, view->study, "importing", &changes[edit->changes.count - 1].row,
                       asked->result.added + asked->result.filled + asked->result.corrected);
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
