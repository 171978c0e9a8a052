/* Main effects, against functions whose effects are known. */
#include "support/planted.h"

/* x1 rises by 6, x2 peaks by 4, x3 and x4 act only together, and x5 does nothing. */
static double mixed(const double *x, size_t factors, const double t[2]) {
    (void)factors;
    (void)t;
    return 20 + 3 * x[0] - 4 * x[1] * x[1] + 3 * x[2] * x[3];
}

TEST(effects_have_their_size_and_shape) {
    planted p = planted_new(5, 200, 1);
    planted_measure(&p, mixed, 0.1);
    const lse_structure *s = planted_find(&p, LSE_OLS);
    const lse_effect *rise = &s->factor[0].effect, *peak = &s->factor[1].effect;
    assert_memory_equal(s->by_effect, ((size_t[]){0, 1}), 2 * sizeof(size_t));
    assert_int_equal(rise->shape, LSE_RISES);
    assert_near(rise->size, 6, 0.2);
    assert_int_equal(peak->shape, LSE_PEAKS);
    assert_near(peak->size, 4, 0.2);
    assert_near(peak->value[peak->highest], 0, 0.05);
    for (size_t f = 0; f < 5; f++)
        assert_int_equal(s->factor[f].effect.joint, f == 2 || f == 3);
    assert_int_equal(s->factor[4].effect.shape, LSE_NO_EFFECT);
    assert_true(s->factor[4].effect.margin > 0);
    planted_free(&p);
}

static double plane(const double *x, size_t factors, const double t[2]) {
    (void)factors;
    (void)t;
    return 10 + 2 * x[0] - x[1] + 0.3 * x[2];
}

TEST(intervals_hold_the_truth_and_idle_factors_show_nothing) {
    enum { SEEDS = 40 };
    const double slope[] = {2, 1, 0.3, 0};
    size_t held = 0, false_effects = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        planted p = planted_new(4, 40, seed);
        planted_measure(&p, plane, 0.5);
        const lse_structure *s = planted_find(&p, LSE_OLS);
        for (size_t f = 0; f < 4; f++) {
            const lse_effect *e = &s->factor[f].effect;
            held += fabs(e->size - slope[f] * (e->value[e->points - 1] - e->value[0])) <= e->margin;
        }
        false_effects += s->factor[3].effect.shape != LSE_NO_EFFECT;
        planted_free(&p);
    }
    assert_in_range(held, 4 * SEEDS * 9 / 10, 4 * SEEDS);
    assert_in_range(false_effects, 0, SEEDS / 10);
}

TEST(a_mixture_has_the_effect_of_one_part_while_the_others_give_way) {
    planted p = planted_new(3, 150, 2);
    for (size_t i = 0; i < p.count; i++) {
        double *x = p.x + 3 * i, sum = x[0] + x[1] + x[2] + 3;
        for (size_t f = 0; f < 3; f++)
            x[f] = (x[f] + 1) / sum;
    }
    planted_measure(&p, plane, 0.001);
    const lse_structure *s = planted_find(&p, LSE_OLS);
    /* Each of the other two gives way by about half. */
    const double slope[] = {2 - (-1 + 0.3) / 2, -1 - (2 + 0.3) / 2};
    for (size_t f = 0; f < 2; f++) {
        const lse_effect *e = &s->factor[f].effect;
        size_t last = e->points - 1;
        assert_int_equal(s->factor[f].standing, LSE_FACTOR_TIED);
        assert_near((e->mean[last] - e->mean[0]) / (e->value[last] - e->value[0]), slope[f], 0.15);
    }
    planted_free(&p);
}

TEST(any_response_is_explained_from_the_rows_that_have_it) {
    planted p = planted_new(2, 120, 3);
    planted_restudy(&p, "design: [{name: x1, values: [-1, 0, 1]}, {name: x2, values: [a, b]}]\n"
                        "response: [{name: y, above: 0}, {name: life, log: true},\n"
                        "           {name: sealed, type: pass_fail}]\nalpha: 0.5\neps: 0\n");
    lse_reading *readings = LSE_TAKE(&p.arena, lse_reading, 3 * p.count);
    for (size_t i = 0; i < p.count; i++) {
        double *x = p.x + 2 * i, passes = 0;
        x[1] = x[1] > 0;
        for (int trial = 0; trial < 20; trial++)
            passes += lse_random_below(&p.random, 10) < (x[1] > 0 ? 9 : 4);
        readings[3 * i].value = x[1];
        readings[3 * i + 1].value = i % 4 ? 100 * pow(2, x[0]) : NAN;
        readings[3 * i + 2] = (lse_reading){passes / 20, .trials = 20};
        lse_row_set_readings(p.study, &p.row[i], readings + 3 * i);
    }
    lse_rows *rows = lse_rows_new(p.study, p.row, p.count, &p.error);
    lse_structure_options options = {true, LSE_OLS, .response = &p.study->response[1]};
    lse_structure *life = lse_structure_find(p.study, rows, &options, NULL, &p.error);
    assert_ok(life, p.error);
    assert_int_equal(life->readings, 90);
    assert_near(life->factor[0].effect.size, 200 - 50, 5);
    options.response++;
    lse_structure *sealed = lse_structure_find(p.study, rows, &options, NULL, &p.error);
    assert_ok(sealed, p.error);
    assert_int_equal(sealed->factor[1].effect.shape, LSE_BY_LEVEL);
    assert_near(sealed->factor[1].effect.size, 0.5, 0.05);
    assert_int_equal(sealed->noise_source, LSE_NOISE_TRIALS);
    assert_near(sealed->noise, sqrt((0.09 + 0.24) / 2 / 20), 0.01);
    lse_structure_free(life);
    lse_structure_free(sealed);
    lse_rows_free(rows);
    planted_free(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(effects_have_their_size_and_shape),
        cmocka_unit_test(intervals_hold_the_truth_and_idle_factors_show_nothing),
        cmocka_unit_test(a_mixture_has_the_effect_of_one_part_while_the_others_give_way),
        cmocka_unit_test(any_response_is_explained_from_the_rows_that_have_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
