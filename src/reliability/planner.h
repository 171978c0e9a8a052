/* The state of one call for suggestions in a study with a specification. */
#ifndef LSE_PLANNER_H
#define LSE_PLANNER_H

#include "levelset/plan.h"
#include "reliability/choice.h"
#include "reliability/joint.h"
#include "reliability/pivots.h"
#include "space/cost.h"

/* For several requests under the same verdicts. Starts zeroed; free its arena. */
typedef struct {
    lse_arena arena;
    lse_pivots pivots[LSE_MAX_RESPONSES]; /* of each requirement, once they are found */
} lse_kept_pivots;

typedef struct {
    const lse_model *model;
    const lse_study *study;
    const lse_verdicts *verdicts;
    lse_verdicts *judged; /* those, unless the request brought them */
    lse_criterion criterion;
    lse_prospect *prospect; /* one a design */
    const lse_progress *progress;
    lse_error *error;
    lse_arena scratch;
    lse_kept_pivots *kept; /* or NULL */

    bool *open; /* one a cell: it may be suggested */
    /* The cells that will be measured: those pending, then those chosen so far. */
    size_t *planned, planned_count;
    size_t awaited; /* the first of them: those with a row that awaits a result */
    double *worth;  /* beside `planned` */
    size_t wanted;  /* planned_count when the batch is full */

    /* The designs in play that the acquisition counts, and how many each stands for. */
    size_t *counted, counted_count;
    double represents;
    size_t last_resorts; /* chosen only because the request insists */
    bool spreads;        /* the first that was chosen fills the space, or is such a last resort */
    bool shortlisted;    /* not every cell or design was considered */
} lse_planner;

/* Judges, and finds the open and the planned cells. It needs its end even if it fails. */
bool lse_planner_begin(lse_planner *planner, const lse_model *model, const lse_knobs *knobs,
                       const lse_request *request, const lse_progress *progress, lse_error *error);
void lse_planner_end(lse_planner *planner);

/* Fills a zeroed plan from the arena. request->count is at least 1. */
bool lse_plan_for_verdicts(const lse_model *model, const lse_knobs *knobs,
                           const lse_request *request, lse_kept_pivots *kept, lse_plan *plan,
                           lse_arena *arena, const lse_progress *progress, lse_error *error);

/* The measurements that fill the space before the acquisition takes over. */
static inline size_t lse_startup(const lse_study *study) {
    return study->startup != LSE_NONE ? study->startup : lse_settings_to_learn(study);
}

static inline void lse_planner_choose(lse_planner *planner, size_t cell, double worth) {
    planner->open[cell] = false;
    planner->worth[planner->planned_count] = worth;
    planner->planned[planner->planned_count++] = cell;
}

static inline bool lse_planner_in_play(const lse_planner *planner, size_t cell) {
    return planner->prospect[cell / planner->study->environments].interest > 0;
}

/* The model of the response that is likeliest to fail a cell. */
static inline const lse_model *lse_planner_limiting(const lse_planner *planner, size_t cell) {
    return lse_model_of(planner->model, planner->verdicts->limiting[cell]);
}

/* Whether more runs could move a cell's cost. */
static inline bool lse_planner_doubtful(const lse_planner *planner, size_t cell) {
    return planner->verdicts->passing[cell] == LSE_MAYBE_PASSING;
}

/* Lists, in order, at most `most` of the eligible designs, each with the same chance. */
typedef bool lse_design_test(const lse_planner *planner, size_t design);
size_t lse_sample_designs(const lse_planner *planner, lse_design_test *eligible, size_t most,
                          size_t *designs);
/* Sets `counted` to at most `most` of the designs in play. */
bool lse_count_designs(lse_planner *planner, size_t most);
/* Lists, in order, at most `most` open cells, with room for `spare` more after them. If there are
 * more it prefers the `favoured` cells, and then the doubtful cells of undecided designs. */
size_t *lse_shortlist(lse_planner *planner, size_t most, size_t spare, const size_t *favoured,
                      size_t favoured_count, size_t *count);
/* The least score of a cell under `settle`: gamma times its doubt, in no unit, and only in an
 * undecided design. */
double lse_settle_floor(const lse_planner *planner, size_t cell, double sd);
/* Below this many designs, a cell with no floor is not worth a measurement. */
#define LSE_LEAST_WORTH 1e-4

/* Each of these adds cells until the batch is full or nothing is left that would help. A map has
 * one value a cell. */
bool lse_fill_space(lse_planner *planner, const lse_request *request, size_t until);
/* The open cells of highest priority: at random, to confirm a verdict, or as a last resort. */
typedef double lse_priority(const lse_planner *planner, size_t cell);
lse_priority lse_by_chance, lse_by_risk, lse_by_doubt;
void lse_choose_by(lse_planner *planner, lse_priority *score);
/* `paper`, `uncertainty`, and `settle` with the paper's model. */
bool lse_choose_by_bands(lse_planner *planner);
bool lse_map_by_bands(lse_planner *planner, double *values);
/* `settle` with the learned model. */
bool lse_choose_by_draws(lse_planner *planner, size_t shortlist);
bool lse_map_by_draws(lse_planner *planner, double *values);
/* Tests of the reliable designs where a cliff would hurt them, the most telling first. */
bool lse_choose_cliff_tests(lse_planner *planner);

#endif
