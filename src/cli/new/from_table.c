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

static bool is_response(const new_draft *draft, size_t column) {
    for (size_t r = 0; r < draft->responses; r++)
        if (draft->response[r].column == column)
            return true;
    return false;
}

/* Where a table's settings end, and its results may begin. */
typedef struct {
    size_t planned, scattered; /* columns with levels, and without; not the response's */
    size_t first_planned, last_planned;
} overview;

/* Also the names of samples, outcomes of tests, and remarks that most rows lack. */
static bool is_no_factor(const new_column *seen, const new_factor *factor) {
    bool names = !new_column_is_numeric(seen) &&
                 (!factor->count || (factor->count == seen->filled && seen->filled > 3));
    return names || factor->count == 1 || 2 * seen->filled < lse_table_rows(seen->table) ||
           new_column_is_bookkeeping(seen) || new_column_is_trials(seen);
}

static overview look_over(const new_draft *draft, new_column *seen) {
    overview all = {.first_planned = LSE_NONE};
    for (size_t column = 0; column < lse_table_columns(draft->table); column++) {
        new_factor factor = {0};
        new_column_read(seen, column);
        if (is_response(draft, column) || is_remark(draft->table, column) || !seen->filled)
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
    for (const new_response *r = draft->response; r < draft->response + draft->responses; r++)
        if (origin != NEW_SET && all->first_planned < r->column && r->column < column)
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
        seen, new_is_search(draft) ? 0 : (size_t)fmax(3, fmin(steps, MOST_STEPS)), &factor);
    size_t roles = new_is_search(draft) ? 2 : 3;
    bool ignored = is_no_factor(seen, &factor) || is_result(draft, all, seen->index, origin);
    size_t role = ignored ? roles - 1 : DESIGN;
    if (!strcmp(factor.quantity.name, draft->wide.name))
        role = new_is_search(draft) ? DESIGN : ENVIRONMENT;
    if (!new_choose(factor.quantity.name,
                    new_is_search(draft) ? "design|ignore" : "design|environment|ignore", &role,
                    error))
        return false;
    factor.environment = role == ENVIRONMENT;
    return role == roles - 1 || new_draft_add(chosen, &factor, error);
}

static bool ask_levels(new_draft *draft, const new_factor *factor, lse_error *error) {
    cli_say("%s", factor->quantity.name);
    size_t ignore = !new_is_search(draft) && cells_with(draft, factor) > LSE_MAX_CELLS;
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
            new_say("\n");
            new_explain_levels(draft);
        }
        *explained = true;
        ok = ask_levels(draft, &space.factor[f], error);
    }
    free(space.factor);
    return ok;
}

static bool find_column(const new_draft *draft, char *answer, new_response *response,
                        lse_error *error) {
    if (!lse_table_find(draft->table, answer, "", &response->column, error))
        return false;
    if (response->column == LSE_NONE || !*answer)
        return LSE_FAIL(error, LSE_BAD_INPUT, "name one of the columns above, or several");
    name_after(draft->table, response->column, &response->quantity);
    return true;
}

/* A header may itself hold a comma. */
static bool read_response_columns(new_draft *draft, char *answer, lse_error *error) {
    draft->responses = 1;
    return find_column(draft, answer, draft->response, NULL) ||
           new_read_responses(draft, answer, find_column, error);
}

/* The last column of numbers; but one of passes and fails, if those numbers are settings. */
static const char *propose_response(new_column *seen) {
    const lse_table *table = seen->table;
    const char *numbers = NULL, *trials = NULL;
    bool settings = true;
    for (size_t column = 0; column < lse_table_columns(table); column++) {
        new_column_read(seen, column);
        if (new_column_is_trials(seen) && *lse_table_name(table, column)) {
            trials = lse_table_name(table, column);
        } else if (new_column_is_numeric(seen) && !is_remark(table, column) &&
                   (!numbers || !new_column_is_bookkeeping(seen))) {
            numbers = lse_table_name(table, column);
            settings =
                !trials && new_column_levels(seen, MOST_STEPS, &(new_factor){0}) != NEW_SCATTERED;
        }
    }
    return trials && settings ? trials : numbers;
}

static bool ask_aim(new_draft *draft, size_t response, new_column *seen, lse_error *error) {
    char median[NEW_TEXT_SIZE] = "";
    new_column_read(seen, draft->response[response].column);
    if (new_column_may_be_trials(seen) || !seen->numbers)
        return new_ask_aim(draft, response, new_column_may_be_trials(seen) ? "pass" : NULL, error);
    cli_say("%s runs from %.4g to %.4g", draft->response[response].quantity.name, seen->sorted[0],
            seen->sorted[seen->numbers - 1]);
    new_append(median, "> %.6g", seen->sorted[seen->numbers / 2]);
    return new_ask_aim(draft, response, median, error);
}

static bool ask_about_responses(new_draft *draft, new_column *seen, lse_error *error) {
    const lse_table *table = draft->table;
    char names[NEW_TEXT_SIZE] = "";
    for (size_t column = 0; column < lse_table_columns(table); column++)
        if (*lse_table_name(table, column))
            new_append(names, "%s%s", *names ? ", " : "", lse_table_name(table, column));
    new_say("\n");
    cli_paragraph(stderr, "The table has %zu rows, with the columns %s.", lse_table_rows(table),
                  names);
    if (*draft->wide.name)
        draft->response->column = lse_table_columns(table) - 1;
    else if (!new_ask(draft, "Which holds the result? Part several by commas",
                      propose_response(seen), read_response_columns, error))
        return false;
    new_explain_aims(draft);
    for (size_t r = 0; r < draft->responses; r++)
        if (!ask_aim(draft, r, seen, error))
            return false;
    return new_ask_purpose(draft, error);
}

static bool ask_about_factors(new_draft *draft, new_column *seen, lse_error *error) {
    new_say("%s",
            new_is_search(draft)
                ? "\nEach other column is a design factor, which you control, or is ignored.\n"
                : "\nEach other column is a design factor (you control it), an environment factor "
                  "(you\n"
                  "can set it in the lab, but it varies in use), or is ignored.\n");
    new_draft chosen = {0};
    bool ok = true, explained = false;
    overview all = look_over(draft, seen);
    for (size_t column = 0; ok && column < lse_table_columns(draft->table); column++) {
        new_column_read(seen, column);
        if (!is_response(draft, column) && !is_remark(draft->table, column) && seen->filled)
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
    new_column seen;
    bool ok = new_column_open(&seen, draft->table, error) &&
              ask_about_responses(draft, &seen, error) && ask_about_factors(draft, &seen, error);
    new_column_close(&seen);
    return ok;
}
