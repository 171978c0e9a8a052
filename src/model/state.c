/* The room for one state of all that is unknown. */
#include "model/prior.h"

#include <string.h>

void lse_state_reset(const lse_prior *prior, lse_model_state *state) {
    for (size_t i = 0; i < prior->count; i++)
        state->hyper[i] = prior->belief[i].centre;
    memset(state->cliff, 0, prior->cliff.parameters * sizeof *state->cliff);
    memset(state->stand_in, 0, prior->data.readings * sizeof *state->stand_in);
    memset(state->slip, 0, prior->data.readings);
    memset(state->fallen, 0, prior->data.points.count);
    memset(state->offset, 0, lse_lot_count(&prior->assumed.lots) * sizeof *state->offset);
    for (size_t b = 0; b < prior->assumed.lots.blocks; b++)
        state->spread[b] = lse_prior_spread(prior).centre;
}

bool lse_state_init(lse_model_state *state, const lse_prior *prior, lse_arena *arena) {
    *state = (lse_model_state){LSE_TAKE(arena, double, prior->count),
                               LSE_TAKE(arena, double, prior->cliff.parameters),
                               LSE_TAKE(arena, lse_stand_in, prior->data.readings),
                               LSE_TAKE(arena, bool, prior->data.readings),
                               LSE_TAKE(arena, bool, prior->data.points.count),
                               LSE_TAKE(arena, double, lse_lot_count(&prior->assumed.lots)),
                               LSE_TAKE(arena, double, prior->assumed.lots.blocks)};
    if (!arena->failed)
        lse_state_reset(prior, state);
    return !arena->failed;
}

void lse_state_copy(const lse_prior *prior, lse_model_state *to, const lse_model_state *from) {
    memcpy(to->hyper, from->hyper, prior->count * sizeof *to->hyper);
    memcpy(to->cliff, from->cliff, prior->cliff.parameters * sizeof *to->cliff);
    memcpy(to->stand_in, from->stand_in, prior->data.readings * sizeof *to->stand_in);
    memcpy(to->slip, from->slip, prior->data.readings * sizeof *to->slip);
    memcpy(to->fallen, from->fallen, prior->data.points.count * sizeof *to->fallen);
    memcpy(to->offset, from->offset, lse_lot_count(&prior->assumed.lots) * sizeof *to->offset);
    memcpy(to->spread, from->spread, prior->assumed.lots.blocks * sizeof *to->spread);
}

size_t lse_state_slips(const lse_prior *prior, const lse_model_state *state) {
    size_t count = 0;
    for (size_t r = 0; r < prior->data.readings; r++)
        count += state->slip[r];
    return count;
}
