/* What `new --from` proposes for a column. All the tables are simulated. */
#include "support/run.h"

#include "numeric/random.h"

enum { ROWS = 36 };

static const char *study_from(const char *table, const char *answers) {
    const char *path = text_format("%s/s.yaml", scratch_folder());
    expect_status(LEVELSET_FED(answers, "new", path, "--from", table), 0);
    return read_file(path);
}

/* The study's line for a column with these fields, between a run number and a factor; or "". */
static const char *proposed(const char *header, const char *const field[ROWS]) {
    const char *text = text_format("run,%s,speed,y\n", header);
    for (int i = 0; i < ROWS; i++)
        text = text_format("%s%d,%s,%d,%d.5\n", text, i + 1, field[i], 10 + i / 18, i * 7 % 23);
    const char *line =
        strstr(study_from(write_file(scratch_folder(), "t.csv", text), ""), "{name: ");
    assert_non_null(line);
    return strncmp(line, "{name: speed", 12) ? text_format("%.*s", (int)strcspn(line, "\n"), line)
                                             : "";
}

/* Row i holds `first` + `step` i, or with a cycle, + `step` (i modulo it). */
static const char *counted(const char *header, const char *format, int first, int step, int cycle) {
    const char *field[ROWS];
    for (int i = 0; i < ROWS; i++)
        field[i] = text_format(format, first + step * (cycle ? i % cycle : i));
    return proposed(header, field);
}

static const char *jittered(const double *level, size_t count, double sd, double share,
                            const char *format, uint64_t seed) {
    lse_random random = lse_random_new(seed, 0);
    const char *field[ROWS];
    for (size_t i = 0; i < ROWS; i++)
        field[i] = text_format(format, level[i % count] + (sd + share * level[i % count]) *
                                                              lse_random_normal(&random));
    return proposed("x", field);
}

TEST(a_lab_table_gives_its_set_points) {
    const char *table = "tests/cli/wizard/long.csv";
    const char *study = study_from(table, read_file("tests/cli/wizard/long.answers"));
    assert_contains(study, "Cure temp, values: [130, 145, 160, 175], unit");
    const char *const answers[] = {"\nShear\n", ""};
    for (size_t i = 0; i < COUNT(answers); i++) {
        study = study_from(table, answers[i]);
        assert_int_equal(count_of(study, "{name: "), 4);
        assert_contains(study, "Silver, values: [2, 5, 8]");
        assert_contains(study, "Chamber, values: [-40, 25, 85, 125]");
        assert_contains(study, "RH, values: [30, 85]");
    }
}

TEST(dates_names_and_run_numbers_are_no_factors) {
    const char *const names[] = {"Operator", "Tested by", "lot_no",
                                 "Batch #",  "SampleID",  "Comments"};
    for (size_t i = 0; i < COUNT(names); i++)
        assert_string_equal(counted(names[i], "A%d", 1, 1, 3), "");
    const char *const moments[] = {"2026-03-1%d", "1%d.03.2026",       "3/%d/26",
                                   "%d-Mar",      "2026-03-01T0%d:30", "14:0%d:00"};
    for (size_t i = 0; i < COUNT(moments); i++)
        assert_string_equal(counted("when", moments[i], 1, 1, 3), "");
    assert_string_equal(counted("Time", "1%d:30", 1, 1, 3), "");
    assert_string_equal(counted("Lot", "%d", 2301, 1, 3), "");
    assert_string_equal(counted("Replicate", "%d", 1, 1, 3), "");
    assert_string_equal(counted("Versuch", "%d", 101, 1, 0), "");
    assert_string_equal(counted("when", "%d", 1772323200, 900, 0), "");
    assert_string_equal(counted("when", "%d.25", 46082, 1, 0), "");
    assert_string_equal(counted("tag", "S-%d", 1, 1, 0), "");
}

TEST(factors_that_resemble_them_are_factors) {
    const char *const names[] = {"Batch size", "Run time (min)", "Reynolds number",
                                 "time",       "Sample (g)",     "NO"};
    for (size_t i = 0; i < COUNT(names); i++)
        assert_contains(counted(names[i], "%d", 10, 10, 3), "values: [10, 20, 30]");
    assert_contains(counted("Resin name", "R%d", 1, 1, 3), "[R1, R2, R3]");
    assert_contains(counted("dilution", "1:%d", 10, 10, 3), "\"1:10\"");
    assert_contains(counted("mix", "70/%d/10", 10, 10, 3), "\"70/20/10\"");
    assert_contains(counted("rpm", "%d", 40000, 5000, 3), "[40000, 45000, 50000]");
}

TEST(jitter_about_set_points_gives_the_set_points) {
    for (uint64_t seed = 0; seed < 5; seed++) {
        assert_contains(jittered((double[]){130, 145, 160}, 3, 1, 0, "%.1f", seed),
                        "[130, 145, 160]}");
        assert_contains(jittered((double[]){130, 145, 160}, 3, 0.6, 0, "%.0f", seed),
                        "[130, 145, 160]}");
        assert_contains(jittered((double[]){-40, 0, 25, 85}, 4, 0.4, 0, "%.2f", seed),
                        "[-40, 0, 25, 85]}");
        assert_contains(jittered((double[]){0.3, 0.7}, 2, 0.01, 0, "%.3f", seed), "[0.3, 0.7]}");
        assert_contains(jittered((double[]){0.1, 1, 10, 100}, 4, 0, 0.02, "%.4g", seed),
                        "[0.1, 1, 10, 100], log: true}");
    }
}

TEST(exact_levels_stay_as_they_are) {
    assert_contains(jittered((double[]){1, 2, 10, 20, 100, 200}, 6, 0, 0, "%g", 0),
                    "[1, 2, 10, 20, 100, 200], log: true}");
    assert_contains(jittered((double[]){-40, 20, 25, 85, 90}, 5, 0, 0, "%g", 0),
                    "[-40, 20, 25, 85, 90]}");
    assert_contains(jittered((double[]){0, 0.1, 1, 10}, 4, 0, 0, "%g", 0), "[0, 0.1, 1, 10]}");
    const char *field[ROWS];
    for (size_t i = 0; i < ROWS; i++)
        field[i] = (const char *[]){"304", "316", "316L"}[i % 3];
    assert_contains(proposed("steel", field), "[\"304\", \"316\", \"316L\"]");
}

TEST(scattered_numbers_give_levels_from_among_them) {
    lse_random random = lse_random_new(1, 0);
    const char *field[ROWS], *all = " ";
    for (size_t i = 0; i < ROWS; i++) {
        field[i] = text_format("%.4g", 130 + 45 * lse_random_uniform(&random));
        all = text_format("%s%s ", all, field[i]);
    }
    char *at = strchr(proposed("x", field), '[');
    assert_non_null(at);
    size_t levels = 0;
    for (; *at != ']'; levels++)
        assert_contains(all, text_format(" %g ", strtod(at + 1, &at)));
    assert_in_range(levels, 8, 11);
}

TEST(a_matrix_is_recognised_before_any_question) {
    const char *table = "tests/cli/wizard/wide.csv", *folder = scratch_folder();
    const char *path = text_format("%s/s.yaml", folder);
    run_result made =
        expect_status(LEVELSET_FED("chamber\nstrength (MPa)\n", "new", path, "--from", table), 0);
    assert_ptr_equal(strstr(made.err, "The table is a matrix: 4 of its columns"), made.err);
    assert_contains(made.err, "(43 measured)");
    const char *study = read_file(path);
    assert_contains(study, "Cure, values: [130, 145, 160, 175]");
    assert_contains(strstr(study, "environment:"),
                    "chamber, values: [-40, 25, 85, 125], unit: \"°C\"");
    assert_contains(study, "name: strength\n  unit: MPa");
    assert_contains(read_file(text_format("%s/s.measurements.csv", folder)), "\n130,2,85,20.6,");
    table = write_file(folder, "t.csv", "x,Loss 10 Hz,Loss 50 Hz\n10,1.5,2.5\n20,1.7,2.9\n");
    assert_contains(study_from(table, "none\n"), "name: Loss 50 Hz");
}

TEST(a_workbook_is_read_from_the_sheet_with_data) {
    const char *study = study_from("tests/table/workbooks/libreoffice.xlsx", "");
    assert_contains(study, "Temp, values: [150, 170]");
    assert_contains(study, "RH, values: [20, 80], unit: \"%\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lab_table_gives_its_set_points),
        cmocka_unit_test(dates_names_and_run_numbers_are_no_factors),
        cmocka_unit_test(factors_that_resemble_them_are_factors),
        cmocka_unit_test(jitter_about_set_points_gives_the_set_points),
        cmocka_unit_test(exact_levels_stay_as_they_are),
        cmocka_unit_test(scattered_numbers_give_levels_from_among_them),
        cmocka_unit_test(a_matrix_is_recognised_before_any_question),
        cmocka_unit_test(a_workbook_is_read_from_the_sheet_with_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
