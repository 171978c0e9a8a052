#include "space/cost.h"

#include "log/runs.h"
#include "numeric/vector.h"
#include "study/space.h"

#include <math.h>

enum { MOST_REMEMBERED = 64 }; /* stays, among which a return is looked for */

bool lse_slow_moves(const lse_study *study, const lse_slow *slow, const double *before,
                    const double *setting) {
    for (size_t f = slow->first_factor; before && f < slow->first_factor + slow->factors; f++)
        if (before[f] != setting[f] &&
            lse_value_snap(study, f, before[f]) != lse_value_snap(study, f, setting[f]))
            return true;
    return false;
}

double lse_change_cost(const lse_study *study, const double *before, const double *setting) {
    double cost = 0;
    for (const lse_slow *slow = study->costs.slow;
         slow < study->costs.slow + study->costs.slow_count; slow++)
        cost += lse_slow_moves(study, slow, before, setting) ? slow->cost : 0;
    return cost;
}

double lse_run_cost(const lse_study *study, const double *before, const double *setting) {
    const lse_whole_study *whole = lse_whole(study);
    double cost = study->costs.run + lse_change_cost(study, before, setting);
    for (size_t e = 0; study->costs.by_level && e < whole->written_entries; e++) {
        const lse_entry *entry = &whole->written[e];
        const lse_row_costs *own = &whole->row_costs[e];
        if (own->cost)
            cost += own->cost[lse_nearest_row_of(study, entry, own->order,
                                                 setting + entry->first_factor)];
    }
    return cost;
}

double lse_setting_price(const lse_study *study, const double *setting) {
    return fmax(lse_run_cost(study, NULL, setting) / lse_whole(study)->cheapest, 1);
}

double lse_cell_price(const lse_study *study, size_t cell) {
    if (!study->costs.by_level)
        return 1;
    double setting[LSE_MAX_FACTORS];
    lse_cell_setting(study, cell, setting);
    return lse_setting_price(study, setting);
}

double lse_as_price(const lse_study *study, double cost) {
    return cost / lse_whole(study)->cheapest;
}

const double *lse_run_before(const lse_rows *rows) {
    const lse_row *last = NULL;
    for (const lse_row *row = rows->row; row < rows->row + rows->count; row++)
        if (row->status != LSE_ROW_EXCLUDED && (!last || row->run >= last->run))
            last = row;
    return last ? last->setting : NULL;
}

static bool was_visited(const lse_study *study, const double *const *left, size_t count,
                        const double *setting) {
    for (size_t i = 0; i < count; i++)
        if (lse_change_cost(study, left[i], setting) == 0)
            return true;
    return false;
}

/* A pending run follows whatever stands before it. One that was made follows the last that was. */
static void add_up(const lse_study *study, const lse_rows *rows, lse_spending *spending,
                   double *of_row) {
    const double *before = NULL, *left[MOST_REMEMBERED];
    for (size_t i = 0; i < spending->runs; i++) {
        const lse_row *row = &rows->row[spending->order[i]];
        bool made = row->status != LSE_ROW_PENDING;
        double cost = lse_run_cost(study, made ? spending->last : before, row->setting);
        double change = made ? lse_change_cost(study, spending->last, row->setting) : 0;
        of_row[spending->order[i]] = cost;
        *(made ? &spending->spent : &spending->reserved) += cost;
        spending->changing += change;
        if (change > 0) {
            left[spending->changes++ % MOST_REMEMBERED] = spending->last;
            spending->returned =
                spending->returned ||
                was_visited(study, left, lse_least(spending->changes, MOST_REMEMBERED),
                            row->setting);
        }
        before = row->setting;
        spending->last = made ? before : spending->last;
    }
}

lse_spending *lse_spending_of(const lse_study *study, const lse_rows *rows, lse_error *error) {
    lse_arena arena = {0};
    size_t *order = LSE_TAKE(&arena, size_t, rows->count);
    double *of_row = LSE_TAKE(&arena, double, rows->count);
    double *by_then = LSE_TAKE(&arena, double, rows->measurements + 1), total = 0;
    lse_spending spending = {.of_row = of_row, .order = order, .by_then = by_then};
    if (order && of_row && by_then) {
        for (size_t i = 0; i < rows->count; i++)
            if (rows->row[i].status != LSE_ROW_EXCLUDED)
                order[spending.runs++] = i;
        lse_sort_by_run(order, spending.runs, rows->row);
        add_up(study, rows, &spending, of_row);
        for (size_t i = 0, seen = 0; i < rows->count; i++) {
            total += rows->row[i].status == LSE_ROW_PENDING ? 0 : of_row[i];
            if (rows->row[i].status == LSE_ROW_OK)
                by_then[++seen] = total;
        }
    }
    return lse_result_new(&spending, sizeof spending, true, &arena, error);
}

void lse_spending_free(lse_spending *spending) {
    lse_result_free(spending);
}
