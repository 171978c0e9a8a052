/* Tables of several responses, imported again as their results come in. */
#include "moulding.h"

#define PLAIN "melt,glass,strength,warp,sealed\n"
#define DROPS "melt,glass,sealed\n"

/* "added filled corrected skipped", or the message. */
static const char *import_as(bench *b, const char *name, const char *text, lse_import_doubt doubt) {
    lse_rows *rows = lse_rows_read(b->study, write_file(b->folder, name, text), NULL, &b->error);
    assert_ok(rows, b->error);
    lse_import_result made;
    bool ok = lse_log_import(b->log, rows, doubt, &made, &b->error);
    lse_rows_free(rows);
    return ok ? text_format("%zu %zu %zu %zu", made.added, made.filled, made.corrected,
                            made.skipped)
              : b->error.message;
}

#define assert_import(b, name, text, counts)                                                       \
    assert_string_equal(import_as(b, name, text, LSE_DOUBT_REFUSED), counts)

TEST(late_results_are_neither_new_rows_nor_corrections) {
    bench b = bench_open(MOULDING, NULL);
    const char *first = PLAIN "220,10,60.5,,\n220,10,61.5,,\n230,10,,,\n";
    const char *second = PLAIN "220,10,61.5,0.3,7/8\n220,10,60.5,failed,\n230,10,,0.2,\n";
    assert_import(&b, "monday.csv", first, "3 0 0 0");
    assert_import(&b, "friday.csv", second, "1 2 0 0");
    assert_import(&b, "friday.csv", second, "0 0 0 3");
    assert_import(&b, "monday.csv", first, "0 0 0 3");
    assert_results(&b, "220 60.5|failed|; 220 61.5|0.3|7 of 8; 230 |0.2|");
    assert_ok(lse_log_undo(b.log, NULL, &b.error), b.error);
    assert_results(&b, "220 60.5||; 220 61.5||; 230 |0.2| excluded; 230 || pending");
    bench_close(&b);
}

TEST(a_sheet_takes_nothing_from_what_was_told_meanwhile) {
    bench b = bench_open(MOULDING, NULL);
    const char *sheet = PLAIN "220,10,60.5,,\n230,10,615,,\n240,10,62.5,,\n";
    assert_import(&b, "in.csv", sheet, "3 0 0 0");
    fill(&b, 0, "", "0.3", "");
    fill(&b, 1, "61.5", "", "");
    sheet = replaced(replaced(sheet, "60.5,,", "60.5,,yes"), "615,,", "615,0.1,");
    assert_import(&b, "in.csv", sheet, "0 2 0 1");
    assert_import(&b, "in.csv", sheet, "0 0 0 3");
    assert_results(&b, "220 60.5|0.3|pass; 230 615|| excluded; 240 62.5||; 230 61.5|0.1|");
    assert_contains(
        import_as(&b, "in.csv", replaced(sheet, "60.5,,", "60.5,0.9,"), LSE_DOUBT_REFUSED),
        "line 2 has warp 0.9");
    assert_string_equal(
        import_as(&b, "in.csv", replaced(sheet, "60.5", "59.5"), LSE_DOUBT_CORRECTS), "0 0 1 2");
    assert_string_equal(show_results(b.study, &(lse_rows){.count = 1, .row = row_at(&b, 4)}),
                        "220 59.5|0.3|pass");
    bench_close(&b);
}

TEST(another_labs_sheet_finds_its_runs_by_number) {
    bench b = bench_open(MOULDING, NULL);
    record(&b, 260, "50", "0.5", "fail");
    const char *own = "run,time,melt,glass,strength\n1,2026-03-01 09:00,221.5,10,60.5\n"
                      "2,2026-03-01 10:00,230,10,61.5\n";
    const char *late = "run,time,melt,glass,sealed\n3,2026-03-05 08:00,230,10,pass\n"
                       "2,2026-03-05 08:30,220,10,fail\n";
    assert_import(&b, "own.csv", own, "2 0 0 0");
    assert_import(&b, "late.csv", late, "0 2 0 0");
    assert_import(&b, "late.csv", late, "0 0 0 2");
    assert_import(&b, "own.csv", own, "0 0 0 2");
    assert_results(&b, "260 50|0.5|fail; 221.5 60.5||fail; 230 61.5||pass");
    assert_string_equal(row_at(&b, 1)->time, "2026-03-01 09:00");
    assert_import(&b, "late.csv", replaced(late, "pass", "7/8"), "0 0 1 1");
    assert_int_equal(lse_log_rows(b.log)->measurements, 3);
    bench_close(&b);
}

TEST(passes_that_agree_by_chance_are_not_dropped) {
    const char *plain = DROPS "220,10,pass\n230,10,pass\n240,10,fail\n";
    const char *numbered = "run," DROPS "1,220,10,pass\n2,230,10,pass\n3,240,10,fail\n";
    for (int i = 0; i < 4; i++) {
        bench b = bench_open(MOULDING, NULL);
        const char *monday = i & 1 ? numbered : plain;
        const char *tuesday = i & 2 ? monday : replaced(monday, "fail", "pass");
        assert_import(&b, "monday.csv", monday, "3 0 0 0");
        assert_import(&b, "monday.csv", monday, "0 0 0 3");
        assert_contains(import_as(&b, "tuesday.csv", tuesday, LSE_DOUBT_REFUSED), "the same run");
        assert_string_equal(import_as(&b, "tuesday.csv", tuesday, LSE_DOUBT_REPLICATES), "3 0 0 0");
        assert_import(&b, "tuesday.csv", tuesday, "0 0 0 3");
        assert_import(&b, "monday.csv", monday, "0 0 0 3");
        assert_import(&b, "monday.csv", text_format("%s%s220,10,pass\n", monday, i & 1 ? "4," : ""),
                      "1 0 0 3");
        bench_close(&b);
    }
    bench b = bench_open(MOULDING, NULL);
    record(&b, 220, "", "", "pass");
    assert_contains(import_as(&b, "in.csv", plain, LSE_DOUBT_REFUSED), "the same run");
    assert_string_equal(import_as(&b, "in.csv", plain, LSE_DOUBT_REPLICATES), "3 0 0 0");
    assert_import(&b, "copy.csv", read_file(b.path), "0 0 0 4");
    bench_close(&b);
}

enum { SHEET_ROWS = 6 };
typedef struct {
    int melt;
    const char *result[RESPONSES];
} sheet_row;

static const char *sheet_text(const sheet_row *rows, const size_t *order, bool numbered) {
    const char *text = numbered ? "run," PLAIN : PLAIN;
    for (size_t place = 0; place < SHEET_ROWS; place++) {
        const sheet_row *row = &rows[order[place]];
        text = text_format("%s%s%d,10,%s,%s,%s\n", text,
                           numbered ? text_format("%zu,", order[place] + 1) : "", row->melt,
                           row->result[0], row->result[1], row->result[2]);
    }
    return text;
}

static bool log_is_sheet(const bench *b, const sheet_row *rows) {
    const char *logged = text_format(
        "; %s;", replaced(text_format("%s pending", show_results(b->study, lse_log_rows(b->log))),
                          " pending", ""));
    for (const sheet_row *row = rows; row < rows + SHEET_ROWS; row++) {
        const char *text = text_format("; %d %s|%s|%s;", row->melt, row->result[0], row->result[1],
                                       row->result[2]);
        const char *at = strstr(logged, text);
        if (!at)
            return false;
        logged = text_format("%.*s%s", (int)(at - logged), logged, at + strlen(text) - 1);
    }
    return lse_log_rows(b->log)->count == SHEET_ROWS;
}

/* Fields are filled in any order, a few at a time, and the sheet may be sorted between imports. */
TEST(the_log_ends_up_as_the_sheet) {
    for (unsigned week = 0; week < 64; week++) {
        unsigned seed = week;
        bench b = bench_open(MOULDING, NULL);
        sheet_row rows[SHEET_ROWS];
        size_t order[SHEET_ROWS];
        for (size_t i = 0; i < SHEET_ROWS; i++)
            rows[order[i] = i] = (sheet_row){220 + 10 * (rand_r(&seed) % 3), {"", "", ""}};
        for (int step = 0; step < 24; step++) {
            size_t i = (size_t)rand_r(&seed) % SHEET_ROWS, r = (size_t)rand_r(&seed) % RESPONSES,
                   other = (size_t)rand_r(&seed) % SHEET_ROWS, moved = order[i];
            if (!*rows[i].result[r])
                rows[i].result[r] = r != SEALED ? text_format("%d.25", step + 1)
                                    : step % 3  ? "pass"
                                                : "fail";
            if (week & 2) {
                order[i] = order[other];
                order[other] = moved;
            }
            if (week & 4 && step % 3 != 2)
                continue;
            const char *sheet = sheet_text(rows, order, week & 1);
            const char *counts = import_as(&b, "in.csv", sheet, LSE_DOUBT_REFUSED);
            if (!log_is_sheet(&b, rows))
                fail_msg("week %u: %s\n%s%s", week, show_results(b.study, lse_log_rows(b.log)),
                         sheet, counts);
        }
        bench_close(&b);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(late_results_are_neither_new_rows_nor_corrections),
        cmocka_unit_test(a_sheet_takes_nothing_from_what_was_told_meanwhile),
        cmocka_unit_test(another_labs_sheet_finds_its_runs_by_number),
        cmocka_unit_test(passes_that_agree_by_chance_are_not_dropped),
        cmocka_unit_test(the_log_ends_up_as_the_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
