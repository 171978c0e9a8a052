#include "optimize/limits.h"

#include "numeric/normal.h"
#include "optimize/improvement.h"

#include <math.h>

/* A setting is believed to pass where a trial has this chance. Single trials can show little more.
 */
static const double LIKELY_PASS = 0.8;

static lse_limits widened(const lse_study *study, size_t response) {
    lse_limits limits = lse_specification(study, &study->knobs, response);
    double eta = study->knobs.limit[response].eta;
    return (lse_limits){limits.low - eta, limits.high + eta};
}

static bool meets(const lse_study *study, size_t response, lse_reading reading) {
    return study->response[response].aim == LSE_PASS
               ? reading.value == 1
               : lse_reading_side(reading, widened(study, response)) == LSE_INSIDE;
}

bool lse_row_meets_limits(const lse_study *study, const lse_row *row) {
    for (size_t r = 0; r < study->responses; r++)
        if (lse_decides(&study->response[r]) && !meets(study, r, lse_row_reading(row, r)))
            return false;
    return true;
}

static bool was_missed(const lse_model *model) {
    const lse_data *data = lse_model_data(model);
    for (size_t i = 0; i < data->readings; i++)
        if (!meets(model->study, model->response,
                   lse_row_reading(&model->rows->row[data->reading[i].row], model->response)))
            return true;
    return false;
}

static double on_scale(const lse_model *model, double y) {
    double u = isinf(y) ? y * model->scale.unit : lse_to_standard(&model->scale, y);
    return isinf(u) ? u : lse_warp_apply(&model->ensemble.best->pools.warp, u);
}

bool lse_limits_gather(const lse_model *model, lse_search_limits *limits, lse_arena *arena) {
    const lse_study *study = model->study;
    for (size_t r = 0; r < study->responses; r++) {
        const lse_model *own = lse_model_of(model, r);
        const lse_response *response = &study->response[r];
        if (!lse_decides(response))
            continue;
        if (!own->informed) {
            limits->blind |= was_missed(own);
            continue;
        }
        lse_surrogate *surrogate = LSE_TAKE(arena, lse_surrogate, 1);
        if (!surrogate || !lse_surrogate_of(surrogate, &own->ensemble, arena))
            return false;
        lse_limits ends = widened(study, r);
        double one = on_scale(own, ends.low), other = on_scale(own, ends.high);
        limits->limit[limits->count] = (lse_search_limit){
            surrogate, fmin(one, other), fmax(one, other),
            lse_counts_parts(response) ? own->ensemble.best->noise : 0,
            response->aim == LSE_PASS ? lse_normal_quantile(LIKELY_PASS) : sqrt(study->knobs.beta)};
        limits->count += isfinite(one) || isfinite(other);
    }
    return true;
}

bool lse_limits_log_chances(const lse_search_limits *limits, lse_points points, double *chances) {
    LSE_SCRATCH(arena);
    double unused;
    for (size_t i = 0; i < points.count; i++)
        chances[i] = 0;
    for (const lse_search_limit *l = limits->limit; l < limits->limit + limits->count; l++) {
        lse_track track;
        if (!lse_track_reserve(&track, l->model, l->noise, 0, 0, &arena))
            return false;
        for (size_t i = 0; i < points.count; i++) {
            lse_track_predict(&track, (lse_points){0, 0, points.at},
                              lse_points_slice(points, i, 1));
            chances[i] += lse_log_chance(l->low, l->high, track.mean,
                                         lse_track_deviation(&track, 0), &unused);
        }
    }
    return true;
}
