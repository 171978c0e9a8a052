/* Legends, signatures and the like. Only rows at the ends of the block are skipped: words between
 * rows of data may head another table, or another unit, and are left for the caller to refuse. */
#include "base/words.h"
#include "table/block.h"

#include <string.h>

/* How a row sits in the columns. */
typedef struct {
    const char *lead;   /* its first value */
    bool lead_misfits;  /* a word among numbers, dates or codes, or no level of its category */
    bool speaks_of_run; /* it holds a level, or a word such as failed */
    size_t filled;
    /* Of the columns that the caller needs: */
    size_t numbers, words_for_numbers, empty;
} seating;

static seating seat(const lse_block_search *search, size_t row) {
    const lse_table *table = search->table;
    size_t lead = lse_row_lead(table, row);
    seating seen = {.lead = lse_table_text(table, row, lead),
                    .lead_misfits = lead >= table->columns};
    for (size_t i = 0; i < table->columns; i++) {
        const lse_column *column = &table->column[i];
        const char *field = lse_table_text(table, row, i);
        bool numeric = lse_profile_is_numeric(&column->profile);
        lse_kind kind = lse_kind_of_field(field);
        seen.filled += kind != LSE_BLANK;
        if (i == lead)
            seen.lead_misfits = (kind == LSE_PROSE && lse_profile_has_digits(&column->profile)) ||
                                (kind == LSE_CODE && numeric && !lse_resembles_number(field)) ||
                                (column->needed && !numeric && search->options->is_label);
        if (!column->needed)
            continue;
        seen.empty += kind == LSE_BLANK;
        if (kind == LSE_BLANK)
            continue;
        seen.speaks_of_run |= lse_is_outcome(field) || lse_is_known_label(search, field);
        seen.numbers += numeric && kind == LSE_NUMBER;
        seen.words_for_numbers += numeric && kind != LSE_NUMBER;
    }
    /* A legend may explain the levels, but then they stand where a run has a number. */
    if (search->options->is_label && !seen.numbers && seen.lead_misfits && seen.words_for_numbers &&
        lead < table->columns && table->column[lead].needed)
        seen.speaks_of_run = false;
    return seen;
}

/* "T: air temperature", "n = 5", "* slipped in the grips" */
static bool is_keyed(const char *text) {
    const char *colon = strchr(text, ':');
    return (colon && (!colon[1] || colon[1] == ' ')) || strstr(text, " = ") || strstr(text, "：") ||
           strchr("*#", *text) || lse_name_skip(text, "†") || lse_name_skip(text, "©");
}

/* Three words or more, not counting numbers. */
static bool is_sentence(const char *text) {
    size_t words = 0;
    for (const char *at = text; *at; at++)
        words += (at == text || at[-1] == ' ') && !strchr("0123456789 ", *at);
    return words >= 3;
}

static bool is_rule(const char *text) {
    size_t length = strspn(text, "-=_*+:`~ ");
    /* +-+ is a corner of a factorial plan. */
    return length >= 3 && !text[length] && (!strchr(text, '+') || strstr(text, "-----"));
}

typedef enum { DATA, REMARK, EITHER } reading;

/* `apart` says that a gap or a summary lies between the data and this row. */
static reading read_footer(const lse_block_search *search, size_t row, bool apart) {
    seating seen = seat(search, row);
    bool keyed = is_keyed(seen.lead), sentence = is_sentence(seen.lead);
    if (seen.speaks_of_run || lse_kind_of_field(seen.lead) == LSE_NUMBER)
        return DATA;
    if (!seen.numbers && is_rule(seen.lead))
        return REMARK;
    if (!seen.empty && !seen.words_for_numbers) { /* all that a row of data has */
        if (seen.lead[strlen(seen.lead) - 1] == ':' && seen.lead_misfits)
            return REMARK;
        size_t lead = lse_row_lead(search->table, row);
        bool needed = lead < search->table->columns && search->table->column[lead].needed;
        if (keyed && needed && !is_keyed(lse_table_text(search->table, 0, lead)))
            return apart ? REMARK : EITHER;
        if (!seen.numbers)
            return DATA;
        return apart && seen.lead_misfits ? EITHER : DATA;
    }
    /* One number is the value of a key, as in "Room temperature, 23". More are a spoilt reading. */
    if (seen.numbers)
        return seen.numbers == 1 && seen.lead_misfits && (keyed || (apart && seen.filled <= 3))
                   ? REMARK
                   : DATA;
    size_t faults = seen.empty + seen.words_for_numbers;
    if (keyed || (sentence && (apart || seen.lead_misfits || seen.words_for_numbers)))
        return REMARK;
    if (apart && search->table->columns > 1)
        return seen.lead_misfits || faults > 1 ? REMARK : DATA;
    /* Unless the levels are known, a word alone may be one: 5, 10, none. */
    return seen.lead_misfits && (search->options->is_label ? faults : seen.words_for_numbers) > 1
               ? REMARK
               : DATA;
}

static bool mark_footer(lse_block_search *search) {
    const lse_table *table = search->table;
    size_t first = search->rows;
    while (first > 1 && (search->skip[first - 1] || read_footer(search, first - 1, true) != DATA))
        first--;
    bool apart = false;
    size_t start = first;
    for (size_t row = first; row < search->rows; row++) {
        apart |= search->skip[row] || lse_row_follows_gap(table, row);
        reading found = search->skip[row] ? REMARK : read_footer(search, row, apart);
        if (found == EITHER)
            return LSE_FAIL(search->error, LSE_BAD_INPUT,
                            "%s:%zu: the row '%.60s' is ambiguous: it looks like a footnote, "
                            "but reads as data; delete it, or move it up among the other rows",
                            table->file, lse_table_line(table, row),
                            lse_table_text(table, row, lse_row_lead(table, row)));
        apart = found == REMARK;
        start = found == REMARK ? start : row + 1;
    }
    for (size_t row = start; row < search->rows; row++)
        search->skip[row] = true;
    return true;
}

/* Without a row of units, an unknown word over numbers may be an unknown unit, and must be seen. */
static bool is_subheading(const lse_block_search *search, size_t row) {
    seating seen = seat(search, row);
    const lse_table *table = search->table;
    if (seen.speaks_of_run || !(seen.lead_misfits || is_rule(seen.lead)) ||
        lse_record_census(&table->records, lse_record_at(&table->records, row)).numbers)
        return false;
    if (is_rule(seen.lead))
        return true;
    if (table->units.fields)
        return seen.filled > 1 || search->options->is_label;
    return seen.filled == 1 && (is_keyed(seen.lead) || is_sentence(seen.lead));
}

bool lse_mark_remarks(lse_block_search *search) {
    for (size_t row = 0; row + 1 < search->rows; row++) {
        if (!is_subheading(search, row))
            break;
        search->skip[row] = true;
    }
    return mark_footer(search);
}
