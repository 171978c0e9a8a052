#include "support/support.h"

#include "base/words.h"
#include "numeric/random.h"

TEST(numbers_are_read_as_people_type_them) {
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"22.6", 22.6},
        {" 22,6\t", 22.6},
        {"-.5", -0.5},
        {"+3", 3},
        {"5.", 5},
        {"1.234", 1.234},
        {"0,123", 0.123},
        {"1234,567", 1234.567},
        {"1,2340", 1.234},
        {"1,234e3", 1234},
        {"2.5E-3", 0.0025},
        {"\u22124,5", -4.5},
        {"1e\u22122", 0.01},
        {"1,234.5", 1234.5},
        {"1.234,5", 1234.5},
        {"1,234,567", 1234567},
        {"1\u00A0234,5", 1234.5},
        {"1'234", 1234},
        {"\u00A07\u00A0", 7},
        {"0e999", 0},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        double value = NAN;
        lse_error error;
        assert_ok(lse_number_parse(cases[i].text, &value, &error), error);
        assert_near(value, cases[i].value, 0);
    }
}

TEST(what_is_not_one_clear_number_is_refused_with_its_cause) {
    static const char *const cases[][2] = {
        {"nan", "not a number"},
        {"inf", "not a number"},
        {"0x10", "not a number"},
        {"12abc", "not a number"},
        {"1e", "not a number"},
        {".", "not a number"},
        {"5,", "not a number"},
        {"1,2,3", "not a number"},
        {"1.2.3", "not a number"},
        {"--1", "not a number"},
        {"1,234,5", "not a number"},
        {"1e999", "too large"},
        {"1e-999", "too small"},
        {"1,234", "write 1,2340 or 1234"},
        {"-100,000", "ambiguous"},
        {"12 345", "one number or several"},
        {" ", "missing"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        double value = 7;
        lse_error error;
        assert_false(lse_number_parse(cases[i][0], &value, &error));
        assert_int_equal(error.code, LSE_BAD_INPUT);
        assert_contains(error.message, cases[i][1]);
        assert_near(value, 7, 0);
    }
}

TEST(formatted_numbers_are_short_and_read_back_exactly) {
    char text[LSE_NUMBER_SIZE];
    assert_string_equal(lse_number_format(0.1, text), "0.1");
    assert_string_equal(lse_number_format(-0.0, text), "0");
    assert_string_equal(lse_number_format(0.1 + 0.2, text), "0.30000000000000004");
    lse_random random = lse_random_new(1, 0);
    for (int i = 0; i < 5000; i++) {
        double value =
            lse_random_normal(&random) * pow(10, 600 * lse_random_uniform(&random) - 300);
        double back = NAN;
        assert_true(lse_number_parse(lse_number_format(value, text), &back, NULL));
        assert_near(back, value, 0);
    }
}

TEST(printable_text_holds_nothing_that_a_terminal_obeys) {
    char shown[32];
    assert_string_equal(lse_printable("a\033[2Jb\n°", shown, sizeof shown), "a?[2Jb °");
    assert_string_equal(
        lse_printable("\xC2\x9B|\xE2\x80\x8F|\xFF|\xC0\xAF|\xED\xA0\x80", shown, sizeof shown),
        "?|?|?|??|???");
    assert_string_equal(lse_printable("a°°", shown, 5), "a°");
}

static const char *as_csv(const char *text) {
    char buffer[64] = "";
    FILE *out = fmemopen(buffer, sizeof buffer, "w");
    assert_non_null(out);
    lse_csv_write_text(out, text);
    fclose(out);
    return text_format("%s", buffer);
}

TEST(exported_text_is_quoted_and_never_a_formula) {
    assert_string_equal(as_csv("silane"), "silane");
    assert_string_equal(as_csv("a;\"b\""), "\"a;\"\"b\"\"\"");
    assert_string_equal(as_csv("=SUM(A1,B1)"), "\"'=SUM(A1,B1)\"");
    static const char *const texts[] = {"=1+1", "+ve", "-OH", "@home", "'=x", "'tis"};
    for (size_t i = 0; i < COUNT(texts); i++) {
        assert_true(as_csv(texts[i])[0] == '\'');
        assert_string_equal(lse_csv_unguard(as_csv(texts[i])), texts[i]);
    }
}

TEST(words_match_in_any_letter_case_and_names_with_any_joint) {
    assert_true(lse_word_same("ÄTZUNG Δ Жир", "ätzung δ жир"));
    assert_true(lse_word_same("ȚEAVĂ Ґ NHIỆT \u00B5 ΟΣ", "țeavă ґ nhiệt \u03BC ος"));
    assert_false(lse_word_same("cure_temp", "cure temp"));
    assert_true(lse_name_same("Cure Temp", "cure_temp"));
    assert_false(lse_name_same("cure", "cure_temp"));
    assert_true(lse_word_hash("Cure-Temp") == lse_word_hash("cure_temp"));
}

TEST(a_share_is_a_number_or_a_percentage) {
    static const struct {
        const char *text;
        double value;
    } cases[] = {{"0.9", 0.9},     {"90%", 0.9},      {" 90 % ", 0.9}, {"90\u00A0%", 0.9},
                 {"99.9%", 0.999}, {"12,5 %", 0.125}, {"90", 90}};
    double value = NAN;
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_true(lse_share_parse(cases[i].text, &value, NULL));
        assert_near(value, cases[i].value, 0);
    }
    static const char *const bad[] = {"%", "90%%", "%90", "most%", "1,234%", ""};
    for (size_t i = 0; i < COUNT(bad); i++)
        assert_false(lse_share_parse(bad[i], &value, NULL));
}

TEST(a_list_is_cut_at_a_characters_end) {
    char text[8] = "";
    assert_true(lse_list_add(text, sizeof text, ", ", "%s", "ab"));
    assert_false(lse_list_add(text, sizeof text, ", ", "%s", "éé"));
    assert_string_equal(text, "ab, é");
    assert_false(lse_list_add(text, sizeof text, "→", "x"));
    assert_string_equal(text, "ab, é");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_is_cut_at_a_characters_end),
        cmocka_unit_test(numbers_are_read_as_people_type_them),
        cmocka_unit_test(what_is_not_one_clear_number_is_refused_with_its_cause),
        cmocka_unit_test(formatted_numbers_are_short_and_read_back_exactly),
        cmocka_unit_test(printable_text_holds_nothing_that_a_terminal_obeys),
        cmocka_unit_test(exported_text_is_quoted_and_never_a_formula),
        cmocka_unit_test(words_match_in_any_letter_case_and_names_with_any_joint),
        cmocka_unit_test(a_share_is_a_number_or_a_percentage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
