/* Intervals are the estimate plus or minus Student's t times the root mean square move of the
 * resampled estimates. Percentiles would need ten times the resamples, and could never cover a
 * weight of 1 or an eigenvalue of 0. */
#include "structure/bootstrap.h"

#include "base/parallel.h"
#include "base/sort.h"
#include "numeric/linalg.h"
#include "numeric/random.h"
#include "numeric/vector.h"

enum { MOST_RESAMPLES = 200, LEAST_RESAMPLES = 10, FEW_FOR_A_MODEL = 200 };

typedef struct {
    const lse_samples *samples;
    const lse_groups *groups;
    const lse_fits *fits;
    lse_method method;
    size_t directions;
    lse_wanted wanted;
    size_t left_out; /* groups that a resample omits; 0: it draws them with replacement */
    double scale;    /* from a resample's move to the estimate's error */
    /* For each resample: */
    double *move, *eigenvalue, *distance;
} resampling;

static lse_subset draw(const resampling *r, size_t task, lse_arena *arena) {
    const lse_groups *groups = r->groups;
    lse_random random = lse_random_new(r->samples->study->seed, 100 + task);
    size_t *group = lse_indices(groups->count, arena), kept = groups->count - r->left_out,
           count = 0;
    if (!group)
        return (lse_subset){0};
    lse_shuffle(group, groups->count, &random);
    for (size_t i = 0; i < kept; i++) {
        group[i] = r->left_out ? group[i] : lse_random_below(&random, groups->count);
        count += groups->first[group[i] + 1] - groups->first[group[i]];
    }
    size_t *index = LSE_TAKE(arena, size_t, count);
    for (size_t i = 0, at = 0; index && i < kept; i++)
        at = lse_group_append(groups, group[i], index, at);
    return (lse_subset){count, index};
}

static bool resample(void *context, size_t task, lse_arena *scratch, lse_error *error) {
    const resampling *r = context;
    size_t k = r->directions, p = r->samples->columns;
    lse_subset subset = draw(r, task, scratch);
    lse_fits fits;
    if (!subset.index)
        return LSE_NO_MEMORY(error);
    if (!lse_fit_methods(r->samples, subset, &r->wanted, r->fits, &fits, scratch, error))
        return false;
    const lse_fit *estimate = &r->fits->of[r->method][k - 1], *fit = &fits.of[r->method][k - 1];
    memcpy(r->eigenvalue + task * p, fit->eigenvalue, p * sizeof *fit->eigenvalue);
    r->distance[task] = fit->directions ? lse_subspace_distance(estimate->v, fit->v, k, p) : 1;
    for (size_t a = 0; a < k; a++) {
        double *move = r->move + (task * k + a) * p;
        const double *v = estimate->v + a * p;
        if (fit->directions)
            lse_add_scaled(move, copysign(1, lse_dot(v, fit->v + a * p, p)), fit->v + a * p, p);
        lse_add_scaled(move, -1, v, p);
    }
    return true;
}

/* The 97.5% point of Student's t, to 1% from 3 degrees of freedom. */
static double student(double freedom) {
    double inverse = 1 / fmax(freedom, 3);
    return 1.95996 + inverse * (2.37227 + inverse * (2.8225 + inverse * 2.5558));
}

static void summarise(const resampling *r, double freedom, lse_bootstrap_margins *margins) {
    const lse_samples *samples = r->samples;
    size_t k = r->directions, p = samples->columns, count = margins->resamples;
    const lse_fit *estimate = &r->fits->of[r->method][k - 1];
    double reach = student(freedom) * r->scale / sqrt((double)count);
    for (size_t a = 0; a < k; a++)
        for (size_t f = 0; f < samples->factors; f++) {
            double sum = 0;
            for (size_t i = 0; i < count; i++)
                sum += pow(lse_factor_weight(samples, f, r->move + (i * k + a) * p), 2);
            margins->weight_margin[a * samples->factors + f] = reach * sqrt(sum);
        }
    for (size_t j = 0; j < p; j++) {
        double moved = 0, changed = 0, root = sqrt(estimate->eigenvalue[j]);
        for (size_t i = 0; i < count; i++) {
            moved += pow(r->move[i * k * p + j], 2);
            changed += pow(sqrt(r->eigenvalue[i * p + j]) - root, 2); /* roots are less skewed */
        }
        margins->column_margin[j] = reach * sqrt(moved);
        double margin = reach * sqrt(changed);
        margins->eigenvalue[j] = (lse_interval){
            estimate->eigenvalue[j], pow(fmax(root - margin, 0), 2), pow(root + margin, 2)};
    }
    double mean = 0;
    for (size_t i = 0; i < count; i++) {
        r->distance[i] = fmin(r->distance[i] * r->scale, 1);
        mean += r->distance[i] / (double)count;
    }
    lse_sort_numbers(r->distance, count);
    margins->distance =
        (lse_interval){mean, r->distance[count / 40], r->distance[count - 1 - count / 40]};
}

static size_t affordable_resamples(const resampling *r) {
    if (lse_needs_model(r->samples, &r->wanted))
        return r->samples->count > FEW_FOR_A_MODEL ? LEAST_RESAMPLES : 2 * LEAST_RESAMPLES;
    double p = (double)r->samples->columns, n = (double)lse_groups_subset(r->groups).count;
    double passes = r->method == LSE_PHD     ? 20
                    : r->method == LSE_RIDGE ? 10 * (double)r->directions
                                             : 3;
    double work = passes * n * (p * p + 300) + 30 * p * p * p;
    return (size_t)lse_clamp(1e10 / work, LEAST_RESAMPLES, MOST_RESAMPLES);
}

bool lse_bootstrap(const lse_samples *samples, const lse_groups *groups, const lse_fits *fits,
                   lse_method method, size_t directions, lse_bootstrap_margins *margins,
                   lse_arena *arena, lse_error *error) {
    size_t p = samples->columns, n = groups->count;
    resampling r = {.samples = samples,
                    .groups = groups,
                    .fits = fits,
                    .method = method,
                    .directions = directions,
                    .scale =
                        sqrt((double)lse_groups_subset(groups).count / (double)samples->count)};
    r.wanted.of[method] = directions;
    bool model = lse_needs_model(samples, &r.wanted), logged = method == LSE_GRADIENT && !model;
    size_t unknowns = method == LSE_GRADIENT ? 1 : directions * p;
    size_t short_below = 8 + 3 * (method == LSE_PHD ? p * (p + 3) / 2 : logged ? 10 : unknowns);
    /* Drawing with replacement omits a third of the groups, which leaves a short log too few, and a
     * model would take the repeats for replicates. The delete-d jackknife serves then. */
    if (model || n < short_below) {
        r.left_out = lse_most(n / 20, 1);
        r.scale *= sqrt((double)(n - r.left_out) / (double)r.left_out);
    }
    size_t count = affordable_resamples(&r);
    r.move = LSE_TAKE(arena, double, (count * directions * p));
    r.eigenvalue = LSE_TAKE(arena, double, (count * p));
    r.distance = LSE_TAKE(arena, double, count);
    *margins = (lse_bootstrap_margins){.resamples = count,
                                       .weight_margin =
                                           LSE_TAKE(arena, double, (directions * samples->factors)),
                                       .column_margin = LSE_TAKE(arena, double, p),
                                       .eigenvalue = LSE_TAKE(arena, lse_interval, p)};
    if (arena->failed)
        return LSE_NO_MEMORY(error);
    if (!lse_parallel_try(count, lse_fitting_workers(samples, model), resample, &r,
                          (lse_job){samples->progress, "resampling", 0, 1, error}))
        return false;
    /* Squared gradients have long tails, so each says less of their spread than a reading. */
    double freedom =
        logged ? (double)lse_least(samples->gradients, n) / 4 : (double)n - (double)unknowns;
    summarise(&r, fmin(freedom, (double)count), margins);
    return true;
}
