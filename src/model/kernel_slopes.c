#include "model/kernel_slopes.h"

#include "model/bundle.h"
#include "numeric/vector.h"

/* The weighted sum's derivatives with respect to each pair's two parts of r^2. */
typedef struct {
    double design[LSE_MOST_PAIRS], environment[LSE_MOST_PAIRS];
} by_squares;

LSE_INLINE double dot(const double *a, const double *b, size_t count) {
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

LSE_VECTORISED static void trace_terms(const lse_kernel *kernel, const lse_separation *separation,
                                       size_t count, const double *by, by_squares *back,
                                       lse_kernel_slopes *slopes) {
    double values[LSE_MOST_PAIRS], slope[LSE_MOST_PAIRS];
    memset(back->design, 0, count * sizeof(double));
    memset(back->environment, 0, count * sizeof(double));
    for (size_t t = 0; t < kernel->terms; t++) {
        const lse_term *term = &kernel->term[t];
        if (lse_term_squares(term, separation, count, values)) {
            lse_shape_with_slope(term->shape, values, slope, count);
            double size = term->variance * term->haste, by_haste = 0;
            double design = term->kind == LSE_TERM_ENVIRONMENT ? 0 : size;
            double environment = term->kind == LSE_TERM_DESIGN ? 0 : size;
#pragma omp simd reduction(+ : by_haste)
            for (size_t i = 0; i < count; i++) {
                double pull = by[i] * slope[i];
                back->design[i] += design * pull;
                back->environment[i] += environment * pull;
                by_haste += pull * (design * separation->design[i] +
                                    environment * separation->environment[i]);
            }
            slopes->haste[t] += by_haste;
        } else {
            lse_term_values(term, separation, count, values);
        }
        slopes->variance[t] += term->variance * dot(by, values, count);
    }
}

/* Fills, for each pair, the smooth part's shape and the sum's derivative with respect to the
 * dimension's own effect. */
LSE_VECTORISED static void trace_effect(const lse_kernel *kernel, lse_own_effect own,
                                        const lse_separation *separation, const double *squares,
                                        size_t count, const double *by, double *shape,
                                        double *by_effect) {
    double alone = lse_kernel_part(kernel, LSE_TERM_MAIN_EFFECTS);
    double paired = lse_kernel_part(kernel, LSE_TERM_PAIRS);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        shape[i] = lse_exp(own.rate * squares[i]);
        double effect = own.smooth * shape[i] + (squares[i] == 0 ? own.same : 0);
        by_effect[i] = by[i] * (alone + paired * (separation->effects[i] - effect));
    }
}

LSE_VECTORISED void lse_kernel_slopes_add(const lse_kernel *kernel, const lse_pairs *pairs,
                                          const lse_separation *separation, const double *by,
                                          lse_kernel_slopes *slopes) {
    size_t count = pairs->count;
    double squares[LSE_MOST_PAIRS], shape[LSE_MOST_PAIRS], by_effect[LSE_MOST_PAIRS];
    by_squares back;
    trace_terms(kernel, separation, count, by, &back, slopes);
    for (size_t d = 0; d < kernel->dimensions; d++) {
        if (lse_kernel_bundles(kernel, d)) {
            lse_bundle_slopes_add(kernel, pairs, d, back.design, slopes->weight);
            d += LSE_BUNDLE - 1;
            continue;
        }
        double weight = kernel->weight[d];
        lse_pairs_squares(kernel, pairs, d, squares);
        slopes->weight[d] +=
            weight *
            dot(d < kernel->design_dimensions ? back.design : back.environment, squares, count);
        if (!lse_kernel_has_effects(kernel))
            continue;
        lse_own_effect own = lse_kernel_effect(kernel, d);
        trace_effect(kernel, own, separation, squares, count, by, shape, by_effect);
        double by_smooth = 0, by_rate = 0, by_same = 0;
#pragma omp simd reduction(+ : by_smooth, by_rate, by_same)
        for (size_t i = 0; i < count; i++) {
            by_smooth += by_effect[i] * shape[i];
            by_rate += by_effect[i] * shape[i] * squares[i];
            by_same += squares[i] == 0 ? by_effect[i] : 0;
        }
        slopes->weight[d] += (own.smooth * by_smooth + own.same * by_same) / (1 + weight) -
                             0.5 * weight * own.smooth * by_rate;
        if (!kernel->category[d])
            slopes->unordered += (own.smooth + own.same) * (by_same - by_smooth);
    }
}

LSE_VECTORISED static void add_gradient(const lse_kernel *kernel, const lse_pairs *pairs,
                                        const double *by, double *gradient) {
    size_t count = pairs->count;
    double squares[LSE_MOST_PAIRS], shape[LSE_MOST_PAIRS], by_effect[LSE_MOST_PAIRS];
    lse_separation separation;
    by_squares back;
    lse_separate(kernel, pairs, &separation);
    trace_terms(kernel, &separation, count, by, &back, &(lse_kernel_slopes){0});
    for (size_t d = 0; d < kernel->dimensions; d++) {
        if (kernel->category[d])
            continue;
        const double *at = pairs->points.at + d * pairs->points.stride;
        const double *by_square = d < kernel->design_dimensions ? back.design : back.environment;
        double here = pairs->others.at[d], sum = 0, by_shape = 0;
#pragma omp simd reduction(+ : sum)
        for (size_t i = 0; i < count; i++)
            sum += by_square[i] * (here - at[i]);
        gradient[d] += 2 * kernel->weight[d] * sum;
        if (!lse_kernel_has_effects(kernel))
            continue;
        lse_own_effect own = lse_kernel_effect(kernel, d);
        lse_pairs_squares(kernel, pairs, d, squares);
        trace_effect(kernel, own, &separation, squares, count, by, shape, by_effect);
#pragma omp simd reduction(+ : by_shape)
        for (size_t i = 0; i < count; i++)
            by_shape += by_effect[i] * shape[i] * (here - at[i]);
        gradient[d] += 2 * own.smooth * own.rate * by_shape;
    }
}

void lse_kernel_gradient_add(const lse_kernel *kernel, lse_points points, const double *point,
                             const double *by, double *gradient) {
    for (size_t i = 0; i < points.count; i += LSE_MOST_PAIRS) {
        size_t count = lse_least(LSE_MOST_PAIRS, points.count - i);
        lse_pairs pairs = {lse_points_slice(points, i, count), lse_one_point(point), false, count};
        add_gradient(kernel, &pairs, by + i, gradient);
    }
}
