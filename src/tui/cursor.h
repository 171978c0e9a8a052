/* The cursor and the suggestion. The user may be away for hours making the run that was suggested,
 * so only a key moves either. A key that asks for the next suggestion cannot have it at once: the
 * cursor then awaits it, names no setting meanwhile, and lands exactly once. */
#ifndef LSE_TUI_CURSOR_H
#define LSE_TUI_CURSOR_H

#include "tui/view.h"
#include "tui/worker.h"

/* Where a typed value goes, and what is suggested. Both move only as the result of a key. */
typedef struct {
    double *setting;
    size_t cell;   /* the nearest, or LSE_NONE without a grid */
    bool exact;    /* the setting is that cell */
    bool placed;   /* false until the first suggestion or move */
    bool by_hand;  /* the user put it here */
    bool awaiting; /* a key has sent it to a suggestion that is not ready yet */

    size_t field;  /* the response that the value is of */
    lse_rows *run; /* a copy of the logged row that it fills in; NULL if it begins a new one */
    double *back;  /* on a detour to such a row, where the cursor came from */
    bool detour, back_by_hand;

    double *next; /* the standing suggestion */
    size_t next_cell;
    double worth;
    char stay[LSE_MESSAGE_SIZE]; /* the runs worth making before a slow factor changes, or "" */
    bool for_drift;
    bool has_next, next_awaited;
    bool better; /* the model would now suggest something else */
    char note[LSE_MESSAGE_SIZE];

    double *held;   /* one a factor: the value that suggestions keep to, or NAN */
    size_t confirm; /* the design whose confirmation run is asked for, or LSE_NONE */
} tui_cursor;

/* Makes the cursor for app->study, where the old one was in `old` (may be NULL) if it can. */
bool tui_cursor_reset(tui_app *app, const lse_study *old);
void tui_cursor_free(tui_cursor *cursor);
/* Call these only as the result of a key. */
void tui_go_to(tui_app *app, const double *setting);
void tui_go_to_cell(tui_app *app, size_t cell);
/* Makes the next value that field of a logged row. */
void tui_open_run(tui_app *app, const lse_row *row, size_t field);
/* The same for the first result that the row awaits, as a detour: the user may be in the middle of
 * another run when a late result comes. */
void tui_go_to_run(tui_app *app, const lse_row *row);
/* Goes to the row above (-1) or below (1) that awaits a result. Returns whether there is one. */
bool tui_step_run(tui_app *app, int direction);
/* Ends a detour, or else goes on to the next suggestion. */
void tui_leave_run(tui_app *app);
/* The row that is being filled in, as the log has it now; or NULL. */
const lse_row *tui_cursor_run(const tui_app *app);
/* The next field in a direction that has no result in that row (may be NULL), or LSE_NONE. From
 * LSE_NONE, the first. */
size_t tui_open_field(const lse_study *study, const lse_row *row, size_t from, int direction);
/* Asks for a new suggestion, which the cursor goes to when it is ready if `with_cursor`. */
void tui_await_next(tui_app *app, bool with_cursor);
/* For a task made of the next two, whose value is an lse_plan: asks for `count` runs, allowing for
 * what is held and what is running. `same` is as in tui_batch. */
tui_result tui_need_plan(tui_app *app, const tui_task *task, size_t count, size_t same);
void *tui_run_plan(const tui_inputs *in);
void tui_free_plan(void *plan);
/* Asks for the plan, and takes or offers it. */
void tui_cursor_update(tui_app *app);
bool tui_cursor_on_next(const tui_app *app);
/* For a study with a specification. */
size_t tui_cursor_design(const tui_app *app);
size_t tui_cursor_environment(const tui_app *app);
/* Moves to another design, or by some environments. */
void tui_go_to_design(tui_app *app, size_t design);
void tui_step_environment(tui_app *app, int step);

#endif
