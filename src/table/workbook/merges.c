#include "table/workbook/merges.h"

#include "table/parts.h"

static int by_place(const void *a, const void *b) {
    return lse_place_compare(*(const lse_place *)a, *(const lse_place *)b);
}

/* Among the first `count` cells; NULL if it has no value. */
static lse_sheet_cell *cell_at(const lse_sheet_grid *grid, size_t count, lse_place place) {
    return count ? bsearch(&place, grid->cells.items, count, sizeof(lse_sheet_cell), by_place)
                 : NULL;
}

static const char *text_at(const lse_sheet_grid *grid, size_t count, const lse_book *book,
                           lse_place place) {
    const lse_sheet_cell *cell = cell_at(grid, count, place);
    return cell ? (const char *)book->text.items + cell->text : "";
}

/* New cells go after the first `count`, until the grid is sorted again. */
static bool put(lse_sheet_grid *grid, size_t count, const lse_book *book, lse_sheet_cell cell) {
    lse_sheet_cell *old = cell_at(grid, count, cell.place);
    if (old)
        old->text = cell.text;
    return old || lse_append(&grid->cells, &cell, sizeof cell) ||
           LSE_NO_MEMORY(book->package.error);
}

static void sort_cells(lse_sheet_grid *grid, size_t sorted) {
    if (grid->cells.count > sorted)
        qsort(grid->cells.items, grid->cells.count, sizeof(lse_sheet_cell), by_place);
}

static bool row_has_number(const lse_sheet_grid *grid, size_t count, const lse_book *book,
                           const lse_sheet_cell *cell) {
    const lse_sheet_cell *cells = grid->cells.items;
    uint32_t row = cell->place.row;
    while (cell > cells && cell[-1].place.row == row)
        cell--;
    for (; cell < cells + count && cell->place.row == row; cell++)
        if (lse_is_number((const char *)book->text.items + cell->text))
            return true;
    return false;
}

/* Whether one of a row's merges heads several columns, each with a cell of its own below. */
static bool has_group_heading(const lse_sheet_grid *grid, size_t count, const lse_book *book,
                              const lse_merge *merge, const lse_merge *end) {
    for (; merge < end; merge++) {
        const lse_sheet_cell *heading = cell_at(grid, count, merge->first);
        if (heading && merge->first.row == merge->last.row &&
            merge->first.column < merge->last.column &&
            cell_at(grid, count, (lse_place){merge->first.row + 1, merge->first.column + 1}))
            return !row_has_number(grid, count, book, heading);
    }
    return false;
}

bool lse_merges_lower_names(lse_sheet_grid *grid, const lse_book *book) {
    size_t count = grid->cells.count;
    if (!grid->merges.count)
        return true;
    qsort(grid->merges.items, grid->merges.count, sizeof(lse_merge), by_place);
    lse_merge *merge = grid->merges.items, *end = merge + grid->merges.count;
    while (merge < end) {
        lse_merge *next_row = merge;
        while (next_row < end && next_row->first.row == merge->first.row)
            next_row++;
        bool headings = has_group_heading(grid, count, book, merge, next_row);
        for (; merge < next_row; merge++) {
            lse_sheet_cell *name = cell_at(grid, count, merge->first);
            if (!headings || !name || merge->last.row == merge->first.row)
                continue;
            lse_sheet_cell lowered = {{name->place.row + 1, name->place.column}, name->text};
            name->text += (uint32_t)strlen(text_at(grid, count, book, name->place));
            if (!put(grid, count, book, lowered))
                return false;
        }
    }
    sort_cells(grid, count);
    return true;
}

static bool heads_readings(const char *header, const lse_table_options *options) {
    size_t first = options->expected_count - options->result_count;
    for (size_t i = 0; i < options->expected_count; i++)
        if (lse_header_names(header, options->expected[i]))
            return i >= first;
    return options->matrix != NULL;
}

bool lse_merges_fill_down(lse_sheet_grid *grid, const lse_book *book, uint32_t header_row,
                          const lse_table_options *options) {
    size_t count = grid->cells.count;
    const lse_merge *merges = grid->merges.items;
    const lse_sheet_cell *cells = grid->cells.items;
    uint32_t last_row = count ? cells[count - 1].place.row : 0;
    bool *filled = calloc((size_t)last_row + 1, sizeof *filled);
    if (!filled)
        return LSE_NO_MEMORY(book->package.error);
    for (size_t i = 0; i < count; i++)
        filled[cells[i].place.row] = true;
    bool ok = true;
    double covered = 0;
    for (size_t i = 0; ok && i < grid->merges.count; i++) {
        lse_place at = merges[i].first;
        const lse_sheet_cell *first = cell_at(grid, count, at);
        if (!first || at.row <= header_row ||
            heads_readings(text_at(grid, count, book, (lse_place){header_row, at.column}), options))
            continue;
        uint32_t text = first->text;
        /* A row that holds nothing else is no row. */
        while (ok && ++at.row <= merges[i].last.row && at.row <= last_row)
            ok = lse_package_fits(&book->package, covered += sizeof *first) &&
                 (!filled[at.row] || put(grid, count, book, (lse_sheet_cell){at, text}));
    }
    free(filled);
    sort_cells(grid, count);
    return ok;
}
