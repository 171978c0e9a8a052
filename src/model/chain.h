/* One Markov chain over the states. */
#ifndef LSE_MODEL_CHAIN_H
#define LSE_MODEL_CHAIN_H

#include "model/accounts.h"
#include "model/likelihood.h"
#include "numeric/climb.h"

typedef struct {
    const lse_prior *prior;
    lse_likelihood likelihood;
    lse_random random, keys;
    lse_model_state state;
    double height, *gradient; /* the log posterior of its hyperparameters */
    double step, *precision;  /* of the leapfrog: one a hyperparameter */
    double *room, *cliff_room, *offsets_room;
} lse_chain;

/* At the priors' centres. */
bool lse_chain_init(lse_chain *chain, const lse_prior *prior, const lse_blocks *blocks,
                    uint64_t stream, lse_arena *arena);
/* Moves the state to a mode near an account, with about this many evaluations. */
bool lse_chain_climb(lse_chain *chain, lse_account account, size_t evaluations, lse_job job);
/* Moves every part of the state once. While `adapting`, it also learns how far to step. */
void lse_chain_advance(lse_chain *chain, bool adapting);
/* The log posterior of the whole state, by which chains compare. */
double lse_chain_height(const lse_chain *chain);
/* Takes over another chain's state and steps. */
void lse_chain_follow(lse_chain *chain, const lse_chain *leader);

#endif
