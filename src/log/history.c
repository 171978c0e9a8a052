#include "log/history.h"
#include "log/rows.h"

#include <string.h>

bool lse_step_fill(lse_step *step, const lse_study *study, const lse_row *before,
                   const lse_row *after, size_t count, lse_error *error) {
    return (step->before = lse_rows_new(study, before, count, error)) &&
           (step->after = lse_rows_snapped(study, after, count, error));
}

void lse_step_free(lse_step *step) {
    lse_rows_free(step->before);
    lse_rows_free(step->after);
}

void lse_steps_push(lse_steps *steps, const lse_step *step) {
    if (steps->count == LSE_UNDO_LEVELS) {
        lse_step_free(steps->step);
        memmove(steps->step, steps->step + 1, --steps->count * sizeof *step);
    }
    steps->step[steps->count++] = *step;
}

void lse_steps_clear(lse_steps *steps) {
    while (steps->count)
        lse_step_free(&steps->step[--steps->count]);
}
