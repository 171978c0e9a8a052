/* Several responses: choosing the one that is shown, and a column for each in a list of rows. */
#ifndef LSE_TUI_RESPONSES_H
#define LSE_TUI_RESPONSES_H

#include "tui/view.h"

bool tui_has_responses(const tui_app *app);
/* The response that the open view shows, or LSE_NONE if it is about them all. */
size_t tui_shown_response(const tui_app *app);
/* Shows that response; LSE_NONE is for all of them together. */
void tui_show_response(tui_app *app, size_t response);
void tui_next_response(tui_app *app);
void tui_response_command(tui_app *app);

#define TUI_RESPONSE_ACTION                                                                        \
    {                                                                                              \
        {']', '['}, NULL, "response", "Show the next response, or the one before",                 \
            tui_next_response, tui_has_responses                                                   \
    }

/* As many columns as fit, which include the selected one. */
typedef struct {
    size_t first, end;
    size_t selected; /* or LSE_NONE */
    int width[LSE_MAX_RESPONSES];
    int total; /* with a gap after each */
} tui_reading_columns;

/* They share *room with the factors' columns, whose part it becomes. */
tui_reading_columns tui_readings_fit(const tui_app *app, size_t selected, int *room);
void tui_readings_titles(const tui_app *app, const tui_reading_columns *columns, tui_area line,
                         int x);
/* In a row of the style TUI_SELECTED, the selected column stands out. Returns the column after. */
int tui_readings_row(const tui_app *app, const tui_reading_columns *columns, const lse_row *row,
                     tui_area line, int x, tui_style style);

#endif
