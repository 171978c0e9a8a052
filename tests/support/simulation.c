#include "support/simulation.h"

#include "numeric/normal.h"
#include "reliability/worst_case.h"

double wavy(const double *setting) {
    double x = setting[0], w = setting[1];
    return sin(2 * x) + 0.5 * cos(3 * w) - 0.3 * x * x * w * w;
}

simulation *sim_new(const char *study, double (*truth)(const double *setting)) {
    lse_error error;
    simulation *sim = calloc(1, sizeof *sim);
    assert_non_null(sim);
    sim->study = lse_study_parse(study, strlen(study), "simulated.yaml", NULL, 0, &error);
    assert_ok(sim->study, error);
    assert_true(sim->study->factors <= SIM_FACTORS);
    sim->truth = truth;
    sim->random = lse_random_new(sim->study->seed, 99);
    return sim;
}

void sim_free(simulation *sim) {
    lse_verdicts_free(sim->verdicts);
    lse_model_free(sim->model);
    lse_study_free(sim->study);
    free(sim);
}

lse_row *sim_add(simulation *sim, size_t cell, double value) {
    assert_true(sim->count < SIM_ROWS);
    lse_cell_setting(sim->study, cell, sim->setting[sim->count]);
    sim->row[sim->count] = (lse_row){.setting = sim->setting[sim->count], .value = value};
    return &sim->row[sim->count++];
}

double sim_true_value(const simulation *sim, size_t cell) {
    double setting[SIM_FACTORS];
    lse_cell_setting(sim->study, cell, setting);
    return sim->truth(setting);
}

lse_row *sim_measure(simulation *sim, size_t cell) {
    double noise = sim->noise * lse_random_normal(&sim->random);
    lse_row *row = sim_add(sim, cell, sim_true_value(sim, cell) + noise);
    if (sim->instrument)
        sim->instrument(sim, row);
    return row;
}

static size_t common_factor(size_t a, size_t b) {
    return b ? common_factor(b, a % b) : a;
}

void sim_spread(simulation *sim, size_t count) {
    /* A stride near the golden section, with no factor of the cells, visits each once and evenly.
     */
    size_t cells = sim->study->cells, stride = (size_t)(0.382 * (double)cells);
    while (common_factor(stride, cells) != 1)
        stride++;
    for (size_t i = 0; i < count; i++)
        sim_measure(sim, i * stride % cells);
}

void sim_fit(simulation *sim) {
    lse_error error;
    lse_verdicts_free(sim->verdicts);
    lse_model_free(sim->model);
    lse_rows *rows = lse_rows_new(sim->study, sim->row, sim->count, &error);
    assert_ok(rows, error);
    sim->model = lse_model_fit(sim->study, rows, NULL, NULL, &error);
    lse_rows_free(rows);
    assert_ok(sim->model, error);
    sim->verdicts = lse_judge(sim->model, NULL, &error);
    assert_ok(sim->verdicts, error);
}

size_t sim_suggest(simulation *sim, lse_request request, size_t *cells) {
    lse_error error;
    lse_plan *plan = lse_suggest(sim->model, NULL, &request, NULL, &error);
    assert_non_null(plan);
    size_t count = plan->count;
    for (size_t i = 0; i < count; i++)
        cells[i] = plan->suggestion[i].cell;
    lse_plan_free(plan);
    return count;
}

void sim_run(simulation *sim, size_t budget, size_t batch) {
    size_t cells[SIM_ROWS];
    for (sim_fit(sim); sim->count < budget; sim_fit(sim)) {
        size_t count = sim_suggest(sim, (lse_request){.count = batch}, cells);
        if (count == 0)
            return;
        for (size_t i = 0; i < count; i++)
            sim_measure(sim, cells[i]);
    }
}

const char *sim_classes(const lse_verdicts *verdicts) {
    lse_counts counts = verdicts->counts;
    size_t designs = counts.reliable + counts.unreliable + counts.undecided;
    char *text = (char *)text_format("%*s", (int)designs, "");
    for (size_t i = 0; i < designs; i++)
        text[i] = (char)verdicts->design[i].verdict;
    return text;
}

double sim_true_chance(const simulation *sim, size_t design) {
    const lse_study *study = sim->study;
    lse_aim aim = study->response->aim;
    double low = aim == LSE_BELOW ? -INFINITY : study->knobs.limit->h;
    double high = aim == LSE_ABOVE   ? INFINITY
                  : aim == LSE_BELOW ? study->knobs.limit->h
                                     : study->knobs.limit->h_upper;
    lse_outcome outcomes[64];
    assert_true(study->environments <= COUNT(outcomes));
    for (size_t j = 0; j < study->environments; j++) {
        double f = sim_true_value(sim, design * study->environments + j);
        double chance = f > low && f < high;
        if (study->response->product_scatter)
            chance =
                lse_normal_cdf((high - f) / sim->noise) - lse_normal_cdf((low - f) / sim->noise);
        outcomes[j] = (lse_outcome){chance, study->weights[j]};
    }
    return lse_worst_mean(outcomes, study->environments, study->knobs.eps);
}

size_t sim_wrong(const simulation *sim) {
    size_t wrong = 0;
    for (size_t i = 0; i < sim->study->designs; i++) {
        bool reliable = lse_exceeds(sim_true_chance(sim, i), sim->study->knobs.alpha);
        wrong += sim->verdicts->design[i].verdict == (reliable ? LSE_UNRELIABLE : LSE_RELIABLE);
    }
    return wrong;
}
