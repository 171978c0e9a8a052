/* Making a model from a study and its rows. */
#include "model/model.h"

#include "model/coordinates.h"
#include "model/standardise.h"
#include "numeric/linalg.h"
#include "numeric/vector.h"

/* Many readings pin the hyperparameters down, so that few samples cover them, and that is just when
 * samples are dear. A goal needs them only for its bands, not for the tails of many designs. */
static size_t affordable_members(const lse_study *study, const lse_data *data) {
    enum { GOAL_MEMBERS = 32, LEAST_MEMBERS = 4, MOST_SAMPLED = 1500 };
    double n = (double)data->points.count, readings = (double)data->readings;
    if (lse_study_has_goal(study))
        return study->factors <= 12 && readings <= 200 ? GOAL_MEMBERS : 1;
    /* About the nanoseconds that one member takes: to be sampled, and to predict the grid. */
    double factors = (double)study->factors, block = fmin(n, 160);
    double work = 6 * (n * block * (block / 15 + factors) + 60 * readings) + n * n * n / 30 +
                  (double)study->cells * (n * (n / 40 + 0.5 * factors + 2) +
                                          4 * (double)lse_least(study->environments, 96));
    size_t members = LSE_MOST_MEMBERS;
    while (members > LEAST_MEMBERS && work * (double)members > (members > 16  ? 3e8
                                                                : members > 8 ? 1e9
                                                                              : 2e10))
        members /= 2;
    return n > MOST_SAMPLED ? 1 : lse_least(members, lse_affordable_draws(study->cells));
}

size_t lse_settings_to_learn(const lse_study *study) {
    size_t count = 4;
    for (size_t f = 0; f < study->factors; f++)
        count += study->factor[f].levels > 1 ? 2 : 0;
    return lse_least(count, 40);
}

static bool enough_to_learn(const lse_study *study, const lse_data *data, bool learned, bool goal) {
    if (!learned)
        return !goal || data->readings > 0;
    bool differ = false;
    for (size_t r = 1; r < data->readings; r++)
        differ |= fabs(data->reading[r].value - data->reading[0].value) >
                  1e-14 * fabs(data->reading[0].value);
    return differ &&
           data->points.count >= (goal ? 2 : lse_least(lse_settings_to_learn(study), study->cells));
}

/* The options, on the standard scale. */
static lse_model_options standard_options(const lse_model *model, lse_model_options options,
                                          bool goal) {
    const lse_scale *scale = &model->scale;
    /* With a goal and `log`, a pinned noise is the variance of the logarithm. */
    double step = lse_standard_step(scale, goal ? 1 : lse_from_standard(scale, 0));
    if (options.fit)
        options.noise /= step * step;
    /* Rounded as the readings are, so that other units give the very same draws. */
    if (options.fit && !goal)
        options.noise = (float)options.noise;
    options.mean = (options.mean - scale->centre) / scale->unit;
    return options;
}

static bool fit(lse_model *model, const lse_fitting *fitting, lse_job job) {
    const lse_study *study = model->study;
    lse_arena *arena = &model->arena;
    bool learned = fitting->options.fit, goal = fitting->best_fit_only || lse_study_has_goal(study);
    size_t *levels = LSE_TAKE(arena, size_t, study->factors);
    if (!levels)
        return LSE_NO_MEMORY(job.error);
    for (size_t f = 0; f < study->factors; f++)
        levels[f] = study->factor[f].levels;
    lse_data data;
    if (!lse_data_gather(study, model->rows, !learned, &data, arena, job.error))
        return false;
    model->informed = enough_to_learn(study, &data, learned, goal);
    lse_limits limits =
        goal ? (lse_limits){-INFINITY, INFINITY} : lse_specification(study, &model->knobs);
    if (!lse_standardise(study->response, limits, !learned, &data, &model->scale, job.error))
        return false;
    lse_assumptions assumed = {.options = standard_options(model, fitting->options, goal),
                               .levels = levels,
                               .goal = goal,
                               .product_scatter = study->response->product_scatter,
                               .informed = model->informed,
                               .cooldown = fitting->cooldown,
                               .seed = study->seed};
    size_t members = learned && !fitting->best_fit_only ? affordable_members(study, &data) : 1;
    if (!lse_ensemble_learn(&model->ensemble, &data, &assumed, members, arena, job))
        return false;
    model->noisy = lse_ensemble_by_noise(&model->ensemble, goal ? 0.5 : 0.875);
    if (!lse_model_find_residuals(model) || (!goal && !lse_study_grid(study, &model->grid, arena)))
        return LSE_NO_MEMORY(job.error);
    return goal || lse_draw_grid(&model->posterior, &model->ensemble, &model->grid,
                                 learned ? lse_affordable_draws(study->cells) : 0, arena,
                                 job.progress, job.error);
}

lse_model *lse_model_new(const lse_study *study, const lse_rows *rows, const lse_knobs *knobs,
                         const lse_fitting *fitting, lse_job job) {
    if (!lse_linalg_prepare(job.error))
        return NULL;
    lse_arena arena = {0};
    lse_model *model = LSE_TAKE(&arena, lse_model, 1);
    if (!model)
        return LSE_NULL(LSE_NO_MEMORY(job.error));
    model->references = 1;
    model->arena = arena;
    model->study = lse_study_retain(study);
    model->rows = lse_rows_retain(rows);
    model->knobs = knobs ? *knobs : study->knobs;
    if (fit(model, fitting, job))
        return model;
    lse_model_free(model);
    return NULL;
}

lse_model *lse_model_retain(const lse_model *model) {
    lse_model *shared = (lse_model *)model;
    shared->references++;
    return shared;
}

void lse_model_free(lse_model *model) {
    if (!model || --model->references > 0)
        return;
    lse_study_free(model->study);
    lse_rows_free(model->rows);
    lse_arena_free(&model->arena);
}

const lse_study *lse_model_study(const lse_model *model) {
    return model->study;
}

const lse_rows *lse_model_rows(const lse_model *model) {
    return model->rows;
}

bool lse_model_suits(const lse_model *model, const lse_knobs *knobs) {
    lse_limits fitted = lse_specification(model->study, &model->knobs);
    lse_limits wanted = lse_specification(model->study, knobs ? knobs : &model->study->knobs);
    return fitted.low == wanted.low && fitted.high == wanted.high;
}

bool lse_model_informed(const lse_model *model) {
    return model->informed;
}

const lse_model *lse_model_of(const lse_model *model, size_t response) {
    return model - model->response + response;
}

size_t lse_model_response(const lse_model *model) {
    return model->response;
}
