/* One line of a stream: its fields, and what they look like. */
#ifndef LSE_LOG_LINE_H
#define LSE_LOG_LINE_H

#include "levelset/table.h"

/* A line as it came, and with a tab for each run of blanks that parts two fields. */
typedef struct {
    const char *text;
    char *tabbed;
    size_t length, tabbed_length;
} lse_line;

/* Fills `tabbed`, which has room for the line. */
void lse_line_tabulate(lse_line *line);
bool lse_line_is_title(const lse_line *line);

/* What the fields of a line look like. */
typedef struct {
    size_t width; /* up to the last value */
    size_t numbers, units, words;
} lse_line_census;

/* Of a line that has been split; table may be NULL. */
lse_line_census lse_line_count(const lse_table *table);

#endif
