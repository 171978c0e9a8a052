/* Stays by their worth over their price. */
#include "run/stays/itinerary.h"

#include "space/cost.h"

#include <math.h>
#include <string.h>

enum { MOST_STAYS = 6 }; /* that are compared */

/* Runs that are left undone here must be come back for. So a stay goes on until it yields only this
 * share of what the best other would, where a change costs far more than a run. On simulated
 * chambers 0.3 and 0.5 did equally well. */
static const double PATIENCE = 0.4;
/* What a run is worth that the method suggests only by its floor. */
static const double LEAST_WORTH = 1e-4;

/* What the run at this place in a stay is worth. One that the method asks for without saying, such
 * as the repeat of a suspect reading, counts as a design. A search states each run's own expected
 * improvement, and those overlap. */
static double worth_at(const lse_itinerary *s, const lse_stay *at, size_t place) {
    double worth = at->plan.suggestion[place].worth;
    if (s->study->search)
        return isnan(worth) ? 0 : worth / (double)(place + 1);
    return isnan(worth) ? 1 : worth + LEAST_WORTH;
}

static double price_at(const lse_itinerary *s, const lse_stay *at, size_t place) {
    return lse_setting_price(s->study, at->plan.suggestion[place].setting);
}

static void appraise(const lse_itinerary *s, lse_stay *at) {
    if (!at->plan.count)
        return;
    at->change = lse_change_price(s, at->plan.suggestion->setting);
    double worth = 0, price = at->change;
    for (size_t i = 0; i < at->plan.count; i++) {
        worth += worth_at(s, at, i);
        price += price_at(s, at, i);
        at->appeal = fmax(at->appeal, worth / price);
    }
    /* A batch that shares a value cannot leave when the best runs are done. */
    if (s->sharing)
        at->appeal = worth / (at->change + (double)lse_runs_left(s) * price_at(s, at, 0));
    else
        at->appeal *= (1 + PATIENCE * at->change) / (1 + at->change);
}

static bool same_stay(const lse_itinerary *s, const lse_stay *a, const lse_stay *b) {
    for (size_t f = 0; f < s->study->factors; f++)
        if (s->held[f] && a->fixed[f] != b->fixed[f])
            return false;
    return true;
}

static void add_stay(const lse_itinerary *s, const double *setting, lse_stay *list, size_t *count) {
    lse_stay at = lse_stay_at(s, setting);
    for (size_t i = 0; i < *count; i++)
        if (same_stay(s, &list[i], &at))
            return;
    if (*count < MOST_STAYS)
        list[(*count)++] = at;
}

/* The present stay; that of the best run anywhere, with all its changes and with each alone; and
 * those of the next best runs. */
static size_t list_stays(const lse_itinerary *s, const lse_plan *anywhere, lse_stay *list) {
    const lse_costs *costs = &s->study->costs;
    const double *last = lse_visits_last(lse_itinerary_visits(s)),
                 *best = anywhere->suggestion->setting;
    size_t count = 0;
    if (last)
        add_stay(s, last, list, &count);
    add_stay(s, best, list, &count);
    for (const lse_slow *slow = costs->slow; last && slow < costs->slow + costs->slow_count;
         slow++) {
        double mixed[LSE_MAX_FACTORS];
        memcpy(mixed, last, s->study->factors * sizeof *mixed);
        memcpy(mixed + slow->first_factor, best + slow->first_factor, slow->factors * sizeof *best);
        add_stay(s, mixed, list, &count);
    }
    for (size_t i = 1; i < anywhere->count; i++)
        add_stay(s, anywhere->suggestion[i].setting, list, &count);
    return count;
}

bool lse_go_by_worth(lse_itinerary *s, const lse_plan *anywhere, size_t depth) {
    lse_stay *list = LSE_TAKE(&s->round, lse_stay, MOST_STAYS), *best = NULL;
    if (!list)
        return LSE_NO_MEMORY(s->adviser->error);
    size_t count = list_stays(s, anywhere, list), worthwhile = 1;
    for (lse_stay *at = list; at < list + count; at++) {
        if (!lse_ask_method(s, at->fixed, depth, false, &at->plan))
            return false;
        appraise(s, at);
        if (at->plan.count && (!best || at->appeal > best->appeal))
            best = at;
    }
    if (!best)
        return true;
    double rival = 0;
    for (const lse_stay *at = list; at < list + count; at++)
        rival =
            at == best || (best->change > 0 && at->change == 0) ? rival : fmax(rival, at->appeal);
    while (worthwhile < best->plan.count &&
           worth_at(s, best, worthwhile) / price_at(s, best, worthwhile) >= rival)
        worthwhile++;
    lse_enter_stay(s, best, worthwhile);
    return true;
}
