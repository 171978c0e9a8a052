#include "optimize/search.h"

#include "numeric/linalg.h"
#include "numeric/random.h"
#include "numeric/vector.h"

#include <math.h>

enum {
    SCATTER = 512, /* points over the whole space, and as many round the best readings */
    CENTRES = 5,   /* those best readings */
    TRIALS = 256,  /* rows of one part that a step tries */
    MOVED = 20,    /* numbers that differ from such a reading, on average */
    ROUNDS = 4,    /* of gradients and trials in turn */
    STARTS = 3,    /* climbs from each scatter; one with a large model */
    LARGE_MODEL = 1000,
    EVALUATIONS = 60,
    PARTNERS = 16, /* parts that may make up for a step of one that is tied to them */
    TRIED = 100,   /* parts whose rows a round tries, since each trial costs all the dimensions */
};

typedef struct {
    const lse_space *space;
    lse_acquirer *criterion;
    lse_arena *arena;
    const lse_part **sliding; /* the parts that this climb moves */
    size_t slides;
    double *shares, *low, *high; /* their positions, as shares of their ranges */
    double *point, *gradient, *trial;
    double *freedom; /* of each coordinate, when a point is brought back within the constraints */
    double *trials, *trial_values;
    bool *tried; /* one a part */
} searcher;

/* How far a step to the next row moves a point, in squared lengthscales. */
static double stride_of(const lse_part *part, const double *weight) {
    if (part->rows.count < 2)
        return 0;
    double step = part->ordered ? (part->high - part->low) / (double)(part->rows.count - 1) : 1;
    return step * step * cblas_dasum((int)part->dimensions, weight + part->first, 1);
}

/* Those with the longest steps: the climbs leave little to gain from the others. */
static bool choose_tried(searcher *s) {
    const lse_space *space = s->space;
    double *stride = LSE_TAKE(s->arena, double, space->parts);
    s->tried = LSE_TAKE(s->arena, bool, space->parts);
    if (s->arena->failed)
        return false;
    for (size_t p = 0; p < space->parts; p++)
        stride[p] = stride_of(&space->part[p], s->criterion->problem.model->gp.kernel.weight);
    const size_t *order = lse_ranking(stride, space->parts, s->arena);
    for (size_t i = 0; order && i < lse_least(space->parts, TRIED); i++)
        s->tried[order[i]] = space->part[order[i]].rows.count > 1;
    return order != NULL;
}

static bool reserve(searcher *s) {
    size_t dimensions = s->space->dimensions;
    s->sliding = LSE_TAKE(s->arena, const lse_part *, dimensions);
    double **vectors[] = {&s->shares,   &s->low,   &s->high,   &s->point,
                          &s->gradient, &s->trial, &s->freedom};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++)
        *vectors[i] = LSE_TAKE(s->arena, double, dimensions);
    s->trials = LSE_TAKE(s->arena, double, TRIALS *dimensions);
    s->trial_values = LSE_TAKE(s->arena, double, TRIALS);
    return choose_tried(s);
}

static void copy_point(const searcher *s, double *to, const double *from) {
    memcpy(to, from, s->space->dimensions * sizeof *to);
}

static void move_to(searcher *s, const double *shares) {
    for (size_t i = 0; i < s->slides; i++) {
        const lse_part *part = s->sliding[i];
        s->point[part->first] = part->low + shares[i] / s->high[i] * (part->high - part->low);
    }
}

static double height(void *context, const double *shares, double *gradient) {
    searcher *s = context;
    move_to(s, shares);
    double value = lse_acquirer_value(s->criterion, s->point, s->gradient);
    for (size_t i = 0; i < s->slides; i++) {
        const lse_part *part = s->sliding[i];
        gradient[i] = s->gradient[part->first] * (part->high - part->low) / s->high[i];
    }
    return value;
}

static void read_shares(const searcher *s, const double *point, double *shares) {
    for (size_t i = 0; i < s->slides; i++) {
        const lse_part *part = s->sliding[i];
        shares[i] = (point[part->first] - part->low) / (part->high - part->low) * s->high[i];
    }
}

static bool project(void *context, double *shares) {
    searcher *s = context;
    move_to(s, shares);
    if (!lse_region_project(s->space->region, s->freedom, s->point))
        return false;
    read_shares(s, s->point, shares);
    for (size_t i = 0; i < s->slides; i++)
        shares[i] = lse_clamp(shares[i], 0, s->high[i]);
    return true;
}

/* Takes the trial if it is open and better. */
static bool accept(searcher *s, double *trial, double *point, double *value) {
    if (!lse_space_admits(s->space, trial))
        return false;
    double reached = lse_acquirer_value(s->criterion, trial, NULL);
    if (!(reached > *value))
        return false;
    *value = reached;
    copy_point(s, point, trial);
    return true;
}

/* Climbs along the continuous parts; with `relax`, along ordered rows too, as if they were. */
static bool slide(searcher *s, bool relax, double *point, double *value, lse_job job) {
    const double *weight = s->criterion->problem.model->gp.kernel.weight;
    s->slides = 0;
    memset(s->freedom, 0, s->space->dimensions * sizeof *s->freedom);
    for (const lse_part *part = s->space->part; part < s->space->part + s->space->parts; part++) {
        if (!part->ordered || (part->rows.count && !relax))
            continue;
        /* Measured in lengthscales, the objective is about as steep in every direction. */
        double range = part->high - part->low;
        s->high[s->slides] = fmax(range * sqrt(weight[part->first]), 0.05);
        s->freedom[part->first] = range / s->high[s->slides];
        s->sliding[s->slides++] = part;
    }
    if (!s->slides)
        return true;
    copy_point(s, s->point, point);
    read_shares(s, point, s->shares);
    lse_objective objective = {height,  s,           s->slides, s->low,
                               s->high, EVALUATIONS, 1e-3,      s->space->region ? project : NULL};
    double top;
    if (!lse_climb(&objective, s->shares, &top, job))
        return false;
    move_to(s, s->shares);
    for (size_t i = 0; i < s->slides; i++)
        lse_part_snap(s->sliding[i], s->point);
    accept(s, s->point, point, value);
    return true;
}

/* Takes the best open one of the points, if it is better. */
static bool take_best(searcher *s, lse_points points, double *values, double *point, double *value,
                      lse_job job) {
    if (!lse_acquirer_values(s->criterion, points, false, values, job))
        return false;
    for (;;) {
        size_t best = 0;
        for (size_t i = 1; i < points.count; i++)
            best = values[i] > values[best] ? i : best;
        if (!points.count || !(values[best] > *value))
            return true;
        lse_point_get(points, best, s->space->dimensions, s->trial);
        if (lse_space_admits(s->space, s->trial)) {
            *value = values[best];
            copy_point(s, point, s->trial);
            return true;
        }
        values[best] = -INFINITY;
    }
}

/* Under constraints a trial is scored as it will be once it keeps to them. */
static void add_trial(searcher *s, size_t *count) {
    if (!s->space->region || s->space->settle(s->space->context, s->trial))
        lse_point_put(s->trials, TRIALS, (*count)++, s->space->dimensions, s->trial);
}

/* Tries other rows of one part: the neighbours if they have an order, else as many as it may. */
static bool try_rows(searcher *s, const lse_part *part, double *point, double *value, lse_job job) {
    size_t rows = part->rows.count, tries = lse_least(rows, part->ordered ? 5 : TRIALS), count = 0;
    copy_point(s, s->trial, point);
    size_t own = lse_part_snap(part, s->trial), step = part->ordered ? 1 : rows / tries;
    for (size_t i = 0; i < tries; i++) {
        copy_point(s, s->trial, point);
        lse_part_choose(part, (own + rows + i * step - tries / 2) % rows, s->trial);
        add_trial(s, &count);
    }
    return take_best(s, (lse_points){count, TRIALS, s->trials}, s->trial_values, point, value, job);
}

static void step_along(const lse_part *part, int steps, double *point) {
    double row = (double)lse_part_snap(part, point) + steps;
    lse_part_choose(part, (size_t)lse_clamp(row, 0, (double)part->rows.count - 1), point);
}

/* A part that is tied can seldom step alone, so each of a few others also takes a step with it. */
static bool try_exchanges(searcher *s, const lse_part *part, double *point, double *value,
                          lse_job job) {
    const lse_space *space = s->space;
    size_t count = 0;
    for (size_t k = 1, partners = 0; k < space->parts && partners < PARTNERS; k++) {
        const lse_part *other = &space->part[((size_t)(part - space->part) + k) % space->parts];
        if (!other->ordered || !other->rows.count || !lse_part_is_tied(space, other))
            continue;
        partners++;
        for (int way = 0; way < 4; way++) {
            copy_point(s, s->trial, point);
            step_along(part, way & 1 ? 1 : -1, s->trial);
            step_along(other, way & 2 ? 1 : -1, s->trial);
            add_trial(s, &count);
        }
    }
    return take_best(s, (lse_points){count, TRIALS, s->trials}, s->trial_values, point, value, job);
}

static bool ascend(searcher *s, double *point, double *value, lse_job job) {
    for (size_t round = 0; round < ROUNDS; round++) {
        lse_job step = lse_job_part(job, round, ROUNDS);
        if (!slide(s, round == 0, point, value, lse_job_part(step, 0, 2)))
            return false;
        double before = *value;
        bool relaxed = false;
        for (size_t p = 0; p < s->space->parts; p++) {
            const lse_part *part = &s->space->part[p];
            lse_job trial = lse_job_part(lse_job_part(step, 1, 2), p, s->space->parts);
            if (s->tried[p] && !try_rows(s, part, point, value, lse_job_part(trial, 0, 2)))
                return false;
            if (part->rows.count && part->ordered && lse_part_is_tied(s->space, part) &&
                !try_exchanges(s, part, point, value, lse_job_part(trial, 1, 2)))
                return false;
            relaxed |= round == 0 && part->ordered && part->rows.count;
        }
        if (!relaxed && *value <= before + 1e-6)
            break;
    }
    return true;
}

/* Climbs from a start of that value, and takes the summit if it is better than the point. */
static bool try_climb(searcher *s, double *start, double reached, double *point, double *value,
                      lse_job job) {
    if (!ascend(s, start, &reached, job))
        return false;
    if (reached > *value) {
        *value = reached;
        copy_point(s, point, start);
    }
    return true;
}

/* The model's points, the best first; or NULL. */
static const size_t *best_readings(const searcher *s) {
    const lse_acquisition_problem *problem = &s->criterion->problem;
    return lse_ranking(problem->merit ? problem->merit : problem->model->fitted,
                       problem->model->gp.points.count, s->arena);
}

/* A point near a reading. In many dimensions only a few parts move, or it would not be near. */
static void perturb(searcher *s, lse_random *random, double *point) {
    const lse_space *space = s->space;
    double step = 0.3 * exp(-3 * lse_random_uniform(random));
    for (const lse_part *part = space->part; part < space->part + space->parts; part++) {
        double chance = (part->ordered ? MOVED : 1) / (double)space->parts;
        bool moves = lse_random_uniform(random) < chance;
        if (moves && part->ordered)
            point[part->first] += step * (part->high - part->low) * lse_random_normal(random);
        if (moves && !part->ordered)
            lse_part_place(part, lse_random_uniform(random), point);
        else
            lse_part_snap(part, point);
        for (size_t d = 0; d < part->dimensions; d++)
            s->freedom[part->first + d] = part->ordered ? part->high - part->low : 0;
    }
    if (space->region)
        lse_region_project(space->region, s->freedom, point);
}

/* Fills SCATTER points, over the whole space or round the best readings. */
static bool scatter(searcher *s, bool local, uint64_t seed, double *at) {
    const lse_surrogate *model = s->criterion->problem.model;
    size_t dimensions = s->space->dimensions, n = model->gp.points.count;
    const size_t *order = best_readings(s);
    lse_random random = lse_random_new(seed, LSE_MAX_FACTORS);
    for (size_t i = 0; order && i < SCATTER; i++) {
        double *point = s->trials + i % TRIALS * dimensions;
        if (local) {
            lse_point_get(model->gp.points, order[i % lse_least(n, CENTRES)], dimensions, point);
            perturb(s, &random, point);
        } else if (i % TRIALS == 0) {
            lse_space_sequence(s->space, LSE_SOBOL, seed, i, TRIALS, s->trials);
        }
        lse_point_put(at, SCATTER, i, dimensions, point);
    }
    return order != NULL;
}

static bool search_scatter(searcher *s, bool local, uint64_t seed, double *point, double *value,
                           lse_job job) {
    size_t dimensions = s->space->dimensions;
    size_t starts = s->criterion->problem.model->gp.points.count > LARGE_MODEL ? 1 : STARTS;
    double *at = LSE_TAKE(s->arena, double, SCATTER *dimensions), values[SCATTER];
    double *start = LSE_TAKE(s->arena, double, dimensions);
    lse_points points = {SCATTER, SCATTER, at};
    if (s->arena->failed || !scatter(s, local, seed, at))
        return LSE_NO_MEMORY(job.error);
    if (!lse_acquirer_values(s->criterion, points, true, values, lse_job_part(job, 0, starts + 1)))
        return false;
    size_t *order = lse_ranking(values, SCATTER, s->arena);
    if (!order)
        return LSE_NO_MEMORY(job.error);
    for (size_t i = 0, started = 0; i < SCATTER && started < starts; i++) {
        double reached = -INFINITY;
        lse_point_get(points, order[i], dimensions, s->trial);
        if (accept(s, s->trial, start, &reached) &&
            !try_climb(s, start, reached, point, value, lse_job_part(job, ++started, starts + 1)))
            return false;
    }
    return true;
}

/* Where levels are tied, a scatter's best points may all round to poorer ones. So this climbs from
 * the best reading too. */
static bool search_beside_best(searcher *s, double *point, double *value, lse_job job) {
    lse_points points = s->criterion->problem.model->gp.points;
    bool needed = false;
    for (size_t p = 0; p < s->space->parts; p++)
        needed |= s->space->part[p].rows.count && lse_part_is_tied(s->space, &s->space->part[p]);
    if (!needed)
        return true;
    const size_t *order = best_readings(s);
    double *start = LSE_TAKE(s->arena, double, s->space->dimensions), reached = -INFINITY;
    if (!order || !start)
        return LSE_NO_MEMORY(job.error);
    lse_point_get(points, order[0], s->space->dimensions, start);
    copy_point(s, s->trial, start);
    accept(s, s->trial, start, &reached);
    job.from += job.span;
    job.span = 0;
    return try_climb(s, start, reached, point, value, job);
}

bool lse_search(const lse_space *space, lse_acquirer *criterion, uint64_t seed, double *point,
                double *value, lse_job job) {
    LSE_SCRATCH(arena);
    searcher s = {space, criterion, .arena = &arena};
    double *values = LSE_TAKE(&arena, double, space->list.count);
    if (!reserve(&s))
        return LSE_NO_MEMORY(job.error);
    *value = -INFINITY;
    if (space->listed)
        return take_best(&s, space->list, values, point, value, job);
    return search_scatter(&s, false, seed, point, value, lse_job_part(job, 0, 2)) &&
           (!criterion->problem.model->gp.points.count ||
            (search_scatter(&s, true, seed, point, value, lse_job_part(job, 1, 2)) &&
             search_beside_best(&s, point, value, job)));
}

bool lse_search_from(const lse_space *space, lse_acquirer *criterion, double *point, double *value,
                     lse_job job) {
    LSE_SCRATCH(arena);
    searcher s = {space, criterion, .arena = &arena};
    *value = lse_acquirer_value(criterion, point, NULL);
    return reserve(&s) ? ascend(&s, point, value, job) : LSE_NO_MEMORY(job.error);
}
