/* Planning a batch, and costs. All readings are simulated. */
#include "screens/oven.h"

#define SLOW_OVEN                                                                                  \
    "design: [{name: heat, from: 1, to: 6, steps: 6}]\n"                                           \
    "environment: [{name: damp, values: [1, 2, 3, 4], change_cost: 4}]\ncost_unit: h\n" OVEN_REST

TEST(a_plan_is_looked_at_reserved_and_filled_in_down_the_list) {
    bench at = bench_open(OVEN, NULL);
    assert_null(strstr(tmux_screen(), "spent"));
    press("i", "8 runs · not reserved yet");
    enter("4", "4 runs · not reserved yet");
    press("Left", "3 runs · not reserved yet");
    press("=", "3 runs, all at one damp");
    assert_null(read_file(at.log));
    const char *screen = press("Enter", "Reserved 3 runs.");
    assert_contains(screen, "Run 1: heat");
    assert_null(strstr(screen, "no model"));
    assert_int_equal(count_of(bench_rows(at), " pending\n"), 3);
    enter("0.5", "Run 2: heat");
    enter("0.6", "Run 3: heat");
    assert_contains(bench_rows(at), "= 0.6\n");
    assert_int_equal(count_of(bench_rows(at), "\n"), 3);
}

TEST(values_typed_behind_reserve_go_to_its_runs) {
    bench at = bench_open(OVEN, NULL);
    enter(":reserve x", "Give a number of runs");
    tmux_type(":reserve 8\r0.5\r0.6\r");
    tmux_settle("Run 3: heat");
    assert_int_equal(count_of(bench_rows(at), " pending\n"), 6);
    assert_int_equal(count_of(bench_rows(at), "\n"), 8);
}

TEST(costs_show_beside_the_run_and_in_progress) {
    bench_open(SLOW_OVEN, OVEN_HEADER "1,1,-1\n6,2,1\n");
    const char *screen = tmux_settle("spent 6 h");
    assert_contains(screen, "Costs 1 h");
    assert_contains(screen, "before damp changes");
    enter(":at damp=4", "Change damp to 4: 5 h");
    press("P", "─ spent h");
    press("c", "measurements");
    assert_contains(enter(":plan 12", "12 runs for"), "damp to ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_is_looked_at_reserved_and_filled_in_down_the_list),
        cmocka_unit_test(values_typed_behind_reserve_go_to_its_runs),
        cmocka_unit_test(costs_show_beside_the_run_and_in_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
