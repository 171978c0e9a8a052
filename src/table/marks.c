/* Whether 1,234 is about one or about a thousand is decided by the table's other numbers. */
#include "table/parts.h"

#include <string.h>

enum { POINT, COMMA, MARKS };

typedef struct {
    size_t decimal[MARKS], grouping[MARKS], doubtful[MARKS];
    size_t hundreds; /* whole numbers from 100 to 999, as stand beside 1,234 meaning thousands */
} evidence;

static void count(evidence *seen, const char *field, lse_spelling spelling) {
    if (spelling.decimal)
        seen->decimal[spelling.decimal == ',']++;
    if (spelling.grouping && spelling.grouping != ' ')
        seen->grouping[spelling.grouping == ',']++;
    if (spelling.doubtful)
        seen->doubtful[spelling.doubtful == ',']++;
    const char *digits = field + (*field == '-');
    seen->hundreds += strspn(digits, "0123456789") == 3 && !digits[3];
}

static lse_mark judge(size_t mark, const evidence *column, const evidence *all, bool semicolons) {
    size_t other = !mark;
    const evidence *nearest_first[] = {column, all};
    for (size_t i = 0; i < 2; i++) {
        const evidence *seen = nearest_first[i];
        if (seen->grouping[mark])
            return seen->decimal[mark] ? LSE_MARK_UNKNOWN : LSE_MARK_THOUSANDS;
        /* In a file that mixes both marks, other columns vouch only for the point. */
        if (seen->decimal[mark] && (seen == column || mark == POINT))
            return LSE_MARK_DECIMAL;
        /* Two people may have typed into one file, so the other mark alone proves nothing. */
        if (seen->decimal[other]) {
            bool grouped = all->grouping[mark] && !all->decimal[mark];
            return grouped ? LSE_MARK_THOUSANDS : LSE_MARK_UNKNOWN;
        }
        if (seen->decimal[mark] || seen->grouping[other])
            return LSE_MARK_DECIMAL;
    }
    /* Programs write semicolons where the comma is taken, and loggers write fixed decimals. */
    if (mark == POINT)
        return semicolons && (column->hundreds || column->doubtful[COMMA]) ? LSE_MARK_UNKNOWN
                                                                           : LSE_MARK_DECIMAL;
    bool fixed_decimals = all->doubtful[COMMA] >= 3 && !all->doubtful[POINT] && !column->hundreds;
    return semicolons && fixed_decimals ? LSE_MARK_DECIMAL : LSE_MARK_UNKNOWN;
}

static char usual_mark(const evidence *all, bool semicolons) {
    size_t points = all->decimal[POINT], commas = all->decimal[COMMA];
    if (!points && !commas)
        return semicolons && !all->doubtful[POINT] ? ',' : '.';
    return commas > points ? ',' : '.';
}

/* Above 0 and at most 1 in size: what a cell holds that has lost its percent format. */
static bool is_fraction(const char *number) {
    number += *number == '-';
    return !strcmp(number, "1") || (*number == '0' && strpbrk(number, "123456789"));
}

bool lse_table_weigh_marks(lse_table *table, char known, lse_error *error) {
    evidence all = {0}, *columns = calloc(table->columns + 1, sizeof *columns);
    if (!columns)
        return LSE_NO_MEMORY(error);
    for (size_t i = 0; i < table->columns; i++) {
        table->column[i].profile = (lse_profile){0};
        table->column[i].percentages = table->column[i].fractions = 0;
    }
    if (known)
        all.decimal[known == ',']++;
    for (size_t row = 0; row < lse_table_rows(table); row++) {
        const lse_record *record = lse_record_at(&table->records, row);
        const char *field = lse_record_field(&table->records, record, 0);
        for (size_t i = 0; i < record->fields && i < table->columns; i++) {
            const char *number = lse_uncensored(field);
            lse_spelling spelling;
            bool is_number = lse_number_spelling(number, &spelling);
            lse_profile_add(&table->column[i].profile,
                            is_number ? LSE_NUMBER : lse_text_kind(field));
            if (is_number) {
                count(&columns[i], number, spelling);
                count(&all, number, spelling);
                table->column[i].fractions += is_fraction(number);
            } else {
                table->column[i].percentages += lse_is_percentage(number);
            }
            field += strlen(field) + 1;
        }
    }
    bool semicolons = table->dialect.separator == ';' && table->columns > 1;
    for (size_t i = 0; i < table->columns; i++) {
        lse_marks *marks = &table->column[i].marks;
        marks->point = judge(POINT, &columns[i], &all, semicolons);
        marks->comma = judge(COMMA, &columns[i], &all, semicolons);
    }
    table->dialect.decimal = usual_mark(&all, semicolons);
    free(columns);
    return true;
}

const char *lse_dialect_number(lse_dialect dialect, const char *number,
                               char buffer[LSE_NUMBER_SIZE]) {
    lse_spelling spelling;
    bool plain = dialect.separator == ',' && dialect.decimal != ',';
    bool doubtful = lse_number_spelling(lse_uncensored(number), &spelling) && spelling.doubtful;
    char copy[LSE_NUMBER_SIZE];
    snprintf(copy, sizeof copy, "%s%s", number, doubtful && !plain ? "0" : "");
    char *point = strchr(copy, '.');
    if (point && dialect.decimal)
        *point = dialect.decimal;
    return memcpy(buffer, copy, strlen(copy) + 1);
}
