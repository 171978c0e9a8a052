#include "present/profile.h"

#include "base/sort.h"

#include <math.h>
#include <string.h>

bool present_move_along(const lse_study *study, double *setting, size_t factor, double value,
                        lse_error *error) {
    double fixed[LSE_MAX_FACTORS];
    if (!lse_factor_is_tied(study, factor)) {
        setting[factor] = value;
        return true;
    }
    for (size_t f = 0; f < study->factors; f++)
        fixed[f] = lse_factor_is_tied(study, f) ? NAN : setting[f];
    fixed[factor] = lse_value_settable(study, factor, value);
    return lse_setting_constrain(study, setting, fixed, error);
}

static bool lies_along(const lse_study *study, const lse_row *row, const double *setting,
                       size_t factor) {
    for (size_t f = 0; f < study->factors; f++)
        if (f != factor && row->setting[f] != setting[f] &&
            (!study->factor[f].levels ||
             lse_value_snap(study, f, row->setting[f]) != lse_value_snap(study, f, setting[f])))
            return false;
    return true;
}

static void gather_readings(const lse_model *model, const double *setting, lse_slice *slice,
                            lse_slice_reading *reading) {
    const lse_rows *rows = lse_model_rows(model);
    size_t factor = slice->factor[0];
    for (const lse_row *row = rows->row; row < rows->row + rows->count; row++) {
        double value = lse_row_reading(row, lse_model_response(model)).value;
        if (row->status == LSE_ROW_OK && !isnan(value) &&
            lies_along(lse_model_study(model), row, setting, factor))
            reading[slice->readings++] = (lse_slice_reading){{row->setting[factor]}, value};
    }
    slice->reading = reading;
}

lse_slice *present_profile(const lse_model *model, const double *setting, size_t factor,
                           size_t points, double beta, lse_arena *memory, lse_error *error) {
    const lse_study *study = lse_model_study(model);
    const lse_factor *along = &study->factor[factor];
    bool listed = along->labels || (along->levels && along->levels <= points);
    size_t count = listed ? along->levels : points;
    LSE_SCRATCH(work);
    double *settings = LSE_TAKE(&work, double, (count * study->factors));
    size_t *order = LSE_TAKE(&work, size_t, count);
    lse_slice *slice = LSE_TAKE(memory, lse_slice, 1);
    double *value = LSE_TAKE(memory, double, count);
    lse_prediction *prediction = LSE_TAKE(memory, lse_prediction, count);
    lse_slice_reading *reading =
        LSE_TAKE(memory, lse_slice_reading, lse_model_rows(model)->measurements);
    if (work.failed || memory->failed)
        return LSE_NULL(LSE_NO_MEMORY(error));
    if (listed)
        lse_order_by(order, count, along->values);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        double *at = memcpy(settings + kept * study->factors, setting, study->factors * sizeof *at);
        double wanted = listed ? along->values[order[i]]
                               : lse_factor_from_unit(along, (double)i / (double)(count - 1));
        if (present_move_along(study, at, factor, wanted, NULL))
            value[kept++] = at[factor];
    }
    *slice = (lse_slice){{factor, LSE_NONE}, {kept, 1}, {value}, .prediction = prediction};
    gather_readings(model, setting, slice, reading);
    return lse_model_predict(model, settings, kept, beta, prediction, error) ? slice : NULL;
}
