/* Predictions in the response's own unit. */
#include "model/model.h"

#include "base/sort.h"
#include "model/coordinates.h"
#include "numeric/normal.h"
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

/* For a new lot, from an average one's moments on the best fit's warped scale. With a warp or
 * `log`, the mean is the median. */
static lse_prediction prediction_of(const lse_model *model, double mean, double sd, double beta) {
    const lse_warp *warp = &model->ensemble.best->pools.warp;
    const lse_scale *scale = &model->scale;
    sd = hypot(sd, model->ensemble.apart);
    double u = lse_unwarped(warp, mean), reach = sqrt(beta) * sd, y = lse_from_standard(scale, u);
    double one = lse_model_value(model, mean - reach), other = lse_model_value(model, mean + reach);
    lse_prediction p = {y, sd * lse_model_slope(model, mean), fmin(one, other), fmax(one, other),
                        lse_member_noise(model->noisy, u) * lse_standard_step(scale, y)};
    if (scale->transform != LSE_PROBIT)
        return p;
    /* A chance is flat at its ends, where its median and its slope would hide the doubt. */
    p.mean = scale->range[1] *
             lse_normal_cdf((scale->centre + scale->unit * u) / hypot(1, sd / warp->gain));
    p.sd = fabs(lse_model_value(model, mean + 2 * sd) - lse_model_value(model, mean - 2 * sd)) / 4;
    p.noise = sqrt(p.mean * (scale->range[1] - p.mean) / lse_usual_trials(lse_model_data(model)));
    return p;
}

/* Counts that all went one way leave a skewed posterior, which only the draws follow. */
static bool goes_by_draws(const lse_model *model) {
    return model->scale.transform == LSE_PROBIT && model->posterior.draws;
}

static lse_prediction drawn_chance(const lse_model *model, size_t cell, double beta) {
    enum { USED = 128 };
    const float *draw = lse_drawn(&model->posterior, cell, 0);
    double chance[USED], top = model->scale.range[1], mean = 0, square = 0;
    for (size_t i = 0; i < USED; i++) {
        chance[i] = top * lse_normal_tail(-model->scale.centre -
                                          draw[lse_spaced(i, USED, model->posterior.draws)]);
        mean += chance[i] / USED;
        square += chance[i] * chance[i] / USED;
    }
    lse_prediction p = {
        fmin(mean, top), sqrt(fmax(square - mean * mean, 0)), mean, mean,
        sqrt(fmax(mean * (top - mean), 0) / lse_usual_trials(lse_model_data(model)))};
    if (beta > 0) {
        size_t skip = (size_t)(lse_normal_cdf(-sqrt(beta)) * USED);
        lse_sort_numbers(chance, USED);
        p.low = fmin(chance[skip], p.mean);
        p.high = fmax(chance[USED - 1 - skip], p.mean);
    }
    return p;
}

double lse_cell_mean(const lse_model *model, size_t cell) {
    return model->scale.transform == LSE_PROBIT
               ? lse_model_cell(model, cell, 0).mean
               : lse_model_value(model, model->posterior.mean[cell]);
}

lse_prediction lse_model_cell(const lse_model *model, size_t cell, double beta) {
    if (!model->posterior.mean) {
        double setting[LSE_MAX_FACTORS];
        lse_prediction prediction = {NAN, NAN, NAN, NAN, NAN};
        lse_cell_setting(model->study, cell, setting);
        lse_model_predict(model, setting, 1, beta, &prediction, NULL);
        return prediction;
    }
    return goes_by_draws(model)
               ? drawn_chance(model, cell, beta)
               : prediction_of(model, model->posterior.mean[cell], model->posterior.sd[cell], beta);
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
    for (size_t i = 0; done && i < count; i++) {
        bool exact = false;
        size_t cell =
            goes_by_draws(model)
                ? lse_setting_cell(model->study, settings + i * model->study->factors, &exact)
                : 0;
        predictions[i] = exact ? drawn_chance(model, cell, beta)
                               : prediction_of(model, moments.mean[i], moments.spread[i], beta);
    }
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
