#include "optimize/cooldown.h"

#include "optimize/parts.h"

#include "numeric/vector.h"

#include <math.h>

/* The ratio schedule refits the past, so it is tested at ever longer intervals, and not for ever.
 */
enum { FIRST_INTERVAL = 5, LAST_TEST = 400 };
static const double LEAST_BASE = 1. / 16;

/* The highest log EI that the model of these rows finds with this base. */
static bool best_improvement(const lse_study *study, const lse_rows *rows, double base,
                             double *value, lse_job job) {
    LSE_SCRATCH(arena);
    lse_fitting fitting = {study->model, base, .alone = true, study->lead, .best_fit_only = true};
    lse_model *model = lse_goal_learn(study, rows, &fitting, lse_job_part(job, 0, 2));
    lse_domain domain;
    double *point = LSE_TAKE(&arena, double, study->factors);
    bool ok = model && lse_domain_make(&domain, study, NULL, NULL, 0, &arena, job.error);
    *value = 0;
    if (ok && model->informed) {
        lse_acquisition_problem problem = lse_goal_improvement(model->goal);
        ok = lse_find_top(&domain.space, &problem, point, value, lse_job_part(job, 1, 2));
    }
    lse_model_free(model);
    return ok;
}

/* Nothing is carried from one call to the next, so this goes through the log as it once stood. */
static bool halve_by_ratio(const lse_study *study, const lse_rows *rows, size_t startup,
                           double *base, lse_job job) {
    size_t count = 0, measured = 0;
    size_t next = startup + FIRST_INTERVAL, last = lse_least(rows->measurements, LAST_TEST);
    while (next <= last && *base > LEAST_BASE) {
        while (measured < next)
            measured += rows->row[count++].status == LSE_ROW_OK;
        double kept, halved;
        lse_job test = lse_job_part(job, next, last + 1);
        lse_rows *past = lse_rows_new(study, rows->row, count, job.error);
        bool tested = past &&
                      best_improvement(study, past, *base, &kept, lse_job_part(test, 0, 2)) &&
                      best_improvement(study, past, *base / 2, &halved, lse_job_part(test, 1, 2));
        lse_rows_free(past);
        if (!tested)
            return false;
        if (halved - kept > log(study->model.cooldown_ratio))
            *base /= 2;
        next += lse_most(FIRST_INTERVAL, next / 4);
    }
    return true;
}

bool lse_cool_down(const lse_study *study, const lse_rows *rows, double *base, lse_job job) {
    size_t startup = lse_goal_startup(study), measured = rows->measurements;
    double steps = measured > startup ? (double)(measured - startup) : 0;
    double periods = steps / (10 * sqrt((double)study->factors));
    *base = 1;
    switch (study->model.fit ? study->model.cooldown : LSE_COOLDOWN_NONE) {
    case LSE_COOLDOWN_NONE:
        break;
    case LSE_COOLDOWN_FIXED:
        *base = fmax(pow(0.7, floor(periods)), LEAST_BASE);
        break;
    case LSE_COOLDOWN_GROWING:
        *base = fmax(1 / sqrt(1 + periods), LEAST_BASE);
        break;
    case LSE_COOLDOWN_RATIO:
        return halve_by_ratio(study, rows, startup, base, job);
    }
    return true;
}
