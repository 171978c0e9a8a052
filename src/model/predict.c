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
    if (model->scale.transform == LSE_PROBIT)
        noise = sqrt(y * (model->scale.range[1] - y) / lse_usual_trials(lse_model_data(model)));
    else
        noise *= lse_standard_step(&model->scale, y);
    double one = lse_model_value(model, mean - reach), other = lse_model_value(model, mean + reach);
    /* A chance is flat at its ends, where a slope would hide the doubt. */
    double spread =
        model->scale.transform == LSE_PROBIT
            ? fabs(lse_model_value(model, mean + 2 * sd) - lse_model_value(model, mean - 2 * sd)) /
                  4
            : sd * lse_model_slope(model, mean);
    return (lse_prediction){
        .mean = y, .sd = spread, .low = fmin(one, other), .high = fmax(one, other), .noise = noise};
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

static double modelled(const lse_model *model, double y) {
    return lse_model_about(model)->log ? log(y) : y;
}

/* The stretch that the readings and the threshold cover, on the modelled scale. */
static lse_limits seen(const lse_model *model) {
    const lse_data *data = lse_model_data(model);
    lse_limits span = {INFINITY, -INFINITY};
    if (isfinite(model->limits.low) || isfinite(model->limits.high))
        span.low = span.high = modelled(model, lse_from_standard(&model->scale, 0));
    for (size_t r = 0; r < data->readings; r++) {
        const lse_row *row = &model->rows->row[data->reading[r].row];
        double value = modelled(model, lse_row_reading(row, model->response).value);
        span.low = fmin(span.low, value);
        span.high = fmax(span.high, value);
    }
    return span;
}

bool lse_model_doubts(const lse_model *model, const lse_row *row) {
    const lse_response *response = lse_model_about(model);
    lse_reading reading = lse_row_reading(row, model->response);
    if (row->status != LSE_ROW_OK || isnan(reading.value) || reading.censor != LSE_EXACT ||
        lse_model_data(model)->readings < 2)
        return false;
    lse_limits span = seen(model);
    double value = modelled(model, reading.value), width = span.high - span.low;
    if (!lse_model_informed(model))
        return !response->pass_fail && width > 0 &&
               (value > span.high + 8 * width || value < span.low - 8 * width);
    lse_prediction p;
    if (!lse_model_predict(model, row->setting, 1, 0, &p, NULL))
        return false;
    if (response->pass_fail) /* a single trial is not questioned: rare failures are the point */
        p.noise = 0.5 / sqrt(fmax(reading.trials, 1));
    double spread = hypot(p.sd, fmax(p.noise, reading.sd)) / (response->log ? p.mean : 1);
    /* A very sure model is often off by many deviations and still by next to nothing. */
    return fabs(value - modelled(model, p.mean)) > fmax(5 * spread, 0.2 * width);
}
