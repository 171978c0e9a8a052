/* Suggestions where some factors are slow to change, or are to be the same throughout a batch.
 *
 * A stay is a string of runs that share the values of those factors. The study's method plans each
 * stay that is in question, with those values held, so this serves every method alike. */
#ifndef LSE_RUN_STAYS_H
#define LSE_RUN_STAYS_H

#include "run/stays/itinerary.h"

/* Fills a zeroed plan from the arena, in running order and with its costs. */
bool lse_plan_stays(const lse_adviser *adviser, const lse_request *request, lse_plan *plan,
                    lse_arena *arena);

#endif
