/* Runs with the same slow factors form a stop, and the cheapest order is the shortest open path
 * through the stops. */
#include "space/order.h"

#include "base/sort.h"

#include <math.h>

enum { MOST_EXACT = 14, MOST_IMPROVED = 400, SWEEPS = 20 };

typedef struct {
    const lse_study *study;
    const double *const *setting;
    size_t *dearest; /* the slow factors, by falling cost */
    size_t stops;
    size_t *first; /* each stop's first run */
    double *cost;  /* (stops + 1) x stops; the last row is from the run before */
} route;

static int by_falling_cost(size_t a, size_t b, const void *context) {
    const lse_slow *slow = context;
    return lse_compare(slow[b].cost, slow[a].cost);
}

static int by_slow_values(size_t a, size_t b, const void *context) {
    const route *r = context;
    for (size_t i = 0; i < r->study->costs.slow_count; i++) {
        const lse_slow *slow = &r->study->costs.slow[r->dearest[i]];
        for (size_t f = slow->first_factor; f < slow->first_factor + slow->factors; f++)
            if (r->setting[a][f] != r->setting[b][f])
                return lse_compare(r->setting[a][f], r->setting[b][f]);
    }
    return 0;
}

static double leg(const route *r, size_t from, size_t to) {
    return r->cost[from * r->stops + to];
}

/* The stop to go to next, by `rest`: what it costs to finish from each stop once a set is seen. */
static size_t best_next(const route *r, const double *rest, size_t seen, size_t from,
                        double *least) {
    size_t best = 0;
    *least = seen + 1 == (size_t)1 << r->stops ? 0 : INFINITY;
    for (size_t to = 0; to < r->stops; to++) {
        size_t with = seen | (size_t)1 << to;
        double total = with == seen ? INFINITY : leg(r, from, to) + rest[with * r->stops + to];
        if (total < *least * (1 - 1e-12))
            best = to, *least = total;
    }
    return best;
}

/* Held and Karp's dynamic programme. */
static bool shortest_path(const route *r, size_t *path, lse_arena *arena) {
    size_t sets = (size_t)1 << r->stops;
    double *rest = LSE_TAKE(arena, double, (sets * r->stops)), unused;
    if (!rest)
        return false;
    for (size_t seen = sets - 1; seen > 0; seen--)
        for (size_t from = 0; from < r->stops; from++)
            if (seen >> from & 1)
                best_next(r, rest, seen, from, &rest[seen * r->stops + from]);
    for (size_t i = 0, seen = 0; i < r->stops; seen |= (size_t)1 << path[i++])
        path[i] = best_next(r, rest, seen, i ? path[i - 1] : r->stops, &unused);
    return true;
}

static void reverse(size_t *path, size_t from, size_t to) {
    for (; from < to; from++, to--) {
        size_t kept = path[from];
        path[from] = path[to];
        path[to] = kept;
    }
}

/* Reverses stretches of the path while that shortens it (2-opt). */
static void shorten(const route *r, size_t *path) {
    bool shorter = true;
    for (size_t sweep = 0; shorter && sweep < SWEEPS; sweep++) {
        shorter = false;
        for (size_t i = 0; i < r->stops; i++)
            for (size_t j = i + 1, from = i ? path[i - 1] : r->stops; j < r->stops; j++) {
                bool last = j + 1 == r->stops;
                double now = leg(r, from, path[i]) + (last ? 0 : leg(r, path[j], path[j + 1]));
                double then = leg(r, from, path[j]) + (last ? 0 : leg(r, path[i], path[j + 1]));
                if (then < now * (1 - 1e-12)) {
                    reverse(path, i, j);
                    shorter = true;
                }
            }
    }
}

static bool price_legs(route *r, const double *before, lse_arena *arena) {
    r->cost = LSE_TAKE(arena, double, (r->stops + 1) * r->stops);
    for (size_t from = 0; r->cost && from <= r->stops; from++)
        for (size_t to = 0; to < r->stops; to++)
            r->cost[from * r->stops + to] =
                lse_change_cost(r->study, from < r->stops ? r->setting[r->first[from]] : before,
                                r->setting[r->first[to]]);
    return r->cost != NULL;
}

/* Goes from each stop to the nearest that is left. */
static void follow_nearest(const route *r, size_t *path) {
    for (size_t i = 0; i < r->stops; i++) {
        size_t from = i ? path[i - 1] : r->stops, nearest = i;
        for (size_t j = i + 1; j < r->stops; j++)
            nearest = leg(r, from, path[j]) < leg(r, from, path[nearest]) ? j : nearest;
        reverse(path, i, nearest);
    }
}

/* Reorders `path`, which comes sorted by the slow factors. For very many stops that is nearly the
 * best, once it begins at the nearest. */
static bool find_path(route *r, const double *before, size_t *path, lse_arena *arena) {
    if (r->stops > MOST_IMPROVED) {
        size_t nearest = 0;
        for (size_t i = 1; i < r->stops; i++)
            if (lse_change_cost(r->study, before, r->setting[r->first[path[i]]]) <
                lse_change_cost(r->study, before, r->setting[r->first[path[nearest]]]))
                nearest = i;
        reverse(path, 0, nearest);
        return true;
    }
    if (!price_legs(r, before, arena))
        return false;
    if (r->stops <= MOST_EXACT)
        return shortest_path(r, path, arena);
    follow_nearest(r, path);
    shorten(r, path);
    return true;
}

size_t *lse_running_order(const lse_study *study, const double *before,
                          const double *const *setting, size_t count, lse_arena *arena) {
    LSE_SCRATCH(scratch);
    route r = {study, setting, .dearest = lse_indices(study->costs.slow_count, &scratch),
               .first = LSE_TAKE(&scratch, size_t, count)};
    size_t *order = lse_indices(count, arena), *leader = LSE_TAKE(&scratch, size_t, count);
    size_t *stop = LSE_TAKE(&scratch, size_t, count), *path = LSE_TAKE(&scratch, size_t, count);
    double *place = LSE_TAKE(&scratch, double, count);
    if (!order || !r.dearest || !r.first || !leader || !stop || !path || !place)
        return NULL;
    lse_sort(r.dearest, study->costs.slow_count, by_falling_cost, study->costs.slow);
    lse_sort(order, count, by_slow_values, &r);
    for (size_t i = 0; i < count; i++)
        leader[order[i]] =
            i && !by_slow_values(order[i - 1], order[i], &r) ? leader[order[i - 1]] : order[i];
    /* Stops are numbered as they were suggested, so that ties do not run the levels in order. */
    for (size_t i = 0; i < count; i++)
        if (leader[i] == i)
            r.first[stop[i] = r.stops++] = i;
    for (size_t i = 0, stops = 0; i < count; i++)
        if (leader[order[i]] == order[i])
            path[stops++] = stop[order[i]];
    if (!find_path(&r, before, path, &scratch))
        return NULL;
    for (size_t i = 0; i < r.stops; i++)
        place[r.first[path[i]]] = (double)i;
    for (size_t i = 0; i < count; i++)
        place[i] = place[leader[i]];
    lse_order_by(order, count, place);
    return order;
}
