/* Judging a design by each cell's own credible band. */
#include "reliability/misses.h"

#include "numeric/vector.h"

#include <math.h>

static lse_limits band(const lse_criterion *criterion, const lse_draws *posterior, size_t cell) {
    double width = sqrt(criterion->beta) * hypot(posterior->sd[cell], posterior->apart);
    return (lse_limits){lse_unwarped(&posterior->warp, posterior->mean[cell] - width),
                        lse_unwarped(&posterior->warp, posterior->mean[cell] + width)};
}

static lse_passing classify(const lse_requirement *r, lse_limits band, uint8_t known) {
    if (band.low > r->lenient.low + r->bar && band.high < r->lenient.high &&
        !(known & LSE_NEVER_SURE))
        return LSE_SURELY_PASSING;
    bool may = band.high > r->strict.low + r->bar && band.low < r->strict.high;
    return (may || known & LSE_ALWAYS_MAY) && !(known & LSE_NEVER_MAY) ? LSE_MAYBE_PASSING
                                                                       : LSE_NOT_PASSING;
}

/* The chance that one part passes, at the worst and at the best point of the band. */
static lse_limits part_costs(const lse_requirement *r, lse_limits band, uint8_t known) {
    double best = lse_clamp((r->strict.low + r->strict.high) / 2, band.low, band.high);
    double worst = fmax(lse_part_misses(r->lenient, band.low, r->noise),
                        lse_part_misses(r->lenient, band.high, r->noise));
    return (lse_limits){known & LSE_NEVER_SURE ? 0 : 1 - worst,
                        known & LSE_NEVER_MAY    ? 0
                        : known & LSE_ALWAYS_MAY ? 1
                                                 : 1 - lse_part_misses(r->strict, best, r->noise)};
}

/* Bounds on a cell's cost, and its mark. */
static lse_limits cell_costs(const lse_criterion *criterion, size_t cell, uint8_t *passing) {
    lse_limits costs = {1, 1};
    *passing = LSE_SURELY_PASSING;
    for (const lse_requirement *r = criterion->requirement;
         r < criterion->requirement + criterion->count; r++) {
        lse_limits own = band(criterion, r->posterior, cell);
        uint8_t known = lse_cell_known(criterion, r, cell);
        lse_passing mark = classify(r, own, known);
        own = r->parts ? part_costs(r, own, known)
                       : (lse_limits){mark == LSE_SURELY_PASSING, mark != LSE_NOT_PASSING};
        costs = (lse_limits){costs.low * own.low, costs.high * own.high};
        *passing = mark < *passing ? (uint8_t)mark : *passing;
    }
    return costs;
}

lse_verdict lse_judge_by_bands(const lse_criterion *criterion, size_t design, uint8_t *passing,
                               lse_design_room room) {
    size_t count = criterion->environments;
    double least[LSE_MAX_ENVIRONMENTS], sure = 0, may = 0;
    bool all_sure = true, all_may = true;
    for (size_t j = 0; j < count; j++) {
        lse_limits costs = cell_costs(criterion, design * count + j, passing + j);
        least[j] = costs.low;
        room.outcome[j] = (lse_outcome){costs.high, criterion->weights[j]};
        sure += costs.low * criterion->weights[j];
        may += costs.high * criterion->weights[j];
        all_sure &= costs.low == 1;
        all_may &= costs.high == 1;
    }
    if (!lse_graded(criterion))
        return lse_verdict_of_mass(criterion, sure, all_sure,
                                   lse_worst_chance(may, all_may, criterion->eps));
    double upper = lse_worst_mean(room.outcome, count, criterion->eps);
    for (size_t j = 0; j < count; j++)
        room.outcome[j] = (lse_outcome){least[j], criterion->weights[j]};
    double lower = lse_worst_mean(room.outcome, count, criterion->eps);
    return lse_verdict_of_bounds(criterion, lower, upper,
                                 lse_eps_limit(room.outcome, count, criterion->alpha));
}
