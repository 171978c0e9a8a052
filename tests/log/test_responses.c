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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pass_and_fail_are_read_in_every_spelling),
        cmocka_unit_test(each_response_has_a_column_that_may_be_empty_or_failed),
        cmocka_unit_test(a_late_result_fills_the_row_and_can_be_undone),
        cmocka_unit_test(responses_may_be_added_reordered_and_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
