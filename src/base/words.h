/* Comparing users' words, and listing them in messages. */
#ifndef LSE_BASE_WORDS_H
#define LSE_BASE_WORDS_H

#include "levelset/base.h"

/* The length of the UTF-8 character that starts the `available` bytes, or 0 if there is none. */
size_t lse_utf8_decode(const char *text, size_t available, uint32_t *character);
/* Narrows text to what lies between its spaces, no-break and zero-width ones included. */
const char *lse_trim(const char *text, size_t *length);

/* Equal in any letter case, at either width, and however their accents are encoded. */
bool lse_word_same(const char *a, const char *b);
/* An order in which those are equal. */
int lse_word_compare(const char *a, const char *b);
/* Names also take a space, a hyphen and an underscore for one another. */
bool lse_name_same(const char *a, const char *b);
int lse_name_compare(const char *a, const char *b);
/* The rest of text after name, or NULL if it does not start with that name. */
const char *lse_name_skip(const char *text, const char *name);
/* Equal for words or names that are the same. */
uint64_t lse_word_hash(const char *text);

#define LSE_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Whether text is one of the words, in any letter case. The list ends in NULL. */
bool lse_word_among(const char *text, const char *const *words);
/* Whether text is a usual stand-in for a missing number: n/a, NaN, #DIV/0! */
bool lse_word_means_missing(const char *text);
/* The choice that text looks like a slip for, or NULL. */
const char *lse_word_meant(const char *text, const char *const *choices, size_t count);
/* Writes "did you mean 'b'?" if text looks like a slip for one of the choices, or else "use a, b or
 * c". Returns buffer. */
const char *lse_word_hint(const char *text, const char *const *choices, size_t count, char *buffer,
                          size_t size);
/* Adds an item to the text in a buffer, after the joint unless it is the first. What does not fit
 * is cut at a character's end. Returns whether there is room for more. */
bool lse_list_add(char *buffer, size_t size, const char *joint, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* The length of the first of the signs that text starts with, or 0. The list ends in NULL. */
size_t lse_sign_length(const char *text, const char *const *signs);

/* Whether a spreadsheet would run text as a formula unless an apostrophe came first. */
bool lse_csv_needs_guard(const char *text);
/* Text without the apostrophe that lse_csv_write_text put before it, if it did. */
const char *lse_csv_unguard(const char *text);

#endif
