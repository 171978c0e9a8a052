/* What reaches the screen from elsewhere: a pipe, an evaluator, and edits to its files. */
#include "screens/oven.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

/* Opens the screen on a pipe, and returns the end to write to. */
static int open_piped(bench at) {
    const char *path = text_format("%s/pipe", at.folder);
    assert_true(mkfifo(path, 0600) == 0);
    int pipe = open(path, O_RDWR | O_CLOEXEC);
    assert_true(pipe >= 0);
    tmux_open(at.folder, "<pipe");
    return pipe;
}

static void send_text(int pipe, const char *text) {
    assert_int_equal(write(pipe, text, strlen(text)), strlen(text));
}

/* In one step: the screen must not come upon a file that is emptied and not yet written. */
static void save_over(const char *path, const char *text) {
    assert_true(rename(write_file(scratch_folder(), "saved", text), path) == 0);
}

TEST(piped_rows_appear_while_the_keys_work) {
    bench at = bench_new(OVEN, NULL);
    int pipe = open_piped(at);
    const char *where = prompted(tmux_screen());
    tmux_type("0.1");
    send_text(pipe, "grip;damp;heat\n0,2;1;1\n");
    assert_string_equal(prompted(tmux_settle("1 measured")), where);
    enter("5", "2 measured");
    send_text(pipe, "oops\033[2J;1;1\n0,3;2;6\n");
    assert_contains(tmux_settle("Not recorded from the pipe"), "Oven");
    wait_for_text(at.journal, "oops");
    close(pipe);
    tmux_settle("pipe ended: 2 rows, 1 bad");
    /* Undo takes back the typed value, not the piped row after it. */
    press("u", "2 measured");
    assert_string_equal(bench_rows(at),
                        text_format("1 1 = 0.2\n%s = 0.15 excluded\n6 2 = 0.3\n", where));
}

TEST(a_surprising_piped_value_is_recorded_and_flagged) {
    bench at = bench_new(OVEN, OVEN_ROWS);
    tmux_start(at.folder, 80, 24, "echo 6,2,99 | \"$LEVELSET\" open study.yaml");
    tmux_settle("flagged for review: 99 N");
    assert_contains(bench_rows(at), "6 2 = 99\n");
    assert_contains(press("L", "Note: flagged"), "99  flagged");
}

TEST(an_endless_pipe_starves_neither_keys_nor_verdicts) {
    bench at = bench_new(OVEN, NULL);
    tmux_start(at.folder, 80, 24, "yes '1,1,-1\n1,2,-1\nnonsense' | \"$LEVELSET\" open study.yaml");
    tmux_wait_busy(" 1 unreliable ");
    KEYS("?");
    tmux_wait_busy("Undecided: it needs more");
    KEYS("q", "q");
    tmux_wait_shell("exit ");
}

TEST(a_flood_is_recorded_whole_with_its_bad_lines_and_then_fitted) {
    bench at = bench_new(OVEN, NULL);
    tmux_start(at.folder, 100, 24,
               "(yes 1,1,-1 | head -9000; echo oops; yes 1,2,-1 | head -9000) | "
               "\"$LEVELSET\" open study.yaml");
    const char *screen = tmux_settle("pipe ended: 18000 rows, 1 bad");
    assert_null(strstr(screen, "updating"));
    assert_contains(screen, " 1 unreliable ");
    assert_int_equal(count_of(read_file(at.log), "1,2,-1"), 9000);
    assert_contains(read_file(at.journal), "oops");
}

TEST(quitting_loses_no_line_that_was_sent) {
    bench at = bench_new(OVEN, NULL);
    int pipe = open_piped(at);
    for (int i = 0; i < 3000; i++)
        send_text(pipe, "2,2,0.5\n");
    send_text(pipe, "2,2,0.77");
    tmux_quit();
    close(pipe);
    assert_int_equal(count_of(read_file(at.log), "2,2,0.5"), 3000);
    /* The last line may have been cut short. */
    assert_null(strstr(read_file(at.log), "0.77"));
    assert_contains(read_file(at.journal), "2,2,0.77");
}

TEST(piped_rows_wait_out_a_failed_write) {
    bench at = bench_new(OVEN, NULL);
    int pipe = open_piped(at);
    assert_true(mkdir(at.log, 0700) == 0);
    send_text(pipe, "2,2,0.5\n");
    assert_contains(tmux_settle("1 piped row NOT recorded"), "0 measured");
    assert_true(rmdir(at.log) == 0);
    tmux_settle("1 measured");
    close(pipe);
    assert_string_equal(bench_rows(at), "2 2 = 0.5\n");
}

TEST(a_replay_steps_and_plays_as_run_does) {
    const char *table = OVEN_HEADER;
    for (int cell = 0; cell < 24; cell++)
        table = text_format("%s%d,%d,%g\n", table, cell / 4 + 1, cell % 4 + 1, (cell - 9.5) / 10);
    bench played = bench_new(OVEN, NULL), run = bench_new(OVEN, NULL);
    const char *path = write_file(played.folder, "table.csv", table);
    tmux_open(played.folder, "--replay table.csv");
    const char *where = prompted(tmux_screen());
    KEYS("s", "s", "s");
    tmux_settle("3 measured");
    assert_true(strncmp(bench_rows(played), where, strlen(where)) == 0);
    assert_contains(press("p", "Nothing is left to measure"), " 0 undecided");
    expect_status(LEVELSET("run", run.study, "--replay", path), 0);
    assert_string_equal(bench_rows(played), bench_rows(run));
}

TEST(a_command_is_paused_and_keys_work_while_it_runs) {
    bench at = bench_new(OVEN, NULL);
    tmux_open(at.folder, "-- sh -c 'until [ -e go ]; do sleep 0.05; done; echo 0.{heat}'");
    const char *where = prompted(tmux_screen());
    press("p", "playing");
    press("L", "The log is empty");
    press("p", "measuring");
    write_file(at.folder, "go", "");
    assert_null(strstr(tmux_settle("1 measured"), "playing"));
    tmux_quit();
    assert_string_equal(bench_rows(at), text_format("%s = 0.%c\n", where, where[0]));
}

TEST(playing_stops_after_five_failures) {
    bench at = bench_new(OVEN, NULL);
    tmux_open(at.folder, "-- false");
    press("p", "five failed runs");
    assert_int_equal(count_of(bench_rows(at), "excluded"), 5);
    assert_null(strstr(bench_rows(at), "failed"));
}

TEST(rows_lost_to_a_stale_copy_are_offered_back) {
    bench at = bench_open(OVEN, OVEN_ROWS);
    enter("0.2", "13 measured");
    save_over(at.log, OVEN_ROWS "5,1,0.9\n5,2,0.9\n");
    assert_contains(tmux_settle("1 recorded row vanished"), "14 measured");
    assert_null(strstr(press("R", "15 measured"), "vanished"));
    assert_contains(bench_rows(at), "= 0.2\n");
}

TEST(a_broken_log_keeps_the_last_good_state) {
    bench at = bench_open(OVEN, OVEN_ROWS);
    save_over(at.log, OVEN_ROWS "5,1,12abc\n");
    assert_contains(tmux_settle("The log cannot be read"), "12 measured");
    save_over(at.log, OVEN_ROWS "5,1,0.9\n");
    assert_null(strstr(tmux_settle("13 measured"), "cannot be read"));
}

TEST(an_edited_study_reloads_and_keeps_measurements_cursor_and_overrides) {
    bench at = bench_open(OVEN, OVEN_ROWS);
    const char *where = prompted(enter(":set eps 0.2", "eps 0.2*"));
    save_over(at.study, OVEN "alfa: [");
    assert_contains(tmux_settle("The study cannot be read"), "12 measured");
    save_over(at.study, "design: [{name: heat, from: 1, to: 6, steps: 11, unit: °C}]\n"
                        "environment: [{name: damp, values: [1, 2, 3, 4]}]\n"
                        "response: {name: grip, unit: N, above: 5}\n"
                        "alpha: 0.6\neps: 0.1\nmodel: {fit: false, scale: 2}\n");
    const char *screen = tmux_settle(counts_text(0, 11, 0));
    assert_contains(screen, "grip > 5 N");
    assert_contains(screen, "12 measured");
    assert_contains(screen, "eps 0.2*");
    assert_string_equal(prompted(screen), where);
}

static bench open_cut_short(void) {
    bench at = bench_new(OVEN, NULL);
    tmux_start(at.folder, 80, 24, "printf '1 1 0.25\\n2 1 0.2' | \"$LEVELSET\" open study.yaml");
    assert_contains(tmux_settle("may be cut short"), "2 1 0.2");
    assert_string_equal(bench_rows(at), "1 1 = 0.25\n");
    assert_contains(read_file(at.journal), "2 1 0.2");
    return at;
}

TEST(a_line_cut_short_is_recorded_only_if_the_user_says_so) {
    bench at = open_cut_short();
    tmux_quit();
    assert_string_equal(bench_rows(at), "1 1 = 0.25\n");

    at = open_cut_short();
    assert_null(strstr(press("y", "pipe ended: 2 rows"), "bad"));
    assert_string_equal(bench_rows(at), "1 1 = 0.25\n2 1 = 0.2\n");

    at = open_cut_short();
    KEYS("n", "End", "7", "Enter");
    tmux_settle("2 measured");
    assert_string_equal(bench_rows(at), "1 1 = 0.25\n2 1 = 0.27\n");
}

TEST(the_question_about_a_cut_line_waits_for_the_value_being_typed) {
    bench at = bench_new(OVEN, NULL);
    int pipe = open_piped(at);
    const char *where = prompted(tmux_screen());
    press("7", "grip> 7");
    send_text(pipe, "2,2,0.7");
    close(pipe);
    tmux_settle("pipe ended");
    enter("5", "Record it as it is?");
    press("Escape", "? help");
    assert_string_equal(bench_rows(at), text_format("%s = 75\n", where));
}

TEST(a_file_needs_no_end_to_its_last_line) {
    bench at = bench_new(OVEN, NULL);
    write_file(at.folder, "rows.csv", "1,1,0.25\n2,1,0.2");
    tmux_open(at.folder, "<rows.csv");
    tmux_settle("pipe ended: 2 rows");
    assert_string_equal(bench_rows(at), "1 1 = 0.25\n2 1 = 0.2\n");
}

TEST(lines_end_in_any_of_the_three_ways) {
    bench at = bench_new(OVEN, NULL);
    int pipe = open_piped(at);
    send_text(pipe, "heat,damp,grip\r1,1,0.1\r");
    tmux_settle("1 measured");
    send_text(pipe, "\n2,1,0.2\r\n3,1,0.3\n4,1,0.4\r");
    close(pipe);
    assert_null(strstr(tmux_settle("pipe ended: 4 rows"), "bad"));
    assert_string_equal(bench_rows(at), "1 1 = 0.1\n2 1 = 0.2\n3 1 = 0.3\n4 1 = 0.4\n");
}

/* Opens the screen on a pseudo-terminal that has sent `earlier`. Returns the instrument's end. */
static int open_port(bench at, const char *earlier, int *port) {
    int instrument = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
    assert_true(instrument >= 0 && grantpt(instrument) == 0 && unlockpt(instrument) == 0);
    const char *path = text_format("%s", ptsname(instrument));
    *port = open(path, O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_true(*port >= 0);
    send_text(instrument, earlier);
    tmux_open(at.folder, text_format("<%s", path));
    return instrument;
}

TEST(a_port_joined_in_mid_line_gives_no_row_without_a_question) {
    bench at = bench_new(OVEN, NULL);
    int port, instrument = open_port(at, "2,3", &port);
    send_text(instrument, ",0.5\r4,1,0.25\r");
    assert_contains(tmux_settle("may lack its start"), "2,3,0.5");
    press("Escape", "1 measured");
    tmux_quit();
    assert_string_equal(bench_rows(at), "4 1 = 0.25\n");
    assert_contains(read_file(at.journal), "2,3,0.5");
    close(port);
    close(instrument);
}

TEST(a_serial_port_is_a_source_of_rows_and_not_the_keyboard) {
    bench at = bench_new(OVEN, NULL);
    int port, instrument = open_port(at, "", &port);
    send_text(instrument, "2,3,0.5\r0.75\r\n");
    tmux_settle("1 row, 1 bad");
    press("?", "Undecided: it needs more");
    KEYS("q");
    tmux_quit();
    assert_string_equal(bench_rows(at), "2 3 = 0.5\n");
    char echoed;
    struct termios modes;
    assert_int_equal(read(instrument, &echoed, 1), -1);
    assert_true(tcgetattr(port, &modes) == 0 && (modes.c_lflag & ICANON));
    close(port);
    close(instrument);
}

TEST(the_terminal_by_another_name_is_still_the_keyboard) {
    bench at = bench_new(OVEN, NULL);
    tmux_open(at.folder, "</dev/tty");
    assert_null(strstr(enter("0.5", "1 measured"), "pipe"));
}

TEST(a_command_mended_during_a_pause_does_not_vouch_for_its_failures) {
    bench at = bench_new(OVEN, NULL);
    write_file(at.folder, "mended", "");
    tmux_open(at.folder, "-- sh -c 'cat mended && echo $(({heat} - 3)).5'");
    const char *where = prompted(press("s", "1 measured"));
    assert_true(unlink(text_format("%s/mended", at.folder)) == 0);
    assert_string_equal(prompted(press("s", "No reading at")), where);
    press("p", "five failed runs");
    write_file(at.folder, "mended", "");
    assert_contains(press("p", "Nothing is left to measure"), counts_text(4, 2, 0));
    assert_null(strstr(bench_rows(at), "failed"));
}

TEST(playing_counts_the_failures_of_a_command_that_works_elsewhere) {
    bench at = bench_new(OVEN, OVEN_HEADER "6,1,1\n");
    tmux_open(at.folder, "-- sh -c '[ {heat} = 6 ] && echo 1'");
    assert_contains(press("p", "Nothing is left to measure"), counts_text(1, 5, 0));
    assert_contains(bench_rows(at), "failed");
}

static void break_log(bench at) {
    save_over(at.log, OVEN_ROWS "5,1,20 \260C\n");
    tmux_settle("The log cannot be read");
}

static void mend_log(bench at) {
    save_over(at.log, OVEN_ROWS);
}

TEST(a_commands_result_outlasts_an_unreadable_log) {
    bench at = bench_new(OVEN, OVEN_ROWS);
    tmux_open(at.folder, "-- sh -c 'until [ -e go ]; do sleep 0.05; done; echo 0.125'");
    press("p", "playing");
    break_log(at);
    write_file(at.folder, "go", "");
    tmux_settle("NOT recorded: 0.125 N");
    mend_log(at);
    tmux_settle("R puts it back");
    assert_null(strstr(press("R", "13 measured"), "NOT recorded"));
    tmux_quit();
    assert_int_equal(count_of(bench_rows(at), "= 0.125\n"), 1);
}

TEST(piped_and_typed_rows_outlast_an_unreadable_log_and_are_recorded_once) {
    bench at = bench_new(OVEN, OVEN_ROWS);
    int pipe = open_piped(at);
    break_log(at);
    send_text(pipe, "2,2,0.125\n");
    wait_for_text(at.journal, "0.125");
    send_text(pipe, "2,2,0.125\n2,3,0.375\n");
    wait_for_text(at.journal, "0.375");
    enter("0.625", "try again");
    mend_log(at);
    tmux_settle("15 measured");
    assert_null(strstr(press("Enter", "16 measured"), "R puts"));
    close(pipe);
    assert_contains(bench_rows(at), "2 2 = 0.125\n2 2 = 0.125\n2 3 = 0.375\n");
}

TEST(piped_rows_outlast_quitting_with_an_unreadable_log) {
    bench at = bench_new(OVEN, OVEN_ROWS);
    int pipe = open_piped(at);
    break_log(at);
    send_text(pipe, "2,2,0.125\n");
    wait_for_text(at.journal, "0.125");
    send_text(pipe, "2,3,0.375\n");
    KEYS("q");
    tmux_wait_shell("exit 1");
    close(pipe);
    mend_log(at);
    expect_status(LEVELSET("recover", at.study), 0);
    assert_int_equal(count_of(bench_rows(at), "2 2 = 0.125\n"), 1);
    assert_int_equal(count_of(bench_rows(at), "2 3 = 0.375\n"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(piped_rows_appear_while_the_keys_work),
        cmocka_unit_test(a_surprising_piped_value_is_recorded_and_flagged),
        cmocka_unit_test(an_endless_pipe_starves_neither_keys_nor_verdicts),
        cmocka_unit_test(a_flood_is_recorded_whole_with_its_bad_lines_and_then_fitted),
        cmocka_unit_test(quitting_loses_no_line_that_was_sent),
        cmocka_unit_test(piped_rows_wait_out_a_failed_write),
        cmocka_unit_test(a_replay_steps_and_plays_as_run_does),
        cmocka_unit_test(a_command_is_paused_and_keys_work_while_it_runs),
        cmocka_unit_test(playing_stops_after_five_failures),
        cmocka_unit_test(rows_lost_to_a_stale_copy_are_offered_back),
        cmocka_unit_test(a_broken_log_keeps_the_last_good_state),
        cmocka_unit_test(an_edited_study_reloads_and_keeps_measurements_cursor_and_overrides),
        cmocka_unit_test(a_line_cut_short_is_recorded_only_if_the_user_says_so),
        cmocka_unit_test(the_question_about_a_cut_line_waits_for_the_value_being_typed),
        cmocka_unit_test(a_file_needs_no_end_to_its_last_line),
        cmocka_unit_test(lines_end_in_any_of_the_three_ways),
        cmocka_unit_test(a_serial_port_is_a_source_of_rows_and_not_the_keyboard),
        cmocka_unit_test(a_port_joined_in_mid_line_gives_no_row_without_a_question),
        cmocka_unit_test(the_terminal_by_another_name_is_still_the_keyboard),
        cmocka_unit_test(a_command_mended_during_a_pause_does_not_vouch_for_its_failures),
        cmocka_unit_test(playing_counts_the_failures_of_a_command_that_works_elsewhere),
        cmocka_unit_test(a_commands_result_outlasts_an_unreadable_log),
        cmocka_unit_test(piped_and_typed_rows_outlast_an_unreadable_log_and_are_recorded_once),
        cmocka_unit_test(piped_rows_outlast_quitting_with_an_unreadable_log),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
