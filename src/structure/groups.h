/* Samples so close together that one gives away the others, as where an optimiser has converged,
 * form a group. Groups are held out and resampled whole, and each counts once. */
#ifndef LSE_STRUCTURE_GROUPS_H
#define LSE_STRUCTURE_GROUPS_H

#include "structure/samples.h"

/* Their order is random. Of a long log they hold only as many samples as the checks need. */
typedef struct {
    size_t count;
    const size_t *first;  /* count + 1, into member */
    const size_t *member; /* indices of samples */
} lse_groups;

bool lse_group(const lse_samples *samples, size_t inputs, lse_groups *groups, lse_arena *arena);

static inline lse_subset lse_groups_subset(const lse_groups *groups) {
    return (lse_subset){groups->first[groups->count], groups->member};
}

static inline size_t lse_group_leader(const lse_groups *groups, size_t group) {
    return groups->member[groups->first[group]];
}

/* Appends a group's members to the `count` indices so far, and returns the new count. */
size_t lse_group_append(const lse_groups *groups, size_t group, size_t *index, size_t count);

#endif
