#include "run/stays/stays.h"

#include "numeric/vector.h"
#include "space/order.h"

#include <math.h>

enum { MOST_ROUNDS = 24 }; /* stays in one batch; a larger batch has longer ones */

static bool holds_any(const lse_itinerary *s) {
    for (size_t f = 0; f < s->study->factors; f++)
        if (s->held[f])
            return true;
    return false;
}

/* Adds a stay to the plan. *more says whether another round may add to it. */
static bool add_round(lse_itinerary *s, size_t rounds_left, bool *more) {
    size_t before = s->plan->count;
    bool rest = !holds_any(s) || !rounds_left;
    s->least = rest ? lse_runs_left(s) : (lse_runs_left(s) + rounds_left - 1) / rounds_left;
    size_t depth = lse_most(s->sharing ? lse_runs_left(s) : s->least,
                            s->study->search ? LSE_SEARCH_DEPTH : LSE_STAY_DEPTH);
    lse_plan anywhere;
    if (!lse_ask_method(s, s->fixed, rest ? lse_runs_left(s) : depth, s->request.insist, &anywhere))
        return false;
    if (!rest && anywhere.count &&
        !(anywhere.spreads ? lse_go_by_turns(s, &anywhere) : lse_go_by_worth(s, &anywhere, depth)))
        return false;
    if (s->plan->count == before) {
        s->plan->spreads |= !before && anywhere.spreads;
        lse_take_runs(s, &anywhere, s->sharing ? 1 : s->least);
    }
    *more = !rest && s->plan->count > before && lse_runs_left(s);
    /* A note on a plan that is short only of the look ahead is not about this one. */
    bool apt = rest || !anywhere.count || (anywhere.spreads && anywhere.count == depth);
    if (apt && (*anywhere.note || !*more))
        memcpy(s->plan->note, anywhere.note, sizeof anywhere.note);
    return true;
}

/* When nothing else is left, a study with verdicts that has never gone back does so once. */
static bool close_with_repeat(lse_itinerary *s) {
    const double *setting = NULL;
    if (s->plan->count || s->study->search || s->request.fixed || s->request.confirm)
        return true;
    if (!lse_visits_unchecked(lse_itinerary_visits(s), &setting, s->adviser->error))
        return false;
    if (setting)
        lse_take_repeat(s, setting);
    return true;
}

bool lse_runs_arrange(const lse_study *study, const double *before, lse_suggestion *runs,
                      size_t count, double *cost, lse_error *error) {
    LSE_SCRATCH(scratch);
    const double **setting = LSE_TAKE(&scratch, const double *, count);
    const lse_suggestion *given = lse_arena_copy(&scratch, runs, count, sizeof *runs);
    for (size_t i = 0; setting && i < count; i++)
        setting[i] = runs[i].setting;
    const size_t *order =
        setting && given ? lse_running_order(study, before, setting, count, &scratch) : NULL;
    *cost = 0;
    for (size_t i = 0; order && i < count; before = runs[i++].setting) {
        runs[i] = given[order[i]];
        *cost += runs[i].cost = lse_run_cost(study, before, runs[i].setting);
    }
    return order || LSE_NO_MEMORY(error);
}

static void hold_factors(lse_itinerary *s, const lse_request *request) {
    const lse_costs *costs = &s->study->costs;
    for (const lse_slow *slow = costs->slow; slow < costs->slow + costs->slow_count; slow++)
        for (size_t f = slow->first_factor; f < slow->first_factor + slow->factors; f++)
            s->held[f] = true;
    for (size_t f = 0; f < s->study->factors; f++) {
        bool same = request->same && request->same[f];
        s->fixed[f] = request->fixed ? request->fixed[f] : NAN;
        s->own[f] = s->held[f] =
            (s->held[f] || same) && isnan(s->fixed[f]) && s->study->factor[f].levels != 1;
        s->sharing |= same && s->held[f];
    }
}

bool lse_plan_stays(const lse_adviser *adviser, const lse_request *request, lse_plan *plan,
                    lse_arena *arena) {
    const lse_study *study = adviser->model->study;
    size_t known = request->running_count * study->factors;
    lse_itinerary s = {adviser,
                       study,
                       *request,
                       .running = LSE_TAKE(arena, double, known + request->count * study->factors),
                       .chosen = LSE_TAKE(arena, lse_suggestion, request->count),
                       .plan = plan};
    if (!s.running || !s.chosen)
        return LSE_NO_MEMORY(adviser->error);
    s.request.running =
        known ? memcpy(s.running, request->running, known * sizeof *s.running) : s.running;
    hold_factors(&s, request);
    const double *before = lse_visits_last(lse_itinerary_visits(&s));
    plan->suggestion = s.chosen;
    bool ok = true, more = true;
    for (size_t round = 0; ok && more; round++) {
        ok = add_round(&s, MOST_ROUNDS - round, &more);
        lse_arena_free(&s.round);
    }
    lse_arena_free(&s.kept.arena);
    return ok && close_with_repeat(&s) &&
           lse_runs_arrange(study, before, s.chosen, plan->count, &plan->cost, adviser->error);
}
