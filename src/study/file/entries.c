/* The lists `design` and `environment`: their factors and entries. */
#include "study/file/sections.h"

#include "base/number.h"
#include "base/words.h"

static bool load_entry(lse_loader *load, const lse_node *node, bool environment) {
    static const char *const keys[] = {
        "name",       "from",    "to",         "steps",       "values",
        "unit",       "log",     "resolution", "table",       "columns",
        "categories", "weights", "weight",     "samples",     "column",
        "encoding",   "time",    "max_gap",    "tolerance",   "distribution",
        "sheet",      "goal",    "cost",       "change_cost", NULL};
    lse_study *study = load->study;
    load->entry_node[study->entries] = node;
    load->entry[study->entries++].first_factor = study->factors;
    if (!lse_node_keys(node, environment ? "an entry of environment" : "an entry of design", keys,
                       load->error) ||
        (!environment &&
         !lse_node_without(node, LSE_WORDS("weights", "weight", "samples"),
                           "applies only to an environment; remove it, or move this entry there",
                           load->error)))
        return false;
    if (environment &&
        !lse_node_without(node, LSE_WORDS("tolerance", "distribution", "goal"),
                          "applies only to a design factor; an environment varies by its levels "
                          "and weights",
                          load->error))
        return false;
    if (!lse_node_get(node, "samples") &&
        !lse_node_without(node,
                          lse_node_get(node, "table")
                              ? LSE_WORDS("column", "time", "max_gap")
                              : LSE_WORDS("column", "time", "max_gap", "encoding", "sheet"),
                          "describes a file of samples, and this entry has none; remove it",
                          load->error))
        return false;
    return (lse_node_get(node, "table") ? lse_load_table_entry : lse_load_named_entry)(load,
                                                                                       node) &&
           lse_load_tolerances(load, node) && lse_load_factor_goal(load, node) &&
           lse_load_entry_costs(load, node);
}

static bool count_factors(lse_loader *load, const lse_node *list, size_t *count) {
    if (list && list->kind != LSE_LIST)
        return LSE_REFUSE(
            list, load->error,
            "%s must be a list; start each entry on its own line with a dash, as in - "
            "{name: x, values: [1, 2]}",
            list->key);
    for (size_t i = 0; list && i < list->children; i++) {
        const lse_node *columns = lse_node_get(&list->child[i], "columns");
        *count += columns && columns->children ? columns->children : 1;
        if (*count > LSE_MAX_FACTORS)
            return LSE_REFUSE(&list->child[i], load->error, "too many factors: the limit is %s",
                              LSE_COUNT_TEXT(LSE_MAX_FACTORS));
    }
    return true;
}

static bool make_room(lse_loader *load, size_t factors) {
    lse_whole_study *whole = load->whole;
    whole->study.factor = load->factor = LSE_TAKE(&whole->arena, lse_factor, factors);
    whole->study.entry = load->entry = LSE_TAKE(&whole->arena, lse_entry, factors);
    whole->factor = LSE_TAKE(&whole->arena, lse_factor_index, factors);
    whole->entry = LSE_TAKE(&whole->arena, lse_entry_index, factors);
    whole->row_costs = LSE_TAKE(&whole->arena, lse_row_costs, factors);
    whole->study.costs.slow = load->slow = LSE_TAKE(&whole->arena, lse_slow, factors);
    load->entry_node = lse_arena_take(&load->scratch, factors, sizeof(void *));
    load->entry_weights = LSE_TAKE(&load->scratch, const double *, factors);
    return !(whole->arena.failed || load->scratch.failed) || LSE_NO_MEMORY(load->error);
}

bool lse_load_entries(lse_loader *load) {
    lse_study *study = load->study;
    const lse_node *design = lse_node_get(load->root, "design");
    const lse_node *environment = lse_node_get(load->root, "environment");
    size_t factors = 0;
    if (!count_factors(load, design, &factors) || !count_factors(load, environment, &factors))
        return false;
    if (!design || !design->children)
        return LSE_REFUSE(design ? design : load->root, load->error,
                          "design is missing; list what you control under it, as in - {name: x, "
                          "from: 0, to: 1, steps: 11}");
    if (!make_room(load, factors))
        return false;
    study->design_entries = design->children;
    for (size_t i = 0; i < design->children; i++)
        if (!load_entry(load, &design->child[i], false))
            return false;
    study->design_factors = study->factors;
    for (size_t i = 0; environment && i < environment->children; i++)
        if (!load_entry(load, &environment->child[i], true))
            return false;
    return true;
}
