/* The profiler: each response along each factor, through the cursor. A response's plots share a row
 * and its axis, so that a factor that does not matter looks flat. */
#include "present/profile.h"
#include "tui/goal.h"
#include "tui/plot.h"
#include "tui/responses.h"
#include "tui/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FACTORS = 16, MOST_RESPONSES = 10, POINTS = 65, GUTTER = 6 };
enum { LEAST_WIDTH = 17, ROOMY_WIDTH = 34, LEAST_HEIGHT = 4, ROOMY_HEIGHT = 9, MOST_HEIGHT = 24 };
enum { FOOT = 2 }; /* under a column: the x axis, which bears the factor's name, and its ticks */

/* The factors and the responses in sight. */
typedef struct {
    size_t first_factor, factors, first_response, responses;
} page;

typedef struct {
    page page;
    double setting[LSE_MAX_FACTORS];
} profile_request;

typedef struct {
    page page;
    lse_slice *slice[MOST_RESPONSES][MOST_FACTORS];
} profiles;

/* Only a goal's slices have an acquisition, and only they are the library's to free. */
static void free_profiles(void *value) {
    const profiles *all = value;
    for (size_t r = 0; r < all->page.responses; r++)
        for (size_t f = 0; f < all->page.factors; f++)
            if (all->slice[r][f] && all->slice[r][f]->acquisition)
                lse_slice_free(all->slice[r][f]);
}

static lse_slice *slice_of(const tui_inputs *in, size_t response, size_t factor) {
    const double *setting = ((const profile_request *)in->arguments)->setting;
    if (lse_study_has_goal(in->study) && response == in->study->lead &&
        !lse_factor_is_tied(in->study, factor))
        return lse_slice_new(in->model, setting, (size_t[]){factor, LSE_NONE},
                             (size_t[]){POINTS, 1}, in->knobs.beta, in->progress, in->error);
    return present_profile(lse_model_of(in->model, response), setting, factor, POINTS,
                           in->knobs.beta, in->memory, in->error);
}

static void *run_profiles(const tui_inputs *in) {
    profiles *all = LSE_TAKE(in->memory, profiles, 1);
    if (!all)
        return NULL;
    page at = all->page = ((const profile_request *)in->arguments)->page;
    for (size_t i = 0, count = at.responses * at.factors; i < count; i++) {
        size_t r = i / at.factors, f = i % at.factors;
        if (!in->progress->report(in->progress->context, "slicing the model",
                                  (double)i / (double)count) ||
            !(all->slice[r][f] = slice_of(in, at.first_response + r, at.first_factor + f))) {
            free_profiles(all);
            return NULL;
        }
    }
    return all;
}

/* The result may be through an earlier cursor, but is of that page. */
static tui_result need_profiles(tui_app *app, page wanted) {
    static const tui_task task = {TUI_USES_MODEL | TUI_USES_KNOBS, run_profiles, free_profiles};
    profile_request asked = {.page = wanted};
    memcpy(asked.setting, app->cursor.setting, app->study->factors * sizeof(double));
    tui_result result = tui_need(app, &task, &asked, sizeof asked);
    const profiles *all = result.value;
    result.value = all && !memcmp(&all->page, &wanted, sizeof wanted) ? all : NULL;
    return result;
}

typedef struct {
    page page;
    int across, bands; /* spare height lets the factors run on in further bands */
    int bars;          /* the lines of a goal's acquisition */
} layout;

static size_t page_start(size_t selected, size_t shown, size_t count) {
    return tui_scroll_limit(shown ? selected / shown * shown : 0, count, (int)shown);
}

static layout lay_out(const tui_app *app, size_t factor, tui_area area) {
    int factors = (int)app->study->factors, responses = (int)app->study->responses;
    layout made = {.bars = tui_has_goal(app) ? tui_clamp(area.height / 12, 1, 2) : 0};
    int foot = FOOT + made.bars, width = area.width - GUTTER - 1;
    int rows = tui_clamp((area.height - foot) / tui_max(LEAST_HEIGHT, area.height / 6), 1,
                         tui_clamp(responses, 1, MOST_RESPONSES));
    int roomy = tui_max(width / ROOMY_WIDTH, 1), most = tui_clamp(factors, 1, MOST_FACTORS);
    made.bands = tui_clamp(area.height / (rows * ROOMY_HEIGHT + foot), 1, tui_parts(most, roomy));
    made.across = tui_clamp(width / LEAST_WIDTH, 1, tui_parts(most, made.bands));
    size_t shown = (size_t)tui_min(made.across * made.bands, most);
    made.page =
        (page){page_start(factor, shown, (size_t)factors), shown,
               page_start(app->shown.response, (size_t)rows, (size_t)responses), (size_t)rows};
    return made;
}

static void draw_acquisition(const lse_slice *slice, const tui_plot *plot, const double range[2],
                             tui_area area) {
    static const char *const eighths[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    for (int x = 0; x < plot->area.width; x++) {
        size_t i = present_slice_index(slice, 0, tui_plot_x(plot, x));
        double share = (slice->acquisition[i] - range[0]) / (range[1] - range[0]);
        if (!(share > 0) ||
            (plot->x.slots && abs(tui_plot_column(plot, slice->value[0][i]) - x) > 1))
            continue;
        int filled = (int)lround(share * 8 * area.height);
        for (int y = 0; y < area.height; y++)
            tui_text(area, area.height - 1 - y, x, TUI_ACCENT,
                     eighths[tui_clamp(filled - 8 * y, 0, 8)]);
    }
}

static void draw_heading(const tui_app *app, const present_subject *of, tui_area line) {
    const lse_response *response = present_response_of(of);
    char text[TUI_LINE_SIZE];
    tui_fill(line, 0, 0, line.width, TUI_DIM, "─");
    int x =
        tui_print(line, 0, 0, TUI_BOLD, "%s ",
                  lse_response_describe(app->study, of->knobs, of->response, text, sizeof text));
    if (tui_expectation(app, of->response, app->cursor.setting, text))
        tui_print(line, 0, x, TUI_ACCENT, " expect %s%s%s ", text, present_gap(response->unit),
                  response->unit);
    else
        tui_text(line, 0, x, TUI_DIM, " too few readings ");
}

/* On the x axis: the factor, and where the cursor has it. */
static void name_factor(tui_app *app, size_t *selected, size_t f, const tui_plot *plot) {
    const lse_factor *factor = &app->study->factor[f];
    char number[LSE_NUMBER_SIZE], text[TUI_LINE_SIZE];
    tui_area axis = plot->area;
    axis.top += axis.height;
    axis.height = 1;
    snprintf(text, sizeof text, "%s%s%s%s%s", factor->name, factor->labels ? "" : " ",
             factor->labels ? "" : tui_axis_value(app->study, f, app->cursor.setting[f], number),
             present_gap(factor->unit), factor->unit);
    int width = tui_min(tui_width(axis.look, text) + 2, axis.width);
    if (tui_clicked(app, axis, 0, 0, axis.width))
        *selected = f;
    tui_field(axis, 0, (axis.width - width) / 2, width, TUI_CENTRE,
              f == *selected ? TUI_SELECTED | TUI_BOLD : TUI_BOLD, text);
}

/* One band of factors, from the page's `first`. */
static void draw_band(tui_app *app, size_t *selected, const profiles *all, const layout *shape,
                      size_t first, const double gain[2], tui_area area) {
    present_subject shown = tui_subject(app);
    int rows = (int)all->page.responses, width = (area.width - GUTTER - 1) / shape->across;
    int height = tui_min((area.height - FOOT - shape->bars) / tui_max(rows, 1), MOST_HEIGHT);
    for (int r = 0; r < rows; r++) {
        present_subject of = present_focus(&shown, all->page.first_response + (size_t)r);
        present_axis y = present_slices_axis(&of, all->slice[r], all->page.factors);
        bool last = r + 1 == rows;
        draw_heading(app, &of, tui_part(area, r * height, 0, 1, area.width));
        for (int i = 0; i < shape->across && first + (size_t)i < all->page.factors; i++) {
            const lse_slice *slice = all->slice[r][first + (size_t)i];
            double at = app->cursor.setting[slice->factor[0]];
            present_chart chart = present_slice_chart(&of, slice, at);
            chart.y = y;
            chart.x.name = chart.y.name = NULL;
            tui_plot plot = {.stacked = !last, .gutter = i ? -1 : GUTTER};
            int x = i ? GUTTER + 1 + i * width : 0, end = GUTTER + (i + 1) * width;
            if (!tui_plot_chart(
                    &plot, &chart,
                    tui_part(area, r * height + 1, x, height - 1 + last * FOOT, end - x)))
                continue;
            if (last) {
                name_factor(app, selected, slice->factor[0], &plot);
                tui_plot_labels(&plot, at);
            }
            if (slice->acquisition)
                draw_acquisition(slice, &plot, gain,
                                 tui_part(area, rows * height + FOOT, plot.area.left - area.left,
                                          shape->bars, width));
        }
    }
}

static void draw_key(const tui_app *app, const double gain[2], tui_area line) {
    int x = tui_text(line, 0, 0, TUI_BOLD, "─");
    x = tui_text(line, 0, x, TUI_DIM, " mean  ");
    x = tui_text(line, 0, x, TUI_BAND, line.look->colours ? "  " : "░░");
    x = tui_text(line, 0, x, TUI_DIM, " band  ");
    if (present_deciders(app->study))
        x = tui_text(line, 0, tui_text(line, 0, x, TUI_FAIL, "╌"), TUI_DIM, " limit  ");
    x = tui_text(line, 0, x, TUI_DIM,
                 !tui_has_goal(app)                      ? "● reading  ┊ cursor"
                 : app->study->goal.response != LSE_NONE ? "╌ best  ● reading nearby  "
                                                         : "● reading nearby  ");
    if (isfinite(gain[1]))
        tui_print(line, 0, tui_text(line, 0, x, TUI_ACCENT, "▂▅"), TUI_DIM, " %s, up to %.3g",
                  present_acquisition_name(app->study), gain[1]);
}

/* Says how many factors and responses are out of sight. */
static void draw_extent(const lse_study *study, page at, tui_area line) {
    if (at.factors < study->factors)
        line.width = tui_right(line, 0, TUI_DIM, " factors %zu–%zu of %zu", at.first_factor + 1,
                               at.first_factor + at.factors, study->factors);
    if (at.responses < study->responses)
        tui_right(line, 0, TUI_DIM, " responses %zu–%zu of %zu", at.first_response + 1,
                  at.first_response + at.responses, study->responses);
}

static void draw(tui_app *app, void *own, tui_area area) {
    size_t *selected = own;
    if (!tui_can_slice(app, area))
        return;
    area.width--;
    int needed = (int)app->study->responses * (LEAST_HEIGHT + 1) + FOOT + 4;
    tui_area key =
        tui_part(area, area.height - 1, 0, area.height > tui_min(needed, 24), area.width);
    area.height -= key.height;
    layout shape = lay_out(app, *selected, area);
    if (shape.bands == 1 && (area.height - FOOT - shape.bars) % (int)shape.page.responses &&
        !key.height)
        key = tui_part(area, area.height - 1, 0, 1, area.width);
    tui_result result = need_profiles(app, shape.page);
    const profiles *all = result.value;
    if (tui_has_goal(app))
        tui_need_optimum(app);
    if (!all) {
        tui_placeholder(area, result.error ? result.error : "Drawing the model…");
        return;
    }
    double gain[2] = {NAN, NAN};
    for (size_t r = 0; r < all->page.responses; r++)
        if (tui_has_goal(app) && all->page.first_response + r == app->study->lead)
            tui_acquisition_range(app->study, all->slice[r], all->page.factors, gain);
    for (int band = 0, height = area.height / shape.bands; band < shape.bands; band++)
        if ((size_t)band * (size_t)shape.across < all->page.factors)
            draw_band(app, selected, all, &shape, (size_t)band * (size_t)shape.across, gain,
                      tui_part(area, band * height, 0, height, area.width));
    draw_extent(app->study, all->page, area);
    draw_key(app, gain, key);
}

static void move(tui_app *app, void *own, int down, int right) {
    size_t *selected = own;
    *selected = tui_step(*selected, down, app->study->factors);
    tui_step_factor(app, *selected, right);
}

static const tui_action actions[] = {
    {{TUI_KEY_DOWN, TUI_KEY_UP}, NULL, "factor", "Choose the factor", tui_arrow, NULL},
    {{TUI_KEY_RIGHT, TUI_KEY_LEFT}, NULL, "value", "Move the cursor along it", tui_arrow, NULL},
    TUI_RESPONSE_ACTION,
    TUI_BELIEVED_ACTION,
    {{0}, NULL, NULL, NULL, NULL, NULL},
};

const tui_view tui_slice_view = {
    .name = "Slice",
    .key = 'S',
    .help = "The profiler: each response along each factor, through the cursor",
    .state_size = sizeof(size_t),
    .draw = draw,
    .needs_model = true,
    .one_response = true,
    .move = move,
    .actions = actions,
};
