/* Columns' names and units, and finding a column by them. */
#include "base/sort.h"
#include "base/words.h"
#include "table/parts.h"

#include <string.h>

/* NumPy and gnuplot write the header as a comment. */
static const char *uncommented(const char *header) {
    header = header[0] == '#' && header[1] == ' ' ? header + 2 : lse_csv_unguard(header);
    return lse_trim(header, &(size_t){strlen(header)});
}

bool lse_header_names(const char *header, const char *name) {
    const char *rest = lse_name_skip(uncommented(header), name);
    return rest && lse_heading_is_tail(rest);
}

static int by_title(size_t a, size_t b, const void *context) {
    const lse_column *column = context;
    return lse_name_compare(column[a].title, column[b].title);
}

/* Places in by_title. */
typedef struct {
    size_t first, end;
} places;

/* Only a column whose title starts with a name can be that one. */
static places starting_with(const lse_table *table, const char *name) {
    const lse_column *column = table->column;
    size_t first = 0;
    LSE_BISECT(first, table->columns, at,
               lse_name_compare(column[table->by_title[at]].title, name) < 0);
    size_t end = first;
    while (end < table->columns && lse_name_skip(column[table->by_title[end]].title, name))
        end++;
    return (places){first, end};
}

size_t lse_table_column_named(const lse_table *table, const char *name) {
    size_t found = LSE_NONE;
    for (places in = starting_with(table, name); in.first < in.end; in.first++) {
        size_t column = table->by_title[in.first];
        if (column < found && lse_header_names(table->column[column].header, name))
            found = column;
    }
    return found;
}

/* A copy, since the records move as they grow. */
static const char *heading(lse_table *table, const lse_record *record, size_t column) {
    const char *field = lse_record_field(&table->records, record, column);
    const char *copy = *field ? lse_arena_text(&table->arena, field) : NULL;
    return copy ? copy : "";
}

bool lse_table_name_columns(lse_table *table, size_t count, const lse_table_options *options,
                            lse_error *error) {
    table->columns = count;
    table->column = LSE_TAKE(&table->arena, lse_column, count);
    table->by_title = lse_indices(count, &table->arena);
    if (table->arena.failed)
        return LSE_NO_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        lse_column *column = &table->column[i];
        column->header = heading(table, &table->header, i);
        column->title = column->stem = column->name = uncommented(column->header);
        column->unit = column->second_unit = "";
        column->may_hold_units = lse_header_may_head_units(column->header);
        const char *unit = heading(table, &table->units, i);
        unit = *unit || !table->format_units ? unit : table->format_units[i];
        if (*column->header || *unit)
            lse_heading_read(&table->arena, column, unit);
    }
    lse_sort(table->by_title, count, by_title, table->column);
    for (size_t i = 0; i < options->expected_count; i++) {
        size_t column = LSE_NONE;
        lse_table_find(table, options->expected[i], "", &column, NULL);
        /* strength_psi is found only with its unit. */
        if (column == LSE_NONE)
            column = lse_table_column_named(table, options->expected[i]);
        if (column != LSE_NONE)
            table->columns_known = table->column[column].needed = true;
    }
    for (size_t i = 0; !table->columns_known && i < count; i++)
        table->column[i].needed = *table->column[i].header;
    return !table->arena.failed || LSE_NO_MEMORY(error);
}

void lse_table_note_percentages(lse_table *table) {
    for (lse_column *column = table->column; column < table->column + table->columns; column++)
        if (!*column->unit && column->percentages && !column->profile.count[LSE_NUMBER]) {
            column->unit = "%";
            column->unit_apart = true;
        }
}

/* What follows name and a joint in "T / K", "T, K" or "T_K"; NULL if the header is none such. */
static const char *suffix(const char *header, const char *name) {
    const char *rest = lse_name_skip(header, name);
    size_t joint = rest ? strspn(rest, " _/,") : 0;
    return joint && rest[joint] ? rest + joint : NULL;
}

/* From worst to best. */
typedef enum { OTHER, SUFFIXED_OTHER_UNIT, SUFFIXED, NAMED_OTHER_UNIT, NAMED, SAME_LETTER } fit;

typedef struct {
    const char *name, *unit;
    bool pointed_to; /* the name is a header that the user gave, not the study's own word */
} wanted;

/* Whether a column that is called what is wanted states another unit, which is left in `stated`. */
static bool named_in_other_unit(const lse_column *column, wanted want, char stated[LSE_UNIT_SIZE]) {
    if (*column->second_unit && lse_unit_akin(want.unit, column->second_unit) &&
        !lse_unit_same(want.unit, column->second_unit))
        return snprintf(stated, LSE_UNIT_SIZE, "%s", column->second_unit);
    const char *times =
        lse_heading_multiplier(column->header + strlen(want.pointed_to ? "" : column->stem));
    if (times && *want.unit && !strstr(want.unit, "10"))
        return snprintf(stated, LSE_UNIT_SIZE, "%s %.*s", column->unit, (int)strcspn(times, ")]"),
                        times);
    snprintf(stated, LSE_UNIT_SIZE, "%s", column->unit);
    if (!*want.unit || (*column->unit && lse_unit_same(want.unit, column->unit)))
        return false;
    /* In a factor called f(x) the brackets are no unit. */
    if (column->unit_apart)
        return want.pointed_to || !strpbrk(want.name, "([") || !strstr(want.name, column->unit) ||
               lse_unit_known(column->unit);
    /* A study may call a factor cost/kg or d_in, whatever its unit. */
    if (*column->unit)
        return want.pointed_to || lse_unit_akin(want.unit, column->unit);
    const char *beyond_name = lse_name_skip(column->title, want.name);
    const char *words = want.pointed_to ? column->header : beyond_name;
    return words && lse_text_contradicts(words, want.unit, false, stated);
}

static fit column_fit(const lse_column *column, wanted want, char stated[LSE_UNIT_SIZE]) {
    const char *header = column->title, *name = want.name, *unit = want.unit;
    if (lse_name_same(header, name) || lse_name_same(column->stem, name)) {
        if (named_in_other_unit(column, want, stated))
            return NAMED_OTHER_UNIT;
        /* T and t are different symbols, though Temp and temp are one word. */
        return strlen(name) == 1 && !strcmp(column->stem, name) ? SAME_LETTER : NAMED;
    }
    if (column->name != column->stem && lse_name_same(column->name, name)) {
        snprintf(stated, LSE_UNIT_SIZE, "%s", column->unit);
        return !*unit || lse_unit_same(unit, stated) ? SUFFIXED : SUFFIXED_OTHER_UNIT;
    }
    /* Without brackets, flow_A may be a name of its own: only an expected unit makes it flow. */
    const char *after = suffix(header, name);
    if (!after)
        return OTHER;
    bool bracketed = *after == '(' || *after == '[';
    snprintf(stated, LSE_UNIT_SIZE, "%s", bracketed ? column->unit : after);
    if (!*unit) {
        bool spelt_out = after[-1] != '_' && lse_unit_unmistakable(after);
        return bracketed || spelt_out ? SUFFIXED : OTHER;
    }
    if (lse_unit_same(unit, stated))
        return SUFFIXED;
    return lse_unit_known(after) ? SUFFIXED_OTHER_UNIT : OTHER;
}

static bool find(const lse_table *table, wanted want, size_t *column, lse_error *error) {
    fit best = OTHER;
    size_t last = 0; /* of the columns that fit best */
    char stated[LSE_UNIT_SIZE];
    const char *name = want.name, *unit = want.unit;
    *column = LSE_NONE;
    for (places in = *name ? starting_with(table, name) : (places){0}; in.first < in.end;
         in.first++) {
        size_t i = table->by_title[in.first];
        fit next = column_fit(&table->column[i], want, stated);
        if (next == OTHER || next < best)
            continue;
        *column = next > best || i < *column ? i : *column;
        last = next > best || i > last ? i : last;
        best = next;
    }
    if (best == OTHER)
        return true;
    column_fit(&table->column[*column], want, stated);
    if (best == NAMED_OTHER_UNIT || best == SUFFIXED_OTHER_UNIT)
        return LSE_FAIL(
            error, LSE_BAD_INPUT,
            "%s:%u: column %.80s is in %.40s, but the study has %s in %s; units are not "
            "converted, so convert the values, or correct the unit or the header",
            table->file, table->header.line, table->column[*column].header, stated,
            want.pointed_to ? "it" : name, unit);
    if (last != *column)
        return LSE_FAIL(
            error, LSE_BAD_INPUT,
            "%s:%u: columns %zu ('%.80s') and %zu ('%.80s') could both be %s; rename one",
            table->file, table->header.line, *column + 1, table->column[*column].header, last + 1,
            table->column[last].header, name);
    return !*unit || *table->column[*column].unit ||
           lse_table_check_elsewhere(table, *column, unit, error);
}

bool lse_table_find(const lse_table *table, const char *name, const char *unit, size_t *column,
                    lse_error *error) {
    return find(table, (wanted){name, unit ? unit : "", false}, column, error);
}

bool lse_table_find_header(const lse_table *table, const char *header, const char *unit,
                           size_t *column, lse_error *error) {
    return find(table, (wanted){header, unit, true}, column, error);
}
