#include "structure/holdout.h"

#include "base/parallel.h"
#include "numeric/linalg.h"
#include "numeric/random.h"
#include "numeric/vector.h"
#include "structure/link.h"
#include "structure/noise.h"
#include "structure/surface.h"

enum { MOST_FOLDS = 10, PERMUTED_GROUPS = 1000, PERMUTATIONS = 4000, MOST_DONORS = 32 };

/* Added to every loss, so that where there is nothing to predict no fit seems to predict it. */
#define LEAST_LOSS 1e-10

/* A curve along directions, a surface, or their sum. */
typedef struct {
    lse_fit fit;
    lse_link link;
    const lse_surface *surface;
} predictor;

/* Fold f of k holds out groups f, f + k, ... */
typedef struct {
    lse_arena arena;
    lse_subset training;
    lse_summary seen; /* the training responses */
    lse_fits fits;
    predictor along[LSE_METHODS][2], flexible[2];
    const double *residual[LSE_METHODS][2];
} fold;

typedef struct {
    const lse_samples *samples;
    const lse_groups *groups;
    const lse_wanted *wanted;
    lse_holdout *result;
    size_t folds;
    fold fold[MOST_FOLDS];
    lse_loss flexible[2];
    size_t base;        /* the best curve has base + 1 directions */
    size_t best_fit;    /* the better of the two flexible predictors */
    size_t permuted;    /* groups that are predicted again with factors permuted */
    double *added_loss; /* (factors + 2) x permuted: the loss that this adds */
} validation;

/* A response beyond all that the fold has seen counts as the nearest that it has. Otherwise one
 * corner run or one wild reading would decide every comparison. */
static double error_of(const fold *f, double predicted, double y) {
    return lse_clamp(predicted, f->seen.low, f->seen.high) -
           lse_clamp(y, f->seen.low, f->seen.high);
}

static double predict(const predictor *p, const double *x, const double t[2]) {
    return lse_link_value(&p->link, t, NULL) + (p->surface ? lse_surface_value(p->surface, x) : 0);
}

static double predict_at(const predictor *p, size_t columns, const double *x) {
    double t[2];
    lse_along(&p->fit, columns, x, t);
    return predict(p, x, t);
}

static void score(const validation *v, size_t task, const predictor *p, lse_loss *loss) {
    for (size_t g = task; g < v->groups->count; g += v->folds) {
        size_t from = v->groups->first[g], count = v->groups->first[g + 1] - from;
        for (size_t k = count; k-- > 0;) {
            size_t i = v->groups->member[from + k];
            double predicted = predict_at(p, v->samples->columns, lse_sample_x(v->samples, i));
            loss->miss[g] = error_of(&v->fold[task], predicted, v->samples->y[i]);
            loss->of[g] += loss->miss[g] * loss->miss[g] / (double)count;
        }
    }
}

static void train_on_the_rest(const validation *v, size_t task, size_t *index, fold *f) {
    size_t count = 0;
    for (size_t g = 0; g < v->groups->count; g++)
        if (g % v->folds != task)
            count = lse_group_append(v->groups, g, index, count);
    for (size_t i = 0; i < count; i++)
        lse_summary_add(&f->seen, v->samples->y[index[i]], 1);
    f->training = (lse_subset){count, index};
}

static bool fit_curves(void *context, size_t task, lse_arena *scratch, lse_error *error) {
    (void)scratch;
    validation *v = context;
    fold *f = &v->fold[task];
    size_t *index = LSE_TAKE(&f->arena, size_t, lse_groups_subset(v->groups).count);
    if (!index)
        return LSE_NO_MEMORY(error);
    train_on_the_rest(v, task, index, f);
    if (!lse_fit_methods(v->samples, f->training, v->wanted, NULL, &f->fits, &f->arena, error))
        return false;
    for (lse_method m = 0; m < LSE_METHODS; m++)
        for (size_t k = 0; k < v->wanted->of[m]; k++) {
            predictor *p = &f->along[m][k];
            p->fit = f->fits.of[m][k];
            f->residual[m][k] =
                lse_link_along(&p->link, v->samples, f->training, &p->fit, &f->arena);
            if (!f->residual[m][k])
                return LSE_NO_MEMORY(error);
            score(v, task, p, &v->result->loss[m][k]);
        }
    return true;
}

/* A surface alone suits a few factors that act apart; on top of the best curve, it suits many that
 * act together. */
static bool fit_surfaces(void *context, size_t task, lse_arena *scratch, lse_error *error) {
    validation *v = context;
    fold *f = &v->fold[task];
    lse_method best = v->result->best[v->base];
    double *y = lse_subset_y(v->samples, f->training, scratch);
    if (!y)
        return LSE_NO_MEMORY(error);
    f->flexible[1] = f->along[best][v->base];
    for (size_t i = 0; i < 2; i++) {
        const double *values = i ? f->residual[best][v->base] : y;
        f->flexible[i].surface = lse_surface_fit(v->samples, f->training, values, &f->arena);
        if (!f->flexible[i].surface)
            return LSE_NO_MEMORY(error);
        score(v, task, &f->flexible[i], &v->flexible[i]);
    }
    return true;
}

/* The columns of a factor, or after the factors those of the design and of the environment. */
static void columns_of(const lse_samples *samples, size_t set, size_t *from, size_t *to) {
    size_t factors = samples->factors, split = samples->study->design_factors;
    *from = samples->first_column[set < factors ? set : set == factors ? 0 : split];
    *to = samples->first_column[set < factors ? set + 1 : set == factors ? split : factors];
}

/* The prediction at x, whose places are t, with some columns taken from the donor. */
static double predict_permuted(const predictor *p, size_t columns, const double *x,
                               const double t[2], const double *donor, size_t from, size_t to,
                               double *permuted) {
    double moved[2] = {t[0], t[1]};
    for (size_t j = from; j < to; j++) {
        permuted[j] = donor[j];
        for (size_t a = 0; a < lse_least(p->fit.directions, 2); a++)
            moved[a] += p->fit.v[a * columns + j] * (donor[j] - x[j]);
    }
    double predicted = predict(p, permuted, moved);
    memcpy(permuted + from, x + from, (to - from) * sizeof *x);
    return predicted;
}

/* Permutation importance on held-out samples. Half the added loss is the total effect of Sobol'. */
static bool permute_factors(void *context, size_t task, lse_arena *scratch, lse_error *error) {
    validation *v = context;
    const lse_samples *samples = v->samples;
    const fold *f = &v->fold[task];
    const predictor *p = &f->flexible[v->best_fit];
    size_t donors = lse_least(PERMUTATIONS / v->permuted, MOST_DONORS);
    double *permuted = LSE_TAKE(scratch, double, samples->columns);
    if (!permuted)
        return LSE_NO_MEMORY(error);
    lse_random random = lse_random_new(samples->study->seed, 1 + task);
    for (size_t g = task; g < v->permuted; g += v->folds) {
        size_t i = lse_group_leader(v->groups, g);
        const double *x = lse_sample_x(samples, i);
        double t[2], y = samples->y[i];
        lse_along(&p->fit, samples->columns, x, t);
        double own = pow(error_of(f, predict(p, x, t), y), 2);
        memcpy(permuted, x, samples->columns * sizeof *x);
        for (size_t d = 0; d < donors; d++) {
            size_t other = lse_random_below(&random, v->groups->count);
            const double *donor = lse_sample_x(samples, lse_group_leader(v->groups, other));
            for (size_t set = 0, from, to; set < samples->factors + 2; set++) {
                columns_of(samples, set, &from, &to);
                double predicted =
                    predict_permuted(p, samples->columns, x, t, donor, from, to, permuted);
                v->added_loss[set * v->permuted + g] +=
                    (pow(error_of(f, predicted, y), 2) - own) / (double)donors;
            }
        }
    }
    return true;
}

/* The mean of a - b (b may be NULL), and in *errors how many standard errors that is. */
static double mean_difference(const double *a, const double *b, size_t count, double *errors) {
    lse_summary difference = {0};
    for (size_t g = 0; g < count; g++)
        lse_summary_add(&difference, a[g] - (b ? b[g] : 0), 1);
    *errors =
        difference.mean / sqrt(lse_summary_variance(&difference) / ((double)count - 1) + 1e-24);
    return difference.mean;
}

double lse_loss_advantage(const lse_loss *better, const lse_loss *worse, size_t groups) {
    double errors;
    mean_difference(worse->of, better->of, groups, &errors);
    return errors;
}

static void normalise(const lse_holdout *result, lse_loss *loss) {
    loss->mean = 0;
    for (size_t g = 0; g < result->groups; g++) {
        loss->of[g] = (loss->of[g] + LEAST_LOSS) / result->variance;
        loss->mean += loss->of[g] / (double)result->groups;
    }
}

/* The loss of the best constant. */
static double variance_of_targets(const validation *v) {
    const lse_groups *groups = v->groups;
    lse_summary y = {0};
    for (size_t g = 0; g < groups->count; g++) {
        const lse_summary *seen = &v->fold[g % v->folds].seen;
        for (size_t i = groups->first[g]; i < groups->first[g + 1]; i++)
            lse_summary_add(&y, lse_clamp(v->samples->y[groups->member[i]], seen->low, seen->high),
                            1 / (double)(groups->first[g + 1] - groups->first[g]));
    }
    return lse_summary_variance(&y) + LEAST_LOSS;
}

static void rank_curves(validation *v) {
    lse_holdout *r = v->result;
    r->variance = variance_of_targets(v);
    for (lse_method m = 0; m < LSE_METHODS; m++)
        for (size_t k = 0; k < v->wanted->of[m]; k++) {
            normalise(r, &r->loss[m][k]);
            if (r->best[k] == LSE_METHODS || r->loss[m][k].mean < r->loss[r->best[k]][k].mean)
                r->best[k] = m;
        }
    v->base =
        r->best[1] != LSE_METHODS && r->loss[r->best[1]][1].mean < r->loss[r->best[0]][0].mean;
}

static void rank_surfaces(validation *v) {
    lse_holdout *r = v->result;
    normalise(r, &v->flexible[0]);
    normalise(r, &v->flexible[1]);
    v->best_fit = v->flexible[1].mean < v->flexible[0].mean;
    r->flexible = r->loss[r->best[v->base]][v->base];
    if (v->flexible[v->best_fit].mean < r->flexible.mean)
        r->flexible = v->flexible[v->best_fit];
}

static void rank_factors(const validation *v) {
    lse_holdout *r = v->result;
    for (size_t set = 0; set < v->samples->factors + 2; set++) {
        double errors,
            added = mean_difference(v->added_loss + set * v->permuted, NULL, v->permuted, &errors);
        r->share[set] = lse_clamp(added / (2 * r->variance), 0, 1);
        r->drives[set] =
            errors > 2.3 && r->share[set] >= fmin(0.02, 0.5 / (double)v->samples->factors);
    }
}

static bool validate(validation *v, lse_error *error) {
    const lse_progress *progress = v->samples->progress;
    size_t workers = lse_fitting_workers(v->samples, false);
    if (!lse_parallel_try(
            v->folds, lse_fitting_workers(v->samples, lse_needs_model(v->samples, v->wanted)),
            fit_curves, v, (lse_job){progress, "predicting held-out runs", 0, 1, error}))
        return false;
    rank_curves(v);
    if (!lse_parallel_try(v->folds, workers, fit_surfaces, v,
                          (lse_job){progress, "looking for more", 0, 1, error}))
        return false;
    rank_surfaces(v);
    if (!lse_parallel_try(v->folds, workers, permute_factors, v,
                          (lse_job){progress, "ranking the factors", 0, 1, error}))
        return false;
    rank_factors(v);
    lse_holdout *r = v->result;
    double likeness;
    if (!lse_neighbour_likeness(v->samples, v->groups, r->flexible.miss, r->share, &likeness))
        return LSE_NO_MEMORY(error);
    r->patternless = r->flexible.mean * (1 - likeness);
    return true;
}

/* For an lse_committee. No fit is believed far beyond the responses that it has seen. */
static double predict_flexibly(const void *context, size_t task, const double *x) {
    const validation *v = context;
    const fold *f = &v->fold[task];
    double slack = (f->seen.high - f->seen.low) / 2;
    return lse_clamp(predict_at(&f->flexible[v->best_fit], v->samples->columns, x),
                     f->seen.low - slack, f->seen.high + slack);
}

static lse_loss loss_new(size_t groups, lse_arena *arena) {
    return (lse_loss){.of = LSE_TAKE(arena, double, groups),
                      .miss = LSE_TAKE(arena, double, groups)};
}

bool lse_hold_out(const lse_samples *samples, const lse_estimability *estimability,
                  const lse_wanted *wanted, lse_holdout *holdout, lse_arena *arena,
                  lse_error *error) {
    const lse_groups *groups = &estimability->groups;
    size_t n = groups->count, sets = samples->factors + 2, permuted = lse_least(n, PERMUTED_GROUPS);
    *holdout = (lse_holdout){.groups = n,
                             .best = {LSE_METHODS, LSE_METHODS},
                             .share = LSE_TAKE(arena, double, sets),
                             .drives = LSE_TAKE(arena, bool, sets)};
    for (lse_method m = 0; m < LSE_METHODS; m++)
        for (size_t k = 0; k < wanted->of[m]; k++)
            holdout->loss[m][k] = loss_new(n, arena);
    /* Holding out a fifth costs little accuracy once the samples are many. */
    bool many = n > 20 * samples->columns && n > 200;
    validation v = {.samples = samples,
                    .groups = groups,
                    .wanted = wanted,
                    .result = holdout,
                    .folds = lse_least(n, many ? MOST_FOLDS / 2 : MOST_FOLDS),
                    .flexible = {loss_new(n, arena), loss_new(n, arena)},
                    .permuted = permuted,
                    .added_loss = LSE_TAKE(arena, double, (sets * permuted))};
    bool ok = arena->failed ? LSE_NO_MEMORY(error) : validate(&v, error);
    lse_committee committee = {v.folds, predict_flexibly, &v};
    ok =
        ok && (holdout->trace = lse_trace_factors(samples, estimability, &committee, arena, error));
    for (size_t f = 0; f < v.folds; f++)
        lse_arena_free(&v.fold[f].arena);
    return ok;
}
