#include "report/html.h"

#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void put_character(html *page, char c) {
    if (strchr("&<>\"'", c))
        fprintf(page->out, "&#%d;", c);
    else
        putc_unlocked(c, page->out);
}

static void put_text(html *page, const char *text) {
    char *line = strdup(text);
    page->scratch.failed |= !line;
    for (const char *c = line ? lse_printable(text, line, strlen(text) + 1) : ""; *c; c++)
        put_character(page, *c);
    free(line);
}

/* Writes the conversion that follows a percent sign, and returns the rest of the format. */
static const char *put_argument(html *page, const char *format, va_list *arguments) {
    int precision = 6;
    if (*format == '.') {
        precision = format[1] == '*' ? va_arg(*arguments, int) : (int)strtol(format + 1, NULL, 10);
        format += strspn(format, ".*0123456789");
    }
    switch (*format) {
    case 's':
        put_text(page, va_arg(*arguments, const char *));
        break;
    case 'c':
        put_character(page, (char)va_arg(*arguments, int));
        break;
    case 'd':
        fprintf(page->out, "%d", va_arg(*arguments, int));
        break;
    case 'z':
        fprintf(page->out, "%zu", va_arg(*arguments, size_t));
        return format + 2;
    case 'f':
        fprintf(page->out, "%.*f", precision, va_arg(*arguments, double));
        break;
    case 'g':
        fprintf(page->out, "%.*g", precision, va_arg(*arguments, double));
        break;
    default:
        assert(*format == '%');
        putc('%', page->out);
    }
    return format + 1;
}

void html_put(html *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (const char *mark; (mark = strchr(format, '%'));) {
        fwrite(format, 1, (size_t)(mark - format), page->out);
        format = put_argument(page, mark + 1, &arguments);
    }
    fputs(format, page->out);
    va_end(arguments);
}

void html_begin(html *page, const char *title) {
    html_put(page,
             "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>\n"
             "<meta http-equiv='Content-Security-Policy' "
             "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
             "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
             "<title>%s</title>\n",
             title);
}
