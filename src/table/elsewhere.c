/* A unit that is stated outside the header: in a column of its own, a title or a legend. */
#include "base/lines.h"
#include "base/words.h"
#include "table/parts.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NOTE = 240 };

static const char *const unit_words[] = {"unit",  "units",  "uom", "Einheit",
                                         "unité", "unidad", NULL};

void lse_table_keep_notes(lse_table *table, const char *text, size_t length, size_t line) {
    for (size_t at = 0, end = 0; at < length && table->notes < LSE_SIDE_NOTES; at = end, line++) {
        end = lse_line_end(text, at, length);
        const char *copy =
            end - at <= LONGEST_NOTE ? lse_arena_trimmed(&table->arena, text + at, end - at) : NULL;
        if (copy && *copy)
            table->note[table->notes++] = (lse_side_note){copy, line};
        end += lse_newline_length(text, end, length);
    }
}

/* What follows the word in the text, or NULL. */
static const char *after_word(const char *text, const char *word) {
    for (const char *at = text; *at; at++) {
        const char *rest =
            at == text || !isalnum((unsigned char)at[-1]) ? lse_name_skip(at, word) : NULL;
        if (rest && !isalnum((unsigned char)*rest))
            return rest;
    }
    return NULL;
}

/* The part of a note that speaks of a column: after its name or "Units:", or right above it. */
static const char *part_about(const lse_table *table, const lse_side_note *note, size_t column,
                              char part[LONGEST_NOTE + 1]) {
    const char *name = table->column[column].stem,
               *separator = (char[]){table->dialect.separator, '\0'};
    const char *rest = strlen(name) > 1 ? after_word(note->text, name) : NULL;
    for (size_t i = 0; !rest && unit_words[i]; i++) {
        const char *value = after_word(note->text, unit_words[i]);
        if (value && (strchr(":=", value[strspn(value, " ")]) || *value == *separator))
            rest = value;
    }
    if (rest || note->line + 1 != table->header.line)
        return rest;
    size_t fields = 0;
    for (const char *at = note->text, *end; at; at = *end ? end + 1 : NULL) {
        end = at + strcspn(at, separator);
        if (fields++ == column)
            snprintf(part, LONGEST_NOTE + 1, "%.*s", (int)(end - at), at);
    }
    return fields > 1 && fields == table->columns ? part : NULL;
}

static bool check_notes(const lse_table *table, size_t column, const char *unit, lse_error *error) {
    for (const lse_side_note *note = table->note; note < table->note + table->notes; note++) {
        char part[LONGEST_NOTE + 1], other[LSE_UNIT_SIZE];
        const char *about = part_about(table, note, column, part);
        if (about && lse_text_contradicts(about, unit, true, other))
            return LSE_FAIL(
                error, LSE_BAD_INPUT,
                "%s:%zu: this line says that column %.80s is in %.40s, but the study has "
                "it in %s; units are not converted, so convert the values, or if they are "
                "in %s, add (%s) to the column's header",
                table->file, note->line, table->column[column].header, other, unit, unit, unit);
    }
    return true;
}

static bool holds_numbers(const lse_table *table, size_t column) {
    return column < table->columns && lse_profile_is_numeric(&table->column[column].profile);
}

bool lse_header_may_head_units(const char *header) {
    bool may = !*header;
    for (; *header && !may; header++)
        may = lse_word_among(header, unit_words);
    return may;
}

typedef enum { NOT_ITS_UNITS, MAYBE_ITS_UNITS, ITS_UNITS } ownership;

/* "Unit" between two columns of numbers may be that of either. */
static ownership units_in(const lse_table *table, size_t other, size_t column) {
    if (!table->column[other].may_hold_units)
        return NOT_ITS_UNITS;
    const char *header = table->column[other].header;
    const char *rest = lse_name_skip(header, table->column[column].stem);
    if (rest && lse_word_among(rest + strspn(rest, " _."), unit_words))
        return ITS_UNITS;
    if (!*header)
        return other == column + 1 ? MAYBE_ITS_UNITS : NOT_ITS_UNITS;
    if (!lse_word_among(header, unit_words))
        return NOT_ITS_UNITS;
    if (other == column + 1 && !holds_numbers(table, other + 1))
        return ITS_UNITS;
    bool unattached = !holds_numbers(table, other - 1) && !holds_numbers(table, other + 1);
    return unattached || other == column + 1 || other + 1 == column ? MAYBE_ITS_UNITS
                                                                    : NOT_ITS_UNITS;
}

static size_t row_in_other_unit(const lse_table *table, size_t units, ownership owner,
                                const char *unit) {
    size_t found = LSE_NONE;
    const char *previous = "";
    for (size_t row = 0; row < lse_table_rows(table); row++) {
        const char *stated = lse_table_text(table, row, units);
        if (!*stated || !strcmp(stated, previous))
            continue;
        if (!lse_unit_akin(unit, stated) && !(owner == ITS_UNITS && lse_unit_unmistakable(stated)))
            return LSE_NONE; /* another column's, or the unit under test */
        found = found == LSE_NONE && !lse_unit_same(unit, stated) ? row : found;
        previous = stated;
    }
    return found;
}

bool lse_table_check_elsewhere(const lse_table *table, size_t column, const char *unit,
                               lse_error *error) {
    for (size_t other = 0; other < table->columns; other++) {
        ownership owner = units_in(table, other, column);
        size_t row = owner ? row_in_other_unit(table, other, owner, unit) : LSE_NONE;
        if (row == LSE_NONE)
            continue;
        lse_error_set(error, LSE_BAD_INPUT,
                      "this value is in %.40s, but the study has it in %s; units are not converted",
                      lse_table_text(table, row, other), unit);
        return lse_table_blame(table, row, column, error);
    }
    return check_notes(table, column, unit, error);
}
