/* The grid: designs down, environments across, and each design's bounds and class beside it. */
#include "tui/grid.h"
#include "tui/responses.h"
#include "tui/words.h"

#include <math.h>

typedef enum { CHOSEN_FOR_ME, NUMBERS, ROWS, OVERVIEW } zoom;

typedef struct {
    tui_layer_kind layer;
    zoom asked, shown;
    size_t first_line, first_tile;
} grid_state;

enum {
    CLASS_WIDTH = 5, /* with the gap before it and the scroll bar after */
    LEAST_BAR = 9,
    USUAL_BAR = 11,
    MOST_BAR = 41,
    LEAST_LABELS = 7,
    INSET_WIDTH = 56,
    INSET_HEIGHT = 13,
};

static zoom choose_zoom(const tui_app *app, const tui_grid *grid, int room, int height) {
    const lse_study *study = app->study;
    if ((int)study->environments * (grid->layer.digits + 1) <= room)
        return NUMBERS;
    /* Neighbouring rows blend well only where they are steps along one number. */
    bool smooth = study->design_factors == 1 && !study->factor[0].labels;
    return smooth && grid->list->count <= 8 * (size_t)height ? OVERVIEW : ROWS;
}

static int widest_environment(const tui_app *app) {
    const lse_study *study = app->study;
    return study->factors > study->design_factors ? tui_level_width(app, study->factors - 1) : 0;
}

/* The heads of nested factors are worth more room than the bars. */
static int narrowest_tile(const lse_study *study) {
    return tui_grid_head_lines(study) > 2 ? 2 : 1;
}

static void size_tiles(const tui_app *app, tui_grid *grid, zoom shown, int room, int height) {
    int environments = (int)app->study->environments, digits = grid->layer.digits;
    int each = room / environments, beside_bar = (room - LEAST_BAR - 2) / environments;
    grid->numbers = shown == NUMBERS;
    grid->designs_a_line = grid->environments_a_tile = 1;
    if (shown == NUMBERS) {
        int wanted = tui_max(tui_layer_most_digits(&grid->layer) + (room > 120 ? 4 : 2),
                             tui_min(widest_environment(app) + 1, 16));
        grid->tile_width = tui_clamp(
            beside_bar > digits ? (room - USUAL_BAR - 2) / environments : each, digits + 1, wanted);
        tui_layer_widen(&grid->layer, grid->tile_width - 2);
    } else {
        grid->tile_width =
            tui_clamp(beside_bar >= narrowest_tile(app->study) ? beside_bar : each, 1, 4);
    }
    tui_layer_settle(&grid->layer, grid->numbers);
    if (shown == OVERVIEW) {
        grid->environments_a_tile = (size_t)tui_parts(environments, room);
        if (grid->list->count > (size_t)height)
            grid->designs_a_line = 2 * (size_t)tui_parts((int)grid->list->count, 2 * height);
    }
    grid->lines = (size_t)tui_parts((int)grid->list->count, (int)grid->designs_a_line);
    grid->tiles = (size_t)tui_parts(environments, (int)grid->environments_a_tile);
}

/* The columns that the labels need for their levels to stay legible. */
static int least_labels(const tui_app *app, int width) {
    int levels = 0;
    for (size_t i = 0; i < app->study->design_factors && levels < width; i++)
        levels += tui_level_width(app, i) + 1;
    return tui_clamp(levels, LEAST_LABELS, width / 3);
}

/* The labels give way to the numbers, and both give a little if that lets the bars in. */
static tui_columns fit_labels(const tui_app *app, tui_layer *layer, int width) {
    int environments = (int)app->study->environments, least = least_labels(app, width);
    int shared = width - CLASS_WIDTH - LEAST_BAR - 2;
    tui_layer_narrow(layer, (shared - least) / environments - 1);
    int beside_bar = shared - environments * (layer->digits + 1),
        spare = beside_bar + LEAST_BAR + 2;
    int room = beside_bar >= least ? beside_bar : spare > width / 5 ? spare : width * 2 / 5;
    int beside_tiles = width - CLASS_WIDTH - narrowest_tile(app->study) * environments;
    room = beside_tiles >= least ? tui_min(room, beside_tiles) : room;
    tui_columns labels = tui_columns_fit_designs(app, tui_min(room, width * 3 / 5));
    return labels.first ? tui_columns_fit_designs(app, width / 2) : labels;
}

static void lay_out(tui_app *app, grid_state *state, tui_grid *grid, tui_area area) {
    const lse_study *study = app->study;
    int top = tui_grid_head_lines(study), height = tui_max(1, area.height - top - 1);
    grid->labels = fit_labels(app, &grid->layer, area.width);
    int room = tui_max(8, area.width - grid->labels.total - CLASS_WIDTH);
    state->shown = state->asked ? state->asked : choose_zoom(app, grid, room, height);
    size_tiles(app, grid, state->shown, room, height);
    int visible = tui_min(room / grid->tile_width, (int)grid->tiles);
    size_t line = grid->list->place[tui_cursor_design(app)] / grid->designs_a_line;
    size_t tile = tui_cursor_environment(app) / grid->environments_a_tile;
    grid->first_line = state->first_line = tui_scroll(state->first_line, line, grid->lines, height);
    grid->first_tile = state->first_tile =
        tui_scroll(state->first_tile, tile, grid->tiles, visible);
    grid->cells = tui_part(area, top, grid->labels.total, tui_min(height, (int)grid->lines),
                           visible * grid->tile_width);
}

/* The class and the bounds of the designs on one line. */
static void draw_verdict(const tui_app *app, const tui_grid *grid, tui_area line, size_t place,
                         int bar) {
    const lse_class *classes = present_classes;
    lse_verdict all = app->verdicts->design[grid->list->design[place]];
    bool present[PRESENT_CLASSES] = {false}, mixed = false;
    for (size_t i = 0; i < grid->designs_a_line && place + i < grid->list->count; i++) {
        const lse_verdict *one = &app->verdicts->design[grid->list->design[place + i]];
        for (size_t k = 0; k < PRESENT_CLASSES; k++)
            present[k] |= one->verdict == classes[k];
        mixed |= one->verdict != all.verdict;
        all.grounds = all.grounds ? all.grounds : one->grounds;
        all.lower = fmin(all.lower, one->lower);
        all.upper = fmax(all.upper, one->upper);
    }
    tui_print(line, 0, 0, tui_class_tile(all.verdict) | TUI_BOLD, " %c%c",
              mixed ? ' ' : all.verdict, all.grounds && !mixed ? '*' : ' ');
    for (int k = 0; mixed && k < PRESENT_CLASSES; k++)
        if (present[k])
            tui_print(line, 0, k, tui_class_tile(classes[k]) | TUI_BOLD, "%c", classes[k]);
    all.verdict = mixed ? LSE_UNDECIDED : all.verdict;
    if (bar)
        tui_interval(line, 0, 4, bar, &all, app->verdicts->knobs.alpha);
}

/* Returns the columns that it takes. */
static int draw_rows(const tui_app *app, const tui_grid *grid, tui_area area) {
    int top = tui_grid_head_lines(app->study), x = grid->labels.total + grid->cells.width + 1;
    int bar = area.width - x - 6;
    bar = bar < LEAST_BAR ? 0
                          : tui_min(bar, bar - INSET_WIDTH >= 21 ? 21 + (bar - INSET_WIDTH - 21) / 4
                                                                 : MOST_BAR);
    size_t own = grid->list->place[tui_cursor_design(app)], above = LSE_NONE;
    for (int y = 0; y < grid->cells.height; y++) {
        size_t place = (grid->first_line + (size_t)y) * grid->designs_a_line;
        size_t design = grid->list->design[own - place < grid->designs_a_line ? own : place];
        tui_columns_design(app, &grid->labels, design, above, area, top + y);
        draw_verdict(app, grid, tui_part(area, top + y, x, 1, area.width), place, bar);
        above = design;
    }
    if (bar) {
        tui_field(area, top - 2, x + 4, bar, TUI_CENTRE, TUI_BOLD,
                  bar >= 21 ? "share that passes" : "passing");
        tui_interval_scale(area, top - 1, x + 4, bar, app->verdicts->knobs.alpha);
    }
    int width = tui_min(area.width, x + 4 + (bar ? bar + 2 : 0));
    tui_scrollbar(tui_part(area, top, 0, grid->cells.height, width), grid->first_line, grid->lines);
    return width;
}

static void draw(tui_app *app, void *own, tui_area area) {
    grid_state *state = own;
    tui_grid grid = {.layer = tui_layer_make(app, state->layer),
                     .list = tui_list_designs(app),
                     .checks = tui_need_checks(app)};
    if (!grid.list)
        return;
    lay_out(app, state, &grid, area);
    app->shown.page =
        grid.cells.height * (int)grid.designs_a_line / (state->shown == OVERVIEW ? 4 : 1);
    tui_grid_heads(app, &grid, area);
    tui_grid_paint(app, &grid);
    int width = draw_rows(app, &grid, area),
        y = tui_grid_head_lines(app->study) + grid.cells.height;
    bool beside = area.width - width >= INSET_WIDTH && area.height >= INSET_HEIGHT;
    y += area.height > y + 1;
    char caption[TUI_LINE_SIZE];
    tui_area legend = tui_part(area, y, 0, 1, beside ? tui_max(width, 60) : area.width - 1);
    if (*tui_listing_caption(app, caption))
        legend.width = tui_right(legend, 0, TUI_WARNING, " %s", caption);
    bool shadeless = grid.numbers && !area.look->colours && grid.layer.kind == TUI_MEAN &&
                     !grid.layer.power && !tui_has_responses(app);
    tui_grid_marks_legend(app, &grid, legend,
                          shadeless
                              ? tui_text(legend, 0, 0, TUI_PLAIN, "mean, bold where it passes")
                              : tui_layer_legend(&grid.layer, legend));
    /* Room to spare shows the design at the cursor. */
    tui_area inset = beside ? tui_part(area, 0, tui_max(width, 60) + 2, 32, area.width)
                            : tui_part(area, y + 2, 0, area.height, area.width);
    if (inset.height >= INSET_HEIGHT)
        tui_design_view.draw(app, NULL, inset);
}

static void next_layer(tui_app *app) {
    static const char *const meanings[TUI_LAYERS] = {
        "Mean: the response that the model expects in each cell.",
        "Doubt: how far off that may be, as a standard deviation.",
        "Passing: whether each cell surely passes, may pass, or does not.",
        "Acquisition: what measuring each cell is worth.",
    };
    grid_state *state = tui_state(app, &tui_grid_view);
    state->layer = (state->layer + 1) % TUI_LAYERS;
    bool joint = tui_shown_response(app) == LSE_NONE;
    state->layer += joint && state->layer == TUI_DOUBT;
    tui_say(app, TUI_ACCENT, "%s",
            joint && state->layer == TUI_MEAN
                ? "Each cell names the response likeliest to fail it. ] shows one response."
                : meanings[state->layer]);
}

static void next_zoom(tui_app *app) {
    static const char *const meanings[] = {"", "Numbers in every cell.",
                                           "Colours alone, a line for each design.",
                                           "Overview: the whole study at once."};
    grid_state *state = tui_state(app, &tui_grid_view);
    state->shown = state->asked = state->shown % OVERVIEW + 1;
    tui_say(app, TUI_ACCENT, "%s", meanings[state->shown]);
}

static const tui_action actions[] = {
    TUI_RESPONSE_ACTION,
    {{'l'},
     NULL,
     "layer",
     "Show the mean, the doubt, what passes, or the acquisition",
     next_layer,
     NULL},
    {{'z'},
     NULL,
     "zoom",
     "Show numbers, colours alone, or the whole study at once",
     next_zoom,
     NULL},
    TUI_LISTING_ACTIONS,
    {{0}, NULL, NULL, NULL, NULL, NULL},
};

const tui_view tui_grid_view = {
    .name = "Grid",
    .key = 'G',
    .help = "Every design in every environment",
    .applies = tui_has_specification,
    .state_size = sizeof(grid_state),
    .draw = draw,
    .needs_model = true,
    .one_response = true,
    .move = tui_listing_move,
    .actions = actions,
};
