/* Judging a design by the quantiles of its draws of F. */
#include "reliability/draws_of_f.h"

#include "numeric/vector.h"

#include <math.h>

/* The value that is greatest once `skip` values are set aside; with sign -1, the least. Masses take
 * few distinct values, so peeling those off one by one is quicker than sorting. */
LSE_VECTORISED static double extreme(const double *values, size_t count, size_t skip, double sign) {
    double last = INFINITY;
    for (size_t passed = 0; passed <= skip;) {
        double next = -INFINITY;
#pragma omp simd reduction(max : next)
        for (size_t k = 0; k < count; k++) {
            double value = sign * values[k] < last ? sign * values[k] : -INFINITY;
            next = value > next ? value : next;
        }
        passed = 0;
#pragma omp simd reduction(+ : passed)
        for (size_t k = 0; k < count; k++)
            passed += sign * values[k] < next ? 0U : 1U;
        last = next;
    }
    return sign * last;
}

static double exact_margin(const lse_criterion *criterion, lse_design_room room, size_t draw) {
    lse_draw_outcomes(criterion, room, draw);
    return fmax(lse_eps_limit(room.outcome, criterion->environments, criterion->alpha), -1);
}

/* The eps up to which all but `skip` draws stay reliable. Each draw begins with a bound from below,
 * and only those that could be among the least get their exact value. */
static double graded_margin(const lse_criterion *criterion, const lse_design_misses *misses,
                            size_t skip, lse_design_room room) {
    double margin[LSE_MOST_DRAWS], allowed = 1 - criterion->alpha - LSE_TIE;
    bool exact[LSE_MOST_DRAWS];
    for (size_t k = 0; k < criterion->draws; k++) {
        margin[k] = misses->mass[k] >= allowed ? -1
                    : misses->most[k] < allowed
                        ? 2
                        : 2 * (allowed - misses->mass[k]) / (misses->most[k] - misses->least[k]);
        exact[k] = margin[k] == -1 || margin[k] == 2;
    }
    double least = extreme(margin, criterion->draws, skip, -1), greatest = least;
    for (size_t round = 0; round < 2 && least >= 0; round++) {
        for (size_t k = 0; k < criterion->draws; k++)
            if (!exact[k] && margin[k] <= least) {
                exact[k] = true;
                greatest = fmax(greatest, margin[k] = exact_margin(criterion, room, k));
            }
        least = greatest;
    }
    least = least < 0 ? least : extreme(margin, criterion->draws, skip, -1);
    return least < 0 ? NAN : least;
}

/* Whether both bounds read the design's cells in the same way, which saves half the work. */
static bool bounds_alike(const lse_criterion *criterion, size_t design) {
    size_t count = criterion->environments;
    for (size_t cell = design * count; cell < (design + 1) * count; cell++)
        if (lse_cell_facts(criterion, cell))
            return false;
    return !lse_allows_shortfall(criterion);
}

static lse_verdict judge_graded(const lse_criterion *criterion, size_t design, size_t skip,
                                lse_design_room room) {
    lse_design_misses misses;
    double f[LSE_MOST_DRAWS];
    lse_sum_misses(criterion, LSE_FOR_LOWER, design, room, &misses, NULL);
    lse_draws_of_f(criterion, &misses, room, f);
    double lower = extreme(f, criterion->draws, skip, -1),
           margin = graded_margin(criterion, &misses, skip, room);
    if (!bounds_alike(criterion, design)) {
        lse_sum_misses(criterion, LSE_FOR_UPPER, design, room, &misses, NULL);
        lse_draws_of_f(criterion, &misses, room, f);
    }
    return lse_verdict_of_bounds(criterion, lower, extreme(f, criterion->draws, skip, 1), margin);
}

/* Every cell passes or fails whole, so F falls with the mass that fails. */
static lse_verdict judge_sharp(const lse_criterion *criterion, size_t design, size_t skip,
                               uint8_t *passing, lse_design_room room) {
    lse_design_misses misses;
    double doubted[LSE_MAX_ENVIRONMENTS], apart[LSE_MAX_ENVIRONMENTS], *failed = doubted;
    lse_sum_misses(criterion, LSE_FOR_LOWER, design, room, &misses, doubted);
    double most = extreme(misses.mass, criterion->draws, skip, 1);
    if (!bounds_alike(criterion, design))
        lse_sum_misses(criterion, LSE_FOR_UPPER, design, room, &misses, failed = apart);
    for (size_t j = 0; j < criterion->environments; j++)
        passing[j] = (size_t)doubted[j] <= skip                    ? LSE_SURELY_PASSING
                     : (size_t)failed[j] + skip < criterion->draws ? LSE_MAYBE_PASSING
                                                                   : LSE_NOT_PASSING;
    return lse_verdict_of_mass(
        criterion, lse_passing_mass(most), most == 0,
        lse_f_of_mass(criterion, extreme(misses.mass, criterion->draws, skip, -1)));
}

/* The draws cannot show a chance smaller than one in their number. Past that, bands take over. */
static lse_verdict widen_by_bands(const lse_criterion *criterion, size_t design, lse_verdict drawn,
                                  uint8_t *passing, lse_design_room room) {
    uint8_t by_bands[LSE_MAX_ENVIRONMENTS];
    lse_verdict banded = lse_judge_by_bands(criterion, design, by_bands, room);
    for (size_t j = 0; j < criterion->environments; j++)
        passing[j] = passing[j] == by_bands[j] ? passing[j] : LSE_MAYBE_PASSING;
    bool margin = !isnan(drawn.eps_margin) && !isnan(banded.eps_margin);
    return lse_verdict_of_bounds(criterion, fmin(drawn.lower, banded.lower),
                                 fmax(drawn.upper, banded.upper),
                                 margin ? fmin(drawn.eps_margin, banded.eps_margin) : NAN);
}

static lse_verdict judge_by_draws(const lse_criterion *criterion, size_t design, uint8_t *passing,
                                  lse_design_room room) {
    size_t draws = criterion->draws;
    size_t skip = lse_least((size_t)(lse_allowed_error(criterion) * (double)draws), draws / 2 - 1);
    lse_verdict verdict;
    if (lse_graded(criterion)) {
        lse_criterion marking = lse_marking(criterion);
        judge_sharp(&marking, design, skip, passing, room);
        verdict = judge_graded(criterion, design, skip, room);
    } else {
        verdict = judge_sharp(criterion, design, skip, passing, room);
    }
    return skip ? verdict : widen_by_bands(criterion, design, verdict, passing, room);
}

lse_verdict lse_judge_design(const lse_criterion *criterion, size_t design, uint8_t *passing,
                             lse_design_room room) {
    uint8_t unwanted[LSE_MAX_ENVIRONMENTS];
    return (criterion->draws ? judge_by_draws : lse_judge_by_bands)(
        criterion, design, passing ? passing : unwanted, room);
}
