#include "table/workbook/workbook.h"

#include "base/words.h"
#include "table/workbook/merges.h"

#include <csv.h>

/* A cover sheet has a few numbers too, such as those of the order and the revision. */
enum { HEAD_ROWS = 300, NUMBERS_OF_DATA = 6, LISTED = 20 };

static const char zip_magic[] = "PK\3\4", compound_magic[] = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";

static bool starts_with(const char *bytes, size_t length, const char *magic) {
    return length >= strlen(magic) && !memcmp(bytes, magic, strlen(magic));
}

bool lse_is_workbook(const char *bytes, size_t length) {
    return starts_with(bytes, length, zip_magic) || starts_with(bytes, length, compound_magic);
}

static bool refuse_compound(const char *bytes, size_t length, const char *name, lse_error *error) {
    static const char stream[] = "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e";
    if (memmem(bytes, length, stream, sizeof stream))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "%s is an encrypted workbook; save a copy without its password", name);
    return LSE_FAIL(error, LSE_BAD_INPUT,
                    "%s is a workbook in the old .xls format; save it as .xlsx or CSV", name);
}

static bool add_repeated(lse_growing *text, char c, size_t count) {
    char *room = lse_grow(text, count, 1);
    return room && memset(room, c, count);
}

static bool add_field(lse_growing *text, const char *field) {
    size_t length = strlen(field);
    if (!strchr(field, '"') && !strchr(field, LSE_SHEET_SEPARATOR))
        return lse_extend(text, field, length, 1);
    size_t quoted = csv_write(NULL, 0, field, length);
    char *room = lse_grow(text, quoted, 1);
    return room && csv_write(room, quoted, field, length);
}

/* Every row is as wide as the sheet, as when a spreadsheet saves it as text. */
static bool write_rows(const lse_sheet_grid *grid, const lse_book *book, lse_growing *text) {
    const lse_sheet_cell *cell = grid->cells.items;
    size_t count = grid->cells.count, width = grid->units.count;
    double size = (double)grid->rows * (double)width;
    for (size_t i = 0; i < count && size <= LSE_MAX_TABLE_BYTES; i++)
        size += (double)strlen((const char *)book->text.items + cell[i].text);
    if (!lse_package_fits(&book->package, size))
        return false;
    text->count = 0;
    bool ok = add_repeated(text, '\n', 0);
    lse_place at = {0};
    for (size_t i = 0; ok && i < count; i++) {
        lse_place to = cell[i].place;
        if (i + 1 < count && !lse_place_compare(to, cell[i + 1].place))
            continue; /* merged ranges overlap */
        ok = add_repeated(text, '\n', to.row - at.row) &&
             add_repeated(text, LSE_SHEET_SEPARATOR,
                          to.column - (to.row > at.row ? 0 : at.column)) &&
             add_field(text, (const char *)book->text.items + cell[i].text);
        at = to;
        if (ok && (i + 1 == count || cell[i + 1].place.row > to.row))
            ok = add_repeated(text, LSE_SHEET_SEPARATOR, width - 1 - to.column);
    }
    return ok ? lse_package_fits(&book->package, (double)text->count)
              : LSE_NO_MEMORY(book->package.error);
}

/* Its line is 0 if the rows have no header. */
static lse_header_place find_header(const lse_growing *text, const lse_table_options *options) {
    lse_table_source source = {
        .bytes = text->items, .end = text->count, .line = 1, .separator = LSE_SHEET_SEPARATOR};
    lse_header_place header = {0};
    lse_table_locate_header(&source, "", options, &header, NULL);
    return header;
}

static bool read_sheet(lse_book *book, const lse_worksheet *sheet, size_t most_rows, bool head_only,
                       lse_sheet_grid *grid, lse_growing *text) {
    return lse_sheet_grid_read(grid, book, sheet, most_rows, head_only) &&
           lse_merges_lower_names(grid, book) && write_rows(grid, book, text);
}

/* How much a sheet's head looks like the table that is wanted; 0 if it is empty. */
static bool rate_sheet(lse_book *book, const lse_worksheet *sheet, const lse_table_options *options,
                       lse_growing *text, size_t *rating) {
    lse_sheet_grid grid = {0};
    size_t shared_text = book->text.count;
    bool ok = read_sheet(book, sheet, HEAD_ROWS, true, &grid, text);
    if (ok && grid.rows) {
        lse_header_place header = find_header(text, options);
        size_t enough = header.names ? 1 : NUMBERS_OF_DATA;
        *rating = 1 + (NUMBERS_OF_DATA + 1) * header.names +
                  (header.numbers < enough ? header.numbers : enough);
    }
    lse_sheet_grid_free(&grid);
    book->text.count = shared_text;
    return ok;
}

static const lse_worksheet *sheet_named(const lse_book *book, const char *name) {
    const lse_worksheet *sheet = book->sheets.items;
    const char *names[LISTED + 1];
    size_t count = 0;
    for (size_t i = 0; i < book->sheets.count; i++) {
        if (lse_word_same(sheet[i].name, name))
            return &sheet[i];
        if (count < LISTED)
            names[count++] = sheet[i].name;
    }
    char hint[LSE_MESSAGE_SIZE / 2];
    return LSE_NULL(LSE_FAIL(book->package.error, LSE_BAD_INPUT, "%s has no sheet '%.80s'; %s",
                             book->package.name, name,
                             lse_word_hint(name, names, count, hint, sizeof hint)));
}

/* The first visible sheet of those that rate best. The user hears of the others. */
static const lse_worksheet *choose_sheet(lse_table *table, lse_book *book,
                                         const lse_table_options *options, lse_growing *text) {
    const lse_worksheet *sheet = book->sheets.items, *best = NULL, *rival = NULL;
    if (book->sheets.count == 1)
        return sheet;
    size_t best_rating = 0, rivals = 0;
    for (size_t i = 0; i < book->sheets.count; i++) {
        size_t rating = 0;
        if (!sheet[i].hidden && !rate_sheet(book, &sheet[i], options, text, &rating))
            return NULL;
        if (rating > best_rating) {
            best = &sheet[i];
            best_rating = rating;
            rivals = 0;
        } else if (best && rating == best_rating && !rivals++) {
            rival = &sheet[i];
        }
    }
    if (!best)
        lse_error_set(book->package.error, LSE_BAD_INPUT,
                      "%s has no visible sheet with data: it needs a header and rows", table->file);
    else if (rivals)
        LSE_TABLE_MENTION(table,
                          "%.300s: only the sheet '%s' is read, not '%s'%s; name another with "
                          "--sheet-name, or with sheet: in a study",
                          table->file, best->name, rival->name, rivals > 1 ? " and others" : "");
    return best;
}

static bool describe(lse_table *table, const lse_book *book, const lse_worksheet *sheet,
                     const lse_sheet_grid *grid) {
    char file[LSE_MESSAGE_SIZE];
    snprintf(file, sizeof file, "%s[%s]", table->file, sheet->name);
    if (book->sheets.count > 1)
        table->file = lse_arena_text(&table->arena, file);
    table->sheet = lse_arena_text(&table->arena, sheet->name);
    table->format_units = LSE_TAKE(&table->arena, const char *, grid->units.count);
    const lse_unit_vote *vote = grid->units.items;
    for (size_t i = 0; table->format_units && i < grid->units.count; i++)
        table->format_units[i] =
            vote[i].lead && *vote[i].unit ? lse_arena_text(&table->arena, vote[i].unit) : "";
    if (grid->hidden_rows && !table->arena.failed)
        LSE_TABLE_MENTION(table, "%.300s: hidden rows are read too, and it has %zu", table->file,
                          grid->hidden_rows);
    return !table->arena.failed || LSE_NO_MEMORY(book->package.error);
}

static bool take_sheet(lse_table *table, lse_book *book, const lse_table_options *options,
                       lse_growing *text) {
    const lse_worksheet *sheet = options->sheet ? sheet_named(book, options->sheet)
                                                : choose_sheet(table, book, options, text);
    /* With this many, the table's reader has enough, or refuses them. */
    size_t most_rows =
        options->max_rows ? lse_most_records(options->max_rows) + HEAD_ROWS : SIZE_MAX;
    lse_sheet_grid grid = {0};
    bool ok = sheet && read_sheet(book, sheet, most_rows, false, &grid, text);
    size_t header_line = ok && grid.merges.count ? find_header(text, options).line : 0;
    if (header_line)
        ok = lse_merges_fill_down(&grid, book, (uint32_t)header_line - 1, options) &&
             write_rows(&grid, book, text);
    ok = ok && describe(table, book, sheet, &grid);
    lse_sheet_grid_free(&grid);
    return ok;
}

bool lse_workbook_rows(lse_table *table, const char *bytes, size_t length,
                       const lse_table_options *options, lse_growing *text, lse_error *error) {
    if (starts_with(bytes, length, compound_magic))
        return refuse_compound(bytes, length, table->file, error);
    lse_book book;
    bool ok = lse_book_open(&book, bytes, length, table->file, error) &&
              take_sheet(table, &book, options, text);
    lse_book_close(&book);
    return ok;
}
