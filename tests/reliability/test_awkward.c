/* Studies that would trip a naive model give finite, sensible answers. */
#include "support/simulation.h"

#include "model/model.h"

#include <sched.h>

static void assert_finite(simulation *sim) {
    lse_error error;
    double values[512];
    lse_outlook outlooks[64];
    lse_advice advice;
    assert_ok(lse_acquisition_map(sim->model, NULL, values, NULL, &error), error);
    assert_ok(lse_outlooks(sim->model, sim->verdicts, outlooks, NULL, &error), error);
    assert_ok(lse_advise(sim->model, sim->verdicts, &advice, &error), error);
    for (size_t cell = 0; cell < sim->study->cells; cell++) {
        lse_prediction p = lse_model_cell(sim->model, cell, 4);
        assert_true(isfinite(p.mean + p.sd + p.low + p.high + p.noise + values[cell]));
    }
    for (size_t i = 0; i < sim->study->designs; i++) {
        lse_verdict v = sim->verdicts->design[i];
        assert_true(0 <= v.lower && v.lower <= v.upper && v.upper <= 1);
        assert_true(outlooks[i].p_reliable >= 0 && outlooks[i].p_reliable <= 1);
    }
    lse_check *check = lse_model_check(sim->model, &error);
    assert_non_null(check);
    for (size_t i = 0; i < check->count; i++)
        assert_true(isfinite(check->residual[i].deviations + check->residual[i].expected));
    lse_check_free(check);
}

TEST(one_setting_measured_thirty_times_decides_nothing_else) {
    simulation *sim = sim_new(WAVY_STUDY, wavy);
    sim->noise = 0.1;
    for (size_t i = 0; i < 30; i++)
        sim_measure(sim, 50);
    sim_fit(sim);
    assert_finite(sim);
    assert_int_equal(sim->verdicts->counts.undecided, 12);
    assert_near(lse_model_cell(sim->model, 50, 4).mean, sim_true_value(sim, 50), 0.06);
    assert_near(lse_model_cell(sim->model, 50, 4).noise, 0.1, 0.05);
    sim_run(sim, 110, 4);
    assert_true(sim->verdicts->counts.undecided <= 4);
    assert_int_equal(sim_wrong(sim), 0);
    sim_free(sim);
}

static double sloped(const double *setting) {
    return 40 + 8 * setting[0] + 2 * setting[1];
}

TEST(replicates_that_clash_leave_their_cell_in_doubt) {
    for (size_t others = 0; others <= 20; others += 20) {
        simulation *sim = sim_new(WAVY_GRID "response: {name: f, above: 40}", sloped);
        sim_spread(sim, others);
        sim_add(sim, 33, 1);
        sim_add(sim, 33, 90);
        sim_fit(sim);
        assert_finite(sim);
        assert_int_equal(sim->verdicts->passing[33], LSE_MAYBE_PASSING);
        assert_int_equal(sim_wrong(sim), 0);
        sim_free(sim);
    }
}

TEST(identical_readings_give_no_verdict_far_from_the_data) {
    static const double values[] = {0, 7, -3};
    for (size_t v = 0; v < COUNT(values); v++) {
        simulation *sim = sim_new(WAVY_GRID "response: {name: f, above: 1}", wavy);
        for (size_t cell = 0; cell < 18; cell++)
            sim_add(sim, cell, values[v]);
        sim_fit(sim);
        assert_finite(sim);
        assert_string_equal(sim_classes(sim->verdicts),
                            values[v] > 1 ? "HHHUUUUUUUUU" : "LLLUUUUUUUUU");
        size_t next;
        assert_int_equal(sim_suggest(sim, (lse_request){0}, &next), 1);
        assert_true(next >= 18);
        sim_free(sim);
    }
}

TEST(nearly_identical_readings_in_one_corner_give_no_verdict_in_the_other) {
    simulation *sim = sim_new(WAVY_GRID "response: {name: f, above: 40}", wavy);
    for (size_t cell = 0; cell < 18; cell++)
        sim_add(sim, cell, cell == 7 ? 0.1 : 0);
    sim_fit(sim);
    assert_finite(sim);
    assert_string_equal(sim_classes(sim->verdicts) + 9, "UUU");
    sim_free(sim);
}

TEST(a_handful_of_readings_does_not_vouch_for_the_noise) {
    simulation *sim = sim_new("design: [{name: x, values: [1, 2, 3]}]\n"
                              "environment: [{name: w, values: [0, 1]}]\n"
                              "response: {name: f, above: 2}\nalpha: 0.6\neps: 0",
                              wavy);
    sim_add(sim, 0, 0.8);
    sim_add(sim, 2, 2.2);
    sim_add(sim, 3, 2.15);
    sim_add(sim, 5, 3.3);
    sim_fit(sim);
    assert_string_equal(sim_classes(sim->verdicts), "LUU");
    sim_free(sim);
}

static double island(const double *setting) {
    return -1 + 0.05 * wavy(setting) + 2.2 * exp(-pow((setting[0] - 0.9) / 0.5, 2));
}

TEST(a_narrow_window_is_found_although_the_first_readings_all_fail) {
    for (int seed = 0; seed < 6; seed++) {
        simulation *sim =
            sim_new(text_format("design: [{name: x, from: -2, to: 2, steps: 12}]\n"
                                "environment: [{name: w, from: -1, to: 1, steps: 6}]\n"
                                "response: {name: f, above: 0}\n"
                                "alpha: 0.8\neps: 0.1\nseed: %d",
                                seed),
                    island);
        sim_run(sim, 40, 2);
        assert_int_equal(sim->verdicts->design[8].verdict, 'H');
        assert_int_equal(sim_wrong(sim), 0);
        sim_free(sim);
    }
}

static double nearly_flat(const double *setting) {
    return 0.45 * setting[0] + 0.1 * setting[1];
}

static void half_steps(simulation *sim, lse_row *row) {
    (void)sim;
    row->value = round(2 * row->value) / 2;
}

TEST(a_coarse_gauge_is_not_taken_for_an_exact_one) {
    simulation *sim = sim_new(WAVY_GRID "response: {name: f, above: 0.1}", nearly_flat);
    sim->instrument = half_steps;
    sim_spread(sim, 14);
    sim_fit(sim);
    assert_true(lse_model_cell(sim->model, 40, 4).noise > 0.1);
    assert_int_equal(sim_wrong(sim), 0);
    sim_free(sim);
}

static double small_count(const double *setting) {
    return floor(5 * exp(1.4 * wavy(setting)));
}

TEST(the_warp_does_not_bend_between_the_steps_of_small_counts) {
    simulation *sim = sim_new(WAVY_GRID "response: {name: f, above: 0.5}", small_count);
    sim_spread(sim, 40);
    sim_fit(sim);
    const lse_ensemble *ensemble = &sim->model->ensemble;
    for (size_t i = 0; i < ensemble->count; i++)
        assert_true(ensemble->member[i].pools.warp.width * sim->model->scale.unit > 3);
    assert_int_equal(sim_wrong(sim), 0);
    sim_free(sim);
}

TEST(readings_exactly_on_the_threshold_are_not_reliable) {
    simulation *sim = sim_new(WAVY_STUDY, wavy);
    for (size_t cell = 0; cell < 72; cell++)
        sim_add(sim, cell, 0);
    sim_fit(sim);
    assert_finite(sim);
    assert_int_equal(sim->verdicts->counts.reliable, 0);
    sim_free(sim);
}

TEST(an_empty_log_gives_a_batch_of_eleven_distinct_cells) {
    static const char *const models[] = {"", "model: {fit: false}", "acquisition: paper",
                                         "acquisition: random", "startup: 0"};
    for (size_t m = 0; m < COUNT(models); m++) {
        simulation *sim = sim_new(text_format(WAVY_STUDY "%s", models[m]), wavy);
        size_t cells[11];
        sim_fit(sim);
        assert_finite(sim);
        assert_int_equal(sim->verdicts->counts.undecided, 12);
        assert_int_equal(sim_suggest(sim, (lse_request){.count = 11}, cells), 11);
        for (size_t i = 0; i < 11; i++)
            for (size_t j = 0; j < i; j++)
                assert_int_not_equal(cells[i], cells[j]);
        sim_free(sim);
    }
}

static double by_words(const double *setting) {
    static const double resin[] = {3, -2, 1.5, -4}, filler[] = {0.6, -0.3, 0};
    static const double soil[] = {0.2, -0.4, 0.5, 0, -0.1};
    return resin[(int)setting[0]] + filler[(int)setting[1]] + soil[(int)setting[2]];
}

TEST(a_study_of_categories_alone_finishes_right) {
    simulation *sim = sim_new("design:\n- {name: resin, values: [a, b, c, d]}\n"
                              "- {name: filler, values: [talc, glass, none]}\n"
                              "environment: [{name: soil, values: [p, q, r, s, t]}]\n"
                              "response: {name: f, above: 0}\nalpha: 0.6\neps: 0.1",
                              by_words);
    sim_run(sim, 60, 2);
    assert_finite(sim);
    assert_string_equal(sim_classes(sim->verdicts), "HHHLLLHHHLLL");
    assert_true(sim->count < 45);
    sim_free(sim);
}

static double ignoring_the_second(const double *setting) {
    return wavy((double[]){setting[0], setting[2]});
}

TEST(a_factor_with_one_level_does_no_harm) {
    simulation *sim =
        sim_new("design: [{name: x, from: -2, to: 2, steps: 12}, {name: k, values: [5]}]\n"
                "environment: [{name: w, from: -1, to: 1, steps: 6}]\n"
                "response: {name: f, above: 0}\nalpha: 0.4\neps: 0.3",
                ignoring_the_second);
    sim_run(sim, 60, 2);
    assert_finite(sim);
    assert_true(sim->verdicts->done);
    assert_int_equal(sim_wrong(sim), 0);
    sim_free(sim);
}

static double along_x(const double *setting) {
    return sin(2 * setting[0]);
}

TEST(a_study_without_environments_is_an_ordinary_level_set) {
    simulation *sim = sim_new("design: [{name: x, from: -2, to: 2, steps: 20}]\n"
                              "response: {name: f, above: 0.3}\nalpha: 0.5\neps: 0",
                              along_x);
    sim_run(sim, 30, 1);
    assert_finite(sim);
    assert_true(sim->verdicts->done && sim->count < 20);
    assert_int_equal(sim_wrong(sim), 0);
    sim_free(sim);
}

TEST(a_failed_setting_is_never_suggested_and_never_passes) {
    static const char *const models[] = {"", "model: {fit: false}", "acquisition: paper"};
    for (size_t m = 0; m < COUNT(models); m++) {
        /* Design 8 passes everywhere, and with this alpha it needs every environment. */
        simulation *sim =
            sim_new(text_format("design: [{name: x, from: -2, to: 2, steps: 12}]\n"
                                "environment: [{name: w, from: -1, to: 1, steps: 6}]\n"
                                "response: {name: f, above: 0}\nalpha: 0.9\neps: 0.1\n%s",
                                models[m]),
                    wavy);
        assert_true(sim_true_chance(sim, 8) == 1);
        sim_add(sim, 50, NAN)->status = LSE_ROW_FAILED;
        sim_run(sim, 60, 3);
        assert_finite(sim);
        assert_int_equal(lse_model_cell_rows(sim->model, 50).readings, 0);
        assert_int_equal(sim->verdicts->passing[50], LSE_NOT_PASSING);
        assert_int_equal(sim->verdicts->design[8].verdict, 'L');
        sim_free(sim);
    }
}

/* The same 16 readings, with the response and x each multiplied and shifted. */
static simulation *in_units(double gain, double shift, double x_gain, double x_shift) {
    simulation *plain = sim_new(WAVY_STUDY, wavy);
    simulation *sim = sim_new(text_format("design: [{name: x, from: %.17g, to: %.17g, steps: 12}]\n"
                                          "environment: [{name: w, from: -1, to: 1, steps: 6}]\n"
                                          "response: {name: f, %s: %.17g}\nalpha: 0.4\neps: 0.3",
                                          x_shift - 2 * x_gain, x_shift + 2 * x_gain,
                                          gain > 0 ? "above" : "below", shift),
                              wavy);
    for (size_t i = 0; i < 16; i++)
        sim_add(sim, i * 29 % 72, shift + gain * sim_true_value(plain, i * 29 % 72));
    sim_fit(sim);
    sim_free(plain);
    return sim;
}

static void assert_same_answers(simulation *a, simulation *b) {
    size_t next_a[3], next_b[3];
    for (size_t i = 0; i < a->study->designs; i++) {
        assert_true(a->verdicts->design[i].lower == b->verdicts->design[i].lower);
        assert_true(a->verdicts->design[i].upper == b->verdicts->design[i].upper);
    }
    assert_int_equal(sim_suggest(a, (lse_request){.count = 3}, next_a), 3);
    assert_int_equal(sim_suggest(b, (lse_request){.count = 3}, next_b), 3);
    assert_memory_equal(next_a, next_b, sizeof next_a);
}

TEST(other_units_give_the_same_answers) {
    static const double units[][4] = {{1e-15, 0, 1, 0}, {1e9, 0, 1, 0}, {1.8, 273.15, 1, 0},
                                      {1, 0, 1e-15, 0}, {1, 0, 1e9, 0}, {1, 0, 1, 1000},
                                      {1e150, 0, 1, 0}};
    simulation *plain = in_units(1, 0, 1, 0);
    assert_true(plain->verdicts->counts.undecided < 12);
    for (size_t i = 0; i < COUNT(units); i++) {
        simulation *sim = in_units(units[i][0], units[i][1], units[i][2], units[i][3]);
        assert_same_answers(plain, sim);
        sim_free(sim);
    }
    sim_free(plain);
}

TEST(the_order_of_rows_and_the_number_of_cores_change_nothing) {
    simulation *first = sim_new(WAVY_STUDY, wavy), *second = sim_new(WAVY_STUDY, wavy);
    first->noise = 0.2;
    sim_spread(first, 20);
    sim_spread(first, 10);
    sim_fit(first);
    for (size_t i = first->count; i-- > 0;)
        second->row[second->count++] = first->row[i];
    cpu_set_t all, one;
    assert_int_equal(sched_getaffinity(0, sizeof all, &all), 0);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    sim_fit(second);
    assert_int_equal(sched_setaffinity(0, sizeof all, &all), 0);
    assert_same_answers(first, second);
    for (size_t cell = 0; cell < 72; cell++)
        assert_true(lse_model_cell(first->model, cell, 4).low ==
                    lse_model_cell(second->model, cell, 4).low);
    sim_free(first);
    sim_free(second);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_setting_measured_thirty_times_decides_nothing_else),
        cmocka_unit_test(replicates_that_clash_leave_their_cell_in_doubt),
        cmocka_unit_test(identical_readings_give_no_verdict_far_from_the_data),
        cmocka_unit_test(nearly_identical_readings_in_one_corner_give_no_verdict_in_the_other),
        cmocka_unit_test(a_handful_of_readings_does_not_vouch_for_the_noise),
        cmocka_unit_test(a_narrow_window_is_found_although_the_first_readings_all_fail),
        cmocka_unit_test(a_coarse_gauge_is_not_taken_for_an_exact_one),
        cmocka_unit_test(the_warp_does_not_bend_between_the_steps_of_small_counts),
        cmocka_unit_test(readings_exactly_on_the_threshold_are_not_reliable),
        cmocka_unit_test(an_empty_log_gives_a_batch_of_eleven_distinct_cells),
        cmocka_unit_test(a_study_of_categories_alone_finishes_right),
        cmocka_unit_test(a_factor_with_one_level_does_no_harm),
        cmocka_unit_test(a_study_without_environments_is_an_ordinary_level_set),
        cmocka_unit_test(a_failed_setting_is_never_suggested_and_never_passes),
        cmocka_unit_test(other_units_give_the_same_answers),
        cmocka_unit_test(the_order_of_rows_and_the_number_of_cores_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
