/* The cells of a study in the model's coordinates. */
#ifndef LSE_GRID_H
#define LSE_GRID_H

#include "model/points.h"

/* The product of two sets of points, each with its own dimensions. Cell = design * environments +
 * environment. Dimensions are the design's, then the environment's. A list of whole settings is a
 * grid whose designs have every dimension, with one environment that has none. */
typedef struct {
    lse_points designs, environments;
    size_t design_dimensions, dimensions;
    /* After each design come this many that it may be built as. They share its grain. */
    size_t variants;
} lse_grid;

static inline size_t lse_grid_cells(const lse_grid *grid) {
    return grid->designs.count * grid->environments.count;
}

/* The points of cells[0 .. count - 1] or, if cells is NULL, of `count` cells from `first`.
 * `room` holds count * dimensions numbers. */
lse_points lse_grid_points(const lse_grid *grid, const size_t *cells, size_t first, size_t count,
                           double *room);

#endif
