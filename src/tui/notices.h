/* What the screen tells the user: a message until the next key, and lasting troubles. */
#ifndef LSE_TUI_NOTICES_H
#define LSE_TUI_NOTICES_H

#include "tui/view.h"

/* Troubles stay on the screen until they end or, from TUI_RIG_TROUBLE on, until Esc. */
typedef enum {
    TUI_STUDY_TROUBLE,
    TUI_LOG_TROUBLE,
    TUI_WRITE_TROUBLE,
    TUI_MODEL_TROUBLE,
    TUI_RIG_TROUBLE,
    TUI_BAD_LINE,
    TUI_FLAGGED,
    TUI_LOG_WARNING,
    TUI_TROUBLES,
} tui_trouble;

typedef struct {
    char message[TUI_TEXT_SIZE];
    tui_style style;
    char trouble[TUI_TROUBLES][TUI_TEXT_SIZE];
    bool unsaved; /* input could not be kept anywhere, and was printed on leaving */
} tui_notices;

void tui_say(tui_app *app, tui_style style, const char *format, ...) TUI_FORMAT(3);
/* Shows the error's message, and returns false. */
bool tui_complain(tui_app *app, const lse_error *error);
/* Likewise, after "NOT saved: " or whatever was not done. */
bool tui_refuse(tui_app *app, const char *undone, const lse_error *error);
void tui_set_trouble(tui_app *app, tui_trouble kind, const char *format, ...) TUI_FORMAT(3);
/* "22.6 MPa at cure_temp 150 °C". Returns buffer. */
enum { TUI_ROW_SIZE = 2 * TUI_TEXT_SIZE + 4 };
const char *tui_row_text(const tui_app *app, const lse_row *row, char buffer[TUI_ROW_SIZE]);
/* For a row that has just gone into the log, as that run or as 0. */
void tui_tell_written(tui_app *app, const lse_row *row, size_t run);
/* For a row whose missing results are left for later. */
void tui_tell_left(tui_app *app, const lse_row *row);
void tui_tell_if_flagged(tui_app *app, const lse_row *row);
/* Once the screen is left, these write to the scrollback; the second makes the program fail. */
void tui_print_left_out(const char *why, const char *text);
void tui_print_unsaved(tui_app *app, const char *text);

#endif
