/* Reading an answer from left to right. Whatever is left unread makes it a wrong answer. */
#ifndef LSE_CLI_NEW_SCAN_H
#define LSE_CLI_NEW_SCAN_H

#include "cli/new/new.h"

typedef struct {
    const char *at;
    char *unit;      /* the quantity's, which any number may carry */
    bool takes_unit; /* if it has none, a % or a degree sign gives it one */
    bool had_unit;   /* the last number carried it */
} new_scan;

enum { NEW_MOST_ITEMS = 256 };

typedef struct {
    const char *separator;
    size_t count;
    char *item[NEW_MOST_ITEMS];
} new_list;

typedef struct {
    size_t count, with_unit;
    double value[NEW_MOST_ITEMS + 1];
} new_numbers;

/* lists.c. The list points into the answer. */
bool new_split(char *answer, new_list *list, lse_error *error);
/* Cuts off the first of some names, which commas or semicolons part outside brackets and quotes.
 * NULL after the last. */
char *new_take_name(char **names);
/* Whether it is meant as numbers, though they may not all be readable. */
bool new_lists_numbers(const new_list *list);
/* Takes only the unit from `scan`. */
bool new_read_numbers(const new_list *list, new_scan *scan, new_numbers *numbers, lse_error *error);
/* As YAML. */
bool new_append_labels(char text[NEW_TEXT_SIZE], const new_list *list, lse_error *error);

/* scan.c. Passes the first of the phrases ("to|..") that comes next, in any letter case. */
bool new_scan_phrase(new_scan *scan, const char *phrases);
bool new_scan_number(new_scan *scan, double *value, lse_error *error);
/* Fails, quoting what is left and the `example`, unless the answer is at its end. */
bool new_scan_end(const new_scan *scan, const char *example, lse_error *error);

bool new_starts_with_number(const char *text);
/* Whether the word is one of `words` ("a|b"), in any letter case. */
bool new_is_among(const char *word, size_t length, const char *words);
/* In place. */
char *new_trim(char *text);

#endif
