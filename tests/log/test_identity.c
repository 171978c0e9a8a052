/* Run numbers, and tables that are imported again as they fill or are corrected. */
#include "bench.h"

#define PLAIN "temp,primer,strength\n"
#define NUMBERED "run,temp,primer,strength\n"
#define TIMED "time,temp,primer,strength\n"

/* "added corrected skipped", or the message. */
static const char *import_as(bench *b, const char *text, lse_import_doubt doubt) {
    lse_rows *rows =
        lse_rows_read(b->study, write_file(b->folder, "in.csv", text), NULL, &b->error);
    assert_ok(rows, b->error);
    lse_import_result result;
    bool ok = lse_log_import(b->log, rows, doubt, &result, &b->error);
    lse_rows_free(rows);
    return ok ? text_format("%zu %zu %zu", result.added, result.corrected, result.skipped)
              : b->error.message;
}

#define assert_import(b, text, counts)                                                             \
    assert_string_equal(import_as(b, text, LSE_DOUBT_REFUSED), counts)

static const char *runs(const bench *b) {
    const char *text = "";
    for (size_t i = 0; i < lse_log_rows(b->log)->count; i++)
        text = text_format("%s%s%zu", text, i ? " " : "", row_at(b, i)->run);
    return text;
}

TEST(new_rows_are_numbered_and_a_number_is_never_used_again) {
    bench b = bench_open(CURE, NULL);
    plan(&b, 150, NONE);
    tell(&b, 160, NONE, 1);
    tell(&b, 150, NONE, 2);
    const char *copy = read_file(b.path);
    tell(&b, 170, NONE, 3);
    save_log(&b, copy);
    tell(&b, 180, NONE, 4);
    assert_ok(lse_log_recover(b.log, true, &b.error), b.error);
    add(&b, 120, NONE, (lse_row){.value = 5, .run = 2});
    add(&b, 120, NONE, (lse_row){.value = 6, .run = 40});
    tell(&b, 120, NONE, 7);
    assert_string_equal(runs(&b), "1 2 4 3 5 40 41");
    bench_close(&b);
}

TEST(a_log_keeps_its_own_numbers_or_gains_the_column) {
    bench b = bench_open(
        CURE, "Run,temp,primer,strength\nR-17,150,none,1\n5,160,none,2\npilot,160,none,3\n");
    add(&b, 170, NONE, (lse_row){.value = 4, .note = "rewrites every row"});
    assert_string_equal(runs(&b), "17 5 0 18");
    assert_contains(read_file(b.path), "\nR-17,150,none,1,\n5,160,none,2,\npilot,160");
    bench_close(&b);
    b = bench_open(CURE, PLAIN "150,none,1\n160,none,2\n");
    tell(&b, 170, NONE, 3);
    assert_string_equal(runs(&b), "0 0 3");
    save_log(&b, text_format("%s180,none,22,6\n", read_file(b.path)));
    assert_null(lse_log_open(b.study, NULL, &b.error));
    bench_close(&b);
}

TEST(a_sheet_that_fills_doubles_nothing) {
    bench b = bench_open(CURE, NULL);
    assert_import(&b, PLAIN "130,silane,22.4\n160,none,\n170,silane,\n", "3 0 0");
    assert_import(&b, PLAIN "130,silane,22.4\n160,none,25.3\n170,silane,24.8\n", "2 0 1");
    assert_log(&b, "130 1 22.4; 160 0 25.3; 170 1 24.8", "");
    bench_close(&b);
}

TEST(a_run_number_or_a_time_shows_a_correction) {
    static const char *const tables[] = {
        NUMBERED "1,150,none,20.1\n2,160,none,226\n3,170,none,23.5\n",
        "Run No.,temp,primer,strength\n7,150,none,20.1\n8,160,none,226\n9,170,none,23.5\n",
        TIMED "2026-03-01 09:00,150,none,20.1\n2026-03-01 09:20,160,none,226\n2026-03-01 "
              "09:40,170,none,23.5\n",
        TIMED "9:00,150,none,20.1\n9:20,160,none,226\n9:40,170,none,23.5\n"};
    for (size_t i = 0; i < COUNT(tables); i++) {
        bench b = bench_open(CURE, NULL);
        const char *corrected = replaced(tables[i], "226", "22.6");
        assert_import(&b, tables[i], "3 0 0");
        assert_import(&b, corrected, "0 1 2");
        assert_import(&b, corrected, "0 0 3");
        assert_import(&b, tables[i], "0 0 3");
        assert_log(&b, "150 0 20.1; 160 0 226 excluded; 170 0 23.5; 160 0 22.6", "");
        assert_int_equal(row_at(&b, 3)->run, row_at(&b, 1)->run);
        assert_import(&b, replaced(corrected, "170,none", "180,none"), "0 1 2");
        assert_ok(lse_log_undo(b.log, NULL, &b.error), b.error);
        assert_ok(lse_log_undo(b.log, NULL, &b.error), b.error);
        assert_log(
            &b, "150 0 20.1; 160 0 226; 170 0 23.5; 160 0 22.6 excluded; 180 0 23.5 excluded", "");
        bench_close(&b);
    }
}

TEST(a_lone_row_corrects_by_its_number_or_its_moment) {
    bench b = bench_open(CURE, NULL);
    assert_import(&b,
                  "run,time,temp,primer,strength\n1,2026-03-01 09:00,150,none,20\n2,2026-03-01 "
                  "14:30,160,none,21\n",
                  "2 0 0");
    assert_import(&b, NUMBERED "1,150,none,20.4\n", "0 1 0");
    assert_import(&b, TIMED "3/1/2026 2:30 PM,160,none,25\n", "0 1 0");
    assert_int_equal(lse_log_rows(b.log)->measurements, 2);
    bench_close(&b);
}

TEST(without_either_both_readings_are_named) {
    const char *table = PLAIN "150,none,20.1\n160,none,21.5\n170,none,23.5\n";
    static const char *const edits[][2] = {
        {"20.1", "24.1"}, {"21.5", "12.5"}, {"23.5", "failed"}, {"160,none", "160,silane"}};
    for (size_t i = 0; i < 2 * COUNT(edits); i++) {
        bench b = bench_open(CURE, NULL);
        assert_import(&b, table, "3 0 0");
        const char *log = read_file(b.path), *const *edit = edits[i / 2],
                   *changed = replaced(table, edit[0], edit[1]);
        const char *message = import_as(&b, changed, LSE_DOUBT_REFUSED);
        assert_contains(message, i < 6 ? edit[0] : "primer none");
        assert_contains(message, i < 6 ? edit[1] : "primer silane");
        assert_string_equal(read_file(b.path), log);
        assert_string_equal(
            import_as(&b, changed, i % 2 ? LSE_DOUBT_CORRECTS : LSE_DOUBT_REPLICATES),
            i % 2 ? "0 1 2" : "1 0 2");
        assert_import(&b, changed, "0 0 3");
        bench_close(&b);
    }
}

TEST(a_file_that_keeps_few_of_its_readings_may_still_be_corrected) {
    static const char *const versions[][3] = {
        {PLAIN "150,none,226\n", PLAIN "150,none,22.6\n", "0 1 0"},
        {PLAIN "150,none,22.6\n", PLAIN "160,none,22.6\n", "0 1 0"},
        {PLAIN "150,none,20\n160,none,21\n170,none,22\n",
         PLAIN "170,none,32\n150,none,20\n160,none,31\n", "0 2 1"}};
    for (size_t i = 0; i < 2 * COUNT(versions); i++) {
        bench b = bench_open(CURE, NULL);
        const char *const *version = versions[i / 2];
        import_as(&b, version[0], LSE_DOUBT_REFUSED);
        size_t rows = lse_log_rows(b.log)->count;
        assert_contains(import_as(&b, version[1], LSE_DOUBT_REFUSED), "--corrections");
        assert_string_equal(
            import_as(&b, version[1], i % 2 ? LSE_DOUBT_CORRECTS : LSE_DOUBT_REPLICATES),
            i % 2 ? version[2] : text_format("%zu 0 0", rows));
        assert_import(&b, version[1], text_format("0 0 %zu", rows));
        assert_import(&b, PLAIN "120,silane,9\n", "1 0 0");
        bench_close(&b);
    }
}

TEST(tomorrows_sheet_may_start_at_one_again) {
    bench b = bench_open(CURE, NULL);
    const char *tuesday = NUMBERED "1,120,none,10.5\n2,130,none,11.5\n3,170,none,12.5\n";
    const char *again = NUMBERED "1,150,none,20.7\n2,160,none,21.7\n3,170,none,22.7\n";
    assert_import(&b, NUMBERED "1,150,none,20.5\n2,160,none,21.5\n3,170,none,22.5\n", "3 0 0");
    assert_import(&b, tuesday, "3 0 0");
    assert_string_equal(runs(&b), "1 2 3 4 5 6");
    assert_import(&b, replaced(tuesday, "12.5", "13.5"), "0 1 2");
    assert_int_equal(row_at(&b, 6)->run, 6);
    assert_contains(import_as(&b, again, LSE_DOUBT_REFUSED), "one of 3 such rows");
    assert_string_equal(import_as(&b, again, LSE_DOUBT_REPLICATES), "3 0 0");
    assert_import(&b, replaced(again, "21.7", "21.9"), "0 1 2");
    assert_int_equal(lse_log_rows(b.log)->measurements, 9);
    assert_int_equal(row_at(&b, 1)->status, LSE_ROW_OK);
    bench_close(&b);
}

TEST(other_run_numbers_make_equal_readings_replicates) {
    bench b = bench_open(CURE, NULL);
    assert_import(&b, NUMBERED "1,150,none,20\n2,160,none,21\n", "2 0 0");
    assert_import(&b, NUMBERED "3,150,none,20\n4,160,none,21\n", "2 0 0");
    /* A row put in at the top has moved the others' numbers. */
    assert_import(&b, NUMBERED "3,120,none,5\n4,150,none,20\n5,160,none,21\n", "1 0 2");
    bench_close(&b);
}

TEST(numbers_that_repeat_name_no_row) {
    bench b = bench_open(CURE, NULL);
    const char *table = NUMBERED "1,150,none,20\n2,150,none,21\n1,160,none,22\n2,160,none,23\n";
    assert_import(&b, table, "4 0 0");
    assert_import(&b, table, "0 0 4");
    assert_string_equal(runs(&b), "1 2 3 4");
    bench_close(&b);
}

TEST(a_number_finds_its_plan_among_equal_ones_and_off_its_cell) {
    bench b = bench_open(CURE, NULL);
    for (int i = 0; i < 4; i++)
        plan(&b, 150, NONE);
    assert_import(&b, NUMBERED "1,150,none,\n2,150,none,\n3,150,none,20\n4,157,none,21\n", "2 0 2");
    assert_log(&b, "150 0 pending; 150 0 pending; 150 0 20; 157 0 21", "");
    bench_close(&b);
}

TEST(a_table_saved_with_fewer_digits_is_the_same_table) {
    bench b = bench_open(CURE, NULL);
    assert_import(&b, PLAIN "150,none,20.14\n160,none,21.57\n170,none,23.52\n", "3 0 0");
    assert_import(&b, PLAIN "150,none,20.1\n160,none,21.6\n170,none,23.5\n180,none,9.9\n", "1 0 3");
    bench_close(&b);
}

TEST(a_row_excluded_in_the_table_is_excluded_in_the_log) {
    bench b = bench_open(CURE, NULL);
    const char *table = "temp,primer,strength,status\n150,none,20,\n160,none,21,\n";
    assert_import(&b, table, "2 0 0");
    assert_import(&b, replaced(table, "21,", "21,excluded"), "0 1 1");
    assert_log(&b, "150 0 20; 160 0 21 excluded", "");
    bench_close(&b);
}

TEST(a_blank_sheet_does_not_settle_a_lost_reading) {
    bench b = bench_open(CURE, NULL);
    assert_import(&b, PLAIN "150,none,\n", "1 0 0");
    tell(&b, 150, NONE, 20);
    unlink(b.path);
    assert_import(&b, PLAIN "150,none,\n", "0 0 1");
    assert_log(&b, "", "150 0 20");
    bench_close(&b);
}

enum { SHEET_ROWS = 8 };

static const char *sheet_text(const double *temp, const double *value, const size_t *order,
                              bool numbered, bool blanks) {
    const char *text = numbered ? NUMBERED : PLAIN;
    for (size_t place = 0; place < SHEET_ROWS; place++) {
        size_t i = order[place];
        if (blanks || value[i] > 0)
            text = text_format("%s%s%g,none,%s\n", text, numbered ? text_format("%zu,", i + 1) : "",
                               temp[i], value[i] > 0 ? text_format("%.2f", value[i]) : "");
    }
    return text;
}

/* A sheet is filled in any order, sorted and corrected, and imported after each step. */
TEST(the_log_ends_up_as_the_sheet) {
    for (unsigned week = 0; week < 96; week++) {
        unsigned seed = week;
        bench b = bench_open(CURE, NULL);
        double temp[SHEET_ROWS], value[SHEET_ROWS] = {0};
        size_t order[SHEET_ROWS], filled = 0;
        for (size_t i = 0; i < SHEET_ROWS; i++) {
            temp[order[i] = i] = 120 + 10 * (rand_r(&seed) % 4);
            if (week & 4)
                plan(&b, temp[i], NONE);
        }
        for (int step = 0; step < 14; step++) {
            size_t i = (size_t)rand_r(&seed) % SHEET_ROWS,
                   other = (size_t)rand_r(&seed) % SHEET_ROWS, moved = order[i];
            filled += value[i] == 0;
            value[i] = 1.11 + step;
            if (week & 8) {
                order[i] = order[other];
                order[other] = moved;
            }
            const char *sheet = sheet_text(temp, value, order, week & 1, week & 2);
            import_as(&b, sheet, week & 1 ? LSE_DOUBT_REFUSED : LSE_DOUBT_CORRECTS);
            double sum = 0;
            for (size_t row = 0; row < SHEET_ROWS; row++)
                sum += value[row];
            for (size_t row = 0; row < lse_log_rows(b.log)->count; row++)
                sum -= row_at(&b, row)->status == LSE_ROW_OK ? row_at(&b, row)->value : 0;
            if (fabs(sum) > 1e-9 ||
                lse_log_rows(b.log)->pending != (week & 6 ? SHEET_ROWS - filled : 0))
                fail_msg("week %u: %s\n%s%s", week, show(lse_log_rows(b.log)), sheet,
                         b.error.message);
        }
        bench_close(&b);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_rows_are_numbered_and_a_number_is_never_used_again),
        cmocka_unit_test(a_log_keeps_its_own_numbers_or_gains_the_column),
        cmocka_unit_test(a_sheet_that_fills_doubles_nothing),
        cmocka_unit_test(a_run_number_or_a_time_shows_a_correction),
        cmocka_unit_test(a_lone_row_corrects_by_its_number_or_its_moment),
        cmocka_unit_test(without_either_both_readings_are_named),
        cmocka_unit_test(a_file_that_keeps_few_of_its_readings_may_still_be_corrected),
        cmocka_unit_test(tomorrows_sheet_may_start_at_one_again),
        cmocka_unit_test(other_run_numbers_make_equal_readings_replicates),
        cmocka_unit_test(numbers_that_repeat_name_no_row),
        cmocka_unit_test(a_number_finds_its_plan_among_equal_ones_and_off_its_cell),
        cmocka_unit_test(a_table_saved_with_fewer_digits_is_the_same_table),
        cmocka_unit_test(a_row_excluded_in_the_table_is_excluded_in_the_log),
        cmocka_unit_test(a_blank_sheet_does_not_settle_a_lost_reading),
        cmocka_unit_test(the_log_ends_up_as_the_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
