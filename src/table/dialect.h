/* What the log needs beyond table.h to write into a file the way it was saved. */
#ifndef LSE_TABLE_DIALECT_H
#define LSE_TABLE_DIALECT_H

#include "levelset/table.h"
#include "levelset/text.h"

typedef struct {
    char separator;      /* , ; | or a tab */
    char decimal;        /* . or , (which a semicolon implies where no number shows it) */
    const char *newline; /* the header's line ending, as a string constant */
    bool bom;

} lse_dialect;

lse_dialect lse_table_dialect(const lse_table *table);

/* Offsets into the UTF-8 bytes that were parsed, a BOM included. `end` is before the line ending.
 */
typedef struct {
    size_t begin, end;
} lse_byte_span;

lse_byte_span lse_table_header_span(const lse_table *table);
lse_byte_span lse_table_row_span(const lse_table *table, size_t row);
size_t lse_table_header_line(const lse_table *table);
/* The name that the table has in messages. */
const char *lse_table_file(const lse_table *table);

/* Reads text, such as the 0,5 of <0,5, as that column's numbers are read. If `unit` is a
 * percentage, 30% is 30. The message gives the cause alone. */
bool lse_table_number_text(const lse_table *table, size_t column, const char *text,
                           const char *unit, double *value, lse_error *error);
/* Fails, with the cause alone, on a spreadsheet's error or a formula without its value. */
bool lse_field_is_sound(const char *text, lse_error *error);
/* A field that may be a percentage: 30% is 0.3. The message gives the cause alone. */
bool lse_table_share(const lse_table *table, size_t row, size_t column, double *value,
                     lse_error *error);
/* lse_table_find for a header that the user has pointed to. It is no name of the study's, so the F
 * of temp_F is a unit. */
bool lse_table_find_header(const lse_table *table, const char *header, const char *unit,
                           size_t *column, lse_error *error);
/* Puts "FILE:LINE: column NAME: " before the message. Returns false. */
bool lse_table_blame(const lse_table *table, size_t row, size_t column, lse_error *error);

/* Respells a number that lse_number_format or lse_value_format wrote with the dialect's decimal
 * mark, adding a zero where it could be taken for thousands (1,2340). Returns buffer. */
const char *lse_dialect_number(lse_dialect dialect, const char *number,
                               char buffer[LSE_NUMBER_SIZE]);

/* A table of no header and one row, or of no row if the text holds no value. The text is one line,
 * or one row's span; its columns are its fields, empty ones included. Its numbers are judged by
 * that row, and by dialect.decimal unless it is 0. Messages give the cause alone. */
lse_table *lse_table_split(const char *text, size_t length, lse_dialect dialect, lse_error *error);

/* The text with a NUL after it, which the caller frees; or NULL. */
char *lse_text_to_utf8(const char *bytes, size_t *length, const char *name, const char *encoding,
                       lse_error *error);

/* Whether a field is a unit (degC, ml/min, [any]), and whether two units are the same. */
bool lse_unit_known(const char *text);
bool lse_unit_same(const char *a, const char *b);
/* Whether text is a number with a unit or a multiplier: 10%, -40 °C, 10k, but not 316L or 2D. */
bool lse_is_quantity(const char *text);

/* Equal for rows whose fields are of the same kinds, so that a stream need only doubt a change. */
uint64_t lse_table_row_shape(const lse_table *table, size_t row);

#endif
