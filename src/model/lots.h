/* Groups of readings that share an offset, on the warped scale: those with one label of a block, or
 * those on one side of a shift. A block's offsets sum to 0, so the smooth response is that of its
 * average label. */
#ifndef LSE_MODEL_LOTS_H
#define LSE_MODEL_LOTS_H

#include "model/data.h"

/* The prior standard deviation of a shift's size, on the standard scale. */
#define LSE_SHIFT_SCALE 0.7

/* Zeroed, there are none. */
typedef struct {
    size_t blocks;
    size_t first[LSE_MAX_BLOCKS + 1]; /* block b has lots first[b] .. first[b + 1] - 1 */
    /* rows x blocks: the row's lot. During a drift it lies between two, and has some of each. */
    const double *place;
    const size_t *example; /* one a lot of the study's blocks: a row with its label */
    bool shift;            /* the one block's two lots are before and after */
} lse_lots;

static inline size_t lse_lot_count(const lse_lots *lots) {
    return lots->first[lots->blocks];
}

/* The sum of a reading's offsets, given one a lot. */
static inline double lse_offset_of(const lse_lots *lots, const double *offset,
                                   const lse_observation *reading) {
    double sum = 0;
    for (size_t b = 0; b < lots->blocks; b++) {
        double place = lots->place[reading->row * lots->blocks + b];
        size_t lot = (size_t)place;
        double beyond = place - (double)lot;
        sum += beyond > 0 ? offset[lot] + beyond * (offset[lot + 1] - offset[lot]) : offset[lot];
    }
    return sum;
}

/* The lots of the study's blocks that the data's readings have, in the arena. Readings without a
 * label share a lot. Refuses more than LSE_MAX_LABELS in a block. */
bool lse_lots_gather(const lse_study *study, const lse_rows *rows, const lse_data *data,
                     lse_lots *lots, lse_arena *arena, lse_error *error);

#endif
