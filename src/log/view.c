#include "log/view.h"

#include "base/disk.h"
#include "base/lines.h"
#include "log/encode.h"
#include "log/recode.h"
#include "log/rows.h"
#include "log/runs.h"
#include "log/unwrap.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool compare(lse_view *view, size_t length, const char *name, lse_error *error) {
    lse_sheet_free(&view->sheet);
    lse_arena_free(&view->audit.arena);
    view->audit = (lse_audit){0};
    return lse_sheet_parse(&view->sheet, view->study, view->text, length, name, error) &&
           lse_audit_log(&view->audit, &view->sheet, &view->journal, error);
}

typedef enum { UNRELATED, CUT_SHORT, WHOLE } likeness;

/* How the last line compares with the line that a row would be written as. */
static likeness liken(const char *last, const char *line, char separator) {
    const char separators[] = {separator, '\0'};
    bool at_start = true;
    while (*last && *last != '\r') {
        /* The journal does not hold the user's own columns, which are empty in `line`. */
        if (at_start && *last != separator && (!*line || *line == separator)) {
            last += strcspn(last, separators);
            continue;
        }
        if (*last++ != *line)
            return UNRELATED;
        at_start = *line++ == separator;
    }
    size_t skipped = strspn(line, separators);
    if ((skipped || at_start) && !strncmp(line + skipped, "ok", 2))
        skipped += 2;
    return line[skipped + strspn(line + skipped, separators)] ? CUT_SHORT : WHOLE;
}

/* A last line without its ending is torn if it is the start of a row that the journal holds, or was
 * about to hold, and that the lines above it lack. */
static bool is_torn(const lse_view *view, const char *last, bool *torn, lse_error *error) {
    const lse_audit *audit = &view->audit;
    const lse_journal *journal = &view->journal;
    size_t suspects = audit->vanished_count + journal->states.count - journal->unfinished;
    likeness best = UNRELATED;
    for (size_t i = 0; i < suspects; i++) {
        const lse_state *state = lse_state_at(
            journal, i < audit->vanished_count ? audit->vanished[i]
                                               : journal->unfinished + i - audit->vanished_count);
        if (state->kind == LSE_RECORD_RETIRED)
            continue;
        char *line = NULL;
        size_t length = 0;
        FILE *out = open_memstream(&line, &length);
        if (out)
            lse_row_encode(out, &view->sheet.layout, &state->row, NULL, false);
        bool written = out && fclose(out) == 0;
        likeness next = written ? liken(last, line, view->sheet.layout.dialect.separator) : best;
        free(line);
        if (!written)
            return LSE_NO_MEMORY(error);
        best = next > best ? next : best;
    }
    *torn = best == CUT_SHORT;
    return true;
}

/* Another program's write may be cut too. Such a line stops before the columns that a row needs. */
static bool lacks_columns(const lse_layout *layout, const char *last) {
    size_t separators = 0;
    for (; *last; last++)
        separators += *last == layout->dialect.separator;
    for (size_t field = 0; field < lse_axes(layout->study); field++)
        if (layout->column[field] != LSE_NONE && layout->column[field] > separators)
            return true;
    return false;
}

static void drop_last_line(lse_view *view, size_t start, const char *name) {
    view->torn = view->text + start;
    view->length = start;
    LSE_AUDIT_WARN(&view->audit, "%s:%zu: the last line was cut short ('%.60s') and is not used",
                   name, lse_count_lines(view->text, start) + 1, view->torn);
}

/* Bytes in another encoding often pass for the one that the study names, and show no header. */
static bool refuse_text(const lse_view *view, const lse_error *fault, bool unreadable,
                        lse_error *error) {
    const char *encoding = view->study->log_encoding;
    unreadable &= fault->code == LSE_BAD_INPUT;
    char read_as[LSE_MESSAGE_SIZE / 4] = "";
    if (unreadable && encoding)
        snprintf(read_as, sizeof read_as,
                 ". It was read as %.40s; if it was saved otherwise, change or remove the study's "
                 "log_encoding",
                 encoding);
    return LSE_FAIL(
        error, fault->code, "%s%s%s", fault->message, read_as,
        unreadable && view->journal.states.count
            ? ". If the file is past mending, move it away: its journal will offer the rows back"
            : "");
}

static bool parse_whole_lines(lse_view *view, const char *name, lse_error *error) {
    /* After a power cut a file may have its new length and zeros for its new bytes. */
    while (view->journal.states.count && view->length && !view->text[view->length - 1]) {
        view->length--;
        view->repaired = true;
    }
    view->repaired |= lse_unwrap_lines(view->text, &view->length);
    size_t start = view->length;
    while (start && view->text[start - 1] != '\n' && view->text[start - 1] != '\r')
        start--;
    const char *last = view->text + start;
    bool unended = start<view->length, journaled = view->journal.states.count> 0, torn = false;
    if (unended && journaled && compare(view, start, name, NULL) && view->sheet.table &&
        !is_torn(view, last, &torn, error))
        return false;
    lse_error fault = {0};
    bool legible = !torn && compare(view, view->length, name, &fault);
    size_t count = view->sheet.count;
    /* Half of a word is no level that the study once had. */
    torn |= legible && unended && count && view->audit.finding[count - 1].aside &&
            lacks_columns(&view->sheet.layout, last) && compare(view, start, name, NULL);
    if (legible && !torn)
        return true;
    bool unreadable = !count;
    if (torn || (unended && compare(view, start, name, NULL) && view->sheet.table &&
                 lacks_columns(&view->sheet.layout, last))) {
        drop_last_line(view, start, name);
        return true;
    }
    return refuse_text(view, &fault, unreadable, error);
}

bool lse_view_read_journal(lse_view *view, const lse_study *study, const lse_files *files,
                           lse_error *error) {
    *view = (lse_view){.study = study};
    if (files->lock < 0)
        return true;
    lse_disk_input input = {files->lock, files->journal, "a journal",
                            .limit = 4 * (size_t)LSE_MAX_TABLE_BYTES};
    lseek(files->lock, 0, SEEK_SET);
    bool read = lse_disk_read_on(&input, SIZE_MAX, error);
    view->journal_text = input.bytes;
    return read && lse_journal_parse(&view->journal, study, input.bytes, input.length,
                                     files->journal, error);
}

static bool list_rows(lse_view *view, lse_error *error) {
    lse_audit *audit = &view->audit;
    size_t count = view->sheet.count;
    lse_row *rows =
        audit->aside ? lse_arena_copy(&audit->arena, audit->row, count, sizeof *rows) : audit->row;
    if (!rows)
        return LSE_NO_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        if (audit->finding[i].aside)
            rows[i].status = LSE_ROW_EXCLUDED;
    view->last_run = lse_last_run(rows, count);
    if (view->last_run < view->journal.end.last_run)
        view->last_run = view->journal.end.last_run;
    /* In a log without numbers, the first is its row's place. */
    view->last_run = view->last_run ? view->last_run : count;
    if (!(view->rows = lse_rows_snapped(view->study, rows, count, error)))
        return false;
    for (size_t r = 0; count && r < view->study->responses; r++)
        view->rows->unlogged |=
            (uint32_t)(view->sheet.layout.column[view->study->factors + r] == LSE_NONE) << r;
    return true;
}

bool lse_view_read(lse_view *view, const lse_study *study, const lse_files *files, const char *name,
                   lse_error *error) {
    if (!lse_view_read_journal(view, study, files, error) ||
        !lse_journal_check_units(&view->journal, study, name, error))
        return false;
    if (access(files->log, F_OK) != 0 && errno == ENOENT) {
        if (!(view->text = calloc(1, 1)))
            return LSE_NO_MEMORY(error);
    } else {
        view->text = lse_disk_read(name, "a log", LSE_MAX_TABLE_BYTES, &view->length, error);
    }
    return view->text && lse_recode_from_log(study, &view->text, &view->length, name, error) &&
           parse_whole_lines(view, name, error) && list_rows(view, error);
}

void lse_view_free(lse_view *view) {
    lse_arena_free(&view->audit.arena);
    lse_journal_free(&view->journal);
    lse_rows_free(view->rows);
    lse_sheet_free(&view->sheet);
    free(view->text);
    free(view->journal_text);
}
