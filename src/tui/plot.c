#include "tui/plot.h"

#include <math.h>
#include <string.h>

enum { FAR = 100000, MOST_POINTS = 4000 };

static int place(double position) {
    return isnan(position) ? -FAR : (int)lround(fmax(-FAR, fmin(position, FAR)));
}

int tui_plot_column(const tui_plot *plot, double x) {
    return place(present_axis_share(&plot->x, x) * (plot->area.width - 1));
}

int tui_plot_row(const tui_plot *plot, double y) {
    return place((1 - present_axis_share(&plot->y, y)) * (plot->area.height - 1));
}

double tui_plot_x(const tui_plot *plot, int column) {
    return present_axis_value(&plot->x, (double)column / tui_max(1, plot->area.width - 1));
}

static void draw_x_axis(const tui_plot *plot, tui_area area, int left) {
    int y = area.height - 2, end = area.width;
    char title[PRESENT_LABEL_SIZE];
    tui_text(area, y, left - 1, TUI_DIM, "└");
    tui_fill(area, y, left, plot->area.width, TUI_DIM, "─");
    present_ticks ticks = present_axis_ticks(&plot->x, fmax(plot->area.width / 12.0, 2.5));
    for (int i = 0, free_from = 0; !plot->bare && i < (int)ticks.count; i++) {
        int x = left + tui_plot_column(plot, ticks.at[i]), width = (int)strlen(ticks.label[i]);
        int start = tui_min(x - width / 2, end - width);
        tui_text(area, y, x, TUI_DIM, "┬");
        if (start >= free_from)
            free_from = tui_text(area, y + 1, start, TUI_DIM, ticks.label[i]) + 1;
    }
    if (plot->x.name)
        tui_right(tui_part(area, 0, left, area.height, end), y, TUI_DIM, " %s",
                  present_with_unit(plot->x.name, plot->x.unit, title));
}

bool tui_plot_begin(tui_plot *plot, tui_area area) {
    plot->x.tight = plot->y.tight = true;
    present_axis_settle(&plot->x);
    present_axis_settle(&plot->y);
    int top = plot->y.name ? 1 : 0, height = area.height - top - (plot->stacked ? 0 : 2), width = 0;
    char title[PRESENT_LABEL_SIZE];
    present_ticks ticks =
        present_axis_ticks(&plot->y, fmin(fmax(height / 2.0, 2), 3 + height / 8.0));
    for (size_t i = 0; i < ticks.count; i++)
        width = tui_max(width, (int)strlen(ticks.label[i]));
    width = plot->gutter ? plot->gutter : width;
    plot->area = tui_part(area, top, width + 2, height, area.width);
    if (plot->area.height < 2 || plot->area.width < 8)
        return false;
    if (plot->y.name)
        tui_text(area, 0, 0, TUI_DIM, present_with_unit(plot->y.name, plot->y.unit, title));
    for (int y = 0; y < height; y++)
        tui_text(area, top + y, width + 1, TUI_DIM, "│");
    for (size_t i = 0; i < ticks.count && width >= 0; i++)
        tui_print(area, top + tui_plot_row(plot, ticks.at[i]), 0, TUI_DIM, "%*s ┤", width,
                  ticks.label[i]);
    if (!plot->stacked)
        draw_x_axis(plot, area, width + 2);
    return true;
}

void tui_plot_labels(const tui_plot *plot, double own) {
    if (!plot->x.label)
        return;
    tui_area line = {plot->area.look, plot->area.top + plot->area.height + 1, plot->area.left, 1,
                     plot->area.width};
    tui_strip strip = {line, tui_max(line.width / (int)plot->x.slots - 1, 8), .selected_to = -1};
    if (!isnan(own))
        strip = tui_strip_begin(line, strip.most, tui_plot_column(plot, own),
                                plot->x.label[(size_t)own]);
    for (size_t i = 0; i < plot->x.slots; i++)
        tui_strip_add(&strip, tui_plot_column(plot, (double)i), plot->x.label[i]);
}

static void mark(const tui_plot *plot, int row, int column, tui_style style, const char *glyph) {
    if (row >= 0 && row < plot->area.height && column >= 0 && column < plot->area.width)
        tui_text(plot->area, row, column, tui_over_band(plot->area, row, column, style), glyph);
}

/* The series at a column, or NAN beyond its ends. *at remembers the segment between calls. */
static double series_at(const tui_plot *plot, const double *x, const double *y, size_t count,
                        int column, size_t *at) {
    while (*at + 1 < count && tui_plot_column(plot, x[*at + 1]) <= column)
        ++*at;
    int from = count ? tui_plot_column(plot, x[*at]) : FAR;
    if (from == column)
        return y[*at];
    if (from > column || *at + 1 >= count)
        return NAN;
    double part = (double)(column - from) / (tui_plot_column(plot, x[*at + 1]) - from);
    return y[*at] + part * (y[*at + 1] - y[*at]);
}

static void shade_column(const tui_plot *plot, int column, double low, double high) {
    if (isnan(low) || isnan(high))
        return;
    const tui_look *look = plot->area.look;
    double top =
        (1 - present_axis_share(&plot->y, fmin(high, plot->y.high))) * (plot->area.height - 1);
    double bottom =
        (1 - present_axis_share(&plot->y, fmax(low, plot->y.low))) * (plot->area.height - 1);
    int first = place(top), last = place(bottom);
    bool halves = look->colours && !look->ascii && last > first;
    for (int row = tui_max(first, 0); row <= tui_min(last, plot->area.height); row++) {
        if (halves && (top > row || bottom < row))
            tui_text(plot->area, row, column, TUI_BAND | TUI_EDGE, top > row ? "▄" : "▀");
        else
            tui_text(plot->area, row, column, TUI_BAND, look->colours ? " " : "░");
    }
}

static void draw_band(const tui_plot *plot, const double *x, const double *low, const double *high,
                      size_t count) {
    size_t at = 0;
    for (int column = 0; column < plot->area.width; column++) {
        double bottom = series_at(plot, x, low, count, column, &at);
        shade_column(plot, column, bottom, series_at(plot, x, high, count, column, &at));
    }
}

static void draw_line(const tui_plot *plot, const double *x, const double *y, size_t count,
                      tui_style style) {
    size_t at = 0;
    int before = FAR;
    for (int column = 0; column < plot->area.width; column++) {
        double value = series_at(plot, x, y, count, column, &at);
        if (isnan(value)) {
            before = FAR;
            continue;
        }
        int row = tui_clamp(tui_plot_row(plot, value), -1, plot->area.height);
        if (before == FAR || before == row) {
            mark(plot, row, column, style, "─");
        } else {
            for (int between = tui_min(row, before) + 1; between < tui_max(row, before); between++)
                mark(plot, between, column, style, "│");
            mark(plot, before, column, style, row < before ? "╯" : "╮");
            mark(plot, row, column, style, row < before ? "╭" : "╰");
        }
        before = row;
    }
}

static const struct {
    tui_style style;
    const char *glyph;
} looks[PRESENT_ROLES] = {
    [PRESENT_UPRIGHT] = {TUI_ACCENT, "┊"},
    [PRESENT_LEVEL] = {TUI_DIM, "╌"},
    [PRESENT_LIMIT] = {TUI_FAIL, "╌"},
    [PRESENT_FAINT] = {TUI_DIM, "•"},
    [PRESENT_GUIDE] = {TUI_DIM, ""},
    [PRESENT_CURVE] = {TUI_BOLD, ""},
    [PRESENT_ESTIMATE] = {TUI_BOLD, "━"},
    [PRESENT_READING] = {TUI_ACCENT | TUI_BOLD, "●"},
    [PRESENT_AT_MOST] = {TUI_ACCENT | TUI_BOLD, "▼"},
    [PRESENT_AT_LEAST] = {TUI_ACCENT | TUI_BOLD, "▲"},
    [PRESENT_SUSPECT] = {TUI_ERROR | TUI_BOLD, "!"},
    [PRESENT_CHOSEN] = {TUI_SELECTED | TUI_BOLD, "◆"},
};

static void draw_point(const tui_plot *plot, const present_chart *chart, present_role role,
                       size_t i) {
    const present_series *s = &chart->series[role];
    int row = tui_plot_row(plot, s->y[i]), column = tui_plot_column(plot, s->x[i]);
    if (role == PRESENT_INTERVAL) {
        shade_column(plot, column, s->y[i], s->z[i]);
    } else if (role == PRESENT_UPRIGHT) {
        for (row = 0; row < plot->area.height; row++)
            mark(plot, row, column, looks[role].style, looks[role].glyph);
    } else if (role <= PRESENT_LIMIT) {
        for (column = 0; column < plot->area.width; column++)
            mark(plot, row, column, looks[role].style, looks[role].glyph);
    } else if (role == PRESENT_SHADED) {
        /* A digit on a tile, so that the map reads without colour too. */
        char digit[] = {(char)('0' + present_axis_step(&chart->z, s->z[i], 10)), 0};
        mark(plot, row, column, tui_ramp(present_axis_share(&chart->z, s->z[i])), digit);
    } else {
        mark(plot, row, column, looks[role].style, looks[role].glyph);
    }
}

bool tui_plot_chart(tui_plot *plot, const present_chart *chart, tui_area area) {
    plot->x = chart->x;
    plot->y = chart->y;
    if (!tui_plot_begin(plot, area))
        return false;
    for (present_role role = 0; role < PRESENT_ROLES; role++) {
        const present_series *s = &chart->series[role];
        if (role == PRESENT_BAND)
            draw_band(plot, s->x, s->y, s->z, s->count);
        else if (role == PRESENT_GUIDE || role == PRESENT_CURVE)
            draw_line(plot, s->x, s->y, s->count, looks[role].style);
        else
            for (size_t i = 0; i < s->count; i += 1 + s->count / MOST_POINTS)
                draw_point(plot, chart, role, i);
    }
    return true;
}
