/* From a matrix to a table with a row for each reading. */
#include "base/words.h"
#include "table/matrix.h"

/* The new table has the columns that are kept, the factor's, and one for each result in use. */
typedef struct {
    lse_table *table;
    const lse_level_heading *heading;
    const lse_matrix *matrix;
    size_t *kept, kept_count, width;
    size_t *place;   /* by result: its new column, or 0 */
    size_t *partner; /* by column: the next with its level and another result, or 0 */
    bool *follows;   /* by column: it is such a partner */
    const char **field;
    lse_records records;
} unfolding;

/* A row's number, mean or deviation is that of no single reading. Other numbers may be a level's
 * that was not recognised, so the user hears of them. */
static void choose_columns(unfolding *out, const lse_table_options *options, size_t corner) {
    lse_table *table = out->table;
    char names[LSE_MESSAGE_SIZE / 4] = "";
    for (size_t i = 0; i < table->columns; i++) {
        const lse_column *column = &table->column[i];
        if (out->heading[i].level)
            continue;
        bool numbered = lse_name_skip(column->name, "run") != NULL;
        bool setting = i == corner || (table->columns_known && column->needed);
        bool statistic = lse_statistic_naming(column->name) > LSE_HINTS_STATISTIC;
        if (setting || !(numbered || statistic))
            out->kept[out->kept_count++] = i;
        bool unused = !setting && !numbered && (statistic || options->expected_count);
        if (unused && lse_profile_is_numeric(&column->profile))
            lse_list_add(names, sizeof names, ", ", "'%.40s'", column->header);
    }
    if (*names)
        LSE_TABLE_MENTION(table,
                          "%.300s: these columns are no level of %s, and give no readings: %s",
                          table->file, out->matrix->factor, names);
}

/* Results of one level come from one run: the first of each with the first, and so on. */
static void pair_results(unfolding *out) {
    const lse_level_heading *heading = out->heading;
    for (size_t first = 0; first < out->table->columns; first++) {
        uint64_t held = 0;
        for (size_t i = first, last = first;
             heading[first].level && !out->follows[first] && i < out->table->columns; i++) {
            if (!heading[i].level || out->follows[i] || (held >> heading[i].result & 1) ||
                !lse_word_same(heading[i].level, heading[first].level))
                continue;
            held |= (uint64_t)1 << heading[i].result;
            out->follows[i] = i > first;
            out->partner[last] = i > first ? i : 0;
            last = i;
        }
    }
}

/* The column left of the levels may be headed by nothing, or by both factors as in "cure \ T". Then
 * it holds the one setting that has no column. */
static const char *name_corner(const unfolding *out, const lse_table_options *options,
                               size_t *corner) {
    const lse_table *table = out->table;
    const char *name = NULL;
    size_t missing = 0, first = 0;
    while (!out->heading[first].level)
        first++;
    for (size_t i = 0; i + options->result_count < options->expected_count; i++)
        if (lse_table_column_named(table, options->expected[i]) == LSE_NONE &&
            strcmp(options->expected[i], out->matrix->factor) != 0 && !missing++)
            name = options->expected[i];
    const lse_column *left = first ? &table->column[first - 1] : NULL;
    bool found =
        missing == 1 && left &&
        (!*left->header || (strpbrk(left->header, "\\/") && lse_name_skip(left->header, name)));
    *corner = found ? first - 1 : LSE_NONE;
    return name;
}

static bool add_heads(unfolding *out, size_t corner, const char *corner_name) {
    const lse_table *table = out->table;
    const lse_matrix *matrix = out->matrix;
    const char **units = out->field + table->columns + matrix->results + 1;
    for (size_t i = 0; i < out->kept_count; i++) {
        const lse_column *column = &table->column[out->kept[i]];
        out->field[i] = out->kept[i] == corner ? corner_name : column->header;
        units[i] = column->unit_apart ? column->unit : "";
    }
    out->field[out->kept_count] = matrix->factor;
    units[out->kept_count] = matrix->unit;
    out->width = out->kept_count + 1;
    for (size_t i = 0; i < table->columns; i++) {
        const lse_level_heading *heading = &out->heading[i];
        if (!heading->level || out->place[heading->result])
            continue;
        out->place[heading->result] = out->width;
        units[out->width] = lse_matrix_cell_unit(table, i, heading, matrix);
        out->field[out->width++] = matrix->result[heading->result];
    }
    return lse_records_add(&out->records, out->field, out->width, table->header.line) &&
           lse_records_add(&out->records, units, out->width, table->header.line);
}

static bool add_readings(unfolding *out, size_t row) {
    const lse_table *table = out->table;
    for (size_t i = 0; i < out->kept_count; i++)
        out->field[i] = lse_table_text(table, row, out->kept[i]);
    for (size_t first = 0; first < table->columns; first++) {
        if (!out->heading[first].level || out->follows[first])
            continue;
        for (size_t i = out->kept_count; i < out->width; i++)
            out->field[i] = "";
        bool any = false;
        for (size_t i = first; i != LSE_NONE; i = out->partner[i] ? out->partner[i] : LSE_NONE) {
            const char *text = lse_unit_or_none(lse_table_text(table, row, i));
            out->field[out->place[out->heading[i].result]] = text;
            any |= *text != '\0';
        }
        out->field[out->kept_count] = out->heading[first].level;
        if (any && out->records.text.count <= LSE_MAX_TABLE_BYTES &&
            !lse_records_add(&out->records, out->field, out->width, lse_table_line(table, row)))
            return false;
    }
    return true;
}

bool lse_matrix_unfold(lse_table *table, const lse_level_heading *heading,
                       const lse_table_options *options, lse_error *error) {
    LSE_SCRATCH(arena);
    size_t columns = table->columns, results = options->matrix->results, corner = LSE_NONE;
    unfolding out = {.table = table,
                     .heading = heading,
                     .matrix = options->matrix,
                     .kept = LSE_TAKE(&arena, size_t, columns),
                     .place = LSE_TAKE(&arena, size_t, results),
                     .partner = LSE_TAKE(&arena, size_t, columns),
                     .follows = LSE_TAKE(&arena, bool, columns),
                     .field = LSE_TAKE(&arena, const char *, 2 * (columns + results + 1))};
    if (arena.failed)
        return LSE_NO_MEMORY(error);
    const char *corner_name = name_corner(&out, options, &corner);
    choose_columns(&out, options, corner);
    pair_results(&out);
    size_t most = options->max_rows ? options->max_rows : SIZE_MAX;
    bool ok = add_heads(&out, corner, corner_name), within = true;
    for (size_t row = 0; ok && within && row < lse_table_rows(table); row++) {
        ok = add_readings(&out, row);
        within =
            out.records.records.count - 2 <= most && out.records.text.count <= LSE_MAX_TABLE_BYTES;
    }
    lse_records_free(&table->records);
    table->records = out.records;
    if (!ok)
        return LSE_NO_MEMORY(error);
    lse_record *record = lse_record_at(&table->records, 0);
    table->header = record[0];
    table->units = record[1];
    table->format_units = NULL;
    table->records.records.count -= 2;
    memmove(record, record + 2, lse_table_rows(table) * sizeof *record);
    return within ||
           LSE_FAIL(error, LSE_BAD_INPUT,
                    "%s is too large with a row for each reading; import it in parts", table->file);
}
