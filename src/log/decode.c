#include "log/decode.h"

#include "base/number.h"
#include "base/words.h"
#include "log/reading.h"
#include "log/runs.h"
#include "log/trials.h"

#include <math.h>

const char *lse_cell_text(const lse_cells *cells, size_t field) {
    size_t column = cells->layout->column[field];
    return column == LSE_NONE ? "" : lse_table_text(cells->table, cells->index, column);
}

bool lse_cell_read(const lse_cells *cells, size_t field, double *value, lse_error *error) {
    const lse_study *study = cells->layout->study;
    const char *text = lse_cell_text(cells, field);
    *value = cells->setting && field < study->factors ? cells->setting[field] : NAN;
    if (!*text)
        return true;
    if (!lse_field_is_numeric(study, field))
        return lse_value_parse(study, field, text, value, error);
    return lse_table_number_text(cells->table, cells->layout->column[field], text,
                                 lse_field_unit(study, field), value, error);
}

bool lse_cell_blame(const lse_cells *cells, size_t field, lse_error *error) {
    const lse_study *study = cells->layout->study;
    if (error && study->responses > 1 && lse_field_role_of(study, field).kind == LSE_FIELD_RESPONSE)
        lse_error_set(error, error->code, "%s (an empty field is a result that is not yet known)",
                      error->message);
    else if (error && field != lse_field(study, LSE_FIELD_STATUS))
        lse_error_set(error, error->code, "%s (to leave the row out, make its %s 'excluded')",
                      error->message, study->log_columns.status);
    lse_table_blame(cells->table, cells->index, cells->layout->column[field], error);
    return false;
}

static bool is_excused(const lse_row *row, lse_excuse excuse) {
    return excuse == LSE_EXCUSE_ALL ||
           (excuse == LSE_EXCUSE_EXCLUDED && row->status == LSE_ROW_EXCLUDED);
}

/* What people write in place of a reading. LSE_ROW_OK if text is none of it. */
static lse_row_status status_in_place_of_reading(const char *text) {
    lse_row_status status = LSE_ROW_OK;
    if (lse_starts_like_number(text) || !*text)
        return LSE_ROW_OK;
    if (lse_word_among(
            text, LSE_WORDS("tbd", "todo", "to do", "waiting", "queued", "running", "in progress")))
        return LSE_ROW_PENDING;
    return lse_row_status_parse(text, &status, NULL) ? status : LSE_ROW_OK;
}

bool lse_cell_reading(const lse_cells *cells, size_t response, lse_reading *reading,
                      lse_row_status *status, lse_error *error) {
    const lse_study *study = cells->layout->study;
    size_t field = study->factors + response;
    const char *text = lse_cell_text(cells, field);
    *status = *text ? status_in_place_of_reading(text) : LSE_ROW_PENDING;
    *reading = (lse_reading){.value = NAN, .failed = *status == LSE_ROW_FAILED};
    if (*status != LSE_ROW_OK ||
        (study->response[response].pass_fail
             ? lse_trials_parse(text, reading, error)
             : lse_table_number_text(cells->table, cells->layout->column[field],
                                     lse_censor_parse(text, &reading->censor),
                                     lse_field_unit(study, field), &reading->value, error)))
        return true;
    *reading = (lse_reading){.value = NAN};
    return false;
}

typedef struct {
    const lse_cells *cells;
    lse_arena *arena;
    bool excused;
    size_t *field;
    lse_error *error;
} decoder;

static bool read_number(const decoder *in, size_t field, double *value) {
    *in->field = field;
    if (lse_cell_read(in->cells, field, value, in->error))
        return true;
    *value = NAN;
    return in->excused;
}

static bool read_details(const decoder *in, size_t response, lse_reading *reading) {
    const lse_study *study = in->cells->layout->study;
    if (!read_number(in, lse_field(study, LSE_FIELD_SD) + response, &reading->sd))
        return false;
    if (isnan(reading->sd))
        reading->sd = 0;
    size_t first = lse_field(study, LSE_FIELD_GRADIENT) + response * study->factors;
    double gradient[LSE_MAX_FACTORS];
    bool given = false;
    for (size_t f = 0; f < study->factors; f++) {
        if (!read_number(in, first + f, &gradient[f]))
            return false;
        given |= !isnan(gradient[f]);
    }
    if (given)
        reading->gradient = lse_arena_copy(in->arena, gradient, study->factors, sizeof *gradient);
    return true;
}

static bool read_results(const decoder *in, lse_row *row) {
    const lse_study *study = in->cells->layout->study;
    lse_reading readings[LSE_MAX_RESPONSES];
    bool used = row->status == LSE_ROW_OK || row->status == LSE_ROW_PENDING, measured = false;
    size_t struck = LSE_NONE;
    for (size_t r = 0; r < study->responses; r++) {
        lse_row_status status;
        *in->field = study->factors + r;
        if (!lse_cell_reading(in->cells, r, &readings[r], &status, in->error) &&
            row->status != LSE_ROW_FAILED && !in->excused)
            return false;
        if (!read_details(in, r, &readings[r]))
            return false;
        if (readings[r].sd < 0 && row->status == LSE_ROW_EXCLUDED)
            readings[r].sd = 0;
        measured |= status == LSE_ROW_OK;
        struck = status == LSE_ROW_EXCLUDED ? r : struck;
    }
    if (!lse_row_store(study, row, readings, in->arena) || in->arena->failed)
        return LSE_NO_MEMORY(in->error);
    if (used && (measured || struck != LSE_NONE))
        row->status = measured ? LSE_ROW_OK : LSE_ROW_EXCLUDED;
    if (!used || !measured || struck == LSE_NONE)
        return true;
    *in->field = study->factors + struck;
    return LSE_FAIL(in->error, LSE_BAD_INPUT,
                    "one reading cannot be excluded without the others; leave the field empty");
}

/* A logger's event, or a remark in a column of the user's own. */
static bool is_remark(const lse_cells *cells) {
    for (size_t field = 0; field < lse_axes(cells->layout->study); field++)
        if (*lse_cell_text(cells, field))
            return false;
    return true;
}

bool lse_row_decode(const lse_cells *cells, lse_excuse excuse, lse_arena *arena, lse_row *row,
                    size_t *field, lse_error *error) {
    const lse_study *study = cells->layout->study;
    double *setting = LSE_TAKE(arena, double, study->factors);
    *row =
        (lse_row){.setting = setting,
                  .time = lse_csv_unguard(lse_cell_text(cells, lse_field(study, LSE_FIELD_TIME))),
                  .note = lse_csv_unguard(lse_cell_text(cells, lse_field(study, LSE_FIELD_NOTE))),
                  .line = lse_table_line(cells->table, cells->index),
                  .run = lse_run_parse(lse_cell_text(cells, lse_field(study, LSE_FIELD_RUN)))};
    for (size_t b = 0; b < study->blocks; b++)
        row->label[b] =
            lse_csv_unguard(lse_cell_text(cells, lse_field(study, LSE_FIELD_LABEL) + b));
    *field = lse_field(study, LSE_FIELD_STATUS);
    if (!setting)
        return LSE_NO_MEMORY(error);
    if (!lse_row_status_parse(lse_cell_text(cells, *field), &row->status, error))
        return false;
    if (is_remark(cells))
        row->status = LSE_ROW_EXCLUDED;
    decoder in = {cells, arena, is_excused(row, excuse), field, error};
    for (size_t f = 0; f < study->factors; f++)
        if (!read_number(&in, f, &setting[f]))
            return false;
    return read_results(&in, row) &&
           (excuse == LSE_EXCUSE_ALL || lse_row_check(study, row, field, error));
}

bool lse_row_take(const lse_cells *cells, lse_arena *arena, lse_row *row, size_t *field,
                  lse_error *error) {
    const lse_study *study = cells->layout->study;
    if (!lse_row_decode(cells, LSE_EXCUSE_EXCLUDED, arena, row, field, error))
        return false;
    *field = lse_field(study, LSE_FIELD_STATUS);
    return lse_row_check_failure(study, row, error);
}

/* Gives the cells the setting of the run that they name. A row without results needs none. */
static bool place_by_run(lse_cells *cells, const lse_run_index *runs, size_t *lines,
                         lse_error *error) {
    const lse_study *study = cells->layout->study;
    const char *text = lse_cell_text(cells, lse_field(study, LSE_FIELD_RUN));
    size_t run = lse_run_parse(text), index = LSE_NONE;
    if (is_remark(cells))
        return true;
    if (!lse_run_index_row(runs, run, &index, error))
        return false;
    if (index == LSE_NONE)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "the log has no run '%.40s'; check the number, or for new runs add a "
                        "column for each factor, such as '%.80s'",
                        text, study->factor->name);
    if (lines[index])
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "run %zu is on line %zu too; give each run one row, or for replicates add "
                        "a column for each factor",
                        run, lines[index]);
    lines[index] = lse_table_line(cells->table, cells->index);
    cells->setting = runs->rows[index].setting;
    return true;
}

lse_row *lse_table_decode(const lse_layout *layout, const lse_table *table, const lse_rows *logged,
                          lse_arena *arena, lse_error *error) {
    size_t count = lse_table_rows(table);
    lse_row *rows = LSE_TAKE(arena, lse_row, count);
    size_t known = layout->by_run ? logged->count : 0, *lines = LSE_TAKE(arena, size_t, known);
    lse_run_index runs = lse_run_index_new(arena, known ? logged->row : NULL, known);
    if (arena->failed)
        return LSE_NULL(LSE_NO_MEMORY(error));
    for (size_t i = 0, field = 0; i < count; i++) {
        lse_cells cells = {.layout = layout, .table = table, .index = i};
        if (layout->by_run && !place_by_run(&cells, &runs, lines, error)) {
            lse_table_blame(table, i, lse_layout_column(layout, LSE_FIELD_RUN), error);
            return NULL;
        }
        if (!lse_row_take(&cells, arena, &rows[i], &field, error)) {
            lse_cell_blame(&cells, field, error);
            return NULL;
        }
    }
    return rows;
}
