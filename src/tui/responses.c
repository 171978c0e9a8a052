#include "tui/responses.h"
#include "tui/columns.h"
#include "tui/words.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { LEAST_WIDTH = 9, MOST_WIDTH = 20, GAP = 2 };

bool tui_has_responses(const tui_app *app) {
    return app->study->responses > 1;
}

static bool offers_all(const tui_app *app) {
    return app->shown.view == &tui_grid_view && present_deciders(app->study) > 1;
}

size_t tui_shown_response(const tui_app *app) {
    bool all = !app->shown.view->one_response || (offers_all(app) && app->shown.joint);
    return all ? LSE_NONE : app->shown.response;
}

void tui_show_response(tui_app *app, size_t response) {
    if (offers_all(app))
        app->shown.joint = response == LSE_NONE;
    if (response != LSE_NONE)
        app->shown.response = response;
}

void tui_next_response(tui_app *app) {
    size_t responses = app->study->responses, count = responses + offers_all(app);
    size_t now = tui_shown_response(app);
    size_t next = ((now == LSE_NONE ? responses : now) + (app->key == ']' ? 1 : count - 1)) % count;
    tui_show_response(app, next < responses ? next : LSE_NONE);
}

void tui_response_command(tui_app *app) {
    size_t response = lse_response_find(app->study, app->argument);
    if (response == LSE_NONE && strcasecmp(app->argument, "all") != 0)
        tui_say(app, TUI_ERROR, "There is no response '%s'; write for example :response %s",
                app->argument, app->study->response[app->study->lead].name);
    else
        tui_show_response(app, response);
}

static const char *title_of(const lse_response *response, char buffer[TUI_LINE_SIZE]) {
    return present_with_unit(response->name, response->unit, buffer);
}

tui_reading_columns tui_readings_fit(const tui_app *app, size_t selected, int *room) {
    const lse_study *study = app->study;
    char title[TUI_LINE_SIZE];
    tui_reading_columns columns = {.selected = study->responses > 1 ? selected : LSE_NONE};
    int all = 0;
    for (size_t r = 0; r < study->responses; r++)
        all += columns.width[r] =
            tui_clamp(tui_width(&app->terminal.look, title_of(&study->response[r], title)),
                      LEAST_WIDTH, MOST_WIDTH);
    all += GAP * (int)study->responses;
    /* The factors give way if that lets every response in, and else keep half. */
    bool whole = *room - all >= *room / 3 &&
                 (study->responses == 1 ||
                  tui_columns_fit(app, 0, study->factors, *room - all).count == study->factors);
    int own = whole ? all : *room - tui_columns_fit(app, 0, study->factors, *room / 2).total;
    *room -= own;
    /* They turn by whole pages, so that a column stays put while the selection moves. */
    for (; columns.end < study->responses; columns.end++) {
        int wider = columns.total + columns.width[columns.end] + GAP;
        if (wider > own && columns.end > columns.first) {
            if (selected == LSE_NONE || selected < columns.end)
                break;
            columns.first = columns.end;
            wider -= columns.total;
        }
        columns.total = wider;
    }
    return columns;
}

void tui_readings_titles(const tui_app *app, const tui_reading_columns *columns, tui_area line,
                         int x) {
    char title[TUI_LINE_SIZE];
    if (columns->first > 0)
        tui_text(line, 0, x - 1, TUI_ACCENT | TUI_BOLD, "‹");
    for (size_t r = columns->first; r < columns->end; x += columns->width[r++] + GAP)
        tui_field(line, 0, x, columns->width[r], TUI_RIGHT,
                  (r == columns->selected ? TUI_ACCENT : TUI_PLAIN) | TUI_BOLD,
                  title_of(&app->study->response[r], title));
    if (columns->end < app->study->responses)
        tui_text(line, 0, x - GAP, TUI_ACCENT | TUI_BOLD, "›");
}

/* The status speaks for a row in which every response is alike. */
static const char *reading_text(const tui_app *app, const lse_row *row, size_t response, int width,
                                char buffer[LSE_NUMBER_SIZE]) {
    lse_reading reading = lse_row_reading(row, response);
    if (reading.failed)
        return row->status == LSE_ROW_FAILED ? "" : tui_status_name(app, LSE_ROW_FAILED);
    if (isnan(reading.value))
        return tui_has_responses(app) && lse_row_lacks(row, response) ? "○" : "";
    if ((int)strlen(lse_reading_text(reading, buffer)) > width && reading.censor == LSE_EXACT &&
        !app->study->response[response].pass_fail)
        snprintf(buffer, LSE_NUMBER_SIZE, "%.*g", width - 5, reading.value);
    return buffer;
}

int tui_readings_row(const tui_app *app, const tui_reading_columns *columns, const lse_row *row,
                     tui_area line, int x, tui_style style) {
    for (size_t r = columns->first; r < columns->end; x += columns->width[r++] + GAP) {
        char text[LSE_NUMBER_SIZE];
        bool read = row->status == LSE_ROW_OK && !isnan(lse_row_reading(row, r).value);
        tui_style own = style == TUI_SELECTED && r == columns->selected ? TUI_CURSOR
                        : style == TUI_PLAIN && !read                   ? TUI_WARNING
                                                                        : style;
        tui_field(line, 0, x, columns->width[r], TUI_RIGHT, own | (read ? TUI_BOLD : 0),
                  reading_text(app, row, r, columns->width[r], text));
        /* Without colours the selected row and its field would look alike. */
        if (own == TUI_CURSOR) {
            tui_text(line, 0, x - 1, own, "[");
            tui_text(line, 0, x + columns->width[r], own, "]");
        }
    }
    return x;
}
