#include "reliability/paper/slopes.h"

#include "numeric/linalg.h"
#include "numeric/vector.h"

#include <float.h>
#include <math.h>

/* Fills the basis, and `scale` with one over the process's deviation. A variance that is lost in
 * rounding has no correlations. */
static void predict(const lse_gp *gp, lse_points points, double *basis, double *unused_mean,
                    double *scale) {
    double least = 1e-15 * gp->variance;
    lse_gp_predict(gp, points, basis, unused_mean, scale);
    for (size_t i = 0; i < points.count; i++)
        scale[i] = scale[i] > least ? 1 / sqrt(scale[i]) : 0;
}

LSE_VECTORISED static void scale_rows(double *matrix, size_t rows, size_t columns,
                                      const double *scale) {
    for (size_t k = 0; k < columns; k++)
#pragma omp simd
        for (size_t i = 0; i < rows; i++)
            matrix[k * rows + i] *= scale[i];
}

bool lse_slab_reserve(lse_slab *slab, const lse_lookahead *look, size_t designs, lse_arena *arena) {
    size_t count = designs * look->grid->environments.count;
    slab->cells = LSE_TAKE(arena, size_t, count);
    slab->coordinates = LSE_TAKE(arena, double, (count * look->grid->dimensions));
    slab->basis = LSE_TAKE(arena, double, (count * look->gp->points.count));
    slab->scale = LSE_TAKE(arena, double, 2 * count);
    slab->room = LSE_TAKE(arena, lse_room, count);
    if (lse_rough_applies(look)) {
        slab->rough_basis =
            LSE_TAKE(arena, float, (count * look->gp->points.count + LSE_ROUGH_ROWS));
        slab->rough_scale = LSE_TAKE(arena, float, count + LSE_ROUGH_ROWS);
        slab->by_design = LSE_TAKE(arena, float, (designs * look->grid->designs.count));
    }
    return !arena->failed;
}

void lse_slab_load(lse_slab *slab, const lse_flip_rule *rule, const lse_lookahead *look,
                   const size_t *designs, size_t count) {
    size_t environments = look->grid->environments.count, cells = 0;
    slab->designs = designs;
    slab->design_count = count;
    for (size_t d = 0; d < count; d++)
        for (size_t j = 0; j < environments; j++, cells++) {
            slab->cells[cells] = designs[d] * environments + j;
            slab->room[cells] = lse_room_of(rule, look, slab->cells[cells]);
        }
    slab->points = lse_grid_points(look->grid, slab->cells, 0, cells, slab->coordinates);
    predict(look->gp, slab->points, slab->basis, slab->scale + cells, slab->scale);
    scale_rows(slab->basis, cells, look->gp->points.count, slab->scale);
}

bool lse_tile_reserve(lse_tile *tile, const lse_lookahead *look, size_t designs, lse_arena *arena) {
    size_t environments = look->grid->environments.count;
    tile->coordinates = lse_take_lanes(arena, look->grid->dimensions, sizeof(double));
    tile->basis = lse_take_lanes(arena, look->gp->points.count, sizeof(double));
    tile->scale = lse_take_lanes(arena, 1, sizeof(double));
    tile->slopes = lse_take_lanes(arena, designs * environments, sizeof(double));
    tile->rough = lse_take_lanes(arena, designs * environments + LSE_ROUGH_ROWS, sizeof(float));
    tile->error = LSE_TAKE(arena, float, (designs * environments));
    if (lse_rough_applies(look)) {
        tile->rough_basis = lse_take_lanes(arena, look->gp->points.count, sizeof(float));
        tile->by_environment = lse_take_lanes(arena, environments + LSE_ROUGH_ROWS, sizeof(float));
    }
    return !arena->failed;
}

void lse_tile_load(lse_tile *tile, const lse_lookahead *look) {
    double unused_mean[LSE_LANES];
    tile->points = lse_grid_points(look->grid, tile->cells, 0, LSE_LANES, tile->coordinates);
    predict(look->gp, tile->points, tile->basis, unused_mean, tile->scale);
    for (size_t lane = 0; lane < LSE_LANES; lane++) {
        double sd = look->sd[tile->cells[lane]];
        tile->scale[lane] *= sd > 0 ? sd / sqrt(sd * sd + look->noise) : 0;
    }
    scale_rows(tile->basis, LSE_LANES, look->gp->points.count, tile->scale);
}

LSE_VECTORISED static void scale_prior(lse_tile *tile, const lse_slab *slab) {
    for (size_t i = 0; i < slab->points.count; i++) {
        double scale = slab->scale[i], *row = tile->slopes + i * LSE_LANES;
#pragma omp simd
        for (size_t lane = 0; lane < LSE_LANES; lane++)
            row[lane] *= scale * tile->scale[lane];
    }
}

LSE_VECTORISED static void round_slopes(lse_tile *tile, size_t cells) {
#pragma omp simd
    for (size_t i = 0; i < cells * LSE_LANES; i++)
        tile->rough[i] = (float)tile->slopes[i];
    for (size_t i = 0; i < cells; i++)
        tile->error[i] = FLT_EPSILON;
}

void lse_tile_slopes(lse_tile *tile, const lse_lookahead *look, const lse_slab *slab) {
    int cells = (int)slab->points.count, points = (int)look->gp->points.count;
    enum { VECTOR = 8 }; /* whole ones, so that no lane is left to a loop's remainder */
    size_t lanes = (tile->used + VECTOR - 1) / VECTOR * VECTOR;
    lse_kernel_block(&look->gp->kernel, lse_points_slice(tile->points, 0, lanes), slab->points,
                     tile->slopes, LSE_LANES);
    for (double *row = tile->slopes; row < tile->slopes + slab->points.count * LSE_LANES;
         row += LSE_LANES)
        for (size_t lane = lanes; lane < LSE_LANES; lane++)
            row[lane] = row[lanes - 1];
    scale_prior(tile, slab);
    if (points)
        cblas_dgemm(CblasColMajor, CblasNoTrans, CblasTrans, LSE_LANES, cells, points, -1,
                    tile->basis, LSE_LANES, slab->basis, cells, 1, tile->slopes, LSE_LANES);
    round_slopes(tile, slab->points.count);
}
