/* Streams and pasted blocks. */
#include "bench.h"

#define ONE_FACTOR "design: [{name: x, from: 0, to: 30}]\nresponse: {name: f, goal: maximize}\n"

/* One word a line: "-" skipped, "!" bad, or the row as "FIRST_FACTOR=READING". */
static const char *feed(bench *b, const char *text) {
    lse_stream *stream = lse_stream_new(b->study, &b->error);
    assert_ok(stream, b->error);
    const char *seen = "";
    for (size_t length; *text; text += length + 1) {
        length = strcspn(text, "\n");
        lse_row row;
        char reading[LSE_NUMBER_SIZE];
        lse_stream_result result = lse_stream_line(stream, text, length, &row, &b->error);
        const char *word = result == LSE_STREAM_BAD ? "!" : "-";
        if (result == LSE_STREAM_ROW)
            word = text_format(
                "%g=%s", row.setting[0],
                isnan(row.value) ? "" : lse_reading_text(lse_row_reading(&row, 0), reading));
        seen = text_format("%s%s%s", seen, *seen ? " " : "", word);
    }
    lse_stream_free(stream);
    return seen;
}

static void check(const char *yaml, const char *const cases[][2], size_t count) {
    bench b = bench_open(yaml, NULL);
    for (size_t i = 0; i < count; i++) {
        const char *seen = feed(&b, cases[i][0]);
        if (strcmp(seen, cases[i][1]) != 0)
            fail_msg("%sgave \"%s\", not \"%s\" (%s)", cases[i][0], seen, cases[i][1],
                     b.error.message);
    }
    bench_close(&b);
}

TEST(rows_come_in_any_dialect) {
    static const char *const cases[][2] = {
        {"150,none,22.6\n\n160, silane, <3,\n", "150=22.6 - 160=<3"},
        {"\xEF\xBB\xBF"
         "150;none;22,6\r\n;;\r\n160;none;1,234\r\n",
         "150=22.6 - 160=1.234"},
        {"  150   none 22,6\n160\tnone\t1\n170 none failed\n", "150=22.6 160=1 170="},
        {"Strength;who;PRIMER;temp\n22,6;Lee;none;150\n", "- 150=22.6"},
        {"strength primer temp (°C) note\n22.6 none 150 \"two words\"\n", "- 150=22.6"},
        {"Cure trial 3, 2026-03-01 09:00\nstrength test\n# rig 2, 40 mm\n150,none,1\n",
         "- - - 150=1"},
        {"Lab A, bench B, Monday\ntemp,primer,strength\n°C,,MPa\n150,none,1\n", "- - - 150=1"},
        {"temp,primer,strength\n150,none,1\nstrength;primer;temp\n2;none;160\n", "- 150=1 - 160=2"},
        {"temp,primer,strength\n-,,-\n150,none,1\n", "- - 150=1"},
        {"temp,primer,strength,status\n150,none,,pending\n", "- 150="},
    };
    check(CURE, cases, COUNT(cases));
}

TEST(a_bad_line_does_not_end_the_stream) {
    static const char *const cases[][2] = {
        {"150,none,abc\n150,epoxy,1\n150,none\n150,none,22,6\n1500,none,1\n150,none,1\noops\n",
         "! ! ! ! ! 150=1 !"},
        {"temp,primer,strength\n150,none,22,6\n150,none,\n\"150\n150,none,\xFF\n150,none,1\n",
         "- ! ! ! ! 150=1"},
        {"temp,primer,strength\n\xB0"
         "C,,MPa\n150,none,1\n",
         "- ! 150=1"},
        {"150;none;1,234\n", "!"},
        {"hot,none,1\n", "!"},
        {"temp,primer,strength\r150,none,1\r\n", "!"},
        {"150,none,1\nerror: temp, strength\nstrength, lost\n150,none,strength\n160,none,2\n",
         "150=1 ! ! ! 160=2"},
        {"temp=150 primer=none strength=1\n", "!"},
    };
    check(CURE, cases, COUNT(cases));
}

TEST(rows_under_a_header_that_does_not_fit_are_refused) {
    static const char *const cases[][2] = {
        {"strenth,primer,temp\n160,none,150\nstrength,primer,temp\n160,none,150\n",
         "! ! - 150=160"},
        {"load,coat,heat\n160,none,150\n", "- !"},
        {"temp (K),primer,strength\n150,none,1\n", "! !"},
        {"temp,primer,strength\n°C,,psi\n150,none,1\n", "- ! !"},
    };
    check(CURE, cases, COUNT(cases));
}

TEST(a_comma_is_a_separator_or_a_decimal_mark) {
    static const char *const cases[][2] = {
        {"22,6\n1, 5\n", "22=6 1=5"},
        {"1,5 2,5\n22,6\n", "1.5=2.5 !"},
        {"1 200,5\n", "1=200.5"},
    };
    check(ONE_FACTOR, cases, COUNT(cases));
}

TEST(messages_name_the_cause) {
    bench b = bench_open(CURE, NULL);
    feed(&b, "150, none, abc\n");
    assert_contains(b.error.message, "column strength: 'abc' is not a number");
    feed(&b, "150,1\n");
    assert_contains(b.error.message, "needs 3: temp, primer, strength");
    bench_close(&b);
}

static const char *paste(bench *b, const char *text) {
    lse_rows *rows = lse_rows_parse(b->study, text, strlen(text), NULL, &b->error);
    const char *seen = rows ? show(rows) : b->error.message;
    lse_rows_free(rows);
    return seen;
}

TEST(a_pasted_block_is_read_whole) {
    bench b = bench_open(CURE, NULL);
    assert_string_equal(paste(&b, "150\tnone\t1,234\r160\tsilane\t2,5"), "150 0 1.234; 160 1 2.5");
    assert_string_equal(
        paste(&b, "Run 1 of 2\nstrength\ttemp\tprimer\tnote\n1\t150\tnone\t\"a\nb\"\n"), "150 0 1");
    assert_string_equal(paste(&b, "primer temp strength\nnone 150 1\n"), "150 0 1");
    assert_contains(paste(&b, "150,none,1\r\n160,none,x\r\n"), "line 2: column strength");
    assert_contains(paste(&b, "hello"), "no measurement");
    bench_close(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_come_in_any_dialect),
        cmocka_unit_test(a_bad_line_does_not_end_the_stream),
        cmocka_unit_test(rows_under_a_header_that_does_not_fit_are_refused),
        cmocka_unit_test(a_comma_is_a_separator_or_a_decimal_mark),
        cmocka_unit_test(messages_name_the_cause),
        cmocka_unit_test(a_pasted_block_is_read_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
