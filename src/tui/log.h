/* The log, and following what other programs do to it. */
#ifndef LSE_TUI_LOG_H
#define LSE_TUI_LOG_H

#include "tui/view.h"

#include <sys/stat.h>

typedef struct {
    lse_log *shared;
    lse_log *own; /* beside a pipe, a second handle, so that undo takes back only the user's */
    struct stat seen;
    size_t awaiting; /* the rows with a result still to come */
} tui_log;

/* Whether the file differs from when it was last seen. stat also works on a network drive. */
bool tui_file_changed(const char *path, struct stat *seen);
/* Opens the log for another study. On failure nothing has changed. */
bool tui_log_open(tui_app *app, const lse_study *study, lse_error *error);
/* Takes in what other programs wrote. Returns whether the file changed. */
bool tui_log_watch(tui_app *app);
/* The handle for the user's own writes. Call tui_wrote after each that succeeds. */
lse_log *tui_own_log(const tui_app *app);
void tui_wrote(tui_app *app);
/* Gives the handles the labels of new runs: see labels.h. */
void tui_use_labels(tui_app *app);
/* After a change to the shared handle that was not the user's. */
void tui_take_rows(tui_app *app);

#endif
