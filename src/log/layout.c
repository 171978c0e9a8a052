#include "log/layout.h"

#include "base/words.h"

#include <ctype.h>
#include <string.h>

/* Leaves room for every field to be added. */
static bool reset_columns(lse_layout *layout, size_t width, lse_error *error) {
    layout->width = width;
    layout->column = LSE_TAKE(&layout->arena, size_t, layout->fields);
    layout->field = LSE_TAKE(&layout->arena, size_t, width + layout->fields);
    if (layout->arena.failed)
        return LSE_NO_MEMORY(error);
    for (size_t i = 0; i < layout->fields; i++)
        layout->column[i] = LSE_NONE;
    for (size_t i = 0; i < width; i++)
        layout->field[i] = LSE_NONE;
    return true;
}

bool lse_layout_init(lse_layout *layout, const lse_study *study, lse_error *error) {
    *layout = (lse_layout){.study = study,
                           .dialect = {.separator = ',', .decimal = '.', .newline = "\n"},
                           .fields = lse_field(study, LSE_FIELD_END)};
    layout->name = LSE_TAKE(&layout->arena, const char *, layout->fields);
    if (!layout->name)
        return LSE_NO_MEMORY(error);
    for (size_t field = 0; field < layout->fields; field++)
        layout->name[field] = lse_field_name(study, field, study->responses > 1, &layout->arena);
    return reset_columns(layout, 0, error);
}

bool lse_layout_copy(lse_layout *layout, const lse_layout *other, lse_error *error) {
    if (!lse_layout_init(layout, other->study, error) ||
        !reset_columns(layout, other->width, error))
        return false;
    layout->dialect = other->dialect;
    memcpy(layout->column, other->column, other->fields * sizeof *other->column);
    memcpy(layout->field, other->field, other->width * sizeof *other->field);
    return true;
}

void lse_layout_add(lse_layout *layout, size_t field) {
    if (layout->column[field] != LSE_NONE)
        return;
    layout->column[field] = layout->width;
    layout->field[layout->width++] = field;
}

lse_table_options lse_layout_options(const lse_layout *layout) {
    return (lse_table_options){.expected = layout->name,
                               .expected_count = layout->settings_only ? layout->study->factors
                                                                       : lse_axes(layout->study),
                               .max_rows = LSE_MAX_ROWS};
}

const char *lse_layout_absent(const lse_layout *layout, char *buffer, size_t size) {
    const lse_study *study = layout->study;
    buffer[0] = '\0';
    for (size_t field = study->factors; field < lse_field(study, LSE_FIELD_TIME); field++) {
        lse_field_kind kind = lse_field_role_of(study, field).kind;
        if (layout->column[field] == LSE_NONE &&
            (kind == LSE_FIELD_RESPONSE || kind == LSE_FIELD_LABEL))
            lse_list_add(buffer, size, ", ", "%s", layout->name[field]);
    }
    return buffer;
}

bool lse_layout_rename(lse_layout *layout, const char *mapping, lse_error *error) {
    const char *equals = strchr(mapping, '=');
    if (!equals || !equals[1])
        return LSE_FAIL(error, LSE_BAD_INPUT, "column '%.80s': write NAME=HEADER", mapping);
    char name[LSE_MESSAGE_SIZE], hint[LSE_MESSAGE_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)(equals - mapping), mapping);
    size_t field = lse_factor_find(layout->study, name);
    for (size_t i = layout->study->factors; field == LSE_NONE && i < layout->fields; i++)
        if (lse_name_same(name, layout->name[i]))
            field = i;
    if (field == LSE_NONE)
        return LSE_FAIL(
            error, LSE_BAD_INPUT, "column '%.80s': the study has no '%.80s'; %s", mapping, name,
            lse_word_hint(name, layout->name, lse_axes(layout->study), hint, sizeof hint));
    layout->name[field] = equals + 1;
    return true;
}

static bool refuse_missing(const lse_layout *layout, const lse_table *table, size_t field,
                           lse_error *error) {
    char found[LSE_MESSAGE_SIZE / 2] = "";
    for (size_t i = 0; i < layout->width; i++)
        if (*lse_table_header(table, i))
            lse_list_add(found, sizeof found, ", ", "'%.40s'", lse_table_header(table, i));
    return LSE_FAIL(error, LSE_BAD_INPUT,
                    "%s:%zu: no column is called '%.80s' (the header has %s); add or rename one",
                    lse_table_file(table), lse_table_header_line(table), layout->name[field],
                    found);
}

/* Only the bare word will do: a column "Time (s)" is the user's, and no place for a date. */
static size_t find_bare(const lse_layout *layout, const lse_table *table, const char *name) {
    for (size_t i = 0; i < layout->width; i++)
        if (layout->field[i] == LSE_NONE && lse_name_same(lse_table_header(table, i), name))
            return i;
    return LSE_NONE;
}

static bool is_renamed(const lse_layout *layout, size_t field) {
    size_t block = lse_field_role_of(layout->study, field).block;
    return block != LSE_NONE ? layout->name[field] != layout->study->block[block]
                             : field < lse_axes(layout->study) &&
                                   layout->name[field] != lse_axis_name(layout->study, field);
}

static size_t find_text_column(const lse_layout *layout, const lse_table *table, size_t field) {
    static const char *const run_headers[] = {"run number", "run no", "run no.", "run nr",
                                              "run #",      "run#",   "run id",  "run order",
                                              "runorder",   NULL};
    size_t column = find_bare(layout, table, layout->name[field]);
    if (layout->foreign && field == lse_field(layout->study, LSE_FIELD_RUN))
        for (const char *const *name = run_headers; column == LSE_NONE && *name; name++)
            column = find_bare(layout, table, *name);
    return column;
}

/* Excel takes UTF-8 without a byte order mark for Windows-1252, and saves each byte as a character:
 * Δ becomes Î”. Its plain CSV has ? for a character that the code page lacks. */
static bool is_garbled(const char *header, const char *name) {
    while (*name) {
        size_t bytes = lse_utf8_decode(name, strlen(name), &(uint32_t){0});
        if (bytes == 0)
            return false;
        if (!strncmp(header, name, bytes) || (bytes > 1 && *header == '?')) {
            header += *header == '?' ? 1 : bytes;
            name += bytes;
            continue;
        }
        for (; bytes > 0; bytes--, name++) {
            uint32_t byte = (unsigned char)*name, character = 0;
            if (byte < 0x80 || !*header)
                return false;
            header += lse_utf8_decode(header, strlen(header), &character);
            /* From 0xA0 on, the code page is Unicode. */
            if (byte >= 0xA0 && character != byte)
                return false;
        }
    }
    return !*header;
}

static size_t find_garbled(const lse_layout *layout, const lse_table *table, const char *name) {
    size_t column = LSE_NONE, found = 0, ascii = 0;
    while (name[ascii] && isascii(name[ascii]))
        ascii++;
    for (size_t i = 0; name[ascii] && i < layout->width; i++)
        if (is_garbled(lse_table_header(table, i), name)) {
            column = i;
            found++;
        }
    /* ?f is no more Δf than σf, if the study has both. */
    for (size_t field = 0; found == 1 && field < layout->fields; field++)
        found += layout->name[field] != name &&
                 is_garbled(lse_table_header(table, column), layout->name[field]);
    return found == 1 ? column : LSE_NONE;
}

static bool find_field(const lse_layout *layout, const lse_table *table, size_t field,
                       const char *name, size_t *column, lse_error *error) {
    lse_field_kind kind = lse_field_role_of(layout->study, field).kind;
    if (kind >= LSE_FIELD_LABEL && kind <= LSE_FIELD_RUN)
        *column = find_text_column(layout, table, field);
    else if (!(is_renamed(layout, field) ? lse_table_find_header : lse_table_find)(
                 table, name, lse_field_unit(layout->study, field), column, error))
        return false;
    if (*column == LSE_NONE && !layout->foreign)
        *column = find_garbled(layout, table, name);
    if (*column != LSE_NONE && layout->field[*column] != LSE_NONE)
        *column = LSE_NONE;
    return true;
}

static void place(lse_layout *layout, size_t field, size_t column) {
    if (column == LSE_NONE)
        return;
    layout->column[field] = column;
    layout->field[column] = field;
}

/* The response that a bare sd or d_FACTOR is about: the table's only one with numbers, or the only
 * one before that column, as in a log that has gained responses since. Otherwise LSE_NONE. */
static size_t owner_of(const lse_layout *layout, size_t column) {
    const lse_study *study = layout->study;
    size_t all = 0, before = 0, last = 0, last_before = 0;
    for (size_t r = 0; r < study->responses; r++) {
        size_t own = layout->column[study->factors + r];
        if (own == LSE_NONE || study->response[r].pass_fail)
            continue;
        all++, last = r;
        if (own < column)
            before++, last_before = r;
    }
    return all == 1 ? last : before == 1 ? last_before : LSE_NONE;
}

static bool is_empty(const lse_table *table, size_t column) {
    for (size_t row = 0; row < lse_table_rows(table); row++)
        if (*lse_table_text(table, row, column))
            return false;
    return lse_table_rows(table) > 0;
}

/* An sd or a gradient under the name that it had while the study had one response, or several.
 * `field` is the first response's, and each next response's is `stride` further. */
static bool find_former_name(lse_layout *layout, const lse_table *table, size_t field,
                             size_t stride, lse_error *error) {
    const lse_study *study = layout->study;
    const char *name = lse_field_name(study, field, study->responses == 1, &layout->arena);
    size_t column = LSE_NONE;
    if (!name)
        return LSE_NO_MEMORY(error);
    if (!lse_table_find(table, name, "", &column, error))
        return false;
    if (column == LSE_NONE || layout->field[column] != LSE_NONE)
        return true;
    size_t owner = study->responses == 1 ? 0 : owner_of(layout, column);
    if (owner == LSE_NONE)
        return is_empty(table, column) ||
               LSE_FAIL(error, LSE_BAD_INPUT,
                        "%s:%zu: the column '%.80s' does not say which response it is about; give "
                        "it a name such as %.80s",
                        lse_table_file(table), lse_table_header_line(table), name,
                        layout->name[field]);
    field += owner * stride;
    if (layout->column[field] != LSE_NONE)
        return true;
    if (!find_field(layout, table, field, name, &column, error))
        return false;
    place(layout, field, column);
    return true;
}

static bool has_any(const lse_layout *layout, size_t first, size_t end) {
    for (size_t field = first; field < end; field++)
        if (layout->column[field] != LSE_NONE)
            return true;
    return false;
}

bool lse_layout_find(lse_layout *layout, const lse_table *table, lse_error *error) {
    const lse_study *study = layout->study;
    layout->dialect = lse_table_dialect(table);
    if (!reset_columns(layout, lse_table_columns(table), error))
        return false;
    size_t wanted = layout->settings_only ? study->factors : layout->fields;
    for (size_t field = 0; field < wanted; field++) {
        size_t column = LSE_NONE;
        if (!find_field(layout, table, field, layout->name[field], &column, error))
            return false;
        place(layout, field, column);
        if (column == LSE_NONE && is_renamed(layout, field))
            return refuse_missing(layout, table, field, error);
    }
    layout->by_run = layout->knows_runs && !has_any(layout, 0, study->factors) &&
                     lse_layout_column(layout, LSE_FIELD_RUN) != LSE_NONE;
    for (size_t f = 0; !layout->by_run && f < study->factors; f++)
        if (layout->column[f] == LSE_NONE)
            return refuse_missing(layout, table, f, error);
    if (layout->settings_only)
        return true;
    bool ok = (has_any(layout, study->factors, lse_axes(study)) ||
               refuse_missing(layout, table, study->factors, error)) &&
              find_former_name(layout, table, lse_field(study, LSE_FIELD_SD), 1, error);
    for (size_t f = 0; ok && f < study->factors; f++)
        ok = find_former_name(layout, table, lse_field(study, LSE_FIELD_GRADIENT) + f,
                              study->factors, error);
    return ok;
}
