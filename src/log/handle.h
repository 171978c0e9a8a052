/* The inside of an lse_log: opening it, and keeping up with its files. */
#ifndef LSE_LOG_HANDLE_H
#define LSE_LOG_HANDLE_H

#include "log/history.h"
#include "log/view.h"

struct lse_log {
    lse_study *study;
    char *path;
    lse_rows *rows, *lost, *changed;
    lse_turn turn;
    char warning[LSE_MESSAGE_SIZE];
    lse_stamp stamp;
    bool current;    /* the rest of this struct is true of files with that stamp */
    bool unseen;     /* a write that failed took in others' changes, which refresh must report */
    lse_error fault; /* why the files with that stamp could not be read */
    lse_steps undo, redo;
    char *label[LSE_MAX_BLOCKS]; /* in use, or NULL */
    /* What it takes to add a line without reading the files again: */
    bool extensible;
    lse_layout layout;
    lse_journal_end journal_end;
    size_t lines, last_run;
};

/* Reads the locked files into view, which the caller frees after a failure too, and into log. */
bool lse_log_load(lse_log *log, const lse_files *files, lse_view *view, lse_error *error);
/* The same without a view, and only if the files have changed. */
bool lse_log_catch_up(lse_log *log, const lse_files *files, bool *changed, lse_error *error);
/* lse_rows_prepare for rows that may be new runs: those with a result get the labels in use. */
lse_row *lse_log_prepare(const lse_log *log, const lse_row *rows, size_t count, lse_arena *arena,
                         lse_error *error);
/* The log's path if the user gave none; the caller frees. */
char *lse_log_default_path(const lse_study *study);
bool lse_log_is_current(const lse_log *log);

#endif
