#include "study/space.h"

#include "base/sort.h"
#include "base/words.h"

static bool sort_levels(lse_arena *arena, const lse_factor *factor, lse_factor_index *index) {
    size_t count = factor->levels, ascending = 1;
    while (ascending < count && factor->values[ascending - 1] < factor->values[ascending])
        ascending++;
    index->sorted = factor->values;
    if (ascending >= count)
        return true;
    double *sorted = LSE_TAKE(arena, double, count);
    size_t *level_at = LSE_TAKE(arena, size_t, count);
    if (!sorted || !level_at)
        return false;
    lse_order_by(level_at, count, factor->values);
    for (size_t i = 0; i < count; i++)
        sorted[i] = factor->values[level_at[i]];
    index->sorted = sorted;
    index->level_at = level_at;
    return true;
}

typedef struct {
    const lse_entry *entry;
    const lse_factor *factor;
} row_order;

static int by_row(size_t a, size_t b, const void *context) {
    const row_order *order = context;
    size_t width = order->entry->factors;
    const uint32_t *first = order->entry->level + a * width;
    const uint32_t *second = order->entry->level + b * width;
    for (size_t i = 0; i < width; i++) {
        const double *values = order->factor[i].values;
        if (first[i] != second[i])
            return values[first[i]] < values[second[i]] ? -1 : 1;
    }
    return 0;
}

const size_t *lse_entry_order(lse_whole_study *whole, const lse_entry *entry) {
    size_t *order = lse_indices(entry->rows, &whole->arena);
    if (order)
        lse_sort(order, entry->rows, by_row,
                 &(row_order){entry, whole->study.factor + entry->first_factor});
    return order;
}

bool lse_index_factors(lse_whole_study *whole, lse_error *error) {
    const lse_study *study = &whole->study;
    for (size_t i = 0; i < study->factors; i++) {
        lse_factor *factor = (lse_factor *)&study->factor[i];
        if (factor->kind == LSE_CONTINUOUS)
            continue;
        if (!sort_levels(&whole->arena, factor, &whole->factor[i]))
            return LSE_NO_MEMORY(error);
        factor->low = whole->factor[i].sorted[0];
        factor->high = whole->factor[i].sorted[factor->levels - 1];
    }
    return true;
}

bool lse_index_entries(lse_whole_study *whole, lse_error *error) {
    const lse_study *study = &whole->study;
    size_t stride = study->cells ? 1 : 0;
    for (size_t i = study->entries; i-- > 0;) {
        whole->entry[i].stride = stride;
        stride *= study->entry[i].rows;
        if (!lse_rows_are_levels(study, &study->entry[i]) &&
            !(whole->entry[i].order = lse_entry_order(whole, &study->entry[i])))
            return LSE_NO_MEMORY(error);
    }
    return true;
}

typedef struct {
    const lse_factor *factor;
    const char *name;
} name_search;

static bool is_named(const void *wanted, size_t index) {
    const name_search *search = wanted;
    return lse_name_same(search->factor[index].name, search->name);
}

size_t lse_factor_find(const lse_study *study, const char *name) {
    return lse_set_find(&lse_whole(study)->names, lse_word_hash(name), is_named,
                        &(name_search){study->factor, name});
}

size_t lse_response_find(const lse_study *study, const char *name) {
    for (size_t r = 0; r < study->responses; r++)
        if (lse_name_same(study->response[r].name, name))
            return r;
    return LSE_NONE;
}

size_t lse_block_find(const lse_study *study, const char *name) {
    for (size_t b = 0; b < study->blocks; b++)
        if (lse_name_same(study->block[b], name))
            return b;
    return LSE_NONE;
}

bool lse_name_is_taken(const lse_study *study, const char *name) {
    return lse_factor_find(study, name) != LSE_NONE || lse_response_find(study, name) != LSE_NONE ||
           lse_block_find(study, name) != LSE_NONE;
}
