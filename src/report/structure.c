/* Which factors matter: their effects on each response, then the directions and their checks. */
#include "report/report.h"

#include "present/effects.h"

#include <math.h>

enum { MOST_FACTORS = 25, MOST_CURVES = 6, LEAST_READINGS = 8 };

static bool has_factors_to_rank(const present_subject *of) {
    return of->study->factors > 1 && of->rows->measurements >= LEAST_READINGS;
}

static void plot_summaries(html *page, const present_subject *of) {
    present_chart chart = present_directions_chart(of, 1);
    plot_chart(page, "Against one direction", PLOT_HALF, 230, &chart);
    if (!of->structure->has_second)
        return;
    chart = present_directions_chart(of, 2);
    plot_chart(page, "Against two", PLOT_HALF, 230, &chart);
}

/* The factors by falling share. If `signs`, a category names the level that its weight leads to. */
static plot plot_factors(html *page, const present_subject *of, const char *title, size_t shown,
                         bool signs) {
    char text[MOST_FACTORS][PRESENT_LABEL_SIZE];
    const char *names[MOST_FACTORS];
    for (size_t i = 0; i < shown; i++) {
        const lse_influence *influence = &of->structure->factor[of->structure->ranking[i]];
        const lse_factor *factor = &of->study->factor[of->structure->ranking[i]];
        names[i] = present_with_unit(factor->name, NULL, text[i]);
        if (signs && influence->place[0])
            present_append(text[i], sizeof text[i], " (+ %s)",
                           factor->labels[influence->end_level[1]]);
    }
    return plot_begin(page, title, PLOT_HALF, 20 * (double)shown + 20,
                      (present_axis){"weight", .low = -1, .high = 1},
                      (present_axis){.slots = shown, .label = names});
}

static void plot_weights(html *page, const present_subject *of, size_t shown, size_t direction) {
    const lse_structure *s = of->structure;
    plot p = plot_factors(page, of, direction ? "The second direction" : "The first direction",
                          shown, !direction);
    plot_segment(&p, 0, -INFINITY, 0, INFINITY, (plot_style){PLOT_LINE, PLOT_GREY, NULL});
    for (size_t i = 0; i < shown; i++) {
        const lse_interval *weight = &s->factor[s->ranking[i]].weight[direction];
        double slot = (double)i;
        plot_interval(&p, weight->low, slot, weight->high, slot,
                      (plot_style){PLOT_LINE, PLOT_BLACK, "95% interval"});
        plot_points(&p, &weight->value, &slot, 1, (plot_style){PLOT_DOT, PLOT_BLUE, "weight"});
    }
    plot_end(&p);
}

static void write_methods(html *page, const present_subject *of) {
    char text[LSE_MESSAGE_SIZE];
    html_put(page,
             "<h4>Checks</h4><p>%s The table gives the variance that each method predicts in "
             "held-out runs, and its angle to the first direction.</p>",
             present_steadiness(of->structure, text));
    report_table(page, present_table_of(of, present_list_methods, NULL, LSE_METHODS, SIZE_MAX));
    present_chart chart = present_eigenvalue_chart(of);
    plot_chart(page, "Eigenvalues", PLOT_HALF, 180, &chart);
}

static void write_corners(html *page, const present_subject *of) {
    bool corners = of->structure->has_corners;
    html_put(page, "<h4>Extremes</h4><p>%s %s</p>", of->structure->monotone_text,
             corners ? "A ? marks a side that is uncertain." : "");
    report_table(page, present_table_of(of, present_list_corners, NULL, of->study->factors,
                                        corners ? SIZE_MAX : 0));
}

static void write_effects(html *page, const present_subject *of) {
    const lse_structure *s = of->structure;
    char text[LSE_MESSAGE_SIZE];
    html_put(page, "<h3>%s</h3>", present_effects_lead(of, text));
    report_table(page, present_table_of(of, present_list_effects, s->by_effect, of->study->factors,
                                        MOST_FACTORS));
    if (of->study->factors > MOST_FACTORS)
        html_put(page, "<p class='muted'>These are the first %d of %zu factors.</p>", MOST_FACTORS,
                 of->study->factors);
    for (size_t i = 0; i < of->study->factors && i < MOST_CURVES; i++) {
        present_chart chart = present_effect_chart(of, s->by_effect[i]);
        if (s->factor[s->by_effect[i]].effect.shape != LSE_NO_EFFECT)
            plot_chart(page, "", PLOT_THIRD, 90, &chart);
    }
    for (size_t i = 0; i < s->notes; i++)
        html_put(page, "<p class='warning'>%s</p>", s->note[i]);
}

static void write_directions(html *page, const present_subject *of) {
    const lse_structure *s = of->structure;
    size_t shown = of->study->factors < MOST_FACTORS ? of->study->factors : MOST_FACTORS;
    html_put(page, "<h3>Directions</h3><p class='muted'>%s</p><p>%s %s%s</p>",
             present_directions_meaning, s->verdict, s->scatter_text,
             lse_structure_found(s) ? "" : " The directions below are only the best guess.");
    plot_summaries(page, of);
    for (size_t a = 0; a < s->directions; a++)
        plot_weights(page, of, shown, a);
    write_methods(page, of);
    if (s->shape == LSE_ONE_DIRECTION)
        write_corners(page, of);
}

/* Leaves *found NULL, and says why, if the log is not enough. */
static bool write_response(html *page, const report *r, size_t response, lse_structure **found,
                           lse_error *error) {
    lse_error cause = {0};
    present_subject of = present_focus(&r->of, response);
    lse_structure_options options = {.response = present_response_of(&of)};
    char text[LSE_MESSAGE_SIZE];
    *found = lse_structure_find(of.study, of.rows, &options, r->progress, &cause);
    if ((of.structure = *found))
        write_effects(page, &of);
    else if (cause.code == LSE_BAD_INPUT)
        html_put(page, "<p class='muted'>Not known yet: %s.</p>",
                 present_about(of.study, response, cause.message, text));
    else
        return LSE_FAIL(error, cause.code, "%s", cause.message);
    return true;
}

/* Every response has its effects, and the lead its directions too. */
static bool write_structure(html *page, const report *r, lse_error *error) {
    present_subject of = r->of;
    lse_structure *found[LSE_MAX_RESPONSES] = {0};
    bool ok = true;
    html_put(page, "<p class='muted'>%s</p>", present_effects_meaning);
    for (size_t i = 0; ok && i < of.study->responses; i++)
        ok = write_response(page, r, i, &found[i], error);
    if (ok && (of.structure = found[of.response]))
        write_directions(page, &of);
    for (size_t i = 0; i < of.study->responses; i++)
        lse_structure_free(found[i]);
    return ok;
}

const report_section report_structure = {"structure", "Which factors matter", has_factors_to_rank,
                                         .work = write_structure};
