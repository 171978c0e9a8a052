#include "numeric/normal.h"

#include <math.h>
#include <stdbool.h>

double lse_normal_pdf(double z) {
    return 0.3989422804014327 * exp(-0.5 * z * z);
}

double lse_normal_cdf(double z) {
    return 0.5 * erfc(-z * M_SQRT1_2);
}

double lse_normal_quantile(double p) {
    double tail = fmin(p, 1 - p);
    if (tail < 1e-300)
        return p < 0.5 ? -INFINITY : INFINITY;
    /* Abramowitz and Stegun 26.2.23 is good to 5e-4, and each of Halley's steps cubes the error. */
    double t = sqrt(-2 * log(tail));
    double z = (2.515517 + t * (0.802853 + t * 0.010328)) /
                   (1 + t * (1.432788 + t * (0.189269 + t * 0.001308))) -
               t;
    for (int step = 0; step < 2; step++) {
        double newton = (lse_normal_cdf(z) - tail) / lse_normal_pdf(z);
        z -= newton / (1 + 0.5 * z * newton);
    }
    return p < 0.5 ? z : -z;
}

double lse_normal_quantile_within(double u, double low, double high) {
    if (low > -high) /* mirrored so that the lower tail, which is exact, serves */
        return -lse_normal_quantile_within(1 - u, -high, -low);
    /* Far out the tail is exponential, and its mass would underflow. */
    double z = high < -25
                   ? high - log(u + (1 - u) * exp(high * (high - low))) / high
                   : lse_normal_quantile((1 - u) * lse_normal_cdf(low) + u * lse_normal_cdf(high));
    return lse_clamp(z, low, high);
}

double lse_normal_excess(double z) {
    double u = 1 / (z * z);
    return u * (1 - u * (3 - u * (15 - u * 105)));
}

double lse_normal_between(double low, double high, double *mean, double *variance) {
    if (low > -high) { /* mirrored as above */
        double value = lse_normal_between(-high, -low, mean, variance);
        *mean = -*mean;
        return value;
    }
    /* Far out, the densities and the chances are taken as shares of the density at `high`. */
    bool far = high < LSE_NORMAL_FAR;
    low = fmax(low, far ? 2 * high : 2 * LSE_NORMAL_FAR);
    high = lse_clamp(high, low + 1e-4, -2 * LSE_NORMAL_FAR);
    double at_low = far ? exp(0.5 * (high - low) * (high + low)) : lse_normal_pdf(low);
    double at_high = far ? 1 : lse_normal_pdf(high);
    double chance =
        far ? (lse_normal_excess(high) - 1) / high - at_low * (lse_normal_excess(low) - 1) / low
            : lse_normal_cdf(high) - lse_normal_cdf(low);
    at_low /= chance;
    at_high /= chance;
    *mean = at_low - at_high;
    *variance = 1 + low * at_low - high * at_high - *mean * *mean;
    if (!far)
        return log(chance);
    *variance = lse_clamp(*variance, 0, 1 / (high * high)); /* rounding may swamp it */
    return log(chance * lse_normal_pdf(0)) - 0.5 * high * high;
}
