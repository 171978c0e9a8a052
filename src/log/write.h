/* Every write has three parts: the rows go to the journal, then to the log, and then the journal
 * notes that this is done. Rows without that note were never acknowledged and are never missed. */
#ifndef LSE_LOG_WRITE_H
#define LSE_LOG_WRITE_H

#include "log/draft.h"
#include "log/edit.h"
#include "log/handle.h"

/* What becomes of the text. */
typedef enum { LSE_JOURNAL_ONLY, LSE_APPEND, LSE_REPLACE } lse_log_change;

/* Does those three parts, under the lock. */
bool lse_log_commit(lse_log *log, const lse_files *files, lse_draft *draft, lse_log_change how,
                    const char *text, size_t length, lse_error *error);
/* Takes over the step, as the next to undo. */
void lse_log_remember(lse_log *log, const lse_step *step);

/* Decides on an edit, given the log as it is under the lock. */
typedef bool lse_editor(const lse_view *view, lse_edit *edit, void *request, lse_error *error);

/* Locks, reads, edits and replaces the log. If it changed rows, it fills *step; with step NULL the
 * write is remembered for undo instead. */
bool lse_log_rewrite(lse_log *log, lse_editor *editor, void *request, lse_step *step,
                     lse_error *error);

#endif
