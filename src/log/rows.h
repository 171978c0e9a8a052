/* Snapshots of rows that can be extended without copying. */
#ifndef LSE_LOG_ROWS_H
#define LSE_LOG_ROWS_H

#include "log/results.h"

/* Refuses more rows than a log may hold. */
bool lse_rows_within_limit(size_t count, lse_error *error);
/* The row with its setting snapped into `setting`. */
lse_row lse_row_snapped(const lse_study *study, const lse_row *row, double *setting);
/* lse_rows_new, with the settings snapped. */
lse_rows *lse_rows_snapped(const lse_study *study, const lse_row *rows, size_t count,
                           lse_error *error);
/* Keeps a copy of a table's lse_table_skipped, unless it is "". */
bool lse_rows_set_skipped(lse_rows *rows, const char *text, lse_error *error);
/* The file that the rows were read from, as in lse_sheet_source. */
void lse_rows_set_file(lse_rows *rows, uint32_t file);
uint32_t lse_rows_file(const lse_rows *rows);
/* Adds a deep copy of row to *rows, which may become a new snapshot: whoever retained the old one
 * sees no change. Only the longest snapshot of a family may be extended, by one thread. */
bool lse_rows_push(lse_rows **rows, const lse_row *row, lse_error *error);

#endif
