#include "run/stays/itinerary.h"

#include "base/parallel.h"
#include "model/coordinates.h"
#include "numeric/vector.h"
#include "optimize/goal.h"
#include "space/cost.h"

#include <math.h>

enum { SHORTLIST = 1024 }; /* cells scored for one stay */

/* The method's own stages would start afresh with every stay that it is asked about. */
static bool report_batch(void *context, const char *stage, double done) {
    const lse_itinerary *s = context;
    (void)stage, (void)done;
    return lse_proceed(s->adviser->progress, "comparing where to stay",
                       (double)s->plan->count / (double)s->request.count, NULL);
}

bool lse_ask_method(lse_itinerary *s, const double *fixed, size_t count, bool insist,
                    lse_plan *plan) {
    const lse_adviser *a = s->adviser;
    lse_request request = s->request;
    request.count = count;
    request.insist = insist;
    request.same = s->own;
    for (size_t f = 0; f < s->study->factors; f++)
        request.fixed = isnan(fixed[f]) ? request.fixed : fixed;
    if (fixed != s->fixed && !request.shortlist)
        request.shortlist = SHORTLIST;
    *plan = (lse_plan){0};
    lse_error error = {0};
    bool whole = fixed == s->fixed && count == lse_runs_left(s) && !s->plan->count;
    const lse_progress *progress = whole ? a->progress : &(lse_progress){report_batch, s};
    bool planned = s->study->search ? lse_plan_for_goal(a->model, a->knobs, &request, plan,
                                                        &s->round, progress, &error)
                                    : lse_plan_for_verdicts(a->model, a->knobs, &request, &s->kept,
                                                            plan, &s->round, progress, &error);
    /* Tables and constraints may not have the values of a stay together. It is then empty. */
    if (planned || (fixed != s->fixed && error.code == LSE_BAD_INPUT))
        return true;
    return LSE_FAIL(a->error, error.code, "%s", error.message);
}

static void take_run(lse_itinerary *s, lse_suggestion run) {
    size_t factors = s->study->factors;
    run.setting = memcpy(s->running + s->request.running_count++ * factors, run.setting,
                         factors * sizeof *run.setting);
    s->chosen[s->plan->count++] = run;
    for (size_t f = 0; s->sharing && f < factors; f++)
        if (s->request.same[f] && s->held[f]) {
            s->fixed[f] = run.setting[f];
            s->held[f] = false;
        }
    s->sharing = false;
}

void lse_take_runs(lse_itinerary *s, const lse_plan *from, size_t count) {
    for (size_t i = 0; i < lse_least(count, from->count) && lse_runs_left(s); i++)
        take_run(s, from->suggestion[i]);
}

void lse_take_repeat(lse_itinerary *s, const double *setting) {
    take_run(s, (lse_suggestion){.setting = setting,
                                 .cell = lse_setting_cell(s->study, setting, NULL),
                                 .worth = NAN,
                                 .for_drift = true});
}

double lse_change_price(const lse_itinerary *s, const double *setting) {
    const double *last = lse_visits_last(lse_itinerary_visits(s));
    double set[LSE_MAX_FACTORS]; /* a chamber that read 83 was set to 85 */
    for (size_t f = 0; last && f < s->study->factors; f++)
        set[f] = s->own[f] ? lse_value_settable(s->study, f, last[f]) : setting[f];
    return last ? lse_as_price(s->study, lse_change_cost(s->study, set, setting)) : 0;
}

void lse_enter_stay(lse_itinerary *s, const lse_stay *at, size_t worthwhile) {
    const lse_study *study = s->study;
    bool moves = lse_change_price(s, at->plan.suggestion->setting) > 0;
    const double *anchor =
        moves && !s->request.confirm ? lse_visits_anchor(lse_itinerary_visits(s), at->fixed) : NULL;
    for (size_t i = 0; anchor && i < lse_least(worthwhile, at->plan.count); i++)
        if (!lse_compare_settings(anchor, at->plan.suggestion[i].setting, study->factors))
            anchor = NULL;
    if (!s->plan->count) {
        s->plan->stay = worthwhile + (anchor != NULL);
        s->plan->spreads = at->plan.spreads;
        s->plan->stays_longer = !at->plan.spreads && worthwhile >= at->plan.count;
    }
    if (anchor)
        lse_take_repeat(s, anchor);
    lse_take_runs(s, &at->plan, lse_most(worthwhile, s->least));
}

lse_stay lse_stay_at(const lse_itinerary *s, const double *setting) {
    lse_stay at = {0};
    for (size_t f = 0; f < s->study->factors; f++)
        at.fixed[f] = s->held[f] ? lse_value_settable(s->study, f, setting[f]) : s->fixed[f];
    return at;
}
