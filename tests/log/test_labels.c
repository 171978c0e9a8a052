/* The labels of blocks, in the log, its journal, imports and streams. */
#include "bench.h"

#define LOTS CURE "blocks: [lot, operator]\n"
#define HEADER "temp,primer,strength,lot,operator\n"

/* "A/Kim B/", in the order of the rows in use or pending. */
static const char *labels_of(const lse_rows *rows) {
    const char *text = "";
    for (const lse_row *row = rows->row; row < rows->row + rows->count; row++)
        if (row->status != LSE_ROW_EXCLUDED)
            text = text_format("%s%s%s/%s", text, *text ? " " : "", lse_row_label(row, 0),
                               lse_row_label(row, 1));
    return text;
}

#define assert_labels(b, expected)                                                                 \
    do {                                                                                           \
        assert_string_equal(labels_of(lse_log_rows((b)->log)), expected);                          \
        reopen(b);                                                                                 \
        assert_string_equal(labels_of(lse_log_rows((b)->log)), expected);                          \
    } while (0)

static lse_import_result import(bench *b, const char *text) {
    lse_rows *rows =
        lse_rows_read(b->study, write_file(b->folder, "sheet.csv", text), NULL, &b->error);
    lse_import_result result = {0};
    assert_ok(rows && lse_log_import(b->log, rows, LSE_DOUBT_REFUSED, &result, &b->error),
              b->error);
    lse_rows_free(rows);
    return result;
}

TEST(labels_stay_text_and_come_back_from_the_journal) {
    bench b = bench_open(LOTS, NULL);
    add(&b, 150, NONE, (lse_row){.value = 22, .label = {" =A,1 ", "Kim"}});
    add(&b, 160, NONE, (lse_row){.value = 23, .label = {"B\n2"}});
    assert_contains(read_file(b.path), "strength,status,lot,operator,time");
    assert_contains(read_file(b.path), "\"'=A,1\",Kim,");
    assert_labels(&b, "=A,1/Kim B\n2/");
    unlink(b.path);
    reopen(&b);
    assert_ok(lse_log_recover(b.log, true, &b.error), b.error);
    assert_labels(&b, "=A,1/Kim B\n2/");
    bench_close(&b);
}

TEST(a_column_of_the_users_becomes_a_block_and_is_theirs_again) {
    bench b = bench_open(CURE, "temp,primer,strength,Lot\n150,none,22,A\n");
    tell(&b, 160, NONE, 23);
    use_study(&b, LOTS);
    edit_log(&b, "22,A", "29,A");
    assert_ok(lse_log_recover(b.log, true, &b.error), b.error);
    add(&b, 170, NONE, (lse_row){.value = 24, .label = {"B", "Kim"}});
    assert_labels(&b, "A/ / B/Kim");
    use_study(&b, CURE);
    reopen(&b);
    tell(&b, 180, NONE, 25);
    assert_log(&b, "150 0 22; 160 0 23; 170 0 24; 180 0 25", "");
    assert_string_equal(warning(&b), "");
    assert_contains(read_file(b.path), "24,B,");
    bench_close(&b);
}

TEST(a_label_outlives_plans_and_corrections_and_can_be_changed) {
    bench b = bench_open(LOTS, NULL);
    assert_true(lse_log_use_label(b.log, 1, "Kim", NULL));
    add(&b, 150, NONE, (lse_row){.value = NAN, .status = LSE_ROW_PENDING, .label = {"A"}});
    assert_string_equal(labels_of(lse_log_rows(b.log)), "A/");
    assert_true(lse_log_use_label(b.log, 0, "B", NULL));
    assert_ok(lse_log_fill(b.log, row_at(&b, 0), &(lse_reading){.value = 22}, &b.error), b.error);
    tell(&b, 160, NONE, 23);
    assert_true(lse_log_use_label(b.log, 1, "Lee", NULL));
    lse_row correction = {.setting = (double[]){150, NONE}, .value = 21};
    assert_ok(lse_log_correct(b.log, row_at(&b, 0), &correction, &b.error), b.error);
    assert_ok(lse_log_annotate(b.log, row_at(&b, 1), &(lse_row){.label = {"C"}}, &b.error),
              b.error);
    assert_string_equal(labels_of(lse_log_rows(b.log)), "C/Kim A/Kim");
    assert_ok(lse_log_undo(b.log, NULL, &b.error), b.error);
    assert_labels(&b, "B/Kim A/Kim");
    bench_close(&b);
}

TEST(a_sheet_may_gain_labels_or_correct_them_and_another_lot_is_new) {
    bench b = bench_open(LOTS, NULL);
    import(&b, HEADER "150,none,22.1,,\n160,none,23.4,A,\n");
    lse_import_result result = import(&b, HEADER "150,none,22.1,A,Kim\n160,none,23.4,B,\n");
    assert_true(result.filled == 1 && result.corrected == 1 && result.added == 0);
    assert_contains(result.correction, "(lot B)");
    assert_int_equal(import(&b, HEADER "150,none,22.1,a,Kim\n160,none,23.4,B,\n").skipped, 2);
    assert_int_equal(import(&b, HEADER "150,none,21.7,C,\n160,none,21.9,C,\n").added, 2);
    assert_labels(&b, "A/Kim B/ C/ C/");
    bench_close(&b);
}

TEST(the_same_passes_in_another_lot_are_new_runs) {
    bench b =
        bench_open(CURE_FACTORS "response: {name: sealed, type: pass_fail}\nblocks: lot\n", NULL);
    import(&b, "temp,primer,sealed,lot\n150,none,pass,A\n160,none,fail,A\n");
    assert_int_equal(import(&b, "temp,primer,sealed,lot\n150,none,pass,B\n160,none,fail,B\n").added,
                     2);
    assert_labels(&b, "A/ A/ B/ B/");
    bench_close(&b);
}

TEST(a_column_of_labels_sorted_alone_is_put_right) {
    bench b = bench_open(LOTS, NULL);
    add(&b, 150, NONE, (lse_row){.value = 22, .label = {"B"}});
    add(&b, 160, NONE, (lse_row){.value = 23, .label = {"A"}});
    save_log(&b, replaced(replaced(read_file(b.path), "22,ok,B", "22,ok,A"), "23,ok,A", "23,ok,B"));
    reopen(&b);
    assert_contains(warning(&b), "sorted alone");
    assert_labels(&b, "B/ A/");
    bench_close(&b);
}

TEST(streams_and_pastes_take_labels_under_a_header) {
    bench b = bench_open(LOTS, NULL);
    const char *header = "Lot\ttemp\tprimer\tstrength", *line = "007\t150\tnone\t22.5";
    lse_stream *stream = lse_stream_new(b.study, &b.error);
    lse_row row;
    assert_int_equal(lse_stream_line(stream, header, strlen(header), &row, NULL),
                     LSE_STREAM_SKIPPED);
    assert_int_equal(lse_stream_line(stream, line, strlen(line), &row, NULL), LSE_STREAM_ROW);
    assert_string_equal(lse_row_label(&row, 0), "007");
    assert_int_equal(lse_label_compare("007", "7"), 0);
    const char *text = text_format("%s\n%s\n", header, line);
    lse_rows *rows = lse_rows_parse(b.study, text, strlen(text), NULL, &b.error);
    assert_ok(rows, b.error);
    assert_string_equal(labels_of(rows), "007/");
    assert_contains(rows->skipped, "no column for operator");
    lse_rows_free(rows);
    lse_stream_free(stream);
    bench_close(&b);
}

/* Every later release must read this fixture as it is. */
TEST(a_stored_journal_with_blocks_opens_whole) {
    bench b = bench_open(read_file("tests/log/format-2/lots.yaml"), NULL);
    write_file(b.folder, "s.measurements.csv.journal",
               read_file("tests/log/format-2/lots.measurements.csv.journal"));
    reopen(&b);
    assert_string_equal(labels_of(lse_log_lost(b.log)), "/ A/Kim B 2/");
    save_log(&b, read_file("tests/log/format-2/lots.measurements.csv"));
    reopen(&b);
    assert_log(&b, "120 0 18.5; 150 1 22.6; 160 0 23", "");
    assert_labels(&b, "/ A/Kim B 2/");
    bench_close(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_stay_text_and_come_back_from_the_journal),
        cmocka_unit_test(a_column_of_the_users_becomes_a_block_and_is_theirs_again),
        cmocka_unit_test(a_label_outlives_plans_and_corrections_and_can_be_changed),
        cmocka_unit_test(a_sheet_may_gain_labels_or_correct_them_and_another_lot_is_new),
        cmocka_unit_test(the_same_passes_in_another_lot_are_new_runs),
        cmocka_unit_test(a_column_of_labels_sorted_alone_is_put_right),
        cmocka_unit_test(streams_and_pastes_take_labels_under_a_header),
        cmocka_unit_test(a_stored_journal_with_blocks_opens_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
