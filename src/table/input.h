/* A table's bytes as UTF-8 text, read no further than its rows are taken. */
#ifndef LSE_TABLE_INPUT_H
#define LSE_TABLE_INPUT_H

#include "base/disk.h"
#include "table/parts.h"

typedef struct {
    lse_table_source source; /* first, so that either pointer gives the other */
    lse_disk_input *file;    /* NULL once the text is all in memory */
    lse_growing text;        /* if the bytes did not serve as they were */
    size_t length;           /* of the text so far, of which the source has the whole lines */
    const char *name, *encoding_option;
    lse_error fault; /* why the source ended early */
} lse_table_input;

/* Starts the source on the first lines. Free `text.items` after a failure too. */
bool lse_table_input_start(lse_table_input *input, lse_table *table, lse_disk_input *file,
                           const lse_table_options *options, lse_error *error);

#endif
