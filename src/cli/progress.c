/* On a terminal a thread draws the line, so that it also moves while the work has nothing to say.
 */
#include "cli/cli.h"

#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Seconds of silence before progress is shown. In a file the silences double, up to a limit. */
static const double FIRST_ON_TERMINAL = 0.4, FIRST_IN_FILE = 3, LONGEST = 600;
enum { REDRAW_US = 100000, LINE_SIZE = 200 };

static volatile sig_atomic_t stop_requested;

static struct {
    pthread_mutex_t lock;
    char text[LINE_SIZE]; /* "" while there is nothing to show */
    double began, changed;
    bool drawn; /* it is on the terminal, without a newline */
} line = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void draw(double now) {
    char text[LINE_SIZE];
    snprintf(text, sizeof text, now - line.changed < 1 ? "%s" : "%s (%.0f s)", line.text,
             floor(now - line.changed));
    /* A line that wrapped could not be drawn over. */
    struct winsize window = {0};
    bool narrow = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 &&
                  window.ws_col < sizeof text;
    fprintf(stderr, "\r%s\033[K", lse_printable(text, text, narrow ? window.ws_col : sizeof text));
    line.drawn = true;
}

static void *keep_drawing(void *unused) {
    while (usleep(REDRAW_US) == 0) {
        pthread_mutex_lock(&line.lock);
        if (*line.text && lse_seconds() - line.began >= FIRST_ON_TERMINAL)
            draw(lse_seconds());
        pthread_mutex_unlock(&line.lock);
    }
    return unused;
}

/* The first call starts the thread, which takes no signals. */
static bool on_terminal(void) {
    static bool asked, terminal;
    if (asked)
        return terminal;
    asked = true;
    if (!isatty(STDERR_FILENO))
        return false;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    terminal = pthread_create(&(pthread_t){0}, NULL, keep_drawing, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return terminal;
}

void cli_progress_busy(const char *text) {
    if (!on_terminal())
        return;
    pthread_mutex_lock(&line.lock);
    if (strncmp(line.text, text, sizeof line.text - 1) != 0) {
        line.changed = lse_seconds();
        line.began = *line.text ? line.began : line.changed;
        snprintf(line.text, sizeof line.text, "%s", text);
    }
    pthread_mutex_unlock(&line.lock);
}

static bool due_in_file(void) {
    static double due, silence;
    double now = lse_seconds();
    if (due == 0)
        due = now + (silence = FIRST_IN_FILE);
    if (now < due)
        return false;
    silence = fmin(2 * silence, LONGEST);
    due = now + silence;
    return true;
}

void cli_progress_show(const char *format, ...) {
    if (!on_terminal() && !due_in_file())
        return;
    char text[LINE_SIZE];
    PRESENT_PRINT(text, sizeof text, format);
    if (on_terminal())
        cli_progress_busy(text);
    else
        fprintf(stderr, "%s\n", lse_printable(text, text, sizeof text));
}

void cli_progress_clear(void) {
    pthread_mutex_lock(&line.lock);
    if (line.drawn)
        fputs("\r\033[K", stderr);
    line.drawn = false;
    *line.text = '\0';
    pthread_mutex_unlock(&line.lock);
}

void cli_progress_reading(const char *table) {
    if (strcmp(table, "-") != 0)
        cli_progress_busy("reading the table");
    else /* it may be typed, or come from a program that shares the terminal */
        cli_progress_clear();
}

/* A pipe may end in a pager, on the same terminal. */
void cli_progress_yield(void) {
    static struct stat output;
    if (!output.st_mode)
        fstat(STDOUT_FILENO, &output);
    if (S_ISREG(output.st_mode))
        cli_progress_busy("writing the results");
    else
        cli_progress_clear();
}

static bool report(void *context, const char *stage, double done) {
    (void)context;
    cli_progress_show("%s: %.0f%%", stage, 100 * done);
    return !stop_requested;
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
