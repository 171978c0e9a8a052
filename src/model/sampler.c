/* Chains climb from rival accounts of the readings, and four of them then sample. While they warm
 * up, one that has fallen far behind takes over the state of a better one, so that no sample comes
 * from an account that the readings rule out. */
#include "model/sampler.h"

#include "base/parallel.h"
#include "model/chain.h"
#include "numeric/vector.h"

#include <math.h>

enum { CHAINS = 4, MOST_CLIMBING = 100, MANY_DIMENSIONS = 16, MANY_POINTS = 300 };

/* How far behind the best a chain may be: in nats after the climb, and in deviations of the log
 * posterior while it warms up. */
static const double CLIMB_MARGIN = 8, WARM_MARGIN = 3.5;

typedef struct {
    const lse_prior *prior;
    size_t chains;
    lse_chain chain[LSE_ACCOUNTS];
    size_t evaluations; /* of a climb */
    lse_job job;
    size_t moves;             /* of each chain in the present round */
    lse_model_state *samples; /* NULL while warming up */
    size_t count;
} sampler;

static bool climb(void *context, size_t task, lse_arena *scratch, lse_error *error) {
    (void)scratch;
    sampler *self = context;
    lse_job job = self->chains == 1 ? self->job : (lse_job){.error = error};
    job.error = error;
    lse_account account = self->prior->assumed.one_climb ? LSE_ACCOUNT_SMOOTH : (lse_account)task;
    return lse_chain_climb(&self->chain[task], account, self->evaluations, job);
}

static bool advance(void *context, size_t task, lse_arena *scratch, lse_error *error) {
    (void)scratch, (void)error;
    sampler *self = context;
    lse_chain *chain = &self->chain[task];
    for (size_t i = task; i < self->count; i += CHAINS) {
        for (size_t move = 0; move < self->moves; move++)
            lse_chain_advance(chain, !self->samples);
        if (self->samples)
            lse_state_copy(self->prior, &self->samples[i], &chain->state);
    }
    return true;
}

static bool run(sampler *self, lse_fallible_task *task, lse_job job) {
    return lse_parallel_try(self->chains, lse_workers(), task, self, job);
}

/* A further account that holds its own takes the place of the worst of the first. */
static void admit_accounts(sampler *self) {
    for (; self->chains > CHAINS; self->chains--) {
        const lse_chain *further = &self->chain[self->chains - 1];
        lse_chain *worst = self->chain;
        double best = -INFINITY, least = INFINITY;
        for (lse_chain *chain = self->chain; chain < self->chain + CHAINS; chain++) {
            double height = lse_chain_height(chain);
            best = fmax(best, height);
            if (height < least)
                least = height, worst = chain;
        }
        if (lse_chain_height(further) > fmax(least, best - 1))
            lse_chain_follow(worst, further);
    }
}

/* Returns the leader. */
static const lse_chain *replace_stragglers(sampler *self, double margin) {
    double height[LSE_ACCOUNTS];
    size_t best = 0, good[LSE_ACCOUNTS], count = 0;
    for (size_t i = 0; i < self->chains; i++) {
        height[i] = lse_chain_height(&self->chain[i]);
        best = height[i] > height[best] ? i : best;
    }
    for (size_t i = 0; i < self->chains; i++)
        if (i == best || height[i] >= height[best] - margin)
            good[count++] = i;
    for (size_t i = 0, used = 0; i < self->chains; i++)
        if (height[i] < height[best] - margin)
            lse_chain_follow(&self->chain[i], &self->chain[good[used++ % count]]);
    return &self->chain[best];
}

/* By the most samples that it serves. Samples are fewer where a move is dearer. With 64, the chains
 * go as far as with 128, or their ranks are not uniform. */
typedef struct {
    size_t samples, climb, rounds, warm_moves, moves;
} effort;

static effort effort_for(size_t samples) {
    static const effort efforts[] = {
        {8, 50, 2, 3, 2}, {32, 50, 2, 3, 1}, {64, 25, 3, 5, 2}, {SIZE_MAX, 25, 3, 5, 1}};
    const effort *chosen = efforts;
    while (chosen->samples < samples)
        chosen++;
    return *chosen;
}

static bool sample(sampler *self, size_t free, lse_model_state *samples, size_t count,
                   lse_job job) {
    size_t rounds = effort_for(count).rounds;
    self->count = CHAINS;
    self->moves = effort_for(count).warm_moves;
    for (size_t round = 0; round < rounds; round++) {
        if (!run(self, advance, lse_job_part(job, round, 2 * rounds)))
            return false;
        /* Within one mode the log posterior varies with a deviation of sqrt(free / 2). */
        replace_stragglers(self,
                           WARM_MARGIN * sqrt((double)(free + self->prior->cliff.parameters) / 2));
    }
    self->samples = samples;
    self->count = count;
    self->moves = effort_for(count).moves;
    return run(self, advance, lse_job_part(job, 1, 2));
}

static bool needs_sweeps(const lse_prior *prior) {
    for (size_t r = 0; r < prior->data.readings; r++)
        if (!lse_observation_exact(&prior->data.reading[r]))
            return true;
    return prior->assumed.lots.blocks > 0;
}

bool lse_sample_states(const lse_prior *prior, const lse_blocks *blocks, lse_model_state *best,
                       lse_model_state *samples, size_t count, lse_job job) {
    size_t free = 0;
    for (size_t i = 0; i < prior->count; i++)
        free += prior->belief[i].scale > 0;
    if (!free && !needs_sweeps(prior))
        return true;
    bool large = prior->data.dimensions > MANY_DIMENSIONS || prior->data.points.count > MANY_POINTS;
    bool single = !free || prior->assumed.trusting || prior->assumed.one_climb || (large && !count);
    sampler self = {.prior = prior,
                    .chains = single                    ? 1
                              : prior->cliff.parameters ? LSE_ACCOUNTS
                                                        : CHAINS,
                    .evaluations = !free                  ? 0
                                   : large && count <= 32 ? MOST_CLIMBING
                                                          : effort_for(count).climb,
                    .job = lse_job_part(job, 0, count ? 3 : 1)};
    LSE_SCRATCH(scratch);
    bool done = true;
    for (size_t i = 0; done && i < self.chains; i++)
        done =
            lse_chain_init(&self.chain[i], prior, blocks, i, &scratch) || LSE_NO_MEMORY(job.error);
    done =
        done && (self.chains == 1 ? climb(&self, 0, NULL, job.error) : run(&self, climb, self.job));
    if (done) {
        admit_accounts(&self);
        lse_state_copy(prior, best, &replace_stragglers(&self, CLIMB_MARGIN)->state);
    }
    job.from += self.job.span;
    job.span -= self.job.span;
    done = done && (!count || sample(&self, free, samples, count, job));
    return done;
}
