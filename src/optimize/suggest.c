/* The next settings of a study with a goal. */
#include "optimize/parts.h"

#include "numeric/vector.h"
#include "space/spread.h"

#include <math.h>
#include <stdio.h>

/* A setting this near to a measured one, as a share of every continuous range, repeats it. */
static const double REPEAT_RADIUS = 1e-4;
/* The mean of this many readings is known to a quarter of the noise. */
enum { MOST_REPEATS = 16 };

/* Whether the study or the log shows noise that matters. What the model alone takes for noise may
 * be a rough response, and repeating a setting of that would teach nothing. */
static bool shows_noise(const lse_goal *goal) {
    const lse_data *data = lse_model_data(goal->model);
    double noise = goal->model->ensemble.best->noise;
    bool shown = !isnan(goal->study->model.noise);
    for (size_t p = 0; p < data->points.count; p++) {
        const lse_observation *first = &data->reading[data->first[p]];
        shown |= first->sd > 0 || first->value != data->reading[data->first[p + 1] - 1].value;
        noise = fmax(noise, first->sd * first->sd);
    }
    return shown && noise > 4e-4 * fmin(goal->surrogate.signal, 1);
}

static void close_measured(lse_domain *domain, const lse_goal *goal, size_t least_readings) {
    const lse_data *data = lse_model_data(goal->model);
    for (size_t p = 0; p < data->points.count; p++)
        if (data->first[p + 1] - data->first[p] >= least_readings)
            lse_domain_close(domain, lse_data_setting(data, goal->rows, p), REPEAT_RADIUS);
}

/* Takes the setting of the best reading again if that is suspect and has no replicate: it is either
 * a slip or the find of the study. */
static size_t repeat_suspect(const lse_goal *goal, lse_domain *domain, bool busy) {
    const lse_data *data = lse_model_data(goal->model);
    size_t best = lse_best_row(goal->study, goal->rows);
    for (size_t p = 0; !busy && p < data->points.count; p++) {
        const lse_residual *residual = &goal->model->residual[data->first[p]];
        if (residual->row == best && residual->suspect &&
            lse_setting_agrees(goal->study, goal->rows->row[best].setting, domain->fixed) &&
            data->first[p + 1] == data->first[p] + 1) {
            lse_domain_close(domain, goal->rows->row[best].setting, LSE_APART);
            return 1;
        }
    }
    return 0;
}

/* The domain's taken points from `first` on, of which the model chose `chosen`. */
static bool fill_plan(const lse_goal *goal, const lse_domain *domain, size_t first, size_t chosen,
                      lse_plan *plan, lse_arena *arena) {
    size_t factors = goal->study->factors, count = domain->space.taken.count - first;
    lse_suggestion *suggestion = LSE_TAKE(arena, lse_suggestion, count);
    double *settings = LSE_TAKE(arena, double, (count * factors));
    LSE_SCRATCH(work);
    lse_acquisition_problem problem = lse_goal_improvement(goal);
    lse_acquirer alone;
    problem.success = NULL;
    if (arena->failed || !lse_acquirer_reserve(&alone, &problem, 0, &work))
        return false;
    for (size_t i = 0; i < count; i++) {
        const double *point = domain->space.taken.point + (first + i) * factors;
        double *setting = settings + i * factors;
        lse_domain_setting(domain, point, setting);
        suggestion[i] = (lse_suggestion){
            .setting = setting,
            .cell = lse_setting_cell(goal->study, setting, NULL),
            .worth = i < chosen ? lse_goal_gain(goal, exp(lse_acquirer_value(&alone, point, NULL)))
                                : NAN};
    }
    plan->suggestion = suggestion;
    plan->count = count;
    return true;
}

static void explain(const lse_goal *goal, lse_plan *plan, const lse_request *request, size_t chosen,
                    size_t roaming) {
    if (plan->count < request->count)
        snprintf(plan->note, sizeof plan->note,
                 "every %ssetting%s is measured, pending or failed%s", plan->count ? "other " : "",
                 request->fixed ? " with the fixed values" : "",
                 request->barred ? ", or cannot be evaluated" : "");
    else if (chosen && chosen < plan->count)
        snprintf(plan->note, sizeof plan->note,
                 "the model chose the first %zu settings; the others fill the space", chosen);
    else if (chosen && !goal->met && goal->limits.count)
        snprintf(plan->note, sizeof plan->note,
                 "no setting is known to meet the limits yet, so %s for one that does",
                 plan->count == 1 ? "this looks" : "these look");
    else if (roaming)
        snprintf(plan->note, sizeof plan->note,
                 "little is left to gain near the best setting, so %s for a better one elsewhere",
                 plan->count == 1         ? "this looks"
                 : roaming == plan->count ? "these look"
                                          : "some of these look");
}

/* Values that levelset holds for a stay are no bar to looking elsewhere, as the user's are. */
static bool user_holds(const lse_study *study, const lse_request *request) {
    for (size_t f = 0; request->fixed && f < study->factors; f++)
        if (!isnan(request->fixed[f]) && !(request->same && request->same[f]))
            return true;
    return false;
}

bool lse_plan_for_goal(const lse_model *model, const lse_knobs *knobs, const lse_request *request,
                       lse_plan *plan, lse_arena *keep, const lse_progress *progress,
                       lse_error *error) {
    const lse_goal *goal = model->goal;
    lse_job job = {progress, "choosing settings", 0, 1, error};
    if (request->confirm)
        return LSE_FAIL(job.error, LSE_BAD_INPUT, "a study with a goal has no verdicts to confirm");
    LSE_SCRATCH(work);
    const lse_study *study = goal->study;
    lse_settings pending;
    lse_domain domain;
    if (!lse_gather_settings(study, goal->rows, LSE_ROW_PENDING, request->running,
                             request->running_count, &pending, &work))
        return LSE_NO_MEMORY(job.error);
    size_t used = lse_model_data(goal->model)->points.count + goal->failed.count - goal->penalties +
                  pending.count;
    if (!lse_domain_make(&domain, study, request->fixed, request->barred, used + request->count,
                         &work, job.error))
        return false;
    size_t startup = lse_least(lse_goal_startup(study), study->cells ? study->cells : LSE_NONE);
    bool guided = lse_goal_informed(goal) && study->acquisition != LSE_RANDOM &&
                  goal->rows->measurements >= startup;
    close_measured(&domain, goal, guided && shows_noise(goal) ? MOST_REPEATS : 1);
    lse_domain_close_failed(&domain, goal);
    for (size_t i = 0; i < pending.count; i++)
        lse_domain_close(&domain, pending.setting + i * study->factors, LSE_APART);

    lse_acquisition_problem problem = lse_goal_problem(goal, knobs->beta);
    problem.pending = pending.points;
    problem.priced = study->costs.by_level ? study : NULL;
    size_t first = domain.space.taken.count;
    bool busy = !guided || pending.count || user_holds(study, request) || request->barred;
    size_t repeats = repeat_suspect(goal, &domain, busy);
    lse_batch_order order = {.count = lse_least(request->count - repeats, LSE_MOST_JOINT),
                             .turn = goal->rows->measurements + goal->failed.count + pending.count,
                             .roams = study->model.fit && problem.measure == LSE_BY_IMPROVEMENT &&
                                      !user_holds(study, request) && !problem.limits};
    if (guided && !lse_batch(&domain.space, &problem, &order, job))
        return false;
    size_t chosen = domain.space.taken.count - first;
    job.stage = "filling the space";
    if (!lse_spread(&domain.space, study->acquisition == LSE_RANDOM ? LSE_IID : LSE_SOBOL,
                    study->seed, used, request->count - chosen, job))
        return false;
    if (!fill_plan(goal, &domain, first, chosen, plan, keep))
        return LSE_NO_MEMORY(job.error);
    plan->spreads = plan->count && (isnan(plan->suggestion->worth) || order.roaming == plan->count);
    explain(goal, plan, request, chosen, order.roaming);
    return true;
}
