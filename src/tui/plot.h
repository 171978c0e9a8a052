/* An x-y plot in whole characters, which needs no braille and works in ASCII. Values outside the
 * axes are left out. */
#ifndef TUI_PLOT_H
#define TUI_PLOT_H

#include "present/chart.h"
#include "tui/draw.h"

typedef struct {
    present_axis x, y;
    bool bare; /* no ticks along x: the caller labels it */
    /* For plots in rows and columns. */
    bool stacked;  /* it has no x axis of its own */
    int gutter;    /* the columns for the y axis's labels: 0 is as needed, and -1 none */
    tui_area area; /* inside the axes; set by tui_plot_begin */
} tui_plot;

/* Draws the axes. Their line and ticks take the area's last two rows, and a y name its first.
 * Returns false if there is no room for a plot. */
bool tui_plot_begin(tui_plot *plot, tui_area area);
/* The same with a chart's axes, and then its series. Of the plot, leave out the axes. */
bool tui_plot_chart(tui_plot *plot, const present_chart *chart, tui_area area);
/* Names the slots of a plot's x axis, if it has any. `own` is the selected one, or NAN. */
void tui_plot_labels(const tui_plot *plot, double own);
/* Where a value lies in plot->area, which may be outside it; and the x at a column. */
int tui_plot_column(const tui_plot *plot, double x);
int tui_plot_row(const tui_plot *plot, double y);
double tui_plot_x(const tui_plot *plot, int column);

#endif
