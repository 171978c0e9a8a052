/* Every response's posterior on a grid: the study's own, or any other. */
#include "model/model.h"

#include "model/coordinates.h"
#include "numeric/vector.h"

static size_t deciding_before(const lse_study *study, size_t response) {
    size_t count = 0;
    for (size_t r = 0; r < response; r++)
        count += lse_decides(&study->response[r]);
    return count;
}

size_t lse_response_stream(const lse_study *study, size_t response) {
    return study->search ? (response + study->responses - study->lead) % study->responses
           : lse_decides(&study->response[response]) ? deciding_before(study, response)
                                                     : LSE_MAX_RESPONSES + response;
}

size_t lse_drawn_points(const lse_study *study) {
    return study->cells * lse_least_variants(study) * deciding_before(study, study->responses);
}

bool lse_grid_within_limit(const lse_study *study, lse_error *error) {
    size_t points = lse_drawn_points(study);
    return points <= LSE_MOST_DRAWN ||
           LSE_FAIL(error, LSE_BAD_INPUT,
                    "the study is too large to judge: cells x responses with a limit x (1 + 2 for "
                    "each tolerance) is %zu, and the limit is 4,000,000; use fewer levels",
                    points);
}

bool lse_predict_grid(lse_model *models, const lse_grid *grid, size_t together, lse_arena *arena,
                      lse_job job) {
    const lse_study *study = models->study;
    size_t deciding = lse_most(deciding_before(study, study->responses), 1);
    double weight[LSE_MAX_FACTORS] = {0};
    LSE_EACH_DECIDING(models) {
        for (size_t f = 0; f < study->factors; f++)
            weight[f] = fmax(weight[f], own->ensemble.best->gp.kernel.weight[f]);
    }
    const lse_tolerances *tolerances = lse_tolerances_new(
        study, grid, weight, LSE_MOST_DRAWN / lse_most(study->cells * deciding, 1), arena);
    if (!tolerances)
        return LSE_NO_MEMORY(job.error);
    size_t draws = together ? lse_affordable_draws(lse_grid_cells(&tolerances->grid), deciding) : 0;
    uint64_t *fallen = LSE_TAKE(arena, uint64_t, lse_grid_cells(grid) * draws / 64);
    job.stage = "predicting every cell";
    for (lse_model *model = models; model < models + study->responses; model++) {
        lse_drawing drawing = {.grid = grid, .stream = lse_response_stream(study, model->response)};
        if (lse_decides(lse_model_about(model)))
            drawing = (lse_drawing){&tolerances->grid, tolerances->even, draws,
                                    drawing.stream,    fallen,           together};
        model->grid = *grid;
        model->fallen = fallen;
        model->tolerances = tolerances;
        if (!lse_draw_grid(&model->posterior, &model->ensemble, &drawing, arena,
                           lse_job_part(job, model->response, study->responses)))
            return false;
    }
    return true;
}

lse_model *lse_model_over(const lse_model *model, const lse_grid *grid, size_t together,
                          lse_arena *arena, lse_job job) {
    size_t count = model->study->responses;
    lse_model *models = LSE_TAKE(arena, lse_model, count);
    if (!models)
        return LSE_NULL(LSE_NO_MEMORY(job.error));
    for (size_t r = 0; r < count; r++) {
        const lse_model *own = lse_model_of(model, r);
        models[r] = (lse_model){.study = own->study,
                                .rows = own->rows,
                                .response = r,
                                .limits = own->limits,
                                .informed = own->informed,
                                .scale = own->scale,
                                .ensemble = own->ensemble,
                                .noisy = own->noisy,
                                .shift = own->shift,
                                .tally = own->tally};
    }
    return lse_predict_grid(models, grid, together, arena, job) ? &models[model->response] : NULL;
}

const lse_model *lse_model_with_draws(const lse_model *model, lse_arena *arena, lse_job job) {
    return model->study->model.fit ? model : lse_model_over(model, &model->grid, 1, arena, job);
}
