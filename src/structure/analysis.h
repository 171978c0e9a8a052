/* The steps from a study and its rows to an lse_structure, in the order in which they run. */
#ifndef LSE_STRUCTURE_ANALYSIS_H
#define LSE_STRUCTURE_ANALYSIS_H

#include "structure/bootstrap.h"
#include "structure/estimability.h"
#include "structure/holdout.h"
#include "structure/noise.h"

typedef struct {
    lse_structure result; /* first, so that each can be cast to the other */
    lse_study *study;
} lse_structure_owner;

typedef struct {
    lse_structure_options options;
    lse_structure *result;
    lse_arena *arena;  /* the result's, which remembers a want of memory for the void steps */
    lse_arena scratch; /* of all below */
    lse_samples samples;
    lse_estimability estimability;
    lse_noise noise;
    lse_fits fits; /* to all the samples */
    lse_holdout holdout;
    /* The least share of the variance that one and two directions leave in the samples that they
     * were fitted to. More samples would not bring the held-out error below it. */
    double fitted[2];
    lse_bootstrap_margins margins; /* of the result's method */
    bool unsteady; /* the held-out fit convinced, but resampling turns the directions too far */
    lse_fit shown; /* the method's first direction, and a second wherever any method has one */
    bool rising;   /* there is a clear trend along the first */
} lse_analysis;

/* applicable.c: says why each method is skipped, and fails if all are. */
bool lse_choose_methods(const lse_analysis *a, lse_wanted *wanted, lse_error *error);
/* analysis.c: fits, checks on held-out samples, resamples and judges. */
bool lse_find_directions(lse_analysis *a, const lse_wanted *wanted, lse_error *error);
/* verdict.c: from held-out errors to a verdict. */
lse_shape lse_judge_shape(const lse_analysis *a);
/* The simplest method that predicts about as well as the best. */
lse_method lse_judge_method(const lse_analysis *a, size_t directions);
lse_scatter lse_judge_scatter(const lse_analysis *a, lse_method method, size_t directions);
/* Whether the best fit of all predicts more than chance would. */
bool lse_judge_predictable(const lse_holdout *holdout);
/* weights.c: from directions over the columns to weights of factors, and the summary plot. */
bool lse_express_in_factors(lse_analysis *a);
/* effects.c: from a factor's traces to its main effect. The influence has its share already. */
lse_effect lse_describe_effect(const lse_analysis *a, size_t factor,
                               const lse_influence *influence);
/* corners.c, words.c and notes.c */
void lse_find_corners(const lse_analysis *a);
void lse_write_words(const lse_analysis *a);
void lse_write_notes(const lse_analysis *a);

/* phrases.c. These give "" for want of memory, which the arena remembers. */
const char *lse_phrase(lse_arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* "a, b and c", or "a, b, c ... and 4 more", for the factors that pass the test, by their rank if
 * they have one yet; NULL if none does. */
const char *lse_name_factors(const lse_analysis *a,
                             bool (*test)(const lse_analysis *a, size_t factor));
/* "97%", with a decimal where it is near 100. */
const char *lse_percent(lse_arena *arena, double share);

static inline bool lse_is_correlated(const lse_analysis *a, size_t f) {
    /* Few samples inflate every weight's variance, even of factors that were set independently. */
    double chance = 1 - (double)a->estimability.inputs / (double)a->samples.count;
    return a->estimability.standing[f] == LSE_FACTOR_FREE &&
           a->estimability.inflation[f] * chance > 5;
}

/* Logged gradients give a factor's weight whether or not it was varied by itself. */
static inline bool lse_weight_known(const lse_analysis *a, size_t factor) {
    return a->estimability.standing[factor] == LSE_FACTOR_FREE ||
           (a->result->method == LSE_GRADIENT && a->samples.gradient);
}

#endif
