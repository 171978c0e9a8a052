/* One frame: the header, the view or panel, and the footer. */
#ifndef LSE_TUI_FRAME_H
#define LSE_TUI_FRAME_H

#include "tui/view.h"

void tui_draw(tui_app *app);
/* header.c: returns the lines that it takes. */
int tui_draw_header(tui_app *app, tui_area screen);
/* footer.c and prompt.c: these draw from the bottom of the area up, and return the lines taken. */
int tui_draw_footer(tui_app *app, tui_area area, int *caret_y, int *caret_x);
int tui_draw_prompt(tui_app *app, tui_area area, int *caret_y, int *caret_x);
/* key_bar.c */
void tui_draw_key_bar(const tui_app *app, tui_area line);

#endif
