/* `paper`, `uncertainty`, and `settle` with the paper's model. Planned runs count as readings that
 * came out as predicted: they leave the means alone and narrow the bands. */
#include "reliability/planner.h"

#include "base/parallel.h"
#include "numeric/vector.h"
#include "reliability/paper/lookahead.h"

#include <math.h>

enum { EXACT_CELLS = 10000, SAMPLED_CELLS = 4096, MOST_ASSUMED = 1024, CHUNK = 256 };

/* The posterior once the planned runs are made, as one member sees it. */
static bool condition_on_plans(const lse_planner *planner, lse_gp *gp, lse_arena *arena) {
    const lse_model *model = planner->model;
    const lse_member *member = model->ensemble.best;
    lse_points old = member->gp.points;
    size_t added = lse_least(planner->planned_count, MOST_ASSUMED), total = old.count + added;
    size_t dimensions = model->grid.dimensions;
    double *at = LSE_TAKE(arena, double, (total + added) * dimensions);
    double *values = LSE_TAKE(arena, double, total), *noise = LSE_TAKE(arena, double, total);
    if (!at || !values || !noise || !lse_gp_reserve(gp, (lse_points){total, total, at}, arena))
        return false;
    lse_points plans =
        lse_grid_points(&model->grid, planner->planned + planner->planned_count - added, 0, added,
                        at + total * dimensions);
    for (size_t d = 0; d < dimensions; d++) {
        memcpy(at + d * total, old.at + d * old.stride, old.count * sizeof *at);
        memcpy(at + d * total + old.count, plans.at + d * added, added * sizeof *at);
    }
    for (size_t i = 0; i < total; i++)
        noise[i] = i < old.count ? member->pools.noise[i] : member->noise;
    return lse_gp_condition(gp, &member->gp.kernel, 0, values, noise);
}

/* Shrinks each cell's deviation as much as the planned runs shrink it in gp. */
static double *narrowed(const lse_planner *planner, const lse_gp *gp, lse_arena *arena) {
    const lse_model *model = planner->model;
    size_t cells = planner->study->cells, n = gp->points.count;
    double *sd = lse_arena_copy(arena, model->posterior.sd, cells, sizeof *sd);
    double *room = LSE_TAKE(arena, double, (CHUNK * model->grid.dimensions));
    double *basis = LSE_TAKE(arena, double, (CHUNK * n));
    if (!sd || !room || !basis)
        return NULL;
    for (size_t first = 0; first < cells; first += CHUNK) {
        double mean[CHUNK], after[CHUNK];
        lse_points at =
            lse_grid_points(&model->grid, NULL, first, lse_least(CHUNK, cells - first), room);
        lse_gp_predict(gp, at, basis, mean, after);
        for (size_t i = 0; i < at.count; i++) {
            double before = after[i];
            for (size_t k = lse_model_data(model)->points.count; k < n; k++)
                before += basis[k * at.count + i] * basis[k * at.count + i];
            sd[first + i] *= before > 0 ? sqrt(after[i] / before) : 1;
        }
    }
    return sd;
}

/* Leaves out the designs that the planned runs are expected to decide. */
static bool drop_decided(const lse_planner *planner, const lse_draws *expected, lse_lookahead *look,
                         lse_arena *arena) {
    size_t *kept = LSE_TAKE(arena, size_t, look->undecided_count), count = 0;
    uint8_t *passing = LSE_TAKE(arena, uint8_t, expected->environments);
    lse_criterion criterion = planner->criterion;
    criterion.requirement->posterior = expected;
    lse_design_room room = lse_design_room_take(&criterion, arena);
    if (!kept || !passing || arena->failed)
        return false;
    for (size_t i = 0; i < look->undecided_count; i++)
        if (lse_judge_by_bands(&criterion, look->undecided[i], passing, room).verdict ==
            LSE_UNDECIDED)
            kept[count++] = look->undecided[i];
    look->undecided = kept;
    look->undecided_count = count;
    return true;
}

/* A cell that only ever failed is given a mean outside the specification, beyond all doubt. */
static bool apply_failures(const lse_planner *planner, lse_lookahead *look, lse_arena *arena) {
    size_t cells = planner->study->cells;
    double *mean = lse_arena_copy(arena, look->mean, cells, sizeof *mean);
    bool *failed = LSE_TAKE(arena, bool, cells);
    if (!mean || !failed)
        return false;
    for (size_t cell = 0; cell < cells; cell++) {
        double far = 1e3 * (look->sd[cell] + 1);
        if (lse_cell_known(&planner->criterion, planner->criterion.requirement, cell) &
            LSE_NEVER_MAY)
            mean[cell] = isinf(look->low) ? look->high + far : look->low - far;
        else
            failed[cell] = planner->model->tally->rows[cell].failed > 0;
    }
    look->mean = mean;
    look->failed = failed;
    return true;
}

static bool pose(const lse_planner *planner, lse_lookahead *look, lse_arena *arena) {
    const lse_model *model = planner->model;
    const lse_criterion *criterion = &planner->criterion;
    const lse_warp *warp = &model->posterior.warp;
    const lse_requirement *only = criterion->requirement;
    double inside = only->noise * lse_parts_inside(criterion, only);
    *look = (lse_lookahead){.grid = &model->grid,
                            .weights = criterion->weights,
                            .gp = &model->ensemble.best->gp,
                            .mean = model->posterior.mean,
                            .sd = model->posterior.sd,
                            .noise = model->noisy->noise,
                            .low = lse_warp_apply(warp, only->strict.low + inside),
                            .high = lse_warp_apply(warp, only->strict.high - inside),
                            .eps = criterion->eps,
                            .alpha = criterion->alpha,
                            .beta = criterion->beta,
                            .zeta = planner->verdicts->knobs.zeta,
                            .count_unreliable = planner->study->acquisition == LSE_SETTLE,
                            .undecided = planner->counted,
                            .undecided_count = planner->counted_count};
    if (planner->planned_count) {
        lse_gp *gp = LSE_TAKE(arena, lse_gp, 1);
        lse_draws expected = model->posterior;
        if (!gp || !condition_on_plans(planner, gp, arena))
            return LSE_NO_MEMORY(planner->error);
        look->gp = gp;
        look->sd = expected.sd = narrowed(planner, gp, arena);
        if (!look->sd || !drop_decided(planner, &expected, look, arena))
            return LSE_NO_MEMORY(planner->error);
    }
    return !model->rows->failed || apply_failures(planner, look, arena) ||
           LSE_NO_MEMORY(planner->error);
}

static bool count_designs(lse_planner *planner) {
    const lse_study *study = planner->study;
    return lse_count_designs(planner, study->cells <= EXACT_CELLS
                                          ? study->designs
                                          : lse_most(EXACT_CELLS / study->environments, 4));
}

/* Where runs differ in price the bounds cannot prune, and every candidate is scored. */
static bool choose_by_price(lse_planner *planner, lse_lookahead *look, const size_t *candidates,
                            size_t count, const double *floors, lse_arena *arena) {
    lse_acquisition method = planner->study->acquisition;
    double *values = LSE_TAKE(arena, double, count), highest = -1;
    if (!values)
        return LSE_NO_MEMORY(planner->error);
    if (method != LSE_UNCERTAINTY &&
        !lse_lookahead_values(look, candidates, count, values, planner->progress, planner->error))
        return false;
    size_t best = 0;
    for (size_t i = 0; i < count; i++) {
        bool counts = method != LSE_SETTLE || values[i] * planner->represents > LSE_LEAST_WORTH;
        double score =
            fmax(counts ? values[i] : 0, floors[i]) / lse_cell_price(planner->study, candidates[i]);
        if (score > highest)
            best = i, highest = score;
    }
    if (method != LSE_SETTLE || highest > 0)
        lse_planner_choose(planner, candidates[best],
                           method == LSE_UNCERTAINTY ? NAN : values[best] * planner->represents);
    return true;
}

/* Adds the best of the candidates that are still open, if any is worth measuring. */
static bool choose_one(lse_planner *planner, const size_t *candidates, size_t count, double *floors,
                       lse_arena *arena) {
    lse_acquisition method = planner->study->acquisition;
    lse_lookahead look;
    if (!pose(planner, &look, arena))
        return false;
    size_t best = 0;
    double value = NAN, gamma = method == LSE_PAPER ? planner->verdicts->knobs.gamma : 1;
    for (size_t i = 0; i < count; i++) {
        double sd = look.sd[candidates[i]];
        floors[i] = method == LSE_SETTLE ? lse_settle_floor(planner, candidates[i], sd)
                                         : gamma * sd * planner->model->scale.unit;
        floors[i] /= planner->represents;
        best = floors[i] > floors[best] ? i : best;
    }
    if (planner->study->costs.by_level)
        return choose_by_price(planner, &look, candidates, count, floors, arena);
    size_t by_floor = best;
    if (method != LSE_UNCERTAINTY && !lse_lookahead_best(&look, candidates, floors, count, &best,
                                                         &value, planner->progress, planner->error))
        return false;
    value *= planner->represents;
    if (method != LSE_SETTLE || value > LSE_LEAST_WORTH || (best == by_floor && floors[best] > 0))
        lse_planner_choose(planner, candidates[best], value);
    else if (floors[by_floor] > 0)
        lse_planner_choose(planner, candidates[by_floor], 0);
    return true;
}

bool lse_choose_by_bands(lse_planner *planner) {
    const lse_study *study = planner->study;
    size_t count, more = planner->wanted - planner->planned_count;
    bool all = study->cells <= EXACT_CELLS || study->acquisition == LSE_UNCERTAINTY;
    size_t *candidates = lse_shortlist(planner, all ? study->cells : lse_most(SAMPLED_CELLS, more),
                                       0, NULL, 0, &count);
    if (!candidates || !count_designs(planner))
        return false;
    double *floors = LSE_TAKE(&planner->scratch, double, count);
    bool going = floors || LSE_NO_MEMORY(planner->error);
    while (going && count > 0 && planner->planned_count < planner->wanted) {
        LSE_SCRATCH(arena);
        double left = (double)(planner->wanted - planner->planned_count);
        going = (more == 1 || lse_proceed(planner->progress, "choosing a batch",
                                          1 - left / (double)more, planner->error)) &&
                choose_one(planner, candidates, count, floors, &arena);
        size_t open = 0;
        for (size_t i = 0; i < count; i++)
            if (planner->open[candidates[i]])
                candidates[open++] = candidates[i];
        count = open < count ? open : 0;
    }
    return going;
}

bool lse_map_by_bands(lse_planner *planner, double *values) {
    size_t cells = planner->study->cells;
    lse_lookahead look;
    if (!count_designs(planner) || !pose(planner, &look, &planner->scratch))
        return false;
    if (planner->study->acquisition == LSE_UNCERTAINTY) {
        for (size_t cell = 0; cell < cells; cell++)
            values[cell] = look.sd[cell] * planner->model->scale.unit;
        return true;
    }
    if (!lse_lookahead_values(&look, NULL, cells, values, planner->progress, planner->error))
        return false;
    for (size_t cell = 0; cell < cells; cell++)
        values[cell] *= planner->represents;
    return true;
}
