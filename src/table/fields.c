/* Looking things up in a table that has been read. */
#include "base/words.h"
#include "table/parts.h"

#include <string.h>

const char *lse_table_skipped(const lse_table *table) {
    return table->skipped;
}

const char *lse_table_sheet(const lse_table *table) {
    return table->sheet;
}

size_t lse_table_rows(const lse_table *table) {
    return table->records.records.count;
}

size_t lse_table_columns(const lse_table *table) {
    return table->columns;
}

const char *lse_table_header(const lse_table *table, size_t column) {
    return table->column[column].header;
}

const char *lse_table_name(const lse_table *table, size_t column) {
    return table->column[column].name;
}

const char *lse_table_unit(const lse_table *table, size_t column) {
    return table->column[column].unit;
}

const char *lse_table_text(const lse_table *table, size_t row, size_t column) {
    return lse_record_field(&table->records, lse_record_at(&table->records, row), column);
}

size_t lse_table_line(const lse_table *table, size_t row) {
    return lse_record_at(&table->records, row)->line;
}

bool lse_field_is_sound(const char *text, lse_error *error) {
    static const char *const faults[] = {"#DIV/0!", "#N/A",    "#NAME?",  "#NULL!", "#NUM!",
                                         "#REF!",   "#VALUE!", "#SPILL!", "#CALC!", NULL};
    if (*text != '#')
        return true;
    if (!strcmp(text, LSE_UNCALCULATED))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "the cell holds a formula without its value; open the workbook in a "
                        "spreadsheet, recalculate it and save it");
    return !lse_word_among(text, faults) ||
           LSE_FAIL(error, LSE_BAD_INPUT,
                    "'%s' is not a number but a spreadsheet's error; mend the cell's formula",
                    text);
}

bool lse_table_number_text(const lse_table *table, size_t column, const char *text,
                           const char *unit, double *value, lse_error *error) {
    static const lse_column unknown = {0};
    const lse_column *about = column < table->columns ? &table->column[column] : &unknown;
    if (!lse_is_percentage(text))
        return lse_field_is_sound(text, error) && lse_number_read(text, about->marks, value, error);
    if (!lse_unit_same(unit, "%"))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "'%.60s' is not a number but a percentage; give it the unit \"%%\" in the "
                        "study, or write the number alone",
                        text);
    if (about->fractions)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "'%.60s' stands among numbers such as 0.3, which may be 30%% or 0.3%%; "
                        "write them all with the sign, or all without",
                        text);
    return lse_percent_read(text, about->marks, value, error);
}

bool lse_table_share(const lse_table *table, size_t row, size_t column, double *value,
                     lse_error *error) {
    const char *text = lse_table_text(table, row, column);
    return lse_field_is_sound(text, error) &&
           lse_share_read(text, table->column[column].marks, value, error);
}

bool lse_table_blame(const lse_table *table, size_t row, size_t column, lse_error *error) {
    size_t line = lse_table_line(table, row);
    if (column < table->columns && *table->column[column].name)
        lse_error_prefix(error, "%s:%zu: column %.80s: ", table->file, line,
                         table->column[column].name);
    else
        lse_error_prefix(error, "%s:%zu: column %zu: ", table->file, line, column + 1);
    return false;
}

bool lse_table_number(const lse_table *table, size_t row, size_t column, double *value,
                      lse_error *error) {
    return lse_table_number_text(table, column, lse_table_text(table, row, column),
                                 column < table->columns ? table->column[column].unit : "", value,
                                 error) ||
           lse_table_blame(table, row, column, error);
}

bool lse_row_is_trusted(const lse_table *table, const lse_table_options *options, size_t row,
                        size_t column) {
    for (; options->stamp_columns && column < table->columns; column++)
        if (lse_starts_like_number(lse_table_text(table, row, column)) &&
            lse_word_among(table->column[column].header, options->stamp_columns))
            return true;
    return lse_table_line(table, row) <= options->trusted_lines;
}

uint64_t lse_table_row_shape(const lse_table *table, size_t row) {
    uint64_t shape = 0;
    for (size_t i = 0; i < table->columns; i++) {
        const char *field = lse_table_text(table, row, i);
        lse_kind kind = lse_kind_of_field(field);
        unsigned detail =
            kind == LSE_NUMBER ? strchr(field, '.') != NULL : lse_statistic_naming(field);
        shape = (shape + 1 + kind + (uint64_t)LSE_KINDS * detail) * 0x100000001B3u;
    }
    return shape;
}

lse_dialect lse_table_dialect(const lse_table *table) {
    return table->dialect;
}

static lse_byte_span span_of(const lse_record *record) {
    return (lse_byte_span){record->begin, record->end};
}

lse_byte_span lse_table_header_span(const lse_table *table) {
    return span_of(&table->header);
}

lse_byte_span lse_table_row_span(const lse_table *table, size_t row) {
    return span_of(lse_record_at(&table->records, row));
}

size_t lse_table_header_line(const lse_table *table) {
    return table->header.line;
}

const char *lse_table_file(const lse_table *table) {
    return table->file;
}
