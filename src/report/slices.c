/* A study with a goal: the model round the setting that it believes best. */
#include "report/report.h"

enum { MOST_CURVES = 9, POINTS = 81, TILES = 48, HEIGHT = 130 };

static bool write_curves(html *page, const report *r, lse_error *error) {
    const present_subject *of = &r->of;
    size_t count = of->study->factors < MOST_CURVES ? of->study->factors : MOST_CURVES;
    lse_slice *slices[MOST_CURVES] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = (slices[i] = lse_slice_new(
                  of->model, of->optimum->setting, (size_t[]){of->optimum->order[i], LSE_NONE},
                  (size_t[]){POINTS, 1}, of->knobs->beta, r->progress, error));
    html_put(page,
             "<p>The model along %s, with any others at the setting believed best. Where the "
             "curve is flat, the factor need not be held closely.%s</p>",
             count < of->study->factors ? "each of the factors that matter most" : "each factor",
             of->study->constraints ? " Factors in a fixed sum give way to each other, and a curve "
                                      "ends where it would break a constraint."
                                    : "");
    double width = plot_width_of_each(count);
    present_axis y = present_slices_axis(of, slices, ok ? count : 0);
    for (size_t i = 0; ok && i < count; i++) {
        present_chart chart =
            present_slice_chart(of, slices[i], of->optimum->setting[slices[i]->factor[0]]);
        chart.y = y;
        plot_chart(page, "", width, HEIGHT, &chart);
    }
    plot_style keys[] = {plot_role_style(PRESENT_CURVE, "expected"),
                         plot_role_style(PRESENT_BAND, "credible band"),
                         plot_role_style(PRESENT_READING, "reading nearby"),
                         plot_role_style(PRESENT_LEVEL, "best reading"),
                         plot_role_style(PRESENT_UPRIGHT, "believed best")};
    plot_legend(page, keys, sizeof keys / sizeof *keys);
    for (size_t i = 0; i < count; i++)
        lse_slice_free(slices[i]);
    return ok;
}

/* Even steps over a range lie on an axis of numbers; levels get a slot each. */
static present_axis axis_of(const present_subject *of, const lse_slice *slice, size_t k) {
    size_t f = slice->factor[k];
    present_axis axis = of->study->factor[f].levels || slice->count[k] < TILES
                            ? present_values_axis(of, f, slice->value[k], slice->count[k])
                            : present_factor_axis(of, f);
    axis.tight = true;
    return axis;
}

static void mark(plot *p, const lse_slice *slice, double x, double y, plot_style style) {
    x = p->x.slots ? (double)present_slice_index(slice, 0, x) : x;
    y = p->y.slots ? (double)present_slice_index(slice, 1, y) : y;
    plot_path(p, style);
    plot_shape(p->page, style.mark, plot_x(p, x), plot_y(p, y), 3);
    plot_path_end(p);
}

static void write_map(html *page, const present_subject *of, const lse_slice *slice,
                      const char *title, const double *values, present_axis range) {
    const double *best = of->optimum->setting;
    present_include_all(&range, values, slice->count[0] * slice->count[1]);
    present_scale scale = present_sequential(range);
    html_put(page, "<div class='together'>");
    plot p = plot_begin(page, title, PLOT_FULL, 220, axis_of(of, slice, 0), axis_of(of, slice, 1));
    plot_heat(&p, (plot_grid){slice->count[0], slice->count[1]}, values, &scale);
    for (size_t i = 0; i < slice->readings; i++)
        mark(&p, slice, slice->reading[i].at[0], slice->reading[i].at[1],
             plot_role_style(PRESENT_READING, NULL));
    mark(&p, slice, best[slice->factor[0]], best[slice->factor[1]],
         (plot_style){PLOT_DIAMOND, PLOT_ORANGE, NULL});
    plot_end(&p);
    plot_colour_bar(page, &scale, PLOT_HALF);
    html_put(page, "</div>");
}

static bool write_maps(html *page, const report *r, lse_error *error) {
    const present_subject *of = &r->of;
    const lse_response *response = present_response_of(of);
    lse_slice *slice = lse_slice_new(of->model, of->optimum->setting, of->optimum->order,
                                     (size_t[]){TILES, TILES}, of->knobs->beta, r->progress, error);
    if (!slice)
        return false;
    double mean[TILES * TILES];
    for (size_t i = 0; i < slice->count[0] * slice->count[1]; i++)
        mean[i] = slice->prediction[i].mean;
    html_put(page, "<p>The same over the two factors that matter most. The diamond is the setting "
                   "believed best.</p>");
    write_map(page, of, slice, "Expected response", mean, present_empty_response(of));
    write_map(page, of, slice, "Worth of another measurement", slice->acquisition,
              present_numbers(present_acquisition_name(of->study), response->unit));
    lse_slice_free(slice);
    return true;
}

static bool has_belief(const present_subject *of) {
    return of->optimum;
}

static bool write_slices(html *page, const report *r, lse_error *error) {
    bool several = r->of.study->factors > 1;
    return write_curves(page, r, error) && (!several || write_maps(page, r, error));
}

const report_section report_slices = {"slices", "Round the best setting", has_belief,
                                      .work = write_slices};
