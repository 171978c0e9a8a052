/* Several responses, and pass or fail, through `tell` and `run`. */
#include "fixture.h"

static fixture moulding(void) {
    return study_of("design: [{name: x, values: [1, 2]}]\n"
                    "environment: [{name: w, values: [1, 2]}]\n"
                    "response:\n"
                    "  - {name: strength, unit: MPa, above: 58}\n"
                    "  - {name: warp, unit: mm, below: 0.4}\n"
                    "  - {name: sealed, type: pass_fail}\n"
                    "alpha: 0.5\neps: 0.1\n");
}

#define assert_logged(files, text) assert_contains(read_file((files).log), text)

TEST(a_result_comes_days_later_and_never_over_another) {
    fixture files = moulding();
    const char *study = files.study;
    expect_status(LEVELSET("tell", study, "x=1", "w=2", "strength=60", "sd=0.5", "time=Monday"), 0);
    expect_status(LEVELSET("tell", study, "run=1", "Warp=0.3", "sd_warp=0.01", "d_warp_x=2"), 0);
    expect_status(LEVELSET("tell", study, "run=1", "warp=0.3", "sealed=7/8"), 0);
    const char *before = read_file(files.log);
    assert_string_equal(
        before, "x,w,strength,warp,sealed,status,time,note,run,sd_strength,sd_warp,d_warp_x\n"
                "1,2,60,0.3,7 of 8,ok,Monday,,1,0.5,0.01,2\n");
    expect_refusal(LEVELSET("tell", study, "run=1", "warp=0.5"), "warp 0.3, on line 2");
    expect_refusal(LEVELSET("tell", study, "run=1", "status=failed"), "--corrections");
    expect_refusal(LEVELSET("tell", study, "run=1", "sealed=9/8"), "sealed=9/8: '9/8' has more");
    expect_refusal(LEVELSET("tell", study, "x=1", "w=1", "strength=1", "warp=1", "sd=1"),
                   "sd_strength");
    expect_refusal(LEVELSET("tell", study, "x=1", "w=1", "sealed=no", "status=failed"),
                   "no reading");
    expect_refusal(LEVELSET("tell", study, "x=1", "w=1", "wrap=1"), "strength, warp, sealed");
    assert_string_equal(read_file(files.log), before);
    expect_status(LEVELSET("tell", study, "run=1", "warp=failed", "--corrections"), 0);
    assert_logged(files,
                  "1,2,60,0.3,7 of 8,excluded,Monday,,1,0.5,0.01,2\n1,2,60,failed,7 of 8,ok,");
}

TEST(a_test_house_sends_run_numbers_and_results_alone) {
    fixture files = moulding();
    const char *study = files.study;
    expect_status(LEVELSET_FED("x,w,strength\n1,1,60\n1,1,61\n2,2,\n", "tell", study, "-"), 0);
    const char *sent = "Run No.;Warp (mm);sealed\nR-2;0,31;7/8\nR-3;0,2;\nR-1;;\n";
    run_result told = expect_status(LEVELSET_FED(sent, "tell", study, "-"), 0);
    assert_null(strstr(told.err, "warning"));
    assert_logged(files, "\n1,1,60,,,ok,");
    assert_logged(files, "\n1,1,61,0.31,7 of 8,ok,");
    assert_logged(files, "\n2,2,,0.2,,ok,");
    const char *before = read_file(files.log);
    assert_contains(LEVELSET_FED(sent, "tell", study, "-").err, "Skipped 2 rows");
    expect_refusal(LEVELSET_FED("run,warp\n1,0.1\n9,0.1\n", "tell", study, "-"), "no run '9'");
    expect_refusal(LEVELSET_FED("run,warp\n1,0.1\n,0.1\n", "tell", study, "-"), ":3");
    expect_refusal(LEVELSET_FED("run,warp\n1,0.1\n1,0.2\n", "tell", study, "-"), "line 2 too");
    expect_refusal(LEVELSET_FED("run,x,warp\n1,1,0.1\n", "tell", study, "-"), "called 'w'");
    expect_refusal(LEVELSET_FED("run,warp\n2,0.5\n", "tell", study, "-"), "--corrections");
    assert_string_equal(read_file(files.log), before);
    expect_status(LEVELSET_FED("run,warp\n2,0.5\n1,failed\n", "tell", study, "-", "--corrections"),
                  0);
    assert_logged(files, "\n1,1,61,0.5,7 of 8,ok,");
    assert_logged(files, "\n1,1,60,failed,,ok,");
}

TEST(a_response_added_to_a_full_grid_is_asked_for) {
    fixture files = moulding();
    write_file(files.folder, "s.measurements.csv",
               "x,w,strength\n1,1,60\n1,2,61\n2,1,62\n2,2,63\n");
    assert_int_equal(count_of(LEVELSET("ask", files.study, "-n", "3").out, "\n"), 4);
    /* With columns of their own, the results are on their way. */
    expect_status(SHELL("sed -i '1s/$/,warp,sealed/' \"$1\"", files.log), 0);
    assert_contains(LEVELSET("ask", files.study).err, "one new run that has it");
    expect_status(LEVELSET("tell", files.study, "x=1", "w=1", "warp=0.3", "sealed=pass"), 0);
    assert_int_equal(count_of(LEVELSET("ask", files.study).out, "\n"), 2);
}

TEST(without_its_number_a_result_is_a_new_run) {
    fixture files = moulding();
    expect_status(LEVELSET("tell", files.study, "x=1", "w=2", "strength=60"), 0);
    assert_contains(expect_status(LEVELSET("tell", files.study, "x=1", "w=2", "warp=0.3"), 0).err,
                    "Run 1 at that setting still awaits");
    expect_status(LEVELSET("tell", files.study, "run=2", "status=excluded"), 0);
    expect_refusal(LEVELSET("tell", files.study, "run=2", "sealed=pass"), "run 2 is excluded");
    assert_logged(files, "\n1,2,60,,,ok,");
    assert_logged(files, "\n1,2,,0.3,,excluded,");
}

TEST(a_command_prints_its_responses_in_order_or_as_json) {
    static const char *const lines[][2] = {
        {"60.5  < 0.1\t7 of 8 ", ",60.5,<0.1,7 of 8,ok,"},
        {"failed - TRUE", ",,,pass,ok,"},
        {"{\"Sealed\": false, \"warp\": null, \"strength\": 1.234, \"mesh\": [1]}",
         ",1.234,,fail,ok,"},
        {"{\"strength\": \">70\", \"warp\": 2e-1, \"sealed\": \"3/4\"}", ",>70,0.2,3 of 4,ok,"},
        {"60 0.3", "2 values for 3 responses"},
        {"60 1 234 pass", "4 values for 3 responses"},
        {"60 0.3 0.875", "sealed: '0.875'"},
        {"failed", "reported a failure"},
        {"- - -", "gives no result"},
        {"{\"strength\": 60, \"wrap\": 0.3, \"sealed\": 1}", "as null if"},
        {"{\"strength\": NaN}", "not JSON"}};
    for (size_t i = 0; i < COUNT(lines); i++) {
        fixture files = moulding();
        expect_status(LEVELSET("run", files.study, "--budget", "1", "--", "echo", lines[i][0]),
                      i < 4 ? 0 : 1);
        assert_logged(files, lines[i][1]);
    }
}

TEST(a_replay_uses_each_row_once_with_the_fields_that_it_has) {
    fixture files = moulding();
    const char *table = write_file(files.folder, "all.csv",
                                   "x,w,strength,warp,sealed\n1,1,60,,pass\n1,2,,0.3,7 of 8\n"
                                   "2,1,62,failed,\n2,2,63,0.2,no\n");
    expect_status(LEVELSET("run", files.study, "--replay", table, "--budget", "2"), 0);
    expect_status(LEVELSET("run", files.study, "--replay", table, "--budget", "9"), 0);
    assert_int_equal(count_of(read_file(files.log), ",ok,"), 4);
    static const char *const rows[] = {"1,1,60,,pass,", "1,2,,0.3,7 of 8,", "2,1,62,failed,,",
                                       "2,2,63,0.2,fail,"};
    for (size_t i = 0; i < COUNT(rows); i++)
        assert_logged(files, rows[i]);
}

TEST(failed_is_told_from_fail) {
    fixture files = moulding();
    assert_contains(
        expect_status(LEVELSET("tell", files.study, "x=1", "w=1", "sealed=failed"), 0).err,
        "tell run=1 sealed=fail --corrections");
    expect_status(LEVELSET("tell", files.study, "run=1", "sealed=fail", "--corrections"), 0);
    assert_logged(files, "\n1,1,,,fail,ok,");
    expect_refusal(LEVELSET_FED("x,w,sealed\n2,1,failed\n2,2,passed\n", "tell", files.study, "-"),
                   "in place of passed and failed");
    assert_contains(
        expect_status(LEVELSET_FED("x,w,sealed\n2,1,pass\n2,2,failed\n", "tell", files.study, "-"),
                      0)
            .err,
        ":3: 'failed' means that the run gave no result");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_result_comes_days_later_and_never_over_another),
        cmocka_unit_test(a_test_house_sends_run_numbers_and_results_alone),
        cmocka_unit_test(a_response_added_to_a_full_grid_is_asked_for),
        cmocka_unit_test(without_its_number_a_result_is_a_new_run),
        cmocka_unit_test(a_command_prints_its_responses_in_order_or_as_json),
        cmocka_unit_test(a_replay_uses_each_row_once_with_the_fields_that_it_has),
        cmocka_unit_test(failed_is_told_from_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
