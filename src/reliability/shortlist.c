/* Which designs and cells an acquisition looks at on a large grid, and its floor. */
#include "reliability/planner.h"

#include "numeric/random.h"
#include "numeric/vector.h"

#include <math.h>

/* Another sample after each measurement, so that nothing is passed over for ever. */
static lse_random sampler_for(const lse_planner *planner, uint64_t purpose) {
    return lse_random_new(planner->study->seed + purpose, planner->model->rows->measurements);
}

size_t lse_sample_designs(const lse_planner *planner, lse_design_test *eligible, size_t most,
                          size_t *designs) {
    size_t left = 0, taken = 0;
    for (size_t i = 0; i < planner->study->designs; i++)
        left += eligible(planner, i);
    lse_random random = sampler_for(planner, 1);
    for (size_t i = 0, count = lse_least(left, most); taken < count; i++)
        if (eligible(planner, i) && lse_random_below(&random, left--) < count - taken)
            designs[taken++] = i;
    return taken;
}

static bool in_play(const lse_planner *planner, size_t design) {
    return planner->prospect[design].interest > 0;
}

bool lse_count_designs(lse_planner *planner, size_t most) {
    size_t undecided = planner->verdicts->in_play, count = lse_least(undecided, most);
    planner->counted = LSE_TAKE(&planner->scratch, size_t, count);
    if (!planner->counted)
        return LSE_NO_MEMORY(planner->error);
    planner->counted_count = lse_sample_designs(planner, in_play, count, planner->counted);
    planner->represents = count ? (double)undecided / (double)count : 1;
    planner->shortlisted |= count < undecided;
    return true;
}

enum { CLOSED, OTHER, DOUBTFUL, FAVOURED, TIERS };

size_t *lse_shortlist(lse_planner *planner, size_t most, size_t spare, const size_t *favoured,
                      size_t favoured_count, size_t *count) {
    size_t cells = planner->study->cells, size[TIERS] = {0}, quota[TIERS] = {0};
    size_t *list = LSE_TAKE(&planner->scratch, size_t, lse_least(most, cells) + spare);
    uint8_t *tier = LSE_TAKE(&planner->scratch, uint8_t, cells);
    if (!list || !tier)
        return LSE_NULL(LSE_NO_MEMORY(planner->error));
    for (size_t cell = 0; cell < cells; cell++) {
        bool doubtful = cells > most && lse_planner_doubtful(planner, cell) &&
                        lse_planner_in_play(planner, cell);
        tier[cell] = !planner->open[cell] ? CLOSED : doubtful ? DOUBTFUL : OTHER;
    }
    for (size_t i = 0; i < favoured_count; i++)
        tier[favoured[i]] = planner->open[favoured[i]] ? FAVOURED : CLOSED;
    for (size_t cell = 0; cell < cells; cell++)
        size[tier[cell]]++;
    /* Each tier takes up to two thirds of what is left, and more if the lower ones cannot fill it.
     */
    size_t left = most, lower = cells - size[CLOSED];
    planner->shortlisted |= lower > most;
    for (size_t t = FAVOURED; t > CLOSED; t--) {
        lower -= size[t];
        quota[t] = lse_least(size[t], lse_most(left * 2 / 3, left - lse_least(lower, left)));
        left -= quota[t];
    }
    lse_random random = sampler_for(planner, 2);
    *count = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        size_t t = tier[cell];
        if (quota[t] && (quota[t] == size[t] || lse_random_below(&random, size[t]) < quota[t]))
            list[(*count)++] = cell, quota[t]--;
        size[t]--;
    }
    return list;
}

double lse_settle_floor(const lse_planner *planner, size_t cell, double sd) {
    const lse_model_options *model = &planner->study->model;
    if (!lse_planner_in_play(planner, cell) ||
        lse_turns_on_lots(&lse_planner_limiting(planner, cell)->posterior, sd))
        return 0;
    bool doubtful = lse_planner_doubtful(planner, cell);
    bool measured = lse_planner_limiting(planner, cell)->tally->rows[cell].readings > 0;
    /* In heavy noise no single replicate can settle anything, but several will. */
    double relevance = doubtful ? (measured ? 0.1 : 1) : (measured ? 0 : 0.01);
    return planner->verdicts->knobs.gamma *
           planner->prospect[cell / planner->study->environments].interest * relevance *
           (model->fit ? sd : sd / model->sigma_f);
}
