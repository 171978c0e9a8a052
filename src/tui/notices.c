#include "tui/app.h"
#include "tui/words.h"

#include <string.h>

void tui_say(tui_app *app, tui_style style, const char *format, ...) {
    PRESENT_PRINT(app->notices.message, sizeof app->notices.message, format);
    app->notices.style = style;
}

bool tui_complain(tui_app *app, const lse_error *error) {
    tui_say(app, TUI_ERROR | TUI_BOLD, "%s", error->message);
    return false;
}

bool tui_refuse(tui_app *app, const char *undone, const lse_error *error) {
    tui_say(app, TUI_ERROR | TUI_BOLD, "NOT %s: %s", undone, error->message);
    return false;
}

void tui_set_trouble(tui_app *app, tui_trouble kind, const char *format, ...) {
    PRESENT_PRINT(app->notices.trouble[kind], sizeof app->notices.trouble[kind], format);
}

const char *tui_row_text(const tui_app *app, const lse_row *row, char buffer[TUI_ROW_SIZE]) {
    char reading[TUI_TEXT_SIZE], where[TUI_TEXT_SIZE];
    snprintf(buffer, TUI_ROW_SIZE, "%s at %s", tui_reading_text(app, row, reading),
             tui_setting_text(app, row->setting, 0, app->study->factors, 0, where));
    return buffer;
}

void tui_tell_written(tui_app *app, const lse_row *row, size_t run) {
    char text[TUI_ROW_SIZE], *message = app->notices.message;
    bool missing = row->status == LSE_ROW_FAILED && row->note && *row->note;
    /* Several readings fill the line, so the number goes first. */
    bool long_text = app->study->responses > 1 && row->status == LSE_ROW_OK;
    tui_say(app, missing ? TUI_WARNING : TUI_ACCENT, "%s ",
            row->status == LSE_ROW_PENDING ? "Planned" : "Recorded");
    if (run && long_text)
        present_append(message, TUI_TEXT_SIZE, "run %zu: ", run);
    present_append(message, TUI_TEXT_SIZE, "%s",
                   long_text ? present_readings(app->study, row, text)
                             : tui_row_text(app, row, text));
    if (run && !long_text)
        present_append(message, TUI_TEXT_SIZE, " (run %zu)", run);
    if (missing)
        present_append(message, TUI_TEXT_SIZE, ": %s", row->note);
}

void tui_tell_left(tui_app *app, const lse_row *row) {
    char names[TUI_TEXT_SIZE] = "", run[LSE_NUMBER_SIZE] = "That run";
    for (size_t r = 0; r < app->study->responses; r++)
        if (lse_row_lacks(row, r))
            present_append(names, sizeof names, "%s%s", *names ? ", " : "",
                           app->study->response[r].name);
    if (row->run)
        snprintf(run, sizeof run, "Run %zu", row->run);
    if (*names)
        tui_say(app, TUI_ACCENT, "%s is on the waiting list (w) for %s.", run, names);
}

void tui_tell_if_flagged(tui_app *app, const lse_row *row) {
    char reading[TUI_TEXT_SIZE];
    if (lse_row_flagged(row))
        tui_set_trouble(app, TUI_FLAGGED,
                        "Recorded and flagged for review: %s is%s. L shows the log.",
                        tui_reading_text(app, row, reading), strchr(row->note, ':') + 1);
}

void tui_print_left_out(const char *why, const char *text) {
    char safe[TUI_ROW_SIZE];
    fprintf(stderr, "levelset: %s%s\n", why, lse_printable(text, safe, sizeof safe));
}

void tui_print_unsaved(tui_app *app, const char *text) {
    tui_print_left_out("", text);
    app->notices.unsaved = true;
}
