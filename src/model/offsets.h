/* Moving the lots' offsets and their spreads. With the rest of the state held the offsets are
 * jointly normal, so the spreads move with them integrated out, and they are then drawn exactly. */
#ifndef LSE_MODEL_OFFSETS_H
#define LSE_MODEL_OFFSETS_H

#include "model/likelihood.h"

/* The numbers that a move needs as scratch. */
size_t lse_offsets_room(const lse_prior *prior);
/* Without `random`, it goes to the likeliest. With `solved`, the likelihood's last work was this
 * state and its only block. */
void lse_offsets_move(lse_likelihood *likelihood, lse_model_state *state, bool solved,
                      lse_random *random, double *room);
/* The log prior of the offsets and the spreads' logarithms, up to a constant. */
double lse_offsets_log_prior(const lse_prior *prior, const lse_model_state *state);

#endif
