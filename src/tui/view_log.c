/* The log: every row, to correct, exclude, restore or annotate. The selection, like the cursor,
 * moves only on a key. */
#include "tui/row_table.h"
#include "tui/words.h"

typedef struct {
    size_t selected, first;
    uint64_t entries;           /* the user's own, when last drawn */
    lse_rows *edited;           /* a copy of the row that a prompt is open for */
    char name[LSE_NUMBER_SIZE]; /* of the row that a key last acted on: "run 17", or "row 3" */
} log_state;

static log_state *state_of(const tui_app *app) {
    return tui_state(app, &tui_log_view);
}

static void release(void *own) {
    lse_rows_free(((log_state *)own)->edited);
}

static void enter(tui_app *app, void *own) {
    log_state *state = own;
    state->selected = tui_step(0, TUI_ALL_THE_WAY, app->rows->count);
    state->entries = app->entries.count;
}

/* The selection goes to a row that the user has just entered. */
static log_state *current(tui_app *app) {
    log_state *state = state_of(app);
    if (state->entries != app->entries.count || state->selected >= app->rows->count)
        enter(app, state);
    return state;
}

void tui_show_row(tui_app *app, const lse_row *row) {
    tui_show(app, &tui_log_view);
    const lse_row *found = tui_find_row(app, row);
    if (found)
        state_of(app)->selected = (size_t)(found - app->rows->row);
}

static void draw_detail(const tui_app *app, const lse_row *row, tui_area line) {
    const lse_rows *rows = app->rows;
    if (*row->note)
        tui_print(line, 0, 0, TUI_PLAIN, "Note: %s", row->note);
    else
        tui_print(line, 0, 0, TUI_DIM, "%zu in use, %zu pending, %zu %s, %zu excluded in %s",
                  rows->measurements, rows->pending, rows->failed,
                  present_status_name(app->study, LSE_ROW_FAILED), rows->excluded,
                  lse_log_path(app->log.shared));
}

static void draw(tui_app *app, void *own, tui_area area) {
    (void)own;
    log_state *state = current(app);
    size_t count = app->rows->count;
    if (count == 0) {
        tui_placeholder(area, "The log is empty. Measure the setting named below, type the result "
                              "and press Enter.");
        return;
    }
    int height = area.height - 2;
    tui_row_table table = tui_row_table_fit(app, app->rows, app->shown.response, area.width - 2);
    /* Rows that arrive below the selection scroll into sight while it stays visible. */
    size_t tail = tui_scroll_limit(SIZE_MAX, count, height);
    if (state->selected > tail)
        state->first = tail;
    state->first = tui_scroll(state->first, state->selected, count, height);
    tui_row_table_titles(app, &table, tui_part(area, 0, 0, 1, area.width - 2));
    for (int y = 1; y <= height && state->first + (size_t)y <= count; y++) {
        size_t index = state->first + (size_t)y - 1;
        if (tui_clicked(app, area, y, 0, area.width))
            state->selected = index;
        tui_row_table_row(app, &table, tui_part(area, y, 0, 1, area.width - 2), index,
                          index == state->selected);
    }
    tui_scrollbar(tui_part(area, 1, 0, height, area.width), state->first, count);
    draw_detail(app, &app->rows->row[state->selected],
                tui_part(area, height + 1, 0, 1, area.width - 1));
}

static void move(tui_app *app, void *own, int down, int right) {
    (void)own;
    app->shown.response = tui_step(app->shown.response, right, app->study->responses);
    log_state *state = current(app);
    state->selected = tui_step(state->selected, down, app->rows->count);
}

static bool has_rows(const tui_app *app) {
    return app->rows->count > 0;
}

static const lse_row *selected_row(tui_app *app) {
    log_state *state = current(app);
    const lse_row *row = &app->rows->row[state->selected];
    snprintf(state->name, sizeof state->name, "%s %zu", row->run ? "run" : "row",
             row->run ? row->run : state->selected + 1);
    return row;
}

static bool report(tui_app *app, bool written, const lse_error *error, const char *what) {
    if (!written)
        return tui_refuse(app, "changed", error);
    tui_wrote(app);
    tui_say(app, TUI_ACCENT, "%s %s; u undoes it.", what, state_of(app)->name);
    return true;
}

static void toggle_excluded(tui_app *app) {
    lse_error error;
    const lse_row *row = selected_row(app);
    bool restore = row->status == LSE_ROW_EXCLUDED;
    const char *what = restore                          ? "Restored"
                       : row->status == LSE_ROW_PENDING ? "Cancelled"
                                                        : "Excluded";
    report(
        app,
        lse_log_set_status(tui_own_log(app), row, restore ? LSE_ROW_OK : LSE_ROW_EXCLUDED, &error),
        &error, what);
}

static bool take_correction(tui_app *app, const char *text) {
    lse_error error;
    const lse_row *row = state_of(app)->edited->row;
    size_t response = app->shown.response;
    lse_reading readings[LSE_MAX_RESPONSES];
    tui_row_readings(app->study, row, readings);
    if (!lse_response_parse(app->study, response, text, &readings[response], &error))
        return report(app, false, &error, "");
    lse_row correction = *row;
    lse_row_set_readings(app->study, &correction, readings);
    correction.note = lse_row_flagged(row) ? NULL : row->note;
    correction.time = NULL;
    return report(app, lse_log_correct(tui_own_log(app), row, &correction, &error), &error,
                  lse_row_lacks(row, response) ? "Filled in" : "Corrected");
}

static bool take_note(tui_app *app, const char *text) {
    lse_error error;
    return report(app, lse_log_set_note(tui_own_log(app), state_of(app)->edited->row, text, &error),
                  &error, "Annotated");
}

static void edit(tui_app *app) {
    lse_error error;
    log_state *state = current(app);
    const lse_row *row = selected_row(app);
    bool note = app->key == 'a';
    lse_rows_free(state->edited);
    state->edited = lse_rows_new(app->study, row, 1, &error);
    if (!state->edited) {
        tui_complain(app, &error);
        return;
    }
    char reading[LSE_NUMBER_SIZE];
    size_t response = app->shown.response;
    tui_prompt(app, note ? take_note : take_correction,
               note ? row->note : lse_reading_text(lse_row_reading(row, response), reading),
               "%s of %s> ", note ? "note" : app->study->response[response].name, state->name);
    app->input.replace = !note;
}

static bool can_relabel(const tui_app *app) {
    return has_rows(app) && tui_has_blocks(app);
}

static void relabel(tui_app *app) {
    tui_ask_labels_of(app, selected_row(app));
}

static void go_to_row(tui_app *app) {
    const lse_row *row = selected_row(app);
    if (!tui_setting_whole(app->study, row->setting)) {
        tui_say(app, TUI_WARNING, "That row's setting is not one of this study's.");
        return;
    }
    bool awaits = tui_row_awaits(app->study, row);
    if (awaits)
        tui_go_to_run(app, row);
    else
        tui_go_to(app, row->setting);
    tui_say(app, TUI_ACCENT, "The next value goes to %s%s.", awaits ? "" : "the setting of ",
            state_of(app)->name);
}

static void next_flagged(tui_app *app) {
    log_state *state = current(app);
    for (size_t step = 1; step <= app->rows->count; step++) {
        size_t index = (state->selected + step) % app->rows->count;
        if (lse_row_flagged(&app->rows->row[index]) ||
            tui_row_awaits(app->study, &app->rows->row[index])) {
            state->selected = index;
            return;
        }
    }
    tui_say(app, TUI_ACCENT, "No row is flagged or awaits a result.");
}

static const tui_action actions[] = {
    {{'c'},
     NULL,
     "correct",
     "Correct the row's value; the old row stays, excluded",
     edit,
     has_rows},
    {{'x'}, NULL, "exclude", "Exclude the row, or restore it", toggle_excluded, has_rows},
    {{'a'}, NULL, "note", "Annotate the row", edit, has_rows},
    {{'l'}, NULL, "label", "Change the row's lot, or its other labels", relabel, can_relabel},
    {{'g'},
     NULL,
     "go to",
     "Move the cursor to the row's setting, to fill it in or repeat it",
     go_to_row,
     has_rows},
    {{TUI_KEY_RIGHT, TUI_KEY_LEFT},
     NULL,
     "response",
     "Choose the response to correct",
     tui_arrow,
     tui_has_responses},
    {{'!'},
     NULL,
     NULL,
     "Find the next row that is flagged or awaits a result",
     next_flagged,
     has_rows},
    {{0}, NULL, NULL, NULL, NULL, NULL},
};

const tui_view tui_log_view = {
    .name = "Log",
    .key = 'L',
    .help = "Every row, to correct, exclude or annotate",
    .state_size = sizeof(log_state),
    .release = release,
    .enter = enter,
    .draw = draw,
    .one_response = true,
    .move = move,
    .actions = actions,
};
