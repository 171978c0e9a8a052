#include "cli/cli.h"

#include <math.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* Seconds of silence before progress is shown. In a file the silences double, up to a limit. */
static const double FIRST_ON_TERMINAL = 0.4, REDRAW = 0.1, FIRST_IN_FILE = 3, LONGEST = 600;

static volatile sig_atomic_t stop_requested;
static double due; /* when to show progress next; 0 before the first call */
static double silence;
static bool drawn;  /* a line without its newline is on the terminal */
static bool redraw; /* standard error is a terminal */

void cli_progress_show(const char *format, ...) {
    double now = lse_seconds();
    if (due == 0) {
        redraw = isatty(STDERR_FILENO);
        silence = redraw ? FIRST_ON_TERMINAL : FIRST_IN_FILE;
        due = now + silence;
    }
    if (now < due)
        return;
    silence = redraw ? REDRAW : fmin(2 * silence, LONGEST);
    due = now + silence;

    char raw[200], line[200];
    PRESENT_PRINT(raw, sizeof raw, format);
    /* A line that wrapped could not be drawn over. */
    struct winsize window = {0};
    bool narrow = redraw && ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 &&
                  window.ws_col < sizeof line;
    lse_printable(raw, line, narrow ? window.ws_col : sizeof line);
    fprintf(stderr, redraw ? "\r%s\033[K" : "%s\n", line);
    drawn = redraw;
}

void cli_progress_clear(void) {
    if (drawn)
        fputs("\r\033[K", stderr);
    drawn = false;
}

static bool report(void *context, const char *stage, double done) {
    (void)context;
    cli_progress_show("%s: %.0f%%", stage, 100 * done);
    return true;
}

const lse_progress cli_progress = {.report = report};

static void request_stop(int number) {
    (void)number;
    stop_requested = 1;
}

void cli_catch_signals(void) {
    struct sigaction action = {.sa_handler = request_stop, .sa_flags = SA_RESTART}, hangup;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* as under nohup */
        sigaction(SIGHUP, &action, NULL);
}

bool cli_stop_requested(void) {
    return stop_requested;
}
