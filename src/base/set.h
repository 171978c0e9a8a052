/* A hash set of indices into an array that the caller keeps. */
#ifndef LSE_BASE_SET_H
#define LSE_BASE_SET_H

#include "levelset/base.h"

/* Starts zeroed. */
typedef struct {
    struct lse_slot *slots;
    size_t count, room;
} lse_set;

/* The hash of a sequence, given that of all but its last word. */
static inline uint64_t lse_hash_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

/* The same for a number. Zero of either sign, and NAN, count as one. */
uint64_t lse_hash_number(uint64_t hash, double number);

/* Whether the caller's item at `index` is the one looked for. */
typedef bool lse_set_match(const void *wanted, size_t index);

/* The index of an item that matches, or LSE_NONE. */
size_t lse_set_find(const lse_set *set, uint64_t hash, lse_set_match *match, const void *wanted);
/* Adds the next index, which is set->count. False if memory runs out. */
bool lse_set_add(lse_set *set, uint64_t hash);
/* The index of value among the set->count values, or else the next index, now added: the caller
 * stores the value there. LSE_NONE if memory runs out. */
size_t lse_set_number(lse_set *set, const double *values, double value);
void lse_set_free(lse_set *set);

#endif
