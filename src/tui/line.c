/* Editing the line that is being typed. It holds UTF-8, which arrives a byte at a time. */
#include "tui/app.h"

#include <string.h>
#include <utf8proc.h>

static void set_text(tui_input *input, const char *text) {
    snprintf(input->text, sizeof input->text, "%s", text);
    input->caret = strlen(input->text);
    input->replace = false;
}

size_t tui_line_after(const char *text, size_t at) {
    utf8proc_int32_t code;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text + at, -1, &code);
    return !text[at] ? at : at + (length > 0 ? (size_t)length : 1);
}

static size_t before(const tui_input *input) {
    size_t at = 0;
    for (size_t next; (next = tui_line_after(input->text, at)) < input->caret;)
        at = next;
    return at;
}

static void cut(tui_input *input, size_t from, size_t to) {
    memmove(input->text + from, input->text + to, strlen(input->text + to) + 1);
    input->caret = from;
}

static void insert(tui_input *input, char byte) {
    if (input->replace)
        set_text(input, "");
    char *at = input->text + input->caret;
    if (strlen(input->text) + 1 < sizeof input->text) {
        memmove(at + 1, at, strlen(at) + 1);
        *at = byte;
        input->caret++;
    }
}

void tui_line_edit(tui_input *input, int key) {
    if (key == TUI_KEY_BACKSPACE)
        cut(input, before(input), input->caret);
    else if (key == TUI_KEY_DELETE)
        cut(input, input->caret, tui_line_after(input->text, input->caret));
    else if (key == TUI_CTRL('U') || key == TUI_CTRL('W'))
        cut(input, 0, input->caret);
    else if (key == TUI_KEY_LEFT)
        input->caret = before(input);
    else if (key == TUI_KEY_RIGHT)
        input->caret = tui_line_after(input->text, input->caret);
    else if (key == TUI_KEY_HOME || key == TUI_CTRL('A'))
        input->caret = 0;
    else if (key == TUI_KEY_END || key == TUI_CTRL('E'))
        input->caret = strlen(input->text);
    /* Dropping a tab would join the fields of a row pasted without brackets into one number. */
    else if (key == TUI_KEY_TAB)
        insert(input, ' ');
    else if (key >= ' ' && key < 256)
        insert(input, (char)key);
    input->replace = false;
}

void tui_prompt(tui_app *app, tui_line_done *done, const char *text, const char *label, ...) {
    tui_input *input = &app->input;
    PRESENT_PRINT(input->label, sizeof input->label, label);
    set_text(input, text);
    input->done = done;
}

bool tui_ask(tui_app *app, tui_line_done *yes, const char *label, const char *format, ...) {
    PRESENT_PRINT(app->input.question, sizeof app->input.question, format);
    app->input.yes = yes;
    app->input.yes_label = label;
    app->input.no = NULL;
    app->input.no_label = "change it";
    return false;
}

const char *tui_typed_ahead(const tui_app *app, char buffer[TUI_TEXT_SIZE]) {
    buffer[0] = '\0';
    tui_keys_spell(&app->input.parked, buffer, TUI_TEXT_SIZE);
    tui_keys_spell(&app->input.queue, buffer, TUI_TEXT_SIZE);
    return buffer;
}
