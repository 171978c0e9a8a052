#include "space/region.h"

#include "model/coordinates.h"
#include "numeric/linalg.h"
#include "numeric/random.h"
#include "numeric/vector.h"

#include <math.h>

/* Sweeps of a Gibbs sampler that take a point from the centre to about anywhere. */
enum { SWEEPS = 12 };
/* In ranges: from this far out, the nearest point of the region is at one of its ends. */
static const double FAR = 8;
/* An axis shorter than this share of the ranges is rounding, and so is a side's slope along one. */
static const double FLAT = 1e-6;
/* Moving a factor with `log` is this much harder, so that its plan stays even in logarithms. */
static const double STIFFNESS = 1e3;

/* Beyond its range a factor goes on in a straight line. */
static double value_at(const lse_ties *ties, size_t i, const double *point, double *slope) {
    size_t f = ties->factor[i];
    lse_polytope_side side = ties->polytope.side[i];
    double inside = lse_clamp(point[f], lse_coordinate(ties->study, f, side.low),
                              lse_coordinate(ties->study, f, side.high));
    double value = ties->range[i] > 0 ? lse_coordinate_value(ties->study, f, inside) : side.low;
    *slope = ties->range[i] > 0 ? lse_coordinate_slope(ties->study, f, value) : 0;
    return value + *slope * (point[f] - inside);
}

static void put_values(const lse_ties *ties, const double *values, double *point) {
    for (size_t i = 0; i < ties->count; i++)
        point[ties->factor[i]] = lse_coordinate(ties->study, ties->factor[i], values[i]);
}

/* Coordinates are rounded, so what is held by them meets a constraint only so nearly. */
static bool project_held(const lse_ties *ties, double *scale, double *values) {
    double before[LSE_MAX_CONSTRAINTS], least = INFINITY;
    bool held[LSE_MAX_CONSTRAINTS];
    for (size_t i = 0; i < ties->count; i++) {
        before[i] = values[i];
        held[i] = scale[i] == 0;
        least = held[i] ? least : fmin(least, scale[i] / ties->range[i]);
    }
    for (size_t i = 0; i < ties->count; i++)
        scale[i] = held[i] ? FLAT * fmin(least, 1) * ties->range[i] : scale[i];
    bool met = lse_polytope_project(&ties->polytope, scale, values);
    for (size_t i = 0; i < ties->count; i++)
        if (held[i]) {
            met = met && fabs(values[i] - before[i]) <= FLAT * ties->range[i];
            values[i] = before[i];
        }
    return met;
}

bool lse_region_project(const lse_region *region, const double *freedom, double *point) {
    const lse_ties *ties = &region->ties;
    double values[LSE_MAX_CONSTRAINTS], scale[LSE_MAX_CONSTRAINTS];
    for (size_t i = 0; i < ties->count; i++) {
        values[i] = value_at(ties, i, point, &scale[i]);
        scale[i] *= freedom[ties->factor[i]];
    }
    if (!project_held(ties, scale, values))
        return false;
    put_values(ties, values, point);
    return true;
}

/* The region's ends: beyond each side of the polytope, both ways. Their mean is the centre. */
static void find_ends(lse_region *region, double *ends) {
    const lse_ties *ties = &region->ties;
    const lse_polytope *polytope = &ties->polytope;
    size_t n = ties->count, count = 2 * (n + polytope->rows);
    double middle[LSE_MAX_CONSTRAINTS], normal[LSE_MAX_CONSTRAINTS];
    for (size_t i = 0; i < n; i++)
        middle[i] = polytope->side[i].low + ties->range[i] / 2;
    lse_polytope_project(polytope, ties->range, middle);
    for (size_t k = 0; k < count; k++) {
        size_t side = k / 2;
        double *end = ends + k * n;
        for (size_t i = 0; i < n; i++)
            normal[i] =
                side < n ? side == i : polytope->weight[(side - n) * n + i] * ties->range[i];
        double length = sqrt(lse_dot(normal, normal, n));
        for (size_t i = 0; i < n; i++)
            end[i] = middle[i] +
                     (length > 0 ? (k % 2 ? FAR : -FAR) * normal[i] / length * ties->range[i] : 0);
        if (!lse_polytope_project(polytope, ties->range, end))
            memcpy(end, middle, n * sizeof *end);
        lse_add_scaled(region->centre, 1 / (double)count, end, n);
    }
    for (size_t i = 0; i < n; i++)
        region->centre[i] = ties->range[i] > 0 ? region->centre[i] : middle[i];
}

/* The principal axes of the ends span the region, and run along it however thin it is. */
static bool find_axes(lse_region *region, lse_arena *arena) {
    const lse_ties *ties = &region->ties;
    size_t n = ties->count, sides = n + ties->polytope.rows;
    double *ends = LSE_TAKE(arena, double, (2 * sides * n)), variance[LSE_MAX_CONSTRAINTS];
    double *vectors = LSE_TAKE(arena, double, (n * n));
    region->centre = LSE_TAKE(arena, double, n);
    region->axis = LSE_TAKE(arena, double, (n * sides));
    if (arena->failed)
        return false;
    find_ends(region, ends);
    for (size_t k = 0; k < 2 * sides * n; k++)
        ends[k] =
            ties->range[k % n] > 0 ? (ends[k] - region->centre[k % n]) / ties->range[k % n] : 0;
    lse_add_gram(vectors, 0.5 / (double)sides, ends, 2 * sides, n);
    if (!lse_eigen(vectors, n, variance))
        return false;
    for (size_t j = 0; j < n; j++) {
        if (variance[j] < FLAT * FLAT)
            continue;
        double *axis = region->axis + region->axes++ * sides;
        for (size_t i = 0; i < n; i++)
            axis[i] =
                fabs(vectors[j * n + i]) > FLAT * FLAT ? vectors[j * n + i] * ties->range[i] : 0;
        for (size_t side = n; side < sides; side++)
            axis[side] = lse_polytope_measure(&ties->polytope, side, axis);
    }
    return true;
}

lse_region *lse_region_new(const lse_study *study, const double *fixed, lse_arena *arena,
                           lse_error *error) {
    lse_region *region = LSE_TAKE(arena, lse_region, 1);
    if (!region || !lse_ties_make(&region->ties, study, fixed, arena) ||
        !(region->tied = LSE_TAKE(arena, bool, study->factors)))
        return LSE_NULL(LSE_NO_MEMORY(error));
    for (size_t i = 0; i < region->ties.count; i++)
        region->tied[region->ties.factor[i]] = true;
    if (fixed && !lse_ties_check(&region->ties, error))
        return NULL;
    return find_axes(region, arena) ? region : LSE_NULL(LSE_NO_MEMORY(error));
}

/* Moves along an axis to that share of the chord. `at` holds what every side bounds. A side that
 * the axis runs along, as it does any equality, ends no chord: there its slack is wide. */
static void move_along(const lse_polytope *polytope, const double *axis, double share, double *at) {
    size_t sides = polytope->dimensions + polytope->rows;
    double back = -INFINITY, ahead = INFINITY;
    for (size_t i = 0; i < sides; i++) {
        lse_polytope_side side = polytope->side[i];
        if (fabs(axis[i]) <= 100 * side.slack)
            continue;
        double to_low = (side.low - at[i]) / axis[i], to_high = (side.high - at[i]) / axis[i];
        back = fmax(back, fmin(to_low, to_high));
        ahead = fmin(ahead, fmax(to_low, to_high));
    }
    if (back < ahead && isfinite(ahead - back))
        lse_add_scaled(at, back + share * (ahead - back), axis, sides);
}

static bool lies_inside(const lse_polytope *polytope, const double *values) {
    for (size_t i = polytope->dimensions; i < polytope->dimensions + polytope->rows; i++) {
        double sum = lse_polytope_measure(polytope, i, values);
        if (sum < polytope->side[i].low || sum > polytope->side[i].high)
            return false;
    }
    return true;
}

void lse_region_place(const lse_region *region, const double *shares, uint64_t seed, size_t index,
                      double *point) {
    const lse_ties *ties = &region->ties;
    const lse_polytope *polytope = &ties->polytope;
    size_t n = ties->count, sides = n + polytope->rows;
    double own[LSE_MAX_CONSTRAINTS], scale[LSE_MAX_CONSTRAINTS], at[2 * LSE_MAX_CONSTRAINTS] = {0};
    for (size_t i = 0; i < n; i++)
        own[i] = value_at(ties, i, point, &scale[i]);
    if (lies_inside(polytope, own))
        return;
    for (size_t i = 0; i < sides; i++)
        at[i] = lse_polytope_measure(polytope, i, region->centre);
    lse_random random = lse_random_new(~seed, index);
    for (size_t step = 0; step < SWEEPS * region->axes; step++)
        move_along(polytope, region->axis + step % region->axes * sides,
                   lse_random_uniform(&random), at);
    for (size_t i = 0, j = 0; j < region->axes; i++)
        if (ties->range[i] > 0)
            move_along(polytope, region->axis + j++ * sides, shares[ties->factor[i]], at);
    for (size_t i = 0; i < n; i++) {
        bool stiff = ties->study->factor[ties->factor[i]].log;
        own[i] = stiff ? own[i] : at[i];
        scale[i] = ties->range[i] / (stiff ? STIFFNESS : 1);
    }
    put_values(ties, lse_polytope_project(polytope, scale, own) ? own : region->centre, point);
}

void lse_region_centre(const lse_region *region, double *point) {
    put_values(&region->ties, region->centre, point);
}
