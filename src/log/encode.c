#include "log/encode.h"

#include "base/number.h"
#include "base/words.h"
#include "log/reading.h"

#include <csv.h>
#include <math.h>
#include <string.h>

/* A field as it would stand in a plain file. */
static const char *field_text(const lse_study *study, const lse_row *row, size_t field,
                              char buffer[LSE_NUMBER_SIZE]) {
    lse_field_role role = lse_field_role_of(study, field);
    lse_reading reading = lse_row_stored(row, role.response == LSE_NONE ? 0 : role.response);
    switch (role.kind) {
    case LSE_FIELD_FACTOR:
        return isnan(row->setting[field])
                   ? ""
                   : lse_value_format(study, field, row->setting[field], buffer);
    case LSE_FIELD_RESPONSE:
        return lse_reading_text(reading, buffer);
    case LSE_FIELD_STATUS:
        return lse_status_word(row->status);
    case LSE_FIELD_SD:
        return reading.sd > 0 ? lse_number_format(reading.sd, buffer) : "";
    case LSE_FIELD_LABEL:
        return lse_row_label(row, role.block);
    case LSE_FIELD_TIME:
        return row->time ? row->time : "";
    case LSE_FIELD_NOTE:
        return row->note ? row->note : "";
    case LSE_FIELD_RUN:
        snprintf(buffer, LSE_NUMBER_SIZE, "%zu", row->run);
        return row->run ? buffer : "";
    default:
        return reading.gradient && !isnan(reading.gradient[role.factor])
                   ? lse_number_format(reading.gradient[role.factor], buffer)
                   : "";
    }
}

bool lse_row_needs(const lse_study *study, const lse_row *row, size_t field) {
    char buffer[LSE_NUMBER_SIZE];
    if (field == lse_field(study, LSE_FIELD_STATUS))
        return row->status != LSE_ROW_OK;
    return field < lse_axes(study) || *field_text(study, row, field, buffer) != '\0';
}

/* Not guarded: a number is no formula, and a formula in a kept cell is the user's own. */
static void write_cell(FILE *out, const lse_layout *layout, const char *text) {
    if (strchr(text, layout->dialect.separator) || strpbrk(text, "\"\r\n"))
        csv_fwrite(out, text, strlen(text));
    else
        fputs(text, out);
}

static void write_field(FILE *out, const lse_layout *layout, size_t field, const char *text,
                        bool firm) {
    if (!lse_field_is_numeric(layout->study, field)) {
        lse_csv_write_text(out, text);
        return;
    }
    /* Between commas 1.234 is left as it is, but between semicolons it never is. */
    lse_dialect dialect = layout->dialect;
    if (firm)
        dialect.separator = ';';
    char number[LSE_NUMBER_SIZE];
    write_cell(out, layout, lse_dialect_number(dialect, text, number));
}

static bool spelling_of(const char *cell, lse_spelling *spelling) {
    lse_censor censor;
    cell = lse_censor_parse(cell, &censor);
    return lse_number_spelling(cell + strspn(cell, " "), spelling);
}

/* A spreadsheet would make a date of 7/8, and put true into its own language. */
static bool is_fragile(const lse_study *study, size_t field, const char *cell) {
    lse_field_role role = lse_field_role_of(study, field);
    return role.kind == LSE_FIELD_RESPONSE && study->response[role.response].pass_fail &&
           (strchr(cell, '/') || lse_word_among(cell, LSE_WORDS("true", "false")));
}

bool lse_row_is_fragile(const lse_layout *layout, const lse_table *table, size_t index) {
    for (size_t field = layout->study->factors; field < lse_axes(layout->study); field++)
        if (layout->column[field] != LSE_NONE &&
            is_fragile(layout->study, field, lse_table_text(table, index, layout->column[field])))
            return true;
    return false;
}

static bool keeps_cell(const lse_layout *layout, const lse_pattern *pattern, size_t field,
                       const char *text, bool firm) {
    char buffer[LSE_NUMBER_SIZE];
    if (strcmp(text, field_text(layout->study, pattern->row, field, buffer)) != 0)
        return false;
    lse_spelling spelling;
    const char *cell = lse_table_text(pattern->table, pattern->index, layout->column[field]);
    if (*text && is_fragile(layout->study, field, cell))
        return false;
    return !(firm && *text && lse_field_is_numeric(layout->study, field) &&
             spelling_of(cell, &spelling) && spelling.doubtful);
}

void lse_row_encode(FILE *out, const lse_layout *layout, const lse_row *row,
                    const lse_pattern *pattern, bool firm) {
    for (size_t column = 0; column < layout->width; column++) {
        if (column)
            fputc(layout->dialect.separator, out);
        size_t field = layout->field[column];
        char buffer[LSE_NUMBER_SIZE];
        const char *text = field == LSE_NONE ? "" : field_text(layout->study, row, field, buffer);
        /* A failed row's empty result may be spelt 'failed', which that of a row in use is not. */
        bool revived = pattern && pattern->row->status == LSE_ROW_FAILED &&
                       lse_field_role_of(layout->study, field).kind == LSE_FIELD_RESPONSE &&
                       lse_row_lacks(row, field - layout->study->factors);
        if (pattern && !revived &&
            (field == LSE_NONE || keeps_cell(layout, pattern, field, text, firm)))
            write_cell(out, layout, lse_table_text(pattern->table, pattern->index, column));
        else if (*text)
            write_field(out, layout, field, text, firm);
    }
}

static bool is_outdated(const lse_layout *layout, const lse_table *table, size_t column) {
    size_t field = layout->field[column];
    lse_field_kind kind = lse_field_role_of(layout->study, field).kind;
    return layout->study->responses > 1 && (kind == LSE_FIELD_SD || kind == LSE_FIELD_GRADIENT) &&
           !lse_name_skip(lse_table_header(table, column), layout->name[field]);
}

bool lse_header_is_outdated(const lse_layout *layout, const lse_table *table) {
    for (size_t column = 0; column < layout->width; column++)
        if (is_outdated(layout, table, column))
            return true;
    return false;
}

void lse_header_encode(FILE *out, const lse_layout *layout, const lse_table *table, size_t first) {
    for (size_t column = first; column < layout->width; column++) {
        if (column)
            fputc(layout->dialect.separator, out);
        if (table && column < lse_table_columns(table) && !is_outdated(layout, table, column))
            write_cell(out, layout, lse_table_header(table, column));
        else
            lse_csv_write_text(out, layout->name[layout->field[column]]);
    }
}

lse_habits lse_table_habits(const lse_layout *layout, const lse_table *table) {
    lse_habits habits = {0};
    char mark = layout->dialect.decimal;
    for (size_t row = 0; row < lse_table_rows(table); row++)
        for (size_t column = 0; column < layout->width; column++) {
            const char *cell = lse_table_text(table, row, column);
            lse_spelling seen;
            if (!strpbrk(cell, ".,") || !spelling_of(cell, &seen))
                continue;
            habits.doubtful |=
                seen.doubtful && lse_field_is_numeric(layout->study, layout->field[column]);
            habits.sure |= seen.decimal == mark;
            habits.foreign |= seen.grouping || (seen.decimal && seen.decimal != mark) ||
                              (seen.doubtful && seen.doubtful != mark);
        }
    return habits;
}

bool lse_habits_steady(lse_habits habits, lse_dialect dialect) {
    bool plain = dialect.separator == ',' && dialect.decimal == '.';
    if (habits.foreign)
        return !habits.doubtful && !plain;
    return !habits.doubtful || habits.sure || dialect.separator != ';';
}
