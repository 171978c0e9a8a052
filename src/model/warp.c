#include "model/warp.h"

#include "numeric/vector.h"

#include <math.h>

lse_warp lse_warp_new(double knee, double width, const double anchor[2]) {
    lse_warp warp = {knee, width, 1, asinh(-knee / width)};
    warp.gain = hypot(anchor[0], anchor[1]) /
                hypot(lse_warp_apply(&warp, anchor[0]), lse_warp_apply(&warp, anchor[1]));
    return warp;
}

double lse_warp_apply(const lse_warp *warp, double u) {
    if (warp->width == 0)
        return warp->gain * u;
    return warp->gain * (asinh((u - warp->knee) / warp->width) - warp->origin);
}

static double run(const lse_warp *warp, double u) {
    return sqrt(warp->width * warp->width + (u - warp->knee) * (u - warp->knee));
}

double lse_warp_slope(const lse_warp *warp, double u) {
    return warp->width == 0 ? warp->gain : warp->gain / run(warp, u);
}

LSE_VECTORISED void lse_warp_undo(const lse_warp *warp, double *values, size_t count) {
    double knee = warp->knee, half = warp->width / 2, origin = warp->origin, rate = 1 / warp->gain;
    if (half == 0) {
        for (size_t i = 0; i < count; i++)
            values[i] *= rate;
        return;
    }
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        double grown = lse_exp(lse_clamp(values[i] * rate + origin, -60, 60));
        values[i] = knee + half * (grown - 1 / grown);
    }
}

double lse_unwarped(const lse_warp *warp, double t) {
    lse_warp_undo(warp, &t, 1);
    return t;
}

void lse_warp_slopes_add(const lse_warp *warp, lse_by_warp gain, double u, double t,
                         double by_value, double by_slope, lse_by_warp *sum) {
    double here = 1 / run(warp, u), origin = 1 / run(warp, 0), past = (u - warp->knee) * here;
    sum->knee += by_value * (t * gain.knee + warp->gain * (origin - here)) +
                 by_slope * (gain.knee + past * here);
    sum->width += by_value * (t * gain.width - warp->gain * (past + warp->knee * origin)) +
                  by_slope * (gain.width - (1 - past * past));
}

lse_by_warp lse_warp_gain_slopes(const lse_warp *warp, const double anchor[2]) {
    double squares = anchor[0] * anchor[0] + anchor[1] * anchor[1];
    lse_by_warp sum = {0};
    for (size_t i = 0; i < 2; i++) {
        double t = lse_warp_apply(warp, anchor[i]);
        lse_warp_slopes_add(warp, (lse_by_warp){0}, anchor[i], t, -t / squares, 0, &sum);
    }
    return sum;
}
