/* Importing a matrix: a table with a column for each level of one factor. */
#ifndef LSE_LOG_WIDE_H
#define LSE_LOG_WIDE_H

#include "log/layout.h"

/* What the table reader needs to know, in the layout's arena. `wide` is as in lse_import_options.
 */
const lse_matrix *lse_wide_matrix(lse_layout *layout, const char *wide, lse_error *error);
/* Adds to the message about a missing column, if the table looks like a matrix. */
void lse_wide_hint(const lse_study *study, const lse_table *table, lse_error *error);

#endif
