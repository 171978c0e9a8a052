/* What is believed of the response before any reading, and one state of all that is unknown. */
#ifndef LSE_MODEL_PRIOR_H
#define LSE_MODEL_PRIOR_H

#include "model/cliff.h"
#include "model/kernel.h"
#include "model/lots.h"

/* What the study says, on the standard scale. */
typedef struct {
    lse_model_options options; /* with `fit` false, every hyperparameter is held */
    const size_t *levels;      /* one a dimension; 0 if continuous */
    bool goal;                 /* the response is to be optimised, and higher is better */
    bool product_scatter;      /* the noise is in the parts, so a reading's own error adds to it */
    /* The readings count passes. The standard scale is then in probits, on which one trial scatters
     * by 1, and the noise says how large that is beside the response's shape: from a coin's toss to
     * the same outcome every time. */
    bool counts;
    double even_chance; /* there, on the standard scale */
    double step;        /* see lse_scale */
    bool trusting;      /* no reading is a slip, and there is no cliff */
    bool one_climb;     /* the best fit is sought from the smooth account alone */
    bool informed;      /* false: too few readings, or too alike */
    double cooldown;    /* multiplies the lengthscales; 1 for none */
    uint64_t seed;
    lse_lots lots;
} lse_assumptions;

/* The hyperparameters. All but the knee, the drop and the log odds `unordered` are logarithms. */
enum {
    LSE_NOISE, /* a variance */
    LSE_KNEE,
    LSE_WIDTH,
    LSE_DROP,        /* of a setting that has fallen over the cliff */
    LSE_DROP_SPREAD, /* a variance */
    LSE_HASTE,       /* of the rough term */
    LSE_UNORDERED,
    LSE_VARIANCES, /* one a term of the kernel */
    LSE_LENGTHS =
        LSE_VARIANCES + LSE_MOST_TERMS, /* one a dimension, and then the kernel's swings */
};
enum { LSE_MOST_SWINGS = 64 };

/* A normal prior, or Student's where `freedom` is not 0. With a scale of 0 the hyperparameter is
 * held at the centre. */
typedef struct {
    double centre, scale, freedom;
} lse_belief;

typedef struct {
    lse_assumptions assumed;
    lse_data data;
    size_t count, swings; /* hyperparameters, and the first of them that is a swing */
    lse_belief *belief;
    lse_kernel kernel; /* its terms' kinds and shapes */
    size_t rough;      /* the term whose haste is learned, or LSE_NONE */
    double mean;
    double least_noise, least_width;
    double anchor[2]; /* of the warp */
    /* The share of readings that are slips is as if this many of so many earlier ones were. */
    double slips, slips_among;
    lse_cliff_prior cliff;
} lse_prior;

/* What stands for a reading that is not exact: see lse_observation_stand_in. */
typedef struct {
    lse_estimate reading;
    double log_scale; /* makes its density the observation's chance */
} lse_stand_in;

/* One point of the posterior. The smooth response itself is integrated out. */
typedef struct {
    double *hyper;
    double *cliff;
    lse_stand_in *stand_in; /* one a reading */
    bool *slip;             /* one a reading */
    bool *fallen;           /* one a point */
    double *offset;         /* one a lot */
    double *spread;         /* one a block: the standard deviation of its offsets */
} lse_model_state;

static inline double lse_state_offset(const lse_prior *prior, const lse_model_state *state,
                                      size_t reading) {
    return lse_offset_of(&prior->assumed.lots, state->offset, &prior->data.reading[reading]);
}

bool lse_prior_init(lse_prior *prior, const lse_data *data, const lse_assumptions *assumed,
                    lse_arena *arena);
/* The log prior of the hyperparameters, up to a constant. Adds its gradient. */
double lse_prior_log_density(const lse_prior *prior, const double *hyper, double *gradient);

/* What the hyperparameters stand for. The kernel fills and borrows `weight`, one a dimension. */
lse_kernel lse_prior_kernel(const lse_prior *prior, const double *hyper, double *weight);
lse_warp lse_prior_warp(const lse_prior *prior, const double *hyper);
/* The variance of a reading about the true response, on the warped scale, and the part of it that
 * is learned. reading may be NULL for one not yet made. */
double lse_prior_noise(const lse_prior *prior, const double *hyper, const lse_observation *reading);
double lse_prior_learned_noise(const lse_prior *prior, const double *hyper,
                               const lse_observation *reading);
/* What falling over the cliff adds to the smooth response. */
lse_estimate lse_prior_drop(const double *hyper);
/* The value of LSE_DROP that comes nearest to this mean. */
double lse_drop_parameter(double drop);
/* The belief in a block's spread: the half above 0 of Student's distribution, or held. */
lse_belief lse_prior_spread(const lse_prior *prior);
/* The standard deviation of the offset that verdicts must allow for: a new lot's, or half a shift.
 */
double lse_state_apart(const lse_prior *prior, const lse_model_state *state);

/* At the priors' centres, with every reading taken at its word. */
bool lse_state_init(lse_model_state *state, const lse_prior *prior, lse_arena *arena);
void lse_state_reset(const lse_prior *prior, lse_model_state *state);
void lse_state_copy(const lse_prior *prior, lse_model_state *to, const lse_model_state *from);
size_t lse_state_slips(const lse_prior *prior, const lse_model_state *state);

#endif
