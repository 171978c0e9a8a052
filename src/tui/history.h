/* The counts of H, U and L as the measurements came in. Each earlier point costs a fit, so there
 * are few of them; those of new readings are kept as they come. */
#ifndef LSE_TUI_HISTORY_H
#define LSE_TUI_HISTORY_H

#include "tui/view.h"

enum { TUI_MOST_POINTS = 256 };

typedef struct {
    size_t measurements;
    lse_counts counts;
} tui_point;

/* Starts zeroed. */
typedef struct {
    tui_point point[TUI_MOST_POINTS]; /* rising */
    size_t count;
    /* What they are true of. */
    lse_rows *rows;
    lse_study *study;
    lse_knobs knobs;
} tui_history;

/* Call it while drawing, like tui_need. Works out points until they cut the log into about so many
 * parts, and returns whether there are more to come. */
bool tui_history_refine(tui_app *app, tui_history *history, size_t parts);
void tui_history_free(void *history);

#endif
