/* The dual active-set method of Goldfarb and Idnani, for a plain distance: meet the most broken
 * side, and let go of any side whose multiplier falls to 0 on the way. */
#include "numeric/polytope.h"

#include "numeric/linalg.h"
#include "numeric/vector.h"

#include <math.h>

/* A unit normal with less than this outside the span of the active ones lies in it. */
static const double DEPENDENT = 1e-9;

struct lse_active_set {
    size_t count;
    double *normal, *multiplier; /* of each active side, then of the one being met */
    double *basis, *root;        /* normal = basis * root, orthonormal times triangular */
    double *shift;               /* how the multipliers fall along a step */
    double *length;              /* of each side's normal, in units of the scale */
};

bool lse_polytope_reserve(lse_polytope *polytope, size_t dimensions, size_t rows,
                          lse_arena *arena) {
    size_t room = dimensions + 1;
    struct lse_active_set work = {.normal = LSE_TAKE(arena, double, (room * dimensions)),
                                  .multiplier = LSE_TAKE(arena, double, room),
                                  .basis = LSE_TAKE(arena, double, (room * dimensions)),
                                  .root = LSE_TAKE(arena, double, (room * room)),
                                  .shift = LSE_TAKE(arena, double, room),
                                  .length = LSE_TAKE(arena, double, dimensions + rows)};
    *polytope = (lse_polytope){dimensions, rows, LSE_TAKE(arena, double, (rows * dimensions)),
                               LSE_TAKE(arena, lse_polytope_side, dimensions + rows),
                               lse_arena_copy(arena, &work, 1, sizeof work)};
    return !arena->failed;
}

static double weight_of(const lse_polytope *p, size_t side, size_t d) {
    return side < p->dimensions ? side == d : p->weight[(side - p->dimensions) * p->dimensions + d];
}

double lse_polytope_measure(const lse_polytope *p, size_t side, const double *x) {
    size_t n = p->dimensions;
    return side < n ? x[side] : lse_dot(p->weight + (side - n) * n, x, n);
}

/* Fills column j of the factors from its normal. Returns the length of what is new in it. */
static double factorise(struct lse_active_set *set, size_t n, size_t j) {
    double *column = memcpy(set->basis + j * n, set->normal + j * n, n * sizeof(double));
    double *root = memset(set->root + j * (n + 1), 0, j * sizeof(double));
    for (int pass = 0; pass < 2; pass++) /* once leaves too much rounding */
        for (size_t i = 0; i < j; i++) {
            double part = lse_dot(set->basis + i * n, column, n);
            lse_add_scaled(column, -part, set->basis + i * n, n);
            root[i] += part;
        }
    root[j] = sqrt(lse_dot(column, column, n));
    if (root[j] < DEPENDENT || j == n)
        return 0;
    lse_multiply(column, 1 / root[j], n);
    return root[j];
}

static void release(struct lse_active_set *set, size_t n, size_t j) {
    size_t later = set->count-- - j;
    memmove(set->normal + j * n, set->normal + (j + 1) * n, later * n * sizeof(double));
    memmove(set->multiplier + j, set->multiplier + j + 1, later * sizeof(double));
    for (; j < set->count; j++)
        factorise(set, n, j);
}

/* The longest step before a multiplier reaches 0, and in *which the side that it belongs to. */
static double step_to_release(struct lse_active_set *set, size_t n, size_t *which) {
    double step = INFINITY, *shift = set->shift;
    memcpy(shift, set->root + set->count * (n + 1), set->count * sizeof *shift);
    for (size_t j = set->count; j-- > 0;) {
        const double *column = set->root + j * (n + 1);
        shift[j] /= column[j];
        lse_add_scaled(shift, -shift[j], column, j);
        if (shift[j] > DEPENDENT && set->multiplier[j] / shift[j] < step) {
            step = set->multiplier[j] / shift[j];
            *which = j;
        }
    }
    return step;
}

/* Moves x by `miss` along the newest normal, without leaving the sides that stay active. */
static bool meet(struct lse_active_set *set, size_t n, const double *scale, double miss,
                 double *x) {
    set->multiplier[set->count] = 0;
    for (;;) {
        size_t which = 0;
        double fresh = factorise(set, n, set->count);
        double whole = fresh > 0 ? miss / (fresh * fresh) : INFINITY;
        double step = fmin(whole, step_to_release(set, n, &which));
        if (isinf(step))
            return false;
        for (size_t d = 0; d < n; d++)
            x[d] += step * fresh * set->basis[set->count * n + d] * scale[d];
        miss -= step * fresh * fresh;
        lse_add_scaled(set->multiplier, -step, set->shift, set->count);
        set->multiplier[set->count] += step;
        if (step == whole) {
            set->count++;
            return true;
        }
        release(set, n, which);
    }
}

/* The side that x is furthest from meeting, or LSE_NONE. *miss is negative past its high end. */
static size_t most_broken(const lse_polytope *p, const double *x, double *miss) {
    size_t worst = LSE_NONE;
    *miss = 0;
    for (size_t i = 0; i < p->dimensions + p->rows; i++) {
        double value = lse_polytope_measure(p, i, x), length = p->work->length[i];
        double gap = lse_clamp(value, p->side[i].low, p->side[i].high) - value;
        if (fabs(gap) > p->side[i].slack && (length > 0 || i >= p->dimensions) &&
            fabs(gap) > fabs(*miss) * length) {
            *miss = gap / length;
            worst = i;
        }
    }
    return worst;
}

bool lse_polytope_project(const lse_polytope *p, const double *scale, double *x) {
    struct lse_active_set *set = p->work;
    size_t n = p->dimensions;
    memcpy(set->length, scale, n * sizeof *scale);
    for (size_t i = n; i < n + p->rows; i++) {
        double squares = 0;
        for (size_t d = 0; d < n; d++)
            squares += pow(weight_of(p, i, d) * scale[d], 2);
        set->length[i] = sqrt(squares);
    }
    set->count = 0;
    /* The method ends by itself; the bound is against rounding. */
    for (size_t round = 0; round < 20 * (n + p->rows); round++) {
        double miss = 0;
        size_t side = most_broken(p, x, &miss);
        if (side == LSE_NONE) {
            for (size_t d = 0; d < n; d++)
                x[d] = scale[d] > 0 ? lse_clamp(x[d], p->side[d].low, p->side[d].high) : x[d];
            return true;
        }
        if (isinf(miss))
            return false;
        for (size_t d = 0; d < n; d++)
            set->normal[set->count * n + d] =
                copysign(1, miss) * weight_of(p, side, d) * scale[d] / set->length[side];
        if (!meet(set, n, scale, fabs(miss), x))
            return false;
    }
    return false;
}
