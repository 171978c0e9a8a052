/* Pairing by nearness. Rounded numbers cannot be hashed, so the right rows go into a k-d tree: an
 * array in which each range has its root in the middle. */
#ifndef LSE_LOG_NEAR_H
#define LSE_LOG_NEAR_H

#include "log/pair.h"

/* How far a partner may be from a left row's number on an axis. INFINITY ignores the axis. */
typedef double lse_reach(const lse_pairing *pairing, size_t axis, double number);
/* Gives each left row the nearest right row within reach, the least lenient rows choosing first. */
void lse_pair_near(lse_pairing *pairing, lse_reach *reach, lse_accept *accept);

lse_accept lse_pair_is_in_place;
/* Pairs rows in the same place, those with equal run numbers or settings first. */
void lse_pair_plans(lse_pairing *pairing, lse_accept *accept);

#endif
