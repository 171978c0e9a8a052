#include "log/trials.h"

#include "base/number.h"
#include "base/words.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char digits[] = "0123456789";

/* A whole number after any spaces. One with a leading zero is part of a date. */
static const char *skip_count(const char *text, double *count) {
    text += strspn(text, " ");
    size_t length = strspn(text, digits);
    if (!length || (length > 1 && *text == '0'))
        return NULL;
    *count = (double)strtoull(text, NULL, 10);
    return text + length;
}

/* What follows the two counts, or NULL. */
static const char *skip_counts(const char *text, double *passes, double *trials) {
    const char *joint = skip_count(text, passes), *rest = NULL;
    for (const char *const *word = LSE_WORDS("/", "of", "out of"); joint && *word && !rest; word++)
        rest = lse_name_skip(joint + strspn(joint, " "), *word);
    return rest ? skip_count(rest, trials) : NULL;
}

size_t lse_trials_length(const char *text) {
    const char *rest = skip_counts(text, &(double){0}, &(double){0});
    return rest ? (size_t)(rest - text) : 0;
}

/* A spreadsheet may show 1 as 1.00. */
static bool read_single(const char *text, double *passes) {
    *passes = lse_word_among(text, LSE_WORDS("pass", "yes", "true"));
    return *passes == 1 || lse_word_among(text, LSE_WORDS("fail", "no", "false")) ||
           (lse_number_parse(text, passes, NULL) && (*passes == 0 || *passes == 1));
}

/* 7-Aug, Aug 7, 07/08/2027 or 2027-08-07. */
static bool looks_like_date(const char *text) {
    size_t numbers = 0, words = 0;
    for (const char *at = text; *at; at++) {
        bool begins = at == text || !isalnum((unsigned char)at[-1]);
        numbers += begins && isdigit((unsigned char)*at);
        words += begins && isalpha((unsigned char)*at);
    }
    return !lse_share_parse(text, &(double){0}, NULL) && strpbrk(text, "-/.") && numbers &&
           numbers + words > 1;
}

static bool refuse(const char *text, lse_error *error) {
    if (lse_word_same(text, "passed"))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "write pass and fail in place of passed and failed, since 'failed' means "
                        "that a run gave no result");
    if (looks_like_date(text))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "'%.60s' looks like the date that a spreadsheet makes of a count such as "
                        "7/8; write the count as 7 of 8",
                        text);
    if (lse_starts_like_number(text))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "'%.60s' does not say how many specimens passed, and of how many; write "
                        "pass, fail, or a count such as 7 of 8",
                        text);
    return LSE_FAIL(error, LSE_BAD_INPUT,
                    "'%.60s' is neither pass nor fail; write one of those, a count such as 7 of 8, "
                    "or 'failed' if the run gave no result",
                    text);
}

static bool check_count(double trials, lse_error *error) {
    return (trials >= 1 && trials <= LSE_MAX_TRIALS) ||
           LSE_FAIL(error, LSE_BAD_INPUT, "a count must be of 1 to %s specimens; correct it",
                    LSE_COUNT_TEXT(LSE_MAX_TRIALS));
}

bool lse_trials_parse(const char *text, lse_reading *reading, lse_error *error) {
    double passes = 0, trials = 1;
    const char *rest = read_single(text, &passes) ? "" : skip_counts(text, &passes, &trials);
    if (!rest || *rest)
        return refuse(text, error);
    if (!check_count(trials, error))
        return false;
    if (passes > trials)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "'%.60s' has more passes than specimens; write the passes first, as in 7 "
                        "of 8",
                        text);
    reading->value = fabs(passes / trials);
    reading->trials = (uint32_t)trials;
    return true;
}

const char *lse_trials_format(lse_reading reading, char buffer[LSE_NUMBER_SIZE]) {
    if (reading.trials > 1)
        snprintf(buffer, LSE_NUMBER_SIZE, "%.0f of %u", reading.value * reading.trials,
                 (unsigned)reading.trials);
    else
        snprintf(buffer, LSE_NUMBER_SIZE, "%s", reading.value > 0 ? "pass" : "fail");
    return buffer;
}

bool lse_trials_check(lse_reading reading, lse_error *error) {
    double trials = fmax(reading.trials, 1), passes = reading.value * trials;
    return check_count(trials, error) &&
           ((fabs(passes - round(passes)) < 1e-6 && reading.censor == LSE_EXACT) ||
            LSE_FAIL(error, LSE_BAD_INPUT,
                     "a share of %g is no whole number of passes among %g; correct it",
                     reading.value, trials));
}
