/* Rows whose fields a stray separator or a stray quote has moved. */
#include "base/words.h"
#include "table/parts.h"

#include <string.h>

static bool refuse_width(const lse_table *table, const lse_record *record, size_t named,
                         lse_error *error) {
    return LSE_FAIL(error, LSE_BAD_INPUT,
                    "%s:%u: this row has %zu fields, but the header on line %u names %zu; %sgive "
                    "every column a header",
                    table->file, record->line, (size_t)record->fields, table->header.line, named,
                    table->dialect.separator == ','
                        ? "put quotes round a decimal comma (\"22,6\") or text with a comma, or "
                        : "put quotes round text that holds a separator, or ");
}

bool lse_table_check_widths(const lse_table *table, lse_error *error) {
    const lse_records *records = &table->records;
    size_t named = lse_record_census(records, &table->header).width;
    const lse_record *wide = NULL;
    for (size_t row = 0; !wide && row < lse_table_rows(table); row++) {
        const lse_record *record = lse_record_at(records, row);
        if (record->fields > table->header.fields &&
            lse_record_census(records, record).width > named)
            wide = record;
    }
    return !wide || refuse_width(table, wide, named, error);
}

/* Whether a line would be a row of this table if its quotes were plain text. */
static bool is_row_without_quotes(const lse_table *table, const char *line, const char *end) {
    size_t column = 0, numbers = 0;
    bool ditto = false;
    for (const char *at = line; at <= end; column++) {
        const char *stop = memchr(at, table->dialect.separator, (size_t)(end - at));
        size_t length = (size_t)((stop ? stop : end) - at);
        const char *text = lse_trim(at, &length);
        char field[LSE_NUMBER_SIZE];
        snprintf(field, sizeof field, "%.*s", (int)length, text);
        ditto |= !strcmp(field, "\"");
        if (column < table->columns && table->column[column].needed)
            numbers += lse_kind_of_field(field) == LSE_NUMBER;
        at = (stop ? stop : end) + 1;
    }
    for (size_t missing = column; missing < table->columns; missing++)
        if (table->column[missing].needed)
            return false;
    return column > 1 && (numbers || (ditto && column == table->columns));
}

static bool swallows_rows(const lse_table *table, const char *text, const char *end) {
    size_t rows = 0;
    for (const char *line = text, *at = text; at <= end && rows < 2; at++)
        if (at == end || *at == '\n' || *at == '\r') {
            if (at == end && line == text)
                return false;
            rows += is_row_without_quotes(table, line, at);
            line = at + 1;
        }
    return rows > 1;
}

/* Two ditto marks side by side make one field of the separator between them. */
static bool swallows_separator(const lse_table *table, const lse_record *record) {
    for (size_t i = 0; record->fields < table->header.fields && i < record->fields; i++) {
        const char *field = lse_record_field(&table->records, record, i);
        if (field[0] == table->dialect.separator && !field[1])
            return true;
    }
    return false;
}

bool lse_table_check_quotes(const lse_table *table, const char *bytes,
                            const lse_table_options *options, lse_error *error) {
    size_t rows = lse_table_rows(table);
    for (size_t row = 0; row < rows; row++) {
        const lse_record *record = lse_record_at(&table->records, row);
        bool one_line = row + 1 < rows && record[1].line == record->line + 1;
        if ((swallows_separator(table, record) ||
             (!one_line && swallows_rows(table, bytes + record->begin, bytes + record->end))) &&
            !lse_row_is_trusted(table, options, row, 0))
            return LSE_FAIL(
                error, LSE_BAD_INPUT,
                "%s:%u: a quote (\") here takes what follows, up to the next quote, into "
                "one field, and that looks like more data; if it is a ditto mark, write "
                "the value out",
                table->file, record->line);
    }
    return true;
}
