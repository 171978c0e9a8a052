/* The order of a batch, and stays with the learned model. All readings are simulated. */
#include "numeric/random.h"
#include "support/support.h"

static lse_study *parsed(const char *text) {
    lse_error error;
    lse_study *study = lse_study_parse(text, strlen(text), "s.yaml", NULL, 0, &error);
    assert_ok(study, error);
    return study;
}

static const char three_slow[] =
    "design:\n- {name: a, from: 1, to: 4, steps: 4, change_cost: 7}\n"
    "- {name: b, from: 1, to: 4, steps: 4, change_cost: 5}\n"
    "- {name: c, from: 1, to: 4, steps: 4, change_cost: 3}\nresponse: {name: f, goal: minimize}\n";

static double least_by_trial(const lse_study *study, const double *before, double (*setting)[3],
                             size_t count, unsigned used) {
    double least = INFINITY;
    for (size_t i = 0; i < count; i++)
        if (!(used >> i & 1))
            least =
                fmin(least, lse_run_cost(study, before, setting[i]) +
                                least_by_trial(study, setting[i], setting, count, used | 1U << i));
    return isinf(least) ? 0 : least;
}

TEST(no_order_is_cheaper) {
    enum { RUNS = 7 };
    lse_study *study = parsed(three_slow);
    for (uint64_t seed = 0; seed < 20; seed++) {
        lse_random random = lse_random_new(seed, 0);
        double setting[RUNS + 1][3], cost = 0;
        lse_suggestion runs[RUNS];
        for (size_t i = 0; i <= RUNS; i++)
            for (size_t f = 0; f < 3; f++)
                setting[i][f] = 1 + (double)lse_random_below(&random, 3);
        for (size_t i = 0; i < RUNS; i++)
            runs[i] = (lse_suggestion){.setting = setting[i], .cell = i};
        const double *before = seed % 2 ? setting[RUNS] : NULL;
        assert_true(lse_runs_arrange(study, before, runs, RUNS, &cost, NULL));
        assert_near(cost, least_by_trial(study, before, setting, RUNS, 0), 0);
        unsigned seen = 0;
        for (size_t i = 0; i < RUNS; i++)
            seen |= 1U << runs[i].cell;
        assert_int_equal(seen, (1U << RUNS) - 1);
    }
    lse_study_free(study);
}

TEST(many_stops_change_one_factor_at_a_time) {
    lse_study *study = parsed(three_slow);
    double setting[64][3], cost = 0;
    lse_suggestion runs[64];
    for (size_t i = 0; i < 64; i++) {
        lse_cell_setting(study, i * 27 % 64, setting[i]);
        runs[i] = (lse_suggestion){.setting = setting[i]};
    }
    assert_true(lse_runs_arrange(study, setting[5], runs, 64, &cost, NULL));
    assert_near(cost, 64 + 3 * 7 + 12 * 5 + 48 * 3, 0);
    lse_study_free(study);
}

static lse_plan *plan_for(const lse_study *study, const lse_row *row, size_t count) {
    lse_error error;
    lse_rows *rows = lse_rows_new(study, row, count, NULL);
    lse_model *model = lse_model_fit(study, rows, NULL, NULL, &error);
    assert_ok(model, error);
    lse_plan *plan = lse_suggest(model, NULL, &(lse_request){.count = 6}, NULL, &error);
    assert_ok(plan, error);
    assert_int_equal(plan->count, 6);
    lse_model_free(model);
    lse_rows_free(rows);
    return plan;
}

static lse_study *chamber(double run, double change) {
    return parsed(text_format("design: [{name: x, from: 0, to: 1, steps: 16}]\n"
                              "environment: [{name: w, values: [0, 1, 2], change_cost: %g}]\n"
                              "response: {name: f, above: 0}\nalpha: 0.9\neps: 0.1\ncost: %g\n",
                              change, run));
}

TEST(stays_depend_on_the_ratio_of_costs_and_on_the_last_row_alone) {
    enum { ROWS = 9 };
    lse_study *blind = chamber(1, 0), *hours = chamber(1, 20), *minutes = chamber(60, 1200);
    double setting[ROWS][2];
    lse_row row[ROWS], turned[ROWS];
    for (size_t i = 0; i < ROWS; i++) {
        lse_cell_setting(hours, i * 7 % 16 * 3 + i % 3, setting[i]);
        row[i] = (lse_row){.setting = setting[i],
                           .value = sin(9 * setting[i][0] + 2 * setting[i][1]) + 0.4};
        turned[i + 1 < ROWS ? ROWS - 2 - i : i] = row[i];
    }
    lse_plan *anywhere = plan_for(blind, row, ROWS), *one = plan_for(hours, row, ROWS),
             *other = plan_for(minutes, turned, ROWS);
    double blind_cost = 0;
    const double *before = setting[ROWS - 1];
    for (size_t i = 0; i < 6; before = anywhere->suggestion[i++].setting) {
        blind_cost += lse_run_cost(hours, before, anywhere->suggestion[i].setting);
        assert_int_equal(one->suggestion[i].cell, other->suggestion[i].cell);
    }
    assert_true(one->cost < blind_cost / 2);
    assert_true(one->stay > 1);
    assert_near(other->cost, 60 * one->cost, 0);
    lse_plan_free(anywhere), lse_plan_free(one), lse_plan_free(other);
    lse_study_free(blind), lse_study_free(hours), lse_study_free(minutes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_order_is_cheaper),
        cmocka_unit_test(many_stops_change_one_factor_at_a_time),
        cmocka_unit_test(stays_depend_on_the_ratio_of_costs_and_on_the_last_row_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
