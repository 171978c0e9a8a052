/* A spreadsheet opens the log and saves it. */
#include "bench.h"

#define MIXES                                                                                      \
    "design:\n  - {name: gap, from: 0, to: 1}\n  - {name: mix, values: ['1-2', '1:1', '007', "     \
    "'true', '3/4', '1e3', µ-cut, '50%', MAR1]}\nresponse: {name: f, goal: maximize}\n"

static void recover(bench *b, bool restore) {
    assert_ok(lse_log_recover(b->log, restore, &b->error), b->error);
    assert_string_equal(warning(b), "");
}

static bench four_readings(void) {
    bench b = bench_open(CURE, "temp,primer,strength\n");
    static const double readings[] = {22.4, 19.6, 25.1, 21.7};
    for (size_t i = 0; i < COUNT(readings); i++)
        tell(&b, 150 + 10 * (double)i, NONE, readings[i]);
    return b;
}

static const char four[] = "150 0 22.4; 160 0 19.6; 170 0 25.1; 180 0 21.7";

static void save_four(bench *b, const char *a, const char *second, const char *third,
                      const char *fourth) {
    save_log(b, text_format("temp,primer,strength,run\n150,none,%s,1\n160,none,%s,2\n170,none,%s,"
                            "3\n180,none,%s,4\n",
                            a, second, third, fourth));
    reopen(b);
}

TEST(rounded_digits_come_from_the_journal) {
    bench b = four_readings();
    save_four(&b, "22", "20", "25", "22");
    assert_log(&b, four, "");
    assert_string_equal(warning(&b), "");
    tell(&b, 120, NONE, 1.5);
    unlink(b.journal);
    reopen(&b);
    assert_log(&b, text_format("%s; 120 0 1.5", four), "");
    bench_close(&b);
}

TEST(one_round_number_among_others_was_typed) {
    bench b = four_readings();
    save_four(&b, "22", "19.6", "25.1", "21.7");
    assert_true(row_at(&b, 0)->value == 22);
    assert_contains(warning(&b), "22.4");
    save_four(&b, "22.4", "19.6", "25", "21.7");
    assert_contains(warning(&b), "25.1");
    recover(&b, true);
    assert_log(&b, four, "");
    bench_close(&b);
}

TEST(a_column_sorted_alone_is_reported_until_someone_decides) {
    for (int restore = 0; restore < 2; restore++) {
        bench b = four_readings();
        save_four(&b, "19.6", "21.7", "22.4", "25.1");
        assert_log(&b, four, "");
        tell(&b, 120, NONE, 1);
        add(&b, 120, NONE, (lse_row){.value = 2, .note = "a rewrite"});
        reopen(&b);
        assert_contains(warning(&b), "sorted alone");
        assert_int_equal(lse_log_changed(b.log)->count, 4);
        assert_false(lse_log_set_status(b.log, row_at(&b, 0), LSE_ROW_EXCLUDED, &b.error));
        recover(&b, restore);
        assert_log(&b,
                   text_format("%s; 120 0 1; 120 0 2",
                               restore ? four : "150 0 19.6; 160 0 21.7; 170 0 22.4; 180 0 25.1"),
                   "");
        assert_contains(read_file(b.path), restore ? "150,none,22.4" : "150,none,19.6");
        bench_close(&b);
    }
}

TEST(any_column_may_be_the_one) {
    static const char *const logs[] = {"run,temp,primer,strength,status\n1,170,none,20,ok\n2,160,"
                                       "none,21,excluded\n3,150,silane,22,ok\n",
                                       "run,temp,primer,strength,status\n1,150,silane,20,ok\n2,160,"
                                       "none,21,excluded\n3,170,none,22,ok\n",
                                       "run,temp,primer,strength,status\n1,150,none,20,excluded\n2,"
                                       "160,none,21,ok\n3,170,silane,22,ok\n",
                                       "run,temp,primer,strength,status\n3,150,none,20,ok\n2,160,"
                                       "none,21,excluded\n1,170,silane,22,ok\n"};
    for (size_t i = 0; i < COUNT(logs); i++) {
        bench b = bench_open(CURE, "run,temp,primer,strength,status\n");
        tell(&b, 150, NONE, 20);
        add(&b, 160, NONE, (lse_row){.value = 21, .status = LSE_ROW_EXCLUDED});
        tell(&b, 170, SILANE, 22);
        const char *log = read_file(b.path);
        save_log(&b, logs[i]);
        reopen(&b);
        assert_contains(warning(&b), "sorted alone");
        assert_log(&b, "150 0 20; 160 0 21 excluded; 170 1 22", "");
        recover(&b, true);
        assert_string_equal(read_file(b.path), log);
        bench_close(&b);
    }
}

/* Rows that were typed in, or written by release 0.1.0, have no number to go by. */
TEST(rows_without_numbers_survive_any_column_in_any_order) {
    enum { ROWS = 12 };
    for (unsigned trial = 0; trial < 60; trial++) {
        unsigned seed = trial;
        const char *cell[3][ROWS], *log[2] = {"temp,primer,strength\n", "temp,primer,strength\n"};
        for (int i = 0; i < ROWS; i++) {
            cell[0][i] = text_format("%d", 120 + 10 * (rand_r(&seed) % 4));
            cell[1][i] = rand_r(&seed) % 2 ? "none" : "silane";
            cell[2][i] = text_format("%d.%d5", 20 + i, rand_r(&seed) % 10);
            log[0] = text_format("%s%s,%s,%s\n", log[0], cell[0][i], cell[1][i], cell[2][i]);
        }
        for (int i = 0; i < ROWS; i++) {
            const char **column = cell[trial % 3],
                       **other = &column[i + rand_r(&seed) % (ROWS - i)], *moved = *other;
            *other = column[i];
            column[i] = moved;
            log[1] = text_format("%s%s,%s,%s\n", log[1], cell[0][i], cell[1][i], cell[2][i]);
        }
        bench b = bench_open(CURE, log[0]);
        tell(&b, 180, NONE, 1);
        save_log(&b, text_format("%s180,none,1\n", log[1]));
        recover(&b, true);
        assert_int_equal(lse_log_rows(b.log)->count, ROWS + 1);
        for (size_t i = 0; i < ROWS; i++) {
            const lse_row *row = row_at(&b, i);
            assert_contains(log[0], text_format("%g,%s,%g\n", row->setting[0],
                                                row->setting[1] ? "silane" : "none", row->value));
        }
        bench_close(&b);
    }
}

TEST(a_recovery_of_changed_rows_can_be_undone) {
    bench b = four_readings();
    save_four(&b, "32.5", "19.6", "25.1", "21.7");
    recover(&b, true);
    assert_contains(read_file(b.journal), "32.5");
    assert_ok(lse_log_undo(b.log, NULL, &b.error), b.error);
    assert_log(&b, replaced(four, "22.4", "32.5"), "");
    bench_close(&b);
}

/* The first two lists are what LibreOffice saved, by default and with special numbers detected.
 * The others follow Excel's General format, in the United States and in Germany. */
TEST(labels_that_became_dates_or_numbers_are_read_as_they_were) {
    static const char *const saved[][9] = {
        {"1-2", "1:1", "7", "true", "3/4", "1000", "µ-cut", "50%", "MAR1"},
        {"1-2", "01:01:00 AM", "7", "TRUE", "03/04/27", "1.00E+03", "µ-cut", "50.00%", "MAR1"},
        {"2-Jan", "1:01", "7", "TRUE", "4-Mar", "1.00E+03", "Âµ-cut", "50%", "1-Mar"},
        {"01. Feb", "01:01", "7", "WAHR", "03. Apr", "1000", "?-cut", "50%", "Mrz 01"}};
    for (size_t i = 0; i < COUNT(saved); i++) {
        bench b = bench_open(MIXES, NULL);
        const char *log = "gap,mix,f,status,time,note,run\r\n";
        for (size_t level = 0; level < COUNT(*saved); level++) {
            double gap = 1 / (3.0 + (double)level);
            add(&b, gap, (double)level,
                (lse_row){.value = 1e11 / 7 * gap * 100, .time = "2026-03-01 14:05:09"});
            log = text_format("%s%.9f,%s,%.5E,ok,3/1/2026 14:05,,%zu\r\n", log, gap,
                              saved[i][level], 1e11 / 7 * gap * 100, level + 1);
        }
        const char *rows = show(lse_log_rows(b.log));
        save_log(&b, log);
        reopen(&b);
        assert_string_equal(warning(&b), "");
        assert_log(&b, rows, "");
        tell(&b, 0.5, 0, 1);
        unlink(b.journal);
        reopen(&b);
        assert_log(&b, text_format("%s; 0.5 0 1", rows), "");
        bench_close(&b);
    }
}

/* Microsoft's articles Q65903, Q66033 and Q97912 describe these conversions. */
TEST(long_numbers_codes_and_amperes_are_read_as_they_were) {
    bench b = bench_open("design:\n  - {name: part, values: ['5 A', '06E2', "
                         "'1234567890123456789']}\n  - {name: gap, from: 0, to: 1}\n"
                         "response: {name: f, goal: maximize}\n",
                         NULL);
    for (int level = 0; level < 3; level++)
        tell(&b, level, 0.5, 1.234567890123456);
    save_log(&b, "\xEF\xBB\xBFpart;gap;f;run\r\n5:00 AM;0,5;1,23456789;1\r\n6,00E+02;0,5;"
                 "1,23456789;2\r\n1,23457E+18;0,5;1,23456789;3\r\n;;;\r\n");
    reopen(&b);
    assert_string_equal(warning(&b), "");
    for (int level = 0; level < 3; level++) {
        assert_true(row_at(&b, (size_t)level)->setting[0] == level);
        assert_true(row_at(&b, (size_t)level)->value == 1.234567890123456);
    }
    bench_close(&b);
}

#define GREEK                                                                                      \
    "design:\n  - {name: Härte, from: 0, to: 9}\n  - {name: σ, from: 0, to: 9}\n"                \
    "response: {name: Δf, goal: maximize}\n"

TEST(names_that_a_code_page_garbled_still_head_their_columns) {
    static const char *const headers[] = {"\xEF\xBB\xBFHÃ¤rte,Ïƒ,Î”f", "H?rte,?,?f", "Härte,?,?f"};
    for (size_t i = 0; i < COUNT(headers); i++) {
        bench b = bench_open(GREEK, NULL);
        tell(&b, 1, 2, 3.5);
        save_log(&b, text_format("%s,run\r\n1,2,3.5,1\r\n", headers[i]));
        reopen(&b);
        tell(&b, 4, 5, 6.5);
        reopen(&b);
        assert_log(&b, "1 2 3.5; 4 5 6.5", "");
        assert_string_equal(warning(&b), "");
        bench_close(&b);
    }
}

TEST(another_name_or_one_of_two_alike_is_not_a_garbled_one) {
    static const char *const logs[] = {"Härte,τ,Δf\n1,2,3\n", "Härte,Î¼,Δf\n1,2,3\n",
                                       "Härte,?,?,Δf\n1,2,2,3\n"};
    for (size_t i = 0; i < COUNT(logs); i++) {
        bench b = bench_open(GREEK, NULL);
        save_log(&b, logs[i]);
        assert_false(lse_log_append(b.log, &(lse_row){.setting = (double[]){1, 2}}, 1, &b.error));
        assert_contains(b.error.message, "no column is called 'σ'");
        bench_close(&b);
    }
}

TEST(where_the_comma_is_decimal_a_point_makes_dates_and_thousands) {
    bench b = bench_open(MIXES, "gap,mix,f\n");
    tell(&b, 0.125, 8, 22.6);
    tell(&b, 0.5, 8, 1.234);
    save_log(&b, "gap,mix,f,run\n125,MAR1,22. Jun,1\n0.5,MAR1,1234,2\n");
    reopen(&b);
    assert_log(&b, "0.125 8 22.6; 0.5 8 1.234", "");
    assert_contains(warning(&b), "1.234 has become 1234");
    recover(&b, true);
    assert_string_equal(read_file(b.path), "gap,mix,f,run\n0.125,MAR1,22.6,1\n0.5,MAR1,1.234,2\n");
    bench_close(&b);
}

TEST(lines_saved_as_single_cells_are_taken_apart) {
    bench b = bench_open(CURE, "temp,primer,strength,note,run\n");
    add(&b, 150, NONE, (lse_row){.value = 20.5, .note = "dry, 3\" wide"});
    add(&b, 160, NONE, (lse_row){.value = 21.5, .note = "slow; bubbles"});
    tell(&b, 170, NONE, 22.5);
    const char *log = read_file(b.path);
    save_log(&b,
             "temp,primer,strength,note,run;\n\"150,none,20.5,\"\"dry, 3\"\"\"\" wide\"\",1\";\n"
             "\"160,none,21.5,\"\"slow\";\" bubbles\"\",2\"\n170,none,22.5,,3;\n");
    reopen(&b);
    assert_log(&b, "150 0 20.5; 160 0 21.5; 170 0 22.5", "");
    tell(&b, 180, NONE, 1);
    assert_string_equal(read_file(b.path), text_format("%s180,none,1,,4\n", log));
    bench_close(&b);
}

TEST(a_log_is_read_and_written_in_the_encoding_that_the_study_names) {
    bench b = bench_open(CURE "log_encoding: windows-1252\n",
                         "run,temp,primer,strength,note\r\n1,150,none,20,25 \xB0\r\n");
    assert_string_equal(row_at(&b, 0)->note, "25 °");
    add(&b, 160, NONE, (lse_row){.value = 21, .note = "5 µm, 2 Ω"});
    tell(&b, 170, NONE, 22);
    assert_contains(read_file(b.path),
                    "25 \xB0\r\n2,160,none,21,\"5 \xB5m, 2 ?\"\r\n3,170,none,22,\r\n");
    assert_string_equal(warning(&b), "");
    bench_close(&b);

    b = bench_open(CURE "log_encoding: UTF-16\n", NULL);
    tell(&b, 150, NONE, 1);
    tell(&b, 160, NONE, 2);
    assert_log(&b, "150 0 1; 160 0 2", "");
    bench_close(&b);
}

/* Excel's "Unicode text": UTF-16 with a byte order mark, tabs and CR LF. */
TEST(a_log_saved_as_unicode_text_opens_once_the_study_says_so) {
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        bench b = bench_open(CURE, NULL);
        tell(&b, 150, NONE, 20.5);
        const char *plain = read_file(b.path);
        FILE *file = fopen(b.path, "w");
        assert_non_null(file);
        fputs(big_endian ? "\xFE\xFF" : "\xFF\xFE", file);
        for (const char *at = replaced(replaced(plain, ",", "\t"), "\n", "\r\n"); *at; at++)
            fwrite((char[]){0, *at, 0} + !big_endian, 1, 2, file);
        fclose(file);
        assert_null(lse_log_open(b.study, NULL, &b.error));
        assert_contains(b.error.message, "log_encoding, such as UTF-16");
        use_study(&b, CURE "log_encoding: UTF-16\n");
        reopen(&b);
        tell(&b, 160, NONE, 21);
        assert_log(&b, "150 0 20.5; 160 0 21", "");
        assert_string_equal(warning(&b), "");
        save_log(&b, text_format("%s%s", plain, strlen(plain) % 2 ? "\n" : ""));
        assert_null(lse_log_open(b.study, NULL, &b.error));
        assert_contains(b.error.message, "remove the study's log_encoding");
        bench_close(&b);
    }
}

TEST(a_level_that_the_encoding_lacks_is_refused) {
    bench b = bench_open(replaced(CURE "log_encoding: windows-1252\n", "silane", "Ω"), NULL);
    assert_false(lse_log_append(b.log, &(lse_row){.setting = (double[]){150, 1}}, 1, &b.error));
    assert_contains(b.error.message, "log_encoding");
    assert_null(read_file(b.path));
    bench_close(&b);
}

TEST(a_dropped_level_is_set_aside_and_comes_back_with_it) {
    bench b = bench_open(CURE, NULL);
    tell(&b, 150, SILANE, 20);
    plan(&b, 160, SILANE);
    use_study(&b, replaced(CURE, "silane", "epoxy"));
    reopen(&b);
    assert_contains(warning(&b), "no primer 'silane'; 2 rows");
    add(&b, 170, NONE, (lse_row){.value = 21, .sd = 1});
    assert_false(lse_log_set_status(b.log, row_at(&b, 0), LSE_ROW_OK, &b.error));
    assert_log(&b, "150 nan 20 excluded; 160 nan excluded; 170 0 21", "");
    use_study(&b, CURE);
    reopen(&b);
    assert_log(&b, "150 1 20; 160 1 pending; 170 0 21", "");
    assert_string_equal(warning(&b), "");
    bench_close(&b);
}

TEST(a_garbled_name_that_fits_two_is_neither) {
    bench b = bench_open("design: [{name: σf, from: 0, to: 9}]\n"
                         "response: {name: Δf, goal: maximize}\n",
                         NULL);
    save_log(&b, "?f,Δf\n1,2\n");
    assert_false(lse_log_append(b.log, &(lse_row){.setting = (double[]){1}}, 1, &b.error));
    assert_contains(b.error.message, "no column is called 'σf'");
    bench_close(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounded_digits_come_from_the_journal),
        cmocka_unit_test(one_round_number_among_others_was_typed),
        cmocka_unit_test(a_column_sorted_alone_is_reported_until_someone_decides),
        cmocka_unit_test(any_column_may_be_the_one),
        cmocka_unit_test(rows_without_numbers_survive_any_column_in_any_order),
        cmocka_unit_test(a_recovery_of_changed_rows_can_be_undone),
        cmocka_unit_test(labels_that_became_dates_or_numbers_are_read_as_they_were),
        cmocka_unit_test(long_numbers_codes_and_amperes_are_read_as_they_were),
        cmocka_unit_test(names_that_a_code_page_garbled_still_head_their_columns),
        cmocka_unit_test(another_name_or_one_of_two_alike_is_not_a_garbled_one),
        cmocka_unit_test(where_the_comma_is_decimal_a_point_makes_dates_and_thousands),
        cmocka_unit_test(lines_saved_as_single_cells_are_taken_apart),
        cmocka_unit_test(a_log_is_read_and_written_in_the_encoding_that_the_study_names),
        cmocka_unit_test(a_log_saved_as_unicode_text_opens_once_the_study_says_so),
        cmocka_unit_test(a_level_that_the_encoding_lacks_is_refused),
        cmocka_unit_test(a_dropped_level_is_set_aside_and_comes_back_with_it),
        cmocka_unit_test(a_garbled_name_that_fits_two_is_neither),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
