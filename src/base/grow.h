/* Arrays whose final length is not known. */
#ifndef LSE_BASE_GROW_H
#define LSE_BASE_GROW_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Starts zeroed; free `items`. */
typedef struct {
    void *items;
    size_t count, room;
} lse_growing;

/* Adds `count` items of `size` bytes, not cleared, and returns the first of them, or NULL. */
static inline void *lse_grow(lse_growing *array, size_t count, size_t size) {
    if (!array->items || array->count + count > array->room) {
        size_t room = array->count + array->count / 2 + count + 4;
        void *items = reallocarray(array->items, room, size);
        if (!items)
            return NULL;
        array->items = items;
        array->room = room;
    }
    array->count += count;
    return (char *)array->items + (array->count - count) * size;
}

/* Adds copies of `count` items. False if memory runs out. */
static inline bool lse_extend(lse_growing *array, const void *items, size_t count, size_t size) {
    void *added = lse_grow(array, count, size);
    return added && memcpy(added, items, count * size);
}

static inline bool lse_append(lse_growing *array, const void *item, size_t size) {
    return lse_extend(array, item, 1, size);
}

#endif
