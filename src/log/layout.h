/* Where the fields of a row stand in a table. */
#ifndef LSE_LOG_LAYOUT_H
#define LSE_LOG_LAYOUT_H

#include "log/fields.h"
#include "table/dialect.h"

typedef struct {
    lse_arena arena;
    const lse_study *study;
    lse_dialect dialect;
    bool foreign;       /* the table is not the log, and may have its own name for the run number */
    bool settings_only; /* only the factors are looked for */
    bool knows_runs;    /* run numbers may stand in for the factors */
    bool by_run;        /* and in this table they do */
    size_t fields, width;
    const char **name; /* of each field */
    size_t *column;    /* of each field, or LSE_NONE */
    size_t *field;     /* of each of `width` columns, or LSE_NONE */
} lse_layout;

/* A layout of no columns. Free its arena after a failure too. */
bool lse_layout_init(lse_layout *layout, const lse_study *study, lse_error *error);
/* The same with the columns and the dialect of another. */
bool lse_layout_copy(lse_layout *layout, const lse_layout *other, lse_error *error);
/* Gives a field a new last column, unless it has one. */
void lse_layout_add(lse_layout *layout, size_t field);
/* Takes the columns and the dialect from a table, which must have every factor or be `by_run` and,
 * unless it holds settings alone, some response. */
bool lse_layout_find(lse_layout *layout, const lse_table *table, lse_error *error);
/* Looks for a field under another header: "NAME=HEADER", which is not copied. */
bool lse_layout_rename(lse_layout *layout, const char *mapping, lse_error *error);
/* Lists the responses and blocks that have no column. Returns buffer, which is "" if there is none.
 */
const char *lse_layout_absent(const lse_layout *layout, char *buffer, size_t size);
/* What the table reader should expect. */
lse_table_options lse_layout_options(const lse_layout *layout);
/* The column of a kind's first field, or LSE_NONE. */
static inline size_t lse_layout_column(const lse_layout *layout, lse_field_kind kind) {
    return layout->column[lse_field(layout->study, kind)];
}

#endif
