#include "study/constraints.h"

#include "numeric/linalg.h"

#include <math.h>

/* Six parts that are each rounded to 0.1 miss their sum of 100 by at most this share. */
static const double WEIGHING = 0.003;

const lse_constraint *lse_setting_breaks(const lse_study *study, const double *setting,
                                         bool measured) {
    for (size_t k = 0; k < study->constraints; k++) {
        const lse_constraint *c = &study->constraint[k];
        double sum = lse_dot(c->weight, setting, study->design_factors), slack = c->rounding;
        for (size_t f = 0; measured && f < study->design_factors; f++)
            slack = fmax(slack, WEIGHING * fabs(c->weight[f]) *
                                    (study->factor[f].high - study->factor[f].low));
        if (!(sum >= c->low - slack && sum <= c->high + slack))
            return c;
    }
    return NULL;
}

bool lse_factor_is_tied(const lse_study *study, size_t factor) {
    for (size_t k = 0; factor < study->design_factors && k < study->constraints; k++)
        if (study->constraint[k].weight[factor] != 0)
            return true;
    return false;
}

bool lse_ties_make(lse_ties *ties, const lse_study *study, const double *fixed, lse_arena *arena) {
    *ties = (lse_ties){study, fixed, .trial = LSE_TAKE(arena, double, study->factors)};
    const lse_entry *entry = lse_whole(study)->written;
    for (size_t f = 0; f < study->design_factors; f++) {
        entry += f == entry->first_factor + entry->factors;
        if (lse_factor_is_tied(study, f)) {
            ties->entry[ties->count] = entry;
            ties->factor[ties->count++] = f;
        }
    }
    lse_polytope *polytope = &ties->polytope;
    if (!lse_polytope_reserve(polytope, ties->count, study->constraints, arena))
        return false;
    for (size_t i = 0; i < ties->count; i++) {
        const lse_factor *f = &study->factor[ties->factor[i]];
        double held = lse_held(ties->fixed, ties->factor[i]);
        polytope->side[i] =
            isnan(held)
                ? (lse_polytope_side){f->low, f->high, 1e-11 * fmax(fabs(f->low), fabs(f->high))}
                : (lse_polytope_side){held, held, 0};
        ties->range[i] = polytope->side[i].high - polytope->side[i].low;
    }
    for (size_t k = 0; k < study->constraints; k++) {
        const lse_constraint *c = &study->constraint[k];
        polytope->side[ties->count + k] = (lse_polytope_side){c->low, c->high, c->rounding};
        for (size_t i = 0; i < ties->count; i++)
            polytope->weight[k * ties->count + i] = c->weight[ties->factor[i]];
    }
    return true;
}

lse_polytope_side lse_ties_reach(const lse_ties *ties, const lse_constraint *constraint) {
    lse_polytope_side reach = {0};
    for (size_t i = 0; i < ties->count; i++) {
        double weight = constraint->weight[ties->factor[i]];
        lse_polytope_side side = ties->polytope.side[i];
        reach.low += weight * (weight > 0 ? side.low : side.high);
        reach.high += weight * (weight > 0 ? side.high : side.low);
    }
    return reach;
}
