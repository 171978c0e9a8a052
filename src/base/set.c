#include "base/set.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct lse_slot {
    uint32_t tag;
    uint32_t place; /* the index plus one; 0 if empty */
};

/* Round numbers differ only in their high bits, which one mix does not spread. */
uint64_t lse_hash_number(uint64_t hash, double number) {
    uint64_t bits = 0;
    if (!isnan(number) && number != 0)
        memcpy(&bits, &number, sizeof bits);
    return lse_hash_mix(lse_hash_mix(hash, bits), 0);
}

static uint32_t tag_of(uint64_t hash) {
    return (uint32_t)((hash ^ hash >> 32) * 0x9E3779B97F4A7C15u >> 32);
}

size_t lse_set_find(const lse_set *set, uint64_t hash, lse_set_match *match, const void *wanted) {
    uint32_t tag = tag_of(hash);
    size_t mask = set->room - 1;
    for (size_t at = tag & mask; set->room && set->slots[at].place; at = (at + 1) & mask)
        if (set->slots[at].tag == tag && match(wanted, set->slots[at].place - 1))
            return set->slots[at].place - 1;
    return LSE_NONE;
}

static void put(struct lse_slot *slots, size_t room, struct lse_slot slot) {
    size_t at = slot.tag & (room - 1);
    while (slots[at].place)
        at = (at + 1) & (room - 1);
    slots[at] = slot;
}

bool lse_set_add(lse_set *set, uint64_t hash) {
    if (2 * set->count >= set->room) {
        size_t room = set->room ? 2 * set->room : 16;
        struct lse_slot *slots = calloc(room, sizeof *slots);
        if (!slots)
            return false;
        for (size_t i = 0; i < set->room; i++)
            if (set->slots[i].place)
                put(slots, room, set->slots[i]);
        free(set->slots);
        set->slots = slots;
        set->room = room;
    }
    put(set->slots, set->room, (struct lse_slot){tag_of(hash), (uint32_t)++set->count});
    return true;
}

typedef struct {
    const double *values;
    double value;
} number_search;

static bool is_number(const void *wanted, size_t index) {
    const number_search *search = wanted;
    return search->values[index] == search->value;
}

size_t lse_set_number(lse_set *set, const double *values, double value) {
    uint64_t hash = lse_hash_number(0, value);
    size_t index = lse_set_find(set, hash, is_number, &(number_search){values, value});
    return index == LSE_NONE && lse_set_add(set, hash) ? set->count - 1 : index;
}

void lse_set_free(lse_set *set) {
    free(set->slots);
    *set = (lse_set){0};
}
