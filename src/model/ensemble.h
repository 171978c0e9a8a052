/* The posterior of the response: an equal mixture of Gaussian processes, one for each sampled
 * state. Where there is only the best fit, as with the paper's model, it is a mixture of one. */
#ifndef LSE_MODEL_ENSEMBLE_H
#define LSE_MODEL_ENSEMBLE_H

#include "model/gp.h"
#include "model/pools.h"
#include "numeric/climb.h"

enum {
    LSE_MOST_MEMBERS = 128,
    LSE_MOMENT_MEMBERS =
        32, /* means and deviations, unlike tails, need no more than the first few */
};

typedef struct {
    lse_model_state state;
    lse_pools pools;
    lse_gp gp;    /* the smooth response, on its own warped scale */
    double noise; /* the variance of a new reading there, or of one trial */
} lse_member;

typedef struct {
    lse_prior prior; /* with the data, in the members' order */
    size_t count;
    lse_member *member;
    lse_member *best; /* the best fit */
    double apart;     /* the root mean square of the members' lse_state_apart */
} lse_ensemble;

/* Learns from data on the standard scale, in the arena. `count` is 1 or a multiple of 4. */
bool lse_ensemble_learn(lse_ensemble *ensemble, const lse_data *data,
                        const lse_assumptions *assumed, size_t count, lse_arena *arena,
                        lse_job job);

/* A setting's true response, given the smooth response g there, is normal with the mean
 * slope * g + added.mean and the variance added.variance. */
typedef struct {
    double slope;
    lse_estimate added;
} lse_fall;

/* That for a setting that has fallen: a point of the data, or LSE_NONE if it was not measured. */
lse_fall lse_member_fall(const lse_member *member, size_t point);
/* For each of `at`, the point of the data that it is, or LSE_NONE. */
void lse_ensemble_match(const lse_ensemble *ensemble, lse_points at, size_t *point);

/* The mixture's moments at some points in an average lot, on the best fit's warped scale. Start
 * from zeroed arrays.
 */
typedef struct {
    double *mean, *spread; /* spread: a variance while members are added, then a deviation */
} lse_moments;

/* Adds member `index`, whose gp gave this mean and variance at these matched points. Members must
 * come in order. */
void lse_moments_add(const lse_ensemble *ensemble, size_t index, lse_points at, const size_t *point,
                     const double *mean, const double *variance, lse_moments moments);
/* All members at once. */
bool lse_ensemble_predict(const lse_ensemble *ensemble, lse_points at, lse_moments moments);

/* The standard deviation of a reading whose true value is u, on the standard scale: as one member
 * has it, and the given quantile of the members'. */
double lse_member_noise(const lse_member *member, double u);
const lse_member *lse_ensemble_by_noise(const lse_ensemble *ensemble, double quantile);
/* The specimens in a usual count. */
double lse_usual_trials(const lse_data *data);
/* For settings at which a member has these moments: the noise variance of an exact reading that
 * would teach as much as the next one there. */
void lse_next_noise(const lse_prior *prior, const lse_member *member, size_t count,
                    const double *mean, const double *variance, double *noise);

/* What all the other readings say of one, on the standard scale. */
typedef struct {
    double expected;
    double deviations; /* by how many the reading lies above that */
    double slip;       /* the chance that it is one, or looks like one */
    double offset;     /* of its lots, in those deviations */
    double isolated;   /* the chance that its setting, and no other, has fallen */
} lse_held_out;

/* Fills one a reading. */
bool lse_ensemble_leave_one_out(const lse_ensemble *ensemble, lse_held_out *held_out);

/* The i-th of `used` members or draws among `count`. They are evenly spread, and staggered so that
 * they come from every chain. */
static inline size_t lse_spaced(size_t i, size_t used, size_t count) {
    size_t step = count / used;
    return i * step + i % step;
}

#endif
