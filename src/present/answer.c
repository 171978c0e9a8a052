#include "present/answer.h"

#include "present/costs.h"
#include "present/heat.h"
#include "present/margins.h"
#include "present/ranges.h"
#include "present/reasons.h"

#include <math.h>

static void begin(present_sentences *all, present_topic topic) {
    all->line[all->count].topic = topic;
    all->line[all->count].tone = topic == PRESENT_SET_POINT ? PRESENT_STRONG
                                 : topic == PRESENT_SCATTER ? PRESENT_DOUBTED
                                                            : PRESENT_USUAL;
    all->line[all->count++].text[0] = '\0';
}

/* Adds to the latest paragraph. */
#define SAY(all, ...)                                                                              \
    present_append((all)->line[(all)->count - 1].text, sizeof(all)->line->text, __VA_ARGS__)

static const char *design_text(const present_subject *of, char buffer[LSE_MESSAGE_SIZE]) {
    double setting[LSE_MAX_FACTORS];
    present_design_setting(of, of->answer->design, setting);
    return lse_setting_describe(of->study, setting, 0, of->study->design_factors, buffer,
                                LSE_MESSAGE_SIZE);
}

static void say_goal(const present_subject *of, present_sentences *all) {
    const lse_study_goal *goal = &of->study->goal;
    char value[LSE_NUMBER_SIZE];
    if (!goal->sign)
        return;
    begin(all, PRESENT_GOAL);
    SAY(all, "Of the designs shown to be reliable%s, it has the %s %s",
        of->verdicts->done ? "" : " so far", goal->sign > 0 ? "highest" : "lowest",
        lse_goal_name(of->study));
    if (goal->response != LSE_NONE && isfinite(of->answer->goal_value)) {
        present_subject its = present_focus(of, goal->response);
        const char *unit = present_response_of(&its)->unit;
        SAY(all, ": about %s%s%s", present_response(&its, of->answer->goal_value, 0, value),
            present_gap(unit), unit);
    }
    SAY(all, ".");
}

/* A constraint or a table may leave out some combinations of its levels. */
static bool has_gaps(const lse_study *study, const lse_window *window) {
    double combinations = 1;
    for (size_t f = 0; f < study->design_factors; f++) {
        size_t held = 0;
        for (size_t level = 0; level < study->factor[f].levels; level++)
            held += window->holds[f][level];
        combinations *= (double)held;
    }
    return combinations > (double)window->designs;
}

static void say_window(const present_subject *of, present_sentences *all) {
    const lse_study *study = of->study;
    const lse_answer *answer = of->answer;
    size_t factors[LSE_MAX_FACTORS], varied = present_map_factors(study, factors), named = 0;
    char range[PRESENT_LABEL_SIZE], chance[LSE_NUMBER_SIZE];
    begin(all, PRESENT_WINDOW);
    if (answer->window.designs == 1) {
        SAY(all, "Its chance of being reliable is %s.%s",
            present_chance(of, answer->design, chance),
            varied ? " No neighbouring design is shown to be." : "");
        return;
    }
    SAY(all, "Reliable for ");
    for (size_t f = 0; f < study->design_factors; f++)
        if (study->factor[f].levels > 1)
            SAY(all, "%s%s %s%s%s", present_joint(named++, varied), study->factor[f].name,
                present_range(of, &answer->window, f, range), present_gap(study->factor[f].unit),
                study->factor[f].unit);
    if (has_gaps(study, &answer->window))
        SAY(all, ", in the combinations that the study allows");
    SAY(all, ". The chance that this whole window of %zu designs is reliable is at least %.0f%%%s.",
        answer->window.designs, fmin(floor(100 * answer->p_window + 1e-9), 99),
        present_has_eta(of) && answer->p_window < present_sure_chance(of->knobs)
            ? ", with no allowance for eta"
            : "");
}

static bool is_expected_to_fail(const present_subject *of, size_t response) {
    present_subject its = present_focus(of, response);
    size_t count = of->study->environments, first = of->answer->design * count;
    bool fails = false;
    for (size_t cell = first; lse_model_informed(its.model) && cell < first + count; cell++)
        fails |= present_margin(&its, lse_model_cell(its.model, cell, 0).mean) <= 0;
    return fails;
}

static void say_other_failures(const present_subject *of, present_sentences *all) {
    size_t failing[LSE_MAX_RESPONSES], count = 0;
    for (size_t r = 0; r < of->study->responses; r++)
        if (r != of->answer->worst.response && is_expected_to_fail(of, r))
            failing[count++] = r;
    for (size_t i = 0; i < count; i++)
        SAY(all, "%s%s%s", i ? present_joint(i, count) : " It is expected to fail ",
            of->study->response[failing[i]].name, i + 1 < count ? "" : " too.");
}

static void say_worst(const present_subject *of, present_sentences *all) {
    const lse_answer *answer = of->answer;
    char text[LSE_MESSAGE_SIZE];
    if (!present_has_worst(of, answer->design))
        return;
    begin(all, PRESENT_WORST);
    SAY(all, "%s", present_worst(of, answer->design, text));
    if (answer->reliable && answer->worst.margin <= 0)
        SAY(all, " %s allows for that.",
            -answer->worst.margin < of->knobs->limit[answer->worst.response].eta ? "Eta" : "Alpha");
    SAY(all, answer->confirmed ? " Measured there." : " Not yet measured there.");
    if (!answer->reliable && answer->worst.margin <= 0)
        say_other_failures(of, all);
    if (present_has_tolerances(of->study))
        SAY(all, " %s", present_tolerance_cost(of, answer->design, text));
}

static void say_scatter(const present_subject *of, present_sentences *all) {
    if (of->answer->scatters == LSE_NONE)
        return;
    const lse_response *response = &of->study->response[of->answer->scatters];
    char size[LSE_NUMBER_SIZE];
    begin(all, PRESENT_SCATTER);
    SAY(all,
        "Replicates of %s scatter by %s%s%s. If that is the parts' own and not the instrument's, "
        "this design is not shown to be reliable: give the response scatter: product.",
        response->name, present_estimate(of->answer->scatter, of->answer->scatter / 3, size),
        present_gap(response->unit), response->unit);
}

static const char *eased_limit(const present_subject *of, char buffer[PRESENT_LABEL_SIZE]) {
    size_t r = of->answer->worst.response;
    lse_knobs knobs = *of->knobs;
    bool second = of->answer->upper && of->study->response[r].aim == LSE_BETWEEN;
    *(second ? &knobs.limit[r].h_upper : &knobs.limit[r].h) = of->answer->limit;
    return lse_response_describe(of->study, &knobs, r, buffer, PRESENT_LABEL_SIZE);
}

static void say_easing(const present_subject *of, present_sentences *all) {
    bool by_limit = !isnan(of->answer->limit), by_alpha = !isnan(of->answer->alpha);
    char limit[PRESENT_LABEL_SIZE];
    if (!by_limit && !by_alpha)
        return;
    begin(all, PRESENT_REMEDY);
    SAY(all, "It would be reliable");
    if (by_limit)
        SAY(all, " with the limit %s%s", eased_limit(of, limit), by_alpha ? ", or" : "");
    if (by_alpha)
        SAY(all, " with alpha %g", of->answer->alpha);
    SAY(all, ".");
}

static void say_miss(const present_subject *of, present_sentences *all) {
    size_t design = of->answer->design;
    char text[LSE_MESSAGE_SIZE], chance[LSE_NUMBER_SIZE];
    SAY(all, of->verdicts->counts.undecided ? "No design is shown to be reliable yet."
                                            : "No design is reliable.");
    if (design == LSE_NONE)
        return;
    begin(all, PRESENT_MISS);
    if (of->verdicts->design[design].verdict == LSE_UNDECIDED)
        SAY(all, "The nearest is %s, which is undecided: its chance of being reliable is %s.",
            design_text(of, text), present_chance(of, design, chance));
    else
        SAY(all, "The nearest miss is %s.", design_text(of, text));
    say_worst(of, all);
    say_easing(of, all);
}

present_sentences present_answer(const present_subject *of) {
    present_sentences all = {0};
    char text[LSE_MESSAGE_SIZE];
    begin(&all, PRESENT_SET_POINT);
    if (!of->answer->reliable) {
        say_miss(of, &all);
        return all;
    }
    SAY(&all, "Run at %s.", design_text(of, text));
    say_goal(of, &all);
    say_window(of, &all);
    say_worst(of, &all);
    say_scatter(of, &all);
    return all;
}

/* " (costing about 34 h)", or "". */
static const char *horizon_cost(const lse_study *study, const lse_forecast *f,
                                char buffer[LSE_MESSAGE_SIZE]) {
    buffer[0] = '\0';
    if (study->costs.stated && f->cost > 0)
        present_append(buffer, LSE_MESSAGE_SIZE, " (costing about %s)",
                       present_cost(study, f->cost, (char[PRESENT_LABEL_SIZE]){0}));
    return buffer;
}

const char *present_forecast(const present_subject *of, char buffer[LSE_MESSAGE_SIZE]) {
    const lse_forecast *f = of->forecast;
    char cost[LSE_MESSAGE_SIZE];
    if (!of->verdicts->counts.undecided)
        return "No design is undecided, so there is nothing to forecast.";
    if (of->verdicts->done)
        return "The study is finished, so there is nothing to forecast.";
    if (isnan(f->cost))
        return "It is too early for a forecast: the readings are still too few or too alike.";
    buffer[0] = '\0';
    present_append(
        buffer, LSE_MESSAGE_SIZE,
        "After %zu more measurements%s about %zu of %zu designs should be decided (80%% range: "
        "%zu to %zu)",
        f->more, horizon_cost(of->study, f, cost), f->likely, of->study->designs, f->low, f->high);
    while (f->low < of->study->designs && ++f < of->forecast + LSE_HORIZONS)
        present_append(buffer, LSE_MESSAGE_SIZE, "; after %zu%s, about %zu (%zu to %zu)", f->more,
                       horizon_cost(of->study, f, cost), f->likely, f->low, f->high);
    present_append(buffer, LSE_MESSAGE_SIZE, ".");
    return buffer;
}
