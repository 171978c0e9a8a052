/* A pasted block, shown as it was understood before any of it is recorded. */
#include "tui/row_table.h"
#include "tui/words.h"

enum { REMARK_WIDTH = 12 }; /* beyond the status, whose place it takes */

typedef struct {
    lse_rows *rows;
    size_t first, response;         /* in sight */
    char caution[LSE_MESSAGE_SIZE]; /* a setting that looks mistyped, or "" */
    /* A remark costs a prediction, so each is kept from the time that its row is first in sight. */
    const char **remark;
    uint64_t model_version;
    lse_arena memory;
} paste_state;

static void release(void *own) {
    paste_state *state = own;
    lse_rows_free(state->rows);
    lse_arena_free(&state->memory);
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

/* What the model expected of the first result that it doubts, or "". */
static const char *remark_on(const tui_app *app, paste_state *state, size_t index) {
    const lse_row *row = &state->rows->row[index];
    if (!state->remark || state->model_version != app->results.model_version) {
        lse_arena_free(&state->memory);
        state->remark = LSE_TAKE(&state->memory, const char *, state->rows->count);
        state->model_version = app->results.model_version;
    }
    if (state->remark && !state->remark[index]) {
        char text[TUI_LINE_SIZE] = "", expected[TUI_LINE_SIZE];
        for (size_t r = 0; r < app->study->responses && !*text; r++)
            if (tui_doubts(app, row, r) && tui_expectation(app, r, row->setting, expected))
                present_append(text, sizeof text, "! %s %s",
                               tui_has_responses(app) ? app->study->response[r].name : "expected",
                               expected);
        state->remark[index] = lse_arena_text(&state->memory, text);
    }
    return state->memory.failed ? "" : state->remark[index];
}

static void draw(tui_app *app, void *own, tui_area area) {
    paste_state *state = own;
    size_t count = state->rows->count;
    tui_print(area, 0, 0, TUI_BOLD, "Record %s%zu pasted row%s?", count > 1 ? "these " : "", count,
              lse_plural(count));
    int top = 1 + tui_wrap(tui_part(area, 1, 0, 2, area.width), 0, TUI_ERROR, state->caution);
    area = tui_part(area, tui_clamp(top, 2, 3), 0, area.height, area.width);
    int width = area.width - 1 - REMARK_WIDTH;
    tui_row_table table = tui_row_table_fit(app, state->rows, state->response, width);
    table.readings.selected = LSE_NONE;
    state->first = tui_scroll_limit(state->first, count, area.height - 1);
    tui_row_table_titles(app, &table, tui_part(area, 0, 0, 1, width));
    for (int y = 1; y < area.height && state->first + (size_t)y <= count; y++) {
        size_t index = state->first + (size_t)y - 1;
        tui_area line = tui_part(area, y, 0, 1, area.width - 1);
        const char *remark = remark_on(app, state, index);
        tui_row_table_row(app, &table, tui_part(line, 0, 0, 1, width), index, false);
        if (*remark)
            tui_row_table_remark(&table, line, TUI_ERROR, remark);
    }
    tui_scrollbar(tui_part(area, 1, 0, area.height, area.width), state->first, count);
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
                            : tui_record(app, state->rows->row, state->rows->count, &error))
        tui_close_panel(app);
    else
        tui_refuse(app, "recorded", &error);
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
