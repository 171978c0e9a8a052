/* Which setting is best. For studies with a goal; lse_model_fit and lse_suggest serve them too. */
#ifndef LEVELSET_OPTIMUM_H
#define LEVELSET_OPTIMUM_H

#include "model.h"

/* Fails, saying what the study lacks, unless it has a goal. So do the calls that take a model. */
bool lse_need_goal(const lse_study *study, lse_error *error);

/* What a row has of the goal: its response's reading, or its factor's value. */
lse_reading lse_goal_reading(const lse_study *study, const lse_row *row);
/* Whether the row could be the best: it is in use, has that reading, lies within the ranges and the
 * constraints, and its readings meet every limit. */
bool lse_row_qualifies(const lse_study *study, const lse_row *row);
/* The index of the best such row, or LSE_NONE. Needs no model. A reading that is only known to be
 * worse than its value counts only if there is no other. */
size_t lse_best_row(const lse_study *study, const lse_rows *rows);
/* Fills one row index for each of the rows' measurements, in the log's order: the best until then,
 * or LSE_NONE.
 */
void lse_best_so_far(const lse_study *study, const lse_rows *rows, size_t *best);
/* The readings that are taken at space-filling settings before the model chooses. */
size_t lse_goal_startup(const lse_study *study);

/* What the model makes of the readings. */
typedef struct {
    /* Where the expected response is best, which with noise need not be at the best reading. NULL
     * while the model is not informed; then only `order` is filled. */
    const double *setting;
    lse_prediction prediction; /* of the goal, at that setting; a factor's is exact */
    /* That the setting meets every limit. It is chosen so that each is met with the confidence of
     * the study's beta, or else as nearly as can be. */
    double chance;
    /* The greatest expected improvement of one more run, in the goal's unit; NAN until a reading
     * meets the limits. If `spent`, it is so small that more runs are unlikely to gain. */
    double gain;
    bool spent;
    /* One a factor, summing to 1: its share of the expected lead response's variation over the
     * whole space, interactions included (the total Sobol' index). */
    const double *importance;
    const size_t *order; /* the factors, the most important first */
    const char *kernel;  /* its name in a study */
    double cooldown;     /* the base length: 1 without a cool-down */
} lse_optimum;

lse_optimum *lse_optimum_find(const lse_model *model, double beta, const lse_progress *progress,
                              lse_error *error);
void lse_optimum_free(lse_optimum *optimum);

typedef struct {
    double at[2], value;
} lse_slice_reading;

/* The model along one factor or over two. The others are held, except that those in a constraint
 * with = give way. Where a constraint is still broken, the prediction and the acquisition are NAN.
 */
typedef struct {
    size_t factor[2];       /* the second may be LSE_NONE */
    size_t count[2];        /* points along each; 1 for a missing factor */
    const double *value[2]; /* rising: the factor's levels, or even steps over its range */
    /* Point (i, j) is at j * count[0] + i. */
    const lse_prediction *prediction;
    /* In the goal's unit: the confidence bound with `acquisition: ucb`, and otherwise the
     * expected improvement. It allows for pending and failed runs. */
    const double *acquisition;
    /* The readings that lie so near the slice, as the model sees it, that they belong on its plot.
     */
    size_t readings;
    const lse_slice_reading *reading;
} lse_slice;

/* Through `setting`, with at most most[k] points (2 or more) along factor[k]. */
lse_slice *lse_slice_new(const lse_model *model, const double *setting, const size_t factor[2],
                         const size_t most[2], double beta, const lse_progress *progress,
                         lse_error *error);
void lse_slice_free(lse_slice *slice);

enum { LSE_MAX_RATED = 1000, LSE_MAX_DRAWS = 1 << 22, LSE_RATING_ROUNDS = 16 };

/* In the goal's unit. */
typedef struct {
    double qei;   /* by how much the best of the batch that meets the limits is expected to beat
                     `best` */
    double error; /* the standard error of that estimate */
    double best;  /* the best expected response at a measured setting; with `fit: false`, reading */
    size_t draws; /* in each round */
} lse_rating;

/* Rates `count` settings, one after another, as a batch of their own: pending rows do not count.
 * Averages LSE_RATING_ROUNDS independent rounds of `draws` draws (0: the default). */
bool lse_rate(const lse_model *model, const double *settings, size_t count, lse_sampler sampler,
              size_t draws, lse_rating *rating, const lse_progress *progress, lse_error *error);

#endif
