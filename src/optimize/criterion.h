/* What one more measurement is worth, given those that are already planned.
 *
 * For expected improvement that is the rise in the joint q-EI. The planned points' outcomes come
 * from fixed draws, and in each draw the new point's improvement has a closed form. So the value is
 * smooth, never zero, and exact when nothing is planned. Under limits, an improvement counts by its
 * chance of meeting them in that draw, and a planned point only in the draws in which it does. */
#ifndef LSE_OPTIMIZE_CRITERION_H
#define LSE_OPTIMIZE_CRITERION_H

#include "optimize/track.h"

typedef enum { LSE_BY_IMPROVEMENT, LSE_BY_BOUND } lse_acquisition_measure;

/* A response that must lie between two values of its model's scale. */
typedef struct {
    const lse_surrogate *model;
    double low, high;
    double noise; /* the variance of single parts or trials, if it is they that must */
    double sure;  /* deviations by which a setting clears it to be believed in */
} lse_search_limit;

static inline bool lse_within_limit(const lse_search_limit *limit, double value) {
    return value > limit->low && value < limit->high;
}

typedef struct {
    /* Of the score; or where that is known, of a limit, for its lengthscales and its points. */
    const lse_surrogate *model;
    /* Unless the sign is 0, the score is exactly that times this coordinate. */
    double sign;
    size_t coordinate;
    size_t limits;
    const lse_search_limit *limit;
    const double *merit; /* NULL, or what ranks the model's points in place of their scores */
    const lse_surrogate *success;    /* NULL, or a model that is negative where runs fail */
    lse_acquisition_measure measure; /* log EI; or mean + width * sd */
    /* A bound with a width of 0 is a belief, and keeps to where the limits are surely met. Any
     * other goes wherever they may be, within that width. */
    double best, width;
    lse_sampler sampler;
    size_t draws;
    uint64_t seed;
    lse_points pending, failed; /* runs that will give a reading, and runs that gave none */
    const lse_study *priced;    /* NULL, or the study by whose levels' costs a gain is divided */
} lse_acquisition_problem;

/* Lowering `held` forgets the last points. */
typedef struct {
    lse_acquisition_problem problem;
    size_t held, room;
    double *at;  /* the held points */
    double *bar; /* for each count of held points, the score to beat in each draw */
    bool *drawn; /* false for a point that is held at its expected score */
    struct lse_acquirer_parts *parts;
} lse_acquirer;

/* With room to hold that many points. */
bool lse_acquirer_reserve(lse_acquirer *criterion, const lse_acquisition_problem *problem,
                          size_t room, lse_arena *arena);
/* Takes a planned point into account. One that will give no reading only ends the doubt about it.
 */
void lse_acquirer_hold(lse_acquirer *criterion, const double *point, bool gives_reading);

/* gradient may be NULL. */
double lse_acquirer_value(lse_acquirer *criterion, const double *point, double *gradient);
/* Many points at once. With `rough`, from few of the draws. */
bool lse_acquirer_values(lse_acquirer *criterion, lse_points points, bool rough, double *values,
                         lse_job job);

#endif
