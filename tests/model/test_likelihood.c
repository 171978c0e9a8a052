/* The derivatives that the climb, the sampler and the search follow, and the kinds of observation.
 */
#include "model/random_data.h"

#include "model/kernel_slopes.h"
#include "model/offsets.h"
#include "numeric/normal.h"

static void assert_offsets_reach_their_mode(lse_likelihood *likelihood, lse_model_state *state,
                                            lse_arena *arena) {
    const lse_prior *prior = likelihood->prior;
    double *room = LSE_TAKE(arena, double, lse_offsets_room(prior)),
           *unused = LSE_TAKE(arena, double, prior->count);
    lse_offsets_move(likelihood, state, false, NULL, room);
    assert_near(state->offset[0] + state->offset[1] + state->offset[2], 0, 1e-12);
    for (size_t lot = 0; lot < 2; lot++) {
        double height[2], was[] = {state->offset[lot], state->offset[2]};
        for (size_t side = 0; side < 2; side++) {
            state->offset[lot] += side ? 1e-3 : -1e-3;
            state->offset[2] -= side ? 1e-3 : -1e-3;
            height[side] =
                lse_log_posterior(likelihood, state, unused) + lse_offsets_log_prior(prior, state);
            state->offset[lot] = was[0], state->offset[2] = was[1];
        }
        assert_near(height[0], height[1], 1e-8);
    }
}

/* With a slip, a fallen setting, replicates, lots and a censored reading. */
static void assert_gradient_matches(lse_assumptions assumed, size_t points, double sd) {
    lse_arena arena = {0};
    lse_random random = lse_random_new(points, 1);
    lse_data data = random_data(points, &random, &arena);
    for (size_t r = 0; r < data.readings; r++)
        data.reading[r] = exactly(lse_random_normal(&random));
    data.design_dimensions = sd > 0 ? 1 : 2; /* with 1, the category is an environment and swings */
    data.reading[5].high = INFINITY;
    data.reading[6].sd = sd;
    for (size_t r = 0; assumed.counts && r < data.readings; r++)
        data.reading[r].sd = 0.4 + 0.6 * lse_random_uniform(&random);
    double *place = LSE_TAKE(&arena, double, data.readings);
    assert_non_null(place);
    for (size_t r = 0; r < data.readings; r++)
        place[data.reading[r].row = r] = (double)(r % 5) / 2;
    assumed.lots = (lse_lots){1, {0, 3}, place};
    lse_blocks blocks;
    lse_prior prior;
    lse_model_state state;
    lse_likelihood likelihood;
    assert_true(lse_form_blocks(&data, false, &blocks, &arena) &&
                lse_prior_init(&prior, &data, &assumed, &arena) &&
                lse_state_init(&state, &prior, &arena) &&
                lse_likelihood_init(&likelihood, &prior, &blocks, &arena));
    state.offset[0] = -(state.offset[2] = 0.3);
    state.slip[1] = state.slip[3] = state.fallen[4] = true;
    state.stand_in[5].reading = (lse_estimate){0.3, 0.2};
    for (size_t i = 0; i < prior.count; i++)
        if (prior.belief[i].scale > 0)
            state.hyper[i] = 0.7 * lse_random_normal(&random) - 1;
    double gradient[LSE_LENGTHS + DIMENSIONS + LSE_MOST_SWINGS], unused[COUNT(gradient)];
    assert_true(isfinite(lse_log_posterior(&likelihood, &state, gradient)));
    for (size_t i = 0; i < prior.count; i++) {
        if (prior.belief[i].scale == 0)
            continue;
        state.hyper[i] += 1e-5;
        double above = lse_log_posterior(&likelihood, &state, unused);
        state.hyper[i] -= 2e-5;
        double below = lse_log_posterior(&likelihood, &state, unused);
        state.hyper[i] += 1e-5;
        assert_near(gradient[i], (above - below) / 2e-5, 1e-5 * (1 + fabs(gradient[i])));
    }
    assert_offsets_reach_their_mode(&likelihood, &state, &arena);
    lse_arena_free(&arena);
}

TEST(the_likelihoods_gradient_matches_differences) {
    for (lse_kernel_shape shape = LSE_GAUSSIAN; shape <= LSE_ANY_KERNEL; shape++) {
        lse_assumptions assumed = usual_assumptions();
        assumed.options.kernel = shape;
        assert_gradient_matches(assumed, 40, 0);
        assert_gradient_matches(assumed, 170, 0.3);
        assumed.counts = true;
        assert_gradient_matches(assumed, 30, 0);
        assumed.counts = false;
        assumed.goal = true;
        assert_gradient_matches(assumed, 12, 0);
    }
}

TEST(the_kernels_gradient_at_a_point_matches_differences) {
    lse_arena arena = {0};
    lse_random random = lse_random_new(3, 1);
    lse_points points = random_data(30, &random, &arena).points;
    lse_kernel kernel = {DIMENSIONS, 2, categories, (double[]){3, 0.5, 7}, 0.2, 0};
    for (lse_term_kind kind = LSE_TERM_CONSTANT; kind <= LSE_TERM_GRAIN; kind++)
        kernel.term[kernel.terms++] =
            (lse_term){kind, 0.3 + 0.1 * kind, (lse_kernel_shape)(kind % 4), 1.3};
    double point[] = {0.41, 1, 0.77}, by[30], gradient[DIMENSIONS] = {0}, covariance[2][30];
    for (size_t i = 0; i < 30; i++)
        by[i] = lse_random_normal(&random);
    lse_kernel_gradient_add(&kernel, points, point, by, gradient);
    for (size_t d = 0; d < DIMENSIONS; d += 2) {
        double sum = 0;
        for (size_t side = 0; side < 2; side++) {
            point[d] += side ? -2e-6 : 1e-6;
            lse_kernel_block(&kernel, points, lse_one_point(point), covariance[side], 30);
        }
        point[d] += 1e-6;
        for (size_t i = 0; i < 30; i++)
            sum += by[i] * (covariance[0][i] - covariance[1][i]) / 2e-6;
        assert_near(gradient[d], sum, 1e-6);
    }
    lse_kernel_block(&kernel, lse_one_point(point), lse_one_point(point), by, 1);
    assert_near(by[0], lse_kernel_variance(&kernel), 1e-12);
    lse_arena_free(&arena);
}

TEST(a_stand_in_gives_the_moments_of_the_interval_that_was_seen) {
    const lse_observation seen[] = {{1, 1, INFINITY}, {-2, -INFINITY, -2}, {0.5, 0.25, 0.75}};
    const lse_estimate expected = {0.2, 0.64};
    for (size_t k = 0; k < COUNT(seen); k++) {
        double mass = 0, mean = 0, square = 0;
        for (int i = 0; i < 160000; i++) {
            double x = -8 + (i + 0.5) * 1e-4,
                   density = 1e-4 * exp(lse_estimate_log_density(expected, x));
            if (seen[k].low < x && x < seen[k].high)
                mass += density, mean += density * x, square += density * x * x;
        }
        lse_estimate stand_in =
            lse_observation_stand_in(&seen[k], &(lse_warp){.gain = 1}, expected);
        stand_in.mean += seen[k].value;
        lse_estimate after = lse_combine(expected, stand_in);
        assert_near(lse_observation_log_chance(&seen[k], &(lse_warp){.gain = 1}, expected),
                    log(mass), 1e-6);
        assert_near(after.mean, mean / mass, 1e-6);
        assert_near(after.variance, square / mass - pow(mean / mass, 2), 1e-6);
    }
}

TEST(bundled_dimensions_give_each_ones_distances_and_slopes) {
    enum { D = 14, N = 9, PAIRS = N * (N + 1) / 2 };
    lse_random random = lse_random_new(5, 1);
    bool category[D] = {[5] = true};
    double at[D * N], weight[D], by[PAIRS], squares[PAIRS], by_weight[D] = {0}, total[PAIRS] = {0};
    for (size_t i = 0; i < COUNT(at); i++)
        at[i] = category[i / N] ? (double)(i % 3) : lse_random_uniform(&random);
    for (size_t d = 0; d < D; d++)
        weight[d] = lse_random_uniform(&random);
    lse_kernel kernel = {D, 12, category, weight, 0, 1, {{LSE_TERM_JOINT, 1, LSE_GAUSSIAN, 1}}};
    lse_pairs pairs = {{N, N, at}, {N, N, at}, true, PAIRS};
    lse_separation separation;
    lse_separate(&kernel, &pairs, &separation);
    for (size_t i = 0; i < PAIRS; i++)
        by[i] = lse_random_normal(&random);
    lse_kernel_slopes_add(&kernel, &pairs, &separation, by,
                          &(lse_kernel_slopes){.weight = by_weight});
    for (size_t d = 0; d < D; d++) {
        double slope = 0;
        lse_pairs_squares(&kernel, &pairs, d, squares);
        for (size_t i = 0; i < PAIRS; i++) {
            total[i] += weight[d] * squares[i];
            slope -= 0.5 * by[i] * weight[d] * squares[i] *
                     exp(-0.5 * (separation.design[i] + separation.environment[i]));
        }
        assert_near(by_weight[d], slope, 1e-12);
    }
    for (size_t i = 0; i < PAIRS; i++)
        assert_near(separation.design[i] + separation.environment[i], total[i], 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_likelihoods_gradient_matches_differences),
        cmocka_unit_test(the_kernels_gradient_at_a_point_matches_differences),
        cmocka_unit_test(a_stand_in_gives_the_moments_of_the_interval_that_was_seen),
        cmocka_unit_test(bundled_dimensions_give_each_ones_distances_and_slopes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
