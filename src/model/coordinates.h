/* From the study's settings to the model's points. */
#ifndef LSE_COORDINATES_H
#define LSE_COORDINATES_H

#include "base/arena.h"
#include "levelset/study.h"
#include "model/grid.h"

/* There is one dimension a factor. A learned model sees each number scaled so that its range is
 * [0, 1]; the paper's sees it raw. Either sees the logarithm with `log`, and a category's index. */
double lse_factor_coordinate(const lse_factor *factor, bool raw, double value);

static inline double lse_coordinate(const lse_study *study, size_t factor, double value) {
    return lse_factor_coordinate(&study->factor[factor], !study->model.fit, value);
}

/* The points of `count` settings, one after another. `room` holds count * factors numbers. */
lse_points lse_settings_points(const lse_study *study, const double *settings, size_t count,
                               double *room);

/* Orders settings by their first factor that differs. */
int lse_compare_settings(const double *a, const double *b, size_t factors);

/* The study's grid, in the arena. */
bool lse_study_grid(const lse_study *study, lse_grid *grid, lse_arena *arena);

/* The value of a factor at a coordinate: the reverse of lse_coordinate. */
double lse_coordinate_value(const lse_study *study, size_t factor, double coordinate);
/* The slope of that, at this value of the factor. */
double lse_coordinate_slope(const lse_study *study, size_t factor, double value);

#endif
