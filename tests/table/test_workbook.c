/* Workbooks in the ways that programs write and people lay them out. All readings are simulated. */
#include "table/files.h"
#include "table/packed.h"

#include "base/number.h"

#define ONE_SHEET "<workbook><sheets><sheet name='Runs' r:id='a'/></sheets></workbook>"

/* Styles from 1: percent, date, date and time, elapsed, a unit, a literal percent sign, minutes. */
static const char styles[] =
    "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='[$-407]dd\\.mm\\.yy\\ hh:mm;@'/>"
    "<numFmt numFmtId='165' formatCode='[Red]0.0\" psi\"'/><numFmt numFmtId='166' "
    "formatCode='0\\%'/></numFmts><cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf/>"
    "<xf numFmtId='10'/><xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='46'/>"
    "<xf numFmtId='165'/><xf numFmtId='166'/><xf numFmtId='47'/></cellXfs>"
    "<dxfs><dxf><numFmt numFmtId='0' formatCode='0%'/></dxf></dxfs></styleSheet>";

/* One of 22.6, 0.3@1 with a style, text, 'text, or the XML that follows "<c r=...". */
static const char *cell_xml(const char *place, const char *text) {
    const char *style = strchr(text, '@');
    if (*text == '>' || *text == ' ')
        return text_format("<c r='%s'%s</c>", place, text);
    if (style || lse_is_number(text))
        return text_format("<c r='%s' s='%s'><v>%.*s</v></c>", place, style ? style + 1 : "0",
                           (int)strcspn(text, "@"), text);
    return text_format("<c r='%s' t='inlineStr'><is><t>%s</t></is></c>", place,
                       text + (*text == '\''));
}

/* Rows end in a newline and cells in a semicolon. After the last row come merged ranges. */
static const char *sheet_xml(const char *text) {
    const char *xml = "<worksheet><sheetData>";
    for (int row = 1; strchr(text, '\n'); row++) {
        xml = text_format("%s<row r='%d' hidden='%d'>", xml, row, *text == '~');
        text += *text == '~';
        for (char column = 'A', end = 0; end != '\n'; column++, end = *text++) {
            int length = (int)strcspn(text, ";\n");
            if (length)
                xml = text_format(
                    "%s%s", xml,
                    cell_xml(text_format("%c%d", column, row), text_format("%.*s", length, text)));
            text += length;
        }
        xml = text_format("%s</row>", xml);
    }
    xml = text_format("%s</sheetData>", xml);
    for (int length; (length = (int)strcspn(text, " ")); text += length + (text[length] == ' '))
        xml = text_format("%s<mergeCell ref='%.*s'/>", xml, length, text);
    return text_format("%s</worksheet>", xml);
}

static const char *save(const char *folder, const char *bytes, size_t length) {
    const char *path = text_format("%s/t.xlsx", folder);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    fclose(file);
    return path;
}

static const char *save_parts(const char *folder, const char *const part[PARTS]) {
    size_t length = 0;
    char *bytes = pack_workbook(part, &length);
    const char *path = save(folder, bytes, length);
    free(bytes);
    return path;
}

static const char *save_sheet(const char *book, const char *text) {
    return save_parts(scratch_folder(), (const char *[PARTS]){book, styles, NULL, sheet_xml(text)});
}

/* Each row's setting and reading, and what the user hears. */
static const char *told(const char *yaml, const char *path, const char *sheet) {
    lse_study *study = study_in(".", yaml);
    lse_error error;
    lse_rows *rows = lse_rows_read(study, path, &(lse_import_options){.sheet = sheet}, &error);
    const char *seen = rows ? described(study, rows) : readings(NULL, &error);
    lse_rows_free(rows);
    lse_study_free(study);
    return seen;
}

#define HEAD "temp;primer;rh;strength\n"
#define BOTH "150 0 20 21.4; 160 1 80 22.6"

TEST(a_sheet_is_read_as_its_text_would_be) {
    static file_case cases[] = {
        {HEAD "150;none;20;21.4\n160;silane;80;22.599999999999998\n", BOTH},
        {"\n;;Cure trial\n\n;;temp;primer;rh;strength\n;;°C;;%;MPa\n;;150;none;20;21.4\n\n"
         ";;160;silane;80;22.6\nC2:F2",
         BOTH},
        {HEAD "'150;none;'20;'21,4\n160;silane ;80;'22.6\n", BOTH},
        {HEAD "150;none;20;1.234\n160;silane;80;'22,6\n", "150 0 20 1.234; 160 1 80 22.6"},
        {"temp;primer;rh;strength_x000D__x000A_(MPa);note\n150;none;20;21.4;a|b \"c\n"
         "160;silane;80;22.6;\"\n",
         BOTH},
        {"id;" HEAD "1;150;none;20;21.4\n2;160;silane;80;22.6\nMean;;;;><f>x</f><v>22</v>\n",
         BOTH " | skipped 1 row that is not data: line 4 (Mean)"},
        {HEAD "150;none;20;21.4\n~160;silane;80;22.6\n",
         BOTH " | hidden rows are read too, and it has 1"},
        {"temp;primer;rh;strength;ratio\n150;none;20;21.4; t='e'><v>#REF!</v>\n"
         "160;silane;80; t='str'><f>x</f><v></v>;><f>x</f>\n",
         "150 0 20 21.4; 160 1 80 nan"},
        {HEAD "150;none;20;5@5\n", "!is in psi"},
        {"temp;primer;rh;strength (MPa)\n150;none;20;5@5\n", "!is in psi"},
        {HEAD "150;none;20;46082@2\n", "!t.xlsx:2: column strength: '2026-03-01' is not a number"},
        {HEAD "\n150;none;20; t='e'><f>1/0</f><v>#DIV/0!</v>\n",
         "!t.xlsx:3: column strength: '#DIV/0!' is not a number but a spreadsheet's error"},
        {HEAD "150;none;20;><f>A2*2</f><v/>\n", "!a formula without its value"},
        {"", "!t.xlsx is empty"},
    };
    assert_files(cases, told(CURE, save_sheet(ONE_SHEET, text), NULL));
}

TEST(a_formulas_stand_in_of_zero_is_no_reading) {
    const char *sheet = HEAD "150;none;20;><f>A2*2</f><v>0</v>\n";
    const char *book = "<w><sheet name='A' id='a'/><calcPr fullCalcOnLoad='1'/></w>";
    assert_contains(told(CURE, save_sheet(book, sheet), NULL), "a formula without its value");
    assert_string_equal(told(CURE, save_sheet(ONE_SHEET, sheet), NULL), "150 0 20 0");
}

TEST(a_percentage_needs_that_unit) {
    static file_case cases[] = {
        {HEAD "150;none;0.2@1;21.4\n160;silane;0.8@1;22.6\n", BOTH},
        {HEAD "150;none;20@6;21.4\n160;silane;0.8@1;22.6\n", BOTH},
        {HEAD "150;none;0.2@1;21.4\n160;silane;0.8;22.6\n", "!may be 30% or 0.3%"},
        {HEAD "150;none;20;0.5@1\n", "!column strength is in %"},
    };
    assert_files(cases, told(CURE, save_sheet(ONE_SHEET, text), NULL));
    assert_contains(told(DESIGN GOAL, save_sheet(ONE_SHEET, "x;f\n1;0.95@1\n"), NULL),
                    "give it the unit \"%\"");
}

TEST(a_merged_setting_holds_for_its_rows_but_a_reading_counts_once) {
    static file_case cases[] = {
        {HEAD "150;none;20;21.4\n;;80;22.6\nA2:A3 B2:B3", "150 0 20 21.4; 150 0 80 22.6"},
        {HEAD "150;none;20;21.4\n150;none;80\nD2:D3", "150 0 20 21.4; 150 0 80 nan"},
        {HEAD "150;none;20;21.4\n\nA2:A3 B2:B3 C2:C3 D2:D3", "150 0 20 21.4"},
        {"temp;Surface;;strength\n;primer;rh\n150;none;20;21.4\nA1:A2 B1:C1 D1:D2",
         "150 0 20 21.4"},
        {HEAD "°C;;%;MPa\n150;none;20;21.4\nB1:B2", "150 0 20 21.4"},
    };
    assert_files(cases, told(CURE, save_sheet(ONE_SHEET, text), NULL));
}

static const char *only_field(const char *book, const char *cell) {
    lse_error error;
    lse_table *table =
        lse_table_read(save_sheet(book, text_format("x;when\n1;%s\n", cell)), NULL, &error);
    assert_ok(table, error);
    const char *field = text_format("%s", lse_table_text(table, 0, 1));
    lse_table_free(table);
    return field;
}

TEST(dates_and_times_are_written_out) {
    static file_case cases[] = {
        {"46082@2", "2026-03-01"},
        {"46082.75@2", "2026-03-01 18:00:00"},
        {"46082.586909722224@3", "2026-03-01 14:05:09"},
        {"46082.99999999999@3", "2026-03-02 00:00:00"},
        {"0.5@3", "12:00:00"},
        {"1.5@4", "36:00:00"},
        {"0.00071180555@7", "00:01:01.500"},
        {" t='d'><v>2026-03-01T14:05:09</v>", "2026-03-01T14:05:09"},
        {" t='b'><v>1</v>", "TRUE"},
        {"46082", "46082"},
    };
    assert_files(cases, only_field(ONE_SHEET, text));
    assert_string_equal(
        only_field("<w><workbookPr date1904='true'/><sheet name='A' id='a'/></w>", "44620@2"),
        "2026-03-01");
}

TEST(strings_may_be_shared_rich_and_prefixed_and_cells_unnumbered) {
    const char *part[PARTS] = {
        "<x:workbook xmlns:x='http://purl.oclc.org/ooxml/spreadsheetml/main'><x:sheet name='A' "
        "r:id='a'/></x:workbook>",
        styles,
        "<sst><si><t>x</t></si><si/><si>\n<r><rPr><b/></rPr><t>f</t></r>\n<r><t> (m&#178;)</t></r>"
        "<rPh><t>efu</t></rPh></si></sst>",
        "<x:worksheet><x:row><x:c t='s'><x:v>0</x:v></x:c><x:c t='s'><x:v>1</x:v></x:c><x:c "
        "t='s'><x:v>2</x:v></x:c></x:row><x:row><x:c><x:v>1</x:v></x:c><x:c/><x:c><x:v>2.5E-3</x:v>"
        "</x:c></x:row></x:worksheet>"};
    assert_string_equal(told(DESIGN "response: {name: f, unit: m², goal: maximize}\n",
                             save_parts(scratch_folder(), part), NULL),
                        "1 0.0025");
}

static const char *three_sheets(const char *folder, const char *state, const char *first) {
    const char *book = text_format("<w><sheet name='One' id='a' state='%s'/><sheet name='Two' "
                                   "id='b'/><sheet name='Field' id='c'/></w>",
                                   state);
    return save_parts(folder,
                      (const char *[PARTS]){book, styles, NULL, sheet_xml(first),
                                            sheet_xml("x;f\n0;2\n0.5;3\n1;4\n"),
                                            sheet_xml("rh;share\n0.2@1;0.75@1\n0.8@1;0.25@1\n")});
}

TEST(the_sheet_is_the_first_visible_one_with_the_table) {
    static file_case cases[] = {
        {"", "0 2; 0.5 3; 1 4"},
        {"Report\nOrder;4711\nRevision;2\n", "0 2; 0.5 3; 1 4"},
        {"x;f\n", "0 2; 0.5 3; 1 4"},
        {"x;f\n1;9\n", "1 9 | only the sheet 'One' is read, not 'Two'; name another with "
                       "--sheet-name, or with sheet: in a study"},
        {"x;f\n1;9\n0;oops\n", "!t.xlsx[One]:3: column f"},
    };
    assert_files(cases, told(DESIGN GOAL, three_sheets(scratch_folder(), "visible", text), NULL));
    const char *path = three_sheets(scratch_folder(), "veryHidden", "x;f\n1;9\n");
    assert_string_equal(told(DESIGN GOAL, path, NULL), cases[0][1]);
    assert_string_equal(told(DESIGN GOAL, path, "one"), "1 9");
    assert_contains(told(DESIGN GOAL, path, "Feild"), "no sheet 'Feild'; did you mean 'Field'?");
    assert_contains(told(DESIGN GOAL, write_file(scratch_folder(), "t.csv", "x,f\n"), "One"),
                    "is no .xlsx workbook");
    lse_table *table =
        lse_table_read(three_sheets(scratch_folder(), "visible", cases[1][0]), NULL, NULL);
    assert_string_equal(lse_table_sheet(table), "Two");
    lse_table_free(table);
}

TEST(a_studys_entries_name_their_sheets) {
    const char *folder = scratch_folder();
    three_sheets(folder, "visible", "load\n1\n2\n2\n2\n");
    lse_study *study =
        study_in(folder, "design: [{table: t.xlsx, sheet: Two, columns: [x]}]\nenvironment:\n"
                         "- {table: t.xlsx, sheet: Field, columns: [rh], weight: share}\n"
                         "- {name: load, values: [1, 2], samples: t.xlsx}\n" SPECIFICATION);
    assert_int_equal(study->designs, 3);
    assert_string_equal(study->factor[1].unit, "%");
    assert_near(study->factor[1].values[1], 80, 0);
    assert_near(study->weights[1], 0.75 * 0.75, 1e-15);
    assert_null(study->warning);
    lse_study_free(study);
}

TEST(files_that_programs_saved_are_read) {
    assert_string_equal(told(GOAL_STUDY("{name: temp, values: [20, 40]}", "name: yield"),
                             "tests/table/workbooks/runs.xlsx", NULL),
                        "20 12; 40 31");
    assert_string_equal(told(CURE, "tests/table/workbooks/libreoffice.xlsx", NULL),
                        "150 0 20 21.4; 150 1 80 22.6; 170 1 20 24.05 | skipped 1 row that is not "
                        "data: line 9 (Mean)");
}

TEST(other_kinds_of_file_are_named) {
    static const char old[] = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1 W\0o\0r\0k\0b\0o\0o\0k";
    static const char locked[] =
        "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1 E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e";
    const char *folder = scratch_folder();
    assert_contains(told(CURE, save(folder, old, sizeof old), NULL), "old .xls format");
    assert_contains(told(CURE, save(folder, locked, sizeof locked), NULL), "encrypted");
    assert_contains(told(CURE, save(folder, "PK\3\4 cut short", 14), NULL), "damaged workbook");
    static file_case cases[] = {
        {"<w><row>", "!damaged workbook"},
        {"<!DOCTYPE w [<!ENTITY a 'b'>]><w/>", "!DOCTYPE"},
        {"<w><row><c t='s'><v>7</v></c></row></w>", "!text is missing"},
        {"<w><row><c r='B1'><v>7</v></c><c r='A1'><v>7</v></c></row></w>", "!out of place"},
    };
    assert_files(
        cases,
        told(CURE, save_parts(folder, (const char *[PARTS]){ONE_SHEET, styles, NULL, text}), NULL));
    lse_study *study = study_in(".", CURE);
    lse_error error;
    assert_null(lse_log_open(study, "tests/table/workbooks/runs.xlsx", &error));
    assert_contains(error.message, "a log is CSV");
    lse_study_free(study);
}

TEST(what_is_unpacked_counts_against_the_limit) {
    size_t length = 0;
    char *bytes = pack_workbook((const char *[PARTS]){ONE_SHEET, styles, NULL, "<w/>"}, &length);
    /* The sheet is the last part in the archive's directory, which has its size at 24. */
    char *entry = NULL;
    for (char *at = bytes; (at = memmem(at, length - (size_t)(at - bytes), "PK\1\2", 4)); at++)
        entry = at;
    assert_non_null(entry);
    entry[24 + 3] = 0x40;
    assert_contains(told(CURE, save(scratch_folder(), bytes, length), NULL),
                    "too large once unpacked");
    free(bytes);
    /* One stray cell in the last column widens every row. */
    char *sheet = NULL;
    FILE *out = open_memstream(&sheet, &length);
    fputs("<w><row><c r='XFD1'><v>1</v></c></row>", out);
    for (int i = 0; i < 17000; i++)
        fputs("<row><c><v>1</v></c></row>", out);
    fputs("</w>", out);
    fclose(out);
    const char *part[PARTS] = {ONE_SHEET, styles, NULL, sheet};
    assert_contains(told(CURE, save_parts(scratch_folder(), part), NULL),
                    "too large once unpacked");
    free(sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_is_read_as_its_text_would_be),
        cmocka_unit_test(a_formulas_stand_in_of_zero_is_no_reading),
        cmocka_unit_test(a_percentage_needs_that_unit),
        cmocka_unit_test(a_merged_setting_holds_for_its_rows_but_a_reading_counts_once),
        cmocka_unit_test(dates_and_times_are_written_out),
        cmocka_unit_test(strings_may_be_shared_rich_and_prefixed_and_cells_unnumbered),
        cmocka_unit_test(the_sheet_is_the_first_visible_one_with_the_table),
        cmocka_unit_test(a_studys_entries_name_their_sheets),
        cmocka_unit_test(files_that_programs_saved_are_read),
        cmocka_unit_test(other_kinds_of_file_are_named),
        cmocka_unit_test(what_is_unpacked_counts_against_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
