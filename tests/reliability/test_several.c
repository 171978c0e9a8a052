/* Whole studies with several responses, pass or fail, and tolerances. The data is simulated. */
#include "support/simulation.h"

#include "numeric/normal.h"

#define GRID                                                                                       \
    "design: [{name: x, from: 0, to: 1, steps: 11%s}]\n"                                           \
    "environment: [{name: w, values: [0, 0.5, 1]}]\nalpha: 0.8\neps: 0.1\nresponse: %s\n"
#define TWO "{name: strength, above: 0.25}, {name: warp, below: 0.85}"

enum { DESIGNS = 11, ENVIRONMENTS = 3, CELLS = 33 };

static lse_reading others[SIM_ROWS][2];

/* Passes everywhere from x = 0.4 on. */
static double strength(const double *setting) {
    return setting[0] - 0.1 * setting[1];
}

/* Warp passes everywhere up to x = 0.7. */
static void add_warp(simulation *sim, lse_row *row) {
    lse_reading *own = others[row - sim->row];
    own[0] = (lse_reading){row->setting[0] + 0.1 * row->setting[1] * row->setting[1]};
    own[1] = (lse_reading){row->setting[1]};
    row->others = own;
    row->run = (size_t)(row - sim->row) + 1;
}

static simulation *two_responses(const char *responses, size_t count) {
    simulation *sim = sim_new(text_format(GRID, "", responses), strength);
    sim->instrument = add_warp;
    sim_spread(sim, count);
    return sim;
}

TEST(a_design_must_meet_every_limit_and_names_the_one_that_fails_it) {
    simulation *sim = two_responses("[" TWO "]", 20);
    sim_fit(sim);
    assert_string_equal(sim_classes(sim->verdicts), "LLLLHHHHLLL");
    for (size_t i = 0; i < DESIGNS; i++)
        if (i < 5 || i > 6)
            assert_int_equal(sim->verdicts->design[i].limited_by, i > 6);
    assert_int_equal(sim->verdicts->passing_by[0][CELLS - 1], LSE_SURELY_PASSING);
    assert_int_equal(sim->verdicts->passing_by[1][CELLS - 1], LSE_NOT_PASSING);
    assert_int_equal(sim->verdicts->passing[CELLS - 1], LSE_NOT_PASSING);
    lse_outlook outlook[DESIGNS];
    assert_true(lse_outlooks(sim->model, sim->verdicts, outlook, NULL, NULL));
    assert_int_equal(outlook[7].worst.cell, 7 * ENVIRONMENTS + 2);
    assert_near(outlook[7].worst.margin, 0.05, 0.01);

    simulation *more = two_responses("[" TWO ", {name: mass}]", 20);
    sim_fit(more);
    for (size_t i = 0; i < DESIGNS; i++)
        assert_near(more->verdicts->design[i].lower, sim->verdicts->design[i].lower, 0);
    assert_null(more->verdicts->passing_by[2]);
    assert_near(lse_model_cell(lse_model_of(more->model, 2), 4, 4).mean, 0.5, 0.02);
    sim_free(more);
    sim_free(sim);
}

TEST(a_result_that_is_not_known_is_no_pass_and_counts_as_under_way) {
    simulation *sim = two_responses("[" TWO "]", 24);
    for (size_t i = 0; i < sim->count; i++)
        sim->row[i].others = NULL;
    sim_fit(sim);
    assert_string_equal(sim_classes(sim->verdicts), "LLLLUUUUUUU");
    size_t cells[CELLS], count = sim_suggest(sim, (lse_request){.count = CELLS}, cells);
    assert_true(count > 0);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(lse_model_cell_rows(sim->model, cells[i]).readings, 0);
        assert_true(cells[i] / ENVIRONMENTS >= 4); /* strength has ruled the others out */
    }
    /* Once a later run has it, the earlier ones are not waited for. */
    sim_measure(sim, CELLS - 1);
    sim_fit(sim);
    assert_int_equal(lse_model_cell_rows(lse_model_of(sim->model, 1), 0).pending, 0);
    sim_free(sim);
}

TEST(one_response_that_gave_no_reading_fails_its_cell) {
    simulation *sim = two_responses("[" TWO "]", CELLS);
    for (size_t i = 0; i < sim->count; i++)
        if (lse_setting_cell(sim->study, sim->row[i].setting, NULL) == (size_t)5 * ENVIRONMENTS)
            others[i][0] = (lse_reading){NAN, .failed = true};
    sim_fit(sim);
    assert_string_equal(sim_classes(sim->verdicts), "LLLLHLHHLLL");
    assert_int_equal(sim->verdicts->design[5].grounds, LSE_BY_FAILURES);
    assert_int_equal(sim->verdicts->design[5].limited_by, 1);
    sim_free(sim);
}

TEST(doubts_about_many_responses_do_not_add_up_to_a_verdict) {
    enum { MANY = 16, ROWS = 10 };
    static lse_reading readings[ROWS][MANY];
    const char *list = "{name: r0, above: -1}";
    for (size_t r = 1; r < MANY; r++)
        list = text_format("%s, {name: r%zu, above: -1}", list, r);
    simulation *sim = sim_new(text_format(GRID, "", text_format("[%s]", list)), strength);
    sim_spread(sim, ROWS);
    for (size_t i = 0; i < ROWS; i++) {
        for (size_t r = 0; r < MANY; r++)
            readings[i][r] = (lse_reading){
                0.8 * sin((double)r * (1 + sim->row[i].setting[0]) + sim->row[i].setting[1])};
        lse_row_set_readings(sim->study, &sim->row[i], readings[i]);
    }
    sim_fit(sim);
    assert_int_equal(sim->verdicts->counts.unreliable, 0);
    sim_free(sim);
}

static double works(const double *setting) {
    return strength(setting) > 0.25;
}

TEST(a_test_that_always_repeats_is_learned_to_and_its_cells_are_believed) {
    simulation *sim = sim_new(text_format(GRID, "", "{name: works, type: pass_fail}"), works);
    sim_run(sim, 45, 3);
    assert_string_equal(sim_classes(sim->verdicts), "LLLLHHHHHHH");
    sim_free(sim);
}

static double survives(const double *setting) {
    return lse_normal_cdf(4 * setting[0] - 0.5 * setting[1] - 0.8);
}

static void drop_fifty(simulation *sim, lse_row *row) {
    double passed = 0;
    for (row->trials = 0; row->trials < 50; row->trials++)
        passed += lse_random_uniform(&sim->random) < row->value;
    row->value = passed / 50;
}

TEST(f_is_the_chance_of_one_trial_or_with_a_limit_the_share_of_conditions) {
    simulation *sim = sim_new(text_format(GRID, "", "{name: ok, type: pass_fail}"), survives);
    sim->instrument = drop_fifty;
    sim_spread(sim, CELLS);
    sim_fit(sim);
    size_t held = 0;
    for (size_t i = 0; i < DESIGNS; i++) {
        double best = sim_true_value(sim, 3 * i), worst = sim_true_value(sim, 3 * i + 2);
        double f = (best + sim_true_value(sim, 3 * i + 1) + worst) / 3 - 0.05 * (best - worst);
        lse_verdict verdict = sim->verdicts->design[i];
        held += verdict.lower <= f && f <= verdict.upper;
        assert_true(verdict.upper - verdict.lower < 0.2);
    }
    assert_true(held >= DESIGNS - 1);
    sim_free(sim);

    sim = sim_new(text_format(GRID, "", "{name: ok, type: pass_fail, above: 0.95}"), survives);
    sim->instrument = drop_fifty;
    sim_spread(sim, CELLS);
    sim_fit(sim);
    assert_int_equal(sim_wrong(sim), 0);
    assert_true(sim->verdicts->counts.reliable >= 1 && sim->verdicts->counts.unreliable >= 6);
    sim_free(sim);
}

TEST(a_tolerance_costs_the_designs_at_the_edge_of_the_window) {
    simulation *sim =
        sim_new(text_format(GRID, ", tolerance: 0.6", "{name: y, above: 0.25}"), strength);
    sim_spread(sim, CELLS);
    sim_fit(sim);
    lse_outlook outlook[DESIGNS];
    assert_true(lse_outlooks(sim->model, sim->verdicts, outlook, NULL, NULL));
    for (size_t i = 3; i < 7; i++) {
        double x = (double)i / 10, p[3];
        for (size_t j = 0; j < 3; j++)
            p[j] = lse_normal_cdf((x - 0.05 * (double)j - 0.25) / 0.2);
        double f = (p[0] + p[1] + p[2]) / 3 - 0.05 * (p[0] - p[2]);
        assert_near(sim->verdicts->design[i].lower, f, 0.02);
        assert_near(sim->verdicts->design[i].upper, f, 0.02);
    }
    assert_int_equal(sim->verdicts->design[4].verdict, LSE_UNRELIABLE);
    assert_int_equal(sim->verdicts->design[4].grounds, LSE_BY_TOLERANCE);
    assert_int_equal(outlook[4].exact.verdict, LSE_RELIABLE);
    assert_int_equal(sim->verdicts->design[6].verdict, LSE_RELIABLE);
    sim_free(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_design_must_meet_every_limit_and_names_the_one_that_fails_it),
        cmocka_unit_test(a_result_that_is_not_known_is_no_pass_and_counts_as_under_way),
        cmocka_unit_test(one_response_that_gave_no_reading_fails_its_cell),
        cmocka_unit_test(doubts_about_many_responses_do_not_add_up_to_a_verdict),
        cmocka_unit_test(a_test_that_always_repeats_is_learned_to_and_its_cells_are_believed),
        cmocka_unit_test(f_is_the_chance_of_one_trial_or_with_a_limit_the_share_of_conditions),
        cmocka_unit_test(a_tolerance_costs_the_designs_at_the_edge_of_the_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
