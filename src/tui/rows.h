/* Comparing settings and rows, and finding a row again in a later snapshot of the log. */
#ifndef LSE_TUI_ROWS_H
#define LSE_TUI_ROWS_H

#include "tui/view.h"

bool tui_same_setting(const lse_study *study, const double *a, const double *b);
/* False for an excluded row's setting that fits no factor. */
bool tui_setting_whole(const lse_study *study, const double *setting);
/* Whether two rows have the same status, setting and results. */
bool tui_same_row(const lse_study *study, const lse_row *a, const lse_row *b);
/* Whether the row is in use, and some result of it is still to come. */
bool tui_row_awaits(const lse_study *study, const lse_row *row);
/* The first such row at that setting, or NULL. With `begun`, of those that have some result. */
const lse_row *tui_awaiting_at(const tui_app *app, const double *setting, bool begun);
/* Fills one reading a response. For NULL, none of them is known. */
void tui_row_readings(const lse_study *study, const lse_row *row, lse_reading *readings);
/* The log's row with that run number, or else the last that is the same; or NULL. */
const lse_row *tui_find_row(const tui_app *app, const lse_row *like);

#endif
