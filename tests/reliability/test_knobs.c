/* What the knobs, the outlook, the check and the advice do under the default model. */
#include "support/simulation.h"

static simulation *half_way(void) {
    simulation *sim = sim_new(WAVY_STUDY, wavy);
    sim->noise = 0.05;
    sim_spread(sim, 28);
    sim_fit(sim);
    assert_in_range(sim->verdicts->counts.undecided, 1, 11);
    return sim;
}

static lse_verdicts *judge_with(simulation *sim, const char *knob, double value) {
    lse_error error;
    lse_knobs knobs = sim->study->knobs;
    assert_ok(lse_knob_set(sim->study, &knobs, knob, value, &error), error);
    assert_true(lse_model_suits(sim->model, &knobs));
    lse_verdicts *verdicts = lse_judge(sim->model, &knobs, &error);
    assert_non_null(verdicts);
    return verdicts;
}

TEST(a_larger_beta_only_widens_the_bounds) {
    static const double betas[] = {0.25, 1, 4, 9, 12, 25, 400};
    simulation *sim = half_way();
    lse_verdicts *last = judge_with(sim, "beta", betas[0]);
    assert_true(last->counts.undecided < sim->verdicts->counts.undecided);
    for (size_t b = 1; b < COUNT(betas); b++) {
        lse_verdicts *next = judge_with(sim, "beta", betas[b]);
        for (size_t i = 0; i < 12; i++)
            assert_true(next->design[i].lower <= last->design[i].lower + 1e-12 &&
                        next->design[i].upper >= last->design[i].upper - 1e-12);
        lse_verdicts_free(last);
        last = next;
    }
    assert_true(last->counts.undecided > sim->verdicts->counts.undecided);
    lse_verdicts_free(last);
    sim_free(sim);
}

TEST(eta_only_lets_designs_into_h_and_ends_a_study) {
    simulation *sim = half_way();
    lse_verdicts *some = judge_with(sim, "eta", 0.3), *all = judge_with(sim, "eta", 50);
    for (size_t i = 0; i < 12; i++)
        assert_true(some->design[i].lower >= sim->verdicts->design[i].lower);
    assert_true(some->counts.reliable > sim->verdicts->counts.reliable);
    assert_int_equal(all->counts.reliable, 12);
    lse_verdicts_free(some);
    lse_verdicts_free(all);
    sim_free(sim);
}

static double with_a_design_on_the_threshold(const double *setting) {
    return setting[0] - 2. / 11;
}

TEST(a_design_on_the_boundary_is_called_stuck_and_the_advised_eta_ends_it) {
    simulation *sim = sim_new(WAVY_STUDY, with_a_design_on_the_threshold);
    for (size_t cell = 0; cell < 72; cell++)
        sim_add(sim, cell, round(1e6 * sim_true_value(sim, cell)) / 1e6);
    sim_run(sim, 200, 6);
    assert_true(sim->count < 100);
    assert_string_equal(sim_classes(sim->verdicts), "LLLLLLUHHHHH");
    lse_advice advice;
    assert_true(lse_advise(sim->model, sim->verdicts, &advice, NULL));
    assert_int_equal(advice.stage, LSE_STUCK_ON_BOUNDARY);
    assert_contains(advice.text, "Raising eta");
    assert_true(advice.eta < 0.01);
    lse_verdicts *verdicts = judge_with(sim, "eta", advice.eta);
    assert_string_equal(sim_classes(verdicts), "LLLLLLHHHHHH");
    lse_verdicts_free(verdicts);
    sim_free(sim);
}

TEST(noise_is_answered_with_replicates) {
    simulation *sim = sim_new(WAVY_STUDY, wavy);
    lse_advice advice;
    size_t next;
    sim->noise = 0.4;
    sim_spread(sim, 72);
    sim_fit(sim);
    assert_true(lse_advise(sim->model, sim->verdicts, &advice, NULL));
    assert_int_equal(advice.stage, LSE_STUCK_ON_NOISE);
    assert_int_equal(sim_suggest(sim, (lse_request){0}, &next), 1);
    sim_free(sim);
}

TEST(zeta_costs_at_most_zeta_a_design) {
    simulation *sim = half_way();
    double exact[72], rough[72], largest = 0;
    lse_knobs knobs = sim->study->knobs;
    knobs.zeta = 0;
    assert_true(lse_acquisition_map(sim->model, &knobs, exact, NULL, NULL));
    knobs.zeta = 0.02;
    assert_true(lse_acquisition_map(sim->model, &knobs, rough, NULL, NULL));
    for (size_t cell = 0; cell < 72; cell++) {
        assert_true(rough[cell] <= exact[cell] + 1e-12);
        largest = fmax(largest, exact[cell] - rough[cell]);
    }
    assert_true(largest > 0 && largest <= 0.02 * (double)sim->verdicts->counts.undecided);
    sim_free(sim);
}

TEST(a_reliable_design_stays_so_up_to_its_eps_margin) {
    static const char *const scatters[] = {"measurement", "product"};
    for (size_t s = 0; s < COUNT(scatters); s++) {
        simulation *sim = sim_new(
            text_format(WAVY_GRID "response: {name: f, above: 0, scatter: %s}", scatters[s]), wavy);
        size_t checked = 0;
        sim->noise = 0.1;
        sim_spread(sim, 50);
        sim_fit(sim);
        for (size_t i = 0; i < 12; i++) {
            double margin = sim->verdicts->design[i].eps_margin;
            if (!(margin > 1e-3 && margin < 1.99))
                continue;
            lse_verdicts *within = judge_with(sim, "eps", margin - 1e-6);
            lse_verdicts *past = judge_with(sim, "eps", margin + 1e-6);
            assert_int_equal(within->design[i].verdict, 'H');
            assert_int_not_equal(past->design[i].verdict, 'H');
            lse_verdicts_free(within);
            lse_verdicts_free(past);
            checked++;
        }
        assert_true(checked > 0);
        sim_free(sim);
    }
}

TEST(another_threshold_needs_another_fit) {
    simulation *sim = half_way();
    lse_error error;
    lse_knobs knobs = sim->study->knobs;
    knobs.limit->h = 0.5;
    assert_false(lse_model_suits(sim->model, &knobs));
    assert_null(lse_judge(sim->model, &knobs, &error));
    assert_contains(error.message, "threshold");
    sim_free(sim);
}

TEST(the_outlook_guesses_well_and_ranks_the_reliable_designs) {
    for (size_t m = 0; m < 2; m++) {
        simulation *sim = sim_new(m ? WAVY_STUDY "model: {fit: false}" : WAVY_STUDY, wavy);
        lse_outlook outlook[12];
        size_t right = 0;
        sim_spread(sim, 36);
        sim_fit(sim);
        assert_true(lse_outlooks(sim->model, sim->verdicts, outlook, NULL, NULL));
        for (size_t i = 0; i < 12; i++) {
            lse_verdict v = sim->verdicts->design[i];
            right += (outlook[i].p_reliable > 0.5) == (sim_true_chance(sim, i) > 0.4);
            assert_true(v.verdict != 'H' || outlook[i].p_reliable > 0.95);
            assert_true(v.verdict != 'L' || outlook[i].p_reliable < 0.05);
            assert_true((outlook[i].rank > 0) == (v.verdict == 'H'));
            for (size_t j = 0; j < 12; j++)
                if (outlook[i].rank && outlook[j].rank > outlook[i].rank)
                    assert_true(v.eps_margin >= sim->verdicts->design[j].eps_margin - 1e-9);
        }
        assert_true(right >= 11);
        assert_int_equal(outlook[8].rank <= 2, 1);
        /* 0.15 of mass moves from the best environment to the worst. */
        double mean = 0, best = -INFINITY, worst = INFINITY;
        for (size_t cell = 48; cell < 54; cell++) {
            double f = lse_model_cell(sim->model, cell, 4).mean;
            mean += f / 6, best = fmax(best, f), worst = fmin(worst, f);
        }
        assert_near(outlook[8].worst_mean, mean - 0.15 * (best - worst), 1e-12);
        sim_free(sim);
    }
}

static double in_megapascals(const double *setting) {
    return 22 + 3 * wavy(setting);
}

TEST(the_check_passes_a_clean_log_and_points_at_a_mistyped_reading) {
    simulation *sim =
        sim_new(WAVY_GRID "response: {name: f, unit: MPa, above: 22}", in_megapascals);
    sim->noise = 0.3;
    sim_spread(sim, 50);
    sim_fit(sim);
    lse_check *check = lse_model_check(sim->model, NULL);
    assert_non_null(check);
    assert_true(check->sound && check->suspects == 0 && check->predicted >= 44);
    assert_contains(check->summary, "of 50 readings, noise up to 0.");
    lse_check_free(check);

    lse_row typed = sim->row[17];
    assert_false(lse_model_doubts(sim->model, &typed));
    typed.value *= 10;
    assert_true(lse_model_doubts(sim->model, &typed));

    static const double mistakes[] = {200, 9, -9};
    for (size_t i = 0; i < COUNT(mistakes); i++) {
        sim->row[17].value = typed.value / 10 + mistakes[i];
        sim_fit(sim);
        check = lse_model_check(sim->model, NULL);
        assert_non_null(check);
        assert_true(!check->sound && check->residual[0].suspect);
        assert_int_equal(check->residual[0].row, 17);
        assert_contains(check->advice, "typing error");
        assert_int_equal(sim_wrong(sim), 0);
        lse_check_free(check);
    }
    sim_free(sim);
}

TEST(replicates_pin_the_noise_down) {
    simulation *sim =
        sim_new(WAVY_GRID "response: {name: f, unit: MPa, above: 22}", in_megapascals);
    sim->noise = 0.3;
    sim_spread(sim, 30);
    sim_spread(sim, 30);
    sim_fit(sim);
    lse_check *check = lse_model_check(sim->model, NULL);
    assert_non_null(check);
    assert_contains(check->summary, "noise about 0.");
    assert_near(check->noise, 0.3, 0.1);
    lse_check_free(check);
    sim_free(sim);
}

TEST(the_check_warns_of_a_fixed_model_in_the_wrong_units) {
    simulation *sim =
        sim_new(WAVY_GRID "response: {name: f, above: 22}\nmodel: {fit: false}", in_megapascals);
    sim_spread(sim, 12);
    sim_fit(sim);
    lse_check *check = lse_model_check(sim->model, NULL);
    assert_non_null(check);
    assert_false(check->sound);
    assert_contains(check->advice, "fit: false");
    lse_check_free(check);
    sim_free(sim);
}

TEST(earlier_counts_are_those_that_were_shown_then) {
    simulation *sim = half_way();
    lse_counts then = sim->verdicts->counts, recalled;
    sim_spread(sim, 10);
    sim_fit(sim);
    assert_true(
        lse_counts_after(sim->study, lse_model_rows(sim->model), NULL, 28, &recalled, NULL, NULL));
    assert_memory_equal(&then, &recalled, sizeof then);
    sim_free(sim);
}

static bool stop_at(void *context, const char *stage, double done) {
    assert_true(*stage && done >= 0 && done <= 1);
    return (*(int *)context)-- > 0;
}

TEST(a_fit_can_be_cancelled) {
    simulation *sim = half_way();
    lse_error error;
    int reports = 1;
    assert_null(lse_model_fit(sim->study, lse_model_rows(sim->model), NULL,
                              &(lse_progress){stop_at, &reports}, &error));
    assert_int_equal(error.code, LSE_CANCELLED);
    sim_free(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_larger_beta_only_widens_the_bounds),
        cmocka_unit_test(eta_only_lets_designs_into_h_and_ends_a_study),
        cmocka_unit_test(a_design_on_the_boundary_is_called_stuck_and_the_advised_eta_ends_it),
        cmocka_unit_test(noise_is_answered_with_replicates),
        cmocka_unit_test(zeta_costs_at_most_zeta_a_design),
        cmocka_unit_test(a_reliable_design_stays_so_up_to_its_eps_margin),
        cmocka_unit_test(another_threshold_needs_another_fit),
        cmocka_unit_test(the_outlook_guesses_well_and_ranks_the_reliable_designs),
        cmocka_unit_test(the_check_passes_a_clean_log_and_points_at_a_mistyped_reading),
        cmocka_unit_test(replicates_pin_the_noise_down),
        cmocka_unit_test(the_check_warns_of_a_fixed_model_in_the_wrong_units),
        cmocka_unit_test(earlier_counts_are_those_that_were_shown_then),
        cmocka_unit_test(a_fit_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
