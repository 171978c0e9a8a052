#include "table/matrix.h"

#include "base/lines.h"

/* False if the line right above the header holds nothing. */
static bool split_line_above(const lse_table *table, const char *bytes, lse_records *above) {
    size_t end = table->header.begin;
    end -= end > 0;
    end -= end > 0 && lse_newline_length(bytes, end - 1, end + 1) == 2;
    size_t begin = end;
    while (begin > 0 && !lse_newline_length(bytes, begin - 1, end))
        begin--;
    lse_table_source source = {bytes, begin, end, .separator = table->dialect.separator};
    return lse_records_split(above, &source, 1, NULL) && above->records.count;
}

static bool refuse_unit(const lse_table *table, size_t column, const char *stated, const char *name,
                        const char *unit, lse_error *error) {
    return LSE_FAIL(error, LSE_BAD_INPUT,
                    "%s:%u: column %.80s has %s in %.40s, but the study has it in %s; units are "
                    "not converted, so convert the values, or correct the unit or the header",
                    table->file, table->header.line, table->column[column].header, name, stated,
                    unit);
}

const char *lse_matrix_cell_unit(const lse_table *table, size_t column,
                                 const lse_level_heading *heading, const lse_matrix *matrix) {
    const lse_column *about = &table->column[column];
    bool of_level = lse_unit_same(about->unit, heading->unit) ||
                    (!*heading->unit && lse_unit_akin(about->unit, matrix->unit));
    return about->unit_apart && !of_level && lse_unit_known(about->unit) ? about->unit : "";
}

static bool check_units(const lse_table *table, size_t column, const lse_level_heading *heading,
                        const lse_matrix *matrix, lse_error *error) {
    const char *name = matrix->result[heading->result],
               *unit = matrix->result_unit[heading->result];
    const char *cells = lse_matrix_cell_unit(table, column, heading, matrix),
               *level = heading->unit;
    char other[LSE_UNIT_SIZE];
    if (!*level && !*cells && lse_unit_akin(table->column[column].unit, matrix->unit))
        level = table->column[column].unit;
    if (*matrix->unit && *level && !lse_unit_same(level, matrix->unit))
        return refuse_unit(table, column, level, matrix->factor, matrix->unit, error);
    if (*unit && *cells && !lse_unit_same(cells, unit))
        return refuse_unit(table, column, cells, name, unit, error);
    if (!*cells && !lse_unit_akin(unit, matrix->unit) &&
        lse_text_contradicts(heading->words, unit, true, other))
        return refuse_unit(table, column, other, name, unit, error);
    return *level || lse_unit_akin(unit, matrix->unit) ||
           !lse_text_contradicts(heading->words, matrix->unit, true, other) ||
           refuse_unit(table, column, other, matrix->factor, matrix->unit, error);
}

static bool is_same_cell(const lse_level_heading *a, const lse_level_heading *b) {
    return a->level && b->level && !strcmp(a->level, b->level) && a->result == b->result;
}

/* "Mean at 25 °C" is the reading, unless single ones stand beside it. */
static bool is_statistic(const lse_level_heading *heading, size_t columns, size_t column) {
    if (lse_statistic_naming(heading[column].lead) == LSE_NO_STATISTIC)
        return false;
    for (size_t i = 0; i < columns; i++)
        if (is_same_cell(&heading[i], &heading[column]) &&
            lse_statistic_naming(heading[i].lead) == LSE_NO_STATISTIC)
            return true;
    return false;
}

/* Rep 1 and Rep 2. */
static bool is_same_but_for_numbers(const char *a, const char *b) {
    size_t length = strcspn(a, "0123456789");
    return length == strcspn(b, "0123456789") && !strncmp(a, b, length);
}

/* A level that recurs is a replicate, but not under other words that name no response. */
static bool check_recurrence(const lse_table *table, const lse_level_heading *heading,
                             size_t column, lse_error *error) {
    for (size_t i = 0; i < column; i++)
        if (is_same_cell(&heading[i], &heading[column]) &&
            !is_same_but_for_numbers(heading[i].lead, heading[column].lead))
            return LSE_FAIL(error, LSE_BAD_INPUT,
                            "%s:%u: columns %zu ('%.60s') and %zu ('%.60s') are for one level, but "
                            "may hold different results; head each with its response's name, or "
                            "replicates with the level alone",
                            table->file, table->header.line, i + 1, heading[i].lead, column + 1,
                            heading[column].lead);
    return true;
}

/* Where some columns name a response, the others hold something else. */
static bool assign_results(const lse_table *table, lse_level_heading *heading,
                           const lse_matrix *matrix, lse_error *error) {
    bool named = false, any = false;
    for (size_t i = 0; i < table->columns; i++)
        named |= heading[i].level && heading[i].result != LSE_NONE;
    for (size_t i = 0; i < table->columns; i++) {
        if (heading[i].level && heading[i].result == LSE_NONE && !(named && *heading[i].lead))
            heading[i].result = matrix->unnamed;
        if (heading[i].level && heading[i].result == LSE_NONE && !named)
            return LSE_FAIL(error, LSE_BAD_INPUT,
                            "%s:%u: column %.80s does not say which response it holds; write "
                            "--wide %s=RESPONSE",
                            table->file, table->header.line, table->column[i].header,
                            matrix->factor);
        if (heading[i].level &&
            (heading[i].result == LSE_NONE || is_statistic(heading, table->columns, i)))
            heading[i].level = NULL;
        any |= heading[i].level != NULL;
    }
    return any || LSE_FAIL(error, LSE_BAD_INPUT,
                           "%s:%u: no column is headed by a level of %s; a matrix has one for "
                           "each, and any other table needs no --wide",
                           table->file, table->header.line, matrix->factor);
}

const lse_level_heading *lse_matrix_find(lse_table *table, const char *bytes,
                                         const lse_table_options *options, lse_error *error) {
    enum { MOST_COLUMNS = LSE_MAX_ENVIRONMENTS + LSE_MAX_FACTORS };
    if (table->columns > MOST_COLUMNS)
        return LSE_NULL(LSE_FAIL(error, LSE_BAD_INPUT,
                                 "%s has too many columns: the limit for a matrix is %d",
                                 table->file, MOST_COLUMNS));
    lse_records above = {0};
    lse_level_heading *heading = lse_level_headings(
        table, options, split_line_above(table, bytes, &above) ? &above : NULL, &table->arena);
    lse_records_free(&above);
    if (!heading)
        return LSE_NULL(LSE_NO_MEMORY(error));
    if (!assign_results(table, heading, options->matrix, error))
        return NULL;
    for (size_t i = 0; i < table->columns; i++) {
        if (heading[i].level && (!check_units(table, i, &heading[i], options->matrix, error) ||
                                 !check_recurrence(table, heading, i, error)))
            return NULL;
        table->column[i].needed |= heading[i].level != NULL;
    }
    return heading;
}
