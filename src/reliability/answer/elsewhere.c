#include "reliability/answer/elsewhere.h"

#include "model/coordinates.h"

#include <string.h>

/* A cell's facts hold on the cell. Near it they only cast doubt. */
static uint8_t facts_at(const lse_model *model, const double *setting) {
    bool exact = false;
    size_t cell = model->tally ? lse_setting_cell(model->study, setting, &exact) : LSE_NONE;
    uint8_t facts = cell == LSE_NONE ? 0 : model->tally->facts[cell];
    return exact ? facts : (facts ? LSE_MAY_FAIL : 0) | (model->informed ? 0 : LSE_UNSEEN);
}

const lse_model *lse_model_at(const lse_model *model, lse_value_list list, size_t together,
                              lse_arena *arena, lse_job job) {
    const lse_study *study = model->study;
    double *at = LSE_TAKE(arena, double, (list.count * list.factors));
    for (size_t i = 0; at && i < list.count; i++)
        for (size_t f = 0; f < list.factors; f++)
            at[f * list.count + i] = lse_coordinate(study, f, list.values[i * list.factors + f]);
    lse_grid grid = {{list.count, list.count, at},
                     list.factors < study->factors ? model->grid.environments
                                                   : (lse_points){1, 1, at},
                     list.factors,
                     study->factors,
                     0};
    size_t cells = lse_grid_cells(&grid), count = grid.environments.count;
    struct lse_tally *tally = LSE_TAKE(arena, struct lse_tally, study->responses);
    uint8_t *facts = LSE_TAKE(arena, uint8_t, (study->responses * cells));
    if (!tally || !facts || arena->failed)
        return LSE_NULL(LSE_NO_MEMORY(job.error));
    for (size_t cell = 0; cell < cells; cell++) {
        double setting[LSE_MAX_FACTORS];
        if (list.factors < study->factors)
            lse_cell_setting(study, cell % count, setting);
        memcpy(setting, list.values + cell / count * list.factors, list.factors * sizeof *setting);
        for (size_t r = 0; r < study->responses; r++)
            facts[r * cells + cell] = facts_at(lse_model_of(model, r), setting);
    }
    lse_model *models = lse_model_over(lse_model_of(model, 0), &grid, together, arena, job);
    for (size_t r = 0; models && r < study->responses; r++) {
        tally[r].facts = facts + r * cells;
        models[r].tally = &tally[r];
    }
    return models ? &models[model->response] : NULL;
}
