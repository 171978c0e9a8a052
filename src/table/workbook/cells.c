#include "table/workbook/cells.h"

#include "table/kinds.h"

#include <math.h>

enum { MOST_COLUMNS = 16384, MOST_ROWS = 1 << 24 };

typedef struct {
    lse_sheet_grid *grid;
    lse_book *book;
    size_t most_rows;
    lse_place next;
    bool hidden, phonetic;
    /* The cell being read. */
    lse_sheet_cell cell;
    bool inside, has_formula, has_value, is_number;
    char type[sizeof "inlineStr"];
    lse_cell_format format;
} sheet_reader;

/* Takes a reference such as AB12. False if it is none. */
static bool take_place(const char **text, lse_place *place) {
    unsigned long column = 0;
    for (; **text >= 'A' && **text <= 'Z' && column <= MOST_COLUMNS; ++*text)
        column = 26 * column + (unsigned long)(**text - 'A' + 1);
    char *end = NULL;
    unsigned long row = strtoul(*text, &end, 10);
    *text = end;
    *place = (lse_place){(uint32_t)(row - 1), (uint32_t)(column - 1)};
    return row - 1 < MOST_ROWS && column - 1 < MOST_COLUMNS;
}

static bool refuse_place(const sheet_reader *state) {
    return lse_package_damaged(&state->book->package, "a cell is out of place");
}

static bool open_cell(sheet_reader *state, const char **attributes) {
    const lse_book *book = state->book;
    const char *reference = lse_xml_attribute(attributes, "r");
    lse_place place = state->next;
    if ((*reference && !take_place(&reference, &place)) || place.column >= MOST_COLUMNS ||
        place.row >= MOST_ROWS || state->inside)
        return refuse_place(state);
    state->next = (lse_place){place.row, place.column + 1};
    state->cell = (lse_sheet_cell){place, (uint32_t)book->text.count};
    state->inside = true;
    state->has_formula = state->has_value = state->is_number = false;
    snprintf(state->type, sizeof state->type, "%s", lse_xml_attribute(attributes, "t"));
    size_t style = strtoul(lse_xml_attribute(attributes, "s"), NULL, 10);
    state->format = style < book->formats.count ? ((lse_cell_format *)book->formats.items)[style]
                                                : (lse_cell_format){0};
    return true;
}

static bool add_merge(const sheet_reader *state, const char *range) {
    lse_merge merge;
    if (!take_place(&range, &merge.first) || *range++ != ':' || !take_place(&range, &merge.last))
        return true;
    return lse_append(&state->grid->merges, &merge, sizeof merge) ||
           LSE_NO_MEMORY(state->book->package.error);
}

static bool open_element(lse_xml_reader *reader, const char *element, const char **attributes) {
    sheet_reader *state = reader->context;
    if (!strcmp(element, "c"))
        return open_cell(state, attributes);
    if (!strcmp(element, "row")) {
        unsigned long number = strtoul(lse_xml_attribute(attributes, "r"), NULL, 10);
        state->next = (lse_place){number ? (uint32_t)(number - 1) : state->next.row, 0};
        state->hidden = lse_xml_flag(attributes, "hidden");
        reader->enough = state->grid->rows >= state->most_rows;
        return !reader->enough;
    }
    state->has_formula |= !strcmp(element, "f");
    state->phonetic |= lse_is_phonetic(element);
    return strcmp(element, "mergeCell") != 0 ||
           add_merge(state, lse_xml_attribute(attributes, "ref"));
}

static bool take_value(sheet_reader *state, const char *text) {
    lse_book *book = state->book;
    const char *type = state->type;
    /* Libraries that write formulas store 0 or nothing for their values. */
    bool stand_in = state->has_formula && book->uncalculated && (!*text || !strcmp(text, "0"));
    if (state->has_value || stand_in || (!*text && strcmp(type, "str") != 0))
        return true;
    state->has_value = true;
    if (!strcmp(type, "s")) {
        size_t index = strtoul(text, NULL, 10);
        if (index >= book->strings.count)
            return lse_package_damaged(&book->package, "a cell's text is missing");
        state->cell.text = ((const uint32_t *)book->strings.items)[index];
        return true;
    }
    if (!strcmp(type, "b"))
        return lse_book_add_text(book, *text == '1' || *text == 't' ? "TRUE" : "FALSE");
    char *end = NULL, shown[LSE_NUMBER_SIZE];
    double value = strtod(text, &end);
    state->is_number = (!*type || !strcmp(type, "n")) && !*end && isfinite(value);
    return lse_book_add_text(
        book,
        state->is_number ? lse_format_show(state->format, book->from_1904, value, shown) : text);
}

static bool count_unit(const sheet_reader *state) {
    lse_growing *units = &state->grid->units;
    while (units->count <= state->cell.place.column)
        if (!lse_append(units, &(lse_unit_vote){0}, sizeof(lse_unit_vote)))
            return false;
    lse_unit_vote *vote = (lse_unit_vote *)units->items + state->cell.place.column;
    const char *unit = state->format.unit ? state->format.unit : "";
    if (state->is_number) {
        vote->unit = vote->lead ? vote->unit : unit;
        vote->lead = !strcmp(vote->unit, unit) ? vote->lead + 1 : vote->lead - 1;
    }
    return true;
}

static bool close_cell(sheet_reader *state) {
    lse_book *book = state->book;
    lse_sheet_grid *grid = state->grid;
    state->inside = false;
    if ((state->has_formula && !state->has_value && !lse_book_add_text(book, LSE_UNCALCULATED)) ||
        !lse_book_end_text(book))
        return false;
    if (!((const char *)book->text.items)[state->cell.text])
        return true;
    const lse_sheet_cell *last =
        grid->cells.count ? (lse_sheet_cell *)grid->cells.items + grid->cells.count - 1 : NULL;
    if (last && lse_place_compare(last->place, state->cell.place) >= 0)
        return refuse_place(state);
    bool new_row = !last || last->place.row != state->cell.place.row;
    grid->rows += new_row;
    grid->hidden_rows += new_row && state->hidden;
    return (lse_append(&grid->cells, &state->cell, sizeof state->cell) && count_unit(state)) ||
           LSE_NO_MEMORY(book->package.error);
}

static bool close_element(lse_xml_reader *reader, const char *element, const char *text) {
    sheet_reader *state = reader->context;
    state->next.row += !strcmp(element, "row");
    if (!state->inside)
        return true;
    if (!strcmp(element, "v"))
        return take_value(state, text);
    if (!strcmp(element, "c"))
        return close_cell(state);
    state->has_value |= !strcmp(element, "is");
    return lse_book_close_in_string(state->book, element, text, &state->phonetic);
}

bool lse_sheet_grid_read(lse_sheet_grid *grid, lse_book *book, const lse_worksheet *sheet,
                         size_t most_rows, bool head_only) {
    sheet_reader state = {.grid = grid, .book = book, .most_rows = most_rows};
    lse_xml_reader reader = {open_element, close_element, &state, .head_only = head_only};
    return lse_package_read(&book->package, sheet->part, &reader);
}

void lse_sheet_grid_free(lse_sheet_grid *grid) {
    free(grid->cells.items);
    free(grid->merges.items);
    free(grid->units.items);
    *grid = (lse_sheet_grid){0};
}
