/* A search within linear constraints. */
#include "support/mixtures.h"

#include "space/domain.h"

#define MAXIMIZE "response: {name: y, goal: maximize}\n"
#define THREE(constraint)                                                                          \
    "design: [{name: a, from: 0, to: 100}, {name: b, from: 0, to: 100}, {name: c, from: 0, to: "   \
    "100}]\n" MAXIMIZE "constraints: [" constraint "]\n"

TEST(a_mixture_of_six_is_told_back_as_printed_and_optimised) {
    static const char *const kinds[] = {"", ", resolution: 0.5", ", steps: 21"};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        lab *l = lab_open(NULL, mixture_study(kinds[i], ""));
        assert_near(mixture_run(l, i, 42, 3), 0, 3);
        const double *believed = lab_optimum(l)->setting;
        assert_null(lse_setting_breaks(l->study, believed, false));
        assert_near(mixture_regret(i, believed), 0, 3);
        lab_close(l);
    }
}

TEST(a_search_sees_every_level_of_a_factor_that_is_tied_or_cut) {
    const char *texts[] = {mixture_study(", steps: 21", ""),
                           "design: [{name: a, from: 0, to: 100, steps: 21}]\n" MAXIMIZE
                           "constraints: [10 <= a <= 30]"};
    for (size_t i = 0; i < COUNT(texts); i++) {
        lab *l = lab_open(NULL, texts[i]);
        lse_domain domain;
        assert_true(lse_domain_make(&domain, l->study, NULL, NULL, 0, &l->arena, NULL));
        for (size_t p = 0; p < domain.space.parts; p++) {
            lse_points rows = domain.space.part[p].rows;
            assert_int_equal(rows.count, 21);
            for (size_t level = 0; level < rows.count; level++)
                assert_near(rows.at[level], (double)level / 20, 1e-9);
        }
        lab_close(l);
    }
}

/* On the simplex a part is above half in one case of 32, and below a tenth in 41%. */
TEST(the_starting_plan_is_uniform_over_a_simplex) {
    enum { RUNS = 1000 };
    lab *l = lab_open(NULL, mixture_study("", ""));
    const lse_plan *plan = lab_ask(l, (lse_request){.count = RUNS});
    for (size_t f = 0; f < PARTS; f++) {
        double high = 0, low = 0;
        for (size_t i = 0; i < RUNS; i++) {
            high += plan->suggestion[i].setting[f] > 50;
            low += plan->suggestion[i].setting[f] < 10;
        }
        assert_near(high / RUNS, 1 / 32.0, 0.018);
        assert_near(low / RUNS, 0.41, 0.05);
        assert_near(plan->suggestion[1].setting[f], 100 / 6.0, 0.001);
    }
    lab_close(l);
}

TEST(the_starting_plan_runs_the_length_of_a_thin_region) {
    lab *l = lab_open(NULL, THREE("99 <= a + b <= 100, c = a"));
    const lse_plan *plan = lab_ask(l, (lse_request){.count = 40});
    size_t fifths[5] = {0}, inside = 0;
    for (size_t i = 0; i < plan->count; i++) {
        const double *x = plan->suggestion[i].setting;
        fifths[(size_t)(x[0] / 20.001)]++;
        inside += fabs(x[0] + x[1] - 99.5) < 0.4;
    }
    for (size_t i = 0; i < COUNT(fifths); i++)
        assert_in_range(fifths[i], 5, 11);
    assert_in_range(inside, 24, 39);
    lab_close(l);
}

static double slope(const double *x) {
    return x[0] + 2 * x[1] - pow(x[2] - 3, 2);
}

TEST(every_kind_of_factor_keeps_to_them) {
    static const char *const cases[][2] = {
        {"{name: a, from: 0, to: 30, resolution: 5}, {name: b, from: 0, to: 90, resolution: 2},"
         "{name: c, from: 0, to: 90, resolution: 2}, {name: d, from: 0, to: 90, resolution: 2}",
         "a + b + c + d = 100"},
        {"{name: a, from: 0, to: 50}, {name: b, from: 0, to: 50}, {name: c, from: 0, to: 5}",
         "0.789 a + 1.2345 b = 50, c <= a/7"},
        {"{name: a, from: 0.01, to: 10, log: true}, {name: b, values: [1, 5, 2]},"
         "{name: c, from: 0, to: 20}, {name: d, values: [wet, dry]}",
         "a + b + c = 12"},
        {"{table: t.csv, columns: [a, b]}, {name: c, from: 0, to: 9, resolution: 0.001}",
         "a + b + c = 10, c >= 1"},
    };
    const char *folder = scratch_folder();
    write_file(folder, "t.csv", "a,b\n9,9\n1,2\n3,4\n5,4.5\n0.5,6\n");
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        lab *l = lab_open(folder, text_format("design: [%s]\nconstraints: [%s]\n" MAXIMIZE "%s",
                                              cases[i / 2][0], cases[i / 2][1],
                                              i % 2 ? "model: {fit: false}" : ""));
        lab_run(l, slope, 4, 3);
        for (size_t r = 0; r < l->count; r++) {
            const double *x = l->row[r].setting;
            assert_null(lse_setting_breaks(l->study, x, false));
            for (size_t f = 0; f < l->study->factors; f++)
                assert_true(lse_value_settable(l->study, f, x[f]) == x[f] ||
                            !(l->study->factor[f].levels || l->study->factor[f].resolution > 0));
        }
        assert_int_equal(l->count, i / 2 == 3 ? 3 : 12);
        lab_close(l);
    }
}

TEST(a_fixed_value_leaves_the_rest_to_the_others) {
    lab *l = lab_open(NULL, THREE("a + b + c = 100, b >= 20"));
    for (size_t round = 0; round < 2; round++) {
        const lse_plan *plan =
            lab_ask(l, (lse_request){.count = 6, .fixed = (double[]){33.3, NAN, NAN}});
        assert_int_equal(plan->count, 6);
        for (size_t i = 0; i < plan->count; i++) {
            const double *x = plan->suggestion[i].setting;
            assert_true(x[0] == 33.3 && x[1] >= 20 && fabs(x[1] + x[2] - 66.7) < 1e-11);
            lab_tell(l, x, slope(x));
        }
    }
    lse_error error;
    assert_null(lse_suggest(lab_fit(l), NULL, &(lse_request){.fixed = (double[]){90, NAN, NAN}},
                            NULL, &error));
    assert_contains(error.message, "with the values that are held, no setting keeps to");
    lab_close(l);
}

static double first_two(const double *x) {
    return 2 * x[0] + x[1];
}

TEST(a_reading_outside_informs_and_is_never_the_best) {
    lab *l = lab_open(NULL, THREE("a + b <= 60"));
    const double outside[] = {90, 90, 50};
    lab_tell(l, outside, first_two(outside));
    assert_int_equal(lse_best_row(l->study, lse_model_rows(lab_fit(l))), LSE_NONE);
    lab_run(l, first_two, 3, 3);
    assert_near(lab_predict(l, outside).mean, 270, 3);
    assert_near(l->row[lse_best_row(l->study, lse_model_rows(l->model))].value, 120, 0.1);
    assert_near(lab_optimum(l)->setting[0], 60, 0.1);
    lab_tell(l, (double[]){60.2, 0, 0}, 120.4);
    assert_int_equal(lse_best_row(l->study, lse_model_rows(lab_fit(l))), l->count - 1);
    lab_close(l);
}

TEST(slices_and_importance_stay_on_the_mixture) {
    lab *l = lab_open(NULL, THREE("a + b + c = 100, a <= 80"));
    lab_run(l, first_two, 1, 15);
    const lse_optimum *optimum = lab_optimum(l);
    /* More b at the equal cost of a and c changes nothing, but where one of them runs out. */
    assert_int_equal(optimum->order[2], 1);
    assert_near(optimum->importance[1], 0, 0.06);
    lse_slice *slice = lse_slice_new(l->model, (double[]){20, 40, 40}, (size_t[]){0, LSE_NONE},
                                     (size_t[]){11, 1}, 4, NULL, NULL);
    for (size_t i = 0; i <= 8; i++)
        assert_near(slice->prediction[i].mean, 50 + 1.5 * slice->value[0][i], 3);
    assert_true(isnan(slice->prediction[9].mean) && isnan(slice->acquisition[9]));
    lse_slice_free(slice);
    lab_close(l);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mixture_of_six_is_told_back_as_printed_and_optimised),
        cmocka_unit_test(a_search_sees_every_level_of_a_factor_that_is_tied_or_cut),
        cmocka_unit_test(the_starting_plan_is_uniform_over_a_simplex),
        cmocka_unit_test(the_starting_plan_runs_the_length_of_a_thin_region),
        cmocka_unit_test(every_kind_of_factor_keeps_to_them),
        cmocka_unit_test(a_fixed_value_leaves_the_rest_to_the_others),
        cmocka_unit_test(a_reading_outside_informs_and_is_never_the_best),
        cmocka_unit_test(slices_and_importance_stay_on_the_mixture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
