#include "numeric/climb.h"

#include "numeric/linalg.h"
#include "numeric/vector.h"

#include <math.h>
#include <nlopt.h>

/* NLopt's own choice of remembered steps clears ten megabytes for every climb. */
enum { REMEMBERED_STEPS = 10 };
/* Of a climb within a region, whose objective changes over distances of about 1. */
static const double FIRST_STEP = 0.1, LONGEST_STEP = 10;

typedef struct {
    const lse_objective *objective;
    nlopt_opt optimizer;
    lse_job job;
    double *summit, height;
    size_t evaluations;
    bool cancelled;
} ascent;

/* NLopt minimises this. It reports a failed line search as an error and may end on a worse point
 * than it has seen, so the best one is kept here. */
static double depth(unsigned dimensions, const double *x, double *gradient, void *context) {
    ascent *a = context;
    double done = (double)a->evaluations++ / (double)a->objective->evaluations;
    a->cancelled = a->cancelled || !lse_job_proceed(a->job, fmin(done, 1));
    if (a->cancelled)
        nlopt_force_stop(a->optimizer);
    double height = a->cancelled ? NAN : a->objective->height(a->objective->context, x, gradient);
    for (unsigned d = 0; d < dimensions; d++)
        gradient[d] = isfinite(height) ? -gradient[d] : 0;
    if (!isfinite(height))
        return 1e30;
    if (height > a->height) {
        a->height = height;
        memcpy(a->summit, x, dimensions * sizeof *x);
    }
    return -height;
}

/* No other algorithm stands in: such a build has by now printed its complaint into our output. */
static bool refused(lse_error *error) {
    return LSE_FAIL(error, LSE_FAILED,
                    "the installed NLopt does not run L-BFGS, which the search needs: use a build "
                    "with Luksan's code (NLOPT_LUKSAN=ON), such as Debian's");
}

/* Spectral projected gradients (Birgin, Martínez and Raydan, 2000): the last step gives the next
 * one its length, and a step may lose height as long as it beats the lowest of the last few. */
static bool climb_within(const lse_objective *o, double *summit, double *height, lse_job job) {
    enum { MEMORY = 5 };
    size_t n = o->dimensions, size = n * sizeof(double), steps = 0, idle = 0;
    LSE_SCRATCH(arena);
    double *x = lse_arena_copy(&arena, summit, n, sizeof *x), *next = LSE_TAKE(&arena, double, n);
    double *slope = LSE_TAKE(&arena, double, n), *next_slope = LSE_TAKE(&arena, double, n);
    if (arena.failed)
        return LSE_NO_MEMORY(job.error);
    double recent[MEMORY], length = 0;
    *height = recent[0] = o->height(o->context, x, slope);
    for (size_t i = 1; i < o->evaluations && idle < MEMORY && isfinite(*height); i++) {
        double steepness = sqrt(lse_dot(slope, slope, n)), lowest = recent[0];
        if (!lse_job_proceed(job, (double)i / (double)o->evaluations))
            return false;
        length = length > 0 ? fmin(length, LONGEST_STEP / steepness) : FIRST_STEP / steepness;
        memcpy(next, x, size);
        lse_add_scaled(next, length, slope, n);
        if (!(steepness > 0) || !o->project(o->context, next))
            break;
        double moved = lse_squared_distance(next, x, n), bend = 0;
        if (moved < 1e-14)
            break;
        double value = o->height(o->context, next, next_slope);
        for (size_t k = 1; k < lse_least(steps + 1, MEMORY); k++)
            lowest = fmin(lowest, recent[k]);
        if (!(value > lowest)) {
            length /= 4;
            continue;
        }
        for (size_t d = 0; d < n; d++)
            bend += (next[d] - x[d]) * (slope[d] - next_slope[d]);
        length = bend > 0 ? moved / bend : 4 * length;
        idle = value > *height + o->tolerance ? 0 : idle + 1;
        recent[++steps % MEMORY] = value;
        memcpy(x, next, size);
        memcpy(slope, next_slope, size);
        if (value > *height) {
            *height = value;
            memcpy(summit, x, size);
        }
    }
    return true;
}

bool lse_climb(const lse_objective *objective, double *x, double *height, lse_job job) {
    if (objective->project)
        return climb_within(objective, x, height, job);
    /* By name, because NLopt's numbers for its algorithms differ between releases of one soname. */
    nlopt_algorithm lbfgs = nlopt_algorithm_from_string("LD_LBFGS");
    if ((int)lbfgs < 0)
        return refused(job.error);
    LSE_SCRATCH(arena);
    for (size_t d = 0; d < objective->dimensions; d++)
        x[d] = lse_clamp(x[d], objective->low[d], objective->high[d]);
    double *walker = lse_arena_copy(&arena, x, objective->dimensions, sizeof *x), least = 0;
    nlopt_opt optimizer = nlopt_create(lbfgs, (unsigned)objective->dimensions);
    ascent a = {.objective = objective,
                .optimizer = optimizer,
                .job = job,
                .summit = x,
                .height = -INFINITY};
    nlopt_result result = NLOPT_OUT_OF_MEMORY;
    if (walker && optimizer && nlopt_set_min_objective(optimizer, depth, &a) > 0 &&
        nlopt_set_lower_bounds(optimizer, objective->low) > 0 &&
        nlopt_set_upper_bounds(optimizer, objective->high) > 0 &&
        nlopt_set_vector_storage(optimizer, REMEMBERED_STEPS) > 0 &&
        nlopt_set_maxeval(optimizer, (int)objective->evaluations) > 0 &&
        nlopt_set_ftol_abs(optimizer, objective->tolerance) > 0)
        result = nlopt_optimize(optimizer, walker, &least);
    nlopt_destroy(optimizer);
    *height = a.height;
    if (result == NLOPT_OUT_OF_MEMORY)
        return LSE_NO_MEMORY(job.error);
    return result == NLOPT_INVALID_ARGS || a.evaluations == 0 ? refused(job.error) : !a.cancelled;
}
