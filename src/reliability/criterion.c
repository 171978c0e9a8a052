#include "reliability/criterion.h"

#include "numeric/normal.h"

#include <math.h>

size_t lse_requirement_index(const lse_criterion *criterion, size_t response) {
    size_t i = 0;
    while (criterion->requirement[i].response != response)
        i++;
    return i;
}

uint8_t lse_cell_facts(const lse_criterion *criterion, size_t cell) {
    uint8_t facts = 0;
    for (size_t i = 0; i < criterion->count; i++)
        facts |= criterion->requirement[i].facts[cell];
    return facts;
}

bool lse_graded(const lse_criterion *criterion) {
    bool graded = criterion->tolerances != NULL;
    for (size_t i = 0; i < criterion->count; i++)
        graded |= criterion->requirement[i].parts;
    return graded;
}

bool lse_allows_shortfall(const lse_criterion *criterion) {
    for (const lse_requirement *r = criterion->requirement;
         r < criterion->requirement + criterion->count; r++)
        if (r->strict.low != r->lenient.low || r->strict.high != r->lenient.high)
            return true;
    return false;
}

lse_criterion lse_as_set(const lse_criterion *criterion) {
    lse_criterion exact = *criterion;
    exact.tolerances = NULL;
    exact.kept[0] = exact.kept[1] = NULL;
    return exact;
}

lse_criterion lse_marking(const lse_criterion *criterion) {
    lse_criterion marking = lse_as_set(criterion);
    for (lse_requirement *r = marking.requirement; r < marking.requirement + marking.count; r++) {
        r->strict.low += r->bar;
        r->lenient.low += r->bar;
        r->bar = 0;
        r->parts = false;
    }
    return marking;
}

double lse_allowed_error(const lse_criterion *criterion) {
    return lse_normal_cdf(-sqrt(criterion->beta)) / (criterion->shifted ? 2 : 1);
}

double lse_parts_inside(const lse_criterion *criterion, const lse_requirement *requirement) {
    double needed = criterion->alpha + criterion->eps / 2;
    return requirement->parts ? lse_normal_quantile(fmin(needed, fmax(criterion->alpha, 0.99))) : 0;
}

lse_design_room lse_design_room_take(const lse_criterion *criterion, lse_arena *arena) {
    size_t count = criterion->environments;
    return (lse_design_room){
        LSE_TAKE(arena, lse_outcome, count),
        LSE_TAKE(arena, double, (lse_graded(criterion) ? count * criterion->draws : 0))};
}

lse_verdict lse_verdict_of_bounds(const lse_criterion *criterion, double lower, double upper,
                                  double eps_margin) {
    /* eta can lift the lower bound past what the strict limits allow. */
    upper = fmax(upper, lower);
    lse_class verdict = lse_exceeds(lower, criterion->alpha)   ? LSE_RELIABLE
                        : lse_exceeds(upper, criterion->alpha) ? LSE_UNDECIDED
                                                               : LSE_UNRELIABLE;
    return (lse_verdict){verdict, lower, upper, eps_margin, LSE_BY_MODEL, 0};
}

lse_verdict lse_verdict_of_mass(const lse_criterion *criterion, double mass, bool all,
                                double upper) {
    double alpha = criterion->alpha;
    double margin = all ? 2 : lse_exceeds(mass, alpha) ? 2 * (mass - alpha) : NAN;
    return lse_verdict_of_bounds(criterion, lse_worst_chance(mass, all, criterion->eps), upper,
                                 margin);
}
