/* The study: its factors, the weights of its environments, and its knobs. */
#include "report/report.h"

#include "present/margins.h"

#include <math.h>
#include <string.h>

enum { MOST_NUMBERS = 16, MOST_NAMES = 500, MOST_WEIGHT_PLOTS = 6 };

static void write_levels(html *page, const present_subject *of, size_t factor) {
    const lse_factor *f = &of->study->factor[factor];
    char text[PRESENT_LABEL_SIZE], high[PRESENT_LABEL_SIZE];
    if (f->labels) {
        for (size_t i = 0; i < f->levels && i < MOST_NAMES; i++) {
            if (strcmp(present_label(of, factor, (double)i, text), f->labels[i]) != 0)
                html_put(page, "<div><b>#%zu</b> %s</div>", i + 1, f->labels[i]);
            else
                html_put(page, "<span class='level'>%s</span> ", f->labels[i]);
        }
        if (f->levels > MOST_NAMES)
            html_put(page, "and %zu more", f->levels - MOST_NAMES);
    } else if (f->levels && f->levels <= MOST_NUMBERS) {
        present_slots order = present_level_slots(of, factor, SIZE_MAX, false);
        for (size_t i = 0; i < order.count; i++)
            html_put(page, "%s%s", i ? ", " : "", present_label(of, factor, order.value[i], text));
    } else {
        html_put(page, "%s to %s", present_label(of, factor, f->low, text),
                 present_label(of, factor, f->high, high));
    }
    if (f->resolution > 0)
        html_put(page, ", in steps of %s", present_round_number(f->resolution, text));
    if (f->log)
        html_put(page, " (logarithmic)");
    if (f->tolerance.width > 0)
        html_put(page, ", held to <b>%s</b>", present_tolerance(f, text));
}

/* Whether a table lacks some combinations of its factors' levels. */
static bool has_gaps(const lse_study *study, const lse_entry *entry) {
    double product = 1;
    for (size_t i = 0; i < entry->factors; i++)
        product *= (double)study->factor[entry->first_factor + i].levels;
    return product > (double)entry->rows;
}

static void write_factors(html *page, const present_subject *of) {
    const lse_study *study = of->study;
    bool tables = false;
    html_put(page, "<table class='facts'><thead><tr><th>factor<th>role<th class='n'>levels"
                   "<th>values</thead>\n");
    for (size_t i = 0; i < study->factors; i++) {
        const lse_factor *f = &study->factor[i];
        bool joint = has_gaps(study, &study->entry[f->entry]);
        char name[PRESENT_LABEL_SIZE];
        tables |= joint;
        html_put(page,
                 "<tr><td style='max-width:16em'><b>%s</b><td class='whole'>%s%s<td class='n'>",
                 present_title(f->name, f->unit, name),
                 i < study->design_factors ? "design" : "environment", joint ? "†" : "");
        if (f->levels)
            html_put(page, "%zu", f->levels);
        else
            html_put(page, "any");
        html_put(page, "<td class='text'>");
        write_levels(page, of, i);
    }
    html_put(page, "</table>");
    if (tables)
        html_put(page, "<p class='muted'>† Only in the combinations that %s.</p>",
                 study->constraints ? "the study allows" : "a table lists");
    if (present_has_tolerances(study))
        html_put(page, "<p class='muted'>A tolerance is three standard deviations of the value in "
                       "production, or its whole reach if it is uniform.</p>");
}

static void plot_weights(html *page, const present_subject *of, size_t factor) {
    present_slots order = present_level_slots(of, factor, SIZE_MAX, false);
    present_axis y = {"weight", "%", .tight = true};
    double share[LSE_MAX_ENVIRONMENTS] = {0};
    for (size_t w = 0; order.count && w < of->study->environments; w++)
        share[order.slot[lse_cell_level(of->study, w, factor)]] += 100 * of->study->weights[w];
    present_include_all(&y, share, order.count);
    y.high *= 1.08;
    plot p = plot_begin(page, "", PLOT_HALF, 80,
                        present_values_axis(of, factor, order.value, order.count), y);
    for (size_t i = 0; i < order.count; i++)
        plot_box(&p, (double)i - 0.4, 0, (double)i + 0.4, share[i],
                 (plot_style){PLOT_SOLID, PLOT_GREY, NULL});
    plot_end(&p);
}

static void write_weights(html *page, const present_subject *of) {
    const lse_study *study = of->study;
    bool equal = true;
    for (size_t w = 1; w < study->environments; w++)
        equal &= fabs(study->weights[w] - study->weights[0]) < 1e-12;
    if (equal) {
        html_put(page, "<p>All %zu environments are taken to be equally common in use.</p>",
                 study->environments);
        return;
    }
    html_put(page, "<h3>How common each environment is taken to be in use</h3>");
    for (size_t f = study->design_factors, shown = 0; f < study->factors; f++)
        if (study->factor[f].levels > 1 && shown++ < MOST_WEIGHT_PLOTS)
            plot_weights(page, of, f);
}

static bool overridden(const report *r, const char *key) {
    for (size_t i = 0; i < r->override_count; i++) {
        const char *given = r->overrides[i];
        if (strncasecmp(given, key, strlen(key)) == 0 && strchr("= ", given[strlen(key)]))
            return true;
    }
    return false;
}

static void write_fact(html *page, const char *name, const char *value, const char *meaning,
                       bool changed) {
    html_put(page, "<tr class='%s'><td><b>%s</b><td class='text'>%s", changed ? "flag" : "", name,
             value);
    if (changed)
        html_put(page, " <b>(overridden)</b>");
    html_put(page, "<td>%s\n", meaning);
}

/* Whether --set reached one of a response's keys, by the response's name or without it. */
static bool response_overridden(const report *r, size_t response, const char *key) {
    const char *name = r->of.study->response[response].name;
    char bare[PRESENT_LABEL_SIZE], named[PRESENT_LABEL_SIZE];
    snprintf(bare, sizeof bare, "response.%s", key);
    snprintf(named, sizeof named, "response.%s.%s", name, key);
    return overridden(r, "response") || overridden(r, bare) || overridden(r, named) ||
           overridden(r, named + strlen("response."));
}

static const char *aim_meaning(const lse_response *response) {
    if (response->aim == LSE_RECORDED)
        return "It is shown, and decides nothing.";
    if (response->aim == LSE_PASS)
        return "A trial passes or fails, and the verdicts are about single trials.";
    return lse_has_limit(response)
               ? "A setting passes if this holds. A value on the limit does not pass."
               : "What the search aims at.";
}

static void write_response(html *page, const report *r, size_t i) {
    static const char *const keys[] = {"above", "below", "between", "goal", "h", "h_upper"};
    const lse_study *study = r->of.study;
    const lse_response *response = &study->response[i];
    char text[LSE_MESSAGE_SIZE], name[LSE_MESSAGE_SIZE];
    bool changed = lse_has_limit(response) && (overridden(r, "h") || overridden(r, "h_upper"));
    for (size_t k = 0; k < sizeof keys / sizeof *keys; k++)
        changed |= response_overridden(r, i, keys[k]);
    write_fact(page,
               lse_decides(response)           ? "limit"
               : response->aim == LSE_RECORDED ? "recorded"
                                               : "goal",
               lse_response_describe(study, NULL, i, text, sizeof text), aim_meaning(response),
               changed);
    if (response->product_scatter || response_overridden(r, i, "scatter"))
        write_fact(page, present_about(study, i, "scatter", name),
                   response->product_scatter ? "product" : "measurement",
                   response->product_scatter
                       ? "Parts vary, and the verdicts are about single parts."
                       : "Noise is the instrument's, and the verdicts are about the true response.",
                   response_overridden(r, i, "scatter"));
    if (response->log)
        write_fact(page, present_about(study, i, "log", name), "true",
                   "The model is of the response's logarithm.", response_overridden(r, i, "log"));
    if (!response->pass_fail && (isfinite(response->range[0]) || isfinite(response->range[1]))) {
        snprintf(text, sizeof text, "%.10g to %.10g", response->range[0], response->range[1]);
        write_fact(page, present_about(study, i, "range", name), text,
                   "The values that the response can physically take.",
                   response_overridden(r, i, "range"));
    }
}

static void write_knobs(html *page, const report *r) {
    const lse_study *study = r->of.study;
    char text[LSE_MESSAGE_SIZE];
    for (const lse_knob *knob = study->knob; knob < study->knob + lse_knob_count(study); knob++) {
        if (knob->kind >= LSE_KNOB_H)
            continue;
        bool derived = knob->kind == LSE_KNOB_EPS && study->eps_auto;
        snprintf(text, sizeof text, "%.10g%s", lse_knob_get(&study->knobs, knob),
                 derived ? " (from the field record, at 95% confidence)" : "");
        write_fact(page, knob->name, text, knob->meaning,
                   overridden(r, knob->name) || (knob->kind == LSE_KNOB_ETA &&
                                                 response_overridden(r, knob->response, "eta")));
    }
}

static void write_model(html *page, const report *r) {
    static const char *const kernels[] = {"gaussian", "matern52", "matern32", "exponential",
                                          "learned"};
    const lse_model_options *model = &r->of.study->model;
    char text[LSE_MESSAGE_SIZE], noise[LSE_NUMBER_SIZE];
    bool changed = false;
    for (size_t i = 0; i < r->override_count; i++)
        changed |= strncasecmp(r->overrides[i], "model", strlen("model")) == 0;
    int length = snprintf(text, sizeof text, "kernel %s, noise %s", kernels[model->kernel],
                          isnan(model->noise) ? "learned" : lse_number_format(model->noise, noise));
    if (!model->fit)
        snprintf(text + length, sizeof text - (size_t)length, ", sigma_f %g, scale %g, mean %g",
                 model->sigma_f, model->scale, model->mean);
    write_fact(page, "model", text,
               model->fit ? "A Gaussian process, fitted to the readings."
                          : "A Gaussian process with fixed parameters, which are not fitted.",
               changed);
}

static bool write_study(html *page, const report *r, lse_error *error) {
    (void)error;
    const lse_study *study = r->of.study;
    if (study->environments > 1)
        html_put(page,
                 "<p>A design is what the engineer chooses, and an environment is what it meets in "
                 "use. This study has %zu design%s and %zu environments, which make %zu cells.</p>",
                 study->designs, lse_plural(study->designs), study->environments, study->cells);
    write_factors(page, &r->of);
    if (study->environments > 1)
        write_weights(page, &r->of);
    html_put(page, "<table class='facts'><thead><tr><th>knob<th>value<th>meaning</thead>\n");
    for (size_t i = 0; i < study->responses; i++)
        write_response(page, r, i);
    for (const lse_constraint *c = study->constraint; c < study->constraint + study->constraints;
         c++)
        if (c == study->constraint || strcmp(c->text, c[-1].text) != 0)
            write_fact(page, "constraint", c->text, "A design that breaks it is not in the study.",
                       overridden(r, "constraints"));
    write_knobs(page, r);
    write_model(page, r);
    html_put(page, "</table>");
    return true;
}

const report_section report_study = {"study", "Study", NULL, .work = write_study};
