/* One design across the environments, as plots of its responses or a table of them. */
#ifndef TUI_DESIGN_H
#define TUI_DESIGN_H

#include "tui/app.h"

/* Its environments are in the order of the picture. */
typedef struct {
    present_combinations environments;
    const char *const *name;
    const char *title;
    size_t count, first_cell, own; /* the selected one's place among them */
} tui_design;

/* The design of a cell, with that cell's environment selected. */
tui_design tui_design_at(const present_subject *of, size_t cell);
/* Every response is in sight: in a plot of its own if all fit, and in a table if there is room for
 * both or the plots would be too small. */
void tui_design_draw(tui_app *app, const present_subject *of, const tui_design *design,
                     tui_area area);

#endif
