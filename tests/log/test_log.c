/* Reading a log and adding to it. */
#include "bench.h"

#include <dirent.h>

static size_t count_files(const char *folder) {
    DIR *listing = opendir(folder);
    assert_non_null(listing);
    size_t count = 0;
    while (readdir(listing))
        count++;
    closedir(listing);
    return count - 2;
}

TEST(a_new_log_has_the_usual_columns) {
    bench b = bench_open(CURE, NULL);
    assert_string_equal(lse_log_path(b.log), b.path);
    assert_log(&b, "", "");
    add(&b, 150, SILANE, (lse_row){.value = 22.6, .time = "noon", .note = "first"});
    assert_string_equal(
        read_file(b.path),
        "temp,primer,strength,status,time,note,run\n150,silane,22.6,ok,noon,first,1\n");
    tell(&b, 160, NONE, 0.1 + 0.2);
    assert_int_equal(strlen(row_at(&b, 1)->time), strlen("2026-03-01T14:05:09+01:00"));
    assert_int_equal(row_at(&b, 1)->line, 3);
    assert_log(&b, "150 1 22.6; 160 0 0.30000000000000004", "");
    bench_close(&b);
}

TEST(readers_and_refused_writes_leave_no_file) {
    bench b = bench_open(CURE, "temp,primer,strength\n150,none,20\n");
    assert_ok(lse_log_refresh(b.log, NULL, &b.error), b.error);
    lse_row impossible = {.setting = (double[]){150, NONE}, .value = -1};
    assert_false(lse_log_append(b.log, &impossible, 1, &b.error));
    assert_int_equal(b.error.code, LSE_BAD_INPUT);
    assert_false(lse_log_set_status(b.log, &impossible, LSE_ROW_EXCLUDED, &b.error));
    assert_ok(lse_log_recover(b.log, true, &b.error), b.error);
    assert_int_equal(count_files(b.folder), 2);
    bench_close(&b);
}

TEST(every_kind_of_row_is_read) {
    bench b = bench_open(CURE, "Who,STRENGTH (MPa),Status,Primer,Temp,sd,d_temp\n"
                               "a,20,,None,150.05,0.5,-2\n"
                               "b,,,none,153\n"
                               "c,21,pending,silane,160\n"
                               "d,n/a,FAILED,none,120\n"
                               "e,failed,,none,130\n"
                               "f,< 0.5,ok,none,140\n"
                               "g,>100,ok,none,140\n"
                               "h,-7,excluded,epoxy,hot,-1,?\n");
    assert_log(&b,
               "150 0 20; 153 0 pending; 160 1 21; 120 0 failed; 130 0 failed; 140 0 <0.5; "
               "140 0 >100; nan nan -7 excluded",
               "");
    assert_true(row_at(&b, 0)->sd == 0.5 && row_at(&b, 0)->gradient[0] == -2);
    assert_true(isnan(row_at(&b, 0)->gradient[1]) && !row_at(&b, 1)->gradient);
    const lse_rows *rows = lse_log_rows(b.log);
    assert_true(rows->measurements == 4 && rows->pending == 1 && rows->failed == 2 &&
                rows->excluded == 1);
    tell(&b, 180, NONE, 5);
    assert_contains(read_file(b.path), "h,-7,excluded,epoxy,hot,-1,?,\n,5,ok,none,180,,,9\n");
    bench_close(&b);
}

TEST(a_row_that_does_not_fit_names_its_place) {
    static const char *const cases[][2] = {
        {"150,silnae,20", ":3: column primer: 'silnae' is not a level"},
        {"150,none,-1", ":3: column strength: strength -1 is impossible"},
        {"150,none,12abc", ":3: column strength: '12abc' is not a number"},
        {"150,none,nan", ":3: column strength: "},
        {",none,20", ":3: column temp: temp has no value"},
        {"150,none,20,maybe", ":3: column status: 'maybe' is not a status"},
        {"150,none,20,,-1", ":3: column sd: "},
    };
    bench b = bench_open(CURE, NULL);
    for (size_t i = 0; i < COUNT(cases); i++) {
        save_log(&b, text_format("temp,primer,strength,status,sd\n120,none,1\n%s\n", cases[i][0]));
        assert_null(lse_log_open(b.study, NULL, &b.error));
        assert_int_equal(b.error.code, LSE_BAD_INPUT);
        assert_contains(b.error.message, text_format("s.measurements.csv%s", cases[i][1]));
    }
    save_log(&b, "temp,primer,force\n120,none,1\n");
    assert_null(lse_log_open(b.study, NULL, &b.error));
    assert_contains(b.error.message, "no column is called 'strength'");
    save_log(&b, "temp,primer,strength,note\n120,none,1,25 \xB0\n");
    assert_null(lse_log_open(b.study, NULL, &b.error));
    assert_contains(b.error.message, "save it as CSV in UTF-8");
    assert_contains(b.error.message, "log_encoding");
    bench_close(&b);
}

TEST(columns_are_added_only_when_needed) {
    bench b = bench_open(CURE, "Cure trial\n\ntemp,primer,strength,who\n°C,,MPa,\n"
                               "150,none,20.0,\"Lee, A\"\n");
    tell(&b, 160, NONE, 21);
    add(&b, 170, NONE, (lse_row){.value = 22, .sd = 0.5, .gradient = (double[]){0.25, NAN}});
    assert_string_equal(read_file(b.path), "Cure trial\n\ntemp,primer,strength,who,run,sd,d_temp\n"
                                           "°C,,MPa,\n150,none,20.0,\"Lee, A\",,,\n"
                                           "160,none,21,,2,,\n170,none,22,,3,0.5,0.25\n");
    assert_log(&b, "150 0 20; 160 0 21; 170 0 22", "");
    bench_close(&b);
}

TEST(a_factor_called_time_wins) {
    bench b = bench_open("design: [{name: time, values: [1, 2]}, {name: d_time, values: [3, 4]}]\n"
                         "response: {name: note, above: 0}\nalpha: 0.5\neps: 0\n",
                         NULL);
    add(&b, 2, 3, (lse_row){.value = 7, .time = "t", .note = "n", .gradient = (double[]){5, NAN}});
    assert_string_equal(
        read_file(b.path),
        "time,d_time,note,status,timestamp,row_note,run,d_time_\n2,3,7,ok,t,n,1,5\n");
    bench_close(&b);
}

TEST(rows_are_appended_in_the_files_dialect) {
    static const char *const cases[][2] = {
        {"\xEF\xBB\xBFrun;strength;primer;temp\r\n1;20,5;none;150\r\n",
         "2;1,2340;none;152,5\r\n3;1,2340;none;152,5\r\n"},
        {"run;temp;primer;strength\n1;150;none;20\n", "2;152,5;none;1,2340\n3;152,5;none;1,2340\n"},
        {"run;temp;primer;strength\n1;150;none;20.5\n",
         "2;152.5;none;1.2340\n3;152.5;none;1.2340\n"},
        {"run\ttemp\tprimer\tstrength\t\r1\t150\tnone\t20.5\t\r",
         "2\t152.5\tnone\t1.2340\t\r3\t152.5\tnone\t1.2340\t\r"},
        {"run,temp,primer,strength\n1,150,none,\"20,5\"\n",
         "2,\"152,5\",none,\"1,2340\"\n3,\"152,5\",none,\"1,2340\"\n"},
        {"run,temp,primer,strength\r\n1,150,none,20",
         "\r\n2,152.5,none,1.234\r\n3,152.5,none,1.234\r\n"},
        {"run,temp,primer,strength", "\n1,152.5,none,1.234\n2,152.5,none,1.234\n"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        bench b = bench_open(CURE, cases[i][0]);
        const char *before = show(lse_log_rows(b.log));
        tell(&b, 152.5, NONE, 1.234);
        tell(&b, 152.5, NONE, 1.234);
        assert_string_equal(read_file(b.path), text_format("%s%s", cases[i][0], cases[i][1]));
        assert_log(&b, text_format("%s%s152.5 0 1.234; 152.5 0 1.234", before, *before ? "; " : ""),
                   "");
        bench_close(&b);
    }
}

TEST(a_new_row_never_changes_how_older_ones_read) {
    static const char *const logs[] = {
        "temp;primer;strength;note\n150;none;1.234;\n",
        "temp;primer;strength;note\n150;none;1,234;\n150;none;2,345;\n150;none;3,456;\n",
        "temp,primer,strength,note\n150,none,1.234,\n",
        "temp;primer;strength;note;cost\n150;none;1.234;;1.234.567\n",
    };
    for (size_t i = 0; i < COUNT(logs); i++) {
        bench b = bench_open(CURE, logs[i]);
        const char *before = show(lse_log_rows(b.log));
        tell(&b, 160, NONE, 7);
        tell(&b, 160, NONE, 150);
        add(&b, 160, NONE, (lse_row){.value = 8, .note = "1,5"});
        tell(&b, 160, NONE, 9.876);
        tell(&b, 160, NONE, 9.876);
        assert_log(&b,
                   text_format("%s; 160 0 7; 160 0 150; 160 0 8; 160 0 9.876; 160 0 9.876", before),
                   "");
        assert_string_equal(warning(&b), "");
        bench_close(&b);
    }
}

TEST(text_stays_text_and_reads_back) {
    static const char *const notes[] = {"=1+1", "+49 89",       "-",          "@cell",
                                        "'=x",  "'tis",         "a,b;c|d\te", "say \"hi\"",
                                        "\"",   "two\r\nlines", "\\x41",      "µ\x1b[2J"};
    static const char *const headers[] = {"a,b,y,note\n", "a;b;y;note\r\n", "a|b|y|note\n"};
    for (size_t h = 0; h < COUNT(headers); h++) {
        bench b = bench_open("design: [{name: a, values: [1, 2]}, {name: b, values: ['=x|y', z]}]\n"
                             "response: {name: y, above: 0}\nalpha: 0.5\neps: 0\n",
                             headers[h]);
        for (size_t i = 0; i < COUNT(notes); i++)
            add(&b, 1, 0, (lse_row){.value = -1, .note = notes[i]});
        add(&b, 1, 0, (lse_row){.value = -1, .note = "25 \xB0"});
        assert_contains(read_file(b.path), "'=1+1");
        assert_contains(read_file(b.path), "'=x|y");
        for (int recovered = 0; recovered < 2; recovered++) {
            reopen(&b);
            for (size_t i = 0; i < COUNT(notes); i++)
                assert_string_equal(row_at(&b, i)->note, notes[i]);
            assert_string_equal(row_at(&b, COUNT(notes))->note, "25 ?");
            unlink(b.path);
            assert_ok(lse_log_recover(b.log, true, &b.error), b.error);
        }
        bench_close(&b);
    }
}

TEST(a_level_is_written_short_and_read_whole) {
    bench b =
        bench_open("design: [{name: x, from: -2, to: 2, steps: 24}, {name: y, values: [0, 1]}]\n"
                   "response: {name: f, above: 0}\nalpha: 0.5\neps: 0\n",
                   "x,y,f\n");
    double level = b.study->factor[0].values[13];
    tell(&b, level, 0.001, 1);
    tell(&b, 0.3, 0, 2);
    assert_string_equal(read_file(b.path), "x,y,f,status,run\n0.261,0,1,ok,1\n0.3,0,2,ok,2\n");
    assert_true(row_at(&b, 0)->setting[0] == level);
    bench_close(&b);
}

TEST(a_reading_ends_one_plan_of_its_nearest_cell) {
    bench b = bench_open(CURE, "temp,primer,strength,note,who\n150,none,,slow,Lee\n150,none,,,\n"
                               "160,none,,,\n");
    add(&b, 151.5, NONE, (lse_row){.value = 20, .note = "bubbles"});
    assert_contains(read_file(b.path), "\n151.5,none,20,\"slow; bubbles\",Lee,4\n");
    tell(&b, 150, SILANE, 21);
    add(&b, 160, NONE, (lse_row){.value = NAN, .status = LSE_ROW_FAILED});
    assert_log(&b, "151.5 0 20; 150 0 pending; 160 0 failed; 150 1 21", "");
    bench_close(&b);
}

TEST(without_a_grid_a_reading_ends_the_nearest_plan_close_by) {
    bench b = bench_open(NO_GRID, "x,y,f\n4.9,2,\n5,2,\n");
    tell(&b, 6, 2, 1);
    tell(&b, 5.03, 2.01, 2);
    assert_log(&b, "4.9 2 pending; 5.03 2.01 2; 6 2 1", "");
    bench_close(&b);
}

TEST(a_retained_snapshot_does_not_change) {
    bench b = bench_open(CURE, NULL);
    tell(&b, 150, NONE, 1);
    lse_rows *kept = lse_rows_retain(lse_log_rows(b.log));
    for (int i = 0; i < 9; i++)
        tell(&b, 160, NONE, i);
    assert_int_equal(lse_log_rows(b.log)->measurements, 10);
    bench_close(&b);
    assert_string_equal(show(kept), "150 0 1");
    lse_rows_free(kept);
}

TEST(refresh_sees_others_and_survives_their_mistakes) {
    bench b = bench_open(CURE, NULL), other = b;
    other.log = NULL;
    reopen(&other);
    bool changed = true;
    assert_true(lse_log_refresh(b.log, &changed, &b.error) && !changed);
    tell(&other, 150, NONE, 1);
    assert_true(lse_log_refresh(b.log, &changed, &b.error) && changed);
    tell(&other, 150, NONE, 2);
    tell(&b, 150, NONE, 3);
    assert_true(lse_log_refresh(b.log, &changed, &b.error) && !changed);
    assert_log(&b, "150 0 1; 150 0 2; 150 0 3", "");
    save_log(&b, "temp,primer,strength\n150,none,oops\n");
    for (int i = 0; i < 2; i++) {
        b.error = (lse_error){0};
        assert_false(lse_log_refresh(b.log, &changed, &b.error));
        assert_contains(b.error.message, "oops");
    }
    assert_int_equal(lse_log_rows(b.log)->count, 3);
    save_log(&b, "temp,primer,strength\n");
    assert_true(lse_log_refresh(b.log, &changed, &b.error) && changed);
    lse_log_free(other.log);
    bench_close(&b);
}

TEST(links_and_permissions_survive) {
    bench b = bench_open(CURE, NULL);
    const char *target = text_format("%s/real.csv", b.folder);
    assert_int_equal(symlink("real.csv", b.path), 0);
    tell(&b, 150, NONE, 1);
    assert_int_equal(chmod(target, 0640), 0);
    add(&b, 150, NONE, (lse_row){.value = 2, .sd = 1});
    struct stat info;
    assert_true(lstat(b.path, &info) == 0 && S_ISLNK(info.st_mode));
    assert_true(stat(target, &info) == 0 && (info.st_mode & 0777) == 0640);
    assert_true(stat(text_format("%s.journal", target), &info) == 0 &&
                (info.st_mode & 0777) == 0640);
    assert_log(&b, "150 0 1; 150 0 2", "");
    bench_close(&b);
}

TEST(an_append_to_an_unchanged_log_keeps_its_rows_in_place) {
    bench b = bench_open(CURE, NULL);
    tell(&b, 150, NONE, 1);
    lse_rows *before = lse_rows_retain(lse_log_rows(b.log));
    assert_ok(lse_log_keep_rejected(b.log, "1,2,x", "no number", &b.error), b.error);
    tell(&b, 150, NONE, 2);
    assert_ptr_equal(row_at(&b, 0)->setting, before->row[0].setting);
    assert_contains(read_file(b.journal), "\t1,2,x\tno number\t");
    lse_rows_free(before);
    bench_close(&b);
}

TEST(a_batch_is_added_as_its_rows_would_be) {
    bench b = bench_open(CURE, "temp;primer;strength;mine;status;run\r\n150;none;1,5;x;ok;4\r\n");
    lse_row rows[] = {{.setting = (double[]){120, NONE}, .value = 1.234},
                      {.setting = (double[]){130, SILANE}, .value = 2, .run = 9},
                      {.setting = (double[]){140, NONE}, .value = NAN, .status = LSE_ROW_PENDING}};
    tell(&b, 160, NONE, 3);
    const lse_rows *before = lse_log_rows(b.log);
    assert_ok(lse_log_append(b.log, rows, 3, &b.error), b.error);
    assert_ptr_equal(lse_log_rows(b.log), before); /* nothing was read again */
    assert_string_equal(read_file(b.path),
                        "temp;primer;strength;mine;status;run\r\n150;none;1,5;x;ok;4\r\n"
                        "160;none;3;;ok;5\r\n120;none;1,2340;;ok;6\r\n130;silane;2;;ok;9\r\n"
                        "140;none;;;pending;10\r\n");
    assert_int_equal(row_at(&b, 4)->line, 6);
    assert_log(&b, "150 0 1.5; 160 0 3; 120 0 1.234; 130 1 2; 140 0 pending", "");

    /* A taken number and the result of a plan. */
    rows[2] = (lse_row){.setting = rows[2].setting, .value = 7};
    assert_ok(lse_log_append(b.log, rows + 1, 2, &b.error), b.error);
    assert_log(&b, "150 0 1.5; 160 0 3; 120 0 1.234; 130 1 2; 140 0 7; 130 1 2", "");
    assert_int_equal(row_at(&b, 5)->run, 11);

    const char *stale = read_file(b.path);
    rows[1].run = 0;
    assert_ok(lse_log_append(b.log, rows, 2, &b.error) && lse_log_undo(b.log, NULL, &b.error),
              b.error);
    assert_int_equal(lse_log_rows(b.log)->excluded, 2);
    assert_ok(lse_log_redo(b.log, NULL, &b.error), b.error);
    save_log(&b, stale);
    reopen(&b);
    assert_string_equal(show(lse_log_lost(b.log)), "120 0 1.234; 130 1 2");
    bench_close(&b);
}

TEST(a_log_past_the_limit_is_refused) {
    bench b = bench_open(NO_GRID, NULL);
    FILE *out = fopen(b.path, "w");
    assert_non_null(out);
    fputs("x,y,f\n", out);
    for (size_t i = 0; i < LSE_MAX_ROWS; i++)
        fputs("1,2,3\n", out);
    fflush(out);
    assert_false(lse_log_append(b.log, &(lse_row){.setting = (double[]){1, 2}}, 1, &b.error));
    assert_contains(b.error.message, "200,000");
    fputs("1,2,3\n", out);
    fclose(out);
    assert_null(lse_log_open(b.study, NULL, &b.error));
    assert_contains(b.error.message, "200,000");
    bench_close(&b);
}

TEST(typed_readings) {
    bench b = bench_open(CURE, NULL);
    lse_reading read = {0};
    assert_true(lse_response_parse(b.study, 0, " 22,6 ", &read, NULL) && read.value == 22.6);
    assert_true(lse_response_parse(b.study, 0, "≥ 100", &read, NULL) &&
                read.censor == LSE_MORE_THAN);
    assert_true(lse_response_parse(b.study, 0, "Failed", &read, NULL) && read.failed);
    static const char *const bad[] = {"", "<", "-1", "<0", "5001", "1,234", "nan", "<<1"};
    for (size_t i = 0; i < COUNT(bad); i++)
        assert_false(lse_response_parse(b.study, 0, bad[i], &read, &b.error));
    use_study(&b, CURE_FACTORS "response: {name: strength, above: 22, log: true}\n");
    assert_false(lse_response_parse(b.study, 0, "0", &read, &b.error));
    assert_contains(b.error.message, "logarithm");
    bench_close(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_log_has_the_usual_columns),
        cmocka_unit_test(readers_and_refused_writes_leave_no_file),
        cmocka_unit_test(every_kind_of_row_is_read),
        cmocka_unit_test(a_row_that_does_not_fit_names_its_place),
        cmocka_unit_test(columns_are_added_only_when_needed),
        cmocka_unit_test(a_factor_called_time_wins),
        cmocka_unit_test(rows_are_appended_in_the_files_dialect),
        cmocka_unit_test(a_new_row_never_changes_how_older_ones_read),
        cmocka_unit_test(text_stays_text_and_reads_back),
        cmocka_unit_test(a_level_is_written_short_and_read_whole),
        cmocka_unit_test(a_reading_ends_one_plan_of_its_nearest_cell),
        cmocka_unit_test(without_a_grid_a_reading_ends_the_nearest_plan_close_by),
        cmocka_unit_test(a_retained_snapshot_does_not_change),
        cmocka_unit_test(refresh_sees_others_and_survives_their_mistakes),
        cmocka_unit_test(links_and_permissions_survive),
        cmocka_unit_test(an_append_to_an_unchanged_log_keeps_its_rows_in_place),
        cmocka_unit_test(a_batch_is_added_as_its_rows_would_be),
        cmocka_unit_test(a_log_past_the_limit_is_refused),
        cmocka_unit_test(typed_readings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
