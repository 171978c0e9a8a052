/* `new --from`: what a column of a table holds. */
#ifndef LSE_CLI_NEW_COLUMN_H
#define LSE_CLI_NEW_COLUMN_H

#include "cli/new/new.h"

typedef struct {
    const lse_table *table;
    lse_study *trial; /* one with a pass or fail response, to read such fields by */
    size_t index;
    size_t filled;    /* fields that are not empty */
    size_t numbers;   /* those of them that are numbers */
    size_t trials;    /* those that could be passes and fails, as yes or 1 could */
    size_t outcomes;  /* those of these that can be nothing else: pass, fail, 7 of 8 */
    size_t specimens; /* in the first count */
    double *sorted;   /* the numbers; room for one a row */
    bool in_order;    /* they never fall from one row to the next, or never rise */
} new_column;

/* How a column's values came about. */
typedef enum {
    NEW_SET,       /* labels, or numbers that recur or are evenly spaced */
    NEW_JITTERED,  /* as measured, about a few set-points */
    NEW_SCATTERED, /* a result, or a factor of a space-filling plan */
} new_origin;

/* column.c */
bool new_column_open(new_column *column, const lse_table *table, lse_error *error);
void new_column_close(new_column *column);
void new_column_read(new_column *column, size_t index);
/* A stray word among numbers is a slip, which the import will point at, and not a category. */
bool new_column_is_numeric(const new_column *column);
/* Whether its fields could be passes and fails, and whether they surely are. */
bool new_column_may_be_trials(const new_column *column);
bool new_column_is_trials(const new_column *column);
/* Proposes levels that the column has, or none. Scattered numbers give at most `steps`, or with 0
 * a continuous range. */
new_origin new_column_levels(const new_column *column, size_t steps, new_factor *factor);

/* bookkeeping.c: whether it says which run a row is, or when or by whom it was made. */
bool new_column_is_bookkeeping(const new_column *column);

#endif
