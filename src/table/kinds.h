/* What kind of thing a field is, and what kind a column holds. */
#ifndef LSE_TABLE_KINDS_H
#define LSE_TABLE_KINDS_H

#include <stdbool.h>
#include <stddef.h>

/* The field for a workbook's formula that has no value. */
#define LSE_UNCALCULATED "#UNCALCULATED"

typedef enum {
    LSE_BLANK,
    LSE_NUMBER, /* also <0.5 */
    LSE_CODE,   /* text built round digits: a date, a time, S12, Specimen 3, 30% */
    LSE_PROSE,
    LSE_KINDS,
} lse_kind;

lse_kind lse_kind_of_field(const char *field);
/* The same for a field that is known not to be a number. */
lse_kind lse_text_kind(const char *field);
/* Whether a field says what became of a run or stands in for its number: failed, pending, n/a. */
bool lse_is_outcome(const char *field);
/* What follows the word for an example that text starts with, as in "e.g. 150"; or NULL. */
const char *lse_after_example(const char *text);

/* Starts zeroed. */
typedef struct {
    size_t count[LSE_KINDS];
    size_t prose_within; /* above the last number or code: what is below may be a footer */
} lse_profile;

static inline void lse_profile_add(lse_profile *profile, lse_kind kind) {
    profile->count[kind]++;
    if (kind == LSE_NUMBER || kind == LSE_CODE)
        profile->prose_within = profile->count[LSE_PROSE];
}

/* A column of numbers or codes, in which a word stands out. */
static inline bool lse_profile_has_digits(const lse_profile *profile) {
    size_t digits = profile->count[LSE_NUMBER] + profile->count[LSE_CODE];
    return digits && digits >= profile->prose_within;
}

static inline bool lse_profile_is_numeric(const lse_profile *profile) {
    return lse_profile_has_digits(profile) &&
           profile->count[LSE_NUMBER] >= profile->count[LSE_CODE];
}

/* How plainly a label names a statistic, in any of the languages known. */
typedef enum {
    LSE_NO_STATISTIC,
    LSE_HINTS_STATISTIC,  /* among other words: silane Average, max load */
    LSE_MAY_BE_STATISTIC, /* alone, but also a name or a sample: Max, SD, Std */
    LSE_IS_STATISTIC,     /* Mean, Std. Dev., Mittelwert (n=5) */
} lse_naming;

lse_naming lse_statistic_naming(const char *label);

#endif
