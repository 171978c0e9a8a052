/* A box cut by linear constraints, and its nearest point to any other. */
#ifndef LSE_NUMERIC_POLYTOPE_H
#define LSE_NUMERIC_POLYTOPE_H

#include "base/arena.h"

typedef struct {
    double low, high;
    double slack; /* a miss this small is none */
} lse_polytope_side;

/* Side i bounds coordinate i; side dimensions + k bounds row k of `weight` times the point. */
typedef struct {
    size_t dimensions, rows;
    double *weight; /* one row after another */
    lse_polytope_side *side;
    struct lse_active_set *work;
} lse_polytope;

/* The caller fills in `weight` and `side`. */
bool lse_polytope_reserve(lse_polytope *polytope, size_t dimensions, size_t rows, lse_arena *arena);
/* What a side bounds, at x. */
double lse_polytope_measure(const lse_polytope *polytope, size_t side, const double *x);
/* Moves x to the nearest point, with each coordinate's move counted in units of its `scale`. One
 * with a scale of 0 is held, even outside the box. False if there is no such point. */
bool lse_polytope_project(const lse_polytope *polytope, const double *scale, double *x);

#endif
