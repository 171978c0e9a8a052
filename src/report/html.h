/* Writes a page in which users' text can only ever be text. */
#ifndef REPORT_HTML_H
#define REPORT_HTML_H

#include "present/subject.h"

typedef struct {
    FILE *out;
    lse_arena scratch; /* for one section. If it fails, write on: the page looks once at the end */
} html;

/* Like printf, but the format alone is markup: every %s is escaped, for text and for quoted
 * attributes alike, and the build's warnings keep the format a literal. Knows %s, %c, %d, %zu, %%,
 * and %f and %g with a precision. */
void html_put(html *page, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Opens the page and its head. The page may load nothing, and run nothing. */
void html_begin(html *page, const char *title);

#endif
