/* Refusing a table of too many levels while it is being read. */
#ifndef LSE_STUDY_FILE_WATCH_H
#define LSE_STUDY_FILE_WATCH_H

#include "study/file/loader.h"

/* Headers of columns. Starts zeroed. */
typedef struct {
    const char *name[2 * LSE_MAX_FACTORS];
    size_t count;
} lse_headers;

/* The different rows in some columns, among the first `seen`. */
typedef struct {
    lse_headers columns;
    size_t seen;
    lse_set rows;
} lse_row_tally;

/* Starts zeroed. */
typedef struct {
    lse_row_tally cells, environments;

} lse_table_watch;

/* For lse_table_options.admit. */
bool lse_table_watch_admit(void *watch, const lse_table *head, lse_error *error);
void lse_table_watch_free(lse_table_watch *watch);

#endif
