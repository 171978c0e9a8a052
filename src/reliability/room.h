/* The room round a reliable design: how far it lies from any design that is not H, and from the
 * first level past each end of the study. Numeric factors count in shares of their levels. */
#ifndef LSE_RELIABILITY_ROOM_H
#define LSE_RELIABILITY_ROOM_H

#include "levelset/verdicts.h"

/* Leaves in the list only the designs that have most. False if memory runs out. */
bool lse_keep_roomiest(const lse_study *study, const lse_verdicts *verdicts, size_t *designs,
                       size_t *count);

#endif
