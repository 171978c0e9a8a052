/* Lab time on the screen. */
#ifndef LSE_TUI_COSTS_H
#define LSE_TUI_COSTS_H

#include "tui/view.h"

bool tui_has_costs(const tui_app *app);
/* What the cursor's run costs, how long the stay is, and what has been spent. */
void tui_draw_costs(tui_app *app, tui_area line);

/* Whether histories are drawn against cost, and not against measurements. */
bool tui_by_cost(const tui_app *app);
void tui_toggle_by_cost(tui_app *app);

#define TUI_BY_COST_ACTION                                                                         \
    {                                                                                              \
        {'c'}, NULL, "cost or runs", "Draw the history against cost, or against measurements",     \
            tui_toggle_by_cost, tui_has_costs                                                      \
    }

#endif
