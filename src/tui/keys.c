/* From what terminals send to keys. */
#include "tui/terminal.h"

#include <curses.h>

enum { IGNORED = -2, SEQUENCE_WAIT_MS = 50 };

static const struct {
    int key, code;
    const char *name;
} special[] = {
    {TUI_KEY_UP, KEY_UP, "Up"},
    {TUI_KEY_DOWN, KEY_DOWN, "Down"},
    {TUI_KEY_LEFT, KEY_LEFT, "Left"},
    {TUI_KEY_RIGHT, KEY_RIGHT, "Right"},
    {TUI_KEY_PAGE_UP, KEY_PPAGE, "PgUp"},
    {TUI_KEY_PAGE_DOWN, KEY_NPAGE, "PgDn"},
    {TUI_KEY_HOME, KEY_HOME, "Home"},
    {TUI_KEY_END, KEY_END, "End"},
    {TUI_KEY_DELETE, KEY_DC, "Del"},
    {TUI_KEY_BACK_TAB, KEY_BTAB, "Shift-Tab"},
    {TUI_KEY_F1, KEY_F(1), "F1"},
    {TUI_KEY_ENTER, KEY_ENTER, "Enter"},
    {TUI_KEY_ENTER, '\n', "Enter"},
    {TUI_KEY_BACKSPACE, KEY_BACKSPACE, "Backspace"},
    {TUI_KEY_BACKSPACE, '\b', "Backspace"},
    {TUI_KEY_TAB, '\t', "Tab"},
    {TUI_KEY_ESCAPE, 27, "Esc"},
    {' ', ' ', "Space"},
};

void tui_define_keys(void) {
    /* Terminals send these whatever their terminfo entry says. */
    static const struct {
        const char *sequence;
        int code;
    } common[] = {
        {"\033[A", KEY_UP},
        {"\033[B", KEY_DOWN},
        {"\033[C", KEY_RIGHT},
        {"\033[D", KEY_LEFT},
        {"\033[H", KEY_HOME},
        {"\033[F", KEY_END},
        {"\033OH", KEY_HOME},
        {"\033OF", KEY_END},
        {"\033[1~", KEY_HOME},
        {"\033[4~", KEY_END},
        {"\033[5~", KEY_PPAGE},
        {"\033[6~", KEY_NPAGE},
        {"\033[Z", KEY_BTAB},
        {"\033OM", KEY_ENTER},
        {"\033[200~", TUI_KEY_PASTE_BEGIN},
        {"\033[201~", TUI_KEY_PASTE_END},
        {"\033[777n", TUI_KEY_MARK},
    };
    for (size_t i = 0; i < TUI_COUNT(common); i++)
        define_key(common[i].sequence, common[i].code);
    /* The keypad is kept numeric, but tmux and screen undo that. It then sends a letter 64 above
     * its character. */
    for (int character = '*'; character <= '9'; character++) {
        const char sequence[] = {'\033', 'O', (char)(character + 64), '\0'};
        define_key(sequence, character);
    }
    /* PuTTY's differs. Its plus is xterm's comma: 22+6 is refused, where ,5 for +5 would not be. */
    define_key("\033OQ", '/');
    define_key("\033OR", '*');
    define_key("\033OS", '-');
    define_key("\033Ol", '+');
}

/* The digits inside a sequence that curses does not know must not start a value. */
static int after_escape(void) {
    int next = getch();
    if (next != '[' && next != 'O') {
        if (next != ERR)
            ungetch(next);
        return TUI_KEY_ESCAPE;
    }
    timeout(SEQUENCE_WAIT_MS);
    do
        next = getch();
    while (next >= ' ' && next < '@');
    nodelay(stdscr, TRUE);
    return IGNORED;
}

static int mouse_key(tui_terminal *terminal) {
    MEVENT event;
    if (getmouse(&event) != OK)
        return IGNORED;
    terminal->click_y = event.y;
    terminal->click_x = event.x;
    return event.bstate & BUTTON4_PRESSED   ? TUI_KEY_UP
           : event.bstate & BUTTON5_PRESSED ? TUI_KEY_DOWN
           : event.bstate & BUTTON1_PRESSED ? TUI_KEY_CLICK
                                            : IGNORED;
}

static int translate(tui_terminal *terminal, int code) {
    if (code == TUI_KEY_PASTE_BEGIN || code == TUI_KEY_PASTE_END) {
        terminal->pasting = code == TUI_KEY_PASTE_BEGIN;
        return code;
    }
    terminal->marks += code == TUI_KEY_MARK;
    if (code == TUI_KEY_ESCAPE)
        return after_escape();
    if (code == KEY_MOUSE)
        return mouse_key(terminal);
    for (size_t i = 0; i < TUI_COUNT(special) && !terminal->pasting; i++)
        if (special[i].code == code)
            return special[i].key;
    return code > 0 && code < 256 ? code : IGNORED;
}

int tui_key_read(tui_terminal *terminal) {
    for (int code; (code = getch()) != ERR;) {
        int key = translate(terminal, code);
        if (key != IGNORED)
            return key;
    }
    return TUI_KEY_NONE;
}

const char *tui_key_name(int key, char buffer[8]) {
    for (size_t i = 0; i < TUI_COUNT(special); i++)
        if (special[i].key == key)
            return special[i].name;
    if (key < ' ')
        snprintf(buffer, 8, "Ctrl-%c", key + '@');
    else
        snprintf(buffer, 8, "%c", key);
    return buffer;
}
