#include "reliability/posed.h"

#include "numeric/vector.h"

#include <math.h>

enum { MOST_PIVOTS = 4096 };

/* A verdict is tested again if the study's answer rests on it: an H, or an L with doubtful cells.
 */
static bool is_narrow(const lse_planner *planner, size_t design) {
    size_t environments = planner->study->environments;
    lse_class verdict = planner->verdicts->design[design].verdict;
    if (planner->study->find != LSE_FIND_ALL)
        return design == planner->verdicts->named;
    return verdict == LSE_RELIABLE ||
           (verdict == LSE_UNRELIABLE && memchr(planner->verdicts->passing + design * environments,
                                                LSE_MAYBE_PASSING, environments));
}

/* Weighs the designs by their prospects. Where the goal is a response, part of the doubt about a
 * rival is whether it is better than the named design. */
static bool weigh(lse_planner *planner, lse_posed *posed) {
    const lse_study *study = planner->study;
    size_t count = posed->falls.designs, named = planner->verdicts->named;
    for (size_t i = 0; i < planner->counted_count; i++)
        posed->falls.interest[i] = planner->prospect[posed->designs[i]].interest;
    if (study->find != LSE_FIND_BEST || study->goal.response == LSE_NONE || named == LSE_NONE)
        return true;
    lse_pivots *goal = &posed->pivots[posed->margins.parts++];
    if (!lse_rival_pivots(goal, &planner->criterion, study->goal.response, posed->designs, count,
                          named, &planner->scratch))
        return false;
    for (size_t i = 0; i < planner->counted_count; i++) {
        double better = planner->prospect[posed->designs[i]].better,
               *chance = &posed->falls.chance[i];
        double of_goal = better * (1 - better),
               share = of_goal / (of_goal + *chance * (1 - *chance));
        for (lse_pivots *own = posed->pivots; own < goal; own++)
            own->share[i] *= 1 - share;
        goal->share[i] = share;
        posed->falls.smooth[i] += share * (1 - posed->falls.smooth[i]);
        *chance *= better;
    }
    return true;
}

/* They depend on neither the open cells nor the planned ones. Their shares are the caller's own. */
static bool take_pivots(lse_planner *planner, const size_t *designs, size_t count,
                        lse_pivots *pivots) {
    lse_kept_pivots *kept = planner->kept;
    if (!kept)
        return lse_find_pivots(pivots, &planner->criterion, designs, count, &planner->scratch);
    if (!kept->pivots->first &&
        !lse_find_pivots(kept->pivots, &planner->criterion, designs, count, &kept->arena))
        return false;
    for (size_t i = 0; i < planner->criterion.count; i++) {
        pivots[i] = kept->pivots[i];
        pivots[i].share = lse_arena_copy(&planner->scratch, pivots[i].share, count, sizeof(double));
    }
    return !planner->scratch.failed;
}

bool lse_pose(lse_planner *planner, size_t most, lse_posed *posed) {
    size_t each = lse_least(planner->study->environments, LSE_MAX_PIVOTS);
    most = lse_least(MOST_PIVOTS / each, most);
    size_t *designs = LSE_TAKE(&planner->scratch, size_t, most);
    /* However many designs are undecided, a wrong verdict must have a chance to be tested. */
    if (!designs || !lse_count_designs(
                        planner, most - lse_sample_designs(planner, is_narrow, most / 4, designs)))
        return LSE_NO_MEMORY(planner->error);
    size_t count = planner->counted_count;
    posed->designs = memcpy(designs, planner->counted, count * sizeof *designs);
    count += lse_sample_designs(planner, is_narrow, most - count, designs + count);
    /* Zeta is allowed for each undecided design, and every counted one has two parts. */
    double share = (double)planner->counted_count / (double)lse_most(2 * count, 1);
    posed->margins = (lse_margins_problem){.model = planner->model,
                                           .beta = planner->criterion.beta,
                                           .parts = planner->criterion.count,
                                           .pivots = posed->pivots,
                                           .falls = &posed->falls,
                                           .undecided = planner->counted_count,
                                           .zeta = planner->verdicts->knobs.zeta * share};
    if (!take_pivots(planner, designs, count, posed->pivots) ||
        !lse_falls_init(&posed->falls, &planner->criterion, designs, count, &planner->scratch) ||
        !weigh(planner, posed))
        return LSE_NO_MEMORY(planner->error);
    for (size_t i = 0; i < planner->planned_count; i++)
        lse_falls_assume(&posed->falls, planner->planned[i]);
    return true;
}

size_t *lse_posed_shortlist(lse_planner *planner, const lse_posed *posed, size_t most,
                            size_t *count) {
    size_t environments = planner->study->environments, parts = posed->margins.parts, total = 0;
    size_t size = environments * (planner->model->tolerances->grid.variants + 1);
    size_t *cells =
        LSE_TAKE(&planner->scratch, size_t, (parts * posed->falls.designs * LSE_MAX_PIVOTS));
    if (!cells)
        return LSE_NULL(LSE_NO_MEMORY(planner->error));
    for (const lse_pivots *own = posed->pivots; own < posed->pivots + parts; own++)
        for (const size_t *point = own->point; point < own->point + own->first[own->designs];
             point++)
            cells[total++] = *point / size * environments + *point % environments;
    return lse_shortlist(planner, most, planner->planned_count, cells, total, count);
}
