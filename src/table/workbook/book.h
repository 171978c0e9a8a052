/* What the sheets of a workbook share. */
#ifndef LSE_TABLE_WORKBOOK_BOOK_H
#define LSE_TABLE_WORKBOOK_BOOK_H

#include "table/workbook/formats.h"

typedef struct {
    const char *name, *part;
    bool hidden;
} lse_worksheet;

typedef struct {
    lse_package package;
    lse_growing sheets;  /* lse_worksheet, without those that are only a chart */
    lse_growing formats; /* lse_cell_format, one a style */
    lse_growing text;    /* of the shared strings and then of cells, each ended by a NUL */
    lse_growing strings; /* uint32_t: where each shared string starts */
    bool from_1904;
    bool uncalculated; /* a program wrote it, and left its formulas to the spreadsheet */
} lse_book;

/* Close it after a failure too. */
bool lse_book_open(lse_book *book, const char *bytes, size_t length, const char *name,
                   lse_error *error);
void lse_book_close(lse_book *book);

/* Adds to the book's text, with a space for each line break or other control character. */
bool lse_book_add_text(lse_book *book, const char *text);
/* Ends the string that the text so far belongs to. */
bool lse_book_end_text(lse_book *book);
/* For the end of each element within a string. *phonetic is true within a guide to pronunciation,
 * from lse_is_phonetic(element) on. */
bool lse_book_close_in_string(lse_book *book, const char *element, const char *text,
                              bool *phonetic);

static inline bool lse_is_phonetic(const char *element) {
    return !strcmp(element, "rPh");
}

#endif
