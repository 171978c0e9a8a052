#include "present/chart.h"

#include "present/costs.h"
#include <math.h>

enum { MOST_EIGENVALUES = 10 };

void present_plot(present_chart *chart, present_role role, double x, double y, double z) {
    present_series *s = &chart->series[role];
    if (!s->x && !(s->x = LSE_TAKE(chart->scratch, double, 3 * chart->most)))
        return;
    s->y = s->x + chart->most;
    s->z = s->y + chart->most;
    present_include(&chart->x, s->x[s->count] = x);
    present_include(&chart->y, s->y[s->count] = y);
    present_include(role == PRESENT_SHADED ? &chart->z : &chart->y, s->z[s->count++] = z);
}

static void plot_prediction(present_chart *chart, double x, lse_prediction at) {
    present_plot(chart, chart->x.slots ? PRESENT_INTERVAL : PRESENT_BAND, x, at.low, at.high);
    present_plot(chart, chart->x.slots ? PRESENT_ESTIMATE : PRESENT_CURVE, x, at.mean, NAN);
}

static void plot_limits(present_chart *chart, const present_subject *of) {
    lse_limit limit = present_limit(of);
    const double at[] = {limit.h, limit.h_upper};
    chart->label[PRESENT_LIMIT] = present_response_of(of)->aim == LSE_PASS ? "alpha" : "limit";
    for (size_t i = 0; i < 2 && !isnan(at[i]); i++)
        present_plot(chart, PRESENT_LIMIT, NAN, at[i], NAN);
}

present_chart present_profile_chart(const present_subject *of,
                                    const present_combinations *environments, size_t design) {
    static const present_role readings[] = {[LSE_EXACT] = PRESENT_READING,
                                            [LSE_LESS_THAN] = PRESENT_AT_MOST,
                                            [LSE_MORE_THAN] = PRESENT_AT_LEAST};
    const lse_study *study = of->study;
    size_t n = study->environments, last = study->factors - 1, left = 0;
    bool along = environments->factors == 1 && !study->factor[last].labels && n > 1;
    present_chart chart = {of->scratch, n + 1 + of->rows->measurements,
                           along ? present_factor_axis(of, last)
                                 : present_combinations_axis(of, environments, 1),
                           present_empty_response(of),
                           .label = {[PRESENT_BAND] = "credible band",
                                     [PRESENT_INTERVAL] = "credible band",
                                     [PRESENT_CURVE] = "prediction",
                                     [PRESENT_ESTIMATE] = "prediction",
                                     [PRESENT_READING] = "reading",
                                     [PRESENT_AT_MOST] = "at most",
                                     [PRESENT_AT_LEAST] = "at least"}};
    double slot[LSE_MAX_ENVIRONMENTS] = {0};
    for (size_t i = 0; i < environments->count; i++) {
        size_t w = environments->cell[i];
        slot[w] = along ? present_cell_value(study, w, last) : (double)i;
        plot_prediction(&chart, slot[w],
                        lse_model_informed(of->model)
                            ? lse_model_cell(of->model, design * n + w, of->knobs->beta)
                            : present_no_prediction);
        left += lse_model_cell_rows(of->model, design * n + w).readings;
    }
    plot_limits(&chart, of);
    for (const lse_row *row = of->rows->row; left && row < of->rows->row + of->rows->count; row++) {
        double value = present_value(of, row);
        size_t cell = isnan(value) ? LSE_NONE : lse_setting_cell(study, row->setting, NULL);
        if (cell == LSE_NONE || cell / n != design)
            continue;
        left--;
        double x =
            along ? fmin(fmax(row->setting[last], chart.x.low), chart.x.high) : slot[cell % n];
        present_plot(&chart, readings[lse_row_reading(row, of->response).censor], x, value, NAN);
    }
    return chart;
}

present_chart present_check_chart(const present_subject *of) {
    present_chart chart = {of->scratch, of->check->count + 2, present_empty_response(of),
                           present_empty_response(of),
                           .label = {[PRESENT_GUIDE] = "equal",
                                     [PRESENT_READING] = "reading",
                                     [PRESENT_SUSPECT] = "suspect"}};
    chart.x.name = "expected";
    chart.y.name = "measured";
    for (const lse_residual *at = of->check->residual; at < of->check->residual + of->check->count;
         at++)
        present_plot(&chart, at->suspect ? PRESENT_SUSPECT : PRESENT_READING, at->expected,
                     present_value(of, &of->rows->row[at->row]), NAN);
    double low = fmin(chart.x.low, chart.y.low), high = fmax(chart.x.high, chart.y.high);
    present_plot(&chart, PRESENT_GUIDE, low, low, NAN);
    present_plot(&chart, PRESENT_GUIDE, high, high, NAN);
    return chart;
}

static double history_value(const present_subject *of, const lse_row *row) {
    size_t factor = of->study->goal.factor;
    return factor == LSE_NONE ? present_value(of, row) : row->setting[factor];
}

present_chart present_history_chart(const present_subject *of, bool by_cost) {
    present_clock clock = present_clock_of(of, by_cost);
    const lse_rows *rows = of->rows;
    size_t count = rows->measurements, *best = LSE_TAKE(of->scratch, size_t, count);
    present_chart chart = {of->scratch, 2 * count, clock.axis,
                           of->study->goal.factor == LSE_NONE
                               ? present_empty_response(of)
                               : present_factor_axis(of, of->study->goal.factor),
                           .label = {[PRESENT_FAINT] = "reading", [PRESENT_CURVE] = "best so far"}};
    if (best)
        lse_best_so_far(of->study, rows, best);
    for (size_t i = 0, n = 0; best && i < rows->count; i++) {
        if (rows->row[i].status != LSE_ROW_OK)
            continue;
        double turn = present_clock_at(&clock, n + 1);
        size_t before = best[n ? n - 1 : 0], now = best[n++];
        /* Twice at each place, so that the line rises in steps. */
        if (before != LSE_NONE)
            present_plot(&chart, PRESENT_CURVE, turn, history_value(of, &rows->row[before]), NAN);
        if (now != LSE_NONE)
            present_plot(&chart, PRESENT_CURVE, turn, history_value(of, &rows->row[now]), NAN);
        if (!isnan(history_value(of, &rows->row[i])))
            present_plot(&chart, i == best[count - 1] ? PRESENT_CHOSEN : PRESENT_FAINT, turn,
                         history_value(of, &rows->row[i]), NAN);
    }
    return chart;
}

present_chart present_slice_chart(const present_subject *of, const lse_slice *slice, double at) {
    present_chart chart = {of->scratch, slice->count[0] + slice->readings + 2,
                           present_factor_axis(of, slice->factor[0]),
                           .y = present_empty_response(of)};
    for (size_t i = 0; i < slice->count[0]; i++)
        if (!isnan(slice->prediction[i].mean))
            plot_prediction(&chart, slice->value[0][i], slice->prediction[i]);
    for (size_t i = 0; i < slice->readings; i++)
        present_plot(&chart, PRESENT_READING, slice->reading[i].at[0], slice->reading[i].value,
                     NAN);
    if (of->best && of->response == of->study->goal.response)
        present_plot(&chart, PRESENT_LEVEL, NAN, present_value(of, of->best), NAN);
    plot_limits(&chart, of);
    present_plot(&chart, PRESENT_UPRIGHT, at, NAN, NAN);
    return chart;
}

present_axis present_slices_axis(const present_subject *of, lse_slice *const *slices,
                                 size_t count) {
    present_axis axis = present_empty_response(of);
    for (size_t i = 0; i < count; i++) {
        present_axis own = present_slice_chart(of, slices[i], NAN).y;
        present_include_all(&axis, (double[]){own.low, own.high}, 2);
    }
    return axis;
}

size_t present_slice_index(const lse_slice *slice, size_t axis, double value) {
    const double *at = slice->value[axis];
    size_t index = 0;
    while (index + 1 < slice->count[axis] && at[index + 1] - value < value - at[index])
        index++;
    return index;
}

present_chart present_directions_chart(const present_subject *of, size_t directions) {
    const lse_structure *s = of->structure;
    present_chart chart = {of->scratch,
                           s->points + LSE_CURVE_POINTS,
                           present_numbers("first direction", NULL),
                           directions == 1 ? present_empty_response(of)
                                           : present_numbers("second direction", NULL),
                           present_empty_response(of),
                           .label = {[PRESENT_GUIDE] = "fit", [PRESENT_READING] = "run"}};
    for (const lse_summary_point *at = s->point; at < s->point + s->points; at++)
        present_plot(&chart, directions == 1 ? PRESENT_READING : PRESENT_SHADED, at->along[0],
                     directions == 1 ? at->value : at->along[1], at->value);
    for (size_t i = 0; directions == 1 && i < LSE_CURVE_POINTS; i++)
        present_plot(&chart, PRESENT_GUIDE, s->curve[i].along[0], s->curve[i].value, NAN);
    /* A limit far from the runs would squash them. */
    lse_limit limit = present_limit(of);
    if (directions == 1 && fmax(fabs(present_axis_share(&chart.y, limit.h) - 0.5),
                                fabs(present_axis_share(&chart.y, limit.h_upper) - 0.5)) < 1)
        plot_limits(&chart, of);
    return chart;
}

present_chart present_eigenvalue_chart(const present_subject *of) {
    const lse_interval *e = of->structure->eigenvalue;
    size_t shown = (size_t)fmin((double)of->structure->eigenvalues, MOST_EIGENVALUES);
    double least = fmax(e[shown - 1].value / 3, e[0].value * 1e-6);
    char name[PRESENT_LABEL_SIZE];
    snprintf(name, sizeof name, "eigenvalues of %s",
             lse_method_name(of->structure->eigenvalue_method));
    present_chart chart = {
        of->scratch,
        shown,
        {"direction", NULL, 0.5, (double)shown + 0.5, .whole = true},
        {lse_arena_text(of->scratch, name), NULL, least, least, .log = least > 0},
        .label = {[PRESENT_INTERVAL] = "95% interval", [PRESENT_ESTIMATE] = "eigenvalue"}};
    for (size_t i = 0; i < shown; i++) {
        present_plot(&chart, PRESENT_INTERVAL, (double)i + 1, fmax(e[i].low, least),
                     fmax(e[i].high, least));
        present_plot(&chart, PRESENT_ESTIMATE, (double)i + 1, fmax(e[i].value, least), NAN);
    }
    return chart;
}
