/* Suggestions: which cells are open, and which method chooses among them. */
#include "reliability/planner.h"

#include "numeric/vector.h"

#include <math.h>
#include <stdio.h>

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

static bool begin(lse_planner *planner, const lse_model *model, const lse_knobs *knobs,
                  const lse_request *request, const lse_progress *progress, lse_error *error) {
    const lse_study *study = model->study;
    size_t room = model->rows->count + request->running_count + request->count;
    *planner = (lse_planner){.model = model, .study = study, .progress = progress, .error = error};
    planner->verdicts = lse_judge(model, knobs, error);
    if (!planner->verdicts)
        return false;
    planner->criterion = lse_model_criterion(model, &planner->verdicts->knobs);
    planner->open = LSE_TAKE(&planner->scratch, bool, study->cells);
    planner->planned = LSE_TAKE(&planner->scratch, size_t, room);
    planner->worth = LSE_TAKE(&planner->scratch, double, room);
    if (!planner->open || !planner->planned || !planner->worth)
        return LSE_NO_MEMORY(error);
    open_cells(planner, request);
    planner->wanted = planner->planned_count + request->count;
    return true;
}

static void end(lse_planner *planner) {
    lse_verdicts_free(planner->verdicts);
    lse_arena_free(&planner->scratch);
}

static bool by_draws(const lse_study *study) {
    return study->acquisition == LSE_SETTLE && study->model.fit;
}

static bool choose(lse_planner *planner, const lse_request *request) {
    const lse_study *study = planner->study;
    const lse_model *model = planner->model;
    if (request->confirm) {
        lse_choose_by(planner, lse_by_risk);
        return true;
    }
    for (size_t cell = 0; cell < study->cells && planner->planned_count < planner->wanted; cell++)
        if (planner->open[cell] && lse_cell_needs(model, cell) == LSE_NEEDS_REPEAT)
            lse_planner_choose(planner, cell, NAN);
    if (planner->verdicts->counts.undecided == 0)
        return !planner->verdicts->cliff_tests || lse_choose_cliff_tests(planner);
    size_t startup = lse_startup(study), measured = lse_fewest_readings(model);
    bool informed = lse_all_informed(model);
    size_t filling = !informed ? planner->wanted : startup - lse_least(measured, startup);
    if (!lse_fill_space(planner, request, lse_least(filling, planner->wanted)))
        return false;
    if (planner->planned_count == planner->wanted || (!informed && measured == 0))
        return true;
    if (study->acquisition == LSE_RANDOM) {
        lse_choose_by(planner, lse_by_chance);
        return true;
    }
    if (!(by_draws(study) ? lse_choose_by_draws(planner, request->shortlist)
                          : lse_choose_by_bands(planner)))
        return false;
    size_t useful = planner->planned_count;
    if (request->insist)
        lse_choose_by(planner, lse_by_doubt);
    planner->last_resorts = planner->planned_count - useful;
    return true;
}

static const char *note_for(const lse_planner *planner, const lse_request *request) {
    if (planner->verdicts->done && !request->confirm)
        return "every design is decided";
    if (planner->verdicts->counts.undecided == 0 && !request->confirm &&
        planner->planned_count + request->count > planner->wanted)
        return "this checks the verdicts";
    if (planner->planned_count < planner->wanted)
        return request->fixed ? "no more settings with those factors held would help"
               : planner->wanted > request->count
                   ? "no more settings would help until the pending runs are in"
                   : "no more settings that can be measured would help";
    if (planner->last_resorts)
        return planner->last_resorts == request->count
                   ? "measuring here is unlikely to help: `status` says what would"
                   : "the last of these settings are unlikely to help";
    if (planner->shortlisted && planner->study->acquisition == LSE_PAPER)
        return "not exact: past 10,000 cells, `paper` scores a sample of the cells and designs";
    return "";
}

static bool write_plan(const lse_planner *planner, const lse_request *request, lse_plan *plan,
                       lse_arena *arena) {
    const lse_study *study = planner->study;
    size_t first = planner->wanted - request->count, count = planner->planned_count - first;
    lse_suggestion *suggestion = LSE_TAKE(arena, lse_suggestion, count);
    double *setting = LSE_TAKE(arena, double, (count * study->factors));
    if (!suggestion || !setting)
        return LSE_NO_MEMORY(planner->error);
    for (size_t i = 0; i < count; i++, setting += study->factors) {
        size_t cell = planner->planned[first + i];
        lse_cell_setting(study, cell, setting);
        /* A factor held between two levels stays where it is. */
        for (size_t f = 0; request->fixed && f < study->factors; f++)
            if (!isnan(request->fixed[f]))
                setting[f] = lse_value_snap(study, f, request->fixed[f]);
        suggestion[i] = (lse_suggestion){setting, cell, planner->worth[first + i]};
    }
    plan->count = count;
    plan->suggestion = suggestion;
    snprintf(plan->note, sizeof plan->note, "%s", note_for(planner, request));
    return true;
}

bool lse_plan_for_verdicts(const lse_model *model, const lse_knobs *knobs,
                           const lse_request *request, lse_plan *plan, lse_arena *arena,
                           const lse_progress *progress, lse_error *error) {
    lse_planner planner;
    bool done = begin(&planner, model, knobs, request, progress, error) &&
                choose(&planner, request) && write_plan(&planner, request, plan, arena);
    end(&planner);
    return done;
}

bool lse_acquisition_map(const lse_model *model, const lse_knobs *knobs, double *values,
                         const lse_progress *progress, lse_error *error) {
    const lse_study *study = model->study;
    lse_planner planner;
    bool done = begin(&planner, lse_model_of(model, study->lead), knobs, &(lse_request){0},
                      progress, error);
    if (done && study->acquisition == LSE_RANDOM) {
        for (size_t cell = 0; cell < study->cells; cell++)
            values[cell] = lse_by_chance(&planner, cell);
    } else if (done) {
        done = (by_draws(study) ? lse_map_by_draws : lse_map_by_bands)(&planner, values);
    }
    end(&planner);
    return done;
}
