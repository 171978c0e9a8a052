/* Verdicts by joint draws, and the pivots behind `settle`, against sorting every draw. */
#include "support/support.h"

#include "numeric/normal.h"
#include "numeric/random.h"
#include "reliability/draws_of_f.h"
#include "reliability/falls.h"
#include "reliability/pivots.h"

enum { CELLS = 7, DRAWS = 256 };

typedef struct {
    float draw[CELLS * DRAWS];
    double noise[DRAWS], weights[CELLS];
    uint8_t known[CELLS];
    uint64_t fallen[CELLS * DRAWS / 64];
    lse_draws posterior;
    lse_criterion criterion;
    lse_outcome outcome[CELLS];
    double miss[CELLS * DRAWS], sd[CELLS];
} design;

static void make_design(design *d, uint64_t seed) {
    lse_random random = lse_random_new(seed, 0);
    double total = 0, level = lse_random_normal(&random), eta = seed % 3 ? 0 : 0.2;
    for (size_t j = 0; j < CELLS; j++) {
        double mean = level + lse_random_normal(&random), sd = 0.6 * lse_random_uniform(&random);
        total += d->weights[j] = j == seed % 11 ? 0 : lse_random_uniform(&random);
        d->sd[j] = sd;
        d->known[j] = j == seed % 23 ? LSE_FAILS : 0;
        for (size_t k = 0; k < DRAWS; k++) {
            d->draw[j * DRAWS + k] = (float)(mean + sd * lse_random_normal(&random));
            d->noise[k] = 0.3;
        }
    }
    for (size_t j = 0; j < CELLS; j++)
        d->weights[j] /= total;
    double high = seed % 2 ? INFINITY : 1.5;
    d->posterior = (lse_draws){
        1, CELLS, .warp.gain = 1, .sd = d->sd, .draws = DRAWS, .draw = d->draw, .noise = d->noise};
    d->criterion = (lse_criterion){
        1,
        CELLS,
        DRAWS,
        d->weights,
        .fallen = memset(d->fallen, 0, sizeof d->fallen),
        .eps = 0.4 * lse_random_uniform(&random),
        .alpha = lse_random_uniform(&random),
        .beta = 4,
        .count = 1,
        .requirement = {
            {0, &d->posterior, d->known, {-0.5, high}, {-0.5 - eta, high + eta}, seed % 5 == 0}}};
}

static int rising(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void sorted_chances(const design *d, lse_limits limits, double chances[DRAWS]) {
    for (size_t k = 0; k < DRAWS; k++) {
        lse_outcome outcomes[CELLS];
        for (size_t j = 0; j < CELLS; j++) {
            double f = d->draw[j * DRAWS + k], cost = f > limits.low && f < limits.high;
            if (d->criterion.requirement->parts)
                cost = lse_normal_cdf((limits.high - f) / 0.3) -
                       lse_normal_cdf((limits.low - f) / 0.3);
            outcomes[j] = (lse_outcome){d->known[j] ? 0 : cost, d->weights[j]};
        }
        chances[k] = lse_worst_mean(outcomes, CELLS, d->criterion.eps);
    }
    qsort(chances, DRAWS, sizeof *chances, rising);
}

static double share_above(const double chances[DRAWS], double alpha) {
    double count = 0;
    for (size_t k = 0; k < DRAWS; k++)
        count += lse_exceeds(chances[k], alpha);
    return count / DRAWS;
}

TEST(the_bounds_are_quantiles_of_f_over_the_draws) {
    size_t seen[128] = {0};
    for (uint64_t seed = 0; seed < 150; seed++) {
        design d;
        make_design(&d, seed);
        double lenient[DRAWS], strict[DRAWS];
        uint8_t passing[CELLS];
        lse_design_room room = {d.outcome, d.miss};
        sorted_chances(&d, d.criterion.requirement->lenient, lenient);
        sorted_chances(&d, d.criterion.requirement->strict, strict);
        lse_verdict v = lse_judge_design(&d.criterion, 0, passing, room);
        /* Two deviations leave out 2.3% of 256 draws, which is five. */
        assert_near(v.lower, lenient[5], 1e-12);
        assert_near(v.upper, fmax(lenient[5], strict[DRAWS - 6]), 1e-12);
        uint64_t failing[DRAWS / 64];
        size_t failures = lse_failing_draws(&d.criterion, LSE_AS_STATED, 0, room, failing);
        assert_near(1 - (double)failures / DRAWS, share_above(strict, d.criterion.alpha), 0);
        seen[v.verdict]++;
    }
    assert_true(seen['H'] > 10 && seen['L'] > 10 && seen['U'] > 10);
}

TEST(the_cell_that_decides_a_design_is_its_pivot) {
    for (uint64_t seed = 0; seed < 150; seed++) {
        design d;
        make_design(&d, 2 * seed + 1);
        d.criterion.requirement->parts = false;
        /* Cells that keep their order: the first is the best. */
        size_t expected = 0;
        double mass = 0;
        for (size_t j = 0; j < CELLS; j++) {
            d.known[j] = 0;
            for (size_t k = 0; k < DRAWS; k++)
                d.draw[j * DRAWS + k] = 0.01F * d.draw[j * DRAWS + k] - (float)j;
            mass += d.weights[j];
            expected +=
                j + 1 < CELLS &&
                !lse_exceeds(lse_worst_chance(mass, false, d.criterion.eps), d.criterion.alpha);
        }
        LSE_SCRATCH(arena);
        lse_pivots pivots;
        assert_true(lse_find_pivots(&pivots, &d.criterion, (size_t[]){0}, 1, &arena));
        assert_int_equal(pivots.first[1], 1);
        assert_int_equal(pivots.point[0], expected);
        assert_near(pivots.weight[0], 1, 1e-12);
    }
}

TEST(a_test_for_a_cliff_is_worth_something_only_where_it_would_fail_the_design) {
    design d;
    make_design(&d, 1);
    d.criterion.alpha = 0.99;
    d.criterion.eps = 0.1;
    d.criterion.requirement[0] =
        (lse_requirement){0, &d.posterior, memset(d.known, 0, CELLS), {0, INFINITY}, {0, INFINITY}};
    for (size_t i = 0; i < COUNT(d.draw); i++)
        d.draw[i] = 1;
    /* Cell 2 drops in five draws, and cell 4 jumps up in five others. */
    for (size_t k = 0; k < 5; k++) {
        d.draw[2 * DRAWS + k] = -1;
        d.fallen[2 * DRAWS / 64] |= 1U << k;
        d.fallen[4 * DRAWS / 64 + 1] |= 1U << k;
    }
    LSE_SCRATCH(arena);
    lse_falls falls;
    lse_design_room room = {d.outcome, d.miss};
    double values[3] = {0}, after = 0;
    assert_true(lse_falls_init(&falls, &d.criterion, (size_t[]){0}, 1, &arena));
    assert_near(falls.chance[0], 1 - 5.5 / (DRAWS + 1), 1e-12);
    assert_true(falls.smooth[0] < 0.1);
    lse_falls_add_values(&falls, (size_t[]){2, 4, 5}, 3, 0, values);
    assert_true(values[0] > 0.1 && values[1] == 0 && values[2] == 0);
    assert_int_equal(lse_exposed_cell(&d.criterion, 0, room), 2);
    d.known[2] = LSE_UNSEEN;
    assert_int_equal(lse_exposed_cell(&d.criterion, 0, room), 4);
    lse_falls_assume(&falls, 2);
    lse_falls_add_values(&falls, (size_t[]){2}, 1, 0, &after);
    assert_true(after == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bounds_are_quantiles_of_f_over_the_draws),
        cmocka_unit_test(the_cell_that_decides_a_design_is_its_pivot),
        cmocka_unit_test(a_test_for_a_cliff_is_worth_something_only_where_it_would_fail_the_design),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
