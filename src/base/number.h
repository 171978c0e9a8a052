/* The spelling of a number, apart from its value: a table weighs all of its spellings first. */
#ifndef LSE_BASE_NUMBER_H
#define LSE_BASE_NUMBER_H

#include "levelset/text.h"

typedef struct {
    char decimal;  /* the mark that is surely decimal, or 0 */
    char grouping; /* the mark that surely parts thousands, or 0; a space for any but . and , */
    char doubtful; /* the one mark of 1,234 or 1.234, which could be either; or 0 */
} lse_spelling;

/* False if text is not a number. It must have no spaces round it. */
bool lse_number_spelling(const char *text, lse_spelling *spelling);

static inline bool lse_is_number(const char *text) {
    return lse_number_spelling(text, &(lse_spelling){0});
}

/* Whether a and b could be the two halves of a number with a decimal comma. */
bool lse_could_be_decimals(const char *a, const char *b);

/* What a doubtful mark is taken for. */
typedef enum { LSE_MARK_UNKNOWN, LSE_MARK_DECIMAL, LSE_MARK_THOUSANDS } lse_mark;
typedef struct {
    lse_mark point, comma;
} lse_marks;
#define LSE_DECIMAL_MARKS ((lse_marks){LSE_MARK_DECIMAL, LSE_MARK_DECIMAL})

bool lse_number_read(const char *text, lse_marks marks, double *value, lse_error *error);
/* The same, or a percentage. */
bool lse_share_read(const char *text, lse_marks marks, double *value, lse_error *error);

bool lse_is_percentage(const char *text);
/* The 30 of 30%, or any plain number. */
bool lse_percent_read(const char *text, lse_marks marks, double *value, lse_error *error);

/* Whether two typed texts are one number, as 007 and 7 are. */
bool lse_same_figure(const char *a, const char *b);
/* What follows the < or > of a reading such as "<= 0.5"; any other text itself. */
const char *lse_uncensored(const char *text);
/* What follows the number that text starts with; text itself if there is none. */
const char *lse_after_number(const char *text);

/* Whether text starts as a number does, like 12abc, -.5x or <3. */
bool lse_starts_like_number(const char *text);

/* Whether a word among numbers is likelier a slip than a label: 2O, l5, n/a, a dash. */
bool lse_resembles_number(const char *text);

/* A count for a message, such as 200,000. Returns buffer. */
const char *lse_count_format(size_t count, char buffer[LSE_NUMBER_SIZE]);
#define LSE_COUNT_TEXT(count) lse_count_format(count, (char[LSE_NUMBER_SIZE]){0})

#endif
