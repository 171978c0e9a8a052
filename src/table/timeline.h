/* When the rows of a table were taken. */
#ifndef LSE_TABLE_TIMELINE_H
#define LSE_TABLE_TIMELINE_H

#include "base/arena.h"
#include "levelset/table.h"

typedef struct {
    size_t column;   /* LSE_NONE if the table tells no times */
    double *time;    /* one a row asked about. A row without one has that of the row before */
    bool in_seconds; /* or else the column holds plain numbers, in a unit of its own */
    bool dated;      /* so the times can be sorted: no clock has been set back to zero */
    bool days_only;
} lse_timeline;

/* The times of `count` rows, from that column or, for LSE_NONE, from whichever holds dates, times
 * of day or the time elapsed. A date and a time of day in two columns are put together. `taken`,
 * one a column, marks those that hold something else. Fails if a given column holds no times. */
bool lse_table_timeline(const lse_table *table, size_t column, const bool *taken,
                        const size_t *rows, size_t count, lse_arena *arena, lse_timeline *line,
                        lse_error *error);

#endif
