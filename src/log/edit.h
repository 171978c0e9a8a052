/* What one write will do, worked out from a view before anything is written. */
#ifndef LSE_LOG_EDIT_H
#define LSE_LOG_EDIT_H

#include "log/view.h"

typedef struct {
    size_t index;      /* of the row that it replaces; LSE_NONE adds one */
    size_t like;       /* the row whose cells it keeps in the user's own columns, or LSE_NONE */
    lse_row row;       /* a NULL time is now, if the log has a column for it */
    lse_origin origin; /* if it is being imported */
    bool unnumbered;   /* it is an old row, whose place in the order of runs is not known */
} lse_change;

typedef struct {
    lse_arena arena;     /* if it has `failed`, nothing is written */
    lse_growing changes; /* lse_change */
    lse_growing retired; /* size_t: indices of vanished states that are no longer missed */
    bool accept_stale, accept_changed; /* the journal takes the log's version of such rows */
    bool restores;           /* the log takes the journal's version of every changed row */
    lse_sheet_source source; /* of an import */
    char label[LSE_MESSAGE_SIZE / 2];
} lse_edit;

void lse_edit_change(lse_edit *edit, lse_change change);
void lse_edit_retire(lse_edit *edit, size_t state);
/* Of each row of the log, whether the edit changes it so far. NULL without memory. */
bool *lse_edit_touched(lse_edit *edit, const lse_view *view);
/* Adds rows. Each reading or failure with may_end[i] (or any, if may_end is NULL) takes the place
 * of a pending row that it carries out, unless the edit changes that row already. Late results
 * go to the row that their run number names; any other number that is in use is dropped. Makes one
 * change a row, in order. */
void lse_edit_add(lse_edit *edit, const lse_view *view, const lse_row *rows, size_t count,
                  const bool *may_end);
/* Puts a result in the place of the row at `index`: a plan, or a row that it completes, is filled
 * in, and any other is excluded and followed by its correction. */
void lse_edit_replace(lse_edit *edit, const lse_view *view, size_t index, const lse_row *row,
                      lse_origin origin);
/* Of each row, the index of the pending row that it carries out, or LSE_NONE. NULL without memory.
 * spoken_for, if not NULL, rules out rows of the log.
 */
size_t *lse_find_plans(lse_arena *arena, const lse_study *study, const lse_rows *logged,
                       const lse_row *rows, size_t count, const bool *may_end,
                       const bool *spoken_for);
/* A trimmed copy; "" for NULL. Stray bytes, as from a rig's error message, must neither spoil the
 * log nor cost the reading. */
const char *lse_storable_text(lse_arena *arena, const char *text);
/* Checks a caller's rows, and copies them into the arena as they will read back. */
lse_row *lse_rows_prepare(const lse_study *study, const lse_row *rows, size_t count,
                          lse_arena *arena, lse_error *error);
/* Where each of the rows now stands. NULL if one is gone. */
size_t *lse_edit_locate(lse_edit *edit, const lse_view *view, const lse_row *rows, size_t count,
                        lse_error *error);
/* "VERB strength 22.6 at ...", or "VERB 3 rows". */
void lse_label_rows(char label[LSE_MESSAGE_SIZE / 2], const lse_study *study, const char *verb,
                    const lse_row *rows, size_t count);

#endif
