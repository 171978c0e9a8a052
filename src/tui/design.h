/* The cursor's design across the environments, as a plot of one response or a table of all. */
#ifndef TUI_DESIGN_H
#define TUI_DESIGN_H

#include "tui/app.h"

/* Its environments are in the order of the picture. */
typedef struct {
    present_combinations environments;
    const char *const *name;
    const char *title;
    size_t count, first_cell, own; /* the cursor's place among them */
} tui_design;

tui_design tui_design_at_cursor(const tui_app *app, const present_subject *of);
/* Of the response in focus. */
void tui_design_plot(tui_app *app, present_subject of, const tui_design *design, tui_area area);
/* A line of heads, and one for each response. Returns the columns that it takes. */
int tui_design_table(tui_app *app, const present_subject *of, const tui_design *design,
                     tui_area area);

#endif
