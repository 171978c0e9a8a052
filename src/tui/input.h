/* The keys: their queue, the line being typed, a question about it, and pastes. */
#ifndef LSE_TUI_INPUT_H
#define LSE_TUI_INPUT_H

#include "tui/queue.h"
#include "tui/view.h"

/* Takes the finished line. Returns false to keep it open. */
typedef bool tui_line_done(tui_app *app, const char *text);

typedef struct {
    tui_line_done *done; /* NULL while nothing is being typed */
    char label[128], text[TUI_LINE_SIZE];
    size_t caret;
    bool replace; /* the next character replaces the text */
    bool waiting; /* Enter was pressed, and the value waits for its setting to be chosen */

    tui_line_done *yes; /* set while a question about the line is open */
    tui_line_done *no;  /* NULL if no is to change the line */
    const char *yes_label, *no_label;
    char question[TUI_TEXT_SIZE];

    tui_keys queue;  /* read, and not yet handled */
    tui_keys parked; /* values typed behind one that is in question */
    char *paste;
    size_t paste_length;
    FILE *pasting;
} tui_input;

/* input.c */
/* Reads the keys that have come. */
void tui_input_read(tui_app *app);
/* Handles one key if it can, and returns whether it did. */
bool tui_input_step(tui_app *app);
/* Keeps in the journal any value that was typed and not recorded. */
void tui_input_finish(tui_app *app);

/* line.c */
void tui_line_edit(tui_input *input, int key);
/* Where the character at that byte ends. */
size_t tui_line_after(const char *text, size_t at);
/* Opens a line with `text` in it. */
void tui_prompt(tui_app *app, tui_line_done *done, const char *text, const char *label, ...)
    TUI_FORMAT(4);
/* From a tui_line_done: asks about the line, and gives it to `yes` if the user agrees. Returns
 * false. */
bool tui_ask(tui_app *app, tui_line_done *yes, const char *label, const char *format, ...)
    TUI_FORMAT(4);
/* The values typed behind the open line, as text. */
const char *tui_typed_ahead(const tui_app *app, char buffer[TUI_TEXT_SIZE]);

/* paste.c */
void tui_paste_begin(tui_input *input);
/* Takes the queued keys into the paste, and returns whether its end was among them. */
bool tui_paste_collect(tui_input *input);
/* Copies out its first field, and returns whether that is all of it. */
bool tui_paste_end(tui_input *input, char field[TUI_LINE_SIZE]);
/* Makes a paste of keys just read that are a table's rows. */
void tui_paste_recognize(tui_app *app);

#endif
