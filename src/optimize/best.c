/* The best reading, which needs no model. */
#include "optimize/parts.h"

/* A set-point at the end of a range may be missed by this share of it. */
static const double NEAR_RANGE = 0.02;

bool lse_in_range(const lse_study *study, const double *setting) {
    for (size_t f = 0; f < study->factors; f++)
        if (fabs(lse_factor_to_unit(&study->factor[f], setting[f]) - 0.5) > 0.5 + NEAR_RANGE)
            return false;
    return !lse_setting_breaks(study, setting, true);
}

static bool beats(const lse_study *study, const lse_row *row, const lse_row *other) {
    lse_reading a = lse_row_reading(row, study->lead), b = lse_row_reading(other, study->lead);
    bool maximize = study->response[study->lead].aim != LSE_MINIMIZE;
    lse_censor worse = maximize ? LSE_LESS_THAN : LSE_MORE_THAN;
    if ((a.censor == worse) != (b.censor == worse))
        return b.censor == worse;
    if (a.value != b.value)
        return (a.value > b.value) == maximize;
    if (a.censor != b.censor)
        return b.censor == LSE_EXACT;
    /* Among equals the setting decides, so that the order of the rows does not. */
    return lse_compare_settings(row->setting, other->setting, study->factors) < 0;
}

static size_t scan(const lse_study *study, const lse_rows *rows, size_t *so_far) {
    size_t best = LSE_NONE;
    for (size_t i = 0; i < rows->count; i++) {
        if (rows->row[i].status != LSE_ROW_OK)
            continue;
        if (!isnan(lse_row_reading(&rows->row[i], study->lead).value) &&
            lse_in_range(study, rows->row[i].setting) &&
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
