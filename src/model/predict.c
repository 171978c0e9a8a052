/* Predictions in the response's own unit. */
#include "model/model.h"

#include "model/coordinates.h"
#include "numeric/vector.h"

#include <math.h>

double lse_model_value(const lse_model *model, double t) {
    return lse_from_standard(&model->scale, lse_unwarped(&model->ensemble.best->pools.warp, t));
}

double lse_model_slope(const lse_model *model, double t) {
    const lse_warp *warp = &model->ensemble.best->pools.warp;
    return lse_standard_step(&model->scale, lse_model_value(model, t)) /
           lse_warp_slope(warp, lse_unwarped(warp, t));
}

bool lse_model_noisy(const lse_model *model) {
    const lse_model_options *options = &model->study->model;
    /* On the warped scale, where a few huge readings do not dwarf it. */
    return sqrt(model->noisy->noise) > (options->fit ? 0.005 : 0.02 * options->sigma_f);
}

/* From moments on the best fit's warped scale. With a warp or `log`, the mean is the median. */
static lse_prediction prediction_of(const lse_model *model, double mean, double sd, double beta) {
    double u = lse_unwarped(&model->ensemble.best->pools.warp, mean), reach = sqrt(beta) * sd;
    double y = lse_from_standard(&model->scale, u), noise = lse_member_noise(model->noisy, u);
    double one = lse_model_value(model, mean - reach), other = lse_model_value(model, mean + reach);
    return (lse_prediction){.mean = y,
                            .sd = sd * lse_model_slope(model, mean),
                            .low = fmin(one, other),
                            .high = fmax(one, other),
                            .noise = noise * lse_standard_step(&model->scale, y)};
}

lse_prediction lse_model_cell(const lse_model *model, size_t cell, double beta) {
    if (!model->posterior.mean) {
        double setting[LSE_MAX_FACTORS];
        lse_prediction prediction = {NAN, NAN, NAN, NAN, NAN};
        lse_cell_setting(model->study, cell, setting);
        lse_model_predict(model, setting, 1, beta, &prediction, NULL);
        return prediction;
    }
    return prediction_of(model, model->posterior.mean[cell], model->posterior.sd[cell], beta);
}

bool lse_model_predict(const lse_model *model, const double *settings, size_t count, double beta,
                       lse_prediction *predictions, lse_error *error) {
    LSE_SCRATCH(scratch);
    double *room = LSE_TAKE(&scratch, double, (count * model->study->factors));
    lse_moments moments = {LSE_TAKE(&scratch, double, count), LSE_TAKE(&scratch, double, count)};
    bool done =
        room && moments.mean && moments.spread &&
        lse_ensemble_predict(&model->ensemble,
                             lse_settings_points(model->study, settings, count, room), moments);
    for (size_t i = 0; done && i < count; i++)
        predictions[i] = prediction_of(model, moments.mean[i], moments.spread[i], beta);
    return done || LSE_NO_MEMORY(error);
}

/* The stretch that the readings and the threshold cover, on the modelled scale. */
static lse_limits seen(const lse_model *model) {
    const lse_study *study = model->study;
    lse_limits span = {INFINITY, -INFINITY};
    if (!lse_study_has_goal(study))
        span.low = span.high = model->scale.centre;
    for (size_t i = 0; i < model->rows->count; i++) {
        const lse_row *row = &model->rows->row[i];
        if (row->status != LSE_ROW_OK)
            continue;
        span.low = fmin(span.low, lse_modelled(study, row->value));
        span.high = fmax(span.high, lse_modelled(study, row->value));
    }
    return span;
}

bool lse_model_doubts(const lse_model *model, const lse_row *row) {
    const lse_study *study = model->study;
    if (row->status != LSE_ROW_OK || row->censor != LSE_EXACT || model->rows->measurements < 2)
        return false;
    lse_limits span = seen(model);
    double value = lse_modelled(study, row->value), width = span.high - span.low;
    if (!lse_model_informed(model))
        return width > 0 && (value > span.high + 8 * width || value < span.low - 8 * width);
    lse_prediction p;
    if (!lse_model_predict(model, row->setting, 1, 0, &p, NULL))
        return false;
    double spread = hypot(p.sd, fmax(p.noise, row->sd)) / (study->response->log ? p.mean : 1);
    /* A very sure model is often off by many deviations and still by next to nothing. */
    return fabs(value - lse_modelled(study, p.mean)) > fmax(5 * spread, 0.2 * width);
}
