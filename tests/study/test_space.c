#include "study/studies.h"

#include "numeric/random.h"

static const char *shown(const lse_study *study, size_t factor, size_t level) {
    char text[LSE_NUMBER_SIZE];
    return text_format("%s",
                       lse_value_format(study, factor, study->factor[factor].values[level], text));
}

TEST(even_levels_are_round_where_they_can_be) {
    lse_study *study = study_in(".", "design:\n- {name: a, from: -0.3, to: 0.7, steps: 11}\n"
                                     "- {name: b, from: -2, to: 2, steps: 24}\n"
                                     "- {name: c, from: 3e-5, to: 300, steps: 8, log: true}\n"
                                     "- {name: d, values: [1013.25, 0.1, 5000]}\n" SPECIFICATION);
    assert_true(study->factor[0].values[3] == 0 && study->factor[0].values[6] == 0.3);
    for (size_t i = 0; i < 24; i++)
        assert_near(study->factor[1].values[i], -2 + (double)i * 4 / 23, 2e-15);
    assert_string_equal(shown(study, 1, 1), "-1.826");
    assert_true(study->factor[2].values[3] == 0.03);
    assert_string_equal(shown(study, 3, 0), "1013.25");
    assert_true(study->factor[3].low == 0.1 && study->factor[3].high == 5000);
    lse_study_free(study);
}

TEST(every_level_reads_back_as_printed) {
    lse_random random = lse_random_new(2, 0);
    for (int trial = 0; trial < 200; trial++) {
        double from = pow(10, 30 * lse_random_uniform(&random) - 15);
        double to = from * (trial % 3 ? 1 + pow(10, 8 * lse_random_uniform(&random) - 6) : 0.3);
        lse_study *study = study_in(
            ".",
            text_format(
                "design: [{name: x, from: %.17g, to: %.17g, steps: %zu, log: %s}]\n" SPECIFICATION,
                from, to, 2 + lse_random_below(&random, 60), trial % 2 ? "true" : "false"));
        for (size_t level = 0; level < study->cells; level++) {
            double value = NAN;
            bool exact = false;
            assert_true(lse_value_parse(study, 0, shown(study, 0, level), &value, NULL));
            assert_int_equal(lse_setting_cell(study, &value, &exact), level);
            assert_true(exact);
        }
        lse_study_free(study);
    }
}

TEST(only_a_hundredth_of_the_gap_is_snapped) {
    lse_study *study =
        study_in(".", "design: [{name: x, values: [4, 5, 6, 1000], unit: mm}]\n" SPECIFICATION);
    assert_true(lse_value_snap(study, 0, 5.01) == 5 && lse_value_snap(study, 0, 3.995) == 4);
    assert_true(lse_value_snap(study, 0, 5.03) == 5.03 && lse_value_snap(study, 0, 7) == 7);
    bool exact = true;
    assert_int_equal(lse_setting_cell(study, &(double){5.03}, &exact), 1);
    assert_false(exact);
    lse_error error;
    assert_true(lse_setting_plausible(study, &(double){1100}, &error));
    assert_false(lse_setting_plausible(study, &(double){10000}, &error));
    assert_contains(error.message, "x 10000 is far outside the study's 4 to 1000 mm");
    lse_study_free(study);
}

TEST(categories_match_exactly_first_and_then_loosely) {
    lse_study *study =
        study_in(".", "design: [{name: m, values: [Co, CO, Silane, -OH, '007']}]\n" SPECIFICATION);
    static const char *const typed[] = {"Co", " CO ", "SILANE", "'-OH", "7"};
    double value = NAN;
    lse_error error;
    for (size_t i = 0; i < COUNT(typed); i++) {
        assert_ok(lse_value_parse(study, 0, typed[i], &value, &error), error);
        assert_near(value, (double)i, 0);
    }
    assert_false(lse_value_parse(study, 0, "co", &value, &error));
    assert_contains(error.message, "could be several levels");
    assert_false(lse_value_parse(study, 0, "silan", &value, &error));
    assert_contains(error.message, "did you mean 'Silane'?");
    lse_study_free(study);
}

TEST(the_study_settles_a_mark_that_a_table_leaves_open) {
    lse_study *study =
        study_in(".", "design: [{name: x, from: -2, to: 2, steps: 24}]\n" SPECIFICATION);
    const char *text = "x\tf\n1,826\t3\n1,234\t4\n";
    lse_error error;
    lse_table *table = lse_table_parse(text, strlen(text), "t.csv", NULL, &error);
    double value = NAN;
    assert_ok(table && lse_table_value(study, 0, table, 0, 0, &value, &error), error);
    assert_near(value, 1.826, 0);
    assert_false(lse_table_value(study, 0, table, 1, 0, &value, &error));
    assert_contains(error.message, "t.csv:3: column x: '1,234' is ambiguous");
    lse_table_free(table);
    lse_study_free(study);
}

TEST(a_table_gives_its_distinct_rows_in_order) {
    const char *folder = scratch_folder();
    write_file(folder, "t.csv",
               "Mixes\nsalt (mol/kg);solvent;temp;hours\n2,0000001;Water;20;1\n2;ethanol;20;1\n"
               "2,0000001;water;40;3\n1;water;40;3\n;;60;4\n");
    lse_study *study = study_in(
        folder, "design: [{table: t.csv, columns: [salt, solvent]}]\n"
                "environment: [{table: ./t.csv, columns: [temp], weight: hours}]\n" SPECIFICATION);
    assert_true(study->designs == 3 && study->environments == 3);
    assert_near(study->weights[1], 0.375, 0);
    double setting[3];
    char text[80];
    for (size_t cell = 0; cell < study->cells; cell++) {
        bool exact = false;
        lse_cell_setting(study, cell, setting);
        assert_true(lse_setting_cell(study, setting, &exact) == cell && exact);
    }
    lse_cell_setting(study, 1, setting);
    assert_string_equal(lse_setting_describe(study, setting, 0, 3, text, sizeof text),
                        "salt 2.0000001 mol/kg, solvent Water, temp 40");
    lse_study_free(study);
}

static void write_long_table(const char *folder, size_t levels, const char *end) {
    FILE *out = fopen(text_format("%s/t.csv", folder), "w");
    assert_non_null(out);
    fputs("x,w\n", out);
    for (size_t i = 0; i < 40000; i++)
        fprintf(out, "%zu,%.*f\n", i % 2, (int)(i / levels % 8 + 4), (double)(i % levels));
    fputs(end, out);
    assert_int_equal(fclose(out), 0);
}

TEST(a_long_table_is_refused_only_for_its_distinct_rows) {
    static const char text[] = "design: [{table: t.csv, columns: [x]}]\n"
                               "environment: [{table: t.csv, columns: [w]}]\n" SPECIFICATION;
    const char *folder = scratch_folder();
    write_long_table(folder, LSE_MAX_ENVIRONMENTS, "");
    lse_study *study = study_in(folder, text);
    assert_int_equal(study->cells, 2 * LSE_MAX_ENVIRONMENTS);
    lse_study_free(study);
    /* The open quote at its end is never reached. */
    write_long_table(folder, 40000, "1,\"2\n");
    assert_contains(refusal_in(folder, text, NULL), "too many environments: the limit is 4,096");
}

TEST(a_slip_in_a_table_does_not_become_a_category) {
    static const char *const cases[][2] = {
        {"x\n10\n2O\n30\n", "t.csv:3: column x: '2O' stands among numbers"},
        {"x\n10\n20\nten\n30\n", "t.csv:4: column x: 'ten' stands among numbers"},
        {"x\n10\nn/a\n", "'n/a' stands among numbers"},
        {"x\nCo\nCO\n", "differ only in letter case"},
    };
    const char *folder = scratch_folder();
    for (size_t i = 0; i < COUNT(cases); i++) {
        write_file(folder, "t.csv", cases[i][0]);
        assert_contains(
            refusal_in(folder, "design: [{table: t.csv, columns: [x]}]\n" SPECIFICATION, NULL),
            cases[i][1]);
        lse_study *study = study_in(
            folder, "design: [{table: t.csv, columns: [x], categories: [x]}]\n" SPECIFICATION);
        assert_true(study->factor[0].kind == LSE_CATEGORY);
        lse_study_free(study);
    }
    write_file(folder, "t.csv", "salt,x\n1,\n");
    assert_contains(
        refusal_in(folder, "design: [{table: t.csv, columns: [slat]}]\n" SPECIFICATION, NULL),
        "did you mean 'salt'?");
    assert_contains(
        refusal_in(folder, "design: [{table: t.csv, columns: [salt, x]}]\n" SPECIFICATION, NULL),
        "t.csv:2: column x: the value is missing");
}

static double distance_to_cell(const lse_study *study, const double *setting, size_t cell) {
    double row[3], sum = 0;
    lse_cell_setting(study, cell, row);
    for (size_t i = 0; i < 3; i++) {
        const lse_factor *factor = &study->factor[i];
        double share = (row[i] - setting[i]) / (factor->high - factor->low);
        sum += factor->labels ? 3 * (share != 0) : share * share;
    }
    return sum;
}

TEST(the_nearest_row_of_a_table_is_that_of_a_full_search) {
    lse_random random = lse_random_new(3, 0);
    const char *folder = scratch_folder(), *text = "a,b,c\n";
    for (int row = 0; row < 300; row++)
        text = text_format("%s%zu,k%zu,%.4f\n", text, lse_random_below(&random, 12),
                           lse_random_below(&random, 3), lse_random_uniform(&random));
    write_file(folder, "t.csv", text);
    lse_study *study =
        study_in(folder, "design: [{table: t.csv, columns: [a, b, c]}]\n" SPECIFICATION);
    for (int trial = 0; trial < 500; trial++) {
        double setting[] = {14 * lse_random_uniform(&random) - 1, trial % 3,
                            lse_random_normal(&random)};
        double least = INFINITY;
        for (size_t cell = 0; cell < study->cells; cell++)
            least = fmin(least, distance_to_cell(study, setting, cell));
        assert_near(distance_to_cell(study, setting, lse_setting_cell(study, setting, NULL)), least,
                    1e-12);
    }
    lse_study_free(study);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(even_levels_are_round_where_they_can_be),
        cmocka_unit_test(every_level_reads_back_as_printed),
        cmocka_unit_test(only_a_hundredth_of_the_gap_is_snapped),
        cmocka_unit_test(categories_match_exactly_first_and_then_loosely),
        cmocka_unit_test(the_study_settles_a_mark_that_a_table_leaves_open),
        cmocka_unit_test(a_table_gives_its_distinct_rows_in_order),
        cmocka_unit_test(a_long_table_is_refused_only_for_its_distinct_rows),
        cmocka_unit_test(a_slip_in_a_table_does_not_become_a_category),
        cmocka_unit_test(the_nearest_row_of_a_table_is_that_of_a_full_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
