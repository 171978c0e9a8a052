/* What the files of this folder share. */
#ifndef LSE_GOAL_PARTS_H
#define LSE_GOAL_PARTS_H

#include "levelset/optimum.h"
#include "model/coordinates.h"
#include "optimize/batch.h"
#include "optimize/goal.h"
#include "optimize/limits.h"
#include "space/domain.h"

/* Distinct settings, one after another, in an order that does not depend on the log's. */
typedef struct {
    size_t count;
    const double *setting;
    lse_points points;
} lse_settings;

/* What the model of the study's lead gains in a search. It lives in the model's arena. */
typedef struct lse_goal {
    const lse_model *model;
    const lse_study *study;
    const lse_rows *rows;
    lse_surrogate surrogate; /* of the model's best fit */
    lse_search_limits limits;
    /* What an improvement must beat, as a score: the model's, or a factor's coordinate, signed. */
    double best;
    bool met;            /* that is the score of a measured setting that meets the limits */
    const double *merit; /* ranks the model's points; NULL without limits */
    lse_settings failed;
    size_t penalties;             /* those of them that gave a penalty for a reading */
    const lse_surrogate *success; /* NULL if no run failed */
} lse_goal;

/* The goal of a model, or NULL and an error if its study has a specification. */
const lse_goal *lse_goal_of(const lse_model *model, lse_error *error);
/* A model and its goal, which has no model of success yet. */
lse_model *lse_goal_learn(const lse_study *study, const lse_rows *rows, const lse_fitting *fitting,
                          lse_job job);
/* Expected improvement, allowing for failed runs but for no pending ones. */
lse_acquisition_problem lse_goal_improvement(const lse_goal *goal);
/* The same with the study's own acquisition. */
lse_acquisition_problem lse_goal_problem(const lse_goal *goal, double beta);
/* An expected improvement of the score, in the response's unit. */
double lse_goal_gain(const lse_goal *goal, double improvement);

/* A score in the goal's own unit. */
double lse_goal_unscored(const lse_goal *goal, double score);
/* Whether the readings say enough for the model to choose. */
bool lse_goal_informed(const lse_goal *goal);

/* The settings of the runs in which a response that the search needs failed (LSE_ROW_FAILED) or is
 * still awaited (LSE_ROW_PENDING), together with `more_count` more. */
bool lse_gather_settings(const lse_study *study, const lse_rows *rows, lse_row_status status,
                         const double *more, size_t more_count, lse_settings *settings,
                         lse_arena *arena);

/* Closes the failed settings and their surroundings. */
void lse_domain_close_failed(lse_domain *domain, const lse_goal *goal);

#endif
