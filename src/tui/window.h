/* The maps of the Window view: which are in sight, and what is on them. */
#ifndef TUI_WINDOW_H
#define TUI_WINDOW_H

#include "tui/app.h"

enum { TUI_ACROSS = PRESENT_ACROSS, TUI_UP = PRESENT_UP, TUI_AXES };
enum { TUI_MOST_MAPS = 36, TUI_MAP_LINES = 3 /* beside its tiles: a title, labels and a gap */ };

/* The maps in sight: some levels of one further factor and, in rows, perhaps all of another. */
typedef struct {
    size_t factor[2]; /* either may be LSE_NONE */
    size_t first, count[2];
    size_t across; /* maps in a row */
} tui_facets;

/* What the maps were made for. */
typedef struct {
    uint64_t judged;
    size_t factor[TUI_AXES], most[TUI_AXES];
    tui_facets facets;
    double held[LSE_MAX_FACTORS];
} tui_map_key;

typedef struct {
    bool chosen, all;
    size_t factor[TUI_AXES];
    tui_map_key key;
    /* These are kept between frames, since each visits every design. */
    present_map map[TUI_MOST_MAPS];
    double at[TUI_MOST_MAPS][2]; /* the further factors' values */
    size_t maps, own;            /* the cursor is on one of them */
    lse_arena memory;
} tui_window;

/* The columns left of a map's tiles. */
int tui_window_labels(const tui_app *app, const tui_window *state, tui_area area);
tui_facets tui_window_choose(const tui_app *app, const tui_window *state, tui_area area);
/* Makes the maps, with at most so many tiles each way. False without memory. */
bool tui_window_update(tui_app *app, tui_window *state, tui_facets shown, size_t columns,
                       size_t rows);

#endif
