/* A line is first tried as a row. Only if it is none is it asked what else it might be. */
#include "log/stream.h"

#include "base/lines.h"
#include "base/number.h"
#include "base/words.h"
#include "log/decode.h"
#include "log/line.h"
#include "log/reading.h"
#include "log/rows.h"
#include "study/space.h"

#include <stdlib.h>
#include <string.h>

/* Spaces come before the comma, which may be a decimal one. */
static const char separators[] = "\t;| ,";

lse_stream *lse_stream_new(const lse_study *study, lse_error *error) {
    lse_stream *stream = lse_allocate(1, sizeof *stream, error);
    if (!stream)
        return NULL;
    stream->study = lse_study_retain(study);
    if (!lse_layout_init(&stream->layout, study, error)) {
        lse_stream_free(stream);
        return NULL;
    }
    for (size_t field = 0; field < lse_axes(study); field++)
        lse_layout_add(&stream->layout, field);
    return stream;
}

void lse_stream_free(lse_stream *stream) {
    if (!stream)
        return;
    lse_table_free(stream->table);
    free(stream->earlier.items);
    lse_arena_free(&stream->arena);
    lse_arena_free(&stream->layout.arena);
    lse_study_free(stream->study);
    free(stream);
}

static lse_table *split(const lse_stream *stream, const lse_line *line, char separator,
                        lse_error *error) {
    lse_dialect dialect = {.separator = separator, .decimal = stream->decimal};
    if (separator != ' ')
        return lse_table_split(line->text, line->length, dialect, error);
    dialect.separator = '\t';
    return lse_table_split(line->tabbed, line->tabbed_length, dialect, error);
}

static void learn_decimal(lse_stream *stream) {
    for (size_t i = 0; i < stream->layout.width; i++) {
        lse_spelling spelling;
        if (lse_field_is_numeric(stream->study, stream->layout.field[i]) &&
            lse_number_spelling(lse_table_text(stream->table, 0, i), &spelling) && spelling.decimal)
            stream->decimal = spelling.decimal;
    }
}

static bool decode(lse_stream *stream, lse_row *row, lse_error *error) {
    const lse_layout *layout = &stream->layout;
    const lse_study *study = stream->study;
    size_t field = 0;
    lse_row read;
    lse_cells cells = {.layout = layout, .table = stream->table};
    lse_arena_free(&stream->arena);
    if (!lse_row_take(&cells, &stream->arena, &read, &field, error)) {
        lse_error_prefix(error, "column %s: ", layout->name[field]);
        return false;
    }
    bool blank = true;
    for (field = study->factors; field <= lse_field(study, LSE_FIELD_STATUS); field++)
        blank &= !*lse_cell_text(&cells, field);
    if (blank)
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s is missing; give %s, or the word 'failed'",
                        study->response->name, lse_response_wants(study->response));
    *row = lse_row_snapped(study, &read, stream->setting);
    row->line = 0;
    return stream->force || read.status == LSE_ROW_EXCLUDED ||
           lse_setting_plausible(study, row->setting, error);
}

static bool add_earlier(lse_stream *stream, const lse_line *line) {
    bool spaced = stream->separator == ' ';
    return lse_extend(&stream->earlier, spaced ? line->tabbed : line->text,
                      spaced ? line->tabbed_length : line->length, 1) &&
           lse_append(&stream->earlier, "\n", 1);
}

static bool uses_every_column(const lse_layout *layout) {
    for (size_t column = 0; column < layout->width; column++)
        if (layout->field[column] >= lse_axes(layout->study))
            return false;
    return true;
}

/* Columns that the study does not use may hide half of a decimal comma, or the label of a summary.
 * The table reader knows both, given some rows to compare with. */
static bool is_like_earlier_rows(lse_stream *stream, const lse_line *line, lse_error *error) {
    if (!stream->headed || uses_every_column(&stream->layout))
        return true;
    uint64_t shape = lse_table_row_shape(stream->table, 0);
    for (size_t i = 0; i < stream->shapes; i++)
        if (stream->shape[i] == shape)
            return true;
    size_t before = stream->earlier.count;
    if (!add_earlier(stream, line))
        return LSE_NO_MEMORY(error);
    lse_table_options options = lse_layout_options(&stream->layout);
    options.is_label = lse_study_has_label;
    options.context = stream->study;
    options.trusted_lines = 1 + stream->shapes;
    lse_error fault = {0};
    lse_table *table =
        lse_table_parse(stream->earlier.items, stream->earlier.count, "", &options, &fault);
    bool like = table && !*lse_table_skipped(table);
    const char *cause = strstr(fault.message, ": ");
    if (!like)
        lse_error_set(error, table ? LSE_BAD_INPUT : fault.code, "%s",
                      table   ? "this line is a summary or a remark, not a reading"
                      : cause ? cause + 2
                              : fault.message);
    lse_table_free(table);
    if (like && stream->shapes < LSE_STREAM_SHAPES)
        stream->shape[stream->shapes++] = shape;
    else
        stream->earlier.count = before;
    return like;
}

static bool refuse_width(const lse_stream *stream, size_t width, lse_error *error) {
    if (stream->headed)
        return LSE_FAIL(error, LSE_BAD_INPUT, "the line has %zu fields, but the header has %zu; %s",
                        width, stream->layout.width,
                        width && width < stream->layout.width
                            ? "to leave a result empty, part the fields with tabs or semicolons"
                            : "a decimal comma between commas needs quotes");
    char names[LSE_MESSAGE_SIZE / 2] = "";
    for (size_t i = 0; i < stream->layout.width; i++)
        lse_list_add(names, sizeof names, ", ", "%s", stream->layout.name[i]);
    return LSE_FAIL(error, LSE_BAD_INPUT,
                    "the line has %zu %s, but without a header it needs %zu: %s", width,
                    width == 1 ? "field" : "fields", stream->layout.width, names);
}

/* Results may be left empty, but between spaces there is no telling which were. */
static bool has_row_width(const lse_stream *stream, size_t width, char separator) {
    const lse_layout *layout = &stream->layout;
    const lse_study *study = stream->study;
    if (!width || width > layout->width)
        return false;
    if (!stream->headed)
        return width == layout->width ||
               (width > study->factors && lse_table_columns(stream->table) == layout->width);
    size_t given = 0, missing = 0;
    for (size_t field = study->factors; field < lse_axes(study); field++)
        if (layout->column[field] != LSE_NONE)
            ++*(layout->column[field] < width ? &given : &missing);
    return separator != ' ' || !given || !missing;
}

/* *shaped says that the line had the fields of a row, whatever was in them. */
static bool read_row(lse_stream *stream, const lse_line *line, lse_row *row, bool *shaped,
                     lse_error *error) {
    const char own[] = {stream->separator, '\0'};
    size_t widest = 0;
    for (const char *next = stream->headed ? own : separators; *next; next++) {
        /* A line of one field is no row, and one try shows that. */
        if (next[1] && *next != ' ' && !memchr(line->text, *next, line->length))
            continue;
        /* Where 22,6 has been one number, it is not two. */
        if (*next == ',' && stream->decimal == ',' && stream->separator != ',')
            continue;
        lse_error problem;
        lse_table_free(stream->table);
        if (!(stream->table = split(stream, line, *next, &problem))) {
            *error = *shaped ? *error : problem;
            return false;
        }
        size_t width = lse_line_count(stream->table).width;
        widest = width > widest ? width : widest;
        if (!has_row_width(stream, width, *next))
            continue;
        if (decode(stream, row, &problem) && is_like_earlier_rows(stream, line, &problem)) {
            stream->separator = *next;
            learn_decimal(stream);
            return true;
        }
        /* "1, 2, x" splits at its spaces too, but its fault is not the 1. */
        if (!*shaped || (*next == ',' && strstr(line->tabbed, ",\t")))
            *error = problem;
        *shaped = true;
    }
    return !*shaped && refuse_width(stream, widest, error);
}

/* Whether a line that names only some columns is meant as a header, and is no title or remark. */
static bool passes_for_header(const lse_stream *stream, const lse_table *table, size_t named,
                              bool spaced) {
    size_t columns = lse_table_columns(table), required = stream->study->factors + 1;
    for (size_t i = 0; i < columns; i++)
        if (lse_starts_like_number(lse_table_header(table, i)))
            return false;
    if (stream->separator)
        return stream->separator == (spaced ? ' ' : lse_table_dialect(table).separator) &&
               columns == stream->layout.width;
    return columns >= required && (!spaced || 2 * named >= columns);
}

/* A stream may bring only some responses, but nobody would hear that a misnamed one is dropped. */
static bool check_spelling(const lse_layout *layout, const lse_table *table, lse_error *error) {
    const lse_study *study = layout->study;
    for (size_t field = study->factors; field < lse_axes(study); field++)
        for (size_t i = 0; layout->column[field] == LSE_NONE && i < layout->width; i++) {
            const char *header = lse_table_name(table, i), *name = layout->name[field];
            if (layout->field[i] == LSE_NONE &&
                (lse_name_skip(header, name) || lse_word_meant(header, &name, 1)))
                return LSE_FAIL(error, LSE_BAD_INPUT,
                                "the header has '%.80s' but no '%.80s'; correct the name", header,
                                name);
        }
    return true;
}

/* A header that does not fit still counts as one: guessing the rows' order would misread them. */
static bool read_header(lse_stream *stream, const lse_line *line, bool spaced) {
    lse_layout layout;
    lse_error problem = {0};
    lse_table *table = NULL;
    size_t required = stream->study->factors + 1, named = 0;
    if (lse_layout_init(&layout, stream->study, NULL)) {
        layout.knows_runs = stream->knows_runs && !spaced;
        lse_table_options options = lse_layout_options(&layout);
        table = lse_table_parse(spaced ? line->tabbed : line->text,
                                spaced ? line->tabbed_length : line->length, "the header", &options,
                                NULL);
    }
    for (size_t i = 0, column = 0;
         table && lse_table_columns(table) > 1 && i < lse_axes(stream->study); i++)
        named += !lse_table_find(table, layout.name[i], "", &column, NULL) || column != LSE_NONE;
    if (named && lse_layout_find(&layout, table, &problem) &&
        check_spelling(&layout, table, &problem)) {
        lse_layout old = stream->layout;
        stream->layout = layout;
        layout = old;
        stream->separator = stream->layout.dialect.separator;
        if (spaced)
            stream->separator = ' ';
        stream->headed = stream->units_may_follow = true;
        stream->earlier.count = stream->shapes = 0;
        if (!add_earlier(stream, line))
            lse_error_no_memory(&problem);
    } else if (named && named < required && !passes_for_header(stream, table, named, spaced)) {
        named = 0;
    }
    if (named)
        stream->blocked = problem;
    lse_arena_free(&layout.arena);
    lse_table_free(table);
    return named;
}

static bool check_units(lse_stream *stream, const lse_table *table) {
    for (size_t field = 0; field < lse_axes(stream->study); field++) {
        if (stream->layout.column[field] == LSE_NONE)
            continue;
        const char *unit = lse_field_unit(stream->study, field);
        char stated[LSE_MESSAGE_SIZE / 8];
        const char *text = lse_table_text(table, 0, stream->layout.column[field]);
        size_t bracket = *text == '(' || *text == '[';
        snprintf(stated, sizeof stated, "%.*s", (int)(strlen(text) - 2 * bracket), text + bracket);
        if (*unit && *stated && strcmp(stated, "-") != 0 && !lse_unit_same(unit, stated))
            return LSE_FAIL(&stream->blocked, LSE_BAD_INPUT,
                            "%s comes in %s, but the study has it in %s; units are not converted",
                            stream->layout.name[field], stated, unit);
    }
    return true;
}

static lse_stream_result read_other(lse_stream *stream, const lse_line *line, bool shaped,
                                    bool units_may_follow) {
    if (read_header(stream, line, false) || read_header(stream, line, true))
        return stream->blocked.code ? LSE_STREAM_BAD : LSE_STREAM_SKIPPED;
    const char own[] = {stream->separator, '\0'};
    bool started = stream->separator, numbers = false;
    lse_stream_result result = LSE_STREAM_BAD;
    for (const char *next = started ? own : separators; *next && result == LSE_STREAM_BAD; next++) {
        lse_table *table = split(stream, line, *next, NULL);
        lse_line_census seen = lse_line_count(table);
        numbers |= seen.numbers && seen.width == stream->layout.width;
        if (table && !seen.width) {
            stream->units_may_follow = units_may_follow;
            result = LSE_STREAM_SKIPPED;
        } else if (table && !seen.numbers && (seen.units > seen.words || !seen.words) &&
                   (units_may_follow || !started)) {
            bool whole = stream->headed || seen.width == stream->layout.width;
            result = !whole || check_units(stream, table) ? LSE_STREAM_SKIPPED : LSE_STREAM_BAD;
        } else if (!started && !seen.numbers && *next != ' ' &&
                   seen.width >= stream->layout.width) {
            lse_error_set(&stream->blocked, LSE_BAD_INPUT,
                          "the header '%.80s' names none of the study's columns, such as %s; "
                          "correct it or leave it out",
                          line->tabbed, stream->study->response->name);
        }
        lse_table_free(table);
    }
    bool title = !started && !(shaped && numbers) && lse_line_is_title(line);
    return title ? LSE_STREAM_SKIPPED : result;
}

lse_stream_result lse_stream_line(lse_stream *stream, const char *line, size_t length, lse_row *row,
                                  lse_error *error) {
    size_t bom = lse_bom_length(line, length);
    lse_line in = {.text = line + bom, .length = length - bom};
    while (in.length && in.text[in.length - 1] == '\r')
        in.length--;
    if (memchr(in.text, '\r', in.length)) {
        lse_error_set(error, LSE_BAD_INPUT,
                      "these lines end in a carriage return alone; end each with a line feed");
        return LSE_STREAM_BAD;
    }
    if (!(in.tabbed = calloc(in.length + 1, 1))) {
        lse_error_no_memory(error);
        return LSE_STREAM_BAD;
    }
    lse_line_tabulate(&in);
    lse_error problem = {0};
    lse_stream_result result = LSE_STREAM_SKIPPED;
    if (in.tabbed_length && strcmp(in.tabbed, "#") != 0 && strncmp(in.tabbed, "#\t", 2) != 0) {
        bool shaped = false, units_may_follow = stream->units_may_follow;
        stream->units_may_follow = false;
        if (!stream->blocked.code && read_row(stream, &in, row, &shaped, &problem))
            result = LSE_STREAM_ROW;
        else
            result = read_other(stream, &in, shaped, units_may_follow);
    }
    if (result == LSE_STREAM_BAD && error)
        *error = stream->blocked.code ? stream->blocked : problem;
    free(in.tabbed);
    return result;
}
