/* The model check: each reading against what the others predict for it. */
#include "present/lots.h"
#include "tui/columns.h"
#include "tui/plot.h"
#include "tui/responses.h"
#include "tui/words.h"

#include <math.h>

typedef struct {
    size_t selected, first;
    bool misses; /* their plots take the place of the list */
} model_state;

enum { FIGURES_WIDTH = 34, PLOT_WIDTH = 36, PLOT_HEIGHT = 12 };

/* The chosen response's check, with the rows that it is of. False while there is none. */
static bool checked(tui_app *app, present_subject *of) {
    const tui_checks *made = tui_need_checks(app);
    if (made) {
        *of = made->of;
        of->study = app->study;
        of->knobs = &app->knobs;
        of->scratch = &app->scratch;
        *of = present_focus(of, app->shown.response);
    }
    return made != NULL;
}

static const lse_row *row_of(const present_subject *of, size_t index) {
    return &of->rows->row[of->check->residual[index].row];
}

static void draw_scatter(const present_subject *of, size_t selected, tui_area area) {
    present_chart chart = present_check_chart(of);
    present_plot(&chart, PRESENT_CHOSEN, of->check->residual[selected].expected,
                 present_value(of, row_of(of, selected)), NAN);
    tui_plot_chart(&(tui_plot){0}, &chart, area);
}

/* In run order, and then by as many blocks as fit beside that. */
static void draw_misses(const present_subject *of, size_t selected, tui_area area) {
    int plots = tui_clamp(area.width / (PLOT_WIDTH - 12), 1, 1 + (int)of->study->blocks);
    int width = area.width / plots;
    for (int i = 0; i < plots; i++) {
        tui_plot plot = {0};
        present_chart chart =
            present_misses_chart(of, i ? (size_t)i - 1 : LSE_NONE, &of->check->residual[selected]);
        if (tui_plot_chart(&plot, &chart, tui_part(area, 0, i * width, area.height, width - 2)))
            tui_plot_labels(&plot, NAN);
    }
}

/* Returns the lines taken. */
static int draw_findings(const present_subject *of, tui_area area) {
    const lse_check *check = of->check;
    bool several = of->study->responses > 1;
    char text[PRESENT_LOTS_SIZE];
    snprintf(text, sizeof text, "Each reading%s%s against the others: the model %s. %s",
             several ? " of " : "", several ? present_response_of(of)->name : "", check->summary,
             check->advice);
    int y = tui_wrap(area, 0, check->sound ? TUI_PLAIN : TUI_WARNING, text);
    if (check->shift)
        y += tui_wrap(area, y, TUI_WARNING, present_shift_text(of, text));
    for (size_t b = 0; b < of->study->blocks; b++)
        y += tui_wrap(area, y, TUI_PLAIN, present_block_text(of, b, text));
    return tui_min(y, area.height);
}

static void draw_list(tui_app *app, model_state *state, const present_subject *of,
                      const tui_columns *columns, tui_area area) {
    const lse_check *check = of->check;
    bool trials = present_response_of(of)->pass_fail;
    state->first = tui_scroll(state->first, state->selected, check->count, area.height - 1);
    tui_columns_titles(app, columns, area, 0, 0);
    tui_text(area, 0, columns->total, TUI_BOLD, " measured expected  off by");
    for (int y = 1; y < area.height && state->first + (size_t)y <= check->count; y++) {
        size_t index = state->first + (size_t)y - 1;
        const lse_residual *at = &check->residual[index];
        const lse_row *row = row_of(of, index);
        if (tui_clicked(app, area, y, 0, area.width))
            state->selected = index;
        tui_style style = index == state->selected ? TUI_SELECTED
                          : at->suspect            ? TUI_ERROR
                                                   : TUI_PLAIN;
        tui_fill(area, y, 0, area.width - 1, style, " ");
        int x = tui_columns_setting(app, columns, row->setting, area, y, 0, style);
        char measured[LSE_NUMBER_SIZE], expected[LSE_NUMBER_SIZE];
        if (trials)
            lse_reading_text(lse_row_reading(row, of->response), measured);
        else
            snprintf(measured, sizeof measured, "%.5g", present_value(of, row));
        tui_print(area, y, x, style, "%9s %8s %+4.*f sd%s", measured,
                  trials ? present_response(of, at->expected, 0, expected)
                         : present_estimate(at->expected, check->noise, expected),
                  fabs(at->deviations) < 9.95, fmax(-999, fmin(at->deviations, 999)),
                  at->suspect ? " check" : "");
    }
    tui_scrollbar(tui_part(area, 1, 0, area.height, area.width), state->first, check->count);
}

static void draw(tui_app *app, void *own, tui_area area) {
    model_state *state = own;
    present_subject of;
    bool informed = lse_model_informed(lse_model_of(app->model, app->shown.response));
    bool made = informed && checked(app, &of);
    if (!made || of.check->count == 0) {
        tui_placeholder(area, informed && !made
                                  ? "Checking the model…"
                                  : "There are too few readings to check the model yet.");
        return;
    }
    state->selected = tui_step(state->selected, 0, of.check->count);
    int top = draw_findings(&of, tui_part(area, 0, 0, area.height / 3, area.width - 1));
    top += area.height > 12;
    tui_area rest = tui_part(area, top, 0, area.height, area.width);
    if (state->misses) {
        draw_misses(&of, state->selected, rest);
        return;
    }
    tui_columns columns =
        tui_columns_fit(app, 0, app->study->factors, tui_min(rest.width - FIGURES_WIDTH, 80));
    int width = columns.total + FIGURES_WIDTH;
    draw_list(app, state, &of, &columns, tui_part(rest, 0, 0, rest.height, width));
    if (rest.width - width < PLOT_WIDTH - 12)
        return;
    tui_area side = tui_part(rest, 0, width + 1, rest.height, rest.width - width - 2);
    int height = side.height >= 2 * PLOT_HEIGHT ? side.height / 2 : side.height;
    draw_scatter(&of, state->selected,
                 tui_part(side, 0, 0, height, tui_min(side.width, 3 * height)));
    if (height < side.height)
        draw_misses(&of, state->selected, tui_part(side, height + 1, 0, side.height, side.width));
}

static void toggle_misses(tui_app *app) {
    model_state *state = tui_state(app, &tui_model_view);
    state->misses = !state->misses;
}

static void open_in_log(tui_app *app) {
    const model_state *state = tui_state(app, &tui_model_view);
    present_subject of;
    if (checked(app, &of) && state->selected < of.check->count)
        tui_show_row(app, row_of(&of, state->selected));
}

/* It opens on the response that a note has warned of. */
static void enter(tui_app *app, void *own) {
    model_state *state = own;
    const tui_checks *made = app->worker ? tui_need_checks(app) : NULL;
    if (made && present_shifted_response(&made->of) != LSE_NONE) {
        app->shown.response = present_shifted_response(&made->of);
        state->misses = !made->doubts.suspects;
    }
    for (size_t r = app->study->responses; made && !made->doubts.sound && r-- > 0;)
        if (made->of.checks[r]->count && !made->of.checks[r]->sound)
            app->shown.response = r;
    if (made && made->doubts.suspects)
        app->shown.response = made->doubts.suspect->response;
}

static const tui_action actions[] = {
    TUI_RESPONSE_ACTION,
    {{'o'},
     NULL,
     "run order",
     "Plot the misses in run order and by lot, or list them",
     toggle_misses,
     NULL},
    {{'g'},
     NULL,
     "go to row",
     "Show the reading in the log, to correct or exclude it",
     open_in_log,
     NULL},
    {{0}, NULL, NULL, NULL, NULL, NULL},
};

const tui_view tui_model_view = {
    .name = "Model",
    .key = 'M',
    .help = "How well the model predicts, and the readings that look wrong",
    .state_size = sizeof(model_state),
    .enter = enter,
    .draw = draw,
    .needs_model = true,
    .one_response = true,
    .move = tui_scroll_move,
    .actions = actions,
};
