/* What a search needs of a model. */
#include "optimize/parts.h"

#include "numeric/vector.h"

#include <math.h>

enum { DEFAULT_DRAWS = 128, MOST_DRAWS = 4096 };

/* In units of the score, which spreads by about 1. */
static const double FAR_BELOW = 3, UNMET = 1e6;

size_t lse_goal_startup(const lse_study *study) {
    if (study->startup != LSE_NONE)
        return study->startup;
    return study->model.fit ? lse_least(lse_most(5 * study->factors / 3, 5), 20) : 5;
}

static double goal_sign(const lse_study *study) {
    return study->goal.factor == LSE_NONE ? 0 : study->goal.sign;
}

static double score_at(const lse_goal *goal, size_t point) {
    lse_points points = goal->surrogate.gp.points;
    size_t f = goal->study->goal.factor;
    return f == LSE_NONE ? goal->surrogate.fitted[point]
                         : goal_sign(goal->study) * points.at[f * points.stride + point];
}

static bool has_qualified(const lse_goal *goal, size_t point) {
    const lse_data *data = lse_model_data(goal->model);
    for (size_t i = data->first[point]; i < data->first[point + 1]; i++)
        if (lse_row_qualifies(goal->study, &goal->rows->row[data->reading[i].row]))
            return true;
    return false;
}

/* What an improvement must beat: the best expected score at a measured setting that can still be
 * chosen and, by the model as well as by its readings, meets the limits. With the paper's model it
 * is the best reading. Until the limits are met, it is so low that to meet them is nearly all. */
static bool find_best(lse_goal *goal, lse_arena *arena) {
    const lse_study *study = goal->study;
    lse_points points = goal->surrogate.gp.points;
    double *merit = LSE_TAKE(arena, double, points.count), best = -INFINITY, worst = INFINITY;
    if (!merit || !lse_limits_log_chances(&goal->limits, points, merit))
        return false;
    for (size_t i = 0; i < points.count; i++) {
        double score = score_at(goal, i);
        bool counts =
            merit[i] > -M_LN2 * (double)goal->limits.count - 1e-9 && has_qualified(goal, i);
        worst = fmin(worst, score);
        best = counts ? fmax(best, score) : best;
        merit[i] = counts ? score : merit[i] - UNMET;
    }
    goal->met = isfinite(best);
    goal->merit = goal->limits.count ? merit : NULL;
    goal->best = goal->met      ? best
                 : points.count ? worst - (goal->limits.count ? FAR_BELOW : 0)
                                : goal->surrogate.best;
    size_t row = lse_best_row(study, goal->rows);
    if (!study->model.fit && row != LSE_NONE && study->goal.factor == LSE_NONE)
        goal->best = lse_to_standard(&goal->model->scale,
                                     lse_goal_reading(study, &goal->rows->row[row]).value);
    if (!goal->limits.count)
        goal->surrogate.best = goal->best;
    return true;
}

lse_model *lse_goal_learn(const lse_study *study, const lse_rows *rows, const lse_fitting *fitting,
                          lse_job job) {
    lse_model *model = lse_model_new(study, rows, NULL, fitting, job);
    if (!model)
        return NULL;
    lse_goal *goal = model->goal = lse_arena_copy(
        &model->arena, &(lse_goal){.model = model, .study = study, .rows = rows}, 1, sizeof *goal);
    if (goal && lse_surrogate_of(&goal->surrogate, &model->ensemble, &model->arena) &&
        lse_limits_gather(model, &goal->limits, &model->arena) && find_best(goal, &model->arena))
        return model;
    lse_error_no_memory(job.error);
    lse_model_free(model);
    return NULL;
}

lse_acquisition_problem lse_goal_improvement(const lse_goal *goal) {
    const lse_study *study = goal->study;
    return (lse_acquisition_problem){.model = &goal->surrogate,
                                     .sign = goal_sign(study),
                                     .coordinate = study->goal.factor,
                                     .limits = goal->limits.count,
                                     .limit = goal->limits.limit,
                                     .merit = goal->merit,
                                     .success = goal->success,
                                     .measure = LSE_BY_IMPROVEMENT,
                                     .best = goal->best,
                                     .sampler = study->sampler,
                                     .draws = study->draws ? lse_least(study->draws, MOST_DRAWS)
                                                           : DEFAULT_DRAWS,
                                     .seed = study->seed,
                                     .failed = goal->failed.points};
}

lse_acquisition_problem lse_goal_problem(const lse_goal *goal, double beta) {
    lse_acquisition_problem problem = lse_goal_improvement(goal);
    problem.measure = goal->study->acquisition == LSE_UCB ? LSE_BY_BOUND : LSE_BY_IMPROVEMENT;
    problem.width = sqrt(beta);
    return problem;
}

double lse_goal_unscored(const lse_goal *goal, double score) {
    size_t f = goal->study->goal.factor;
    return f == LSE_NONE ? lse_model_value(goal->model, score)
                         : lse_coordinate_value(goal->study, f, goal_sign(goal->study) * score);
}

double lse_goal_gain(const lse_goal *goal, double improvement) {
    size_t f = goal->study->goal.factor;
    if (!goal->met && goal->limits.count)
        return NAN;
    return improvement *
           (f == LSE_NONE
                ? lse_model_slope(goal->model, goal->best)
                : lse_coordinate_slope(goal->study, f, lse_goal_unscored(goal, goal->best)));
}

bool lse_goal_informed(const lse_goal *goal) {
    return goal->model->informed && !goal->limits.blind;
}
