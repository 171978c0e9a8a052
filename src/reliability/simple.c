/* Choices that need no look ahead: filling the space, chance, confirmations and last resorts. */
#include "reliability/planner.h"

#include "numeric/random.h"
#include "reliability/blame.h"
#include "space/domain.h"
#include "space/spread.h"

#include <math.h>

bool lse_fill_space(lse_planner *planner, const lse_request *request, size_t until) {
    const lse_study *study = planner->study;
    const lse_model *model = planner->model;
    if (planner->planned_count >= until)
        return true;
    size_t count = until - planner->planned_count;
    bool informed = lse_all_informed(model),
         *barred = LSE_TAKE(&planner->scratch, bool, study->cells);
    if (!barred)
        return LSE_NO_MEMORY(planner->error);
    for (size_t cell = 0; cell < study->cells; cell++)
        barred[cell] = !planner->open[cell] || lse_cell_needs(model, cell) != LSE_NEEDS_READING ||
                       !(informed || lse_planner_in_play(planner, cell));
    lse_domain domain;
    if (!lse_domain_make(&domain, study, request->fixed, barred, count, &planner->scratch,
                         planner->error) ||
        !lse_spread(
            &domain.space, LSE_SOBOL, study->seed,
            lse_fewest_readings(model) + model->rows->failed + planner->planned_count, count,
            (lse_job){planner->progress, "spreading the first measurements", 0, 1, planner->error}))
        return false;
    for (size_t i = 0; i < domain.space.taken.count; i++) {
        lse_domain_setting(&domain, domain.space.taken.point + i * study->factors, domain.setting);
        lse_planner_choose(planner, lse_setting_cell(study, domain.setting, NULL), NAN);
    }
    return true;
}

void lse_choose_by(lse_planner *planner, lse_priority *score) {
    while (planner->planned_count < planner->wanted) {
        size_t best = LSE_NONE;
        double highest = 0;
        for (size_t cell = 0; cell < planner->study->cells; cell++) {
            if (!planner->open[cell])
                continue;
            double value = score(planner, cell);
            if (best == LSE_NONE || value > highest)
                best = cell, highest = value;
        }
        if (best == LSE_NONE)
            return;
        lse_planner_choose(planner, best, NAN);
    }
}

double lse_by_chance(const lse_planner *planner, size_t cell) {
    lse_random random = lse_random_new(~planner->study->seed, cell);
    return pow(lse_random_uniform(&random), lse_cell_price(planner->study, cell));
}

/* First the cells that the verdict relies on, of those first the least measured, and of those the
 * one whose reading is likeliest to fall on the other side. */
double lse_by_risk(const lse_planner *planner, size_t cell) {
    const lse_model *model = lse_planner_limiting(planner, cell);
    const lse_requirement *requirement =
        &planner->criterion
             .requirement[lse_requirement_index(&planner->criterion, model->response)];
    lse_class verdict = planner->verdicts->design[cell / planner->study->environments].verdict;
    double margin = lse_headroom(requirement, cell, requirement->noise);
    bool relied_on = verdict == LSE_UNDECIDED || (margin > 0) == (verdict == LSE_RELIABLE);
    return 1 / (1 + fabs(margin)) - model->tally->rows[cell].readings - (relied_on ? 0 : 1e6);
}

/* A cell whose side of the limit is in doubt may still teach something of its neighbours. */
double lse_by_doubt(const lse_planner *planner, size_t cell) {
    return lse_planner_limiting(planner, cell)->posterior.sd[cell] *
           (lse_planner_doubtful(planner, cell) ? 1 : 0.1) / lse_cell_price(planner->study, cell);
}
