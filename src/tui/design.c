#include "tui/design.h"
#include "tui/grid.h"
#include "tui/plot.h"

#include <math.h>

enum { PLOT_WIDTH = 25, PLOT_HEIGHT = 8, ROOMY_WIDTH = 44, MOST_HEIGHT = 30 };
enum { LEAST_TILE = 7, MOST_TILE = 12, MOST_LABEL = 30 };

tui_design tui_design_at(const present_subject *of, size_t cell) {
    const lse_study *study = of->study;
    tui_design line = {
        present_combine(of, study->design_factors, study->factors - study->design_factors),
        .first_cell = cell - cell % study->environments};
    present_axis names = present_combinations_axis(of, &line.environments, 1);
    line.name = names.label;
    line.title = names.name;
    line.count = names.label ? names.slots : 0;
    while (line.own + 1 < line.count &&
           line.environments.cell[line.own] != cell % study->environments)
        line.own++;
    return line;
}

/* Under the axis: each environment's name where there is room, and whether it passes. */
static void draw_environments(tui_app *app, const tui_design *design, const tui_plot *plot,
                              const double *at, const uint8_t *passes, tui_area under) {
    int reach = tui_max(1, plot->area.width / (int)design->count);
    tui_strip names = tui_strip_begin(
        under, plot->x.slots ? tui_max(reach - 1, design->environments.factors > 1 ? 24 : 9) : 12,
        tui_plot_column(plot, at[design->own]), design->name[design->own]);
    for (size_t i = 0; i < design->count; i++) {
        size_t cell = design->first_cell + design->environments.cell[i];
        int x = tui_plot_column(plot, at[i]);
        tui_strip_add(&names, x, design->name[i]);
        int tile = reach > 3 ? 3 : reach > 1 ? 1 : 2;
        if (passes)
            tui_field(under, 1, tui_clamp(x - tile / 2, 0, under.width - tile), tile, TUI_CENTRE,
                      tui_passing_tile(passes[cell]), tui_passing_sign(passes[cell]));
        if (tui_clicked(app, under, 1, x - 1, 3))
            tui_go_to_cell(app, cell);
    }
}

/* Of the response in focus. */
static void draw_plot(tui_app *app, present_subject of, const tui_design *design, tui_area area) {
    of.rows = lse_model_rows(app->model);
    present_chart chart = present_profile_chart(&of, &design->environments,
                                                design->first_cell / of.study->environments);
    if (of.scratch->failed)
        return;
    const double *at = chart.series[chart.x.slots ? PRESENT_ESTIMATE : PRESENT_CURVE].x;
    const present_series *limits = &chart.series[PRESENT_LIMIT];
    present_plot(&chart, PRESENT_UPRIGHT, at[design->own], NAN, NAN);
    chart.y.name = area.height > 9 || app->study->responses > 1 ? chart.y.name : NULL;
    int label = 0;
    for (size_t i = 0; i < limits->count; i++)
        label = tui_max(label, snprintf(NULL, 0, "%g", limits->y[i]));
    tui_plot plot = {.bare = true};
    if (!tui_plot_chart(&plot, &chart,
                        tui_part(area, 0, 0, area.height - 1, area.width - 2 - label)))
        return;
    if (plot.y.name && area.width > 54 &&
        (of.response == app->shown.response || !lse_model_informed(of.model)))
        tui_right(tui_part(area, 0, 0, 1, area.width - 1), 0, TUI_DIM,
                  lse_model_informed(of.model) ? "● reading  ─ mean, in its band"
                                               : "too few readings for a curve");
    for (size_t i = 0; i < limits->count; i++)
        tui_print(area, plot.area.top - area.top + tui_plot_row(&plot, limits->y[i]),
                  area.width - 1 - label, TUI_FAIL | TUI_BOLD, "%g", limits->y[i]);
    draw_environments(
        app, design, &plot, at, app->verdicts->passing_by[of.response],
        tui_part(area, area.height - 2, plot.area.left - area.left, 2, plot.area.width));
}

typedef struct {
    int label, tile;
    size_t first, end; /* the environments in sight */
} table_layout;

static void draw_response(tui_app *app, const present_subject *of, const tui_design *design,
                          const table_layout *layout, tui_area line) {
    const uint8_t *passing = app->verdicts->passing_by[of->response];
    const tui_checks *checks = tui_need_checks(app);
    char text[TUI_LINE_SIZE];
    tui_field(line, 0, 0, layout->label - 1, TUI_LEFT,
              of->response == app->shown.response ? TUI_ACCENT | TUI_BOLD : TUI_PLAIN,
              lse_response_describe(app->study, of->knobs, of->response, text, sizeof text));
    int x = layout->label;
    for (size_t i = layout->first; i < layout->end; i++, x += layout->tile) {
        size_t cell = design->first_cell + design->environments.cell[i];
        double mean = present_cell_prediction(of, cell).mean;
        tui_style style = passing && !isnan(mean) ? tui_passing_tile(passing[cell]) : TUI_PLAIN;
        tui_fill(line, 0, x, layout->tile - 1, style, " ");
        tui_text(line, 0, x, style, passing && !isnan(mean) ? tui_passing_sign(passing[cell]) : "");
        tui_field(line, 0, x + 1, layout->tile - 3, TUI_RIGHT, style,
                  isnan(mean) ? "·" : present_response(of, mean, 0, text));
        tui_text(line, 0, x + layout->tile - 2, style,
                 tui_cell_glyph(app, checks, of->response, cell));
        if (tui_clicked(app, line, 0, x, layout->tile))
            tui_go_to_cell(app, cell);
    }
}

static table_layout lay_out(const present_subject *of, const tui_design *design, tui_area area) {
    table_layout layout = {.label = design->title ? tui_width(area.look, design->title) : 0,
                           .tile = LEAST_TILE};
    char text[TUI_LINE_SIZE];
    for (size_t r = 0; r < of->study->responses; r++) {
        present_subject its = present_focus(of, r);
        lse_response_describe(of->study, of->knobs, r, text, sizeof text);
        layout.label = tui_max(layout.label, tui_width(area.look, text));
        for (size_t i = 0; i < design->count; i += 1 + design->count / 16) {
            double mean = present_cell_prediction(&its, design->first_cell + i).mean;
            layout.tile = tui_max(layout.tile,
                                  tui_width(area.look, present_response(&its, mean, 0, text)) + 3);
        }
    }
    layout.label = tui_min(layout.label, tui_min(MOST_LABEL, area.width * 2 / 5)) + 2;
    int room = area.width - layout.label - 1;
    layout.tile = tui_max(layout.tile, tui_min(room / tui_max((int)design->count, 1), MOST_TILE));
    size_t visible = (size_t)tui_max(room / layout.tile, 1);
    layout.first = design->own / visible * visible;
    layout.end = layout.first + visible < design->count ? layout.first + visible : design->count;
    return layout;
}

/* A line of heads, and one for each response. Returns the columns that it takes. */
static int draw_table(tui_app *app, const present_subject *of, const tui_design *design,
                      tui_area area) {
    size_t responses = app->study->responses;
    table_layout layout = lay_out(of, design, area);
    size_t first = tui_scroll(0, app->shown.response, responses, area.height - 1);
    int x = layout.label;
    tui_field(area, 0, 0, x - 2, TUI_RIGHT, TUI_BOLD, design->title ? design->title : "");
    tui_text(area, 0, x - 1, TUI_ACCENT | TUI_BOLD, layout.first > 0 ? "‹" : "");
    for (size_t i = layout.first; i < layout.end; i++, x += layout.tile)
        tui_field(area, 0, x, layout.tile - 1, TUI_CENTRE,
                  i == design->own && design->title ? TUI_SELECTED | TUI_BOLD : TUI_PLAIN,
                  design->title ? design->name[i] : "mean");
    tui_text(area, 0, x - 1, TUI_ACCENT | TUI_BOLD, layout.end < design->count ? "›" : "");
    for (int y = 1; y < area.height && first + (size_t)y <= responses; y++) {
        present_subject its = present_focus(of, first + (size_t)y - 1);
        draw_response(app, &its, design, &layout, tui_part(area, y, 0, 1, area.width));
    }
    tui_scrollbar(tui_part(area, 1, 0, area.height, x + 1), first, responses);
    return x + 1;
}

/* As many plots as fit, from the page that has the chosen response. */
static void draw_plots(tui_app *app, const present_subject *of, const tui_design *design,
                       int least_width, tui_area area) {
    int count = (int)app->study->responses;
    int across = tui_clamp(area.width / least_width, 1, count);
    int down = tui_clamp(area.height / PLOT_HEIGHT, 1, tui_parts(count, across));
    across = tui_min(across, tui_parts(count, down));
    int page = across * down, first = (int)app->shown.response / page * page;
    int width = area.width / across, height = area.height / down;
    for (int i = 0; i < page && first + i < count; i++)
        draw_plot(
            app, present_focus(of, (size_t)first + (size_t)i), design,
            tui_part(area, i / across * height, i % across * width,
                     count > 1 ? tui_min(height - (height > PLOT_HEIGHT + 2), MOST_HEIGHT) : height,
                     width - (count == 1               ? 0
                              : width > PLOT_WIDTH + 2 ? 2
                                                       : 1)));
}

void tui_design_draw(tui_app *app, const present_subject *of, const tui_design *design,
                     tui_area area) {
    int count = (int)app->study->responses, table = count + 2;
    bool curves = design->count > 1;
    bool all_fit = (area.width / PLOT_WIDTH) * (area.height / PLOT_HEIGHT) >= count;
    bool both_fit =
        (area.width / PLOT_WIDTH) * ((area.height - table) / (PLOT_HEIGHT + 2)) >= count;
    if (count == 1 || (curves && all_fit && !both_fit)) {
        draw_plots(app, of, design, PLOT_WIDTH, area);
        return;
    }
    int width = draw_table(app, of, design, area);
    tui_area rest = area.height - table >= PLOT_HEIGHT + 2 || area.width - width < ROOMY_WIDTH
                        ? tui_part(area, table, 0, area.height, area.width)
                        : tui_part(area, 0, width + 1, area.height, area.width);
    if (curves && rest.height >= PLOT_HEIGHT - 1)
        draw_plots(app, of, design, both_fit ? PLOT_WIDTH : ROOMY_WIDTH, rest);
}
