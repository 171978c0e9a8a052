/* The views of a study with a goal. */
#include "support/tmux.h"

static const char *oven(int readings) {
    const char *folder = scratch_folder(), *log = "heat,speed,tray,crisp\n";
    write_file(folder, "study.yaml",
               "design:\n- {name: heat, from: 100, to: 200, resolution: 2, unit: C}\n"
               "- {name: speed, from: 0, to: 1}\n- {name: tray, values: [steel, glass]}\n"
               "response: {name: crisp, goal: maximize}\n");
    for (int i = 0; i < readings; i++) {
        int heat = 100 + i * 38 % 101, glass = i % 2;
        log = text_format("%s%d,%g,%s,%g\n", log, heat, i * 7 % 20 / 19.0,
                          glass ? "glass" : "steel", 50 - pow(heat - 160, 2) / 100 + 8 * glass);
    }
    write_file(folder, "study.measurements.csv", log);
    return folder;
}

TEST(an_empty_study_says_what_to_do_and_takes_readings) {
    tmux_open(oven(0), "");
    tmux_settle("after 5 more readings");
    KEYS("S");
    tmux_settle("once the readings differ");
    KEYS("B", "41.5", "Enter");
    assert_contains(tmux_settle("after 4 more readings"), "41.5");
    KEYS("b");
    tmux_settle("no best setting yet");
    tmux_quit();
}

TEST(the_best_view_ranks_factors_and_leads_to_the_believed_best) {
    tmux_open(oven(20), "");
    const char *screen = tmux_settle("importance");
    assert_contains(screen, "best so far");
    assert_contains(line_after(screen, "heat (C)"), "160");
    assert_contains(line_after(screen, "\n speed "), " 0%");
    KEYS("b", "S", "Left", "B");
    tmux_settle("At: heat 158 C");
    KEYS("b");
    tmux_wait_gone("heat 158 C");
    tmux_quit();
}

TEST(arrows_move_the_cursor_along_a_slice_and_over_the_plane) {
    const char *folder = oven(20);
    tmux_open(folder, "");
    tmux_settle("importance");
    KEYS("b", "S");
    assert_contains(tmux_settle(" heat 160 C "), "expected gain");
    KEYS("Right", "Right", "Down", "Down", "Left");
    assert_contains(tmux_settle("tray steel"), "heat 164 C");
    KEYS("P");
    tmux_settle("across: heat C   up: tray");
    KEYS("Up", "Left", "m");
    tmux_settle("standard deviation");
    KEYS("y");
    tmux_settle("up: speed");
    KEYS("57.9", "Enter");
    const char *log = text_format("%s/study.measurements.csv", folder);
    wait_for_text(log, "glass,57.9");
    const char *row = strstr(read_file(log), "glass,57.9");
    while (row[-1] != '\n')
        row--;
    assert_memory_equal(row, "162,", 4);
    tmux_quit();
}

TEST(the_views_fit_any_size_and_plain_terminals) {
    tmux_start(oven(20), 200, 50, "LC_ALL=C NO_COLOR=1 \"$LEVELSET\" open study.yaml");
    tmux_settle("importance");
    KEYS("S");
    const char *screen = tmux_settle("- tray -");
    assert_contains(screen, "- speed ");
    assert_null(strstr(screen, "??"));
    KEYS("P");
    assert_contains(tmux_settle("standard deviation"), "expected gain  0");
    tmux_resize(60, 16);
    tmux_wait_gone("standard deviation");
    KEYS("S");
    tmux_settle("maximize crisp  expect");
    KEYS("B");
    tmux_settle("believed");
    tmux_quit();
}

TEST(the_plane_shows_each_response_and_where_it_meets_its_limit) {
    const char *folder = scratch_folder(), *log = "a,b,gap,hue\n";
    write_file(folder, "study.yaml",
               "design: [{name: a, from: 0, to: 1, goal: minimize}, {name: b, from: 0, to: 1}]\n"
               "response: [{name: gap, below: 0}, {name: hue, unit: K}]\n");
    for (int i = 0; i < 9; i++) {
        double a = i % 3 / 2.0, b = floor(i / 3.0) / 2;
        log = text_format("%s%g,%g,%g,%g\n", log, a, b, 0.5 - b + a / 100, 100 + 10 * a);
    }
    write_file(folder, "study.measurements.csv", log);
    tmux_open(folder, "--theme mono");
    KEYS("P");
    const char *screen = tmux_settle("gap: expected  fails");
    /* Without colours, # passes by far. It does so at the top, where b is great. */
    assert_contains(line_after(screen, "\n 1.00 "), "####");
    assert_null(strchr(line_after(screen, "\n 0.00 "), '#'));
    KEYS("]");
    assert_contains(tmux_settle("hue: expected  100"), " K");
    tmux_quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_study_says_what_to_do_and_takes_readings),
        cmocka_unit_test(the_best_view_ranks_factors_and_leads_to_the_believed_best),
        cmocka_unit_test(arrows_move_the_cursor_along_a_slice_and_over_the_plane),
        cmocka_unit_test(the_views_fit_any_size_and_plain_terminals),
        cmocka_unit_test(the_plane_shows_each_response_and_where_it_meets_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
