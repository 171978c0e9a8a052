/* The set-point, its window, what a study is to find, and predictions. The data is simulated. */
#include "support/simulation.h"

#include "base/arena.h"
#include "numeric/normal.h"

static lse_study *study_of(const char *text) {
    lse_error error;
    lse_study *study = lse_study_parse(text, strlen(text), "answer.yaml", NULL, 0, &error);
    assert_ok(study, error);
    return study;
}

/* The classes of the designs in the window if one factor held just this level: 1 for H, 2 for
 * another. */
static unsigned classes_at(const lse_study *study, const lse_verdict *verdicts,
                           const lse_window *window, size_t factor, size_t level) {
    unsigned found = 0;
    for (size_t d = 0; d < study->designs; d++) {
        bool inside = true;
        for (size_t f = 0; f < study->design_factors; f++) {
            size_t own = lse_cell_level(study, d, f);
            inside = inside && (f == factor ? own == level : window->holds[f][own]);
        }
        found |= !inside ? 0 : verdicts[d].verdict == LSE_RELIABLE ? 1 : 2;
    }
    return found;
}

static void assert_window_is_whole(const lse_study *study, const lse_verdict *verdicts,
                                   const lse_window *window) {
    for (size_t f = 0; f < study->design_factors; f++) {
        const lse_factor *factor = &study->factor[f];
        for (size_t level = 0; level < factor->levels; level++) {
            bool beside = factor->kind == LSE_CATEGORY;
            for (size_t other = 0; other < factor->levels; other++)
                beside |= window->holds[f][other] &&
                          fabs(factor->values[other] - factor->values[level]) == 1;
            unsigned found = classes_at(study, verdicts, window, f, level);
            assert_true(window->holds[f][level] ? found < 2 : !beside || found != 1);
        }
    }
}

TEST(a_window_holds_only_reliable_designs_and_no_side_can_grow) {
    static const char *const designs[] = {
        "[{name: a, values: [3, 1, 2, 0, 4, 5]}, {name: b, values: [0, 1, 2, 3, 4]}, {name: c, "
        "values: [p, q, r]}]",
        "[{name: c, values: [p, q]}, {name: a, from: 0, to: 6, steps: 7}, {name: b, from: 0, to: "
        "6, steps: 7}]\nconstraints: [a + b <= 7]",
        "[{name: a, from: 0, to: 8, steps: 9}, {name: b, from: 0, to: 8, steps: 9}, {name: c, "
        "from: 0, to: 8, steps: 9}]\nconstraints: [a + b + c = 8]"};
    for (size_t kind = 0; kind < COUNT(designs); kind++) {
        lse_study *study = study_of(text_format(
            "design: %s\nresponse: {name: y, above: 0}\nalpha: 0.5\neps: 0\n", designs[kind]));
        size_t largest = 0;
        for (uint64_t seed = 0; seed < 60; seed++) {
            lse_random random = lse_random_new(seed, kind);
            LSE_SCRATCH(arena);
            lse_verdict *design = LSE_TAKE(&arena, lse_verdict, study->designs);
            assert_non_null(design);
            size_t centre = lse_random_below(&random, study->designs);
            double share = 0.6 + 0.4 * lse_random_uniform(&random);
            for (size_t d = 0; d < study->designs; d++)
                design[d].verdict =
                    d == centre || lse_random_uniform(&random) < share ? 'H' : "LU"[d % 2];
            lse_verdicts verdicts = {.counts.reliable = study->designs, .design = design};
            lse_window *window = lse_window_round(study, &verdicts, centre, NULL);
            assert_non_null(window);
            for (size_t f = 0; f < study->design_factors; f++)
                assert_true(window->holds[f][lse_cell_level(study, centre, f)]);
            assert_window_is_whole(study, design, window);
            largest = window->designs > largest ? window->designs : largest;
            lse_window_free(window);
        }
        assert_true(largest > study->designs / 3);
        lse_study_free(study);
    }
}

enum { DESIGNS = 11, CELLS = 33 };

#define STUDY(factor, rest)                                                                        \
    "design: [{name: x, from: 0, to: 10, steps: 11" factor "}]\n"                                  \
    "environment: [{name: w, values: [0, 1, 2]}]\nalpha: 0.8\neps: 0.1\n" rest "\n"
#define BAND "{name: y, between: [2.25, 8.75]}"

/* Inside the band everywhere from x = 3 to 7. */
static double rising(const double *setting) {
    return setting[0] + 0.5 * setting[1];
}

static lse_answer *answer_of(simulation *sim) {
    lse_error error;
    lse_outlook outlooks[DESIGNS];
    sim_fit(sim);
    assert_true(lse_outlooks(sim->model, sim->verdicts, outlooks, NULL, NULL));
    lse_answer *answer = lse_answer_of(sim->model, sim->verdicts, outlooks, NULL, &error);
    assert_ok(answer, error);
    return answer;
}

TEST(the_set_point_has_most_room_and_its_window_has_runs_to_confirm_it) {
    simulation *sim = sim_new(STUDY("", "response: " BAND), rising);
    for (size_t cell = 1; cell < CELLS; cell += 2)
        if (cell != 17)
            sim_measure(sim, cell);
    lse_answer *answer = answer_of(sim);
    assert_string_equal(sim_classes(sim->verdicts), "LLLHHHHHLLL");
    assert_true(answer->reliable && answer->design == 5 && answer->window.designs == 5);
    assert_true(answer->worst.cell == 15 || answer->worst.cell == 17);
    assert_near(answer->worst.margin, 2.75, 0.05);
    assert_true(answer->p_window > 0.9 && answer->p_window <= 1);
    assert_true(answer->confirmations > 0 && answer->scatters == LSE_NONE);
    for (size_t i = 0; i < answer->confirmations; i++) {
        assert_int_equal(lse_model_cell_rows(sim->model, answer->confirmation[i]).readings, 0);
        assert_true(answer->window.holds[0][answer->confirmation[i] / 3]);
    }
    lse_answer_free(answer);
    sim_free(sim);
}

TEST(scatter_that_would_fail_single_parts_is_pointed_out) {
    simulation *sim = sim_new(STUDY(", goal: minimize", "response: {name: y, above: 2.6}"), rising);
    sim->noise = 0.8;
    for (size_t i = 0; i < (size_t)30 * CELLS; i++)
        sim_measure(sim, i % CELLS);
    lse_answer *answer = answer_of(sim);
    assert_true(answer->design == 3 && answer->confirmed && answer->scatters == 0);
    assert_near(answer->scatter, 0.8, 0.1);
    assert_near(answer->goal_value, 3, 0);
    lse_answer_free(answer);
    sim_free(sim);
}

TEST(the_nearest_miss_names_a_limit_and_an_alpha_at_which_it_passes) {
    simulation *sim = sim_new(STUDY("", "response: {name: y, above: 10.25}"), rising);
    sim_spread(sim, CELLS);
    lse_answer *answer = answer_of(sim);
    assert_true(!answer->reliable && answer->design == 10 && !answer->upper);
    assert_near(answer->worst.margin, -0.25, 0.01);
    assert_near(answer->alpha, 0.61, 1e-12); /* F is 2/3 - eps/2 */
    assert_true(answer->limit < 10 && answer->limit > 9.9);
    lse_answer_free(answer);
    sim_free(sim);
}

TEST(a_study_that_is_to_find_one_design_or_the_best_ends_sooner) {
    simulation *one = sim_new(STUDY("", "response: " BAND "\nfind: one"), rising);
    simulation *least = sim_new(STUDY(", goal: minimize", "response: " BAND), rising);
    simulation *most =
        sim_new(STUDY("", "response: {name: y, between: [2.25, 8.75], goal: maximize}"), rising);
    simulation *sims[] = {one, least, most};
    for (size_t i = 0; i < 3; i++) {
        sim_run(sims[i], CELLS, 1);
        assert_true(sims[i]->verdicts->done && sims[i]->count < 18);
    }
    assert_true(one->verdicts->named >= 3 && one->verdicts->named <= 7);
    assert_int_equal(least->verdicts->named, 3);
    assert_int_equal(most->verdicts->named, 7);
    for (size_t i = 0; i < 3; i++)
        sim_free(sims[i]);
}

TEST(designs_between_the_levels_are_judged_and_settings_get_a_chance) {
    simulation *sim = sim_new(STUDY(", tolerance: 0.6", "response: " BAND), rising);
    sim_spread(sim, CELLS);
    sim_fit(sim);
    lse_verdict verdict[3];
    lse_outlook outlook[3];
    assert_true(lse_predict_designs(sim->model, NULL, (double[]){4.5, 5, 1.5}, 3, verdict, outlook,
                                    NULL, NULL));
    assert_true(verdict[0].verdict == 'H' && verdict[1].verdict == 'H' &&
                verdict[2].verdict == 'L');
    assert_near(verdict[1].lower, sim->verdicts->design[5].lower, 0);
    assert_int_equal(outlook[2].worst.cell, 0);
    assert_near(outlook[2].worst.margin, -0.75, 0.02);
    const double settings[][2] = {{2.2, 0.5}, {5, 1}, {8.2, 1.5}, {0.5, 0.5}};
    double chance[4];
    assert_true(lse_predict_passing(sim->model, NULL, *settings, 4, chance, NULL, NULL));
    assert_near(chance[0], lse_normal_cdf(1), 0.02);
    assert_near(chance[1], 1, 0.02);
    assert_near(chance[2], lse_normal_cdf(-1), 0.02);
    assert_near(chance[3], 0, 0.02);
    sim_free(sim);
}

TEST(the_forecast_rises_from_what_is_decided) {
    simulation *sim = sim_new(WAVY_STUDY, wavy);
    lse_forecast forecast[LSE_HORIZONS];
    sim_fit(sim);
    assert_true(lse_forecast_of(sim->model, NULL, forecast, NULL, NULL));
    assert_true(forecast[2].more == 40 && forecast[2].low == 0 && forecast[2].high == 12);
    sim_run(sim, 12, 4);
    assert_true(lse_forecast_of(sim->model, NULL, forecast, NULL, NULL));
    size_t before = 12 - sim->verdicts->counts.undecided;
    for (size_t h = 0; h < LSE_HORIZONS; before = forecast[h++].likely)
        assert_true(forecast[h].low <= forecast[h].likely &&
                    forecast[h].likely <= forecast[h].high && forecast[h].likely >= before);
    sim_run(sim, 32, 4);
    assert_in_range(12 - sim->verdicts->counts.undecided, forecast[1].low, forecast[1].high);
    sim_free(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_window_holds_only_reliable_designs_and_no_side_can_grow),
        cmocka_unit_test(the_set_point_has_most_room_and_its_window_has_runs_to_confirm_it),
        cmocka_unit_test(scatter_that_would_fail_single_parts_is_pointed_out),
        cmocka_unit_test(the_nearest_miss_names_a_limit_and_an_alpha_at_which_it_passes),
        cmocka_unit_test(a_study_that_is_to_find_one_design_or_the_best_ends_sooner),
        cmocka_unit_test(designs_between_the_levels_are_judged_and_settings_get_a_chance),
        cmocka_unit_test(the_forecast_rises_from_what_is_decided),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
