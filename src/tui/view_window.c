/* The window: where the reliable designs lie, as maps over two design factors. Where there is room,
 * a map for each level of a third and a fourth stands beside the cursor's. */
#include "tui/frame.h"
#include "tui/window.h"
#include "tui/words.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LABEL = 24, NAME_WIDTH = 12 };

static bool applies(const lse_study *study) {
    return tui_has_specification(study) && study->design_factors >= 2;
}

static void release(void *own) {
    lse_arena_free(&((tui_window *)own)->memory);
}

/* A table's rows seldom fill a slice, nor do a mixture's designs, so they are all shown. */
static void enter(tui_app *app, void *own) {
    tui_window *state = own;
    size_t factors[LSE_MAX_FACTORS];
    if (state->chosen)
        return;
    present_map_factors(app->study, factors);
    present_map_orient(app->study, factors);
    double product = 1;
    for (size_t f = 0; f < app->study->design_factors; f++)
        product *= (double)app->study->factor[f].levels;
    *state = (tui_window){true, 3 * (double)app->study->designs < product,
                          .factor = {factors[0], factors[1]}};
}

static int cursor_slot(const tui_app *app, const tui_window *state, int axis) {
    return (int)present_map_slot(app->study, &state->map->side[axis], tui_cursor_design(app));
}

static const char *slot_label(const tui_app *app, const tui_window *state, int axis, int slot,
                              char buffer[LSE_NUMBER_SIZE]) {
    const present_slots *side = &state->map->side[axis];
    return lse_value_format(app->study, side->factor, side->value[slot], buffer);
}

static void draw_tile(tui_app *app, const present_map *map, int at, tui_area area, bool selected) {
    static const tui_style styles[PRESENT_TILES] = {
        TUI_DIM, TUI_PASS_TILE, TUI_OPEN_TILE | TUI_BOLD, TUI_OPEN_TILE, TUI_FAIL_TILE};
    present_tile kind = map->kind[at];
    tui_style style = styles[kind];
    /* Large tiles stand a little apart. */
    bool seam = area.height > 1 && area.width > 3 && area.look->colours && !area.look->ascii;
    area.width -= seam;
    int middle = (area.height - 1) / 2;
    for (int y = 0; y < area.height; y++) {
        if (seam && y == area.height - 1 && kind)
            tui_fill(area, y, 0, area.width, (style & ~TUI_BOLD) | TUI_EDGE, "▀");
        else
            tui_fill(area, y, 0, area.width, style, " ");
        if (kind && tui_clicked(app, area, y, 0, area.width))
            tui_go_to_design(app, map->design[at]);
    }
    bool named = kind && kind != PRESENT_SOME_H && area.width >= NAME_WIDTH;
    const char *text = named  ? present_class_name(app->verdicts->design[map->design[at]].verdict)
                       : kind ? present_tile_sign[kind]
                              : "·";
    int length = tui_width(area.look, text), x = (area.width - length) / 2;
    if (selected) {
        style = TUI_CURSOR | TUI_BOLD;
        tui_text(area, middle, x - 1, style, "[");
        tui_text(area, middle, x + length, style, "]");
    }
    tui_text(area, middle, x, style | (selected ? TUI_UNDERLINE : 0), text);
    if (named && kind != PRESENT_ALL_H && area.height - seam > middle + 1 &&
        present_deciders(app->study) > 1 && app->rows->measurements)
        tui_field(area, middle + 1, 0, area.width, TUI_CENTRE, styles[kind],
                  app->study->response[app->verdicts->design[map->design[at]].limited_by].name);
}

static void draw_across_labels(const tui_app *app, const tui_window *state, tui_area line,
                               int width, int selected) {
    bool words = app->study->factor[state->key.factor[TUI_ACROSS]].labels != NULL;
    char buffer[LSE_NUMBER_SIZE];
    int half = (width - 2) / 2;
    tui_strip strip = {line, words ? tui_max(width - 1, 7) : MOST_LABEL, .selected_to = -1};
    if (selected >= 0)
        strip = tui_strip_begin(line, strip.most, selected * width + half,
                                slot_label(app, state, TUI_ACROSS, selected, buffer));
    for (int slot = 0; slot < (int)state->map->side[TUI_ACROSS].count; slot++)
        tui_strip_add(&strip, slot * width + half,
                      slot_label(app, state, TUI_ACROSS, slot, buffer));
}

static void draw_caption(const tui_app *app, const tui_window *state, tui_area line) {
    const lse_study *study = app->study;
    char text[TUI_TEXT_SIZE] = "", part[TUI_TEXT_SIZE];
    for (size_t i = 0; i < study->design_factors; i++) {
        if (i == state->factor[TUI_ACROSS] || i == state->factor[TUI_UP] ||
            i == state->key.facets.factor[0] || i == state->key.facets.factor[1])
            continue;
        present_append(text, sizeof text, "%s%s",
                       *text        ? ", "
                       : state->all ? "over every "
                                    : "at ",
                       state->all ? study->factor[i].name
                                  : tui_setting_text(app, app->cursor.setting, i, 1, 40, part));
    }
    if (memchr(state->map->kind, PRESENT_SOME_H,
               state->map->side[TUI_ACROSS].count * state->map->side[TUI_UP].count))
        present_append(text, sizeof text, "%s%s", *text ? "; " : "",
                       present_tile_name[PRESENT_SOME_H]);
    tui_right(line, 0, TUI_DIM, "%s", text);
}

static void draw_facet_title(const tui_app *app, const tui_window *state, size_t index,
                             tui_area line) {
    char text[TUI_TEXT_SIZE] = "", part[TUI_TEXT_SIZE];
    double setting[LSE_MAX_FACTORS];
    for (size_t k = 0; k < 2 && state->key.facets.factor[k] != LSE_NONE; k++) {
        size_t f = state->key.facets.factor[k];
        setting[f] = state->at[index][k];
        present_append(text, sizeof text, "%s%s", k ? ", " : "",
                       tui_setting_text(app, setting, f, 1, line.width, part));
    }
    tui_field(line, 0, 0, line.width, TUI_CENTRE,
              index == state->own ? TUI_SELECTED | TUI_BOLD : TUI_BOLD, text);
}

/* Its tiles, with labels to the left and below. */
static void draw_map(tui_app *app, const tui_window *state, size_t index, int left,
                     const int tile[TUI_AXES], tui_area area) {
    const present_map *map = &state->map[index];
    char buffer[LSE_NUMBER_SIZE];
    int columns = (int)map->side[TUI_ACROSS].count, rows = (int)map->side[TUI_UP].count;
    int at[TUI_AXES] = {-1, -1}, wide = tile[TUI_ACROSS], tall = tile[TUI_UP];
    for (int axis = 0; axis < TUI_AXES && index == state->own; axis++)
        at[axis] = cursor_slot(app, state, axis);
    for (int row = 0; row < rows; row++) {
        tui_field(area, row * tall + (tall - 1) / 2, 0, left - 1, TUI_RIGHT,
                  row == at[TUI_UP] ? TUI_SELECTED | TUI_BOLD : TUI_PLAIN,
                  slot_label(app, state, TUI_UP, row, buffer));
        for (int column = 0; column < columns; column++)
            draw_tile(app, map, row * columns + column,
                      tui_part(area, row * tall, left + column * wide, tall, wide),
                      row == at[TUI_UP] && column == at[TUI_ACROSS]);
    }
    draw_across_labels(app, state, tui_part(area, rows * tall, left, 1, area.width), wide,
                       at[TUI_ACROSS]);
}

static void draw(tui_app *app, void *own, tui_area area) {
    tui_window *state = own;
    const lse_factor *across = &app->study->factor[state->factor[TUI_ACROSS]];
    const lse_factor *up = &app->study->factor[state->factor[TUI_UP]];
    char title[TUI_LINE_SIZE];
    tui_facets shown = tui_window_choose(app, state, area);
    int maps = (int)(shown.count[0] * shown.count[1]), each = (int)shown.across;
    int lines = (maps + each - 1) / each, titled = maps > 1,
        left = tui_window_labels(app, state, area);
    int around = titled ? TUI_MAP_LINES : 1, width = area.width / each - left - 1 - titled;
    int height = tui_max(1, (area.height - 2 + titled) / lines - around);
    if (!tui_window_update(app, state, shown,
                           (size_t)((int)across->levels <= width ? width : width / 3),
                           (size_t)height))
        return;
    int columns = (int)state->map->side[TUI_ACROSS].count,
        rows = (int)state->map->side[TUI_UP].count;
    int tile[TUI_AXES] = {tui_min(width / columns, across->labels || area.width > 120 ? 25 : 13),
                          tui_min(height / rows, area.height > 24 ? 7 : 3)};
    tile[TUI_UP] = tui_min(tile[TUI_UP], tui_max(tile[TUI_ACROSS] / 2, 1));
    int step[TUI_AXES] = {left + columns * tile[TUI_ACROSS] + 2, rows * tile[TUI_UP] + around};
    int x = tui_text(area, 0, 0, TUI_BOLD, present_with_unit(up->name, up->unit, title));
    draw_caption(app, state, tui_part(area, 0, x + 2, 1, area.width - x - 3));
    for (int i = 0; i < maps; i++) {
        tui_area part = tui_part(area, 1 + i / each * step[TUI_UP], i % each * step[TUI_ACROSS],
                                 step[TUI_UP], step[TUI_ACROSS] - titled);
        if (titled)
            draw_facet_title(app, state, (size_t)i,
                             tui_part(part, 0, left, 1, columns * tile[TUI_ACROSS] - 1));
        draw_map(app, state, (size_t)i, left, tile,
                 tui_part(part, titled, 0, part.height, part.width));
    }
    present_with_unit(across->name, across->unit, title);
    tui_text(area, 1 + lines * step[TUI_UP] - titled,
             left +
                 tui_max(0, (each * step[TUI_ACROSS] - left - 2 - tui_width(area.look, title)) / 2),
             TUI_BOLD, title);
}

/* Goes to the nearest tile in that direction that holds a design, on whichever map it is. */
static void move(tui_app *app, void *own, int down, int right) {
    const tui_window *state = own;
    /* The maps depend on the room they have, and keys may come before their first frame. */
    tui_draw(app);
    if (!state->maps)
        return;
    size_t design = LSE_NONE;
    int axis = right ? TUI_ACROSS : TUI_UP, sign = down + right > 0 ? 1 : -1;
    int columns = (int)state->map->side[TUI_ACROSS].count,
        rows = (int)state->map->side[TUI_UP].count;
    int each = (int)state->key.facets.across, start = (int)state->own;
    int from[TUI_AXES] = {start % each * columns + cursor_slot(app, state, TUI_ACROSS),
                          start / each * rows + cursor_slot(app, state, TUI_UP)};
    int wanted = tui_min(abs(down + right), right ? columns : rows), nearest = INT32_MAX;
    for (int i = 0; i < (int)state->maps; i++) {
        for (int at = 0; at < columns * rows; at++) {
            int apart[TUI_AXES] = {i % each * columns + at % columns - from[TUI_ACROSS],
                                   i / each * rows + at / columns - from[TUI_UP]};
            int distance = abs(apart[axis] * sign - wanted) + 3 * abs(apart[1 - axis]);
            if (state->map[i].kind[at] && apart[axis] * sign > 0 && distance < nearest) {
                nearest = distance;
                design = state->map[i].design[at];
            }
        }
    }
    if (design != LSE_NONE)
        tui_go_to_design(app, design);
}

static void next_factor(tui_app *app) {
    tui_window *state = tui_state(app, &tui_window_view);
    int axis = app->key == 'x' ? TUI_ACROSS : TUI_UP;
    size_t before = state->factor[axis];
    state->factor[axis] = (before + 1) % app->study->design_factors;
    if (state->factor[axis] == state->factor[1 - axis])
        state->factor[1 - axis] = before;
}

static bool has_other_factors(const tui_app *app) {
    return app->study->design_factors > 2;
}

static void toggle_all(tui_app *app) {
    tui_window *state = tui_state(app, &tui_window_view);
    state->all = !state->all;
}

static const tui_action actions[] = {
    {{'x'}, NULL, "across", "Put the next factor across", next_factor, NULL},
    {{'y'}, NULL, "up", "Put the next factor up the side", next_factor, NULL},
    {{'a'},
     NULL,
     "any",
     "Hold the other factors as at the cursor, or gather all their values",
     toggle_all,
     has_other_factors},
    {{0}, NULL, NULL, NULL, NULL, NULL},
};

const tui_view tui_window_view = {
    .name = "Window",
    .key = 'W',
    .help = "The reliable region, over any two design factors",
    .applies = applies,
    .state_size = sizeof(tui_window),
    .release = release,
    .enter = enter,
    .draw = draw,
    .needs_model = true,
    .move = move,
    .actions = actions,
};
