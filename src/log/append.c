/* Adding rows. Where lines at the log's end do them justice, the other rows are not read again. */
#include "base/disk.h"
#include "log/apply.h"
#include "log/decode.h"
#include "log/encode.h"
#include "log/rows.h"
#include "log/times.h"
#include "log/write.h"

#include <string.h>

/* A line break within a row could tear unseen. */
static bool fits_one_line(const lse_log *log, const lse_row *row) {
    if (strpbrk(row->note, "\r\n") || (row->time && strpbrk(row->time, "\r\n")))
        return false;
    for (size_t b = 0; b < log->study->blocks; b++)
        if (strpbrk(row->label[b], "\r\n"))
            return false;
    for (size_t field = 0; field < log->layout.fields; field++)
        if (log->layout.column[field] == LSE_NONE && lse_row_needs(log->study, row, field))
            return false;
    return true;
}

/* Whether the rows are new runs, which the log's columns can hold as they are. */
static bool are_plain_additions(const lse_log *log, const lse_rows *rows, lse_arena *arena) {
    if (!log->extensible || lse_layout_column(&log->layout, LSE_FIELD_RUN) == LSE_NONE ||
        log->rows->count + rows->count > LSE_MAX_ROWS)
        return false;
    const size_t *plan =
        lse_find_plans(arena, log->study, log->rows, rows->row, rows->count, NULL, NULL);
    for (size_t i = 0, last = log->last_run; plan && i < rows->count; i++) {
        const lse_row *row = &rows->row[i];
        if (plan[i] != LSE_NONE || (row->run && row->run <= last) || !fits_one_line(log, row))
            return false;
        last = row->run ? row->run : last + 1;
    }
    return plan != NULL;
}

/* What is to be written, and its new rows as they read back. */
typedef struct {
    FILE *out;
    char *text;
    size_t length, copied; /* copied: bytes of the log that the text starts with */
    lse_rows *read;
} extension;

/* False if the line would not read back as the row, or would change how other lines read. */
static bool add_line(const lse_log *log, const lse_row *row, extension *to) {
    const lse_layout *layout = &log->layout;
    size_t start = to->length, field = 0;
    lse_row_encode(to->out, layout, row, NULL, false);
    fputs(layout->dialect.newline, to->out);
    if (fflush(to->out) != 0)
        return false;
    lse_table *table = lse_table_split(to->text + start, to->length - start, layout->dialect, NULL);
    lse_row read;
    LSE_SCRATCH(arena);
    bool ok = table && lse_table_rows(table) == 1 && !lse_table_habits(layout, table).foreign &&
              lse_row_decode(&(lse_cells){.layout = layout, .table = table}, LSE_EXCUSE_EXCLUDED,
                             &arena, &read, &field, NULL) &&
              lse_row_reads_back(log->study, row, &read);
    read.line = log->lines + to->read->count + 1;
    ok = ok && lse_rows_push(&to->read, &read, NULL);
    lse_table_free(table);
    return ok;
}

/* A crash could cut several lines between two of them, so they go to a copy of the log. */
static bool copy_log(const lse_log *log, extension *to) {
    char *old = lse_disk_read(log->path, "a log", LSE_MAX_TABLE_BYTES, &to->copied, NULL);
    bool ok = old && fwrite(old, 1, to->copied, to->out) == to->copied && fflush(to->out) == 0;
    free(old);
    return ok;
}

/* False if the rows take a rewrite after all. */
static bool compose(const lse_log *log, const lse_rows *rows, extension *to) {
    char now[LSE_NUMBER_SIZE];
    lse_time_now(now);
    bool ok = (to->out = open_memstream(&to->text, &to->length)) &&
              (to->read = lse_rows_new(log->study, NULL, 0, NULL)) &&
              (rows->count == 1 || copy_log(log, to));
    for (size_t i = 0, last = log->last_run; ok && i < rows->count; i++) {
        lse_row row = rows->row[i];
        row.time = row.time ? row.time : now;
        last = row.run = row.run ? row.run : last + 1;
        ok = add_line(log, &row, to);
    }
    return to->out && fclose(to->out) == 0 && ok &&
           (size_t)log->stamp.log.st_size + to->length - to->copied <= LSE_MAX_TABLE_BYTES &&
           lse_log_is_current(log);
}

/* Brings the handle up to date with what it has just written. */
static void follow(lse_log *log, const extension *by, const lse_rows *added) {
    struct stat before = log->stamp.log;
    lse_files_stamp(log->path, &log->stamp);
    log->current &= (by->copied || log->stamp.log.st_ino == before.st_ino) &&
                    log->stamp.log.st_size == before.st_size + (off_t)(by->length - by->copied);
    for (size_t i = 0; i < added->count; i++)
        log->current &= lse_rows_push(&log->rows, &added->row[i], NULL);
    log->lines += added->count;
    log->last_run = added->row[added->count - 1].run;
    log->unseen = false;
}

static bool extend(lse_log *log, const lse_files *files, const extension *by, lse_arena *arena,
                   lse_error *error) {
    const lse_rows *read = by->read;
    lse_row *before = LSE_TAKE(arena, lse_row, read->count);
    if (!before)
        return LSE_NO_MEMORY(error);
    lse_draft draft = {.study = log->study, .end = log->journal_end};
    for (size_t i = 0; i < read->count; i++) {
        lse_draft_row(&draft, LSE_RECORD_ADDED, 0, &read->row[i], (lse_origin){0});
        before[i].setting = read->row[i].setting;
    }
    lse_step step = {0};
    lse_label_rows(step.label, log->study, "recording", read->row, read->count);
    bool ok = lse_step_fill(&step, log->study, before, read->row, read->count, error) &&
              lse_log_commit(log, files, &draft, by->copied ? LSE_REPLACE : LSE_APPEND, by->text,
                             by->length, error);
    free(draft.text.items);
    if (!ok) {
        lse_step_free(&step);
        return false;
    }
    follow(log, by, step.after);
    log->journal_end = draft.end;
    lse_log_remember(log, &step);
    return true;
}

static bool edit_append(const lse_view *view, lse_edit *edit, void *request, lse_error *error) {
    (void)error;
    const lse_rows *rows = request;
    lse_label_rows(edit->label, view->study, "recording", rows->row, rows->count);
    lse_edit_add(edit, view, rows->row, rows->count, NULL);
    return true;
}

bool lse_log_append(lse_log *log, const lse_row *rows, size_t count, lse_error *error) {
    LSE_SCRATCH(arena);
    lse_rows ready = {.count = count, .row = lse_log_prepare(log, rows, count, &arena, error)};
    bool ok = ready.row != NULL, added = count == 0;
    lse_files files;
    if (ok && count && log->extensible &&
        (ok = lse_files_lock(&files, log->path, LSE_TO_WRITE, error))) {
        extension lines = {0};
        ok = lse_log_catch_up(log, &files, &log->unseen, error);
        added = ok && are_plain_additions(log, &ready, &arena) && compose(log, &ready, &lines);
        ok = ok && (!added || extend(log, &files, &lines, &arena, error));
        lse_files_unlock(&files);
        lse_rows_free(lines.read);
        free(lines.text);
    }
    return ok && (added || lse_log_rewrite(log, edit_append, &ready, NULL, error));
}
