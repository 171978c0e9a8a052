#include "support/support.h"

#include "numeric/linalg.h"
#include "numeric/polytope.h"
#include "numeric/random.h"

enum { MOST = 8 };

/* Round a point that it holds, with equalities and repeated rows among its sides. */
static void draw_polytope(lse_polytope *p, const double *inside, lse_random *random) {
    size_t n = p->dimensions;
    for (size_t d = 0; d < n; d++)
        p->side[d] = (lse_polytope_side){0, 1, 1e-11};
    for (size_t k = 0; k < p->rows; k++) {
        bool repeats = k && !lse_random_below(random, 4);
        for (size_t d = 0; d < n; d++)
            p->weight[k * n + d] =
                repeats ? -2 * p->weight[d] : (double)lse_random_below(random, 5) - 2;
        double at = lse_polytope_measure(p, n + k, inside);
        p->side[n + k] =
            lse_random_below(random, 4)
                ? (lse_polytope_side){-INFINITY, at + lse_random_uniform(random) / 4, 1e-10}
                : (lse_polytope_side){at, at, 1e-10};
    }
}

/* x is the nearest point to `from` if no other point of the polytope lies at an acute angle. */
TEST(the_projection_is_inside_and_nearest) {
    for (uint64_t seed = 0; seed < 500; seed++) {
        LSE_SCRATCH(arena);
        lse_random random = lse_random_new(seed, 0);
        lse_polytope p;
        size_t n = 1 + seed % MOST;
        double inside[MOST], scale[MOST], from[5][MOST], x[5][MOST];
        for (size_t d = 0; d < n; d++) {
            inside[d] = lse_random_uniform(&random);
            scale[d] = lse_random_below(&random, 6) ? exp(lse_random_normal(&random)) : 0;
        }
        assert_true(lse_polytope_reserve(&p, n, lse_random_below(&random, 7), &arena));
        draw_polytope(&p, inside, &random);
        for (size_t i = 0; i < COUNT(x); i++) {
            for (size_t d = 0; d < n; d++)
                x[i][d] = from[i][d] = inside[d] + 2 * scale[d] * lse_random_normal(&random);
            assert_true(lse_polytope_project(&p, scale, x[i]));
            for (size_t side = 0; side < n + p.rows; side++) {
                double at = lse_polytope_measure(&p, side, x[i]);
                assert_true(at >= p.side[side].low - 1e-9 && at <= p.side[side].high + 1e-9);
            }
            for (size_t j = 0; j <= i; j++) {
                const double *other = j < i ? x[j] : inside;
                double angle = 0;
                for (size_t d = 0; d < n; d++)
                    if (scale[d] > 0)
                        angle += (from[i][d] - x[i][d]) * (other[d] - x[i][d]) / pow(scale[d], 2);
                assert_true(angle < 1e-7);
            }
        }
    }
}

TEST(an_empty_polytope_is_known) {
    LSE_SCRATCH(arena);
    lse_polytope p;
    assert_true(lse_polytope_reserve(&p, 2, 2, &arena));
    memcpy(p.weight, (double[]){1, 1, 1, -1}, 4 * sizeof(double));
    p.side[0] = p.side[1] = (lse_polytope_side){0, 1, 1e-11};
    p.side[2] = (lse_polytope_side){1.5, INFINITY, 1e-10};
    p.side[3] = (lse_polytope_side){0.5, INFINITY, 1e-10};
    assert_true(lse_polytope_project(&p, (double[]){1, 1}, (double[]){0, 0}));
    assert_false(lse_polytope_project(&p, (double[]){1, 0}, (double[]){0, 0}));
    p.side[3].low = 0.5001;
    assert_false(lse_polytope_project(&p, (double[]){1, 1}, (double[]){0, 0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_projection_is_inside_and_nearest),
        cmocka_unit_test(an_empty_polytope_is_known),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
