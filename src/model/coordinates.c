#include "model/coordinates.h"

#include "base/sort.h"

#include <math.h>

double lse_factor_coordinate(const lse_factor *f, bool raw, double value) {
    if (f->kind == LSE_CATEGORY)
        return value;
    if (raw)
        return f->log ? log(value) : value;
    /* Rounded, so that a change of units gives the very same numbers and ties break the same way.
     */
    return nearbyint(lse_factor_to_unit(f, value) * 0x1p32) * 0x1p-32;
}

double lse_coordinate_value(const lse_study *study, size_t factor, double coordinate) {
    const lse_factor *f = &study->factor[factor];
    if (f->kind == LSE_CATEGORY)
        return coordinate;
    if (!study->model.fit)
        return f->log ? exp(coordinate) : coordinate;
    return lse_factor_from_unit(f, coordinate);
}

double lse_coordinate_slope(const lse_study *study, size_t factor, double value) {
    const lse_factor *f = &study->factor[factor];
    return study->model.fit ? lse_factor_unit_slope(f, value) : f->log ? value : 1;
}

lse_points lse_settings_points(const lse_study *study, const double *settings, size_t count,
                               double *room) {
    for (size_t i = 0; i < count; i++)
        for (size_t f = 0; f < study->factors; f++)
            room[f * count + i] = lse_coordinate(study, f, settings[i * study->factors + f]);
    return (lse_points){count, count, room};
}

/* Factors from .. to - 1 at `count` cells that lie `step` apart. */
static lse_points space_points(const lse_study *study, size_t from, size_t to, size_t count,
                               size_t step, lse_arena *arena) {
    double *at = LSE_TAKE(arena, double, (to - from) * count);
    for (size_t f = from; at && f < to; f++)
        for (size_t i = 0; i < count; i++) {
            double value = study->factor[f].values[lse_cell_level(study, i * step, f)];
            at[(f - from) * count + i] = lse_coordinate(study, f, value);
        }
    return (lse_points){count, count, at};
}

bool lse_study_grid(const lse_study *study, lse_grid *grid, lse_arena *arena) {
    size_t split = study->design_factors;
    *grid = (lse_grid){
        .designs = space_points(study, 0, split, study->designs, study->environments, arena),
        .environments = space_points(study, split, study->factors, study->environments, 1, arena),
        .design_dimensions = split,
        .dimensions = study->factors,
    };
    return !arena->failed;
}

int lse_compare_settings(const double *a, const double *b, size_t factors) {
    for (size_t f = 0; f < factors; f++)
        if (a[f] != b[f])
            return lse_compare(a[f], b[f]);
    return 0;
}
