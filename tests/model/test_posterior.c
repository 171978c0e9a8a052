#include "model/random_data.h"

#include "model/draws.h"
#include "model/product.h"
#include "numeric/linalg.h"

static const bool category[] = {false, true};
static const double weight[] = {6, 0.7};

static lse_kernel full_prior(lse_kernel_shape shape) {
    return (lse_kernel){2,
                        1,
                        category,
                        weight,
                        0,
                        5,
                        {{LSE_TERM_JOINT, 0.6, shape, 1},
                         {LSE_TERM_CONSTANT, 0.5},
                         {LSE_TERM_DESIGN, 0.2, shape, 1},
                         {LSE_TERM_ENVIRONMENT, 0.15, shape, 1},
                         {LSE_TERM_GRAIN, 0.05}}};
}

static double correlation(lse_kernel_shape shape, double square) {
    double r = sqrt(square);
    switch (shape) {
    case LSE_GAUSSIAN:
        return exp(-square / 2);
    case LSE_MATERN52:
        return (1 + sqrt(5) * r + 5 * square / 3) * exp(-sqrt(5) * r);
    case LSE_MATERN32:
        return (1 + sqrt(3) * r) * exp(-sqrt(3) * r);
    default:
        return exp(-r);
    }
}

static double covariance(lse_kernel_shape shape, double x, double k, double other_x,
                         double other_k) {
    double design = 6 * (x - other_x) * (x - other_x), environment = k != other_k ? 0.7 : 0;
    return 0.5 + 0.6 * correlation(shape, design + environment) + 0.2 * correlation(shape, design) +
           0.15 * correlation(shape, environment) + (design + environment == 0 ? 0.05 : 0);
}

TEST(slopes_are_the_derivatives_of_the_shapes) {
    for (lse_kernel_shape shape = LSE_GAUSSIAN; shape < LSE_ANY_KERNEL; shape++)
        for (int i = 1; i < 30; i++) {
            double square = i * i / 50., value = square, slope;
            lse_shape_with_slope(shape, &value, &slope, 1);
            assert_near(value, correlation(shape, square), 1e-14);
            assert_near(slope,
                        (correlation(shape, square + 1e-6) - correlation(shape, square - 1e-6)) /
                            2e-6,
                        1e-6);
        }
}

enum { POINTS = 5, READINGS = 8 };
static const double at[2 * POINTS] = {0.1, 0.1, 0.45, 0.7, 0.95, 0, 3, 1, 0, 3};
static const size_t first[POINTS + 1] = {0, 1, 4, 5, 7, 8};
static const size_t point_of[READINGS] = {0, 1, 1, 1, 2, 3, 3, 4};
static lse_observation readings[READINGS] = {
    {0.3, 0.3, 0.3},       {-1, -1, -1},    {-0.7, -0.7, -0.7, 0.5}, {-1.2, -1.2, -1.2},
    {0.8, 0.8, 0.8, 0.05}, {1.1, 1.1, 1.1}, {0.9, 0.9, 0.9},         {-0.2, -0.2, -0.2}};
static const lse_data data = {2, 1, category, {POINTS, POINTS, at}, first, readings, READINGS};

/* An ensemble of one with this kernel, a mean of 0.25 and a noise variance of 0.04. */
static lse_ensemble fixed(const lse_kernel *kernel, lse_arena *arena) {
    lse_assumptions assumed = {.options = {.sigma_f = 1, .scale = 1, .noise = 0.04, .mean = 0.25},
                               .levels = levels,
                               .cooldown = 1};
    lse_ensemble ensemble;
    assert_true(lse_ensemble_learn(&ensemble, &data, &assumed, 1, arena, (lse_job){0}));
    lse_member *member = ensemble.member;
    assert_true(
        lse_gp_condition(&member->gp, kernel, 0.25, member->pools.value, member->pools.noise));
    return ensemble;
}

/* The textbook posterior at (x, k) from every reading but `skipped`, with no pooling. */
static lse_estimate direct(lse_kernel_shape shape, double x, double k, size_t skipped) {
    double matrix[READINGS * READINGS], link[READINGS], values[READINGS];
    for (size_t i = 0; i < READINGS; i++) {
        double own_x = at[point_of[i]], own_k = at[POINTS + point_of[i]], sd = readings[i].sd;
        for (size_t j = 0; j < READINGS; j++)
            matrix[i * READINGS + j] =
                covariance(shape, own_x, own_k, at[point_of[j]], at[POINTS + point_of[j]]);
        matrix[i * READINGS + i] += i == skipped ? 1e16 : sd > 0 ? sd * sd : 0.04;
        link[i] = covariance(shape, own_x, own_k, x, k);
        values[i] = readings[i].value - 0.25;
    }
    assert_true(lse_cholesky(matrix, READINGS));
    lse_solve_root(matrix, READINGS, false, link);
    lse_solve_root(matrix, READINGS, false, values);
    lse_estimate estimate = {0.25, 1.5};
    for (size_t i = 0; i < READINGS; i++) {
        estimate.mean += link[i] * values[i];
        estimate.variance -= link[i] * link[i];
    }
    return estimate;
}

TEST(pooled_replicates_give_the_textbook_posterior_and_its_leave_one_out) {
    for (lse_kernel_shape shape = LSE_GAUSSIAN; shape < LSE_ANY_KERNEL; shape++) {
        lse_arena arena = {0};
        lse_kernel prior = full_prior(shape);
        lse_ensemble ensemble = fixed(&prior, &arena);
        double query[] = {0.3, 0.7, 2, 0}, mean[2] = {0}, sd[2] = {0};
        lse_held_out held_out[READINGS];
        assert_true(
            lse_ensemble_predict(&ensemble, (lse_points){2, 2, query}, (lse_moments){mean, sd}));
        assert_true(lse_ensemble_leave_one_out(&ensemble, held_out));
        for (size_t i = 0; i < 2; i++) {
            lse_estimate expected = direct(shape, query[i], query[2 + i], LSE_NONE);
            assert_near(mean[i], expected.mean, 1e-12);
            assert_near(sd[i] * sd[i], expected.variance, 1e-12);
        }
        for (size_t r = 0; r < READINGS; r++) {
            double noise = readings[r].sd > 0 ? readings[r].sd * readings[r].sd : 0.04;
            lse_estimate expected = direct(shape, at[point_of[r]], at[POINTS + point_of[r]], r);
            assert_near(held_out[r].expected, expected.mean, 1e-9);
            assert_near(held_out[r].deviations,
                        (readings[r].value - expected.mean) / sqrt(expected.variance + noise),
                        1e-9);
        }
        lse_arena_free(&arena);
    }
}

TEST(a_warp_is_undone_and_its_slope_is_its_derivative) {
    lse_warp warp = lse_warp_new(-0.8, 0.05, (double[]){-0.7, 1.5});
    assert_true(lse_warp_apply(&warp, 0) == 0);
    for (int i = -20; i <= 20; i++) {
        double u = i / 7., t = lse_warp_apply(&warp, u);
        assert_near(lse_warp_slope(&warp, u), (lse_warp_apply(&warp, u + 1e-7) - t) / 1e-7, 1e-4);
        lse_warp_undo(&warp, &t, 1);
        assert_near(t, u, 1e-12);
    }
}

/* Checks the draws of a design's mean over its environments, which is what F depends on. */
static void assert_draws_match_the_posterior(lse_kernel_shape shape, size_t count) {
    enum { DRAWS = 1024 };
    static const bool numeric[] = {false, false};
    lse_arena arena = {0};
    double *places = LSE_TAKE(&arena, double, count), *room = LSE_TAKE(&arena, double, 2 * count);
    double *matrix = LSE_TAKE(&arena, double, (count * count));
    double *basis = LSE_TAKE(&arena, double, (count * POINTS));
    assert_true(places && room && matrix && basis);
    for (size_t j = 0; j < count; j++)
        places[j] = 4 * (double)j / (double)count;
    lse_grid grid = {{1, 1, (double[]){0.5}}, {count, count, places}, 1, 2};
    lse_kernel prior = full_prior(shape);
    prior.category = numeric;
    lse_ensemble ensemble = fixed(&prior, &arena);
    lse_draws posterior;
    assert_true(lse_draw_grid(&posterior, &ensemble, &(lse_drawing){&grid, .draws = DRAWS}, &arena,
                              (lse_job){0}));

    lse_points cells = lse_grid_points(&grid, NULL, 0, count, room);
    double expected = 0, drawn = 0;
    lse_gp_predict(&ensemble.member->gp, cells, basis, matrix, matrix + count);
    lse_kernel_block(&prior, cells, cells, matrix, count);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++) {
            expected += matrix[i * count + j];
            for (size_t k = 0; k < POINTS; k++)
                expected -= basis[k * count + i] * basis[k * count + j];
        }
    for (size_t k = 0; k < DRAWS; k++) {
        double sum = 0;
        for (size_t j = 0; j < count; j++)
            sum += posterior.draw[j * DRAWS + k] - posterior.mean[j];
        drawn += sum * sum / DRAWS;
    }
    assert_true(drawn > 0.95 * expected && drawn < 1.1 * expected);
    for (size_t j = 0; j < count; j++) {
        double squares = 0;
        for (size_t k = 0; k < DRAWS; k++)
            squares += pow(posterior.draw[j * DRAWS + k] - posterior.mean[j], 2) / DRAWS;
        assert_near(sqrt(squares) / posterior.sd[j], 1, 0.05);
    }
    lse_arena_free(&arena);
}

TEST(joint_draws_have_the_posteriors_covariance) {
    assert_draws_match_the_posterior(LSE_GAUSSIAN, 12);
    assert_draws_match_the_posterior(LSE_EXPONENTIAL, 12);
    assert_draws_match_the_posterior(LSE_EXPONENTIAL, 300);
}

TEST(splitting_the_kernel_by_design_and_environment_changes_nothing) {
    enum { N = 30, DESIGNS = 4, ENVIRONMENTS = 3, CELLS = 12 };
    LSE_SCRATCH(arena);
    lse_random random = lse_random_new(3, 1);
    lse_points points = random_data(N, &random, &arena).points;
    lse_kernel kernel = {DIMENSIONS,
                         2,
                         categories,
                         (double[]){3, 0.5, 7},
                         0.2,
                         1,
                         {{LSE_TERM_JOINT, 1, LSE_GAUSSIAN, 1}}};
    for (lse_term_kind kind = LSE_TERM_CONSTANT; kind <= LSE_TERM_GRAIN; kind++)
        kernel.term[kernel.terms++] =
            (lse_term){kind, 0.3 + 0.1 * kind, (lse_kernel_shape)(kind % 4), 1.3};
    lse_grid grid = {{DESIGNS, DESIGNS, (double[]){0, 0.5, 0.5, 1, 0, 1, 2, 2}},
                     {ENVIRONMENTS, ENVIRONMENTS, (double[]){0, 0.5, 1}},
                     2,
                     DIMENSIONS};
    const size_t cells[CELLS] = {0, 1, 2, 11, 4, 5, 3, 7, 8, 9, 10, 6};
    double room[CELLS * DIMENSIONS], plain[N * CELLS], split[N * CELLS];
    lse_kernel_block(&kernel, points, lse_grid_points(&grid, cells, 0, CELLS, room), plain, N);
    lse_product product = lse_product_begin(&kernel, &grid, points,
                                            LSE_TAKE(&arena, double, lse_product_room(&grid, N)));
    lse_product_cells(&product, cells, CELLS, split);
    for (size_t i = 0; i < COUNT(plain); i++)
        assert_near(split[i], plain[i], 1e-13);

    /* The category as an environment, whose levels have their own amplitudes. */
    kernel.design_dimensions = 1;
    kernel.first = (size_t[]){0, 0, 3, 3};
    kernel.swing = (double[]){0.4, -0.7, 0.1};
    grid = (lse_grid){{DESIGNS, DESIGNS, (double[]){0, 0.25, 0.5, 1}},
                      {ENVIRONMENTS, ENVIRONMENTS, (double[]){0, 1, 2, 0, 0.5, 1}},
                      1,
                      DIMENSIONS};
    lse_gp gp;
    double values[N], noise[N], mean[2][CELLS], variance[2][CELLS];
    for (size_t i = 0; i < N; i++)
        values[i] = lse_random_normal(&random), noise[i] = 0.1;
    assert_true(lse_gp_reserve(&gp, points, &arena) &&
                lse_gp_condition(&gp, &kernel, 0, values, noise));
    lse_gp_predict(&gp, lse_grid_points(&grid, NULL, 0, CELLS, room), plain, mean[0], variance[0]);
    lse_product_predict(&gp, &grid, LSE_TAKE(&arena, double, lse_product_room(&grid, N)), split,
                        mean[1], variance[1]);
    for (size_t i = 0; i < CELLS; i++) {
        assert_near(mean[1][i], mean[0][i], 1e-11);
        assert_near(variance[1][i], variance[0][i], 1e-11);
    }
}

/* Single trials along a line, under a held kernel. The draws must follow the prior's own draws that
 * agree with every trial, into the tails, which the stand-ins alone get wrong. */
TEST(draws_given_passes_and_fails_are_those_of_rejection_sampling) {
    enum { TRIALS = 4, CELLS = 7, DRAWS = 2048, TRIES = 200000 };
    LSE_SCRATCH(arena);
    const double at[] = {0, 1, 2, 3, 0.5, 1.5, 2.5}, side[TRIALS] = {1, 1, 1, -1};
    lse_observation seen[TRIALS];
    for (size_t i = 0; i < TRIALS; i++)
        seen[i] = (lse_observation){0, side[i] > 0 ? 0 : -INFINITY, side[i] > 0 ? INFINITY : 0};
    lse_data data = {1,    0,     (bool[]){false}, {TRIALS, TRIALS, at}, (size_t[]){0, 1, 2, 3, 4},
                     seen, TRIALS};
    lse_assumptions assumed = {
        .options = {.kernel = LSE_GAUSSIAN, .noise = 1e-6, .sigma_f = 1, .scale = 4},
        .levels = (size_t[]){CELLS},
        .cooldown = 1};
    lse_ensemble ensemble;
    lse_draws posterior;
    lse_grid grid = {{1, 1, at}, {CELLS, CELLS, at}, 0, 1};
    assert_true(lse_ensemble_learn(&ensemble, &data, &assumed, 1, &arena, (lse_job){0}) &&
                lse_draw_grid(&posterior, &ensemble, &(lse_drawing){&grid, .draws = DRAWS}, &arena,
                              (lse_job){0}));
    double root[CELLS * CELLS], below[CELLS] = {0}, kept = 0;
    lse_kernel_matrix(&ensemble.best->gp.kernel, grid.environments, root);
    assert_true(lse_cholesky(root, CELLS));
    lse_random random = lse_random_new(5, 0);
    for (size_t k = 0; k < TRIES; k++) {
        double f[CELLS] = {0};
        for (size_t j = 0; j < CELLS; j++)
            lse_add_scaled(f + j, lse_random_normal(&random), root + j * CELLS + j, CELLS - j);
        bool agrees = f[0] > 0 && f[1] > 0 && f[2] > 0 && f[3] < 0;
        kept += agrees;
        for (size_t j = 0; agrees && j < CELLS; j++)
            below[j] += f[j] < 0;
    }
    for (size_t j = 0; j < CELLS; j++) {
        double drawn = 0, p = below[j] / kept;
        for (size_t k = 0; k < DRAWS; k++)
            drawn += posterior.draw[j * DRAWS + k] < 0;
        assert_near(drawn / DRAWS, p, 0.003 + 4 * sqrt(p * (1 - p) / DRAWS));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slopes_are_the_derivatives_of_the_shapes),
        cmocka_unit_test(pooled_replicates_give_the_textbook_posterior_and_its_leave_one_out),
        cmocka_unit_test(a_warp_is_undone_and_its_slope_is_its_derivative),
        cmocka_unit_test(joint_draws_have_the_posteriors_covariance),
        cmocka_unit_test(draws_given_passes_and_fails_are_those_of_rejection_sampling),
        cmocka_unit_test(splitting_the_kernel_by_design_and_environment_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
