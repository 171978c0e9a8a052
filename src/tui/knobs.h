/* The knobs: overriding them for this sitting, and resetting them. Each is one of app->study's. */
#ifndef LSE_TUI_KNOBS_H
#define LSE_TUI_KNOBS_H

#include "tui/view.h"

bool tui_knob_overridden(const tui_app *app, const lse_knob *knob);
bool tui_has_overrides(const tui_app *app);
/* The advice, and the command that follows it. Returns buffer. */
const char *tui_advice_text(const tui_app *app, const lse_advice *advice,
                            char buffer[TUI_TEXT_SIZE]);
/* "0.9", "0.95*" for an override, or "4 (97.7%)" for beta. Returns buffer. */
const char *tui_knob_text(const tui_app *app, const lse_knob *knob, char buffer[TUI_LINE_SIZE]);
int tui_knob_names_width(const tui_app *app);
/* These say what they did, or why not. */
bool tui_knob_turn(tui_app *app, const lse_knob *knob, double value);
bool tui_knob_type(tui_app *app, const lse_knob *knob, const char *text);
void tui_set_command(tui_app *app);
void tui_reset_command(tui_app *app);

#endif
