#include "fixture.h"

static void assert_distinct(const json_t *settings) {
    for (size_t i = 0; i < json_array_size(settings); i++)
        for (size_t j = 0; j < i; j++)
            assert_false(json_equal(json_array_get(settings, i), json_array_get(settings, j)));
}

TEST(asking_writes_nothing_and_gives_the_same_answer_again) {
    fixture files = cure_study();
    const char *csv = expect_status(LEVELSET("ask", files.study), 0).out;
    assert_true(strstr(csv, "temp,primer,humidity\n") == csv);
    assert_int_equal(count_of(csv, "\n"), 2);
    assert_string_equal(LEVELSET("ask", files.study).out, csv);
    assert_string_equal(SHELL("ls -A $1", files.folder).out, "s.yaml\n");
}

TEST(a_batch_from_an_empty_log_is_all_distinct) {
    json_t *settings = expect_json(LEVELSET("ask", cure_study().study, "-n", "11", "--json"));
    assert_int_equal(json_array_size(settings), 11);
    assert_true(json_is_string(json_object_get(json_array_get(settings, 0), "primer")));
    assert_distinct(settings);
}

TEST(fixed_factors_are_held) {
    const char *study = cure_study().study;
    const char *csv =
        LEVELSET("ask", study, "-n3", "--fix", "Humidity=60", "--fix", "primer=SILANE").out;
    assert_int_equal(count_of(csv, ",silane,60\n"), 3);
    expect_refusal(LEVELSET("ask", study, "--fix", "temp=145"), "the nearest is 140");
    expect_refusal(LEVELSET("ask", study, "--fix", "humidity=95"), "from 20 to 60");
    expect_refusal(LEVELSET("ask", study, "--fix", "wind=1"), "temp, primer, humidity");
    expect_refusal(LEVELSET("ask", study, "--fix", "humidity"), "NAME=VALUE");
}

TEST(the_nearest_level_of_a_log_factor_is_that_by_ratio) {
    const char *study = study_of("design: [{name: dose, values: [1, 10, 100], log: true}]\n"
                                 "environment: [{name: w, values: [0, 1]}]\n"
                                 "response: {name: y, above: 0}\nalpha: 0.5\neps: 0\n")
                            .study;
    expect_refusal(LEVELSET("ask", study, "--fix", "dose=40"), "the nearest is 100");
    expect_refusal(LEVELSET("ask", study, "--fix", "dose=3"), "the nearest is 1\n");
}

TEST(suggestions_told_back_as_printed_end_their_pending_rows) {
    fixture files = study_of("design:\n"
                             "  - {name: x, from: 1e-7, to: 3e-3, steps: 7, log: true}\n"
                             "  - {name: 'kind, of', values: ['=A1', 'b \"c\"', '-d']}\n"
                             "environment: [{name: w, from: 1000, to: 1000.001, steps: 4}]\n"
                             "response: {name: f, above: 0}\nalpha: 0.5\neps: 0\n");
    const char *csv = expect_status(LEVELSET("ask", files.study, "-n", "20", "--reserve"), 0).out;
    assert_null(strstr(csv, ",=A1"));
    assert_count(files, "pending", 20);
    expect_status(SHELL("printf %s \"$2\" | sed '1s/$/,f/; 2,$s/$/,1/' | $LEVELSET tell $1 -",
                        files.study, csv),
                  0);
    assert_count(files, "pending", 0);
    assert_count(files, "measurements", 20);
}

TEST(those_who_reserve_at_once_get_different_cells) {
    fixture files = grid_study();
    run_process askers[6];
    for (size_t i = 0; i < COUNT(askers); i++)
        askers[i] = start_levelset(NULL, WORDS("ask", files.study, "--reserve", "--json"));
    json_t *settings = json_array();
    for (size_t i = 0; i < COUNT(askers); i++)
        json_array_extend(settings, expect_json(finish_program(askers[i])));
    assert_int_equal(json_array_size(settings), COUNT(askers));
    assert_distinct(settings);
    json_decref(settings);
    assert_count(files, "pending", COUNT(askers));
}

TEST(a_finished_study_suggests_only_confirmations) {
    fixture files = grid_study();
    grid_table(files, "s.measurements.csv");
    assert_string_equal(expect_status(LEVELSET("ask", files.study, "--reserve"), 0).out, "x,w\n");
    assert_string_equal(LEVELSET("ask", files.study, "--json").out, "[]\n");
    assert_contains(LEVELSET("ask", files.study, "--confirm", "--fix", "x=4").out, "x,w\n4,");
    expect_refusal(LEVELSET("ask", files.study, "--confirm", "--fix", "w=1"),
                   "--fix NAME=VALUE for x");
    expect_refusal(LEVELSET("ask", goal_study().study, "--confirm"), "goal");
}

TEST(reserved_runs_are_named_by_their_numbers) {
    fixture files = grid_study();
    assert_contains(LEVELSET("ask", files.study, "--reserve").err, "as run 1\n");
    assert_contains(LEVELSET("ask", files.study, "--reserve", "-n", "3").err, "as runs 2 to 4\n");
    expect_status(LEVELSET("tell", files.study, "run=4", "f=1"), 0);
    assert_count(files, "pending", 3);
}

TEST(a_category_with_an_escape_is_printed_without_it_and_told_back) {
    fixture files = study_of("design: [{name: x, values: [\"=a\\e[2J\", \"b\\tc\"]}]\n"
                             "response: {name: f, above: 0}\nalpha: 0.5\neps: 0\n");
    assert_null(strpbrk(expect_status(LEVELSET("status", files.study, "--csv"), 0).out, "\033\t"));
    const char *asked = expect_status(LEVELSET("ask", files.study, "-n", "2"), 0).out;
    assert_contains(asked, "\n'=a?[2J\n");
    assert_contains(asked, "\nb c\n");
    expect_status(LEVELSET_FED("x,f\n'=a?[2J,1\nb c,2\n", "tell", files.study, "-"), 0);
    assert_count(files, "measurements", 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(asking_writes_nothing_and_gives_the_same_answer_again),
        cmocka_unit_test(a_batch_from_an_empty_log_is_all_distinct),
        cmocka_unit_test(fixed_factors_are_held),
        cmocka_unit_test(the_nearest_level_of_a_log_factor_is_that_by_ratio),
        cmocka_unit_test(suggestions_told_back_as_printed_end_their_pending_rows),
        cmocka_unit_test(those_who_reserve_at_once_get_different_cells),
        cmocka_unit_test(a_finished_study_suggests_only_confirmations),
        cmocka_unit_test(reserved_runs_are_named_by_their_numbers),
        cmocka_unit_test(a_category_with_an_escape_is_printed_without_it_and_told_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
