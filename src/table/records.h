/* Text split into records and fields, before any of them is known to be the header. */
#ifndef LSE_TABLE_RECORDS_H
#define LSE_TABLE_RECORDS_H

#include "base/grow.h"
#include "table/dialect.h"

typedef struct {
    uint32_t first_field, fields;
    uint32_t line, begin, end;
} lse_record;

/* Starts zeroed. A field costs its own bytes and about one and a half more. */
typedef struct {
    lse_growing text;    /* every field, each ended by a NUL */
    lse_growing offsets; /* uint32_t: where every eighth field starts */
    lse_growing records; /* lse_record: those that hold a value */
    size_t fields;
} lse_records;

typedef struct lse_table_source {
    const char *bytes;
    size_t begin, end;
    size_t line; /* of begin */
    char separator;
    /* NULL, or adds whole lines to the bytes, which may move. False if there are no more. */
    bool (*read_on)(struct lse_table_source *source);
} lse_table_source;

/* Whether the text goes on from there. */
static inline bool lse_source_has(lse_table_source *source, size_t at) {
    return at < source->end || (source->read_on && source->read_on(source));
}

/* Splits until the text ends or `most` records are held. After LSE_BAD_INPUT, whose message gives
 * the cause alone, source->line is the line at fault and the records before it stand. */
bool lse_records_split(lse_records *records, lse_table_source *source, size_t most,
                       lse_error *error);
/* Adds a record that stands in no text. False if memory runs out. */
bool lse_records_add(lse_records *records, const char *const *fields, size_t count, size_t line);
void lse_records_free(lse_records *records);

static inline lse_record *lse_record_at(const lse_records *records, size_t index) {
    return (lse_record *)records->records.items + index;
}

/* "" past the record's end. */
const char *lse_record_field(const lse_records *records, const lse_record *record, size_t column);

bool lse_records_equal(const lse_records *records, const lse_record *a, const lse_record *b);

/* What a record holds. */
typedef struct {
    size_t filled, numbers;
    size_t width; /* up to its last value */
} lse_census;

lse_census lse_record_census(const lse_records *records, const lse_record *record);

#endif
