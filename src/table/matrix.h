/* A matrix has a column for each level of one factor, and a reading in each of their cells. */
#ifndef LSE_TABLE_MATRIX_H
#define LSE_TABLE_MATRIX_H

#include "table/parts.h"

/* What a column's header says. */
typedef struct {
    const char *level; /* NULL if it is none; a number has a decimal point */
    const char *unit;  /* of the level, or "" */
    const char *words; /* the rest, with any heading above: "Strength at", "(MPa)" */
    const char *lead;  /* the words before the level */
    size_t result;     /* which one the words name, or LSE_NONE */
} lse_level_heading;

/* level_headings.c: one a column, in the arena; NULL if memory runs out. `above` is NULL, or the
 * line above the header. */
lse_level_heading *lse_level_headings(const lse_table *table, const lse_table_options *options,
                                      const lse_records *above, lse_arena *arena);

/* matrix.c: finds the levels' columns, which become needed. `bytes` is the table's text. */
const lse_level_heading *lse_matrix_find(lse_table *table, const char *bytes,
                                         const lse_table_options *options, lse_error *error);
/* The unit that a level's column gives its readings, or "". */
const char *lse_matrix_cell_unit(const lse_table *table, size_t column,
                                 const lse_level_heading *heading, const lse_matrix *matrix);

/* unfold.c: gives the table a row for each reading, and a header and units to match. Its columns
 * are then out of date. */
bool lse_matrix_unfold(lse_table *table, const lse_level_heading *heading,
                       const lse_table_options *options, lse_error *error);

#endif
