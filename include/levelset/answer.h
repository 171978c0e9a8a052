/* What a study with verdicts comes to: a set-point and its window, verdicts between the levels, and
 * how much more would be decided. */
#ifndef LEVELSET_ANSWER_H
#define LEVELSET_ANSWER_H

#include "verdicts.h"

/* Some levels of each design factor, such that every design that combines them is H, and no side
 * can grow. A number's levels are neighbours. */
typedef struct {
    const bool *const *holds; /* by design factor, and by index into its values */
    size_t designs;
    const size_t *design; /* those in it, rising */
} lse_window;

/* The window round any H design. */
lse_window *lse_window_round(const lse_study *study, const lse_verdicts *verdicts, size_t design,
                             lse_error *error);
void lse_window_free(lse_window *window);

enum { LSE_MOST_CONFIRMATIONS = 8 };

typedef struct {
    /* The best H design by the goal, or without one that with most room round it. If none is H, the
     * nearest miss; LSE_NONE while the model is not informed. */
    size_t design;
    bool reliable;
    lse_worst worst;   /* of that design */
    bool confirmed;    /* that cell has a reading of that response */
    double goal_value; /* the factor's value, or the response's worst-case mean; else NAN */

    /* If it is reliable: */
    lse_window window;
    double p_window; /* every design in the window is reliable with at least this chance */
    /* The cells that would confirm the design and then its window, the most telling first. None is
     * measured or pending. */
    size_t confirmations, confirmation[LSE_MOST_CONFIRMATIONS];
    /* A response whose replicates scatter so much that the design would not be H if that scatter
     * were the parts' own; or LSE_NONE. */
    size_t scatters;
    double scatter; /* its standard deviation */

    /* If it is not, each of these alone would make it H. They are NAN if none would. */
    double alpha;
    double limit; /* of worst.response */
    bool upper;   /* that is the limit which the response must stay below */
} lse_answer;

/* `outlooks` are those of lse_outlooks. */
lse_answer *lse_answer_of(const lse_model *model, const lse_verdicts *verdicts,
                          const lse_outlook *outlooks, const lse_progress *progress,
                          lse_error *error);
void lse_answer_free(lse_answer *answer);

/* The design that has these values, one a design factor; or LSE_NONE. */
size_t lse_design_find(const lse_study *study, const double *values);

/* Judges `count` designs, on the levels or between them, each given as one value a design factor.
 * An outlook's worst.cell is then the index of an environment. Its rank is 0 between levels. */
bool lse_predict_designs(const lse_model *model, const lse_knobs *knobs, const double *designs,
                         size_t count, lse_verdict *verdicts, lse_outlook *outlooks,
                         const lse_progress *progress, lse_error *error);
/* For each of `count` whole settings, the chance that it meets every limit, as built. This one also
 * serves a search, where it is 1 without limits. */
bool lse_predict_passing(const lse_model *model, const lse_knobs *knobs, const double *settings,
                         size_t count, double *chances, const lse_progress *progress,
                         lse_error *error);

enum { LSE_HORIZONS = 3 };

/* The designs that will not be U after `more` suggested measurements. */
typedef struct {
    size_t more;
    size_t low, likely, high; /* low to high is an 80% range */
    double cost; /* what those runs are likely to cost; NAN before the model is informed */
} lse_forecast;

/* For 10, 20 and 40 more. It costs about as much as a few fits. Before the model is informed, the
 * range runs from what is decided to every design. */
bool lse_forecast_of(const lse_model *model, const lse_knobs *knobs,
                     lse_forecast forecast[LSE_HORIZONS], const lse_progress *progress,
                     lse_error *error);

#endif
