#include "tui/terminal.h"

#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

enum { ESCAPE_DELAY_MS = 25 };

static const int caught[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH, SIGCHLD};
/* A handler can reach nothing but a global. */
static volatile sig_atomic_t wake_descriptor = -1;

static void on_signal(int number) {
    int saved = errno;
    unsigned char byte = (unsigned char)number;
    ssize_t written = write(wake_descriptor, &byte, 1);
    (void)written; /* a full pipe wakes the loop as well */
    errno = saved;
}

static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(number, &action, NULL);
}

static void bracket_pastes(bool wanted) {
    fputs(wanted ? "\033[?2004h" : "\033[?2004l", stdout);
    fflush(stdout);
}

static void set_title(const tui_terminal *terminal, const char *title) {
    if (terminal->marks) {
        printf("\033]2;%s\a", title);
        fflush(stdout);
    }
}

/* curses puts the keypad in application mode, where terminals disagree on what its keys send. */
static void set_input_modes(void) {
    keypad(stdscr, TRUE);
    fputs("\033>", stdout);
    bracket_pastes(true);
}

bool tui_input_is_feed(void) {
    struct stat in, out;
    if (!isatty(STDIN_FILENO))
        return true;
    bool same = fstat(STDIN_FILENO, &in) == 0 && fstat(STDOUT_FILENO, &out) == 0 &&
                in.st_rdev == out.st_rdev;
    return !same && tcgetsid(STDIN_FILENO) < 0;
}

static bool start_curses(tui_terminal *terminal, lse_error *error) {
    const char *name = getenv("TERM");
    terminal->screen = newterm(NULL, stdout, terminal->keyboard);
    /* A terminal too new for this machine's list almost surely understands xterm's codes. */
    if (!terminal->screen)
        terminal->screen = newterm("xterm", stdout, terminal->keyboard);
    if (terminal->screen && tigetstr("cup"))
        return true;
    if (terminal->screen)
        endwin();
    return LSE_FAIL(error, LSE_BAD_INPUT,
                    "the terminal (TERM=%s) cannot show the screen; set TERM, for example to "
                    "xterm, or use `levelset status`, `ask` and `tell`",
                    name ? name : "");
}

static void set_modes(const tui_terminal *terminal) {
    /* Until it has been left once, ncurses writes at every move of the caret, and frames tear. */
    endwin();
    refresh();
    cbreak();
    noecho();
    nonl();
    nodelay(stdscr, TRUE);
    set_escdelay(ESCAPE_DELAY_MS);
    typeahead(-1);
    /* Ctrl-S would freeze the screen, and Ctrl-C or Ctrl-Z would drop keys not yet read. */
    struct termios modes;
    if (tcgetattr(STDOUT_FILENO, &modes) == 0) {
        modes.c_iflag &= ~(tcflag_t)IXON;
        modes.c_lflag |= NOFLSH;
        tcsetattr(fileno(terminal->keyboard), TCSANOW, &modes);
        def_prog_mode();
    }
    set_input_modes();
}

static void follow_size(void) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(size.ws_row, size.ws_col);
    tui_terminal_repaint();
}

bool tui_terminal_open(tui_terminal *terminal, const tui_options *options, lse_error *error) {
    terminal->piped = tui_input_is_feed();
    if (isatty(STDOUT_FILENO))
        terminal->keyboard = terminal->piped ? fopen("/dev/tty", "re") : stdin;
    if (!terminal->keyboard)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "the screen needs a terminal, and there is none; in a script use "
                        "`levelset status`, `ask`, `tell` or `run`");
    if (pipe2(terminal->wake, O_CLOEXEC | O_NONBLOCK) != 0)
        return LSE_FAIL(error, LSE_FAILED, "cannot make a pipe: %s", strerror(errno));
    wake_descriptor = terminal->wake[1];
    for (size_t i = 0; i < TUI_COUNT(caught); i++)
        handle(caught[i], on_signal);

    if (!start_curses(terminal, error))
        return false;
    set_modes(terminal);
    tui_define_keys();
    tui_look_init(&terminal->look, options->theme,
                  options->ascii || strcmp(nl_langinfo(CODESET), "UTF-8") != 0);
    follow_size();
    if (options->mouse)
        tui_terminal_mouse(true);
    return true;
}

void tui_terminal_leave(tui_terminal *terminal) {
    if (terminal->screen && !isendwin()) {
        set_title(terminal, "");
        bracket_pastes(false);
        endwin();
    }
}

void tui_terminal_free(tui_terminal *terminal) {
    if (terminal->screen)
        delscreen(terminal->screen);
    if (terminal->keyboard && terminal->piped)
        fclose(terminal->keyboard);
    wake_descriptor = -1;
    for (int i = 0; i < 2 && terminal->wake[1] > 0; i++)
        close(terminal->wake[i]);
}

static void suspend(tui_terminal *terminal) {
    tui_terminal_leave(terminal);
    handle(SIGTSTP, SIG_DFL);
    raise(SIGTSTP);
    handle(SIGTSTP, on_signal);
    refresh();
    set_input_modes();
}

tui_fate tui_terminal_signals(tui_terminal *terminal) {
    tui_fate fate = TUI_GO_ON;
    for (unsigned char number; read(terminal->wake[0], &number, 1) == 1;) {
        if (number == SIGINT)
            fate = TUI_INTERRUPTED;
        else if (number == SIGTERM || number == SIGHUP || number == SIGQUIT)
            fate = TUI_TERMINATED;
        else if (number == SIGTSTP)
            suspend(terminal);
        else if (number == SIGWINCH || number == SIGCONT)
            follow_size();
    }
    return fate;
}

tui_area tui_terminal_frame(const tui_terminal *terminal) {
    set_title(terminal, "");
    erase();
    return (tui_area){&terminal->look, 0, 0, LINES, COLS};
}

void tui_terminal_show(int caret_y, int caret_x) {
    leaveok(stdscr, caret_y < 0);
    curs_set(caret_y >= 0);
    move(caret_y, caret_x);
    refresh();
}

void tui_terminal_mark(const tui_terminal *terminal, bool busy) {
    char title[TUI_LINE_SIZE];
    snprintf(title, sizeof title, "%dx%d %u %s", COLS, LINES, terminal->marks,
             busy ? "busy" : "idle");
    set_title(terminal, title);
}

void tui_terminal_repaint(void) {
    clearok(curscr, TRUE);
}

void tui_terminal_mouse(bool wanted) {
    mouseinterval(0);
    mousemask(wanted ? BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED : 0, NULL);
}
