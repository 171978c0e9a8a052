/* Building, measuring and shortening UTF-8 text. Calls that take a buffer return it. */
#ifndef LSE_PRESENT_TEXT_H
#define LSE_PRESENT_TEXT_H

#include "levelset.h"

#include <stdarg.h>

#define PRESENT_FORMAT(at) __attribute__((format(printf, at, (at) + 1)))

/* In a function whose parameters end in `format, ...`: prints those into a buffer. */
#define PRESENT_PRINT(buffer, size, format)                                                        \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        vsnprintf(buffer, size, format, arguments);                                                \
        va_end(arguments);                                                                         \
    } while (0)

enum { PRESENT_LABEL_SIZE = 512 };

/* Adds to the text in buffer, as far as it fits. */
void present_append(char *buffer, size_t size, const char *format, ...) PRESENT_FORMAT(3);
/* What goes before an item of a list in a sentence: "", ", " or " and ". */
const char *present_joint(size_t item, size_t count);
/* What goes before a unit: " ", or "" if there is none. */
const char *present_gap(const char *unit);
/* "cure_temp °C" or "22.6 MPa"; and "cure_temp (°C)". The unit may be NULL. */
const char *present_with_unit(const char *text, const char *unit, char buffer[PRESENT_LABEL_SIZE]);
const char *present_title(const char *name, const char *unit, char buffer[PRESENT_LABEL_SIZE]);

/* The room that one character takes: in a terminal's columns, say, or in pixels. */
typedef double present_ruler(int32_t character);
present_ruler present_columns;
double present_width(const char *text, present_ruler *ruler);
/* Leaves out the middle of a text that is too wide: names in a family differ at the ends. */
const char *present_shorten(const char *text, double width, present_ruler *ruler,
                            char buffer[PRESENT_LABEL_SIZE]);

#endif
