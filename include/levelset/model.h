/* The model of the response: what the rows say about every setting. */
#ifndef LEVELSET_MODEL_H
#define LEVELSET_MODEL_H

#include "log.h"

/* A fit has a model of each response. Predictions, checks and counts of rows are of the one that
 * they are given; verdicts and suggestions always use them all. */
typedef struct lse_model lse_model;

/* Fits any study, with a specification or a goal. This is the slow step. Of the knobs (NULL: the
 * study's) only the thresholds matter. The model retains the study and the rows, and is
 * that of study->lead. */
lse_model *lse_model_fit(const lse_study *study, const lse_rows *rows, const lse_knobs *knobs,
                         const lse_progress *progress, lse_error *error);
/* Models are counted references: each retain needs its own free. */
lse_model *lse_model_retain(const lse_model *model);
void lse_model_free(lse_model *model);

/* The same fit's model of another response. To retain or free one is to do so for all. */
const lse_model *lse_model_of(const lse_model *model, size_t response);
size_t lse_model_response(const lse_model *model);

const lse_study *lse_model_study(const lse_model *model);
const lse_rows *lse_model_rows(const lse_model *model);
/* False if these knobs need a new fit, which only another threshold can. */
bool lse_model_suits(const lse_model *model, const lse_knobs *knobs);
/* False while the readings are too few or too alike to learn from. Predictions are then finite but
 * say little, and only measured cells are judged. */
bool lse_model_informed(const lse_model *model);

/* All in the response's unit. */
typedef struct {
    double mean, sd;  /* of the true response */
    double low, high; /* its credible band, sqrt(beta) deviations wide on the model's own scale */
    double noise;     /* the standard deviation of one reading about the true response */
} lse_prediction;

/* A cell of a study with a specification: a look-up. */
lse_prediction lse_model_cell(const lse_model *model, size_t cell, double beta);
/* Any `count` settings, one after another, of any study. */
bool lse_model_predict(const lse_model *model, const double *settings, size_t count, double beta,
                       lse_prediction *predictions, lse_error *error);
/* Whether the row's reading of this model's response is so far from the prediction that it should
 * be questioned. */
bool lse_model_doubts(const lse_model *model, const lse_row *row);

/* What the log holds for a cell of a study with a specification. A row between levels counts for
 * its nearest cell. */
typedef struct {
    uint32_t readings, pending, failed;
} lse_cell_rows;
lse_cell_rows lse_model_cell_rows(const lse_model *model, size_t cell);

/* One reading against what the model predicts without it. */
typedef struct {
    size_t row; /* index into lse_model_rows */
    double expected;
    double deviations; /* signed, in standard deviations of that prediction */
    bool suspect;
    /* The part of `expected` that is due to its labels or to a shift, in those deviations. */
    double offset;
    size_t order; /* its place in run order, from 0: by its number, else its time, else its line */
} lse_residual;

/* A change of the response in run order that the settings do not explain. Rows are indices into
 * lse_model_rows. */
typedef struct {
    bool drift;  /* it came about evenly, and not in one step */
    size_t from; /* the row of the first reading after the step, or of all */
    double size; /* later less earlier, in the response's unit, where that is near its limit */
    size_t
        repeat; /* an earlier row whose repeat would confirm it; LSE_NONE if there has been one */
} lse_shift;

/* The readings that share a label. */
typedef struct {
    const char *label; /* "" for those that have none */
    size_t readings;
    double offset; /* from the average label of its block, in the unit of a shift's size */
} lse_lot;

typedef struct {
    size_t count;
    const lse_lot *lot; /* in the order of lse_label_compare */
    double spread;      /* the standard deviation between labels; with one, it is only assumed */
} lse_block_check;

typedef struct {
    size_t count;
    const lse_residual *residual; /* one a reading in use, the most surprising first */
    size_t predicted;             /* readings inside their 95% band */
    size_t suspects;
    bool sound;                            /* the misses are about as few as the model expects */
    double noise;                          /* a typical reading's standard deviation */
    bool noise_is_limit;                   /* the readings show only that it is no larger */
    char summary[LSE_MESSAGE_SIZE];        /* "predicts 29 of 31 readings, noise about 0.3 MPa" */
    char advice[LSE_MESSAGE_SIZE];         /* what to do about a poor check, or "" */
    const lse_shift *shift;                /* or NULL, as it always is with blocks */
    lse_block_check block[LSE_MAX_BLOCKS]; /* one for each of the study's */
} lse_check;

/* The check's shift, or NULL. */
const lse_shift *lse_model_shift(const lse_model *model);
/* The leave-one-out check, for any study. */
lse_check *lse_model_check(const lse_model *model, lse_error *error);
void lse_check_free(lse_check *check);

/* For any study, with a goal or not: learns a smooth model of the readings and fills
 * rows->count x factors derivatives of its expected response, in the units of the response and the
 * factors. NAN for a row that is not in use, and for a category. Refuses readings that are all
 * alike, and more than LSE_MAX_SETTINGS distinct settings. */
bool lse_model_gradients(const lse_study *study, size_t response, const lse_rows *rows,
                         double *gradients, const lse_progress *progress, lse_error *error);

#endif
