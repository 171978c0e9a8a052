/* A pasted block, shown as it was understood before any of it is recorded. */
#include "tui/listing.h"
#include "tui/responses.h"
#include "tui/words.h"

enum { REMARK_WIDTH = 22 };

typedef struct {
    lse_rows *rows;
    size_t first, response;         /* in sight */
    char caution[LSE_MESSAGE_SIZE]; /* a setting that looks mistyped, or "" */
} paste_state;

static void release(void *own) {
    lse_rows_free(((paste_state *)own)->rows);
}

void tui_preview_paste(tui_app *app) {
    paste_state *state = tui_state(app, &tui_paste_panel);
    lse_error error;
    release(state);
    *state = (paste_state){
        .rows = lse_rows_parse(
            app->study, app->input.paste, app->input.paste_length,
            &(lse_import_options){.force = true, .logged = lse_log_rows(app->log.shared)}, &error)};
    tui_close_panel(app);
    if (!state->rows || state->rows->count == 0) {
        tui_say(app, TUI_ERROR | TUI_BOLD, "Nothing of the paste is recorded: %s",
                state->rows ? "it holds no rows" : error.message);
        return;
    }
    for (size_t i = 0; i < state->rows->count && !*state->caution; i++) {
        const lse_row *row = &state->rows->row[i];
        if (row->status != LSE_ROW_EXCLUDED &&
            !lse_setting_plausible(app->study, row->setting, &error))
            snprintf(state->caution, sizeof state->caution, "Row %zu: %s", i + 1, error.message);
    }
    app->notices.message[0] = '\0';
    if (state->rows->skipped)
        tui_say(app, TUI_WARNING, "%s", state->rows->skipped);
    tui_open_panel(app, &tui_paste_panel);
}

static void draw_remark(const tui_app *app, const lse_row *row, tui_area line, int x) {
    char text[TUI_LINE_SIZE];
    size_t r = 0;
    while (r < app->study->responses &&
           !(tui_doubts(app, row, r) && tui_expectation(app, r, row->setting, text)))
        r++;
    if (r == app->study->responses)
        tui_text(line, 0, x, TUI_WARNING, tui_status_name(app, row->status));
    else
        tui_print(line, 0, x, TUI_ERROR | TUI_BOLD, "! %s %s",
                  tui_has_responses(app) ? app->study->response[r].name : "expected", text);
}

static void draw(tui_app *app, void *own, tui_area area) {
    paste_state *state = own;
    size_t count = state->rows->count;
    tui_print(area, 0, 0, TUI_BOLD, "Record %s%zu pasted row%s?", count > 1 ? "these " : "", count,
              lse_plural(count));
    int top = 1 + tui_wrap(tui_part(area, 1, 0, 2, area.width), 0, TUI_ERROR, state->caution);
    tui_area table = tui_part(area, tui_clamp(top, 2, 3), 0, area.height, area.width);
    int room = area.width - REMARK_WIDTH;
    tui_reading_columns readings = tui_readings_fit(app, state->response, &room);
    tui_columns columns = tui_columns_fit(app, 0, app->study->factors, room);
    readings.selected = LSE_NONE;
    size_t visible = (size_t)tui_max(table.height - 1, 1);
    state->first = tui_step(state->first, 0, count > visible ? count - visible + 1 : 1);
    tui_columns_titles(app, &columns, table, 0, 0);
    tui_readings_titles(app, &readings, table, columns.total);
    for (size_t i = 0; i < visible && state->first + i < count; i++) {
        const lse_row *row = &state->rows->row[state->first + i];
        tui_area line = tui_part(table, (int)i + 1, 0, 1, table.width - 1);
        int x = tui_columns_setting(app, &columns, row->setting, line, 0, 0, TUI_PLAIN);
        draw_remark(app, row, line, tui_readings_row(app, &readings, row, line, x, TUI_PLAIN));
    }
    tui_scrollbar(tui_part(table, 1, 0, table.height, table.width), state->first, count);
}

static void move(tui_app *app, void *own, int down, int right) {
    paste_state *state = own;
    state->response = tui_step(state->response, right, app->study->responses);
    state->first = tui_step(state->first, down, state->rows->count);
}

static void type(tui_app *app, void *own) {
    (void)own;
    tui_say(app, TUI_WARNING, "First record the paste with y, or drop it with Esc.");
}

static bool fill_in(tui_app *app, const lse_rows *rows, lse_error *error) {
    lse_import_result result;
    if (!lse_log_import(tui_own_log(app), rows, LSE_DOUBT_REFUSED, &result, error))
        return false;
    size_t runs = result.added + result.filled + result.corrected;
    tui_wrote(app);
    tui_say(app, TUI_ACCENT, "Filled in %zu run%s%s.", runs, lse_plural(runs),
            result.excluded ? ", and none that is excluded" : "");
    return true;
}

static void record(tui_app *app) {
    const paste_state *state = tui_state(app, &tui_paste_panel);
    lse_error error;
    if (state->rows->by_run ? fill_in(app, state->rows, &error)
                            : tui_record(app, state->rows->row, state->rows->count, &error)) {
        tui_close_panel(app);
    } else {
        lse_error_prefix(&error, "NOT recorded: ");
        tui_complain(app, &error);
    }
}

static const tui_action actions[] = {
    {{'y', TUI_KEY_ENTER}, NULL, "record them", "Record the pasted rows", record, NULL},
    {{'n'}, NULL, "drop them", "Drop the paste", tui_close_panel, NULL},
    {{0}, NULL, NULL, NULL, NULL, NULL},
};

const tui_view tui_paste_panel = {
    .name = "Paste",
    .state_size = sizeof(paste_state),
    .release = release,
    .draw = draw,
    .move = move,
    .actions = actions,
    .type = type,
};
