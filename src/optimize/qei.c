#include "optimize/qei.h"

#include "numeric/linalg.h"
#include "numeric/random.h"
#include "numeric/vector.h"
#include "optimize/draws.h"

#include <math.h>

enum { BLOCK = 512 };

typedef struct {
    double *mean;
    double *root; /* column k is the kth largest principal component */
} joint;

typedef struct {
    const lse_acquisition_problem *problem;
    size_t count;
    joint of[1 + LSE_MAX_RESPONSES]; /* the score, then each limit */
    double *normal, *outcome, *score;
} batch_draws;

/* Principal components put most of the variance in the first draws, which are the most even, and
 * need no special care for a setting that is in the batch twice. */
static bool decompose(const lse_gp *gp, double noise, lse_points batch, joint *j,
                      lse_arena *arena) {
    size_t q = batch.count, n = gp->points.count;
    double *basis = LSE_TAKE(arena, double, (q * n)), *spread = LSE_TAKE(arena, double, q);
    double *vectors = LSE_TAKE(arena, double, (q * q));
    if (arena->failed)
        return false;
    lse_gp_predict(gp, batch, basis, j->mean, spread);
    lse_kernel_matrix(&gp->kernel, batch, vectors);
    cblas_dsyrk(CblasColMajor, CblasLower, CblasNoTrans, (int)q, (int)n, -1, basis, (int)q, 1,
                vectors, (int)q);
    if (!lse_eigen(vectors, q, spread))
        return false;
    for (size_t k = 0; k < q; k++)
        cblas_daxpy((int)q, sqrt(fmax(spread[q - 1 - k], 0) + noise), vectors + (q - 1 - k) * q, 1,
                    j->root + k * q, 1);
    return true;
}

static bool prepare(batch_draws *b, lse_points batch, lse_arena *arena) {
    const lse_acquisition_problem *problem = b->problem;
    size_t q = b->count;
    for (size_t t = 0; t <= problem->limits; t++) {
        const lse_search_limit *limit = t ? &problem->limit[t - 1] : NULL;
        joint *j = &b->of[t];
        *j = (joint){LSE_TAKE(arena, double, q), LSE_TAKE(arena, double, (q * q))};
        if (arena->failed)
            return false;
        if (!limit && problem->sign != 0)
            lse_add_scaled(j->mean, problem->sign, batch.at + problem->coordinate * batch.stride,
                           q);
        else if (!decompose(limit ? &limit->model->gp : &problem->model->gp,
                            limit ? limit->noise : 0, batch, j, arena))
            return false;
    }
    return true;
}

static double block_total(batch_draws *b, uint64_t seed, size_t first) {
    const lse_acquisition_problem *problem = b->problem;
    size_t q = b->count, count = lse_least(BLOCK, problem->draws - first),
           terms = 1 + problem->limits;
    for (size_t t = 0; t < terms; t++) {
        for (size_t k = 0; k < q; k++)
            lse_normal_draws(problem->sampler, seed, k * terms + t, first, count,
                             b->normal + k * count);
        cblas_dgemm(CblasColMajor, CblasNoTrans, CblasTrans, (int)q, (int)count, (int)q, 1,
                    b->of[t].root, (int)q, b->normal, (int)count, 0, b->outcome, (int)q);
        for (size_t i = 0; i < count * q; i++) {
            double value = b->of[t].mean[i % q] + b->outcome[i];
            if (t == 0 || !lse_within_limit(&problem->limit[t - 1], value))
                b->score[i] = t == 0 ? value : -INFINITY;
        }
    }
    double total = 0;
    for (size_t s = 0; s < count; s++) {
        double highest = problem->best;
        for (size_t i = 0; i < q; i++)
            highest = fmax(highest, b->score[s * q + i]);
        total += highest - problem->best;
    }
    return total;
}

bool lse_qei(const lse_acquisition_problem *problem, lse_points batch, size_t rounds,
             double *estimates, lse_job job) {
    LSE_SCRATCH(arena);
    size_t q = batch.count;
    batch_draws b = {.problem = problem,
                     .count = q,
                     .normal = LSE_TAKE(&arena, double, (q * BLOCK)),
                     .outcome = LSE_TAKE(&arena, double, (q * BLOCK)),
                     .score = LSE_TAKE(&arena, double, (q * BLOCK))};
    bool ok = prepare(&b, batch, &arena) || LSE_NO_MEMORY(job.error);
    lse_random seeds = lse_random_new(problem->seed, 0);
    for (size_t round = 0; ok && round < rounds; round++) {
        uint64_t seed = lse_random_bits(&seeds);
        estimates[round] = 0;
        for (size_t first = 0; ok && first < problem->draws; first += BLOCK) {
            estimates[round] += block_total(&b, seed, first) / (double)problem->draws;
            ok = lse_job_proceed(lse_job_part(job, round, rounds),
                                 (double)first / (double)problem->draws);
        }
    }
    return ok;
}
