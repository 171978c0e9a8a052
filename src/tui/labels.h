/* The labels of the study's blocks. New runs get those of the latest one, until the user gives
 * others. */
#ifndef LSE_TUI_LABELS_H
#define LSE_TUI_LABELS_H

#include "tui/view.h"

typedef struct {
    /* What the user has given, by the block's name, since the study may be read again. */
    struct {
        char block[TUI_LINE_SIZE], label[TUI_LINE_SIZE];
    } given[LSE_MAX_BLOCKS];
    size_t asked;     /* the block whose label is being typed */
    lse_rows *edited; /* the row that it is for, or NULL for new runs */
} tui_labels;

bool tui_has_blocks(const tui_app *app);
/* These ask for each block's label in turn. */
void tui_ask_labels(tui_app *app);
void tui_ask_labels_of(tui_app *app, const lse_row *row);
/* Draws those in use at the line's right end, and returns where they start. */
int tui_draw_labels(const tui_app *app, tui_area line);

#endif
