/* The warp t of the standard response u, on which the response is a Gaussian process. */
#ifndef LSE_MODEL_WARP_H
#define LSE_MODEL_WARP_H

#include <stddef.h>

/* t = gain * (asinh((u - knee) / width) - origin), which is 0 at u = 0: straight near the knee and
 * logarithmic far from it. A knee below the readings suits a response that grows by factors; one
 * among them draws both tails in. With a width of 0 it is t = gain * u. */
typedef struct {
    double knee, width, gain, origin;
} lse_warp;

/* The gain leaves the two anchors as far from 0, in the mean square, as they were. So the warp
 * changes the response's shape and not its size, and the priors on variances keep their meaning. */
lse_warp lse_warp_new(double knee, double width, const double anchor[2]);
double lse_warp_apply(const lse_warp *warp, double u);
/* dt/du. */
double lse_warp_slope(const lse_warp *warp, double u);
/* Replaces each t by its u. */
void lse_warp_undo(const lse_warp *warp, double *values, size_t count);
double lse_unwarped(const lse_warp *warp, double t);

/* Derivatives with respect to the knee and the logarithm of the width. */
typedef struct {
    double knee, width;
} lse_by_warp;

/* Those of the logarithm of the gain. */
lse_by_warp lse_warp_gain_slopes(const lse_warp *warp, const double anchor[2]);
/* Adds those of by_value * t + by_slope * log(dt/du) at u, whose warp is t. */
void lse_warp_slopes_add(const lse_warp *warp, lse_by_warp gain, double u, double t,
                         double by_value, double by_slope, lse_by_warp *sum);

#endif
