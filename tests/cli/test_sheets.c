/* tell and recover with sheets and logs as people really keep them. All readings are simulated. */
#include "fixture.h"

#define HEADER "temp,primer,humidity,strength"
#define SETTING "temp=140", "primer=none", "humidity=40"

static run_result import(fixture files, const char *text) {
    return LEVELSET("tell", files.study, write_file(files.folder, "in.csv", text));
}

TEST(a_run_number_fills_in_corrects_and_excludes_its_row) {
    fixture files = cure_study();
    expect_status(LEVELSET("ask", files.study, "-n", "3", "--reserve"), 0);
    assert_contains(expect_status(LEVELSET("tell", files.study, "run=2", "strength=226"), 0).err,
                    "as run 2");
    expect_status(LEVELSET("tell", files.study, "run=2", "strength=226"), 0);
    assert_count(files, "excluded", 0);
    expect_refusal(LEVELSET("tell", files.study, "run=2", "strength=22.6"),
                   "strength 226, on line 3");
    assert_contains(
        expect_status(LEVELSET("tell", files.study, "RUN=2", "strength=22.6", "--corrections"), 0)
            .err,
        "strength 226");
    expect_status(LEVELSET("tell", files.study, "run=2", "note=checked"), 0);
    expect_status(LEVELSET("tell", files.study, "run=1", "status=cancelled"), 0);
    expect_status(LEVELSET("tell", files.study, "run=3", "temp=141", "strength=failed"), 0);
    assert_contains(read_file(files.log), ",checked,2\n");
    json_t *status = status_of(files);
    assert_true(number_at(status, "measurements") == 1 && number_at(status, "pending") == 0);
    assert_true(number_at(status, "excluded") == 2 && number_at(status, "failed") == 1);

    assert_contains(
        expect_status(LEVELSET("tell", files.study, "run=17", SETTING, "strength=1"), 0).err,
        "as run 17");
    const char *before = read_file(files.log);
    expect_refusal(LEVELSET("tell", files.study, "run=9", "strength=1"), "no run 9");
    expect_refusal(LEVELSET("tell", files.study, "run=x", "strength=1"), "run=17");
    expect_refusal(LEVELSET("tell", files.study, "run=17"), "no reading");
    expect_refusal(LEVELSET("tell", files.study, "run=17", "temp=180", "strength=2"), "run 17 is");
    assert_string_equal(read_file(files.log), before);
}

TEST(a_changed_reading_without_a_number_needs_a_word) {
    fixture files = cure_study();
    expect_status(import(files, HEADER "\n140,none,40,21.5\n160,none,40,226\n"), 0);
    run_result refused =
        expect_refusal(import(files, HEADER "\n140,none,40,21.5\n160,none,40,22.6\n"),
                       "in.csv: line 3 has strength 22.6");
    assert_contains(refused.err, "strength 226");
    run_result told =
        LEVELSET("tell", files.study, text_format("%s/in.csv", files.folder), "--corrections");
    assert_contains(expect_status(told, 0).err, "Corrected 1 row");
    assert_count(files, "measurements", 2);
}

TEST(a_failed_row_with_a_reading_is_refused) {
    fixture files = cure_study();
    expect_refusal(import(files, HEADER ",Status\n140,none,60,23.4,ok\n160,none,60,20.4,failed\n"),
                   "in.csv:3");
    assert_null(read_file(files.log));
}

TEST(the_word_pending_may_stand_for_a_reading) {
    fixture files = goal_study();
    assert_contains(
        expect_status(import(files, "x,f\n0.2,12\n0.4,PENDING\n0.6,55\n0.8,PENDING\n"), 0).err,
        "2 measured, 2 pending");
}

TEST(lines_may_end_in_a_carriage_return_alone) {
    fixture files = grid_study();
    expect_status(LEVELSET_FED("x,w,f\r1,2,3\r2,2,4.5\r", "tell", files.study, "-"), 0);
    expect_status(LEVELSET_FED("x,w,f\r3,2,5\r", "tell", files.study, "-"), 0);
    assert_count(files, "measurements", 3);
}

TEST(a_changed_unit_relabels_nothing) {
    static const char *const changes[][3] = {{"MPa", "psi", "strength was recorded in MPa"},
                                             {"°C", "K", "temp was recorded in °C"}};
    for (size_t i = 0; i < COUNT(changes); i++) {
        fixture files = cure_study();
        expect_status(LEVELSET("tell", files.study, SETTING, "strength=23"), 0);
        const char *before = read_file(files.log);
        expect_status(
            SHELL("sed -i \"s/$2/$3/\" \"$1\"", files.study, changes[i][0], changes[i][1]), 0);
        expect_refusal(LEVELSET("status", files.study), changes[i][2]);
        expect_refusal(LEVELSET("recover", files.study), "--same-units");
        expect_refusal(LEVELSET("tell", files.study, SETTING, "strength=3300"), changes[i][2]);
        assert_string_equal(read_file(files.log), before);
        expect_status(LEVELSET("recover", files.study, "--same-units"), 0);
        assert_count(files, "measurements", 1);
    }
}

TEST(a_known_spelling_of_a_unit_is_no_change) {
    fixture files = cure_study();
    expect_status(LEVELSET("tell", files.study, SETTING, "strength=23"), 0);
    expect_status(LEVELSET("status", files.study, "--set", "response.unit=N/mm2"), 0);
}

TEST(a_level_may_be_dropped_from_the_study) {
    fixture files =
        study_of("design:\n  - {name: temp, from: 20, to: 120, resolution: 1}\n  - {name: solvent, "
                 "values: [THF, toluene]}\nresponse: {name: yield, goal: maximize}\n");
    const char *log = "temp,solvent,yield\n30,THF,20\n60,DMF,45\n90,toluene,50\n100,THF,61\n40,"
                      "toluene,22\n110,DMF,70\n";
    write_file(files.folder, "s.measurements.csv", log);
    run_result asked = expect_status(LEVELSET("ask", files.study), 0);
    assert_true(strstr(asked.out, "THF") || strstr(asked.out, "toluene"));
    assert_contains(asked.err, "no solvent 'DMF'; 2 rows");
    assert_string_equal(read_file(files.log), log);
    assert_count(files, "measurements", 4);
}

TEST(a_result_outlives_a_log_saved_in_another_encoding) {
    fixture files = grid_study();
    write_file(files.folder, "saved.csv", "x,w,f,note\r\n1,1,2,25 \xB0\r\n");
    run_result ran = LEVELSET("run", files.study, "--budget", "3", "--", "sh", "-c",
                              "cp \"$0/saved.csv\" \"$1\"; echo 7.25", files.folder, files.log);
    assert_int_not_equal(ran.status, 0);
    assert_contains(ran.err, "kept in the journal");
    expect_refusal(LEVELSET("status", files.study), "log_encoding");
    write_file(files.folder, "s.yaml",
               text_format("%slog_encoding: windows-1252\n", read_file(files.study)));
    assert_contains(expect_status(LEVELSET("recover", files.study), 0).out, "f 7.25");
    assert_count(files, "measurements", 2);
    assert_contains(read_file(files.log), "25 \xB0");
}

TEST(recover_may_keep_a_change_and_still_restore_a_lost_row) {
    for (int keep = 0; keep < 2; keep++) {
        fixture files = grid_study();
        expect_status(import(files, "x,w,f\n1,1,2.5\n2,1,3.5\n3,1,4.5\n"), 0);
        expect_status(SHELL("sed -i 's/,2.5,/,7.5,/; /,4.5,/d' \"$1\"", files.log), 0);
        expect_status(keep ? LEVELSET("recover", files.study, "--keep-changes")
                           : LEVELSET("recover", files.study),
                      0);
        assert_contains(read_file(files.log), keep ? "1,1,7.5," : "1,1,2.5,");
        assert_null(strstr(LEVELSET("status", files.study).err, "warning"));
        assert_count(files, "measurements", 3);
    }
}

TEST(a_matrix_that_fills_up_gives_each_reading_once) {
    fixture files = cure_study();
    static const struct {
        const char *rows;
        int measured;
    } days[] = {{"1,140,none,,21.5,\n2,160,none,23,,\n", 2},
                {"1,140,none,21.5,21.5,\n2,160,none,23,,22\n", 4},
                {"1,140,none,21.5,21.5,20\n2,160,none,23,22.5,22\n3,180,none,,,\n", 6}};
    for (size_t day = 0; day < COUNT(days); day++) {
        const char *path =
            write_file(files.folder, "m.csv",
                       text_format("run,temp,primer,20%%,40%%,60%%\n%s", days[day].rows));
        for (int again = 0; again < 2; again++)
            assert_contains(
                expect_status(LEVELSET("tell", files.study, path, "--wide", "humidity"), 0).err,
                text_format("(%d measured)", days[day].measured));
    }
    expect_refusal(LEVELSET("tell", files.study, SETTING, "strength=1", "--wide", "humidity"),
                   "describe a FILE");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_number_fills_in_corrects_and_excludes_its_row),
        cmocka_unit_test(a_changed_reading_without_a_number_needs_a_word),
        cmocka_unit_test(a_failed_row_with_a_reading_is_refused),
        cmocka_unit_test(the_word_pending_may_stand_for_a_reading),
        cmocka_unit_test(lines_may_end_in_a_carriage_return_alone),
        cmocka_unit_test(a_changed_unit_relabels_nothing),
        cmocka_unit_test(a_known_spelling_of_a_unit_is_no_change),
        cmocka_unit_test(a_level_may_be_dropped_from_the_study),
        cmocka_unit_test(a_result_outlives_a_log_saved_in_another_encoding),
        cmocka_unit_test(recover_may_keep_a_change_and_still_restore_a_lost_row),
        cmocka_unit_test(a_matrix_that_fills_up_gives_each_reading_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
