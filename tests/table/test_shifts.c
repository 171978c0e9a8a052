/* Rows that can be read in two ways, in files, pastes and streams. All readings are simulated. */
#include "table/files.h"

#define HEAD "temp,primer,rh,strength"

static file_case commas[] = {
    {HEAD ",note\n150,silane,60,21.4,a\n160,silane,60,22,6\n170,none,20,23.5,\n",
     "!22,6 is ambiguous"},
    {HEAD ",sd\n150,silane,60,21.4,\n160,silane,60,22,6\n", "!22,6 is ambiguous"},
    {"primer,temp,rh,strength,note\nsilane,150,60,21.4,a\nsilane,160,60,5,22.6\n",
     "!60,5 is ambiguous"},
    {HEAD ",note\n160,silane,60,22,6\n", "!22,6 is ambiguous"},
    {HEAD ",sd\n160,silane,60,22,6\n150,none,20,21,4\n", "!22,6 is ambiguous"},
    {HEAD ",sd\n150,silane,60,21.4,0.3\n160,silane,60,22,6\n", "!22,6 is ambiguous"},
    {HEAD ",who,remark\n150,silane,60,21,JK,\n160,silane,60,22,65,MB\n", "!22,65 is ambiguous"},
    {HEAD ",Prüfer\n150,silane,60,21\n160,silane,60,22,6\n", "!22,6 is ambiguous"},
    {HEAD ",lot\n150,silane,60,21.4,A1\n160,silane,60,-2,05\n", "!-2,05 is ambiguous"},
    {HEAD ",note\n150,silane,60,21.4,a\n160,silane,60,<22,6\n", "!22,6 is ambiguous"},
    {HEAD ",a,b\n150,silane,60,21.4,,\n160,silane,60,5,22,6\n", "!is ambiguous"},
    {HEAD ",note\n150,silane,60,21.4,a\n160,silane,60,22,6,\n", "!22,6 is ambiguous"},
    {HEAD "\n150,silane,60,\n160,silane,60,5,\n", "!60,5 is ambiguous"},
    {HEAD ",operator\n150,none,60,21,4\n160,none,60,22,6\n", "!21,4 is ambiguous"},
    /* The same fields, where they can be nothing else. */
    {HEAD ",note\n150,silane,60,21.4,a\n160,silane,60,\"22,6\",\n", "21.4 22.6"},
    {HEAD ",note\n150,silane,60,21.4,a\n160,silane,60,22.0,6\n", "21.4 22"},
    {HEAD ",note\n150, silane, 60, 21.4, a\n160, silane, 60, 22, 6\n", "21.4 22"},
    {HEAD ",sd\n150,silane,60,21.4,0.5\n160,silane,60,22,1\n", "21.4 22"},
    {HEAD ",replicate\n150,silane,60,21,1\n150,silane,60,22,2\n", "21 22"},
    {HEAD ",lot\n150,silane,60,21.4,7\n160,silane,60,22,7\n170,none,20,23,B\n", "21.4 22 23"},
    {HEAD ",operator\n150,none,60,21.4,1\n160,none,60,22,2\n", "21.4 22"},
    {HEAD ",cycles\n150,silane,60,21,\n160,silane,60,22,1500\n", "21 22"},
    {"primer,temp,rh,strength,sd\nsilane,150,60,21.4,\nsilane,160,60,22.6,0.3\n", "21.4 22.6"},
    {HEAD
     ",status,time,note,sd\n150,none,60,21.4,ok,2026-03-01,,\n160,none,60,22,ok,2026-03-02,,1\n",
     "21.4 22"},
    {"temp;primer;rh;strength;note\n150;silane;60;21,4;a\n160;silane;60;22;6\n", "21.4 22"},
};

static const char *pasted(const char *yaml, const char *text) {
    lse_study *study = study_in(".", yaml);
    lse_error error;
    lse_rows *rows = lse_rows_parse(study, text, strlen(text), NULL, &error);
    lse_study_free(study);
    return readings(rows, &error);
}

/* The readings of a stream, or the message for its first bad line. */
static const char *streamed(const char *yaml, const char *text) {
    lse_study *study = study_in(".", yaml);
    lse_error error = {0};
    lse_stream *stream = lse_stream_new(study, &error);
    const char *seen = "";
    for (size_t length; *text && *seen != '!'; text += length + 1) {
        length = strcspn(text, "\n");
        lse_row row;
        lse_stream_result result = lse_stream_line(stream, text, length, &row, &error);
        if (result == LSE_STREAM_BAD)
            seen = text_format("!%s: %s", seen, error.message);
        else if (result == LSE_STREAM_ROW)
            seen = text_format("%s%s%g", seen, *seen ? " " : "", row.value);
    }
    lse_stream_free(stream);
    lse_study_free(study);
    return seen;
}

TEST(a_decimal_comma_between_commas_is_refused) {
    assert_files(commas, imported(CURE, text, NULL));
}

TEST(so_it_is_in_a_paste) {
    assert_files(commas, pasted(CURE, text));
}

TEST(so_it_is_in_a_stream) {
    size_t wrong = 0;
    for (size_t i = 0; i < COUNT(commas); i++) {
        const char *expected = *commas[i][1] == '!' ? "!" : commas[i][1];
        wrong += !is_as_expected(commas[i][0], streamed(CURE, commas[i][0]), expected);
    }
    assert_int_equal(wrong, 0);
    assert_contains(streamed(CURE, commas[0][0]), "!21.4: column strength: 22,6 is ambiguous");
}

TEST(a_stream_or_a_paste_records_no_summary) {
    static file_case cases[] = {
        {"id,t,stress\n1,0.1,11.2\n2,0.2,12.6\nMean,0.15,11.9\n",
         "!11.2 12.6: this line is a summary"},
        {"id t stress\n1 0.1 11.2\n2 0.2 12.6\nMax 0.2 12.6\n",
         "!11.2 12.6: the row 'Max' is ambiguous"},
        {"who,t,stress\nAnna,0.1,11.2\nMax,0.2,12.6\nBen,0.2,12.1\n", "11.2 12.6 12.1"},
    };
    assert_files(cases, streamed(TENSILE, text));
    assert_string_equal(pasted(TENSILE, cases[0][0]), "11.2 12.6 | 1");
}

TEST(ditto_marks_swallow_no_rows) {
    static file_case cases[] = {
        {"t,stress,note\n0.1,2.5,new "
         "batch\n0.2,3.5,\"\n0.3,4.5,\"\n0.4,5,\"\n0.5,6,\"\n0.6,7,end\n",
         "!t.csv:3: a quote"},
        {"who;t;stress\r\nJK;0,1;2,5\r\n\";0,2;3,5\r\n\";0,3;4,5\r\n", "!t.csv:3: a quote"},
        {"t,stress,note\n0.1,2.5,\"\n0.2,3.5,\n0.3,4.5,\"\n", "!t.csv:2: a quote"},
        {"t,stress,note\n0.1,2.5,\"bad grip\n0.2,3.5,rod of 5\"\n", "!t.csv:2: a quote"},
        {"who,lot,t,stress,n\nJK,A,0.1,0.5,1\n\",\",0.2,0.6,1\n", "!t.csv:3: a quote"},
        {"t,stress,note\n0.1,2.5,\"slipped,\nthen held, twice, 3 times\"\n0.2,3.5,\n", "2.5 3.5"},
        {"note,t,stress\n\"two\nlines\",0.1,2.5\n", "2.5"},
    };
    assert_files(cases, imported(TENSILE, text, NULL));
}

TEST(a_comma_in_a_header_parts_no_numbers) {
    static file_case cases[] = {
        {"Wind, m/s\n0,9\n0,8\n0,95\n0,4\n", "0 0.25 0.75 0"},
        {"Wind,m/s\n0,9\n0,8\n1\n0,4\n", "0 0.25 0.75 0"},
        {"Wind, m/s\n0.9\n0.8\n0.95\n0.4\n", "0 0.25 0.75 0"},
        {"Wind, m/s;Temp, °C\n0,9;20,5\n0,8;20,5\n0,95;21,5\n0,4;22,5\n", "0 0.25 0.75 0"},
        {"Wind, km/h\n0.9\n0.8\n", "!is in km/h"},
        {"Wind, mean\n0,9\n0,8\n0,95\n0,4\n", "!ambiguous"},
        {"Time,Wind, m/s\n09:00,0,9\n09:10,0,8\n", "!'Wind, m/s' is ambiguous"},
        {"Time,Wind, km/h,Gust, km/h\n09:00,0.9,1.2\n", "!'Wind, km/h' is ambiguous"},
        {"Wind,RH\n0,90\n1,80\n", "0.5 0 0.5 0"},
    };
    assert_files(cases,
                 weighed("name: wind, values: [0, 0.5, 1, 1.5], unit: m/s, samples: t.csv", text));
}

TEST(a_decimal_comma_may_break_a_column_of_numbers) {
    static file_case cases[] = {
        {"t,stress,run\n0.1,21.4,1\n0.2,20.9,2\n0.3,22,6\n", "!22,6 is ambiguous"},
        {"t,stress,run\n0.1,21.4,1\n0.2,22,65\n0.3,20.9,3\n0.4,21.1,4\n", "!22,65 is ambiguous"},
        {"t,stress,lot\n0.1,21.4,7\n0.2,22,6,\n", "!22,6 is ambiguous"},
        {"t,stress,width\n0.1,21.4,2.05\n0.2,20.9,2.11\n0.3,22,6\n", "!22,6 is ambiguous"},
        {"t,stress,run\n0.1,21.4,1\n0.2,20.9,2\n0.3,22,3\n", "21.4 20.9 22"},
        {"t,stress,run\n0.1,21.4,3\n0.2,20.9,1\n0.3,22,2\n", "21.4 20.9 22"},
        {"t,stress,width\n0.1,21.4,2.05\n0.2,20.9,2.11\n0.3,22,2\n", "21.4 20.9 22"},
        {"t,stress,lot\n0.1,21.4,7,\n0.2,22,6,\n", "21.4 22"},
    };
    assert_files(cases, imported(TENSILE, text, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_decimal_comma_between_commas_is_refused),
        cmocka_unit_test(so_it_is_in_a_paste),
        cmocka_unit_test(so_it_is_in_a_stream),
        cmocka_unit_test(a_stream_or_a_paste_records_no_summary),
        cmocka_unit_test(ditto_marks_swallow_no_rows),
        cmocka_unit_test(a_comma_in_a_header_parts_no_numbers),
        cmocka_unit_test(a_decimal_comma_may_break_a_column_of_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
