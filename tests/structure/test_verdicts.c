#include "support/planted.h"

#include "structure/monotone.h"

static double ripples(const double *x, size_t factors, const double t[2]) {
    double sum = 0;
    for (size_t f = 0; f < factors; f++)
        sum += sin(3 * x[f] + (double)f) * x[(f + 1) % factors];
    return sum + 0.3 * t[0];
}

static double plane(const double *x, size_t factors, const double t[2]) {
    (void)x, (void)factors;
    return t[0];
}

static double dished_plane(const double *x, size_t factors, const double t[2]) {
    return t[0] + 0.15 * planted_sphere(x, factors, t);
}

static double hook(const double *x, size_t factors, const double t[2]) {
    (void)x, (void)factors;
    return pow(t[0] + 0.5, 2);
}

TEST(a_function_with_no_structure_is_called_so) {
    planted_function *const functions[] = {planted_sphere, ripples, planted_flat};
    for (size_t i = 0; i < COUNT(functions); i++) {
        planted p = planted_new(7, 300, i);
        planted_measure(&p, functions[i], 0.05);
        const lse_structure *s = planted_find(&p, LSE_METHODS);
        assert_int_equal(s->shape, LSE_NO_STRUCTURE);
        assert_contains(s->verdict, "No such structure");
        assert_false(s->monotone);
        for (size_t f = 0; f < p.factors; f++)
            assert_int_equal(s->factor[f].drives, functions[i] != planted_flat);
        planted_free(&p);
    }
}

TEST(a_short_log_without_structure_never_gets_a_direction) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        planted p = planted_new(7, 20 + seed, seed);
        planted_measure(&p, seed % 2 ? planted_sphere : planted_flat, 0.05);
        assert_false(lse_structure_found(planted_find(&p, LSE_RIDGE)));
        planted_free(&p);
    }
}

TEST(one_wild_reading_is_no_direction) {
    planted p = planted_new(3, 130, 1);
    for (int noisy = 0; noisy < 2; noisy++) {
        planted_measure(&p, planted_flat, noisy * 0.01);
        p.row[5].value = 100;
        const lse_structure *s = planted_find(&p, LSE_METHODS);
        assert_false(lse_structure_found(s));
        assert_contains(s->note[0], noisy ? "The reading 100 is left out" : "One reading, 100,");
    }
    planted_free(&p);
}

static double peak(const double *x, size_t factors, const double t[2]) {
    (void)t;
    double distance = 0;
    for (size_t f = 0; f < factors; f++)
        distance += pow(x[f] - 0.5, 2);
    return exp(-distance);
}

TEST(an_optimisers_crowd_is_no_direction) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        planted p = planted_new(6, 130, seed);
        for (size_t i = 15 * p.factors; i < p.count * p.factors; i++)
            p.x[i] = 0.5 + 0.03 * p.x[i];
        planted_measure(&p, peak, 0);
        const lse_structure *s = planted_find(&p, LSE_METHODS);
        assert_int_equal(s->shape, LSE_TOO_FEW_SAMPLES);
        assert_contains(s->note[s->notes - 1], "crowd");
        planted_free(&p);
    }
}

static void replicate(planted *p, size_t count) {
    for (size_t i = 0; i < count; i++)
        p->row[p->count++] = p->row[i];
}

TEST(replicates_tell_noise_from_other_directions) {
    planted p = planted_new(6, 200, 1);
    planted_measure(&p, plane, 0.1);
    assert_int_equal(planted_find(&p, LSE_OLS)->scatter, LSE_SCATTER_UNKNOWN);
    replicate(&p, 40);
    planted_measure(&p, plane, 0.1);
    const lse_structure *s = planted_find(&p, LSE_METHODS);
    assert_int_equal(s->scatter, LSE_SCATTER_NOISE);
    assert_int_equal(s->noise_source, LSE_NOISE_REPLICATES);
    assert_near(s->noise, 0.1, 0.025);
    assert_int_equal(s->points, 200);
    planted_measure(&p, dished_plane, 0.01);
    s = planted_find(&p, LSE_METHODS);
    assert_int_equal(s->shape, LSE_ONE_DIRECTION);
    assert_int_equal(s->scatter, LSE_SCATTER_DIRECTIONS);
    planted_free(&p);
}

TEST(a_line_of_runs_gives_the_noise) {
    planted p = planted_new(5, 150, 1);
    for (size_t i = 1; i < 40; i++)
        for (size_t f = 0; f < p.factors; f++)
            p.x[i * p.factors + f] = p.x[f] * (1 - 0.04 * (double)i);
    planted_measure(&p, hook, 0.05);
    const lse_structure *s = planted_find(&p, LSE_RIDGE);
    assert_int_equal(s->noise_source, LSE_NOISE_DIFFERENCES);
    assert_near(s->noise, 0.05, 0.02);
    assert_int_equal(s->scatter, LSE_SCATTER_NOISE);
    planted_free(&p);
}

TEST(stated_noise_is_excused_and_few_samples_are_named) {
    planted p = planted_new(5, 90, 2);
    planted_measure(&p, plane, 0.5);
    assert_int_equal(planted_find(&p, LSE_OLS)->shape, LSE_TOO_FEW_SAMPLES);
    for (size_t i = 0; i < p.count; i++)
        p.row[i].sd = 0.5;
    assert_int_equal(planted_find(&p, LSE_OLS)->shape, LSE_ONE_DIRECTION);
    assert_int_equal(p.found->noise_source, LSE_NOISE_STATED);
    planted_free(&p);

    p = planted_new(20, 32, 2);
    planted_measure(&p, plane, 0.2);
    assert_int_equal(planted_find(&p, LSE_OLS)->scatter, LSE_SCATTER_SAMPLES);
    planted_free(&p);
}

TEST(intervals_cover_at_about_their_stated_rate) {
    const lse_method methods[] = {LSE_OLS, LSE_RIDGE};
    for (size_t m = 0; m < COUNT(methods); m++) {
        double covered = 0, total = 0;
        for (uint64_t seed = 0; seed < 40; seed++) {
            planted p = planted_new(6, 80, seed);
            planted_measure(&p, plane, 0.15);
            const lse_structure *s = planted_find(&p, methods[m]);
            total += (double)p.factors;
            for (size_t f = 0; f < p.factors; f++)
                covered += s->factor[f].weight[0].low <= p.v[0][f] &&
                           p.v[0][f] <= s->factor[f].weight[0].high;
            planted_free(&p);
        }
        assert_near(covered / total, 0.95, 0.04);
    }
}

static double rejection_rate(size_t count, double slope, double dip, size_t trials) {
    double y[1000], rejected = 0;
    for (uint64_t seed = 0; seed < trials; seed++) {
        lse_random random = lse_random_new(seed, 1);
        for (size_t i = 0; i < count; i++) {
            double t = (double)i / (double)count;
            y[i] = slope * t - dip * fmax(t - 0.8, 0) + lse_random_normal(&random);
        }
        rejected += lse_monotone_p(y, count, seed) <= LSE_MONOTONE_LEVEL;
    }
    return rejected / (double)trials;
}

TEST(the_monotonicity_test_errs_at_its_stated_rate) {
    assert_near(rejection_rate(40, 0, 0, 600), 0.05, 0.025);
    assert_near(rejection_rate(1000, 0, 0, 150), 0.05, 0.04);
    assert_true(rejection_rate(40, 10, 0, 100) < 0.03);
    assert_true(rejection_rate(100, 30, 70, 30) > 0.9);
}

TEST(corners_are_offered_only_where_the_response_keeps_rising) {
    planted p = planted_new(6, 200, 3);
    p.v[0][2] = 0;
    planted_measure(&p, planted_slope, 0.01);
    const lse_structure *s = planted_find(&p, LSE_METHODS);
    assert_true(s->monotone);
    for (size_t f = 0; f < p.factors; f++) {
        assert_int_equal(s->corner[1].sure[f], f != 2);
        assert_true(f == 2 || s->corner[1].setting[f] == copysign(1, p.v[0][f]));
        assert_true(s->corner[0].setting[f] == -s->corner[1].setting[f]);
    }
    /* The corner runs lie far beyond the others, and must not upset the verdict. */
    for (size_t i = 0; i < 2; i++)
        memcpy(p.x + p.count++ * p.factors, s->corner[i].setting, p.factors * sizeof *p.x);
    planted_measure(&p, planted_slope, 0.01);
    assert_true(planted_find(&p, LSE_METHODS)->monotone);

    planted_measure(&p, hook, 0.01);
    s = planted_find(&p, LSE_METHODS);
    assert_int_equal(s->shape, LSE_ONE_DIRECTION);
    assert_false(s->monotone);
    assert_contains(s->monotone_text, "not monotone");
    planted_free(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_function_with_no_structure_is_called_so),
        cmocka_unit_test(a_short_log_without_structure_never_gets_a_direction),
        cmocka_unit_test(one_wild_reading_is_no_direction),
        cmocka_unit_test(an_optimisers_crowd_is_no_direction),
        cmocka_unit_test(replicates_tell_noise_from_other_directions),
        cmocka_unit_test(a_line_of_runs_gives_the_noise),
        cmocka_unit_test(stated_noise_is_excused_and_few_samples_are_named),
        cmocka_unit_test(intervals_cover_at_about_their_stated_rate),
        cmocka_unit_test(the_monotonicity_test_errs_at_its_stated_rate),
        cmocka_unit_test(corners_are_offered_only_where_the_response_keeps_rising),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
