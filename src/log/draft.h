/* Composing the journal's next records. */
#ifndef LSE_LOG_DRAFT_H
#define LSE_LOG_DRAFT_H

#include "log/journal.h"

/* Records being composed in memory. Starts zeroed but for `study` and `end`, which follows the
 * records. */
typedef struct {
    const lse_study *study;
    lse_journal_end end;
    lse_growing text;
    size_t line;     /* where the record under way starts */
    size_t first_id; /* of the write under way, or 0 */
    bool failed;     /* out of memory */
} lse_draft;

/* Names the study's columns and their units, as the first row does by itself if need be. */
void lse_draft_fields(lse_draft *draft);
/* replaces is an id or 0. row is NULL for LSE_RECORD_RETIRED. */
void lse_draft_row(lse_draft *draft, lse_record_kind kind, size_t replaces, const lse_row *row,
                   lse_origin origin);
void lse_draft_source(lse_draft *draft, lse_sheet_source source);
/* Marks the rows so far as having reached the log. */
void lse_draft_done(lse_draft *draft);
/* Keeps text that is not a row, for people to read. */
void lse_draft_rejected(lse_draft *draft, const char *text, const char *reason);

#endif
