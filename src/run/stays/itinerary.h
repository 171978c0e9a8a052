/* A batch while its stays are strung together, one a round. */
#ifndef LSE_RUN_ITINERARY_H
#define LSE_RUN_ITINERARY_H

#include "reliability/planner.h"
#include "run/stays/visits.h"

/* The runs of a stay that are looked ahead to. A search takes fewer, since each of its readings
 * moves the next ones more. */
enum { LSE_STAY_DEPTH = 8, LSE_SEARCH_DEPTH = 3 };

typedef struct {
    const lse_model *model;
    const lse_knobs *knobs;
    const lse_progress *progress;
    lse_error *error;
} lse_adviser;

typedef struct {
    const lse_adviser *adviser;
    const lse_study *study;
    lse_request request;           /* `running` goes on with the runs chosen so far */
    double fixed[LSE_MAX_FACTORS]; /* the user's, and those of `same` once they are chosen */
    bool held[LSE_MAX_FACTORS];    /* slow or `same`, and not fixed */
    bool own[LSE_MAX_FACTORS];     /* the same at the start: not the user's to hold */
    bool sharing;                  /* the value for `same` is still to be chosen */
    double *running;
    lse_suggestion *chosen;
    lse_plan *plan;
    size_t least; /* runs that this round should take */
    lse_arena round;
    lse_kept_pivots kept;
} lse_itinerary;

typedef struct {
    double fixed[LSE_MAX_FACTORS];
    lse_plan plan;
    double change; /* its price */
    double appeal; /* worth over price, of its best first few runs, less the reluctance to move */
} lse_stay;

static inline lse_visits lse_itinerary_visits(const lse_itinerary *s) {
    return (lse_visits){s->study, s->adviser->model->rows, &s->request};
}

static inline size_t lse_runs_left(const lse_itinerary *s) {
    return s->request.count - s->plan->count;
}

/* What the study's method would run next with these values held, heeding the costs of levels but
 * not those of changes. The plan lasts for the round. */
bool lse_ask_method(lse_itinerary *s, const double *fixed, size_t count, bool insist,
                    lse_plan *plan);
void lse_take_runs(lse_itinerary *s, const lse_plan *from, size_t count);
void lse_take_repeat(lse_itinerary *s, const double *setting);
/* Of going there from the last run so far. */
double lse_change_price(const lse_itinerary *s, const double *setting);
/* Takes the first runs of a stay, of which `worthwhile` are so. Whatever has drifted since the last
 * visit would pass for an effect of the slow factors, so a return begins by repeating a run. */
void lse_enter_stay(lse_itinerary *s, const lse_stay *at, size_t worthwhile);
/* The stay at which the held factors are as in the setting, as near as they can be set. */
lse_stay lse_stay_at(const lse_itinerary *s, const double *setting);

/* Each adds the next stay, if it finds one. `anywhere` is the method's plan with no stay held. */
/* turns.c: where no model says what runs are worth. */
bool lse_go_by_turns(lse_itinerary *s, const lse_plan *anywhere);
/* rates.c: to the stay that buys most for its price, for as long as no other would buy more. */
bool lse_go_by_worth(lse_itinerary *s, const lse_plan *anywhere, size_t depth);

#endif
