/* Settings in a list: a column for each factor. */
#ifndef TUI_COLUMNS_H
#define TUI_COLUMNS_H

#include "tui/app.h"

enum { TUI_MAX_COLUMNS = 24 };

/* One column a factor, for as many as fit. */
typedef struct {
    size_t first, count; /* of the factors */
    int width[TUI_MAX_COLUMNS];
    int fraction[TUI_MAX_COLUMNS]; /* the most columns from a decimal point on, to line them up */
    int gap, total;                /* the total has a gap after each */
} tui_columns;

/* Columns for `count` factors from `first`, as narrow as they must be to fit `room`. */
tui_columns tui_columns_fit(const tui_app *app, size_t first, size_t count, int room);
/* Columns for the design factors. If not all fit it keeps the last, in which neighbours differ. */
tui_columns tui_columns_fit_designs(const tui_app *app, int room);
void tui_columns_titles(const tui_app *app, const tui_columns *columns, tui_area area, int y,
                        int x);
/* If a name is wider than its column, every other title moves up a line to make room. */
void tui_columns_tall_titles(const tui_app *app, const tui_columns *columns, tui_area area, int y);
/* Returns the column after it. */
int tui_columns_setting(const tui_app *app, const tui_columns *columns, const double *setting,
                        tui_area area, int y, int x, tui_style style);
/* A design's levels. Those that repeat the design `above` (or LSE_NONE) are dimmed. */
void tui_columns_design(const tui_app *app, const tui_columns *columns, size_t design, size_t above,
                        tui_area area, int y);

#endif
