/* An .xlsx file is a ZIP archive of XML parts that point to each other (ECMA-376, part 2). */
#ifndef LSE_TABLE_WORKBOOK_PACKAGE_H
#define LSE_TABLE_WORKBOOK_PACKAGE_H

#include "base/arena.h"
#include "base/grow.h"

typedef struct {
    struct zip *archive;
    const char *name;
    size_t unpacked; /* so far: it counts against the limit on a table */
    lse_arena arena;
    lse_error *error;
} lse_package;

/* The bytes are not copied. Close it after a failure too. */
bool lse_package_open(lse_package *package, const char *bytes, size_t length, const char *name,
                      lse_error *error);
void lse_package_close(lse_package *package);
bool lse_package_has(const lse_package *package, const char *part);
/* Fails with a message that the workbook is damaged, and why. */
bool lse_package_damaged(const lse_package *package, const char *cause);
/* Fails if that many bytes are more than a table may have. */
bool lse_package_fits(const lse_package *package, double bytes);

/* Names come without their namespace's prefix, which lets strict and transitional files through
 * alike. A call returns false after it has set the package's error or `enough`. */
typedef struct lse_xml_reader {
    bool (*open)(struct lse_xml_reader *reader, const char *element, const char **attributes);
    /* text is what stood since the last tag. May be NULL. */
    bool (*close)(struct lse_xml_reader *reader, const char *element, const char *text);
    void *context;
    bool head_only; /* so the part may be larger than the limit */
    bool enough;
} lse_xml_reader;

bool lse_package_read(lse_package *package, const char *part, lse_xml_reader *reader);
/* "" if the element has no such attribute. */
const char *lse_xml_attribute(const char **attributes, const char *name);
bool lse_xml_flag(const char **attributes, const char *name);

typedef struct {
    const char *id, *kind, *part; /* kind is the last word of the type, such as "styles" */
} lse_part_link;

/* Adds an lse_part_link for each part that this one points to. "" is the package itself. */
bool lse_package_relations(lse_package *package, const char *part, lse_growing *relations);

#endif
