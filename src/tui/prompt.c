/* Where a value goes: the setting, the run's fields, and the line being typed. */
#include "tui/app.h"
#include "tui/costs.h"
#include "tui/frame.h"
#include "tui/words.h"

#include <string.h>

enum { LABEL_WIDTH = 9, HEIGHT_FOR_FIELDS = 20 };

/* What else there is to say of the cursor's place. */
static void add_aside(const tui_app *app, char *hint, size_t size) {
    const tui_cursor *cursor = &app->cursor;
    const char *dot = *hint ? " · " : "";
    if (!tui_cursor_on_next(app)) {
        if (tui_awaiting_at(app, cursor->setting, true))
            present_append(hint, size, "%sa run here awaits a result: w", dot);
        else if (cursor->has_next)
            present_append(hint, size, "%sn goes to the suggestion", dot);
    } else if (!*hint) {
        present_append(hint, size, "%s",
                       !tui_has_rig(app)     ? "measure this setting and type the result"
                       : tui_has_trials(app) ? "s measures this setting, Space keeps going"
                                             : "s measures this setting, p keeps going");
    } else if (lse_study_has_goal(app->study) && cursor->worth > 0) {
        present_append(hint, size, " · expected gain %.2g", cursor->worth);
    } else if (cursor->worth >= 0.05 && cursor->confirm == LSE_NONE &&
               (app->study->acquisition == LSE_SETTLE || app->study->acquisition == LSE_PAPER)) {
        present_append(hint, size, " · may settle %.1f designs", cursor->worth);
    }
}

/* Parts are parted by dots, and the last are the first to be left out. */
static void describe_cursor(const tui_app *app, char *hint, size_t size) {
    const tui_cursor *cursor = &app->cursor;
    const lse_response *response = &app->study->response[cursor->field];
    char expected[TUI_LINE_SIZE];
    if (response->pass_fail && !app->input.done && !tui_has_rig(app))
        present_append(hint, size, "p pass, f fail, 7/8, N no result");
    if (cursor->awaiting)
        return;
    if (tui_expectation(app, cursor->field, cursor->setting, expected))
        present_append(hint, size, "%sexpect %s%s%s", *hint ? " · " : "", expected,
                       present_gap(response->unit), response->unit);
    if (!cursor->run)
        add_aside(app, hint, size);
}

static void shorten_hint(const tui_look *look, char *hint, int room) {
    while (tui_width(look, hint) > room && strstr(hint, " · ")) {
        char *last = strstr(hint, " · ");
        for (char *next; (next = strstr(last + 1, " · "));)
            last = next;
        *last = '\0';
    }
}

/* Returns the caret's column, or -1. */
static int draw_line(const tui_app *app, tui_area line) {
    const tui_input *input = &app->input;
    char hint[TUI_TEXT_SIZE] = "", ahead[TUI_TEXT_SIZE];
    int x, caret;
    if (input->done) {
        x = tui_text(tui_part(line, 0, 0, 1, line.width / 2), 0, 0, TUI_BOLD, input->label);
        char head[TUI_LINE_SIZE];
        snprintf(head, sizeof head, "%.*s", (int)input->caret, input->text);
        size_t skip = 0;
        while (head[skip] && x + tui_width(line.look, head + skip) >= line.width - 1)
            skip = tui_line_after(head, skip);
        caret = x + tui_width(line.look, head + skip);
        x = tui_text(line, 0, x, input->replace ? TUI_REVERSE : TUI_BOLD, input->text + skip);
    } else if (app->shown.panel && app->shown.panel != &tui_waiting_panel) {
        return -1;
    } else {
        x = caret = tui_print(tui_part(line, 0, 0, 1, line.width / 2), 0, 0, TUI_BOLD, "%s> ",
                              app->study->response[app->cursor.field].name);
    }
    if (*tui_typed_ahead(app, ahead) && input->done)
        x = tui_print(line, 0, x, TUI_WARNING, "  then %s", ahead);
    if (input->waiting)
        snprintf(hint, sizeof hint, "not recorded yet");
    else if (!input->done || tui_typing_reading(app))
        describe_cursor(app, hint, sizeof hint);
    shorten_hint(line.look, hint, line.width - tui_max(x + 2, caret + 9));
    int start = tui_max(x + 2, tui_min(caret + 9, line.width - tui_width(line.look, hint)));
    tui_right(tui_part(line, 0, start, 1, line.width), 0, TUI_DIM, "%s", hint);
    return input->yes || input->waiting ? -1 : caret;
}

/* The same for every setting of a study, so that the view above it keeps its size. */
static int setting_lines(const tui_app *app, tui_area area) {
    const lse_study *study = app->study;
    int most = area.height + 1 >= 30 ? 4 : 2, width = LABEL_WIDTH - 3;
    for (size_t i = 0; i < study->factors && width < most * area.width; i++) {
        char title[TUI_LINE_SIZE];
        width += tui_level_width(app, i) + 3 +
                 tui_width(area.look,
                           present_with_unit(study->factor[i].name, study->factor[i].unit, title));
    }
    return tui_clamp((width + area.width - 1) / tui_max(area.width, 1), 1, most);
}

static void draw_setting(const tui_app *app, tui_area area) {
    const tui_cursor *cursor = &app->cursor;
    char text[TUI_TEXT_SIZE];
    const lse_row *open = tui_cursor_run(app);
    bool suggested = cursor->awaiting || tui_cursor_on_next(app);
    char label[LSE_NUMBER_SIZE];
    if (open)
        snprintf(label, sizeof label, open->run ? "Run %zu:" : "Row %zu:",
                 open->run ? open->run : (size_t)(open - app->rows->row) + 1);
    else
        snprintf(label, sizeof label, "%s",
                 !suggested                    ? "At:"
                 : cursor->confirm != LSE_NONE ? "Confirm:"
                                               : "Next:");
    tui_style style = open ? TUI_PASS_TILE : suggested ? TUI_SELECTED : TUI_OPEN_TILE;
    int x = tui_text(area, 0, 0, style | TUI_BOLD, label) + 1;
    tui_area rest = tui_part(area, 0, x, area.height, area.width);
    if (cursor->awaiting) {
        tui_text(rest, 0, 0, TUI_DIM, "choosing… (a value typed now is for that run)");
        return;
    }
    int room = rest.width * rest.height;
    do
        tui_setting_text(app, cursor->setting, 0, app->study->factors, room, text);
    while (tui_lines(rest, text) > rest.height && (room -= 8) > rest.width);
    tui_wrap_list(rest, TUI_BOLD, text);
}

/* Each response with what the run has of it. */
static void draw_fields(tui_app *app, tui_area line) {
    const lse_study *study = app->study;
    const lse_row *open = tui_cursor_run(app);
    tui_tab tabs[LSE_MAX_RESPONSES];
    for (size_t r = 0; r < study->responses; r++) {
        bool known = open && !lse_row_lacks(open, r);
        if (known)
            present_named_reading(study, open, r, tabs[r].text);
        else
            snprintf(tabs[r].text, sizeof tabs[r].text, "%s%s", study->response[r].name,
                     r < app->cursor.field ? " later" : "");
        tabs[r].style = r == app->cursor.field ? TUI_SELECTED | TUI_BOLD
                        : known                ? TUI_ACCENT
                                               : TUI_DIM;
    }
    if (!app->shown.panel && line.width > 70)
        line.width = tui_right(line, 0, TUI_DIM, " Enter alone: later");
    tui_tabs(line, tabs, study->responses, app->cursor.field);
    for (size_t r = 0; r < study->responses && !app->input.done; r++)
        if (tui_clicked(app, line, 0, tabs[r].x, tabs[r].width) &&
            (!open || lse_row_lacks(open, r)))
            app->cursor.field = r;
}

int tui_draw_prompt(tui_app *app, tui_area area, int *caret_y, int *caret_x) {
    int y = area.height - 1, caret = draw_line(app, tui_part(area, y, 0, 1, area.width));
    if (caret >= 0) {
        *caret_y = area.top + y;
        *caret_x = area.left + caret;
    }
    bool entering = !app->shown.panel || app->shown.panel == &tui_waiting_panel;
    if (app->study->responses > 1 && entering && area.height + 1 >= HEIGHT_FOR_FIELDS)
        draw_fields(app, tui_part(area, --y, 0, 1, area.width));
    int lines = setting_lines(app, area);
    draw_setting(app, tui_part(area, y - lines, 0, lines, area.width));
    if (tui_has_costs(app) && entering)
        tui_draw_costs(app, tui_part(area, y - ++lines, 0, 1, area.width));
    return area.height - y + lines;
}
