/* Suggestions: which method chooses among the open cells. */
#include "reliability/planner.h"

#include "numeric/vector.h"

#include <math.h>
#include <stdio.h>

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
    if (planner->verdicts->in_play == 0)
        return !planner->verdicts->cliff_tests || lse_choose_cliff_tests(planner);
    size_t startup = lse_startup(study), measured = lse_fewest_readings(model);
    bool informed = lse_all_informed(model);
    size_t filling = !informed ? planner->wanted : startup - lse_least(measured, startup);
    size_t first = planner->wanted - request->count, repeats = planner->planned_count - first;
    if (!lse_fill_space(planner, request, lse_least(filling, planner->wanted)))
        return false;
    planner->spreads =
        !repeats && (planner->planned_count > first || study->acquisition == LSE_RANDOM ||
                     study->acquisition == LSE_UNCERTAINTY);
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
    planner->spreads |= useful == first;
    return true;
}

static const char *note_for(const lse_planner *planner, const lse_request *request) {
    if (planner->verdicts->done && !request->confirm)
        return planner->verdicts->counts.undecided ? "the study has found what it was to find"
                                                   : "every design is decided";
    if (planner->verdicts->in_play == 0 && !request->confirm &&
        planner->planned_count + request->count > planner->wanted)
        return "this checks the verdicts";
    if (planner->planned_count < planner->wanted && planner->awaited &&
        planner->model->rows->measurements && !lse_fewest_readings(planner->model))
        return "the logged runs all await a response; tell those results, or if they will not "
               "come, one new run that has it";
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
        suggestion[i] =
            (lse_suggestion){.setting = setting, .cell = cell, .worth = planner->worth[first + i]};
    }
    plan->count = count;
    plan->spreads = planner->spreads;
    plan->suggestion = suggestion;
    snprintf(plan->note, sizeof plan->note, "%s", note_for(planner, request));
    return true;
}

bool lse_plan_for_verdicts(const lse_model *model, const lse_knobs *knobs,
                           const lse_request *request, lse_kept_pivots *kept, lse_plan *plan,
                           lse_arena *arena, const lse_progress *progress, lse_error *error) {
    lse_planner planner;
    bool done = lse_planner_begin(&planner, model, knobs, request, progress, error);
    planner.kept = kept;
    done = done && choose(&planner, request) && write_plan(&planner, request, plan, arena);
    lse_planner_end(&planner);
    return done;
}

bool lse_acquisition_map(const lse_model *model, const lse_knobs *knobs, double *values,
                         const lse_progress *progress, lse_error *error) {
    const lse_study *study = model->study;
    lse_planner planner;
    bool done = lse_planner_begin(&planner, lse_model_of(model, study->lead), knobs,
                                  &(lse_request){0}, progress, error);
    if (done && study->acquisition == LSE_RANDOM) {
        for (size_t cell = 0; cell < study->cells; cell++)
            values[cell] = lse_by_chance(&planner, cell);
    } else if (done) {
        done = (by_draws(study) ? lse_map_by_draws : lse_map_by_bands)(&planner, values);
    }
    lse_planner_end(&planner);
    return done;
}
