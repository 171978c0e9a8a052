/* The keys `cost`, `cost_unit` and `change_cost`: what runs take of the lab's time or money. */
#include "study/file/sections.h"

#include "table/dialect.h"

#include <math.h>

/* Beyond it, the sum over a long log could overflow or lose the small costs. */
static const double MOST_COST = 1e12;
/* Where a run is free, choices take it to cost this share of the least that is not. */
static const double FREE_RUN = 0.01;

bool lse_cost_check(double cost, lse_error *error) {
    return (cost >= 0 && cost <= MOST_COST) ||
           LSE_FAIL(error, LSE_BAD_INPUT, "a cost must lie between 0 and 1e12, not %g", cost);
}

static bool read_cost(const lse_node *node, double *cost, lse_error *error) {
    if (node && node->kind == LSE_SCALAR && lse_is_quantity(node->text))
        return LSE_REFUSE(
            node, error,
            "%s must be a plain number, not '%.40s'; give the unit of all costs once, "
            "as in cost_unit: h",
            node->key, node->text);
    return !node || (lse_node_number(node, cost, error) &&
                     (lse_cost_check(*cost, error) || LSE_BLAME(node, error)));
}

static bool load_level_costs(lse_loader *load, const lse_node *list) {
    size_t number = load->study->entries - 1, rows = load->entry[number].rows;
    const char *name = load->factor[load->entry[number].first_factor].name;
    if (!rows)
        return LSE_REFUSE(list, load->error,
                          "cost gives one number a level, and %s is continuous; give it steps or "
                          "values, or remove cost",
                          name);
    if (list->kind != LSE_LIST || list->children != rows)
        return LSE_REFUSE(
            list, load->error,
            "the cost of %s must be a list of %zu numbers, one a level; what it costs "
            "to change %s is change_cost",
            name, rows, name);
    double *cost = LSE_TAKE(&load->whole->arena, double, rows);
    if (!cost)
        return LSE_NO_MEMORY(load->error);
    for (size_t i = 0; i < rows; i++)
        if (!read_cost(&list->child[i], &cost[i], load->error))
            return false;
    load->whole->row_costs[number].cost = cost;
    return true;
}

static bool load_slow(lse_loader *load, const lse_node *node, size_t first, size_t factors) {
    lse_slow slow = {first, factors, 0};
    if (!read_cost(node, &slow.cost, load->error))
        return false;
    if (slow.cost > 0)
        load->slow[load->study->costs.slow_count++] = slow;
    return true;
}

bool lse_load_entry_costs(lse_loader *load, const lse_node *node) {
    const lse_node *levels = lse_node_get(node, "cost"),
                   *change = lse_node_get(node, "change_cost");
    const lse_entry *entry = &load->entry[load->study->entries - 1];
    size_t first = entry->first_factor;
    load->study->costs.stated |= levels || change;
    /* A table has read its own column. */
    if (levels && !load->whole->row_costs[load->study->entries - 1].cost &&
        !load_level_costs(load, levels))
        return false;
    if (!change || change->kind != LSE_MAP)
        return load_slow(load, change, first, entry->factors);
    bool ok = lse_load_check_by_factor(load, change);
    for (size_t f = first; ok && f < first + entry->factors; f++)
        ok = load_slow(load, lse_load_by_factor(change, &load->factor[f]), f, 1);
    return ok;
}

static double least_positive(double least, double cost) {
    return cost > 0 ? fmin(least, cost) : least;
}

bool lse_load_costs(lse_loader *load) {
    lse_whole_study *whole = load->whole;
    lse_costs *costs = &load->study->costs;
    const lse_node *run = lse_node_get(load->root, "cost");
    const lse_node *unit = lse_node_get(load->root, "cost_unit");
    costs->run = 1;
    costs->unit = "";
    costs->stated |= run || unit;
    if (!read_cost(run, &costs->run, load->error) ||
        !lse_node_text(unit, &costs->unit, load->error))
        return false;
    costs->unit = lse_load_keep(load, costs->unit);
    double cheapest = costs->run, smallest = INFINITY;
    for (size_t i = 0; i < costs->slow_count; i++)
        smallest = least_positive(smallest, costs->slow[i].cost);
    for (size_t e = 0; e < whole->written_entries; e++) {
        const lse_entry *entry = &whole->written[e];
        lse_row_costs *own = &whole->row_costs[e];
        if (!own->cost)
            continue;
        own->least = INFINITY;
        for (size_t row = 0; row < entry->rows; row++) {
            own->least = fmin(own->least, own->cost[row]);
            smallest = least_positive(smallest, own->cost[row]);
        }
        if (!(own->order = lse_entry_order(whole, entry)))
            return LSE_NO_MEMORY(load->error);
        cheapest += own->least;
        costs->by_level = true;
    }
    whole->cheapest = cheapest > 0 ? cheapest : FREE_RUN * smallest;
    return isfinite(whole->cheapest) ||
           LSE_REFUSE(run, load->error, "with cost: 0 nothing costs anything; remove it");
}
