/* Several responses a row, and pass or fail: as text, in the log and in its journal. */
#include "moulding.h"

TEST(pass_and_fail_are_read_in_every_spelling) {
    bench b = bench_open(MOULDING, NULL);
    static const char *const good[][2] = {
        {"PASS", "pass"},     {"Yes", "pass"},      {"TRUE", "pass"},        {"1", "pass"},
        {"1.00", "pass"},     {"1/1", "pass"},      {" fail ", "fail"},      {"no", "fail"},
        {"False", "fail"},    {"0", "fail"},        {"7/8", "7 of 8"},       {"0 / 8", "0 of 8"},
        {"8 OF 8", "8 of 8"}, {"Failed", "failed"}, {"1 out of 3", "1 of 3"}};
    static const char *const bad[][2] = {
        {"9/8", "more passes than"}, {"0/0", "1 to 1,000,000"}, {"1/1000001", "1 to 1,000,000"},
        {"7-Aug", "date"},           {"Aug-07", "date"},        {"07/08/2027", "date"},
        {"07/08", "date"},           {"0.875", "of how many"},  {"7", "of how many"},
        {"87.5%", "of how many"},    {"<1", "of how many"},     {"-1", "of how many"},
        {"passed", "no result"},     {"maybe", "neither"},      {"", "neither"}};
    char text[LSE_NUMBER_SIZE];
    lse_reading reading = {0};
    for (size_t i = 0; i < COUNT(good); i++) {
        assert_ok(lse_response_parse(b.study, SEALED, good[i][0], &reading, &b.error), b.error);
        assert_string_equal(lse_reading_text(reading, text), good[i][1]);
    }
    assert_true(reading.value == 1.0 / 3 && reading.trials == 3);
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_false(lse_response_parse(b.study, SEALED, bad[i][0], &reading, &b.error));
        assert_contains(b.error.message, bad[i][1]);
    }
    assert_false(lse_response_parse(b.study, WARP, "pass", &reading, &b.error));
    bench_close(&b);
}

TEST(each_response_has_a_column_that_may_be_empty_or_failed) {
    bench b = bench_open(MOULDING, NULL);
    record(&b, 220, "60.5", "<0.1", "7/8");
    record(&b, 230, "", "failed", "no");
    record(&b, 240, "failed", "", "");
    record(&b, 250, "failed", "failed", "failed");
    assert_results(&b, "220 60.5|<0.1|7 of 8; 230 |failed|fail; 240 failed|| pending; "
                       "250 failed|failed|failed failed");
    assert_int_equal(lse_log_rows(b.log)->measurements, 2);
    const char *text = read_file(b.path);
    assert_contains(text, "melt,glass,strength,warp,sealed,status,time,note,run\n"
                          "220,10,60.5,<0.1,7 of 8,ok,");
    assert_contains(text, "\n230,10,,failed,fail,ok,");
    assert_contains(text, "\n250,10,,,,failed,");
    /* A run of which one response has failed is under way, and no plan for another to end. */
    record(&b, 240, "61", "0.2", "pass");
    assert_int_equal(lse_log_rows(b.log)->count, 5);
    bench_close(&b);
}

TEST(a_late_result_fills_the_row_and_can_be_undone) {
    bench b = bench_open(MOULDING, "melt,glass,strength,warp,sealed,time,run,oven\n"
                                   "220,10,60.5,,,2026-03-01 10:00,17,B\n");
    fill(&b, 0, "", "0.3", "");
    fill(&b, 0, "60.5", "", "");
    assert_contains(read_file(b.path), "\n220,10,60.5,0.3,,2026-03-01 10:00,17,B\n");
    char summary[LSE_MESSAGE_SIZE];
    assert_ok(lse_log_undo(b.log, summary, &b.error), b.error);
    assert_results(&b, "220 60.5||");
    assert_ok(lse_log_redo(b.log, summary, &b.error), b.error);
    fill(&b, 0, "", "0.4", "failed");
    assert_results(&b, "220 60.5|0.3| excluded; 220 60.5|0.4|failed");
    assert_int_equal(row_at(&b, 1)->run, 17);
    assert_ok(lse_log_undo(b.log, summary, &b.error), b.error);
    assert_results(&b, "220 60.5|0.3|; 220 60.5|0.4|failed excluded");
    bench_close(&b);
}

TEST(two_benches_may_fill_in_one_run_at_once) {
    bench b = bench_open(MOULDING, NULL);
    plan(&b, 220, 10);
    bench second = b, third = b;
    second.log = lse_log_open(b.study, NULL, &b.error);
    third.log = lse_log_open(b.study, NULL, &b.error);
    fill(&b, 0, "60.5", "", "");
    fill(&second, 0, "", "0.3", "");
    lse_reading readings[RESPONSES];
    type_results(&b, (const char *[]){"", "0.4", ""}, readings);
    assert_false(lse_log_fill(third.log, row_at(&third, 0), readings, &b.error));
    fill(&b, 0, "", "", "pass");
    assert_results(&b, "220 60.5|0.3|pass");
    lse_log_free(second.log);
    lse_log_free(third.log);
    bench_close(&b);
}

TEST(responses_may_be_added_reordered_and_removed) {
    bench b = bench_open(MOULDING_FACTORS "response: " STRENGTH_ENTRY "\n", NULL);
    add(&b, 220, 10, (lse_row){.value = 60.5, .sd = 0.5, .gradient = (double[]){2, NAN}});
    use_study(&b, MOULDING_FACTORS "response: [" WARP_ENTRY ", " STRENGTH_ENTRY "]\n");
    reopen(&b);
    assert_results(&b, "220 |60.5");
    fill(&b, 0, "0.3", "", "");
    record(&b, 230, "0.2", "", "");
    assert_results(&b, "220 0.3|60.5; 230 0.2|");
    lse_reading warp = lse_row_reading(row_at(&b, 0), 0), kept = lse_row_reading(row_at(&b, 0), 1);
    assert_true(kept.sd == 0.5 && kept.gradient[0] == 2 && warp.sd == 0 && !warp.gradient);
    use_study(&b, MOULDING_FACTORS "response: " WARP_ENTRY "\n");
    reopen(&b);
    record(&b, 240, "0.1", "", "");
    assert_results(&b, "220 0.3; 230 0.2; 240 0.1");
    use_study(&b, MOULDING);
    reopen(&b);
    assert_results(&b, "220 60.5|0.3|; 230 |0.2|; 240 |0.1|");
    bench_close(&b);
}

TEST(an_sd_stays_with_its_response_as_others_come_and_go) {
    bench b = bench_open(MOULDING, "melt,glass,strength,sd (MPa),run\n220,10,60.5,0.5,1\n");
    fill(&b, 0, "", "0.3", "");
    assert_contains(read_file(b.path), "melt,glass,strength,sd_strength,run,warp,sealed\n");
    use_study(&b, MOULDING_FACTORS "response: " WARP_ENTRY "\n");
    reopen(&b);
    assert_true(row_at(&b, 0)->value == 0.3 && row_at(&b, 0)->sd == 0);
    use_study(&b, MOULDING_FACTORS "response: " STRENGTH_ENTRY "\n");
    reopen(&b);
    assert_true(row_at(&b, 0)->sd == 0.5);
    use_study(&b, MOULDING);
    save_log(&b, "melt,glass,strength,warp,sd\n220,10,60.5,0.3,0.5\n");
    assert_null(lse_log_open(b.study, NULL, &b.error));
    assert_contains(b.error.message, "sd_strength");
    bench_close(&b);
}

TEST(a_unit_binds_once_its_response_has_a_reading) {
    bench b = bench_open(MOULDING, NULL);
    record(&b, 220, "60.5", "", "");
    const char *microns = replaced(MOULDING, "unit: mm", "unit: µm");
    use_study(&b, microns);
    reopen(&b);
    fill(&b, 0, "", "300", "");
    use_study(&b, MOULDING_FACTORS "response: " STRENGTH_ENTRY "\n");
    reopen(&b);
    record(&b, 230, "61", "", "");
    use_study(&b, MOULDING);
    assert_null(lse_log_open(b.study, NULL, &b.error));
    assert_contains(b.error.message, "warp was recorded in µm");
    bench_close(&b);
}

TEST(a_response_without_a_column_may_have_been_renamed) {
    bench b = bench_open(MOULDING, "melt,glass,strength,bow,sealed\n220,10,60.5,0.3,pass\n");
    assert_contains(warning(&b), "no column for warp yet; if one such as 'bow'");
    bench_close(&b);
}

TEST(results_typed_into_the_log_are_no_change_but_those_it_lacks_are_lost) {
    bench b = bench_open(MOULDING, NULL);
    record(&b, 220, "60.54", "", "");
    record(&b, 220, "61.27", "", "");
    const char *morning = read_file(b.path);
    fill(&b, 1, "", "0.3", "");
    save_log(&b, replaced(replaced(morning, "60.54,,", "60.5,0.2,7/8"), "61.27,,", "61.3,,TRUE"));
    reopen(&b);
    assert_string_equal(warning(&b), "");
    assert_string_equal(show_results(b.study, lse_log_lost(b.log)), "220 61.27|0.3|");
    assert_false(lse_log_set_note(b.log, row_at(&b, 1), "checked", &b.error));
    assert_contains(b.error.message, "recover");
    assert_ok(lse_log_recover(b.log, true, &b.error), b.error);
    assert_results(&b, "220 60.54|0.2|7 of 8; 220 61.27|0.3|pass");
    assert_contains(read_file(b.path), ",0.2,7 of 8,");
    assert_contains(read_file(b.path), ",0.3,pass,");
    edit_log(&b, ",0.3,", ",,");
    assert_ok(lse_log_recover(b.log, false, &b.error), b.error);
    assert_results(&b, "220 60.54|0.2|7 of 8; 220 61.27||pass");
    bench_close(&b);
}

TEST(a_kept_change_does_not_give_up_a_lost_result) {
    bench b = bench_open(MOULDING, NULL);
    record(&b, 220, "60.5", "0.3", "3/4");
    edit_log(&b, "0.3,3 of 4", ",6 of 8");
    assert_contains(warning(&b), "has been changed to sealed 6 of 8");
    assert_ok(lse_log_keep_changes(b.log, &b.error), b.error);
    assert_ok(lse_log_recover(b.log, true, &b.error), b.error);
    assert_results(&b, "220 60.5|0.3|6 of 8");
    bench_close(&b);
}

TEST(damage_to_any_response_is_seen) {
    static const char *const damaged[][3] = {{"0.125,pass", ",fail", "0.375,pass"},
                                             {"0.125,fail", "0.375,pass", ",pass"},
                                             {"125,pass", "375,fail", ",pass"}};
    for (size_t i = 0; i < COUNT(damaged); i++) {
        bench b = bench_open(MOULDING, NULL);
        record(&b, 220, "60", "0.125", "pass");
        record(&b, 230, "61", "0.375", "fail");
        record(&b, 240, "62", "", "pass");
        const char *text =
            replaced(read_file(b.path), "60,0.125,pass", text_format("60,%s", damaged[i][0]));
        text = replaced(text, "61,0.375,fail", text_format("61,%s", damaged[i][1]));
        save_log(&b, replaced(text, "62,,pass", text_format("62,%s", damaged[i][2])));
        reopen(&b);
        assert_contains(warning(&b), "as the journal has them");
        assert_ok(lse_log_recover(b.log, true, &b.error), b.error);
        assert_results(&b, "220 60|0.125|pass; 230 61|0.375|fail; 240 62||pass");
        bench_close(&b);
    }
}

TEST(an_illegible_result_is_refused_with_its_place) {
    static const char *const fields[][2] = {{"60,0.3,7-Aug", "write the count as 7 of 8"},
                                            {"60,0.3,9/8", "more passes"},
                                            {"60,0.3x,pass", "warp"},
                                            {"60,excluded,pass", "leave the field empty"}};
    bench b = bench_open(MOULDING, NULL);
    for (size_t i = 0; i < COUNT(fields); i++) {
        save_log(&b, text_format("melt,glass,strength,warp,sealed\n220,10,%s\n", fields[i][0]));
        assert_null(lse_log_open(b.study, NULL, &b.error));
        assert_contains(b.error.message, "s.measurements.csv:2");
        assert_contains(b.error.message, fields[i][1]);
    }
    bench_close(&b);
}

TEST(streams_and_pastes_take_every_response) {
    static const char *const cases[][2] = {
        {"220 10 60,5 <0,1 7 of 8\n230 10 61 failed NO\n",
         "220 60.5|<0.1|7 of 8; 230 61|failed|fail"},
        {"220\t10\t60.5\t\t\n230\t10\t\t0.3\t7/8\n", "220 60.5||; 230 |0.3|7 of 8"},
        {"220,10,60.5,,yes\n", "220 60.5||pass"},
        {"sealed melt glass\n3 of 4 220 10\n", "220 ||3 of 4"},
        {"melt;glass;warp\n220;10;0,3\n", "220 |0.3|"},
        {"220 10 60.5 pass\n", "it needs 5: melt, glass, strength, warp, sealed"},
        {"melt glass strength warp\n220 10 0.3\n", "to leave a result empty"},
        {"melt,glass,strength,warpage\n220,10,60,0.3\n", "'warpage' but no 'warp'"},
        {"220;10;60;0.3;9/8\n", "column sealed: '9/8'"}};
    bench b = bench_open(MOULDING, NULL);
    for (size_t i = 0; i < COUNT(cases); i++) {
        lse_rows *rows = lse_rows_parse(b.study, cases[i][0], strlen(cases[i][0]), NULL, &b.error);
        if (rows)
            assert_string_equal(show_results(b.study, rows), cases[i][1]);
        else
            assert_contains(b.error.message, cases[i][1]);
        lse_rows_free(rows);
    }
    bench_close(&b);
}

TEST(a_streamed_result_goes_to_the_run_that_awaits_it) {
    bench b = bench_open(MOULDING, NULL);
    record(&b, 220, "60.5", "", "");
    record(&b, 220, "61.5", "", "");
    const char *text = "run melt glass warp\n2 220 10 0.3\n2 220 10 0.4\n1 230 10 0.5\n";
    lse_rows *rows = lse_rows_parse(b.study, text, strlen(text), NULL, &b.error);
    assert_ok(rows && lse_log_append(b.log, rows->row, rows->count, &b.error), b.error);
    lse_rows_free(rows);
    assert_results(&b, "220 60.5||; 220 61.5|0.3|; 220 |0.4|; 230 |0.5|");
    bench_close(&b);
}

TEST(a_stored_log_of_several_responses_opens_whole) {
    const char *stem = "tests/log/format-2/housing";
    const char *rows = "220 60.5|0.31|7 of 8; 230 59|failed|; 240 >70||pass excluded; 240 "
                       ">70|0.2|fail; 250 failed|failed|failed failed; 260 ||0 of 3";
    bench b = bench_open(read_file(text_format("%s.yaml", stem)),
                         read_file(text_format("%s.measurements.csv", stem)));
    write_file(b.folder, "s.measurements.csv.journal",
               read_file(text_format("%s.measurements.csv.journal", stem)));
    reopen(&b);
    assert_results(&b, rows);
    unlink(b.path);
    assert_ok(lse_log_recover(b.log, true, &b.error), b.error);
    assert_int_equal(lse_log_rows(b.log)->measurements, 4);
    const lse_row *row = NULL;
    assert_true(lse_rows_find_run(lse_log_rows(b.log), 1, &row, NULL) && row);
    lse_reading warp = lse_row_reading(row, WARP), sealed = lse_row_reading(row, SEALED);
    assert_true(row->sd == 0.5 && warp.value == 0.31 && warp.sd == 0.02 &&
                warp.gradient[0] == 0.004);
    assert_true(sealed.value == 0.875 && sealed.trials == 8);
    bench_close(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pass_and_fail_are_read_in_every_spelling),
        cmocka_unit_test(each_response_has_a_column_that_may_be_empty_or_failed),
        cmocka_unit_test(a_late_result_fills_the_row_and_can_be_undone),
        cmocka_unit_test(two_benches_may_fill_in_one_run_at_once),
        cmocka_unit_test(responses_may_be_added_reordered_and_removed),
        cmocka_unit_test(an_sd_stays_with_its_response_as_others_come_and_go),
        cmocka_unit_test(a_unit_binds_once_its_response_has_a_reading),
        cmocka_unit_test(a_response_without_a_column_may_have_been_renamed),
        cmocka_unit_test(results_typed_into_the_log_are_no_change_but_those_it_lacks_are_lost),
        cmocka_unit_test(a_kept_change_does_not_give_up_a_lost_result),
        cmocka_unit_test(damage_to_any_response_is_seen),
        cmocka_unit_test(an_illegible_result_is_refused_with_its_place),
        cmocka_unit_test(streams_and_pastes_take_every_response),
        cmocka_unit_test(a_streamed_result_goes_to_the_run_that_awaits_it),
        cmocka_unit_test(a_stored_log_of_several_responses_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
