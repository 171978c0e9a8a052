/* How the grid is laid out in its area, shared by the view and the painter of its cells. */
#ifndef TUI_GRID_H
#define TUI_GRID_H

#include "tui/layers.h"
#include "tui/listing.h"

/* A tile is what one cell, or in an overview one block of cells, is drawn as. */
typedef struct {
    tui_layer layer;
    const tui_listing *list;
    const tui_checks *checks; /* NULL until they are ready */
    tui_columns labels;
    tui_area cells;
    bool numbers;
    int tile_width;
    size_t designs_a_line, environments_a_tile;
    size_t lines, tiles;           /* in the whole grid */
    size_t first_line, first_tile; /* in sight */
} tui_grid;

/* grid_heads.c */
int tui_grid_head_lines(const lse_study *study);
void tui_grid_heads(const tui_app *app, const tui_grid *grid, tui_area area);

/* grid_cells.c */
/* The glyph for what the log has of a response in a cell, or "". checks may be NULL. */
const char *tui_cell_glyph(const tui_app *app, const tui_checks *checks, size_t response,
                           size_t cell);
void tui_grid_paint(tui_app *app, const tui_grid *grid);
/* Draws what each mark means from column x, as far as they fit. */
void tui_grid_marks_legend(const tui_app *app, const tui_grid *grid, tui_area line, int x);

#endif
