#include "tui/costs.h"

#include "present/costs.h"
#include "tui/app.h"

bool tui_has_costs(const tui_app *app) {
    return app->study->costs.stated;
}

bool tui_by_cost(const tui_app *app) {
    return tui_has_costs(app) && !app->shown.by_count;
}

void tui_toggle_by_cost(tui_app *app) {
    app->shown.by_count = !app->shown.by_count;
}

/* A suggestion follows the pending runs. Any other run is made next. */
static void draw_run_cost(const tui_app *app, const lse_spending *spending, tui_area line) {
    const tui_cursor *cursor = &app->cursor;
    const lse_row *open = tui_cursor_run(app);
    if (cursor->awaiting || (open && open->status != LSE_ROW_PENDING) ||
        (!cursor->has_next && !cursor->by_hand))
        return;
    bool suggested = !open && tui_cursor_on_next(app);
    const double *before = suggested ? lse_run_before(app->rows) : spending->last;
    char cost[PRESENT_LABEL_SIZE], changes[LSE_MESSAGE_SIZE];
    present_cost(app->study, lse_run_cost(app->study, before, cursor->setting), cost);
    int x = 0;
    if (*present_changes(app->study, before, cursor->setting, changes))
        x = tui_print(line, 0, x, TUI_WARNING | TUI_BOLD, "Change %s: %s", changes, cost);
    else
        x = tui_print(line, 0, x, TUI_PLAIN, "Costs %s", cost);
    if (suggested && *cursor->stay)
        x = tui_print(line, 0, x, TUI_PLAIN, " · %s", cursor->stay);
    if (suggested && cursor->for_drift && line.width - x > 26)
        tui_text(line, 0, x, TUI_DIM, " · a repeat, to show drift");
}

void tui_draw_costs(tui_app *app, tui_area line) {
    present_subject of = {.study = app->study, .rows = app->rows, .scratch = &app->scratch};
    lse_spending spending = present_spending(&of);
    char cost[PRESENT_LABEL_SIZE];
    line.width =
        tui_right(line, 0, TUI_PLAIN, "  spent %s", present_cost(app->study, spending.spent, cost));
    draw_run_cost(app, &spending, line);
}
