/* What a study with a goal suggests. */
#include "support/goal_lab.h"
#include "support/problems.h"

#define SQUARE "design: [{name: a, from: 0, to: 1}, {name: b, from: 0, to: 1}]\n"
#define MAXIMIZE "response: {name: y, goal: maximize}\n"

static double hill(const double *x) {
    return -pow(x[0] - 0.3, 2) - 2 * pow(x[1] - 0.8, 2) + 0.05 * sin(9 * x[0]);
}

static double apart(const double *a, const double *b, size_t factors) {
    double most = 0;
    for (size_t f = 0; f < factors; f++)
        most = fmax(most, fabs(a[f] - b[f]));
    return most;
}

static void assert_rows_distinct(const lab *l) {
    for (size_t i = 0; i < l->count; i++)
        for (size_t j = 0; j < i; j++)
            assert_true(apart(l->row[i].setting, l->row[j].setting, l->study->factors) > 0);
}

TEST(it_finds_known_optima) {
    static const problem problems[] = {{"", branin, 2, 5, 30, 1, 0, 0},
                                       {"", branin, 2, 5, 37, 4, 0, 0},
                                       {"", hartmann6, 6, 10, 45, 1, 0, 0}};
    const double enough[] = {0.05, 0.05, 0.2};
    for (size_t p = 0; p < COUNT(problems); p++)
        for (uint64_t seed = 0; seed < 2; seed++)
            assert_near(solve_problem(&problems[p], seed, (const char *[]){NULL}).regret, 0,
                        enough[p]);
}

TEST(every_option_finds_the_optimum) {
    static const char *const options[][3] = {{"acquisition=ucb"},
                                             {"model.lengthscales=likelihood"},
                                             {"model.winsorize=true"},
                                             {"model.warp=false", "model.kernel=matern32"},
                                             {"model.cooldown=fixed", "model.cooldown_on=fitted"},
                                             {"model.cooldown=growing"},
                                             {"model.cooldown=ratio"},
                                             {"sampler=lattice"},
                                             {"sampler=iid", "model.noise=0"}};
    for (size_t i = 0; i < COUNT(options); i++)
        assert_near(solve_problem(&(problem){"", branin, 2, 6, 40, 2, 0, 0}, 1, options[i]).regret,
                    0, 0.5);
}

static double two_peaks(const double *x) {
    return exp(-60 * (pow(x[0] - 0.2, 2) + pow(x[1] - 0.2, 2))) +
           1.2 * exp(-60 * (pow(x[0] - 0.8, 2) + pow(x[1] - 0.75, 2)));
}

TEST(it_leaves_a_pinned_peak_for_a_higher_one) {
    lab *l = lab_open(NULL, SQUARE MAXIMIZE);
    const double start[][2] = {{0.2, 0.25}, {0.15, 0.15}, {0.3, 0.2}, {0.1, 0.9}, {0.9, 0.1}};
    for (size_t i = 0; i < COUNT(start); i++)
        lab_tell(l, start[i], two_peaks(start[i]));
    lab_run(l, two_peaks, 35, 1);
    assert_near(lab_optimum(l)->prediction.mean, 1.2, 0.01);
    lab_close(l);
}

static double mixed(const double *x) {
    return pow(log10(x[0]) - 0.5, 2) + pow(x[1] - 0.9, 2) + pow(x[2] - 4, 2) / 20 + (x[3] != 1) +
           pow(x[4] - 20, 2) / 400 + 0.3 * (x[5] != 1);
}

TEST(mixed_factors_get_values_that_can_be_set) {
    const char *folder = scratch_folder();
    write_file(folder, "parts.csv", "size,finish\n10,matt\n20,gloss\n30,matt\n40,gloss\n");
    lab *l = lab_open(folder, "design:\n- {name: dose, from: 0.01, to: 100, log: true}\n"
                              "- {name: gap, from: 0.25, to: 1.95, resolution: 0.3}\n"
                              "- {name: turns, values: [8, 1, 4, 2]}\n"
                              "- {name: glue, values: [a, b, c]}\n"
                              "- {table: parts.csv, columns: [size, finish]}\n"
                              "- {name: lot, values: [7]}\nresponse: {name: y, goal: minimize}");
    lab_run(l, mixed, 22, 3);
    assert_rows_distinct(l);
    for (size_t i = 0; i < l->count; i++) {
        const double *x = l->row[i].setting;
        char text[LSE_NUMBER_SIZE];
        assert_true(x[0] >= 0.01 && x[0] <= 100 && x[6] == 7);
        assert_true(strlen(lse_number_format(x[0], text)) <= 9);
        assert_contains(" 0.3 0.6 0.9 1.2 1.5 1.8 ",
                        text_format(" %s ", lse_number_format(x[1], text)));
        assert_true(x[2] == 1 || x[2] == 2 || x[2] == 4 || x[2] == 8);
        assert_true(x[5] == (x[4] == 20 || x[4] == 40));
    }
    assert_near(mixed(lab_optimum(l)->setting), 0, 0.02);

    const double fixed[] = {3.3, NAN, 2, NAN, NAN, 0, NAN};
    const lse_plan *plan = lab_ask(l, (lse_request){.count = 3, .fixed = fixed});
    assert_int_equal(plan->count, 3);
    for (size_t i = 0; i < 3; i++) {
        const double *x = plan->suggestion[i].setting;
        assert_true(x[0] == 3.3 && x[2] == 2 && x[5] == 0 && (x[4] == 10 || x[4] == 30));
    }
    lse_error error;
    lse_request clash = {.fixed = (double[]){NAN, NAN, NAN, NAN, 20, 0, NAN}};
    assert_null(lse_suggest(l->model, NULL, &clash, NULL, &error));
    assert_contains(error.message, "no row of the table");
    lab_close(l);
}

TEST(a_plan_fills_the_space_however_it_is_asked_for) {
    enum { FACTORS = 40, RUNS = 32 };
    const char *text = MAXIMIZE
        "startup: 100\ndesign:\n- {name: x, from: 1, to: 1000, log: true, resolution: 1}\n";
    for (size_t f = 1; f < FACTORS; f++)
        text = text_format("%s- {name: x%zu, from: 0, to: 1}\n", text, f);
    lab *whole = lab_open(NULL, text), *parts = lab_open(NULL, text);
    lab_run(whole, hill, 1, RUNS);
    lab_run(parts, hill, 1, 5);
    parts->row[1].status = LSE_ROW_PENDING;
    parts->row[1].value = NAN;
    lab_run(parts, hill, 9, 3);
    size_t small = 0;
    for (size_t i = 0; i < RUNS; i++) {
        assert_true(apart(whole->row[i].setting, parts->row[i].setting, FACTORS) == 0);
        small += whole->row[i].setting[0] < 32;
    }
    assert_in_range(small, 15, 17);
    for (size_t f = 1; f < FACTORS; f++) {
        unsigned filled = 0;
        for (size_t i = 0; i < RUNS; i++)
            filled |= 1U << (unsigned)(fmin(whole->row[i].setting[f] + 1e-5, 0.999) * RUNS);
        assert_int_equal(filled, 0xffffffff);
    }
    lab_close(whole);
    lab_close(parts);
}

TEST(a_grid_is_measured_once_and_then_done) {
    lab *l = lab_open(NULL, "design: [{name: a, from: 0, to: 1, steps: 4},\n"
                            "  {name: b, from: 0, to: 1, steps: 5}]\n" MAXIMIZE);
    lab_tell(l, (double[]){0.34, 0.51}, 0); /* near enough to count for its cell */
    lab_run(l, hill, 4, 2);
    bool barred[20];
    for (size_t cell = 0; cell < 20; cell++)
        barred[cell] = cell % 2;
    const lse_plan *plan = lab_ask(l, (lse_request){.count = 20, .barred = barred});
    assert_in_range(plan->count, 1, 9);
    for (size_t i = 0; i < plan->count; i++)
        assert_false(barred[plan->suggestion[i].cell]);
    lab_run(l, hill, 10, 2);
    assert_int_equal(l->count, 20);
    assert_rows_distinct(l);
    assert_int_equal(lab_ask(l, (lse_request){0})->count, 0);
    assert_contains(l->plan->note, "every setting is measured");

    /* Once the log shows noise, a replicate is worth making. */
    lab_tell(l, l->row[3].setting, l->row[3].value + 0.2);
    assert_int_equal(lab_ask(l, (lse_request){0})->count, 1);
    lab_close(l);
}

TEST(pending_and_running_settings_count_alike) {
    lab *l = lab_open(NULL, SQUARE MAXIMIZE);
    lab_run(l, hill, 1, 6);
    double first[2], second[2];
    memcpy(first, lab_ask(l, (lse_request){0})->suggestion[0].setting, sizeof first);
    assert_true(l->plan->suggestion[0].worth > 0);
    lab_ask(l, (lse_request){.running = first, .running_count = 1});
    memcpy(second, l->plan->suggestion[0].setting, sizeof second);
    assert_true(apart(first, second, 2) > 0.02);
    lab_tell(l, first, NAN)->status = LSE_ROW_PENDING;
    assert_true(apart(lab_ask(l, (lse_request){0})->suggestion[0].setting, second, 2) == 0);
    lab_close(l);
}

static double rating_of(lab *l, const double *settings, size_t count) {
    lse_rating rating;
    lse_error error;
    assert_ok(lse_rate(l->model, settings, count, LSE_SOBOL, 1024, &rating, NULL, &error), error);
    return rating.qei;
}

TEST(a_batch_rates_above_others_and_one_setting_at_its_closed_form) {
    lab *l = lab_open(NULL, SQUARE MAXIMIZE);
    lab_run(l, hill, 1, 6);
    const lse_suggestion *one = lab_ask(l, (lse_request){0})->suggestion;
    assert_near(rating_of(l, one->setting, 1), one->worth, 2e-3 * one->worth);
    double batch[8];
    lab_ask(l, (lse_request){.count = 4});
    for (size_t i = 0; i < 8; i++)
        batch[i] = l->plan->suggestion[i / 2].setting[i % 2];
    double chosen = rating_of(l, batch, 4);
    for (size_t i = 0; i < 16; i++) {
        double moved[8];
        memcpy(moved, batch, sizeof batch);
        moved[i / 2] = fmin(fmax(moved[i / 2] + (i % 2 ? 0.15 : -0.15), 0), 1);
        assert_true(rating_of(l, moved, 4) < 1.01 * chosen);
    }
    assert_int_equal(lab_ask(l, (lse_request){.count = 140})->count, 140);
    assert_contains(l->plan->note, "first 128");
    lab_close(l);
}

static double cliff(const double *x) {
    return x[0] > 0.6 ? NAN : x[0] - pow(x[1] - 0.4, 2);
}

TEST(it_learns_where_runs_fail) {
    lab *l = lab_open(NULL, SQUARE MAXIMIZE);
    lab_run(l, cliff, 30, 1);
    size_t far_failures = 0;
    for (size_t i = 0; i < l->count; i++) {
        far_failures += l->row[i].setting[0] > 0.7;
        for (size_t j = 0; j < i; j++)
            assert_true(!isnan(l->row[j].value) ||
                        apart(l->row[i].setting, l->row[j].setting, 2) > 0.02);
    }
    assert_in_range(far_failures, 1, 8);
    assert_near(cliff(lab_optimum(l)->setting), 0.6, 0.05);
    lab_close(l);
}

TEST(neither_units_nor_the_order_of_rows_change_a_suggestion) {
    lab *l = lab_open(NULL, SQUARE MAXIMIZE);
    lab *other =
        lab_open(NULL, "design: [{name: a, from: 0, to: 1e-6}, {name: b, from: 300, to: 400}]\n"
                       "response: {name: y, goal: minimize}");
    lab_run(l, hill, 3, 4);
    lab_tell(l, (double[]){0.9, 0.1}, NAN);
    lab_tell(l, (double[]){0.7, 0.2}, NAN);
    lab_tell(l, l->row[0].setting, l->row[0].value + 0.01);
    for (size_t i = l->count; i-- > 0;)
        lab_tell(other, (double[]){1e-6 * l->row[i].setting[0], 300 + 100 * l->row[i].setting[1]},
                 5e8 - 3e9 * l->row[i].value);
    lab_ask(l, (lse_request){.count = 3});
    lab_ask(other, (lse_request){.count = 3});
    for (size_t i = 0; i < 3; i++) {
        const double *x = other->plan->suggestion[i].setting;
        assert_near(
            apart(l->plan->suggestion[i].setting, (double[]){1e6 * x[0], (x[1] - 300) / 100}, 2), 0,
            2e-5);
    }
    lab_close(l);
    lab_close(other);
}

static double flat(const double *x) {
    return 0 * x[0] + 3;
}

TEST(identical_readings_keep_the_plan_spreading) {
    lab *l = lab_open(NULL, SQUARE MAXIMIZE);
    lab_run(l, flat, 12, 1);
    assert_rows_distinct(l);
    assert_false(lse_model_informed(l->model));
    assert_true(isnan(l->plan->suggestion[0].worth));
    assert_null(lab_optimum(l)->setting);
    assert_near(lab_predict(l, (double[]){0.1, 0.1}).mean, 3, 1e-9);
    lab_close(l);
}

static bool count_down(void *left, const char *stage, double done) {
    assert_true(*stage && done >= 0 && done <= 1 + 1e-9);
    return (*(size_t *)left)-- > 0;
}

TEST(long_work_stops_wherever_it_is_cancelled) {
    lab *l = lab_open(NULL, SQUARE MAXIMIZE "model: {cooldown: ratio}");
    lab_run(l, cliff, 4, 5);
    const lse_rows *rows = lse_model_rows(lab_fit(l));
    bool finished = false;
    for (size_t allowed = 0; !finished; allowed += 1 + allowed / 3) {
        size_t left = allowed;
        lse_progress progress = {count_down, &left};
        lse_error error;
        lse_model *model = lse_model_fit(l->study, rows, NULL, &progress, &error);
        lse_plan *plan =
            model ? lse_suggest(model, NULL, &(lse_request){.count = 3}, &progress, &error) : NULL;
        lse_optimum *optimum = plan ? lse_optimum_find(model, 4, &progress, &error) : NULL;
        finished = optimum != NULL;
        assert_true(finished ? allowed > 100 : error.code == LSE_CANCELLED && left == LSE_NONE);
        lse_optimum_free(optimum);
        lse_plan_free(plan);
        lse_model_free(model);
    }
    lab_close(l);
}

enum { MANY = 130 };

static double last_three(const double *x) {
    return (x[MANY - 1] == 2) + (x[MANY - 2] == 0) + (x[MANY - 3] == 1);
}

TEST(among_many_categories_those_that_matter_get_their_best_levels) {
    const char *text = MAXIMIZE "design:\n";
    for (size_t f = 0; f < MANY; f++)
        text = text_format("%s- {name: x%zu, values: [p, q, r]}\n", text, f);
    lab *l = lab_open(NULL, text);
    lab_run(l, last_three, 1, 90);
    assert_near(last_three(lab_ask(l, (lse_request){0})->suggestion->setting), 3, 0);
    lab_close(l);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_known_optima),
        cmocka_unit_test(every_option_finds_the_optimum),
        cmocka_unit_test(it_leaves_a_pinned_peak_for_a_higher_one),
        cmocka_unit_test(mixed_factors_get_values_that_can_be_set),
        cmocka_unit_test(a_plan_fills_the_space_however_it_is_asked_for),
        cmocka_unit_test(a_grid_is_measured_once_and_then_done),
        cmocka_unit_test(pending_and_running_settings_count_alike),
        cmocka_unit_test(a_batch_rates_above_others_and_one_setting_at_its_closed_form),
        cmocka_unit_test(it_learns_where_runs_fail),
        cmocka_unit_test(neither_units_nor_the_order_of_rows_change_a_suggestion),
        cmocka_unit_test(identical_readings_keep_the_plan_spreading),
        cmocka_unit_test(long_work_stops_wherever_it_is_cancelled),
        cmocka_unit_test(among_many_categories_those_that_matter_get_their_best_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
