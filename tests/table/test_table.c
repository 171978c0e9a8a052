#include "support/support.h"

#include "table/dialect.h"

#include <unistd.h>

static const char *const names[] = {"temp", "primer", "strength"};

static lse_table *parse(const char *text, lse_error *error) {
    lse_table_options options = {.expected = names, .expected_count = COUNT(names)};
    return lse_table_parse(text, strlen(text), "t.csv", &options, error);
}

/* The columns above that the table has, as "120 none 22.6|...", or the first error. */
static const char *read_out(const char *text) {
    static const char *const units[] = {"°C", "", "MPa"};
    lse_error error;
    lse_table *table = parse(text, &error);
    size_t column[COUNT(names)];
    bool ok = table != NULL;
    for (size_t i = 0; ok && i < COUNT(names); i++)
        ok = lse_table_find(table, names[i], units[i], &column[i], &error);
    const char *out = "";
    for (size_t row = 0; ok && row < lse_table_rows(table); row++) {
        const char *joint = row ? "|" : "";
        for (size_t i = 0; ok && i < COUNT(names); i++) {
            if (column[i] == LSE_NONE)
                continue;
            const char *field = lse_table_text(table, row, column[i]);
            double value = NAN;
            if (i != 1 && *field && (ok = lse_table_number(table, row, column[i], &value, &error)))
                field = text_format("%.10g", value);
            out = text_format("%s%s%s", out, joint, field);
            joint = " ";
        }
    }
    lse_table_free(table);
    return ok ? out : text_format("%s", error.message);
}

TEST(every_way_of_saving_gives_the_clean_result) {
    static const char *const files[] = {
        "temp,primer,strength\n120,none,22.6\n130,silane,-1234.5\n",
        "temp;primer;strength\r\n120;none;22,6\r\n130;silane;-1234,5",
        "\uFEFFtemp\tprimer\tstrength\r120\tnone\t22,6\r130\tsilane\t\u22121.234,5\r",
        "sep=|\ntemp|primer|strength\n120|none|22.6\n130|silane|-1 234.5\n",
        "\"temp\",\"primer\",\"strength\"\n\"120\",\"none\",\"22,6\"\n130,silane,\"-1234,5\"\n",
        "Run 7; oven B\nSerial,180849\n\ntemp,primer,strength\n120,none,22.6\n130,silane,-1234.5\n",
        "Strength,,\ntemp,25,\n,,\ntemp,primer,strength\n120,none,22.6\n130,silane,-1234.5\n",
        "temp; primer; strength\ndegC; ; N/mm2\n120; none; 22,6\n130; silane; -1234,5\n",
        "temp,primer,strength\n[°C],[-],[MPa]\n120,none,22.6\n130,silane,-1234.5\n",
        "\"Run 5\" at noon\nChannel,1,2\ntemp,primer,strength\n120,none,22.6\n130,silane,-1234.5\n",
        "# temp,primer,strength\n120,none,22.6\n130,silane,-1234.5\n",
        "temp,primer,strength\nn/a,text,MPa\n120,none,22.6\n130,silane,-1234.5\n",
        "temp,primer,strength\n-,,-\n120,none,22.6\n130,silane,-1234.5\n",
        "TEMP [oC],Primer,STRENGTH (MPA) ch. 2\n120,none,22.6\n130,silane,-1234.5\n",
        "Temp / °C,primer,strength_MPa\n120,none,22.6\n130,silane,-1234.5\n",
        " temp , primer ,\u00A0strength\n 120 ,none\u00A0, 22.6\n \n130,silane,\"-1,234.5\"\n\n",
        ";;;;\n;temp;;primer;strength;\n;120;;none;22,6;\n;;;;\n;130;;silane;-1234,5;\n",
        "temp,primer,strength\n120,none,22.6,\n# oven changed, see notes\n130,silane,-1234.5,\n",
        "strength,note,primer,temp\n22.6,\"a\nb,\"\"c\"\"\",none,120\n-1234.5,5\" rod,silane,130",
        "temp,primer,strength,\n120,none,22.6,1\n130,silane,-1234.5,2\n",
        "temp;primer;strength\n120;none;22.6\n130;silane;-1234,5\n",
    };
    for (size_t i = 0; i < COUNT(files); i++)
        assert_string_equal(read_out(files[i]), "120 none 22.6|130 silane -1234.5");
}

TEST(no_row_is_taken_for_a_title_or_for_units) {
    assert_string_equal(read_out("temp,strength\n1,2\ntemp,strength\n3,4\n5,6\n"), "1 2|3 4|5 6");
    assert_string_equal(read_out("primer,strength\nK,\nN,3\n"), "K |N 3");
    assert_string_equal(read_out("primer,strength\nMg,\n"), "Mg ");
    assert_string_equal(read_out("primer\nnone\n5\n10\n"), "none|5|10");
    assert_contains(read_out("primer,strength\nnone,failed\nsilane,3\n"),
                    "t.csv:2: column strength");
    assert_contains(read_out("primer,strength\nnone,abc\nsilane,3\n"), "t.csv:2: column strength");
    assert_contains(read_out("1,2\n3,4\ntemp,strength\n"),
                    "t.csv:3: the header has rows of data above");
    assert_contains(read_out("temp,strength\n1,2\nstrength,temp\n3,4\n5,6\n"),
                    "t.csv:3: column temp");
    assert_string_equal(read_out("temp,strength\n°C,MPa\n"), "");
}

TEST(the_header_is_found_without_knowing_its_names) {
    static const char *const cases[][2] = {
        {"Operator,Jane\nDate,2026-01-01\nx,f\n1,2\n3,4\n", "x"},
        {"Model,A7,Serial,B9\nT,P\n1,2\n3,4\n", "T"},
        {"Run 4, oven B\ntime,temp\ns,K\n1,2\n3,4\n", "time"},
        {"base,solvent,yield\nDBU,water,\nTEA,water,1\n", "base"},
        {"wavelength,400,500\na,1,2\nb,3,4\n", "wavelength"},
        {"a;b\nw;x\ny;z\n", "a"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        lse_error error;
        lse_table *table = lse_table_parse(cases[i][0], strlen(cases[i][0]), "t.csv", NULL, &error);
        assert_ok(table, error);
        assert_string_equal(lse_table_name(table, 0), cases[i][1]);
        assert_int_equal(lse_table_rows(table), 2);
        lse_table_free(table);
    }
}

TEST(other_numbers_decide_between_decimals_and_thousands) {
    static const char *const cases[][2] = {
        {"temp;strength\n0,5;1,234\n", "0.5 1.234"},
        {"temp;strength\n7,870;100,000\n7,970;100,000\n", "7.87 100|7.97 100"},
        {"temp,strength\n\"1,000.5\",\"1,234\"\n", "1000.5 1234"},
        {"temp;strength\n1.000,5;1.234\n", "1000.5 1234"},
        {"temp,strength\n120,1.234\n130,987\n", "120 1.234|130 987"},
        {"temp;strength\n0.5;22,6\n1.826;3\n", "0.5 22.6|1.826 3"},
        {"strength\n45,2\n50,125\n", "45.2|50.125"},
        {"strength\n1.234\n987\n", "1.234|987"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_string_equal(read_out(cases[i][0]), cases[i][1]);
}

TEST(what_stays_ambiguous_is_refused_with_its_place) {
    static const char *const cases[][2] = {
        {"temp;strength\n120;1,234\n", "t.csv:2: column strength: '1,234' is ambiguous"},
        {"temp\tstrength\n1\t1,234\n2\t2,345\n3\t3,456\n", "'1,234' is ambiguous"},
        {"strength\n1,200\n1,300\n1,400\n", "'1,200' is ambiguous"},
        {"temp,strength\n0.5,\"1,234\"\n", "'1,234' is ambiguous"},
        {"temp;strength\n0,5;1.234\n", "'1.234' is ambiguous"},
        {"temp;strength\n1;987\n2;1.234\n", "t.csv:3: column strength: '1.234' is ambiguous"},
        {"temp,strength\n120,22\n130,22,6\n", "t.csv:3: this row has 3 fields"},
        {"temp,strength,\n120,22.5,\n130,22,6\n", "t.csv:3: column strength: 22,6 is ambiguous"},
        {"temp,strength,\n130,22,6,\n", "decimal comma"},
        {"temp,strength,note\n120,21,\n130,22,6,\n", "t.csv:3: column strength: 22,6 is ambiguous"},
        {"\"temp,strength\n1,2\n", "t.csv:1: a quote"},
        {"temp (K),strength\n1,2\n",
         "t.csv:1: column temp (K) is in K, but the study has temp in °C"},
        {"temp,strength\n°C,mPa\n1,2\n", "is in mPa"},
        {"temp,strength_psi\n1,2\n", "is in psi"},
        {"temp,Strength,strength\n1,2,3\n", "could both be strength"},
        {"temp,strength\r\n\r\n1,0x10\r\n", "t.csv:3: column strength: '0x10' is not a number"},
        {"temp,strength,note\n1,2,\"a\n3,4,\"b\"\n", "t.csv:2: a quote"},
        {"temp,strength\n1,\"2", "t.csv:2: a quote"},
        {"temp,strength\n1,2\n\xB0\n", "t.csv:3: this is not UTF-8 text (byte 0xB0)"},
        {"", "t.csv is empty"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_contains(read_out(cases[i][0]), cases[i][1]);
}

TEST(another_encoding_must_be_named) {
    static const char wide[] = "\xFF\xFEx\0\t\0\xB0\0\n\0"
                               "1\0\t\0"
                               "2\0";
    lse_error error;
    assert_null(lse_table_parse(wide, sizeof wide - 1, "t.csv", NULL, &error));
    assert_contains(error.message, "--encoding");
    lse_table_options options = {.encoding = "UTF-16"};
    lse_table *table = lse_table_parse(wide, sizeof wide - 1, "t.csv", &options, &error);
    assert_ok(table, error);
    assert_string_equal(lse_table_name(table, 1), "°");
    assert_string_equal(lse_table_text(table, 0, 1), "2");
    lse_table_free(table);
    assert_null(lse_table_parse(wide, sizeof wide - 2, "t.csv", &options, &error));
    assert_contains(error.message, "t.csv:2: this is not UTF-16 text");
    options.encoding = "runes";
    assert_null(lse_table_parse("x", 1, "t.csv", &options, &error));
    assert_contains(error.message, "unknown encoding 'runes'");
}

static const char *slice(const char *text, lse_byte_span span) {
    return text_format("%.*s", (int)(span.end - span.begin), text + span.begin);
}

TEST(the_dialect_and_the_place_of_each_row_are_kept) {
    const char *text = "\uFEFFTitle\r\ntemp;note\r\n°C;\r\n\r\n1,5;\"a\r\nb\"\r\n2;c";
    lse_error error;
    lse_table *table = parse(text, &error);
    assert_ok(table, error);
    lse_dialect dialect = lse_table_dialect(table);
    assert_true(dialect.bom && dialect.separator == ';' && dialect.decimal == ',');
    assert_string_equal(dialect.newline, "\r\n");
    assert_string_equal(slice(text, lse_table_header_span(table)), "temp;note");
    assert_string_equal(lse_table_unit(table, 0), "°C");
    assert_string_equal(slice(text, lse_table_row_span(table, 0)), "1,5;\"a\r\nb\"");
    assert_int_equal(lse_table_line(table, 1), 7);
    lse_table_free(table);

    char number[LSE_NUMBER_SIZE];
    assert_string_equal(lse_dialect_number(dialect, "<1.234", number), "<1,2340");
    table = lse_table_split("1,234;;x", 8, dialect, &error);
    double value = NAN;
    assert_ok(table && lse_table_number(table, 0, 0, &value, &error), error);
    assert_near(value, 1.234, 0);
    assert_int_equal(lse_table_columns(table), 3);
    lse_table_free(table);
}

TEST(tables_past_a_limit_are_refused) {
    lse_error error;
    lse_table_options options = {.max_rows = 2};
    lse_table *table = lse_table_parse("x\n1\n2\n", 6, "t.csv", &options, &error);
    assert_ok(table, error);
    lse_table_free(table);
    assert_null(lse_table_parse("x\n1\n2\n3\n", 8, "t.csv", &options, &error));
    assert_contains(error.message, "too many rows: the limit is 2");

    const char *path = write_file(scratch_folder(), "large.csv", "x\n");
    assert_true(truncate(path, LSE_MAX_TABLE_BYTES + 1) == 0);
    assert_null(lse_table_read(path, NULL, &error));
    assert_contains(error.message, "the limit for a table is 256 MiB");
    assert_int_equal(error.code, LSE_BAD_INPUT);
}

/* Its notes have line breaks, so that some lie across the pieces in which it is read. */
static const char *long_file(size_t rows, const char *end) {
    const char *path = text_format("%s/long.csv", scratch_folder());
    FILE *out = fopen(path, "w");
    assert_non_null(out);
    fputs("x (mm),note\r\n", out);
    for (size_t i = 0; i < rows; i++)
        fprintf(out, "%zu,\"%s\r\n%90s\"\r\n", i, "é\r\né\r\né\r\né", "é");
    fputs(end, out);
    assert_int_equal(fclose(out), 0);
    return path;
}

TEST(a_long_file_is_read_whole_but_not_past_its_limit) {
    enum { ROWS = 40000 };
    lse_error error;
    lse_table *table = lse_table_read(long_file(ROWS, "7,last"), NULL, &error);
    assert_ok(table, error);
    assert_int_equal(lse_table_rows(table), ROWS + 1);
    assert_string_equal(lse_table_unit(table, 0), "mm");
    for (size_t i = 0; i < ROWS; i++) {
        assert_int_equal(strtoul(lse_table_text(table, i, 0), NULL, 10), i);
        assert_string_equal(lse_table_text(table, i, 1), lse_table_text(table, 0, 1));
        assert_int_equal(lse_table_line(table, i), 2 + 5 * i);
    }
    assert_string_equal(lse_table_text(table, ROWS, 1), "last");
    lse_table_free(table);

    const char *spoilt = long_file(ROWS, "7,\xFF\n");
    assert_null(lse_table_read(spoilt, NULL, &error));
    assert_contains(error.message, "long.csv:200002: this is not UTF-8");
    assert_null(lse_table_read(spoilt, &(lse_table_options){.max_rows = 1000}, &error));
    assert_contains(error.message, "too many rows: the limit is 1,000");
}

/* Excel for Mac ends rows so, and breaks lines within a cell with a line feed. */
TEST(a_long_file_may_end_its_rows_in_carriage_returns) {
    enum { ROWS = 25000 };
    const char *path = text_format("%s/mac.csv", scratch_folder());
    FILE *out = fopen(path, "w");
    assert_non_null(out);
    fputs("\"x\n(mm)\";note\r", out);
    for (size_t i = 0; i < ROWS; i++)
        fprintf(out, "%zu,5;%90s\r", i, "é");
    assert_int_equal(fclose(out), 0);
    lse_error error;
    lse_table *table = lse_table_read(path, NULL, &error);
    double last = NAN;
    assert_ok(table && lse_table_number(table, ROWS - 1, 0, &last, &error), error);
    assert_int_equal(lse_table_rows(table), ROWS);
    assert_string_equal(lse_table_unit(table, 0), "mm");
    assert_near(last, ROWS - 0.5, 0);
    lse_table_free(table);
}

TEST(files_from_real_instruments_read_right) {
    static const struct {
        const char *file, *encoding, *name, *unit;
        size_t rows;
        double first;
    } cases[] = {
        {"ems_logger.csv", NULL, "1. temperature", "°C", 100, 23.62},
        {"hobo_logger.txt", NULL, "rh", "%", 103, 100},
        {"hobo_logger.txt", NULL, "temp", "°C", 103, 7.87},
        {"drycal_title_rows.csv", NULL, "pressure", "mbar", 29, 971},
        {"reactor_units_row.csv", NULL, "T_f", "°C", 3, 20.9},
        {"energy_ru_excel.csv", NULL, "x1", "", 768, 0.98},
        {"genesys_utf16.csv", "UTF-16", "absorbance", "", 28, 0.7373},
    };
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        size_t c = i / 2, column = LSE_NONE;
        lse_table_options options = {
            .encoding = cases[c].encoding, .expected = &cases[c].name, .expected_count = i % 2};
        lse_error error;
        lse_table *table =
            lse_table_read(data_path(text_format("messy/%s", cases[c].file)), &options, &error);
        double value = NAN;
        assert_ok(table && lse_table_find(table, cases[c].name, cases[c].unit, &column, &error),
                  error);
        assert_int_equal(lse_table_rows(table), cases[c].rows);
        assert_ok(lse_table_number(table, 0, column, &value, &error), error);
        assert_near(value, cases[c].first, 0);
        lse_table_free(table);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_gives_the_clean_result),
        cmocka_unit_test(no_row_is_taken_for_a_title_or_for_units),
        cmocka_unit_test(the_header_is_found_without_knowing_its_names),
        cmocka_unit_test(other_numbers_decide_between_decimals_and_thousands),
        cmocka_unit_test(what_stays_ambiguous_is_refused_with_its_place),
        cmocka_unit_test(another_encoding_must_be_named),
        cmocka_unit_test(the_dialect_and_the_place_of_each_row_are_kept),
        cmocka_unit_test(tables_past_a_limit_are_refused),
        cmocka_unit_test(a_long_file_is_read_whole_but_not_past_its_limit),
        cmocka_unit_test(a_long_file_may_end_its_rows_in_carriage_returns),
        cmocka_unit_test(files_from_real_instruments_read_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
