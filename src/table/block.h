/* A table's rows are its block of data. These steps mark the other rows below the header. */
#ifndef LSE_TABLE_BLOCK_H
#define LSE_TABLE_BLOCK_H

#include "table/parts.h"

typedef struct {
    const lse_table *table;
    const lse_table_options *options;
    size_t rows;
    bool *skip; /* one a row */
    lse_error *error;
} lse_block_search;

/* Marks means, deviations, totals and the like. Fails on a row that may be one or a reading. */
bool lse_mark_summaries(lse_block_search *search);
/* Marks the row with which a template shows how to fill it in. Fails if it may be a reading. */
bool lse_mark_examples(lse_block_search *search);
/* Marks legends and signatures below the data, and a logger's extra headings above it. */
bool lse_mark_remarks(lse_block_search *search);

/* The column of a row's first value. */
static inline size_t lse_row_lead(const lse_table *table, size_t row) {
    size_t column = 0;
    while (!*lse_table_text(table, row, column))
        column++;
    return column;
}

/* Whether more empty lines stand above a row than between the first two. */
static inline bool lse_row_follows_gap(const lse_table *table, size_t row) {
    size_t usual = row > 1 ? lse_table_line(table, 1) - lse_table_line(table, 0) : 1;
    return row > 0 && lse_table_line(table, row) - lse_table_line(table, row - 1) > usual;
}

static inline bool lse_is_known_label(const lse_block_search *search, const char *text) {
    const lse_table_options *options = search->options;
    return options->is_label && options->is_label(options->context, text);
}

#endif
