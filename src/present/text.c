#include "present/text.h"

#include <string.h>
#include <utf8proc.h>

void present_append(char *buffer, size_t size, const char *format, ...) {
    size_t used = strlen(buffer);
    PRESENT_PRINT(buffer + used, size - used, format);
}

const char *present_joint(size_t item, size_t count) {
    return !item ? "" : item + 1 < count ? ", " : " and ";
}

const char *present_gap(const char *unit) {
    return unit && *unit ? " " : "";
}

const char *present_with_unit(const char *text, const char *unit, char buffer[PRESENT_LABEL_SIZE]) {
    snprintf(buffer, PRESENT_LABEL_SIZE, unit && *unit ? "%s %s" : "%s", text, unit);
    return buffer;
}

const char *present_title(const char *name, const char *unit, char buffer[PRESENT_LABEL_SIZE]) {
    snprintf(buffer, PRESENT_LABEL_SIZE, unit && *unit ? "%s (%s)" : "%s", name, unit);
    return buffer;
}

double present_columns(int32_t character) {
    return utf8proc_charwidth(character);
}

/* Steps over one character and returns its width. A stray byte is shown as a question mark. */
static double advance(const char **text, present_ruler *ruler) {
    int32_t character;
    ssize_t length = utf8proc_iterate((const uint8_t *)*text, -1, &character);
    *text += length > 0 ? length : 1;
    return ruler(length > 0 ? character : '?');
}

double present_width(const char *text, present_ruler *ruler) {
    double width = 0;
    while (*text)
        width += advance(&text, ruler);
    return width;
}

const char *present_shorten(const char *text, double width, present_ruler *ruler,
                            char buffer[PRESENT_LABEL_SIZE]) {
    enum { MOST_BYTES = PRESENT_LABEL_SIZE / 2 - 8 }; /* of each end */
    size_t length = strlen(text);
    double left = present_width(text, ruler), room = width - present_width("…", ruler), used = 0;
    if (length < PRESENT_LABEL_SIZE && left <= width)
        return memcpy(buffer, text, length + 1);
    const char *head = text, *tail = text;
    while (*tail && (left > 0.4 * room || text + length - tail > MOST_BYTES)) {
        double step = advance(&tail, ruler);
        left -= step;
        if ((used += step) <= 0.6 * room && tail - text <= MOST_BYTES)
            head = tail;
    }
    snprintf(buffer, PRESENT_LABEL_SIZE, "%.*s…%s", (int)(head - text), text, tail);
    return buffer;
}
