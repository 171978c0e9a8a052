#include "present/designs.h"

#include "base/sort.h"

#include <math.h>

const lse_class present_classes[PRESENT_CLASSES] = {LSE_RELIABLE, LSE_UNDECIDED, LSE_UNRELIABLE};
const char *const present_tile_sign[PRESENT_TILES] = {"", "H", "+", "U", "L"};
const char *const present_tile_name[PRESENT_TILES] = {"", "H reliable", "+ some reliable, not all",
                                                      "U undecided", "L unreliable"};

size_t present_class_count(lse_counts counts, lse_class verdict) {
    return verdict == LSE_RELIABLE    ? counts.reliable
           : verdict == LSE_UNDECIDED ? counts.undecided
                                      : counts.unreliable;
}

const char *present_class_name(lse_class verdict) {
    return verdict == LSE_RELIABLE    ? "reliable"
           : verdict == LSE_UNDECIDED ? "undecided"
                                      : "unreliable";
}

static int class_place(lse_class verdict, lse_class first) {
    return verdict == LSE_UNRELIABLE ? 2 : verdict != first;
}

typedef struct {
    const lse_verdict *verdict;
    const lse_outlook *outlook;
    lse_class first;
} ranking;

static int by_promise(size_t i, size_t j, const void *context) {
    const ranking *by = context;
    const lse_verdict *a = &by->verdict[i], *b = &by->verdict[j];
    int order = class_place(a->verdict, by->first) - class_place(b->verdict, by->first);
    if (!order && by->outlook)
        order = lse_compare((double)by->outlook[i].rank, (double)by->outlook[j].rank);
    if (!order && by->outlook)
        order = lse_compare(by->outlook[j].p_reliable, by->outlook[i].p_reliable);
    return order ? order : lse_compare(b->lower + b->upper, a->lower + a->upper);
}

void present_sort_designs(const present_subject *of, lse_class first, size_t *designs,
                          size_t count) {
    lse_sort(designs, count, by_promise, &(ranking){of->verdicts->design, of->outlooks, first});
}

size_t *present_by_promise(const present_subject *of) {
    size_t *order = lse_indices(of->study->designs, of->scratch);
    present_sort_designs(of, LSE_RELIABLE, order, order ? of->study->designs : 0);
    return order;
}

size_t present_foremost(const present_subject *of) {
    if (of->answer && of->answer->design != LSE_NONE)
        return of->answer->design;
    ranking by = {of->verdicts->design, of->outlooks, LSE_RELIABLE};
    size_t first = 0;
    for (size_t d = 1; d < of->study->designs; d++)
        first = by_promise(d, first, &by) < 0 ? d : first;
    return first;
}

static int column_within(double value, int width, int least, int most) {
    return (int)fmax(fmin(round(value * (width - 1)), most), least);
}

present_bar present_bounds_bar(const lse_verdict *verdict, double alpha, int width) {
    int line = column_within(alpha, width, 1, width - 2);
    int least = verdict->verdict == LSE_RELIABLE ? line + 1 : 0;
    int most = verdict->verdict == LSE_UNRELIABLE ? line - 1 : width - 1;
    bool open = verdict->verdict == LSE_UNDECIDED;
    return (present_bar){column_within(verdict->lower, width, least, open ? line : most),
                         column_within(verdict->upper, width, open ? line : least, most), line};
}

static int by_levels(size_t a, size_t b, const void *context) {
    const lse_factor *factor = context;
    return lse_compare((double)factor[b].levels, (double)factor[a].levels);
}

size_t present_map_factors(const lse_study *study, size_t factors[LSE_MAX_FACTORS]) {
    size_t varied = 0;
    for (size_t f = 0; f < study->design_factors; f++)
        varied += study->factor[factors[f] = f].levels > 1;
    lse_sort(factors, study->design_factors, by_levels, study->factor);
    return varied;
}

void present_map_orient(const lse_study *study, size_t factor[2]) {
    size_t first = factor[0];
    if (study->factor[first].labels) {
        factor[0] = factor[1];
        factor[1] = first;
    }
}

size_t present_map_slot(const lse_study *study, const present_slots *side, size_t design) {
    return side->slot
               ? side->slot[lse_cell_level(study, design * study->environments, side->factor)]
               : 0;
}

static present_tile with_design(present_tile tile, lse_class verdict) {
    present_tile own = verdict == LSE_RELIABLE    ? PRESENT_ALL_H
                       : verdict == LSE_UNDECIDED ? PRESENT_SOME_U
                                                  : PRESENT_ALL_L;
    if (tile == PRESENT_NO_DESIGN || tile == own)
        return own;
    return tile <= PRESENT_SOME_H || own == PRESENT_ALL_H ? PRESENT_SOME_H : PRESENT_SOME_U;
}

static bool is_held(const lse_study *study, size_t design, const double *held) {
    for (size_t f = 0; f < study->design_factors; f++)
        if (!isnan(held[f]) &&
            present_cell_value(study, design * study->environments, f) != held[f])
            return false;
    return true;
}

present_map present_map_of(const present_subject *of, const size_t factor[2], const size_t most[2],
                           const double *held) {
    const lse_study *study = of->study;
    const lse_verdict *verdict = of->verdicts->design;
    present_map map = {0};
    for (int k = 0; k < 2; k++)
        map.side[k] =
            factor[k] == LSE_NONE
                ? (present_slots){LSE_NONE, .count = 1}
                : present_level_slots(of, factor[k], most[k],
                                      k == PRESENT_UP && !study->factor[factor[k]].labels);
    size_t columns = map.side[PRESENT_ACROSS].count, tiles = columns * map.side[PRESENT_UP].count;
    map.kind = LSE_TAKE(of->scratch, uint8_t, tiles);
    map.design = LSE_TAKE(of->scratch, size_t, tiles);
    for (size_t d = 0; !of->scratch->failed && d < study->designs; d++) {
        if (!is_held(study, d, held))
            continue;
        size_t at = present_map_slot(study, &map.side[PRESENT_UP], d) * columns +
                    present_map_slot(study, &map.side[PRESENT_ACROSS], d);
        bool first = map.kind[at] == PRESENT_NO_DESIGN;
        if (first || class_place(verdict[d].verdict, LSE_RELIABLE) <
                         class_place(verdict[map.design[at]].verdict, LSE_RELIABLE))
            map.design[at] = d;
        map.used += first;
        map.kind[at] = (uint8_t)with_design(map.kind[at], verdict[d].verdict);
    }
    return map;
}
