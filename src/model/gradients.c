/* The slopes of the expected response at the readings. */
#include "model/model.h"

#include "model/kernel_slopes.h"

#include <string.h>

static bool fill_gradients(lse_model *model, double *gradients, lse_job job) {
    const lse_study *study = model->study;
    const lse_data *data = lse_model_data(model);
    const lse_member *best = model->ensemble.best;
    size_t factors = study->factors, n = data->points.count;
    double point[LSE_MAX_FACTORS], gradient[LSE_MAX_FACTORS],
        *weights = LSE_TAKE(&model->arena, double, n);
    if (!weights)
        return LSE_NO_MEMORY(job.error);
    lse_gp_weights(&best->gp, weights);
    for (size_t p = 0; p < n; p++) {
        if (!lse_job_proceed(job, (double)p / (double)n))
            return false;
        lse_point_get(data->points, p, factors, point);
        memset(gradient, 0, factors * sizeof *gradient);
        lse_kernel_gradient_add(&best->gp.kernel, data->points, point, weights, gradient);
        double fitted = best->pools.value[p] - best->pools.noise[p] * weights[p];
        double unit = copysign(lse_model_slope(model, fitted), model->scale.unit);
        for (size_t f = 0; f < factors; f++) {
            double span =
                lse_factor_unit_slope(&study->factor[f], lse_data_setting(data, model->rows, p)[f]);
            gradient[f] *= data->category[f] ? NAN : span > 0 ? unit / span : 0;
        }
        for (size_t r = data->first[p]; r < data->first[p + 1]; r++)
            memcpy(gradients + data->reading[r].row * factors, gradient,
                   factors * sizeof *gradient);
    }
    return true;
}

bool lse_model_gradients(const lse_study *study, size_t response, const lse_rows *rows,
                         double *gradients, const lse_progress *progress, lse_error *error) {
    lse_fitting fitting = {.options = {.fit = true,
                                       .kernel = LSE_ANY_KERNEL,
                                       .noise = study->model.fit ? study->model.noise : NAN},
                           .cooldown = 1,
                           .alone = true,
                           .response = response,
                           .best_fit_only = true};
    for (size_t i = 0; i < rows->count * study->factors; i++)
        gradients[i] = NAN;
    lse_model *model = lse_model_new(study, rows, NULL, &fitting,
                                     (lse_job){progress, "fitting the model", 0, 1, error});
    bool ok =
        model &&
        (model->informed ||
         LSE_FAIL(error, LSE_BAD_INPUT,
                  "the readings are too few or too alike for a model to give gradients")) &&
        fill_gradients(model, gradients, (lse_job){progress, "taking gradients", 0, 1, error});
    lse_model_free(model);
    return ok;
}
