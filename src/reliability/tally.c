#include "reliability/tally.h"

#include "log/results.h"
#include "numeric/vector.h"
#include "study/space.h"

#include <math.h>

enum {
    MOST_REPLICATES = 40,
    /* An instrument or a simulator that repeats itself this often will do so again. */
    IDENTICAL_REPLICATES = 3,
    /* And one that has never differed in this many will repeat itself anywhere. */
    NEVER_DIFFERED = 5,
};

/* A set-point that is missed by less than this share of the gap to the next level is that level. */
static const double AT_CELL = 0.25;

/* The cell nearest to a setting, and in *miss how far that is, in gaps between levels. LSE_NONE
 * for a setting so far outside the study that it is nearer to no cell than cells are to each other.
 */
static size_t cell_of(const lse_study *study, const double *setting, double *miss) {
    size_t cell = lse_setting_cell(study, setting, NULL);
    *miss = 0;
    for (size_t f = 0; f < study->factors; f++) {
        const lse_factor *factor = &study->factor[f];
        double level = factor->values[lse_cell_level(study, cell, f)];
        if (setting[f] == level)
            continue;
        if (factor->kind == LSE_CATEGORY)
            return LSE_NONE;
        double gap = lse_level_gap(study, f, lse_nearest_place(study, f, level));
        if (lse_distance_outside(factor, setting[f]) > gap / 2)
            return LSE_NONE;
        *miss = fmax(*miss,
                     fabs(lse_factor_scale(factor, setting[f]) - lse_factor_scale(factor, level)) /
                         gap);
    }
    return cell;
}

static bool passes(lse_limits limits, double value) {
    return limits.low < value && value < limits.high;
}

/* A cell's readings, by what the model check makes of them. */
typedef struct {
    uint32_t sound, failing;
    bool contrary; /* a suspect one lies on the other side of a limit from what was expected */
} checked;

static lse_reading reading_in(const lse_model *model, size_t row) {
    return lse_row_reading(&model->rows->row[row], model->response);
}

static void tally_point(lse_model *model, size_t point, checked *checks) {
    const lse_data *data = lse_model_data(model);
    struct lse_tally *tally = model->tally;
    lse_limits limits = model->limits;
    size_t first = data->first[point], count = data->first[point + 1] - first;
    double miss;
    size_t cell = cell_of(model->study, lse_data_setting(data, model->rows, point), &miss);
    if (cell == LSE_NONE)
        return;
    tally->rows[cell].readings += (uint32_t)count;
    tally->spent[cell] |= tally->rows[cell].readings >= MOST_REPLICATES ||
                          (count >= IDENTICAL_REPLICATES && data->reading[first].trials == 0 &&
                           data->reading[first].value == data->reading[first + count - 1].value);
    if (miss <= 0.0101 && (model->informed || !model->tolerances->errors) &&
        lse_reading_side(reading_in(model, data->reading[first].row), limits) != LSE_EITHER_SIDE)
        tally->facts[cell] &= (uint8_t)~LSE_UNSEEN;
    for (const lse_residual *r = model->residual + first; r < model->residual + first + count;
         r++) {
        bool passed = passes(limits, reading_in(model, r->row).value);
        checks[cell].sound += !r->suspect;
        checks[cell].failing += !passed;
        checks[cell].contrary |= r->suspect && passed != passes(limits, r->expected);
    }
}

/* An odd reading is a slip or news, and only its replicate can say which. */
static void tally_suspects(struct lse_tally *tally, size_t cell, checked check) {
    uint32_t readings = tally->rows[cell].readings;
    if (!readings || check.sound)
        return;
    if (readings > 1 && check.failing == readings) {
        tally->facts[cell] |= LSE_READ_OUT;
        return;
    }
    tally->facts[cell] |= check.contrary ? LSE_DISPUTED : 0;
    tally->to_repeat[cell] = readings < IDENTICAL_REPLICATES && !tally->rows[cell].failed;
}

/* A setting that gives no reading meets no specification. If it also gave readings, the evidence is
 * mixed and it may still pass. A failure between levels only casts doubt on a cell, until that is
 * measured. */
static void tally_row(lse_model *model, const lse_row *row, bool pending) {
    double miss;
    size_t cell = cell_of(model->study, row->setting, &miss);
    if (cell == LSE_NONE)
        return;
    lse_cell_rows *rows = &model->tally->rows[cell];
    uint8_t *facts = &model->tally->facts[cell];
    if (pending) {
        rows->pending++;
    } else if (miss <= AT_CELL) {
        rows->failed++;
        *facts |= rows->readings ? LSE_MAY_FAIL : LSE_FAILS;
    } else if (!rows->readings) {
        *facts |= LSE_MAY_FAIL;
    }
}

/* A true reading that nothing explains may be the first sight of a narrow window or hole. Its
 * design is not judged by the model until another of its cells is measured. */
static void tally_oddity(const lse_model *model) {
    size_t environments = model->study->environments, measured = 0;
    double miss;
    size_t own =
        cell_of(model->study, model->rows->row[model->residual[model->oddity].row].setting, &miss);
    if (own == LSE_NONE)
        return;
    size_t first = own - own % environments;
    for (size_t cell = first; cell < first + environments; cell++)
        measured += model->tally->rows[cell].readings > 0;
    for (size_t cell = first; measured == 1 && cell < first + environments; cell++)
        model->tally->facts[cell] |= cell == own ? 0 : LSE_UNSEEN;
}

static bool always_repeats(const lse_data *data) {
    for (size_t i = 0; i < data->points.count; i++)
        if (data->reading[data->first[i]].trials > 0 ||
            data->reading[data->first[i]].value != data->reading[data->first[i + 1] - 1].value)
            return false;
    return data->readings >= data->points.count + NEVER_DIFFERED;
}

/* A result that is not known yet is under way, unless its run is older than the response's first
 * reading, or the log has no column for it: then the response was added later, or left out. */
static void tally_rows(lse_model *model) {
    const lse_data *data = lse_model_data(model);
    size_t since = data->readings || model->rows->unlogged >> model->response & 1 ? LSE_NONE : 0;
    for (size_t r = 0; r < data->readings; r++)
        since = lse_least(since, model->rows->row[data->reading[r].row].run);
    for (const lse_row *row = model->rows->row; row < model->rows->row + model->rows->count; row++)
        if (row->status != LSE_ROW_EXCLUDED && lse_row_reading(row, model->response).failed)
            tally_row(model, row, false);
        else if (row->status == LSE_ROW_PENDING ||
                 (lse_row_expects(row, model->response) && row->run >= since))
            tally_row(model, row, true);
}

size_t lse_confirming_cell(const lse_model *model) {
    if (!model->shift || model->shift->repeat == LSE_NONE)
        return LSE_NONE;
    const double *setting = model->rows->row[model->shift->repeat].setting;
    double miss;
    size_t cell = cell_of(model->study, setting, &miss);
    return cell != LSE_NONE && miss == 0 && !model->tally->rows[cell].failed ? cell : LSE_NONE;
}

static bool tally_response(lse_model *model) {
    size_t cells = model->study->cells;
    lse_arena *arena = &model->arena;
    struct lse_tally tally = {LSE_TAKE(arena, lse_cell_rows, cells),
                              LSE_TAKE(arena, uint8_t, cells), LSE_TAKE(arena, bool, cells),
                              LSE_TAKE(arena, bool, cells)};
    LSE_SCRATCH(scratch);
    checked *checks = LSE_TAKE(&scratch, checked, cells);
    model->tally = lse_arena_copy(arena, &tally, 1, sizeof tally);
    if (arena->failed || !checks)
        return false;
    for (size_t cell = 0; !model->informed && cell < cells; cell++)
        tally.facts[cell] = LSE_UNSEEN;
    for (size_t point = 0; point < lse_model_data(model)->points.count; point++)
        tally_point(model, point, checks);
    tally_rows(model);
    if (model->oddity != LSE_NONE)
        tally_oddity(model);
    bool repeats = always_repeats(lse_model_data(model));
    for (size_t cell = 0; repeats && cell < cells; cell++)
        tally.spent[cell] = tally.rows[cell].readings > 0;
    /* The paper's model takes every reading at its word. */
    for (size_t cell = 0; model->study->model.fit && cell < cells; cell++)
        tally_suspects(&tally, cell, checks[cell]);
    if (lse_confirming_cell(model) != LSE_NONE)
        tally.to_repeat[lse_confirming_cell(model)] = true;
    return true;
}

bool lse_tally_cells(lse_model *model) {
    for (size_t r = 0; r < model->study->responses; r++)
        if (!tally_response((lse_model *)lse_model_of(model, r)))
            return false;
    return true;
}

lse_cell_rows lse_model_cell_rows(const lse_model *model, size_t cell) {
    return model->tally ? model->tally->rows[cell] : (lse_cell_rows){0};
}
