#include "reliability/answer/window.h"

#include "study/space.h"

#include <string.h>

enum { SOME_RELIABLE = 1, SOME_OTHER = 2 };

typedef struct {
    const lse_study *study;
    const lse_verdicts *verdicts;
    size_t seed;
    uint32_t *place; /* designs x design factors */
    bool **holds;    /* by factor and place */
    uint8_t *found;  /* scratch: one a place */
} growth;

/* In every factor but `free`, which may be LSE_NONE. */
static bool is_inside(const growth *g, size_t design, size_t free) {
    size_t factors = g->study->design_factors;
    for (size_t f = 0; f < factors; f++)
        if (f != free && !g->holds[f][g->place[design * factors + f]])
            return false;
    return true;
}

/* Takes in up to `reach` more places on one side of `from`. Tables and constraints may leave places
 * without a design: those are taken only on the way to a reliable one. */
static bool extend(bool *holds, const uint8_t *found, size_t count, size_t from, size_t step,
                   size_t reach) {
    size_t end = from, taken = 0;
    for (size_t at = from; at < count && !(found[at] & SOME_OTHER) && taken < reach; at += step) {
        taken += found[at] && !holds[at];
        end = found[at] ? at : end;
    }
    for (size_t at = end; at != from; at -= step)
        holds[at] = true;
    return taken > 0;
}

/* Returns whether the box grew along the factor. */
static bool widen(const growth *g, size_t f, size_t reach) {
    size_t count = g->study->factor[f].levels, factors = g->study->design_factors;
    memset(g->found, 0, count);
    for (size_t d = 0; d < g->study->designs; d++)
        if (is_inside(g, d, f))
            g->found[g->place[d * factors + f]] |=
                g->verdicts->design[d].verdict == LSE_RELIABLE ? SOME_RELIABLE : SOME_OTHER;
    bool grew = false;
    if (g->study->factor[f].kind == LSE_CATEGORY) {
        for (size_t at = 0; at < count; at++)
            if (g->found[at] == SOME_RELIABLE && !g->holds[f][at])
                grew = g->holds[f][at] = true;
        return grew;
    }
    size_t from = g->place[g->seed * factors + f];
    grew = extend(g->holds[f], g->found, count, from, (size_t)-1, reach);
    return extend(g->holds[f], g->found, count, from, 1, reach) || grew;
}

/* Where factors are tied, as in a mixture, no design lies along one of them alone. Stretches the
 * box to any reliable design that it can take in whole. */
static bool stretch(const growth *g, uint32_t *place, uint32_t *held) {
    const lse_study *study = g->study;
    size_t factors = study->design_factors;
    for (size_t d = 0; d < study->designs; d++) {
        bool near = g->verdicts->design[d].verdict == LSE_RELIABLE && !is_inside(g, d, LSE_NONE);
        for (size_t f = 0; near && f < factors; f++) {
            uint32_t at = g->place[d * factors + f];
            const bool *holds = g->holds[f];
            near = holds[at] || (study->factor[f].kind != LSE_CATEGORY &&
                                 ((at > 0 && holds[at - 1]) ||
                                  (at + 1 < study->factor[f].levels && holds[at + 1])));
        }
        if (!near)
            continue;
        for (size_t f = 0; f < factors; f++) {
            place[f] = g->place[d * factors + f];
            held[f] = g->holds[f][place[f]];
            g->holds[f][place[f]] = true;
        }
        size_t other = 0;
        while (other < study->designs && (g->verdicts->design[other].verdict == LSE_RELIABLE ||
                                          !is_inside(g, other, LSE_NONE)))
            other++;
        if (other == study->designs)
            return true;
        for (size_t f = 0; f < factors; f++)
            g->holds[f][place[f]] = held[f];
    }
    return false;
}

/* The factors take turns, with ever longer strides, so that the box has room on every side. */
static void grow(const growth *g) {
    const lse_study *study = g->study;
    uint32_t place[LSE_MAX_FACTORS], held[LSE_MAX_FACTORS];
    double combinations = 1;
    for (size_t f = 0; f < study->design_factors; f++)
        combinations *= (double)study->factor[f].levels;
    bool tied = combinations > (double)study->designs, grew = true;
    for (size_t reach = 1; grew; reach += reach < LSE_MAX_CELLS ? reach : 0) {
        grew = false;
        for (size_t f = 0; f < study->design_factors; f++)
            grew |= widen(g, f, reach);
        grew = grew || (tied && stretch(g, place, held));
    }
}

lse_window lse_grow_window(const lse_study *study, const lse_verdicts *verdicts, size_t design,
                           lse_arena *arena) {
    size_t factors = study->design_factors, levels = 0;
    LSE_SCRATCH(scratch);
    bool **by_level = LSE_TAKE(arena, bool *, factors);
    growth g = {study,
                verdicts,
                design,
                LSE_TAKE(&scratch, uint32_t, (study->designs * factors)),
                LSE_TAKE(&scratch, bool *, factors),
                NULL};
    for (size_t f = 0; by_level && g.holds && f < factors; f++) {
        g.holds[f] = LSE_TAKE(&scratch, bool, study->factor[f].levels);
        by_level[f] = LSE_TAKE(arena, bool, study->factor[f].levels);
        levels += study->factor[f].levels;
    }
    g.found = LSE_TAKE(&scratch, uint8_t, levels);
    size_t *inside = LSE_TAKE(arena, size_t, verdicts->counts.reliable), count = 0;
    arena->failed |= scratch.failed;
    if (!by_level || !g.holds || !g.place || !g.found || !inside || arena->failed)
        return (lse_window){0};
    for (size_t i = 0; i < study->designs * factors; i++)
        g.place[i] = (uint32_t)lse_design_place(study, i / factors, i % factors);
    for (size_t f = 0; f < factors; f++)
        g.holds[f][g.place[design * factors + f]] = true;
    grow(&g);
    for (size_t d = 0; d < study->designs; d++)
        if (is_inside(&g, d, LSE_NONE))
            inside[count++] = d;
    for (size_t f = 0; f < factors; f++)
        for (size_t level = 0; level < study->factor[f].levels; level++)
            by_level[f][level] =
                g.holds[f][lse_nearest_place(study, f, study->factor[f].values[level])];
    return (lse_window){(const bool *const *)by_level, count, inside};
}

lse_window *lse_window_round(const lse_study *study, const lse_verdicts *verdicts, size_t design,
                             lse_error *error) {
    if (design >= study->designs || verdicts->design[design].verdict != LSE_RELIABLE)
        return LSE_NULL(LSE_FAIL(error, LSE_BAD_INPUT, "only a reliable design has a window"));
    lse_arena arena = {0};
    lse_window window = lse_grow_window(study, verdicts, design, &arena);
    return lse_result_new(&window, sizeof window, true, &arena, error);
}

void lse_window_free(lse_window *window) {
    lse_result_free(window);
}
