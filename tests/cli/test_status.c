#include "fixture.h"

static void assert_column(const json_t *records, const char *key, const json_t *expected,
                          double tolerance) {
    const json_t *values = json_object_get(expected, key);
    assert_true(json_array_size(values) > 0);
    assert_int_equal(json_array_size(records), json_array_size(values));
    for (size_t i = 0; i < json_array_size(values); i++)
        assert_near(number_at(json_array_get(records, i), key),
                    json_number_value(json_array_get(values, i)), tolerance);
}

static void check_case(const char *name) {
    json_t *expected = json_load_file(text_format("tests/cases/%s/expected.json", name), 0, NULL);
    assert_non_null(expected);
    json_t *status = expect_json(LEVELSET("status", text_format("tests/cases/%s/study.yaml", name),
                                          "--json", "--cells", "--set", "zeta=0"));
    const char *classes = json_string_value(json_object_get(expected, "classes"));
    assert_string_equal(classes_of(status), classes);
    assert_int_equal(number_at(json_object_get(status, "counts"), "H"), count_of(classes, "H"));
    assert_int_equal(json_is_true(json_object_get(status, "done")), !strchr(classes, 'U'));
    assert_column(json_object_get(status, "designs"), "lower", expected, 1e-9);
    assert_column(json_object_get(status, "designs"), "upper", expected, 1e-9);
    assert_column(json_object_get(status, "cells"), "mean", expected, 1e-7);
    assert_column(json_object_get(status, "cells"), "sd", expected, 1e-7);
    assert_column(json_object_get(status, "cells"), "acquisition", expected, 1e-7);
    json_decref(expected);
}

TEST(the_reference_cases_give_their_expected_answers) {
    const char *names[] = {"all-must-pass",    "exact-tie", "example",
                           "noisy-replicates", "speed",     "weights-and-eta"};
    for (size_t i = 0; i < COUNT(names); i++)
        check_case(names[i]);
}

TEST(the_order_of_rows_changes_nothing) {
    const char *rows[] = {"120,none,20,19.5\n",   "180,silane,60,21\n", "140,none,40,24\n",
                          "160,silane,20,27.5\n", "140,none,40,23.5\n", "120,silane,60,17\n",
                          "180,none,40,20.5\n",   "160,none,60,22.5\n"};
    const char *forward = "temp,primer,humidity,strength\n", *backward = forward;
    for (size_t i = 0; i < COUNT(rows); i++) {
        forward = text_format("%s%s", forward, rows[i]);
        backward = text_format("%s%s", backward, rows[COUNT(rows) - 1 - i]);
    }
    fixture files = cure_study();
    const char *one = write_file(files.folder, "one.csv", forward);
    const char *other = write_file(files.folder, "other.csv", backward);
    const char *line = "$LEVELSET status $1 --log $2 --csv && $LEVELSET ask $1 --log $2 -n 3 &&"
                       "$LEVELSET status $1 --log $2 --csv --cells";
    assert_string_equal(expect_status(SHELL(line, files.study, one), 0).out,
                        SHELL(line, files.study, other).out);
}

TEST(an_empty_log_gives_valid_json_and_no_verdict) {
    json_t *status = expect_json(LEVELSET("status", cure_study().study, "--json", "--cells"));
    assert_string_equal(classes_of(status), "UUUUUUUU");
    assert_int_equal(json_array_size(json_object_get(status, "cells")), 24);
    const json_t *design = json_array_get(json_object_get(status, "designs"), 3);
    assert_near(number_at(json_object_get(design, "x"), "temp"), 140, 0);
    assert_string_equal(json_string_value(json_object_get(json_object_get(design, "x"), "primer")),
                        "silane");
    assert_true(json_is_null(json_object_get(design, "rank")));
}

TEST(the_table_shows_counts_bounds_and_ranking) {
    fixture files = grid_study();
    grid_table(files, "s.measurements.csv");
    const char *text = expect_status(SHELL("LC_ALL=C $LEVELSET status $1", files.study), 0).out;
    assert_contains(text, "3 reliable   3 unreliable   0 undecided   18 measured\n");
    assert_contains(text, "  3  unreliable   0.00   0.00  #......|.......          <1%\n");
    assert_contains(text, "  4  reliable     1.00   1.00  .......|......#         >99%\n");
    assert_contains(text, "     1  6         any  w 1          +2.37\n");
    assert_contains(text, "Model check: ");
    assert_string_equal(SHELL("ls -A $1", files.folder).out, "s.measurements.csv\ns.yaml\n");
}

TEST(a_suspect_reading_is_named_by_its_line) {
    fixture files = study_of("design: [{name: x, from: 0, to: 19, steps: 20}]\n"
                             "response: {name: f, above: 25}\nalpha: 0.5\neps: 0\n");
    const char *rows = "run,x,f\n";
    for (int x = 0; x < 20; x++)
        rows = text_format("%s%d,%d,%.2f\n", rows, 101 + x, x,
                           x == 9 ? 245 : 20 + 0.5 * x + 0.1 * sin(7 * x));
    write_file(files.folder, "s.measurements.csv", rows);
    assert_contains(LEVELSET("status", files.study).out, "run 110, line 11: x 9: f 245");
    const json_t *suspects =
        json_object_get(json_object_get(status_of(files), "check"), "suspects");
    assert_int_equal(number_at(json_array_get(suspects, 0), "line"), 11);
    assert_int_equal(number_at(json_array_get(suspects, 0), "run"), 110);
    assert_contains(strstr(LEVELSET("status", files.study, "--csv").out, "\n9,"),
                    ",suspect_reading,11,-0.4");
    const json_t *design = json_array_get(json_object_get(status_of(files), "designs"), 9);
    assert_int_equal(
        json_integer_value(json_array_get(json_object_get(design, "suspect_lines"), 0)), 11);
    const char *const *commands[] = {
        WORDS("status", files.study, "--csv"), WORDS("ask", files.study),
        WORDS("run", files.study, "--budget", "20", "--", "echo", "{x}"),
        WORDS("run", files.study, "--budget", "20", "--trace", "--", "echo", "{x}"),
        WORDS("tell", files.study, "x=0", "f=20.02")};
    for (size_t i = 0; i < COUNT(commands); i++)
        assert_contains(expect_status(finish_program(start_levelset(NULL, commands[i])), 0).err,
                        "line 11: x 9: f 245");
}

TEST(a_verdict_that_rests_on_failures_says_so) {
    fixture files = grid_study();
    write_file(files.folder, "s.measurements.csv",
               "x,w,f,status\n1,1,-3,\n1,2,-3,\n2,1,,failed\n2,2,,failed\n3,1,3,\n3,2,3,\n");
    const char *text = expect_status(LEVELSET("status", files.study), 0).out;
    assert_contains(text, "<1%  [1]\n  3 ");
    assert_int_equal(count_of(text, "[1]"), 2);
    assert_contains(text, "[1] 1 unreliable design: rests on runs that gave no reading.");
    assert_contains(LEVELSET("status", files.study, "--csv").out, ",failed_runs,,2,0\n3,H");
    const json_t *designs = json_object_get(status_of(files), "designs");
    assert_true(json_is_null(json_object_get(json_array_get(designs, 0), "grounds")));
    assert_string_equal(json_string_value(json_object_get(json_array_get(designs, 1), "grounds")),
                        "failed_runs");
    assert_contains(LEVELSET("run", files.study, "--budget", "4", GRID_COMMAND).out,
                    "1 unreliable design: rests on runs");
}

TEST(a_large_study_is_summarised_unless_all_is_asked_for) {
    fixture files = study_of("design: [{name: x, from: 0, to: 100, steps: 2000}]\n"
                             "response: {name: f, above: 0}\nalpha: 0.5\neps: 0\n"
                             "model: {fit: false}\n");
    write_file(files.folder, "s.measurements.csv", "x,f\n50,3\n");
    const char *text = expect_status(LEVELSET("status", files.study), 0).out;
    assert_in_range(count_of(text, "\n"), 24, 60);
    assert_contains(text, "all 2000 designs");
    assert_true(count_of(LEVELSET("status", files.study, "--all").out, "\n") > 2000);
    assert_int_equal(count_of(LEVELSET("status", files.study, "--csv").out, "\n"), 2001);
}

TEST(csv_keeps_formulas_as_text_and_numbers_as_numbers) {
    fixture files = study_of("design:\n"
                             "  - {name: x, values: [-1]}\n"
                             "  - {name: 'kind, of', values: ['=1+1', 'a,b']}\n"
                             "response: {name: f, above: 0}\nalpha: 0.5\neps: 0\n");
    const char *csv = expect_status(LEVELSET("status", files.study, "--csv"), 0).out;
    assert_contains(
        csv, ",class,lower,upper,p_reliable,eps_margin,worst_mean,rank,grounds,suspect_lines,"
             "worst_margin\n-1,");
    assert_contains(csv, "x,\"kind, of\",");
    assert_contains(csv, "'=1+1");
    assert_contains(csv, "\n-1,\"a,b\",U,0,1,");
}

TEST(a_goal_has_a_best_reading_or_null) {
    fixture files = goal_study();
    assert_true(json_is_null(json_object_get(status_of(files), "best")));
    write_file(files.folder, "s.measurements.csv",
               "x,f,status\n0.1,3,\n0.25,0.1234567890123456,\n0.9,-5,excluded\n");
    const json_t *best = json_object_get(status_of(files), "best");
    assert_near(number_at(best, "value"), 0.1234567890123456, 0);
    assert_near(number_at(json_object_get(best, "x"), "x"), 0.25, 0);
    assert_contains(expect_status(LEVELSET("status", files.study), 0).out, "x 0.25");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_cases_give_their_expected_answers),
        cmocka_unit_test(the_order_of_rows_changes_nothing),
        cmocka_unit_test(an_empty_log_gives_valid_json_and_no_verdict),
        cmocka_unit_test(the_table_shows_counts_bounds_and_ranking),
        cmocka_unit_test(a_suspect_reading_is_named_by_its_line),
        cmocka_unit_test(a_verdict_that_rests_on_failures_says_so),
        cmocka_unit_test(a_large_study_is_summarised_unless_all_is_asked_for),
        cmocka_unit_test(csv_keeps_formulas_as_text_and_numbers_as_numbers),
        cmocka_unit_test(a_goal_has_a_best_reading_or_null),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
