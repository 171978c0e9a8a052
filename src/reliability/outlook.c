/* Each design's chance of being reliable, and the ranking of those that are. */
#include "reliability/joint.h"

#include "base/parallel.h"
#include "base/sort.h"
#include "reliability/draws_of_f.h"

#include <math.h>
#include <stdlib.h>

/* With `between`, the weights may push the mean towards either limit: this takes the worse. */
static double worst_mean(const lse_model *model, const lse_knobs *knobs, size_t design,
                         lse_outcome *room) {
    const lse_study *study = model->study;
    size_t count = study->environments;
    for (size_t j = 0; j < count; j++)
        room[j] = (lse_outcome){lse_model_value(model, model->posterior.mean[design * count + j]),
                                study->weights[j]};
    double least = lse_worst_mean(room, count, knobs->eps);
    for (size_t j = 0; j < count; j++)
        room[j].cost = -room[j].cost;
    double greatest = -lse_worst_mean(room, count, knobs->eps);
    if (!lse_decides(lse_model_about(model)))
        return (least + greatest) / 2;
    lse_limits limits = model->limits;
    return least - limits.low <= limits.high - greatest ? least : greatest;
}

/* How far inside its limits a value lies. A chance of passing is held against alpha. */
static double margin_of(const lse_model *model, const lse_knobs *knobs, double value) {
    return lse_model_about(model)->aim == LSE_PASS
               ? value - knobs->alpha
               : fmin(value - model->limits.low, model->limits.high - value);
}

static void find_worst(const lse_model *model, const lse_verdicts *verdicts, size_t design,
                       lse_outlook *outlook) {
    size_t count = model->study->environments;
    outlook->worst.response = verdicts->design[design].limited_by;
    outlook->worst.cell = design * count;
    outlook->worst.margin = INFINITY;
    model = lse_model_of(model, outlook->worst.response);
    for (size_t cell = design * count; cell < (design + 1) * count; cell++) {
        double margin =
            margin_of(model, &verdicts->knobs, lse_model_value(model, model->posterior.mean[cell]));
        if (margin < outlook->worst.margin)
            outlook->worst.cell = cell, outlook->worst.margin = margin;
    }
}

/* The least margin of any response's worst-case mean, each in its own standard unit. */
static double headroom(const lse_model *model, const lse_verdicts *verdicts, size_t design,
                       lse_outcome *room) {
    double least = INFINITY;
    for (size_t r = 0; r < model->study->responses; r++) {
        const lse_model *own = lse_model_of(model, r);
        if (lse_decides(lse_model_about(own)))
            least =
                fmin(least, margin_of(own, &verdicts->knobs,
                                      worst_mean(own, &verdicts->knobs, design, room)) /
                                lse_standard_step(&own->scale, lse_from_standard(&own->scale, 0)));
    }
    return least;
}

typedef struct {
    size_t design;
    double eps_margin, headroom;
} contender;

static int best_first(const void *left, const void *right) {
    const contender *a = left, *b = right;
    int order = lse_compare(b->eps_margin, a->eps_margin);
    order = order ? order : lse_compare(b->headroom, a->headroom);
    return order ? order : a->design < b->design ? -1 : 1;
}

static void rank(const lse_model *model, const lse_verdicts *verdicts, lse_outlook *outlooks,
                 contender *contenders, lse_outcome *room) {
    size_t count = 0;
    /* Equal masses summed in another order differ in their last digits. */
    for (size_t i = 0; i < model->study->designs; i++)
        if (verdicts->design[i].verdict == LSE_RELIABLE)
            contenders[count++] = (contender){i, round(verdicts->design[i].eps_margin * 1e9),
                                              headroom(model, verdicts, i, room)};
    qsort(contenders, count, sizeof *contenders, best_first);
    for (size_t i = 0; i < count; i++)
        outlooks[contenders[i].design].rank = i + 1;
}

bool lse_outlooks(const lse_model *model, const lse_verdicts *verdicts, lse_outlook *outlooks,
                  const lse_progress *progress, lse_error *error) {
    const lse_study *study = model->study;
    lse_criterion criterion = lse_model_criterion(model, &verdicts->knobs);
    lse_draws posterior;
    LSE_SCRATCH(scratch);
    /* The paper's model is judged without draws, so it has none yet. */
    if (!criterion.draws) {
        lse_drawing drawing = {.grid = &model->grid,
                               .draws = lse_affordable_draws(study->cells, 1)};
        if (!lse_draw_grid(&posterior, &model->ensemble, &drawing, &scratch,
                           (lse_job){progress, "predicting every cell", 0, 1, error}))
            return false;
        criterion.requirement->posterior = &posterior;
        criterion.draws = drawing.draws;
    }
    lse_criterion exact = lse_as_set(&criterion);
    lse_design_room room = lse_design_room_take(&criterion, &scratch);
    contender *contenders = LSE_TAKE(&scratch, contender, verdicts->counts.reliable);
    if (!contenders || !room.outcome || scratch.failed)
        return LSE_NO_MEMORY(error);
    for (size_t i = 0; i < study->designs; i++) {
        uint64_t failing[LSE_MOST_DRAWS / 64];
        size_t failures = lse_failing_draws(&criterion, LSE_AS_STATED, i, room, failing);
        outlooks[i] =
            (lse_outlook){.p_reliable = 1 - (double)failures / (double)criterion.draws,
                          .worst_mean = worst_mean(model, &verdicts->knobs, i, room.outcome),
                          .exact = criterion.tolerances ? lse_judge_design(&exact, i, NULL, room)
                                                        : verdicts->design[i]};
        outlooks[i].exact.limited_by = verdicts->design[i].limited_by;
        find_worst(model, verdicts, i, &outlooks[i]);
        if (i % 256 == 0 && !lse_proceed(progress, "ranking the designs",
                                         (double)i / (double)study->designs, error))
            return false;
    }
    rank(model, verdicts, outlooks, contenders, room.outcome);
    return true;
}
