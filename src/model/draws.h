/* The posterior on the whole grid: each cell's moments, and joint draws of each design's cells. */
#ifndef LSE_MODEL_DRAWS_H
#define LSE_MODEL_DRAWS_H

#include "base/parallel.h"
#include "model/ensemble.h"
#include "model/grid.h"

enum { LSE_MOST_DRAWS = 2048, LSE_MOST_DRAWN = 4000000 /* points, of all responses together */ };

/* Draw k of the cells of one design is one possible true response of that design. Draw k of another
 * design has the same member, cliff and lot, but not the same smooth response. */
typedef struct {
    size_t designs, environments;
    size_t variants; /* of a design: see lse_grid */
    lse_warp warp;
    double *mean, *sd; /* one a cell, on that warp of the standard scale */
    double apart; /* the deviation of a new lot's offset, which the draws have and `sd` lacks */
    size_t draws;
    float *draw;   /* on the standard scale: see lse_drawn */
    double *noise; /* one a draw: the standard deviation of one part or trial at the threshold */
} lse_draws;

/* A cell's draws as it is set, with `variant` 0, or as one of its variants. */
static inline const float *lse_drawn(const lse_draws *posterior, size_t cell, size_t variant) {
    size_t count = posterior->environments;
    return posterior->draw +
           (cell + (cell / count * posterior->variants + variant) * count) * posterior->draws;
}

/* Whether a cell with this deviation is so well known, beside the lots' spread, that more readings
 * cannot move a verdict. */
static inline bool lse_turns_on_lots(const lse_draws *posterior, double sd) {
    return sd < 0.35 * posterior->apart;
}

/* How many draws a grid of this many points can afford: a power of two, from 128. */
size_t lse_affordable_draws(size_t points, size_t responses);

typedef struct {
    const lse_grid *grid;
    bool even;     /* every design's variants lie at the same offsets */
    size_t draws;  /* 0, or a multiple of the ensemble's count */
    size_t stream; /* the draws of different streams are independent */
    /* A bit for each cell and draw, which is set if the cell is unmeasured and drawn to fall. */
    uint64_t *fallen;
    size_t together; /* more than 1: so many designs, which are all there are, are drawn jointly */
} lse_drawing;

/* Fills the posterior in the arena. */
bool lse_draw_grid(lse_draws *posterior, const lse_ensemble *ensemble, const lse_drawing *drawing,
                   lse_arena *arena, lse_job job);

#endif
