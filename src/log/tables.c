/* Rows from tables other than the log: imports, replays, batches and pasted blocks. */
#include "base/lines.h"
#include "base/words.h"
#include "log/decode.h"
#include "log/journal.h"
#include "log/reading.h"
#include "log/rows.h"
#include "log/stream.h"
#include "log/wide.h"
#include "study/space.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool check_plausible(const lse_study *study, const lse_rows *rows, const char *name,
                            lse_error *error) {
    for (size_t i = 0; i < rows->count; i++)
        if (rows->row[i].status != LSE_ROW_EXCLUDED &&
            !lse_setting_plausible(study, rows->row[i].setting, error)) {
            lse_error_prefix(error, "%s:%zu: ", name, rows->row[i].line);
            return false;
        }
    return true;
}

/* Moves the rows that say something to the front, and counts them. */
static size_t drop_remarks(const lse_study *study, lse_row *rows, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        bool empty = !lse_row_has_value(study, &rows[i]);
        for (size_t f = 0; empty && f < study->factors; f++)
            empty = isnan(rows[i].setting[f]);
        if (!empty)
            rows[kept++] = rows[i];
    }
    return kept;
}

/* The line of the first `failed` in a column of passes and fails that has no fail, or 0. */
static size_t find_doubtful_failure(const lse_rows *rows, const lse_layout *layout,
                                    const lse_table *table, size_t response) {
    size_t line = 0, column = layout->column[layout->study->factors + response];
    if (!layout->study->response[response].pass_fail || column == LSE_NONE)
        return 0;
    for (size_t i = 0; i < rows->count; i++)
        if (lse_row_reading(&rows->row[i], response).value < 1)
            return 0;
    for (size_t i = 0; !line && i < lse_table_rows(table); i++)
        if (lse_word_same(lse_table_text(table, i, column), lse_status_word(LSE_ROW_FAILED)))
            line = lse_table_line(table, i);
    return line;
}

static bool has_spare_column(const lse_layout *layout) {
    for (size_t column = 0; column < layout->width; column++)
        if (layout->field[column] == LSE_NONE)
            return true;
    return false;
}

/* A response without a column may be yet to come, or stand under a name that the study lacks. */
static bool note_omissions(lse_rows *rows, const lse_layout *layout, const lse_table *table,
                           bool pasted, lse_error *error) {
    char absent[LSE_MESSAGE_SIZE / 4], text[3 * LSE_MESSAGE_SIZE];
    snprintf(text, LSE_MESSAGE_SIZE, "%s", lse_table_skipped(table));
    bool spare = has_spare_column(layout);
    if (!layout->settings_only && (spare || !layout->by_run) &&
        *lse_layout_absent(layout, absent, sizeof absent))
        lse_list_add(text, sizeof text, ". ", "%s has no column for %s%s", lse_table_file(table),
                     absent,
                     !spare   ? ""
                     : pasted ? "; if one has another name, correct its header"
                              : "; if one has another name, add --column NAME=HEADER");
    size_t line = 0;
    for (size_t r = 0; !line && r < layout->study->responses; r++)
        line = find_doubtful_failure(rows, layout, table, r);
    if (line)
        lse_list_add(text, sizeof text, ". ",
                     "%s:%zu: 'failed' means that the run gave no result; if the specimen did not "
                     "pass, write 'fail'",
                     lse_table_file(table), line);
    return lse_rows_set_skipped(rows, text, error);
}

/* From the file `name`, or from text if that is not NULL. */
static lse_rows *read_table(const lse_study *study, const char *name, const char *text,
                            size_t length, const lse_import_options *options, bool settings_only,
                            lse_error *error) {
    lse_layout layout;
    bool ok = lse_layout_init(&layout, study, error);
    layout.foreign = !settings_only;
    layout.settings_only = settings_only;
    layout.knows_runs = options->logged;
    for (size_t i = 0; ok && i < options->column_count; i++)
        ok = lse_layout_rename(&layout, options->columns[i], error);
    lse_table_options reading = lse_layout_options(&layout);
    reading.encoding = options->encoding;
    reading.encoding_option = text ? "" : NULL;
    reading.is_label = lse_study_has_label;
    reading.context = study;
    /* A table to replay may have a row for every cell. */
    if (study->cells > reading.max_rows)
        reading.max_rows = study->cells;
    reading.result_count = reading.expected_count - study->factors;
    reading.sheet = options->sheet;
    if (ok && options->wide)
        ok = (reading.matrix = lse_wide_matrix(&layout, options->wide, error)) != NULL;
    lse_table *table = NULL;
    if (ok)
        table = text ? lse_table_parse(text, length, name, &reading, error)
                     : lse_table_read(name, &reading, error);
    lse_row *decoded = NULL;
    if (table && lse_layout_find(&layout, table, error))
        decoded = lse_table_decode(&layout, table, options->logged, &layout.arena, error);
    else if (table && !options->wide && !text)
        lse_wide_hint(study, table, error);
    size_t count = decoded ? drop_remarks(study, decoded, lse_table_rows(table)) : 0;
    lse_rows *rows = decoded ? lse_rows_snapped(study, decoded, count, error) : NULL;
    if (rows)
        rows->by_run = layout.by_run;
    if (rows && (!note_omissions(rows, &layout, table, text, error) ||
                 (!options->force && !rows->by_run &&
                  !check_plausible(study, rows, lse_table_file(table), error)))) {
        lse_rows_free(rows);
        rows = NULL;
    }
    lse_table_free(table);
    lse_arena_free(&layout.arena);
    return rows;
}

static const lse_import_options no_options = {0};

/* Each sheet of a workbook counts as a file. 0 for a pipe. */
static uint32_t file_number(const char *path, const char *sheet) {
    char *full = realpath(path, NULL);
    uint32_t number = full ? lse_crc32(full, strlen(full)) : 0;
    free(full);
    return number && sheet ? number ^ lse_crc32(sheet, strlen(sheet)) : number;
}

lse_rows *lse_rows_read(const lse_study *study, const char *path, const lse_import_options *options,
                        lse_error *error) {
    lse_rows *rows =
        read_table(study, path, NULL, 0, options ? options : &no_options, false, error);
    if (rows && strcmp(path, "-") != 0)
        lse_rows_set_file(rows, file_number(path, options ? options->sheet : NULL));
    return rows;
}

lse_rows *lse_settings_read(const lse_study *study, const char *path,
                            const lse_import_options *options, lse_error *error) {
    return read_table(study, path, NULL, 0, options ? options : &no_options, true, error);
}

/* The length of the line at the start of text; *next is where the line after it starts. */
static size_t line_length(const char *text, const char *end, const char **next) {
    size_t left = (size_t)(end - text), length = lse_line_end(text, 0, left);
    *next = text + length + lse_newline_length(text, length, left);
    return length;
}

/* Reads until the block has shown a header or its decimal mark, which its first row may need. */
static void look_ahead(lse_stream *stream, const char *text, const char *end) {
    for (size_t lines = 0; text < end && !stream->headed && !stream->decimal && lines < 1000;
         lines++) {
        const char *line = text;
        size_t length = line_length(line, end, &text);
        lse_row row;
        lse_stream_line(stream, line, length, &row, NULL);
    }
}

static bool read_lines(lse_stream *stream, const char *text, const char *end, lse_rows **rows,
                       lse_error *error) {
    for (size_t number = 1; text < end; number++) {
        const char *line = text;
        size_t length = line_length(line, end, &text);
        lse_row row;
        lse_stream_result result = lse_stream_line(stream, line, length, &row, error);
        row.line = number;
        if (result == LSE_STREAM_BAD) {
            lse_error_prefix(error, "line %zu: ", number);
            return false;
        }
        if (result == LSE_STREAM_ROW && !lse_rows_push(rows, &row, error))
            return false;
        if (!lse_rows_within_limit((*rows)->count, error))
            return false;
    }
    return (*rows)->count || LSE_FAIL(error, LSE_BAD_INPUT, "the text holds no measurement");
}

lse_rows *lse_rows_parse(const lse_study *study, const char *text, size_t length,
                         const lse_import_options *options, lse_error *error) {
    options = options ? options : &no_options;
    lse_stream *scout = lse_stream_new(study, error), *stream = lse_stream_new(study, error);
    lse_rows *rows = NULL;
    if (scout && stream) {
        scout->force = stream->force = options->force;
        scout->knows_runs = options->logged;
        look_ahead(scout, text, text + length);
        stream->decimal = scout->decimal;
        if (options->column_count || options->encoding ||
            (scout->headed && scout->separator != ' ')) {
            rows = read_table(study, "pasted text", text, length, options, false, error);
        } else if ((rows = lse_rows_new(study, NULL, 0, error)) &&
                   !read_lines(stream, text, text + length, &rows, error)) {
            lse_rows_free(rows);
            rows = NULL;
        }
    }
    lse_stream_free(scout);
    lse_stream_free(stream);
    return rows;
}
