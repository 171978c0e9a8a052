/* Drawing: areas of the screen, styles and text. All text is UTF-8 and is made printable here;
 * where the terminal shows only ASCII, each glyph is replaced, so callers need no second set. */
#ifndef TUI_DRAW_H
#define TUI_DRAW_H

#include "present/heat.h"
#include "present/table.h"
#include "present/words.h"

#define TUI_COUNT(array) (sizeof(array) / sizeof *(array))
#define TUI_FORMAT(at) __attribute__((format(printf, at, (at) + 1)))

enum {
    TUI_LINE_SIZE = 512,
    TUI_TEXT_SIZE = 2048,
    TUI_HEAT_STEPS = PRESENT_SHADES / 2,
    TUI_RAMP_STEPS = 6
};

/* A style is one ink, plus any of the flags. */
typedef int tui_style;
enum {
    TUI_PLAIN,
    TUI_DIM,
    TUI_ACCENT,
    TUI_WARNING,
    TUI_ERROR,
    TUI_PASS, /* text and lines about H, or passing */
    TUI_FAIL, /* about L */
    TUI_OPEN, /* about U */
    /* The rest fill their background. */
    TUI_BAR,
    TUI_SELECTED,
    TUI_CURSOR,
    TUI_BAND,
    TUI_PASS_TILE,
    TUI_FAIL_TILE,
    TUI_OPEN_TILE,
    TUI_HEAT,                                 /* from far failing to far passing */
    TUI_RAMP = TUI_HEAT + 2 * TUI_HEAT_STEPS, /* from none to much */
    TUI_INKS = TUI_RAMP + TUI_RAMP_STEPS,

    TUI_BOLD = 1 << 8,
    TUI_REVERSE = 1 << 9,
    TUI_UNDERLINE = 1 << 10,
    TUI_EDGE = 1 << 11, /* writes in the colour that the ink fills with, for half blocks */
};

typedef struct {
    short front, back; /* -1: the terminal's own */
    int flags;
} tui_ink;

/* What this terminal can show. */
typedef struct {
    bool ascii;
    int colours; /* 0, 8 or 256 */
    tui_ink ink[TUI_INKS];
} tui_look;

/* A rectangle of the screen. Positions are relative to it, and nothing is drawn outside it. */
typedef struct {
    const tui_look *look;
    int top, left, height, width;
} tui_area;

typedef enum { TUI_LEFT, TUI_CENTRE, TUI_RIGHT } tui_align;

static inline int tui_min(int a, int b) {
    return a < b ? a : b;
}
static inline int tui_max(int a, int b) {
    return a > b ? a : b;
}
static inline int tui_clamp(int value, int low, int high) {
    return tui_max(low, tui_min(value, high));
}
/* How many parts of `each` it takes to hold `count`; at least one. */
static inline int tui_parts(int count, int each) {
    return tui_max((count + each - 1) / tui_max(each, 1), 1);
}

/* style.c */
void tui_look_init(tui_look *look, const char *theme, bool ascii);
void tui_use(const tui_look *look, tui_style style);
/* A signed margin in [-1, 1], positive where it passes; a share in [0, 1]. */
tui_style tui_heat(double margin);
tui_style tui_ramp(double share);
/* What to fill a heat or ramp tile with: a space where colour alone tells the steps apart. */
const char *tui_shade(const tui_look *look, tui_style tile);
/* One character showing two tiles, one above the other, or only the first if it cannot. */
void tui_halves(tui_area area, int y, int x, tui_style upper, tui_style lower);
/* The style, on the background of a band if one is drawn at that place. */
tui_style tui_over_band(tui_area area, int y, int x, tui_style style);
tui_style tui_class_ink(lse_class verdict);
tui_style tui_class_tile(lse_class verdict);

/* text.c */
/* A part of an area, cut to fit it. */
tui_area tui_part(tui_area area, int y, int x, int height, int width);
int tui_width(const tui_look *look, const char *text);
/* These end in an ellipsis at the area's edge, and return the column after the text. */
int tui_text(tui_area area, int y, int x, tui_style style, const char *text);
int tui_print(tui_area area, int y, int x, tui_style style, const char *format, ...) TUI_FORMAT(5);
/* Ends at the area's right edge, and returns the column where it starts. */
int tui_right(tui_area area, int y, tui_style style, const char *format, ...) TUI_FORMAT(4);
/* Exactly `width` columns: padded, or shortened in the middle, since long names differ at the ends.
 */
void tui_field(tui_area area, int y, int x, int width, tui_align align, tui_style style,
               const char *text);
void tui_fill(tui_area area, int y, int x, int width, tui_style style, const char *glyph);
/* Wraps from line y down and returns the lines that the whole text needs. */
int tui_wrap(tui_area area, int y, tui_style style, const char *text);
/* The same count, without drawing. */
int tui_lines(tui_area area, const char *text);
/* Wraps after commas, so that each item stays on one line, if the area has room for that. */
void tui_wrap_list(tui_area area, tui_style style, const char *text);
/* A sentence in the middle of an area that has nothing else to show. */
void tui_placeholder(tui_area area, const char *text);

/* widgets.c */
/* A legend of `count` heat or ramp tiles, rising (1) or falling (-1). Returns the column after. */
int tui_steps(tui_area line, int x, tui_style from, int count, int direction);
/* A design's bounds on a scale from 0 to 1, against alpha. */
void tui_interval(tui_area area, int y, int x, int width, const lse_verdict *design, double alpha);
/* H, U and L side by side, each as wide as its share. */
void tui_shares(tui_area area, int y, int x, int width, lse_counts counts);
/* The rows from `first`, under two lines of heads. The widest columns shrink until it fits. Returns
 * its width. */
int tui_table(tui_area area, present_table table, size_t first);
/* Labels along a line, each centred on a column, leaving out those that would collide. Begin with
 * the selected one, which is always drawn, and add all from left to right. */
typedef struct {
    tui_area line;
    int most; /* the widest a label may be */
    int selected_from, selected_to, free_from;
    bool skipped;
} tui_strip;
tui_strip tui_strip_begin(tui_area line, int most, int centre, const char *selected);
void tui_strip_add(tui_strip *strip, int centre, const char *text);
/* Labels side by side. If not all fit, those round the selected one are drawn, between arrows. */
typedef struct {
    char text[PRESENT_LABEL_SIZE];
    tui_style style;
    int x, width; /* where it was drawn; no width if it was left out */
} tui_tab;
/* Returns the column after them. */
int tui_tabs(tui_area line, tui_tab *tabs, size_t count, size_t selected);
/* The first of `visible` items to show so that `selected` is in sight, moving `first` least. */
size_t tui_scroll(size_t first, size_t selected, size_t count, int visible);
/* The same for a list without a selection: `first`, unless that leaves room at the end. */
size_t tui_scroll_limit(size_t first, size_t count, int visible);
/* In the area's last column, if not all items are visible. */
void tui_scrollbar(tui_area area, size_t first, size_t count);
/* An index moved by a signed step, kept below count. */
size_t tui_step(size_t index, int step, size_t count);

#endif
