/* The next measurements: one, or several that are best together. */
#ifndef LSE_BATCH_H
#define LSE_BATCH_H

#include "optimize/search.h"

/* Each held point adds to the cost of every later one. */
enum { LSE_MOST_JOINT = 128, LSE_MOST_HELD = 256 };

/* Planned points keep this share of each continuous range between them. */
#define LSE_APART 1e-3

typedef struct {
    size_t count;
    size_t turn;    /* the runs made or planned so far */
    bool roams;     /* once a peak is pinned down, look for others */
    size_t roaming; /* out: the points that do */
} lse_batch_order;

/* Takes up to order->count open points into space->taken, fewer only if no more are open. Each is
 * the best given those before it; then each of a small batch is moved in turn to raise the joint
 * value. */
bool lse_batch(lse_space *space, const lse_acquisition_problem *problem, lse_batch_order *order,
               lse_job job);

/* Reserves a criterion that holds the failed and the pending runs, with room for `more`. */
bool lse_batch_begin(lse_acquirer *criterion, const lse_acquisition_problem *problem, size_t more,
                     lse_arena *arena, lse_job job);
/* The open point at which such a criterion is highest, as in lse_search. */
bool lse_find_top(const lse_space *space, const lse_acquisition_problem *problem, double *point,
                  double *value, lse_job job);

#endif
