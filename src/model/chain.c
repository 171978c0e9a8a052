/* Hamiltonian Monte Carlo moves the hyperparameters, a Gibbs sweep the slips and the fallen
 * settings, slice sampling the cliff, and a joint draw the lots' offsets. */
#include "model/chain.h"

#include "model/offsets.h"
#include "model/sweep.h"
#include "numeric/linalg.h"
#include "numeric/vector.h"

#include <math.h>

enum { LEAPS = 5, CLIFF_STEPS = 12, FIXED_SWEEPS = 12 };
static const double ACCEPTANCE = 0.75, MEMORY = 0.9;
/* A state that has pinned a cliff down stands for fewer others of its height: about so many nats.
 */
static const double CLIFF_PRICE = 5;

bool lse_chain_init(lse_chain *chain, const lse_prior *prior, const lse_blocks *blocks,
                    uint64_t stream, lse_arena *arena) {
    size_t count = prior->count;
    *chain =
        (lse_chain){.prior = prior,
                    .random = lse_random_new(prior->assumed.seed, stream),
                    .keys = lse_random_new(~prior->assumed.seed, ~stream),
                    .gradient = LSE_TAKE(arena, double, count),
                    .step = 0.4,
                    .precision = LSE_TAKE(arena, double, count),
                    .room = LSE_TAKE(arena, double, 3 * count),
                    .offsets_room = LSE_TAKE(arena, double, lse_offsets_room(prior)),
                    .cliff_room = LSE_TAKE(
                        arena, double, lse_cliff_room(&prior->cliff, prior->data.points.count))};
    for (size_t i = 0; chain->precision && i < count; i++)
        chain->precision[i] =
            (i == LSE_KNEE || i == LSE_DROP || (i >= LSE_LENGTHS && i < prior->swings) ? 0.5
             : i >= prior->swings                                                      ? 0.15
                                                                                       : 0.02) *
            (double)prior->data.points.count;
    return lse_state_init(&chain->state, prior, arena) &&
           lse_likelihood_init(&chain->likelihood, prior, blocks, arena);
}

/* Leaves each point's odds in cliff_room. */
static void move_cliff(lse_chain *chain, size_t steps) {
    const lse_prior *prior = chain->prior;
    lse_model_state *state = &chain->state;
    if (!prior->cliff.parameters)
        return;
    lse_cliff_move(&prior->cliff, state->cliff, prior->data.points, state->fallen, steps,
                   &chain->random, chain->cliff_room);
    lse_cliff_odds(&prior->cliff, state->cliff, prior->data.points, chain->cliff_room);
}

static bool sweep(lse_chain *chain, bool solved, lse_random *random) {
    bool met = memchr(chain->state.fallen, true, chain->prior->data.points.count);
    move_cliff(chain, met ? 2 * CLIFF_STEPS : CLIFF_STEPS / 3);
    /* The offsets come first, or a new lot's readings would all be taken for slips. */
    bool lots = chain->prior->assumed.lots.blocks > 0;
    if (lots)
        lse_offsets_move(&chain->likelihood, &chain->state, solved, random, chain->offsets_room);
    return lse_sweep(&chain->likelihood, &chain->state, chain->cliff_room, solved && !lots,
                     random) ||
           lots;
}

/* The climb sees only the free hyperparameters, in their order. */
static double height_at(void *context, const double *free, double *gradient) {
    lse_chain *chain = context;
    const lse_prior *prior = chain->prior;
    for (size_t i = 0, k = 0; i < prior->count; i++)
        if (prior->belief[i].scale > 0)
            chain->state.hyper[i] = free[k++];
    chain->height = lse_log_posterior(&chain->likelihood, &chain->state, chain->gradient);
    for (size_t i = 0, k = 0; i < prior->count; i++)
        if (prior->belief[i].scale > 0)
            gradient[k++] = chain->gradient[i];
    return chain->height;
}

static bool climb(lse_chain *chain, size_t evaluations, lse_job job) {
    const lse_prior *prior = chain->prior;
    double *free = chain->room, *low = free + prior->count, *high = low + prior->count, height;
    size_t count = 0;
    for (size_t i = 0; i < prior->count; i++) {
        lse_belief belief = prior->belief[i];
        if (belief.scale == 0)
            continue;
        bool length = i >= LSE_LENGTHS && i < prior->swings;
        low[count] = length ? log(0.01) : belief.centre - 6 * belief.scale;
        high[count] = length ? log(1000) : belief.centre + 6 * belief.scale;
        free[count++] = chain->state.hyper[i];
    }
    lse_objective objective = {height_at, chain, count, low, high, evaluations, 1e-2, NULL};
    if (!lse_climb(&objective, free, &height, job))
        return false;
    height_at(chain, free, low);
    return true;
}

/* Lets each setting fall or not, by odds that know nothing of where the cliff is. */
static void sort_out_fallen(lse_chain *chain) {
    for (size_t i = 0; i < chain->prior->data.points.count; i++)
        chain->cliff_room[i] = -1;
    for (size_t i = 0; i < 2; i++)
        lse_sweep(&chain->likelihood, &chain->state, chain->cliff_room, false, NULL);
}

bool lse_chain_climb(lse_chain *chain, lse_account account, size_t evaluations, lse_job job) {
    enum { ROUNDS = 3 };
    if (evaluations == 0) {
        for (size_t i = 0; i < FIXED_SWEEPS && sweep(chain, false, NULL); i++)
            if (!lse_job_proceed(job, (double)i / FIXED_SWEEPS))
                return false;
        return true;
    }
    lse_account_state(chain->prior, account, &chain->state, chain->cliff_room);
    bool cliff = account >= LSE_ACCOUNT_SPLIT;
    for (size_t round = 0; round < ROUNDS; round++) {
        bool changed = true;
        if (cliff && round < 2)
            sort_out_fallen(chain);
        else if ((round || account != LSE_ACCOUNT_EXACT) && (changed = sweep(chain, false, NULL)))
            sweep(chain, false, NULL);
        if (cliff && !memchr(chain->state.fallen, true, chain->prior->data.points.count)) {
            chain->height = -INFINITY; /* the other accounts cover this */
            break;
        }
        if (cliff)
            move_cliff(chain, 2 * CLIFF_STEPS);
        if (round > 0 && !changed)
            break;
        if (!climb(chain, round ? evaluations / 2 : evaluations, lse_job_part(job, round, ROUNDS)))
            return false;
    }
    return true;
}

/* How far a unit of momentum moves a hyperparameter: the width of its posterior given the others.
 */
static double reach(const lse_chain *chain, size_t i) {
    double scale = chain->prior->belief[i].scale;
    return scale > 0 ? 1 / sqrt(fmax(chain->precision[i], 1 / (scale * scale))) : 0;
}

/* Returns whether the hyperparameters moved. */
static bool leapfrog(lse_chain *chain, bool adapting) {
    size_t count = chain->prior->count;
    double *momentum = chain->room, *gradient = momentum + count, height = chain->height;
    lse_model_state trial = chain->state;
    trial.hyper = memcpy(gradient + count, chain->state.hyper, count * sizeof(double));
    memcpy(gradient, chain->gradient, count * sizeof(double));
    double step = chain->step * (0.5 + lse_random_uniform(&chain->random));
    double energy = -height, gained = 0, squares[LSE_LENGTHS + LSE_MAX_FACTORS + LSE_MOST_SWINGS];
    for (size_t i = 0; i < count; i++) {
        momentum[i] = reach(chain, i) > 0 ? lse_random_normal(&chain->random) : 0;
        energy += 0.5 * momentum[i] * momentum[i];
        squares[i] = chain->precision[i];
    }
    for (size_t leap = 0; leap < LEAPS && gained < 20; leap++) {
        for (size_t i = 0; i < count; i++) {
            momentum[i] += 0.5 * step * reach(chain, i) * gradient[i];
            trial.hyper[i] += step * reach(chain, i) * momentum[i];
        }
        height = lse_log_posterior(&chain->likelihood, &trial, gradient);
        gained = -height - energy;
        for (size_t i = 0; i < count; i++) {
            momentum[i] += 0.5 * step * reach(chain, i) * gradient[i];
            gained += 0.5 * momentum[i] * momentum[i];
        }
        /* The mean square of a gradient is the mean curvature. */
        for (size_t i = 0; i < count && isfinite(gained); i++)
            squares[i] = MEMORY * squares[i] +
                         (1 - MEMORY) * fmin(gradient[i] * gradient[i], 8 * squares[i] + 1);
    }
    double chance = isfinite(gained) ? fmin(exp(-gained), 1) : 0;
    if (adapting) {
        chain->step = fmin(chain->step * exp(0.6 * (chance - ACCEPTANCE)), 1);
        memcpy(chain->precision, squares, count * sizeof *squares);
    }
    if (lse_random_uniform(&chain->random) >= chance)
        return false;
    memcpy(chain->state.hyper, trial.hyper, count * sizeof(double));
    memcpy(chain->gradient, gradient, count * sizeof(double));
    chain->height = height;
    return true;
}

static void swap(double *values, size_t a, size_t b) {
    double kept = values[a];
    values[a] = values[b];
    values[b] = kept;
}

/* Without replicates, scatter may be all noise or all grain, and the way between is long. So this
 * proposes to exchange the two, each with its reach. */
static void exchange_noise_and_grain(lse_chain *chain) {
    const lse_prior *prior = chain->prior;
    size_t last = prior->kernel.terms - 1, grain = LSE_VARIANCES + last;
    if (prior->kernel.term[last].kind != LSE_TERM_GRAIN || prior->belief[LSE_NOISE].scale == 0)
        return;
    swap(chain->state.hyper, LSE_NOISE, grain);
    double height = lse_log_posterior(&chain->likelihood, &chain->state, chain->room);
    /* Barker's rule: Metropolis' would exchange equals every time, and so not mix. */
    if (lse_random_uniform(&chain->random) * (1 + exp(chain->height - height)) < 1) {
        chain->height = height;
        memcpy(chain->gradient, chain->room, prior->count * sizeof(double));
        swap(chain->precision, LSE_NOISE, grain);
    } else {
        swap(chain->state.hyper, LSE_NOISE, grain);
    }
}

void lse_chain_advance(lse_chain *chain, bool adapting) {
    /* Each move has random numbers of its own, whatever those before it used. So the chains of two
     * logs that differ by a reading stay close, and chance alone seldom changes a verdict. */
    chain->random = lse_random_new(lse_random_bits(&chain->keys), 0);
    exchange_noise_and_grain(chain);
    bool solved = leapfrog(chain, adapting) && chain->likelihood.blocks->count == 1;
    if (sweep(chain, solved, &chain->random))
        chain->height = lse_log_posterior(&chain->likelihood, &chain->state, chain->gradient);
}

double lse_chain_height(const lse_chain *chain) {
    const lse_prior *prior = chain->prior;
    const lse_model_state *state = &chain->state;
    double height = chain->height, slips = prior->slips + (double)lse_state_slips(prior, state);
    int sign;
    if (prior->slips > 0)
        height += lgamma_r(slips, &sign) +
                  lgamma_r(prior->slips_among + (double)prior->data.readings - slips, &sign);
    if (memchr(state->fallen, true, prior->data.points.count))
        height -= CLIFF_PRICE;
    if (prior->cliff.parameters)
        height += lse_cliff_log_chance(&prior->cliff, state->cliff, prior->data.points,
                                       state->fallen, chain->cliff_room) -
                  0.5 * lse_dot(state->cliff, state->cliff, prior->cliff.parameters);
    return height + lse_offsets_log_prior(prior, state);
}

void lse_chain_follow(lse_chain *chain, const lse_chain *leader) {
    size_t bytes = chain->prior->count * sizeof(double);
    lse_state_copy(chain->prior, &chain->state, &leader->state);
    memcpy(chain->gradient, leader->gradient, bytes);
    memcpy(chain->precision, leader->precision, bytes);
    chain->height = leader->height;
    chain->step = leader->step;
}
