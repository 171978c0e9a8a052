/* The lines of a text, which may end in a line feed, a carriage return or both. */
#ifndef LSE_BASE_LINES_H
#define LSE_BASE_LINES_H

#include <stddef.h>

/* The length of the byte order mark that text starts with, or 0. */
size_t lse_bom_length(const char *text, size_t length);
/* The length of the line ending at text[at]: 0, 1 or 2. */
size_t lse_newline_length(const char *text, size_t at, size_t end);
/* Where the next line ending starts, or `end`. */
size_t lse_line_end(const char *text, size_t at, size_t end);
/* How many line endings the text holds. */
size_t lse_count_lines(const char *text, size_t length);

#endif
