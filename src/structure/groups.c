#include "structure/groups.h"

#include "base/sort.h"
#include "numeric/random.h"
#include "numeric/vector.h"
#include "structure/neighbours.h"

/* The checks take this many samples of a longer log, or this many an input if that is more. */
enum { ENOUGH_SAMPLES = 5000, ENOUGH_AN_INPUT = 50, LONELY = 5 };

size_t lse_group_append(const lse_groups *groups, size_t group, size_t *index, size_t count) {
    for (size_t i = groups->first[group]; i < groups->first[group + 1]; i++)
        index[count++] = groups->member[i];
    return count;
}

/* Of `count` samples spread evenly over the ranges, one in twenty has another this close. */
static double chance_reach(size_t count, size_t inputs) {
    int sign;
    double r = (double)inputs, log_ball = r / 2 * log(M_PI) - lgamma_r(r / 2 + 1, &sign);
    return 2 * exp((log(0.05 / (double)count) - log_ball) / r);
}

/* How far the loneliest few samples are from their nearest neighbours. `gap` is scratch. */
static double wide_spacing(lse_neighbours *neighbours, double *gap) {
    size_t n = neighbours->count;
    for (size_t i = 0; i < n; i++)
        gap[i] = lse_distances_from(neighbours, i)[lse_nearest_to(neighbours, i)];
    lse_sort_numbers(gap, n);
    return sqrt(fmax(gap[n - lse_least(LONELY, n)], 0));
}

/* Each sample joins the first leader within reach, or becomes one. Returns how many there are.
 * Sorting by `key` then brings each group together behind its leader. */
static size_t follow_leaders(lse_neighbours *neighbours, double reach, size_t *leader,
                             double *key) {
    const size_t *order = neighbours->from.index;
    size_t leaders = 0;
    for (size_t i = 0; i < neighbours->count; i++) {
        const double *distance = lse_distances_from(neighbours, i);
        size_t g = 0;
        while (g < leaders && distance[leader[g]] >= reach * reach)
            g++;
        if (g == leaders)
            leader[leaders++] = order[i];
        key[order[i]] = (double)g + (double)i / (double)neighbours->count;
    }
    return leaders;
}

bool lse_group(const lse_samples *samples, size_t inputs, lse_groups *groups, lse_arena *arena) {
    size_t n = lse_least(samples->count, lse_most(ENOUGH_SAMPLES, ENOUGH_AN_INPUT * inputs));
    size_t *member = lse_indices(samples->count, arena), *first = lse_indices(n + 1, arena);
    size_t *leader = LSE_TAKE(arena, size_t, n);
    double *key = LSE_TAKE(arena, double, n);
    if (arena->failed)
        return false;
    lse_random random = lse_random_new(samples->study->seed, 0);
    lse_shuffle(member, samples->count, &random);
    *groups = (lse_groups){n, first, member};
    /* The search for neighbours is quadratic, and no optimiser writes a longer log. */
    if (samples->count > LSE_MAX_SETTINGS || inputs == 0)
        return true;
    lse_neighbours neighbours;
    if (!lse_neighbours_init(&neighbours, samples->x, n, samples->columns, (lse_subset){n, member},
                             arena))
        return false;
    size_t count = follow_leaders(&neighbours, chance_reach(n, inputs), leader, key);
    if (count >= n - n / 16)
        return true;
    /* A crowd is dense beside the rest of the log, which a grid or a narrow design is not. */
    double reach = fmin(chance_reach(count, inputs), 0.4 * wide_spacing(&neighbours, key));
    groups->count = follow_leaders(&neighbours, reach, leader, key);
    lse_sort_by(member, n, key);
    for (size_t i = 0; i < n; i++)
        first[(size_t)key[member[i]] + 1] = i + 1;
    return true;
}
