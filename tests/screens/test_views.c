/* What each view and panel shows. */
#include "screens/oven.h"

#define MIXES                                                                                        \
    "design:\n"                                                                                      \
    "  - {name: heat, values: [1, 2, 3]}\n"                                                          \
    "  - {name: resin, values: [\"a very long \\e[2J name of an epoxy resin, batch 17\", 樹脂]}\n" \
    "environment: [{name: damp, values: [1, 2]}]\n" OVEN_REST

/* The counts as `status` gives them, in the header's words. */
static const char *counts_of(bench at, const char *override) {
    json_t *counts = json_object_get(
        expect_json(LEVELSET("status", at.study, "--json", "--set", override)), "counts");
    return counts_text(number_at(counts, "H"), number_at(counts, "L"), number_at(counts, "U"));
}

TEST(the_grid_has_numbers_marks_classes_and_layers) {
    bench at = bench_open(OVEN, OVEN_ROWS);
    const char *screen = tmux_settle(counts_of(at, "eps=0.1"));
    assert_int_equal(count_of(screen, "•"), 12 + 1);
    assert_int_equal(count_of(screen, "-1.00•"), 4);
    assert_contains(line_after(screen, "-1.00•"), " L ");
    assert_contains(line_after(screen, " 1.00•"), " H ");
    assert_contains(press("l", "doubt (sd)"), "0.01•");
    assert_contains(press("l", "surely"), "?");
    press("l", "acquisition 0");
}

TEST(long_names_give_way_to_the_bounds_and_stay_beside_their_values) {
    bench_open("design:\n  - {name: salt_molality, values: [1, 2]}\n"
               "  - {name: solvent_share, values: [1, 2]}\n"
               "environment: [{name: temperature_of_the_chamber_wall, from: 1, to: 10, steps: 10, "
               "unit: kelvin}]\n" OVEN_REST,
               "salt_molality,solvent_share,temperature_of_the_chamber_wall,grip\n1,1,1,9\n");
    enter(":at temperature_of_the_chamber_wall=10", "wall 10 kelvin");
    assert_contains(line_after(tmux_settle("9.0!"), "9.0!"), "╋");
    /* The heading, the prompt, and the note that the fixed model finds the reading suspect. */
    assert_int_equal(count_of(tmux_settle("suspect"), "solvent_share"), 3);
}

TEST(a_decimal_gives_way_to_the_bounds) {
    bench_open(read_file("tests/cases/example/study.yaml"),
               read_file("tests/cases/example/study.measurements.csv"));
    assert_contains(line_after(tmux_settle("12 measured"), " 1.0•"), "╋");
}

TEST(of_too_many_factors_the_lists_show_those_in_which_neighbours_differ) {
    const char *study = "design:\n";
    for (int i = 1; i <= 8; i++)
        study = text_format("%s  - {name: f%d, values: [%d.125, %d.875]}\n", study, i, i, i);
    bench_open(text_format("%s%s", study, OVEN_REST), NULL);
    KEYS("Home");
    assert_contains(press("Down", "At: f1 1.125"), "7.875 8.125");
    assert_contains(press("B", "P(reliable)"), "7.875 8.125");
}

TEST(a_fifty_by_fifty_study_fits_as_an_overview) {
    bench at = bench_new(read_file("tests/cases/speed/study.yaml"),
                         read_file("tests/cases/speed/study.measurements.csv"));
    tmux_open(at.folder, "");
    const char *screen = press("End", "x 2,");
    assert_contains(screen, "\n -2 ");
    assert_contains(screen, "▀");
    assert_null(strstr(screen, "┊"));
    screen = press("z", "Numbers in every cell");
    assert_null(strstr(screen, "\n -2 "));
    assert_contains(screen, "┊");
}

TEST(the_overview_hides_no_failing_cell) {
    bench_open("design: [{name: heat, values: [1, 1.000001]}]\n"
               "environment: [{name: damp, from: 0, to: 1999, steps: 2000}]\n"
               "response: {name: grip, above: 0}\nalpha: 0.6\neps: 0.1\n"
               "model: {fit: false, scale: 0.01, mean: 5}\n",
               "heat,damp,grip,status\n1,0,5,\n1,1001,,failed\n1,1502,-1,\n");
    KEYS("G");
    const char *screen = press("l", "Doubt:");
    assert_int_equal(count_of(screen, "×"), 1 + 1);
    /* One of the two readings is suspect, once the check is done. */
    screen = tmux_settle("! suspect");
    assert_int_equal(count_of(screen, "•") + count_of(screen, "!"), 2 + 2);
    /* The second design shares the first one's failing cell, with no mark to cover its sign. */
    assert_contains(press("l", "surely"), "++-++");
}

TEST(bounds_rank_sort_and_filter) {
    bench_open(OVEN, OVEN_ROWS);
    KEYS("End", "B");
    const char *screen = tmux_settle(">99%");
    assert_contains(line_after(screen, " 6   H "), "1      any");
    assert_contains(line_after(screen, " 3   H "), "0.30");
    assert_contains(line_after(screen, " 1   L "), "<1%");
    screen = press("o", "best first");
    assert_true(strstr(screen, " 6   H ") < strstr(screen, " 1   L "));
    screen = press("c", "only H");
    assert_null(strstr(screen, "   L "));
    assert_contains(screen, "heat 6 °C");
}

TEST(the_window_maps_two_factors_and_shows_their_words_as_text) {
    bench_open(MIXES, "heat,resin,damp,grip\n3,樹脂,1,1\n3,樹脂,2,1\n");
    const char *screen = press("W", "x across");
    assert_contains(screen, "batch 17");
    assert_contains(line_after(screen, " 樹脂 "), " reliable");
    KEYS("Right", "Right", "Down");
    assert_contains(tmux_settle("heat 3, resin 樹脂"), "[reliable]");
}

TEST(a_tile_that_gathers_designs_is_h_only_if_all_of_them_are) {
    bench_open("design: [{name: heat, values: [1, 2]}, {name: resin, values: [soft, hard]},\n"
               "         {name: mix, values: [p, q]}]\n" OVEN_REST,
               "heat,resin,mix,grip\n2,soft,p,1\n2,soft,q,1\n2,hard,p,1\n2,hard,q,-1\n");
    assert_contains(line_after(enter(":at heat=1 mix=p\r:view window", "mix q"), " hard "),
                    " reliable");
    const char *screen = press("a", "+ some reliable, not all");
    assert_contains(line_after(screen, " soft "), " reliable");
    assert_contains(line_after(screen, " hard "), "+");
    assert_null(strstr(line_after(screen, " hard "), " reliable"));
}

TEST(one_design_says_what_its_verdict_rests_on) {
    bench_open(OVEN, OVEN_ROWS);
    const char *screen = enter(":at heat=3\r:view design", "It stays reliable up to eps 0.300.");
    assert_int_equal(count_of(screen, "●"), 4 + 1);
    assert_int_equal(count_of(screen, " + "), 3);
    press("Home", "It fails in every environment");
    press("Down", "doubt in every environment");
}

TEST(a_class_that_needs_explaining_has_a_star_and_its_reason) {
    bench_open(OVEN, "heat,damp,grip,status\n6,1,1,\n6,2,1,\n1,1,,failed\n1,2,,failed\n");
    const char *reason = "L*: rests on runs that gave no reading.";
    assert_int_equal(count_of(enter(":at heat=6", reason), "L*"), 2);
    assert_int_equal(count_of(enter(":at heat=1", reason), "L*"), 2);
    assert_contains(press("B", reason), " 1   L*");
    press("D", "Unreliable (rests on runs that gave no reading): F(x)");
}

TEST(progress_is_worked_out_again_after_reopening) {
    bench at = bench_new(OVEN, OVEN_ROWS);
    tmux_open(at.folder, "--theme mono");
    const char *screen = press("P", "measurements");
    /* All are undecided at first; L comes with the first readings, and H with later ones. */
    assert_contains(screen, "6 ┤...");
    assert_contains(line_after(screen, "6 ┤..."), ".LLL");
    assert_contains(line_after(screen, "0 ┤........."), ".HHH");
}

TEST(a_long_history_costs_few_fits_and_keeps_the_points_of_new_readings) {
    const char *rows = OVEN_HEADER;
    for (int i = 0; i < 97; i++)
        rows = text_format("%s%d,%d,%d\n", rows, i % 6 + 1, i / 6 % 4 + 1, i % 6 - 2);
    bench_open(OVEN, rows);
    press("P", "11 points");
    assert_contains(enter(":at heat=3 damp=1\r0", "98 measured"), "12 points");
    assert_contains(press("u", "97 measured"), "11 points");
}

TEST(the_log_corrects_excludes_restores_and_annotates) {
    bench at = bench_open(OVEN, OVEN_HEADER "1,1,0.1\n2,2,0.2\n");
    press("L", "2 in use");
    enter("c0.25", "Corrected row 2");
    assert_string_equal(bench_rows(at), "1 1 = 0.1\n2 2 = 0.2 excluded\n2 2 = 0.25\n");
    KEYS("Home", "x");
    tmux_settle("1 measured");
    press("x", "Restored row 1");
    enter("adoor was open", "Note: door was open");
    assert_contains(read_file(at.log), "door was open");
    press("g", "heat 1 °C, damp 1");
}

TEST(the_log_goes_by_run_numbers_where_it_has_them) {
    bench_open(OVEN, "run,heat,damp,grip\n17,1,1,0.1\n40,2,2,0.2\n");
    assert_contains(line_after(press("L", "2 in use"), "  17 "), "0.1");
    press("x", "Excluded run 40");
}

TEST(the_model_check_leads_to_the_suspect_row) {
    bench_open(OVEN, OVEN_HEADER "1,1,0.1\n6,4,30\n1,4,0.2\n3,2,0.1\n4,1,0.1\n");
    assert_contains(tmux_settle("(see M): 30 N at heat 6 °C, damp 4"), "30.0!");
    assert_contains(line_after(press("M", "off by"), " 4         30 "), " sd check");
    press("g", "5 in use");
    press("x", "Excluded row 2");
}

TEST(overrides_act_at_once_and_are_reset_or_saved) {
    bench at = bench_open(OVEN, OVEN_ROWS);
    assert_string_not_equal(counts_of(at, "alpha=0.8"), counts_of(at, "alpha=0.6"));
    assert_contains(enter(":set alpha 80%", "alpha 0.8*"), counts_of(at, "alpha=80%"));
    assert_contains(tmux_screen(), counts_of(at, "alpha=0.8"));
    enter(":set alpha 8", "alpha");
    enter(":set alfa 0.5", "there is no knob 'alfa'; use alpha, eps");
    assert_contains(enter(":reset", "the study's again"), counts_of(at, "alpha=0.6"));
    assert_contains(enter(":set h 0,7", "grip > 0.7 N*"), counts_of(at, "h=0.7"));
    assert_string_equal(read_file(at.study), OVEN);
    assert_null(strstr(enter(":set alpha 0.75\r:save", "Saved alpha 0.75, h 0.7"), "*"));
    assert_contains(read_file(at.study), "alpha: 0.75  # agreed with the customer");
    assert_contains(read_file(at.study), "above: 0.7}");
}

TEST(the_tuning_panel_shows_what_each_knob_buys) {
    bench at = bench_open(OVEN, OVEN_ROWS);
    json_t *counts = json_object_get(
        expect_json(LEVELSET("status", at.study, "--json", "--set", "alpha=0.95")), "counts");
    assert_contains(line_after(press("t", " 0.95 "), " 0.95 "),
                    text_format("%g %g %g", number_at(counts, "H"), number_at(counts, "U"),
                                number_at(counts, "L")));
    press("Right", "alpha 0.61*");
    press("Down", "How wrong the environment's weights");
    enter("0.5", "eps 0.5*");
    press("r", "eps 0.1 ");
    press("Down", "The shortfall you accept");
    enter("2", "It settles");
    press("r", "eta 0 ");
    press("Down", "The threshold that");
    assert_contains(press("Down", "Time saved"), "off by at most");
    assert_string_equal(read_file(at.log), OVEN_ROWS);
}

TEST(it_says_why_the_study_is_stuck_and_what_would_help) {
    const char *rows = OVEN_HEADER;
    for (int cell = 0; cell < 24; cell++)
        rows = text_format("%s%d,%d,%g\n", rows, cell / 4 + 1, cell % 4 + 1,
                           0.1 * floor(cell / 4.0 - 2));
    bench_open(OVEN, rows);
    assert_contains(tmux_settle("Raising eta"), "1 design");
    assert_int_equal(count_of(press("P", " undecided"), "Raising eta"), 1);
    press("t", "The shortfall you accept");
    const char *command = line_after(press("Escape", ":set eta"), ":set eta");
    enter(text_format(":set eta%s", command), "Finished");
    assert_contains(press("A", "levelset report"), ":save");
}

TEST(it_says_when_the_study_is_finished) {
    bench_open(OVEN, OVEN_ROWS);
    assert_contains(enter(":set eta 5", "Finished"), counts_text(6, 0, 0));
}

TEST(a_study_with_a_goal_takes_values_the_same_way) {
    bench at = bench_open("design:\n  - {name: heat, from: 1, to: 6, resolution: 0.1, unit: °C}\n"
                          "  - {name: damp, from: 1, to: 4, resolution: 0.1}\n"
                          "response: {name: grip, goal: maximize}\n",
                          NULL);
    const char *where = prompted(tmux_screen());
    assert_contains(enter("7.5", "1 measured"), "best 7.5");
    assert_string_equal(bench_rows(at), text_format("%s = 7.5\n", where));
}

TEST(every_column_of_nested_environments_can_be_read) {
    bench_open("design: [{name: heat, values: [1, 2]}]\n"
               "environment: [{name: temp, values: [-40, 25, 125]}, {name: volts, values: [3, 3.3, "
               "3.6]},\n"
               "              {name: corner, values: [slow, typical, fast]}]\n" OVEN_REST,
               NULL);
    const char *screen = tmux_settle("temp / volts / corner (s slow, t typical, f fast)");
    assert_int_equal(count_of(screen, "s t f"), 9);
    assert_int_equal(count_of(screen, " 3.3   3.6"), 3);
}

TEST(the_window_has_a_map_for_each_level_of_a_third_factor) {
    bench_open("design: [{name: heat, values: [1, 2, 3, 4]}, {name: time, values: [1, 2, 3]},\n"
               "         {name: glass, values: [10, 20]}]\n" OVEN_REST,
               "heat,time,glass,grip\n1,1,20,5\n");
    tmux_resize(160, 45);
    const char *screen = enter(":at heat=4 time=1 glass=10\r:view window", "[undecided]");
    assert_contains(screen, "glass 20");
    assert_contains(press("Right", "heat 1, time 1, glass 20"), "[reliable]");
}

TEST(lesser_knobs_show_once_they_are_changed) {
    bench_open(OVEN, OVEN_ROWS);
    assert_null(strstr(tmux_settle("eta 0  zeta"), "beta"));
    assert_null(strstr(enter(":set beta 99%", "beta 5.41* (99.0%)"), "gamma"));
}

TEST(the_profiler_follows_the_cursor_in_a_study_with_a_limit) {
    bench_open(OVEN, OVEN_ROWS);
    const char *screen = enter(":at heat=3 damp=1\r:view slice", "grip > 0 N  expect 0.50");
    assert_contains(screen, "╌ limit");
    /* Three readings lie along heat and four along damp, and the key has one. */
    assert_int_equal(count_of(screen, "●"), 3 + 4 + 1);
    KEYS("Down", "Right", "Right", "Right");
    tmux_settle("grip > 0 N  expect -0.2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grid_has_numbers_marks_classes_and_layers),
        cmocka_unit_test(long_names_give_way_to_the_bounds_and_stay_beside_their_values),
        cmocka_unit_test(a_decimal_gives_way_to_the_bounds),
        cmocka_unit_test(of_too_many_factors_the_lists_show_those_in_which_neighbours_differ),
        cmocka_unit_test(a_fifty_by_fifty_study_fits_as_an_overview),
        cmocka_unit_test(the_overview_hides_no_failing_cell),
        cmocka_unit_test(bounds_rank_sort_and_filter),
        cmocka_unit_test(the_window_maps_two_factors_and_shows_their_words_as_text),
        cmocka_unit_test(a_tile_that_gathers_designs_is_h_only_if_all_of_them_are),
        cmocka_unit_test(one_design_says_what_its_verdict_rests_on),
        cmocka_unit_test(a_class_that_needs_explaining_has_a_star_and_its_reason),
        cmocka_unit_test(progress_is_worked_out_again_after_reopening),
        cmocka_unit_test(a_long_history_costs_few_fits_and_keeps_the_points_of_new_readings),
        cmocka_unit_test(the_log_corrects_excludes_restores_and_annotates),
        cmocka_unit_test(the_log_goes_by_run_numbers_where_it_has_them),
        cmocka_unit_test(the_model_check_leads_to_the_suspect_row),
        cmocka_unit_test(overrides_act_at_once_and_are_reset_or_saved),
        cmocka_unit_test(the_tuning_panel_shows_what_each_knob_buys),
        cmocka_unit_test(it_says_why_the_study_is_stuck_and_what_would_help),
        cmocka_unit_test(it_says_when_the_study_is_finished),
        cmocka_unit_test(a_study_with_a_goal_takes_values_the_same_way),
        cmocka_unit_test(every_column_of_nested_environments_can_be_read),
        cmocka_unit_test(the_window_has_a_map_for_each_level_of_a_third_factor),
        cmocka_unit_test(lesser_knobs_show_once_they_are_changed),
        cmocka_unit_test(the_profiler_follows_the_cursor_in_a_study_with_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
