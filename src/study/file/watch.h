/* Refusing a table of too many levels while it is being read. */
#ifndef LSE_STUDY_FILE_WATCH_H
#define LSE_STUDY_FILE_WATCH_H

#include "study/file/loader.h"

/* The different rows so far in some columns. */
typedef struct {
    const char *name[LSE_MAX_FACTORS];
    size_t names, seen; /* seen: rows of the table */
    lse_set rows;
} lse_row_tally;

/* Starts zeroed. */
typedef struct {
    lse_row_tally cells, environments;

} lse_table_watch;

/* Adds the `columns` of an entry. */
void lse_tally_columns(lse_row_tally *tally, const lse_node *columns);
/* For lse_table_options.admit. */
bool lse_table_watch_admit(void *watch, const lse_table *head, lse_error *error);
void lse_table_watch_free(lse_table_watch *watch);

#endif
