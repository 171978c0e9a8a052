#include "table/records.h"

#include "base/lines.h"
#include "base/number.h"
#include "base/words.h"

#include <csv.h>
#include <string.h>

enum { STRIDE = 8, MOST_COLUMNS = 100000 };

typedef struct {
    lse_records *records;
    bool filled, ended, out_of_memory;
} splitter;

static void add_field(void *field, size_t length, void *context) {
    splitter *split = context;
    lse_records *records = split->records;
    const char *text = length ? lse_trim(field, &length) : "";
    size_t start = records->text.count;
    char *copy = lse_grow(&records->text, length + 1, 1);
    records->offsets.count = records->fields / STRIDE;
    uint32_t *offset = lse_grow(&records->offsets, 1, sizeof *offset);
    if (!copy || !offset) {
        split->out_of_memory = true;
        return;
    }
    if (records->fields++ % STRIDE == 0)
        *offset = (uint32_t)start;
    memcpy(copy, text, length);
    copy[length] = '\0';
    split->filled |= length > 0;
}

static void end_record(int terminator, void *context) {
    (void)terminator;
    ((splitter *)context)->ended = true;
}

static void start_parser(struct csv_parser *parser, const lse_table_source *source,
                         unsigned char options) {
    csv_init(parser, options);
    csv_set_delim(parser, (unsigned char)source->separator);
    /* libcsv grows its buffer by this much at a time, however long a field gets. */
    csv_set_blk_size(parser, 128 + (source->end - source->begin) / 256);
}

/* A stray quote within a line is harmless, but one that runs on would swallow the rows below. */
static bool quotes_are_paired(const lse_table_source *source, size_t end) {
    struct csv_parser parser;
    start_parser(
        &parser,
        &(lse_table_source){.begin = source->begin, .end = end, .separator = source->separator},
        CSV_STRICT | CSV_STRICT_FINI);
    size_t length = end - source->begin;
    const char *text = source->bytes + source->begin;
    bool paired = csv_parse(&parser, text, length, NULL, NULL, NULL) == length &&
                  csv_fini(&parser, NULL, NULL, NULL) == 0;
    csv_free(&parser);
    return paired;
}

/* In pieces, so that a line of nothing but separators is refused before it fills the memory. */
static bool feed(struct csv_parser *parser, splitter *split, const char *text, size_t length,
                 size_t first_field, lse_error *error) {
    while (length) {
        size_t piece = length < MOST_COLUMNS ? length : MOST_COLUMNS;
        if (csv_parse(parser, text, piece, add_field, end_record, split) != piece ||
            split->out_of_memory)
            return LSE_NO_MEMORY(error);
        if (split->records->fields - first_field > MOST_COLUMNS)
            return LSE_FAIL(error, LSE_BAD_INPUT, "too many columns: the limit is %d",
                            MOST_COLUMNS);
        text += piece;
        length -= piece;
    }
    return true;
}

/* libcsv tells no positions, so it gets one line at a time. */
static bool split_record(struct csv_parser *parser, lse_records *records, lse_table_source *source,
                         lse_error *error) {
    size_t first_field = records->fields, first_byte = records->text.count;
    size_t at = source->begin, end = 0, lines = 0;
    splitter split = {.records = records};
    do {
        const char *bytes = source->bytes;
        end = lse_line_end(bytes, at, source->end);
        size_t next = end + lse_newline_length(bytes, end, source->end);
        if (!feed(parser, &split, bytes + at, next - at, first_field, error) ||
            (next == end && !feed(parser, &split, "\n", 1, first_field, error)))
            return false;
        at = next;
        lines++;
    } while (!split.ended && lse_source_has(source, at));
    if (!split.ended || (lines > 1 && !quotes_are_paired(source, end)))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "a quote (\") opens a field and does not close it; close or remove it");
    if (split.filled) {
        lse_record record = {(uint32_t)first_field, (uint32_t)(records->fields - first_field),
                             (uint32_t)source->line, (uint32_t)source->begin, (uint32_t)end};
        if (!lse_append(&records->records, &record, sizeof record))
            return LSE_NO_MEMORY(error);
    } else {
        records->fields = first_field;
        records->text.count = first_byte;
    }
    source->begin = at;
    source->line += lines;
    return true;
}

bool lse_records_split(lse_records *records, lse_table_source *source, size_t most,
                       lse_error *error) {
    struct csv_parser parser;
    start_parser(&parser, source, CSV_REPALL_NL);
    bool ok = true;
    while (ok && records->records.count < most && lse_source_has(source, source->begin)) {
        size_t empty_line = lse_newline_length(source->bytes, source->begin, source->end);
        source->begin += empty_line;
        source->line += empty_line > 0;
        ok = empty_line || split_record(&parser, records, source, error);
    }
    csv_free(&parser);
    return ok;
}

bool lse_records_add(lse_records *records, const char *const *fields, size_t count, size_t line) {
    lse_record record = {(uint32_t)records->fields, (uint32_t)count, .line = (uint32_t)line};
    splitter split = {.records = records};
    for (size_t i = 0; i < count; i++)
        add_field((char *)fields[i], strlen(fields[i]), &split);
    return !split.out_of_memory && lse_append(&records->records, &record, sizeof record);
}

void lse_records_free(lse_records *records) {
    free(records->text.items);
    free(records->offsets.items);
    free(records->records.items);
    *records = (lse_records){0};
}

const char *lse_record_field(const lse_records *records, const lse_record *record, size_t column) {
    if (column >= record->fields)
        return "";
    size_t field = record->first_field + column;
    const char *text = records->text.items;
    text += ((const uint32_t *)records->offsets.items)[field / STRIDE];
    for (size_t skipped = field % STRIDE; skipped; skipped--)
        text += strlen(text) + 1;
    return text;
}

bool lse_records_equal(const lse_records *records, const lse_record *a, const lse_record *b) {
    if (a->fields != b->fields)
        return false;
    for (size_t i = 0; i < a->fields; i++)
        if (strcmp(lse_record_field(records, a, i), lse_record_field(records, b, i)) != 0)
            return false;
    return true;
}

lse_census lse_record_census(const lse_records *records, const lse_record *record) {
    lse_census census = {0};
    const char *field = lse_record_field(records, record, 0);
    for (size_t column = 0; column < record->fields; column++, field += strlen(field) + 1) {
        if (!*field)
            continue;
        census.filled++;
        census.numbers += lse_is_number(field);
        census.width = column + 1;
    }
    return census;
}
