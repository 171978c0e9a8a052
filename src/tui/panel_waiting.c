/* The runs that await a result. The selection is the cursor, so typed values go down the list. */
#include "present/costs.h"
#include "tui/row_table.h"

#include <stdlib.h>

enum { MOST_HEIGHT = 24 };

typedef struct {
    size_t first;
    lse_rows *run; /* the one that the cursor was filling in as the list opened, or NULL */
    size_t field;
} waiting_state;

static void release(void *own) {
    lse_rows_free(((waiting_state *)own)->run);
}

void tui_open_waiting(tui_app *app) {
    waiting_state *state = tui_state(app, &tui_waiting_panel);
    const lse_row *open = tui_cursor_run(app);
    release(state);
    *state = (waiting_state){.run = open ? lse_rows_new(app->study, open, 1, NULL) : NULL,
                             .field = app->cursor.field};
    if (app->log.awaiting == 0) {
        tui_say(app, TUI_ACCENT, "No run awaits a result.");
        return;
    }
    /* A run at the cursor comes first. */
    if (!open && !app->cursor.awaiting && (open = tui_awaiting_at(app, app->cursor.setting, false)))
        tui_go_to_run(app, open);
    if (!open && !tui_step_run(app, 1))
        tui_step_run(app, -1);
    tui_rig_pause(app);
    tui_open_panel(app, &tui_waiting_panel);
}

void tui_run_command(tui_app *app) {
    lse_error error;
    const lse_row *row = NULL;
    size_t run = lse_run_parse(app->argument);
    if (!run)
        tui_say(app, TUI_ERROR, "Give the run's number, as in :run 17; w lists them.");
    else if (!lse_rows_find_run(app->rows, run, &row, &error))
        tui_complain(app, &error);
    else if (!row)
        tui_say(app, TUI_ERROR, "The log has no run %zu; w lists those that await a result.", run);
    else if (!tui_row_awaits(app->study, row))
        tui_say(app, TUI_ERROR, "Run %zu awaits no result; to change it, press L, then c or x.",
                run);
    else
        tui_go_to_run(app, row);
}

static int height(const tui_app *app) {
    return (int)(app->log.awaiting < MOST_HEIGHT ? app->log.awaiting : MOST_HEIGHT) + 2;
}

static void draw(tui_app *app, void *own, tui_area area) {
    size_t *first = &((waiting_state *)own)->first, place = 0, selected = 0;
    const lse_rows *rows = app->rows;
    const lse_row *open = tui_cursor_run(app);
    for (const lse_row *row = rows->row; open && row < open; row++)
        selected += tui_row_awaits(app->study, row);
    int lines = area.height - 1;
    *first = tui_scroll(*first, selected, app->log.awaiting, lines);
    tui_row_table table = tui_row_table_fit(app, rows, app->cursor.field, area.width - 1);
    tui_row_table_titles(app, &table, tui_part(area, 0, 0, 1, area.width - 1));
    const double *before = NULL;
    for (size_t i = 0; i < rows->count && place < *first + (size_t)lines; i++) {
        const double *last = before;
        before = rows->row[i].status == LSE_ROW_EXCLUDED ? before : rows->row[i].setting;
        if (!tui_row_awaits(app->study, &rows->row[i]) || place++ < *first)
            continue;
        tui_area line = tui_part(area, (int)(place - *first), 0, 1, area.width - 1);
        if (tui_clicked(app, line, 0, 0, line.width))
            tui_go_to_run(app, &rows->row[i]);
        tui_row_table_row(app, &table, line, i, &rows->row[i] == open);
        char changes[LSE_MESSAGE_SIZE];
        if (rows->row[i].status == LSE_ROW_PENDING &&
            *present_changes(app->study, last, before, changes))
            tui_row_table_remark(&table, line, &rows->row[i] == open ? TUI_SELECTED : TUI_WARNING,
                                 changes);
    }
    tui_scrollbar(tui_part(area, 1, 0, lines, area.width), *first, app->log.awaiting);
}

static void move(tui_app *app, void *own, int down, int right) {
    (void)own;
    int steps = abs(down);
    while (steps > 0 && tui_step_run(app, down > 0 ? 1 : -1))
        steps--;
    size_t field = right ? tui_open_field(app->study, tui_cursor_run(app), app->cursor.field, right)
                         : LSE_NONE;
    if (field != LSE_NONE)
        app->cursor.field = field;
}

static void go_back(tui_app *app) {
    const waiting_state *state = tui_state(app, &tui_waiting_panel);
    const lse_row *row = state->run ? tui_find_row(app, state->run->row) : NULL;
    tui_close_panel(app);
    if (row && tui_row_awaits(app->study, row))
        tui_open_run(app, row,
                     lse_row_lacks(row, state->field)
                         ? state->field
                         : tui_open_field(app->study, row, LSE_NONE, 1));
    else if (app->cursor.run)
        tui_leave_run(app);
}

static const tui_action actions[] = {
    {{TUI_KEY_RIGHT, TUI_KEY_LEFT},
     NULL,
     "field",
     "Choose the field, then type its value",
     tui_arrow,
     tui_has_responses},
    {{TUI_KEY_ENTER},
     NULL,
     "go to it",
     "Close the list, and stay at this run",
     tui_close_panel,
     NULL},
    {{TUI_KEY_ESCAPE, 'w'}, NULL, NULL, "Close the list, and go back", go_back, NULL},
    {{0}, NULL, NULL, NULL, NULL, NULL},
};

const tui_view tui_waiting_panel = {
    .name = "Waiting",
    .state_size = sizeof(waiting_state),
    .release = release,
    .draw = draw,
    .move = move,
    .actions = actions,
    .height = height,
};
