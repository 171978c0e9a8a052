/* Rows as a table: the log, the runs that await a result, or a paste. */
#ifndef LSE_TUI_ROW_TABLE_H
#define LSE_TUI_ROW_TABLE_H

#include "tui/columns.h"
#include "tui/responses.h"

/* The first column has the run numbers, or if there are none counts the rows. */
typedef struct {
    const lse_rows *rows;
    bool runs;
    int number_width;
    tui_columns factors;
    int label_width[LSE_MAX_BLOCKS], labels_width; /* with the gap after each */
    tui_reading_columns readings;
} tui_row_table;

/* For lines of that width, with the selected response in sight. */
tui_row_table tui_row_table_fit(const tui_app *app, const lse_rows *rows, size_t selected,
                                int width);
void tui_row_table_titles(const tui_app *app, const tui_row_table *table, tui_area line);
void tui_row_table_row(const tui_app *app, const tui_row_table *table, tui_area line, size_t index,
                       bool selected);
/* Puts a warning in place of the status and all that follows it. */
void tui_row_table_remark(const tui_row_table *table, tui_area line, tui_style style,
                          const char *text);

#endif
