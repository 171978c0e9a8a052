#include "support/support.h"

#include "numeric/normal.h"
#include "numeric/qmc.h"
#include "numeric/random.h"
#include "numeric/summary.h"
#include "numeric/vector.h"

TEST(the_quantile_inverts_the_cdf_far_into_the_tail) {
    for (int i = -350; i <= 40; i++)
        assert_near(lse_normal_quantile(lse_normal_cdf(i / 10.)), i / 10., 1e-10);
    assert_near(lse_normal_quantile(0.975), 1.959963984540054, 1e-14);
}

TEST(a_truncated_quantile_stays_below_its_limit) {
    assert_near(lse_normal_quantile_within(0.5, -INFINITY, 0), lse_normal_quantile(0.25), 1e-14);
    assert_near(lse_normal_quantile_within(0.5, -INFINITY, -25.0001),
                lse_normal_quantile_within(0.5, -INFINITY, -25), 1e-3);
    assert_true(lse_normal_quantile_within(0.5, -INFINITY, -1e3) < -1e3);
    assert_near(lse_normal_cdf(lse_normal_quantile_within(0.25, 1, 2)),
                0.75 * lse_normal_cdf(1) + 0.25 * lse_normal_cdf(2), 1e-14);
}

TEST(the_vector_tail_agrees_with_libm) {
    for (int i = -899; i < 900; i++)
        assert_near(lse_normal_tail(i / 100.) / lse_normal_cdf(-i / 100.), 1, 1e-12);
}

TEST(the_vector_exponential_agrees_with_libm) {
    for (int i = -29000; i < 60000; i += 7)
        assert_near(lse_exp(i / 100.) / exp(i / 100.), 1, 1e-15);
    assert_true(lse_exp(-INFINITY) == 0 && lse_exp(0) == 1);
}

TEST(random_normals_have_unit_variance) {
    lse_random random = lse_random_new(1, 2);
    double sum = 0, squares = 0;
    for (int i = 0; i < 40000; i++) {
        double z = lse_random_normal(&random);
        sum += z, squares += z * z;
    }
    assert_near(sum / 40000, 0, 0.02);
    assert_near(squares / 40000, 1, 0.03);
}

TEST(sobol_points_fill_every_box_once) {
    double x[256], y[256];
    for (size_t dimension = 0; dimension < 1024; dimension += 31) {
        bool seen[256] = {0};
        lse_sobol(5, dimension, 0, 256, x, 1);
        for (size_t i = 0; i < 256; i++)
            seen[(int)(x[i] * 256)] = true;
        assert_null(memchr(seen, 0, sizeof seen));
    }
    bool seen[256] = {0};
    lse_sobol(5, 0, 0, 256, x, 1);
    lse_sobol(5, 1, 0, 256, y, 1);
    for (size_t i = 0; i < 256; i++)
        seen[(int)(x[i] * 16) * 16 + (int)(y[i] * 16)] = true;
    assert_null(memchr(seen, 0, sizeof seen));
}

TEST(a_sobol_sequence_can_be_entered_anywhere) {
    static const size_t dimensions[] = {0, 7, 1023, 1024, 3000};
    for (size_t d = 0; d < COUNT(dimensions); d++) {
        double whole[40], part[10];
        lse_sobol(9, dimensions[d], 0, 40, whole, 1);
        lse_sobol(9, dimensions[d], 30, 10, part, 1);
        assert_memory_equal(whole + 30, part, sizeof part);
    }
}

TEST(a_truncated_normal_has_the_moments_of_its_density) {
    static const double ends[][2] = {{-1, 2}, {3, 3.5}, {-29.9, -29}, {-40.05, -40}, {35, 36}};
    for (size_t c = 0; c < COUNT(ends); c++) {
        double low = ends[c][0], step = (ends[c][1] - low) / 20000, mean, variance;
        lse_summary sum = {0};
        for (int i = 0; i < 20000; i++) {
            double z = low + (i + 0.5) * step;
            lse_summary_add(&sum, z, step * exp(0.5 * (low - z) * (low + z)));
        }
        assert_near(lse_normal_between(low, ends[c][1], &mean, &variance),
                    log(sum.weight / sqrt(2 * M_PI)) - 0.5 * low * low, 1e-6);
        assert_near(mean, sum.mean, 1e-6);
        assert_near(variance, lse_summary_variance(&sum), 2e-6);
    }
    double mean, variance;
    assert_near(lse_normal_between(-INFINITY, INFINITY, &mean, &variance), 0, 0);
    assert_true(isfinite(lse_normal_between(1e9, INFINITY, &mean, &variance)));
    assert_near(mean, 1e9, 1);
    assert_near(variance, 0, 1e-17);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_quantile_inverts_the_cdf_far_into_the_tail),
        cmocka_unit_test(a_truncated_quantile_stays_below_its_limit),
        cmocka_unit_test(the_vector_tail_agrees_with_libm),
        cmocka_unit_test(the_vector_exponential_agrees_with_libm),
        cmocka_unit_test(random_normals_have_unit_variance),
        cmocka_unit_test(sobol_points_fill_every_box_once),
        cmocka_unit_test(a_sobol_sequence_can_be_entered_anywhere),
        cmocka_unit_test(a_truncated_normal_has_the_moments_of_its_density),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
