/* The functions defined here take the place of NLopt's, and act as its other builds do. */
#include "support/support.h"

#include "numeric/climb.h"

#include <dlfcn.h>
#include <nlopt.h>

static int renumbering;
static bool without_luksan;

nlopt_algorithm nlopt_algorithm_from_string(const char *name) {
    __typeof__(nlopt_algorithm_from_string) *real = dlsym(RTLD_NEXT, __func__);
    return real(name) - renumbering;
}

nlopt_opt nlopt_create(nlopt_algorithm algorithm, unsigned n) {
    __typeof__(nlopt_create) *real = dlsym(RTLD_NEXT, __func__);
    assert_int_equal(algorithm, nlopt_algorithm_from_string("LD_LBFGS"));
    return real(algorithm + renumbering, n);
}

nlopt_result nlopt_optimize(nlopt_opt optimizer, double *x, double *value) {
    __typeof__(nlopt_optimize) *real = dlsym(RTLD_NEXT, __func__);
    return without_luksan ? NLOPT_INVALID_ARGS : real(optimizer, x, value);
}

static double dome(void *context, const double *x, double *gradient) {
    (void)context;
    gradient[0] = 2 * (0.3 - x[0]);
    return -pow(x[0] - 0.3, 2);
}

static bool climb(double *x, lse_error *error) {
    lse_objective hill = {dome, NULL, 1, &(double){0}, &(double){1}, 50, 1e-12, NULL};
    return lse_climb(&hill, x, &(double){0}, (lse_job){.error = error});
}

TEST(the_algorithm_is_found_whatever_its_number) {
    for (renumbering = 1; renumbering >= 0; renumbering--) {
        lse_error error;
        double x = 0.9;
        assert_ok(climb(&x, &error), error);
        assert_near(x, 0.3, 1e-6);
    }
    renumbering = 0;
}

TEST(a_build_without_the_algorithm_fails_aloud) {
    lse_error error;
    without_luksan = true;
    assert_false(climb(&(double){0.9}, &error));
    assert_int_equal(error.code, LSE_FAILED);
    assert_contains(error.message, "L-BFGS");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_algorithm_is_found_whatever_its_number),
        cmocka_unit_test(a_build_without_the_algorithm_fails_aloud),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
