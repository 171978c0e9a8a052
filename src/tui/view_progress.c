/* Progress: H, U and L against the number of measurements, and the forecast. Each earlier point
 * costs a fit, so the picture starts coarse and sharpens, widest gap first, for as long as it is
 * open. */
#include "present/answer.h"
#include "present/costs.h"
#include "tui/app.h"
#include "tui/costs.h"
#include "tui/plot.h"
#include "tui/words.h"

#include <math.h>
#include <string.h>

enum { MOST_POINTS = 256, REFINED_POINTS = 96 };

typedef struct {
    size_t measurements;
    lse_counts counts;
} point;

typedef struct {
    point point[MOST_POINTS]; /* rising */
    size_t count;
    /* What they are true of. */
    lse_rows *rows;
    lse_study *study;
    lse_knobs knobs;
} progress_state;

static void release(void *own) {
    progress_state *state = own;
    lse_rows_free(state->rows);
    lse_study_free(state->study);
}

static void *run_counts(const tui_inputs *in) {
    lse_counts *counts = lse_arena_take(in->memory, 1, sizeof *counts);
    return counts &&
                   lse_counts_after(in->study, in->rows, &in->knobs, *(const size_t *)in->arguments,
                                    counts, in->progress, in->error)
               ? counts
               : NULL;
}

/* How many readings the two logs have in common before they first differ. */
static size_t shared_readings(const lse_study *study, const lse_rows *a, const lse_rows *b) {
    size_t shared = 0;
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        const lse_row *one = &a->row[i], *other = &b->row[i];
        bool excluded = one->status == LSE_ROW_EXCLUDED && other->status == LSE_ROW_EXCLUDED;
        if (!excluded && !tui_same_row(study, one, other))
            break;
        shared += one->status == LSE_ROW_OK;
    }
    return shared;
}

static void drop_outdated(const tui_app *app, progress_state *state) {
    bool same = state->study == app->study;
    for (size_t i = 0; i < lse_knob_count(app->study); i++)
        same = same && lse_knob_get(&state->knobs, &app->study->knob[i]) ==
                           lse_knob_get(&app->knobs, &app->study->knob[i]);
    if (same && state->rows == app->results.rows)
        return;
    size_t shared = same ? shared_readings(app->study, state->rows, app->results.rows) : 0;
    while (state->count > 0 && state->point[state->count - 1].measurements >= shared + same)
        state->count--;
    release(state);
    state->rows = lse_rows_retain(app->results.rows);
    state->study = lse_study_retain(app->study);
    state->knobs = app->knobs;
}

static void add_point(progress_state *state, size_t measurements, lse_counts counts) {
    if (state->count == MOST_POINTS) {
        for (size_t i = 0; i < MOST_POINTS / 2; i++)
            state->point[i] = state->point[2 * i];
        state->count /= 2;
    }
    size_t at = 0;
    while (at < state->count && state->point[at].measurements < measurements)
        at++;
    if (at == state->count || state->point[at].measurements != measurements)
        memmove(state->point + at + 1, state->point + at, (state->count++ - at) * sizeof(point));
    state->point[at] = (point){measurements, counts};
}

/* The next number of measurements to work out, or LSE_NONE. */
static size_t widest_gap(const progress_state *state, size_t total) {
    if (state->count == 0 || state->point[0].measurements > 0)
        return 0;
    size_t widest = 1 + total / REFINED_POINTS, middle = LSE_NONE;
    for (size_t i = 1; i < state->count; i++) {
        size_t gap = state->point[i].measurements - state->point[i - 1].measurements;
        if (gap > widest) {
            widest = gap;
            middle = state->point[i].measurements - gap / 2;
        }
    }
    return middle;
}

/* Returns whether there is more to come. */
static bool refine(tui_app *app, progress_state *state) {
    static const tui_task task = {TUI_USES_KNOBS, run_counts, NULL};
    drop_outdated(app, state);
    if (app->results.model_version != app->results.rows_version)
        return true;
    add_point(state, app->results.rows->measurements, app->verdicts->counts);
    for (size_t next; (next = widest_gap(state, app->results.rows->measurements)) != LSE_NONE;) {
        tui_result result = tui_need(app, &task, &next, sizeof next);
        if (!result.fresh || !result.value)
            return !result.fresh;
        add_point(state, next, *(const lse_counts *)result.value);
    }
    return false;
}

static lse_class class_at(lse_counts counts, double design) {
    return design < (double)counts.reliable                        ? LSE_RELIABLE
           : design < (double)(counts.reliable + counts.undecided) ? LSE_UNDECIDED
                                                                   : LSE_UNRELIABLE;
}

/* H from the bottom, L from the top, and U shrinking between them. */
static void draw_stack(const progress_state *state, const present_clock *clock,
                       const tui_plot *plot, double designs) {
    tui_area area = plot->area;
    size_t at = 0;
    for (int x = 0; x < area.width; x++) {
        double now =
            tui_plot_x(plot, x) + (clock->by_then ? 0.5 * clock->axis.high / area.width : 0.5);
        while (at + 1 < state->count &&
               present_clock_at(clock, state->point[at + 1].measurements) <= now)
            at++;
        lse_counts counts = state->point[at].counts;
        bool known = present_clock_at(clock, state->point[at].measurements) <= now;
        for (int y = 0; known && y < area.height; y++) {
            double step = designs / area.height, bottom = (area.height - 1 - y) * step;
            lse_class upper = class_at(counts, bottom + 0.75 * step);
            tui_halves(area, y, x, tui_class_tile(upper),
                       tui_class_tile(class_at(counts, bottom + 0.25 * step)));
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
    } else if (lines <= LSE_HORIZONS) {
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
    progress_state *state = own;
    const lse_advice *advice = tui_need_advice(app);
    area.width--;
    if (advice && !app->shown.panel) {
        int lines = tui_lines(area, advice->text);
        tui_wrap(area, tui_max(0, area.height - lines), TUI_PLAIN, advice->text);
        area = tui_part(area, 0, 0, area.height - lines, area.width);
    }
    /* The forecast is asked for first, since it is worth more than a sharper history. */
    if (app->verdicts->in_play && app->results.rows->measurements && !app->shown.panel)
        area.height -= draw_forecast(app, area);
    bool refining = refine(app, state);
    if (app->results.rows->measurements == 0 || state->count == 0) {
        tui_placeholder(area, refining
                                  ? "Working out the history…"
                                  : "The verdicts will be traced here as measurements come in.");
        return;
    }
    double designs = (double)app->study->designs;
    present_subject of = {.study = app->study, .rows = state->rows, .scratch = &app->scratch};
    present_clock clock = present_clock_of(&of, tui_by_cost(app));
    tui_plot plot = {.x = clock.axis, .y = {"designs", .high = designs, .whole = true}};
    if (!tui_plot_begin(&plot, tui_part(area, 0, 0, area.height, area.width - LEGEND_WIDTH)))
        return;
    draw_stack(state, &clock, &plot, designs);
    draw_legend(tui_part(area, 1, area.width - LEGEND_WIDTH + 1, plot.area.height, LEGEND_WIDTH),
                app->verdicts->counts);
    if (refining)
        tui_right(area, 0, TUI_DIM, "filling in the history…");
}

static const tui_action actions[] = {TUI_BY_COST_ACTION, {{0}, NULL, NULL, NULL, NULL, NULL}};

const tui_view tui_progress_view = {
    .name = "Progress",
    .key = 'P',
    .help = "The verdicts against the number of measurements, and a forecast",
    .applies = tui_has_specification,
    .state_size = sizeof(progress_state),
    .release = release,
    .draw = draw,
    .needs_model = true,
    .actions = actions,
};
