#include "fixture.h"
#include "support/tmux.h"

#include <sys/stat.h>

/* Nobody writes to the pipe, so reading it is work that reports nothing and never ends. */
TEST(silent_work_shows_on_a_terminal_and_yields_to_ctrl_c) {
    fixture files = grid_study();
    const char *log = read_file(grid_table(files, "s.measurements.csv"));
    assert_int_equal(mkfifo(text_format("%s/slow.csv", files.folder), 0600), 0);
    tmux_start(files.folder, 80, 24, "trap : INT; $LEVELSET tell s.yaml slow.csv");
    tmux_wait_shell("reading the table (");
    TMUX("send-keys", "C-c");
    tmux_wait_shell("exit 130");
    assert_string_equal(read_file(files.log), log);
}

TEST(at_a_terminal_an_unlikely_reading_is_questioned) {
    fixture files = study_of("design: [{name: x, from: 1, to: 8, steps: 8}]\n"
                             "environment: [{name: w, values: [1, 2, 3, 4]}]\n"
                             "response: {name: f, above: 5}\nalpha: 0.5\neps: 0.1\n");
    const char *log = "x,w,f\n";
    for (int i = 0; i < 32; i++)
        log = text_format("%s%d,%d,%g\n", log, 1 + i / 4, 1 + i % 4, i / 4. + 0.05 * sin(7. * i));
    write_file(files.folder, "s.measurements.csv", log);
    tmux_start(files.folder, 200, 24,
               "$LEVELSET tell s.yaml x=3 w=1 f=2 && $LEVELSET tell s.yaml x=4 w=1 f=6");
    const char *screen = tmux_wait_shell("exit 0");
    assert_int_equal(count_of(screen, "That is far from"), 1);
    assert_contains(screen, "run=34 --corrections");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(silent_work_shows_on_a_terminal_and_yields_to_ctrl_c),
        cmocka_unit_test(at_a_terminal_an_unlikely_reading_is_questioned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
