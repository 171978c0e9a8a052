/* Rows that arrive on standard input. They are written in batches, and keys come before the next,
 * so that no pipe is fast enough to starve them; what is not read yet waits in the pipe. */
#ifndef LSE_TUI_FEED_H
#define LSE_TUI_FEED_H

#include "tui/view.h"

bool tui_feed_open(tui_app *app, lse_error *error);
/* Follows a study whose factors have changed. */
void tui_feed_restart(tui_app *app);
/* Whether to wait for input; and when it has work to do regardless, or INFINITY. */
bool tui_feed_listens(const tui_app *app);
double tui_feed_due(const tui_app *app);
void tui_feed_work(tui_app *app, bool readable);
/* Asks about a last line that has no end, once the keys are free. Returns whether it did. */
bool tui_feed_ask(tui_app *app);
/* False while rows of the present study wait to be written. */
bool tui_feed_settled(const tui_app *app);
/* "pipe: 12 rows", or NULL if there is nothing to say. */
const char *tui_feed_status(const tui_app *app, char buffer[TUI_LINE_SIZE]);
/* Records what has arrived, and frees the feed. */
void tui_feed_finish(tui_app *app);

#endif
