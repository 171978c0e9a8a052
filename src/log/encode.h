/* From rows to text in a table's own dialect. */
#ifndef LSE_LOG_ENCODE_H
#define LSE_LOG_ENCODE_H

#include "log/layout.h"

/* The row of a table whose cells are kept wherever the row to be written does not differ from it.
 */
typedef struct {
    const lse_table *table;
    size_t index;
    const lse_row *row;
} lse_pattern;

/* Whether writing the row without that field would lose something, or leave a result no place. */
bool lse_row_needs(const lse_study *study, const lse_row *row, size_t field);
/* Writes a row without a line ending. pattern may be NULL. With `firm`, no number is left in a
 * spelling that depends on the table's other numbers. */
void lse_row_encode(FILE *out, const lse_layout *layout, const lse_row *row,
                    const lse_pattern *pattern, bool firm);
/* Whether a table's row spells a pass or fail in a way that a spreadsheet would change. */
bool lse_row_is_fragile(const lse_layout *layout, const lse_table *table, size_t index);
/* Whether an sd or a gradient does not name its response, now that the study has several. */
bool lse_header_is_outdated(const lse_layout *layout, const lse_table *table);
/* Writes the headers of the columns from `first` on. Those of the table (may be NULL) are kept,
 * unless they are outdated. */
void lse_header_encode(FILE *out, const lse_layout *layout, const lse_table *table, size_t first);

/* How a table spells its numbers, as far as that decides what 1,234 means in it. */
typedef struct {
    bool doubtful; /* one of the log's numbers looks like 1,234 or 1.234 */
    bool sure;     /* some number proves the dialect's decimal mark */
    bool foreign;  /* some number has the other mark, or marks its thousands */
} lse_habits;

lse_habits lse_table_habits(const lse_layout *layout, const lse_table *table);

/* Whether any number in the dialect can be added without changing how the others read. */
bool lse_habits_steady(lse_habits habits, lse_dialect dialect);

#endif
