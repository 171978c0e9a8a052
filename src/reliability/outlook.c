/* Each design's chance of being reliable, and the ranking of those that are. */
#include "reliability/tally.h"

#include "base/parallel.h"
#include "base/sort.h"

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
    lse_limits limits = lse_specification(study, knobs);
    return least - limits.low <= limits.high - greatest ? least : greatest;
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

static void rank(const lse_study *study, const lse_verdicts *verdicts, lse_outlook *outlooks,
                 contender *contenders) {
    lse_limits limits = lse_specification(study, &verdicts->knobs);
    size_t count = 0;
    for (size_t i = 0; i < study->designs; i++) {
        double mean = outlooks[i].worst_mean;
        /* Equal masses summed in another order differ in their last digits. */
        if (verdicts->design[i].verdict == LSE_RELIABLE)
            contenders[count++] = (contender){i, round(verdicts->design[i].eps_margin * 1e9),
                                              fmin(mean - limits.low, limits.high - mean)};
    }
    qsort(contenders, count, sizeof *contenders, best_first);
    for (size_t i = 0; i < count; i++)
        outlooks[contenders[i].design].rank = i + 1;
}

bool lse_outlooks(const lse_model *model, const lse_verdicts *verdicts, lse_outlook *outlooks,
                  const lse_progress *progress, lse_error *error) {
    const lse_study *study = model->study;
    lse_criterion criterion = lse_model_criterion(model, &verdicts->knobs);
    lse_draws posterior = model->posterior;
    LSE_SCRATCH(scratch);
    lse_outcome *room = LSE_TAKE(&scratch, lse_outcome, study->environments);
    contender *contenders = LSE_TAKE(&scratch, contender, verdicts->counts.reliable);
    /* The paper's model is judged without draws, so it has none yet. */
    bool going = ((room && contenders) || LSE_NO_MEMORY(error)) &&
                 (posterior.draws ||
                  lse_draw_grid(&posterior, &model->ensemble, &model->grid,
                                lse_affordable_draws(study->cells), &scratch, progress, error));
    for (size_t i = 0; going && i < study->designs; i++) {
        uint64_t failing[LSE_MOST_DRAWS / 64];
        size_t failures =
            lse_failing_draws(&criterion, criterion.strict, &posterior, i, room, failing);
        outlooks[i] = (lse_outlook){.p_reliable = 1 - (double)failures / (double)posterior.draws,
                                    .worst_mean = worst_mean(model, &verdicts->knobs, i, room)};
        going = i % 256 || lse_proceed(progress, "ranking the designs",
                                       (double)i / (double)study->designs, error);
    }
    if (going)
        rank(study, verdicts, outlooks, contenders);
    return going;
}
