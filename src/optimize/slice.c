/* The model and the acquisition along one or two factors. */
#include "optimize/parts.h"

#include "numeric/vector.h"
#include "study/constraints.h"

#include <math.h>

enum { BLOCK = 256 };
static const double NEAR = 0.25; /* lengthscales */

static const double *axis(const lse_study *study, size_t f, size_t most, size_t *count,
                          lse_arena *arena) {
    const lse_factor *factor = &study->factor[f];
    double all = factor->levels ? (double)factor->levels : lse_step_count(factor);
    *count = (size_t)fmin(all, (double)lse_most(most, 2));
    double *value = LSE_TAKE(arena, double, *count);
    for (size_t i = 0; value && i < *count; i++) {
        double u = *count > 1 ? (double)i / (double)(*count - 1) : 0;
        if (factor->levels)
            value[i] = lse_sorted_level(study, f, (size_t)nearbyint(u * (all - 1)));
        else if (all == (double)*count)
            value[i] = lse_step_value(factor, i);
        else
            value[i] = lse_factor_from_unit(factor, u);
    }
    return value;
}

/* Where a slice runs. */
typedef struct {
    const lse_model *model; /* of the response that it shows */
    const lse_study *study;
    const double *through;
    size_t factor[2]; /* the same twice for a curve */
    lse_ties ties;
    double freedom[LSE_MAX_CONSTRAINTS]; /* of each tied factor: 0 unless it gives way */
} cut;

static bool make_cut(cut *c, const lse_model *model, const lse_slice *slice, const double *through,
                     lse_arena *work) {
    const lse_study *study = model->study;
    *c = (cut){model, study, through,
               .factor = {slice->factor[0], slice->factor[slice->factor[1] != LSE_NONE]}};
    if (!lse_ties_make(&c->ties, study, NULL, work))
        return false;
    for (size_t i = 0; i < c->ties.count; i++) {
        size_t f = c->ties.factor[i];
        for (size_t k = 0; f != c->factor[0] && f != c->factor[1] && k < study->constraints; k++)
            if (study->constraint[k].weight[f] != 0 &&
                study->constraint[k].low == study->constraint[k].high)
                c->freedom[i] = c->ties.range[i];
    }
    return true;
}

/* The setting with these values of the slice's factors. False if it breaks a constraint. */
static bool cut_at(const cut *c, double first, double second, double *setting) {
    double values[LSE_MAX_CONSTRAINTS];
    memcpy(setting, c->through, c->study->factors * sizeof *setting);
    setting[c->factor[1]] = second;
    setting[c->factor[0]] = first;
    for (size_t i = 0; i < c->ties.count; i++)
        values[i] = setting[c->ties.factor[i]];
    if (c->ties.count && !lse_polytope_project(&c->ties.polytope, c->freedom, values))
        return false;
    for (size_t i = 0; i < c->ties.count; i++)
        setting[c->ties.factor[i]] = values[i];
    return true;
}

static bool fill(const lse_goal *goal, const lse_slice *slice, const cut *c, double beta,
                 lse_prediction *prediction, double *acquisition, lse_arena *work, lse_job job) {
    const lse_study *study = goal->study;
    size_t factors = study->factors, total = slice->count[0] * slice->count[1];
    double *settings = LSE_TAKE(work, double, (factors * BLOCK));
    double *at = LSE_TAKE(work, double, (factors * BLOCK));
    lse_settings pending;
    lse_acquirer criterion;
    if (!lse_gather_settings(study, goal->rows, LSE_ROW_PENDING, NULL, 0, &pending, work))
        return LSE_NO_MEMORY(job.error);
    lse_acquisition_problem problem = lse_goal_problem(goal, beta);
    if (problem.measure == LSE_BY_BOUND) { /* their penalties would not be in the goal's unit */
        problem.success = NULL;
        problem.limits = 0;
    }
    problem.pending = pending.points;
    if (!lse_batch_begin(&criterion, &problem, 0, work, job))
        return false;
    for (size_t first = 0; first < total; first += BLOCK) {
        size_t count = lse_least(BLOCK, total - first);
        bool kept[BLOCK];
        for (size_t i = 0; i < count; i++)
            kept[i] = cut_at(c, slice->value[0][(first + i) % slice->count[0]],
                             slice->value[1] ? slice->value[1][(first + i) / slice->count[0]] : NAN,
                             settings + i * factors);
        if (!lse_model_predict(c->model, settings, count, beta, prediction + first, job.error) ||
            !lse_acquirer_values(&criterion, lse_settings_points(study, settings, count, at), false,
                                 acquisition + first,
                                 lse_job_part(job, first / BLOCK, total / BLOCK + 1)))
            return false;
        for (size_t i = first; i < first + count; i++) {
            acquisition[i] = !kept[i - first] ? NAN
                             : problem.measure == LSE_BY_BOUND
                                 ? lse_goal_unscored(goal, acquisition[i])
                                 : lse_goal_gain(goal, exp(acquisition[i]));
            if (!kept[i - first])
                prediction[i] = (lse_prediction){NAN, NAN, NAN, NAN, NAN};
        }
    }
    return true;
}

static bool gather_nearby(const lse_goal *goal, lse_slice *slice, const cut *c, lse_arena *keep) {
    const lse_data *data = lse_model_data(c->model);
    lse_slice_reading *reading = LSE_TAKE(keep, lse_slice_reading, data->readings);
    double setting[LSE_MAX_FACTORS], point[LSE_MAX_FACTORS], square;
    for (size_t p = 0; reading && p < data->points.count; p++) {
        const double *own = lse_data_setting(data, goal->rows, p);
        cut_at(c, own[c->factor[0]], own[c->factor[1]], setting);
        lse_kernel_squares(&c->model->ensemble.best->gp.kernel,
                           lse_points_slice(data->points, p, 1),
                           lse_settings_points(goal->study, setting, 1, point), 0, &square);
        for (size_t i = data->first[p]; square < NEAR * NEAR && i < data->first[p + 1]; i++) {
            const lse_row *row = &goal->rows->row[data->reading[i].row];
            reading[slice->readings++] =
                (lse_slice_reading){{row->setting[c->factor[0]], row->setting[c->factor[1]]},
                                    lse_row_reading(row, c->model->response).value};
        }
    }
    slice->reading = reading;
    return reading != NULL;
}

lse_slice *lse_slice_new(const lse_model *model, const double *setting, const size_t factor[2],
                         const size_t most[2], double beta, const lse_progress *progress,
                         lse_error *error) {
    const lse_goal *goal = lse_goal_of(model, error);
    if (!goal)
        return NULL;
    lse_arena arena = {0};
    LSE_SCRATCH(work);
    lse_slice slice = {.factor = {factor[0], factor[1]}, .count = {1, 1}};
    for (size_t k = 0; k < (factor[1] == LSE_NONE ? 1U : 2U); k++)
        slice.value[k] = axis(goal->study, factor[k], most[k], &slice.count[k], &arena);
    size_t total = slice.count[0] * slice.count[1];
    lse_prediction *prediction = LSE_TAKE(&arena, lse_prediction, total);
    double *acquisition = LSE_TAKE(&arena, double, total);
    cut c;
    bool ok = !arena.failed &&
              (make_cut(&c, model, &slice, setting, &work) || LSE_NO_MEMORY(error)) &&
              fill(goal, &slice, &c, beta, prediction, acquisition, &work,
                   (lse_job){progress, "slicing the model", 0, 1, error}) &&
              (gather_nearby(goal, &slice, &c, &arena) || LSE_NO_MEMORY(error));
    slice.prediction = prediction;
    slice.acquisition = acquisition;
    return lse_result_new(&slice, sizeof slice, ok, &arena, error);
}

void lse_slice_free(lse_slice *slice) {
    lse_result_free(slice);
}
