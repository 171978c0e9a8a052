/* The key `constraints`, and the grid of the designs that it leaves. */
#include "study/file/sections.h"

#include "base/number.h"
#include "study/combinations.h"
#include "study/constraints.h"
#include "study/file/relation.h"

#include <math.h>

/* Designs times the factors from the first tied one to the last: bounds the memory. */
enum { MOST_LEVELS = 30 * LSE_MAX_CELLS };

static bool parse_all(lse_loader *load, const lse_node *list, const lse_node **source) {
    lse_study *study = load->study;
    size_t items = 0, tied = 0;
    const lse_node *item = lse_node_items(list, &items);
    lse_constraint *constraint = LSE_TAKE(&load->whole->arena, lse_constraint, LSE_MAX_CONSTRAINTS);
    if (!(study->constraint = constraint))
        return LSE_NO_MEMORY(load->error);
    for (size_t i = 0; i < items; i++) {
        const char *text = "";
        size_t first = study->constraints;
        if (!lse_node_text(&item[i], &text, load->error))
            return false;
        if (!lse_relation_parse(study, lse_load_keep(load, text), constraint, &study->constraints,
                                &load->whole->arena, load->error)) {
            lse_error_prefix(load->error, "the constraint '%.200s': ", text);
            return LSE_BLAME(&item[i], load->error);
        }
        while (first < study->constraints)
            source[first++] = &item[i];
    }
    for (size_t f = 0; f < study->design_factors; f++)
        tied += lse_factor_is_tied(study, f);
    return tied <= LSE_MAX_CONSTRAINTS ||
           LSE_REFUSE(list, load->error, "the constraints tie too many factors: the limit is %d",
                      LSE_MAX_CONSTRAINTS);
}

/* The entries from the first that is tied to the last. */
static lse_combinations tied_entries(const lse_study *study) {
    size_t first = 0, last = study->design_factors - 1;
    while (!lse_factor_is_tied(study, first))
        first++;
    while (!lse_factor_is_tied(study, last))
        last--;
    first = study->factor[first].entry;
    return (lse_combinations){.entry = &study->entry[first],
                              .entries = study->factor[last].entry - first + 1};
}

static bool is_listed(const lse_study *study) {
    return lse_load_combinations(study, 0, study->design_entries) > 0;
}

/* Fails, with the reason, if the study's constraints so far leave no design that can be found. */
static bool leaves_a_design(lse_loader *load, const lse_node *node) {
    const lse_study *study = load->study;
    const lse_constraint *last = &study->constraint[study->constraints - 1];
    LSE_SCRATCH(arena);
    lse_ties ties;
    lse_combinations one = tied_entries(study);
    if (!lse_ties_make(&ties, study, NULL, &arena))
        return LSE_NO_MEMORY(load->error);
    double anywhere[LSE_MAX_CONSTRAINTS];
    for (size_t i = 0; i < ties.count; i++)
        anywhere[i] = ties.polytope.side[i].low;
    lse_polytope_side reach = lse_ties_reach(&ties, last);
    double miss = fmax(reach.low - last->high, last->low - reach.high);
    if (miss > last->rounding)
        return LSE_REFUSE(node, load->error,
                          "the constraint '%.200s' leaves no design: the nearest misses it by %g; "
                          "correct it, or widen the factors' ranges",
                          last->text, miss);
    if (!lse_polytope_project(&ties.polytope, ties.range, anywhere))
        return LSE_REFUSE(
            node, load->error,
            "the constraint '%.200s' leaves no design together with %s; loosen one", last->text,
            study->constraints > 1 && last[-1].text == last->text ? "its other end and the rest"
                                                                  : "those before it");
    if (lse_ties_check(&ties, NULL))
        return true;
    if (is_listed(study) && !lse_combinations_find(study, &one))
        return LSE_NO_MEMORY(load->error);
    return one.found ||
           LSE_REFUSE(node, load->error,
                      "the constraint '%.200s' leaves no design that could be found in the "
                      "factors' steps; choose levels or resolutions that add up%s",
                      last->text,
                      last->low == last->high ? ", or allow a range, as in 99 <= a + b <= 101"
                                              : "");
}

/* Where they leave none, the constraint to blame is the first that does so with those before it. */
static bool check_designs(lse_loader *load, const lse_node *const *source) {
    lse_study *study = load->study;
    size_t fine = 0, faulty = study->constraints;
    if (leaves_a_design(load, source[faulty - 1]))
        return true;
    while (faulty - fine > 1) {
        study->constraints = (fine + faulty) / 2;
        *(leaves_a_design(load, source[study->constraints - 1]) ? &fine : &faulty) =
            study->constraints;
    }
    return false;
}

static bool join_entries(lse_loader *load, lse_combinations *tied, size_t width) {
    lse_study *study = load->study;
    lse_arena *arena = &load->whole->arena;
    size_t first = (size_t)(tied->entry - study->entry), gone = tied->entries - 1;
    load->whole->written = lse_arena_copy(arena, study->entry, study->entries, sizeof(lse_entry));
    tied->level = LSE_TAKE(arena, uint32_t, (tied->found * width));
    if (arena->failed || !lse_combinations_find(study, tied))
        return LSE_NO_MEMORY(load->error);
    load->entry[first] = (lse_entry){tied->entry->first_factor, width, tied->found, tied->level};
    study->entries -= gone;
    study->design_entries -= gone;
    for (size_t e = first + 1; e < study->entries; e++) {
        load->entry[e] = load->entry[e + gone];
        load->entry_node[e] = load->entry_node[e + gone];
        load->entry_weights[e] = load->entry_weights[e + gone];
    }
    for (size_t e = first; e < study->entries; e++)
        for (size_t i = 0; i < load->entry[e].factors; i++)
            load->factor[load->entry[e].first_factor + i].entry = e;
    return true;
}

static void count_cells(lse_study *study) {
    double designs = lse_load_combinations(study, 0, study->design_entries);
    study->designs = designs <= LSE_MAX_CELLS ? (size_t)designs : 0;
    study->cells = study->designs * study->environments;
}

/* A search needs no grid, and goes without one that would be too large. */
static bool make_grid(lse_loader *load, const lse_node *list) {
    lse_study *study = load->study;
    lse_combinations tied = tied_entries(study);
    size_t first = (size_t)(tied.entry - study->entry), end = first + tied.entries;
    const lse_entry *last = &study->entry[end - 1];
    size_t width = last->first_factor + last->factors - tied.entry->first_factor;
    double others =
        lse_load_combinations(study, 0, first) * lse_load_combinations(study, end, study->entries);
    tied.most = (size_t)(LSE_MAX_CELLS / others);
    if (!lse_combinations_find(study, &tied))
        return LSE_NO_MEMORY(load->error);
    if (tied.found > tied.most)
        return lse_study_has_goal(study) ||
               LSE_REFUSE(list, load->error,
                          "too many cells (designs that keep to the constraints, times "
                          "environments): the limit is %s; use fewer levels",
                          LSE_COUNT_TEXT(LSE_MAX_CELLS));
    if (tied.gave_up || tied.found * width > MOST_LEVELS)
        return lse_study_has_goal(study) ||
               LSE_REFUSE(list, load->error,
                          "there are too many combinations to try against the constraints; use "
                          "fewer levels, and list the factors that they tie next to each other");
    if ((double)tied.found < lse_load_combinations(study, first, end) &&
        !join_entries(load, &tied, width))
        return false;
    count_cells(study);
    return true;
}

bool lse_load_constraints(lse_loader *load) {
    lse_study *study = load->study;
    const lse_node *list = lse_node_get(load->root, "constraints"), *source[LSE_MAX_CONSTRAINTS];
    load->whole->written = study->entry;
    load->whole->written_entries = study->entries;
    study->environments =
        (size_t)lse_load_combinations(study, study->design_entries, study->entries);
    if (!lse_load_is_constrained(load)) {
        count_cells(study);
        return true;
    }
    return parse_all(load, list, source) && check_designs(load, source) &&
           (!is_listed(study) || make_grid(load, list));
}
