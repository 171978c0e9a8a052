/* Tables as people save them. One reader serves logs, imports, replays, `table` and `samples`. */
#ifndef LEVELSET_TABLE_H
#define LEVELSET_TABLE_H

#include "text.h"

typedef struct lse_table lse_table;

/* Describes a matrix: a table with a column for each level of one factor. It is read as if it had a
 * column for that factor, one for each result, and a row for each reading. */
typedef struct {
    const char *factor, *unit; /* the unit may be "" */
    /* Whether text is one of a category's labels; NULL for a factor of numbers. */
    bool (*is_level)(const void *context, const char *text);
    const void *context;
    size_t results; /* at most LSE_MAX_RESPONSES */
    const char *const *result, *const *result_unit;
    size_t unnamed; /* the result in columns whose headers name none, or LSE_NONE */
} lse_matrix;

typedef struct {
    const char *encoding; /* an iconv name; NULL is UTF-8 */
    /* How the user names an encoding, for the message about other bytes: NULL is
     * "--encoding", and "" says that there is no way. */
    const char *encoding_option;
    /* Headers that the caller expects, if it knows any: they tell the header from a title. */
    const char *const *expected;
    size_t expected_count;
    size_t max_rows; /* a table with more is refused without being read to its end; 0: no limit */
    /* NULL, or sees a long table's head again and again as it grows, and may refuse it. That has
     * its headers and text, and still has any summaries and footnotes. */
    bool (*admit)(void *watch, const lse_table *head, lse_error *error);
    void *watch;
    /* Whether text is a category's label, if the caller knows them all. A row that holds one is no
     * footnote, and a level called Max is no statistic. */
    bool (*is_label)(const void *context, const char *text);
    const void *context;
    bool every_row;       /* as in a log: nothing is skipped, and a summary row is refused */
    size_t trusted_lines; /* rows up to this line were accepted before, and are not doubted now */
    /* NULL, or the headers of columns that a program fills, ending in NULL. A row with a number or
     * a date in one is not doubted either. */
    const char *const *stamp_columns;
    size_t result_count; /* of the expected headers, the last so many are readings, not settings */
    const char *sheet;   /* of a workbook; NULL is the first that holds the table */
    const lse_matrix *matrix; /* NULL for an ordinary table */
} lse_table_options;

/* Reads text or an .xlsx workbook. Finds the separator, the header and a row of units, and keeps
 * the block of data: no titles, empty rows, summary rows or footnotes. Fails on a row that can be
 * read in two ways. The path "-" is standard input. options may be NULL. */
lse_table *lse_table_read(const char *path, const lse_table_options *options, lse_error *error);
/* The same from memory. name stands for the file in messages. */
lse_table *lse_table_parse(const char *bytes, size_t length, const char *name,
                           const lse_table_options *options, lse_error *error);
void lse_table_free(lse_table *table);

/* Which rows, columns and sheets were left out, for the user to hear; "" if none. */
const char *lse_table_skipped(const lse_table *table);
/* The workbook's sheet that was read, or NULL for text. */
const char *lse_table_sheet(const lse_table *table);
/* How many headers are numbers of one kind, such as -40 °C and 25 °C, as in a matrix. Unless that
 * is 0, gives the first one's column and their unit, which may be "". */
size_t lse_table_level_columns(const lse_table *table, size_t *first, char unit[LSE_NUMBER_SIZE]);

size_t lse_table_rows(const lse_table *table);
size_t lse_table_columns(const lse_table *table);
/* A column's header as written; its name without the unit; its unit, or "". */
const char *lse_table_header(const lse_table *table, size_t column);
const char *lse_table_name(const lse_table *table, size_t column);
const char *lse_table_unit(const lse_table *table, size_t column);
/* Sets *column to the column of that name or header in any letter case, or to LSE_NONE. Fails if
 * two match, or if unit is not empty and the column states another. */
bool lse_table_find(const lse_table *table, const char *name, const char *unit, size_t *column,
                    lse_error *error);

/* A field without the spaces round it; "" if the row is short. */
const char *lse_table_text(const lse_table *table, size_t row, size_t column);
/* A field as a number in the table's own dialect; in a column of percentages 30% is 30. The message
 * names file, line, column and cause.
 */
bool lse_table_number(const lse_table *table, size_t row, size_t column, double *value,
                      lse_error *error);
/* The line of the file on which a row starts, from 1. */
size_t lse_table_line(const lse_table *table, size_t row);

typedef struct {
    const char *header;
    bool numeric; /* its fields are empty, or numbers as lse_number_format writes them */
    bool blank;   /* it is there to be filled in */
} lse_form_column;

/* A table for people to fill in. Its last column is for notes. */
typedef struct {
    const char *title, *remark;
    size_t columns, rows;
    const lse_form_column *column;
    const char *const *field; /* rows x columns */
} lse_form;

/* In both, text stays text: a spreadsheet runs none of it as a formula. The CSV has no title. */
void lse_form_write_csv(const lse_form *form, FILE *out);
/* Creates or replaces an .xlsx file. */
bool lse_form_write_workbook(const lse_form *form, const char *path, lse_error *error);

#endif
