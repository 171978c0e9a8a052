/* How far a reading at each of a tile of candidates moves the cells of a slab of undecided designs:
 * the posterior correlation, times the share of the reading's deviation that is not noise. */
#ifndef LSE_SLOPES_H
#define LSE_SLOPES_H

#include "reliability/paper/flips.h"

enum { LSE_ROUGH_ROWS = 4 }; /* rough slopes come this many cells at a time, and may overshoot */

/* The cells of a few undecided designs. Each row of `basis` is multiplied by its `scale`. */
typedef struct {
    const size_t *designs;
    size_t design_count;
    size_t *cells;
    double *coordinates, *basis, *scale;
    lse_points points;
    lse_room *room;
    float *rough_basis, *rough_scale, *by_design; /* NULL unless lse_rough_applies */
} lse_slab;

/* LSE_LANES candidates, likewise. */
typedef struct {
    size_t cells[LSE_LANES], designs[LSE_LANES];
    size_t used; /* the further lanes repeat the last of these */
    double *coordinates, *basis, *scale;
    lse_points points;
    double *slopes;       /* a row of lanes for each cell of the slab */
    float *rough, *error; /* the same in single precision, and how far each row may be out */
    float *rough_basis, *by_environment, rough_scale[LSE_LANES], largest_scale;
} lse_tile;

bool lse_slab_reserve(lse_slab *slab, const lse_lookahead *look, size_t designs, lse_arena *arena);
void lse_slab_load(lse_slab *slab, const lse_flip_rule *rule, const lse_lookahead *look,
                   const size_t *designs, size_t count);

/* For slabs of at most `designs` designs. */
bool lse_tile_reserve(lse_tile *tile, const lse_lookahead *look, size_t designs, lse_arena *arena);
/* Call once tile->cells is filled. */
void lse_tile_load(lse_tile *tile, const lse_lookahead *look);

/* Fills `slopes`, `rough` and `error`. Tiles are always full, so every lane goes through the same
 * arithmetic and a candidate's slopes do not depend on its company. */
void lse_tile_slopes(lse_tile *tile, const lse_lookahead *look, const lse_slab *slab);

/* A quicker way to `rough` and `error` alone, for the paper's kernel and a moderate size. */
bool lse_rough_applies(const lse_lookahead *look);
/* The kernel's factor for every two environments, or NULL. */
const float *lse_rough_table(const lse_lookahead *look, lse_arena *arena);
/* Each follows the lse_..._load of its slab or tile. */
void lse_rough_load_slab(lse_slab *slab, const lse_lookahead *look);
void lse_rough_load_tile(lse_tile *tile, const lse_lookahead *look, const float *table);
void lse_rough_slopes(lse_tile *tile, const lse_lookahead *look, const lse_slab *slab);

#endif
