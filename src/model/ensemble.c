/* Learning the members. */
#include "model/ensemble.h"

#include "base/parallel.h"
#include "model/sampler.h"

#include <math.h>

typedef struct {
    lse_ensemble *ensemble;
    double *weight; /* dimensions for each member */
} conditioning;

static bool condition(void *context, size_t task, lse_arena *scratch, lse_error *error) {
    (void)scratch;
    const conditioning *job = context;
    const lse_prior *prior = &job->ensemble->prior;
    const lse_model_options *options = &prior->assumed.options;
    lse_member *member = &job->ensemble->member[task];
    double *hyper = member->state.hyper;
    if (options->cooldown_on_fitted || options->likelihood_only)
        for (size_t i = LSE_LENGTHS; i < prior->swings; i++)
            hyper[i] += log(prior->assumed.cooldown);
    lse_kernel kernel = lse_prior_kernel(prior, hyper, job->weight + task * prior->data.dimensions);
    lse_pool(prior, &member->state, 0, prior->data.points.count, &member->pools);
    member->noise = lse_prior_noise(prior, hyper, NULL);

    return lse_gp_condition(&member->gp, &kernel, prior->mean, member->pools.value,
                            member->pools.noise) ||
           LSE_FAIL(error, LSE_BAD_INPUT,
                    "the model cannot be fitted to these readings: look for a mistyped value, or "
                    "for a setting of `model` that is far too large or too small");
}

bool lse_ensemble_learn(lse_ensemble *ensemble, const lse_data *given,
                        const lse_assumptions *assumed, size_t count, lse_arena *arena,
                        lse_job job) {
    size_t samples = count > 1 ? count : 0;
    lse_data data = *given;
    lse_blocks blocks;
    lse_model_state states[LSE_MOST_MEMBERS + 1];
    lse_member *member = LSE_TAKE(arena, lse_member, samples + 1);
    conditioning work = {ensemble, LSE_TAKE(arena, double, (samples + 1) * data.dimensions)};
    *ensemble = (lse_ensemble){.count = count, .member = member};
    if (!member || !lse_form_blocks(&data, !samples, &blocks, arena) ||
        !lse_prior_init(&ensemble->prior, &data, assumed, arena))
        return LSE_NO_MEMORY(job.error);
    ensemble->best = &member[samples];
    for (size_t i = 0; i <= samples; i++) {
        if (!lse_state_init(&member[i].state, &ensemble->prior, arena) ||
            !lse_pools_init(&member[i].pools, &data, arena) ||
            !lse_gp_reserve(&member[i].gp, data.points, arena))
            return LSE_NO_MEMORY(job.error);
        states[i] = member[i].state;
    }
    if (!lse_sample_states(&ensemble->prior, &blocks, &states[samples], states, samples, job))
        return false;
    for (size_t i = 0; i < count; i++)
        ensemble->apart = hypot(ensemble->apart, lse_state_apart(&ensemble->prior, &states[i]) /
                                                     sqrt((double)count));
    return lse_parallel_try(samples + 1, lse_workers(), condition, &work,
                            (lse_job){job.progress, "weighing the readings", 0, 1, job.error});
}
