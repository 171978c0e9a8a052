/* Telling what a spreadsheet did to a cell of the log from what a person did. */
#ifndef LSE_LOG_RESPELLING_H
#define LSE_LOG_RESPELLING_H

#include "base/arena.h"
#include "log/rounding.h"
#include "log/sheet.h"

/* Whether a row of the sheet is the recorded one in its setting and readings, but for rounding and
 * respelling. With `in_part`, either may lack results of the other, if they share one or a run
 * number. rounding is of the sheet's rows. */
bool lse_row_is_respelt(const lse_sheet *sheet, lse_rounding *rounding, size_t index,
                        const lse_row *recorded, bool in_part);
/* Gives *row, a copy of the sheet's, whatever such changes took from the recorded one. Returns
 * whether there was any. */
bool lse_row_mend(const lse_sheet *sheet, lse_rounding *rounding, size_t index,
                  const lse_row *recorded, lse_arena *arena, lse_row *row);

/* Whether a number is what 1.234 becomes where the point parts thousands. */
bool lse_lost_its_point(double number, double original);

#endif
