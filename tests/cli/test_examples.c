#include "fixture.h"

#include <fnmatch.h>

static const char *try_example(const char *name) {
    return expect_status(SHELL("sh studies/try.sh $1 $2", built_path("."), name), 0).out;
}

static const char *classes_in(const char *table) {
    const char *line =
        "printf %s \"$1\" | sed -n 's/.*  reliable  .*/H/p; s/.*  unreliable  .*/L/p;"
        "s/.*  undecided  .*/U/p' | tr -d '\\n'";
    return SHELL(line, table).out;
}

TEST(the_papers_example_ends_with_the_true_classes) {
    char truth[25] = "";
    for (int d = 0; d < 24; d++) {
        double x = -2 + 4.0 * d / 23, mass = 0;
        for (int e = 0; e < 10; e++) {
            double w = -1 + 2.0 * e / 9;
            mass += sin(2 * x) + 0.5 * cos(3 * w) - 0.3 * x * x * w * w > 0 ? 0.1 : 0;
        }
        truth[d] = mass - 0.15 > 0.4 ? 'H' : 'L';
    }
    assert_string_equal(classes_in(try_example("paper")), truth);
}

TEST(the_adhesive_example_finds_its_window_and_leaves_no_log) {
    /* The designs marked ? lie within the noise of the limit. */
    assert_int_equal(fnmatch("LLL??LLLLLHHHH?L", classes_in(try_example("adhesive")), 0), 0);
    assert_null(read_file("studies/adhesive/study.measurements.csv"));
}

TEST(every_example_takes_a_step_with_the_command_in_its_comment) {
    const char *line = "set -e; for study in studies/*/study.yaml; do"
                       " name=$(dirname $study); rm -rf $2/copy; cp -R $name $2/copy; cp "
                       "$1/$name/simulate $2/copy;"
                       " (cd $2/copy; rm -f study.measurements.csv;"
                       "  $3 run study.yaml --budget 1 -- $(sed -n 's/^# *levelset run .* -- //p' "
                       "study.yaml)); done";
    run_result run =
        SHELL(line, built_path("."), scratch_folder(), SHELL("realpath -z $LEVELSET", "").out);
    assert_true(count_of(expect_status(run, 0).out, "1 measured\n") >= 2);
    assert_null(strstr(run.err, "warning"));
}

TEST(an_unknown_example_lists_the_others) {
    expect_refusal(SHELL("sh studies/try.sh $1 nothing", built_path(".")), "adhesive");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_papers_example_ends_with_the_true_classes),
        cmocka_unit_test(the_adhesive_example_finds_its_window_and_leaves_no_log),
        cmocka_unit_test(every_example_takes_a_step_with_the_command_in_its_comment),
        cmocka_unit_test(an_unknown_example_lists_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
