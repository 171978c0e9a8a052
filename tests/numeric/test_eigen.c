#include "support/support.h"

#include "numeric/linalg.h"
#include "numeric/random.h"

enum { N = 5 };

/* Of a matrix with these eigenvalues, largest in size first, along random or plain axes. */
static void check_leading(const double values[N], bool turned) {
    lse_random random = lse_random_new(1, 1);
    double axes[N * N], a[N * N] = {0}, copy[N * N], sizes[N], vectors[2 * N], product[N];
    for (size_t i = 0; i < COUNT(axes); i++)
        axes[i] = turned ? lse_random_normal(&random) : i % (N + 1) == 0;
    assert_int_equal(lse_orthonormalize(axes, N, N), N);
    for (size_t k = 0; k < N; k++)
        lse_add_gram(a, values[k], axes + k * N, 1, N);
    lse_mirror(a, N);
    assert_true(lse_eigen_leading(memcpy(copy, a, sizeof a), N, sizes, vectors));
    double rounding = 1e-12 * fabs(values[0]);
    for (size_t k = 0; k < N; k++)
        assert_near(sizes[k], fabs(values[k]), rounding);
    for (size_t k = 0; k < 2; k++) {
        const double *v = vectors + k * N;
        assert_near(lse_dot(v, vectors, N), k == 0, 1e-12);
        assert_near(lse_dot(v, v, N), 1, 1e-12);
        lse_combine_rows(a, N, N, v, product);
        for (size_t i = 0; i < N; i++)
            assert_near(product[i], values[k] * v[i], rounding);
    }
}

TEST(the_leading_eigenvectors_are_found_at_either_end_and_among_equals) {
    static const double spectra[][N] = {{5, 3, -2, 1, 0},
                                        {5, -3, 2, 1, 0},
                                        {-5, 3, 2, 1, 0},
                                        {-5, -3, 2, 1, 0},
                                        {2, 2, 2, 2, 2},
                                        {7, 0, 0, 0, 0},
                                        {3e-30, 2e-30, 1e-30, 0, 0},
                                        {3e30, -2e30, 1e30, 0, 0}};
    for (size_t c = 0; c < 2 * COUNT(spectra); c++)
        check_leading(spectra[c / 2], c % 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_leading_eigenvectors_are_found_at_either_end_and_among_equals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
