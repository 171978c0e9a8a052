/* `settle` with the learned model. */
#include "reliability/planner.h"

#include "base/parallel.h"
#include "numeric/vector.h"
#include "reliability/posed.h"

#include <math.h>

enum { MOST_CANDIDATES = 4096, MOST_ASSUMED = 2048 };

/* A bit for each response that a planned cell will give. */
static uint32_t responses_due(const lse_planner *planner, size_t index) {
    uint32_t due = index < planner->awaited ? 0 : UINT32_MAX;
    for (size_t r = 0; r < planner->study->responses; r++)
        due |=
            (uint32_t)(lse_model_cell_rows(lse_model_of(planner->model, r), planner->planned[index])
                           .pending > 0)
            << r;
    return due;
}

static void score(const lse_posed *problem, const lse_margins *margins, const size_t *cells,
                  size_t count, double *values) {
    lse_margins_values(margins, values);
    lse_falls_add_values(&problem->falls, cells, count, problem->margins.zeta, values);
}

/* Scores `count` cells, after which there must be room for the planned ones, given those. */
static lse_margins *margins_for(lse_planner *planner, const lse_margins_problem *problem,
                                size_t *cells, size_t count, lse_arena *arena, double from,
                                double span) {
    size_t known = lse_least(planner->planned_count, MOST_ASSUMED);
    memcpy(cells + count, planner->planned, known * sizeof *cells);
    size_t more = planner->wanted - planner->planned_count;
    lse_margins *margins = lse_margins_new(
        problem, cells, count + known, known + more - (more > 0), arena,
        (lse_job){planner->progress, "choosing the next measurement", from, span, planner->error});
    for (size_t i = 0; margins && i < known; i++)
        lse_margins_assume(margins, count + i, responses_due(planner, i));
    return margins;
}

static size_t best_of(const lse_planner *planner, const size_t *cells, const double *values,
                      size_t count) {
    size_t best = LSE_NONE;
    double highest = 0;
    for (size_t i = 0; i < count; i++) {
        if (!planner->open[cells[i]])
            continue;
        double value = values[i] * fmax(planner->represents, 1);
        double floor = lse_settle_floor(
            planner, cells[i], lse_planner_limiting(planner, cells[i])->posterior.sd[cells[i]]);
        double score = fmax(value > LSE_LEAST_WORTH ? value : 0, floor) /
                       lse_cell_price(planner->study, cells[i]);
        if (score > highest)
            best = i, highest = score;
    }
    return best;
}

bool lse_choose_by_draws(lse_planner *planner, size_t shortlist) {
    lse_posed problem;
    if (!lse_pose(planner, LSE_MOST_COUNTED, &problem))
        return false;
    size_t count, more = planner->wanted - planner->planned_count;
    size_t *cells = lse_posed_shortlist(
        planner, &problem, lse_most(shortlist ? shortlist : MOST_CANDIDATES, more), &count);
    if (!cells || count == 0)
        return cells != NULL;
    double *values = LSE_TAKE(&planner->scratch, double, count + planner->planned_count);
    if (!values)
        return LSE_NO_MEMORY(planner->error);
    lse_margins *margins =
        margins_for(planner, &problem.margins, cells, count, &planner->scratch, 0, 1);
    while (margins) {
        score(&problem, margins, cells, count, values);
        size_t best = best_of(planner, cells, values, count);
        if (best != LSE_NONE)
            lse_planner_choose(planner, cells[best], values[best] * planner->represents);
        size_t left = planner->wanted - planner->planned_count;
        if (best == LSE_NONE || left == 0)
            return true;
        if (!lse_proceed(planner->progress, "choosing a batch", 1 - (double)left / (double)more,
                         planner->error))
            return false;
        lse_margins_assume(margins, best, UINT32_MAX);
        lse_falls_assume(&problem.falls, cells[best]);
    }
    return false;
}

bool lse_map_by_draws(lse_planner *planner, double *map) {
    size_t total = planner->study->cells, room = MOST_CANDIDATES + planner->planned_count;
    lse_posed problem;
    if (!lse_pose(planner, LSE_MOST_COUNTED, &problem))
        return false;
    size_t *cells = LSE_TAKE(&planner->scratch, size_t, room);
    double *values = LSE_TAKE(&planner->scratch, double, room);
    if (!cells || !values)
        return LSE_NO_MEMORY(planner->error);
    for (size_t first = 0; first < total; first += MOST_CANDIDATES) {
        size_t count = lse_least(MOST_CANDIDATES, total - first);
        for (size_t i = 0; i < count; i++)
            cells[i] = first + i;
        LSE_SCRATCH(arena);
        lse_margins *margins =
            margins_for(planner, &problem.margins, cells, count, &arena,
                        (double)first / (double)total, (double)count / (double)total);
        if (!margins)
            return false;
        score(&problem, margins, cells, count, values);
        for (size_t i = 0; i < count; i++)
            map[first + i] = values[i] * planner->represents;
    }
    return true;
}

bool lse_choose_cliff_tests(lse_planner *planner) {
    size_t most = planner->verdicts->cliff_tests, count = 0;
    size_t *designs = LSE_TAKE(&planner->scratch, size_t, most),
           *cells = LSE_TAKE(&planner->scratch, size_t, most);
    double *values = LSE_TAKE(&planner->scratch, double, most);
    lse_design_room room = lse_design_room_take(&planner->criterion, &planner->scratch);
    for (size_t i = 0; !planner->scratch.failed && count < lse_least(most, LSE_MOST_COUNTED) &&
                       i < planner->study->designs;
         i++) {
        if (!lse_relied_on(planner->study, planner->verdicts, i))
            continue;
        designs[count] = i;
        cells[count] = lse_exposed_cell(&planner->criterion, i, room);
        count += cells[count] != LSE_NONE;
    }
    lse_falls falls;
    lse_criterion harsh = planner->criterion;
    harsh.falls_fail = true;
    if (!lse_falls_init(&falls, &harsh, designs, count, &planner->scratch))
        return LSE_NO_MEMORY(planner->error);
    for (size_t assumed = 0; planner->planned_count < planner->wanted;) {
        while (assumed < planner->planned_count)
            lse_falls_assume(&falls, planner->planned[assumed++]);
        memset(values, 0, count * sizeof *values);
        lse_falls_add_values(&falls, cells, count, 0, values);
        size_t best = best_of(planner, cells, values, count);
        if (best == LSE_NONE)
            break;
        lse_planner_choose(planner, cells[best], NAN);
    }
    return true;
}
