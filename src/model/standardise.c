#include "model/standardise.h"

#include "base/sort.h"
#include "model/gauge.h"
#include "numeric/normal.h"

#include <math.h>
#include <stdlib.h>

/* The root mean square of the readings' distances from `centre`, in which a few wild ones count as
 * no more than large. Overwrites `room`, one a reading. */
static double distance_from(const lse_scale *plain, const lse_data *data, double centre,
                            double *room) {
    size_t count = data->readings;
    for (size_t r = 0; r < count; r++)
        room[r] = fabs(lse_to_standard(plain, data->reading[r].value) - centre);
    lse_sort_numbers(room, count);
    double usual = count ? room[count * 3 / 4] : 0, norm = 0;
    for (size_t r = 0; r < count; r++)
        norm = hypot(norm, usual > 0 ? fmin(room[r], 3 * usual) : room[r]);
    return norm > 0 ? norm / sqrt((double)count) : 0;
}

static double middle(const lse_scale *plain, const lse_data *data, double *room) {
    size_t count = data->readings;
    for (size_t r = 0; r < count; r++)
        room[r] = lse_to_standard(plain, data->reading[r].value);
    lse_sort_numbers(room, count);
    return count ? room[(count - 1) / 2] / 2 + room[count / 2] / 2 : 0;
}

static lse_scale choose_scale(const lse_response *response, lse_limits limits, bool raw,
                              const lse_data *data, double *room) {
    lse_scale scale = {response->log ? LSE_LOGARITHM : LSE_AS_IS,
                       0,
                       1,
                       {response->range[0], response->range[1]},
                       0};
    bool goal = isinf(limits.low) && isinf(limits.high);
    double centre = !goal ? lse_to_standard(&scale, isinf(limits.low) ? limits.high : limits.low)
                    : raw ? 0
                          : middle(&scale, data, room);
    double unit = distance_from(&scale, data, centre, room), span = 0;
    if (isfinite(limits.low) && isfinite(limits.high)) {
        double upper = lse_to_standard(&scale, limits.high);
        double from_upper = distance_from(&scale, data, upper, room);
        span = upper - centre;
        if (!(unit <= from_upper && isfinite(centre)))
            centre = upper, unit = from_upper;
    }
    /* With no reading off the centre, any unit will do that is the response's own. */
    if (unit == 0)
        unit = span > 0 && isfinite(span) ? span : centre != 0 && !response->log ? fabs(centre) : 1;
    scale.centre = centre;
    scale.unit = raw ? 1 : unit;
    return scale;
}

/* Passes among trials, as what they say of the probit of their chance: a value and its deviation,
 * or if all went one way a bound and its. That is exact for one trial. For more it matches the
 * binomial likelihood's peak and curvature, or its middle and width. */
static lse_observation of_count(const lse_scale *scale, lse_observation count) {
    double n = count.trials, share = round(count.value / scale->range[1] * n) / n, z, sd;
    if (share > 0 && share < 1) {
        z = lse_normal_quantile(share);
        sd = sqrt(share * (1 - share) / n) / lse_normal_pdf(z);
    } else {
        double side = lse_normal_cdf(-1);
        z = copysign(lse_normal_quantile(pow(0.5, 1 / n)), share - 0.5);
        sd =
            (lse_normal_quantile(pow(1 - side, 1 / n)) - lse_normal_quantile(pow(side, 1 / n))) / 2;
    }
    double u = (z - scale->centre) / scale->unit, low = share == 0 ? -INFINITY * scale->unit : u,
           high = share == 1 ? INFINITY * scale->unit : u;
    return (lse_observation){u, fmin(low, high), fmax(low, high), sd, count.row, n};
}

static lse_observation of_number(const lse_scale *scale, bool raw, lse_observation r) {
    double u[] = {lse_to_standard(scale, r.value), lse_to_standard(scale, r.low),
                  lse_to_standard(scale, r.high), r.sd / lse_standard_step(scale, r.value)};
    bool open[] = {false, isinf(r.low), isinf(r.high), false};
    /* Rounded, so that a change of units gives the very same numbers. */
    for (size_t k = 0; !raw && k < 4; k++)
        u[k] = open[k] ? u[k] : (float)fmax(fmin(u[k], 1e30), -1e30);
    return (lse_observation){u[0], fmin(u[1], u[2]), fmax(u[1], u[2]), u[3], r.row, 0};
}

/* Probits need no unit. They count from the limit, or the first that a chance can cross. */
static lse_scale probit_scale(const lse_response *response, lse_limits limits) {
    lse_scale scale = {LSE_PROBIT, 0, 1, {0, response->range[1]}, 0};
    double low = lse_to_standard(&scale, limits.low), high = lse_to_standard(&scale, limits.high);
    scale.centre = isfinite(low) ? low : isfinite(high) ? high : 0;
    return scale;
}

bool lse_standardise(const lse_response *response, lse_limits limits, bool raw, lse_data *data,
                     lse_scale *scale, lse_error *error) {
    double *room = calloc(data->readings + 1, sizeof *room);
    if (!room)
        return LSE_NO_MEMORY(error);
    *scale = choose_scale(response, limits, raw, data, room);
    free(room);
    if (!isfinite(scale->centre) || !isfinite(scale->unit))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "the readings cannot be measured against the threshold: with `log` it "
                        "must be above 0, and no reading may lie 1e308 from it");
    if (!raw && !response->pass_fail && (isfinite(limits.low) || isfinite(limits.high)))
        lse_allow_for_gauge(limits, data, scale);
    bool counts = response->pass_fail || (data->readings && data->reading->trials > 0);
    *scale = counts ? probit_scale(response, limits) : *scale;
    scale->unit *= response->aim == LSE_MINIMIZE ? -1 : 1;
    for (lse_observation *r = data->reading; r < data->reading + data->readings; r++)
        *r = counts ? of_count(scale, *r) : of_number(scale, raw, *r);
    return true;
}
