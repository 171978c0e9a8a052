/* What the answer rests on, and what it does and does not promise. */
#include "report/report.h"

#include "present/margins.h"

#include <math.h>

enum { MOST_PROFILES = 6 };

static void list_response(present_table *table, size_t r) {
    present_subject its = present_focus(table->of, r);
    size_t awaited = present_awaiting(its.rows, r), readings = present_reading_count(its.rows, r);
    char text[PRESENT_LABEL_SIZE];
    table->tone = its.check->count && !its.check->sound ? PRESENT_DOUBTED : PRESENT_USUAL;
    present_add(table, PRESENT_PROSE, "response", "", "%s",
                lse_response_describe(its.study, its.knobs, r, text, sizeof text));
    snprintf(text, sizeof text, ", and %zu awaited", awaited);
    present_add(table, PRESENT_FIGURE, "readings", "", "%zu%s", readings, awaited ? text : "");
    present_add_prose(table, "the model, with each reading left out in turn",
                      its.check->count ? its.check->summary : "has too few readings for a check");
}

static void write_profiles(html *page, const present_subject *of, size_t design) {
    const lse_study *study = of->study;
    present_combinations environments =
        present_combine(of, study->design_factors, study->factors - study->design_factors);
    size_t count = present_deciders(study), shown = 0;
    double setting[LSE_MAX_FACTORS];
    lse_cell_setting(study, design * study->environments, setting);
    html_put(page, "<h3>In each environment, at ");
    report_put_setting(page, study, setting, study->design_factors);
    html_put(page, "</h3>");
    double width = plot_width_of_each(count);
    plot_style keys[PRESENT_ROLES];
    bool keyed[PRESENT_ROLES] = {false};
    size_t used = 0;
    for (size_t r = 0; r < study->responses && shown < MOST_PROFILES; r++) {
        if (!lse_decides(&study->response[r]))
            continue;
        present_subject its = present_focus(of, r);
        present_chart chart = present_profile_chart(&its, &environments, design);
        for (present_role role = 0; role < PRESENT_ROLES; role++) {
            if (chart.series[role].count && chart.label[role] && !keyed[role])
                keys[used++] = plot_role_style(role, chart.label[role]);
            keyed[role] |= chart.series[role].count > 0;
            chart.label[role] = NULL;
        }
        plot_chart(page, "", width, count > 3 ? 90 : 130, &chart);
        shown++;
    }
    plot_legend(page, keys, used);
}

static void write_promises(html *page, const lse_study *study) {
    html_put(page, "<div><h3>What “reliable” promises</h3><ul>");
    if (study->model.fit)
        html_put(page,
                 "<li>Given the readings, the model is at least %.1f%% sure that the design is "
                 "reliable. That is for each design alone, not for all of them at once.",
                 floor(1000 * present_sure_chance(&study->knobs)) / 10);
    else
        html_put(page,
                 "<li>The design stays reliable when every prediction is taken %.3g standard "
                 "deviations to its worse side.",
                 sqrt(study->knobs.beta));
    if (study->environments > 1 && study->knobs.eps > 0)
        html_put(page, "<li>That holds for any mix of the listed environments within the shift "
                       "allowed above.");
    if (present_has_tolerances(study))
        html_put(page, "<li>It allows for the tolerances that the study gives.");
    if (present_single_parts(study))
        html_put(page, "<li>It allows for the scatter between parts that the readings show.");
    html_put(page, "<li>A setting that gave no reading is never counted as passing.</ul></div>");
}

static void write_limits(html *page, const lse_study *study) {
    char text[LSE_MESSAGE_SIZE] = "";
    html_put(page, "<div><h3>What it does not promise</h3><ul>");
    for (size_t r = 0; r < study->responses; r++) {
        const lse_response *response = &study->response[r];
        if (lse_has_limit(response) && study->knobs.limit[r].eta > 0)
            present_append(text, sizeof text, "%s%s%s by up to %.10g%s%s", *text ? ", " : "",
                           response->name, *text ? "" : " may miss it", study->knobs.limit[r].eta,
                           present_gap(response->unit), response->unit);
    }
    if (*text)
        html_put(page, "<li><b>The limit itself: %s</b> (eta).", text);
    html_put(page, "<li>Proof. What was not measured is predicted, a sharp change between readings "
                   "can go unseen, and a new reading can withdraw a verdict. Confirm the design "
                   "that you choose by measuring it."
                   "<li>Anything about settings, or influences, that the study does not list.");
    text[0] = '\0';
    for (const lse_response *r = study->response; r < study->response + study->responses; r++)
        if (lse_has_limit(r) && !r->product_scatter && !r->pass_fail)
            present_append(text, sizeof text, "%s%s", *text ? ", " : "", r->name);
    if (*text)
        html_put(page,
                 "<li>That single parts pass, if parts vary: the scatter of %s is taken to come "
                 "from the measurement.",
                 text);
    if (!study->model.fit)
        html_put(page, "<li><b>That the model's doubt is right:</b> the study fixes it.");
    html_put(page, "</ul></div>");
}

static void write_evidence(html *page, const present_subject *of) {
    const lse_study *study = of->study;
    report_table(page, present_table_of(of, list_response, NULL, study->responses, SIZE_MAX));
    if (of->answer->design != LSE_NONE && study->environments > 1)
        write_profiles(page, of, present_foremost(of));
    html_put(page, "<div class='pair'>");
    write_promises(page, study);
    write_limits(page, study);
    html_put(page, "</div>");
}

const report_section report_evidence = {"evidence", "Evidence", report_has_verdicts,
                                        .write = write_evidence};

static void write_signatures(html *page, const present_subject *of) {
    (void)of;
    html_put(page, "<table class='sign'><thead><tr><th><th>name<th>signature<th>date</thead>"
                   "<tr><td>Prepared by<td><td><td><tr><td>Approved by<td><td><td></table>");
}

const report_section report_signatures = {"sign", "Sign-off", NULL, .write = write_signatures};
