/* The commands on a study with a goal. */
#include "support/run.h"

#define QEI "tests/cases/qei/study.yaml"
#define BATCH "tests/cases/qei/batch.csv"

TEST(rate_gives_the_known_value_with_an_honest_error) {
    const char *const samplers[] = {"sobol", "lattice", "iid"};
    double errors[3];
    for (size_t i = 0; i < 3; i++) {
        json_t *rating =
            expect_json(LEVELSET("rate", QEI, BATCH, "--json", "--sampler", samplers[i]));
        errors[i] = number_at(rating, "error");
        assert_near(number_at(rating, "qei"), 0.024379, i < 2 ? 1e-4 : 4 * errors[i]);
    }
    assert_true(errors[0] > 0 && 4 * errors[0] < errors[2] && 4 * errors[1] < errors[2]);
    json_t *rough = expect_json(LEVELSET("rate", QEI, BATCH, "--json", "--samples", "100"));
    assert_true(number_at(rough, "error") > 4 * errors[0]);
    assert_contains(expect_status(LEVELSET_FED("x\n0.718\n", "rate", QEI, "-"), 0).out, "q-EI 0.0");
}

TEST(rate_refuses_what_it_cannot_rate) {
    const char *empty = text_format("%s/none.csv", scratch_folder());
    expect_refusal(LEVELSET("rate", QEI), "BATCH.csv");
    expect_refusal(LEVELSET("rate", QEI, BATCH, "--samples", "0"), "--samples");
    expect_refusal(LEVELSET("rate", QEI, BATCH, "--sampler", "halton"), "lattice");
    expect_refusal(LEVELSET("rate", QEI, BATCH, "--log", empty), "measure more");
    expect_refusal(LEVELSET("rate", "tests/cases/example/study.yaml", BATCH), "goal: maximize");
    expect_refusal(LEVELSET_FED("x\n", "rate", QEI, "-"), "setting");
}

/* One search in four ends on a ridge short of the peak, so this asks it of most of five. Returns
 * the study of one that reached the peak. */
static const char *searched_example(void) {
    const char *reached = NULL;
    size_t count = 0;
    for (int seed = 0; seed < 5; seed++) {
        const char *study =
            write_file(scratch_folder(), "study.yaml",
                       text_format("%sseed: %d\n", read_file("studies/reaction/study.yaml"), seed));
        expect_status(LEVELSET("run", study, "--budget", "40", "--",
                               built_path("studies/reaction/simulate"), "{temperature}", "{time}",
                               "{catalyst}", "{base}", "{solvent}", "{stirring}"),
                      0);
        json_t *status = expect_json(LEVELSET("status", study, "--json"));
        if (number_at(json_object_get(status, "best"), "value") > 76)
            reached = study, count++;
    }
    assert_in_range(count, 3, 5);
    return reached;
}

TEST(the_example_finds_its_best_yield_and_reports_it) {
    const char *study =
        write_file(scratch_folder(), "study.yaml", read_file("studies/reaction/study.yaml"));
    json_t *status = expect_json(LEVELSET("status", study, "--json"));
    assert_true(json_is_null(json_object_get(status, "best")));
    assert_true(json_is_null(json_object_get(status, "believed")));
    assert_contains(expect_status(LEVELSET("report", study, "-o", "-"), 0).out,
                    "Nothing has been measured");

    study = searched_example();
    status = expect_json(LEVELSET("status", study, "--json"));
    json_t *believed = json_object_get(status, "believed");
    assert_near(number_at(believed, "mean"), 78, 2.5);
    assert_string_equal(
        json_string_value(json_object_get(json_object_get(believed, "x"), "solvent")), "toluene");
    json_t *importance = json_object_get(status, "importance");
    assert_true(number_at(importance, "temperature") > 4 * number_at(importance, "stirring"));

    const char *text = expect_status(LEVELSET("status", study), 0).out;
    const char *line = strstr(text, "Believed best: yield ");
    assert_non_null(line);
    assert_near(strtod(line + strlen("Believed best: yield "), NULL), number_at(believed, "mean"),
                0.051);
    assert_contains(text, "temperature (°C)");
    const char *page = expect_status(LEVELSET("report", study, "-o", "-"), 0).out;
    assert_contains(page, "Best so far");
    assert_contains(page, "Expected response");
    assert_null(strstr(page, "nan"));
}

TEST(a_replay_uses_each_row_once_and_ends) {
    const char *folder = scratch_folder(), *table = "a,kind,y\n";
    const char *study =
        write_file(folder, "study.yaml",
                   "design: [{name: a, from: 1, to: 9, steps: 9}, {name: kind, values: [p, q]}]\n"
                   "response: {name: y, goal: minimize}");
    for (int a = 1; a <= 9; a++)
        table = text_format("%s%d,%s,%d\n", table, a, a % 2 ? "p" : "q", (a - 6) * (a - 6));
    expect_status(LEVELSET("run", study, "--replay", write_file(folder, "table.csv", table)), 0);
    json_t *status = expect_json(LEVELSET("status", study, "--json"));
    assert_near(number_at(status, "measurements"), 9, 0);
    assert_false(json_is_true(json_object_get(status, "done")));
    assert_string_equal(LEVELSET("status", study, "--csv").out, "a,kind,value\n6,q,0\n");

    expect_status(LEVELSET("run", study, "--", "awk", "BEGIN { print ({a} - 6) ^ 2 }"), 0);
    status = expect_json(LEVELSET("status", study, "--json"));
    assert_near(number_at(status, "measurements"), 18, 0);
    assert_true(json_is_true(json_object_get(status, "done")));
}

TEST(under_limits_the_best_is_the_best_reading_that_meets_them) {
    const char *folder = scratch_folder();
    const char *study =
        write_file(folder, "s.yaml",
                   "design: [{name: glass, from: 0, to: 40, unit: g, goal: minimize}]\n"
                   "response: {name: strength, unit: MPa, above: 58}\n");
    const char *log = "glass,strength\n0,50\n5,52.5\n10,55\n";
    write_file(folder, "s.measurements.csv", log);
    assert_contains(expect_status(LEVELSET("status", study), 0).out, "none meets the limits yet");
    expect_status(LEVELSET("report", study, "-o", text_format("%s/a.html", folder)), 0);
    write_file(folder, "s.measurements.csv", text_format("%s20,60\n30,65\n40,70\n", log));
    json_t *status = expect_json(LEVELSET("status", study, "--json"));
    assert_near(number_at(json_object_get(status, "best"), "value"), 20, 0);
    assert_near(number_at(json_object_get(status, "believed"), "mean"), 17, 1);
    assert_true(number_at(json_object_get(status, "believed"), "p_pass") > 0.97);
    assert_near(number_at(status, "gain"), 3.5, 0.5);
    assert_contains(expect_status(LEVELSET_FED("glass\n18\n", "rate", study, "-"), 0).out,
                    "glass 20 g");
    const char *page = text_format("%s/b.html", folder);
    expect_status(LEVELSET("report", study, "-o", page), 0);
    assert_contains(read_file(page), "within the limits, is glass <b>20</b>");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rate_gives_the_known_value_with_an_honest_error),
        cmocka_unit_test(rate_refuses_what_it_cannot_rate),
        cmocka_unit_test(the_example_finds_its_best_yield_and_reports_it),
        cmocka_unit_test(a_replay_uses_each_row_once_and_ends),
        cmocka_unit_test(under_limits_the_best_is_the_best_reading_that_meets_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
