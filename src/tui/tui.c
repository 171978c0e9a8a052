/* The event loop. Each turn takes in what has happened, handles the keys, draws, sets the worker
 * going on what that frame lacked, and sleeps. */
#include "tui/app.h"
#include "tui/feed.h"
#include "tui/frame.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <unistd.h>

static const double progress_interval = 0.25;

enum { KEYBOARD, WAKE, FEED, SOURCES };

static void update(tui_app *app) {
    tui_worker_collect(app->worker);
    tui_results_update(app);
    tui_choose_first_view(app);
    bool awaited = app->cursor.next_awaited;
    tui_cursor_update(app);
    /* Rows that came meanwhile have waited for the suggestion. */
    if (awaited && !app->cursor.next_awaited)
        tui_results_update(app);
}

static void turn(tui_app *app) {
    update(app);
    /* Each key sees the effect of the one before it. */
    while (!app->quit &&
           (tui_batch_work(app) || tui_input_step(app) || tui_rig_work(app) || tui_feed_ask(app)))
        update(app);
    if (app->quit)
        return;
    tui_draw(app);
    tui_worker_dispatch(app->worker);
    tui_terminal_mark(&app->terminal, tui_worker_busy(app->worker));
}

static double redraw_due(tui_app *app) {
    return fmin(tui_worker_busy(app->worker) ? lse_seconds() + progress_interval : INFINITY,
                fmin(tui_feed_due(app), tui_rig_due(app)));
}

/* Sleeps until there is a reason for another turn. */
static tui_fate wait_for_news(tui_app *app) {
    for (double due = redraw_due(app);;) {
        struct pollfd sources[SOURCES] = {
            [KEYBOARD] = {fileno(app->terminal.keyboard), POLLIN, 0},
            [WAKE] = {app->terminal.wake[0], POLLIN, 0},
            [FEED] = {tui_feed_listens(app) ? STDIN_FILENO : -1, POLLIN, 0},
        };
        double seconds = fmax(0, fmin(due, app->files.watch_at) - lse_seconds());
        int ready = poll(sources, SOURCES, (int)ceil(1000 * seconds));
        if (ready < 0 && errno != EINTR)
            return TUI_TERMINATED;
        if (sources[KEYBOARD].revents & POLLIN)
            tui_input_read(app);
        if (sources[KEYBOARD].revents & (POLLHUP | POLLERR | POLLNVAL))
            return TUI_TERMINATED;
        tui_fate fate = tui_terminal_signals(&app->terminal);
        /* A key is answered first; the pipe is still there on the next turn. */
        if (!sources[KEYBOARD].revents)
            tui_feed_work(app, sources[FEED].revents != 0);
        if (tui_files_watch(app) || ready != 0 || fate != TUI_GO_ON || lse_seconds() >= due)
            return fate;
    }
}

static bool run_loop(tui_app *app) {
    tui_fate fate = TUI_GO_ON;

    while (fate == TUI_GO_ON) {
        turn(app);
        if (app->quit)
            break;
        fate = wait_for_news(app);
    }
    /* A value entered just before a signal is recorded like any other. */
    for (tui_input_read(app); !app->quit && tui_input_step(app);)
        update(app);
    tui_terminal_leave(&app->terminal);
    tui_input_finish(app);
    tui_rig_finish(app);
    return fate != TUI_TERMINATED;
}

static bool open_all(tui_app *app, lse_error *error) {
    if (!tui_files_open(app, error) || !tui_rig_open(app, error) ||
        !tui_terminal_open(&app->terminal, app->options, error) || !tui_feed_open(app, error))
        return false;
    app->worker = tui_worker_new(app->terminal.wake[1]);
    return app->worker || LSE_NO_MEMORY(error);
}

bool tui_run(const tui_options *options, lse_error *error) {
    tui_app app = {.options = options, .mouse = options->mouse};
    bool opened = open_all(&app, error), ended_well = opened && run_loop(&app);
    tui_terminal_leave(&app.terminal);
    tui_feed_finish(&app);
    tui_rig_close(&app.rig);
    tui_worker_free(app.worker);
    tui_files_free(&app);
    tui_terminal_free(&app.terminal);
    return opened &&
           ((ended_well && !app.notices.unsaved) || LSE_FAIL(error, LSE_FAILED, "%s", ""));
}
