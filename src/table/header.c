/* Finding the header and the separator: each record near the top is tried with each separator. */
#include "base/lines.h"
#include "base/words.h"
#include "table/parts.h"

#include <string.h>
#include <strings.h>

enum { SAMPLE_RECORDS = 300, SAMPLE_BYTES = 1 << 20, NAMES_TRIED = 12, BAD_TITLES = 5 };

/* In order of weight. */
enum { EXPECTED_NAMES, MOSTLY_WORDS, NUMBERS_BELOW, WORDS, MERITS };

typedef struct {
    size_t merit[MERITS];
    lse_record record, units_above; /* the latter has no fields if there is none */
    char separator;
    bool follows_data;
} candidate;

static size_t find_name(const lse_records *records, const lse_record *record, const char *name) {
    const char *field = lse_record_field(records, record, 0);
    for (size_t column = 0; column < record->fields; column++, field += strlen(field) + 1)
        if (lse_header_names(field, name))
            return column;
    return LSE_NONE;
}

static size_t count_expected(const lse_records *records, const lse_record *record,
                             const lse_table_options *options) {
    size_t found = 0;
    /* A matrix names its factor and its results above the header, if at all. */
    const lse_matrix *matrix = options->matrix;
    size_t count = options->expected_count - (matrix ? options->result_count : 0);
    for (size_t i = 0; i < count && i < NAMES_TRIED; i++)
        found += !(matrix && !strcmp(options->expected[i], matrix->factor)) &&
                 find_name(records, record, options->expected[i]) != LSE_NONE;
    return found;
}

/* The numbers in the unbroken run of data that fits under a record. Units, and rows that are not
 * filled in yet, may come first. */
static size_t count_numbers_below(const lse_records *records, const lse_census *census,
                                  size_t index) {
    size_t count = records->records.count, numbers = 0, next = index + 1;
    const lse_census *header = &census[index];
    if (next < count && census[next].filled == header->filled &&
        lse_records_are_units(records, next, false))
        next++;
    while (next < count && !census[next].numbers && census[next].filled < header->filled &&
           lse_record_at(records, next)->fields >= header->width)
        next++;
    size_t fields = lse_record_at(records, index)->fields;
    for (; next < count && census[next].numbers && census[next].width <= fields; next++)
        numbers += census[next].numbers;
    return numbers;
}

static bool is_better(const candidate *a, const candidate *b) {
    for (size_t i = 0; i < MERITS; i++)
        if (a->merit[i] != b->merit[i])
            return a->merit[i] > b->merit[i];
    return a->record.begin < b->record.begin;
}

/* In files that were joined, the first header counts, however many rows follow the others. */
static size_t first_header(const lse_records *records, const candidate *tried, size_t chosen) {
    for (size_t i = 0; i < chosen; i++) {
        const size_t *merit = tried[i].merit;
        bool heads_rows =
            merit[NUMBERS_BELOW] ||
            (i + 1 < chosen && merit[EXPECTED_NAMES] == tried[chosen].merit[EXPECTED_NAMES]);
        if ((merit[EXPECTED_NAMES] > 1 && merit[MOSTLY_WORDS] && heads_rows) ||
            lse_records_equal(records, &tried[i].record, &tried[chosen].record))
            return i;
    }
    return chosen;
}

/* Sorting a sheet together with its header leaves rows above it, which must not pass for titles. */
static bool follows_data(const lse_records *records, size_t index,
                         const lse_table_options *options) {
    if (index == 0)
        return false;
    const lse_record *header = lse_record_at(records, index), *above = header - 1;
    for (size_t column = 0; index + 1 < records->records.count && column < header->fields;
         column++) {
        const char *field = lse_record_field(records, above, column);
        if (*field && !lse_starts_like_number(field) &&
            lse_is_number(lse_record_field(records, header + 1, column)))
            return false;
    }
    size_t named = 0, numbers = 0;
    for (size_t i = 0; i < options->expected_count && i < NAMES_TRIED; i++) {
        const char *field =
            lse_record_field(records, above, find_name(records, header, options->expected[i]));
        named += *field != '\0';
        numbers += lse_is_number(field);
    }
    return numbers > 1 || (numbers == 1 && named > 2);
}

/* Some instruments write the units first, in a row as wide as the header. */
static bool has_units_above(const lse_records *records, size_t index) {
    if (index == 0 || lse_records_are_units(records, index + 1, true))
        return false;
    const lse_record *header = lse_record_at(records, index), *above = header - 1;
    size_t sure = 0;
    for (size_t i = 0; i < above->fields; i++) {
        const char *field = lse_unit_or_none(lse_record_field(records, above, i));
        if (*field && !lse_unit_known(field) && (i > 0 || !lse_name_skip(field, "unit")))
            return false;
        sure += *field && lse_unit_unmistakable(field) && !strchr(field, ' ');
    }
    return sure && above->fields > 1 && above->fields == header->fields;
}

/* Whether the commas of this header are those of "Wind, m/s", and those below it decimal ones. */
static bool commas_are_text(const lse_records *records, const candidate *comma,
                            const candidate *other, const char *bytes) {
    if (!other->separator || other->record.begin != comma->record.begin ||
        !other->merit[NUMBERS_BELOW] || other->merit[EXPECTED_NAMES] < comma->merit[EXPECTED_NAMES])
        return false;
    const lse_record *header = &comma->record;
    return other->record.fields > 1 ||
           (header->fields == 2 && lse_record_is_cut_before_unit(records, header, 1, bytes));
}

static void try_records(const lse_records *records, const lse_table_source *sample,
                        const lse_table_options *options, candidate *best) {
    lse_census census[SAMPLE_RECORDS] = {0};
    candidate tried[SAMPLE_RECORDS] = {0};
    size_t chosen = 0;
    for (size_t i = 0; i < records->records.count; i++)
        census[i] = lse_record_census(records, lse_record_at(records, i));
    for (size_t i = 0; i < records->records.count; i++) {
        const lse_record *record = lse_record_at(records, i);
        size_t words = census[i].filled - census[i].numbers, *merit = tried[i].merit;
        tried[i].record = *record;
        merit[EXPECTED_NAMES] = words ? count_expected(records, record, options) : 0;
        /* A row of data is never the header of the rows below it. */
        if (!merit[EXPECTED_NAMES] && i > 0 && census[i].numbers &&
            census[i - 1].width >= census[i].width)
            continue;
        merit[NUMBERS_BELOW] = count_numbers_below(records, census, i);
        /* Under the wrong separator any line is one word. */
        bool unsplit = record->fields == 1 && !merit[NUMBERS_BELOW];
        merit[MOSTLY_WORDS] = words > census[i].numbers && !unsplit;
        merit[WORDS] = words;
        if (is_better(&tried[i], &tried[chosen]))
            chosen = i;
    }
    if (records->records.count == 0 || (best->separator && !is_better(&tried[chosen], best)))
        return;
    if (sample->separator == ',' && commas_are_text(records, &tried[chosen], best, sample->bytes))
        return;
    *best = tried[chosen];
    chosen = first_header(records, tried, chosen);
    best->record = tried[chosen].record;
    best->separator = sample->separator;
    if (has_units_above(records, chosen))
        best->units_above = *lse_record_at(records, chosen - 1);
    best->follows_data = follows_data(records, chosen, options);
}

/* Excel's first line "sep=;" names the separator. */
static char take_stated_separator(lse_table_source *source) {
    const char *text = source->bytes + source->begin;
    size_t length = source->end - source->begin;
    size_t quote = length && text[0] == '"', line = 5 + 2 * quote;
    if (length < line || strncasecmp(text + quote, "sep=", 4) != 0 ||
        !strchr(",;|\t", text[quote + 4]) || !lse_newline_length(text, line, length))
        return '\0';
    source->begin += line;
    return text[quote + 4];
}

/* A title such as "Run 5" at noon has quotes that never close, so such lines are passed over.
 * Returns the first of them, whose cause is left in error, or 0. */
static size_t split_sample(lse_records *records, lse_table_source sample, lse_error *error) {
    size_t first = 0;
    for (size_t i = 0;
         i < BAD_TITLES && !lse_records_split(records, &sample, SAMPLE_RECORDS, error); i++) {
        first = first ? first : sample.line;
        if (error->code == LSE_FAILED)
            break;
        sample.begin = lse_line_end(sample.bytes, sample.begin, sample.end);
    }
    return first;
}

bool lse_table_locate_header(lse_table_source *source, const char *name,
                             const lse_table_options *options, lse_header_place *place,
                             lse_error *error) {
    char stated[] = {source->separator, '\0'};
    if (!*stated)
        *stated = take_stated_separator(source);
    lse_table_source sample = *source;
    sample.read_on = NULL;
    if (sample.end - sample.begin > SAMPLE_BYTES)
        sample.end = sample.begin + SAMPLE_BYTES;
    candidate best = {0};
    lse_error problem = {0};
    size_t bad_line = 0, absent = 0;
    /* On a tie the comma is last, because it is the likeliest to be part of a field. */
    for (const char *separator = *stated ? stated : ";\t|,"; *separator; separator++) {
        /* Every separator that does not occur gives the same single column. */
        if (!memchr(sample.bytes + sample.begin, *separator, sample.end - sample.begin) && absent++)
            continue;
        sample.separator = *separator;
        lse_records records = {0};
        size_t line = split_sample(&records, sample, &problem);
        try_records(&records, &sample, options, &best);
        lse_records_free(&records);
        if (problem.code == LSE_FAILED)
            return LSE_NO_MEMORY(error);
        if (!best.separator || best.separator == *separator)
            bad_line = line;
    }
    *place = (lse_header_place){best.record.line, best.merit[EXPECTED_NAMES],
                                best.merit[NUMBERS_BELOW], best.units_above.fields > 0};
    /* Without a clear header below it, the bad line may have been the header, or a row. */
    bool clear = options->expected_count ? best.merit[EXPECTED_NAMES] : best.merit[MOSTLY_WORDS];
    if (bad_line && !clear)
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s:%zu: %s", name, bad_line, problem.message);
    if (!best.separator)
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s is empty: it needs a header and rows", name);
    if (best.follows_data)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "%s:%u: the header has rows of data above it, as after sorting it with "
                        "them; move it to the top, or delete them if they are titles",
                        name, best.record.line);
    const lse_record *first = place->units_first ? &best.units_above : &best.record;
    source->begin = first->begin;
    source->line = first->line;
    source->separator = best.separator;
    return true;
}

static bool recurs_below(const lse_table *table, size_t column) {
    for (size_t row = 0; row < lse_table_rows(table) && row < SAMPLE_RECORDS; row++)
        if (!strcmp(lse_table_text(table, row, column), table->column[column].header))
            return true;
    return false;
}

/* Numbers may be names, as in "time, 400, 500", but then some word stands over numbers or times. */
bool lse_table_check_header(const lse_table *table, lse_error *error) {
    size_t numbers = 0, words = 0;
    bool like_data = false;
    for (size_t i = 0; i < table->columns; i++) {
        const lse_column *column = &table->column[i];
        lse_kind kind = lse_kind_of_field(column->header);
        bool word = kind != LSE_BLANK && !lse_starts_like_number(column->header) &&
                    !lse_is_outcome(column->header);
        if (word &&
            (kind == LSE_PROSE ? lse_profile_has_digits : lse_profile_is_numeric)(&column->profile))
            return true;
        numbers += kind == LSE_NUMBER;
        words += word;
        like_data |= (word && recurs_below(table, i)) ||
                     (table->columns_known && column->needed && kind == LSE_NUMBER);
    }
    return !numbers || !lse_table_rows(table) || (words && !like_data) ||
           LSE_FAIL(error, LSE_BAD_INPUT,
                    "%s:%u: this is a row of data, not a header; add a first line that names the "
                    "columns in words, since they are found by name and not by position",
                    table->file, table->header.line);
}
