/* Run sheets go out with `ask` and come back with `tell`. All readings are simulated. */
#include "fixture.h"

static const char *beside(fixture files, const char *name) {
    return text_format("%s/%s", files.folder, name);
}

/* The CSV sheet with these results in its rows, the last row first. */
static const char *filled(fixture files, const char *const *results, size_t count) {
    const char *line = read_file(beside(files, "out.csv")), *rows = "";
    const char *header = text_format("%.*s", (int)strcspn(line, "\n") + 1, line);
    for (size_t i = 0; i < count; i++) {
        line = strchr(line, '\n') + 1;
        int length = (int)strcspn(line, "\n");
        while (line[length - 1] == ',')
            length--;
        rows = text_format("%.*s,%s\n%s", length, line, results[i], rows);
    }
    return write_file(files.folder, "back.csv", text_format("%s%s", header, rows));
}

static void tell_twice(fixture files, const char *sheet, const char *counts) {
    for (int again = 0; again < 2; again++)
        assert_contains(expect_status(LEVELSET("tell", files.study, sheet), 0).err, counts);
}

TEST(a_sheet_that_fills_over_days_gives_each_reading_once) {
    fixture files = cure_study();
    expect_status(
        LEVELSET("tell", files.study, "temp=140", "primer=none", "humidity=40", "strength=21"), 0);
    run_result asked = LEVELSET("ask", files.study, "-n", "4", "--sheet", beside(files, "out.csv"));
    assert_contains(expect_status(asked, 0).err, "as runs 2 to 5");
    assert_contains(read_file(beside(files, "out.csv")),
                    "\xEF\xBB\xBFrun,temp (°C),primer,humidity (%),strength (MPa),note\n2,");
    tell_twice(files, beside(files, "out.csv"), "(1 measured, 4 pending)");
    tell_twice(files, filled(files, (const char *[]){"", "21.5", "", ""}, 4),
               "(2 measured, 3 pending)");
    expect_status(LEVELSET("tell", files.study, "run=2", "strength=22"), 0);
    expect_status(LEVELSET("tell", files.study, "run=5", "status=cancelled"), 0);
    tell_twice(files, filled(files, (const char *[]){"", "21.5", "", ""}, 4),
               "(3 measured, 1 pending, 1 excluded)");
    tell_twice(files, filled(files, (const char *[]){"22", "22.5", "failed", ""}, 4),
               "(3 measured, 1 failed, 2 excluded)");
}

TEST(text_stays_text_in_every_kind) {
    fixture files = study_of("title: <b>Mix</b>\n"
                             "design: [{name: mix, values: ['=1+1', '007', '<i>']},\n"
                             "         {name: f(x), values: [0.125, 1.234], unit: mm}]\n"
                             "response: {name: y, above: 0}\nalpha: 0.5\neps: 0.1\n"
                             "model: {fit: false, scale: 0.1}\n");
    const char *book = beside(files, "out.xlsx"), *page = beside(files, "out.html");
    const char *csv = beside(files, "out.csv");
    expect_status(
        LEVELSET("ask", files.study, "-n", "6", "--sheet", book, "--sheet", page, "--sheet", csv),
        0);
    assert_contains(read_file(csv), ",'=1+1,");
    assert_contains(read_file(page), "<h1>&#60;b&#62;Mix");
    assert_contains(read_file(page), "<td>&#60;i&#62;</td><td>1.234</td><td></td><td></td></tr>");
    lse_table *table = lse_table_read(book, NULL, NULL);
    assert_non_null(table);
    const char *labels = "";
    for (size_t row = 0; row < lse_table_rows(table); row++)
        labels = text_format("%s %s", labels, lse_table_text(table, row, 1));
    assert_contains(labels, " =1+1");
    assert_contains(labels, " 007");
    assert_string_equal(lse_table_unit(table, 2), "mm");
    lse_table_free(table);
    tell_twice(files, book, "Recorded 0 rows (0 measured, 6 pending)");
    tell_twice(files, csv, "Recorded 0 rows (0 measured, 6 pending)");
}

TEST(no_file_is_replaced_and_a_lost_sheet_is_written_again) {
    fixture files = grid_study();
    const char *kept = write_file(files.folder, "kept.csv", "x,w,f\n1,1,3\n");
    const char *first = beside(files, "a.csv"), *second = beside(files, "b.csv");
    expect_refusal(LEVELSET("ask", files.study, "--sheet", kept), "already exists");
    expect_refusal(LEVELSET("ask", files.study, "--sheet", beside(files, "a.pdf")), ".xlsx");
    expect_refusal(LEVELSET("ask", files.study, "--sheet", beside(files, "no/a.csv")), "folder");
    expect_refusal(LEVELSET("ask", files.study, "--pending", "--sheet", first),
                   "no run is pending");
    expect_refusal(LEVELSET("ask", files.study, "--pending"), "needs --sheet");
    assert_null(read_file(files.log));
    assert_string_equal(read_file(kept), "x,w,f\n1,1,3\n");
    expect_status(LEVELSET("ask", files.study, "-n", "3", "--sheet", first), 0);
    const char *log = read_file(files.log);
    expect_status(LEVELSET("ask", files.study, "--pending", "--sheet", second), 0);
    assert_string_equal(read_file(second), read_file(first));
    assert_string_equal(read_file(files.log), log);
}

TEST(the_first_reading_may_be_corrected_as_the_others_come_in) {
    fixture files = grid_study();
    expect_status(LEVELSET("ask", files.study, "-n", "3", "--sheet", beside(files, "out.csv")), 0);
    tell_twice(files, filled(files, (const char *[]){"15", "", ""}, 3), "(1 measured, 2 pending)");
    tell_twice(files, filled(files, (const char *[]){"1.5", "2", "2"}, 3),
               "(3 measured, 1 excluded)");
}

TEST(each_response_may_come_on_its_own_day) {
    fixture files = study_of("design: [{name: x, from: 1, to: 6, steps: 6}]\n"
                             "response:\n- {name: f, above: 0}\n- {name: sealed, type: pass_fail}\n"
                             "alpha: 0.5\neps: 0.1\n");
    expect_status(LEVELSET("ask", files.study, "-n", "2", "--sheet", beside(files, "out.csv")), 0);
    assert_contains(read_file(beside(files, "out.csv")), "run,x,f,sealed,note\n");
    tell_twice(files, filled(files, (const char *[]){"1.5,,", ",,"}, 2), "(1 measured, 1 pending");
    tell_twice(files, filled(files, (const char *[]){"1.5,7/8,", ",pass,"}, 2), "(2 measured");
    tell_twice(files, filled(files, (const char *[]){"1.5,7/8,", "2.5,pass,"}, 2), "(2 measured)");
    assert_contains(read_file(files.log), ",1.5,7 of 8,");
    assert_contains(read_file(files.log), ",2.5,pass,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_that_fills_over_days_gives_each_reading_once),
        cmocka_unit_test(text_stays_text_in_every_kind),
        cmocka_unit_test(no_file_is_replaced_and_a_lost_sheet_is_written_again),
        cmocka_unit_test(the_first_reading_may_be_corrected_as_the_others_come_in),
        cmocka_unit_test(each_response_may_come_on_its_own_day),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
