/* The cells of one sheet. */
#ifndef LSE_TABLE_WORKBOOK_CELLS_H
#define LSE_TABLE_WORKBOOK_CELLS_H

#include "table/workbook/book.h"

/* Rows and columns count from 0. */
typedef struct {
    uint32_t row, column;
} lse_place;

typedef struct {
    lse_place place;
    uint32_t text; /* where it starts in the book's */
} lse_sheet_cell;

typedef struct {
    lse_place first, last;
} lse_merge;

/* The unit that most of a column's numbers are formatted with, by Boyer and Moore's vote. */
typedef struct {
    const char *unit;
    size_t lead;
} lse_unit_vote;

/* Starts zeroed. */
typedef struct {
    lse_growing cells;        /* lse_sheet_cell: those with a value, row by row */
    lse_growing merges;       /* lse_merge */
    lse_growing units;        /* lse_unit_vote, one a column up to the last with a value */
    size_t rows, hidden_rows; /* with a value */
} lse_sheet_grid;

/* Stops after `most_rows` rows with a value. Free the grid after a failure too. */
bool lse_sheet_grid_read(lse_sheet_grid *grid, lse_book *book, const lse_worksheet *sheet,
                         size_t most_rows, bool head_only);
void lse_sheet_grid_free(lse_sheet_grid *grid);

static inline int lse_place_compare(lse_place a, lse_place b) {
    return a.row != b.row ? (a.row > b.row) - (a.row < b.row)
                          : (a.column > b.column) - (a.column < b.column);
}

#endif
