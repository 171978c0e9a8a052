#include "reliability/standing.h"

#include "base/sort.h"

/* With `between`, the weights may push the mean towards either limit: this takes the worse. */
double lse_worst_case_mean(const lse_model *model, const lse_knobs *knobs, size_t design,
                           lse_outcome *room) {
    const lse_study *study = model->study;
    size_t count = study->environments;
    for (size_t j = 0; j < count; j++)
        room[j] = (lse_outcome){lse_cell_mean(model, design * count + j), study->weights[j]};
    double least = lse_worst_mean(room, count, knobs->eps);
    for (size_t j = 0; j < count; j++)
        room[j].cost = -room[j].cost;
    double greatest = -lse_worst_mean(room, count, knobs->eps);
    if (!lse_decides(lse_model_about(model)))
        return model->response != study->goal.response ? (least + greatest) / 2
               : study->goal.sign > 0                  ? least
                                                       : greatest;
    lse_limits limits = model->limits;
    return least - limits.low <= limits.high - greatest ? least : greatest;
}

/* How far inside its limits a value lies. A chance of passing is held against alpha. */
static double margin_of(const lse_model *model, const lse_knobs *knobs, double value) {
    return lse_model_about(model)->aim == LSE_PASS
               ? value - knobs->alpha
               : fmin(value - model->limits.low, model->limits.high - value);
}

double lse_margin_unit(const lse_model *model, const lse_knobs *knobs) {
    const lse_scale *scale = &model->scale;
    if (scale->transform != LSE_PROBIT)
        return lse_standard_step(scale, lse_from_standard(scale, 0));
    double top = scale->range[1];
    return fmax(fmax(margin_of(model, knobs, top), margin_of(model, knobs, 0)), 0.001 * top);
}

static lse_worst worst_cell(const lse_model *model, const lse_knobs *knobs, size_t design) {
    size_t count = model->study->environments;
    lse_worst worst = {model->response, design * count, INFINITY};
    for (size_t cell = design * count; cell < (design + 1) * count; cell++) {
        double margin = margin_of(model, knobs, lse_cell_mean(model, cell));
        if (margin < worst.margin)
            worst.cell = cell, worst.margin = margin;
    }
    return worst;
}

lse_worst lse_worst_of(const lse_model *model, const lse_knobs *knobs, lse_verdict verdict,
                       size_t design) {
    const lse_model *limiting = lse_model_of(model, verdict.limited_by);
    lse_worst worst = worst_cell(limiting, knobs, design);
    double least = worst.margin / lse_margin_unit(limiting, knobs);
    LSE_EACH_DECIDING(model) {
        if (own == limiting || verdict.verdict != LSE_RELIABLE)
            continue;
        lse_worst other = worst_cell(own, knobs, design);
        if (other.margin < least * lse_margin_unit(own, knobs))
            worst = other, least = other.margin / lse_margin_unit(own, knobs);
    }
    return worst;
}

lse_merit lse_merit_of(const lse_model *model, const lse_verdicts *verdicts, size_t design,
                       lse_outcome *room) {
    double least = INFINITY;
    const lse_knobs *knobs = &verdicts->knobs;
    LSE_EACH_DECIDING(model) {
        least = fmin(least, margin_of(own, knobs, lse_worst_case_mean(own, knobs, design, room)) /
                                lse_margin_unit(own, knobs));
    }
    /* Equal masses summed in another order differ in their last digits. */
    return (lse_merit){design, round(verdicts->design[design].eps_margin * 1e9), least};
}

int lse_most_merit_first(const void *left, const void *right) {
    const lse_merit *a = left, *b = right;
    int order = lse_compare(b->eps_margin, a->eps_margin);
    order = order ? order : lse_compare(b->headroom, a->headroom);
    return order ? order : a->design < b->design ? -1 : 1;
}
