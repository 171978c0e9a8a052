/* Plane: the model over two factors, through the cursor, as maps of what is expected, how sure that
 * is, and what a measurement is worth. */
#include "tui/goal.h"
#include "tui/responses.h"
#include "tui/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EXPECTED, DOUBT, WORTH, MAPS };
enum { MAP_WIDTH = 56, MOST_POINTS = 96, MOST_LABEL = 14 };

typedef struct {
    size_t factor[2];
    bool chosen; /* until then, the factors that matter most */
    int map;
} plane_state;

/* The search's slice, with one response's predictions at its points. */
typedef struct {
    lse_slice *slice;
    size_t response;
    const lse_prediction *prediction;
} plane;

typedef struct {
    const lse_slice *slice;
    const lse_prediction *prediction;
    int kind;
    bool two_sided;      /* it is blue where it is good, and orange where it is bad */
    present_scale scale; /* of an expected response that has a limit; otherwise it has no steps */
    double range[2];     /* from worst or least to best or most */
    tui_area area;
} map;

static bool applies(const lse_study *study) {
    return lse_study_has_goal(study) && study->factors > 1;
}

typedef struct {
    size_t factor[2], response;
    double setting[LSE_MAX_FACTORS];
} plane_request;

static const lse_prediction *predict_over(const tui_inputs *in, const lse_slice *slice) {
    const plane_request *asked = in->arguments;
    size_t factors = in->study->factors, across = slice->count[0];
    lse_prediction *all = LSE_TAKE(in->memory, lse_prediction, (across * slice->count[1]));
    double *line = LSE_TAKE(in->memory, double, (across * factors));
    for (size_t j = 0; all && line && j < slice->count[1]; j++) {
        for (size_t i = 0; i < across; i++) {
            double *at = memcpy(line + i * factors, asked->setting, factors * sizeof *at);
            at[slice->factor[0]] = slice->value[0][i];
            at[slice->factor[1]] = slice->value[1][j];
        }
        if (!in->progress->report(in->progress->context, "slicing the model",
                                  (double)j / (double)slice->count[1]) ||
            !lse_model_predict(lse_model_of(in->model, asked->response), line, across,
                               in->knobs.beta, all + j * across, in->error))
            return NULL;
    }
    return line ? all : NULL;
}

static void *run_plane(const tui_inputs *in) {
    const plane_request *asked = in->arguments;
    plane *made = LSE_TAKE(in->memory, plane, 1);
    if (!made || !(made->slice = lse_slice_new(in->model, asked->setting, asked->factor,
                                               (size_t[]){MOST_POINTS + 1, MOST_POINTS / 2 + 1},
                                               in->knobs.beta, in->progress, in->error)))
        return NULL;
    made->response = asked->response;
    made->prediction =
        made->response == in->study->lead ? made->slice->prediction : predict_over(in, made->slice);
    if (made->prediction)
        return made;
    lse_slice_free(made->slice);
    return NULL;
}

static void free_plane(void *value) {
    lse_slice_free(((plane *)value)->slice);
}

/* A stale result may be of other factors, or another response, than were asked for. */
static const plane *need_plane(tui_app *app, const size_t factor[2]) {
    static const tui_task task = {TUI_USES_MODEL | TUI_USES_KNOBS, run_plane, free_plane};
    plane_request asked = {{factor[0], factor[1]}, .response = app->shown.response};
    memcpy(asked.setting, app->cursor.setting, app->study->factors * sizeof(double));
    /* A move within the plane leaves it as it is. */
    for (size_t k = 0; k < 2; k++)
        asked.setting[factor[k]] = app->study->factor[factor[k]].low;
    return tui_need(app, &task, &asked, sizeof asked).value;
}

static double value_at(const map *m, size_t i) {
    const lse_prediction *p = &m->prediction[i];
    /* The slice has no prediction outside the constraints. */
    if (isnan(m->slice->prediction[i].mean))
        return NAN;
    return m->kind == EXPECTED ? p->mean : m->kind == DOUBT ? p->sd : m->slice->acquisition[i];
}

/* The tile at a column and a half row, counted from the top. */
static tui_style tile_at(const map *m, int x, int half) {
    const size_t *count = m->slice->count;
    size_t i = (size_t)((x + 0.5) / m->area.width * (double)count[0]);
    size_t j = (size_t)((1 - (half + 0.5) / (2 * m->area.height)) * (double)count[1]);
    double span = m->range[1] - m->range[0];
    double value = value_at(m, j * count[0] + i);
    if (isnan(value))
        return TUI_PLAIN;
    if (m->scale.steps)
        return TUI_HEAT + m->scale.shade[present_scale_step(&m->scale, value)];
    double share = span != 0 ? (value - m->range[0]) / span : 0;
    return m->two_sided ? tui_heat(2 * share - 1) : tui_ramp(share);
}

static int place_of(const map *m, size_t axis, double value) {
    double share =
        ((double)present_slice_index(m->slice, axis, value) + 0.5) / (double)m->slice->count[axis];
    return axis ? (int)((1 - share) * m->area.height) : (int)(share * m->area.width);
}

static void mark(const map *m, const double at[2], const char *glyph) {
    int x = place_of(m, 0, at[0]), y = place_of(m, 1, at[1]);
    tui_text(m->area, y, x, tile_at(m, x, 2 * y), glyph);
}

static void draw_tiles(tui_app *app, const map *m) {
    const lse_slice *slice = m->slice;
    const size_t *f = slice->factor;
    for (int y = 0; y < m->area.height; y++)
        for (int x = 0; x < m->area.width; x++)
            tui_halves(m->area, y, x, tile_at(m, x, 2 * y), tile_at(m, x, 2 * y + 1));
    for (size_t i = 0; i < app->rows->count; i += 1 + app->rows->count / 5000) {
        const lse_row *row = &app->rows->row[i];
        static const char *const glyphs[] = {"·", "○", "×"};
        if (row->status != LSE_ROW_EXCLUDED)
            mark(m, (double[]){row->setting[f[0]], row->setting[f[1]]}, glyphs[row->status]);
    }
    for (size_t i = 0; i < slice->readings; i++)
        mark(m, slice->reading[i].at, "•");
    tui_text(m->area, place_of(m, 1, app->cursor.setting[f[1]]),
             place_of(m, 0, app->cursor.setting[f[0]]), TUI_CURSOR | TUI_BOLD, "+");
}

/* Returns the columns that the upright axis took. */
static int label_rows(const tui_app *app, const map *m, tui_area area) {
    const lse_slice *slice = m->slice;
    size_t f = slice->factor[1], count = slice->count[1];
    char number[LSE_NUMBER_SIZE];
    int width = 0, free_row = m->area.height, own = place_of(m, 1, app->cursor.setting[f]);
    for (size_t j = 0; j < count; j++)
        width = tui_max(
            width, tui_width(area.look, tui_axis_value(app->study, f, slice->value[1][j], number)));
    width = tui_min(width, MOST_LABEL);
    size_t step = count > (size_t)area.height ? (count - 1) / 4 : 1;
    for (size_t j = 0; j < count; j += step + !step) {
        size_t shown = j + step >= count ? count - 1 : j;
        int y = place_of(m, 1, slice->value[1][shown]);
        if (y < free_row)
            tui_field(area, y, 0, width, TUI_RIGHT, TUI_DIM,
                      tui_axis_value(app->study, f, slice->value[1][shown], number));
        free_row = y;
    }
    tui_field(area, own, 0, width, TUI_RIGHT, TUI_BOLD,
              tui_axis_value(app->study, f, app->cursor.setting[f], number));
    return width + 1;
}

static void label_columns(const tui_app *app, const map *m, tui_area line) {
    const lse_slice *slice = m->slice;
    size_t f = slice->factor[0], count = slice->count[0];
    char number[LSE_NUMBER_SIZE];
    tui_strip strip =
        tui_strip_begin(line, MOST_LABEL, place_of(m, 0, app->cursor.setting[f]),
                        tui_axis_value(app->study, f, app->cursor.setting[f], number));
    size_t labels = app->study->factor[f].levels ? count : count < 5 ? count : 5;
    for (size_t k = 0; k < labels; k++) {
        double value = slice->value[0][labels > 1 ? k * (count - 1) / (labels - 1) : 0];
        tui_strip_add(&strip, place_of(m, 0, value), tui_axis_value(app->study, f, value, number));
    }
}

static void draw_scale(const present_subject *of, const map *m, tui_area line) {
    const char *names[] = {"expected", "standard deviation", present_acquisition_name(of->study)};
    const lse_response *response = present_response_of(of);
    char number[LSE_NUMBER_SIZE];
    double step = fabs(m->range[1] - m->range[0]) / 5;
    int x = 0;
    if (of->study->responses > 1 && m->kind != WORTH)
        x = tui_print(tui_part(line, 0, 0, 1, line.width / 3), 0, 0, TUI_BOLD,
                      "%s: ", response->name);
    x = tui_text(line, 0, x, TUI_BOLD, names[m->kind]);
    x = tui_print(line, 0, x, TUI_DIM, "  %s ",
                  m->scale.steps ? "fails" : present_estimate(m->range[0], step, number));
    x = tui_steps(line, x, m->two_sided ? TUI_HEAT : TUI_RAMP,
                  m->two_sided ? 2 * TUI_HEAT_STEPS : TUI_RAMP_STEPS, 1);
    const lse_study_goal *goal = &of->study->goal;
    const char *unit = m->kind != WORTH           ? response->unit
                       : goal->factor != LSE_NONE ? of->study->factor[goal->factor].unit
                                                  : of->study->response[goal->response].unit;
    if (m->scale.steps)
        tui_text(line, 0, x, TUI_DIM, " passes");
    else
        tui_print(line, 0, x, TUI_DIM, " %s %s", present_estimate(m->range[1], step, number), unit);
}

static void draw_map(tui_app *app, const plane *made, int kind, tui_area area) {
    present_subject shown = tui_subject(app), of = present_focus(&shown, made->response);
    const lse_response *response = present_response_of(&of);
    map m = {made->slice, made->prediction, kind, kind == EXPECTED && response->aim != LSE_RECORDED,
             .range = {kind == DOUBT ? 0 : INFINITY, -INFINITY}};
    for (size_t i = 0; i < m.slice->count[0] * m.slice->count[1]; i++) {
        m.range[0] = fmin(m.range[0], value_at(&m, i));
        m.range[1] = fmax(m.range[1], value_at(&m, i));
    }
    present_axis values = present_empty_response(&of);
    present_include_all(&values, m.range, 2);
    if (kind == EXPECTED && lse_decides(response))
        m.scale = present_response_scale(&of, values);
    if (kind == EXPECTED && response->aim == LSE_MINIMIZE)
        memcpy(m.range, (double[]){m.range[1], m.range[0]}, sizeof m.range);
    if (kind == WORTH)
        tui_acquisition_range(app->study, &made->slice, 1, m.range);
    m.area = tui_part(area, 1, 0, area.height - 2, area.width);
    if (m.area.height < 2)
        return;
    int left = label_rows(app, &m, m.area);
    m.area = tui_part(m.area, 0, left, m.area.height, m.area.width);
    draw_scale(&of, &m, tui_part(area, 0, left, 1, area.width));
    draw_tiles(app, &m);
    label_columns(app, &m, tui_part(area, area.height - 1, left, 1, area.width));
}

static void draw_heading(const lse_study *study, const lse_slice *slice, tui_area line) {
    char text[TUI_LINE_SIZE];
    int x = 0;
    for (size_t k = 0; k < 2; k++) {
        const lse_factor *factor = &study->factor[slice->factor[k]];
        x = tui_text(line, 0, x, TUI_DIM, k ? "   up: " : "across: ");
        x = tui_text(line, 0, x, TUI_BOLD, present_with_unit(factor->name, factor->unit, text));
    }
    const char *key =
        study->factors > 2 ? "+ cursor  • reading nearby  · further off" : "+ cursor  • reading";
    if (x + 2 + tui_width(line.look, key) < line.width)
        tui_right(line, 0, TUI_DIM, "%s", key);
}

static void draw(tui_app *app, void *own, tui_area area) {
    plane_state *state = own;
    if (!tui_can_slice(app, area))
        return;
    const lse_optimum *optimum = tui_need_optimum(app);
    if (!state->chosen && optimum && optimum->setting) {
        size_t a = optimum->order[0], b = optimum->order[1];
        *state = (plane_state){{a < b ? a : b, a < b ? b : a}, true, state->map};
    }
    area.width--;
    int maps = tui_clamp(area.width / MAP_WIDTH, 1, MAPS), width = (area.width + 3) / maps;
    const plane *made = state->chosen ? need_plane(app, state->factor) : NULL;
    if (!made) {
        tui_placeholder(area, "Drawing the model…");
        return;
    }
    draw_heading(app->study, made->slice, area);
    for (int i = 0; i < maps; i++)
        draw_map(app, made, (state->map + i) % MAPS,
                 tui_part(area, 1, i * width, tui_min(area.height - 1, width / 2 + 4), width - 3));
}

static void move(tui_app *app, void *own, int down, int right) {
    const plane_state *state = own;
    if (!state->chosen)
        return;
    tui_step_factor(app, state->factor[0], right);
    /* A row is taller than a column is wide, and a key should move the cursor visibly. */
    bool fine = app->study->factor[state->factor[1]].kind == LSE_CONTINUOUS && abs(down) == 1;
    tui_step_factor(app, state->factor[1], fine ? -2 * down : -down);
}

/* The axis takes the next factor; if the other axis has that one, they swap. */
static void next_factor(tui_app *app) {
    plane_state *state = tui_state(app, &tui_plane_view);
    size_t axis = app->key == 'y', *own = &state->factor[axis], *other = &state->factor[!axis];
    size_t before = *own;
    if (!state->chosen)
        return;
    do
        *own = (*own + 1) % app->study->factors;
    while (*own == *other && app->study->factors > 2);
    if (*own == *other)
        *other = before;
}

static void next_map(tui_app *app) {
    plane_state *state = tui_state(app, &tui_plane_view);
    state->map = (state->map + 1) % MAPS;
}

static const tui_action actions[] = {
    TUI_RESPONSE_ACTION,
    {{'x'}, NULL, "across", "Put the next factor across", next_factor, NULL},
    {{'y'}, NULL, "up", "Put the next factor up the side", next_factor, NULL},
    {{'m'},
     NULL,
     "map",
     "Show the next map: the response, its doubt or the acquisition",
     next_map,
     NULL},
    TUI_BELIEVED_ACTION,
    {{0}, NULL, NULL, NULL, NULL, NULL},
};

const tui_view tui_plane_view = {
    .name = "Plane",
    .key = 'P',
    .help = "The model over two factors, through the cursor",
    .applies = applies,
    .state_size = sizeof(plane_state),
    .draw = draw,
    .needs_model = true,
    .one_response = true,
    .move = move,
    .actions = actions,
};
