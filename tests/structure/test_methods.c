#include "support/planted.h"

#include "numeric/linalg.h"
#include "structure/estimability.h"
#include "structure/fit.h"

/* Those of planted_slope. */
static void log_gradients(planted *p, size_t every) {
    for (size_t i = 0; i < p->count; i += every) {
        double *gradient = LSE_TAKE(&p->arena, double, p->factors);
        assert_non_null(gradient);
        double t = lse_dot(p->v[0], p->row[i].setting, p->factors);
        lse_add_scaled(gradient, 0.7 * exp(0.7 * t), p->v[0], p->factors);
        p->row[i].gradient = gradient;
    }
}

static double curved_slope(const double *x, size_t factors, const double t[2]) {
    (void)x, (void)factors;
    return t[0] + t[0] * t[0];
}

TEST(each_method_recovers_a_planted_direction) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        planted p = planted_new(6, 600, seed);
        planted_measure(&p, curved_slope, 0.02);
        for (lse_method m = LSE_OLS; m < LSE_METHODS; m++) {
            assert_int_equal(planted_find(&p, m)->method, m);
            assert_near(planted_miss(&p), 0, m == LSE_RIDGE || m == LSE_PHD ? 0.02 : 0.15);
        }
        planted_free(&p);
    }
}

TEST(save_phd_and_ridge_find_a_bowl_that_ols_and_sir_miss) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        planted p = planted_new(8, 800, seed);
        planted_measure(&p, planted_bowl, 0.02);
        for (lse_method m = LSE_OLS; m < LSE_METHODS; m++) {
            bool sees = m != LSE_OLS && m != LSE_SIR;
            assert_int_equal(lse_structure_found(planted_find(&p, m)), sees);
            assert_true(sees ? planted_miss(&p) < 0.2 : planted_miss(&p) > 0.5);
        }
        const lse_structure *all = planted_find(&p, LSE_METHODS);
        assert_int_equal(all->shape, LSE_ONE_DIRECTION);
        assert_true(all->method >= LSE_PHD);
        assert_false(all->monotone);
        planted_free(&p);
    }
}

TEST(ridge_finds_two_directions) {
    planted p = planted_new(8, 150, 1);
    planted_measure(&p, planted_saddle, 0.01);
    assert_ok(planted_try(&p, LSE_RIDGE, 2), p.error);
    assert_int_equal(p.found->shape, LSE_TWO_DIRECTIONS);
    assert_near(planted_miss(&p), 0, 0.02);
    memcpy(p.v[0], p.v[1], sizeof p.v[0]);
    assert_near(planted_miss(&p), 0, 0.02);
    assert_null(planted_try(&p, LSE_OLS, 2));
    assert_contains(p.error.message, "only one direction");
    planted_free(&p);
}

TEST(logged_gradients_need_fewer_rows_than_factors) {
    planted p = planted_new(40, 30, 1);
    planted_measure(&p, planted_slope, 0);
    log_gradients(&p, 2);
    const lse_structure *s = planted_find(&p, LSE_METHODS);
    assert_int_equal(s->shape, LSE_ONE_DIRECTION);
    assert_int_equal(s->method, LSE_GRADIENT);
    assert_false(s->model_gradients);
    assert_near(planted_miss(&p), 0, 1e-6);
    assert_contains(s->comparison[LSE_OLS].skipped, "too few rows");
    assert_contains(s->note[0], "15 of the 30");
    planted_free(&p);
}

TEST(gradient_takes_the_models_when_none_are_logged) {
    planted p = planted_new(4, 50, 1);
    planted_measure(&p, planted_slope, 0.005);
    const lse_structure *s = planted_find(&p, LSE_GRADIENT);
    assert_true(s->model_gradients);
    assert_int_equal(s->shape, LSE_ONE_DIRECTION);
    assert_near(planted_miss(&p), 0, 0.05);
    assert_true(s->eigenvalue[1].high < s->eigenvalue[0].low / 10);
    planted_free(&p);
}

TEST(the_models_gradients_keep_a_weak_factor_of_two_levels) {
    planted p = planted_new(2, 48, 1);
    for (size_t i = 0; i < p.count; i++) {
        p.x[2 * i] = (double)(i % 24) / 11.5 - 1;
        p.x[2 * i + 1] = i < 24 ? -1 : 1;
        p.row[i].value = p.x[2 * i] + 0.02 * p.x[2 * i + 1] + 5e-4 * lse_random_normal(&p.random);
    }
    assert_near(planted_find(&p, LSE_GRADIENT)->factor[1].weight[0].value, 0.02, 0.004);
    planted_free(&p);
}

/* log y = 3 u + 4 w, with u and w the factors scaled to [-1, 1]. */
TEST(gradients_are_converted_from_the_factors_units) {
    planted p = planted_new(2, 20, 1);
    planted_restudy(
        &p, "design: [{name: a, from: 10, to: 30}, {name: b, from: 0.01, to: 100, log: true}]\n"
            "response: {name: y, goal: maximize, log: true}\n");
    double gradient[20][2];
    for (size_t i = 0; i < p.count; i++) {
        double *x = p.x + 2 * i, y = p.row[i].value = exp(3 * x[0] + 4 * x[1]);
        x[0] = 20 + 10 * x[0];
        x[1] = pow(100, x[1]);
        gradient[i][0] = y * 3 / 10;
        gradient[i][1] = y * 4 / (x[1] * log(100));
        p.row[i].gradient = gradient[i];
    }
    for (lse_method m = LSE_GRADIENT; m <= LSE_OLS; m++) {
        const lse_structure *s = planted_find(&p, m);
        assert_near(s->factor[0].weight[0].value, 0.6, 1e-7);
        assert_near(s->factor[1].weight[0].value, 0.8, 1e-7);
        assert_near(s->eigenvalue[0].value, 25, 1e-6);
    }
    planted_free(&p);
}

static lse_structure *find_in_data(const char *name, lse_method method, const double *published) {
    lse_error error;
    lse_study *study = lse_study_load(data_path(name), NULL, 0, &error);
    assert_ok(study, error);
    lse_log *log = lse_log_open(study, NULL, &error);
    assert_ok(log, error);
    lse_structure_options options = {.one_method = true, .method = method};
    lse_structure *s = lse_structure_find(study, lse_log_rows(log), &options, NULL, &error);
    assert_ok(s, error);
    for (size_t f = 0; f < study->factors; f++)
        assert_near(s->factor[f].weight[0].value, published[f], 1e-3);
    assert_int_equal(s->shape, LSE_ONE_DIRECTION);
    lse_log_free(log);
    lse_study_free(study);
    return s;
}

TEST(the_scramjet_has_its_published_direction) {
    const double published[] = {0.6506, 0.5565, -0.0002, 0.3685, -0.3566, -0.0196, 0.0607};
    lse_structure *s = find_in_data("structure/scramjet.yaml", LSE_OLS, published);
    assert_true(s->monotone);
    assert_true(s->corner[1].sure[0]);
    assert_false(s->corner[1].sure[2]);
    lse_structure_free(s);
}

TEST(the_solar_cell_has_its_published_direction_and_eigenvalues) {
    const double published[] = {0.7674, -0.4228, 0.4730, -0.0906, 0.0207};
    const double eigenvalues[] = {3.335e-3, 1.723e-4, 2.155e-5, 1.341e-6, 3.952e-7};
    lse_structure *s = find_in_data("structure/solar.yaml", LSE_GRADIENT, published);
    for (size_t i = 0; i < COUNT(eigenvalues); i++)
        assert_near(s->eigenvalue[i].value / eigenvalues[i], 1, 0.01);
    lse_structure_free(s);
}

/* The last factor varies only in the last rows, so a subset without those lacks a direction. */
TEST(a_subsets_fits_do_not_depend_on_how_it_is_whitened) {
    planted p = planted_new(5, 120, 3);
    for (size_t i = 0; i < p.count; i++)
        p.x[5 * i + 4] *= p.x[5 * i] > 0.7;
    planted_measure(&p, curved_slope, 0.02);
    lse_rows *rows = lse_rows_new(p.study, p.row, p.count, &p.error);
    lse_samples samples = {p.study, rows};
    assert_ok(rows && lse_gather_samples(&samples, &p.arena, &p.error) &&
                  lse_assess_estimability(&samples, &(lse_estimability){0}, &p.arena, &p.error),
              p.error);
    bool (*const methods[])(const lse_whitened *, lse_fit *,
                            lse_arena *) = {lse_fit_ols, lse_fit_sir, lse_fit_phd, lse_fit_save};
    for (size_t c = 0; c < 2 * COUNT(methods); c++) {
        lse_subset subset = {c % 2 ? 115 : 80, lse_indices(115, &p.arena)};
        lse_whitened white[2];
        double v[2][10], eigenvalue[2][5] = {0};
        assert_true(lse_whiten(&samples, subset, &white[0], &p.arena) &&
                    lse_whiten_principally(&samples, subset, &white[1], &p.arena));
        assert_int_equal(white[0].rank, 4 + c % 2);
        for (size_t k = 0; k < 2; k++)
            assert_true(methods[c / 2](
                &white[k], &(lse_fit){.v = v[k], .eigenvalue = eigenvalue[k]}, &p.arena));
        assert_near(fabs(lse_dot(v[0], v[1], 5)), 1, 1e-9);
        for (size_t j = 0; j < 5; j++)
            assert_near(eigenvalue[0][j], eigenvalue[1][j], 1e-7);
    }
    lse_rows_free(rows);
    planted_free(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_method_recovers_a_planted_direction),
        cmocka_unit_test(save_phd_and_ridge_find_a_bowl_that_ols_and_sir_miss),
        cmocka_unit_test(ridge_finds_two_directions),
        cmocka_unit_test(logged_gradients_need_fewer_rows_than_factors),
        cmocka_unit_test(gradient_takes_the_models_when_none_are_logged),
        cmocka_unit_test(the_models_gradients_keep_a_weak_factor_of_two_levels),
        cmocka_unit_test(gradients_are_converted_from_the_factors_units),
        cmocka_unit_test(the_scramjet_has_its_published_direction),
        cmocka_unit_test(the_solar_cell_has_its_published_direction_and_eigenvalues),
        cmocka_unit_test(a_subsets_fits_do_not_depend_on_how_it_is_whitened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
