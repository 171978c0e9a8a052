/* A log's text, parsed. */
#ifndef LSE_LOG_SHEET_H
#define LSE_LOG_SHEET_H

#include "log/decode.h"

/* Starts zeroed. */
typedef struct {
    lse_arena arena;
    lse_table *table; /* NULL if the text is blank: the layout is then a new log's */
    lse_layout layout;
    size_t count;
    lse_row *row; /* as written, not snapped */
    bool *faulty; /* of each: it does not fit the study, unless the journal can mend it */
} lse_sheet;

/* Free it after a failure too. */
bool lse_sheet_parse(lse_sheet *sheet, const lse_study *study, const char *text, size_t length,
                     const char *name, lse_error *error);
void lse_sheet_free(lse_sheet *sheet);

static inline lse_cells lse_sheet_cells(const lse_sheet *sheet, size_t index) {
    return (lse_cells){.layout = &sheet->layout, .table = sheet->table, .index = index};
}

#endif
