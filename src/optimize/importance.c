/* Jansen's estimate: the mean square of the change when one dimension alone is drawn afresh. */
#include "optimize/importance.h"

#include "numeric/linalg.h"
#include "numeric/vector.h"

#include <math.h>

enum { MOST_PAIRS = 1024, LEAST_PAIRS = 64, EFFORT = 1 << 22 };

/* Adds what some of the model's points give to the mean at `point`, in means[dimensions], and to
 * the mean once each dimension in turn has moved to that of `other`. */
static void add_means(const lse_kernel *kernel, lse_points points, const double *weights,
                      const double *point, const double *other, double *means) {
    size_t count = points.count;
    lse_pairs from = {points, lse_one_point(point), false, count},
              to = {points, lse_one_point(other), false, count};
    double before[LSE_MOST_PAIRS], after[LSE_MOST_PAIRS], covariance[LSE_MOST_PAIRS];
    lse_separation separation;
    lse_separate(kernel, &from, &separation);
    lse_kernel_sum(kernel, &separation, count, covariance);
    means[kernel->dimensions] += lse_dot(covariance, weights, count);
    for (size_t d = 0; d < kernel->dimensions; d++) {
        lse_pairs_squares(kernel, &from, d, before);
        lse_pairs_squares(kernel, &to, d, after);
        lse_separation_add(kernel, d, 1, after, count, &separation);
        lse_separation_add(kernel, d, -1, before, count, &separation);
        lse_kernel_sum(kernel, &separation, count, covariance);
        means[d] += lse_dot(covariance, weights, count);
        lse_separation_add(kernel, d, 1, before, count, &separation);
        lse_separation_add(kernel, d, -1, after, count, &separation);
    }
}

/* A tied factor cannot move alone: the others give way, as little as they can. */
static double mean_after_move(const lse_surrogate *model, const lse_space *space, size_t moved,
                              const double *point, const double *other, double *covariance) {
    const lse_gp *gp = &model->gp;
    double at[LSE_MAX_FACTORS], freedom[LSE_MAX_FACTORS];
    for (const lse_part *part = space->part; part < space->part + space->parts; part++)
        for (size_t d = part->first; d < part->first + part->dimensions; d++) {
            at[d] = d == moved ? other[d] : point[d];
            freedom[d] = d == moved ? 0 : part->dimensions > 1 ? 1 : part->high - part->low;
        }
    lse_region_project(space->region, freedom, at);
    lse_kernel_block(&gp->kernel, gp->points, lse_one_point(at), covariance, gp->points.count);
    return lse_dot(covariance, model->weights, gp->points.count);
}

bool lse_importance(const lse_surrogate *model, const lse_space *space, double *shares,
                    lse_job job) {
    const lse_gp *gp = &model->gp;
    size_t dimensions = space->dimensions, n = gp->points.count, pairs = MOST_PAIRS;
    size_t tied = space->region ? space->region->ties.count : 0;
    while (pairs > LEAST_PAIRS && pairs * (n * dimensions + tied * tied * tied) > EFFORT)
        pairs /= 2;
    LSE_SCRATCH(arena);
    double *points = LSE_TAKE(&arena, double, (pairs * dimensions));
    double *others = LSE_TAKE(&arena, double, (pairs * dimensions));
    double *covariance = LSE_TAKE(&arena, double, n);
    bool ok = !arena.failed || LSE_NO_MEMORY(job.error);
    if (ok) {
        lse_space_sequence(space, LSE_SOBOL, 0, 0, pairs, points);
        lse_space_sequence(space, LSE_IID, 0, 0, pairs, others);
    }
    memset(shares, 0, dimensions * sizeof *shares);
    for (size_t p = 0; ok && p < pairs; p++) {
        double means[LSE_MAX_FACTORS + 1];
        memset(means, 0, (dimensions + 1) * sizeof *means);
        for (size_t i = 0; i < n; i += LSE_MOST_PAIRS)
            add_means(&gp->kernel,
                      lse_points_slice(gp->points, i, lse_least(LSE_MOST_PAIRS, n - i)),
                      model->weights + i, points + p * dimensions, others + p * dimensions, means);
        for (size_t i = 0; i < tied; i++) {
            size_t d = space->region->ties.factor[i];
            means[d] = mean_after_move(model, space, d, points + p * dimensions,
                                       others + p * dimensions, covariance);
        }
        for (size_t d = 0; d < dimensions; d++)
            shares[d] += (means[d] - means[dimensions]) * (means[d] - means[dimensions]);
        ok = lse_job_proceed(job, (double)p / (double)pairs);
    }
    double total = cblas_dasum((int)dimensions, shares, 1);
    for (size_t d = 0; total > 0 && d < dimensions; d++)
        shares[d] /= total;
    return ok;
}
