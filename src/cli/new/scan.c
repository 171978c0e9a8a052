#include "cli/new/scan.h"

#include <string.h>
#include <strings.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
    return (c | 32) >= 'a' && (c | 32) <= 'z';
}

char *new_trim(char *text) {
    text += strspn(text, " ");
    for (char *end = strchr(text, '\0'); end > text && end[-1] == ' ';)
        *--end = '\0';
    return text;
}

bool new_is_among(const char *word, size_t length, const char *words) {
    return cli_word_place(word, length, words) != LSE_NONE;
}

static void pass(new_scan *scan, size_t length) {
    scan->at += length + strspn(scan->at + length, " ");
}

bool new_scan_phrase(new_scan *scan, const char *phrases) {
    for (size_t n; *phrases; phrases += n + (phrases[n] == '|')) {
        n = strcspn(phrases, "|");
        if (!strncasecmp(scan->at, phrases, n) &&
            !(is_letter(phrases[n - 1]) && is_letter(scan->at[n]))) {
            pass(scan, n);
            return true;
        }
    }
    return false;
}

static size_t sign_length(const char *text) {
    if (*text == '-' || *text == '+')
        return 1;
    return !strncmp(text, "\u2212", 3) || !strncmp(text, "\u2013", 3) ? 3 : 0;
}

bool new_starts_with_number(const char *text) {
    text += sign_length(text);
    return is_digit(text[*text == '.']);
}

/* Only its extent: lse_number_parse is the judge of what lies within. */
static size_t number_length(const char *text) {
    size_t n = sign_length(text);
    while (is_digit(text[n]) || ((text[n] == '.' || text[n] == ',') && is_digit(text[n + 1])))
        n++;
    if ((text[n] | 32) == 'e' && is_digit(text[n + 1 + sign_length(text + n + 1)]))
        for (n += 1 + sign_length(text + n + 1); is_digit(text[n]);)
            n++;
    return n;
}

static const char *without_degree(const char *unit) {
    return unit + (strncmp(unit, "°", 2) ? 0 : 2);
}

/* Letter case counts, as in mPa and MPa. A degree sign may be left out. */
static bool scan_unit(new_scan *scan) {
    const char *typed = without_degree(scan->at);
    if (!*scan->unit && scan->takes_unit && (*typed == '%' || typed != scan->at)) {
        size_t letters = *typed == '%' || (*typed && strchr("CF", *typed));
        new_append(scan->unit, "%.*s", (int)(typed + letters - scan->at), scan->at);
    }
    const char *unit = without_degree(scan->unit);
    size_t n = strlen(unit);
    if (strncmp(typed, unit, n) != 0 || (!n && (!*scan->unit || typed == scan->at)) ||
        is_letter(typed[n]))
        return false;
    new_scan rest = {.at = typed};
    pass(&rest, n);
    bool counts_levels = new_starts_with_number(rest.at) || !strncasecmp(rest.at, "step", 4);
    if (!strcmp(unit, "in") && counts_levels)
        return false; /* the word, not inches */
    scan->at = rest.at;
    return true;
}

bool new_scan_number(new_scan *scan, double *value, lse_error *error) {
    char text[NEW_TEXT_SIZE] = "";
    size_t n = new_starts_with_number(scan->at) ? number_length(scan->at) : strlen(scan->at);
    new_append(text, "%.*s", (int)n, scan->at);
    if (!lse_number_parse(text, value, error))
        return false;
    pass(scan, n);
    scan->had_unit = scan_unit(scan);
    return true;
}

bool new_scan_end(const new_scan *scan, const char *example, lse_error *error) {
    return !*scan->at ||
           LSE_FAIL(error, LSE_BAD_INPUT,
                    "'%.40s' is not understood; write numbers %s%s, as in: %s", scan->at,
                    *scan->unit ? "in " : "without a unit", scan->unit, example);
}
