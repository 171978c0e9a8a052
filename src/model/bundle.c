#include "model/bundle.h"

#include "numeric/vector.h"

LSE_INLINE double square(double x) {
    return x * x;
}

LSE_VECTORISED void lse_bundle_add(const lse_kernel *kernel, const lse_pairs *pairs,
                                   size_t dimension, double *restrict squares) {
    size_t count = pairs->points.count, skip = pairs->triangle;
    size_t step = pairs->points.stride, leap = pairs->others.stride;
    const double *at = pairs->points.at + dimension * step, *weight = kernel->weight + dimension;
    for (size_t j = 0; j < pairs->others.count; j++, squares += count, at += skip, count -= skip) {
        const double *other = pairs->others.at + dimension * leap + j;
        double a = other[0], b = other[leap], c = other[2 * leap], d = other[3 * leap];
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            squares[i] =
                squares[i] + weight[0] * square(at[i] - a) + weight[1] * square(at[step + i] - b) +
                weight[2] * square(at[2 * step + i] - c) + weight[3] * square(at[3 * step + i] - d);
    }
}

LSE_VECTORISED void lse_bundle_slopes_add(const lse_kernel *kernel, const lse_pairs *pairs,
                                          size_t dimension, const double *by, double *slopes) {
    size_t count = pairs->points.count, skip = pairs->triangle;
    size_t step = pairs->points.stride, leap = pairs->others.stride;
    const double *at = pairs->points.at + dimension * step;
    double by_a = 0, by_b = 0, by_c = 0, by_d = 0;
    for (size_t j = 0; j < pairs->others.count; j++, by += count, at += skip, count -= skip) {
        const double *other = pairs->others.at + dimension * leap + j;
        double a = other[0], b = other[leap], c = other[2 * leap], d = other[3 * leap];
#pragma omp simd reduction(+ : by_a, by_b, by_c, by_d)
        for (size_t i = 0; i < count; i++) {
            by_a += by[i] * square(at[i] - a);
            by_b += by[i] * square(at[step + i] - b);
            by_c += by[i] * square(at[2 * step + i] - c);
            by_d += by[i] * square(at[3 * step + i] - d);
        }
    }
    double sums[LSE_BUNDLE] = {by_a, by_b, by_c, by_d};
    for (size_t k = 0; k < LSE_BUNDLE; k++)
        slopes[dimension + k] += kernel->weight[dimension + k] * sums[k];
}
