/* The faults that terminal programs are known for. */
#include "screens/oven.h"

#include <signal.h>
#include <unistd.h>

static bench open_with(const char *environment, const char *arguments) {
    bench at = bench_new(OVEN, OVEN_ROWS);
    tmux_start(at.folder, 80, 24,
               text_format("sh -c 'echo $$ >pid; exec env %s \"$LEVELSET\" open study.yaml %s'",
                           environment, arguments));
    tmux_settle("12 measured");
    return at;
}

static pid_t pid_of(bench at) {
    return (pid_t)strtol(read_file(text_format("%s/pid", at.folder)), NULL, 10);
}

/* A field of /proc/PID/stat, counted from the one after the name; "" once the process is gone. */
static const char *process_field(pid_t pid, int field) {
    char line[1024] = "";
    FILE *file = fopen(text_format("/proc/%d/stat", (int)pid), "r");
    const char *at = file && fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
    if (file)
        fclose(file);
    for (int i = 0; at && i <= field; i++)
        at = strchr(at + 1, ' ');
    return at ? text_format("%.*s", (int)strcspn(at + 1, " "), at + 1) : "";
}

static void assert_terminal_is_whole(void) {
    assert_string_equal(
        TMUX("display", "-p", "#{alternate_on}#{cursor_flag}#{keypad_flag}#{mouse_any_flag}"),
        "0100\n");
}

/* Presses the key of each view and panel, and looks at it. */
static void visit_everything(void (*look)(const char *screen)) {
    static const char *const keys[] = {"B", "D", "P", "L", "M", "G", "z", "z", "l", "t", "e", "?"};
    for (size_t i = 0; i < COUNT(keys); i++) {
        KEYS(keys[i], ":", text_format("mark%zu", i));
        look(tmux_settle(text_format(":mark%zu", i)));
        KEYS("C-u", "Enter");
    }
    KEYS("Escape");
}

static void has_counts_and_prompt(const char *screen) {
    assert_true(strstr(screen, " H 2  L 1  U 3") || strstr(screen, counts_text(2, 1, 3)));
    assert_contains(screen, "12 measured");
    assert_contains(screen, ": heat ");
}

static void is_ascii(const char *screen) {
    has_counts_and_prompt(screen);
    for (const char *at = screen; *at; at++)
        assert_true(*at > 0);
}

TEST(every_view_works_at_the_smallest_size_and_after_any_resize) {
    open_with("", "");
    tmux_resize(60, 16);
    tmux_settle("Tab›");
    visit_everything(has_counts_and_prompt);
    tmux_resize(59, 16);
    tmux_settle("Too small");
    static const int sizes[][2] = {{2, 2}, {1, 40}, {300, 3}, {20, 8}, {250, 70}, {61, 17}};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        tmux_resize(sizes[i][0], sizes[i][1]);
        KEYS("Tab", "Down", "t", "Escape");
    }
    tmux_resize(200, 50);
    visit_everything(has_counts_and_prompt);
    tmux_quit();
}

TEST(it_is_plain_ascii_on_request_or_without_utf8) {
    open_with("LC_ALL=C", "");
    assert_contains(tmux_screen(), "degC");
    visit_everything(is_ascii);
    open_with("", "--ascii");
    is_ascii(tmux_screen());
}

TEST(it_uses_the_colours_that_it_may) {
    open_with("", "--theme light");
    assert_contains(tmux_coloured(), "\033[48;5;253m");
    open_with("TERM=screen", "");
    assert_contains(tmux_coloured(), "\033[44m");
    assert_null(strstr(tmux_coloured(), "8;5;"));
    open_with("NO_COLOR=1", "");
    assert_null(strstr(tmux_coloured(), "8;5;"));
    assert_null(strstr(tmux_coloured(), "\033[44m"));
    assert_contains(tmux_screen(), "[");
}

TEST(unknown_and_old_terminals_work) {
    open_with("TERM=made-up-9000", "");
    enter("0.1", "13 measured");
    open_with("TERM=vt100", "");
    enter("0.1", "13 measured");
}

TEST(without_a_usable_terminal_it_says_what_to_do) {
    bench at = bench_new(OVEN, NULL);
    expect_refusal(LEVELSET("open", at.study), "needs a terminal");
    tmux_start(at.folder, 200, 24, "TERM=dumb \"$LEVELSET\" open study.yaml");
    assert_contains(tmux_wait_shell("exit 2"), "set TERM");
    tmux_start(at.folder, 200, 24, "\"$LEVELSET\" open study.yaml --set alpha=7");
    assert_contains(tmux_wait_shell("exit 2"), "alpha");
    assert_null(read_file(at.log));
}

static void assert_keypad_numeric(void) {
    assert_string_equal(TMUX("display", "-p", "#{keypad_flag}"), "0\n");
}

TEST(the_keypad_backspace_and_unknown_keys) {
    bench at = open_with("", "");
    const char *where = prompted(tmux_screen());
    /* Ctrl-Shift-F5 and a focus report, then "-0.19", two kinds of Backspace, "25" and Enter. */
    tmux_type("\033[99;6~\033[I\033Om\033Op\033On\033Oq\033Oy\177\b\033Or\033Ou\033OM");
    tmux_settle("13 measured");
    assert_contains(bench_rows(at), text_format("%s = -0.25\n", where));
    enter("−0.125", "Recorded -0.125");
    KEYS("7", "Escape", "C-s", "q");
    tmux_wait_shell("exit 0");
}

TEST(ctrl_c_and_a_kill_leave_the_terminal_and_the_log_whole) {
    bench at = open_with("", "--mouse");
    KEYS("0.1", "Enter", "C-c");
    tmux_wait_shell("exit 0");
    assert_terminal_is_whole();
    assert_contains(bench_rows(at), "= 0.1\n");
    at = open_with("", "");
    kill(pid_of(at), SIGTERM);
    tmux_wait_shell("exit 1");
    assert_terminal_is_whole();
}

TEST(ctrl_z_suspends_and_fg_resumes) {
    bench at = bench_new(OVEN, OVEN_ROWS);
    tmux_start(at.folder, 80, 24, "PS1='ready: ' ENV= sh -i");
    tmux_wait_shell("ready:");
    tmux_type("\"$LEVELSET\" open study.yaml\r");
    tmux_settle("12 measured");
    KEYS("0.3", "C-z");
    tmux_wait_shell("Stopped");
    assert_terminal_is_whole();
    tmux_type("fg; exit\r");
    tmux_settle("grip> 0.3");
    enter("5", "Recorded 0.35 N");
    assert_keypad_numeric();
    tmux_quit();
}

TEST(it_rests_when_idle_and_ends_on_a_hang_up) {
    bench at = bench_new(OVEN, OVEN_ROWS);
    /* As under nohup, only the terminal itself tells of the hang-up; the pipe ends at once. */
    tmux_start(at.folder, 80, 24,
               "trap '' HUP; ASAN_OPTIONS=detect_leaks=0 sh -c 'echo $$ >pid; exec \"$LEVELSET\" "
               "open study.yaml </dev/null'; exit");
    tmux_settle("Model: ");
    pid_t pid = pid_of(at);
    enum { STATE, USER_TICKS = 11 };
    long before = strtol(process_field(pid, USER_TICKS), NULL, 10);
    sleep(1);
    assert_true(strtol(process_field(pid, USER_TICKS), NULL, 10) - before <= 2);
    TMUX("kill-server");
    for (int i = 0; i < 3000 && !strchr("Z", *process_field(pid, STATE)); i++)
        usleep(20000);
    assert_non_null(strchr("Z", *process_field(pid, STATE)));
}

TEST(the_mouse_is_off_until_asked_for) {
    open_with("", "");
    assert_string_equal(TMUX("display", "-p", "#{mouse_any_flag}"), "0\n");
    open_with("TERM=xterm-256color", "--mouse");
    tmux_type("\033[<0;12;6M\033[<0;12;6m");
    tmux_settle("At: heat 1 °C, damp 1");
    tmux_type("\033[<65;12;6M");
    tmux_settle("heat 2 °C, damp 1");
    tmux_type("\033[<0;17;3M\033[<0;17;3m");
    tmux_settle("P(reliable)");
}

TEST(the_keypad_stays_numeric_and_puttys_signs_are_understood) {
    bench at = open_with("", "");
    assert_keypad_numeric();
    const char *where = prompted(tmux_screen());
    tmux_type("\033OS\033Op\033On\033Ou\033OM");
    const char *next = prompted(tmux_settle("13 measured"));
    tmux_type("\033Ol\033Op\033OM");
    tmux_settle("14 measured");
    assert_contains(bench_rows(at), text_format("%s = -0.5\n%s = 0\n", where, next));
    tmux_type("\033Ow\033OQ\033Ox");
    tmux_settle("grip> 7/8");
    assert_keypad_numeric();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_view_works_at_the_smallest_size_and_after_any_resize),
        cmocka_unit_test(it_is_plain_ascii_on_request_or_without_utf8),
        cmocka_unit_test(it_uses_the_colours_that_it_may),
        cmocka_unit_test(unknown_and_old_terminals_work),
        cmocka_unit_test(without_a_usable_terminal_it_says_what_to_do),
        cmocka_unit_test(the_keypad_backspace_and_unknown_keys),
        cmocka_unit_test(ctrl_c_and_a_kill_leave_the_terminal_and_the_log_whole),
        cmocka_unit_test(ctrl_z_suspends_and_fg_resumes),
        cmocka_unit_test(it_rests_when_idle_and_ends_on_a_hang_up),
        cmocka_unit_test(the_mouse_is_off_until_asked_for),
        cmocka_unit_test(the_keypad_stays_numeric_and_puttys_signs_are_understood),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
