#include "log/audit.h"

#include "base/words.h"
#include "log/match.h"
#include "log/pair.h"
#include "log/reading.h"
#include "log/respelling.h"
#include "log/rows.h"

#include <string.h>

typedef struct {
    lse_audit *audit;
    const lse_study *study;
    const lse_sheet *sheet;
    const lse_journal *journal;
} comparison;

static const lse_row *recorded(const comparison *with, size_t index) {
    size_t state = with->audit->finding[index].state;
    return state == LSE_NONE ? NULL : &lse_state_at(with->journal, state)->row;
}

static lse_agreement judge(const comparison *with, size_t index) {
    const lse_row *row = &with->audit->row[index], *was = recorded(with, index);
    if (!was)
        return LSE_UNRECORDED;
    const lse_state *state = lse_state_at(with->journal, with->audit->finding[index].state);
    bool renumbered = was->run && row->run != was->run;
    bool edited = renumbered || !lse_rows_agree(with->study, row, was, LSE_SAME_NUMBERS);
    bool moved = row->status != was->status;
    lse_revision revision = lse_rows_compare(with->study, was, row);
    if ((revision.gained || revision.dropped) && !revision.changed && !renumbered &&
        lse_row_has_result(with->study, was) && lse_row_has_result(with->study, row) &&
        lse_rows_agree(with->study, row, was, LSE_SAME_SETTING))
        return revision.dropped ? LSE_STALE : LSE_UNRECORDED;
    bool reverted = !edited && moved && lse_state_has_been(with->journal, state, row->status);
    if (reverted && with->audit->vanished_count)
        return LSE_STALE;
    /* Excluding a row by hand is nothing to speak of, unless it undoes a restoration. */
    bool notable = row->status == LSE_ROW_EXCLUDED ? reverted : edited || moved;
    if (notable && !lse_row_is_plan(with->study, was) && lse_row_fits(with->study, was))
        return LSE_CHANGED;
    bool same =
        !edited && !moved && row->run == was->run &&
        lse_rows_agree(with->study, row, was, LSE_SAME_SD | LSE_SAME_NOTE | LSE_SAME_LABELS);
    return same ? LSE_AS_RECORDED : LSE_UNRECORDED;
}

/* Whether a row has the setting and reading that were recorded, but not that field. */
static bool differs_in(const comparison *with, size_t index, unsigned field) {
    const lse_row *row = &with->audit->row[index], *was = recorded(with, index);
    lse_agreement agreement = with->audit->finding[index].agreement;
    return was && agreement != LSE_STALE && agreement != LSE_GARBLED &&
           lse_rows_agree(with->study, row, was, LSE_SAME_NUMBERS) &&
           !lse_rows_agree(with->study, row, was, field) && (field != LSE_SAME_RUN || was->run);
}

/* Rows are matched by their settings and readings, so another column that was sorted alone shows as
 * values that have changed places. */
static void find_shuffled(const comparison *with, unsigned field) {
    uint64_t difference = 0;
    size_t count = 0;
    for (size_t i = 0; i < with->sheet->count; i++)
        if (differs_in(with, i, field)) {
            difference += lse_row_hash(with->study, &with->audit->row[i], field) -
                          lse_row_hash(with->study, recorded(with, i), field);
            count++;
        }
    for (size_t i = 0; count && !difference && i < with->sheet->count; i++)
        if (differs_in(with, i, field))
            with->audit->finding[i].agreement = LSE_GARBLED;
}

/* A word that stands once, and a letter or two from a level, was mistyped and never was one. */
static bool is_slip(const comparison *with, size_t index, size_t field) {
    const lse_factor *factor = &with->study->factor[field];
    lse_cells cells = lse_sheet_cells(with->sheet, index);
    const char *text = lse_cell_text(&cells, field);
    if (strlen(text) < 5 || strpbrk(text, "0123456789") ||
        !lse_word_meant(text, factor->labels, factor->levels))
        return false;
    for (size_t count = with->sheet->count, step = 1; step < count; step++) {
        cells.index = (index + count - step) % count;
        if (lse_word_same(text, lse_cell_text(&cells, field)))
            return false;
    }
    return true;
}

/* Whether an unknown word in a category's column is a level that the study once had. */
static bool is_old_level(const comparison *with, size_t index, size_t field) {
    const lse_row *was = recorded(with, index);
    if (was && with->audit->finding[index].agreement != LSE_UNRECORDED)
        return isnan(was->setting[field]);
    return (was && isnan(was->setting[field])) || !is_slip(with, index, field);
}

/* Whether a cell can be read, or need not be because the row has its number from the journal. */
static bool is_legible(const lse_cells *cells, const lse_row *row, size_t field, lse_error *error) {
    const lse_study *study = cells->layout->study;
    lse_field_role role = lse_field_role_of(study, field);
    if (field < lse_axes(study) && !isnan(lse_row_number(study, row, field)))
        return true;
    if (role.kind == LSE_FIELD_RESPONSE)
        return row->status != LSE_ROW_OK ||
               lse_cell_reading(cells, role.response, &(lse_reading){0}, &(lse_row_status){0},
                                error);
    return (role.factor == LSE_NONE && role.response == LSE_NONE) ||
           lse_cell_read(cells, field, &(double){0}, error);
}

/* A faulty row is used if the journal has mended it, and set aside if its only fault is an old
 * level. */
static bool settle_fault(const comparison *with, size_t index, lse_error *error) {
    const lse_study *study = with->study;
    lse_cells cells = lse_sheet_cells(with->sheet, index);
    lse_row row = with->audit->row[index];
    double setting[LSE_MAX_FACTORS];
    memcpy(setting, row.setting, study->factors * sizeof *setting);
    row.setting = setting;
    size_t field = 0;
    for (; field < with->sheet->layout.fields; field++) {
        if (is_legible(&cells, &row, field, error))
            continue;
        if (field >= study->factors || lse_field_is_numeric(study, field) ||
            !is_old_level(with, index, field))
            return lse_cell_blame(&cells, field, error);
        with->audit->finding[index].aside = true;
        setting[field] = 0;
    }
    return lse_row_check(study, &row, &field, error) || lse_cell_blame(&cells, field, error);
}

static void warn_of_change(const comparison *with, size_t index) {
    const lse_row *row = &with->audit->row[index], *was = recorded(with, index);
    char before[LSE_MESSAGE_SIZE / 4], after[LSE_MESSAGE_SIZE / 4], change[LSE_MESSAGE_SIZE / 3],
        more[80] = "";
    size_t others = with->audit->count[LSE_CHANGED] - 1;
    if (others)
        snprintf(more, sizeof more, " (and %zu more %s changed)", others,
                 others == 1 ? "row has" : "rows have");
    if (row->status == LSE_ROW_EXCLUDED)
        snprintf(change, sizeof change, "had been restored and is excluded again");
    else if (was->status == LSE_ROW_EXCLUDED)
        snprintf(change, sizeof change, "was excluded and is in use again");
    else if (lse_rows_agree(with->study, row, was, LSE_SAME_NUMBERS | LSE_SAME_STATUS))
        snprintf(change, sizeof change, "was run %zu and is now run %zu", was->run, row->run);
    else
        snprintf(change, sizeof change, "has been changed to %s%s",
                 lse_row_contrast(with->study, row, was, after, sizeof after),
                 row->status == LSE_ROW_FAILED && lse_row_has_value(with->study, row) ? ", failed"
                                                                                      : "");
    LSE_AUDIT_WARN(with->audit, "%s:%zu: %s %s%s; the log is used as it stands",
                   lse_table_file(with->sheet->table), row->line,
                   lse_row_contrast(with->study, was, row, before, sizeof before), change, more);
}

static void warn_of_old_level(const comparison *with, size_t index, size_t count) {
    const lse_row *row = &with->audit->row[index];
    lse_cells cells = lse_sheet_cells(with->sheet, index);
    size_t field = 0;
    while (!isnan(row->setting[field]))
        field++;
    LSE_AUDIT_WARN(with->audit,
                   "%s:%zu: the study has no %s '%.60s'; %zu row%s with such a level %s kept in "
                   "the log but set aside",
                   lse_table_file(with->sheet->table), row->line, with->study->factor[field].name,
                   lse_cell_text(&cells, field), count, lse_plural(count),
                   count == 1 ? "is" : "are");
}

/* The first response whose reading has lost its decimal point, or LSE_NONE. */
static size_t regrouped_axis(const lse_study *study, const lse_row *row, const lse_row *was) {
    for (size_t axis = study->factors; axis < lse_axes(study); axis++)
        if (lse_lost_its_point(lse_row_number(study, row, axis), lse_row_number(study, was, axis)))
            return axis;
    return LSE_NONE;
}

static void warn_of_regrouping(const comparison *with, size_t index) {
    const lse_row *row = &with->sheet->row[index], *was = recorded(with, index);
    size_t axis = regrouped_axis(with->study, row, was);
    LSE_AUDIT_WARN(
        with->audit,
        "%s:%zu: the reading %g has become %g, as when a spreadsheet takes the point for "
        "a thousands mark; such rows are used as the journal has them",
        lse_table_file(with->sheet->table), row->line, lse_row_number(with->study, was, axis),
        lse_row_number(with->study, row, axis));
}

/* A response that is new to the study has no column yet, but nor has one that was renamed. */
static void warn_of_absent_column(const comparison *with) {
    const lse_layout *layout = &with->sheet->layout;
    char absent[LSE_MESSAGE_SIZE / 4];
    lse_layout_absent(layout, absent, sizeof absent);
    for (size_t column = 0; *absent && column < layout->width; column++)
        if (layout->field[column] == LSE_NONE && *lse_table_header(with->sheet->table, column)) {
            LSE_AUDIT_WARN(with->audit,
                           "%s has no column for %s yet; if one such as '%.60s' holds those "
                           "readings, rename it",
                           lse_table_file(with->sheet->table), absent,
                           lse_table_header(with->sheet->table, column));
            return;
        }
}

/* One sentence for each kind of finding, at the first row that has it. */
static void word_warning(const comparison *with) {
    lse_audit *audit = with->audit;
    size_t aside = 0, changed = 0, shuffled = 0, regrouped = 0, failures = 0;
    for (size_t i = 0; i < with->sheet->count; i++) {
        const lse_finding *finding = &audit->finding[i];
        const char *file = lse_table_file(with->sheet->table);
        lse_error doubt;
        if (finding->aside && !aside++)
            warn_of_old_level(with, i, audit->aside);
        if (finding->agreement == LSE_CHANGED && !changed++)
            warn_of_change(with, i);
        if (finding->regrouped && !regrouped++)
            warn_of_regrouping(with, i);
        if (finding->agreement == LSE_GARBLED && !finding->regrouped && !shuffled++)
            LSE_AUDIT_WARN(audit,
                           "%s:%zu: values have changed places between rows, as when one "
                           "column is sorted alone; these rows are used as the journal has them",
                           file, audit->row[i].line);
        if (!failures && !lse_row_check_failure(with->study, &audit->row[i], &doubt)) {
            failures++;
            LSE_AUDIT_WARN(audit, "%s:%zu: %s", file, audit->row[i].line, doubt.message);
        }
    }
    if (changed || shuffled || regrouped)
        LSE_AUDIT_WARN(
            audit,
            "'levelset recover' puts changed rows back, or with --keep-changes accepts them");
}

static void compare_rows(const comparison *with, const lse_match *match, lse_rounding *rounding) {
    static const unsigned other_columns[] = {LSE_SAME_STATUS, LSE_SAME_RUN,  LSE_SAME_SD,
                                             LSE_SAME_TIME,   LSE_SAME_NOTE, LSE_SAME_LABELS};
    lse_audit *audit = with->audit;
    bool differences = false;
    for (size_t i = 0; i < with->sheet->count; i++) {
        lse_finding *finding = &audit->finding[i];
        finding->state = match->state[i];
        const lse_row *was = recorded(with, i);
        finding->mended =
            was && lse_row_mend(with->sheet, rounding, i, was, &audit->arena, &audit->row[i]);
        finding->agreement = match->kind[i] == LSE_MATCH_SHUFFLED ? LSE_GARBLED : judge(with, i);
        finding->regrouped = was && finding->agreement == LSE_CHANGED &&
                             regrouped_axis(with->study, &audit->row[i], was) != LSE_NONE;
        if (finding->regrouped)
            finding->agreement = LSE_GARBLED;
        differences |= was && (finding->agreement != LSE_AS_RECORDED ||
                               strcmp(was->time, audit->row[i].time) != 0);
    }
    for (size_t i = 0; differences && i < sizeof other_columns / sizeof *other_columns; i++)
        find_shuffled(with, other_columns[i]);
}

bool lse_audit_log(lse_audit *audit, const lse_sheet *sheet, const lse_journal *journal,
                   lse_error *error) {
    comparison with = {audit, sheet->layout.study, sheet, journal};
    lse_rounding rounding = {.study = with.study, .rows = sheet->row, .count = sheet->count};
    lse_match match = lse_match_rows(&audit->arena, sheet, journal, &rounding);
    audit->vanished = match.vanished;
    audit->vanished_count = match.vanished_count;
    audit->row = lse_arena_copy(&audit->arena, sheet->row, sheet->count, sizeof *sheet->row);
    audit->finding = LSE_TAKE(&audit->arena, lse_finding, sheet->count);
    if (!audit->arena.failed)
        compare_rows(&with, &match, &rounding);
    if (audit->arena.failed)
        return LSE_NO_MEMORY(error);
    for (size_t i = 0; i < sheet->count; i++) {
        lse_finding *finding = &audit->finding[i];
        if (finding->agreement == LSE_GARBLED && lse_row_fits(with.study, recorded(&with, i))) {
            audit->row[i] = *recorded(&with, i);
            audit->row[i].line = sheet->row[i].line;
        } else if (sheet->faulty[i] && !settle_fault(&with, i, error)) {
            return false;
        }
        /* The journal could not hold such a row's level, and has it already if it ever did. */
        if (finding->aside && finding->agreement != LSE_GARBLED)
            finding->agreement = LSE_AS_RECORDED;
        finding->mended &= finding->agreement != LSE_GARBLED;
        audit->count[finding->agreement]++;
        audit->mended += finding->mended;
        audit->aside += finding->aside;
    }
    word_warning(&with);
    warn_of_absent_column(&with);
    return true;
}
