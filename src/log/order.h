/* The order in which rows were run, whatever their order in the log. */
#ifndef LSE_LOG_ORDER_H
#define LSE_LOG_ORDER_H

#include "base/arena.h"
#include "levelset/log.h"

/* A number for each row in use, which is greater for a later one and equal where the log does not
 * say. It goes by run numbers, or by times if only those cover all the rows. Where neither does,
 * the rows without a number are the older ones. NULL without memory. */
double *lse_run_order(const lse_rows *rows, lse_arena *arena);

#endif
