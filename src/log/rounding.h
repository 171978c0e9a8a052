/* A spreadsheet saves numbers as it shows them. */
#ifndef LSE_LOG_ROUNDING_H
#define LSE_LOG_ROUNDING_H

#include "log/results.h"

/* How far a number may have moved if a spreadsheet rounded it to this one. */
double lse_rounding_reach(double rounded);

/* Rows that may have been rounded. `finest` starts zeroed. */
typedef struct {
    const lse_study *study;
    const lse_row *rows;
    size_t count;
    double finest[LSE_MAX_AXES]; /* the least reach on each axis, once it is needed */
} lse_rounding;

/* The same for a number of those rows on an axis. A format serves a whole column, so among
 * readings such as 21.4 and 23.1, 22 is not 22.4 rounded: somebody typed it. */
double lse_column_reach(lse_rounding *rounding, size_t axis, double rounded);
/* Whether a number of those rows is `original`, or could be once rounded. */
bool lse_is_rounded(lse_rounding *rounding, size_t axis, double number, double original);

#endif
