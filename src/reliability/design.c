#include "reliability/design.h"

#include "base/sort.h"
#include "reliability/blame.h"
#include "reliability/draws_of_f.h"
#include "reliability/standing.h"

enum { MOST_DOUBTED = 3 };
/* A share of the failures that alpha allows, which is as good as none. */
static const double TRIFLE = 0.02;

static lse_grounds grounds_of(const lse_criterion *criterion, size_t design, lse_class verdict,
                              const uint8_t *passing, lse_design_room room) {
    size_t count = criterion->environments, first = design * count, sure = 0;
    if (verdict == LSE_RELIABLE)
        return LSE_BY_MODEL;
    uint8_t facts = 0;
    for (size_t cell = first; cell < first + count; cell++) {
        sure += passing[cell - first] == LSE_SURELY_PASSING;
        facts |= lse_cell_facts(criterion, cell);
    }
    lse_criterion other = lse_as_set(criterion);
    if (criterion->tolerances &&
        lse_judge_design(&other, design, NULL, room).verdict == LSE_RELIABLE)
        return LSE_BY_TOLERANCE;
    bool scatters = false;
    for (size_t i = 0; i < other.count; i++)
        scatters |= other.requirement[i].parts && other.requirement[i].bar == 0;
    if (sure == count)
        return scatters ? LSE_BY_SCATTER : LSE_NOT_ALL_AT_ONCE;
    other = *criterion;
    other.ignored = LSE_FAILS | LSE_MAY_FAIL;
    if (facts & other.ignored && lse_judge_design(&other, design, NULL, room).verdict != verdict)
        return LSE_BY_FAILURES;
    return facts & LSE_DISPUTED && verdict == LSE_UNDECIDED ? LSE_AWAITS_REPLICATE : LSE_BY_MODEL;
}

/* Far from its readings, any response may well fail. Among many responses such doubts would
 * multiply into an L with no evidence behind it. So the upper bound of an L counts only those most
 * to blame, and any other that surely costs the design something. `order` has the most blamed last.
 */
static double upper_by_evidence(const lse_criterion *criterion, const size_t *order, size_t design,
                                lse_design_room room) {
    lse_criterion some = *criterion;
    some.kept[0] = some.kept[1] = NULL;
    lse_criterion one = some;
    some.count = 0;
    one.count = 1;
    double upper = 1;
    for (size_t i = criterion->count; i-- > 0 && lse_exceeds(upper, criterion->alpha);) {
        one.requirement[0] = criterion->requirement[order[i]];
        if (some.count >= MOST_DOUBTED &&
            lse_judge_design(&one, design, NULL, room).upper > 1 - TRIFLE * (1 - criterion->alpha))
            continue;
        some.requirement[some.count++] = one.requirement[0];
        upper = some.count < MOST_DOUBTED ? 1 : lse_judge_design(&some, design, NULL, room).upper;
    }
    return upper;
}

lse_verdict lse_verdict_of(const lse_criterion *criterion, size_t design, uint8_t *passing,
                           uint8_t *limiting, lse_design_room room) {
    double blame[LSE_MAX_RESPONSES];
    size_t order[LSE_MAX_RESPONSES];
    lse_share_blame(criterion, design, blame, limiting);
    lse_order_by(order, criterion->count, blame);
    lse_verdict verdict = lse_judge_design(criterion, design, passing, room);
    if (verdict.verdict == LSE_UNRELIABLE && criterion->count > MOST_DOUBTED)
        verdict = lse_verdict_of_bounds(criterion, verdict.lower,
                                        upper_by_evidence(criterion, order, design, room),
                                        verdict.eps_margin);
    verdict.grounds = grounds_of(criterion, design, verdict.verdict, passing, room);
    verdict.limited_by = criterion->requirement[order[criterion->count - 1]].response;
    return verdict;
}

lse_outlook lse_outlook_of(const lse_model *model, const lse_criterion *criterion,
                           const lse_knobs *knobs, lse_verdict verdict, size_t design,
                           lse_design_room room) {
    uint64_t failing[LSE_MOST_DRAWS / 64];
    size_t failures = lse_failing_draws(criterion, LSE_AS_STATED, design, room, failing);
    lse_outlook outlook = {.p_reliable = 1 - (double)failures / (double)criterion->draws,
                           .worst_mean = lse_worst_case_mean(model, knobs, design, room.outcome),
                           .exact = verdict,
                           .worst = lse_worst_of(model, knobs, verdict, design)};
    if (criterion->tolerances) {
        lse_criterion exact = lse_as_set(criterion);
        outlook.exact = lse_judge_design(&exact, design, NULL, room);
        outlook.exact.limited_by = verdict.limited_by;
    }
    return outlook;
}
