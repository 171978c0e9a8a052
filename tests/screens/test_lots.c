/* Labels, lots and shifts. */
#include "screens/oven.h"

TEST(the_last_label_is_kept_until_another_is_given) {
    bench at =
        bench_open(OVEN "blocks: [lot, operator]\n", "heat,damp,grip,lot\n1,1,-1,A\n6,1,1,B\n");
    assert_contains(tmux_screen(), "lot B  operator not set");
    enter("0.5", "Recorded");
    assert_contains(read_file(at.log), ",0.5,B,");
    press("#", "lot of new runs> B");
    enter("C 1", "operator of new runs>");
    assert_contains(enter("Kim", "New runs get operator Kim."), "lot C 1  operator Kim");
    enter("0.25", "4 measured");
    assert_contains(read_file(at.log), ",0.25,C 1,");
    assert_contains(press("L", "status"), "C 1  Kim");
    press("l", "lot of this row> C 1");
    enter("D", "operator of this row> Kim");
    enter("", "D    Kim");
    assert_contains(read_file(at.log), ",0.25,D,");
    press("M", "From lot to lot, grip varies");
    assert_contains(press("o", "miss deviations"), "(none)");
    tmux_quit();
}

TEST(a_shift_is_named_and_plotted) {
    bench_open(read_file("tests/cli/lots/s.yaml"), read_file("tests/cli/lots/s.measurements.csv"));
    assert_contains(tmux_settle("Shift (see M): shear reads about"), "from line 26 on");
    assert_contains(press("M", "miss deviations"), "┊");
    press("o", "measured expected");
    tmux_quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_label_is_kept_until_another_is_given),
        cmocka_unit_test(a_shift_is_named_and_plotted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
