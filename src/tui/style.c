/* The palettes. Passing is blue and failing is orange, which every common kind of colour blindness
 * tells apart. A filled ink sets both its colours, so it reads on any background. */
#include "tui/draw.h"

#include <curses.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { OWN = -1, BLACK = 16, WHITE = 231, INK_MASK = TUI_BOLD - 1, ON_BAND = TUI_EDGE << 1 };
enum { ANY, DARK, LIGHT, EIGHT, MONO, PALETTES };

static const tui_ink named[TUI_HEAT][PALETTES] = {
#define TEXT(colour)                                                                               \
    { colour, OWN, 0 }
#define FLAGS(flags)                                                                               \
    { OWN, OWN, flags }
#define FILL(front, back)                                                                          \
    { front, back, 0 }
    [TUI_PLAIN] = {FLAGS(0), FLAGS(0), FLAGS(0), FLAGS(0), FLAGS(0)},
    [TUI_DIM] = {TEXT(244), TEXT(246), TEXT(242), FLAGS(0), FLAGS(0)},
    [TUI_ACCENT] = {TEXT(37), TEXT(80), TEXT(30), TEXT(COLOR_CYAN), FLAGS(TUI_BOLD)},
    [TUI_WARNING] = {TEXT(172), TEXT(221), TEXT(130), TEXT(COLOR_MAGENTA), FLAGS(TUI_BOLD)},
    [TUI_ERROR] = {TEXT(197), TEXT(204), TEXT(160), TEXT(COLOR_RED), FLAGS(TUI_BOLD)},
    [TUI_PASS] = {TEXT(33), TEXT(75), TEXT(26), TEXT(COLOR_CYAN), FLAGS(0)},
    [TUI_FAIL] = {TEXT(173), TEXT(215), TEXT(166), TEXT(COLOR_RED), FLAGS(0)},
    [TUI_OPEN] = {TEXT(245), TEXT(248), TEXT(243), FLAGS(0), FLAGS(0)},
    [TUI_BAR] = {FILL(255, 237), FILL(255, 237), FILL(BLACK, 253), FLAGS(TUI_REVERSE),
                 FLAGS(TUI_REVERSE)},
    [TUI_SELECTED] = {FILL(WHITE, 30), FILL(WHITE, 30), FILL(WHITE, 30),
                      FILL(COLOR_BLACK, COLOR_CYAN), FLAGS(TUI_REVERSE)},
    [TUI_CURSOR] = {FILL(WHITE, BLACK), FILL(WHITE, BLACK), FILL(WHITE, BLACK),
                    FILL(COLOR_WHITE, COLOR_BLACK), FLAGS(TUI_REVERSE)},
    [TUI_BAND] = {FILL(WHITE, 238), FILL(WHITE, 237), FILL(BLACK, 254),
                  FILL(COLOR_WHITE, COLOR_BLUE), FLAGS(0)},
    [TUI_PASS_TILE] = {FILL(WHITE, 26), FILL(WHITE, 26), FILL(WHITE, 26),
                       FILL(COLOR_WHITE, COLOR_BLUE), FLAGS(TUI_REVERSE)},
    [TUI_FAIL_TILE] = {FILL(BLACK, 173), FILL(BLACK, 173), FILL(BLACK, 215),
                       FILL(COLOR_BLACK, COLOR_YELLOW), FLAGS(0)},
    [TUI_OPEN_TILE] = {FILL(WHITE, 241), FILL(WHITE, 240), FILL(BLACK, 251),
                       FILL(COLOR_BLACK, COLOR_WHITE), FLAGS(0)},
};

/* Each step away from the limit is darker by ten to twenty points of lightness. */
static const tui_ink heat[2 * TUI_HEAT_STEPS] = {
    FILL(WHITE, 88),  FILL(WHITE, 130), FILL(BLACK, 173), FILL(BLACK, 215), FILL(BLACK, 223),
    FILL(BLACK, 153), FILL(BLACK, 75),  FILL(WHITE, 32),  FILL(WHITE, 25),  FILL(WHITE, 19),
};

/* Little fades into the background: a dark one, then a light one. */
static const tui_ink ramps[2][TUI_RAMP_STEPS] = {
    {FILL(250, 236), FILL(WHITE, 54), FILL(WHITE, 97), FILL(BLACK, 140), FILL(BLACK, 183),
     FILL(BLACK, 225)},
    {FILL(BLACK, 255), FILL(BLACK, 189), FILL(BLACK, 183), FILL(BLACK, 140), FILL(WHITE, 97),
     FILL(WHITE, 54)},
};

static int choose_palette(const char *theme) {
    const char *refused = getenv("NO_COLOR");
    if (theme ? strcmp(theme, "mono") == 0 : refused && *refused)
        return MONO;
    if (!has_colors() || start_color() == ERR || use_default_colors() == ERR)
        return MONO;
    /* Terminals of direct colour number their colours differently beyond the first eight. */
    if (COLORS != 256)
        return EIGHT;
    return !theme ? ANY : strcmp(theme, "dark") == 0 ? DARK : LIGHT;
}

/* Few colours give two steps, and tui_shade draws the rest. */
static tui_ink coarse_ink(int ink, int palette) {
    bool upper =
        ink < TUI_RAMP ? ink >= TUI_HEAT + TUI_HEAT_STEPS : ink >= TUI_RAMP + TUI_RAMP_STEPS / 2;
    if (palette == MONO)
        return (tui_ink)FLAGS(upper ? TUI_BOLD : 0);
    if (ink < TUI_RAMP)
        return named[upper ? TUI_PASS_TILE : TUI_FAIL_TILE][EIGHT];
    return upper ? (tui_ink)FILL(COLOR_WHITE, COLOR_MAGENTA) : named[TUI_OPEN_TILE][EIGHT];
}

void tui_look_init(tui_look *look, const char *theme, bool ascii) {
    int palette = choose_palette(theme);
    look->ascii = ascii;
    look->colours = palette == MONO ? 0 : palette == EIGHT ? 8 : 256;
    for (int ink = 0; ink < TUI_INKS; ink++)
        look->ink[ink] = ink < TUI_HEAT     ? named[ink][palette]
                         : palette >= EIGHT ? coarse_ink(ink, palette)
                         : ink < TUI_RAMP   ? heat[ink - TUI_HEAT]
                                            : ramps[palette == LIGHT][ink - TUI_RAMP];
}

static void use_ink(tui_ink ink) {
    attr_t attributes = (ink.flags & TUI_BOLD ? A_BOLD : 0) |
                        (ink.flags & TUI_REVERSE ? A_REVERSE : 0) |
                        (ink.flags & TUI_UNDERLINE ? A_UNDERLINE : 0);
    int pair = ink.front == OWN && ink.back == OWN ? 0 : alloc_pair(ink.front, ink.back);
    (attr_set)(attributes, (short)tui_max(pair, 0), NULL);
}

void tui_use(const tui_look *look, tui_style style) {
    tui_ink ink = look->ink[style & INK_MASK];
    ink.flags |= style & ~INK_MASK;
    if (style & TUI_EDGE)
        ink = (tui_ink)TEXT(ink.back);
    if (style & ON_BAND) {
        ink.back = look->ink[TUI_BAND].back;
        if (ink.front == OWN)
            ink.front = look->ink[TUI_BAND].front;
    }
    use_ink(ink);
}

static int step_of(double share, int steps) {
    return share > 0 ? (int)fmin(share * steps, steps - 1) : 0;
}

tui_style tui_heat(double margin) {
    int step = step_of(fabs(margin), TUI_HEAT_STEPS);
    return TUI_HEAT + TUI_HEAT_STEPS + (margin > 0 ? step : -1 - step);
}

tui_style tui_ramp(double share) {
    return TUI_RAMP + step_of(share, TUI_RAMP_STEPS);
}

const char *tui_shade(const tui_look *look, tui_style tile) {
    static const char *const shades[TUI_INKS - TUI_HEAT] = {" ", " ", ".", "-", "-", "+", "+", "#",
                                                            "#", "#", " ", ".", ":", "+", "%", "#"};
    int ink = tile & INK_MASK;
    return look->colours == 256 || ink < TUI_HEAT ? " " : shades[ink - TUI_HEAT];
}

void tui_halves(tui_area area, int y, int x, tui_style upper, tui_style lower) {
    const tui_look *look = area.look;
    short top = look->ink[upper & INK_MASK].back, bottom = look->ink[lower & INK_MASK].back;
    if (y < 0 || y >= area.height || x < 0 || x >= area.width)
        return;
    if (look->ascii || look->colours < 256 || top == bottom || top == OWN) {
        tui_use(look, upper);
        mvaddstr(area.top + y, area.left + x, tui_shade(look, upper));
    } else {
        use_ink((tui_ink)FILL(top, bottom));
        mvaddwstr(area.top + y, area.left + x, L"▀");
    }
}

tui_style tui_over_band(tui_area area, int y, int x, tui_style style) {
    cchar_t drawn;
    wchar_t glyph[CCHARW_MAX + 1];
    attr_t attributes;
    short pair = 0, front = OWN, back = OWN;
    if (mvin_wch(area.top + y, area.left + x, &drawn) == OK &&
        getcchar(&drawn, glyph, &attributes, &pair, NULL) == OK && pair > 0)
        pair_content(pair, &front, &back);
    short band = area.look->ink[TUI_BAND].back;
    bool filled = (style & INK_MASK) >= TUI_BAR;
    return band != OWN && (back == band || front == band) && !filled ? style | ON_BAND : style;
}

tui_style tui_class_ink(lse_class verdict) {
    return verdict == LSE_RELIABLE ? TUI_PASS : verdict == LSE_UNRELIABLE ? TUI_FAIL : TUI_OPEN;
}

tui_style tui_class_tile(lse_class verdict) {
    return tui_class_ink(verdict) - TUI_PASS + TUI_PASS_TILE;
}
