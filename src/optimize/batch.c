#include "optimize/batch.h"

#include "numeric/vector.h"
#include "optimize/rival.h"

#include <math.h>

enum {
    MOST_REFINED = 16,
    MOST_PEAKS = 3,
    POLISH_EVERY = 5, /* runs: one goes to the highest peak, however little is left to gain there */
};

/* The model with none of its peaks taken out, then with one, and so on, as far as is needed. */
typedef struct {
    lse_space *space;
    lse_batch_order *order;
    lse_arena *arena;
    size_t first; /* this batch's place in space->taken */
    size_t layers;
    lse_acquirer criterion[MOST_PEAKS];
    lse_peak peak[MOST_PEAKS];
} chooser;

/* Holds the most promising of the points: the others hardly change what is worth measuring. */
static bool hold_best(lse_acquirer *criterion, lse_points points, bool give_readings,
                      lse_arena *arena, lse_job job) {
    size_t dimensions = criterion->problem.model->gp.kernel.dimensions;
    double *values = LSE_TAKE(arena, double, points.count);
    double *point = LSE_TAKE(arena, double, dimensions);
    if (arena->failed)
        return LSE_NO_MEMORY(job.error);
    if (!lse_acquirer_values(criterion, points, true, values, job))
        return false;
    size_t *order = lse_ranking(values, points.count, arena);
    if (!order)
        return LSE_NO_MEMORY(job.error);
    for (size_t i = 0; i < lse_least(points.count, LSE_MOST_HELD); i++) {
        if (!lse_job_proceed(job, 1))
            return false;
        lse_point_get(points, order[i], dimensions, point);
        lse_acquirer_hold(criterion, point, give_readings);
    }
    return true;
}

/* The joint value is that of the others plus what one point adds, so raising the latter raises it.
 * The first point is moved and becomes the last, until they are back in their order. */
static bool refine(lse_space *space, lse_acquirer *criterion, size_t count, double *point,
                   lse_job job) {
    size_t dimensions = space->dimensions, base = criterion->held - count;
    double *batch = space->taken.point + (space->taken.count - count) * dimensions, value;
    for (size_t turn = 0; turn < count; turn++) {
        memcpy(point, batch, dimensions * sizeof *point);
        memmove(batch, batch + dimensions, (count - 1) * dimensions * sizeof *batch);
        space->taken.count--;
        criterion->held = base;
        for (size_t i = 0; i + 1 < count; i++)
            lse_acquirer_hold(criterion, batch + i * dimensions, true);
        if (!lse_search_from(space, criterion, point, &value, lse_job_part(job, turn, count)))
            return false;
        lse_space_take(space, point, LSE_APART);
    }
    return true;
}

bool lse_batch_begin(lse_acquirer *criterion, const lse_acquisition_problem *problem, size_t more,
                     lse_arena *arena, lse_job job) {
    size_t room = lse_least(problem->pending.count, LSE_MOST_HELD) +
                  lse_least(problem->failed.count, LSE_MOST_HELD) + more;
    if (!lse_acquirer_reserve(criterion, problem, room, arena))
        return LSE_NO_MEMORY(job.error);
    job.span = 0;
    return hold_best(criterion, problem->failed, false, arena, job) &&
           hold_best(criterion, problem->pending, true, arena, job);
}

bool lse_find_top(const lse_space *space, const lse_acquisition_problem *problem, double *point,
                  double *value, lse_job job) {
    LSE_SCRATCH(arena);
    lse_acquirer criterion;
    return lse_batch_begin(&criterion, problem, 0, &arena, job) &&
           lse_search(space, &criterion, problem->seed, point, value, job);
}

static bool add_layer(chooser *c, const lse_acquisition_problem *problem, lse_job job) {
    size_t layer = c->layers++;
    lse_acquirer *criterion = &c->criterion[layer];
    if (!lse_peak_find(problem->model, &c->peak[layer], c->arena))
        return LSE_NO_MEMORY(job.error);
    if (!c->order->roams || c->layers == MOST_PEAKS)
        c->peak[layer].spent = -INFINITY;
    if (!lse_batch_begin(criterion, problem, c->order->count, c->arena, job))
        return false;
    for (size_t i = c->first; i < c->space->taken.count; i++)
        lse_acquirer_hold(criterion, c->space->taken.point + i * c->space->dimensions, true);
    return true;
}

static bool add_rival(chooser *c, lse_job job) {
    lse_acquisition_problem problem = c->criterion[0].problem;
    lse_peak *last = &c->peak[c->layers - 1];
    if (!lse_rival_fit(last, &problem.model, c->arena, job))
        return false;
    if (!problem.model) {
        last->spent = -INFINITY;
        return true;
    }
    problem.best = problem.model->best;
    return add_layer(c, &problem, job);
}

/* The best point of the first layer whose peak is not pinned down. */
static bool choose_one(chooser *c, size_t turn, double *point, double *value, lse_job job) {
    uint64_t seed = c->criterion[0].problem.seed + turn + 1;
    for (size_t layer = 0; layer < c->layers; layer++) {
        if (!lse_search(c->space, &c->criterion[layer], seed, point, value, job))
            return false;
        c->order->roaming += layer == 1;
        if (!isfinite(*value) || *value >= c->peak[layer].spent || turn % POLISH_EVERY == 0)
            break;
        job = (lse_job){job.progress, job.stage, job.from + job.span, 0, job.error};
        if (layer + 1 == c->layers && !add_rival(c, job))
            return false;
    }
    return true;
}

bool lse_batch(lse_space *space, const lse_acquisition_problem *problem, lse_batch_order *order,
               lse_job job) {
    LSE_SCRATCH(arena);
    chooser *c = &(chooser){space, order, &arena, .first = space->taken.count};
    order->roaming = 0;
    size_t count = order->count;
    double *point = LSE_TAKE(&arena, double, space->dimensions), value = -INFINITY;
    if (!add_layer(c, problem, job))
        return false;
    bool refines = count > 1 && count <= MOST_REFINED && problem->measure == LSE_BY_IMPROVEMENT;
    for (size_t i = 0; i < count; i++) {
        if (!choose_one(c, c->order->turn + i, point, &value,
                        lse_job_part(job, i, count + refines)))
            return false;
        if (!isfinite(value))
            return true;
        lse_space_take(c->space, point, LSE_APART);
        for (size_t layer = 0; layer < c->layers; layer++)
            lse_acquirer_hold(&c->criterion[layer], point, true);
    }
    return !refines || c->order->roaming ||
           refine(c->space, c->criterion, count, point, lse_job_part(job, count, count + 1));
}
