#include "space/space.h"

#include "base/sort.h"
#include "numeric/qmc.h"
#include "numeric/random.h"
#include "numeric/vector.h"

#include <math.h>

/* In a short run of Sobol' points, later coordinates nearly repeat earlier ones, and a model could
 * not tell their factors apart. */
enum { SOBOL_DIMENSIONS = 8 };

void lse_space_take(lse_space *space, const double *point, double radius) {
    lse_taken *taken = &space->taken;
    memcpy(taken->point + taken->count * space->dimensions, point,
           space->dimensions * sizeof *point);
    taken->radius[taken->count++] = radius;
}

bool lse_space_admits(const lse_space *space, double *point) {
    if (!space->settle(space->context, point))
        return false;
    for (size_t i = 0; i < space->taken.count; i++) {
        const double *other = space->taken.point + i * space->dimensions;
        size_t d = 0;
        while (d < space->dimensions &&
               fabs(point[d] - other[d]) <= space->taken.radius[i] * space->reach[d])
            d++;
        if (d == space->dimensions)
            return false;
    }
    return true;
}

bool lse_part_is_tied(const lse_space *space, const lse_part *part) {
    for (size_t d = 0; space->region && d < part->dimensions; d++)
        if (space->region->tied[part->first + d])
            return true;
    return false;
}

void lse_part_choose(const lse_part *part, size_t row, double *point) {
    lse_point_get(part->rows, row, part->dimensions, point + part->first);
}

void lse_part_place(const lse_part *part, double u, double *point) {
    if (part->share) {
        size_t row = 0;
        LSE_BISECT(row, part->rows.count - 1, at, part->share[at] <= u);
        lse_part_choose(part, row, point);
        return;
    }
    if (part->rows.count && !part->stepped) {
        lse_part_choose(part, (size_t)(u * (double)part->rows.count), point);
        return;
    }
    point[part->first] = part->low + u * (part->high - part->low);
    lse_part_snap(part, point);
}

size_t lse_part_snap(const lse_part *part, double *point) {
    if (!part->rows.count) {
        point[part->first] = lse_clamp(point[part->first], part->low, part->high);
        return LSE_NONE;
    }
    size_t nearest = 0;
    double least = INFINITY;
    for (size_t row = 0; row < part->rows.count && least > 0; row++) {
        double distance = 0;
        for (size_t d = 0; d < part->dimensions; d++)
            distance += fabs(part->rows.at[d * part->rows.stride + row] - point[part->first + d]);
        if (distance < least) {
            least = distance;
            nearest = row;
        }
    }
    lse_part_choose(part, nearest, point);
    return nearest;
}

/* A coordinate that is as even as one of Sobol' points, and has no tie to any other: each binary
 * digit is that of the index, flipped by a draw that the higher ones fix. */
static double shuffled_share(uint64_t seed, size_t dimension, size_t index) {
    lse_random own = lse_random_new(seed, dimension);
    uint64_t key = lse_random_bits(&own);
    uint32_t digits = (uint32_t)key;
    for (unsigned k = 0; index >> k; k++) {
        size_t higher = index >> (k + 1);
        lse_random flip = lse_random_new(key + k, higher);
        digits ^= (uint32_t)((index >> k ^ (higher ? lse_random_bits(&flip) : 0)) & 1) << (31 - k);
    }
    return (digits + 0.5) * 0x1p-32;
}

static void shares(uint64_t seed, size_t dimension, size_t first, size_t count, double *out,
                   size_t stride) {
    if (dimension < SOBOL_DIMENSIONS)
        lse_sobol(seed, dimension, first, count, out, stride);
    else
        for (size_t i = 0; i < count; i++)
            out[i * stride] = shuffled_share(seed, dimension, first + i);
}

/* A digital shift keeps the points as even as they were, and with
 * `centred` it is the one that puts point 1 in the middle. */
static void even_shares(uint64_t seed, size_t dimension, bool centred, size_t first, size_t count,
                        double *out, size_t stride) {
    double second;
    shares(seed, dimension, first, count, out, stride);
    if (!centred)
        return;
    shares(seed, dimension, 1, 1, &second, 1);
    uint32_t shift = (uint32_t)(second * 0x1p32) ^ 0x80000000U;
    for (size_t i = 0; i < count; i++)
        out[i * stride] = ((uint32_t)(out[i * stride] * 0x1p32) ^ shift) * 0x1p-32;
}

/* Turns the shares that stand at the start of each part into the point itself. */
static void place(const lse_space *space, uint64_t seed, size_t index, bool central,
                  double *point) {
    const lse_part *end = space->part + space->parts;
    double own[LSE_MAX_FACTORS];
    for (const lse_part *part = space->part; part < end; part++) {
        for (size_t d = 0; d < part->dimensions; d++)
            own[part->first + d] = point[part->first];
        lse_part_place(part, point[part->first], point);
    }
    if (!space->region)
        return;
    if (central)
        lse_region_centre(space->region, point);
    else
        lse_region_place(space->region, own, seed, index, point);
    for (const lse_part *part = space->part; part < end; part++)
        if (part->dimensions > 1 && lse_part_is_tied(space, part))
            lse_part_snap(part, point);
}

void lse_space_sequence(const lse_space *space, lse_sampler sampler, uint64_t seed, size_t first,
                        size_t count, double *points) {
    size_t stride = space->dimensions, dimension = 0;
    for (size_t p = 0; p < space->parts; p++) {
        const lse_part *part = &space->part[p];
        if (sampler != LSE_IID)
            even_shares(seed, dimension, part->ordered, first, count, points + part->first, stride);
        for (size_t i = 0; sampler == LSE_IID && i < count; i++) {
            lse_random random = lse_random_new(seed, (first + i) * space->parts + p);
            points[i * stride + part->first] = lse_random_uniform(&random);
        }
        /* A part without a choice leaves the sequence's better, earlier dimensions to the others.
         */
        dimension += part->rows.count != 1;
    }
    for (size_t i = 0; i < count; i++)
        place(space, seed + (sampler == LSE_IID), first + i, sampler != LSE_IID && first + i == 1,
              points + i * stride);
}
