#include "reliability/misses.h"

#include "numeric/normal.h"
#include "numeric/vector.h"

#include <math.h>

/* A requirement that a cell's facts leave to the draws. */
typedef struct {
    const lse_draws *posterior;
    const float *draw;
    lse_limits limits;
    bool parts;
    const float *scatter; /* of parts, at each error of the tolerances */
} test;

double lse_part_misses(lse_limits limits, double value, double noise) {
    return fmin(lse_normal_tail((limits.high - value) / noise) +
                    lse_normal_tail((value - limits.low) / noise),
                1);
}

LSE_INLINE void add_sharp(const test *t, size_t draws, double *miss) {
    float low = (float)t->limits.low, high = (float)t->limits.high;
#pragma omp simd
    for (size_t k = 0; k < draws; k++)
        miss[k] = (t->draw[k] > low) & (t->draw[k] < high) ? miss[k] : 1;
}

LSE_INLINE void add_parts(const test *t, size_t draws, double *miss) {
    double own[LSE_MOST_DRAWS];
    memset(own, 0, draws * sizeof *own);
    for (int side = -1; side <= 1; side += 2) {
        double limit = side < 0 ? t->limits.low : t->limits.high;
        if (isinf(limit))
            continue;
#pragma omp simd
        for (size_t k = 0; k < draws; k++)
            own[k] += lse_normal_tail(side * (limit - t->draw[k]) / t->posterior->noise[k]);
    }
#pragma omp simd
    for (size_t k = 0; k < draws; k++)
        miss[k] = own[k] < 1 ? miss[k] + own[k] * (1 - miss[k]) : 1;
}

/* One draw of a test as a polynomial in the errors, counted from the value as set. */
typedef struct {
    float low, high, noise;
    const float *scatter;
    float step[LSE_MOST_VARIANTS];
} spread;

/* Returns how far that can lie from the value as set. */
LSE_INLINE float spread_of(const lse_tolerances *tolerances, const test *t, size_t draw,
                           spread *s) {
    size_t stride = t->posterior->environments * t->posterior->draws;
    float set = t->draw[draw];
    s->low = (float)t->limits.low - set;
    s->high = (float)t->limits.high - set;
    s->noise = t->parts ? (float)t->posterior->noise[draw] : 0;
    s->scatter = t->parts ? t->scatter : tolerances->chance;
    float reach = s->noise * tolerances->furthest;
    for (size_t v = 0; v < tolerances->grid.variants; v++) {
        s->step[v] = t->draw[(v + 1) * stride + draw] - set;
        reach += tolerances->reach[v] * fabsf(s->step[v]);
    }
    return reach;
}

/* Eight errors at once, which the compiler then keeps in registers. */
typedef float floats __attribute__((vector_size(32), aligned(4)));
typedef int32_t flags __attribute__((vector_size(32), aligned(4)));
enum { LANES = 8, RUN = 4 };

LSE_INLINE float over_errors(const lse_tolerances *tolerances, const spread *spreads,
                             size_t count) {
    floats sum = {0};
    for (size_t first = 0; first < tolerances->errors; first += (size_t)RUN * LANES) {
        flags missed[RUN] = {0};
        for (const spread *s = spreads; s < spreads + count; s++) {
            floats value[RUN];
#pragma GCC unroll 4
            for (size_t i = 0; i < RUN; i++)
                value[i] = s->noise * ((const floats *)(s->scatter + first))[i];
            for (size_t v = 0; v < tolerances->grid.variants; v++) {
#pragma GCC unroll 4
                for (size_t i = 0; i < RUN; i++)
                    value[i] +=
                        s->step[v] *
                        ((const floats *)(tolerances->blend + v * tolerances->errors + first))[i];
            }
#pragma GCC unroll 4
            for (size_t i = 0; i < RUN; i++)
                missed[i] |= (value[i] <= s->low) | (value[i] >= s->high);
        }
#pragma GCC unroll 4
        for (size_t i = 0; i < RUN; i++)
            sum += (floats)(missed[i] & ((const flags *)(tolerances->chance + first))[i]);
    }
    float total = 0;
    for (size_t i = 0; i < LANES; i++)
        total += sum[i];
    return total;
}

/* All responses see the same errors, so one part may miss several at once. */
LSE_INLINE float as_built(const lse_tolerances *tolerances, const test *tests, size_t count,
                          size_t draw) {
    spread spreads[LSE_MAX_RESPONSES], *next = spreads;
    for (const test *t = tests; t < tests + count; t++) {
        float reach = spread_of(tolerances, t, draw, next);
        if (!(next->low < reach && next->high > -reach))
            return 1;
        next += next->low >= -reach || next->high <= reach;
    }
    return next > spreads ? over_errors(tolerances, spreads, (size_t)(next - spreads)) : 0;
}

LSE_INLINE void work_out(const lse_criterion *criterion, const test *tests, size_t count,
                         double *miss) {
    const lse_tolerances *tolerances = criterion->tolerances;
    size_t draws = criterion->draws;
    memset(miss, 0, draws * sizeof *miss);
    for (size_t k = 0; tolerances && k < draws; k++)
        miss[k] = as_built(tolerances, tests, count, k);
    for (const test *t = tests; !tolerances && t < tests + count; t++)
        if (t->parts)
            add_parts(t, draws, miss);
        else
            add_sharp(t, draws, miss);
}

LSE_VECTORISED void lse_cell_misses(const lse_criterion *criterion, lse_cell_view view, size_t cell,
                                    double *miss) {
    const lse_tolerances *tolerances = criterion->tolerances;
    size_t draws = criterion->draws, count = 0;
    test tests[LSE_MAX_RESPONSES];
    bool dead = false;
    for (const lse_requirement *r = criterion->requirement;
         r < criterion->requirement + criterion->count; r++) {
        uint8_t known = lse_cell_known(criterion, r, cell);
        if (known & view.passes)
            continue;
        dead |= (known & view.fails) != 0;
        tests[count++] = (test){r->posterior, lse_drawn(r->posterior, cell, 0),
                                view.lenient ? r->lenient : r->strict, r->parts,
                                tolerances ? tolerances->scatter[r->response] : NULL};
    }
    for (size_t k = 0; dead && k < draws; k++)
        miss[k] = 1;
    if (dead)
        return;
    if (criterion->kept[view.lenient] && count == criterion->count)
        for (size_t k = 0; k < draws; k++)
            miss[k] = criterion->kept[view.lenient][cell * draws + k];
    else
        work_out(criterion, tests, count, miss);
    for (size_t k = 0; criterion->falls_fail && k < draws; k++)
        miss[k] = lse_fallen_at(criterion, cell)[k / 64] >> k % 64 & 1 ? 1 : miss[k];
}
