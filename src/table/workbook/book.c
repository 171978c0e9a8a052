#include "table/workbook/book.h"

#include <utf8proc.h>

enum { MOST_SHEETS = 4096 };

bool lse_book_add_text(lse_book *book, const char *text) {
    size_t start = book->text.count, used = 0;
    char *out = lse_grow(&book->text, strlen(text), 1);
    if (!out)
        return LSE_NO_MEMORY(book->package.error);
    while (*text) {
        /* _x000D_ stands for a character that XML cannot hold. */
        bool escape = text[0] == '_' && text[1] == 'x' &&
                      strspn(text + 2, "0123456789abcdefABCDEF") == 4 && text[6] == '_';
        utf8proc_int32_t c =
            escape ? (utf8proc_int32_t)strtol(text + 2, NULL, 16) : (unsigned char)*text;
        bool control = c < ' ' || !utf8proc_codepoint_valid(c);
        if (control && (!used || out[used - 1] != ' '))
            out[used++] = ' ';
        else if (!control && escape)
            used += (size_t)utf8proc_encode_char(c, (utf8proc_uint8_t *)out + used);
        else if (!control)
            out[used++] = *text;
        text += escape ? 7 : 1;
    }
    book->text.count = start + used;
    return true;
}

bool lse_book_end_text(lse_book *book) {
    return lse_append(&book->text, "", 1) || LSE_NO_MEMORY(book->package.error);
}

bool lse_book_close_in_string(lse_book *book, const char *element, const char *text,
                              bool *phonetic) {
    *phonetic &= !lse_is_phonetic(element);
    return *phonetic || strcmp(element, "t") != 0 || lse_book_add_text(book, text);
}

typedef struct {
    lse_book *book;
    lse_growing relations;
    size_t listed; /* sheets of any kind */
    bool phonetic;
} book_reader;

static bool open_string(lse_xml_reader *reader, const char *element, const char **attributes) {
    (void)attributes;
    book_reader *state = reader->context;
    lse_book *book = state->book;
    uint32_t start = (uint32_t)book->text.count;
    state->phonetic |= lse_is_phonetic(element);
    return strcmp(element, "si") != 0 || lse_append(&book->strings, &start, sizeof start) ||
           LSE_NO_MEMORY(book->package.error);
}

static bool close_string(lse_xml_reader *reader, const char *element, const char *text) {
    book_reader *state = reader->context;
    return !strcmp(element, "si")
               ? lse_book_end_text(state->book)
               : lse_book_close_in_string(state->book, element, text, &state->phonetic);
}

/* The first part of that kind, and with that id unless it is NULL; or NULL. */
static const char *related(const book_reader *state, const char *kind, const char *id) {
    const lse_part_link *relation = state->relations.items;
    for (size_t i = 0; i < state->relations.count; i++)
        if ((!id || !strcmp(relation[i].id, id)) && !strcmp(relation[i].kind, kind))
            return relation[i].part;
    return NULL;
}

static bool open_element(lse_xml_reader *reader, const char *element, const char **attributes) {
    book_reader *state = reader->context;
    lse_book *book = state->book;
    book->from_1904 |= !strcmp(element, "workbookPr") && lse_xml_flag(attributes, "date1904");
    book->uncalculated |= !strcmp(element, "calcPr") && lse_xml_flag(attributes, "fullCalcOnLoad");
    if (strcmp(element, "sheet") != 0)
        return true;
    if (++state->listed > MOST_SHEETS)
        return LSE_FAIL(book->package.error, LSE_BAD_INPUT,
                        "%s has too many sheets: the limit is %d", book->package.name, MOST_SHEETS);
    char name[LSE_MESSAGE_SIZE / 4];
    lse_printable(lse_xml_attribute(attributes, "name"), name, sizeof name);
    lse_worksheet sheet = {lse_arena_text(&book->package.arena, name),
                           related(state, "worksheet", lse_xml_attribute(attributes, "id")),
                           strstr(lse_xml_attribute(attributes, "state"), "idden") != NULL};
    return !sheet.part || (sheet.name && lse_append(&book->sheets, &sheet, sizeof sheet)) ||
           LSE_NO_MEMORY(book->package.error);
}

static bool refuse_other(const lse_package *package, const char *main_part) {
    const char *what = lse_package_has(package, "content.xml")  ? "an OpenDocument file (.ods)"
                       : main_part && strstr(main_part, ".bin") ? "a binary workbook (.xlsb)"
                                                                : "a ZIP archive, but no workbook";
    return LSE_FAIL(package->error, LSE_BAD_INPUT, "%s is %s; save the table as .xlsx or CSV",
                    package->name, what);
}

static bool read_parts(book_reader *state) {
    lse_book *book = state->book;
    lse_package *package = &book->package;
    if (!lse_package_relations(package, "", &state->relations))
        return false;
    const char *main_part = related(state, "officeDocument", NULL);
    if (!main_part || strstr(main_part, ".bin"))
        return refuse_other(package, main_part);
    state->relations.count = 0;
    if (!lse_package_relations(package, main_part, &state->relations) ||
        !lse_package_read(package, main_part,
                          &(lse_xml_reader){.open = open_element, .context = state}))
        return false;
    if (!book->sheets.count)
        return refuse_other(package, NULL);
    const char *styles = related(state, "styles", NULL);
    const char *strings = related(state, "sharedStrings", NULL);
    lse_xml_reader string_reader = {.open = open_string, .close = close_string, .context = state};
    return (!styles || lse_formats_read(package, styles, &book->formats)) &&
           (!strings || !lse_package_has(package, strings) ||
            lse_package_read(package, strings, &string_reader));
}

bool lse_book_open(lse_book *book, const char *bytes, size_t length, const char *name,
                   lse_error *error) {
    *book = (lse_book){0};
    book_reader state = {.book = book};
    bool ok = lse_package_open(&book->package, bytes, length, name, error) && read_parts(&state);
    free(state.relations.items);
    return ok;
}

void lse_book_close(lse_book *book) {
    lse_package_close(&book->package);
    free(book->sheets.items);
    free(book->formats.items);
    free(book->text.items);
    free(book->strings.items);
}
