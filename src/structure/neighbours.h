/* Squared distances from some rows of a matrix to all its rows. They come many at a time from one
 * product of matrices, so those under about 1e-12 are lost in rounding. */
#ifndef LSE_STRUCTURE_NEIGHBOURS_H
#define LSE_STRUCTURE_NEIGHBOURS_H

#include "structure/samples.h"

typedef struct {
    const double *rows;
    size_t count, columns;
    lse_subset from;
    size_t first; /* the place in `from` of the first whose distances are held */
    double *length, *picked, *distance;
} lse_neighbours;

/* Borrows the rows and the subset. */
bool lse_neighbours_init(lse_neighbours *neighbours, const double *rows, size_t count,
                         size_t columns, lse_subset from, lse_arena *arena);
/* From row from.index[i] to each row, until the next call. Quick for one i after another. */
const double *lse_distances_from(lse_neighbours *self, size_t i);
/* The nearest other row to that one, the first among equals; itself if there is none. */
size_t lse_nearest_to(lse_neighbours *neighbours, size_t i);

#endif
