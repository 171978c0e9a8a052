/* SVG plots. Begin one with its axes, draw in the data's own units, and end
 * it. What lies outside an axis is drawn at its end, and NAN is not drawn. Plots that fit side by
 * side stand so. */
#ifndef REPORT_PLOT_H
#define REPORT_PLOT_H

#include "present/chart.h"
#include "present/heat.h"
#include "report/html.h"

/* Widths in pixels, with the labels. */
enum { PLOT_FULL = 720, PLOT_HALF = 352, PLOT_THIRD = 229 };

/* So that `count` plots fill their rows. */
static inline double plot_width_of_each(size_t count) {
    return count == 1 ? PLOT_FULL : count == 2 || count == 4 ? PLOT_HALF : PLOT_THIRD;
}

typedef enum {
    PLOT_DOT, /* points */
    PLOT_RING,
    PLOT_CROSS,
    PLOT_DIAMOND,
    PLOT_LINE, /* lines, rules and intervals */
    PLOT_DASHED,
    PLOT_SOLID, /* bands, boxes and tiles */
    PLOT_PALE,
    PLOT_HATCHED, /* orange, or in black a see-through overlay */
    PLOT_DOTTED,  /* grey, or in black a see-through overlay */
} plot_mark;

/* These stay apart under every common colour blindness. Vary the mark too, for print in grey. */
typedef enum { PLOT_BLUE, PLOT_ORANGE, PLOT_GREY, PLOT_BLACK } plot_ink;

typedef struct {
    plot_mark mark;
    plot_ink ink;
    const char *label; /* for the legend, or NULL; must last until plot_end */
} plot_style;

enum { PLOT_MAX_KEYS = 8 };

typedef struct {
    html *page;
    present_axis x, y;
    double left, top, width, height; /* of the area inside the axes */
    plot_style key[PLOT_MAX_KEYS];
    size_t keys;
} plot;

/* width includes the labels, and height does not. A title of "" shows none. */
plot plot_begin(html *page, const char *title, double width, double height, present_axis x,
                present_axis y);
/* A whole plot, with the scale below it if it has shaded points. */
void plot_chart(html *page, const char *title, double width, double height,
                const present_chart *chart);
plot_style plot_role_style(present_role role, const char *label);
/* Adds the legend of the labelled styles that were drawn. */
void plot_end(plot *p);
/* A legend that several plots share. */
void plot_legend(html *page, const plot_style *styles, size_t count);

/* Points that would hide each other are drawn once, so any count is fine. */
void plot_points(plot *p, const double *x, const double *y, size_t count, plot_style style);
void plot_line(plot *p, const double *x, const double *y, size_t count, plot_style style);
void plot_band(plot *p, const double *x, const double *low, const double *high, size_t count,
               plot_style style);
/* A straight line. With infinite ends it is a rule across the plot. */
void plot_segment(plot *p, double x0, double y0, double x1, double y1, plot_style style);
/* An upright or level line with a cap at each end. */
void plot_interval(plot *p, double x0, double y0, double x1, double y1, plot_style style);
/* A bar, or any other rectangle. */
void plot_box(plot *p, double x0, double y0, double x1, double y1, plot_style style);

/* Pixels, for what the calls above cannot draw. */
double plot_x(const plot *p, double x);
double plot_y(const plot *p, double y);
/* Text centred on the height y, in pixels. classes: "" starts at x, "mid" and "end" do as they say,
 * and "light", "bold" and "small" may be added. Text wider than `room` is shortened. */
void plot_text(plot *p, double x, double y, const char *classes, double room, const char *text);
/* A generous guess at the pixels that a character takes, since the reader's font is unknown. */
present_ruler plot_pixels;
/* Opens a path in that style; write its data and then plot_path_end. */
void plot_path(plot *p, plot_style style);
void plot_path_end(plot *p);
/* The path data of one point's mark, in pixels. */
void plot_shape(html *page, plot_mark mark, double x, double y, double radius);

/* A diverging scale is blue where it passes and orange where it does not. */
const char *plot_colour(const present_scale *scale, size_t step);
/* Whether text on that step should be "light". */
bool plot_shade_dark(const present_scale *scale, size_t step);
/* The scale's legend, after plot_end. */
void plot_colour_bar(html *page, const present_scale *scale, double width);

/* Grids fill the plot, and are given row by row from the low end of the y axis (slot 0). */
typedef struct {
    size_t columns, rows;
} plot_grid;

void plot_heat(plot *p, plot_grid grid, const double *values, const present_scale *scale);
/* Fills, or draws the border of, the tiles of one kind. */
void plot_tiles(plot *p, plot_grid grid, const uint8_t *kinds, uint8_t kind, plot_style style);
void plot_outline(plot *p, plot_grid grid, const uint8_t *kinds, uint8_t kind, plot_style style);
/* Thin white lines between the tiles, if they are large enough. */
void plot_grout(plot *p, plot_grid grid);

#endif
