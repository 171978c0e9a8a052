/* The heads of the grid's columns: a line of levels for each of the last environment factors. */
#include "tui/grid.h"
#include "tui/words.h"

#include <string.h>

enum { MOST_FACTORS = 3, MOST_LETTERED = 9 };

int tui_grid_head_lines(const lse_study *study) {
    return 1 + tui_clamp((int)(study->factors - study->design_factors), 1, MOST_FACTORS);
}

static const char *value_text(const lse_study *study, size_t factor, size_t level, int room,
                              char buffer[LSE_NUMBER_SIZE]) {
    const lse_factor *of = &study->factor[factor];
    double value = of->values[level];
    const char *text = lse_value_format(study, factor, value, buffer);
    if (of->labels || (int)strlen(text) <= room)
        return text;
    /* A heading needs only the digits that tell it from its neighbours; the prompt has them all. */
    char brief[LSE_NUMBER_SIZE];
    present_estimate(value, (of->high - of->low) / (double)of->levels / 2, brief);
    if (!of->log && strlen(brief) < strlen(text))
        memcpy(buffer, brief, sizeof brief);
    char *zero = buffer + (*buffer == '-');
    if ((int)strlen(buffer) == room + 1 && strncmp(zero, "0.", 2) == 0)
        memmove(zero, zero + 1, strlen(zero));
    return buffer;
}

static const char *level_text(const tui_app *app, size_t environment, size_t factor, int room,
                              char buffer[LSE_NUMBER_SIZE]) {
    return value_text(app->study, factor, lse_cell_level(app->study, environment, factor), room,
                      buffer);
}

/* As many levels as there is room for, from which the others can be told. */
static void draw_some_levels(const tui_app *app, const tui_grid *grid, tui_area line,
                             size_t factor) {
    const lse_study *study = app->study;
    char buffer[LSE_NUMBER_SIZE];
    int tile = grid->tile_width, half = (tile - 1) / 2;
    size_t own = tui_cursor_environment(app), before = LSE_NONE;
    tui_strip strip =
        tui_strip_begin(line, grid->numbers ? tui_max(tile - 1, 8) : 12,
                        (int)(own / grid->environments_a_tile - grid->first_tile) * tile + half,
                        level_text(app, own, factor, tile - 1, buffer));
    for (int x = 0; x + tile <= grid->cells.width; x += tile) {
        size_t environment = (grid->first_tile + (size_t)(x / tile)) * grid->environments_a_tile;
        size_t level = lse_cell_level(study, environment, factor);
        if (level != before && (tile > 2 || x % 6 == 0))
            tui_strip_add(&strip, x + half, level_text(app, environment, factor, tile - 1, buffer));
        before = level;
    }
}

/* The fewest neighbouring environments that share a level of the factor. */
static int shortest_span(const lse_study *study, size_t factor) {
    size_t shortest = study->environments;
    for (size_t start = 0, end = 1; end <= study->environments; end++) {
        if (end < study->environments &&
            lse_cell_level(study, end, factor) == lse_cell_level(study, start, factor))
            continue;
        shortest = end - start < shortest ? end - start : shortest;
        start = end;
    }
    return (int)shortest;
}

/* A category's initial if all of them differ, and otherwise a letter for its place. */
static char letter_of(const lse_factor *factor, size_t level) {
    bool initials = factor->labels;
    for (size_t i = 0; initials && i < factor->levels; i++) {
        initials = factor->labels[i][0] > ' ' && factor->labels[i][0] <= '~';
        for (size_t j = 0; initials && j < i; j++)
            initials = factor->labels[i][0] != factor->labels[j][0];
    }
    return (char)(initials ? factor->labels[level][0] : 'a' + (int)level);
}

/* Every level, over the columns that it spans. */
static void draw_spans(const tui_app *app, const tui_grid *grid, tui_area line, size_t factor,
                       bool letters) {
    const lse_study *study = app->study;
    size_t own = tui_cursor_environment(app);
    size_t last = grid->first_tile + (size_t)(grid->cells.width / grid->tile_width);
    last = last < study->environments ? last : study->environments;
    for (size_t start = grid->first_tile, end; start < last; start = end) {
        size_t level = lse_cell_level(study, start, factor);
        for (end = start + 1; end < last && lse_cell_level(study, end, factor) == level;)
            end++;
        int x = (int)(start - grid->first_tile) * grid->tile_width;
        int width = tui_max((int)(end - start) * grid->tile_width - 1, 1);
        char buffer[LSE_NUMBER_SIZE] = "";
        buffer[0] = (char)(letters ? letter_of(&study->factor[factor], level) : 0);
        const char *text = letters ? buffer : value_text(study, factor, level, width, buffer);
        int length = tui_min(tui_width(line.look, text), width);
        /* A rule beside a number would read as a minus. */
        tui_style span = end > start + 1 ? TUI_UNDERLINE : 0;
        tui_fill(line, 0, x, width, TUI_DIM | span, " ");
        tui_field(line, 0, x + (width - length + 1) / 2, length, TUI_LEFT,
                  own >= start && own < end ? TUI_SELECTED | TUI_BOLD : span, text);
    }
}

/* Draws a factor's line, and adds its name to the title, with a key if letters stand for levels. */
static void draw_factor(const tui_app *app, const tui_grid *grid, tui_area line, size_t factor,
                        char title[TUI_TEXT_SIZE]) {
    const lse_study *study = app->study;
    const lse_factor *of = &study->factor[factor];
    char text[TUI_LINE_SIZE];
    present_append(title, TUI_TEXT_SIZE, "%s%s", *title ? " / " : "",
                   present_with_unit(of->name, of->unit, text));
    bool nested = tui_grid_head_lines(study) > 2 && grid->environments_a_tile == 1;
    bool fits =
        nested && tui_level_width(app, factor) < shortest_span(study, factor) * grid->tile_width;
    if (!nested || (!fits && of->levels > MOST_LETTERED)) {
        draw_some_levels(app, grid, line, factor);
        return;
    }
    draw_spans(app, grid, line, factor, !fits);
    for (size_t i = 0; !fits && i < of->levels; i++)
        present_append(title, TUI_TEXT_SIZE, "%s%c %s%s", i ? ", " : " (", letter_of(of, i),
                       lse_value_format(study, factor, of->values[i], text),
                       i + 1 < of->levels ? "" : ")");
}

void tui_grid_heads(const tui_app *app, const tui_grid *grid, tui_area area) {
    const lse_study *study = app->study;
    int lines = tui_grid_head_lines(study), x = grid->labels.total;
    size_t shown = study->factors - study->design_factors;
    char title[TUI_TEXT_SIZE] = "";
    shown = shown < MOST_FACTORS ? shown : MOST_FACTORS;
    tui_columns_tall_titles(app, &grid->labels, area, lines - 1);
    for (size_t i = 0; i < shown; i++)
        draw_factor(app, grid, tui_part(area, 1 + (int)i, x, 1, grid->cells.width + 1),
                    study->factors - shown + i, title);
    /* The design's titles reach the first line only beside a single line of levels. */
    if (shown > 1)
        x = tui_clamp(area.width - tui_width(area.look, title) - 4, 0, x);
    if (grid->first_tile > 0)
        x = tui_text(area, 0, x, TUI_ACCENT | TUI_BOLD, "‹ ");
    x = tui_text(area, 0, x, TUI_BOLD, title);
    if (grid->first_tile + (size_t)(grid->cells.width / grid->tile_width) < grid->tiles)
        tui_text(area, 0, x, TUI_ACCENT | TUI_BOLD, " ›");
}
