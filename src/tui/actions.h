/* The table of general actions, and how keys and commands find an action. */
#ifndef LSE_TUI_ACTIONS_H
#define LSE_TUI_ACTIONS_H

#include "tui/view.h"

/* The last of each is zeroed. Those for a run's fields come before the general ones. */
extern const tui_action tui_field_actions[], tui_actions[];
bool tui_action_applies(const tui_app *app, const tui_action *action);
/* A copy without the keys that a table (may be NULL) takes first. */
tui_action tui_action_under(const tui_app *app, tui_action action, const tui_action *over);
/* Runs the action that a key has at present. */
void tui_act(tui_app *app, int key);
/* "Tab v", or ":save" for an action without a key. Returns buffer. */
const char *tui_action_keys(const tui_action *action, char *buffer, size_t size);

#endif
