/* One Gaussian process, followed through the planned points: what each of their drawn outcomes
 * would say of any other point. */
#ifndef LSE_OPTIMIZE_TRACK_H
#define LSE_OPTIMIZE_TRACK_H

#include "optimize/surrogate.h"

enum { LSE_TRACK_BLOCK = 128 };

typedef struct {
    const lse_surrogate *model;
    double noise; /* the variance of an outcome about the process */
    size_t room, draws;
    double *cross;  /* for each held point, its basis in the model */
    double *root;   /* the Cholesky factor of their posterior covariance, row by row */
    double *normal; /* for each, its draws */
    /* The points last predicted: their bases, and their links, which are how far each held point's
     * draw moves their means. */
    size_t count;
    double *basis, *link;
    double mean[LSE_TRACK_BLOCK], variance[LSE_TRACK_BLOCK]; /* the latter, given the held points */
    double *by_basis, *by_link;                              /* scratch */
} lse_track;

/* With room to hold that many points. */
bool lse_track_reserve(lse_track *track, const lse_surrogate *model, double noise, size_t room,
                       size_t draws, lse_arena *arena);
/* At most LSE_TRACK_BLOCK points. */
void lse_track_predict(lse_track *track, lse_points held, lse_points points);
/* Of predicted point `index`; never 0. */
double lse_track_deviation(const lse_track *track, size_t index);
/* Adds to each of `draws` values how far that draw moves the mean of predicted point `index`. */
void lse_track_shift(const lse_track *track, size_t held, size_t index, size_t draws,
                     double *values);

/* The draws of held point `held`, which the caller fills before lse_track_hold. */
static inline double *lse_track_draws(const lse_track *track, size_t held) {
    return track->normal + held * track->draws;
}

/* Holds the one point last predicted, and fills its outcome in each draw. */
void lse_track_hold(lse_track *track, size_t held, double *outcome);

/* Adds the gradient, at the one point last predicted, of a value that has these derivatives with
 * respect to its mean and its variance, and to each draw's shift unless that is NULL. */
void lse_track_trace(lse_track *track, lse_points held, const double *point, lse_estimate by,
                     const double *by_draw, double *gradient);

#endif
