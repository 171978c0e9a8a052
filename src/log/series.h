/* Which earlier table, if any, a table that is being imported is another version of. */
#ifndef LSE_LOG_SERIES_H
#define LSE_LOG_SERIES_H

#include "log/overlap.h"

/* Decides it for each series, from the overlap's counts. file is the table's. */
void lse_series_judge(const lse_overlap *with, uint32_t file);

#endif
