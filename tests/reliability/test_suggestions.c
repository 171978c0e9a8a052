#include "support/simulation.h"

#include "model/model.h"
#include "reliability/posed.h"

static const char *const methods[] = {
    "",
    "acquisition: paper",
    "acquisition: uncertainty",
    "acquisition: random",
    "model: {fit: false}",
    "model: {fit: false}\nacquisition: paper",
};

static simulation *started(const char *method) {
    simulation *sim = sim_new(text_format(WAVY_STUDY "%s", method), wavy);
    sim_spread(sim, 14);
    sim_fit(sim);
    return sim;
}

TEST(the_suggestion_is_the_top_of_the_map) {
    for (size_t m = 0; m < COUNT(methods); m++) {
        simulation *sim = started(methods[m]);
        double map[72];
        size_t next;
        assert_true(lse_acquisition_map(sim->model, NULL, map, NULL, NULL));
        assert_int_equal(sim_suggest(sim, (lse_request){0}, &next), 1);
        for (size_t cell = 0; cell < 72; cell++)
            if (!lse_model_cell_rows(sim->model, cell).readings)
                assert_true(map[cell] <= map[next] + 1e-9);
        sim_free(sim);
    }
}

TEST(a_batch_is_what_reserving_one_at_a_time_gives) {
    for (size_t m = 0; m < COUNT(methods); m++) {
        simulation *sim = started(methods[m]);
        size_t batch[4], next;
        assert_int_equal(sim_suggest(sim, (lse_request){.count = 4}, batch), 4);
        for (size_t i = 0; i < 4; i++) {
            assert_int_equal(sim_suggest(sim, (lse_request){0}, &next), 1);
            assert_int_equal(next, batch[i]);
            assert_int_equal(lse_model_cell_rows(sim->model, next).pending, 0);
            sim_add(sim, next, NAN)->status = LSE_ROW_PENDING;
            sim_fit(sim);
        }
        sim_free(sim);
    }
}

TEST(running_settings_count_as_pending) {
    simulation *sim = started("");
    size_t batch[2], next;
    double running[2];
    sim_suggest(sim, (lse_request){.count = 2}, batch);
    lse_cell_setting(sim->study, batch[0], running);
    sim_suggest(sim, (lse_request){.running = running, .running_count = 1}, &next);
    assert_int_equal(next, batch[1]);
    sim_free(sim);
}

TEST(a_held_factor_and_barred_cells_are_respected) {
    for (size_t m = 0; m < COUNT(methods); m++) {
        simulation *sim = started(methods[m]);
        bool barred[72] = {0};
        for (size_t cell = 0; cell < 30; cell++)
            barred[cell] = true;
        lse_request request = {.count = 3, .fixed = (double[]){NAN, 0.55}, .barred = barred};
        lse_plan *plan = lse_suggest(sim->model, NULL, &request, NULL, NULL);
        assert_non_null(plan);
        assert_int_equal(plan->count, 3);
        for (size_t i = 0; i < 3; i++) {
            assert_true(plan->suggestion[i].cell >= 30 && plan->suggestion[i].cell % 6 == 4);
            assert_true(plan->suggestion[i].setting[1] == 0.55);
        }
        lse_plan_free(plan);
        sim_free(sim);
    }
}

TEST(a_log_factor_held_between_levels_takes_the_nearest_by_ratio) {
    simulation *sim = sim_new("design: [{name: x, values: [0, 1]}]\n"
                              "environment: [{name: w, values: [1, 10, 100], log: true}]\n"
                              "response: {name: y, above: 0}\nalpha: 0.5\neps: 0\n",
                              wavy);
    sim_fit(sim);
    size_t cell;
    assert_int_equal(sim_suggest(sim, (lse_request){.fixed = (double[]){NAN, 40}}, &cell), 1);
    assert_int_equal(cell % 3, 2);
    assert_int_equal(sim_suggest(sim, (lse_request){.fixed = (double[]){NAN, 30}}, &cell), 1);
    assert_int_equal(cell % 3, 1);
    sim_free(sim);
}

TEST(a_finished_study_asks_for_nothing_but_can_confirm_a_design) {
    simulation *sim = sim_new(WAVY_STUDY, wavy);
    size_t cells[2];
    sim_run(sim, 72, 2);
    assert_true(sim->verdicts->done && sim->count < 40);
    assert_int_equal(sim_suggest(sim, (lse_request){0}, cells), 0);
    assert_int_equal(sim->verdicts->design[8].verdict, 'H');
    assert_int_equal(sim_suggest(sim, (lse_request){.confirm = true, .design = 8}, cells), 1);
    assert_int_equal(cells[0] / 6, 8);
    assert_int_equal(lse_model_cell_rows(sim->model, cells[0]).readings, 0);
    sim_free(sim);
}

TEST(a_batch_larger_than_the_grid_is_cut_short_and_says_so) {
    for (size_t m = 0; m < COUNT(methods); m++) {
        simulation *sim = started(methods[m]);
        lse_plan *plan = lse_suggest(sim->model, NULL, &(lse_request){.count = 100}, NULL, NULL);
        assert_non_null(plan);
        assert_in_range(plan->count, 10, 72);
        assert_contains(plan->note, "no more settings");
        lse_plan_free(plan);
        sim_free(sim);
    }
}

TEST(a_request_that_insists_is_filled_and_warned) {
    simulation *sim = started("");
    lse_plan *plan =
        lse_suggest(sim->model, NULL, &(lse_request){.count = 58, .insist = true}, NULL, NULL);
    assert_non_null(plan);
    assert_int_equal(plan->count, 58);
    lse_plan_free(plan);
    bool barred[72];
    for (size_t cell = 0; cell < 72; cell++)
        barred[cell] = sim->verdicts->design[cell / 6].verdict == LSE_UNDECIDED;
    lse_knobs knobs = sim->study->knobs;
    knobs.zeta = 0.9;
    for (size_t insist = 0; insist < 2; insist++) {
        plan = lse_suggest(sim->model, &knobs, &(lse_request){.barred = barred, .insist = insist},
                           NULL, NULL);
        assert_non_null(plan);
        assert_int_equal(plan->count, insist);
        assert_contains(plan->note, insist ? "unlikely to help" : "no more settings");
        lse_plan_free(plan);
    }
    sim_free(sim);
}

/* What measuring a decided design's only pivot is worth, if the design has this chance. */
static double worth_of_testing(const lse_model *model, double chance) {
    lse_arena arena = {0};
    size_t cell = 40;
    double value;
    lse_pivots pivots = {0, 1, (size_t[]){0, 1}, &cell, (double[]){1}, (double[]){1}};
    lse_falls falls = {.chance = &chance, .interest = (double[]){1}, .smooth = (double[]){1}};
    lse_margins_problem problem = {model, 4, 1, &pivots, &falls};
    lse_margins *margins = lse_margins_new(&problem, &cell, 1, 0, &arena, (lse_job){0});
    assert_non_null(margins);
    lse_margins_values(margins, &value);
    lse_arena_free(&arena);
    return value;
}

TEST(a_narrow_verdict_is_still_worth_testing_and_an_h_most) {
    simulation *sim = started("");
    assert_true(worth_of_testing(sim->model, 0.98) > 2 * worth_of_testing(sim->model, 0.02));
    assert_true(worth_of_testing(sim->model, 0.02) > 0);
    assert_true(worth_of_testing(sim->model, 0.999) == 0);
    sim_free(sim);
}

static double many_on_the_limit(const double *setting) {
    return fmax(setting[0], 0) + 0.01 * sin(40 * setting[0] + 3 * setting[1]);
}

TEST(verdicts_anywhere_in_the_grid_are_tested_however_many_designs_are_undecided) {
    simulation *sim = sim_new("design: [{name: x, from: -2, to: 2, steps: 200}]\n"
                              "environment: [{name: w, values: [0, 1]}]\n"
                              "response: {name: f, above: 0}\nalpha: 0.8\neps: 0\n"
                              "model: {noise: 0.01}",
                              many_on_the_limit);
    lse_planner planner;
    lse_posed posed;
    sim_spread(sim, 20);
    sim_fit(sim);
    assert_true(sim->verdicts->counts.undecided > 40 && sim->verdicts->counts.reliable > 40);
    assert_true(lse_planner_begin(&planner, sim->model, NULL, &(lse_request){0}, NULL, NULL) &&
                lse_pose(&planner, 40, &posed));
    assert_int_equal(planner.counted_count, 30);
    assert_int_equal(posed.falls.designs, 40);
    assert_true(posed.designs[39] > 170);
    lse_planner_end(&planner);
    sim_free(sim);
}

TEST(heavy_noise_is_met_with_replicates_although_no_single_one_could_decide) {
    simulation *sim = sim_new(WAVY_STUDY "model: {fit: false, noise: 25, sigma_f: 0.5}", wavy);
    size_t next;
    sim->noise = 5;
    sim_spread(sim, 72);
    sim_fit(sim);
    assert_false(sim->verdicts->done);
    assert_int_equal(sim_suggest(sim, (lse_request){0}, &next), 1);
    sim_free(sim);
}

TEST(past_ten_thousand_cells_paper_says_that_it_is_not_exact) {
    for (int designs = 1000; designs <= 1001; designs++) {
        simulation *sim =
            sim_new(text_format("design: [{name: x, from: -2, to: 2, steps: %d}]\n"
                                "environment: [{name: w, from: -1, to: 1, steps: 10}]\n"
                                "response: {name: f, above: 0}\nalpha: 0.4\neps: 0.3\n"
                                "model: {fit: false}\nacquisition: paper",
                                designs),
                    wavy);
        sim_spread(sim, 80);
        sim_fit(sim);
        lse_plan *plan = lse_suggest(sim->model, NULL, NULL, NULL, NULL);
        assert_non_null(plan);
        assert_int_equal(plan->count, 1);
        assert_int_equal(strstr(plan->note, "not exact") != NULL, designs > 1000);
        lse_plan_free(plan);
        sim_free(sim);
    }
}

TEST(on_a_large_grid_the_shortlist_finds_nearly_the_best_cell) {
    simulation *sim = sim_new("design: [{name: x, from: -2, to: 2, steps: 150}]\n"
                              "environment: [{name: w, from: -1, to: 1, steps: 40}]\n"
                              "response: {name: f, above: 0}\nalpha: 0.4\neps: 0.3",
                              wavy);
    static double map[6000];
    size_t next;
    sim_spread(sim, 25);
    sim_fit(sim);
    assert_true(lse_acquisition_map(sim->model, NULL, map, NULL, NULL));
    assert_int_equal(sim_suggest(sim, (lse_request){0}, &next), 1);
    for (size_t cell = 0; cell < COUNT(map); cell++)
        assert_true(map[cell] <= 1.03 * map[next]);
    sim_free(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_suggestion_is_the_top_of_the_map),
        cmocka_unit_test(a_batch_is_what_reserving_one_at_a_time_gives),
        cmocka_unit_test(running_settings_count_as_pending),
        cmocka_unit_test(a_held_factor_and_barred_cells_are_respected),
        cmocka_unit_test(a_log_factor_held_between_levels_takes_the_nearest_by_ratio),
        cmocka_unit_test(a_finished_study_asks_for_nothing_but_can_confirm_a_design),
        cmocka_unit_test(a_batch_larger_than_the_grid_is_cut_short_and_says_so),
        cmocka_unit_test(a_request_that_insists_is_filled_and_warned),
        cmocka_unit_test(a_narrow_verdict_is_still_worth_testing_and_an_h_most),
        cmocka_unit_test(
            verdicts_anywhere_in_the_grid_are_tested_however_many_designs_are_undecided),
        cmocka_unit_test(heavy_noise_is_met_with_replicates_although_no_single_one_could_decide),
        cmocka_unit_test(past_ten_thousand_cells_paper_says_that_it_is_not_exact),
        cmocka_unit_test(on_a_large_grid_the_shortlist_finds_nearly_the_best_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
