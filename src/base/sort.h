/* Ordering things by their indices. Ties keep the order of the indices, so no result depends on the
 * C library's sort. */
#ifndef LSE_BASE_SORT_H
#define LSE_BASE_SORT_H

#include <stddef.h>

/* Negative if item a comes before item b, positive if after, and 0 for a tie. */
typedef int lse_comparison_of(size_t a, size_t b, const void *context);

void lse_sort(size_t *index, size_t count, lse_comparison_of *compare, const void *context);
/* By rising key[index]. */
void lse_sort_by(size_t *index, size_t count, const double *key);
/* Fills `index` with 0 .. count - 1, by rising key. */
void lse_order_by(size_t *index, size_t count, const double *key);
/* Sorts the numbers themselves, rising. */
void lse_sort_numbers(double *numbers, size_t count);

/* Moves `first` on to the first index below `end` for which `before`, a condition on the index
 * `at`, is false. It must be true up to some index and false from there. */
#define LSE_BISECT(first, end, at, before)                                                         \
    do {                                                                                           \
        for (size_t end_ = (end); (first) < end_;) {                                               \
            size_t at = (first) + (end_ - (first)) / 2;                                            \
            if (before)                                                                            \
                (first) = (at) + 1;                                                                \
            else                                                                                   \
                end_ = (at);                                                                       \
        }                                                                                          \
    } while (0)

static inline int lse_compare(double a, double b) {
    return (a > b) - (a < b);
}

#endif
