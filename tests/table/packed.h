/* Workbooks put together from their XML parts. */
#ifndef TESTS_TABLE_PACKED_H
#define TESTS_TABLE_PACKED_H

#include <stdlib.h>
#include <string.h>
#include <zip.h>

enum { BOOK, STYLES, STRINGS, FIRST_SHEET, PARTS = FIRST_SHEET + 3 };

#define RELATION(id, kind, target)                                                                 \
    "<Relationship Id='" id                                                                        \
    "' Type='http://purl.oclc.org/ooxml/officeDocument/relationships/" kind "' Target='" target    \
    "'/>"

static inline void add_part(zip_t *archive, const char *name, const char *text) {
    if (text &&
        zip_file_add(archive, name, zip_source_buffer(archive, text, strlen(text), 0), 0) < 0)
        abort();
}

/* The archive, which the caller frees. Parts may be NULL. The sheets have the ids a, b and c. */
static inline char *pack_workbook(const char *const part[PARTS], size_t *length) {
    static const char *const names[PARTS] = {"xl/workbook.xml", "xl/styles.xml", "xl/strings.xml",
                                             "xl/a.xml",        "xl/b.xml",      "xl/c.xml"};
    zip_source_t *source = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *archive = zip_open_from_source(source, ZIP_TRUNCATE, NULL);
    zip_source_keep(source);
    add_part(archive, "_rels/.rels",
             "<R>" RELATION("1", "officeDocument", "xl/workbook.xml") "</R>");
    add_part(archive, "xl/_rels/workbook.xml.rels",
             "<R>" RELATION("a", "worksheet", "a.xml") RELATION("b", "worksheet", "/xl/b.xml")
                 RELATION("c", "worksheet", "c.xml") RELATION("s", "styles", "styles.xml")
                     RELATION("t", "sharedStrings", "strings.xml") "</R>");
    for (size_t i = 0; i < PARTS; i++)
        add_part(archive, names[i], part[i]);
    zip_stat_t about;
    if (zip_close(archive) < 0 || zip_source_stat(source, &about) < 0 ||
        zip_source_open(source) < 0)
        abort();
    char *bytes = malloc(*length = about.size);
    if (!bytes || zip_source_read(source, bytes, about.size) < 0)
        abort();
    zip_source_close(source);
    zip_source_free(source);
    return bytes;
}

#endif
