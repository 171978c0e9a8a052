/* Which cells may be suggested, and which are planned already. */
#include "reliability/planner.h"

#include <math.h>

static bool worth_a_run(const lse_planner *planner, size_t cell) {
    lse_need need = lse_cell_needs(planner->model, cell);
    /* One response's reading in an unreliable design may settle its neighbours. But a run takes all
     * of several, and would spend the others on a design that is ruled out. */
    if (planner->criterion.count > 1 &&
        planner->verdicts->design[cell / planner->study->environments].verdict == LSE_UNRELIABLE)
        return need == LSE_NEEDS_REPEAT;
    /* Only `settle` knows when a replicate is the best next measurement. */
    return need >=
           (planner->study->acquisition == LSE_SETTLE ? LSE_NEEDS_REPLICATE : LSE_NEEDS_READING);
}

static void open_cells(lse_planner *planner, const lse_request *request) {
    const lse_study *study = planner->study;
    for (size_t cell = 0; cell < study->cells; cell++) {
        lse_cell_rows rows = lse_deciding_rows(planner->model, cell);
        planner->open[cell] = !rows.failed && !(request->barred && request->barred[cell]) &&
                              (request->confirm ? cell / study->environments == request->design
                                                : worth_a_run(planner, cell));
        if (rows.pending)
            lse_planner_choose(planner, cell, NAN);
    }
    for (size_t f = 0; request->fixed && f < study->factors; f++) {
        if (isnan(request->fixed[f]))
            continue;
        size_t level = lse_nearest_level(study, f, request->fixed[f]);
        for (size_t cell = 0; cell < study->cells; cell++)
            planner->open[cell] = planner->open[cell] && lse_cell_level(study, cell, f) == level;
    }
    size_t pending = planner->awaited = planner->planned_count;
    for (size_t i = 0; i < request->running_count; i++) {
        size_t cell = lse_setting_cell(study, request->running + i * study->factors, NULL), at = 0;
        /* In order of cell, so that the order in which they were started does not matter. */
        for (at = planner->planned_count; at > pending && planner->planned[at - 1] > cell; at--)
            planner->planned[at] = planner->planned[at - 1];
        planner->planned[at] = cell;
        planner->planned_count++;
        planner->open[cell] = false;
    }
}

bool lse_planner_begin(lse_planner *planner, const lse_model *model, const lse_knobs *knobs,
                       const lse_request *request, const lse_progress *progress, lse_error *error) {
    const lse_study *study = model->study;
    size_t room = model->rows->count + request->running_count + request->count;
    *planner = (lse_planner){.model = model, .study = study, .progress = progress, .error = error};
    planner->verdicts =
        request->verdicts ? request->verdicts : (planner->judged = lse_judge(model, knobs, error));
    if (!planner->verdicts)
        return false;
    planner->criterion = lse_model_criterion(model, &planner->verdicts->knobs);
    planner->open = LSE_TAKE(&planner->scratch, bool, study->cells);
    planner->planned = LSE_TAKE(&planner->scratch, size_t, room);
    planner->worth = LSE_TAKE(&planner->scratch, double, room);
    planner->prospect = LSE_TAKE(&planner->scratch, lse_prospect, study->designs);
    if (!planner->prospect ||
        !lse_find_prospects(model, &planner->criterion, planner->verdicts, planner->prospect) ||
        !planner->open || !planner->planned || !planner->worth)
        return LSE_NO_MEMORY(error);
    open_cells(planner, request);
    planner->wanted = planner->planned_count + request->count;
    return true;
}

void lse_planner_end(lse_planner *planner) {
    lse_verdicts_free(planner->judged);
    lse_arena_free(&planner->scratch);
}
