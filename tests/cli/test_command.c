/* `run -- COMMAND` */
#include "fixture.h"

#include <signal.h>
#include <unistd.h>

/* Answers twice. Then it hangs, as does a grandchild that has left its process group. */
static const char *const answer_then_hang =
    "if mkdir $0/a || mkdir $0/b; then echo $1; exit; fi;"
    "timeout 600 sh -c 'echo $$ >>$0/ids; echo >>$0/hanging; exec sleep 600' $0 &"
    "echo $$ $! >>$0/ids; echo >>$0/hanging; wait";

static bool is_alive(long id) {
    const char *state = SHELL("cut -d' ' -f3 /proc/$1/stat", text_format("%ld", id)).out;
    return *state && *state != 'Z';
}

static void assert_all_ended(fixture files) {
    const char *ids = read_file(text_format("%s/ids", files.folder));
    assert_non_null(ids);
    for (char *end; *ids != '\n' || ids[1]; ids = end) {
        long id = strtol(ids, &end, 10);
        for (int tries = 0; is_alive(id); tries++) {
            assert_true(tries < 500);
            usleep(20000);
        }
    }
}

TEST(a_command_takes_a_study_to_its_end) {
    fixture files = grid_study();
    run_result run = expect_status(LEVELSET("run", files.study, GRID_COMMAND), 0);
    assert_contains(run.out, "Reliable:\n  x 4\n  x 5\n  x 6\n");
    assert_null(strstr(run.err, "warning"));
    assert_string_equal(classes_of(status_of(files)), "LLLHHH");
}

TEST(jobs_run_together_on_different_cells_within_the_budget) {
    fixture files = grid_study();
    const char *meet = "mkdir $0/at-$1-$2 || exit 1; until [ $(ls -d $0/at-* | wc -l) -ge 4 ];"
                       "do sleep 0.02; done; echo $1";
    run_result run = LEVELSET("run", files.study, "--jobs", "4", "--budget", "7", "--trace",
                              SCRIPT(files, meet));
    assert_int_equal(count_of(expect_status(run, 0).out, "\n"), 8);
    assert_int_equal(count_of(read_file(files.log), "\n"), 8);
}

TEST(arguments_stay_text_and_are_substituted_once) {
    fixture files = study_of("design:\n"
                             "  - {name: x, values: ['$(touch b); {w} *']}\n"
                             "  - {name: w, values: [0.1234567891]}\n"
                             "response: {name: f, above: 0}\nalpha: 0.5\neps: 0\n");
    expect_status(LEVELSET("run", files.study, "--budget", "1",
                           SCRIPT(files, "printf '%s|' \"$@\" >$0/seen; echo 1"), "{{W}}{other}{"),
                  0);
    assert_string_equal(read_file(text_format("%s/seen", files.folder)),
                        "$(touch b); {w} *|0.1234567891|{0.1234567891}{other}{|");
}

TEST(only_the_last_line_of_any_amount_of_output_counts) {
    fixture files = grid_study();
    const char *chatter = "cat; head -c 3000000 /dev/zero; yes noise | head -c 3000000 >&2;"
                          "printf '\\n50%%\\r  -2,5 \\r\\n\\n'";
    run_result run = LEVELSET_FED("not for the command\n", "run", files.study, "--budget", "1",
                                  SCRIPT(files, chatter));
    assert_null(strstr(expect_status(run, 0).err, "noise"));
    assert_contains(read_file(files.log), ",-2.5,");
}

TEST(a_surprising_result_is_recorded_and_flagged) {
    fixture files = grid_study();
    write_file(files.folder, "s.measurements.csv", "x,w,f\n1,1,-2\n2,1,-1\n5,1,1\n6,1,2\n");
    run_result run = LEVELSET("run", files.study, "--budget", "5", "--", "echo", "990");
    assert_contains(expect_status(run, 0).err, "f 990 (flagged: far from the expected");
    assert_contains(read_file(files.log), "flagged: far from the expected");
    assert_count(files, "measurements", 5);
}

TEST(five_failures_in_a_row_stop_the_run_and_say_why) {
    const struct {
        const char *script, *note;
    } cases[] = {
        {"echo 1; printf 'a\\nno \\033licence\\n' >&2; exit 3", "exit status 3: no "},
        {"echo 1; kill -KILL $$", "signal 9"},
        {"echo 12abc", "12abc"},
        {"echo failed", "reported a failure"},
        {"printf %0300d 1", "too long"},
        {"printf '1%9000s' x", "too long"},
        {"true", "printed nothing"},
        {"kill -TERM $$", "signal 15"},
        {"./no-such-program", "exit status 127"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        fixture files = grid_study();
        run_result run = LEVELSET("run", files.study, SCRIPT(files, cases[i].script));
        assert_contains(expect_status(run, 1).err, "five failures");
        assert_null(strchr(run.err, '\033'));
        assert_int_equal(count_of(read_file(files.log), cases[i].note), 5);
        assert_count(files, "excluded", 5);
        assert_count(files, "failed", 0);
    }
}

TEST(a_success_starts_the_count_of_failures_again) {
    fixture files = grid_study();
    const char *every_fifth = "echo >>$0/calls; [ $(($(wc -l <$0/calls) % 5)) = 0 ] && echo 1";
    expect_status(LEVELSET("run", files.study, "--budget", "2", SCRIPT(files, every_fifth)), 0);
    /* The first four came before it had ever worked, and count only when they fail again. */
    assert_count(files, "failed", 4);
    assert_count(files, "measurements", 2);
    assert_int_equal(count_of(read_file(text_format("%s/calls", files.folder)), "\n"), 10);
}

TEST(a_command_that_cannot_start_marks_no_setting) {
    fixture files = grid_study();
    expect_refusal(LEVELSET("run", files.study, "--", "./no-such-program", "{x}"),
                   "no-such-program");
    expect_refusal(LEVELSET("run", files.study, "--", "echo {x} {w}"), "no shell");
    run_result run =
        expect_refusal(LEVELSET("run", files.study, "--", files.study, "{x}"), "chmod");
    assert_contains(run.err, "no {w}");
    assert_null(read_file(files.log));
}

TEST(a_time_out_fails_the_row_whatever_is_printed_after_it) {
    fixture files = grid_study();
    const char *late = "trap 'echo 1; exit 0' TERM; sleep 600 & wait";
    expect_status(LEVELSET("run", files.study, "--timeout", "0.05", SCRIPT(files, late)), 1);
    assert_int_equal(count_of(read_file(files.log), "timed out after 0.05 s"), 5);
}

TEST(what_a_command_leaves_behind_is_ended_even_if_it_resists) {
    fixture files = grid_study();
    const char *leave = "trap '' TERM; sleep 600 & echo $! >$0/ids; echo 1";
    expect_status(LEVELSET("run", files.study, "--budget", "1", SCRIPT(files, leave)), 0);
    assert_count(files, "measurements", 1);
    assert_all_ended(files);
}

TEST(a_signal_stops_everything_and_keeps_what_had_finished) {
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    signal(SIGHUP, SIG_DFL); /* the tests themselves may be under nohup */
    for (size_t i = 0; i < COUNT(signals); i++) {
        fixture files = grid_study();
        run_process run = start_levelset(
            NULL, WORDS("run", files.study, "--jobs", "2", SCRIPT(files, answer_then_hang)));
        wait_for_text(text_format("%s/hanging", files.folder), "\n\n\n\n");
        kill(run.id, signals[i]);
        assert_contains(expect_status(finish_program(run), 1).err, "interrupted with 2 measured");
        assert_int_equal(count_of(read_file(files.log), "\n"), 3);
        assert_all_ended(files);
    }
}

TEST(a_killed_run_resumes_with_nothing_pending) {
    fixture files = grid_study();
    const char *script =
        "if mkdir $0/a; then echo $(($1 * 2 - 7)); else echo $$ >$0/ids; exec sleep 600; fi";
    run_process run = start_levelset(NULL, WORDS("run", files.study, SCRIPT(files, script)));
    wait_for_text(text_format("%s/ids", files.folder), "\n");
    kill(run.id, SIGKILL);
    expect_status(finish_program(run), 128 + SIGKILL);
    assert_all_ended(files);
    assert_int_equal(count_of(read_file(files.log), "\n"), 2);
    expect_status(LEVELSET("run", files.study, GRID_COMMAND), 0);
    assert_string_equal(classes_of(status_of(files)), "LLLHHH");
    assert_count(files, "pending", 0);
}

TEST(rows_that_others_add_meanwhile_are_taken_in) {
    fixture files = grid_study();
    grid_table(files, "table.csv");
    const char *script = "$LEVELSET tell $0/s.yaml $0/table.csv && echo $(($1 * 2 - 7))";
    assert_contains(expect_status(LEVELSET("run", files.study, SCRIPT(files, script)), 0).out,
                    "0 undecided   19 measured");
}

TEST(a_result_that_cannot_be_recorded_is_shown) {
    fixture files = grid_study();
    run_result run =
        LEVELSET("run", files.study, SCRIPT(files, "mkdir $0/s.measurements.csv; echo 4.25"));
    assert_int_not_equal(run.status, 0);
    assert_contains(run.err, "NOT in the log");
    assert_contains(run.err, "f 4.25");
}

TEST(nothing_is_measured_for_a_log_that_cannot_be_made) {
    fixture files = grid_study();
    const char *log = text_format("%s/missing/log.csv", files.folder);
    expect_refusal(LEVELSET("run", files.study, "--log", log, SCRIPT(files, "echo 1 | tee $0/ran")),
                   "folder");
    assert_null(read_file(text_format("%s/ran", files.folder)));
}

TEST(a_study_stuck_on_its_threshold_ends_with_advice) {
    fixture files = grid_study();
    run_result run =
        LEVELSET("run", files.study, "--set", "design=[{name: x, values: [1]}]", "--", "echo", "0");
    assert_contains(expect_status(run, 0).out, " 1 undecided");
    assert_contains(run.out, "Stuck");
}

TEST(a_goal_without_a_budget_comes_to_an_end) {
    fixture files = goal_study();
    run_result run =
        LEVELSET("run", files.study, "--set", "acquisition=random", "--", "echo", "{x}");
    assert_contains(expect_status(run, 0).err, "Stopping at 30");
    assert_contains(run.out, "Best reading: x ");
    assert_count(files, "measurements", 30);
}

TEST(nothing_that_a_command_started_survives_a_killed_run) {
    fixture files = grid_study();
    const char *script = text_format("trap '' TERM; %s", answer_then_hang);
    run_process run =
        start_levelset(NULL, WORDS("run", files.study, "--jobs", "2", SCRIPT(files, script)));
    wait_for_text(text_format("%s/hanging", files.folder), "\n\n\n\n");
    kill(run.id, SIGKILL);
    expect_status(finish_program(run), 128 + SIGKILL);
    assert_all_ended(files);
}

TEST(output_may_end_its_lines_with_a_carriage_return_alone) {
    fixture files = grid_study();
    expect_status(
        LEVELSET("run", files.study, "--budget", "1", SCRIPT(files, "printf '7\\r1.25\\r'")), 0);
    assert_contains(read_file(files.log), ",1.25,");
}

TEST(results_in_hand_outlast_a_log_that_has_become_unreadable) {
    const char *damage[] = {"1,1,-5,20 \\260C", "1,1,12abc,", "1,1,-5,\"open"};
    for (size_t i = 0; i < COUNT(damage); i++) {
        fixture files = grid_study();
        const char *sound = "x,w,f,note\n1,1,-5,\n";
        write_file(files.folder, "s.measurements.csv", sound);
        const char *script =
            text_format("echo >>$0/begun; until [ $(wc -l <$0/begun) = 3 ]; do sleep 0.02; done;"
                        "printf '%s\\n1,2,-5,\\n' >>$0/s.measurements.csv; echo 4.25",
                        damage[i]);
        run_result run = LEVELSET("run", files.study, "--jobs", "3", SCRIPT(files, script));
        assert_int_not_equal(run.status, 0);
        assert_int_equal(count_of(run.err, "f 4.25"), 3);
        write_file(files.folder, "s.measurements.csv", sound);
        assert_contains(LEVELSET("status", files.study).err, "recover");
        expect_status(LEVELSET("recover", files.study), 0);
        assert_int_equal(count_of(read_file(files.log), ",4.25,"), 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_takes_a_study_to_its_end),
        cmocka_unit_test(jobs_run_together_on_different_cells_within_the_budget),
        cmocka_unit_test(arguments_stay_text_and_are_substituted_once),
        cmocka_unit_test(only_the_last_line_of_any_amount_of_output_counts),
        cmocka_unit_test(a_surprising_result_is_recorded_and_flagged),
        cmocka_unit_test(five_failures_in_a_row_stop_the_run_and_say_why),
        cmocka_unit_test(a_success_starts_the_count_of_failures_again),
        cmocka_unit_test(a_command_that_cannot_start_marks_no_setting),
        cmocka_unit_test(a_time_out_fails_the_row_whatever_is_printed_after_it),
        cmocka_unit_test(what_a_command_leaves_behind_is_ended_even_if_it_resists),
        cmocka_unit_test(a_signal_stops_everything_and_keeps_what_had_finished),
        cmocka_unit_test(a_killed_run_resumes_with_nothing_pending),
        cmocka_unit_test(rows_that_others_add_meanwhile_are_taken_in),
        cmocka_unit_test(a_result_that_cannot_be_recorded_is_shown),
        cmocka_unit_test(nothing_is_measured_for_a_log_that_cannot_be_made),
        cmocka_unit_test(a_study_stuck_on_its_threshold_ends_with_advice),
        cmocka_unit_test(a_goal_without_a_budget_comes_to_an_end),
        cmocka_unit_test(nothing_that_a_command_started_survives_a_killed_run),
        cmocka_unit_test(output_may_end_its_lines_with_a_carriage_return_alone),
        cmocka_unit_test(results_in_hand_outlast_a_log_that_has_become_unreadable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
