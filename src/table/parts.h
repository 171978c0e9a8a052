/* The inside of a table, and the steps that read one. */
#ifndef LSE_TABLE_PARTS_H
#define LSE_TABLE_PARTS_H

#include "base/arena.h"
#include "base/number.h"
#include "base/words.h"
#include "table/kinds.h"
#include "table/records.h"

typedef struct {
    const char *header;
    const char *title; /* the header without a mark before it */
    const char *stem;  /* the title up to its brackets */
    const char *name, *unit;
    const char *second_unit; /* in the header's brackets, where a row of units may overrule it */
    bool unit_apart; /* the unit stands in brackets or in a row of units, so it is nothing else */
    bool needed;     /* the caller expects this column; all are if it expects none */
    bool may_hold_units; /* by its header, of another column */
    lse_marks marks;
    lse_profile profile;
    size_t percentages, fractions; /* fields such as 30%, and plain numbers that might mean that */
} lse_column;

/* A line that is neither header nor data. */
typedef struct {
    const char *text;
    size_t line;
} lse_side_note;

enum { LSE_SIDE_NOTES = 64 };

struct lse_table {
    lse_arena arena;
    const char *file;
    char skipped[LSE_MESSAGE_SIZE];
    const char *sheet, **format_units; /* of a workbook; the latter one a column. Else NULL */
    lse_dialect dialect;
    lse_records records; /* once read, the rows alone */
    lse_record header, units;
    size_t columns;
    lse_column *column;
    size_t *by_title;   /* the columns in the order of their titles */
    bool columns_known; /* the caller expects some of them */
    lse_side_note note[LSE_SIDE_NOTES];
    size_t notes;
};

/* Fails, with the line, unless the bytes are UTF-8 text. name may be NULL; option is an
 * encoding_option. */
bool lse_table_check_text(const char *bytes, size_t begin, size_t end, const char *name,
                          const char *option, lse_error *error);

/* Adds a sentence to what the user hears through lse_table_skipped. */
#define LSE_TABLE_MENTION(table, ...)                                                              \
    lse_list_add((table)->skipped, LSE_MESSAGE_SIZE, ". ", __VA_ARGS__)

/* A table of that many rows may have as many records that are none, besides its heads. */
static inline size_t lse_most_records(size_t rows) {
    return 2 * rows + 2;
}

typedef struct {
    size_t line;
    size_t names, numbers; /* those expected that it holds; those in the first rows below it */
    bool units_first;
} lse_header_place;

/* Moves source to the header, or to a row of units right above it, and sets its separator unless
 * it has one. */
bool lse_table_locate_header(lse_table_source *source, const char *name,
                             const lse_table_options *options, lse_header_place *place,
                             lse_error *error);
/* Fails if the header is only the first row of data. */
bool lse_table_check_header(const lse_table *table, lse_error *error);
/* Whether the record at that index is a row of units. It takes less to believe that under_header
 * than where it might be the header itself. */
bool lse_records_are_units(const lse_records *records, size_t index, bool under_header);
/* Whether it has no number, and over some numbers a unit that can be nothing else. */
bool lse_record_has_sure_unit(const lse_records *records, size_t index);
/* Whether a field of a comma-separated header is the end of "Wind, m/s", and no column. */
bool lse_record_is_cut_before_unit(const lse_records *records, const lse_record *header,
                                   size_t column, const char *bytes);
/* A known unit that is unlike a label or a symbol: MPa or %, but not A or s2. */
bool lse_unit_unmistakable(const char *text);
/* One that stands for nothing else at the end of a header, as min, cal or N may: kN, psi. */
bool lse_unit_never_a_word(const char *text);
/* Whether two units measure the same thing, as psi and MPa do. */
bool lse_unit_akin(const char *a, const char *b);
/* "" for a dash or the like, which says that there is no unit. */
const char *lse_unit_or_none(const char *text);

/* Fills a column's stem, name and unit from its header and its field in the row of units. */
void lse_heading_read(lse_arena *arena, lse_column *column, const char *unit_field);
/* Whether what follows a name in a header is a unit or a note in brackets, or nothing. */
bool lse_heading_is_tail(const char *rest);
/* Looks among the words of a header, or of a `note` such as a title, for a unit: sets `other` and
 * returns true if it finds not this one but another. */
enum { LSE_UNIT_SIZE = 64 };
bool lse_text_contradicts(const char *text, const char *unit, bool note, char other[LSE_UNIT_SIZE]);
/* Where a header says x10 or ×10^3, or NULL. */
const char *lse_heading_multiplier(const char *header);

/* Keeps the lines of text[0, length), the first of which is `line`, for lse_table_check_elsewhere.
 */
void lse_table_keep_notes(lse_table *table, const char *text, size_t length, size_t line);
/* Whether a header is empty, or ends in a word for units. */
bool lse_header_may_head_units(const char *header);
/* For a column whose header has no unit: fails if a title, a legend or a column of units gives it
 * another. */
bool lse_table_check_elsewhere(const lse_table *table, size_t column, const char *unit,
                               lse_error *error);

/* Makes `count` columns, each with its header, name and unit, and whether it is needed. */
bool lse_table_name_columns(lse_table *table, size_t count, const lse_table_options *options,
                            lse_error *error);
/* Gives a column of percentages that unit, if it has none. */
void lse_table_note_percentages(lse_table *table);
/* Whether a header is that name, with or without a unit. */
bool lse_header_names(const char *header, const char *name);
/* The first column whose header is, or LSE_NONE. */
size_t lse_table_column_named(const lse_table *table, const char *name);

/* Whether the caller vouches for a row: by its line, or by a stamp from that column on. */
bool lse_row_is_trusted(const lse_table *table, const lse_table_options *options, size_t row,
                        size_t column);
/* Each fails on a row whose fields may not be where they seem. `bytes` is the table's text. */
bool lse_table_check_widths(const lse_table *table, lse_error *error);
bool lse_table_check_quotes(const lse_table *table, const char *bytes,
                            const lse_table_options *options, lse_error *error);
bool lse_table_check_commas(const lse_table *table, const char *bytes,
                            const lse_table_options *options, lse_error *error);

/* Fills each column's marks and profile, and the dialect's decimal mark; `known` is a mark known
 * from elsewhere, or 0. */
bool lse_table_weigh_marks(lse_table *table, char known, lse_error *error);

#endif
