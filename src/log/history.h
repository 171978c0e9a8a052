/* The writes that undo and redo can take back. */
#ifndef LSE_LOG_HISTORY_H
#define LSE_LOG_HISTORY_H

#include "levelset/log.h"

/* One write. before[i] has line 0 if after[i] was added. */
typedef struct {
    lse_rows *before, *after;
    char label[LSE_MESSAGE_SIZE / 2]; /* "recording strength 22.6 at ..." */
} lse_step;

enum { LSE_UNDO_LEVELS = 100 };

typedef struct {
    lse_step step[LSE_UNDO_LEVELS]; /* the latest last */
    size_t count;
} lse_steps;

/* Gives it copies of the rows. Free it after a failure too. */
bool lse_step_fill(lse_step *step, const lse_study *study, const lse_row *before,
                   const lse_row *after, size_t count, lse_error *error);
void lse_step_free(lse_step *step);
/* Takes over the step, and forgets the oldest if there is no room. */
void lse_steps_push(lse_steps *steps, const lse_step *step);
void lse_steps_clear(lse_steps *steps);

#endif
