/* `run -- COMMAND`: which failures count against a design. */
#include "fixture.h"

#include <signal.h>

/* A script that counts its calls in $n and, unless the test ends it, gives LLLHHH. */
#define COUNTED(test)                                                                              \
    text_format("echo $1 $2 >>$0/calls; n=$(wc -l <$0/calls); %s; echo $(($1 * 2 - 7))", test)

static size_t calls(fixture files, const char *part) {
    return count_of(read_file(text_format("%s/calls", files.folder)), part);
}

static void assert_nothing_counts_and_a_mended_command_is_right(fixture files) {
    assert_count(files, "failed", 0);
    expect_status(LEVELSET("run", files.study, GRID_COMMAND), 0);
    assert_string_equal(classes_of(status_of(files)), "LLLHHH");
}

TEST(a_broken_script_leaves_the_cure_study_as_it_found_it) {
    fixture files = study_of(
        "design:\n"
        "  - {name: temp, from: 120, to: 180, steps: 7}\n"
        "  - {name: primer, values: [none, silane]}\n"
        "environment: [{name: humidity, values: [20, 40, 60, 80], weights: [1, 3, 3, 1]}]\n"
        "response: {name: strength, unit: MPa, above: 22}\nalpha: 0.8\neps: 0.1\n");
    const char *truth = "BEGIN { printf \"%.2f\", 26 - (({temp} - 155) / 15)^2 - 0.03 * {humidity}"
                        " + (\"{primer}\" == \"silane\") }";
    expect_status(LEVELSET("run", files.study, "--", "false"), 1);
    assert_contains(expect_status(LEVELSET("run", files.study, "--", "awk", truth), 0).out,
                    "10 reliable   4 unreliable   0 undecided");
}

TEST(a_command_that_breaks_midway_marks_no_setting) {
    const char *jobs[] = {"1", "4", "16"};
    for (size_t i = 0; i < COUNT(jobs); i++) {
        fixture files = grid_study();
        const char *script = COUNTED("mkdir $0/a || mkdir $0/b || exit 1");
        expect_status(LEVELSET("run", files.study, "--jobs", jobs[i], SCRIPT(files, script)), 1);
        assert_count(files, "measurements", 2);
        assert_nothing_counts_and_a_mended_command_is_right(files);
    }
}

TEST(a_command_that_breaks_just_before_the_end_marks_none_either) {
    fixture files = grid_study();
    const char *two_cells_left = "x,w,f\n4,1,1\n";
    write_file(files.folder, "s.measurements.csv", two_cells_left);
    run_result run = LEVELSET("run", files.study, "--set", "design=[{name: x, values: [4]}]",
                              "--set", "alpha=0.9", SCRIPT(files, COUNTED("[ $n = 1 ] || exit 1")));
    assert_contains(expect_status(run, 1).err, "count against no design");
    assert_count(files, "failed", 0);
}

TEST(a_run_that_began_before_the_failures_does_not_vouch_for_them) {
    fixture files = grid_study();
    const char *script =
        COUNTED("if mkdir $0/slow; then until [ $(wc -l <$0/calls) -ge 5 ]; do sleep 0.02; done;"
                "else mkdir $0/quick || exit 1; fi");
    expect_status(LEVELSET("run", files.study, "--jobs", "2", SCRIPT(files, script)), 1);
    assert_count(files, "measurements", 2);
    assert_nothing_counts_and_a_mended_command_is_right(files);
}

TEST(failures_before_the_first_reading_are_tried_again) {
    fixture files = grid_study();
    expect_status(LEVELSET("run", files.study, SCRIPT(files, COUNTED("[ $n -gt 4 ] || exit 1"))),
                  0);
    assert_count(files, "failed", 0);
    assert_string_equal(classes_of(status_of(files)), "LLLHHH");
}

TEST(an_interrupted_run_leaves_no_failure_that_was_in_doubt) {
    const int signals[] = {SIGINT, SIGKILL};
    for (size_t i = 0; i < COUNT(signals); i++) {
        fixture files = grid_study();
        const char *script =
            COUNTED("[ $n != 5 ] || { echo >$0/hanging; exec sleep 600; }; [ $n = 1 ] || exit 1");
        run_process run = start_levelset(NULL, WORDS("run", files.study, SCRIPT(files, script)));
        wait_for_text(text_format("%s/hanging", files.folder), "\n");
        kill(run.id, signals[i]);
        assert_int_not_equal(finish_program(run).status, 0);
        assert_nothing_counts_and_a_mended_command_is_right(files);
    }
}

TEST(settings_that_really_fail_count_however_many_come_in_a_row) {
    const char *jobs[] = {"1", "3", "18"};
    for (size_t i = 0; i < COUNT(jobs); i++) {
        fixture files = grid_study();
        write_file(files.folder, "s.measurements.csv", "x,w,f\n6,1,5\n");
        expect_status(LEVELSET("run", files.study, "--jobs", jobs[i],
                               SCRIPT(files, COUNTED("[ $1 = 6 ] || exit 1"))),
                      0);
        assert_string_equal(classes_of(status_of(files)), "LLLLLH");
        assert_in_range(calls(files, "4 1\n"), 0, 2);
    }
}

TEST(restarts_get_past_first_settings_that_all_fail) {
    fixture files = grid_study();
    const char *script =
        COUNTED("[ $n -le 5 ] && echo $1 $2 >>$0/bad; grep -qx \"$1 $2\" $0/bad && exit 1");
    expect_status(LEVELSET("run", files.study, SCRIPT(files, script)), 1);
    expect_status(LEVELSET("run", files.study, "--budget", "1", SCRIPT(files, script)), 0);
    assert_int_equal(calls(files, "\n"), 6);
}

TEST(a_small_study_is_not_finished_by_a_broken_command) {
    fixture files = study_of(
        "design: [{name: x, values: [4]}]\nenvironment: [{name: w, values: [1, 2]}]\n"
        "response: {name: f, above: 0}\nalpha: 0.5\neps: 0\nmodel: {fit: false, scale: 0.1}\n");
    for (int i = 0; i < 2; i++)
        assert_contains(expect_status(LEVELSET("run", files.study, "--", "false"), 1).err,
                        "nothing but failures");
    expect_status(LEVELSET("run", files.study, GRID_COMMAND), 0);
    assert_string_equal(classes_of(status_of(files)), "H");
}

TEST(a_schedulers_time_limit_fails_a_setting_at_the_second_try) {
    const char *scripts[] = {COUNTED("[ $1 != 5 ] || exit 143"),
                             COUNTED("[ $1 != 5 ] || kill -TERM $$")};
    for (size_t i = 0; i < COUNT(scripts); i++) {
        fixture files = grid_study();
        expect_status(LEVELSET("run", files.study, SCRIPT(files, scripts[i])), 0);
        assert_string_equal(classes_of(status_of(files)), "LLLHLH");
        assert_int_equal(calls(files, "5 "), 2 * number_at(status_of(files), "failed"));
    }
}

TEST(a_job_that_is_cancelled_or_has_an_accident_is_run_again) {
    const char *scripts[] = {COUNTED("[ $n != 3 ] || exit 143"), COUNTED("[ $n != 3 ] || exit 1"),
                             COUNTED("[ $n != 3 ] || kill -KILL $$"),
                             COUNTED("[ $n != 3 ] || { echo no licence; exit; }")};
    for (size_t i = 0; i < COUNT(scripts); i++) {
        fixture files = grid_study();
        expect_status(LEVELSET("run", files.study, SCRIPT(files, scripts[i])), 0);
        assert_count(files, "failed", 0);
        assert_count(files, "excluded", 1);
        assert_string_equal(classes_of(status_of(files)), "LLLHHH");
    }
}

TEST(a_failure_that_a_working_command_reports_is_not_run_again) {
    fixture files = grid_study();
    const char *script = COUNTED("[ $1 != 5 ] || { echo failed; exit; }");
    expect_status(LEVELSET("run", files.study, SCRIPT(files, script)), 0);
    assert_string_equal(classes_of(status_of(files)), "LLLHLH");
    assert_int_equal(calls(files, "5 "), number_at(status_of(files), "failed"));
}

TEST(a_program_missing_at_some_settings_neither_decides_them_nor_holds_up_the_rest) {
    fixture files = grid_study();
    expect_status(LEVELSET("run", files.study, SCRIPT(files, COUNTED("[ $1 != 5 ] || exit 127"))),
                  0);
    assert_string_equal(classes_of(status_of(files)), "LLLHUH");
    assert_in_range(calls(files, "5 "), 2, 6);
}

TEST(the_command_is_not_checked_outside_the_study) {
    fixture files = grid_study();
    write_file(files.folder, "s.measurements.csv", "x,w,f\n7,1,5\n2.5,1,-2\n");
    expect_status(LEVELSET("run", files.study, SCRIPT(files, COUNTED("exit 1"))), 1);
    assert_int_equal(calls(files, "7 ") + calls(files, "2.5 "), 0);
}

TEST(a_search_for_the_best_keeps_off_settings_in_doubt) {
    fixture files = goal_study();
    const char *script = "echo $1 >>$0/calls; exit 1";
    expect_status(LEVELSET("run", files.study, "--", "sh", "-c", script, files.folder, "{x}"), 1);
    assert_string_equal(SHELL("sort -u $1/calls | wc -l", files.folder).out, "5\n");
    assert_count(files, "failed", 0);
}

static fixture two_responses(void) {
    return study_of("design: [{name: x, from: 1, to: 6, steps: 6}]\n"
                    "environment: [{name: w, values: [1, 2]}]\n"
                    "response: [{name: g, above: 0}, {name: f, above: 0}]\nalpha: 0.5\neps: 0.1\n");
}

/* The first response always passes. */
#define SECOND(test) COUNTED("printf \"9.$1$2 \"; " test " || { echo failed; exit; }")

TEST(a_command_that_breaks_for_one_response_marks_no_setting_and_loses_no_reading) {
    fixture files = two_responses();
    expect_status(LEVELSET("run", files.study, SCRIPT(files, SECOND("[ $n -le 2 ]"))), 1);
    assert_count(files, "measurements", calls(files, "\n"));
    assert_null(strstr(read_file(files.log), "failed"));
    expect_status(LEVELSET("run", files.study, SCRIPT(files, SECOND("true"))), 0);
    assert_string_equal(classes_of(status_of(files)), "LLLHHH");
}

TEST(one_response_s_failure_counts_once_the_command_has_worked_again) {
    fixture files = two_responses();
    expect_status(LEVELSET("run", files.study, SCRIPT(files, SECOND("[ $1 != 5 ]"))), 0);
    assert_contains(read_file(files.log), ",failed,ok,");
    assert_string_equal(classes_of(status_of(files)), "LLLHLH");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_script_leaves_the_cure_study_as_it_found_it),
        cmocka_unit_test(a_command_that_breaks_midway_marks_no_setting),
        cmocka_unit_test(a_command_that_breaks_just_before_the_end_marks_none_either),
        cmocka_unit_test(a_run_that_began_before_the_failures_does_not_vouch_for_them),
        cmocka_unit_test(failures_before_the_first_reading_are_tried_again),
        cmocka_unit_test(an_interrupted_run_leaves_no_failure_that_was_in_doubt),
        cmocka_unit_test(settings_that_really_fail_count_however_many_come_in_a_row),
        cmocka_unit_test(restarts_get_past_first_settings_that_all_fail),
        cmocka_unit_test(a_small_study_is_not_finished_by_a_broken_command),
        cmocka_unit_test(a_schedulers_time_limit_fails_a_setting_at_the_second_try),
        cmocka_unit_test(a_job_that_is_cancelled_or_has_an_accident_is_run_again),
        cmocka_unit_test(a_failure_that_a_working_command_reports_is_not_run_again),
        cmocka_unit_test(
            a_program_missing_at_some_settings_neither_decides_them_nor_holds_up_the_rest),
        cmocka_unit_test(the_command_is_not_checked_outside_the_study),
        cmocka_unit_test(a_search_for_the_best_keeps_off_settings_in_doubt),
        cmocka_unit_test(
            a_command_that_breaks_for_one_response_marks_no_setting_and_loses_no_reading),
        cmocka_unit_test(one_response_s_failure_counts_once_the_command_has_worked_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
