/* The step that makes a workbook's sheet the text of a table, with one line a row. */
#ifndef LSE_TABLE_WORKBOOK_WORKBOOK_H
#define LSE_TABLE_WORKBOOK_WORKBOOK_H

#include "table/parts.h"

/* No space, which would be trimmed, and not one that tells how numbers are written. */
enum { LSE_SHEET_SEPARATOR = '|' };

/* Whether the bytes start as a spreadsheet's own file does, of any kind. */
bool lse_is_workbook(const char *bytes, size_t length);
/* Chooses the sheet and adds its rows to `text`, which the caller frees. Sets the table's file,
 * sheet, format_units and skipped. */
bool lse_workbook_rows(lse_table *table, const char *bytes, size_t length,
                       const lse_table_options *options, lse_growing *text, lse_error *error);

#endif
