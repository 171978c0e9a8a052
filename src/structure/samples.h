/* What the methods see of a log: distinct settings as scaled numbers, and a response for each. */
#ifndef LSE_STRUCTURE_SAMPLES_H
#define LSE_STRUCTURE_SAMPLES_H

#include "base/arena.h"
#include "levelset/structure.h"
#include "numeric/summary.h"

#include <math.h>

/* Long matrices are worked through this many rows at a time, so that scratch memory stays small. */
enum { LSE_CHUNK = 256 };
enum { LSE_LEAST_SAMPLES = 8, LSE_MOST_SLIPS = 3 };

/* Some of the samples, by index. A resample repeats indices. */
typedef struct {
    size_t count;
    const size_t *index;
} lse_subset;

/* A category has a column for each measured level, which holds this or 0. Two levels are then as
 * far apart as the ends of a number's range. */
#define LSE_LEVEL_MARK M_SQRT2

/* One response's readings in use. Replicates are averaged. */
typedef struct {
    const lse_study *study;
    const lse_rows *rows;
    size_t response;
    const lse_progress *progress; /* of all work on them */
    size_t readings, count, columns, factors;
    const size_t *row;          /* indices into rows, sample by sample */
    const size_t *first;        /* count + 1, into row */
    const size_t *first_column; /* factors + 1 */
    const size_t *level;       /* one a column: the level that it marks, or LSE_NONE for a number */
    const double *x;           /* count x columns, a sample after another */
    const lse_summary *column; /* of each in x */
    const double *y;           /* of mean 0 and variance 1 */
    double mean, unit;         /* the response, or its logarithm, is mean + unit * y */
    const struct lse_whitened *whole; /* all of them, on their principal axes */
    size_t censored;
    size_t slips, slip[LSE_MOST_SLIPS]; /* the rows whose readings are left out */
    /* NULL if too few are logged, or like x; a sample without one starts with NAN. */
    const double *gradient;
    size_t gradients; /* samples with a whole one in the log */
    size_t ungraded;  /* a factor that some logged gradient lacks, or LSE_NONE */
} lse_samples;

/* Fills in samples that have their study, rows, response and slips. Refuses readings too few or all
 * alike. */
bool lse_gather_samples(lse_samples *samples, lse_arena *arena, lse_error *error);
/* gradients.c: gives the samples the log's gradients, if they are enough. */
bool lse_gather_gradients(lse_samples *samples, lse_arena *arena, lse_error *error);
/* Fits a model to the subset alone, and adds its gradient at each of those samples, one after
 * another. */
bool lse_modelled_gradients(const lse_samples *samples, lse_subset subset, double *gradients,
                            lse_error *error);

/* The y of each, or NULL. */
double *lse_subset_y(const lse_samples *samples, lse_subset subset, lse_arena *arena);

static inline const double *lse_sample_x(const lse_samples *samples, size_t index) {
    return samples->x + index * samples->columns;
}

/* The first of its readings. */
static inline const lse_row *lse_sample_row(const lse_samples *samples, size_t index) {
    return &samples->rows->row[samples->row[samples->first[index]]];
}

static inline const lse_response *lse_sampled(const lse_samples *samples) {
    return &samples->study->response[samples->response];
}

/* The k-th reading, counting sample by sample. */
static inline lse_reading lse_sample_reading(const lse_samples *samples, size_t k) {
    return lse_row_reading(&samples->rows->row[samples->row[k]], samples->response);
}

/* A value on the scale on which it is analysed. */
static inline double lse_analysed_value(const lse_samples *samples, double value) {
    return lse_sampled(samples)->log ? log(value) : value;
}

/* A y in the response's own unit. */
static inline double lse_response_value(const lse_samples *samples, double y) {
    double value = samples->mean + samples->unit * y;
    return lse_sampled(samples)->log ? exp(value) : value;
}

/* Whether a model's fit is so brief that it need not be asked for, nor report its progress. */
static inline bool lse_quick_to_model(const lse_samples *s) {
    return s->count <= 120 && s->factors <= 60;
}

#endif
