#include "run/stays/visits.h"

#include "base/sort.h"
#include "model/coordinates.h"
#include "space/domain.h"

#include <math.h>

/* Nearer than this share of a range, two values count as hardly different. */
static const double NEAR = 0.05;
/* Among more runs at one setting of the slow factors, no repeat is looked for. */
enum { MOST_COMPARED = 256 };

static size_t visits_end(lse_visits visits) {
    return visits.rows->count + visits.request->running_count;
}

/* NULL for an excluded row. */
static const double *visit(lse_visits visits, size_t i) {
    if (i >= visits.rows->count)
        return visits.request->running + (i - visits.rows->count) * visits.study->factors;
    return visits.rows->row[i].status == LSE_ROW_EXCLUDED ? NULL : visits.rows->row[i].setting;
}

const double *lse_visits_last(lse_visits visits) {
    return visits.request->running_count ? visit(visits, visits_end(visits) - 1)
                                         : lse_run_before(visits.rows);
}

size_t lse_visits_count(lse_visits visits, const lse_slow *slow, const double *setting) {
    size_t count = 0;
    for (size_t i = 0; i < visits_end(visits); i++)
        count += visit(visits, i) && !lse_slow_moves(visits.study, slow, visit(visits, i), setting);
    return count;
}

/* From the middle if `other` is NULL. */
static double squared_distance(const lse_factor *factor, double value, const double *other) {
    double step = factor->labels ? other && *other != value
                                 : lse_factor_to_unit(factor, value) -
                                       (other ? lse_factor_to_unit(factor, *other) : 0.5);
    return step * step + NEAR * NEAR;
}

/* The nearest runs count most. The terms are rounded so that their sum is exact in any order. */
double lse_visits_novelty(lse_visits visits, const bool *held, const double *setting) {
    double novelty = 0;
    for (size_t f = 0; f < visits.study->factors; f++) {
        const lse_factor *factor = &visits.study->factor[f];
        double nearness = 0;
        for (size_t i = 0; held[f] && i < visits_end(visits); i++)
            if (visit(visits, i))
                nearness += ceil(1e4 / squared_distance(factor, setting[f], visit(visits, i) + f));
        if (held[f])
            novelty +=
                log(nearness > 0 ? 1e4 / nearness : squared_distance(factor, setting[f], NULL)) / 2;
    }
    return novelty;
}

static bool can_repeat(lse_visits visits, const lse_row *row) {
    const lse_study *study = visits.study;
    for (size_t f = 0; f < study->factors; f++)
        if (lse_value_settable(study, f, row->setting[f]) != row->setting[f])
            return false;
    const bool *barred = study->cells ? visits.request->barred : NULL;
    return row->status == LSE_ROW_OK && !lse_setting_breaks(study, row->setting, false) &&
           !(barred && barred[lse_setting_cell(study, row->setting, NULL)]);
}

static bool comes_first(const lse_study *study, const lse_row *a, const lse_row *b) {
    int order = lse_compare((double)a->run, (double)b->run);
    return (order ? order : lse_compare_settings(a->setting, b->setting, study->factors)) < 0;
}

const double *lse_visits_anchor(lse_visits visits, const double *fixed) {
    const double *seen[MOST_COMPARED];
    const lse_row *first = NULL;
    for (size_t i = 0, count = 0; i < visits_end(visits); i++) {
        const double *setting = visit(visits, i);
        if (!setting || !lse_setting_agrees(visits.study, setting, fixed))
            continue;
        for (size_t j = 0; j < count; j++)
            if (lse_setting_agrees(visits.study, setting, seen[j]))
                return NULL;
        if (count == MOST_COMPARED)
            return NULL;
        seen[count++] = setting;
        const lse_row *row = i < visits.rows->count ? &visits.rows->row[i] : NULL;
        if (row && can_repeat(visits, row) && (!first || comes_first(visits.study, row, first)))
            first = row;
    }
    return first ? first->setting : NULL;
}

bool lse_visits_unchecked(lse_visits visits, const double **setting, lse_error *error) {
    *setting = NULL;
    if (!visits.study->costs.slow_count || visits.rows->pending || visits.request->running_count)
        return true;
    lse_spending *spending = lse_spending_of(visits.study, visits.rows, error);
    if (!spending)
        return false;
    for (size_t i = 0; !*setting && !spending->returned && i < spending->runs; i++) {
        const lse_row *row = &visits.rows->row[spending->order[i]];
        if (can_repeat(visits, row) &&
            lse_change_cost(visits.study, spending->last, row->setting) > 0)
            *setting = row->setting;
    }
    lse_spending_free(spending);
    return true;
}
