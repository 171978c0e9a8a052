#include "bench.h"

#define HEADER "temp,primer,strength\n"

static size_t import_file(bench *b, const char *path) {
    lse_rows *rows = lse_rows_read(b->study, path, NULL, &b->error);
    assert_ok(rows, b->error);
    lse_import_result result;
    assert_ok(lse_log_import(b->log, rows, LSE_DOUBT_REFUSED, &result, &b->error), b->error);
    lse_rows_free(rows);
    return result.added;
}

static size_t import(bench *b, const char *text) {
    return import_file(b, write_file(b->folder, "in.csv", text));
}

TEST(replicates_count_but_a_second_import_does_not) {
    bench b = bench_open(CURE, NULL);
    const char *table = HEADER "150,none,20\n150,none,20\n160,silane,<3\n120,none,failed\n";
    assert_int_equal(import(&b, table), 4);
    assert_int_equal(import(&b, table), 0);
    assert_int_equal(import(&b, replaced(table, ",", ";")), 0);
    assert_int_equal(import(&b, text_format("%s150,none,20\n170,none,5\n", table)), 2);
    tell(&b, 150, NONE, 20);
    plan(&b, 180, NONE);
    assert_int_equal(import_file(&b, b.path), 0);
    unlink(b.journal);
    assert_int_equal(import(&b, table), 0);
    assert_int_equal(lse_log_rows(b.log)->measurements, 6);
    bench_close(&b);
}

TEST(another_days_table_may_repeat_a_reading) {
    bench b = bench_open(CURE, NULL);
    const char *tuesday = HEADER "150,none,20\n160,none,25\n170,none,26\n";
    const char *monday = HEADER "150,none,20\n160,none,21\n170,none,22\n";
    assert_int_equal(import_file(&b, write_file(b.folder, "monday.csv", monday)), 3);
    assert_int_equal(import(&b, tuesday), 3);
    assert_int_equal(
        import(&b, text_format("%s120,none,1\n120,none,2\n120,none,3\n120,none,4\n", tuesday)), 4);
    bench_close(&b);
}

TEST(times_tell_equal_readings_apart) {
    bench b = bench_open(CURE, NULL);
    const char *table = "temp,primer,strength,time\n150,none,20,2026-03-01 09:00\n";
    assert_int_equal(import(&b, table), 1);
    assert_int_equal(import(&b, replaced(table, "03-01", "03-02")), 1);
    assert_int_equal(import(&b, replaced(table, "2026-03-01", "1.3.2026")), 0);
    assert_int_equal(import(&b, "temp,primer,strength,time\n160,none,22.6,2026-03-05\n"), 1);
    table = "temp,primer,strength,time\n160,none,23,2026-03-05\n";
    assert_int_equal(import_file(&b, write_file(b.folder, "later.csv", table)), 1);
    bench_close(&b);
}

TEST(what_was_excluded_rounded_or_corrected_stays_so) {
    bench b = bench_open(CURE, NULL);
    const char *table = HEADER "150,none,226\n160,none,21.123456789012\n170,none,99\n";
    import(&b, table);
    assert_int_equal(import(&b, replaced(table, "21.123456789012", "21.12345679")), 0);
    assert_int_equal(import(&b, replaced(read_file(b.path), "21.123456789012", "21.1")), 0);
    assert_ok(lse_log_set_status(b.log, row_at(&b, 2), LSE_ROW_EXCLUDED, &b.error), b.error);
    edit_log(&b, "226", "22.6");
    edit_log(&b, "21.123456789012", "21.12");
    for (int i = 0; i < 2; i++) {
        assert_int_equal(import(&b, table), 0);
        assert_int_equal(import_file(&b, b.path), 0);
        tell(&b, 120, NONE, i);
    }
    bench_close(&b);
}

TEST(lost_rows_imported_again_are_no_longer_missed) {
    bench b = bench_open(CURE, NULL);
    import(&b, HEADER "150,none,20\n160,none,21\n");
    unlink(b.path);
    assert_int_equal(import(&b, HEADER "150,none,20\n160,none,21\n"), 2);
    assert_log(&b, "150 0 20; 160 0 21", "");
    bench_close(&b);
}

TEST(a_run_sheet_is_imported_as_it_fills) {
    bench b = bench_open(CURE, NULL);
    assert_int_equal(import(&b, HEADER "150,none,\n160,none,\n"), 2);
    assert_int_equal(import(&b, HEADER "151,none,20\n160,none,\n"), 1);
    assert_log(&b, "151 0 20; 160 0 pending", "");
    assert_int_equal(import(&b, HEADER "151,none,20\n160,none,21\n"), 1);
    assert_int_equal(import(&b, HEADER "150,none,\n160,none,\n"), 0);
    assert_log(&b, "151 0 20; 160 0 21", "");
    bench_close(&b);
}

TEST(options_map_columns_and_force_far_settings) {
    bench b = bench_open(CURE, NULL);
    const char *path = write_file(b.folder, "in.csv",
                                  "T (\xB0"
                                  "C);primer;Load\n150;none;1,5\n1500;none;2\n");
    lse_import_options options = {"latin1", (const char *[]){"temp=T", "Strength=load"}, 2, false};
    assert_null(lse_rows_read(b.study, path, &options, &b.error));
    assert_contains(b.error.message, "in.csv:3: temp 1500 is far outside");
    options.force = true;
    lse_rows *rows = lse_rows_read(b.study, path, &options, &b.error);
    assert_ok(rows, b.error);
    assert_string_equal(show(rows), "150 0 1.5; 1500 0 2");
    lse_rows_free(rows);
    options.columns = (const char *[]){"tmep=T", ""};
    assert_null(lse_rows_read(b.study, path, &options, &b.error));
    assert_contains(b.error.message, "'temp'");
    bench_close(&b);
}

TEST(several_rows_are_added_all_or_none) {
    bench b = bench_open(CURE, HEADER);
    const double setting[] = {150, NONE};
    lse_row rows[] = {{.setting = setting, .value = 1}, {.setting = setting, .value = INFINITY}};
    assert_false(lse_log_append(b.log, rows, 2, &b.error));
    assert_string_equal(read_file(b.path), HEADER);
    bench_close(&b);
}

TEST(a_table_of_settings_gives_pending_rows) {
    bench b = bench_open(CURE, NULL);
    const char *path = write_file(b.folder, "batch.csv", "primer,temp,strength\nsilane,150,9\n");
    lse_rows *rows = lse_settings_read(b.study, path, NULL, &b.error);
    assert_ok(rows, b.error);
    assert_string_equal(show(rows), "150 1 pending");
    lse_rows_free(rows);
    bench_close(&b);
}

TEST(a_row_with_no_setting_and_no_reading_is_no_run) {
    const char *table =
        "temp,primer,strength,event\n150,none,20,\n,,,host connected\n160,none,21,\n";
    bench b = bench_open(CURE, NULL);
    assert_int_equal(import(&b, table), 2);
    assert_log(&b, "150 0 20; 160 0 21", "");
    bench_close(&b);

    b = bench_open(CURE, table);
    plan(&b, 170, NONE);
    assert_contains(read_file(b.path), "\n,,,host connected,,\n");
    assert_int_equal(lse_log_rows(b.log)->measurements, 2);
    assert_int_equal(lse_log_rows(b.log)->pending, 1);
    bench_close(&b);
}

TEST(exports_that_overlap_at_their_ends_are_one_series) {
    bench b = bench_open(CURE, NULL);
    const int starts[] = {8, 16, 0}, added[] = {10, 8, 8};
    for (size_t i = 0; i < COUNT(starts); i++) {
        const char *table = HEADER;
        for (int row = starts[i]; row < starts[i] + 10; row++)
            table = text_format("%s%d,none,%d\n", table, 120 + 10 * (row % 7), row);
        assert_int_equal(import(&b, table), added[i]);
    }
    bench_close(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(replicates_count_but_a_second_import_does_not),
        cmocka_unit_test(another_days_table_may_repeat_a_reading),
        cmocka_unit_test(times_tell_equal_readings_apart),
        cmocka_unit_test(what_was_excluded_rounded_or_corrected_stays_so),
        cmocka_unit_test(lost_rows_imported_again_are_no_longer_missed),
        cmocka_unit_test(a_run_sheet_is_imported_as_it_fills),
        cmocka_unit_test(options_map_columns_and_force_far_settings),
        cmocka_unit_test(several_rows_are_added_all_or_none),
        cmocka_unit_test(a_table_of_settings_gives_pending_rows),
        cmocka_unit_test(a_row_with_no_setting_and_no_reading_is_no_run),
        cmocka_unit_test(exports_that_overlap_at_their_ends_are_one_series),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
