/* Designs as the rows of a list: their order and their filter. */
#ifndef TUI_LISTING_H
#define TUI_LISTING_H

#include "tui/columns.h"

/* Brings app->listing up to date. It always holds the cursor's design. NULL without memory. */
const tui_listing *tui_list_designs(tui_app *app);
/* A view's move: down the listing, and across the environments. */
void tui_listing_move(tui_app *app, void *state, int down, int right);
void tui_listing_sort(tui_app *app);
void tui_listing_filter(tui_app *app);
/* "best first, only H", or "". Returns buffer. */
const char *tui_listing_caption(const tui_app *app, char buffer[TUI_LINE_SIZE]);
/* "0   alpha   1" over the bars of tui_interval. */
void tui_interval_scale(tui_area area, int y, int x, int width, double alpha);

#define TUI_LISTING_ACTIONS                                                                        \
    {{'o'},                                                                                        \
     NULL,                                                                                         \
     "order",                                                                                      \
     "Order the designs: as in the study, best or undecided first",                                \
     tui_listing_sort,                                                                             \
     NULL},                                                                                        \
    {                                                                                              \
        {'c'}, NULL, "class", "Show only one class, or all", tui_listing_filter, NULL              \
    }

#endif
