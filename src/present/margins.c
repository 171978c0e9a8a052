#include "present/margins.h"

#include "present/designs.h"

#include <math.h>

bool present_has_worst(const present_subject *of, size_t design) {
    const lse_outlook *outlook = &of->outlooks[design];
    const lse_model *model = lse_model_of(of->model, outlook->worst.response);
    return isfinite(outlook->worst.margin) &&
           ((lse_model_informed(model) && of->rows->measurements) ||
            (!of->own_design && lse_model_cell_rows(model, outlook->worst.cell).readings));
}

const char *present_environment(const lse_study *study, size_t cell,
                                char buffer[PRESENT_LABEL_SIZE]) {
    double setting[LSE_MAX_FACTORS];
    if (study->environments == 1)
        return "";
    lse_cell_setting(study, cell, setting);
    return lse_setting_describe(study, setting, study->design_factors,
                                study->factors - study->design_factors, buffer, PRESENT_LABEL_SIZE);
}

const char *present_margin_size(const present_subject *of, size_t response, double margin,
                                char buffer[LSE_NUMBER_SIZE]) {
    present_subject its = present_focus(of, response);
    double size = fabs(margin);
    double step = present_response_of(&its)->log ? size / 10 : its.resolution;
    /* A small margin keeps a digit, or it would read as none. */
    return present_number(size, fmin(step, fmax(size, step / 100)), buffer);
}

const char *present_worst(const present_subject *of, size_t design, char buffer[LSE_MESSAGE_SIZE]) {
    if (!present_has_worst(of, design))
        return "";
    const lse_outlook *outlook = &of->outlooks[design];
    const lse_response *response = &of->study->response[outlook->worst.response];
    char room[PRESENT_LABEL_SIZE], size[LSE_NUMBER_SIZE];
    const char *where = present_environment(of->study, outlook->worst.cell, room);
    snprintf(buffer, LSE_MESSAGE_SIZE, "%s: %s%s%s, ",
             outlook->worst.margin > 0 ? "Closest to failing"
             : response->pass_fail     ? "Weakest"
                                       : "Fails most",
             response->name, *where ? " at " : "", where);
    if (response->pass_fail) {
        present_subject its = present_focus(of, outlook->worst.response);
        double chance = lse_model_cell(its.model, outlook->worst.cell, 0).mean;
        present_append(buffer, LSE_MESSAGE_SIZE, "with a chance of %s to pass.",
                       present_response(&its, chance, 0, size));
    } else {
        present_append(
            buffer, LSE_MESSAGE_SIZE, "by %s%s%s.",
            present_margin_size(of, outlook->worst.response, outlook->worst.margin, size),
            present_gap(response->unit), response->unit);
    }
    return buffer;
}

bool present_has_tolerances(const lse_study *study) {
    for (size_t f = 0; f < study->design_factors; f++)
        if (study->factor[f].tolerance.width > 0)
            return true;
    return false;
}

const char *present_tolerance(const lse_factor *factor, char buffer[PRESENT_LABEL_SIZE]) {
    const lse_tolerance *t = &factor->tolerance;
    char width[LSE_NUMBER_SIZE];
    snprintf(buffer, PRESENT_LABEL_SIZE, "±%s%s%s%s",
             present_round_number(t->relative ? 100 * t->width : t->width, width),
             t->relative ? "%" : present_gap(factor->unit), t->relative ? "" : factor->unit,
             t->uniform ? " uniform" : "");
    return t->width > 0 ? buffer : "";
}

const char *present_tolerance_cost(const present_subject *of, size_t design,
                                   char buffer[LSE_MESSAGE_SIZE]) {
    if (!present_has_tolerances(of->study))
        return "";
    const lse_verdict *real = &of->verdicts->design[design], *exact = &of->outlooks[design].exact;
    char from[LSE_NUMBER_SIZE], to[LSE_NUMBER_SIZE];
    present_bound(exact->lower, of->knobs->alpha, 2, from);
    present_bound(real->lower, of->knobs->alpha, 2, to);
    if (real->verdict == exact->verdict && fabs(real->lower - exact->lower) < 0.005)
        return "Tolerances cost it next to nothing.";
    snprintf(buffer, LSE_MESSAGE_SIZE, "Tolerances take its lower bound on F from %s to %s", from,
             to);
    if (real->verdict != exact->verdict)
        present_append(buffer, LSE_MESSAGE_SIZE, ": built exactly, it would be %s",
                       present_class_name(exact->verdict));
    present_append(buffer, LSE_MESSAGE_SIZE, ".");
    return buffer;
}
