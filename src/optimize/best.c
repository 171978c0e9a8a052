/* The best reading, which needs no model. */
#include "optimize/parts.h"

#include <math.h>

/* A set-point at the end of a range may be missed by this share of it. */
static const double NEAR_RANGE = 0.02;

/* Within every factor's range, and within the constraints. */
static bool in_range(const lse_study *study, const double *setting) {
    for (size_t f = 0; f < study->factors; f++)
        if (fabs(lse_factor_to_unit(&study->factor[f], setting[f]) - 0.5) > 0.5 + NEAR_RANGE)
            return false;
    return !lse_setting_breaks(study, setting, true);
}

lse_reading lse_goal_reading(const lse_study *study, const lse_row *row) {
    return study->goal.factor == LSE_NONE
               ? lse_row_reading(row, study->goal.response)
               : (lse_reading){.value = row->setting[study->goal.factor]};
}

bool lse_row_qualifies(const lse_study *study, const lse_row *row) {
    return row->status == LSE_ROW_OK && !isnan(lse_goal_reading(study, row).value) &&
           in_range(study, row->setting) && lse_row_meets_limits(study, row);
}

static bool beats(const lse_study *study, const lse_row *row, const lse_row *other) {
    lse_censor worse = study->goal.sign < 0 ? LSE_MORE_THAN : LSE_LESS_THAN;
    lse_reading own = lse_goal_reading(study, row), rival = lse_goal_reading(study, other);
    if ((own.censor == worse) != (rival.censor == worse))
        return rival.censor == worse;
    if (own.value != rival.value)
        return (own.value < rival.value) == (study->goal.sign < 0);
    if (own.censor != rival.censor)
        return rival.censor == LSE_EXACT;
    /* Among equals the setting decides, so that the order of the rows does not. */
    return lse_compare_settings(row->setting, other->setting, study->factors) < 0;
}

static size_t scan(const lse_study *study, const lse_rows *rows, size_t *so_far) {
    size_t best = LSE_NONE;
    for (size_t i = 0; i < rows->count; i++) {
        if (rows->row[i].status != LSE_ROW_OK)
            continue;
        if (lse_row_qualifies(study, &rows->row[i]) &&
            (best == LSE_NONE || beats(study, &rows->row[i], &rows->row[best])))
            best = i;
        if (so_far)
            *so_far++ = best;
    }
    return best;
}

size_t lse_best_row(const lse_study *study, const lse_rows *rows) {
    return scan(study, rows, NULL);
}

void lse_best_so_far(const lse_study *study, const lse_rows *rows, size_t *best) {
    scan(study, rows, best);
}
