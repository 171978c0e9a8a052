/* Tables with a column for each level of one factor. All readings are simulated. */
#include "table/files.h"

#define CHAMBER                                                                                    \
    GOAL_STUDY("{name: cure, from: 120, to: 180}, {name: chamber, from: -40, to: 125, unit: °C}",  \
               "name: strength, unit: MPa")
#define THREE "130 -40 21; 130 25 22.5; 145 25 23"
#define ROWS "130,21,22.5\n145,,23\n"

static const char *unfolded(const char *yaml, const char *wide, const char *text) {
    lse_study *study = study_in(".", yaml);
    lse_error error;
    lse_rows *rows = lse_rows_read(study, write_file(scratch_folder(), "t.csv", text),
                                   &(lse_import_options){.wide = wide}, &error);
    const char *seen = rows ? described(study, rows) : readings(NULL, &error);
    lse_rows_free(rows);
    lse_study_free(study);
    return seen;
}

TEST(a_level_may_head_its_column_in_any_way) {
    static file_case cases[] = {
        {"cure,-40 °C,25 °C\n" ROWS, THREE},
        {"cure,-40,25\n" ROWS, THREE},
        {"cure,−40°C,+25 degC\n" ROWS, THREE},
        {"cure,T=-40,T = 25\n" ROWS, THREE},
        {"cure,chamber -40,Chamber_25\n" ROWS, THREE},
        {"cure,-40 (°C),25 [°C]\n" ROWS, THREE},
        {"cure,Strength at -40 °C (MPa),strength_25C\n" ROWS, THREE},
        {"cure,Peak @ -40 °C,Peak @ 25 °C\n" ROWS, THREE},
        {"Shear test\n,Strength (MPa),\ncure,-40,25\n" ROWS, THREE},
        {"cure,-40 °C,25 °C\n,MPa,MPa\n" ROWS, THREE},
        {",-40,25\n" ROWS, THREE},
        {"cure \\ chamber,-40,25\n" ROWS, THREE},
        {"cure;-40,0;25,0\n130;21;22,5\n145;-;23\n", THREE},
        {"cure,25 °C,25 °C #2\n" ROWS, "130 25 21; 130 25 22.5; 145 25 23"},
    };
    assert_files(cases, unfolded(CHAMBER, "chamber", text));
    assert_string_equal(unfolded(CURE, "primer", "temp,rh,None,silane (MPa)\n150,20,3,4\n"),
                        "150 0 20 3; 150 1 20 4");
}

TEST(what_is_no_level_gives_no_reading) {
    static file_case cases[] = {
        {"run,cure,-40,25,who\n1,130,21,22.5,JK\n2,145,,23,JK\n", THREE},
        {"cure,-40,25,RT,Mean,SD\n130,21,22.5,22,21.8,0.8\n145,,23,22,22.5,0.7\n", THREE
         " | these columns are no level of chamber, and give no readings: 'RT', 'Mean', 'SD'"},
        {"cure,-40,25\n" ROWS "Mean,21,22.75\n",
         THREE " | skipped 1 row that is not data: line 4 (Mean)"},
        {",Strength,,Warp,\ncure,-40,25,-40,25\n130,21,22.5,1,2\n145,,23,1,2\n",
         THREE " | these columns are no level of chamber, and give no readings: '-40', '25'"},
        {"cure,25 °C,SD at 25 °C\n130,21,0.5\n",
         "130 25 21 | these columns are no level of chamber, and give no readings: 'SD at 25 °C'"},
    };
    assert_files(cases, unfolded(CHAMBER, "chamber", text));
}

TEST(a_matrix_that_does_not_fit_is_refused) {
    static file_case cases[] = {
        {"cure,-40 °F,77 °F\n" ROWS, "!has chamber in °F"},
        {"cure,-40 (°F),77 (°F)\n" ROWS, "!has chamber in °F"},
        {",Temperature (°F),\ncure,-40,77\n" ROWS, "!has chamber in °F"},
        {"cure,-40 °C (psi),25 °C (psi)\n" ROWS, "!has strength in psi"},
        {"cure,-40,25\n,psi,psi\n" ROWS, "!has strength in psi"},
        {",Result (psi),\ncure,-40,25\n" ROWS, "!has strength in psi"},
        {"Units: psi\n\ncure,-40,25\n" ROWS, "!is in psi"},
        {"cure,Peak 25 °C,Yield 25 °C\n" ROWS, "!may hold different results"},
        {"cure,chamber,strength\n130,25,21\n", "!no column is headed by a level"},
        {"cure,-40,25\n130,21,2l\n", "!t.csv:2: column strength: '2l'"},
        {"cure,-40,2500\n" ROWS, "!far outside"},
    };
    assert_files(cases, unfolded(CHAMBER, "chamber", text));
    assert_contains(unfolded(CHAMBER, "chamer", ""), "did you mean 'chamber'?");
    assert_contains(unfolded(CHAMBER, "chamber=warp", ""), "no response 'warp'");
    assert_contains(unfolded(CHAMBER, NULL, "cure,-40 °C,25 °C\n" ROWS), "add --wide chamber");
}

TEST(responses_at_one_level_are_one_run) {
    static const char two[] =
        "design: [{name: cure, values: [130, 145]}]\nenvironment: [{name: t, values: [-40, 25]}]\n"
        "response: [{name: strength, above: 1}, {name: warp, below: 1}]\nalpha: 0.8\neps: 0.1\n";
    static file_case cases[] = {
        {",Strength,,Warp,\ncure,-40,25,-40,25\n130,21,22,0.1,\n", "130 -40 21 0.1; 130 25 22 nan"},
        {"cure,warp 25,strength 25,warp 25,strength 25\n130,0.1,21,0.2,22\n",
         "130 25 21 0.1; 130 25 22 0.2"},
        {"cure,-40,25\n130,21,22\n", "!write --wide t=RESPONSE"},
    };
    assert_files(cases, unfolded(two, "t", text));
    assert_contains(unfolded(two, "t=warp", "cure,-40\n130,0.1\n"), "130 -40 nan 0.1 |");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_may_head_its_column_in_any_way),
        cmocka_unit_test(what_is_no_level_gives_no_reading),
        cmocka_unit_test(a_matrix_that_does_not_fit_is_refused),
        cmocka_unit_test(responses_at_one_level_are_one_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
