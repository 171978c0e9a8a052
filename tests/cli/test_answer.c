/* The answer, the forecast and `predict`, as a user asks for them. */
#include "fixture.h"

/* f = 10 - (x - 5)^2 - w, less 6 for the kind c. Every cell is measured but x 5, a, w 1. */
static fixture hill(const char *x_extra) {
    fixture files = study_of(text_format("design:\n"
                                         "  - {name: x, from: 1, to: 9, steps: 9, unit: mm%s}\n"
                                         "  - {name: kind, values: [a, c, b]}\n"
                                         "environment: [{name: w, values: [0, 1]}]\n"
                                         "response: {name: f, unit: N, above: 6.5}\n"
                                         "alpha: 0.9\neps: 0.1\n",
                                         x_extra));
    const char *log = "x,kind,w,f\n";
    for (int i = 0; i < 54; i++) {
        int x = 1 + i / 6, kind = i / 2 % 3, w = i % 2;
        if (x != 5 || kind || !w)
            log = text_format("%s%d,%c,%d,%.3f\n", log, x, 'a' + kind, w,
                              10 - (x - 5) * (x - 5) - w - 0.3 * kind - 5.4 * (kind == 2) +
                                  0.01 * sin(7 * i));
    }
    write_file(files.folder, "s.measurements.csv", log);
    return files;
}

TEST(the_answer_comes_first_and_has_its_window) {
    fixture files = hill("");
    json_t *status = status_of(files);
    const json_t *answer = member(status, WORDS("recommendation"));
    assert_near(NUMBER(answer, "x", "x"), 5, 0);
    assert_string_equal(TEXT(answer, "x", "kind"), "a");
    assert_true(NUMBER(answer, "window", "x", "0") == 4 && NUMBER(answer, "window", "x", "1") == 6);
    assert_string_equal(TEXT(answer, "window", "kind", "1"), "b");
    assert_near(NUMBER(answer, "worst", "margin"), 2.5, 0.1);
    assert_true(json_is_false(member(answer, WORDS("confirmed"))));
    assert_true(json_is_null(member(status, WORDS("nearest_miss"))));
    assert_null(json_object_get(status, "forecast"));
    const char *words =
        "measured\n\nRun at x 5 mm, kind a.\nReliable for x 4 to 6 mm and kind a or b.";
    const char *text = LEVELSET("status", files.study).out;
    assert_contains(text, words);
    assert_contains(text, "Closest to failing: f at w 1, by 2.5 N. Not yet measured there.");
    assert_contains(LEVELSET("run", files.study, "--budget", "1", "--", "false").out, words);
    assert_contains(LEVELSET("report", files.study, "-o", "-").out,
                    "<p class='lead'>Run at x 5 mm, kind a.</p>");
}

TEST(the_runs_that_confirm_it_are_planned_once) {
    fixture files = hill("");
    assert_string_equal(LEVELSET("ask", files.study, "--confirm", "--reserve").out,
                        "x,kind,w\n5,a,1\n");
    assert_contains(expect_status(LEVELSET("ask", files.study, "--confirm"), 0).err,
                    "all measured or pending");
    expect_refusal(LEVELSET("ask", files.study, "--confirm", "--set", "h=20"),
                   "no design is reliable");
}

TEST(scatter_that_would_change_the_answer_is_named) {
    fixture files = study_of("design: [{name: x, values: [1, 2]}]\n"
                             "response: {name: f, unit: N, above: 9}\nalpha: 0.9\neps: 0\n");
    const char *log = "x,f\n";
    for (int i = 0; i < 60; i++)
        log = text_format("%s%d,%.2f\n", log, 1 + i % 2, 5 + 5 * (i % 2) + 1.4 * sin(2.4 * i));
    write_file(files.folder, "s.measurements.csv", log);
    const json_t *answer = member(status_of(files), WORDS("recommendation"));
    assert_near(NUMBER(answer, "scatter", "sd"), 1, 0.2);
    assert_contains(TEXT(answer, "text"), "Replicates of f scatter by ");
    json_t *lenient = expect_json(LEVELSET("status", files.study, "--json", "--set", "h=6.5"));
    assert_true(json_is_null(member(lenient, WORDS("recommendation", "scatter"))));
    json_t *of_parts =
        expect_json(LEVELSET("status", files.study, "--json", "--set", "response.scatter=product"));
    assert_true(json_is_null(member(of_parts, WORDS("recommendation"))));
}

TEST(the_report_has_a_forecast_while_designs_are_open) {
    assert_contains(LEVELSET("report", grid_study().study, "-o", "-").out,
                    "<p>After 10 more measurements");
}

TEST(a_goal_chooses_among_the_reliable_designs) {
    const char *text = LEVELSET("status", hill(", goal: minimize").study).out;
    assert_contains(text, "find best");
    assert_contains(text, "Run at x 4 mm");
    assert_contains(text, "it has the lowest x.");
}

TEST(the_limit_that_a_miss_names_makes_it_reliable) {
    fixture files = hill("");
    json_t *status = expect_json(LEVELSET("status", files.study, "--json", "--set", "h=9.5"));
    assert_true(json_is_null(member(status, WORDS("recommendation"))));
    assert_near(NUMBER(status, "nearest_miss", "x", "x"), 5, 0);
    double limit = NUMBER(status, "nearest_miss", "limit", "above");
    assert_near(limit, 8.8, 0.25);
    assert_contains(TEXT(status, "nearest_miss", "text"),
                    "No design is reliable. The nearest miss");
    assert_contains(TEXT(status, "nearest_miss", "text"), text_format("limit f > %g N", limit));
    assert_contains(LEVELSET("status", files.study, "--set", text_format("h=%g", limit)).out,
                    "Run at x 5 mm");
}

TEST(an_empty_log_has_no_answer_and_a_wide_forecast) {
    fixture files = cure_study();
    json_t *status = expect_json(LEVELSET("status", files.study, "--json", "--forecast"));
    assert_true(json_is_null(member(status, WORDS("recommendation"))));
    assert_true(json_is_null(member(status, WORDS("nearest_miss"))));
    assert_int_equal(NUMBER(status, "forecast", "2", "more"), 40);
    assert_int_equal(NUMBER(status, "forecast", "0", "decided", "0"), 0);
    assert_int_equal(NUMBER(status, "forecast", "0", "decided", "2"), 8);
    assert_contains(LEVELSET("status", files.study, "--forecast").out, "too early for a forecast");
    expect_refusal(LEVELSET("status", files.study, "--forecast", "--csv"), "keep one");
    expect_refusal(LEVELSET("status", goal_study().study, "--forecast"), "--forecast is for");
}

TEST(settings_between_levels_are_predicted) {
    fixture files = hill("");
    json_t *one =
        expect_json(LEVELSET("predict", files.study, "x=4.5", "KIND=A", "w=0.5", "--json"));
    assert_int_equal(json_array_size(one), 1);
    assert_near(NUMBER(one, "0", "responses", "f", "mean"), 9.25, 0.15);
    assert_true(NUMBER(one, "0", "responses", "f", "low") < 9.25);
    assert_true(NUMBER(one, "0", "responses", "f", "high") > 9.25);
    assert_true(NUMBER(one, "0", "p_pass") > 0.99);
    const char *table = "w;note;kind;x (mm)\n0;hello;a;4,5\n1;;c;2\n";
    const char *csv = LEVELSET_FED(table, "predict", files.study, "-", "--csv").out;
    assert_contains(csv, "x,kind,w,f_mean,f_low,f_high,p_pass\n4.5,a,0,9.");
    assert_contains(csv, "\n2,c,1,-");
    assert_contains(LEVELSET_FED(table, "predict", files.study, "-").out, ">99%");
}

TEST(a_design_is_judged_as_in_status) {
    fixture files = hill("");
    const char *table = write_file(files.folder, "x=.csv", "x,kind\n4,b\n5.5,a\n2.5,a\n");
    json_t *designs = expect_json(LEVELSET("predict", files.study, table, "--json"));
    assert_true(
        json_equal(member(designs, WORDS("0")), member(status_of(files), WORDS("designs", "11"))));
    assert_string_equal(TEXT(designs, "1", "class"), "H");
    assert_string_equal(TEXT(designs, "2", "class"), "L");
    assert_near(NUMBER(designs, "2", "worst", "w", "w"), 1, 0);
    assert_contains(LEVELSET("predict", files.study, "x=2.5", "kind=a").out, "unreliable");
}

TEST(a_search_is_predicted_too) {
    fixture files = goal_study();
    write_file(files.folder, "s.measurements.csv", "x,f\n0,0\n0.2,2\n0.4,4\n0.6,6\n0.8,8\n1,10\n");
    run_result run = LEVELSET("predict", files.study, "x=0.5", "--json");
    assert_near(NUMBER(expect_json(run), "0", "responses", "f", "mean"), 5, 0.3);
    assert_contains(LEVELSET("predict", files.study, "x=1.1").err, "x is outside its range");
}

TEST(what_cannot_be_predicted_is_refused_with_its_place) {
    fixture files = cure_study();
    const char *study = files.study;
    expect_refusal(LEVELSET("predict", study), "NAME=VALUE");
    expect_refusal(LEVELSET("predict", study, "temp=130"), "no value for primer");
    expect_refusal(LEVELSET("predict", study, "temp=130", "humidity=30"), "no value for primer");
    expect_refusal(LEVELSET("predict", study, "temp=130", "primer=wax"), "primer=wax: ");
    expect_refusal(LEVELSET("predict", study, "temp=130", "strength=3"), "no factor 'strength'");
    expect_refusal(LEVELSET("predict", study, "temp=13000", "primer=none"), "temp");
    expect_refusal(LEVELSET_FED("temp,primer\n130,none\nhot,none\n", "predict", study, "-"), ":3");
    expect_refusal(LEVELSET("predict", study, "absent.csv"), "absent.csv");
    assert_contains(expect_status(LEVELSET("predict", study, "temp=130", "primer=none"), 0).err,
                    "too few");
    json_t *blind =
        expect_json(LEVELSET("predict", study, "temp=130", "primer=none", "humidity=30", "--json"));
    assert_true(json_is_null(member(blind, WORDS("0", "responses", "strength", "mean"))));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_answer_comes_first_and_has_its_window),
        cmocka_unit_test(the_runs_that_confirm_it_are_planned_once),
        cmocka_unit_test(scatter_that_would_change_the_answer_is_named),
        cmocka_unit_test(the_report_has_a_forecast_while_designs_are_open),
        cmocka_unit_test(a_goal_chooses_among_the_reliable_designs),
        cmocka_unit_test(the_limit_that_a_miss_names_makes_it_reliable),
        cmocka_unit_test(an_empty_log_has_no_answer_and_a_wide_forecast),
        cmocka_unit_test(settings_between_levels_are_predicted),
        cmocka_unit_test(a_design_is_judged_as_in_status),
        cmocka_unit_test(a_search_is_predicted_too),
        cmocka_unit_test(what_cannot_be_predicted_is_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
