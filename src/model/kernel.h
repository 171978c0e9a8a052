/* The prior covariance of the response between settings: a sum of terms.
 *
 * The terms share one weight a dimension. r^2 is the sum of weight * difference^2, where two levels
 * of a category differ by 1. */
#ifndef LSE_MODEL_KERNEL_H
#define LSE_MODEL_KERNEL_H

#include "model/points.h"
#include "model/shape.h"

typedef enum {
    LSE_TERM_CONSTANT,     /* an unknown mean */
    LSE_TERM_JOINT,        /* a shape of r^2 */
    LSE_TERM_DESIGN,       /* a shape of r^2 over the design's dimensions alone */
    LSE_TERM_ENVIRONMENT,  /* and over the environment's */
    LSE_TERM_MAIN_EFFECTS, /* the sum of each dimension's own effect: see lse_own_effect */
    LSE_TERM_PAIRS,        /* the sum of the products of two of those */
    LSE_TERM_DESIGN_GRAIN, /* what each design has to itself, in all its environments */
    LSE_TERM_GRAIN,        /* what each setting has to itself */
} lse_term_kind;

typedef struct {
    lse_term_kind kind;
    double variance;
    lse_kernel_shape shape; /* these two are for the kinds that have a shape */
    double haste;           /* multiplies r^2 */
} lse_term;

enum { LSE_MOST_TERMS = 10 };

typedef struct {
    size_t dimensions, design_dimensions;
    const bool *category; /* one a dimension */
    const double *weight; /* one a dimension: 1 / lengthscale^2 */
    double unordered;     /* the share of a number's own effect that ignores its levels' order */
    size_t terms;
    lse_term term[LSE_MOST_TERMS];
    /* The response may swing more in some environments than in others: the sum of the terms is
     * multiplied by both points' amplitudes. An amplitude's logarithm has a part for each level of
     * a category. Dimension d has parts swing[first[d] .. first[d + 1] - 1], or none; with `first`
     * NULL none has. */
    const size_t *first;
    const double *swing;
} lse_kernel;

/* Fills one a point. The points have the kernel's dimensions from `from` on. */
void lse_kernel_amplitudes(const lse_kernel *kernel, lse_points points, size_t from,
                           double *amplitudes);
/* Adds, from the derivative with respect to one point's log amplitude, those to `swing`. */
void lse_swing_slopes_add(const lse_kernel *kernel, lse_points points, size_t i, double by,
                          double *slopes);
/* The variance at a setting whose amplitude is 1. */
double lse_kernel_variance(const lse_kernel *kernel);
/* out[j * stride + i] = the covariance of point i of `points` with point j of `others`. */
void lse_kernel_block(const lse_kernel *kernel, lse_points points, lse_points others, double *out,
                      size_t stride);
/* The lower triangle of the points' own covariance, column-major. */
void lse_kernel_matrix(const lse_kernel *kernel, lse_points points, double *out);
/* squares[i] = r^2 between point i of `points` and point j of `others`. */
void lse_kernel_squares(const lse_kernel *kernel, lse_points points, lse_points others, size_t j,
                        double *squares);

/* The steps behind those, for callers that keep or alter what lies between them. */

enum { LSE_MOST_PAIRS = 512 };

/* Up to LSE_MOST_PAIRS pairs of points: each of `others` in turn with all of `points`, or in a
 * triangle with all but as many of the first as went before it. */
typedef struct {
    lse_points points, others;
    bool triangle;
    size_t count;
} lse_pairs;

/* What the terms need to know of each pair. */
typedef struct {
    double design[LSE_MOST_PAIRS], environment[LSE_MOST_PAIRS]; /* the two parts of r^2 */
    double effects[LSE_MOST_PAIRS], squared_effects[LSE_MOST_PAIRS];
} lse_separation;

/* The covariance of a dimension's own effect is smooth * exp(rate * difference^2), and `same` more
 * where there is no difference. A dimension that matters little has a weak and nearly straight one.
 */
typedef struct {
    double smooth, rate, same;
} lse_own_effect;

lse_own_effect lse_kernel_effect(const lse_kernel *kernel, size_t dimension);
/* The sum of the variances of the terms of one kind. */
double lse_kernel_part(const lse_kernel *kernel, lse_term_kind kind);
/* The shape of the joint term with the most variance. */
lse_kernel_shape lse_main_shape(const lse_kernel *kernel);
bool lse_kernel_has_effects(const lse_kernel *kernel);
/* Whether a bundle can start here: its dimensions are numbers of the design, without effects. */
bool lse_kernel_bundles(const lse_kernel *kernel, size_t dimension);

/* Each pair's squared difference in one dimension. */
void lse_pairs_squares(const lse_kernel *kernel, const lse_pairs *pairs, size_t dimension,
                       double *squares);
void lse_separate(const lse_kernel *kernel, const lse_pairs *pairs, lse_separation *separation);
/* Adds one dimension's part to the separation, or with a sign of -1 takes it out. */
void lse_separation_add(const lse_kernel *kernel, size_t dimension, double sign,
                        const double *squares, size_t count, lse_separation *separation);
/* The r^2 of which a term is a shape. False for a term that is none. */
bool lse_term_squares(const lse_term *term, const lse_separation *separation, size_t count,
                      double *squares);
/* One term's covariances, for a variance of 1. */
void lse_term_values(const lse_term *term, const lse_separation *separation, size_t count,
                     double *values);
void lse_kernel_sum(const lse_kernel *kernel, const lse_separation *separation, size_t count,
                    double *covariances);

#endif
