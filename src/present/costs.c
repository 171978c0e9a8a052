#include "present/costs.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_NAMED = 2 };

lse_spending present_spending(const present_subject *of) {
    lse_spending *found = lse_spending_of(of->study, of->rows, NULL), copy = {0};
    of->scratch->failed |= !found;
    if (!found)
        return copy;
    copy = *found;
    copy.of_row = lse_arena_copy(of->scratch, copy.of_row, of->rows->count, sizeof(double));
    copy.order = lse_arena_copy(of->scratch, copy.order, copy.runs, sizeof(size_t));
    copy.by_then =
        lse_arena_copy(of->scratch, copy.by_then, of->rows->measurements + 1, sizeof(double));
    lse_spending_free(found);
    return of->scratch->failed ? (lse_spending){0} : copy;
}

const char *present_cost_number(double cost, char buffer[LSE_NUMBER_SIZE]) {
    snprintf(buffer, LSE_NUMBER_SIZE, cost < 1000 ? "%.4g" : "%.0f", cost);
    return buffer;
}

const char *present_cost(const lse_study *study, double cost, char buffer[PRESENT_LABEL_SIZE]) {
    return present_with_unit(present_cost_number(cost, (char[LSE_NUMBER_SIZE]){0}),
                             study->costs.unit, buffer);
}

const char *present_changes(const lse_study *study, const double *before, const double *setting,
                            char buffer[LSE_MESSAGE_SIZE]) {
    const lse_costs *costs = &study->costs;
    char value[LSE_NUMBER_SIZE];
    buffer[0] = '\0';
    for (const lse_slow *slow = costs->slow; slow < costs->slow + costs->slow_count; slow++)
        for (size_t f = slow->first_factor; f < slow->first_factor + slow->factors; f++) {
            const lse_factor *factor = &study->factor[f];
            if (lse_slow_moves(study, &(lse_slow){f, 1, slow->cost}, before, setting))
                present_append(buffer, LSE_MESSAGE_SIZE, "%s%s to %s%s%s", *buffer ? ", " : "",
                               factor->name, lse_value_format(study, f, setting[f], value),
                               present_gap(factor->unit), factor->unit);
        }
    return buffer;
}

/* "chamber or lot", unless they are many. */
static const char *slow_names(const lse_study *study, char buffer[PRESENT_LABEL_SIZE]) {
    const lse_costs *costs = &study->costs;
    size_t named = 0;
    buffer[0] = '\0';
    for (const lse_slow *slow = costs->slow; slow < costs->slow + costs->slow_count; slow++)
        for (size_t f = slow->first_factor; f < slow->first_factor + slow->factors; f++)
            present_append(buffer, PRESENT_LABEL_SIZE, "%s%s", named++ ? " or " : "",
                           study->factor[f].name);
    return named > MOST_NAMED ? "a slow factor" : buffer;
}

const char *present_spent(const lse_study *study, const lse_spending *spending,
                          char buffer[LSE_MESSAGE_SIZE]) {
    char cost[PRESENT_LABEL_SIZE];
    buffer[0] = '\0';
    present_append(buffer, LSE_MESSAGE_SIZE, "Spent %s",
                   present_cost(study, spending->spent, cost));
    if (spending->changes)
        present_append(buffer, LSE_MESSAGE_SIZE, ", of which %s on %zu change%s",
                       present_cost(study, spending->changing, cost), spending->changes,
                       lse_plural(spending->changes));
    present_append(buffer, LSE_MESSAGE_SIZE, ".");
    if (spending->reserved > 0)
        present_append(buffer, LSE_MESSAGE_SIZE, " The pending runs will add %s.",
                       present_cost(study, spending->reserved, cost));
    return buffer;
}

const char *present_drift_risk(const present_subject *of, char buffer[LSE_MESSAGE_SIZE]) {
    char names[PRESENT_LABEL_SIZE], setting[PRESENT_LABEL_SIZE];
    buffer[0] = '\0';
    if (!of->study->costs.slow_count || !of->verdicts || !of->verdicts->counts.reliable)
        return buffer;
    lse_spending spending = present_spending(of);
    for (size_t i = 0; !*buffer && spending.changes && !spending.returned && i < spending.runs;
         i++) {
        const lse_row *row = &of->rows->row[spending.order[i]];
        if (row->status == LSE_ROW_OK)
            present_append(buffer, LSE_MESSAGE_SIZE,
                           "No run has gone back to an earlier value of %s, so a drift would pass "
                           "for its effect. Before you rely on the verdicts, repeat the run at %s.",
                           slow_names(of->study, names),
                           lse_setting_describe(of->study, row->setting, 0, of->study->factors,
                                                setting, sizeof setting));
    }
    return buffer;
}

const char *present_stay(const lse_study *study, const lse_plan *plan,
                         char buffer[LSE_MESSAGE_SIZE]) {
    char names[PRESENT_LABEL_SIZE];
    buffer[0] = '\0';
    if (plan->stay && study->costs.slow_count)
        present_append(buffer, LSE_MESSAGE_SIZE, "%zu%s run%s before %s changes", plan->stay,
                       plan->stays_longer ? "+" : "",
                       plan->stays_longer ? "s" : lse_plural(plan->stay), slow_names(study, names));
    return buffer;
}

static void append_changes(const lse_study *study, const double *before, const lse_plan *plan,
                           char buffer[LSE_MESSAGE_SIZE]) {
    char text[LSE_MESSAGE_SIZE];
    size_t changes = 0;
    const double *last = before;
    for (size_t i = 0; i < plan->count; last = plan->suggestion[i++].setting)
        changes += lse_change_cost(study, last, plan->suggestion[i].setting) > 0;
    if (changes > MOST_NAMED)
        present_append(buffer, LSE_MESSAGE_SIZE, ", with %zu changes", changes);
    for (size_t i = 0, named = 0; changes <= MOST_NAMED && i < plan->count;
         before = plan->suggestion[i++].setting)
        if (*present_changes(study, before, plan->suggestion[i].setting, text))
            present_append(buffer, LSE_MESSAGE_SIZE, "%s %s",
                           named++ ? ", then" : ", with changing", text);
}

const char *present_plan_cost(const lse_study *study, const double *before, const lse_plan *plan,
                              char buffer[LSE_MESSAGE_SIZE]) {
    char text[LSE_MESSAGE_SIZE];
    size_t repeats = 0;
    buffer[0] = '\0';
    if (plan->count == 1)
        present_append(buffer, LSE_MESSAGE_SIZE, "This run costs ");
    else
        present_append(buffer, LSE_MESSAGE_SIZE, "These %zu runs cost ", plan->count);
    present_append(buffer, LSE_MESSAGE_SIZE, "%s", present_cost(study, plan->cost, text));
    append_changes(study, before, plan, buffer);
    present_append(buffer, LSE_MESSAGE_SIZE, ".");
    if (plan->count == 1 && *present_stay(study, plan, text))
        present_append(buffer, LSE_MESSAGE_SIZE, " Worth making: %s.", text);
    for (size_t i = 0; i < plan->count; i++)
        repeats += plan->suggestion[i].for_drift;
    if (repeats)
        present_append(buffer, LSE_MESSAGE_SIZE, " %s an earlier run, to show any drift.",
                       plan->count == 1 ? "It repeats"
                       : repeats == 1   ? "One repeats"
                                        : "Each return begins with");
    return buffer;
}

present_clock present_clock_of(const present_subject *of, bool by_cost) {
    present_clock clock = {{"measurements", .whole = true}, NULL};
    if (by_cost)
        clock =
            (present_clock){{"spent", .unit = of->study->costs.unit}, present_spending(of).by_then};
    clock.axis.high = present_clock_at(&clock, of->rows->measurements);
    return clock;
}
