/* Cross-validation: directions and curves are fitted without some groups, and judged on those. */
#ifndef LSE_STRUCTURE_HOLDOUT_H
#define LSE_STRUCTURE_HOLDOUT_H

#include "structure/fit.h"
#include "structure/traces.h"

/* Squared errors of prediction, one a group, as shares of the response's variance. */
typedef struct {
    double *of; /* NULL if there was no such fit */
    double mean;
    double *miss; /* the signed error at each group's first member */
} lse_loss;

typedef struct {
    size_t groups;
    double variance; /* of the response, each group counting once */
    lse_loss loss[LSE_METHODS][2];
    lse_method best[2]; /* with one direction and with two; LSE_METHODS if none */
    lse_loss flexible;  /* of the best fit of all, whether along directions or not */
    double patternless; /* the part of that loss which neighbouring samples do not share */
    /* One a factor, then the design's and the environment's: the part of the variance that the
     * flexible fit loses when they are permuted, and whether that is beyond chance. */
    double *share;
    bool *drives;
    lse_trace *trace; /* one a factor, by each fold's flexible fit */
} lse_holdout;

bool lse_hold_out(const lse_samples *samples, const lse_estimability *estimability,
                  const lse_wanted *wanted, lse_holdout *holdout, lse_arena *arena,
                  lse_error *error);

/* By how many standard errors `better` has the smaller loss. */
double lse_loss_advantage(const lse_loss *better, const lse_loss *worse, size_t groups);

#endif
