/* Several responses, pass and fail, tolerances and constraints. */
#include "screens/oven.h"

#define SMALL_SPACE "environment: [{name: damp, values: [1, 2]}]\nalpha: 0.6\neps: 0.1\n"
#define HEATS "design: [{name: heat, values: [1, 2, 3], unit: K}]\n" SMALL_SPACE
#define THREE                                                                                      \
    "response:\n- {name: grip, unit: N, above: 0}\n- {name: warp, unit: mm, below: 1}\n"           \
    "- {name: sealed, type: pass_fail}\n"
#define THREE_HEADER "run,heat,damp,grip,warp,sealed\n"
#define DROP HEATS "response: {name: sealed, type: pass_fail}\n"
/* Grip fails at heat 1, and warp at heat 3. */
#define TWO "response: [{name: grip, unit: N, above: 0}, {name: warp, unit: mm, below: 1}]\n"
#define TWO_ROWS                                                                                   \
    "heat,damp,grip,warp\n1,1,-2.02,0.11\n1,2,-1.89,0.19\n2,1,1.01,0.52\n2,2,1.12,0.6\n"           \
    "3,1,3.98,1.9\n3,2,4.1,2.01\n1,1,-1.99,0.1\n2,2,1.1,0.61\n3,1,4,1.91\n"

TEST(three_responses_are_entered_with_one_late) {
    bench at = bench_open(HEATS THREE, NULL);
    const char *first = prompted(tmux_screen());
    assert_contains(enter("0.5", "Recorded grip 0.5 N."), "Run 1: heat");
    assert_string_equal(bench_rows(at), text_format("%s = 0.5 |  | \n", first));
    assert_contains(press("Enter", "sealed> "), "warp later");
    const char *screen = press("p", "Recorded run 1: grip 0.5 N, warp to come, sealed pass");
    assert_contains(screen, "1 waiting (w)");
    const char *second = prompted(screen);
    assert_string_not_equal(first, second);

    assert_contains(press("w", "Waiting"), "warp> ");
    screen = enter("0.3", "Recorded run 1: grip 0.5 N, warp 0.3 mm, sealed pass");
    assert_string_equal(bench_rows(at), text_format("%s = 0.5 | 0.3 | pass\n", first));
    /* The run that was under way is still the one named. */
    assert_string_equal(prompted(screen), second);
    assert_contains(screen, "grip> ");
    assert_null(strstr(screen, "waiting"));

    assert_contains(press("u", "Run 1: heat"), "warp> ");
    enter("0.4", "warp 0.4 mm, sealed pass");
    assert_string_equal(bench_rows(at), text_format("%s = 0.5 | 0.4 | pass\n", first));
}

TEST(fields_typed_ahead_give_the_same_log_as_fields_typed_slowly) {
    static const char *const keys[] = {"0.5\r", "0.2\r", "p",  "\t\r", "0.3\r",
                                       "f",     "0.4\r", "\r", "7/8\r"};
    bench slow = bench_open(HEATS THREE, NULL);
    const char *burst = "";
    for (size_t i = 0; i < COUNT(keys); i++) {
        static const char *const prompts[] = {"warp> ", "sealed> ", "grip> "};
        tmux_type(keys[i]);
        tmux_settle(prompts[i % 3]);
        burst = text_format("%s%s", burst, keys[i]);
    }
    assert_contains(bench_rows(slow), "=  | 0.3 | fail\n");
    assert_contains(bench_rows(slow), "= 0.4 |  | 7 of 8\n");
    bench fast = bench_new(HEATS THREE, NULL);
    tmux_start(fast.folder, 80, 24, "\"$LEVELSET\" open study.yaml");
    tmux_type(text_format("%sq", burst));
    tmux_wait_shell("exit 0");
    assert_string_equal(bench_rows(fast), bench_rows(slow));
}

TEST(fields_typed_behind_a_mistake_keep_their_places) {
    bench at = bench_open(HEATS THREE, NULL);
    const char *where = prompted(tmux_screen());
    tmux_type("0.5x\r\rp");
    tmux_settle("then  p");
    KEYS("BSpace", "Enter");
    tmux_settle("warp to come, sealed pass");
    assert_string_equal(bench_rows(at), text_format("%s = 0.5 |  | pass\n", where));
}

TEST(values_go_down_the_list_of_waiting_runs) {
    bench at = bench_open(HEATS THREE, THREE_HEADER "4,1,1,0.1,,pass\n5,2,1,0.2,0.5,pass\n"
                                                    "6,3,1,0.3,,\n7,3,2,0.4,,fail\n");
    const char *next = prompted(tmux_settle("3 waiting"));
    const char *screen = press("w", "Run 4:");
    assert_null(strstr(screen, "\n   5 "));
    assert_string_equal(prompted(press("Escape", "Next: heat")), next);
    press("w", "Run 4:");
    enter("0.51\r0.52", "sealed> ");
    press("Down", "Run 7:");
    press("Enter", "Tab view");
    enter("0.53", "Next: heat");
    assert_contains(enter(":run 5", "Run 5 awaits no result"), "1 waiting");
    enter(":run 6", "Run 6:");
    press("f", "Recorded run 6");
    assert_string_equal(bench_rows(at), "1 1 = 0.1 | 0.51 | pass\n2 1 = 0.2 | 0.5 | pass\n"
                                        "3 1 = 0.3 | 0.52 | fail\n3 2 = 0.4 | 0.53 | fail\n");
}

TEST(a_log_without_run_numbers_is_filled_in_too) {
    bench at = bench_open(HEATS THREE, "heat,damp,grip,warp,sealed\n1,1,0.1,,\n2,1,0.1,,\n");
    press("w", "Row 1:");
    enter("0.7\rp0.6", "warp 0.6 mm");
    assert_string_equal(bench_rows(at), "1 1 = 0.1 | 0.7 | pass\n2 1 = 0.1 | 0.6 | \n");
}

TEST(a_result_that_came_meanwhile_is_not_overwritten) {
    bench at = bench_open(HEATS THREE, THREE_HEADER "4,1,1,0.1,,\n");
    enter(":run 4", "warp> ");
    expect_status(LEVELSET("tell", at.study, "run=4", "warp=0.2"), 0);
    tmux_settle("warp 0.2 mm");
    assert_contains(enter("0.3", "has its warp already"), "warp> 0.3");
    assert_string_equal(bench_rows(at), "1 1 = 0.1 | 0.2 | \n");
}

TEST(pass_and_fail_take_one_key_and_no_result_is_another) {
    bench at = bench_open(DROP, NULL);
    assert_contains(tmux_screen(), "p pass, f fail");
    enter(":hold heat=2 damp=1", "Holding");
    press("p", "Recorded pass at");
    press("f", "Recorded fail at");
    assert_contains(enter("9/8", "9/8"), "2 measured");
    enter("7/8", "Recorded 7 of 8 at");
    enter("pass", "4 measured");
    enter("failed", "Recorded a run without a result");
    enter(":hold\r:at heat=3 damp=2", "heat 3 K, damp 2");
    press("N", "not a fail");
    assert_null(strstr(press("Enter", "× no result"), "failed"));
    assert_string_equal(bench_rows(at), "2 1 = pass\n2 1 = fail\n2 1 = 7 of 8\n2 1 = pass\n"
                                        "2 1 = fail excluded\n2 1 =  failed\n3 2 =  failed\n");
}

TEST(one_response_may_fail_or_all_of_them) {
    bench at = bench_open(HEATS THREE, NULL);
    enter(":at heat=1 damp=1", "heat 1 K, damp 1");
    press("f", "Not recorded: grip takes a number");
    enter("N", "grip gave no reading. Did the whole run give none?");
    press("n", "warp> ");
    enter("0.2", "sealed> ");
    press("Escape", "Run 1 is on the waiting list (w) for sealed.");
    enter(":at heat=3 damp=2\rN", "Did the whole run");
    press("y", "Recorded a run without a result");
    assert_string_equal(bench_rows(at), "1 1 = failed | 0.2 | \n3 2 =  |  |  failed\n");
}

TEST(the_views_show_each_response_and_which_one_limits) {
    bench_open(HEATS TWO, TWO_ROWS);
    const char *screen = enter(":view grid\r:at heat=2", "name: likeliest to fail");
    assert_int_equal(count_of(line_after(screen, "\n      1 "), "-grip"), 2);
    assert_int_equal(count_of(line_after(screen, "\n      3 "), "-warp"), 2);
    assert_contains(screen, counts_text(1, 2, 0));
    assert_contains(press("]", "grip: mean"), "-2.0");
    assert_contains(press("]", "warp: mean"), "1.9");
    screen = press("B", "Closest to failing: ");
    assert_contains(line_after(screen, " 1   L "), "grip -2.0");
    assert_contains(line_after(screen, " 3   L "), "warp -1.0");
    screen = press("D", "grip N");
    assert_contains(screen, "warp mm");
    screen = press("S", "grip > 0 N  expect 1.");
    assert_contains(screen, "warp < 1 mm  expect 0.");
    press("M", "Each reading of warp");
}

TEST(each_limit_and_eta_is_tuned_and_saved) {
    bench at = bench_open(HEATS TWO, TWO_ROWS);
    assert_contains(enter(":set warp.below 3", "warp < 3 mm*"), "grip > 0 N ");
    tmux_settle(" 2 reliable");
    KEYS("t", "End", "Up", "Up", "Up");
    assert_contains(enter("0.05", "warp.eta 0.05*"), "grip.above");
    press("w", "Saved warp.below 3, warp.eta 0.05");
    assert_contains(read_file(at.study), "below: 3");
}

TEST(an_eta_that_has_no_room_is_not_left_out_in_silence) {
    bench_open(HEATS "response:\n- {name: strength, above: 0, eta: 0.5}\n"
                     "- {name: warp, below: 1, eta: 0.01}\n- {name: flash, below: 1, eta: 0.005}\n",
               NULL);
    assert_null(strstr(tmux_settle("warp.eta 0.01…"), "zeta"));
    tmux_resize(120, 24);
    tmux_settle("flash.eta 0.005  zeta");
}

TEST(the_log_corrects_one_response_and_a_paste_shows_them_all) {
    bench at = bench_open(HEATS THREE, THREE_HEADER "4,1,1,0.1,0.5,pass\n");
    KEYS("L", "Right", "Right", "c");
    tmux_settle("sealed of run 4> pass");
    enter("3/4", "Corrected run 4");
    tmux_paste("2\t1\t0.2\t\tfail\n3\t2\t0.3\t0.6\t1/2\n");
    assert_contains(tmux_settle("Record these 2 pasted rows?"), "1 of 2");
    press("y", "1 waiting");
    assert_string_equal(bench_rows(at),
                        "1 1 = 0.1 | 0.5 | pass excluded\n1 1 = 0.1 | 0.5 | 3 of 4\n"
                        "2 1 = 0.2 |  | fail\n3 2 = 0.3 | 0.6 | 1 of 2\n");
    tmux_paste("run\theat\tdamp\twarp\n5\t2\t1\t0.7\n");
    tmux_settle("Record 1 pasted row?");
    press("y", "Recorded run 5: grip 0.2 N, warp 0.7 mm, sealed fail");
}

TEST(a_paste_of_run_numbers_and_results_fills_in_those_runs) {
    bench at = bench_open(HEATS THREE, THREE_HEADER "4,1,1,0.1,,pass\n5,2,1,0.2,,\n");
    tmux_paste("run\twarp\n5\t0.7\n4\t0.6\n");
    const char *screen = tmux_settle("Record these 2 pasted rows?");
    assert_contains(line_after(screen, "\n   5 "), "0.7");
    assert_contains(line_after(screen, "\n   4 "), "0.6");
    press("y", "Filled in 2 runs");
    const char *filled = "1 1 = 0.1 | 0.6 | pass\n2 1 = 0.2 | 0.7 | \n";
    assert_string_equal(bench_rows(at), filled);
    tmux_paste("run\twarp\tlab\n5\t0.9\tB\n");
    assert_null(strstr(tmux_settle("Record 1 pasted row?"), "--column"));
    press("y", "run 5 has another result");
    assert_string_equal(bench_rows(at), filled);
}

TEST(a_pipe_and_an_evaluator_give_several_responses) {
    bench at = bench_new(HEATS THREE, NULL);
    tmux_start(
        at.folder, 80, 24,
        "printf 'heat,damp,grip,warp,sealed\\n1,1,0.1,,no\\n' | \"$LEVELSET\" open study.yaml "
        "-- echo 0.2 0.3 pass");
    tmux_settle("1 waiting");
    press("s", "Recorded run 2: grip 0.2 N, warp 0.3 mm, sealed pass");
    assert_contains(bench_rows(at), "1 1 = 0.1 |  | fail\n");
    /* The key that plays in other studies records nothing unasked. */
    enter("\r", "sealed> ");
    assert_contains(press("p", "Enter records a pass"), "2 measured");
}

TEST(thirty_two_responses_can_all_be_reached) {
    const char *study = HEATS "response:\n", *values = "";
    for (int r = 1; r <= LSE_MAX_RESPONSES; r++) {
        study = text_format("%s- {name: ch%d, above: 0}\n", study, r);
        values = text_format("%s%d\r", values, r);
    }
    bench at = bench_open(study, NULL);
    tmux_type(values);
    tmux_settle("Recorded run 1: ch1 1,");
    assert_contains(bench_rows(at), " 30 | 31 | 32\n");
    assert_contains(enter(":view log\r:response ch32", "ch32 > 0"), "32]");
    assert_contains(press("D", "ch31 > 0  "), "ch30 > 0  ");
}

TEST(a_goal_goes_by_its_own_response_among_recorded_ones) {
    bench_open("design: [{name: heat, from: 1, to: 6, unit: K}, {name: damp, from: 1, to: 4}]\n"
               "response: [{name: hue}, {name: grip, goal: maximize}]\n",
               NULL);
    assert_contains(enter("99\r7.5", "Recorded run 1: hue 99, grip 7.5"), "best 7.5");
    assert_contains(enter("100\r7\r101\r", "1 waiting"), "best 7.5");
}

TEST(what_tolerances_cost_is_shown_for_the_design) {
    bench_open("design: [{name: heat, values: [1, 2, 3], tolerance: 1.5}]\n"
               "environment: [{name: damp, values: [1, 2]}]\nalpha: 0.9\neps: 0.1\n"
               "response: {name: grip, above: 0.8}\n",
               TWO_ROWS);
    enter(":at heat=2\r:view design", "built exactly, it would be reliable");
    tmux_resize(140, 30);
    assert_contains(press("B", "H 1.00–1.00"), "built exactly");
}

TEST(designs_that_break_a_constraint_are_gaps_in_the_window) {
    bench_open("design: [{name: heat, values: [1, 2, 3]}, {name: time, values: [1, 2, 3]}]\n"
               "constraints: [heat + time <= 4]\n" SMALL_SPACE "response: {name: grip, above: 0}\n",
               NULL);
    const char *screen = enter(":at heat=1 time=3\r:view window", "[undecided]");
    assert_int_equal(count_of(line_after(screen, "[undecided]"), "·"), 2);
    press("Right", "heat 2, time 2");
    enter(":at heat=3", "heat + time <= 4");
}

TEST(a_look_at_the_list_leaves_the_cursor_in_its_field) {
    bench at = bench_open(HEATS THREE, THREE_HEADER "4,1,1,0.1,,pass\n");
    enter(":at heat=2 damp=2\r0.2", "Run 5:");
    KEYS("w", "Up");
    tmux_settle("Run 4:");
    press("Escape", "Run 5:");
    enter("0.6", "sealed> ");
    assert_string_equal(bench_rows(at), "1 1 = 0.1 |  | pass\n2 2 = 0.2 | 0.6 | \n");
    tmux_type("7/");
    tmux_settle("sealed> 7/");
    KEYS("C-c");
    tmux_wait_shell("typed but not recorded: 7/");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_responses_are_entered_with_one_late),
        cmocka_unit_test(fields_typed_ahead_give_the_same_log_as_fields_typed_slowly),
        cmocka_unit_test(fields_typed_behind_a_mistake_keep_their_places),
        cmocka_unit_test(values_go_down_the_list_of_waiting_runs),
        cmocka_unit_test(a_log_without_run_numbers_is_filled_in_too),
        cmocka_unit_test(a_result_that_came_meanwhile_is_not_overwritten),
        cmocka_unit_test(pass_and_fail_take_one_key_and_no_result_is_another),
        cmocka_unit_test(one_response_may_fail_or_all_of_them),
        cmocka_unit_test(the_views_show_each_response_and_which_one_limits),
        cmocka_unit_test(each_limit_and_eta_is_tuned_and_saved),
        cmocka_unit_test(an_eta_that_has_no_room_is_not_left_out_in_silence),
        cmocka_unit_test(the_log_corrects_one_response_and_a_paste_shows_them_all),
        cmocka_unit_test(a_paste_of_run_numbers_and_results_fills_in_those_runs),
        cmocka_unit_test(a_pipe_and_an_evaluator_give_several_responses),
        cmocka_unit_test(thirty_two_responses_can_all_be_reached),
        cmocka_unit_test(a_goal_goes_by_its_own_response_among_recorded_ones),
        cmocka_unit_test(what_tolerances_cost_is_shown_for_the_design),
        cmocka_unit_test(designs_that_break_a_constraint_are_gaps_in_the_window),
        cmocka_unit_test(a_look_at_the_list_leaves_the_cursor_in_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
