/* The log: every row, to correct, exclude, restore or annotate. The selection, like the cursor,
 * moves only on a key. */
#include "tui/listing.h"

#include <math.h>
#include <string.h>

typedef struct {
    size_t selected, first;
    uint64_t entries;           /* the user's own, when last drawn */
    lse_rows *edited;           /* a copy of the row that a prompt is open for */
    char name[LSE_NUMBER_SIZE]; /* of the row that a key last acted on: "run 17", or "row 3" */
} log_state;

enum { STATUS_WIDTH = 9, VALUE_WIDTH = 9, TIME_WIDTH = 12 };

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
    for (size_t i = 0; i < app->rows->count; i++) {
        const lse_row *each = &app->rows->row[i];
        if (each->status == row->status && each->value == row->value &&
            tui_same_setting(app->study, each->setting, row->setting))
            state_of(app)->selected = i;
    }
}

/* The first column has the run numbers, or if there are none counts the rows. */
typedef struct {
    bool runs;
    int number_width, value_width;
    tui_columns factors;
} log_layout;

static void draw_row(const tui_app *app, const log_layout *layout, tui_area line, size_t index,
                     bool selected) {
    const lse_row *row = &app->rows->row[index];
    int value_width = layout->value_width;
    bool flagged = lse_row_flagged(row);
    tui_style style = selected                          ? TUI_SELECTED
                      : row->status == LSE_ROW_EXCLUDED ? TUI_DIM
                                                        : TUI_PLAIN;
    tui_style quiet = selected ? style : TUI_DIM;
    char text[LSE_NUMBER_SIZE];
    tui_fill(line, 0, 0, line.width, style, " ");
    int x = tui_print(line, 0, 0, quiet, "%*.0zu", layout->number_width,
                      layout->runs ? row->run : index + 1) +
            2;
    x = tui_columns_setting(app, &layout->factors, row->setting, line, 0, x, style);
    if ((int)strlen(lse_reading_format(row, text)) > value_width && row->censor == LSE_EXACT)
        snprintf(text, sizeof text, "%.*g", value_width - 5, row->value);
    tui_field(line, 0, x, value_width, TUI_RIGHT,
              style | (row->status == LSE_ROW_OK ? TUI_BOLD : 0), text);
    x += value_width + 2;
    tui_text(line, 0, x, selected || row->status == LSE_ROW_EXCLUDED ? style : TUI_WARNING,
             flagged ? "flagged" : lse_row_status_name(row->status));
    x += STATUS_WIDTH;
    /* "2026-12-31T21:49:14Z" is shown as "12-31 21:49". */
    bool stamp = strlen(row->time) >= 16 && row->time[4] == '-';
    if (line.width - x >= TIME_WIDTH - 1 && stamp)
        tui_print(line, 0, x, quiet, "%.5s %.5s", row->time + 5, row->time + 11);
    else if (line.width - x >= TIME_WIDTH - 1)
        tui_text(tui_part(line, 0, x, 1, TIME_WIDTH - 1), 0, 0, quiet, row->time);
    tui_text(line, 0, x + TIME_WIDTH, style, row->note);
}

static void draw_detail(const tui_app *app, const lse_row *row, tui_area line) {
    const lse_rows *rows = app->rows;
    if (*row->note)
        tui_print(line, 0, 0, TUI_PLAIN, "Note: %s", row->note);
    else
        tui_print(line, 0, 0, TUI_DIM, "%zu in use, %zu pending, %zu failed, %zu excluded in %s",
                  rows->measurements, rows->pending, rows->failed, rows->excluded,
                  lse_log_path(app->log.shared));
}

static void draw(tui_app *app, void *own, tui_area area) {
    (void)own;
    log_state *state = current(app);
    const lse_response *response = app->study->response;
    size_t count = app->rows->count;
    if (count == 0) {
        tui_placeholder(area, "The log is empty. Measure the setting named below, type the result "
                              "and press Enter.");
        return;
    }
    char title[TUI_LINE_SIZE];
    int value_width =
        tui_clamp(tui_width(area.look, present_with_unit(response->name, response->unit, title)),
                  VALUE_WIDTH, 20);
    size_t last = present_last_run(app->rows);
    int number_width = tui_max(last ? 3 : 0, snprintf(NULL, 0, "%zu", last ? last : count));
    int x = number_width + 2, height = area.height - 2;
    int room = area.width - x - value_width - STATUS_WIDTH - 3;
    tui_columns columns =
        tui_columns_fit(app, 0, app->study->factors, room > 70 ? room - 30 : room);
    /* Rows that arrive below the selection scroll into sight while it stays visible. */
    size_t tail = count > (size_t)height ? count - (size_t)height : 0;
    if (state->selected > tail)
        state->first = tail;
    state->first = tui_scroll(state->first, state->selected, count, height);
    log_layout layout = {last > 0, number_width, value_width, columns};
    tui_field(area, 0, 0, number_width, TUI_RIGHT, TUI_BOLD, last ? "run" : "");
    tui_columns_titles(app, &columns, area, 0, x);
    x += columns.total;
    tui_field(area, 0, x, value_width, TUI_RIGHT, TUI_BOLD, title);
    x = tui_text(area, 0, x + value_width + 2, TUI_BOLD, "status   ");
    if (area.width - 2 - x >= TIME_WIDTH - 1)
        tui_text(area, 0, x, TUI_BOLD,
                 area.width - 2 - x > TIME_WIDTH + 4 ? "time        note" : "time");
    for (int y = 1; y <= height && state->first + (size_t)y <= count; y++) {
        size_t index = state->first + (size_t)y - 1;
        if (tui_clicked(app, area, y, 0, area.width))
            state->selected = index;
        draw_row(app, &layout, tui_part(area, y, 0, 1, area.width - 2), index,
                 index == state->selected);
    }
    tui_scrollbar(tui_part(area, 1, 0, height, area.width), state->first, count);
    draw_detail(app, &app->rows->row[state->selected],
                tui_part(area, height + 1, 0, 1, area.width - 1));
}

static void move(tui_app *app, void *own, int down, int right) {
    (void)own, (void)right;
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

static bool report(tui_app *app, bool written, lse_error *error, const char *what) {
    if (!written) {
        lse_error_prefix(error, "NOT changed: ");
        return tui_complain(app, error);
    }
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
    lse_row correction = *row;
    correction.status = LSE_ROW_OK;
    correction.note = lse_row_flagged(row) ? NULL : row->note;
    correction.time = NULL;
    return report(app,
                  lse_reading_parse(app->study, text, &correction, &error) &&
                      lse_log_correct(tui_own_log(app), row, &correction, &error),
                  &error, "Corrected");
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
    char label[TUI_LINE_SIZE], reading[LSE_NUMBER_SIZE];
    snprintf(label, sizeof label, "%s of %s> ", note ? "note" : app->study->response->name,
             state->name);
    tui_prompt(app, label, note ? row->note : lse_reading_format(row, reading),
               note ? take_note : take_correction);
    app->input.replace = !note;
}

static void go_to_row(tui_app *app) {
    const lse_row *row = selected_row(app);
    if (!tui_setting_whole(app->study, row->setting)) {
        tui_say(app, TUI_WARNING, "That row's setting is not one of this study's.");
        return;
    }
    tui_go_to(app, row->setting);
    tui_say(app, TUI_ACCENT, "The next value goes to the setting of %s.", state_of(app)->name);
}

static void next_flagged(tui_app *app) {
    log_state *state = current(app);
    for (size_t step = 1; step <= app->rows->count; step++) {
        size_t index = (state->selected + step) % app->rows->count;
        if (lse_row_flagged(&app->rows->row[index]) ||
            app->rows->row[index].status == LSE_ROW_PENDING) {
            state->selected = index;
            return;
        }
    }
    tui_say(app, TUI_ACCENT, "No row is flagged or pending.");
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
    {{'g'},
     NULL,
     "go to",
     "Move the cursor to the row's setting, to fill it in or repeat it",
     go_to_row,
     has_rows},
    {{'!'}, NULL, NULL, "Find the next flagged or pending row", next_flagged, has_rows},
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
    .move = move,
    .actions = actions,
};
