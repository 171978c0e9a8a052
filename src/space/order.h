/* The order in which runs cost least. */
#ifndef LSE_SPACE_ORDER_H
#define LSE_SPACE_ORDER_H

#include "base/arena.h"
#include "levelset/cost.h"

/* The indices of the settings in running order after `before` (may be NULL), or NULL without
 * memory. Runs that need no change between them stay in their order, and so do ties. It is exact
 * for up to 14 different settings of the slow factors. */
size_t *lse_running_order(const lse_study *study, const double *before,
                          const double *const *setting, size_t count, lse_arena *arena);

#endif
