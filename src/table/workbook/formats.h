/* A cell holds a number, and its format says whether that is a date or a percentage. */
#ifndef LSE_TABLE_WORKBOOK_FORMATS_H
#define LSE_TABLE_WORKBOOK_FORMATS_H

#include "levelset/text.h"
#include "table/workbook/package.h"

typedef struct {
    bool percent, date, clock;
    bool elapsed;     /* its hours go past 24 */
    const char *unit; /* shown after the number, as by 0.0 "MPa"; or NULL */
} lse_cell_format;

/* Adds an lse_cell_format for each style. */
bool lse_formats_read(lse_package *package, const char *part, lse_growing *formats);
/* The number with all the digits that a spreadsheet keeps: 22.6, 30% or 2026-03-01 14:05:00. Days
 * count from 1904 or else from 1900. Returns buffer. */
const char *lse_format_show(lse_cell_format format, bool from_1904, double value,
                            char buffer[LSE_NUMBER_SIZE]);

#endif
