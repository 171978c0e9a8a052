/* A date, a time of day or both, in whichever spelling a logger or a spreadsheet gave it. */
#ifndef LSE_TABLE_MOMENT_H
#define LSE_TABLE_MOMENT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    double date[3];    /* in the order written; a month's name gives its number */
    size_t parts;      /* of the date; any number but 3 leaves it unknown */
    size_t month_name; /* which part it was, from 1; or 0 */
    bool year_first, clocked;
    double minute, second, fraction; /* of the day; of that minute; of that second */
    double zone;                     /* minutes ahead of UTC, if stated */
} lse_moment;

lse_moment lse_moment_read(const char *text);

typedef enum { LSE_YEAR_FIRST, LSE_DAY_FIRST, LSE_MONTH_FIRST, LSE_DATE_ORDERS } lse_date_order;

/* Days since 1970, or NAN if the date cannot be read in that order. */
double lse_moment_day(const lse_moment *moment, lse_date_order order);
/* Seconds since that day's midnight in UTC; 0 without a clock. */
double lse_moment_clock(const lse_moment *moment);

/* Takes the digits that *text starts with. strtod would take the rest of 1.3.2026 or 1e3 too. */
double lse_take_digits(const char **text);

#endif
