#include "optimize/improvement.h"

#include "numeric/normal.h"

#include <math.h>

static const double PEAK = 0.3989422804014327;

double lse_log_improvement(double *gap, size_t count, double sd, double *by_sd) {
    double top = -INFINITY;
    for (size_t i = 0; i < count; i++)
        top = gap[i] > top ? gap[i] : top;
    /* Every term is multiplied by exp(lift), which keeps the largest from underflow. */
    top = fmin(top / sd, 0);
    double lift = 0.5 * top * top, boost = top > LSE_NORMAL_FAR ? exp(lift) : 0, total = 0,
           densities = 0;
    for (size_t i = 0; i < count; i++) {
        double z = gap[i] / sd, exponent = 0.5 * (top - z) * (top + z);
        if (exponent < -30) {
            gap[i] = z > 0;
            total += fmax(z, 0);
            continue;
        }
        double density = PEAK * exp(exponent);
        if (z > LSE_NORMAL_FAR && boost > 0) {
            gap[i] = boost * lse_normal_cdf(z);
            total += density + z * gap[i];
        } else {
            gap[i] = density * (lse_normal_excess(z) - 1) / z;
            total += density * lse_normal_excess(z);
        }
        densities += density;
    }
    for (size_t i = 0; i < count; i++)
        gap[i] /= total * sd;
    *by_sd = densities / (total * sd);
    return log(total * sd / (double)count) - lift;
}

double lse_log_chance(double low, double high, double *mean, double sd, double *by_sd) {
    double within, variance;
    double value = lse_normal_between((low - *mean) / sd, (high - *mean) / sd, &within, &variance);
    *mean = within / sd;
    *by_sd = (variance + within * within - 1) / sd;
    return value;
}
