#include "base/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

size_t lse_utf8_decode(const char *text, size_t available, uint32_t *character) {
    utf8proc_int32_t c = available ? (unsigned char)*text : -1;
    utf8proc_ssize_t length =
        c < 0x80 ? 1 : utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)available, &c);
    if (c < 0)
        return 0;
    *character = (uint32_t)c;
    return (size_t)length;
}

static bool is_space(uint32_t c) {
    if (c < 0x80)
        return c == ' ' || (c >= '\t' && c <= '\r');
    return c == 0xA0 || (c >= 0x2000 && c <= 0x200B) || c == 0x202F || c == 0x3000 || c == 0xFEFF;
}

static bool is_visible_ascii(char c) {
    return c > ' ' && c <= '~';
}

const char *lse_trim(const char *text, size_t *length) {
    const char *end = text + *length;
    if (*length && is_visible_ascii(*text) && is_visible_ascii(end[-1]))
        return text;
    uint32_t c = 0;
    for (size_t step; (step = lse_utf8_decode(text, (size_t)(end - text), &c)) && is_space(c);)
        text += step;
    while (end > text) {
        const char *last = end - 1;
        while (last > text && (*last & 0xC0) == 0x80)
            last--;
        size_t step = (size_t)(end - last);
        if (lse_utf8_decode(last, step, &c) != step || !is_space(c))
            break;
        end = last;
    }
    *length = (size_t)(end - text);
    return text;
}

/* By way of the capital, which the micro sign shares with mu, and final sigma with sigma. */
static uint32_t lower_case(uint32_t c) {
    if (c < 0x80)
        return c >= 'A' && c <= 'Z' ? c + 32 : c;
    return (uint32_t)utf8proc_tolower(utf8proc_toupper((utf8proc_int32_t)c));
}

/* macOS writes é as e and an accent. Takes the marks that make one character with c. */
static uint32_t compose(uint32_t c, const char **text) {
    uint32_t mark = 0;
    for (size_t step; (unsigned char)**text >= 0xCC && (step = lse_utf8_decode(*text, 4, &mark));
         *text += step) {
        utf8proc_int32_t pair[] = {(utf8proc_int32_t)c, (utf8proc_int32_t)mark};
        if (utf8proc_normalize_utf32(pair, 2, UTF8PROC_COMPOSE | UTF8PROC_STABLE) != 1)
            break;
        c = (uint32_t)pair[0];
    }
    return c;
}

/* Takes one character, in the form in which it is compared; 0 at the end. */
static inline uint32_t take(const char **text, bool name) {
    uint32_t c = (unsigned char)**text;
    if (!c)
        return 0;
    size_t step =
        c < 0x80 ? 1 : lse_utf8_decode(*text, 4, &c); /* a NUL ends any sequence in time */
    *text += step ? step : 1;
    if ((unsigned char)**text >= 0x80)
        c = compose(c, text);
    if (c >= 0xFF01 && c <= 0xFF5E) /* ASCII at full width, from an East Asian keyboard */
        c -= 0xFF01 - '!';
    return is_space(c) || (name && (c == '_' || c == '-')) ? ' ' : lower_case(c);
}

static int compare(const char *a, const char *b, bool name) {
    for (;;) {
        uint32_t first = take(&a, name), second = take(&b, name);
        if (first != second || !first)
            return (first > second) - (first < second);
    }
}

int lse_word_compare(const char *a, const char *b) {
    return compare(a, b, false);
}

int lse_name_compare(const char *a, const char *b) {
    return compare(a, b, true);
}

const char *lse_name_skip(const char *text, const char *name) {
    while (*name)
        if (take(&text, true) != take(&name, true))
            return NULL;
    return text;
}

bool lse_word_same(const char *a, const char *b) {
    return !compare(a, b, false);
}

bool lse_name_same(const char *a, const char *b) {
    return !compare(a, b, true);
}

uint64_t lse_word_hash(const char *text) {
    uint64_t hash = 0xCBF29CE484222325u;
    while (*text)
        hash = (hash ^ take(&text, true)) * 0x100000001B3u;
    return hash;
}

bool lse_word_among(const char *text, const char *const *words) {
    while (*words && !lse_word_same(text, *words))
        words++;
    return *words != NULL;
}

size_t lse_sign_length(const char *text, const char *const *signs) {
    for (; *signs; signs++)
        if (*text == **signs && !strncmp(text, *signs, strlen(*signs)))
            return strlen(*signs);
    return 0;
}

bool lse_word_means_missing(const char *text) {
    static const char *const words[] = {
        "nan",     "-nan",    "inf",    "-inf",    "+inf",          "infinity", "-infinity",
        ".nan",    ".inf",    "na",     "n/a",     "n.a.",          "nd",       "n.d.",
        "null",    "?",       "error",  "missing", "#n/a",          "#num!",    "#ref!",
        "#value!", "#div/0!", "#name?", "#null!",  "#uncalculated", NULL};
    return lse_word_among(text, words);
}

enum { LONGEST_SLIP = 48 };

static size_t least_of(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Letters added, dropped, changed or swapped with their neighbour. */
static size_t slips(const char *a, const char *b) {
    size_t rows = strnlen(a, LONGEST_SLIP), columns = strnlen(b, LONGEST_SLIP);
    if (rows == LONGEST_SLIP || columns == LONGEST_SLIP)
        return SIZE_MAX;
    size_t cost[LONGEST_SLIP][LONGEST_SLIP];
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = cost[i - 1][j - 1] + ((a[i - 1] | 32) != (b[j - 1] | 32));
            best = least_of(best, least_of(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least_of(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[rows][columns];
}

const char *lse_word_meant(const char *text, const char *const *choices, size_t count) {
    size_t length = strlen(text), fewest = length < 3 ? 1 : length < 6 ? 2 : 3;
    const char *meant = NULL;
    for (size_t i = 0; i < count; i++) {
        size_t distance = slips(text, choices[i]);
        if (distance < fewest || (!meant && length >= 3 && lse_name_skip(choices[i], text))) {
            fewest = least_of(fewest, distance);
            meant = choices[i];
        }
    }
    return meant;
}

bool lse_list_add(char *buffer, size_t size, const char *joint, const char *format, ...) {
    size_t used = strlen(buffer);
    if (used)
        used += (size_t)snprintf(buffer + used, size - used, "%s", joint);
    va_list arguments;
    va_start(arguments, format);
    if (used < size)
        used += (size_t)vsnprintf(buffer + used, size - used, format, arguments);
    va_end(arguments);
    if (used < size)
        return true;
    char *last = buffer + size - 1;
    while (last > buffer && (*--last & 0xC0) == 0x80)
        continue;
    if (!lse_utf8_decode(last, 4, &(uint32_t){0}))
        *last = '\0';
    return false;
}

const char *lse_word_hint(const char *text, const char *const *choices, size_t count, char *buffer,
                          size_t size) {
    enum { LISTED = 24 };
    const char *meant = lse_word_meant(text, choices, count);
    if (meant) {
        snprintf(buffer, size, "did you mean '%s'?", meant);
        return buffer;
    }
    snprintf(buffer, size, "use");
    for (size_t i = 0; i < least_of(count, LISTED); i++)
        lse_list_add(buffer, size, i == 0 ? " " : i + 1 == count ? " or " : ", ", "%s", choices[i]);
    if (count > LISTED)
        lse_list_add(buffer, size, " or ", "one of %zu more", count - LISTED);
    return buffer;
}
