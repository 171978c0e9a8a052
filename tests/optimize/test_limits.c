/* A search under limits on the responses, and the advice to stop. */
#include "support/wave.h"

#define SQUARE "design: [{name: a, from: 0, to: 1}, {name: b, from: 0, to: 1}]\n"
#define CHEAPEST                                                                                   \
    "design: [{name: a, from: 0, to: 1}, {name: glass, from: 0, to: 40, goal: minimize}]\n"

typedef void responder(const double *x, double *values);

static void run(lab *l, responder *respond, size_t rounds, size_t count) {
    while (rounds-- > 0) {
        const lse_plan *plan = lab_ask(l, (lse_request){.count = count});
        assert_int_equal(plan->count, count);
        for (size_t i = 0; i < count; i++) {
            double values[LSE_MAX_RESPONSES];
            respond(plan->suggestion[i].setting, values);
            lab_tell_all(l, plan->suggestion[i].setting, values);
        }
    }
}

static size_t best_row(const lab *l) {
    return lse_best_row(l->study, &(lse_rows){l->count, l->row, .measurements = l->count});
}

static double best_value(const lab *l) {
    assert_int_not_equal(best_row(l), LSE_NONE);
    return lse_goal_reading(l->study, &l->row[best_row(l)]).value;
}

TEST(it_finds_the_optimum_on_a_wavy_border) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        lab *l = wave_open(seed);
        assert_near(wave_run(l, 29, seed ? 3 : 1), 0, 0.005);
        const lse_optimum *optimum = lab_optimum(l);
        assert_near(optimum->prediction.mean, 0.6, 0.01);
        assert_true(optimum->chance > 0.9);
        lab_close(l);
    }
}

TEST(the_best_reading_meets_every_limit) {
    lab *l = lab_open(NULL, SQUARE
                      "response: [{name: note1}, {name: y, goal: maximize, below: 9},"
                      "{name: gap, between: [1, 2], eta: 0.1}, {name: ok, type: pass_fail}]");
    const double rows[][4] = {{0, 9, 1.5, 1},   {0, 8, 2.2, 1}, {0, 7, NAN, 1},
                              {0, 6, 1.5, NAN}, {0, 5, 1.5, 0}, {0, NAN, 1.5, 1}};
    for (size_t i = 0; i < COUNT(rows); i++)
        lab_tell_all(l, (double[]){0.1 * (double)i, 0}, rows[i]);
    assert_int_equal(best_row(l), LSE_NONE);
    lab_tell_all(l, (double[]){1, 1}, (double[]){0, 3, 1.5, 1});
    lab_tell_all(l, (double[]){1, 0}, (double[]){NAN, 4, 2.05, 1});
    assert_near(best_value(l), 4, 0);
    lab_close(l);
}

static void strength(const double *x, double *values) {
    values[0] = 50 + 0.5 * x[1] - 40 * pow(x[0] - 0.7, 2);
}

TEST(a_goal_on_a_factor_needs_no_model) {
    lab *l = lab_open(NULL, CHEAPEST "response: {name: strength, above: 58}");
    run(l, strength, 6, 3);
    assert_near(best_value(l), 16.1, 0.1);
    const lse_optimum *optimum = lab_optimum(l);
    assert_true(optimum->prediction.mean == optimum->setting[1] && optimum->prediction.sd == 0);
    assert_near(optimum->setting[1], 16.2, 0.2);
    assert_true(lab_ask(l, (lse_request){0})->suggestion->setting[1] < best_value(l));
    lse_rating rating;
    assert_true(
        lse_rate(l->model, (double[]){0.7, 30, 0.1, 10}, 2, LSE_SOBOL, 256, &rating, NULL, NULL));
    assert_near(rating.best, 16.1, 0.1);
    assert_near(rating.qei, 0, 1e-6);
    lab_close(l);
}

static void small_island(const double *x, double *values) {
    values[0] = x[0] + x[1];
    values[1] = hypot(x[0] - 0.85, x[1] - 0.9);
}

TEST(until_a_reading_meets_the_limits_it_looks_for_one_that_does) {
    lab *l =
        lab_open(NULL, SQUARE "response: [{name: y, goal: minimize}, {name: off, below: 0.05}]");
    run(l, small_island, 1, 5);
    assert_int_equal(best_row(l), LSE_NONE);
    assert_contains(lab_ask(l, (lse_request){0})->note, "no setting is known to meet the limits");
    assert_true(isnan(lab_optimum(l)->gain) && !l->optimum->spent);
    run(l, small_island, 16, 1);
    assert_near(best_value(l), 1.75 - 0.05 * M_SQRT2, 0.01);
    lab_close(l);
}

static void seals(const double *x, double *values) {
    values[0] = x[1] > 15 + 20 * fabs(x[0] - 0.4);
}

TEST(a_test_that_passes_or_fails_is_a_limit) {
    lab *l = lab_open(NULL, CHEAPEST "response: {name: sealed, type: pass_fail}");
    run(l, seals, 30, 1);
    assert_near(best_value(l), 17, 2);
    double believed;
    seals(lab_optimum(l)->setting, &believed);
    assert_true(believed == 1 && l->optimum->setting[1] < 32);
    lab_close(l);
}

TEST(a_run_that_awaits_a_limit_counts_as_under_way) {
    lab *l = wave_open(0);
    wave_run(l, 8, 1);
    const double *next = lab_ask(l, (lse_request){0})->suggestion->setting;
    double planned[] = {next[0], next[1]};
    lab_tell_all(l, planned, (double[]){NAN, planned[0] + planned[1], NAN});
    next = lab_ask(l, (lse_request){0})->suggestion->setting;
    assert_true(hypot(next[0] - planned[0], next[1] - planned[1]) > 0.01);
    lab_close(l);
}

TEST(a_slice_of_a_limit_shows_that_responses_readings) {
    lab *l = wave_open(1);
    wave_run(l, 6, 6);
    const lse_model *lead = lab_fit(l);
    size_t other = (l->study->lead + 1) % l->study->responses;
    lse_error error;
    lse_slice *slice = lse_slice_new(lse_model_of(lead, other), l->row[0].setting, (size_t[]){0, 1},
                                     (size_t[]){2, 2}, 4, NULL, &error);
    assert_ok(slice, error);
    assert_int_equal(slice->readings, l->count);
    for (size_t i = 0; i < slice->readings; i++)
        for (size_t r = 0; r < l->count; r++)
            if (l->row[r].setting[0] == slice->reading[i].at[0] &&
                l->row[r].setting[1] == slice->reading[i].at[1])
                assert_near(slice->reading[i].value, lse_row_reading(&l->row[r], other).value, 0);
    lse_slice_free(slice);
    lab_close(l);
}

static void both_ways(const double *x, double *values) {
    values[0] = 3 * x[0] + x[1] * x[1];
}

TEST(the_goal_may_have_a_limit_itself) {
    lab *l = lab_open(NULL, SQUARE "response: {name: y, goal: minimize, above: 1}");
    run(l, both_ways, 7, 2);
    assert_near(best_value(l), 1.01, 0.01);
    lab_close(l);
}

static double hill(const double *x) {
    return -pow(x[0] - 0.3, 2) - 2 * pow(x[1] - 0.8, 2) + 0.05 * sin(9 * x[0]);
}

TEST(it_says_when_more_runs_are_unlikely_to_gain) {
    lab *l = lab_open(NULL, SQUARE "response: {name: y, goal: maximize}");
    lab_run(l, hill, 1, 6);
    assert_true(!lab_optimum(l)->spent && l->optimum->gain > 0.005);
    lab_run(l, hill, 9, 2);
    assert_true(lab_optimum(l)->spent && l->optimum->gain < 0.001);
    assert_near(best_value(l), 0.0396, 0.001);
    lab_close(l);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_the_optimum_on_a_wavy_border),
        cmocka_unit_test(the_best_reading_meets_every_limit),
        cmocka_unit_test(a_goal_on_a_factor_needs_no_model),
        cmocka_unit_test(until_a_reading_meets_the_limits_it_looks_for_one_that_does),
        cmocka_unit_test(a_test_that_passes_or_fails_is_a_limit),
        cmocka_unit_test(a_run_that_awaits_a_limit_counts_as_under_way),
        cmocka_unit_test(a_slice_of_a_limit_shows_that_responses_readings),
        cmocka_unit_test(the_goal_may_have_a_limit_itself),
        cmocka_unit_test(it_says_when_more_runs_are_unlikely_to_gain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
