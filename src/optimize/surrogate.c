#include "optimize/surrogate.h"

#include "base/sort.h"

#include <math.h>

bool lse_surrogate_init(lse_surrogate *surrogate, const lse_prior *prior, const lse_gp *gp,
                        const double *value, const double *noise, lse_arena *arena) {
    size_t n = gp->points.count;
    *surrogate = (lse_surrogate){prior,
                                 *gp,
                                 noise,
                                 gp->variance - lse_kernel_part(&gp->kernel, LSE_TERM_CONSTANT),
                                 LSE_TAKE(arena, double, n),
                                 LSE_TAKE(arena, double, n),
                                 n ? -INFINITY : gp->mean};
    if (arena->failed)
        return false;
    lse_gp_weights(gp, surrogate->weights);
    for (size_t i = 0; i < n; i++) {
        surrogate->fitted[i] = value[i] - noise[i] * surrogate->weights[i];
        surrogate->best = fmax(surrogate->best, surrogate->fitted[i]);
    }
    return true;
}

bool lse_surrogate_of(lse_surrogate *surrogate, const lse_ensemble *ensemble, lse_arena *arena) {
    const lse_member *best = ensemble->best;
    return lse_surrogate_init(surrogate, &ensemble->prior, &best->gp, best->pools.value,
                              best->pools.noise, arena);
}

lse_surrogate *lse_surrogate_learn(const lse_prior *like, lse_kernel_shape shape, double noise,
                                   lse_points points, const double *values, lse_arena *arena,
                                   lse_job job) {
    lse_assumptions assumed = {
        .options = {.fit = true, .kernel = shape, .noise = noise, .unwarped = true},
        .levels = like->assumed.levels,
        .goal = true,
        .trusting = true,
        .informed = true,
        .cooldown = 1};
    lse_surrogate *surrogate = LSE_TAKE(arena, lse_surrogate, 1);
    lse_ensemble *fit = LSE_TAKE(arena, lse_ensemble, 1);
    lse_data data;
    bool learned =
        ((surrogate && fit && lse_data_of_values(&like->data, points, values, &data, arena)) ||
         LSE_NO_MEMORY(job.error)) &&
        lse_ensemble_learn(fit, &data, &assumed, 1, arena, job) &&
        (lse_surrogate_of(surrogate, fit, arena) || LSE_NO_MEMORY(job.error));
    return learned ? surrogate : NULL;
}

static int highest_first(size_t a, size_t b, const void *context) {
    const double *values = context;
    return lse_compare(values[b], values[a]);
}

size_t *lse_ranking(const double *values, size_t count, lse_arena *arena) {
    size_t *order = lse_indices(count, arena);
    if (order)
        lse_sort(order, count, highest_first, values);
    return order;
}
