#include "base/number.h"

#include "base/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 400 }; /* the largest double, as printf's %f writes it, fits */

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static size_t count_digits(const char *text) {
    size_t count = 0;
    while (is_digit(text[count]))
        count++;
    return count;
}

/* Word processors turn a hyphen into a minus sign or an en dash. */
static size_t sign_length(const char *text) {
    if (*text == '-' || *text == '+')
        return 1;
    return *text == '\xE2' && (!strncmp(text, "\u2212", 3) || !strncmp(text, "\u2013", 3)) ? 3 : 0;
}

/* The mark that text starts with, or 0. Spaces and apostrophes all count as a space. */
static char mark_at(const char *text, size_t *length) {
    uint32_t c = (unsigned char)*text;
    *length = c < 0x80 ? 1 : lse_utf8_decode(text, 4, &c);
    if (c == '.' || c == ',')
        return *text;
    bool space = c == ' ' || c == '\'' || c == 0xA0 || c == 0x2009 || c == 0x202F || c == 0x2019;
    return *length && space ? ' ' : '\0';
}

bool lse_starts_like_number(const char *text) {
    text += strspn(text, "<>=~ ");
    text += sign_length(text);
    return is_digit(text[*text == '.' || *text == ',']);
}

const char *lse_after_number(const char *text) {
    const char *digits = text + sign_length(text);
    if (!is_digit(digits[*digits == '.']))
        return text;
    digits += strspn(digits, "0123456789.,");
    if ((*digits == 'e' || *digits == 'E') && is_digit(digits[1 + sign_length(digits + 1)]))
        digits += 1 + sign_length(digits + 1);
    return digits + count_digits(digits);
}

bool lse_could_be_decimals(const char *a, const char *b) {
    a += sign_length(a);
    return *a && !a[count_digits(a)] && *b && !b[count_digits(b)];
}

bool lse_resembles_number(const char *text) {
    size_t digits = 0, letters = 0;
    for (const char *at = text; *at; at++) {
        digits += is_digit(*at);
        letters += (*at | 32) >= 'a' && (*at | 32) <= 'z';
    }
    return lse_starts_like_number(text) || lse_word_means_missing(text) ||
           (digits && digits >= letters) || !text[strspn(text, "-.")];
}

bool lse_number_spelling(const char *text, lse_spelling *spelling) {
    *spelling = (lse_spelling){0};
    text += sign_length(text);
    size_t digits = count_digits(text), groups = 0, length = 0;
    bool may_group = digits >= 1 && digits <= 3 && *text != '0';
    text += digits;
    char mark = mark_at(text, &length), first = mark;
    while (may_group && mark && mark == first && count_digits(text + length) == 3) {
        groups++;
        text += length + 3;
        mark = mark_at(text, &length);
    }
    if (groups)
        spelling->grouping = first;
    if (mark) {
        if (mark == ' ' || mark == spelling->grouping)
            return false;
        size_t decimals = count_digits(++text);
        if (decimals == 0 && mark == ',')
            return false;
        spelling->decimal = mark;
        digits += decimals;
        text += decimals;
    }
    bool exponent = *text == 'e' || *text == 'E';
    if (exponent) {
        text += 1 + sign_length(text + 1);
        if (!is_digit(*text))
            return false;
        text += count_digits(text);
    }
    if (groups == 1 && !mark && first != ' ')
        *spelling = exponent ? (lse_spelling){.decimal = first} : (lse_spelling){.doubtful = first};
    return digits > 0 && !*text;
}

/* Respells a number in place, the way strtod reads it. */
static void make_plain(char *text, char decimal) {
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in == decimal)
            *out++ = '.';
        else if (is_digit(*in) || *in == 'e' || *in == 'E')
            *out++ = *in;
        else if (*in != '+' && sign_length(in))
            *out++ = '-';
    }
    *out = '\0';
}

static bool refuse_doubtful(char *number, char mark, lse_error *error) {
    char written[LSE_NUMBER_SIZE];
    snprintf(written, sizeof written, "%s", number);
    make_plain(number, '\0');
    return LSE_FAIL(error, LSE_BAD_INPUT,
                    "'%s' is ambiguous: the %s may mark decimals or thousands; write %s0 or %s",
                    written, mark == ',' ? "comma" : "point", written, number);
}

bool lse_number_read(const char *text, lse_marks marks, double *value, lse_error *error) {
    size_t length = strlen(text);
    text = lse_trim(text, &length);
    if (length == 0)
        return LSE_FAIL(error, LSE_BAD_INPUT, "a number is missing");
    if (length > LONGEST_NUMBER)
        return LSE_FAIL(error, LSE_BAD_INPUT, "'%.20s...' is too long for a number", text);
    char number[LONGEST_NUMBER + 1];
    memcpy(number, text, length);
    number[length] = '\0';
    lse_spelling spelling;
    if (!lse_number_spelling(number, &spelling))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "'%.60s' is not a number; write digits alone, such as 12.5 or 3e-4",
                        number);
    if (spelling.doubtful) {
        lse_mark mark = spelling.doubtful == '.' ? marks.point : marks.comma;
        if (mark == LSE_MARK_UNKNOWN)
            return refuse_doubtful(number, spelling.doubtful, error);
        if (mark == LSE_MARK_DECIMAL)
            spelling.decimal = spelling.doubtful;
    }
    make_plain(number, spelling.decimal);
    char *end = NULL;
    double read = strtod(number, &end);
    if (*end)
        return LSE_FAIL(error, LSE_FAILED, "numbers can be read only with LC_NUMERIC set to C");
    bool vanished = read == 0 && strcspn(number, "123456789") < strcspn(number, "eE");
    if (!isfinite(read) || vanished)
        return LSE_FAIL(error, LSE_BAD_INPUT, "'%.*s' is too %s a number to compute with",
                        (int)length, text, vanished ? "small" : "large");
    *value = read == 0 ? 0 : read;
    return true;
}

bool lse_number_parse(const char *text, double *value, lse_error *error) {
    size_t length = strlen(text);
    const char *start = lse_trim(text, &length);
    lse_marks typed = {.point = LSE_MARK_DECIMAL, .comma = LSE_MARK_UNKNOWN};
    double read = 0;
    if (!lse_number_read(text, typed, &read, error))
        return false;
    /* Only a table's separators show that 12 345 is one number. */
    if (memchr(start, ' ', length))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "'%.60s' may be one number or several; write it without spaces", start);
    *value = read;
    return true;
}

bool lse_same_figure(const char *a, const char *b) {
    double first = NAN, second = NAN;
    return lse_number_parse(a, &first, NULL) && lse_number_parse(b, &second, NULL) &&
           first == second;
}

const char *lse_uncensored(const char *text) {
    return *text == '<' || *text == '>' ? text + strspn(text, "<>= ") : text;
}

/* Copies what stands before a closing percent sign, if there is one. */
static bool strip_percent(const char *text, char number[LONGEST_NUMBER]) {
    size_t length = strlen(text);
    text = lse_trim(text, &length);
    if (length < 2 || length > LONGEST_NUMBER || text[length - 1] != '%')
        return false;
    snprintf(number, length, "%s", text);
    return true;
}

/* Dividing would miss the nearest double: 99.9 / 100 is not 0.999. */
static bool from_percent(double *value) {
    char shortest[LSE_NUMBER_SIZE], shifted[LSE_NUMBER_SIZE + sizeof "e-2"];
    snprintf(shifted, sizeof shifted, "%se-2", lse_number_format(*value, shortest));
    *value = strchr(shortest, 'e') ? *value / 100 : strtod(shifted, NULL);
    return true;
}

bool lse_is_percentage(const char *text) {
    char number[LONGEST_NUMBER];

    return strip_percent(text, number) &&
           lse_number_read(number, LSE_DECIMAL_MARKS, &(double){0}, NULL);
}

bool lse_percent_read(const char *text, lse_marks marks, double *value, lse_error *error) {
    char number[LONGEST_NUMBER];
    return lse_number_read(strip_percent(text, number) ? number : text, marks, value, error);
}

bool lse_share_read(const char *text, lse_marks marks, double *value, lse_error *error) {
    return lse_percent_read(text, marks, value, error) &&
           (!lse_is_percentage(text) || from_percent(value));
}

bool lse_share_parse(const char *text, double *value, lse_error *error) {
    char number[LONGEST_NUMBER];
    return strip_percent(text, number)
               ? lse_number_parse(number, value, error) && from_percent(value)
               : lse_number_parse(text, value, error);
}

const char *lse_number_format(double value, char buffer[LSE_NUMBER_SIZE]) {
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(buffer, LSE_NUMBER_SIZE, "%.*g", digits, value == 0 ? 0 : value);
        if (strtod(buffer, NULL) == value)
            break;
    }
    return buffer;
}

const char *lse_count_format(size_t count, char buffer[LSE_NUMBER_SIZE]) {
    char digits[LSE_NUMBER_SIZE], *out = buffer;
    int length = snprintf(digits, sizeof digits, "%zu", count);
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    *out = '\0';
    return buffer;
}
