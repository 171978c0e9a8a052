/* The standard scale of the response. A reading y has a standard value u, measured from the limit,
 * or with a goal from the middle reading, in units of the readings' distance from there. */
#ifndef LSE_MODEL_SCALE_H
#define LSE_MODEL_SCALE_H

#include "model/data.h"

/* A value passes strictly between the limits, either of which may be infinite. */
typedef struct {
    double low, high;
} lse_limits;

/* What is modelled: y, its logarithm, or the normal quantile of its share of the range. */
typedef enum { LSE_AS_IS, LSE_LOGARITHM, LSE_PROBIT } lse_transform;

typedef struct {
    lse_transform transform;
    double centre, unit; /* after the transform; the unit is negative where lower is better */
    double range[2];     /* the possible values of y */
    double step;         /* between a gauge's marks, on the standard scale; 0 if it shows none */
} lse_scale;

/* One response's specification in its own unit. Both limits are infinite if it decides nothing. A
 * trial passes by chance, so its limit is the even chance about which trials scatter. */
lse_limits lse_specification(const lse_study *study, const lse_knobs *knobs, size_t response);

/* Where a reading by itself shows its setting to lie. */
typedef enum { LSE_OUTSIDE, LSE_INSIDE, LSE_EITHER_SIDE } lse_reading_place;
lse_reading_place lse_reading_side(lse_reading reading, lse_limits limits);

/* Whether F counts single parts or trials, which scatter about the true response. */
static inline bool lse_counts_parts(const lse_response *response) {
    return response->product_scatter || response->aim == LSE_PASS;
}

/* Minus infinity, before the unit's sign, for a value that has no logarithm. */
double lse_to_standard(const lse_scale *scale, double y);
/* Kept within the range. */
double lse_from_standard(const lse_scale *scale, double u);
/* The size of dy/du at y. */
double lse_standard_step(const lse_scale *scale, double y);

#endif
