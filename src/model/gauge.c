#include "model/gauge.h"

#include <math.h>

enum { MOST_TRIALS = 50 };
/* On the standard scale: readings in finer steps are as good as exact. */
static const double COARSE = 0.15;

/* The spacing of a gauge's marks, if settings share a few that are evenly spaced; else 0. */
static double step_between_marks(const lse_data *data) {
    enum { MOST_MARKS = 64 };
    double mark[MOST_MARKS], step = INFINITY;
    size_t marks = 0;
    for (size_t r = 0; r < data->readings; r++) {
        double value = data->reading[r].value, nearest = INFINITY;
        for (size_t i = 0; i < marks; i++)
            nearest = fmin(nearest, fabs(value - mark[i]));
        if (nearest == 0 || !lse_observation_exact(&data->reading[r]))
            continue;
        if (marks == MOST_MARKS)
            return 0;
        mark[marks++] = value;
        step = fmin(step, nearest);
    }
    if (marks < 2 || marks >= data->points.count)
        return 0;
    for (size_t i = 1; i < marks; i++)
        if (fabs(remainder(mark[i] - mark[0], step)) > 0.01 * step)
            return 0;
    return step;
}

/* Whether many settings gave this very value, as they do at a floor or a ceiling. */
static bool piles_up(const lse_data *data, double value) {
    size_t settings = 0;
    for (size_t i = 0; i < data->points.count; i++)
        settings += data->reading[data->first[i]].value == value &&
                    lse_observation_exact(&data->reading[data->first[i]]) &&
                    data->reading[data->first[i + 1] - 1].value == value;
    return settings >= 3 && settings * 12 >= data->points.count;
}

/* The specimens in a run, if the readings are whole shares of them; else 0. */
static double trials_behind(const lse_data *data, const double range[2], double step) {
    double trials = step > 0 && range[0] == 0 && (range[1] == 1 || range[1] == 100)
                        ? round(range[1] / step)
                        : 0;
    for (size_t r = 0; r < data->readings; r++)
        if (!lse_observation_exact(&data->reading[r]) || data->reading[r].sd > 0 ||
            fabs(remainder(data->reading[r].value * trials / range[1], 1)) > 0.05)
            return 0;
    return trials <= MOST_TRIALS ? trials : 0;
}

void lse_allow_for_gauge(lse_limits limits, lse_data *data, lse_scale *scale) {
    double step = scale->transform == LSE_LOGARITHM ? 0 : step_between_marks(data);
    scale->step = (float)(step / scale->unit);
    step = scale->step < COARSE ? 0 : step;
    double least = INFINITY, greatest = -INFINITY, *range = scale->range;
    for (size_t r = 0; r < data->readings; r++) {
        least = fmin(least, data->reading[r].value);
        greatest = fmax(greatest, data->reading[r].value);
    }
    /* A coarse gauge has ties at every mark, the outermost too. And an end must lie clear of the
     * limits, so that no verdict rests on its being one. */
    if (step == 0 && least < fmin(isinf(limits.low) ? INFINITY : limits.low, limits.high) &&
        piles_up(data, least))
        range[0] = least;
    if (step == 0 && greatest > fmax(isinf(limits.high) ? -INFINITY : limits.high, limits.low) &&
        piles_up(data, greatest))
        range[1] = greatest;
    double trials = trials_behind(data, range, step);
    for (lse_observation *r = data->reading; r < data->reading + data->readings; r++) {
        r->trials = trials;
        if (trials > 0 || !lse_observation_exact(r))
            continue;
        /* A response pinned at the end of its range hides how far it would have gone. A dial's
         * end does not: it is one more mark. */
        r->low = step == 0 && r->value <= range[0] ? -INFINITY : r->value - step / 2;
        r->high = step == 0 && r->value >= range[1] ? INFINITY : r->value + step / 2;
    }
}
