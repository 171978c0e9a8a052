/* From a table's text to rows. */
#ifndef LSE_LOG_DECODE_H
#define LSE_LOG_DECODE_H

#include "log/layout.h"

/* One row of a table. */
typedef struct {
    const lse_layout *layout;
    const lse_table *table;
    size_t index;
    const double *setting; /* in a table by run, that of the row's run */
} lse_cells;

/* "" if the table has no such column. */
const char *lse_cell_text(const lse_cells *cells, size_t field);
/* A number or a category, or NAN for an empty cell. */
bool lse_cell_read(const lse_cells *cells, size_t field, double *value, lse_error *error);
/* A response's cell, without its sd and gradient. *status is what the cell says in place of a
 * reading, LSE_ROW_PENDING if it is empty, and otherwise LSE_ROW_OK even if it is illegible. */
bool lse_cell_reading(const lse_cells *cells, size_t response, lse_reading *reading,
                      lse_row_status *status, lse_error *error);
/* Gives the message its place, and says how to leave the row out. Returns false. */
bool lse_cell_blame(const lse_cells *cells, size_t field, lse_error *error);

typedef enum {
    LSE_EXCUSE_NONE,
    LSE_EXCUSE_EXCLUDED, /* an excluded row's faults are nobody's concern */
    LSE_EXCUSE_ALL,      /* only the status must be legible; the row is not checked */
} lse_excuse;

/* Reads a row as written, not snapped, with NAN for an excused fault. It points into the table and
 * into the arena. On failure the message gives the cause and
 * *field the place. */
bool lse_row_decode(const lse_cells *cells, lse_excuse excuse, lse_arena *arena, lse_row *row,
                    size_t *field, lse_error *error);
/* The same for a row on its way into the log, which may not contradict itself. */
bool lse_row_take(const lse_cells *cells, lse_arena *arena, lse_row *row, size_t *field,
                  lse_error *error);
/* Every row taken, in the arena. A table by run has its settings from `logged`. The message names
 * the place. */
lse_row *lse_table_decode(const lse_layout *layout, const lse_table *table, const lse_rows *logged,
                          lse_arena *arena, lse_error *error);

#endif
