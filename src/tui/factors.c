#include "tui/factors.h"

#include "present/effects.h"
#include "tui/plot.h"

#include <math.h>

enum { FIGURES_WIDTH = 7, LEAST_NAME = 8, MARK_WIDTH = 4, LEAST_BAR = 9, MOST_BAR = 41 };

void tui_pane_one_direction(const tui_factors *f, tui_area area) {
    present_chart chart = present_directions_chart(&f->of, 1);
    const present_series *limits = &chart.series[PRESENT_LIMIT];
    tui_plot plot = {0};
    bool drawn = tui_plot_chart(&plot, &chart, area);
    for (size_t i = 0; drawn && i < limits->count; i++)
        tui_right(plot.area, tui_plot_row(&plot, limits->y[i]), TUI_FAIL, " limit");
}

void tui_pane_two_directions(const tui_factors *f, tui_area area) {
    char title[PRESENT_LABEL_SIZE];
    present_chart chart = present_directions_chart(&f->of, 2);
    if (!f->of.structure->has_second)
        tui_placeholder(area, "There is no second direction to plot.");
    else if (tui_plot_chart(&(tui_plot){0}, &chart,
                            tui_part(area, 0, 0, area.height - 1, area.width)))
        tui_print(area, area.height - 1, 0, TUI_DIM, "0 is %.4g, 9 is %.4g: %s", chart.z.low,
                  chart.z.high, present_with_unit(chart.z.name, chart.z.unit, title));
}

void tui_pane_eigenvalues(const tui_factors *f, tui_area area) {
    present_chart chart = present_eigenvalue_chart(&f->of);
    tui_plot_chart(&(tui_plot){0}, &chart, area);
}

/* The first of `count` lines to show in `room`. */
static size_t scrolled(const tui_factors *f, size_t count, int room) {
    size_t hidden = tui_scroll_limit(SIZE_MAX, count, room);
    *f->most_hidden = hidden > *f->most_hidden ? hidden : *f->most_hidden;
    return f->first < hidden ? f->first : hidden;
}

/* Under the table, as many of the largest effects as have room are drawn. */
void tui_pane_effects(const tui_factors *f, tui_area area) {
    enum { CHART_WIDTH = 26, WIDEST_CHART = 50, CHART_HEIGHT = 6 };
    const size_t *order = f->of.structure->by_effect;
    size_t factors = f->of.study->factors;
    int lines = tui_min((int)factors + 2, area.height);
    tui_table(tui_part(area, 0, 0, lines, area.width),
              present_table_of(&f->of, present_list_effects, order, factors, SIZE_MAX),
              scrolled(f, factors, lines - 2));
    int meaning = tui_lines(area, present_effects_meaning), spare = area.height - lines;
    if (spare >= meaning && (spare < CHART_HEIGHT || spare > CHART_HEIGHT + meaning + 1))
        lines += tui_wrap(area, lines, TUI_DIM, present_effects_meaning);
    area = tui_part(area, lines + (area.height - lines > CHART_HEIGHT), 0, area.height, area.width);
    int charts = tui_clamp(area.width / CHART_WIDTH, 1, (int)factors);
    int width = tui_min(area.width / charts, WIDEST_CHART);
    for (int i = 0; area.height >= CHART_HEIGHT && i < charts; i++) {
        present_chart chart = present_effect_chart(&f->of, order[i]);
        tui_plot plot = {0};
        chart.y.name = NULL;
        if (f->of.structure->factor[order[i]].effect.points &&
            tui_plot_chart(&plot, &chart, tui_part(area, 0, i * width, area.height, width - 2)))
            tui_plot_labels(&plot, NAN);
    }
}

static int names_width(const tui_factors *f, tui_area area, int most) {
    int width = 6;
    for (size_t i = 0; i < f->of.study->factors; i++)
        width = tui_max(width, tui_width(area.look, f->of.study->factor[i].name));
    return tui_min(width, most);
}

static int bar_column(int width, double weight) {
    return (int)lround((weight + 1) / 2 * (width - 1));
}

static void draw_interval(tui_area area, int y, int x, int width, const lse_interval *weight) {
    int from = bar_column(width, weight->low), to = bar_column(width, weight->high);
    tui_style style = weight->low > 0 || weight->high < 0 ? TUI_ACCENT : TUI_DIM;
    tui_text(area, y, x + width / 2, TUI_DIM, "┊");
    tui_fill(area, y, x + from, to - from + 1, style, "─");
    tui_text(area, y, x + bar_column(width, weight->value), style, style == TUI_DIM ? "○" : "●");
}

static void draw_weights(const tui_factors *f, tui_area area, size_t direction) {
    const lse_study *study = f->of.study;
    const lse_structure *s = f->of.structure;
    /* In a narrow pane the names come first, then the mark of an environment, then the bars. */
    int spare = area.width - FIGURES_WIDTH - 1, least = names_width(f, area, LEAST_NAME);
    int mark =
        study->design_factors < study->factors && spare >= least + MARK_WIDTH ? MARK_WIDTH : 0;
    int beside_bar = spare - mark - LEAST_BAR - 1;
    bool bars = beside_bar >= least;
    int names = names_width(f, area, bars ? beside_bar : spare - mark);
    int x = names + mark + FIGURES_WIDTH + 1;
    bool margins = area.width - x >= 26;
    x += margins ? 7 : 0;
    int bar = (tui_min(area.width - x - 1, MOST_BAR) - 1) | 1;
    tui_text(area, 0, 0, TUI_BOLD, "factor");
    tui_text(area, 0, names + mark, TUI_BOLD, direction ? " second" : " weight");
    if (bars) {
        tui_text(area, 0, x, TUI_DIM, "-1");
        tui_text(area, 0, x + bar / 2, TUI_DIM, "0");
        tui_text(area, 0, x + bar - 1, TUI_DIM, "1");
    }
    size_t first = scrolled(f, study->factors, area.height - 1);
    for (int y = 1; y < area.height && first + (size_t)y <= study->factors; y++) {
        size_t factor = s->ranking[first + (size_t)y - 1];
        const lse_influence *influence = &s->factor[factor];
        const lse_interval *weight = &influence->weight[direction];
        tui_style style = influence->drives ? TUI_PLAIN : TUI_DIM;
        tui_field(area, y, 0, names, TUI_LEFT, style, study->factor[factor].name);
        if (mark && factor >= study->design_factors)
            tui_text(area, y, names + 1, TUI_DIM, "env");
        int end = tui_print(area, y, names + mark, style, "%7.2f",
                            round(100 * weight->value) / 100 + 0.0);
        if (margins)
            tui_print(area, y, end, TUI_DIM, " ± %.2f",
                      fmax(weight->high - weight->value, weight->value - weight->low));
        if (bars)
            draw_interval(area, y, x, bar, weight);
    }
    tui_scrollbar(tui_part(area, 1, 0, area.height, area.width), first, study->factors);
}

void tui_pane_weights(const tui_factors *f, tui_area area) {
    draw_weights(f, area, 0);
}

void tui_pane_second_weights(const tui_factors *f, tui_area area) {
    const lse_structure *s = f->of.structure;
    if (s->directions == 2)
        draw_weights(f, area, 1);
    else if (s->has_second)
        tui_wrap(area, 1, TUI_DIM,
                 "If one direction is enough, the digits change only from left to right. "
                 "Press d for the weights of two.");
}

void tui_pane_methods(const tui_factors *f, tui_area area) {
    const lse_structure *s = f->of.structure;
    size_t method = s->method;
    char text[LSE_MESSAGE_SIZE];
    present_table table =
        present_table_of(&f->of, present_list_methods, s->compared ? NULL : &method,
                         s->compared ? LSE_METHODS : 1, SIZE_MAX);
    tui_table(area, table, 0);
    int y = (int)table.rows + 2;
    tui_wrap(area, y + (area.height > y + 4), TUI_PLAIN, present_steadiness(s, text));
}

void tui_pane_corners(const tui_factors *f, tui_area area) {
    size_t factors = f->of.study->factors;
    if (f->of.structure->has_corners)
        tui_table(area, present_table_of(&f->of, present_list_corners, NULL, factors, SIZE_MAX),
                  scrolled(f, factors, area.height - 2));
    else
        tui_placeholder(area, "No corners.");
}

void tui_pane_monotone(const tui_factors *f, tui_area area) {
    int y = tui_wrap(area, 0, TUI_PLAIN, f->of.structure->monotone_text);
    if (f->of.structure->has_corners)
        tui_wrap(
            area, y + 1, TUI_DIM,
            "A ? marks a side that is uncertain. Press c to queue both runs, or g to go to one.");
}

/* Draws from line y, which may be above the area, and returns the lines that it takes. */
static int write_notes(const tui_factors *f, tui_area area, int y) {
    const lse_structure *s = f->of.structure;
    int start = y;
    y += tui_wrap(area, y, TUI_PLAIN, s->scatter_text);
    y += tui_wrap(area, y, TUI_PLAIN, s->drivers_text);
    for (size_t i = 0; i < s->notes; i++)
        y += tui_wrap(area, y, TUI_WARNING, s->note[i]);
    for (size_t i = 0; i < f->of.study->factors; i++) {
        const lse_factor *factor = &f->of.study->factor[i];
        const size_t *end = s->factor[i].end_level;
        if (end[0] != end[1])
            tui_print(area, y++, 0, TUI_DIM, "The weight of %s is for going from %s to %s.",
                      factor->name, factor->labels[end[0]], factor->labels[end[1]]);
    }
    return y - start;
}

void tui_pane_notes(const tui_factors *f, tui_area area) {
    tui_area text = tui_part(area, 0, 0, area.height, area.width - 1);
    size_t lines = (size_t)write_notes(f, text, area.height);
    size_t first = scrolled(f, lines, area.height);
    write_notes(f, text, -(int)first);
    tui_scrollbar(area, first, lines);
}
