/* `new --from`: a matrix names neither the factor that heads its columns nor its readings. */
#include "cli/new/new.h"

#include <string.h>
#include <strings.h>

static bool read_column_name(const new_draft *draft, char *answer, new_quantity *quantity,
                             lse_error *error) {
    size_t column = LSE_NONE;
    return new_read_quantity(answer, quantity, error) &&
           lse_table_find(draft->table, quantity->name, "", &column, error) &&
           (column == LSE_NONE ||
            LSE_FAIL(error, LSE_BAD_INPUT, "the table has a column of that name; choose another"));
}

/* The draft's `named` holds the unit of the headers. */
static bool read_factor(new_draft *draft, char *answer, lse_error *error) {
    new_quantity *wide = &draft->wide;
    *wide->name = '\0';
    if (!strcasecmp(answer, "none"))
        return true;
    if (!read_column_name(draft, answer, wide, error))
        return false;
    if (!*wide->unit)
        memcpy(wide->unit, draft->named.unit, sizeof wide->unit);
    return new_draft_try(draft, wide, error);
}

static bool read_result(new_draft *draft, char *answer, lse_error *error) {
    draft->responses = 1;
    return read_column_name(draft, answer, &draft->response->quantity, error) &&
           (strcasecmp(draft->response->quantity.name, draft->wide.name) != 0 ||
            LSE_FAIL(error, LSE_BAD_INPUT, "that is the factor's name; choose another"));
}

bool new_ask_matrix(new_draft *draft, lse_table_options options, lse_error *error) {
    size_t first = 0, count = lse_table_level_columns(draft->table, &first, draft->named.unit);
    if (!count)
        return true;
    cli_paragraph(stderr,
                  "The table is a matrix: %zu of its columns, from '%s' on, are levels of one "
                  "factor, and each of their cells is a reading. Name that factor, or answer none "
                  "if they are ordinary columns.",
                  count, lse_table_header(draft->table, first));
    const char *unit = draft->named.unit;
    bool warmth = strstr(unit, "°C") || strstr(unit, "°F") || !strcmp(unit, "K");
    size_t taken = LSE_NONE;
    lse_table_find(draft->table, "temperature", "", &taken, NULL);
    if (!new_ask(draft, "Factor", warmth && taken == LSE_NONE ? "temperature" : "condition",
                 read_factor, error) ||
        (*draft->wide.name &&
         !new_ask(draft, "What the cells hold, with any unit", "result", read_result, error)))
        return false;
    new_say("\n");
    if (!*draft->wide.name)
        return true;
    options.matrix = &(lse_matrix){.factor = draft->wide.name,
                                   .unit = draft->wide.unit,
                                   .results = 1,
                                   .result = (const char *[]){draft->response->quantity.name},
                                   .result_unit = (const char *[]){draft->response->quantity.unit}};
    lse_table_free(draft->table);
    cli_progress_reading(draft->table_path);
    if (!(draft->table = lse_table_read(draft->table_path, &options, error)))
        return false;
    const char *stated = lse_table_unit(draft->table, lse_table_columns(draft->table) - 1);
    if (!*draft->response->quantity.unit)
        new_append(draft->response->quantity.unit, "%s", stated);
    return true;
}
