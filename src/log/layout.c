#include "log/layout.h"

#include "base/words.h"

#include <string.h>

/* d_x, or d_x_ if a factor or the response has that name. */
static const char *gradient_name(lse_arena *arena, const lse_study *study, size_t factor) {
    size_t size = strlen(study->factor[factor].name) + sizeof "d__";
    char *name = LSE_TAKE(arena, char, size);
    if (!name)
        return NULL;
    snprintf(name, size, "d_%s", study->factor[factor].name);
    if (lse_factor_find(study, name) != LSE_NONE || lse_name_same(name, study->response->name))
        name[size - 2] = '_';
    return name;
}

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
                           .fields = 2 * study->factors + LSE_FIELD_GRADIENT};
    layout->name = LSE_TAKE(&layout->arena, const char *, layout->fields);
    if (!layout->name)
        return LSE_NO_MEMORY(error);
    const char **own = layout->name + study->factors;
    own[LSE_FIELD_RESPONSE] = study->response->name;
    own[LSE_FIELD_STATUS] = study->log_columns.status;
    own[LSE_FIELD_SD] = study->log_columns.sd;
    own[LSE_FIELD_TIME] = study->log_columns.time;
    own[LSE_FIELD_NOTE] = study->log_columns.note;
    own[LSE_FIELD_RUN] = study->log_columns.run;
    for (size_t i = 0; i < study->factors; i++) {
        layout->name[i] = study->factor[i].name;
        own[LSE_FIELD_GRADIENT + i] = gradient_name(&layout->arena, study, i);
    }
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
                               .expected_count = layout->study->factors + 1,
                               .max_rows = LSE_MAX_ROWS};
}

const char *lse_field_unit(const lse_study *study, size_t field) {
    if (field < study->factors)
        return study->factor[field].unit;
    size_t own = field - study->factors;
    return own == LSE_FIELD_RESPONSE || own == LSE_FIELD_SD ? study->response->unit : "";
}

bool lse_field_is_numeric(const lse_study *study, size_t field) {
    if (field < study->factors)
        return study->factor[field].kind != LSE_CATEGORY;
    size_t own = field - study->factors;
    return field != LSE_NONE && own != LSE_FIELD_STATUS && own != LSE_FIELD_TIME &&
           own != LSE_FIELD_NOTE && own != LSE_FIELD_RUN;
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
            lse_word_hint(name, layout->name, layout->study->factors + 1, hint, sizeof hint));
    layout->name[field] = equals + 1;
    return true;
}

static bool refuse_missing(const lse_layout *layout, const lse_table *table, size_t field,
                           lse_error *error) {
    char found[LSE_MESSAGE_SIZE / 2] = "";
    for (size_t i = 0, used = 0; i < layout->width && used < sizeof found; i++)
        if (*lse_table_header(table, i))
            used += (size_t)snprintf(found + used, sizeof found - used, "%s'%.40s'",
                                     used ? ", " : "", lse_table_header(table, i));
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
    const lse_study *study = layout->study;
    return field <= study->factors &&
           layout->name[field] !=
               (field < study->factors ? study->factor[field].name : study->response->name);
}

static size_t find_text_column(const lse_layout *layout, const lse_table *table, size_t field) {
    static const char *const run_headers[] = {"run number", "run no", "run no.", "run nr",
                                              "run #",      "run#",   "run id",  "run order",
                                              "runorder",   NULL};
    size_t column = find_bare(layout, table, layout->name[field]);
    if (layout->foreign && field == layout->study->factors + LSE_FIELD_RUN)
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
    size_t column = LSE_NONE, found = 0;
    for (size_t i = 0; i < layout->width; i++)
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

bool lse_layout_find(lse_layout *layout, const lse_table *table, size_t required,
                     lse_error *error) {
    const lse_study *study = layout->study;
    layout->dialect = lse_table_dialect(table);
    if (!reset_columns(layout, lse_table_columns(table), error))
        return false;
    for (size_t field = 0; field < layout->fields; field++) {
        size_t column = LSE_NONE;
        if (field >= study->factors + LSE_FIELD_TIME && field <= study->factors + LSE_FIELD_RUN)
            column = find_text_column(layout, table, field);
        else if (!(is_renamed(layout, field) ? lse_table_find_header : lse_table_find)(
                     table, layout->name[field], lse_field_unit(study, field), &column, error))
            return false;
        if (column == LSE_NONE && !layout->foreign)
            column = find_garbled(layout, table, layout->name[field]);
        if (column != LSE_NONE && layout->field[column] == LSE_NONE) {
            layout->column[field] = column;
            layout->field[column] = field;
        } else if (field < required) {
            return refuse_missing(layout, table, field, error);
        }
    }
    return true;
}
