/* The questions that users put to a fitted goal: where is best, and would more runs gain. */
#include "optimize/parts.h"

#include "model/model.h"
#include "numeric/vector.h"
#include "optimize/importance.h"

#include <math.h>

/* More runs are unlikely to gain once the best of them is expected to add less than this share of
 * the peak's height, or of the noise. A model of fewer settings than these is too sure of itself.
 */
static const double SPENT = 1e-3, WITHIN_NOISE = 0.05;
enum { LEAST_SETTINGS = 8, SETTINGS_EACH = 6, MOST_ACTIVE = 12 };

bool lse_need_goal(const lse_study *study, lse_error *error) {
    return lse_study_has_goal(study) ||
           LSE_FAIL(error, LSE_BAD_INPUT,
                    "%s has a specification, and this is for a search: a study with goal: maximize "
                    "or goal: minimize, and no environment, alpha or eps",
                    study->path);
}

const lse_goal *lse_goal_of(const lse_model *model, lse_error *error) {
    return lse_need_goal(lse_model_study(model), error)
               ? lse_model_of(model, model->study->lead)->goal
               : NULL;
}

/* How far the best stands above a usual reading; for a factor, its range. */
static double height_of(const lse_goal *goal, lse_arena *work) {
    const lse_study *study = goal->study;
    size_t f = study->goal.factor, n = goal->surrogate.gp.points.count;
    if (f != LSE_NONE)
        return lse_coordinate(study, f, study->factor[f].high) -
               lse_coordinate(study, f, study->factor[f].low);
    const size_t *order = lse_ranking(goal->surrogate.fitted, n, work);
    return order ? goal->surrogate.fitted[order[0]] - goal->surrogate.fitted[order[n * 3 / 4]] : 0;
}

static bool weigh_more_runs(const lse_goal *goal, const lse_domain *domain, lse_optimum *optimum,
                            lse_arena *work, lse_job job) {
    lse_acquisition_problem problem = lse_goal_improvement(goal);
    double point[LSE_MAX_FACTORS], value;
    if (!lse_find_top(&domain->space, &problem, point, &value, job))
        return false;
    double noise = problem.sign == 0 ? sqrt(goal->model->noisy->noise) : 0;
    size_t settings = goal->surrogate.gp.points.count;
    optimum->gain = lse_goal_gain(goal, exp(value));
    optimum->spent =
        goal->met && goal->study->model.fit &&
        settings >= LEAST_SETTINGS + SETTINGS_EACH * lse_least(goal->study->factors, MOST_ACTIVE) &&
        exp(value) < fmax(SPENT * height_of(goal, work), WITHIN_NOISE * noise);
    return true;
}

static bool describe(const lse_goal *goal, double beta, const double *point, lse_optimum *optimum,
                     lse_error *error) {
    static const char *const kernels[] = {"gaussian", "matern52", "matern32", "exponential"};
    optimum->kernel = kernels[lse_main_shape(&goal->surrogate.gp.kernel)];
    optimum->cooldown = goal->model->ensemble.prior.assumed.cooldown;
    if (!lse_limits_log_chances(&goal->limits, lse_one_point(point), &optimum->chance))
        return LSE_NO_MEMORY(error);
    optimum->chance = exp(optimum->chance);
    size_t f = goal->study->goal.factor;
    if (f == LSE_NONE)
        return lse_model_predict(goal->model, optimum->setting, 1, beta, &optimum->prediction,
                                 error);
    double value = optimum->setting[f];
    optimum->prediction = (lse_prediction){.mean = value, .low = value, .high = value};
    return true;
}

static bool examine(const lse_goal *goal, double beta, lse_optimum *optimum, double *setting,
                    double *importance, lse_arena *work, lse_job job) {
    lse_acquisition_problem belief = lse_goal_improvement(goal);
    double point[LSE_MAX_FACTORS], value;
    lse_domain domain;
    belief.measure = LSE_BY_BOUND;
    belief.failed.count = 0;
    if (!lse_domain_make(&domain, goal->study, NULL, NULL, goal->failed.count, work, job.error))
        return false;
    lse_domain_close_failed(&domain, goal);
    if (!lse_find_top(&domain.space, &belief, point, &value, lse_job_part(job, 0, 3)) ||
        !lse_importance(&goal->surrogate, &domain.space, importance, lse_job_part(job, 1, 3)))
        return false;
    if (!isfinite(value))
        return true;
    lse_domain_setting(&domain, point, setting);
    optimum->setting = setting;
    return describe(goal, beta, point, optimum, job.error) &&
           weigh_more_runs(goal, &domain, optimum, work, lse_job_part(job, 2, 3));
}

lse_optimum *lse_optimum_find(const lse_model *model, double beta, const lse_progress *progress,
                              lse_error *error) {
    const lse_goal *goal = lse_goal_of(model, error);
    if (!goal)
        return NULL;
    size_t factors = goal->study->factors;
    lse_arena arena = {0};
    LSE_SCRATCH(work);
    double *setting = LSE_TAKE(&arena, double, factors);
    double *importance = LSE_TAKE(&arena, double, factors);
    lse_optimum optimum = {.chance = NAN, .gain = NAN, .importance = importance};
    bool ok =
        !arena.failed && (!lse_goal_informed(goal) ||
                          examine(goal, beta, &optimum, setting, importance, &work,
                                  (lse_job){progress, "finding the best setting", 0, 1, error}));
    optimum.order = ok ? lse_ranking(importance, factors, &arena) : NULL;
    return lse_result_new(&optimum, sizeof optimum, ok, &arena, error);
}

void lse_optimum_free(lse_optimum *optimum) {
    lse_result_free(optimum);
}
