/* `new --from`: proposals from a table of measurements. */
#include "cli/new/column.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_STEPS = 11, PROPOSED_CELLS = 100000 };
enum { DESIGN, ENVIRONMENT }; /* "ignore" comes last */

/* Columns that the log reads for itself. */
static bool is_remark(const lse_table *table, size_t column) {
    const char *name = lse_table_name(table, column);
    size_t factor = LSE_NONE;
    if (!strncasecmp(name, "d_", 2))
        lse_table_find(table, name + 2, "", &factor, NULL);
    return !*name || factor != LSE_NONE || !strcasecmp(name, "status") || !strcasecmp(name, "sd") ||
           !strcasecmp(name, "note");
}

static void name_after(const lse_table *table, size_t column, new_quantity *quantity) {
    snprintf(quantity->name, sizeof quantity->name, "%s", lse_table_name(table, column));
    snprintf(quantity->unit, sizeof quantity->unit, "%s", lse_table_unit(table, column));
}

/* Where a table's settings end, and its results may begin. */
typedef struct {
    size_t planned, scattered; /* columns with levels, and without; not the response's */
    size_t first_planned, last_planned;
} overview;

/* Also the names of samples, and remarks that most rows lack. */
static bool is_no_factor(const new_column *seen, const new_factor *factor) {
    bool names = !new_column_is_numeric(seen) &&
                 (!factor->count || (factor->count == seen->filled && seen->filled > 3));
    return names || factor->count == 1 || 2 * seen->filled < lse_table_rows(seen->table) ||
           new_column_is_bookkeeping(seen);
}

static overview look_over(const new_draft *draft, new_column *seen) {
    overview all = {.first_planned = LSE_NONE};
    for (size_t column = 0; column < lse_table_columns(draft->table); column++) {
        new_factor factor = {0};
        new_column_read(seen, column);
        if (column == draft->response_column || is_remark(draft->table, column) || !seen->filled)
            continue;
        new_origin origin = new_column_levels(seen, MOST_STEPS, &factor);
        if (is_no_factor(seen, &factor))
            continue;
        if (origin == NEW_SCATTERED) {
            all.scattered++;
        } else {
            all.first_planned = all.planned++ ? all.first_planned : column;
            all.last_planned = column;
        }
    }
    return all;
}

/* Results follow the settings, so a measured column that comes after the response, or after all the
 * levels of a table that has mostly levels, is taken for another. */
static bool is_result(const new_draft *draft, const overview *all, size_t column,
                      new_origin origin) {
    if (origin != NEW_SET && all->first_planned < draft->response_column &&
        draft->response_column < column)
        return true;
    return origin == NEW_SCATTERED && all->planned > all->scattered && column > all->last_planned;
}

static double cells_with(const new_draft *draft, const new_factor *factor) {
    double cells = (double)factor->count;
    for (size_t f = 0; f < draft->factors; f++)
        cells *= (double)draft->factor[f].count;
    return cells;
}

/* Adds the column, with the levels proposed for it, to `chosen` unless it is to be ignored. */
static bool ask_role(const new_draft *draft, const overview *all, const new_column *seen,
                     new_draft *chosen, lse_error *error) {
    new_factor factor = {0};
    name_after(draft->table, seen->index, &factor.quantity);
    double steps = pow(PROPOSED_CELLS, 1 / fmax((double)(all->planned + all->scattered), 1));
    new_origin origin = new_column_levels(
        seen, draft->has_goal ? 0 : (size_t)fmax(3, fmin(steps, MOST_STEPS)), &factor);
    size_t roles = draft->has_goal ? 2 : 3;
    bool ignored = is_no_factor(seen, &factor) || is_result(draft, all, seen->index, origin);
    size_t role = ignored ? roles - 1 : DESIGN;
    if (!strcmp(factor.quantity.name, draft->wide.name))
        role = draft->has_goal ? DESIGN : ENVIRONMENT;
    if (!new_choose(factor.quantity.name,
                    draft->has_goal ? "design|ignore" : "design|environment|ignore", &role, error))
        return false;
    factor.environment = role == ENVIRONMENT;
    return role == roles - 1 || new_draft_add(chosen, &factor, error);
}

static bool ask_levels(new_draft *draft, const new_factor *factor, lse_error *error) {
    cli_say("%s", factor->quantity.name);
    size_t ignore = !draft->has_goal && cells_with(draft, factor) > LSE_MAX_CELLS;
    if (ignore && !new_choose("  Its values would take the study past a million cells",
                              "fewer|ignore", &ignore, error))
        return false;
    return ignore || new_ask_levels(draft, factor, error);
}

static bool ask_about_space(new_draft *draft, const new_draft *chosen, bool environment,
                            bool *explained, lse_error *error) {
    new_draft space = {0};
    bool ok = true, tabled = false;
    for (size_t f = 0; ok && f < chosen->factors; f++)
        if (chosen->factor[f].environment == environment)
            ok = new_draft_add(&space, &chosen->factor[f], error);
    ok = ok && (!space.factors ||
                new_ask_combinations(draft, space.factor, space.factors, &tabled, error));
    for (size_t f = 0; ok && !tabled && f < space.factors; f++) {
        if (!*explained) {
            fputc('\n', stderr);
            new_explain_levels(draft);
        }
        *explained = true;
        ok = ask_levels(draft, &space.factor[f], error);
    }
    free(space.factor);
    return ok;
}

static bool read_response_column(new_draft *draft, char *answer, lse_error *error) {
    size_t column;
    if (!lse_table_find(draft->table, answer, "", &column, error))
        return false;
    if (column == LSE_NONE || !*answer)
        return LSE_FAIL(error, LSE_BAD_INPUT, "name one of the columns above");
    name_after(draft->table, column, &draft->response);
    draft->response_column = column;
    return true;
}

static bool ask_about_response(new_draft *draft, new_column *seen, lse_error *error) {
    const lse_table *table = draft->table;
    char names[NEW_TEXT_SIZE] = "", median[NEW_TEXT_SIZE] = "";
    const char *proposal = NULL;
    for (size_t column = 0; column < lse_table_columns(table); column++) {
        if (*lse_table_name(table, column))
            new_append(names, "%s%s", *names ? ", " : "", lse_table_name(table, column));
        new_column_read(seen, column);
        if (new_column_is_numeric(seen) && !is_remark(table, column) &&
            (!proposal || !new_column_is_bookkeeping(seen)))
            proposal = lse_table_name(table, column);
    }
    fputc('\n', stderr);
    cli_paragraph(stderr, "The table has %zu rows, with the columns %s.", lse_table_rows(table),
                  names);
    if (*draft->wide.name)
        draft->response_column = lse_table_columns(table) - 1;
    else if (!new_ask(draft, "Which holds the result that you measure?", proposal,
                      read_response_column, error))
        return false;
    new_column_read(seen, draft->response_column);
    if (!seen->numbers)
        return new_ask_aim(draft, NULL, error);
    cli_say("  It runs from %.4g to %.4g", seen->sorted[0], seen->sorted[seen->numbers - 1]);
    new_append(median, "> %.6g", seen->sorted[seen->numbers / 2]);
    return new_ask_aim(draft, median, error);
}

static bool ask_about_factors(new_draft *draft, new_column *seen, lse_error *error) {
    fputs(draft->has_goal
              ? "\nEach other column is a design factor, which you control, or is ignored.\n"
              : "\nEach other column is a design factor (you control it), an environment factor "
                "(you\n"
                "can set it in the lab, but it varies in use), or is ignored.\n",
          stderr);
    new_draft chosen = {0};
    bool ok = true, explained = false;
    overview all = look_over(draft, seen);
    for (size_t column = 0; ok && column < lse_table_columns(draft->table); column++) {
        new_column_read(seen, column);
        if (column != draft->response_column && !is_remark(draft->table, column) && seen->filled)
            ok = ask_role(draft, &all, seen, &chosen, error);
    }
    ok = ok && ask_about_space(draft, &chosen, false, &explained, error) &&
         (draft->factors ||
          LSE_FAIL(error, LSE_BAD_INPUT,
                   "a study needs at least one design factor; nothing was written")) &&
         ask_about_space(draft, &chosen, true, &explained, error);
    free(chosen.factor);
    return ok;
}

bool new_ask_from_table(new_draft *draft, lse_error *error) {
    new_column seen = {.table = draft->table,
                       .sorted = calloc(lse_table_rows(draft->table) + 1, sizeof(double))};
    if (!seen.sorted)
        return LSE_NO_MEMORY(error);
    bool ok = ask_about_response(draft, &seen, error) && ask_about_factors(draft, &seen, error);
    free(seen.sorted);
    return ok;
}
