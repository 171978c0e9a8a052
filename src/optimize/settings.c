/* The distinct settings of the failed or the pending runs. */
#include "optimize/parts.h"

#include "log/results.h"

#include <stdlib.h>
#include <string.h>

static int compare_settings(const void *left, const void *right, void *factors) {
    return lse_compare_settings(left, right, *(const size_t *)factors);
}

static lse_row_status standing(const lse_study *study, const lse_row *row) {
    if (row->status == LSE_ROW_EXCLUDED)
        return row->status;
    lse_row_status status = LSE_ROW_OK;
    for (size_t r = 0; r < study->responses; r++) {
        if (study->response[r].aim == LSE_RECORDED)
            continue;
        if (lse_row_reading(row, r).failed)
            return LSE_ROW_FAILED;
        status = lse_row_expects(row, r) ? LSE_ROW_PENDING : status;
    }
    return status;
}

bool lse_gather_settings(const lse_study *study, const lse_rows *rows, lse_row_status status,
                         const double *more, size_t more_count, lse_settings *settings,
                         lse_arena *arena) {
    size_t factors = study->factors, size = factors * sizeof(double), count = more_count;
    for (size_t i = 0; i < rows->count; i++)
        count += standing(study, &rows->row[i]) == status;
    double *setting = lse_arena_take(arena, count, size), *at = lse_arena_take(arena, count, size);
    if (arena->failed)
        return false;
    if (more_count)
        memcpy(setting, more, more_count * size);
    for (size_t i = 0, next = more_count; i < rows->count; i++)
        if (standing(study, &rows->row[i]) == status)
            memcpy(setting + next++ * factors, rows->row[i].setting, size);
    qsort_r(setting, count, size, compare_settings, &factors);
    size_t distinct = 0;
    for (const double *next = setting; next < setting + count * factors; next += factors)
        if (!distinct || compare_settings(setting + (distinct - 1) * factors, next, &factors))
            memmove(setting + distinct++ * factors, next, size);
    *settings =
        (lse_settings){distinct, setting, lse_settings_points(study, setting, distinct, at)};
    return true;
}

/* No suggestion lies within this share of every continuous range from a failed run. */
static const double FAILURE_RADIUS = 0.02;

void lse_domain_close_failed(lse_domain *domain, const lse_goal *goal) {
    for (size_t i = 0; i < goal->failed.count; i++)
        lse_domain_close(domain, goal->failed.setting + i * goal->study->factors, FAILURE_RADIUS);
}
