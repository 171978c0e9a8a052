#include "log/apply.h"

#include "log/encode.h"
#include "log/pair.h"
#include "log/recode.h"
#include "log/rows.h"
#include "log/times.h"

#include <string.h>

typedef struct {
    const lse_view *view;
    lse_layout layout;    /* with the columns that the edit needs */
    lse_change *rows;     /* every row of the new log, in order */
    bool *touched;        /* of each of those */
    size_t count, copied; /* copied: bytes of the old text */
    bool firm;
    FILE *out;
} writer;

bool lse_row_reads_back(const lse_study *study, const lse_row *meant, const lse_row *read) {
    if (meant->status == LSE_ROW_EXCLUDED) {
        for (size_t r = 0; r < study->responses; r++) {
            double value = lse_row_reading(meant, r).value;
            if (!isnan(value) && value != lse_row_reading(read, r).value)
                return false;
        }
        return read->status == LSE_ROW_EXCLUDED;
    }
    for (size_t i = 0; i < study->factors; i++)
        if (!lse_same_number(meant->setting[i], read->setting[i]) &&
            lse_value_snap(study, i, meant->setting[i]) !=
                lse_value_snap(study, i, read->setting[i]))
            return false;
    return lse_rows_agree(study, meant, read, LSE_SAME_READING | LSE_SAME_SD);
}

static void copy_to(writer *to, size_t end) {
    fwrite(to->view->text + to->copied, 1, end - to->copied, to->out);
    to->copied = end;
}

static void write_row(writer *to, const lse_change *change) {
    const lse_sheet *old = &to->view->sheet;
    lse_pattern pattern = {old->table, change->like, NULL};
    if (change->like != LSE_NONE)
        pattern.row = &old->row[change->like];
    lse_row_encode(to->out, &to->layout, &change->row, pattern.row ? &pattern : NULL, to->firm);
}

static void write_old_lines(writer *to) {
    const lse_sheet *old = &to->view->sheet;
    lse_byte_span header = lse_table_header_span(old->table);
    bool renames = lse_header_is_outdated(&old->layout, old->table);
    copy_to(to, renames ? header.begin : header.end);
    to->copied = header.end;
    lse_header_encode(to->out, &to->layout, old->table, renames ? 0 : old->layout.width);
    bool every_row = to->firm || to->layout.width > old->layout.width;
    for (size_t i = 0; i < old->count; i++) {
        if (!every_row && !to->touched[i] && !lse_row_is_fragile(&old->layout, old->table, i))
            continue;
        lse_byte_span span = lse_table_row_span(old->table, i);
        copy_to(to, span.begin);
        write_row(to, &to->rows[i]);
        to->copied = span.end;
    }
    copy_to(to, to->view->length);
    const char *newline = to->layout.dialect.newline;
    char last = to->view->text[to->view->length - 1];
    if (last == '\r' ? *newline == '\n' || newline[1] : last != '\n')
        fputs(last == '\r' ? "\n" : newline, to->out);
}

static bool write_text(writer *to, char **text, size_t *length, lse_error *error) {
    to->copied = 0;
    to->out = open_memstream(text, length);
    if (!to->out)
        return LSE_NO_MEMORY(error);
    if (to->view->sheet.table) {
        write_old_lines(to);
    } else {
        lse_header_encode(to->out, &to->layout, NULL, 0);
        fputs(to->layout.dialect.newline, to->out);
    }
    for (size_t i = to->view->sheet.count; i < to->count; i++) {
        write_row(to, &to->rows[i]);
        fputs(to->layout.dialect.newline, to->out);
    }
    bool failed = ferror(to->out);
    return (fclose(to->out) == 0 && !failed) || LSE_NO_MEMORY(error);
}

static bool check_text(const writer *to, const lse_sheet *sheet, const char *name,
                       lse_error *error) {
    size_t same = 0;
    while (same < to->count && same < sheet->count &&
           lse_row_reads_back(to->view->study, &to->rows[same].row, &sheet->row[same]))
        same++;
    return (same == to->count && same == sheet->count) ||
           LSE_FAIL(error, LSE_BAD_INPUT,
                    "%s: row %zu would not read back as it was meant, so nothing was written; save "
                    "the log as %s",
                    name, same + 1,
                    to->view->study->log_encoding
                        ? "CSV in UTF-8, and take log_encoding out of the study"
                        : "plain CSV, with one header and one decimal mark");
}

static void widen(lse_layout *layout, const lse_row *row) {
    const lse_study *study = layout->study;
    for (size_t field = 0; field < layout->fields; field++) {
        if (layout->column[field] != LSE_NONE || !lse_row_needs(study, row, field))
            continue;
        /* Right after a number, this column would take the 6 of a typed 22,6 without a word. */
        if (field == lse_field(study, LSE_FIELD_RUN) && layout->dialect.separator == ',' &&
            lse_field_is_numeric(study, layout->field[layout->width - 1]))
            lse_layout_add(layout, lse_field(study, LSE_FIELD_STATUS));
        lse_layout_add(layout, field);
    }
}

/* To mend one garbled row would hide what has happened to the others, and to write a row without
 * its lost results would end their being missed. */
static bool would_hide_damage(const lse_view *view, const lse_change *change) {
    const lse_finding *finding = &view->audit.finding[change->index];
    if (finding->agreement != LSE_STALE)
        return finding->agreement == LSE_GARBLED;
    const lse_row *recorded = &lse_state_at(&view->journal, finding->state)->row;
    return recorded->status != LSE_ROW_FAILED &&
           lse_rows_compare(view->study, recorded, &change->row).dropped;
}

static bool list_rows(writer *to, const lse_edit *edit, const char *name, const char *now,
                      lse_error *error) {
    const lse_study *study = to->view->study;
    const lse_sheet *old = &to->view->sheet;
    const lse_change *changes = edit->changes.items;
    size_t most = old->count + edit->changes.count;
    to->rows = LSE_TAKE(&to->layout.arena, lse_change, most);
    to->touched = LSE_TAKE(&to->layout.arena, bool, most);
    if (!to->rows || !to->touched)
        return LSE_NO_MEMORY(error);
    const lse_audit *audit = &to->view->audit;
    for (size_t i = 0; i < old->count; i++) {
        to->touched[i] = audit->finding[i].mended;
        to->rows[i] = (lse_change){
            .index = i, .like = i, .row = to->touched[i] ? audit->row[i] : old->row[i]};
    }
    to->count = old->count;
    size_t last_run = to->view->last_run;
    for (size_t i = 0; i < edit->changes.count; i++)
        last_run = changes[i].row.run > last_run ? changes[i].row.run : last_run;
    for (size_t i = 0; i < edit->changes.count; i++) {
        bool added = changes[i].index == LSE_NONE;
        size_t index = added ? to->count++ : changes[i].index;
        if (!added && !edit->restores && would_hide_damage(to->view, &changes[i]))
            return LSE_FAIL(
                error, LSE_BAD_INPUT,
                "%s:%zu: this row is not as the journal has it; run 'levelset recover' first", name,
                old->row[index].line);
        lse_row *row = &to->rows[index].row;
        to->rows[index] = changes[i];
        to->touched[index] = true;
        if (!row->run && !changes[i].unnumbered &&
            (added || (lse_row_is_plan(study, &old->row[index]) && lse_row_has_result(study, row))))
            row->run = ++last_run;
        widen(&to->layout, row);
        row->time = row->time ? row->time : now;
    }
    return lse_rows_within_limit(to->count, error);
}

bool lse_edit_apply(const lse_view *view, const lse_edit *edit, const char *name, char **text,
                    size_t *length, lse_sheet *sheet, lse_error *error) {
    const lse_sheet *old = &view->sheet;
    char now[LSE_NUMBER_SIZE];
    writer to = {.view = view};
    bool ok = lse_layout_copy(&to.layout, &old->layout, error) &&
              list_rows(&to, edit, name, lse_time_now(now), error);
    if (ok && old->table) {
        lse_habits habits = lse_table_habits(&old->layout, old->table);
        to.firm = !lse_habits_steady(habits, old->layout.dialect);
    }
    /* The text is parsed as the log's encoding will leave it. It gets a second try, since the new
     * rows themselves may be what puts 1.234 in doubt. */
    while (ok) {
        ok = write_text(&to, text, length, error) &&
             lse_recode_to_log(view->study, text, length, error) &&
             lse_recode_from_log(view->study, text, length, name, error) &&
             lse_sheet_parse(sheet, view->study, *text, *length, name, error) &&
             check_text(&to, sheet, name, error);
        if (ok || to.firm)
            break;
        free(*text);
        *text = NULL;
        lse_sheet_free(sheet);
        ok = to.firm = true;
    }
    lse_arena_free(&to.layout.arena);
    return ok && lse_recode_to_log(view->study, text, length, error);
}
