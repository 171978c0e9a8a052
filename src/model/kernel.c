#include "model/kernel.h"

#include "model/bundle.h"
#include "numeric/vector.h"

#include <math.h>

double lse_kernel_part(const lse_kernel *kernel, lse_term_kind kind) {
    double sum = 0;
    for (size_t t = 0; t < kernel->terms; t++)
        sum += kernel->term[t].kind == kind ? kernel->term[t].variance : 0;
    return sum;
}

lse_kernel_shape lse_main_shape(const lse_kernel *kernel) {
    const lse_term *main = kernel->term;
    for (const lse_term *term = main; term < kernel->term + kernel->terms; term++)
        main = term->kind == LSE_TERM_JOINT && term->variance > main->variance ? term : main;
    return main->shape;
}

bool lse_kernel_has_effects(const lse_kernel *kernel) {
    for (size_t t = 0; t < kernel->terms; t++)
        if (kernel->term[t].kind == LSE_TERM_MAIN_EFFECTS || kernel->term[t].kind == LSE_TERM_PAIRS)
            return true;
    return false;
}

bool lse_kernel_bundles(const lse_kernel *kernel, size_t dimension) {
    return dimension + LSE_BUNDLE <= kernel->design_dimensions &&
           !memchr(kernel->category + dimension, true, LSE_BUNDLE) &&
           !lse_kernel_has_effects(kernel);
}

lse_own_effect lse_kernel_effect(const lse_kernel *kernel, size_t dimension) {
    double weight = kernel->weight[dimension], strength = weight / (1 + weight);
    double unordered = kernel->category[dimension] ? 1 : kernel->unordered;
    return (lse_own_effect){strength * (1 - unordered), -0.5 * (2 + weight), strength * unordered};
}

LSE_VECTORISED void lse_pairs_squares(const lse_kernel *kernel, const lse_pairs *pairs,
                                      size_t dimension, double *squares) {
    const double *at = pairs->points.at + dimension * pairs->points.stride;
    const double *others = pairs->others.at + dimension * pairs->others.stride;
    double cap = kernel->category[dimension] ? 1 : INFINITY;
    size_t count = pairs->points.count, skip = pairs->triangle;
    for (size_t j = 0; j < pairs->others.count; j++, squares += count, at += skip, count -= skip) {
        double other = others[j];
#pragma omp simd
        for (size_t i = 0; i < count; i++) {
            double square = (at[i] - other) * (at[i] - other);
            squares[i] = square < cap ? square : cap;
        }
    }
}

LSE_VECTORISED void lse_separation_add(const lse_kernel *kernel, size_t dimension, double sign,
                                       const double *squares, size_t count,
                                       lse_separation *separation) {
    double weight = sign * kernel->weight[dimension];
    double *sum =
        dimension < kernel->design_dimensions ? separation->design : separation->environment;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        double total = sum[i] + weight * squares[i];
        sum[i] = total > 0 ? total : 0;
    }
    if (!lse_kernel_has_effects(kernel))
        return;
    lse_own_effect own = lse_kernel_effect(kernel, dimension);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        double effect =
            own.smooth * lse_exp(own.rate * squares[i]) + (squares[i] == 0 ? own.same : 0);
        separation->effects[i] += sign * effect;
        separation->squared_effects[i] += sign * effect * effect;
    }
}

void lse_separate(const lse_kernel *kernel, const lse_pairs *pairs, lse_separation *separation) {
    double squares[LSE_MOST_PAIRS];
    size_t bytes = pairs->count * sizeof(double);
    memset(separation->design, 0, bytes);
    memset(separation->environment, 0, bytes);
    if (lse_kernel_has_effects(kernel)) {
        memset(separation->effects, 0, bytes);
        memset(separation->squared_effects, 0, bytes);
    }
    for (size_t d = 0; d < kernel->dimensions; d++) {
        if (lse_kernel_bundles(kernel, d)) {
            lse_bundle_add(kernel, pairs, d, separation->design);
            d += LSE_BUNDLE - 1;
            continue;
        }
        lse_pairs_squares(kernel, pairs, d, squares);
        lse_separation_add(kernel, d, 1, squares, pairs->count, separation);
    }
}

LSE_VECTORISED bool lse_term_squares(const lse_term *term, const lse_separation *separation,
                                     size_t count, double *squares) {
    lse_term_kind kind = term->kind;
    if (kind != LSE_TERM_JOINT && kind != LSE_TERM_DESIGN && kind != LSE_TERM_ENVIRONMENT)
        return false;
    double design = kind == LSE_TERM_ENVIRONMENT ? 0 : term->haste;
    double environment = kind == LSE_TERM_DESIGN ? 0 : term->haste;
#pragma omp simd
    for (size_t i = 0; i < count; i++)
        squares[i] = design * separation->design[i] + environment * separation->environment[i];
    return true;
}

LSE_VECTORISED void lse_term_values(const lse_term *term, const lse_separation *separation,
                                    size_t count, double *values) {
    const double *effects = separation->effects;
    if (lse_term_squares(term, separation, count, values)) {
        lse_shape_apply(term->shape, values, count);
    } else if (term->kind == LSE_TERM_MAIN_EFFECTS) {
        memcpy(values, effects, count * sizeof *values);
    } else if (term->kind == LSE_TERM_PAIRS) {
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            values[i] = 0.5 * (effects[i] * effects[i] - separation->squared_effects[i]);
    } else {
        double apart = term->kind == LSE_TERM_CONSTANT, environment = term->kind == LSE_TERM_GRAIN;
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            values[i] =
                separation->design[i] + environment * separation->environment[i] == 0 ? 1 : apart;
    }
}

LSE_VECTORISED void lse_kernel_sum(const lse_kernel *kernel, const lse_separation *separation,
                                   size_t count, double *covariances) {
    double values[LSE_MOST_PAIRS];
    memset(covariances, 0, count * sizeof *covariances);
    for (size_t t = 0; t < kernel->terms; t++) {
        double variance = kernel->term[t].variance;
        lse_term_values(&kernel->term[t], separation, count, values);
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            covariances[i] += variance * values[i];
    }
}

double lse_kernel_variance(const lse_kernel *kernel) {
    double effects = 0, pairs = 0, sum = 0;
    for (size_t d = 0; lse_kernel_has_effects(kernel) && d < kernel->dimensions; d++) {
        lse_own_effect own = lse_kernel_effect(kernel, d);
        pairs += effects * (own.smooth + own.same);
        effects += own.smooth + own.same;
    }
    for (const lse_term *term = kernel->term; term < kernel->term + kernel->terms; term++)
        sum += term->variance * (term->kind == LSE_TERM_MAIN_EFFECTS ? effects
                                 : term->kind == LSE_TERM_PAIRS      ? pairs
                                                                     : 1);
    return sum;
}

void lse_kernel_amplitudes(const lse_kernel *kernel, lse_points points, size_t from,
                           double *amplitudes) {
    for (size_t i = 0; i < points.count; i++)
        amplitudes[i] = kernel->first ? 0 : 1;
    for (size_t d = from; kernel->first && d < kernel->dimensions; d++) {
        const double *at = points.at + (d - from) * points.stride,
                     *own = kernel->swing + kernel->first[d];
        for (size_t i = 0; kernel->first[d] < kernel->first[d + 1] && i < points.count; i++)
            amplitudes[i] += own[(size_t)at[i]];
    }
    for (size_t i = 0; kernel->first && i < points.count; i++)
        amplitudes[i] = lse_exp(amplitudes[i]);
}

void lse_swing_slopes_add(const lse_kernel *kernel, lse_points points, size_t i, double by,
                          double *slopes) {
    for (size_t d = 0; kernel->first && d < kernel->dimensions; d++) {
        double at = points.at[d * points.stride + i];
        if (kernel->first[d] < kernel->first[d + 1])
            slopes[kernel->first[d] + (size_t)at] += by;
    }
}

static void amplify(const lse_kernel *kernel, const lse_pairs *pairs, double *covariances) {
    double own[LSE_MOST_PAIRS], other[LSE_MOST_PAIRS];
    lse_kernel_amplitudes(kernel, pairs->points, 0, own);
    lse_kernel_amplitudes(kernel, pairs->others, 0, other);
    for (size_t j = 0; j < pairs->others.count; j++)
        for (size_t i = 0; i < pairs->points.count; i++)
            *covariances++ *= own[i] * other[j];
}

void lse_kernel_block(const lse_kernel *kernel, lse_points points, lse_points others, double *out,
                      size_t stride) {
    if (points.count == 1 && stride == 1 && others.count > 1) { /* one row is one long column */
        lse_kernel_block(kernel, others, points, out, others.count);
        return;
    }
    /* Short columns go several at a time, since calls would cost more than their arithmetic. */
    size_t columns =
        stride > 0 && stride == points.count ? lse_most(LSE_MOST_PAIRS / stride, 1) : 1;
    lse_separation separation;
    for (size_t j = 0; j < others.count; j += columns)
        for (size_t i = 0; i < points.count; i += LSE_MOST_PAIRS) {
            lse_pairs pairs = {
                .points = lse_points_slice(points, i, lse_least(LSE_MOST_PAIRS, points.count - i)),
                .others = lse_points_slice(others, j, lse_least(columns, others.count - j))};
            pairs.count = pairs.points.count * pairs.others.count;
            lse_separate(kernel, &pairs, &separation);
            lse_kernel_sum(kernel, &separation, pairs.count, out + j * stride + i);
            if (kernel->first)
                amplify(kernel, &pairs, out + j * stride + i);
        }
}

void lse_kernel_matrix(const lse_kernel *kernel, lse_points points, double *out) {
    size_t n = points.count;
    if (n <= 64) {
        lse_kernel_block(kernel, points, points, out, n);
        return;
    }
    for (size_t j = 0; j < n; j++)
        lse_kernel_block(kernel, lse_points_slice(points, j, n - j), lse_points_slice(points, j, 1),
                         out + j * n + j, n);
}

void lse_kernel_squares(const lse_kernel *kernel, lse_points points, lse_points others, size_t j,
                        double *squares) {
    lse_kernel plain = *kernel;
    lse_separation separation;
    plain.terms = 0;
    for (size_t i = 0; i < points.count; i += LSE_MOST_PAIRS) {
        size_t count = lse_least(LSE_MOST_PAIRS, points.count - i);
        lse_pairs pairs = {lse_points_slice(points, i, count), lse_points_slice(others, j, 1),
                           false, count};
        lse_separate(&plain, &pairs, &separation);
        lse_term_squares(&(lse_term){.kind = LSE_TERM_JOINT, .haste = 1}, &separation, count,
                         squares + i);
    }
}
