#include "reliability/choice.h"

#include "base/sort.h"
#include "numeric/normal.h"
#include "reliability/draws_of_f.h"
#include "reliability/room.h"
#include "reliability/standing.h"

#include <math.h>

/* A design is a rival while its chance of being both reliable and better is above this. */
static const double LIKELY = 0.05;
/* A gain of less than this share of the range of the designs' values is none. Otherwise two that
 * are as good as equal would be measured for ever. */
static const double TRIFLE = 0.02;

lse_estimate lse_goal_value(const lse_model *model, const lse_knobs *knobs, size_t design,
                            lse_outcome *room) {
    const lse_study *study = model->study;
    size_t count = study->environments, factor = study->goal.factor;
    if (!study->goal.sign)
        return (lse_estimate){0, 0};
    if (factor != LSE_NONE)
        return (lse_estimate){
            study->goal.sign *
                study->factor[factor].values[lse_cell_level(study, design * count, factor)],
            0};
    /* A design's cells err together, so their deviations add. */
    double sd = 0;
    for (size_t j = 0; j < count; j++) {
        lse_prediction cell =
            lse_model_cell(lse_model_of(model, study->goal.response), design * count + j, 0);
        room[j] = (lse_outcome){study->goal.sign * cell.mean, study->weights[j]};
        sd += study->weights[j] * cell.sd;
    }
    return (lse_estimate){lse_worst_mean(room, count, knobs->eps), sd * sd};
}

bool lse_name_design(const lse_model *model, const lse_verdicts *verdicts, size_t *named) {
    const lse_study *study = model->study;
    LSE_SCRATCH(scratch);
    size_t *best = LSE_TAKE(&scratch, size_t, verdicts->counts.reliable), count = 0;
    lse_outcome *room = LSE_TAKE(&scratch, lse_outcome, study->environments);
    double highest = -INFINITY;
    for (size_t i = 0; best && room && i < study->designs; i++) {
        if (verdicts->design[i].verdict != LSE_RELIABLE)
            continue;
        double value = lse_goal_value(model, &verdicts->knobs, i, room).mean;
        count = value > highest ? 0 : count;
        highest = fmax(highest, value);
        if (value == highest)
            best[count++] = i;
    }
    if (!best || !room || !lse_keep_roomiest(study, verdicts, best, &count))
        return false;
    lse_merit first = {LSE_NONE, -INFINITY, 0};
    for (size_t i = 0; i < count; i++) {
        lse_merit standing = lse_merit_of(model, verdicts, best[i], room);
        first = i == 0 || lse_most_merit_first(&standing, &first) < 0 ? standing : first;
    }
    *named = first.design;
    return true;
}

static double chance_better(lse_estimate value, lse_estimate named, double trifle) {
    double variance = value.variance + named.variance, gain = value.mean - named.mean;
    return variance > 0 ? lse_normal_cdf((gain - trifle) / sqrt(variance)) : gain > 0;
}

static double chance_reliable(const lse_criterion *criterion, lse_verdict verdict, size_t design,
                              lse_design_room room) {
    uint64_t failing[LSE_MOST_DRAWS / 64];
    /* The paper's model has no draws, and a fact of the log can hold back what the draws favour. */
    if (verdict.verdict == LSE_RELIABLE || !criterion->draws)
        return verdict.verdict == LSE_RELIABLE ? 1 : 0.5;
    double share = (double)lse_failing_draws(criterion, LSE_AS_ALLOWED, design, room, failing) /
                   (double)criterion->draws;
    return fmax(1 - share, lse_allowed_error(criterion));
}

/* A design matters as far as it is reliable and no better one is. */
static void weigh(const double *worse, size_t *order, size_t count, lse_prospect *prospects) {
    double above = 0, level = 0, greatest = 0;
    lse_order_by(order, count, worse);
    for (size_t i = 0; i < count; i++) {
        lse_prospect *own = &prospects[order[i]];
        above = i > 0 && worse[order[i]] > worse[order[i - 1]] ? level : above;
        level = fmax(level, own->reliable * own->better);
        own->interest = own->reliable * own->better * (1 - 0.95 * above);
        greatest = fmax(greatest, own->interest);
    }
    for (size_t i = 0; greatest > 0 && i < count; i++)
        prospects[i].interest /= greatest;
}

bool lse_find_prospects(const lse_model *model, const lse_criterion *criterion,
                        const lse_verdicts *verdicts, lse_prospect *prospects) {
    const lse_study *study = model->study;
    size_t count = study->designs, named = verdicts->named;
    for (size_t i = 0; i < count; i++)
        prospects[i] = (lse_prospect){
            study->find == LSE_FIND_ALL && verdicts->design[i].verdict == LSE_UNDECIDED, 0, 0};
    if (study->find == LSE_FIND_ALL || (study->find == LSE_FIND_ONE && named != LSE_NONE))
        return true;
    LSE_SCRATCH(scratch);
    lse_estimate *value = LSE_TAKE(&scratch, lse_estimate, count);
    double *worse = LSE_TAKE(&scratch, double, count), least = INFINITY, most = -INFINITY;
    size_t *order = LSE_TAKE(&scratch, size_t, count);
    lse_design_room room = lse_design_room_take(criterion, &scratch);
    if (!value || !worse || scratch.failed)
        return false;
    for (size_t i = 0; study->find == LSE_FIND_BEST && i < count; i++) {
        value[i] = lse_goal_value(model, &verdicts->knobs, i, room.outcome);
        worse[i] = -value[i].mean;
        least = fmin(least, value[i].mean);
        most = fmax(most, value[i].mean);
    }
    bool known =
        study->goal.response == LSE_NONE || lse_model_of(model, study->goal.response)->informed;
    for (size_t i = 0; i < count; i++) {
        double better = named == LSE_NONE || !known
                            ? 1
                            : chance_better(value[i], value[named], TRIFLE * (most - least));
        if (i == named || better <= LIKELY || verdicts->design[i].verdict == LSE_UNRELIABLE)
            continue;
        double reliable = chance_reliable(criterion, verdicts->design[i], i, room);
        if (named == LSE_NONE || reliable * better > LIKELY)
            prospects[i] = (lse_prospect){1, reliable, better};
    }
    weigh(worse, order, count, prospects);
    return true;
}
