/* Stays that no model has priced: each slow factor keeps its value for a turn. */
#include "run/stays/itinerary.h"

#include "levelset/optimum.h"
#include "numeric/vector.h"
#include "space/cost.h"

#include <math.h>

enum {
    SPREAD = 16,       /* points of a starting plan among which the next stay is found */
    LONGEST_TURN = 32, /* runs */
};

static size_t startup(const lse_itinerary *s) {
    return s->study->search ? lse_goal_startup(s->study) : lse_startup(s->study);
}

static bool starting(const lse_itinerary *s) {
    return s->adviser->model->rows->measurements < startup(s);
}

/* As many runs as a change costs, and at most half of the starting plan. */
static size_t turn_of(const lse_itinerary *s, const lse_slow *slow) {
    double most = starting(s) ? ceil((double)startup(s) / 2) : LONGEST_TURN;
    return (size_t)lse_clamp(round(lse_as_price(s->study, slow->cost)), 1, most);
}

static size_t into_turn(const lse_itinerary *s, const lse_slow *slow, const double *setting) {
    return lse_visits_count(lse_itinerary_visits(s), slow, setting) % turn_of(s, slow);
}

/* The runs at a setting until some factor's turn is over. */
static size_t rest_of_turn(const lse_itinerary *s, const double *setting) {
    const lse_costs *costs = &s->study->costs;
    size_t rest = LSE_NONE;
    for (const lse_slow *slow = costs->slow; slow < costs->slow + costs->slow_count; slow++)
        if (s->held[slow->first_factor + slow->factors - 1] || s->held[slow->first_factor])
            rest = lse_least(rest, turn_of(s, slow) - into_turn(s, slow, setting));
    return rest == LSE_NONE ? lse_runs_left(s) : rest;
}

/* Holds the slow factors whose turn has room for this round's runs. */
static lse_stay within_turns(const lse_itinerary *s) {
    const lse_costs *costs = &s->study->costs;
    const double *last = lse_visits_last(lse_itinerary_visits(s));
    lse_stay at = {0};
    memcpy(at.fixed, s->fixed, sizeof at.fixed);
    for (const lse_slow *slow = costs->slow; last && slow < costs->slow + costs->slow_count; slow++)
        if (into_turn(s, slow, last) && into_turn(s, slow, last) + s->least <= turn_of(s, slow))
            memcpy(at.fixed + slow->first_factor, lse_stay_at(s, last).fixed + slow->first_factor,
                   slow->factors * sizeof *at.fixed);
    return at;
}

/* Of a run, with its share of each change. */
static double price_in_turn(const lse_itinerary *s, const double *setting) {
    const lse_costs *costs = &s->study->costs;
    const double *last = lse_visits_last(lse_itinerary_visits(s));
    double price = lse_setting_price(s->study, setting);
    for (const lse_slow *slow = costs->slow; slow < costs->slow + costs->slow_count; slow++)
        if (lse_slow_moves(s->study, slow, last, setting))
            price += lse_as_price(s->study, slow->cost) /
                     (double)(s->sharing ? lse_runs_left(s)
                                         : turn_of(s, slow) - into_turn(s, slow, setting));
    return price;
}

/* Of the settings that fill the space, goes to that which is newest for its price. */
bool lse_go_by_turns(lse_itinerary *s, const lse_plan *anywhere) {
    lse_stay open = within_turns(s), best = {0};
    size_t length = 0;
    bool searching = s->study->search && !starting(s);
    if (!lse_ask_method(s, open.fixed, searching ? LSE_SEARCH_DEPTH : SPREAD, s->request.insist,
                        &open.plan))
        return false;
    const lse_plan *among = open.plan.count ? &open.plan : anywhere;
    for (const lse_suggestion *run = among->suggestion; run < among->suggestion + among->count;
         run++) {
        size_t runs = s->sharing ? lse_runs_left(s) : rest_of_turn(s, run->setting);
        double price = price_in_turn(s, run->setting);
        double appeal =
            lse_visits_novelty(lse_itinerary_visits(s), s->held, run->setting) - log(price);
        if (!length || appeal > best.appeal + 1e-6) {
            best = lse_stay_at(s, run->setting);
            best.appeal = appeal;
            length = runs;
        }
    }
    if (!lse_ask_method(s, best.fixed, lse_least(lse_most(length, s->least), lse_runs_left(s)),
                        s->request.insist, &best.plan))
        return false;
    if (best.plan.count)
        lse_enter_stay(s, &best, length);
    return true;
}
