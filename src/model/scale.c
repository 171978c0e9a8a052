#include "model/scale.h"

#include "numeric/vector.h"

#include <math.h>

lse_limits lse_specification(const lse_study *study, const lse_knobs *knobs) {
    lse_aim aim = study->response->aim;
    return (lse_limits){aim == LSE_ABOVE || aim == LSE_BETWEEN ? knobs->limit->h : -INFINITY,
                        aim == LSE_BELOW     ? knobs->limit->h
                        : aim == LSE_BETWEEN ? knobs->limit->h_upper
                                             : INFINITY};
}

double lse_to_standard(const lse_scale *scale, double y) {
    if (scale->log)
        y = y > 0 ? log(y) : -INFINITY;
    return (y - scale->centre) / scale->unit;
}

double lse_from_standard(const lse_scale *scale, double u) {
    double y = scale->centre + scale->unit * u;
    return lse_clamp(scale->log ? exp(fmin(y, 700)) : y, scale->range[0], scale->range[1]);
}

double lse_standard_step(const lse_scale *scale, double y) {
    return fabs(scale->log ? scale->unit * y : scale->unit);
}
