#include "tui/columns.h"
#include "tui/words.h"

#include <math.h>
#include <string.h>

/* Takes a column from the widest that is above its floor, until they fit. */
static void shrink(tui_columns *columns, const int *floor, int room) {
    while (columns->total > room) {
        size_t widest = LSE_NONE;
        for (size_t i = 0; i < columns->count; i++)
            if (columns->width[i] > floor[i] &&
                (widest == LSE_NONE || columns->width[i] > columns->width[widest]))
                widest = i;
        if (widest == LSE_NONE)
            return;
        columns->width[widest]--;
        columns->total--;
    }
}

static int fraction_of(const char *number) {
    return (int)strlen(number + strcspn(number, ".e"));
}

/* Returns the width that the factor's levels take when their decimal points line up. */
static int line_up(const tui_app *app, size_t factor, int *fraction) {
    const lse_factor *of = &app->study->factor[factor];
    int whole = 0;
    for (size_t i = 0; !of->labels && i < of->levels; i += 1 + of->levels / TUI_LEVELS_MEASURED) {
        char buffer[LSE_NUMBER_SIZE];
        const char *text = lse_value_format(app->study, factor, of->values[i], buffer);
        *fraction = tui_max(*fraction, fraction_of(text));
        whole = tui_max(whole, (int)strlen(text) - fraction_of(text));
    }
    return whole ? whole + *fraction : tui_level_width(app, factor);
}

tui_columns tui_columns_fit(const tui_app *app, size_t first, size_t count, int room) {
    enum { SHORTEST_WORD = 6 };
    int floor[TUI_MAX_COLUMNS] = {0};
    tui_columns columns = {.first = first,
                           .count = count < TUI_MAX_COLUMNS ? count : TUI_MAX_COLUMNS};
    for (size_t i = 0; i < columns.count; i++) {
        const lse_factor *factor = &app->study->factor[first + i];
        char title[TUI_LINE_SIZE];
        int level = line_up(app, first + i, &columns.fraction[i]);
        floor[i] = factor->labels ? tui_min(level, SHORTEST_WORD) : tui_max(level, 3);
        columns.width[i] =
            tui_max(level, tui_width(&app->terminal.look,
                                     present_with_unit(factor->name, factor->unit, title)));
        columns.total += columns.width[i] + 1;
    }
    shrink(&columns, floor, room);
    while (columns.total > room && columns.count > 1)
        columns.total -= columns.width[--columns.count] + 1;
    columns.gap = columns.total + (int)columns.count <= room ? 2 : 1;
    columns.total += (columns.gap - 1) * (int)columns.count;
    return columns;
}

tui_columns tui_columns_fit_designs(const tui_app *app, int room) {
    size_t factors = app->study->design_factors;
    for (size_t count = factors < TUI_MAX_COLUMNS ? factors : TUI_MAX_COLUMNS;; count--) {
        tui_columns columns = tui_columns_fit(app, factors - count, count, room);
        if (columns.count == count)
            return columns;
    }
}

static tui_align align_of(const lse_factor *factor) {
    return factor->labels ? TUI_LEFT : TUI_RIGHT;
}

static void draw_title(const lse_factor *factor, tui_area area, int y, int x, int width) {
    char title[TUI_LINE_SIZE];
    if (tui_width(area.look, present_with_unit(factor->name, factor->unit, title)) <= width)
        tui_field(area, y, x, width, align_of(factor), TUI_BOLD, title);
    else if (tui_width(area.look, factor->name) <= width)
        tui_field(area, y, x, width, align_of(factor), TUI_BOLD, factor->name);
    else
        tui_text(tui_part(area, y, x, 1, width), 0, 0, TUI_BOLD, factor->name);
}

void tui_columns_titles(const tui_app *app, const tui_columns *columns, tui_area area, int y,
                        int x) {
    for (size_t i = 0; i < columns->count; x += columns->width[i++] + columns->gap)
        draw_title(&app->study->factor[columns->first + i], area, y, x, columns->width[i]);
}

void tui_columns_tall_titles(const tui_app *app, const tui_columns *columns, tui_area area, int y) {
    const lse_factor *factor = app->study->factor + columns->first;
    bool cramped = false;
    for (size_t i = 0; i < columns->count; i++)
        cramped |= tui_width(area.look, factor[i].name) > columns->width[i];
    int free_from[2] = {0, 0}, x = 0;
    for (size_t i = 0; i < columns->count; x += columns->width[i++] + columns->gap) {
        int up = cramped && (columns->count - i) % 2 == 0, end = x + columns->width[i];
        int length = tui_width(area.look, factor[i].name);
        /* A long title reaches over the column before it; the first, over the one after. */
        int start = tui_max(free_from[up], tui_min(x, end - length));
        if (i == 0 && columns->count > 1)
            end = tui_clamp(length, end, end + columns->gap + columns->width[1]);
        draw_title(&factor[i], area, y - up, start, end - start);
        free_from[up] = end + 1;
    }
}

static void draw_value(const tui_app *app, const tui_columns *columns, size_t column, double value,
                       tui_area area, int y, int x, tui_style style) {
    char number[LSE_NUMBER_SIZE];
    size_t index = columns->first + column;
    const lse_factor *factor = &app->study->factor[index];
    int width = columns->width[column];
    const char *text = isnan(value) ? "?" : lse_value_format(app->study, index, value, number);
    /* A number loses its last digits, not its middle ones. */
    for (int digits = width; !factor->labels && digits > 0 && (int)strlen(text) > width; digits--) {
        snprintf(number, sizeof number, "%.*g", digits, value);
        text = number;
    }
    int pad = factor->labels ? 0
                             : tui_clamp(columns->fraction[column] - fraction_of(text), 0,
                                         width - (int)strlen(text));
    tui_field(area, y, x, width - pad, align_of(factor), style, text);
}

int tui_columns_setting(const tui_app *app, const tui_columns *columns, const double *setting,
                        tui_area area, int y, int x, tui_style style) {
    for (size_t i = 0; i < columns->count; x += columns->width[i++] + columns->gap)
        draw_value(app, columns, i, setting[columns->first + i], area, y, x, style);
    return x;
}

void tui_columns_design(const tui_app *app, const tui_columns *columns, size_t design, size_t above,
                        tui_area area, int y) {
    const lse_study *study = app->study;
    bool selected = app->cursor.placed && design == tui_cursor_design(app);
    bool repeats = above != LSE_NONE;
    if (selected)
        tui_fill(area, y, 0, columns->total - 1, TUI_SELECTED, " ");
    int x = 0;
    for (size_t i = 0; i < columns->count; x += columns->width[i++] + columns->gap) {
        size_t factor = columns->first + i;
        size_t level = lse_cell_level(study, design * study->environments, factor);
        repeats = repeats && level == lse_cell_level(study, above * study->environments, factor);
        tui_style style = selected ? TUI_SELECTED | TUI_BOLD : repeats ? TUI_DIM : TUI_PLAIN;
        draw_value(app, columns, i, study->factor[factor].values[level], area, y, x, style);
    }
}
