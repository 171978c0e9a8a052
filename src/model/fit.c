/* Making a model from a study and its rows. */
#include "model/model.h"

#include "model/coordinates.h"
#include "model/standardise.h"
#include "numeric/linalg.h"
#include "numeric/vector.h"

/* With no more than these, one climb may lose a weak factor, and several cost little. */
enum { FEW_SETTINGS = 40 };

/* Many readings pin the hyperparameters down, so that few samples cover them, and that is just when
 * samples are dear. A goal needs them only for its bands, not for the tails of many designs. */
static size_t affordable_members(const lse_model *model, const lse_data *data) {
    const lse_study *study = model->study;
    enum { GOAL_MEMBERS = 32, LEAST_MEMBERS = 4, MOST_SAMPLED = 1500 };
    double n = (double)data->points.count, readings = (double)data->readings;
    if (lse_study_has_goal(study))
        return study->factors <= 12 && readings <= 200 ? GOAL_MEMBERS : 1;
    /* About the nanoseconds that one member takes: to be sampled, and to predict the grid. */
    double factors = (double)study->factors, block = fmin(n, 160);
    double work =
        6 * (n * block * (block / 15 + factors) + 60 * readings) + n * n * n / 30 +
        (double)(lse_drawn_points(study)) *
            (n * (n / 40 + 0.5 * factors + 2) + 4 * (double)lse_least(study->environments, 96));
    size_t members = lse_decides(lse_model_about(model))       ? LSE_MOST_MEMBERS
                     : model->response == study->goal.response ? GOAL_MEMBERS
                                                               : 2 * LEAST_MEMBERS;
    while (members > LEAST_MEMBERS && work * (double)members > (members > 16  ? 3e8
                                                                : members > 8 ? 1e9
                                                                              : 2e10))
        members /= 2;
    return n > MOST_SAMPLED ? 1 : members;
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
    bool differ = data->readings && data->reading->trials > 0; /* counts need no unit */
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
    if (scale->transform == LSE_PROBIT)
        options.noise = NAN;
    if (options.fit)
        options.noise /= step * step;
    /* Rounded as the readings are, so that other units give the very same draws. */
    if (options.fit && !goal)
        options.noise = (float)options.noise;
    options.mean = (options.mean - scale->centre) / scale->unit;
    return options;
}

static bool learn(lse_model *model, const lse_fitting *fitting, lse_job job) {
    const lse_study *study = model->study;
    lse_arena *arena = &model->arena;
    bool learned = fitting->options.fit, goal = fitting->best_fit_only || lse_study_has_goal(study);
    size_t *levels = LSE_TAKE(arena, size_t, study->factors);
    if (!levels)
        return LSE_NO_MEMORY(job.error);
    for (size_t f = 0; f < study->factors; f++)
        levels[f] = study->factor[f].levels;
    lse_data data;
    if (!lse_data_gather(study, model->rows, model->response, !learned, &data, arena, job.error))
        return false;
    model->informed = enough_to_learn(study, &data, learned, goal);
    lse_limits limits = goal ? (lse_limits){-INFINITY, INFINITY} : model->limits;
    lse_response about = *lse_model_about(model);
    /* A search climbs, even where the response with the goal has a limit too. */
    if (goal && model->response == study->goal.response && study->goal.sign < 0)
        about.aim = LSE_MINIMIZE;
    if (!lse_standardise(&about, limits, !learned, &data, &model->scale, job.error))
        return false;
    lse_assumptions assumed = {
        .options = standard_options(model, fitting->options, goal),
        .levels = levels,
        .goal = goal,
        .product_scatter = lse_model_about(model)->product_scatter,
        .counts = model->scale.transform == LSE_PROBIT,
        .even_chance = -model->scale.centre / model->scale.unit,
        .step = model->scale.step,
        .one_climb = fitting->best_fit_only && data.points.count > FEW_SETTINGS,
        .informed = model->informed,
        .cooldown = fitting->cooldown,
        .seed = study->seed + (lse_response_stream(study, model->response) << 40)};
    size_t members = learned && !fitting->best_fit_only ? affordable_members(model, &data) : 1;
    if (!lse_lots_gather(study, model->rows, &data, &assumed.lots, arena, job.error) ||
        !lse_ensemble_learn(&model->ensemble, &data, &assumed, members, arena, job))
        return false;
    if (!lse_sequence_init(&model->sequence, lse_model_data(model), model->rows, arena))
        return LSE_NO_MEMORY(job.error);
    size_t step = LSE_NONE;
    if (learned && model->informed && !study->blocks && !fitting->best_fit_only &&
        !lse_allow_for_shift(&model->ensemble, &data, model->rows, &model->sequence, &step, arena,
                             job))
        return false;
    model->noisy = lse_ensemble_by_noise(&model->ensemble, goal ? 0.5 : 0.875);
    return (lse_model_find_residuals(model) && lse_model_describe_shift(model, step)) ||
           LSE_NO_MEMORY(job.error);
}

static bool fit(lse_model *models, const lse_fitting *fitting, lse_job job) {
    const lse_study *study = models->study;
    if (fitting->alone)
        return learn(&models[fitting->response], fitting, job);
    bool verdicts = !lse_study_has_goal(study),
         done = !verdicts || lse_grid_within_limit(study, job.error);
    for (size_t r = 0; done && r < study->responses; r++) {
        done = learn(&models[r], fitting, lse_job_part(job, r, study->responses));
        if (!done && study->responses > 1 && job.error && job.error->code == LSE_BAD_INPUT)
            lse_error_prefix(job.error, "%s: ", study->response[r].name);
    }
    if (!done || !verdicts)
        return done;
    lse_grid grid;
    return (lse_study_grid(study, &grid, &models->arena) || LSE_NO_MEMORY(job.error)) &&
           lse_predict_grid(models, &grid, study->model.fit, &models->arena, job);
}

lse_model *lse_model_new(const lse_study *study, const lse_rows *rows, const lse_knobs *knobs,
                         const lse_fitting *fitting, lse_job job) {
    lse_model *models = lse_linalg_prepare(job.error)
                            ? lse_allocate(study->responses, sizeof *models, job.error)
                            : NULL;
    if (!models)
        return NULL;
    lse_study *kept_study = lse_study_retain(study);
    lse_rows *kept_rows = lse_rows_retain(rows);
    for (size_t r = 0; r < study->responses; r++)
        models[r] =
            (lse_model){.study = kept_study,
                        .rows = kept_rows,
                        .response = r,
                        .limits = lse_specification(study, knobs ? knobs : &study->knobs, r)};
    models->references = 1;
    if (fit(models, fitting, job))
        return &models[fitting->alone ? fitting->response : study->lead];
    lse_model_free(models);
    return NULL;
}
