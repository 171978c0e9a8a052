/* Entering measurements by hand. */
#include "screens/oven.h"

#include <sys/stat.h>
#include <unistd.h>

TEST(a_value_goes_to_the_setting_named_and_survives_reopening) {
    bench at = bench_open(OVEN, NULL);
    const char *screen = tmux_settle("0 measured");
    assert_contains(screen, counts_text(0, 0, 6));
    const char *first = prompted(screen);
    screen = enter("0,25", "Recorded 0.25 N");
    assert_string_equal(bench_rows(at), text_format("%s = 0.25\n", first));
    const char *second = prompted(screen);
    assert_string_not_equal(first, second);
    tmux_quit();

    tmux_open(at.folder, "");
    assert_string_equal(prompted(tmux_settle("1 measured")), second);
}

TEST(values_typed_ahead_give_the_same_log_as_values_typed_slowly) {
    static const char *const values[] = {"0.1", "-.2", ".3", "0.4", "<0.2", "0.15", "0.05"};
    bench slow = bench_open(OVEN, NULL);
    const char *burst = "", *expected = "";
    for (size_t i = 0; i < COUNT(values); i++) {
        expected = text_format("%s = ", prompted(tmux_screen()));
        enter(values[i], text_format("%zu measured", i + 1));
        assert_contains(bench_rows(slow), expected);
        burst = text_format("%s%s\r", burst, values[i]);
    }
    /* These arrive before the program has even started, with q behind them. */
    bench fast = bench_new(OVEN, NULL);
    tmux_start(fast.folder, 80, 24, "\"$LEVELSET\" open study.yaml");
    tmux_type(text_format("%sq", burst));
    tmux_wait_shell("exit 0");
    assert_string_equal(bench_rows(fast), bench_rows(slow));
}

TEST(values_typed_past_the_end_of_a_study_are_replicates) {
    bench at = bench_open("design: [{name: heat, values: [1, 2], unit: K}]\n"
                          "environment: [{name: damp, values: [1, 2]}]\n" OVEN_REST,
                          OVEN_HEADER "1,1,-1\n");
    const char *where = prompted(tmux_screen()), *rows = bench_rows(at);
    assert_contains(enter("-1\r-1.01", "3 measured"), " 0 undecided");
    assert_string_equal(bench_rows(at), text_format("%s%s = -1\n%s = -1.01\n", rows, where, where));

    /* On reopening, the cursor is at no setting that the user knows of. */
    tmux_start(at.folder, 80, 24, "read -r go; \"$LEVELSET\" open study.yaml");
    tmux_type("go\n-1.02\r");
    assert_contains(tmux_settle("No run is suggested now"), "3 measured");
}

/* Its first fit outlasts any test. */
static bench open_slow_study(void) {
    static char rows[1 << 17] = OVEN_HEADER;
    size_t used = strlen(OVEN_HEADER);
    for (int i = 0; i < 4900; i++)
        used += (size_t)sprintf(rows + used, "%d,%d,%.2f\n", i / 10 + 1, i % 10 * 40 + i % 7 + 1,
                                sin(i * i));
    bench at = bench_new("design: [{name: heat, from: 1, to: 500, steps: 500}]\n"
                         "environment: [{name: damp, from: 1, to: 400, steps: 400}]\n" OVEN_REST,
                         rows);
    tmux_start(at.folder, 80, 24, "\"$LEVELSET\" open study.yaml");
    tmux_wait_busy("Next: choosing");
    return at;
}

TEST(values_that_wait_for_their_setting_are_shown_and_never_lost) {
    bench at = open_slow_study();
    tmux_type("0.61\r0.62\r");
    const char *screen = tmux_wait_busy("grip> 0.61  then 0.62");
    assert_contains(screen, "not recorded yet");
    KEYS("Escape");
    tmux_wait_busy("Not recorded: 0.61 0.62");
    wait_for_text(at.journal, "0.61 0.62");

    tmux_type("0.63\r");
    tmux_wait_busy("not recorded yet");
    KEYS("C-c");
    tmux_wait_shell("typed but not recorded: 0.63");
    wait_for_text(at.journal, "0.63");
    assert_int_equal(count_of(read_file(at.log), "\n"), 4901);
}

TEST(only_a_key_moves_the_cursor) {
    bench at = bench_open(OVEN, OVEN_ROWS);
    const char *before = prompted(tmux_screen());
    const char *heat = text_format("heat=%c", before[0]), *damp = text_format("damp=%c", before[2]);
    expect_status(LEVELSET("tell", at.study, heat, damp, "grip=0.4"), 0);
    tmux_settle("13 measured");
    assert_string_equal(prompted(tmux_settle("better run")), before);
    assert_string_equal(prompted(enter(":set alpha 0.3", "alpha 0.3*")), before);
    KEYS("n");
    tmux_wait_gone("better run");
    assert_string_not_equal(prompted(tmux_settle("Next: heat")), before);
}

TEST(a_surprising_value_is_questioned) {
    bench at = bench_open(OVEN, OVEN_ROWS);
    const char *rows = bench_rows(at), *where = prompted(tmux_screen());
    enter("226", "226 N is far from the expected");
    assert_string_equal(bench_rows(at), rows);
    press("n", "Enter record");
    enter("0.226", "13 measured");
    assert_string_equal(bench_rows(at), text_format("%s%s = 0.226\n", rows, where));
    enter("-50", "Record it anyway?");
    press("y", "Recorded -50 N");
}

TEST(values_typed_behind_a_question_do_not_answer_it) {
    bench at = bench_open(OVEN, OVEN_ROWS);
    const char *rows = bench_rows(at);
    assert_contains(enter("226\r\r0.3", "then 0.3"), "Record it anyway?");
    press("Escape", "Not recorded: 0.3");
    assert_string_equal(bench_rows(at), rows);

    enter("0.1x\r0.2", "then 0.2");
    KEYS("BSpace", "Enter");
    tmux_settle("14 measured");
    assert_contains(strstr(bench_rows(at) + strlen(rows), "= 0.1\n"), "= 0.2\n");
}

TEST(another_cell_the_setting_really_run_and_a_replicate) {
    bench at = bench_open(OVEN, NULL);
    KEYS("Home", "Down", "Left", "Left", "Left", "Right");
    tmux_settle("heat 2 °C, damp 2");
    enter("0.1", "1 measured");
    enter(":at heat=5 damp=3", "heat 5 °C, damp 3");
    press("e", "Setting");
    enter("503", "y use it");
    press("n", "Enter accept");
    enter("5.03", "heat 5.03 °C, damp 3");
    press("Escape", "grip>");
    enter("0.2", "2 measured");
    press("r", "Type the replicate");
    enter("0.21", "3 measured");
    assert_string_equal(bench_rows(at), "2 2 = 0.1\n5.03 3 = 0.2\n5.03 3 = 0.21\n");
}

TEST(failed_and_planned_runs_are_logged_and_marked) {
    bench at = bench_open(OVEN, OVEN_ROWS);
    enter(":at heat=2 damp=1\rf", "Recorded a failed run");
    const char *screen = enter(":at heat=5 damp=4\r:reserve", "1 pending");
    assert_contains(bench_rows(at), "2 1 =  failed\n5 4 =  pending\n");
    assert_int_equal(count_of(screen, "×"), 2);
    assert_int_equal(count_of(screen, "○"), 2);
    assert_contains(screen, "12 measured");
}

TEST(undo_returns_to_the_setting_and_redo_leaves_it) {
    bench at = bench_open(OVEN, NULL);
    const char *first = prompted(tmux_screen());
    const char *second = prompted(enter("0.5", "1 measured"));
    assert_string_equal(prompted(press("u", "0 measured")), first);
    assert_string_equal(bench_rows(at), text_format("%s = 0.5 excluded\n", first));
    assert_string_equal(prompted(press("U", "1 measured")), second);
    assert_string_equal(bench_rows(at), text_format("%s = 0.5\n", first));
}

TEST(a_paste_is_previewed_with_or_without_brackets) {
    bench at = bench_open(OVEN, OVEN_ROWS);
    const char *rows = bench_rows(at);
    tmux_paste("Heat\tDamp\tGrip\n2\t1\t-0,5\n2\t2\t40\n");
    assert_contains(tmux_settle("Record these 2 pasted rows?"), "! expected");
    press("Escape", "grip>");
    tmux_paste("2\t1\tquux\n");
    tmux_settle("Nothing of the paste is recorded");
    tmux_type("4\t1\t0.5\r4\t2\t0.6\r");
    tmux_settle("Record these 2 pasted rows?");
    assert_string_equal(bench_rows(at), rows);
    press("y", "14 measured");
    assert_string_equal(bench_rows(at), text_format("%s4 1 = 0.5\n4 2 = 0.6\n", rows));
    tmux_paste("0.75\n");
    assert_contains(tmux_settle("grip> 0.75"), "14 measured");
}

TEST(suggestions_respect_a_held_factor) {
    bench at = bench_open(OVEN, NULL);
    enter(":hold damp=3", "Holding damp 3");
    enter("0.1\r0.2\r0.3", "3 measured");
    assert_int_equal(count_of(bench_rows(at), " 3 = "), 3);
    enter(":hold", "grip>");
    tmux_wait_gone("Holding");
    KEYS("e", "Down", "1", "Enter", "h", "Escape");
    tmux_settle("Holding damp 1");
    assert_contains(line_after(tmux_settle("Next: heat"), "Next: heat"), "damp 1");
}

TEST(a_confirmation_run_is_on_the_chosen_reliable_design) {
    bench_open(OVEN, OVEN_ROWS);
    KEYS("Home", "C");
    tmux_settle("reliable design (H) first");
    KEYS("End", "C");
    tmux_settle("Confirm: heat 6 °C");
}

TEST(a_failed_write_says_so_and_keeps_the_value) {
    bench at = bench_open(OVEN, NULL);
    const char *where = prompted(tmux_screen());
    assert_true(mkdir(at.log, 0700) == 0);
    const char *screen = enter("0.7", "NOT recorded");
    assert_contains(screen, "grip> 0.7");
    assert_contains(screen, "0 measured");
    assert_true(rmdir(at.log) == 0);
    press("Enter", "Recorded 0.7 N");
    assert_string_equal(bench_rows(at), text_format("%s = 0.7\n", where));
}

TEST(a_paste_whose_decimal_comma_may_be_a_separator_is_refused) {
    const char *blocks[] = {"heat,damp,grip,note\n2,1,22,6\n",
                            "heat,damp,grip,sd\n2,1,22,6\n2,2,0.5,0.1,\n3,1,21,5,0,3\n",
                            "2,1,22,6\n3,1,21,5\n"};
    for (size_t i = 0; i < COUNT(blocks); i++) {
        bench at = bench_open(OVEN, NULL);
        tmux_paste(blocks[i]);
        tmux_settle("Nothing of the paste is recorded");
        press("y", "0 measured");
        assert_null(read_file(at.log));
    }
}

TEST(a_reading_is_acknowledged_with_its_run_number) {
    bench_open(OVEN, NULL);
    enter("0.5", "(run 1)");
    enter(":reserve", "(run 2)");
    enter("0.4", "(run 3)");
}

TEST(a_knob_that_is_a_share_may_be_a_percentage) {
    bench_open(OVEN, OVEN_ROWS);
    enter(":set alpha 90%", "alpha 0.9*");
    enter(":set eps 5 %", "eps 0.05*");
    assert_null(strstr(enter(":set gamma 50%", "gamma:"), "gamma 0"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_goes_to_the_setting_named_and_survives_reopening),
        cmocka_unit_test(values_typed_ahead_give_the_same_log_as_values_typed_slowly),
        cmocka_unit_test(values_typed_past_the_end_of_a_study_are_replicates),
        cmocka_unit_test(values_that_wait_for_their_setting_are_shown_and_never_lost),
        cmocka_unit_test(only_a_key_moves_the_cursor),
        cmocka_unit_test(a_surprising_value_is_questioned),
        cmocka_unit_test(values_typed_behind_a_question_do_not_answer_it),
        cmocka_unit_test(another_cell_the_setting_really_run_and_a_replicate),
        cmocka_unit_test(failed_and_planned_runs_are_logged_and_marked),
        cmocka_unit_test(undo_returns_to_the_setting_and_redo_leaves_it),
        cmocka_unit_test(a_paste_is_previewed_with_or_without_brackets),
        cmocka_unit_test(suggestions_respect_a_held_factor),
        cmocka_unit_test(a_confirmation_run_is_on_the_chosen_reliable_design),
        cmocka_unit_test(a_failed_write_says_so_and_keeps_the_value),
        cmocka_unit_test(a_paste_whose_decimal_comma_may_be_a_separator_is_refused),
        cmocka_unit_test(a_reading_is_acknowledged_with_its_run_number),
        cmocka_unit_test(a_knob_that_is_a_share_may_be_a_percentage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
