/* The numerical parts of the optimiser: values against closed forms, gradients against differences.
 */
#include "support/support.h"

#include "numeric/lattice.h"
#include "numeric/normal.h"
#include "numeric/random.h"
#include "optimize/improvement.h"
#include "optimize/qei.h"

enum { D = 4, N = 14 };
static const bool category[D] = {false, false, true, false};

static void random_point(lse_random *random, double *point) {
    for (size_t d = 0; d < D; d++)
        point[d] = category[d] ? (double)lse_random_below(random, 3) : lse_random_uniform(random);
}

static lse_surrogate random_model(lse_kernel_shape shape, uint64_t seed, lse_arena *arena) {
    lse_random random = lse_random_new(seed, shape);
    double *at = LSE_TAKE(arena, double, (D * N)), *weight = LSE_TAKE(arena, double, D), point[D];
    double *value = LSE_TAKE(arena, double, N), *noise = LSE_TAKE(arena, double, N);
    assert_true(at && weight && value && noise);
    for (size_t i = 0; i < N; i++) {
        random_point(&random, point);
        lse_point_put(at, N, i, D, point);
        value[i] = sin(5 * point[0]) + point[1] * point[2] - 0.5;
        noise[i] = i % 3 ? 0.01 / (double)(1 + i % 2) : 0.02;
    }
    for (size_t d = 0; d < D; d++)
        weight[d] = 1 + 4 * lse_random_uniform(&random);
    lse_kernel kernel = {D, D, category, weight, 0, 1, {{LSE_TERM_JOINT, 1.3, shape, 1}}};
    lse_gp gp;
    lse_surrogate model;
    assert_true(lse_gp_reserve(&gp, (lse_points){N, N, at}, arena) &&
                lse_gp_condition(&gp, &kernel, -0.2, value, noise) &&
                lse_surrogate_init(&model, NULL, &gp, value, noise, arena));
    return model;
}

static void check_gradient(double (*height)(void *, const double *, double *), void *context,
                           double *x, size_t count, size_t skipped) {
    double gradient[D + 2], unused[D + 2];
    assert_true(isfinite(height(context, x, gradient)));
    for (size_t i = 0; i < count; i++) {
        if (i == skipped)
            continue;
        const double step = 1e-6, own = x[i];
        x[i] = own + step;
        double above = height(context, x, unused);
        x[i] = own - step;
        double slope = (above - height(context, x, unused)) / (2 * step);
        x[i] = own;
        assert_near(gradient[i], slope, 1e-5 * (1 + fabs(slope)));
    }
}

static double criterion_height(void *criterion, const double *x, double *gradient) {
    return lse_acquirer_value(criterion, x, gradient);
}

static lse_acquisition_problem problem_of(const lse_surrogate *model, size_t draws) {
    return (lse_acquisition_problem){
        .model = model, .best = model->best, .width = 2, .draws = draws};
}

TEST(the_acquisitions_gradients_match_differences) {
    for (unsigned variant = 0; variant < 96; variant++) {
        lse_arena arena = {0};
        lse_random random = lse_random_new(variant, 9);
        lse_surrogate model = random_model(variant % 4, variant, &arena);
        lse_surrogate success = random_model(LSE_MATERN32, variant + 50, &arena);
        lse_acquisition_problem problem = problem_of(&model, 32);
        problem.measure = variant & 4 ? LSE_BY_BOUND : LSE_BY_IMPROVEMENT;
        problem.success = variant & 8 ? &success : NULL;
        problem.best += variant & 16 ? 40 : 0; /* far out in the tail */
        lse_search_limit limits[] = {{&success, -0.3, 0.2, 0, 2}, {&model, 0, INFINITY, 0.1, 2}};
        problem.limit = limits;
        problem.limits = variant < 32 ? 0 : COUNT(limits);
        if (variant >= 64) { /* a known score, which every point improves on */
            problem.sign = -1;
            problem.best = variant & 16 ? -40 : -2;
            problem.width *= variant & 1;
        }
        lse_acquirer criterion;
        assert_true(lse_acquirer_reserve(&criterion, &problem, 4, &arena));
        for (size_t held = 0; held < 4; held++) {
            double point[D], together;
            random_point(&random, point);
            check_gradient(criterion_height, &criterion, point, D, 2);
            assert_true(lse_acquirer_values(&criterion, lse_one_point(point), false, &together,
                                            (lse_job){0}));
            assert_near(together, lse_acquirer_value(&criterion, point, NULL),
                        1e-9 * (1 + fabs(together)));
            lse_acquirer_hold(&criterion, point, held != 1);
        }
        lse_arena_free(&arena);
    }
}

static double log_improvement(double gap, double sd) {
    double unused;
    return lse_log_improvement(&gap, 1, sd, &unused);
}

TEST(log_improvement_is_the_closed_form_and_stays_smooth_in_the_tail) {
    for (int z = -36; z <= 12; z++)
        assert_near(log_improvement(0.3 * z, 0.3),
                    log(0.3 * (lse_normal_pdf(z) + z * lse_normal_cdf(z))), 1e-7);
    assert_near(log_improvement(-1e4, 1), -5e7 - log(1e8 * sqrt(2 * M_PI)), 1e-6);
    double mean = 33, by_sd;
    assert_near(lse_log_chance(-INFINITY, 0, &mean, 1, &by_sd), log(lse_normal_cdf(-33)), 1e-8);
}

/* Two ways to the same number: what each point adds in turn, and plain draws of the whole batch. */
static void check_increments(size_t limits, double sign, double tolerance) {
    enum { Q = 4 };
    lse_arena arena = {0};
    lse_random random = lse_random_new(3, 3);
    lse_surrogate model = random_model(LSE_MATERN52, 7, &arena);
    lse_acquisition_problem problem = problem_of(&model, 1 << 15);
    lse_surrogate limited = random_model(LSE_MATERN52, 8, &arena);
    problem.limit = &(lse_search_limit){&limited, -0.6, 0.5, 0.05, 2};
    problem.limits = limits;
    problem.sign = sign;
    problem.best = sign != 0 ? 0 : problem.best - 1;
    lse_acquirer criterion;
    assert_true(lse_acquirer_reserve(&criterion, &problem, Q, &arena));
    double at[D * Q], point[D], total = 0, joint;
    for (size_t i = 0; i < Q; i++) {
        if (i != 2) /* a repeat adds nothing, but another try at a noisy limit */
            random_point(&random, point);
        lse_point_put(at, Q, i, D, point);
        total += exp(lse_acquirer_value(&criterion, point, NULL));
        lse_acquirer_hold(&criterion, point, true);
        assert_true(lse_qei(&problem, (lse_points){i + 1, Q, at}, 1, &joint, (lse_job){0}));
        assert_near(joint, total, tolerance);
    }
    assert_true(total > 0.05);
    lse_arena_free(&arena);
}

TEST(the_increments_of_a_batch_sum_to_its_qei) {
    check_increments(0, 0, 2e-4);
}

/* Meeting a limit is a step, which draws average less well. */
TEST(they_do_so_under_a_limit_too) {
    check_increments(1, 0, 2e-3);
    check_increments(1, 1, 2e-3);
}

TEST(every_power_of_two_of_lattice_points_is_evenly_spaced) {
    double u[256], later[56];
    for (size_t dimension = 0; dimension < 40; dimension += 3) {
        lse_lattice(5, dimension, 0, 256, u);
        for (size_t count = 2; count <= 256; count *= 2) {
            bool filled[256] = {0};
            for (size_t i = 0; i < count; i++) {
                assert_false(filled[(size_t)(u[i] * (double)count)]);
                filled[(size_t)(u[i] * (double)count)] = true;
            }
        }
        lse_lattice(5, dimension, 200, 56, later);
        assert_memory_equal(later, u + 200, sizeof later);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_acquisitions_gradients_match_differences),
        cmocka_unit_test(log_improvement_is_the_closed_form_and_stays_smooth_in_the_tail),
        cmocka_unit_test(the_increments_of_a_batch_sum_to_its_qei),
        cmocka_unit_test(they_do_so_under_a_limit_too),
        cmocka_unit_test(every_power_of_two_of_lattice_points_is_evenly_spaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
