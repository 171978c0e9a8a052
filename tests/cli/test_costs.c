/* Lab time in the commands. All readings are simulated. */
#include "fixture.h"

#define CHAMBER                                                                                    \
    "design: [{name: x, from: 1, to: 12, steps: 12}]\n"                                            \
    "environment: [{name: w, values: [1, 2, 3], unit: K, cost: [0, 0, 3], change_cost: 8}]\n"      \
    "response: {name: f, above: 0}\nalpha: 0.5\neps: 0.1\ncost_unit: h\n"
#define FIXED_MODEL "model: {fit: false, sigma_f: 5, scale: 0.1}\n"

static fixture logged(const char *study, const char *rows) {
    fixture files = study_of(study);
    write_file(files.folder, "s.measurements.csv", rows);
    return files;
}

static double value_at(const json_t *runs, size_t i, const char *name) {
    return number_at(json_array_get(runs, i), name);
}

static size_t changes_in(const json_t *runs, const char *name) {
    size_t changes = 0;
    for (size_t i = 1; i < json_array_size(runs); i++)
        changes += value_at(runs, i, name) != value_at(runs, i - 1, name);
    return changes;
}

TEST(spent_goes_by_run_number_and_leaves_out_what_was_not_run) {
    fixture files =
        logged(CHAMBER FIXED_MODEL, "run,x,w,f,status\n3,1,3,1,\n1,2,1,1,\n2,3,1,,failed\n"
                                    "4,4,2,1,excluded\n5,5,3,1,\n6,6,1,,pending\n");
    const json_t *status = status_of(files);
    assert_near(NUMBER(status, "spent"), 1 + 1 + (1 + 3 + 8) + (1 + 3), 0);
    assert_near(NUMBER(status, "costs", "pending"), 9, 0);
    assert_contains(LEVELSET("status", files.study).out,
                    "Spent 18 h, of which 8 h on 1 change. The pending runs will add 9 h.");
    files = grid_study();
    expect_status(LEVELSET("tell", files.study, "x=1", "w=1", "f=1"), 0);
    assert_count(files, "spent", 1);
    assert_null(strstr(LEVELSET("status", files.study).out, "Spent"));
}

TEST(a_table_gives_its_rows_their_costs_under_constraints_too) {
    fixture files =
        logged("design:\n- {table: t.csv, columns: [a, b], cost: price, change_cost: 10}\n"
               "- {name: c, values: [1, 2], cost: [100, 200]}\n"
               "constraints: [a + c <= 3]\ncost: 0.5\n"
               "response: {name: f, above: 0}\nalpha: 0.5\neps: 0.1\n" FIXED_MODEL,
               "a,b,c,f\n1,5,1,1\n1,5,2,1\n2,6,2,1\n");
    write_file(files.folder, "t.csv", "a,b,price\n2,6,4\n1,5,1\n1,6,2\n1,5,1\n");
    assert_near(NUMBER(status_of(files), "spent"), 101.5 + 201.5 + 214.5, 0);
    write_file(files.folder, "t.csv", "a,b,price\n1,5,1\n2,6,4\n1,5,3\n");
    expect_refusal(LEVELSET("status", files.study), "t.csv:4");
}

TEST(wrong_costs_are_refused_with_the_fix) {
    static const char *const cases[][2] = {
        {"design=[{name: x, values: [1, 2], cost: [1]}]", "a list of 2 numbers"},
        {"design=[{name: x, values: [1, 2], cost: 3}]", "is change_cost"},
        {"design=[{name: x, values: [1, 2], cost: [1, -1]}]", "between 0 and"},
        {"design=[{name: x, values: [1, 2], change_cost: 2 h}]", "cost_unit: h"},
        {"cost=0", "nothing costs anything"},
    };
    fixture files = grid_study();
    for (size_t i = 0; i < COUNT(cases); i++)
        expect_refusal(LEVELSET("ask", files.study, "--set", cases[i][0]), cases[i][1]);
    expect_refusal(LEVELSET("ask", goal_study().study, "--set",
                            "design=[{name: x, from: 0, to: 1, cost: [1]}]"),
                   "continuous");
    expect_refusal(LEVELSET("ask", files.study, "--same", "z"), "no factor 'z'");
    expect_refusal(LEVELSET("ask", files.study, "--same", "w", "--fix", "w=1"), "keep one");
    expect_refusal(LEVELSET("run", files.study, "--spend", "4h", GRID_COMMAND), "plain number");
}

TEST(the_next_run_stays_with_the_highest_number_or_else_the_last_row) {
    static const struct {
        const char *rows;
        double w;
    } cases[] = {{"run,x,w,f\n2,1,2,1\n1,1,1,1\n", 2}, {"x,w,f\n1,2,1\n1,1,1\n", 1}};
    static const char *const methods[] = {"settle", "paper", "uncertainty", "random"};
    for (size_t i = 0; i < COUNT(cases); i++)
        for (size_t m = 0; m < COUNT(methods); m++) {
            fixture files = logged(CHAMBER FIXED_MODEL, cases[i].rows);
            const char *method = text_format("acquisition=%s", methods[m]);
            const json_t *runs =
                expect_json(LEVELSET("ask", files.study, "--json", "--set", method));
            assert_near(value_at(runs, 0, "w"), cases[i].w, 0);
        }
}

TEST(a_starting_plan_changes_seldom_and_spares_dear_levels) {
    fixture files = study_of(CHAMBER);
    run_result asked = LEVELSET("ask", files.study, "-n", "8", "--json");
    assert_int_equal(changes_in(expect_json(asked), "w"), 1);
    assert_contains(asked.err, "These 8 runs cost 16 h, with changing w to 2 K.");
    const json_t *runs =
        expect_json(LEVELSET("ask", files.study, "-n", "10", "--json", "--set",
                             "environment=[{name: w, values: [1, 2], cost: [0, 8]}]"));
    size_t dear = 0;
    for (size_t i = 0; i < 10; i++)
        dear += value_at(runs, i, "w") == 2;
    assert_in_range(dear, 1, 2);
}

TEST(a_starting_plan_changes_the_slowest_factor_too) {
    fixture files = study_of(CHAMBER);
    const json_t *runs =
        expect_json(LEVELSET("ask", files.study, "-n", "8", "--json", "--set",
                             "design=[{name: x, from: 1, to: 12, steps: 12, change_cost: 1}]"));
    assert_int_equal(changes_in(runs, "w"), 1);
    assert_in_range(changes_in(runs, "x"), 5, 7);
}

TEST(a_batch_can_share_a_value_without_costs) {
    fixture verdicts = grid_study(),
            search = study_of("design: [{name: x, from: 0, to: 1}, {name: w, from: 0, to: 1}]\n"
                              "response: {name: f, goal: minimize}\n");
    write_file(search.folder, "s.measurements.csv",
               "x,w,f\n0,0,3\n1,0,2\n0,1,2.5\n1,1,1.5\n0.5,0.5,0.2\n0.3,0.7,1\n");
    for (const char *const *study = WORDS(verdicts.study, search.study); *study; study++) {
        const json_t *runs =
            expect_json(LEVELSET("ask", *study, "-n", "4", "--same", "w", "--json"));
        assert_int_equal(json_array_size(runs), 4);
        assert_int_equal(changes_in(runs, "w"), 0);
        assert_int_equal(changes_in(runs, "x"), 3);
    }
}

TEST(a_search_prefers_the_cheap_one_of_equal_levels_and_keeps_a_slow_factor) {
    static const char rows[] = "x,w,f\n0,a,3\n0,b,3\n1,a,2\n1,b,2\n0.4,a,1\n0.4,b,1\n";
    static const char *const cases[][2] = {
        {"cost: [9, 0]", "b"}, {"cost: [0, 9]", "a"}, {"change_cost: 20", "b"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        fixture files = logged(
            text_format("design: [{name: x, from: 0, to: 1}, {name: w, values: [a, b], %s}]\n"
                        "response: {name: f, goal: minimize}\n",
                        cases[i][0]),
            rows);
        assert_string_equal(TEXT(expect_json(LEVELSET("ask", files.study, "--json")), "0", "w"),
                            cases[i][1]);
    }
}

TEST(run_stops_before_it_passes_what_it_may_spend) {
    for (const char *const *jobs = WORDS("1", "3"); *jobs; jobs++) {
        fixture files = study_of(CHAMBER FIXED_MODEL);
        run_result ran =
            LEVELSET("run", files.study, "--spend", "25", "--jobs", *jobs, GRID_COMMAND);
        assert_contains(expect_status(ran, 0).out, "a larger --spend goes on");
        double spent = NUMBER(status_of(files), "spent");
        assert_in_range(spent, 25 - 12 + 1, 25);
        expect_status(LEVELSET("run", files.study, "--spend", "0", GRID_COMMAND), 0);
        assert_near(NUMBER(status_of(files), "spent"), spent, 0);
    }
}

TEST(a_return_begins_with_a_repeat) {
    fixture files = logged(CHAMBER FIXED_MODEL, "run,x,w,f\n2,1,1,1\n1,7,1,1\n3,1,2,1\n");
    run_result asked = LEVELSET("ask", files.study, "--json", "--fix", "x=7", "--set",
                                "environment=[{name: w, values: [1, 2, 3], change_cost: 8}]");
    assert_near(value_at(expect_json(asked), 0, "w"), 2, 0);
    const char *rows = "run,x,w,f\n2,1,1,1\n1,7,1,1\n";
    for (int x = 1; x <= 12; x++)
        rows = text_format("%s%d,%d,2,1\n", rows, 2 + x, x);
    asked = LEVELSET("ask", logged(CHAMBER FIXED_MODEL, rows).study);
    assert_string_equal(asked.out, "x,w\n7,1\n");
    assert_contains(asked.err, "to show any drift");
}

TEST(a_study_that_never_went_back_ends_with_a_repeat) {
    const char *rows = "x,w,f,run\n";
    for (int i = 0; i < 24; i++)
        rows = text_format("%s%d,%d,%d,%d\n", rows, 1 + i % 12, 1 + i / 12, i % 12 < 6 ? -2 : 2,
                           1 + i);
    fixture files = logged(CHAMBER FIXED_MODEL, rows);
    assert_contains(LEVELSET("status", files.study).out, "No run has gone back");
    assert_string_equal(LEVELSET("ask", files.study).out, "x,w\n1,1\n");
    expect_status(LEVELSET("tell", files.study, "x=1", "w=1", "f=-2"), 0);
    assert_null(strstr(LEVELSET("status", files.study).out, "No run has gone back"));
    assert_string_equal(LEVELSET("ask", files.study).out, "x,w\n");
}

TEST(sheets_and_the_report_show_costs) {
    fixture files = study_of(CHAMBER);
    const char *sheet = text_format("%s/out.csv", files.folder),
               *page = text_format("%s/out.html", files.folder);
    expect_status(LEVELSET("ask", files.study, "-n", "5", "--sheet", sheet), 0);
    assert_contains(read_file(sheet), "run,first change,x,w (K),run cost (h),f,note\n1,,");
    assert_contains(read_file(sheet), "\n5,w to 2 K,");
    assert_contains(expect_status(LEVELSET("tell", files.study, sheet), 0).err, "5 pending");
    expect_status(LEVELSET("run", files.study, "--pending", "--budget", "5", GRID_COMMAND), 0);
    expect_status(LEVELSET("report", files.study, "-o", page), 0);
    assert_contains(read_file(page), "Spent 13 h, of which 8 h on 1 change.");
    assert_contains(read_file(page), "w 2 K<td class='n'>1<td class='n'>9 h");
}

TEST(new_asks_what_is_slow) {
    const char *path = text_format("%s/s.yaml", scratch_folder());
    run_result made = LEVELSET_FED(
        "\nf\nmax\nx\n0 to 1\noven\n1, 2\n\nkiln\nOven\n2\n2 h\n30 min\n", "new", path);
    assert_int_equal(count_of(expect_status(made, 0).err, "That will not do"), 2);
    assert_contains(read_file(path), "values: [1, 2], change_cost: 2}");
    assert_contains(read_file(path), "cost: 0.5\ncost_unit: h\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spent_goes_by_run_number_and_leaves_out_what_was_not_run),
        cmocka_unit_test(a_table_gives_its_rows_their_costs_under_constraints_too),
        cmocka_unit_test(wrong_costs_are_refused_with_the_fix),
        cmocka_unit_test(the_next_run_stays_with_the_highest_number_or_else_the_last_row),
        cmocka_unit_test(a_starting_plan_changes_seldom_and_spares_dear_levels),
        cmocka_unit_test(a_starting_plan_changes_the_slowest_factor_too),
        cmocka_unit_test(a_batch_can_share_a_value_without_costs),
        cmocka_unit_test(a_search_prefers_the_cheap_one_of_equal_levels_and_keeps_a_slow_factor),
        cmocka_unit_test(run_stops_before_it_passes_what_it_may_spend),
        cmocka_unit_test(a_return_begins_with_a_repeat),
        cmocka_unit_test(a_study_that_never_went_back_ends_with_a_repeat),
        cmocka_unit_test(sheets_and_the_report_show_costs),
        cmocka_unit_test(new_asks_what_is_slow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
