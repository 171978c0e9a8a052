#include "support/planted.h"
#include "support/tmux.h"

/* Opens the Factors view on a planted log, and returns its folder. */
static const char *open_planted(planted_function *function, size_t factors, size_t count) {
    planted p = planted_new(factors, count, 1);
    planted_measure(&p, function, 0.01);
    const char *study = planted_write(&p);
    const char *folder = text_format("%.*s", (int)(strrchr(study, '/') - study), study);
    planted_free(&p);
    tmux_open(folder, "");
    KEYS("F");
    return folder;
}

TEST(the_pages_show_plots_weights_checks_and_corners) {
    open_planted(planted_slope, 5, 40);
    assert_contains(tmux_settle("What moves y most: x"), "rises");
    KEYS("Right");
    const char *screen = tmux_settle("One direction: it predicts");
    assert_contains(screen, "first direction");
    assert_contains(screen, " weight");
    KEYS("Right");
    tmux_settle("second direction");
    KEYS("d");
    tmux_settle(" second  ");
    KEYS("Right");
    assert_contains(tmux_settle("Subspace distance"), "eigenvalues of");
    KEYS("d", "m", "m");
    tmux_settle("ols alone.");
    tmux_resize(200, 50);
    screen = tmux_settle("highest");
    assert_contains(screen, "first direction");
    assert_contains(screen, "Subspace distance");
    tmux_resize(60, 18);
    tmux_wait_gone("highest");
    tmux_quit();
}

TEST(a_key_queues_the_corners_and_another_goes_there) {
    const char *log = text_format("%s/study.measurements.csv", open_planted(planted_slope, 5, 40));
    tmux_settle("What moves");
    KEYS("g");
    tmux_settle("lowest corner");
    KEYS("c");
    tmux_settle("2 pending");
    wait_for_text(log, "highest corner");
    assert_contains(read_file(log), "lowest corner");
    KEYS("0.3", "Enter");
    tmux_settle("1 pending");
    tmux_quit();
}

TEST(without_a_direction_there_are_no_corners) {
    const char *log = text_format("%s/study.measurements.csv", open_planted(planted_sphere, 5, 60));
    tmux_settle("as it");
    KEYS("Right");
    tmux_settle("No such structure");
    KEYS("c");
    tmux_settle("Corners need");
    assert_null(strstr(read_file(log), "pending"));
    tmux_quit();
}

TEST(a_long_list_scrolls_and_a_short_log_says_so) {
    open_planted(planted_slope, 20, 30);
    const char *screen = tmux_settle("changes");
    size_t hidden = 1;
    while (strstr(strstr(screen, "changes"), text_format("\n x%zu  ", hidden)))
        hidden++;
    assert_true(hidden <= 20);
    KEYS("End");
    tmux_settle(text_format("\n x%zu  ", hidden));
    tmux_quit();
    open_planted(planted_slope, 5, 3);
    tmux_settle("too few rows");
    tmux_quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pages_show_plots_weights_checks_and_corners),
        cmocka_unit_test(a_key_queues_the_corners_and_another_goes_there),
        cmocka_unit_test(without_a_direction_there_are_no_corners),
        cmocka_unit_test(a_long_list_scrolls_and_a_short_log_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
