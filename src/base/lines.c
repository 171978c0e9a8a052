#include "base/lines.h"

#include <string.h>

size_t lse_bom_length(const char *text, size_t length) {
    return length >= 3 && !memcmp(text, "\xEF\xBB\xBF", 3) ? 3 : 0;
}

size_t lse_newline_length(const char *text, size_t at, size_t end) {
    if (at >= end || (text[at] != '\r' && text[at] != '\n'))
        return 0;
    return text[at] == '\r' && at + 1 < end && text[at + 1] == '\n' ? 2 : 1;
}

/* A window at a time, or a file that lacks one kind of line end would be searched whole for each
 * line. */
size_t lse_line_end(const char *text, size_t at, size_t end) {
    enum { WINDOW = 256 };
    for (; at < end; at += WINDOW) {
        const char *from = text + at;
        size_t length = end - at < WINDOW ? end - at : WINDOW;
        const char *newline = memchr(from, '\n', length);
        const char *carriage = memchr(from, '\r', newline ? (size_t)(newline - from) : length);
        if (carriage || newline)
            return (size_t)((carriage ? carriage : newline) - text);
    }
    return end;
}

size_t lse_count_lines(const char *text, size_t length) {
    size_t lines = 0;
    for (size_t at = 0; (at = lse_line_end(text, at, length)) < length; lines++)
        at += lse_newline_length(text, at, length);
    return lines;
}
