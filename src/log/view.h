/* The log and its journal as read at one moment, and how the two compare. */
#ifndef LSE_LOG_VIEW_H
#define LSE_LOG_VIEW_H

#include "log/audit.h"
#include "log/files.h"

typedef struct {
    const lse_study *study;
    char *text, *journal_text;
    size_t length;    /* without a torn last line */
    const char *torn; /* that line, or NULL */
    bool repaired;    /* the text is not quite the file's, which must be rewritten */
    lse_sheet sheet;
    lse_rows *rows;  /* the audit's, snapped; one that is set aside counts as excluded */
    size_t last_run; /* a new row's number follows this */
    lse_journal journal;
    lse_audit audit;
} lse_view;

/* The files must be locked. name is the log's in messages. Free the view after a failure too. */
bool lse_view_read(lse_view *view, const lse_study *study, const lse_files *files, const char *name,
                   lse_error *error);
/* Reads the journal alone. */
bool lse_view_read_journal(lse_view *view, const lse_study *study, const lse_files *files,
                           lse_error *error);
void lse_view_free(lse_view *view);

#endif
