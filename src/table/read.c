#include "base/disk.h"
#include "base/lines.h"
#include "base/words.h"
#include "table/block.h"
#include "table/input.h"
#include "table/matrix.h"

#include <string.h>
#include <unistd.h>

enum { STEP = 1 << 14 }; /* records */

static const char kind[] = "a table";
static const lse_table_options defaults = {0};

static lse_table *new_table(const char *name, lse_error *error) {
    lse_table *table = calloc(1, sizeof *table);
    if (table && (table->file = lse_arena_text(&table->arena, name)))
        return table;
    free(table);
    lse_error_no_memory(error);
    return NULL;
}

void lse_table_free(lse_table *table) {
    if (!table)
        return;
    lse_records_free(&table->records);
    lse_arena_free(&table->arena);
    free(table);
}

static bool make_columns(lse_table *table, size_t count, char decimal,
                         const lse_table_options *options, lse_error *error) {
    return lse_table_name_columns(table, count, options, error) &&
           lse_table_weigh_marks(table, decimal, error);
}

static bool is_comment(const lse_table *table, const lse_record *record) {
    const char *first = lse_record_field(&table->records, record, 0);
    if (first[0] != '#' || (first[1] != ' ' && first[1] != '\0'))
        return false;
    lse_census census = lse_record_census(&table->records, record);
    return census.numbers == 0 && (census.filled == 1 || record->fields != table->header.fields);
}

/* The row of units may follow comments, or a row that describes the columns. */
static size_t find_units(const lse_table *table) {
    const lse_records *records = &table->records;
    size_t index = 1;
    while (index < records->records.count && is_comment(table, lse_record_at(records, index)))
        index++;
    if (index + 1 < records->records.count &&
        !lse_record_census(records, lse_record_at(records, index)).numbers &&
        !lse_record_has_sure_unit(records, index) && lse_record_has_sure_unit(records, index + 1))
        return index + 1;
    return lse_records_are_units(records, index, true) ? index : LSE_NONE;
}

static void take_heads(lse_table *table, bool units_first) {
    const lse_records *records = &table->records;
    table->header = *lse_record_at(records, units_first);
    size_t units = units_first ? 0 : find_units(table);
    if (units != LSE_NONE)
        table->units = *lse_record_at(records, units);
}

/* From that record on, drops the header, the units, their repeats in files that were joined, and
 * comments. */
static void keep_rows(lse_table *table, size_t first) {
    lse_records *records = &table->records;
    size_t kept = first;
    for (size_t i = first; i < records->records.count; i++) {
        const lse_record *record = lse_record_at(records, i);
        if (is_comment(table, record) || lse_records_equal(records, record, &table->header) ||
            lse_records_equal(records, record, &table->units))
            continue;
        *lse_record_at(records, kept++) = *record;
    }
    records->records.count = kept;
}

/* Leaves the columns and the rows. It goes by steps, so as to stop soon after a limit. */
static bool read_rows(lse_table *table, lse_table_source *source, const lse_table_options *options,
                      lse_error *error) {
    lse_header_place header;
    if (!lse_table_locate_header(source, table->file, options, &header, error))
        return false;
    table->dialect.separator = source->separator;
    if (!options->every_row)
        lse_table_keep_notes(table, source->bytes, source->begin, 1);
    size_t limit = options->max_rows, records = 0;
    do {
        size_t known = lse_table_rows(table);
        if (!lse_records_split(&table->records, source, known + STEP, error)) {
            lse_error_prefix(error, "%s:%zu: ", table->file, source->line);
            return false;
        }
        records += lse_table_rows(table) - known;
        if (!table->column) {
            take_heads(table, header.units_first && records > 1);
            if (!lse_table_name_columns(table, table->header.fields, options, error))
                return false;
        }
        keep_rows(table, known);
        if (limit && (lse_table_rows(table) > limit || records > lse_most_records(limit)))
            return LSE_FAIL(error, LSE_BAD_INPUT, "%s has too many rows: the limit is %s",
                            table->file, LSE_COUNT_TEXT(limit));
        if (options->admit && records >= STEP && !options->admit(options->watch, table, error))
            return false;
    } while (lse_source_has(source, source->begin));
    return true;
}

/* "t.csv: skipped 2 rows that are not data: line 6 (Mean), line 7 (SD)" */
static void describe_skipped(lse_table *table, const bool *skip, size_t count) {
    enum { LISTED = 8, SHOWN = 32 };
    char label[SHOWN];
    LSE_TABLE_MENTION(table, "%.300s: skipped %zu row%s not data:", table->file, count,
                      count == 1 ? " that is" : "s that are");
    for (size_t row = 0, listed = 0; listed < count && listed < LISTED; row++) {
        if (!skip[row])
            continue;
        const char *lead = lse_table_text(table, row, lse_row_lead(table, row));
        lse_list_add(table->skipped, sizeof table->skipped, listed++ ? ", " : " ",
                     "line %zu (%s%s)", lse_table_line(table, row),
                     lse_printable(lead, label, sizeof label), strlen(lead) >= SHOWN ? "..." : "");
    }
    if (count > LISTED)
        lse_list_add(table->skipped, sizeof table->skipped, " and ", "%zu more", count - LISTED);
}

static bool drop_skipped(lse_table *table, const char *bytes, const bool *skip, lse_error *error) {
    size_t rows = lse_table_rows(table), count = 0;
    for (size_t row = 0; row < rows; row++)
        count += skip[row];
    if (!count)
        return true;
    describe_skipped(table, skip, count);
    for (size_t row = 0, kept = 0; row < rows; row++) {
        const lse_record *record = lse_record_at(&table->records, row);
        if (skip[row])
            lse_table_keep_notes(table, bytes + record->begin, record->end - record->begin,
                                 record->line);
        else
            *lse_record_at(&table->records, kept++) = *record;
    }
    table->records.records.count -= count;
    return lse_table_weigh_marks(table, '\0', error);
}

static bool keep_block(lse_table *table, const char *bytes, const lse_table_options *options,
                       lse_error *error) {
    size_t rows = lse_table_rows(table);
    lse_block_search search = {table, options, rows, calloc(rows + 1, sizeof(bool)), error};
    bool ok = search.skip ? (options->every_row || lse_mark_examples(&search)) &&
                                lse_mark_summaries(&search) &&
                                (options->every_row || lse_mark_remarks(&search)) &&
                                drop_skipped(table, bytes, search.skip, error)
                          : LSE_NO_MEMORY(error);
    free(search.skip);
    return ok;
}

static bool read_text(lse_table *table, lse_table_input *input, const lse_table_options *options,
                      lse_error *error) {
    bool ok = !input->fault.code && read_rows(table, &input->source, options, error);
    if (input->fault.code)
        return LSE_FAIL(error, input->fault.code, "%s", input->fault.message);
    if (!ok || !lse_table_weigh_marks(table, '\0', error))
        return false;
    const char *bytes = input->source.bytes;
    size_t end = table->header.end, ending = lse_newline_length(bytes, end, input->source.end);
    table->dialect.newline = ending == 2 ? "\r\n" : ending && bytes[end] == '\r' ? "\r" : "\n";
    const lse_level_heading *levels =
        options->matrix ? lse_matrix_find(table, bytes, options, error) : NULL;
    if ((options->matrix && !levels) ||
        !((levels && !*table->column->header) || lse_table_check_header(table, error)) ||
        !lse_table_check_quotes(table, bytes, options, error) ||
        !keep_block(table, bytes, options, error) || !lse_table_check_widths(table, error) ||
        !lse_table_check_commas(table, bytes, options, error))
        return false;
    if (levels && (!lse_matrix_unfold(table, levels, options, error) ||
                   !make_columns(table, table->header.fields, '\0', options, error)))
        return false;
    lse_table_note_percentages(table);
    return !table->arena.failed || LSE_NO_MEMORY(error);
}

static lse_table *read_table(lse_disk_input *file, const lse_table_options *options,
                             lse_error *error) {
    options = options ? options : &defaults;
    lse_table *table = new_table(file->name, error);
    if (!table)
        return NULL;
    lse_table_input input;
    bool ok = lse_table_input_start(&input, table, file, options, error) &&
              read_text(table, &input, options, error);
    free(input.text.items);
    if (!ok)
        lse_table_free(table);
    return ok ? table : NULL;
}

lse_table *lse_table_parse(const char *bytes, size_t length, const char *name,
                           const lse_table_options *options, lse_error *error) {
    lse_disk_input whole = {.name = name, .bytes = (char *)bytes, .length = length, .ended = true};
    return lse_disk_within_limit(name, kind, LSE_MAX_TABLE_BYTES, length, error)
               ? read_table(&whole, options, error)
               : NULL;
}

lse_table *lse_table_read(const char *path, const lse_table_options *options, lse_error *error) {
    bool piped = !strcmp(path, "-");
    lse_disk_input input = {piped ? STDIN_FILENO : lse_disk_open(path, error),
                            piped ? "standard input" : path, kind, .limit = LSE_MAX_TABLE_BYTES};
    if (input.file < 0)
        return NULL;
    lse_table *table = read_table(&input, options, error);
    if (!piped)
        close(input.file);
    free(input.bytes);
    return table;
}

lse_table *lse_table_split(const char *text, size_t length, lse_dialect dialect, lse_error *error) {
    lse_table_source source = {
        .bytes = text, .end = length, .line = 1, .separator = dialect.separator};
    lse_table *table = new_table("input", error);
    if (!table)
        return NULL;
    table->dialect = dialect;
    if (lse_disk_within_limit("the line", kind, LSE_MAX_TABLE_BYTES, length, error) &&
        lse_table_check_text(text, 0, length, NULL, "", error) &&
        lse_records_split(&table->records, &source, 2, error)) {
        size_t rows = lse_table_rows(table);
        if (rows > 1)
            lse_error_set(error, LSE_BAD_INPUT, "the line holds a line break outside quotes");
        else if (make_columns(table, rows ? lse_record_at(&table->records, 0)->fields : 0,
                              dialect.decimal, &defaults, error))
            return table;
    }
    lse_table_free(table);
    return NULL;
}
