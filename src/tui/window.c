#include "tui/window.h"
#include "tui/words.h"

#include <math.h>
#include <string.h>

enum { LEAST_TILE = 4 };

static double cursor_value(const tui_app *app, size_t factor) {
    return present_cell_value(app->study, app->cursor.cell, factor);
}

static size_t rank_of(const lse_factor *factor, double value) {
    size_t rank = 0;
    for (size_t i = 0; i < factor->levels; i++)
        rank += factor->values[i] < value;
    return rank;
}

int tui_window_labels(const tui_app *app, const tui_window *state, tui_area area) {
    return tui_min(tui_level_width(app, state->factor[TUI_UP]), area.width / 3) + 1;
}

tui_facets tui_window_choose(const tui_app *app, const tui_window *state, tui_area area) {
    const lse_factor *factor = app->study->factor;
    tui_facets made = {{LSE_NONE, LSE_NONE}, 0, {1, 1}, 1};
    size_t order[LSE_MAX_FACTORS], other[2] = {LSE_NONE, LSE_NONE};
    size_t varied = state->all ? 0 : present_map_factors(app->study, order);
    for (size_t i = 0, found = 0; i < varied && found < 2; i++)
        if (order[i] != state->factor[TUI_ACROSS] && order[i] != state->factor[TUI_UP])
            other[found++] = order[i];
    size_t wide = (size_t)tui_window_labels(app, state, area) + 2 +
                  factor[state->factor[TUI_ACROSS]].levels * LEAST_TILE;
    size_t tall = factor[state->factor[TUI_UP]].levels + TUI_MAP_LINES;
    size_t across = (size_t)area.width / wide, down = (size_t)(area.height - 1) / tall;
    if (other[0] == LSE_NONE || across * down < 2)
        return made;
    size_t levels = factor[other[0]].levels,
           rows = other[1] == LSE_NONE ? 0 : factor[other[1]].levels;
    if (rows && levels <= across && rows <= down && levels * rows <= TUI_MOST_MAPS)
        return (tui_facets){{other[0], other[1]}, 0, {levels, rows}, levels};
    size_t count = (size_t)fmin(fmin((double)levels, (double)(across * down)), TUI_MOST_MAPS);
    size_t first = rank_of(&factor[other[0]], cursor_value(app, other[0])) / count * count;
    made = (tui_facets){
        {other[0], LSE_NONE}, tui_scroll_limit(first, levels, (int)count), {count, 1}, 1};
    /* The arrangement that lets the maps grow most. */
    double best = 0;
    for (size_t each = 1; each <= across && each <= count; each++) {
        size_t lines = (count + each - 1) / each;
        double growth =
            fmin(area.width / (double)(each * wide), area.height / (double)(lines * tall));
        if (lines <= down && growth >= best) {
            best = growth;
            made.across = each;
        }
    }
    return made;
}

static void make_maps(tui_app *app, tui_window *state) {
    const tui_map_key *key = &state->key;
    const tui_facets *shown = &key->facets;
    present_subject of = tui_subject(app);
    double held[LSE_MAX_FACTORS];
    present_slots levels[2] = {0};
    lse_arena_free(&state->memory);
    of.scratch = &state->memory;
    memcpy(held, key->held, sizeof held);
    for (size_t k = 0; k < 2 && shown->factor[k] != LSE_NONE; k++)
        levels[k] = present_level_slots(&of, shown->factor[k], SIZE_MAX, false);
    state->maps = shown->count[0] * shown->count[1];
    for (size_t i = 0; i < state->maps && !of.scratch->failed; i++) {
        size_t slot[2] = {shown->first + i % shown->count[0], i / shown->count[0]};
        for (size_t k = 0; k < 2 && shown->factor[k] != LSE_NONE; k++)
            state->at[i][k] = held[shown->factor[k]] = levels[k].value[slot[k]];
        state->map[i] = present_map_of(&of, key->factor, key->most, held);
    }
    state->maps = of.scratch->failed ? 0 : state->maps;
}

bool tui_window_update(tui_app *app, tui_window *state, tui_facets shown, size_t columns,
                       size_t rows) {
    const lse_study *study = app->study;
    tui_map_key key = {app->results.judged,
                       {state->factor[TUI_ACROSS], state->factor[TUI_UP]},
                       {columns, rows},
                       .facets = shown};
    for (size_t f = 0; f < study->design_factors; f++)
        key.held[f] = state->all || f == key.factor[TUI_ACROSS] || f == key.factor[TUI_UP] ||
                              f == shown.factor[0] || f == shown.factor[1]
                          ? NAN
                          : cursor_value(app, f);
    if (!state->maps || memcmp((const char *)&key, (const char *)&state->key, sizeof key) != 0) {
        state->key = key;
        make_maps(app, state);
    }
    for (size_t i = 0; i < state->maps; i++) {
        bool own = true;
        for (size_t k = 0; k < 2 && shown.factor[k] != LSE_NONE; k++)
            own &= state->at[i][k] == cursor_value(app, shown.factor[k]);
        state->own = own ? i : state->own;
    }
    return state->maps;
}
