/* From cells to settings and back. */
#include "base/sort.h"
#include "study/space.h"

#include <float.h>
#include <math.h>

size_t lse_cell_level(const lse_study *study, size_t cell, size_t factor) {
    size_t number = study->factor[factor].entry;
    const lse_entry *entry = &study->entry[number];
    size_t row = cell / lse_whole(study)->entry[number].stride % entry->rows;
    return entry->level[row * entry->factors + factor - entry->first_factor];
}

void lse_cell_setting(const lse_study *study, size_t cell, double *setting) {
    for (size_t i = 0; i < study->factors; i++)
        setting[i] = study->factor[i].values[lse_cell_level(study, cell, i)];
}

double lse_factor_scale(const lse_factor *factor, double value) {
    return factor->log ? log(fmax(value, DBL_TRUE_MIN)) : value;
}

static double distance(const lse_factor *factor, double a, double b) {
    return a == b ? 0 : fabs(lse_factor_scale(factor, a) - lse_factor_scale(factor, b));
}

double lse_factor_span(const lse_factor *factor) {
    if (factor->low < factor->high)
        return distance(factor, factor->low, factor->high);
    return factor->log || factor->low == 0 ? 1 : fabs(factor->low);
}

double lse_factor_to_unit(const lse_factor *factor, double value) {
    return (lse_factor_scale(factor, value) - lse_factor_scale(factor, factor->low)) /
           lse_factor_span(factor);
}

double lse_factor_from_unit(const lse_factor *factor, double share) {
    return factor->log ? factor->low * pow(factor->high / factor->low, share)
                       : factor->low * (1 - share) + factor->high * share;
}

double lse_factor_unit_slope(const lse_factor *factor, double value) {
    return factor->log ? value * log(factor->high / factor->low) : factor->high - factor->low;
}

double lse_distance_outside(const lse_factor *factor, double value) {
    return distance(factor, value, fmin(fmax(value, factor->low), factor->high));
}

size_t lse_nearest_place(const lse_study *study, size_t factor, double value) {
    const lse_factor *f = &study->factor[factor];
    const double *sorted = lse_whole(study)->factor[factor].sorted;
    size_t high = f->levels > 1;
    LSE_BISECT(high, f->levels - 1, at, sorted[at] <= value);
    size_t low = high - (high > 0);
    if (value <= sorted[low] || value >= sorted[high])
        return value <= sorted[low] ? low : high;
    return distance(f, value, sorted[high]) < distance(f, value, sorted[low]) ? high : low;
}

size_t lse_nearest_level(const lse_study *study, size_t factor, double value) {
    size_t place = lse_nearest_place(study, factor, value);
    const size_t *level_at = lse_whole(study)->factor[factor].level_at;
    return level_at ? level_at[place] : place;
}

size_t lse_design_place(const lse_study *study, size_t design, size_t factor) {
    size_t level = lse_cell_level(study, design * study->environments, factor);
    return lse_whole(study)->factor[factor].level_at
               ? lse_nearest_place(study, factor, study->factor[factor].values[level])
               : level;
}

double lse_level_gap(const lse_study *study, size_t factor, size_t place) {
    const lse_factor *f = &study->factor[factor];
    const double *sorted = lse_whole(study)->factor[factor].sorted;
    if (f->levels == 1)
        return lse_factor_span(f) / 10;
    double below = place > 0 ? distance(f, sorted[place - 1], sorted[place]) : INFINITY;
    double above = place + 1 < f->levels ? distance(f, sorted[place], sorted[place + 1]) : INFINITY;
    return fmin(below, above);
}

double lse_value_snap(const lse_study *study, size_t factor, double value) {
    const lse_factor *f = &study->factor[factor];
    if (f->kind != LSE_LEVELS)
        return value;
    size_t place = lse_nearest_place(study, factor, value);
    double level = lse_whole(study)->factor[factor].sorted[place];
    if (value == level || isnan(value))
        return value;
    /* A shade over a hundredth, so that 5.01 among whole levels does not hang on rounding. */
    return distance(f, value, level) <= 0.01000001 * lse_level_gap(study, factor, place) ? level
                                                                                         : value;
}

/* The sorted rows of an entry form a tree: those that share their first values lie together. */
typedef struct {
    const lse_entry *entry;
    const lse_factor *factor;
    const size_t *order;
    const double *wanted;
    size_t best;
    double least;
} row_search;

static double value_at(const row_search *search, size_t place, size_t depth) {
    const uint32_t *level = search->entry->level + search->order[place] * search->entry->factors;
    return search->factor[depth].values[level[depth]];
}

/* The first place from `begin` whose value is above the bound, or with `past` false not below it.
 */
static size_t bisect(const row_search *search, size_t begin, size_t end, size_t depth, double bound,
                     bool past) {
    LSE_BISECT(begin, end, at,
               past ? value_at(search, at, depth) <= bound : value_at(search, at, depth) < bound);
    return begin;
}

/* Squared, as a share of the range. Another category is further than any number in range. */
static double cost_at(const row_search *search, size_t place, size_t depth) {
    const lse_factor *factor = &search->factor[depth];
    double value = value_at(search, place, depth), wanted = search->wanted[depth];
    if (factor->kind == LSE_CATEGORY)
        return value == wanted ? 0 : (double)search->entry->factors;
    double share = distance(factor, value, wanted) / lse_factor_span(factor);
    return fmin(share * share, 1e100);
}

/* Visits the branches outwards from the wanted value, while they can still beat the best row. */
static void descend(row_search *search, size_t begin, size_t end, size_t depth, double cost) {
    if (depth == search->entry->factors) {
        search->best = search->order[begin];
        search->least = cost;
        return;
    }
    size_t up = bisect(search, begin, end, depth, search->wanted[depth], false), down = up;
    for (;;) {
        double below = down > begin ? cost + cost_at(search, down - 1, depth) : INFINITY;
        double above = up < end ? cost + cost_at(search, up, depth) : INFINITY;
        if (fmin(below, above) >= search->least)
            return;
        if (above <= below) {
            size_t first = up++;
            double value = value_at(search, first, depth);
            if (up < end && value_at(search, up, depth) == value)
                up = bisect(search, up, end, depth, value, true);
            descend(search, first, up, depth + 1, above);
        } else {
            size_t last = down--;
            double value = value_at(search, down, depth);
            if (down > begin && value_at(search, down - 1, depth) == value)
                down = bisect(search, begin, down, depth, value, false);
            descend(search, down, last, depth + 1, below);
        }
    }
}

size_t lse_nearest_row_of(const lse_study *study, const lse_entry *entry, const size_t *order,
                          const double *values) {
    if (lse_rows_are_levels(study, entry))
        return lse_nearest_level(study, entry->first_factor, values[0]);
    row_search search = {entry, study->factor + entry->first_factor, order, values, 0, INFINITY};
    descend(&search, 0, entry->rows, 0, 0);
    return search.best;
}

size_t lse_nearest_row(const lse_study *study, size_t entry, const double *values) {
    return lse_nearest_row_of(study, &study->entry[entry], lse_whole(study)->entry[entry].order,
                              values);
}

size_t lse_setting_cell(const lse_study *study, const double *setting, bool *exact) {
    size_t cell = study->cells ? 0 : LSE_NONE;
    bool same = study->cells > 0;
    for (size_t i = 0; study->cells && i < study->entries; i++) {
        const lse_entry *entry = &study->entry[i];
        size_t first = entry->first_factor, row = lse_nearest_row(study, i, setting + first);
        cell = cell * entry->rows + row;
        for (size_t j = 0; exact && same && j < entry->factors; j++) {
            double level = lse_entry_value(study, entry, row, first + j);
            same = setting[first + j] == level ||
                   lse_value_snap(study, first + j, setting[first + j]) == level;
        }
    }
    if (exact)
        *exact = same;
    return cell;
}
