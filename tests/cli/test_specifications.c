/* The commands on studies with several responses, pass or fail, tolerances and constraints. */
#include "fixture.h"

/* With x from 1 to 8, strength fails up to 2 and warp from 7, at either w. */
static fixture moulding(const char *x_extra) {
    fixture files = study_of(text_format("design: [{name: x, from: 1, to: 8, steps: 8%s}]\n"
                                         "environment: [{name: w, values: [0, 1], unit: V}]\n"
                                         "response:\n"
                                         "  - {name: mass, unit: g}\n"
                                         "  - {name: strength, unit: MPa, above: 25}\n"
                                         "  - {name: warp, unit: mm, below: 0.65}\n"
                                         "alpha: 0.9\neps: 0.1\n",
                                         x_extra));
    const char *log = "run,x,w,mass,strength,warp,lot\n";
    for (int i = 0; i < 16; i++) {
        int x = 1 + i / 2, w = i % 2;
        log =
            text_format("%s%d,%d,%d,%.2f,%.2f,%.3f,L%d\n", log, i + 1, x, w, 7 + 0.01 * sin(i),
                        10 * x - w + 0.02 * sin(3 * i), 0.1 * x + 0.01 * w + 2e-4 * sin(5 * i), i);
    }
    write_file(files.folder, "s.measurements.csv", text_format("%s17,4,0,7,40,,late\n", log));
    return files;
}

TEST(json_names_what_limits_each_design_and_what_is_awaited) {
    json_t *status = expect_json(LEVELSET("status", moulding("").study, "--json", "--cells"));
    assert_string_equal(classes_of(status), "LLHHHHLL");
    assert_string_equal(TEXT(status, "designs", "0", "limited_by"), "strength");
    assert_string_equal(TEXT(status, "designs", "7", "limited_by"), "warp");
    assert_string_equal(TEXT(status, "designs", "7", "worst", "response"), "warp");
    assert_near(NUMBER(status, "designs", "7", "worst", "w", "w"), 1, 0);
    assert_near(NUMBER(status, "designs", "7", "worst", "margin"), -0.16, 0.005);
    assert_null(json_object_get(member(status, WORDS("designs", "7")), "exact"));
    assert_near(NUMBER(status, "cells", "15", "mean"), 79, 0.2);
    assert_near(NUMBER(status, "cells", "15", "responses", "warp", "mean"), 0.81, 0.005);
    assert_string_equal(TEXT(status, "cells", "15", "limited_by"), "warp");
    assert_int_equal(NUMBER(status, "check", "responses", "warp", "readings"), 16);
    assert_int_equal(NUMBER(status, "check", "readings"), 17 + 17 + 16);
    assert_int_equal(json_array_size(member(status, WORDS("awaiting"))), 1);
    assert_int_equal(NUMBER(status, "awaiting", "0", "run"), 17);
    assert_string_equal(TEXT(status, "awaiting", "0", "responses", "0"), "warp");
}

TEST(text_and_csv_have_every_response) {
    fixture files = moulding("");
    const char *text = expect_status(LEVELSET("status", files.study), 0).out;
    assert_contains(text, "limited by");
    assert_contains(text, "warp at w 1 V");
    assert_contains(text, "+0.040 mm");
    assert_contains(text, "Model check of warp: ");
    assert_contains(text, "Awaiting warp: run 17.");
    const char *csv = LEVELSET("status", files.study, "--csv").out;
    assert_contains(csv, "suspect_lines,limited_by,worst_w,worst_margin\n");
    assert_contains(csv, ",warp,1,-0.1");
    assert_contains(LEVELSET("status", files.study, "--csv", "--cells").out,
                    "acquisition,limited_by,mass_mean,mass_sd,strength_mean,");
}

TEST(a_slip_in_any_response_is_named) {
    fixture files = moulding("");
    expect_status(SHELL("sed -i 's/,0[.]500,/,5.00,/' $1", files.log), 0);
    json_t *status = status_of(files);
    assert_string_equal(TEXT(status, "check", "suspects", "0", "response"), "warp");
    assert_near(NUMBER(status, "check", "suspects", "0", "value"), 5, 0);
    assert_int_equal(NUMBER(status, "designs", "4", "suspect_lines", "0"), 10);
    assert_contains(LEVELSET("ask", files.study).err, "line 10: x 5, w 0 V: warp 5 mm (expected");
}

TEST(a_command_s_surprise_is_flagged_with_the_name_of_its_response) {
    fixture files = moulding("");
    expect_status(LEVELSET("tell", files.study, "x=4", "w=1", "status=pending"), 0);
    expect_status(LEVELSET("run", files.study, "--pending", "--trace", "--budget", "18", "--",
                           "echo", "7.01 39.02 4.1"),
                  0);
    assert_contains(read_file(files.log), "flagged: far from the expected warp 0.41");
}

TEST(the_nearest_miss_names_every_response_that_fails_it) {
    json_t *status =
        expect_json(LEVELSET("status", moulding("").study, "--json", "--set",
                             "response.strength.above=90", "--set", "response.warp.below=0.05"));
    const char *text = TEXT(status, "nearest_miss", "text");
    assert_true(strstr(text, "It is expected to fail warp too.") ||
                strstr(text, "It is expected to fail strength too."));
    assert_null(strstr(text, "mass"));
}

TEST(a_window_with_gaps_says_so_and_a_finished_study_has_no_forecast) {
    fixture files =
        study_of("design: [{name: a, values: [1, 2, 3]}, {name: b, values: [1, 2, 3]}]\n"
                 "constraints: [a + b <= 5]\nresponse: {name: f, above: 0}\nalpha: 0.5\neps: 0\n");
    write_file(files.folder, "s.measurements.csv",
               "a,b,f\n1,1,9.1\n1,2,9.2\n1,3,9.3\n2,1,9.2\n2,2,9.3\n2,3,9.4\n3,1,9.3\n3,2,9.4\n");
    assert_contains(TEXT(status_of(files), "recommendation", "text"),
                    "b 1 to 3, in the combinations that the study allows.");
    assert_contains(LEVELSET("status", files.study, "--forecast").out, "nothing to forecast");
}

TEST(a_slip_does_not_hide_the_effects) {
    fixture files = moulding("");
    expect_status(SHELL("sed -i 's/,0[.]300,/,3.00,/' $1", files.log), 0);
    const char *text =
        expect_status(LEVELSET("structure", files.study, "--response", "warp"), 0).out;
    assert_contains(text, "What moves warp most: x by 0.70");
    assert_contains(text, "The reading 3 on line 6 is left out");
}

TEST(what_tolerances_cost_is_given_beside_the_verdict) {
    fixture files = moulding(", tolerance: 1.5");
    json_t *status = status_of(files);
    assert_string_equal(TEXT(status, "designs", "5", "class"), "L");
    assert_string_equal(TEXT(status, "designs", "5", "exact", "class"), "H");
    assert_contains(LEVELSET("status", files.study).out, "lower if exact");
    assert_contains(LEVELSET("status", files.study, "--csv").out, ",H,1,1\n7,L");
}

TEST(a_batch_is_filled_in_and_told_back) {
    fixture files = moulding("");
    remove(files.log);
    const char *csv = expect_status(LEVELSET("ask", files.study, "-n", "2"), 0).out;
    assert_contains(csv, "x,w\n");
    expect_status(
        SHELL("printf %s \"$2\" | sed '1s/$/,mass,strength/; 2,$s/$/,7,30/' | $LEVELSET tell $1 -",
              files.study, csv),
        0);
    assert_int_equal(json_array_size(member(status_of(files), WORDS("awaiting"))), 2);
}

TEST(a_fail_is_a_result_and_a_failure_is_none) {
    fixture files = study_of("design: [{name: x, values: [1, 2, 3]}]\n"
                             "response: {name: sealed, type: pass_fail}\nalpha: 0.8\neps: 0\n");
    run_result run = LEVELSET("run", files.study, "--budget", "2", "--", "echo", "fail");
    assert_contains(expect_status(run, 0).err, ": sealed fail\n");
    expect_status(LEVELSET("tell", files.study, "x=3", "status=failed"), 0);
    const char *text = expect_status(LEVELSET("status", files.study), 0).out;
    assert_contains(text, "2 measured, 1 without a result");
    assert_null(strstr(text, "failed"));
}

TEST(a_goal_need_not_be_the_first_response) {
    fixture files = study_of("design: [{name: x, from: 0, to: 1}]\n"
                             "response: [{name: hours}, {name: f, goal: minimize}]\n");
    write_file(files.folder, "s.measurements.csv",
               "x,hours,f\n0,1,4\n0.2,2,2\n0.4,3,1\n0.6,4,1.5\n0.8,5,3\n1,0,\n");
    json_t *status = status_of(files);
    assert_near(NUMBER(status, "best", "value"), 1, 0);
    assert_near(NUMBER(status, "best", "responses", "hours"), 3, 0);
    assert_string_equal(LEVELSET("status", files.study, "--csv").out,
                        "x,value,hours,f\n0.4,1,3,1\n");
    assert_contains(LEVELSET("status", files.study).out, "x 0.4: hours 3, f 1");
    assert_contains(LEVELSET_FED("x\n0.5\n", "rate", files.study, "-").out, "improve on f ");
    assert_contains(expect_status(LEVELSET("report", files.study, "-o", "-"), 0).out,
                    "is f <b>1</b>");
}

TEST(structure_explains_the_response_that_is_named) {
    fixture files = moulding("");
    run_result plain = LEVELSET("structure", files.study, "--json");
    assert_string_equal(TEXT(expect_json(plain), "response"), "strength");
    assert_contains(plain.err, "--response chooses among mass, strength, warp");
    json_t *warp = expect_json(LEVELSET("structure", files.study, "--json", "--response", "WARP"));
    assert_near(NUMBER(warp, "factors", "0", "effect", "size"), 0.7, 0.01);
    assert_string_equal(TEXT(warp, "factors", "0", "effect", "shape"), "rises");
    assert_near(NUMBER(warp, "methods", "gradient", "direction", "1"), 0.014, 0.005);
    expect_refusal(LEVELSET("structure", files.study, "--response", "gloss"), "it has mass, ");
}

TEST(structure_and_the_report_know_a_mixture) {
    fixture files = study_of("design: [{name: a, from: 0, to: 100}, {name: b, from: 0, to: 100},\n"
                             "         {name: c, from: 0, to: 100}]\n"
                             "constraints: ['a + b + c = 100']\n"
                             "response: {name: f, goal: maximize}\n");
    const char *script = "$LEVELSET ask $1 -n 30 | awk -F, 'NR == 1 { print $0 \",f\"; next }"
                         "{ print $0 \",\" $1 - $3 }' > $2";
    expect_status(SHELL(script, files.study, files.log), 0);
    const char *text = expect_status(LEVELSET("structure", files.study, "--method", "ols"), 0).out;
    assert_contains(text, "Note: A constraint ties ");
    assert_contains(text, "falls, as tied factors follow");
    assert_null(strstr(text, "separately"));
    assert_contains(LEVELSET("report", files.study, "-o", "-").out, ">a + b + c = 100<");
}

TEST(the_report_shows_every_response_and_the_users_own_columns) {
    const char *page =
        expect_status(LEVELSET("report", moulding(", tolerance: 5%").study, "-o", "-"), 0).out;
    assert_contains(page, "strength &#62; 25 MPa and warp &#60; 0.65 mm");
    assert_contains(page, "held to <b>±5%</b>");
    for (const char *const *title = WORDS("1 mass", "2 strength", "3 warp", "limited by"); *title;
         title++)
        assert_contains(strstr(page, "id='heat'"), text_format(">%s</text>", *title));
    assert_contains(strstr(page, "id='check'"), "warp: predicts");
    assert_contains(strstr(page, "id='structure'"), "What moves warp most: x by 0.7");
    assert_contains(strstr(page, "id='readings'"), "awaited<td class='text'>late");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_names_what_limits_each_design_and_what_is_awaited),
        cmocka_unit_test(text_and_csv_have_every_response),
        cmocka_unit_test(a_slip_in_any_response_is_named),
        cmocka_unit_test(a_command_s_surprise_is_flagged_with_the_name_of_its_response),
        cmocka_unit_test(the_nearest_miss_names_every_response_that_fails_it),
        cmocka_unit_test(a_window_with_gaps_says_so_and_a_finished_study_has_no_forecast),
        cmocka_unit_test(a_slip_does_not_hide_the_effects),
        cmocka_unit_test(what_tolerances_cost_is_given_beside_the_verdict),
        cmocka_unit_test(a_batch_is_filled_in_and_told_back),
        cmocka_unit_test(a_fail_is_a_result_and_a_failure_is_none),
        cmocka_unit_test(a_goal_need_not_be_the_first_response),
        cmocka_unit_test(structure_explains_the_response_that_is_named),
        cmocka_unit_test(structure_and_the_report_know_a_mixture),
        cmocka_unit_test(the_report_shows_every_response_and_the_users_own_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
