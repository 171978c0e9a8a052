/* Logs as they really come: untidy, in other units, with categories. */
#include "support/planted.h"

#include <sched.h>

static void expect_refused(planted *p, lse_method method, const char *cause) {
    assert_null(planted_try(p, method, 0));
    assert_int_equal(p->error.code, LSE_BAD_INPUT);
    assert_contains(p->error.message, cause);
}

TEST(too_few_rows_and_a_constant_response_are_refused_by_name) {
    planted p = planted_new(12, 40, 1);
    planted_measure(&p, planted_flat, 0);
    expect_refused(&p, LSE_METHODS, "y is 1 at every setting");
    planted_measure(&p, planted_slope, 0);
    expect_refused(&p, LSE_SAVE, "save does not apply");
    for (size_t count = 0; count < 17; count++) {
        p.count = count;
        expect_refused(&p, LSE_METHODS, "too few rows");
    }
    planted_free(&p);
}

TEST(a_constant_factor_has_no_weight_and_stays_put) {
    planted p = planted_new(5, 130, 1);
    for (int jitter = 0; jitter < 2; jitter++) {
        for (size_t i = 0; i < p.count; i++)
            p.x[i * 5 + 1] = 0.25 + jitter * 0.001 * lse_random_normal(&p.random);
        planted_measure(&p, planted_slope, 0.01);
        const lse_structure *s = planted_find(&p, LSE_METHODS);
        assert_int_equal(s->shape, LSE_ONE_DIRECTION);
        assert_int_equal(s->factor[1].standing, LSE_FACTOR_HELD);
        assert_int_equal(s->factor[0].standing, LSE_FACTOR_FREE);
        assert_near(s->factor[1].weight[0].value, 0, 1e-3);
        assert_contains(s->note[0], "unknown effect: x2");
        assert_near(s->corner[1].setting[1], 0.25, 0.01);
        assert_false(s->corner[1].sure[1]);
    }
    planted_free(&p);
}

TEST(duplicated_factors_are_named_and_get_no_sure_weight) {
    planted p = planted_new(5, 130, 1);
    for (size_t i = 0; i < p.count; i++)
        p.x[i * 5 + 3] = -0.5 * p.x[i * 5];
    planted_measure(&p, planted_slope, 0.01);
    const lse_structure *s = planted_find(&p, LSE_METHODS);
    assert_contains(s->verdict, "move in step");
    assert_false(s->has_corners);
    for (size_t f = 0; f < 5; f++) {
        bool tied = f == 0 || f == 3;
        assert_int_equal(s->factor[f].standing, tied ? LSE_FACTOR_TIED : LSE_FACTOR_FREE);
        assert_int_equal(s->factor[f].weight[0].high - s->factor[f].weight[0].low == 2, tied);
    }
    planted_free(&p);
}

TEST(correlated_factors_do_not_bend_the_direction) {
    planted p = planted_new(5, 400, 1);
    for (size_t i = 0; i < p.count; i++)
        p.x[i * 5 + 1] = 0.8 * p.x[i * 5] + 0.2 * p.x[i * 5 + 1];
    planted_measure(&p, planted_slope, 0.005);
    for (lse_method m = LSE_OLS; m < LSE_METHODS; m++) {
        assert_contains(planted_find(&p, m)->note[0], "Strongly correlated");
        assert_near(planted_miss(&p), 0, 0.2);
    }
    planted_free(&p);
}

TEST(one_factor_at_a_time_shows_drivers_but_no_direction) {
    planted p = planted_new(5, 130, 1);
    for (size_t i = 0; i < p.count * 5; i++)
        p.x[i] = i % 5 == i / 5 % 5 ? p.x[i] : 0;
    planted_measure(&p, planted_sphere, 0.01);
    const lse_structure *s = planted_find(&p, LSE_METHODS);
    assert_int_equal(s->shape, LSE_TOO_FEW_SAMPLES);
    assert_contains(s->verdict, "one factor at a time");
    assert_true(s->factor[0].drives);
    planted_free(&p);
}

TEST(a_full_grid_of_categories_is_no_crowd) {
    planted p = planted_new(2, 144, 1);
    planted_restudy(&p, "design: [{name: a, values: [a, b, c, d, e, f, g, h, i, j, k, l]}, {name: "
                        "b, from: 0, to: 11, steps: 12}]\n"
                        "response: {name: y, goal: maximize}\n");
    for (size_t i = 0; i < p.count; i++) {
        double a = p.x[2 * i] = (double)(i % 12), b = p.x[2 * i + 1] = floor((double)i / 12);
        p.row[i].value = sin(a) + b / 6;
    }
    const lse_structure *s = planted_find(&p, LSE_METHODS);
    assert_int_equal(s->shape, LSE_ONE_DIRECTION);
    assert_int_equal(s->notes, 0);
    planted_free(&p);
}

TEST(only_readings_in_use_count_and_censored_ones_at_their_limit) {
    planted p = planted_new(5, 160, 1);
    planted_measure(&p, planted_slope, 0.005);
    for (size_t i = 0; i < p.count; i++) {
        lse_row *row = &p.row[i];
        row->status = i < 30 ? LSE_ROW_PENDING + i % 3 : LSE_ROW_OK;
        row->censor = !row->status && row->value < 0.85 ? LSE_LESS_THAN : LSE_EXACT;
        row->value = row->status == LSE_ROW_EXCLUDED ? 1e6
                     : row->status                   ? NAN
                                                     : fmax(row->value, 0.85);
    }
    const lse_structure *s = planted_find(&p, LSE_METHODS);
    assert_int_equal(s->readings, 130);
    assert_int_equal(s->shape, LSE_ONE_DIRECTION);
    assert_near(planted_miss(&p), 0, 0.02);
    assert_contains(s->note[0], "instrument's range");
    assert_contains(s->note[1], "Runs without a reading (10)");
    planted_free(&p);
}

TEST(categories_are_placed_by_their_effect_in_design_and_environment) {
    planted p = planted_new(4, 150, 1);
    planted_restudy(
        &p,
        "design: [{name: resin, values: [a, b, c, untried]}, {name: idle, values: [0, 1, 2]}]\n"
        "environment: [{name: damp, from: 0, to: 10, steps: 11}, {name: site, values: [p, q, r]}]\n"
        "response: {name: y, above: 0}\nalpha: 0.5\neps: 0\n");
    const double effect[] = {0, 4, -4};
    for (size_t i = 0; i < p.count; i++) {
        double *x = p.x + 4 * i;
        for (size_t f = 0; f < 4; f++)
            x[f] = (double)lse_random_below(&p.random, f == 2 ? 11 : 3);
        p.row[i].value = effect[(size_t)x[0]] - 0.6 * x[2] + 0.05 * lse_random_normal(&p.random);
    }
    const lse_structure *s = planted_find(&p, LSE_METHODS);
    assert_int_equal(s->shape, LSE_ONE_DIRECTION);
    assert_near(fabs(s->factor[0].weight[0].value), 0.8, 0.01);
    assert_near(s->factor[0].weight[0].value * s->factor[0].place[0][1], 0.8, 0.01);
    assert_near(s->factor[0].place[0][0], 0, 0.01);
    assert_true(isnan(s->factor[0].place[0][3]));
    assert_near(s->factor[2].weight[0].value, -0.6, 0.01);
    assert_contains(s->drivers_text, "), resin; in the environment");
    assert_contains(s->drivers_text, "), damp.");
    assert_near(s->design_share, 0.75, 0.1);
    assert_true(s->corner[1].setting[0] == 1 && s->corner[1].setting[2] == 0);
    assert_false(s->corner[1].sure[0]); /* the untried resin may be better still */
    assert_false(s->corner[1].sure[3]);
    expect_refused(&p, LSE_GRADIENT, "a category has no gradient: resin and site");
    planted_free(&p);
}

static void expect_same(const lse_structure *a, const lse_structure *b, double tolerance) {
    assert_string_equal(a->verdict, b->verdict);
    assert_near(a->explained, b->explained, tolerance);
    assert_near(a->distance.value, b->distance.value, tolerance);
    for (size_t f = 0; f < 3; f++) {
        assert_near(a->factor[f].weight[0].low, b->factor[f].weight[0].low, tolerance);
        assert_near(a->factor[f].share, b->factor[f].share, tolerance);
    }
}

TEST(order_cores_and_units_do_not_matter) {
    planted p = planted_new(3, 140, 1);
    for (size_t i = 0; i < 10; i++)
        p.row[p.count++] = p.row[i % 4];
    planted_measure(&p, planted_slope, 0.05);
    lse_structure *first = (lse_structure *)planted_find(&p, LSE_METHODS);
    p.found = NULL;
    for (size_t i = 0; i < p.count / 2; i++) {
        lse_row kept = p.row[i];
        p.row[i] = p.row[p.count - 1 - i];
        p.row[p.count - 1 - i] = kept;
    }
    cpu_set_t all, one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_getaffinity(0, sizeof all, &all), 0);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    expect_same(first, planted_find(&p, LSE_METHODS), 0);
    assert_int_equal(sched_setaffinity(0, sizeof all, &all), 0);

    planted_restudy(
        &p, "design: [{name: x1, from: 2e-9, to: 4e-9}, {name: x2, from: 0.1, to: 10, log: true},\n"
            "  {name: x3, from: -1, to: 1}]\nresponse: {name: y, goal: minimize}\n");
    for (size_t i = 0; i < 140; i++) {
        p.x[3 * i] = 3e-9 + 1e-9 * p.x[3 * i];
        p.x[3 * i + 1] = pow(10, p.x[3 * i + 1]);
    }
    for (size_t i = 0; i < p.count; i++)
        p.row[i].value = 1e100 * (p.row[i].value - 273);
    expect_same(first, planted_find(&p, LSE_METHODS), 1e-6);
    lse_structure_free(first);
    planted_free(&p);
}

static bool stop_after(void *context, const char *stage, double done) {
    (void)stage, (void)done;
    return (*(int *)context)-- > 0;
}

TEST(the_search_can_be_cancelled) {
    planted p = planted_new(3, 130, 1);
    planted_measure(&p, planted_slope, 0.05);
    lse_rows *rows = lse_rows_new(p.study, p.row, p.count, &p.error);
    for (int reports = 0; reports < 4; reports++) {
        lse_progress progress = {stop_after, &(int){reports}};
        lse_structure *s = lse_structure_find(p.study, rows, NULL, &progress, &p.error);
        /* Other threads may take every task before this one reports again. */
        assert_true(s ? reports > 1 : p.error.code == LSE_CANCELLED);
        lse_structure_free(s);
    }
    lse_rows_free(rows);
    planted_free(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(too_few_rows_and_a_constant_response_are_refused_by_name),
        cmocka_unit_test(a_constant_factor_has_no_weight_and_stays_put),
        cmocka_unit_test(duplicated_factors_are_named_and_get_no_sure_weight),
        cmocka_unit_test(correlated_factors_do_not_bend_the_direction),
        cmocka_unit_test(one_factor_at_a_time_shows_drivers_but_no_direction),
        cmocka_unit_test(a_full_grid_of_categories_is_no_crowd),
        cmocka_unit_test(only_readings_in_use_count_and_censored_ones_at_their_limit),
        cmocka_unit_test(categories_are_placed_by_their_effect_in_design_and_environment),
        cmocka_unit_test(order_cores_and_units_do_not_matter),
        cmocka_unit_test(the_search_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
