#include "model/cliff_draws.h"

#include "numeric/qmc.h"

#include <math.h>
#include <string.h>

enum { LOTS = 4096, LOT_STRIDE = 1237 };

bool lse_cliff_draws_init(lse_cliff_draws *self, const lse_ensemble *ensemble, size_t draws,
                          size_t first_dimension, lse_arena *arena) {
    size_t parameters = ensemble->prior.cliff.parameters;
    uint64_t seed = ~ensemble->prior.assumed.seed;
    *self = (lse_cliff_draws){ensemble,
                              draws,
                              LSE_TAKE(arena, double, (draws * parameters)),
                              LSE_TAKE(arena, double, (draws * parameters)),
                              LSE_TAKE(arena, bool, draws),
                              LSE_TAKE(arena, bool, draws),
                              LSE_TAKE(arena, double, draws),
                              LSE_TAKE(arena, double, draws),
                              LSE_TAKE(arena, double, LOTS),
                              LSE_TAKE(arena, double, LOTS)};
    if (arena->failed)
        return false;
    lse_sobol_normal(seed, first_dimension, draws, self->drop, 1);
    lse_sobol(seed, first_dimension + 1, 0, draws, self->luck, 1);
    for (size_t p = 0; p < parameters; p++)
        lse_sobol_normal(seed, first_dimension + LSE_CLIFF_DIMENSIONS + p, draws, self->unmet + p,
                         parameters);
    lse_random random = lse_random_new(seed, LOTS);
    for (size_t lot = 0; lot < LOTS; lot++) {
        size_t other = lse_random_below(&random, lot + 1);
        self->needed[lot] = self->needed[other];
        self->needed[other] = log(((double)lot + 0.5) / (LOTS - (double)lot - 0.5));
        self->scatter[lot] = lse_random_normal(&random);
    }
    return true;
}

bool lse_cliff_draws_prepare(const lse_cliff_draws *self, size_t member, lse_arena *scratch) {
    const lse_prior *prior = &self->ensemble->prior;
    const lse_cliff_prior *cliff = &prior->cliff;
    const lse_model_state *state = &self->ensemble->member[member].state;
    lse_points points = prior->data.points;
    size_t each = self->draws / self->ensemble->count, parameters = cliff->parameters;
    double *room = LSE_TAKE(scratch, double, lse_cliff_room(cliff, points.count));
    const double *last = state->cliff;
    for (size_t draw = member * each; room && parameters && draw < (member + 1) * each; draw++) {
        double *met = self->met + draw * parameters, *unmet = self->unmet + draw * parameters;
        self->has_met[draw] = memchr(state->fallen, true, points.count) != NULL;
        if (self->has_met[draw]) {
            lse_random random = lse_random_new(~prior->assumed.seed, LOTS + 1 + draw);
            last = memcpy(met, last, parameters * sizeof *last);
            lse_cliff_move(cliff, met, points, state->fallen, 1, &random, room);
        }
        self->has_unmet[draw] =
            lse_cliff_in_reach(cliff, unmet) &&
            log(self->luck[draw]) < lse_cliff_log_chance(cliff, unmet, points, NULL, room);
        double hyper[LSE_VARIANCES] = {[LSE_DROP] =
                                           prior->belief[LSE_DROP].scale * self->drop[draw]};
        self->drop[draw] = lse_prior_drop(hyper).mean;
    }
    return room != NULL;
}

typedef struct {
    const double *parameters;
    lse_estimate drop;
    size_t draw, lot;
    /* Whether it can lie between a design and its variants. One that no reading has met cannot, or
     * it would leave doubt that no reading on the levels could remove. */
    bool between;
} drawn_cliff;

/* Lets the unmeasured points of one draw fall over one cliff. A cell's variants share its luck. */
static void fall(const lse_cliff_draws *self, drawn_cliff cliff, const bool *has_fallen,
                 lse_cell_run cells, double *values, uint64_t *fallen, double *odds) {
    size_t each = self->draws / self->ensemble->count, count = cells.grid->environments.count;
    size_t size = count * (cells.grid->variants + 1), cell = cells.first;
    double spread = sqrt(cliff.drop.variance);
    lse_cliff_odds(&self->ensemble->prior.cliff, cliff.parameters, cells.points, odds);
    for (size_t design = 0; design < cells.points.count; design += size)
        for (size_t set = design; set < design + count; set++, cell++) {
            size_t lot = (cliff.lot + cell) % LOTS, point = cells.point[set];
            double needed = self->needed[lot];
            bool measured = point != LSE_NONE, falls = odds[set] > needed;
            if (measured && (falls || has_fallen[point]))
                continue;
            fallen[(cell * self->draws + cliff.draw) / 64] |= (uint64_t)falls << cliff.draw % 64;
            for (size_t i = set; i < design + size; i += count)
                if (cliff.between ? odds[i] > needed : falls)
                    values[i * each] += cliff.drop.mean + spread * self->scatter[lot];
        }
}

void lse_cliff_draws_apply(const lse_cliff_draws *self, size_t member, lse_cell_run cells,
                           double *values, uint64_t *fallen, double *room) {
    const lse_member *own = &self->ensemble->member[member];
    size_t each = self->draws / self->ensemble->count,
           parameters = self->ensemble->prior.cliff.parameters;
    size_t count = cells.grid->environments.count, size = count * (cells.grid->variants + 1);
    lse_estimate drop = lse_prior_drop(own->state.hyper);
    for (size_t k = 0, draw = member * each; k < each; k++, draw++) {
        size_t lot = draw * LOT_STRIDE;
        if (self->has_met[draw])
            fall(self, (drawn_cliff){self->met + draw * parameters, drop, draw, lot, true},
                 own->state.fallen, cells, values + k, fallen, room);
        if (self->has_unmet[draw])
            fall(self,
                 (drawn_cliff){self->unmet + draw * parameters,
                               {self->drop[draw], 0},
                               draw,
                               lot + LOTS / 2,
                               false},
                 own->state.fallen, cells, values + k, fallen, room);
    }
    for (size_t design = 0, cell = cells.first; design < cells.points.count; design += size)
        for (size_t set = design; set < design + count; set++, cell++) {
            if (cells.point[set] == LSE_NONE || !own->state.fallen[cells.point[set]])
                continue;
            lse_fall measured = lse_member_fall(own, cells.point[set]);
            for (size_t k = 0, draw = member * each; k < each; k++, draw++) {
                double scatter = self->scatter[(cell + draw * LOT_STRIDE) % LOTS];
                double step = (measured.slope - 1) * values[set * each + k] + measured.added.mean +
                              sqrt(measured.added.variance) * scatter;
                for (size_t i = set; i < design + size; i += count)
                    values[i * each + k] += step;
            }
        }
}
