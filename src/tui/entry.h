/* What the user records, and takes back. A run has a field for each response. Each value is written
 * as it is entered: the first makes the row, and the others fill it in. */
#ifndef LSE_TUI_ENTRY_H
#define LSE_TUI_ENTRY_H

#include "tui/view.h"

typedef struct {
    lse_rows *last;
    uint64_t count;   /* how often the user or the evaluator has added rows */
    const char *word; /* straight after the key for a pass or a fail, the rest of that word */
} tui_entries;

/* entry.c */
bool tui_starts_value(int key);
void tui_begin_reading(tui_app *app, const char *text);
bool tui_typing_reading(const tui_app *app);
/* Leaves the field for later; goes back to one that was left. */
void tui_skip_field(tui_app *app);
void tui_previous_field(tui_app *app);
/* Writes whole rows of the user's, and acknowledges them or says why not. */
bool tui_record(tui_app *app, const lse_row *rows, size_t count, lse_error *error);
void tui_replicate(tui_app *app);
void tui_reserve(tui_app *app);

/* trials.c */
bool tui_has_trials(const tui_app *app);
bool tui_is_trial_key(const tui_app *app, int key);
void tui_enter_trial(tui_app *app);
/* Takes the key if it only goes on spelling the word that a trial's key began. */
bool tui_finishes_word(tui_app *app, int key);

/* undo.c */
/* Returns whether it could. */
bool tui_take_back(tui_app *app, bool undo);
void tui_recover(tui_app *app);

#endif
