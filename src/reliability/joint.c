#include "reliability/joint.h"

#include "numeric/normal.h"
#include "numeric/vector.h"
#include "reliability/misses.h"

#include <math.h>

struct lse_kept_misses {
    lse_knobs knobs;
    float *miss[2]; /* see lse_criterion */
};

/* A limit that every possible value meets is no limit, wherever the model's tails may reach. */
static lse_limits standard_limits(const lse_model *model, double eta) {
    const double *range = lse_model_about(model)->range;
    double low = model->limits.low - eta, high = model->limits.high + eta;
    return (lse_limits){
        isinf(low) || low < range[0] ? -INFINITY : lse_to_standard(&model->scale, low),
        isinf(high) || high > range[1] ? INFINITY : lse_to_standard(&model->scale, high)};
}

static lse_requirement requirement_of(const lse_model *model, const lse_knobs *knobs) {
    const lse_response *response = lse_model_about(model);
    return (lse_requirement){
        .response = model->response,
        .posterior = &model->posterior,
        .facts = model->tally->facts,
        .strict = standard_limits(model, 0),
        .lenient =
            standard_limits(model, lse_has_limit(response) ? knobs->limit[model->response].eta : 0),
        .parts = lse_counts_parts(response),
        .noise = lse_member_noise(model->noisy, 0),
        .bar = response->aim == LSE_PASS ? lse_normal_quantile(knobs->alpha) : 0,
    };
}

lse_criterion lse_model_criterion(const lse_model *model, const lse_knobs *knobs) {
    const lse_study *study = model->study;
    lse_criterion criterion = {.designs = model->posterior.designs,
                               .environments = model->posterior.environments,
                               .weights = study->weights,
                               .tolerances = model->tolerances->errors ? model->tolerances : NULL,
                               .fallen = model->fallen,
                               .eps = knobs->eps,
                               .alpha = knobs->alpha,
                               .beta = knobs->beta};
    LSE_EACH_DECIDING(model) {
        criterion.requirement[criterion.count++] = requirement_of(own, knobs);
        criterion.draws = own->posterior.draws;
        criterion.shifted |= own->shift != NULL;
    }
    const struct lse_kept_misses *kept = lse_model_of(model, 0)->kept_misses;
    for (size_t side = 0; kept && side < 2; side++)
        criterion.kept[side] = kept->miss[side];
    for (size_t r = 0; kept && r < study->responses; r++)
        criterion.kept[1] =
            kept->knobs.limit[r].eta == knobs->limit[r].eta ? criterion.kept[1] : NULL;
    return criterion;
}

typedef struct {
    const lse_criterion *criterion;
    float *const *miss;
} keeping;

static void keep_design(void *context, size_t design, size_t worker) {
    (void)worker;
    const keeping *job = context;
    size_t count = job->criterion->environments, draws = job->criterion->draws;
    for (size_t side = 0; side <= (job->miss[0] != job->miss[1]); side++)
        for (size_t cell = design * count; cell < (design + 1) * count; cell++) {
            double miss[LSE_MOST_DRAWS];
            lse_cell_misses(job->criterion, (lse_cell_view){.lenient = side}, cell, miss);
            for (size_t k = 0; k < draws; k++)
                job->miss[side][cell * draws + k] = (float)miss[k];
        }
}

bool lse_prepare_verdicts(lse_model *model, const lse_knobs *knobs, lse_job job) {
    if (!lse_tally_cells(model))
        return LSE_NO_MEMORY(job.error);
    lse_criterion criterion = lse_model_criterion(model, knobs);
    if (!lse_graded(&criterion))
        return true;
    lse_model *first = (lse_model *)lse_model_of(model, 0);
    size_t size = model->study->cells * criterion.draws;
    struct lse_kept_misses kept = {*knobs, {LSE_TAKE(&first->arena, float, size)}};
    kept.miss[1] =
        lse_allows_shortfall(&criterion) ? LSE_TAKE(&first->arena, float, size) : kept.miss[0];
    first->kept_misses = lse_arena_copy(&first->arena, &kept, 1, sizeof kept);
    job.stage = "weighing every cell";
    return (!first->arena.failed || LSE_NO_MEMORY(job.error)) &&
           lse_parallel(criterion.designs, lse_workers(), keep_design,
                        &(keeping){&criterion, kept.miss}, job);
}

lse_need lse_cell_needs(const lse_model *model, size_t cell) {
    lse_need most = LSE_NEEDS_NOTHING;
    LSE_EACH_DECIDING(model) {
        const struct lse_tally *tally = own->tally;
        lse_need need = tally->to_repeat[cell]                        ? LSE_NEEDS_REPEAT
                        : !tally->rows[cell].readings                 ? LSE_NEEDS_READING
                        : !tally->spent[cell] && lse_model_noisy(own) ? LSE_NEEDS_REPLICATE
                                                                      : LSE_NEEDS_NOTHING;
        most = need > most ? need : most;
    }
    return most;
}

lse_cell_rows lse_deciding_rows(const lse_model *model, size_t cell) {
    lse_cell_rows most = {0};
    LSE_EACH_DECIDING(model) {
        lse_cell_rows rows = own->tally->rows[cell];
        most = (lse_cell_rows){(uint32_t)lse_most(most.readings, rows.readings),
                               (uint32_t)lse_most(most.pending, rows.pending),
                               (uint32_t)lse_most(most.failed, rows.failed)};
    }
    return most;
}

bool lse_all_informed(const lse_model *model) {
    bool informed = true;
    LSE_EACH_DECIDING(model) {
        informed = informed && own->informed;
    }
    return informed;
}

size_t lse_fewest_readings(const lse_model *model) {
    size_t fewest = LSE_NONE;
    LSE_EACH_DECIDING(model) {
        fewest = lse_least(fewest, lse_model_data(own)->readings);
    }
    return fewest;
}
