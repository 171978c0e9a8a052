/* The panes of the Factors view. */
#ifndef TUI_FACTORS_H
#define TUI_FACTORS_H

#include "tui/words.h"

typedef struct {
    present_subject of;
    size_t first;        /* how far the lists are scrolled */
    size_t *most_hidden; /* raised by each pane to the lines that it has no room for */
} tui_factors;

typedef void tui_factors_pane(const tui_factors *f, tui_area area);

tui_factors_pane tui_pane_effects;
tui_factors_pane tui_pane_one_direction, tui_pane_two_directions, tui_pane_eigenvalues;
tui_factors_pane tui_pane_weights, tui_pane_second_weights, tui_pane_methods, tui_pane_corners;
tui_factors_pane tui_pane_monotone, tui_pane_notes;

#endif
