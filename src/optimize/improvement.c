#include "optimize/improvement.h"

#include "numeric/normal.h"

#include <math.h>

/* Below this the distribution function nears underflow, and its series is exact to 1e-9. */
static const double TAIL = -30;
static const double PEAK = 0.3989422804014327;

/* 1 + z cdf(z) / pdf(z), in the tail. */
static double tail_excess(double z) {
    double u = 1 / (z * z);
    return u * (1 - u * (3 - u * (15 - u * 105)));
}

double lse_log_improvement(double *gap, size_t count, double sd, double *by_sd) {
    double top = -INFINITY;
    for (size_t i = 0; i < count; i++)
        top = gap[i] > top ? gap[i] : top;
    /* Every term is multiplied by exp(lift), which keeps the largest from underflow. */
    top = fmin(top / sd, 0);
    double lift = 0.5 * top * top, boost = top > TAIL ? exp(lift) : 0, total = 0, densities = 0;
    for (size_t i = 0; i < count; i++) {
        double z = gap[i] / sd, exponent = 0.5 * (top - z) * (top + z);
        if (exponent < -30) {
            gap[i] = z > 0;
            total += fmax(z, 0);
            continue;
        }
        double density = PEAK * exp(exponent);
        if (z > TAIL && boost > 0) {
            gap[i] = boost * lse_normal_cdf(z);
            total += density + z * gap[i];
        } else {
            gap[i] = density * (tail_excess(z) - 1) / z;
            total += density * tail_excess(z);
        }
        densities += density;
    }
    for (size_t i = 0; i < count; i++)
        gap[i] /= total * sd;
    *by_sd = densities / (total * sd);
    return log(total * sd / (double)count) - lift;
}

double lse_log_normal_cdf(double z, double *slope) {
    if (z > TAIL) {
        *slope = lse_normal_pdf(z) / lse_normal_cdf(z);
        return log(lse_normal_cdf(z));
    }
    *slope = z / (tail_excess(z) - 1);
    return log(PEAK / *slope) - 0.5 * z * z;
}

double lse_log_chance(double low, double high, double *mean, double sd, double *by_sd) {
    /* Mirrored so that the far end lies in the lower tail, where the logarithm keeps its digits. */
    double side = high - *mean < *mean - low ? 1 : -1, by_near, by_far = 0;
    double near = (side > 0 ? high - *mean : *mean - low) / sd;
    double far = (side > 0 ? low - *mean : *mean - high) / sd;
    double value = lse_log_normal_cdf(near, &by_near), share = 0;
    if (isfinite(far))
        share = fmin(exp(lse_log_normal_cdf(far, &by_far) - value), 1 - 1e-12);
    by_near /= 1 - share;
    by_far *= share / (1 - share);
    *mean = side * (by_far - by_near) / sd;
    *by_sd = ((share > 0 ? by_far * far : 0) - by_near * near) / sd;
    return value + log1p(-share);
}
