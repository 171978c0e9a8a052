#include "optimize/criterion.h"

#include "model/coordinates.h"
#include "numeric/linalg.h"
#include "numeric/vector.h"
#include "optimize/draws.h"
#include "optimize/improvement.h"
#include "space/cost.h"

#include <math.h>

/* Fewer points than LEAST_BLOCK are too few to vectorise over, and go one at a time. */
enum { ROUGH_DRAWS = 16, LEAST_BLOCK = 8 };

/* A score that is known gets a trace of doubt, so that a climb finds a slope where it gains
 * nothing. It must beat the best by a margin, or to repeat the best would pass for a gain. */
static const double KNOWN_SD = 1e-8, KNOWN_MARGIN = 1e-5;
/* Where runs fail, the model of the response is never corrected, and its hopes there outweigh any
 * small chance of success. So that chance counts twice, and a wall rises where the model of success
 * falls below SAFE, on its scale from -1 to 1. */
static const double CAUTION = 2, SAFE = 0.5, WALL = 5e4;

/* The score, or a limit. It keeps the derivatives of the value last worked out. */
typedef struct {
    lse_track track;         /* without a model for a score that is known */
    double *by_draw, *by_sd; /* one a draw */
    lse_estimate by;
} term;

struct lse_acquirer_parts {
    lse_track success;
    double *weight; /* one a draw */
    size_t terms;
    term term[]; /* the score, then the limits */
};

bool lse_acquirer_reserve(lse_acquirer *criterion, const lse_acquisition_problem *problem,
                          size_t room, lse_arena *arena) {
    size_t draws = problem->draws, terms = 1 + problem->limits;
    *criterion = (lse_acquirer){
        .problem = *problem,
        .room = room,
        .at = LSE_TAKE(arena, double, (room * problem->model->gp.kernel.dimensions)),
        .bar = LSE_TAKE(arena, double, (room + 1) * draws),
        .drawn = LSE_TAKE(arena, bool, room + 1),
        .parts = lse_arena_take(arena, 1, sizeof *criterion->parts + terms * sizeof(term)),
    };
    if (arena->failed)
        return false;
    struct lse_acquirer_parts *parts = criterion->parts;
    parts->terms = terms;
    parts->weight = LSE_TAKE(arena, double, draws);
    for (size_t k = 0; k < terms; k++) {
        const lse_search_limit *limit = k ? &problem->limit[k - 1] : NULL;
        if (limit || problem->sign == 0)
            lse_track_reserve(&parts->term[k].track, limit ? limit->model : problem->model,
                              limit ? limit->noise : 0, room, draws, arena);
        parts->term[k].by_draw = LSE_TAKE(arena, double, draws);
        parts->term[k].by_sd = LSE_TAKE(arena, double, draws);
    }
    if (problem->success)
        lse_track_reserve(&parts->success, problem->success, 0, 0, 0, arena);
    for (size_t s = 0; s < draws; s++)
        criterion->bar[s] = problem->best;
    return !arena->failed;
}

static lse_points held_points(const lse_acquirer *c) {
    return (lse_points){c->held, c->room, c->at};
}

static const lse_points NONE_HELD = {0, 0, &(const double){0}};

/* At most LSE_TRACK_BLOCK points. */
static void predict(lse_acquirer *c, lse_points points) {
    const lse_acquisition_problem *problem = &c->problem;
    for (term *t = c->parts->term; t < c->parts->term + c->parts->terms; t++)
        if (t->track.model)
            lse_track_predict(&t->track, held_points(c), points);
        else
            for (size_t i = 0; i < points.count; i++)
                t->track.mean[i] =
                    problem->sign * points.at[problem->coordinate * points.stride + i];
    if (problem->success)
        lse_track_predict(&c->parts->success, NONE_HELD, points);
}

void lse_acquirer_hold(lse_acquirer *c, const double *point, bool gives_reading) {
    const lse_acquisition_problem *problem = &c->problem;
    size_t held = c->held, draws = problem->draws, terms = c->parts->terms, drawn = 0;
    double *before = c->bar + held * draws, *after = before + draws, *outcome = c->parts->weight;
    for (size_t j = 0; j < held; j++)
        drawn += c->drawn[j];
    predict(c, lse_one_point(point));
    for (size_t k = 0; k < terms; k++) {
        lse_track *track = &c->parts->term[k].track;
        if (track->model) {
            double *normal = memset(lse_track_draws(track, held), 0, draws * sizeof(double));
            if (gives_reading)
                lse_normal_draws(problem->sampler, problem->seed, drawn * terms + k, 0, draws,
                                 normal);
            lse_track_hold(track, held, outcome);
        }
        for (size_t s = 0; s < draws; s++)
            if (!gives_reading || (k && !lse_within_limit(&problem->limit[k - 1], outcome[s])))
                after[s] = before[s];
            else if (k == 0)
                after[s] = fmax(before[s], track->model ? outcome[s] : *track->mean);
    }
    lse_point_put(c->at, c->room, held, problem->model->gp.kernel.dimensions, point);
    c->drawn[c->held++] = gives_reading;
}

static double deviation(const term *t, size_t i) {
    return t->track.model ? lse_track_deviation(&t->track, i) : KNOWN_SD;
}

static void set_slopes(term *t, size_t i, double by_mean, double by_sd) {
    double sd = deviation(t, i);
    t->by =
        (lse_estimate){by_mean, sd == sqrt(fmax(t->track.variance[i], 0)) ? by_sd / (2 * sd) : 0};
}

/* The bound, less a wall that rises where a limit is out of reach. */
static double bound(lse_acquirer *c, size_t i) {
    const lse_acquisition_problem *problem = &c->problem;
    term *t = c->parts->term;
    double value = t->track.mean[i] + problem->width * deviation(t, i);
    set_slopes(t++, i, 1, problem->width);
    for (const lse_search_limit *l = problem->limit; t < c->parts->term + c->parts->terms;
         l++, t++) {
        double sure = problem->width > 0 ? -problem->width : l->sure,
               reach = sure * deviation(t, i);
        double under = fmax(l->low - (t->track.mean[i] - reach), 0);
        double over = fmax(t->track.mean[i] + reach - l->high, 0);
        value -= WALL * (under * under + over * over);
        set_slopes(t, i, 2 * WALL * (under - over), -2 * WALL * sure * (under + over));
    }
    return value;
}

/* The logarithm of the mean, over the draws, of the improvement times the chance of each limit.
 * Each term's `by_draw` comes in as its means, less the bar for the score. */
static double improvement_within_limits(lse_acquirer *c, size_t i, size_t draws) {
    term *first = c->parts->term, *end = first + c->parts->terms;
    double *weight = c->parts->weight, top = -INFINITY, total = 0, sd = deviation(first, i);
    for (size_t s = 0; s < draws; s++)
        weight[s] = lse_log_improvement(&first->by_draw[s], 1, sd, &first->by_sd[s]);
    for (term *t = first + 1; t < end; t++) {
        const lse_search_limit *limit = &c->problem.limit[t - first - 1];
        sd = deviation(t, i);
        for (size_t s = 0; s < draws; s++)
            weight[s] += lse_log_chance(limit->low, limit->high, &t->by_draw[s], sd, &t->by_sd[s]);
    }
    for (size_t s = 0; s < draws; s++)
        top = fmax(top, weight[s]);
    for (size_t s = 0; s < draws; s++)
        total += weight[s] = exp(weight[s] - top);
    for (term *t = first; t < end; t++) {
        double by_mean = 0;
        for (size_t s = 0; s < draws; s++)
            by_mean += t->by_draw[s] *= weight[s] / total;
        set_slopes(t, i, by_mean, lse_dot(t->by_sd, weight, draws) / total);
    }
    return top + log(total / (double)draws);
}

static double improvement(lse_acquirer *c, size_t i, size_t draws) {
    const double *bar = c->bar + c->held * c->problem.draws;
    term *score = c->parts->term;
    draws = c->held ? draws : 1;
    for (term *t = score; t < score + c->parts->terms; t++) {
        for (size_t s = 0; s < draws; s++)
            t->by_draw[s] =
                t->track.mean[i] - (t == score ? bar[s] : 0) - (t->track.model ? 0 : KNOWN_MARGIN);
        if (t->track.model)
            lse_track_shift(&t->track, c->held, i, draws, t->by_draw);
    }
    if (c->problem.limits)
        return improvement_within_limits(c, i, draws);
    double by_sd, value = lse_log_improvement(score->by_draw, draws, deviation(score, i), &by_sd);
    set_slopes(score, i, cblas_dasum((int)draws, score->by_draw, 1), by_sd);
    return value;
}

static double caution(const lse_track *success, size_t i, lse_estimate *by) {
    double sd = lse_track_deviation(success, i), shortfall = fmax(SAFE - success->mean[i], 0);
    double by_mean = success->mean[i], by_sd;
    double value = lse_log_chance(0, INFINITY, &by_mean, sd, &by_sd);
    *by = (lse_estimate){CAUTION * by_mean + 2 * WALL * shortfall, CAUTION * by_sd / (2 * sd)};
    return CAUTION * value - WALL * shortfall * shortfall;
}

static void trace(lse_acquirer *c, const double *point, double *gradient) {
    const lse_acquisition_problem *problem = &c->problem;
    memset(gradient, 0, problem->model->gp.kernel.dimensions * sizeof *gradient);
    for (term *t = c->parts->term; t < c->parts->term + c->parts->terms; t++)
        if (t->track.model)
            lse_track_trace(&t->track, held_points(c), point, t->by,
                            problem->measure == LSE_BY_IMPROVEMENT ? t->by_draw : NULL, gradient);
        else
            gradient[problem->coordinate] += problem->sign * t->by.mean;
}

/* The value of point i for its price, which is constant between levels. A bound gains what it
 * exceeds the best by. gradient may be NULL. */
static double for_price(const lse_acquirer *c, lse_points points, size_t i, double value,
                        double *gradient) {
    const lse_study *study = c->problem.priced;
    if (!study)
        return value;
    double setting[LSE_MAX_FACTORS], gain = value - c->problem.best;
    for (size_t f = 0; f < study->factors; f++)
        setting[f] = lse_coordinate_value(study, f, points.at[f * points.stride + i]);
    double price = lse_setting_price(study, setting);
    if (c->problem.measure == LSE_BY_IMPROVEMENT)
        return value - log(price);
    double scale = gain > 0 ? 1 / price : price;
    if (gradient)
        lse_multiply(gradient, scale, study->factors);
    return c->problem.best + gain * scale;
}

/* The value of predicted point i. A gradient needs that to be the only one. */
static double worth(lse_acquirer *c, lse_points points, size_t i, size_t draws, double *gradient) {
    double value = c->problem.measure == LSE_BY_BOUND ? bound(c, i) : improvement(c, i, draws);
    if (gradient)
        trace(c, points.at, gradient);
    value = for_price(c, points, i, value, gradient);
    if (!c->problem.success)
        return value;
    lse_estimate by;
    value += caution(&c->parts->success, i, &by);
    if (gradient)
        lse_track_trace(&c->parts->success, NONE_HELD, points.at, by, NULL, gradient);
    return value;
}

double lse_acquirer_value(lse_acquirer *c, const double *point, double *gradient) {
    predict(c, lse_one_point(point));
    return worth(c, lse_one_point(point), 0, c->problem.draws, gradient);
}

bool lse_acquirer_values(lse_acquirer *c, lse_points points, bool rough, double *values,
                         lse_job job) {
    size_t draws = rough ? lse_least(c->problem.draws, ROUGH_DRAWS) : c->problem.draws;
    size_t size = points.count < LEAST_BLOCK ? 1 : LSE_TRACK_BLOCK;
    for (size_t first = 0; first < points.count; first += size) {
        if (!lse_job_proceed(job, (double)first / (double)points.count))
            return false;
        lse_points block = lse_points_slice(points, first, lse_least(size, points.count - first));
        predict(c, block);
        for (size_t i = 0; i < block.count; i++)
            values[first + i] = worth(c, block, i, draws, NULL);
    }
    return true;
}
