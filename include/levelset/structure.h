/* Which factors matter: each one's effect on a response, and the directions along which it varies.
 *
 * Each factor is scaled so that its range in the study is [-1, 1], in logarithms with `log`. A
 * direction has one weight a factor and length 1, and a setting's place along it is the weighted
 * sum. It points where the response rises; without a trend, its largest weight is positive. */
#ifndef LEVELSET_STRUCTURE_H
#define LEVELSET_STRUCTURE_H

#include "log.h"

/* Among equally good methods the earlier is believed. */
typedef enum {
    LSE_GRADIENT,
    LSE_OLS,
    LSE_SIR,
    LSE_PHD,
    LSE_SAVE,
    LSE_RIDGE,
    LSE_METHODS, /* their number */
} lse_method;

const char *lse_method_name(lse_method method);
bool lse_method_parse(const char *name, lse_method *method, lse_error *error);

/* Zeroed options compare every method that applies, on the study's lead. */
typedef struct {
    bool one_method;
    lse_method method;
    size_t directions;            /* 1 or 2; 0: as many as the verdict finds */
    const lse_response *response; /* one of the study's, or NULL */
} lse_structure_options;

typedef enum {
    LSE_ONE_DIRECTION,
    LSE_TWO_DIRECTIONS,
    LSE_NO_STRUCTURE,
    LSE_TOO_FEW_SAMPLES,
} lse_shape;

/* What the scatter about the summary plot is. */
typedef enum {
    LSE_SCATTER_NONE,
    LSE_SCATTER_NOISE,
    LSE_SCATTER_DIRECTIONS,
    LSE_SCATTER_SAMPLES,
    LSE_SCATTER_UNKNOWN, /* it has no pattern, and the log does not measure the noise */
} lse_scatter;

typedef enum {
    LSE_NOISE_UNKNOWN,
    LSE_NOISE_REPLICATES,
    LSE_NOISE_STATED, /* the log's `sd` column */
    LSE_NOISE_DIFFERENCES,
    LSE_NOISE_TRIALS, /* the counts of specimens that passed and failed */
} lse_noise_source;

/* An estimate with its 95% bootstrap interval. */
typedef struct {
    double value, low, high;
} lse_interval;

typedef enum {
    LSE_FACTOR_FREE,
    LSE_FACTOR_HELD, /* it hardly varies in the log */
    LSE_FACTOR_TIED, /* it moves in step with others, so its own effect is unknown */
} lse_standing;

typedef enum {
    LSE_NO_EFFECT, /* none beyond chance */
    LSE_RISES,
    LSE_FALLS,
    LSE_PEAKS,
    LSE_DIPS,
    LSE_WAVES,
    LSE_BY_LEVEL, /* of a category */
} lse_effect_shape;

/* A factor's main effect: the response along it, averaged over the log's settings of the others.
 * Factors that are tied to it move as they do in the log. In the response's unit. */
typedef struct {
    lse_effect_shape shape;
    size_t points;              /* 0 if the factor is constant in the log */
    const double *value, *mean; /* rising values within the log's range, and the response at each */
    size_t lowest, highest;     /* of those points */
    double size, margin;        /* from the lowest to the highest, and half its 95% interval */
    bool joint;                 /* most of what the factor does depends on the others */
} lse_effect;

typedef struct {
    lse_effect effect;
    /* In each of `directions`. Unless the factor is free, the interval is all of [-1, 1]. */
    lse_interval weight[2];
    /* A category's levels are placed in [-1, 1] by their effect along each direction; NAN for a
     * level never measured. NULL for a number. */
    const double *place[2];
    size_t end_level[2]; /* a category's levels at -1 and at 1 along the first direction */
    /* Of the response's variance, alone or with other factors. It needs no direction, so it holds
     * under any verdict. Shares overlap where factors interact. */
    double share;
    bool drives; /* the share is beyond chance */
    lse_standing standing;
} lse_influence;

typedef struct {
    const char *skipped;     /* why it was not run, or NULL */
    const double *direction; /* its first, one weight a factor */
    double explained[2];     /* of held-out variance, by one direction and by two; NAN without */
    double distance; /* the sine of the angle between its first direction and the result's */
} lse_comparison;

/* One distinct setting in the summary plot. */
typedef struct {
    double along[2]; /* the second is NAN unless has_second */
    double value;    /* the mean of its readings, in the response's unit */
} lse_summary_point;

typedef struct {
    const double *setting;
    const bool *sure; /* one a factor: false where the other side may be the right one */
} lse_corner;

enum { LSE_CURVE_POINTS = 65 };

typedef struct {
    size_t response;
    lse_shape shape; /* the weights are only a guess unless lse_structure_found */
    lse_method method;
    bool compared;        /* every method was tried, not that one alone */
    bool model_gradients; /* `gradient` took the model's */
    size_t directions;    /* 1 or 2: those with weights */
    double explained;     /* the share of held-out variance that they predict */
    /* The sine of the angle by which resampling turns them: its mean, and its central 95%. */
    lse_interval distance;
    size_t resamples;
    lse_comparison comparison[LSE_METHODS];

    const lse_influence *factor; /* one a factor */
    const size_t *ranking;       /* the factors, by falling share */
    const size_t *by_effect;     /* and by falling effect */
    double design_share, environment_share;

    /* Falling. `ols` and `ridge` have only one a direction, so a comparison that believes them
     * shows those of the best other method. */
    lse_method eigenvalue_method;
    size_t eigenvalues;
    const lse_interval *eigenvalue;

    size_t readings, points;
    const lse_summary_point *point; /* by rising place along the first direction */
    bool has_second;
    lse_summary_point curve[LSE_CURVE_POINTS]; /* the fit against the first direction */

    lse_scatter scatter;
    lse_noise_source noise_source;
    double noise; /* a reading's standard deviation (its logarithm's, with `log`), or NAN */

    double monotone_p; /* below 0.05, the response turns back; NAN if not tested */
    bool monotone, has_corners;
    lse_corner corner[2]; /* where the response is lowest, and highest */

    /* Whole sentences, which may quote users' text: pass them through lse_printable. */
    const char *verdict, *scatter_text, *drivers_text, *monotone_text, *method_text;
    size_t notes;
    const char *const *note; /* what limits the result */
} lse_structure;

/* Takes every reading in use. Fails with LSE_BAD_INPUT, naming the cause, where no direction can be
 * fitted at all. options may be NULL. The result retains the study and needs nothing else. */
lse_structure *lse_structure_find(const lse_study *study, const lse_rows *rows,
                                  const lse_structure_options *options,
                                  const lse_progress *progress, lse_error *error);
void lse_structure_free(lse_structure *structure);

static inline bool lse_structure_found(const lse_structure *structure) {
    return structure->shape == LSE_ONE_DIRECTION || structure->shape == LSE_TWO_DIRECTIONS;
}

/* Adds as pending rows those corners that the log has not measured, planned or seen fail, and
 * counts them in *added. Fails with LSE_BAD_INPUT, saying why, if there are no corners. */
bool lse_structure_queue_corners(const lse_structure *structure, lse_log *log, size_t *added,
                                 lse_error *error);

#endif
