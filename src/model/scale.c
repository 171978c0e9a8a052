#include "model/scale.h"

#include "numeric/normal.h"
#include "numeric/vector.h"

#include <math.h>

lse_limits lse_specification(const lse_study *study, const lse_knobs *knobs, size_t response) {
    const lse_limit *limit = &knobs->limit[response];
    switch (study->response[response].aim) {
    case LSE_ABOVE:
        return (lse_limits){limit->h, INFINITY};
    case LSE_BELOW:
        return (lse_limits){-INFINITY, limit->h};
    case LSE_BETWEEN:
        return (lse_limits){limit->h, limit->h_upper};
    case LSE_PASS:
        return (lse_limits){0.5, INFINITY};
    default:
        return (lse_limits){-INFINITY, INFINITY};
    }
}

lse_reading_place lse_reading_side(lse_reading reading, lse_limits limits) {
    if (reading.censor == LSE_EXACT)
        return limits.low < reading.value && reading.value < limits.high ? LSE_INSIDE : LSE_OUTSIDE;
    double low = reading.censor == LSE_LESS_THAN ? -INFINITY : reading.value;
    double high = reading.censor == LSE_MORE_THAN ? INFINITY : reading.value;
    return high <= limits.low || low >= limits.high   ? LSE_OUTSIDE
           : low >= limits.low && high <= limits.high ? LSE_INSIDE
                                                      : LSE_EITHER_SIDE;
}

static double transformed(const lse_scale *scale, double y) {
    return scale->transform == LSE_PROBIT
               ? lse_normal_quantile(lse_clamp(y / scale->range[1], 0, 1))
           : scale->transform == LSE_AS_IS ? y
           : y > 0                         ? log(y)
                                           : -INFINITY;
}

double lse_to_standard(const lse_scale *scale, double y) {
    return (transformed(scale, y) - scale->centre) / scale->unit;
}

double lse_from_standard(const lse_scale *scale, double u) {
    double y = scale->centre + scale->unit * u;
    return lse_clamp(scale->transform == LSE_PROBIT      ? scale->range[1] * lse_normal_cdf(y)
                     : scale->transform == LSE_LOGARITHM ? exp(fmin(y, 700))
                                                         : y,
                     scale->range[0], scale->range[1]);
}

double lse_standard_step(const lse_scale *scale, double y) {
    return fabs(scale->unit) * (scale->transform == LSE_PROBIT
                                    ? scale->range[1] * lse_normal_pdf(transformed(scale, y))
                                : scale->transform == LSE_LOGARITHM ? fabs(y)
                                                                    : 1);
}
