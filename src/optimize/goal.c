/* What a search needs of a model. */
#include "optimize/parts.h"

#include "numeric/vector.h"

#include <math.h>

enum { DEFAULT_DRAWS = 128, MOST_DRAWS = 4096 };

size_t lse_goal_startup(const lse_study *study) {
    if (study->startup != LSE_NONE)
        return study->startup;
    return study->model.fit ? lse_least(lse_most(5 * study->factors / 3, 5), 20) : 5;
}

/* What an improvement must beat: the best expected response at a measured setting that can still be
 * chosen, or with the paper's model the best reading. */
static double best_so_far(const lse_goal *goal) {
    const lse_model *model = goal->model;
    const lse_data *data = lse_model_data(model);
    size_t row = lse_best_row(goal->study, goal->rows);
    if (!goal->study->model.fit && row != LSE_NONE)
        return lse_to_standard(&model->scale,
                               lse_row_reading(&goal->rows->row[row], goal->study->lead).value);
    double best = -INFINITY, worst = goal->surrogate.best;
    for (size_t i = 0; i < data->points.count; i++) {
        worst = fmin(worst, goal->surrogate.fitted[i]);
        if (lse_in_range(goal->study, lse_data_setting(data, goal->rows, i)))
            best = fmax(best, goal->surrogate.fitted[i]);
    }
    return fmax(best, worst);
}

lse_model *lse_goal_learn(const lse_study *study, const lse_rows *rows, const lse_fitting *fitting,
                          lse_job job) {
    lse_model *model = lse_model_new(study, rows, NULL, fitting, job);
    if (!model)
        return NULL;
    const lse_member *best = model->ensemble.best;
    lse_goal *goal = model->goal = lse_arena_copy(
        &model->arena, &(lse_goal){.model = model, .study = study, .rows = rows}, 1, sizeof *goal);
    if (goal && lse_surrogate_init(&goal->surrogate, &model->ensemble.prior, &best->gp,
                                   best->pools.value, best->pools.noise, &model->arena)) {
        goal->surrogate.best = best_so_far(goal);
        return model;
    }
    lse_error_no_memory(job.error);
    lse_model_free(model);
    return NULL;
}

lse_acquisition_problem lse_goal_problem(const lse_goal *goal, double beta) {
    const lse_study *study = goal->study;
    return (lse_acquisition_problem){
        .model = &goal->surrogate,
        .success = goal->success,
        .measure = study->acquisition == LSE_UCB ? LSE_BY_BOUND : LSE_BY_IMPROVEMENT,
        .best = goal->surrogate.best,
        .width = sqrt(beta),
        .sampler = study->sampler,
        .draws = study->draws ? lse_least(study->draws, MOST_DRAWS) : DEFAULT_DRAWS,
        .seed = study->seed,
        .failed = goal->failed.points};
}

double lse_goal_gain(const lse_goal *goal, double improvement) {
    return improvement * lse_model_slope(goal->model, goal->surrogate.best);
}
