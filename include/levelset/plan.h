/* What to measure next. */
#ifndef LEVELSET_PLAN_H
#define LEVELSET_PLAN_H

#include "verdicts.h"

enum { LSE_MAX_BATCH = 5000 };

/* A zeroed request asks for one suggestion, anywhere. */
typedef struct {
    size_t count;        /* 0 means 1 */
    const double *fixed; /* NULL, or one a factor: a value to hold, or NAN for a free factor */
    const bool *barred;  /* NULL, or one a cell: true where nothing can be measured */
    bool confirm;        /* ask for the run that would test one design's verdict hardest */
    size_t design;       /* that design */
    /* Settings being measured now that the model's rows do not list as pending. */
    const double *running;
    size_t running_count;
    bool insist; /* while a design is undecided, suggest even cells that are unlikely to help */
    size_t shortlist; /* the most cells that the default acquisition scores; 0 means 4,096 */
    /* NULL, or one a factor: true if the batch is to share one value of it, whichever is best. */
    const bool *same;
    /* NULL, or the verdicts of the model under the same knobs, which saves judging again. */
    const lse_verdicts *verdicts;
} lse_request;

typedef struct {
    const double *setting;
    size_t cell;  /* LSE_NONE without a grid */
    double worth; /* the designs it may settle, or the expected improvement; NAN if space-filling */
    double cost;  /* after the run before it, with any change */
    bool for_drift; /* it repeats an earlier run, to tell a drift from a slow factor's effect */
} lse_suggestion;

typedef struct {
    size_t count; /* fewer than asked, or none, when nothing is left that would help */
    const lse_suggestion *suggestion;
    char note[LSE_MESSAGE_SIZE]; /* why it is short, or that the search was not exact, or "" */
    double cost;                 /* of all its runs */
    bool spreads;                /* its first run explores, and was not chosen for its worth */
    /* With slow factors: how many runs are worth making, from the first on, before one of them
     * changes; and whether it may be more, past the look ahead. Otherwise 0. */
    size_t stay;
    bool stays_longer;
} lse_plan;

/* For any study. Allows for pending rows, avoids failed settings, and buys most for the cost, in
 * the cheapest order. knobs and request may be NULL. */
lse_plan *lse_suggest(const lse_model *model, const lse_knobs *knobs, const lse_request *request,
                      const lse_progress *progress, lse_error *error);
void lse_plan_free(lse_plan *plan);
/* Puts runs of the caller's choice into the cheapest order after the setting `before` (may be
 * NULL), and gives each its cost. *cost is their sum. */
bool lse_runs_arrange(const lse_study *study, const double *before, lse_suggestion *runs,
                      size_t count, double *cost, lse_error *error);

/* Fills one value a cell with the acquisition before the gamma floor, for a study with a
 * specification. Scoring every cell costs more than lse_suggest. */
bool lse_acquisition_map(const lse_model *model, const lse_knobs *knobs, double *values,
                         const lse_progress *progress, lse_error *error);

#endif
