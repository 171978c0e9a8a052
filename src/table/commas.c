/* Between commas, an unquoted 22,6 is two fields, and pushes the rest of its row one column on. If
 * the row is then no wider than the header, a number lands in a column that is not the caller's.
 * Such a column is suspect when decimal commas would explain every number in it. */
#include "base/words.h"
#include "table/parts.h"

#include <math.h>
#include <string.h>

enum { MOST_COLUMNS = 64, MOST_WITNESSES = 200, MOST_DECIMALS = 6 };

/* What a column holds in the witnesses: the rows without a number in the suspect column. */
typedef struct {
    bool kind[LSE_KINDS], decimals;
    double low, high;
} habit;

typedef struct {
    const lse_table *table;
    const lse_table_options *options;
    const char *bytes;
    size_t column, last_needed;
    bool all_numbers; /* in the column, and nothing in its name speaks against them */
    habit habit[MOST_COLUMNS];
    size_t witnesses, short_witnesses, worded_witnesses;
} inquiry;

static const lse_record *record_of(const inquiry *ask, size_t row) {
    return lse_record_at(&ask->table->records, row);
}

static double number_in(const char *field) {
    double value = NAN;
    lse_number_read(field, LSE_DECIMAL_MARKS, &value, NULL);
    return value;
}

static void hear_witness(inquiry *ask, size_t row) {
    const char *own = lse_table_text(ask->table, row, ask->column);
    ask->witnesses++;
    ask->short_witnesses += record_of(ask, row)->fields <= ask->column;
    ask->worded_witnesses += *lse_unit_or_none(own) && !lse_is_number(own) && !lse_is_outcome(own);
    for (size_t i = 0; i < ask->table->columns && i < MOST_COLUMNS; i++) {
        const char *field = lse_table_text(ask->table, row, i);
        habit *seen = &ask->habit[i];
        double value = number_in(field);
        seen->kind[lse_kind_of_field(field)] = true;
        seen->decimals |= !isnan(value) && strpbrk(field, ".,");
        seen->low = fmin(seen->low, value);
        seen->high = fmax(seen->high, value);
    }
}

/* Whether a field would not look out of place in a column. */
static bool would_fit(const inquiry *ask, const char *field, size_t column) {
    if (column >= MOST_COLUMNS || column >= ask->table->columns)
        return true;
    const habit *seen = &ask->habit[column];
    const lse_column *about = &ask->table->column[column];
    lse_kind kind = lse_kind_of_field(field);
    if (kind == LSE_BLANK)
        return !about->needed || seen->kind[LSE_BLANK];
    if (kind != LSE_NUMBER)
        return seen->kind[kind] || (column >= ask->column && kind == LSE_PROSE) ||
               (!seen->kind[LSE_NUMBER] && (seen->kind[LSE_CODE] || column == ask->column));
    if (!seen->kind[LSE_NUMBER])
        return column != ask->column && !seen->kind[LSE_PROSE] && !seen->kind[LSE_CODE] &&
               (about->needed || !ask->witnesses);
    double room = fmax(seen->high - seen->low, fmax(fabs(seen->low), fabs(seen->high)) * 0.75);
    double value = number_in(field);
    return !(value < seen->low - room || value > seen->high + room);
}

/* Whether two fields stand in the file as the halves of 22,6 do: no quotes, and no space. */
static bool is_split_number(const inquiry *ask, size_t row, size_t column) {
    const char *whole = lse_table_text(ask->table, row, column);
    const char *part = lse_table_text(ask->table, row, column + 1);
    if (!lse_could_be_decimals(whole + (*whole == '<' || *whole == '>'), part) ||
        strlen(part) > MOST_DECIMALS)
        return false;
    char joined[2 * LSE_NUMBER_SIZE];
    snprintf(joined, sizeof joined, "%s,%s", whole, part);
    const lse_record *record = record_of(ask, row);
    return memmem(ask->bytes + record->begin, record->end - record->begin, joined, strlen(joined));
}

/* The column of a decimal comma without which the row would look like the others, or LSE_NONE. */
static size_t explain(const inquiry *ask, size_t row) {
    size_t fields = record_of(ask, row)->fields;
    for (size_t split = ask->column; split-- > 0;) {
        const habit *seen = &ask->habit[split];
        if (split > ask->last_needed || !is_split_number(ask, row, split) ||
            (!seen->kind[LSE_NUMBER] && (seen->kind[LSE_PROSE] || seen->kind[LSE_CODE])))
            continue;
        bool fits = true;
        for (size_t to = split + 1, from = split + 2; fits && to < fields && to < MOST_COLUMNS;
             to++) {
            fits = would_fit(ask, lse_table_text(ask->table, row, from), to);
            /* A row may have several. */
            bool another =
                to <= ask->last_needed && from >= ask->column && is_split_number(ask, row, from);
            from += 1 + another;
        }
        if (fits)
            return split;
    }
    return LSE_NONE;
}

/* A column in which whole numbers are a surprise, whatever the other rows hold. */
static bool is_for_words(const lse_column *column) {
    return !*column->header ||
           lse_word_among(column->name,
                          LSE_WORDS("note", "notes", "row_note", "comment", "comments", "remark",
                                    "remarks", "bemerkung", "kommentar", "notiz", "remarque",
                                    "commentaire", "nota", "notas", "comentario", "opmerking"));
}

/* People may be numbered too, but a number that no comma explains must show it. */
static bool is_for_names(const lse_column *column) {
    return lse_word_among(column->name, LSE_WORDS("operator", "tester", "technician", "by", "who",
                                                  "initials", "Prüfer", "date", "observation",
                                                  "observations", "description"));
}

static bool is_for_deviations(const lse_column *column) {
    return lse_word_among(column->name, LSE_WORDS("sd", "reading_sd"));
}

/* With a deviation such as 0.3 in other rows, the 6 of 22,6 is no deviation. */
static double least_suspect(const inquiry *ask) {
    double most = -INFINITY;
    if (!is_for_deviations(&ask->table->column[ask->column]))
        return most;
    for (size_t row = 0; row < lse_table_rows(ask->table) && row < MOST_WITNESSES; row++) {
        const char *field = lse_table_text(ask->table, row, ask->column);
        if (strchr(field, '.'))
            most = fmax(most, 5 * number_in(field));
    }
    return most;
}

static double number_at(const inquiry *ask, size_t row) {
    return row < lse_table_rows(ask->table)
               ? number_in(lse_table_text(ask->table, row, ask->column))
               : NAN;
}

/* In a column with a number in every row: a whole number in a row with a field too many, one that
 * breaks the column's count, or one far from the numbers with decimals round it. */
static bool breaks_pattern(const inquiry *ask, size_t row) {
    enum { NEAR = 3 };
    const lse_table *table = ask->table;
    if (strchr(lse_table_text(table, row, ask->column), '.'))
        return false;
    double own = number_at(ask, row), low = INFINITY, high = -INFINITY, start = NAN;
    bool counts = true, decimals = true, wider = record_of(ask, row)->fields > table->columns;
    size_t others = 0;
    for (size_t i = row > NEAR ? row - NEAR : 0; i <= row + NEAR && i < lse_table_rows(table);
         i++) {
        if (i == row)
            continue;
        double value = number_at(ask, i);
        start = others++ ? start : value - (double)i;
        counts &= value - (double)i == start;
        decimals &= strchr(lse_table_text(table, i, ask->column), '.') != NULL;
        wider &= record_of(ask, i)->fields <= table->columns;
        low = fmin(low, value);
        high = fmax(high, value);
    }
    return (others && wider) ||
           (others > 1 && ((counts && own - (double)row != start) ||
                           (decimals && (own > 2 * high || own < low / 2) && low > 0)));
}

static bool is_suspect(const inquiry *ask, size_t row, double least) {
    if (ask->all_numbers)
        return breaks_pattern(ask, row);
    const char *field = lse_table_text(ask->table, row, ask->column);
    return lse_is_number(field) &&
           (isinf(least) || (!strchr(field, '.') && number_in(field) > least));
}

/* Whether anything but the fit speaks against reading the column as it stands. */
static bool has_grounds(const inquiry *ask, size_t row, size_t split, bool varies) {
    const lse_column *column = &ask->table->column[ask->column];
    if (column->needed && ask->table->columns_known)
        return record_of(ask, 0)->fields <= ask->table->columns;
    if (is_for_words(column) || is_for_names(column) ||
        (is_for_deviations(column) && (ask->witnesses || varies)))
        return true;
    bool decimals_lost = false;
    for (size_t i = split; i < ask->column; i++)
        decimals_lost |= ask->habit[i].decimals && !strchr(lse_table_text(ask->table, row, i), '.');
    return ask->table->columns_known &&
           (ask->worded_witnesses || ask->short_witnesses || decimals_lost);
}

static bool refuse(const lse_table *table, size_t row, size_t split, lse_error *error) {
    const char *whole = lse_table_text(table, row, split),
               *part = lse_table_text(table, row, split + 1);
    lse_error_set(error, LSE_BAD_INPUT,
                  "%s,%s is ambiguous: it may be one number with a decimal comma, or two fields; "
                  "write %s.%s for one, or %s.0,%s for two",
                  whole, part, whole, part, whole, part);
    return lse_table_blame(table, row, split, error);
}

static bool check_column(inquiry *ask, lse_error *error) {
    const lse_table *table = ask->table;
    size_t rows = lse_table_rows(table), first = LSE_NONE, first_split = 0, suspects = 0;
    const lse_column *column = &table->column[ask->column];
    double least = least_suspect(ask);
    for (size_t i = 0; i < MOST_COLUMNS; i++)
        ask->habit[i] = (habit){.low = INFINITY, .high = -INFINITY};
    for (size_t row = 0; row < rows && ask->witnesses < MOST_WITNESSES; row++)
        if (!is_suspect(ask, row, least))
            hear_witness(ask, row);
    bool varies = false;
    const char *previous = NULL;
    for (size_t row = 0; row < rows; row++) {
        if (!is_suspect(ask, row, least))
            continue;
        size_t split = explain(ask, row);
        /* A needed column is in doubt only where the row has a field too many, as in 22,6, */
        if (column->needed && table->columns_known && record_of(ask, row)->fields <= table->columns)
            return true;
        if (split == LSE_NONE && !(*column->header && is_for_words(column)))
            return true;
        const char *field = lse_table_text(table, row, ask->column);
        varies |= previous && strcmp(previous, field) != 0;
        previous = field;
        suspects++;
        if (first == LSE_NONE && split != LSE_NONE &&
            !lse_row_is_trusted(table, ask->options, row, ask->column)) {
            first = row;
            first_split = split;
        }
    }
    return first == LSE_NONE || !has_grounds(ask, first, first_split, varies || suspects == 1) ||
           refuse(table, first, first_split, error);
}

/* "Time, s,Temp, °F" names two columns, but has four fields. */
static bool check_header_commas(const lse_table *table, const char *bytes, lse_error *error) {
    for (size_t i = 1; i < table->columns && i < MOST_COLUMNS && lse_table_rows(table); i++) {
        const lse_column *column = &table->column[i];
        bool unit = lse_record_is_cut_before_unit(&table->records, &table->header, i, bytes);
        bool spaced =
            table->columns == 2 &&
            memmem(bytes + table->header.begin, table->header.end - table->header.begin, ", ", 2);
        if ((column->needed && table->columns_known) || !(unit || spaced))
            continue;
        bool reached = false, halves = true;
        inquiry ask = {.table = table, .bytes = bytes};
        for (size_t row = 0; row < lse_table_rows(table) && (halves || !reached); row++) {
            reached |= record_of(&ask, row)->fields >= table->columns;
            halves &= is_split_number(&ask, row, i - 1);
        }
        if ((unit && !reached) || (halves && table->columns_known && column[-1].needed))
            return LSE_FAIL(
                error, LSE_BAD_INPUT,
                "%s:%u: '%.60s, %.60s' is ambiguous: it may be the header of one column, or of two"
                "; write %.60s (%.60s) for one, or space the header as the rows are for two",
                table->file, table->header.line, column[-1].header, column->header,
                column[-1].header, column->header);
    }
    return true;
}

bool lse_table_check_commas(const lse_table *table, const char *bytes,
                            const lse_table_options *options, lse_error *error) {
    if (table->dialect.separator != ',')
        return true;
    size_t last_needed = 0;
    for (size_t i = 0; i < table->columns; i++)
        last_needed = table->column[i].needed ? i : last_needed;
    for (size_t i = 1; i < table->columns && i < MOST_COLUMNS; i++) {
        const lse_column *column = &table->column[i];
        size_t numbers = column->profile.count[LSE_NUMBER];
        bool odd = numbers < lse_table_rows(table) || is_for_words(column) ||
                   is_for_names(column) || is_for_deviations(column);
        inquiry ask = {.table = table,
                       .options = options,
                       .bytes = bytes,
                       .column = i,
                       .last_needed = last_needed,
                       .all_numbers = !odd};
        if (numbers && (odd || (!column->needed && column[-1].needed)) &&
            !check_column(&ask, error))
            return false;
    }
    return check_header_commas(table, bytes, error);
}
