/* Collecting pasted text, so that none of it is taken for keys. */
#include "tui/app.h"

#include <ctype.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

enum { PASTE_GAP_MS = 50 };

void tui_paste_begin(tui_input *input) {
    free(input->paste);
    input->paste = NULL;
    input->pasting = open_memstream(&input->paste, &input->paste_length);
}

bool tui_paste_collect(tui_input *input) {
    while (input->queue.count > 0) {
        int key = tui_keys_pop(&input->queue);
        if (key == TUI_KEY_PASTE_END)
            return true;
        /* Terminals paste line ends as carriage returns. */
        if (key < 256 && (key != '\r' || tui_keys_peek(&input->queue, 0) != '\n'))
            fputc(key == '\r' ? '\n' : key, input->pasting);
    }
    return false;
}

bool tui_paste_end(tui_input *input, char field[TUI_LINE_SIZE]) {
    static const char blanks[] = " \t\n";
    bool whole = fclose(input->pasting) == 0;
    input->pasting = NULL;
    const char *start = whole ? input->paste + strspn(input->paste, blanks) : "";
    size_t length = strcspn(start, "\t\n");
    snprintf(field, TUI_LINE_SIZE, "%.*s", (int)length, start);
    return start[length + strspn(start + length, blanks)] == '\0';
}

static bool begins_with_run(const tui_keys *keys) {
    static const char word[] = "run";
    size_t i = 0;
    while (word[i] && tui_keys_peek(keys, i) < 256 && tolower(tui_keys_peek(keys, i)) == word[i])
        i++;
    return !word[i];
}

/* Whether one of the lines has a field for each factor or for the run, and a result after that. */
static bool holds_a_row(const tui_app *app, const tui_keys *keys) {
    size_t factors = begins_with_run(keys) ? 1 : app->study->factors, tabs = 0, commas = 0;
    bool command = false;
    int before = TUI_KEY_ENTER;
    for (size_t i = 0; i < keys->count; before = tui_keys_peek(keys, i++)) {
        int key = tui_keys_peek(keys, i);
        if (key > 255)
            return false;
        if (key == TUI_KEY_ENTER)
            tabs = commas = command = 0;
        command |= key == ':' && before == TUI_KEY_ENTER;
        tabs += (key == TUI_KEY_TAB || key == ';') && before >= ' ';
        commas += key == ',';
        /* One comma is a decimal one. */
        bool result = isdigit(key) || tui_is_trial_key(app, tolower(key));
        if (!command && result && (tabs >= factors || (commas >= factors && commas > 1)))
            return true;
    }
    return false;
}

/* Some terminals put no brackets round a paste, and its letters would then undo, exclude or quit.
 */
void tui_paste_recognize(tui_app *app) {
    tui_input *input = &app->input;
    if (!holds_a_row(app, &input->queue))
        return;
    tui_paste_begin(input);
    struct pollfd keyboard = {fileno(app->terminal.keyboard), POLLIN, 0};
    while (poll(&keyboard, 1, PASTE_GAP_MS) > 0 && keyboard.revents == POLLIN)
        for (int key; (key = tui_key_read(&app->terminal)) != TUI_KEY_NONE;)
            tui_keys_push(&input->queue, key);
    tui_keys_push(&input->queue, TUI_KEY_PASTE_END);
}
