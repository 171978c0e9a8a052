/* F with several responses, chances and tolerances, against brute force on known functions. */
#include "support/support.h"

#include "model/coordinates.h"
#include "numeric/normal.h"
#include "numeric/random.h"
#include "reliability/draws_of_f.h"

enum { RESPONSES = 3, ENVIRONMENTS = 4, DESIGNS = 9, DRAWS = 64, PARTS = 20000 };

#define STUDY                                                                                      \
    "design: [{name: a, values: [2, 3, 4]%s}, {name: b, values: [1, 2, 4], log: true%s}]\n"        \
    "environment: [{name: w, values: [0, 1, 2, 3], weights: [1, 2, 5, 12]}]\n"                     \
    "response: [{name: y, above: 0}, {name: z, between: [-1, 1]}, %s]\nalpha: 0.8\neps: 0.2\n"

typedef struct {
    lse_study *study;
    double term[RESPONSES][7], ripple;
} problem;

/* In the model's coordinates. For pass or fail it is the probit of the chance. */
static double truth(const problem *p, size_t response, double a, double b, double w) {
    const double *k = p->term[response];
    return (response == 1 ? 0 : 1.5) + k[0] + k[1] * (a - 0.5) + k[2] * (b - 0.5) +
           k[3] * (w - 0.5) + k[4] * (a - 0.5) * (b - 0.5) + k[5] * (a - 0.5) * (a - 0.5) +
           p->ripple * sin(6 * a + k[6]);
}

static double as_built(const lse_study *study, size_t factor, double value, lse_random *random) {
    lse_tolerance t = study->factor[factor].tolerance;
    double error = t.uniform ? 2 * lse_random_uniform(random) - 1 : lse_random_normal(random) / 3;
    return lse_coordinate(study, factor, value + error * t.width * (t.relative ? value : 1));
}

static double brute_force(const problem *p, size_t design, lse_random *random) {
    const lse_study *study = p->study;
    lse_outcome outcome[ENVIRONMENTS] = {0};
    double set[3];
    lse_cell_setting(study, design * ENVIRONMENTS, set);
    for (size_t part = 0; part < PARTS; part++) {
        double a = as_built(study, 0, set[0], random), b = as_built(study, 1, set[1], random);
        for (size_t j = 0; j < ENVIRONMENTS; j++) {
            double w = (double)j / 3, third = truth(p, 2, a, b, w);
            bool passes = truth(p, 0, a, b, w) > 0 && fabs(truth(p, 1, a, b, w)) < 1;
            double chance = study->response[2].pass_fail ? lse_normal_cdf(third) : third > 0;
            outcome[j] =
                (lse_outcome){outcome[j].cost + passes * chance / PARTS, study->weights[j]};
        }
    }
    return lse_worst_mean(outcome, ENVIRONMENTS, 0.2);
}

/* Draws that are all the truth, so that the bounds must be F itself. */
static lse_draws exact_draws(const problem *p, size_t response, const lse_grid *grid,
                             lse_arena *arena) {
    size_t points = lse_grid_cells(grid);
    lse_draws draws = {DESIGNS,
                       ENVIRONMENTS,
                       grid->variants,
                       .draws = DRAWS,
                       .draw = LSE_TAKE(arena, float, (points * DRAWS)),
                       .noise = LSE_TAKE(arena, double, DRAWS)};
    assert_true(draws.draw && draws.noise);
    for (size_t i = 0; i < points; i++) {
        double at[3];
        lse_grid_points(grid, NULL, i, 1, at);
        for (size_t k = 0; k < DRAWS; k++) {
            draws.draw[i * DRAWS + k] = (float)truth(p, response, at[0], at[1], at[2]);
            draws.noise[k] = 1;
        }
    }
    return draws;
}

static void assert_matches(const char *of_a, const char *of_b, const char *third, double ripple,
                           double within) {
    const char *text = text_format(STUDY, of_a, of_b, third);
    lse_error error;
    problem p = {lse_study_parse(text, strlen(text), "joint.yaml", NULL, 0, &error),
                 .ripple = ripple};
    assert_ok(p.study, error);
    size_t partial = 0;
    for (uint64_t seed = 0; seed < 2; seed++) {
        LSE_SCRATCH(arena);
        lse_random random = lse_random_new(seed, 14);
        for (size_t i = 0; i < (size_t)RESPONSES * 7; i++)
            p.term[i / 7][i % 7] = (i % 7 ? 1.2 : 0.3) * lse_random_normal(&random);
        lse_grid grid;
        assert_true(lse_study_grid(p.study, &grid, &arena));
        const lse_tolerances *built =
            lse_tolerances_new(p.study, &grid, (double[]){ripple ? 36 : 1, 1, 1}, 100, &arena);
        static const uint8_t facts[DESIGNS * ENVIRONMENTS];
        lse_draws draws[RESPONSES];
        lse_criterion criterion = {
            DESIGNS,    ENVIRONMENTS, DRAWS,     p.study->weights,  built->errors ? built : NULL,
            .eps = 0.2, .alpha = 0.8, .beta = 4, .count = RESPONSES};
        for (size_t r = 0; r < RESPONSES; r++) {
            lse_limits limits = r == 1 ? (lse_limits){-1, 1} : (lse_limits){0, INFINITY};
            draws[r] = exact_draws(&p, r, &built->grid, &arena);
            criterion.requirement[r] = (lse_requirement){
                r, &draws[r], facts, limits, limits, p.study->response[r].pass_fail};
        }
        for (size_t design = 0; design < DESIGNS; design++) {
            lse_verdict verdict = lse_judge_design(&criterion, design, NULL,
                                                   lse_design_room_take(&criterion, &arena));
            double f = brute_force(&p, design, &random);
            assert_near(verdict.lower, f, within * sqrt(4 * f * (1 - f) + 0.05));
            assert_near(verdict.upper, verdict.lower, 0);
            partial += f > 0.02 && f < 0.98;
        }
    }
    assert_true(partial >= 5);
    lse_study_free(p.study);
}

#define NUMBER "{name: u, above: 0}"
#define TRIAL "{name: u, type: pass_fail}"

TEST(a_cell_passes_when_every_limit_is_met) {
    assert_matches("", "", NUMBER, 0, 1e-9);
}

TEST(the_chance_of_a_trial_multiplies_the_other_responses) {
    assert_matches("", "", TRIAL, 0, 1e-6);
}

TEST(a_tolerance_averages_a_cell_over_errors_that_all_responses_share) {
    assert_matches(", tolerance: 0.6", "", NUMBER, 0, 0.012);
    assert_matches(", tolerance: 0.6", ", tolerance: 20%", NUMBER, 0, 0.025);
    assert_matches(", tolerance: 10%, distribution: uniform", ", tolerance: 0.4", NUMBER, 0, 0.025);
}

TEST(tolerances_and_trials_combine) {
    assert_matches(", tolerance: 0.6", ", tolerance: 20%", TRIAL, 0, 0.025);
}

TEST(a_response_that_bends_within_the_tolerance_gets_more_variants) {
    assert_matches(", tolerance: 0.9", "", NUMBER, 0.8, 0.025);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_passes_when_every_limit_is_met),
        cmocka_unit_test(the_chance_of_a_trial_multiplies_the_other_responses),
        cmocka_unit_test(a_tolerance_averages_a_cell_over_errors_that_all_responses_share),
        cmocka_unit_test(tolerances_and_trials_combine),
        cmocka_unit_test(a_response_that_bends_within_the_tolerance_gets_more_variants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
