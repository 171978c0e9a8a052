/* The plan: the next runs in running order, with what they cost, to look at before reserving. */
#include "present/costs.h"
#include "present/numbers.h"
#include "tui/columns.h"
#include "tui/words.h"

#include <math.h>

enum { MOST_HEIGHT = 30, HEAD = 3, COST_WIDTH = 8, REMARK_WIDTH = 20, ROOMY = 100 };

static int height(const tui_app *app) {
    return (int)(app->batch.count < MOST_HEIGHT ? app->batch.count : MOST_HEIGHT) + HEAD + 1;
}

static void draw_summary(const tui_app *app, const lse_plan *plan, tui_area area) {
    const lse_study *study = app->study;
    char text[TUI_TEXT_SIZE] = "", cost[PRESENT_LABEL_SIZE];
    size_t same = app->batch.same, pending = app->rows->pending;
    present_append(text, sizeof text, "%zu run%s", plan->count, lse_plural(plan->count));
    if (study->costs.stated)
        present_append(text, sizeof text, " for %s", present_cost(study, plan->cost, cost));
    if (same && same <= study->factors)
        present_append(text, sizeof text, ", all at one %s", study->factor[same - 1].name);
    if (pending)
        present_append(text, sizeof text, ", after the %zu pending", pending);
    int x = tui_text(area, 0, 0, TUI_BOLD, text);
    tui_text(area, 0, x, TUI_DIM, " · not reserved yet");
    tui_text(area, 1, 0, TUI_WARNING, plan->note);
}

typedef struct {
    int number_width;
    tui_columns factors;
    int costs;   /* columns: none, the run's own, or that and the sum so far */
    double step; /* to which they are shown */
} layout;

static void draw_titles(const tui_app *app, const layout *columns, tui_area line) {
    char title[PRESENT_LABEL_SIZE];
    int x = columns->number_width + 2;
    tui_field(line, 0, 0, columns->number_width, TUI_RIGHT, TUI_BOLD, "run");
    tui_columns_titles(app, &columns->factors, line, 0, x);
    x += columns->factors.total;
    const char *titles[] = {present_with_unit("cost", app->study->costs.unit, title), "so far"};
    for (int i = 0; i < columns->costs; i++, x += COST_WIDTH + 2)
        tui_field(line, 0, x, COST_WIDTH, TUI_RIGHT, TUI_BOLD, titles[i]);
}

static void draw_run(const tui_app *app, const layout *columns, const lse_suggestion *run,
                     const double *before, double so_far, tui_area line) {
    char text[LSE_MESSAGE_SIZE], number[LSE_NUMBER_SIZE];
    int x = tui_columns_setting(app, &columns->factors, run->setting, line, 0,
                                columns->number_width + 2, TUI_PLAIN);
    bool changes = *present_changes(app->study, before, run->setting, text);
    tui_style own = changes ? TUI_WARNING | TUI_BOLD : TUI_PLAIN;
    for (int i = 0; i < columns->costs; i++, x += COST_WIDTH + 2)
        tui_field(line, 0, x, COST_WIDTH, TUI_RIGHT, i ? TUI_DIM : own,
                  present_number(i ? so_far : run->cost, columns->step, number));
    if (changes)
        x = tui_print(line, 0, x, TUI_WARNING, "%s ", text);
    if (run->for_drift)
        tui_text(line, 0, x, TUI_DIM, "a repeat, to show drift");
}

/* The decimal place that shows every cost to three digits or exactly. */
static double cost_step(const lse_plan *plan) {
    double step = 1;
    for (const lse_suggestion *run = plan->suggestion; run < plan->suggestion + plan->count; run++)
        while (run->cost < 100 * step && fabs(remainder(run->cost, step)) > 1e-9 * run->cost)
            step /= 10;
    return step;
}

static void draw_runs(const tui_app *app, const lse_plan *plan, size_t *first, tui_area area) {
    size_t last = present_last_run(app->rows);
    int lines = area.height - 1;
    layout columns = {.number_width = tui_max(3, snprintf(NULL, 0, "%zu", last + plan->count))};
    columns.costs = !app->study->costs.stated ? 0 : area.width >= ROOMY ? 2 : 1;
    columns.step = cost_step(plan);
    int others = columns.number_width + 3 + columns.costs * (COST_WIDTH + 2);
    int room = area.width - others, spare = app->study->costs.slow_count ? REMARK_WIDTH : 0;
    columns.factors = tui_columns_fit(app, 0, app->study->factors, room - spare);
    if (columns.factors.count < app->study->factors)
        columns.factors = tui_columns_fit(app, 0, app->study->factors, room);
    draw_titles(app, &columns, area);
    *first = tui_scroll_limit(*first, plan->count, lines);
    const double *before = lse_run_before(app->rows);
    double so_far = 0;
    for (size_t i = 0; i < plan->count && i < *first + (size_t)lines; i++) {
        const lse_suggestion *run = &plan->suggestion[i];
        so_far += run->cost;
        if (i >= *first) {
            tui_area line = tui_part(area, 1 + (int)(i - *first), 0, 1, area.width - 1);
            tui_print(line, 0, 0, TUI_DIM, "%*zu", columns.number_width, last + 1 + i);
            draw_run(app, &columns, run, before, so_far, line);
        }
        before = run->setting;
    }
    tui_scrollbar(tui_part(area, 1, 0, lines, area.width), *first, plan->count);
}

static void draw(tui_app *app, void *own, tui_area area) {
    char text[TUI_TEXT_SIZE];
    tui_result result = tui_need_batch(app);
    const lse_plan *plan = result.value;
    if (result.fresh && plan && plan->count) {
        int top = *plan->note ? 2 : 1;
        draw_summary(app, plan, area);
        draw_runs(app, plan, own, tui_part(area, top, 0, area.height, area.width));
        return;
    }
    if (result.fresh)
        snprintf(text, sizeof text, "No run is planned: %s.", plan ? plan->note : result.error);
    else
        snprintf(text, sizeof text, "Planning %zu run%s%s…", app->batch.count,
                 lse_plural(app->batch.count), app->batch.reserving ? " to reserve" : "");
    tui_placeholder(area, text);
}

static void move(tui_app *app, void *own, int down, int right) {
    tui_scroll_move(app, own, down, 0);
    app->batch.count = 1 + tui_step(app->batch.count - 1, right, LSE_MAX_BATCH);
}

static bool take_count(tui_app *app, const char *text) {
    return !*text || tui_batch_count(app, text);
}

static void type(tui_app *app, void *own) {
    (void)own;
    tui_prompt(app, take_count, "", "runs to plan> ");
}

/* From the last factor to the first, since it is mostly the environment that is hard to change. */
static void next_same(tui_app *app) {
    size_t factors = app->study->factors, *same = &app->batch.same;
    do
        *same = *same && *same <= factors ? *same - 1 : factors;
    while (*same &&
           (app->study->factor[*same - 1].levels == 1 || !isnan(app->cursor.held[*same - 1])));
}

static const tui_action actions[] = {
    {{TUI_KEY_ENTER},
     NULL,
     "reserve",
     "Reserve these runs, and enter their results down the list",
     tui_reserve_batch,
     NULL},
    {{TUI_KEY_RIGHT, TUI_KEY_LEFT},
     NULL,
     "more or fewer",
     "Plan one run more or fewer, or type how many",
     tui_arrow,
     NULL},
    {{'='},
     NULL,
     "same factor",
     "Keep one factor the same throughout, or the next, or none",
     next_same,
     NULL},
    {{0}, NULL, NULL, NULL, NULL, NULL},
};

const tui_view tui_plan_panel = {
    .name = "Plan",
    .state_size = sizeof(size_t),
    .draw = draw,
    .move = move,
    .actions = actions,
    .height = height,
    .type = type,
};
