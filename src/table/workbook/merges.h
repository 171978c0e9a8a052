/* A merged range keeps its value in its first cell. These put it where a reader sees it. */
#ifndef LSE_TABLE_WORKBOOK_MERGES_H
#define LSE_TABLE_WORKBOOK_MERGES_H

#include "levelset/table.h"
#include "table/workbook/cells.h"

/* Beside a heading over several columns, a name that spans both rows goes to the lower, with
 * the names of those columns. */
bool lse_merges_lower_names(lse_sheet_grid *grid, const lse_book *book);
/* Below the header, a setting holds for each row that it spans. A reading stays one reading. */
bool lse_merges_fill_down(lse_sheet_grid *grid, const lse_book *book, uint32_t header_row,
                          const lse_table_options *options);

#endif
