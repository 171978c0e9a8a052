/* The answer and the forecast for programs. */
#include "cli/status.h"

#include "present/answer.h"
#include "present/margins.h"
#include "present/ranges.h"

#include <math.h>

static json_t *json_range(const lse_study *study, const lse_window *window, size_t f) {
    const lse_factor *factor = &study->factor[f];
    if (!factor->labels) {
        double ends[2];
        present_range_ends(study, window, f, ends);
        return cli_reals(ends, 2);
    }
    json_t *labels = json_array();
    for (size_t l = 0; l < factor->levels; l++)
        if (window->holds[f][l])
            labels = cli_push(labels, cli_string(factor->labels[l]));
    return labels;
}

json_t *cli_json_worst(const present_subject *of, size_t design) {
    const lse_study *study = of->study;
    const lse_outlook *outlook = &of->outlooks[design];
    if (!present_has_worst(of, design))
        return json_null();
    json_t *w = json_object();
    for (size_t f = study->design_factors; f < study->factors; f++)
        w = cli_put(
            w, study->factor[f].name,
            cli_json_value(&study->factor[f], present_cell_value(study, outlook->worst.cell, f)));
    return json_pack("{so so so}", "response",
                     cli_string(study->response[outlook->worst.response].name), "w", w, "margin",
                     cli_real(outlook->worst.margin));
}

/* What a recommendation and a miss have in common. */
static json_t *json_choice(const present_subject *of) {
    present_sentences words = present_answer(of);
    double setting[LSE_MAX_FACTORS];
    char text[sizeof words.line] = "";
    present_design_setting(of, of->answer->design, setting);
    for (size_t i = 0; i < words.count; i++)
        present_append(text, sizeof text, "%s%s", i ? " " : "", words.line[i].text);
    return json_pack("{so so sb so}", "x",
                     cli_json_setting(of->study, setting, of->study->design_factors), "worst",
                     cli_json_worst(of, of->answer->design), "confirmed", of->answer->confirmed,
                     "text", cli_string(text));
}

static json_t *json_recommendation(const present_subject *of) {
    const lse_study *study = of->study;
    const lse_answer *answer = of->answer;
    double setting[LSE_MAX_FACTORS];
    json_t *all = json_choice(of), *window = json_object(), *runs = json_array();
    for (size_t f = 0; f < study->design_factors; f++)
        window = cli_put(window, study->factor[f].name, json_range(study, &answer->window, f));
    for (size_t i = 0; i < answer->confirmations; i++) {
        lse_cell_setting(study, answer->confirmation[i], setting);
        runs = cli_push(runs, cli_json_setting(study, setting, study->factors));
    }
    all = cli_put(cli_put(all, "window", window), "p_window", cli_real(answer->p_window));
    all = cli_put(cli_put(all, "goal_value", cli_real(answer->goal_value)), "confirm", runs);
    return cli_put(all, "scatter",
                   answer->scatters == LSE_NONE
                       ? json_null()
                       : json_pack("{so so}", "response",
                                   cli_string(study->response[answer->scatters].name), "sd",
                                   cli_real(answer->scatter)));
}

static json_t *json_miss(const present_subject *of) {
    const lse_answer *answer = of->answer;
    json_t *all = cli_put(json_choice(of), "alpha", cli_real(answer->alpha));
    return cli_put(all, "limit",
                   isnan(answer->limit) ? json_null()
                                        : json_pack("{so}", answer->upper ? "below" : "above",
                                                    cli_real(answer->limit)));
}

static json_t *json_forecast(const lse_study *study, const lse_forecast *forecast) {
    json_t *all = json_array();
    for (const lse_forecast *f = forecast; f < forecast + LSE_HORIZONS; f++) {
        json_t *one = json_pack("{si s[iii]}", "more", (int)f->more, "decided", (int)f->low,
                                (int)f->likely, (int)f->high);
        all = cli_push(all, study->costs.stated ? cli_put(one, "cost", cli_real(f->cost)) : one);
    }
    return all;
}

json_t *cli_put_answer(json_t *object, const present_subject *of) {
    bool reliable = of->answer->reliable, missed = !reliable && of->answer->design != LSE_NONE;
    object = cli_put(object, "recommendation", reliable ? json_recommendation(of) : json_null());
    object = cli_put(object, "nearest_miss", missed ? json_miss(of) : json_null());
    return of->forecast ? cli_put(object, "forecast", json_forecast(of->study, of->forecast))
                        : object;
}
