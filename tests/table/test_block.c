/* A table's rows are its block of data. All readings are simulated. */
#include "table/files.h"

#include "numeric/random.h"

#define HEAD "Specimen,t (mm),stress (MPa)\n"
#define ROWS "1,0.1,11.2\n2,0.1,11.8\n3,0.2,12.6\n4,0.2,13.0\n"
#define NAMED "Anna,0.1,11.2\nBen,0.1,11.8\nCleo,0.2,12.6\nDev,0.2,13.0\n"
#define BARE "t,stress\n0.1,11.2\n0.1,11.8\n0.2,12.6\n0.2,13.0\n"
#define FOUR "11.2 11.8 12.6 13"

TEST(summary_rows_are_skipped_and_named) {
    static file_case cases[] = {
        {HEAD ROWS "Mean,0.15,12.15\nSD,0.058,0.81\nMin,0.1,11.2\nMax,0.2,13.0\n", FOUR " | 4"},
        {"Specimen,stress,t\n1,11.2,0.1\n2,12.6,0.2\nMean,11.9\nSD,0.99\nMin,11.2\nMax,12.6\n",
         "11.2 12.6 | 4"},
        {HEAD ROWS "Average (n=4),0.15,12.15\n", FOUR " | 1"},
        {HEAD ROWS "Mean,0.13,11.9\n", FOUR " | 1"}, /* stale */
        {HEAD ROWS "Min,0.1,11.2\nMax,0.2,13.0\n", FOUR " | 2"},
        {HEAD ROWS "\nStatistics,t,stress\nx̄,0.15,12.15\ns,0.058,0.81\nν [%],38.5,6.64\n",
         FOUR " | 4"},
        {HEAD ROWS "Mean,,12.15\nCpk,,0.89\nGrenze,,10\n", FOUR " | 3"},
        {HEAD "Mean,0.15,12.15\nStd. Dev.,0.058,0.81\nMax,0.2,13\n" ROWS, FOUR " | 3"},
        {HEAD "1,0.1,11.2\n2,0.1,11.8\nMean,0.1,11.5\nSD,0.1,0.42\n3,0.2,12.6\n4,0.2,13.0\nMean,0."
              "2,12.8\nSD,0.2,0.28\nGrand mean,0.15,12.15\n",
         FOUR " | 5"},
        {HEAD NAMED "Mean,0.15,12.15\nMax,0.2,13.0\n", FOUR " | 2"},
        {HEAD "A,0.1,11.2\nA,0.1,11.8\nA Average,0.1,11.5\nB,0.2,12.6\nB,0.2,13.0\nB "
              "Average,0.2,12.8\nGrand Average,0.15,12.15\n",
         FOUR " | 3"},
        {HEAD "S1,0.1,11.2\nS2,0.1,11.8\nS3,0.2,12.6\nS4,0.2,13.0\nAVG,0.15,12.15\nCV %,38.5,6.6\n",
         FOUR " | 2"},
        {"Probe;t;stress\n1;0,1;11,2\n2;0,1;11,8\n3;0,2;12,6\n4;0,2;13,0\n;;\nMittelwert;0,15;12,"
         "15\nStabw.;0,06;0,81\n",
         FOUR " | 2"},
        {"№\tt\tstress\n1\t0,1\t11,2\n2\t0,1\t11,8\n3\t0,2\t12,6\n4\t0,2\t13,0\nСреднее\t0,15\t12,"
         "15\n",
         FOUR " | 1"},
        {HEAD ROWS "平均值,0.15,12.15\n", FOUR " | 1"},
        {HEAD ROWS "Wastani,0.15,12.15\nMkengeuko,0.058,0.81\nChini,0.1,11.2\n", FOUR " | 3"},
        {HEAD NAMED "Wastani,0.15,12.15\nMkengeuko,0.058,0.81\n", FOUR " | 2"},
        {"t,stress,what\n0.1,11.2,\n0.1,11.8,\n0.2,12.6,\n0.2,13.0,\n0.15,12.15,mean\n0.058,0.81,"
         "sd\n",
         FOUR " | 2"},
        {BARE "Mean,12.15\nSD,0.81\n", FOUR " | 2"},
        {"id,t,stress,result\n1,0.1,11,OK\n2,0.3,13,OK\nMean,0.2,12,OK\n", "11 13 | 1"},
        {HEAD ROWS "Highest,0.2,13.0\nLowest,0.1,11.2\n", FOUR " | 2"},
        {HEAD ROWS "S.D.,0.058,0.81\n", FOUR " | 1"},
        {BARE "\n0.15,12.15\n0.058,0.81\n", FOUR " | 2"},
        {HEAD ROWS ",0.15,12.15\n,0.058,0.81\n", FOUR " | 2"},
        {HEAD ROWS "Mean,0.15 ± 0.06,12.15 ± 0.81\n", FOUR " | 1"},
        {HEAD ROWS "Mean,0.15,12.15\nSD,#DIV/0!,#DIV/0!\n", FOUR " | 2"},
    };
    assert_files(cases, imported(TENSILE, text, NULL));

    lse_table *table = lse_table_parse(cases[0][0], strlen(cases[0][0]), "t.csv", NULL, NULL);
    assert_non_null(table);
    assert_string_equal(lse_table_skipped(table),
                        "t.csv: skipped 4 rows that are not data: line 6 (Mean), line 7 (SD), line "
                        "8 (Min), line 9 (Max)");
    lse_table_free(table);
}

TEST(a_reading_is_never_taken_for_a_summary) {
    static file_case cases[] = {
        {HEAD ROWS "retest,0.1,11.4\n", FOUR " 11.4"},
        {HEAD ROWS "5,0.15,12.15\n", FOUR " 12.15"},
        {HEAD ROWS "4b,0.2,13.0\n", FOUR " 13"},
        {HEAD ROWS "retest,0.2,13.0\n", FOUR " 13"},
        {HEAD NAMED "Max,0.2,12.9\n", FOUR " 12.9"},
        {HEAD "Max,0.1,11.2\nSD,0.1,11.8\nMin,0.2,12.6\nMax,0.2,13.0\nMax,0.2,13.0\n", FOUR " 13"},
        {HEAD "Anna,0.1,11.2\nBen,0.1,11.8\nCleo,0.2,12.6\nMax,0.2,13.0\nMean,0.15,12.15\n",
         FOUR " | 1"},
        {HEAD "Std 1,0.1,11.2\nStd 2,0.1,11.8\nStd 3,0.2,12.6\nStd 4,0.2,13.0\n", FOUR},
        {"t,stress,note\n0.1,11.2,average\n0.1,11.8,good\n0.2,12.6,max load\n0.2,13.0,average\n",
         FOUR},
        {"kind,t,stress\nmean,0.1,11\nmean,0.3,13\nmean,0.2,12\nmean,0.4,14\n", "11 13 12 14"},
        {BARE "0.15,12.15\n", FOUR " 12.15"},
        {BARE "0.15,12.15\nMean,12.15\n", FOUR " 12.15 | 1"},
        {HEAD ROWS "\n5,0.1,11.5\n6,0.2,\n", FOUR " 11.5 -"},
        {HEAD ROWS "4b,0.2,13.0\n1b,0.1,11.2\n", FOUR " 13 11.2"},
    };
    assert_files(cases, imported(TENSILE, text, NULL));
    assert_string_equal(imported(GOAL_STUDY("{name: load, values: [min, max, mean]}", "name: y"),
                                 "load,y\nmin,10\nmax,20\nmean,15\n", NULL),
                        "10 20 15");
}

TEST(a_row_that_may_be_either_is_refused) {
    static file_case cases[] = {
        {HEAD ROWS "centre,0.15,12.15\n", "!t.csv:6: the row 'centre' is ambiguous"},
        {HEAD ROWS "Std,0.2,12.9\n", "!t.csv:6: the row 'Std' is ambiguous"},
        {HEAD NAMED "Max,0.2,13.0\n", "!t.csv:6: the row 'Max' is ambiguous"},
        {HEAD "A,0.1,11\nB,0.2,12\nC,0.2,12\nMin,0.1,11\nMax,0.2,12\n",
         "!the row 'Max' is ambiguous"},
        {HEAD NAMED "Mean,0.13,11.9\n", "!t.csv:6: the row 'Mean' is ambiguous"},
        {HEAD NAMED "Wastani,0.15,12.15\n", "!t.csv:6: the row 'Wastani' is ambiguous"},
        {HEAD ROWS "Mean,0.15,12.15\nretest,0.1,11.4\n", "!t.csv:7: the row 'retest' is ambiguous"},
        {HEAD ROWS ",0.15,12.15\n", "!t.csv:6: this row is ambiguous"},
        {HEAD "S1,0.1,11\nS2,0.3,12\nWastani,0.2,11.5\nS3,0.1,14\nS4,0.3,17\nWastani,0.2,15.5\n",
         "!'Wastani' is ambiguous"},
        {"t,stress,note\n0.1,24.1,\n0.1,25.3,\n0.1,24.4,\n0.1,24.6,average\n0.2,22.1,\n0.2,23.0,\n"
         "0.2,22.4,\n0.2,22.5,average\n",
         "!t.csv:5: the row 'average' is ambiguous"},
        {HEAD ROWS "95% CI,0.09,1.28\n", "!t.csv:6: the row '95% CI' is ambiguous"},
        {HEAD ROWS "1-4,0.15,12.15\n", "!t.csv:6: the row '1-4' is ambiguous"},
        {HEAD ROWS "Juu,0.2,13.0\nChini,0.1,11.2\n", "!t.csv:7: the row 'Chini' is ambiguous"},
        {BARE "\n0.15,12.15\n", "!t.csv:7: this row is ambiguous"},
        {BARE "0.15,12.15\n0.058,0.81\n", "!t.csv:6: this row is ambiguous"},
    };
    assert_files(cases, imported(TENSILE, text, NULL));
}

/* Few digits and few rows make a fit by luck as likely as it gets. */
TEST(random_readings_lose_no_row) {
    static const char *const people[] = {"Max", "Min", "SD", "Anna", "Ben"};
    lse_random random = lse_random_new(7, 0);
    size_t refused = 0, tables = 3000;
    for (size_t i = 0; i < tables; i++) {
        char text[1024] = "who,t,stress\n";
        size_t rows = 3 + i % 12;
        for (size_t row = 0; row < rows; row++) {
            size_t used = strlen(text), who = (size_t)(5 * lse_random_uniform(&random));
            double t = floor(3 * lse_random_uniform(&random));
            snprintf(text + used, sizeof text - used, "%s,%g,%.*f\n", people[who], 1 + t,
                     (int)(i % 2), 10 + t + lse_random_normal(&random));
        }
        lse_table_options options = {.expected = (const char *[]){"t", "stress"},
                                     .expected_count = 2};
        lse_table *table = lse_table_parse(text, strlen(text), "t.csv", &options, NULL);
        refused += !table;
        if (table && lse_table_rows(table) != rows)
            fail_msg("%s%s", text, lse_table_skipped(table));
        lse_table_free(table);
    }
    assert_in_range(refused, 0, tables / 50);
}

/* Small counts often are the mean or the spread of those above, and S or PBSF look like labels. */
TEST(a_long_factorial_table_loses_no_row) {
    static const char *const sizes[] = {"L", "M", "S"}, *const agents[] = {"3-Cl", "PyFluor",
                                                                           "3-CF3", "3-NO2",
                                                                           "PBSF"};
    lse_random random = lse_random_new(11, 0);
    enum { RUNS = 450 };
    for (size_t i = 0; i < 20; i++) {
        char text[32 * RUNS] = "size,agent,panel,faults\n";
        for (size_t row = 0, used = strlen(text); row < RUNS; row++)
            used += (size_t)snprintf(text + used, sizeof text - used, "%s,%s,%zu,%.0f\n",
                                     sizes[3 * row / RUNS], agents[row % 5], 1 + row % 3,
                                     fabs(3 * lse_random_normal(&random)));
        lse_error error;
        lse_table *table = lse_table_parse(text, strlen(text), "t.csv", NULL, &error);
        assert_ok(table, error);
        assert_int_equal(lse_table_rows(table), RUNS);
        lse_table_free(table);
    }
}

TEST(legends_and_signatures_are_skipped) {
    static file_case cases[] = {
        {BARE "\nt: thickness (mm)\nstress: at break (0 = none, 1 = all, 2 = more)\n", FOUR " | 2"},
        {BARE "* slipped in the grips\n", FOUR " | 1"},
        {BARE "Checked by J. Smith on 3 March\n", FOUR " | 1"},
        {BARE "Operator:,JK\nDate:,2026-03-01\nRoom:,23\n", FOUR " | 3"},
        {BARE "\nGeprüft,Müller\n-----,-----\n2026-03-01 JK\n", FOUR " | 3"},
        {BARE "END\n", FOUR " | 1"},
        {HEAD ROWS "Mean,0.15,12.15\n\nApproved,,\nn = 4\n", FOUR " | 3"},
        {HEAD ROWS "\nRoom temperature,23\n", FOUR " | 1"},
        {"t,stress\nthickness,stress at break\nmm,MPa\n0.1,11.2\n", "11.2 | 1"},
        {"t,stress\n-----,-----\n0.1,11.2\n", "11.2"},
        /* Slips in rows of data, and what lies between rows, are not passed over. */
        {BARE "o.1,11.2\n", "!t.csv:6: column t"},
        {BARE "0.1,broke\n", "!t.csv:6: column stress"},
        {BARE "\nCalibration\n0,0\n1,1\n", "!t.csv:7: column t"},
        {BARE "t (in),stress (psi)\n0.1,1600\n", "!t.csv:6: column t"},
        {BARE "in,psi\n0.1,1600\n", "!t.csv:6: column t"},
        {"t,stress\n,furlongs\n0.1,1600\n", "!t.csv:2"},
    };
    assert_files(cases, imported(TENSILE, text, NULL));
    assert_contains(
        imported(CURE, "primer,temp,rh,strength\nnone,150,60,21\n\nsilan,160,60,\n", NULL),
        "'silan' is not a level");
    assert_string_equal(
        imported(CURE, "primer,temp,rh,strength\nnone,150,60,21\nSigned,JK\n", NULL), "21 | 1");
}

TEST(a_legend_may_name_levels_and_outcomes) {
    static file_case cases[] = {
        {"temp,primer,rh,strength\n150,none,60,21\n\nLegend\nnone,no primer\nsilane,1% in water\n",
         "21 | 3"},
        {"temp,primer,rh,strength\n150,none,60,21\n\nStatus,OK\n", "21 | 1"},
        {"temp,primer,rh,strength\n150,none,60,21\n\nhot,none,60,22\n", "!t.csv:4"},
    };
    assert_files(cases, imported(CURE, text, NULL));
}

#define YEAR "time,T2m,RH\n0000,2.0,94\n0100,11.5,80\n0200,19.0,60\n"
#define THIRDS "0.33 0.33 0.33"

TEST(a_field_record_is_its_block_of_data) {
    static file_case cases[] = {
        {YEAR
         "\nT2m: air temperature (degree Celsius)\nWD: wind direction (0 = N, 90 = E) (degree)\n",
         THIRDS " | warned"},
        {YEAR "Minimum,2.0,60\nMaximum,19.0,94\nAverage,10.8,78\n", THIRDS " | warned"},
        {YEAR "Readings:,3\n", THIRDS " | warned"},
        {YEAR "\nElevation,12\n", "!t.csv:6: the row 'Elevation' is ambiguous"},
        {"T2m\n2.0\n11.5\n19.0\n\nSource: the roof\n", THIRDS " | warned"},
        {YEAR "0300,ERR,60\n", "!t.csv:5: column T2m"},
    };
    assert_files(cases, weighed("name: T2m, values: [0, 10, 20], samples: t.csv", text));
}

TEST(a_table_of_levels_loses_its_total_and_no_level) {
    static file_case cases[] = {
        {"climate,hours\ncold,10\nhot,30\nTotal,40\n", "0.25 0.75 | warned"},
        {"climate,hours\ncold,25%\nhot,75 %\nTotal,100%\n", "0.25 0.75 | warned"},
        {"climate,hours\ncold,10\nhot,30\n\nSource: field returns, 2025\n", "0.25 0.75 | warned"},
        {"climate,hours\nmin,10\naverage,20\nmax,20\n", "0.2 0.4 0.4"},
        {"climate,hours\ngood,10\npoor,20\naverage,20\n", "0.2 0.4 0.4"},
        {"climate,hours\n5,10\n10,20\nnone,20\n", "0.2 0.4 0.4"},
        {"climate,hours\ncold,10\nhot,10\n\nhot and very humid,20\n", "0.25 0.25 0.5"},
        {"climate,hours\ncold,10\nhot,30\nmean,20\n", "!t.csv:4: the row 'mean' is ambiguous"},
        {"climate,hours\ncold,1234\nhot,567\nJumla,1801\n",
         "!t.csv:4: the row 'Jumla' is ambiguous"},
        {"climate,hours\ncold,10\nhot,40\nmild,50\n", "0.1 0.4 0.5"},
        {"climate,hours\ncold,1\ncold,1\nhot,1\n", "!may count once or every time"},
        {"climate,hours\ncold,1\nhot,3\ncold,1\nhot,3\n", "0.25 0.75"},
        {"climate,hours\ncold,25\nhot,75\ncold,25\n", "0.25 0.75"},
        {"climate,hours\ncold,0.2\nhot,0.6\ncold,0.2\n", "0.4 0.6"},
        {"climate,hours\ncold,25%\nhot,75\n",
         "!t.csv:3: column hours: some weights are percentages"},
        {"climate,hours\n10 °C,1\n20 °C,3\n",
         "!t.csv:2: column climate: '10 °C' is a number with its unit"},
        {"climate,hours\n5,1\n10,1\nabout 20,1\n", "!'about 20' stands among numbers"},
        {"climate,hours\n－５．５,1\n10,1\n20,1\n", "!stands among numbers"},
        {"climate,hours\ncold,1\n〃,3\n", "!t.csv:3: column climate: 〃 is a ditto mark"},
    };
    assert_files(cases, weighed("table: t.csv, columns: [climate], weight: hours", text));
    assert_string_equal(
        weighed("table: t.csv, columns: [a]}, {table: t.csv, columns: [b]", "a,b\n1,5\n,none\n"),
        "0.5 0.5");
}

TEST(a_row_of_data_is_no_header) {
    static file_case cases[] = {
        {"0;2024.05.01 09:00;4;11.5\n1;2024.05.01 09:15;4;12.25\n2;2024.05.01 09:30;4;18.5\n",
         "!t.csv:1: this is a row of data"},
        {"Logger 7\nMon,4,OK\nTue,5,OK\nWed,6,OK\n", "!t.csv:2: this is a row of data"},
        {"3\n4\n5\n", "!this is a row of data"},
        {"time,3,4\n09:00,1,10\n09:15,2,20\n", "0 0.5 0.5"},
    };
    assert_files(cases,
                 weighed("name: temp, values: [0, 10, 20], samples: t.csv, column: 4", text));
    lse_error error;
    assert_null(lse_table_parse("A,1,2\nA,3,4\n", 12, "t.csv", NULL, &error));
    assert_contains(error.message, "not a header");
}

static const char *opened(const char *text) {
    lse_study *study = study_in(".", TENSILE);
    lse_error error;
    lse_log *log = lse_log_open(study, write_file(scratch_folder(), "t.csv", text), &error);
    const char *seen = readings(log ? lse_rows_retain(lse_log_rows(log)) : NULL, &error);
    lse_log_free(log);
    lse_study_free(study);
    return seen;
}

TEST(a_log_skips_nothing) {
    static file_case cases[] = {
        {HEAD ROWS "Mean,0.15,12.15\n", "!t.csv:6: the row 'Mean' is a summary of other rows"},
        {HEAD ROWS "centre,0.15,12.15\n", FOUR " 12.15"},
        {BARE "\n0.15,12.15\n", FOUR " 12.15"},
        {"id,t,stress,status\n1,0.1,11\n2,0.3,13\nMean,0.2,12,excluded\n", "11 13 12"},
        {"t,stress,time,note\n0.1,11.2,,\n0.3,13.4,,\n0.2,12.3,2026-03-01T09:00:00Z,mean\n",
         "11.2 13.4 12.3"},
        {"t,stress,note\n0.1,11.2,a\n0.2,12,6\n", "!t.csv:3: column stress: 12,6 is ambiguous"},
        {"t,stress,note,time\n0.1,11.2,lot 2\n0.2,12,6,2026-03-01T09:00:00Z\n", "11.2 12"},
    };
    assert_files(cases, opened(text));
}

TEST(a_templates_example_is_no_reading) {
    static file_case cases[] = {
        {"id,t,stress\nExample,0.5,99\n1,0.1,2\n2,0.2,3\n", "2 3 | 1"},
        {"id,t,stress\nExample 1,0.5,99\nExample 2,0.6,98\n1,0.1,2\n", "2 | 2"},
        {"who;t;stress\n(Beispiel);0,5;99\nJK;0,1;2\n", "2 | 1"},
        {"t,stress\ne.g. 0.5,e.g. 99\n0.1,2\n", "2 | 1"},
        {"t,stress,note\n0.5,99,example row - delete me\n0.1,2,\n", "!t.csv:2: the row marked"},
        {"t,stress,note\n0.5,4,example of a clean break\n0.1,2,\n", "4 2"},
        {"id,t,stress\nExample 1,0.5,4\nExample 2,0.6,5\nComparison A,0.1,2\n", "4 5 2"},
        {"fluid,t,stress\nEG,0.5,4\nwater,0.1,2\n", "4 2"},
    };
    assert_files(cases, imported(TENSILE, text, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(summary_rows_are_skipped_and_named),
        cmocka_unit_test(a_reading_is_never_taken_for_a_summary),
        cmocka_unit_test(a_row_that_may_be_either_is_refused),
        cmocka_unit_test(random_readings_lose_no_row),
        cmocka_unit_test(a_long_factorial_table_loses_no_row),
        cmocka_unit_test(legends_and_signatures_are_skipped),
        cmocka_unit_test(a_legend_may_name_levels_and_outcomes),
        cmocka_unit_test(a_field_record_is_its_block_of_data),
        cmocka_unit_test(a_table_of_levels_loses_its_total_and_no_level),
        cmocka_unit_test(a_row_of_data_is_no_header),
        cmocka_unit_test(a_log_skips_nothing),
        cmocka_unit_test(a_templates_example_is_no_reading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
