/* Settings, readings and predictions in words. Those that take a buffer return it. */
#ifndef LSE_TUI_WORDS_H
#define LSE_TUI_WORDS_H

#include "present/reasons.h"
#include "tui/view.h"

/* A column is as wide as a sample of so many of its levels. */
enum { TUI_LEVELS_MEASURED = 128 };

/* What the screen shows now, with the chosen response in focus. Its lists and charts last until the
 * end of the frame. */
present_subject tui_subject(tui_app *app);

/* "cure_temp 150 °C, primer none", with the longest words shortened until it fits the width. */
const char *tui_setting_text(const tui_app *app, const double *setting, size_t first, size_t count,
                             int width, char buffer[TUI_TEXT_SIZE]);
/* One result of a row: "22.6 MPa", or among several responses "strength 22.6 MPa". */
const char *tui_result_text(const tui_app *app, const lse_row *row, size_t response,
                            char buffer[TUI_LINE_SIZE]);
/* All that a row has, or "a failed run". */
const char *tui_reading_text(const tui_app *app, const lse_row *row, char buffer[TUI_TEXT_SIZE]);
/* "failed", but "no result" in a study where `fail` is one. */
const char *tui_status_name(const tui_app *app, lse_row_status status);
/* "22.1 ± 1.4": what a reading there should give. NULL if the model cannot say yet. */
const char *tui_expectation(const tui_app *app, size_t response, const double *setting,
                            char buffer[TUI_LINE_SIZE]);
/* Whether the model would question that reading of the row. */
bool tui_doubts(const tui_app *app, const lse_row *row, size_t response);
/* Where a design is nearest to failing, and what tolerances cost it. "" without the outlooks. */
const char *tui_margins_text(const present_subject *of, size_t design, char buffer[TUI_TEXT_SIZE]);
/* The columns that a factor's widest level takes. */
int tui_level_width(const tui_app *app, size_t factor);

#endif
