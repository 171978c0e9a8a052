/* The terminal: taking and leaving it, its keys, and signals. */
#ifndef LSE_TUI_TERMINAL_H
#define LSE_TUI_TERMINAL_H

#include "tui/draw.h"
#include "tui/tui.h"

#define TUI_CTRL(letter) ((letter)&0x1f)

/* A key is a byte, or one of these. */
enum {
    TUI_KEY_NONE = -1,
    TUI_KEY_TAB = '\t',
    TUI_KEY_ENTER = '\r',
    TUI_KEY_ESCAPE = 27,
    TUI_KEY_BACKSPACE = 127,
    TUI_KEY_UP = 0x1000,
    TUI_KEY_DOWN,
    TUI_KEY_LEFT,
    TUI_KEY_RIGHT,
    TUI_KEY_PAGE_UP,
    TUI_KEY_PAGE_DOWN,
    TUI_KEY_HOME,
    TUI_KEY_END,
    TUI_KEY_DELETE,
    TUI_KEY_BACK_TAB,
    TUI_KEY_F1,
    TUI_KEY_PASTE_BEGIN,
    TUI_KEY_PASTE_END,
    TUI_KEY_CLICK,
    TUI_KEY_MARK, /* see tui_terminal_mark */
};

typedef struct {
    struct screen *screen;
    FILE *keyboard;
    bool piped;  /* standard input holds measurements, and keys come from the terminal itself */
    int wake[2]; /* a pipe that signals and the worker write to */
    tui_look look;
    bool pasting;
    int click_y, click_x;
    unsigned marks; /* how many have been read */
} tui_terminal;

typedef enum { TUI_GO_ON, TUI_INTERRUPTED, TUI_TERMINATED } tui_fate;

/* Whether standard input is other than the user's terminal: a pipe, a file or a serial port. */
bool tui_input_is_feed(void);
bool tui_terminal_open(tui_terminal *terminal, const tui_options *options, lse_error *error);
/* Gives the terminal back as it was. The wake-up pipe stays, for a worker that is still ending. */
void tui_terminal_leave(tui_terminal *terminal);
void tui_terminal_free(tui_terminal *terminal);
/* Empties the wake-up pipe, and follows a resize or Ctrl-Z. */
tui_fate tui_terminal_signals(tui_terminal *terminal);
/* Starts a frame and returns the whole screen. */
tui_area tui_terminal_frame(const tui_terminal *terminal);
/* Shows the frame, with the caret at a place or hidden if y is negative. */
void tui_terminal_show(int caret_y, int caret_x);
/* For a program that drives the screen, and must know when it may look. It sends a mark, ESC [ 777
 * n, behind its keys. From the first mark on, the terminal's title is "80x24 3 busy" or "80x24 3
 * idle" whenever a whole frame is showing: its size, the marks read before it, and whether work in
 * the background will change it. At all other times the title is empty. */
void tui_terminal_mark(const tui_terminal *terminal, bool busy);
/* Makes the next frame repaint everything. */
void tui_terminal_repaint(void);
void tui_terminal_mouse(bool wanted);

/* keys.c */
void tui_define_keys(void);
/* The next key, or TUI_KEY_NONE at once. */
int tui_key_read(tui_terminal *terminal);
/* "Enter", "Ctrl-R" or "q". Returns buffer or a constant. */
const char *tui_key_name(int key, char buffer[8]);

#endif
