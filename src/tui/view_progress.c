/* Progress: H, U and L against the number of measurements, and the forecast. */
#include "present/answer.h"
#include "present/costs.h"
#include "tui/app.h"
#include "tui/costs.h"
#include "tui/history.h"
#include "tui/knobs.h"
#include "tui/plot.h"
#include "tui/words.h"

#include <math.h>

enum { FIRST_PARTS = 2, PARTS = 10 };

/* H from the bottom, L from the top, and U shrinking between them. */
static lse_class class_at(const tui_point *from, const tui_point *to, double part, double design) {
    double reliable =
        (1 - part) * (double)from->counts.reliable + part * (double)to->counts.reliable;
    double undecided =
        (1 - part) * (double)from->counts.undecided + part * (double)to->counts.undecided;
    return design < reliable               ? LSE_RELIABLE
           : design < reliable + undecided ? LSE_UNDECIDED
                                           : LSE_UNRELIABLE;
}

static void draw_stack(const tui_history *history, const present_clock *clock, const tui_plot *plot,
                       double designs) {
    tui_area area = plot->area;
    const tui_point *from = history->point, *last = from + history->count - 1;
    for (int x = 0; x < area.width; x++) {
        double now = tui_plot_x(plot, x);
        while (from < last && present_clock_at(clock, from[1].measurements) <= now)
            from++;
        const tui_point *to = from + (from < last);
        double start = present_clock_at(clock, from->measurements);
        double span = present_clock_at(clock, to->measurements) - start;
        double part = span > 0 ? (now - start) / span : 0;
        for (int y = 0; y < area.height; y++) {
            double step = designs / area.height, bottom = (area.height - 1 - y) * step;
            lse_class upper = class_at(from, to, part, bottom + 0.75 * step);
            tui_halves(area, y, x, tui_class_tile(upper),
                       tui_class_tile(class_at(from, to, part, bottom + 0.25 * step)));
            if (!area.look->colours)
                tui_print(area, y, x, tui_class_tile(upper), "%c",
                          upper == LSE_UNDECIDED ? '.' : upper);
        }
    }
}

/* Names each band where it ends. */
static void draw_legend(tui_area area, lse_counts counts) {
    double each = area.height / (double)(counts.reliable + counts.undecided + counts.unreliable),
           above = 0;
    for (int i = 0, y = -1; i < PRESENT_CLASSES; i++) {
        lse_class verdict = present_classes[PRESENT_CLASSES - 1 - i];
        double count = (double)present_class_count(counts, verdict);
        y = tui_clamp((int)((above + count / 2) * each), y + 1, area.height - 3 + i);
        tui_print(area, y, 0, tui_class_tile(verdict) | TUI_BOLD, " %c ", verdict);
        tui_text(area, y, 4, TUI_PLAIN, present_class_name(verdict));
        above += count;
    }
}

static void *run_forecast(const tui_inputs *in) {
    lse_forecast *forecast = LSE_TAKE(in->memory, lse_forecast, LSE_HORIZONS);
    return forecast && lse_forecast_of(in->model, &in->knobs, forecast, in->progress, in->error)
               ? forecast
               : NULL;
}

/* A bar a horizon, from none to all of the designs: solid as far as the low end of the range. */
static void draw_horizon(const tui_app *app, const lse_forecast *at, tui_style style,
                         tui_area line) {
    enum { MOST_BAR = 60, COST_WIDTH = 9 };
    double designs = (double)app->study->designs;
    int digits = snprintf(NULL, 0, "%zu", app->study->designs);
    int x = tui_print(line, 0, 0, style, "%3zu more  ", at->more);
    if (tui_has_costs(app) && at->cost > 0) {
        char cost[PRESENT_LABEL_SIZE];
        tui_field(line, 0, x, COST_WIDTH, TUI_RIGHT, style,
                  present_cost(app->study, at->cost, cost));
        x += COST_WIDTH + 2;
    }
    x = tui_print(line, 0, x, style, "about %*zu (%*zu to %*zu)  ", digits, at->likely, digits,
                  at->low, digits, at->high);
    int width = tui_min(line.width - x, MOST_BAR);
    int low = (int)((double)at->low / designs * width),
        high = (int)ceil((double)at->high / designs * width);
    tui_fill(line, 0, x, width, TUI_DIM, "·");
    tui_fill(line, 0, x, high, style == TUI_DIM ? style : TUI_ACCENT, "─");
    tui_fill(line, 0, x, low, style == TUI_DIM ? style : TUI_ACCENT, "━");
    tui_text(line, 0, x + tui_min((int)((double)at->likely / designs * width), width - 1),
             style | TUI_BOLD, "●");
}

/* At the foot of the area, as bars or, without room for them, in a sentence. Returns its lines. */
static int draw_forecast(tui_app *app, tui_area area) {
    static const tui_task task = {TUI_USES_MODEL | TUI_USES_KNOBS, run_forecast, NULL};
    enum { HEIGHT_FOR_BARS = 12 };
    tui_result result = tui_need(app, &task, NULL, 0);
    present_subject of = tui_subject(app);
    char text[LSE_MESSAGE_SIZE];
    int lines = area.height >= HEIGHT_FOR_BARS ? 1 + LSE_HORIZONS : 2;
    tui_style style = result.fresh ? TUI_PLAIN : TUI_DIM;
    area = tui_part(area, area.height - lines, 0, lines, area.width);
    if (!(of.forecast = result.value)) {
        tui_wrap(area, 0, TUI_DIM, result.error ? result.error : "Working out the forecast…");
    } else if (lines <= LSE_HORIZONS || isnan(of.forecast->cost)) {
        tui_wrap(area, 0, style, present_forecast(&of, text));
    } else {
        tui_print(area, 0, 0, style | TUI_BOLD,
                  "Forecast: how many of the %zu designs will be decided (80%% range)",
                  app->study->designs);
        for (int i = 0; i < LSE_HORIZONS; i++)
            draw_horizon(app, &of.forecast[i], style, tui_part(area, 1 + i, 0, 1, area.width));
    }
    return lines;
}

static void draw(tui_app *app, void *own, tui_area area) {
    enum { LEGEND_WIDTH = 18 };
    tui_history *history = own;
    const lse_advice *advice = tui_need_advice(app);
    area.width--;
    if (advice && !app->shown.panel) {
        char text[TUI_TEXT_SIZE];
        int lines = tui_lines(area, tui_advice_text(app, advice, text));
        tui_wrap(area, tui_max(0, area.height - lines), TUI_PLAIN, text);
        area = tui_part(area, 0, 0, area.height - lines, area.width);
    }
    /* The forecast is worth less than a rough history, and more than a sharp one. */
    bool missing = tui_history_refine(app, history, FIRST_PARTS);
    if (app->verdicts->in_play && app->results.rows->measurements && !app->shown.panel)
        area.height -= draw_forecast(app, area);
    bool refining = tui_history_refine(app, history, PARTS);
    if (history->rows->measurements == 0 || history->count == 0 ||
        (missing && history->count <= FIRST_PARTS)) {
        tui_placeholder(area, history->rows->measurements
                                  ? "Working out the history…"
                                  : "The verdicts will be traced here as measurements come in.");
        return;
    }
    double designs = (double)app->study->designs;
    present_subject of = {.study = app->study, .rows = history->rows, .scratch = &app->scratch};
    present_clock clock = present_clock_of(&of, tui_by_cost(app));
    tui_plot plot = {.x = clock.axis, .y = {"designs", .high = designs, .whole = true}};
    if (!tui_plot_begin(&plot, tui_part(area, 0, 0, area.height, area.width - LEGEND_WIDTH)))
        return;
    draw_stack(history, &clock, &plot, designs);
    draw_legend(tui_part(area, 1, area.width - LEGEND_WIDTH + 1, plot.area.height, LEGEND_WIDTH),
                app->verdicts->counts);
    if (refining)
        tui_right(area, 0, TUI_DIM, "filling in the history…");
    else if (history->count <= history->rows->measurements)
        tui_right(area, 0, TUI_DIM, "%zu points, joined by lines", history->count);
}

static const tui_action actions[] = {TUI_BY_COST_ACTION, {{0}, NULL, NULL, NULL, NULL, NULL}};

const tui_view tui_progress_view = {
    .name = "Progress",
    .key = 'P',
    .help = "The verdicts against the number of measurements, and a forecast",
    .applies = tui_has_specification,
    .state_size = sizeof(tui_history),
    .release = tui_history_free,
    .draw = draw,
    .needs_model = true,
    .actions = actions,
};
