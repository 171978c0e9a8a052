/* What makes a design reliable, on the models' standard scales. */
#ifndef LSE_RELIABILITY_CRITERION_H
#define LSE_RELIABILITY_CRITERION_H

#include "levelset/verdicts.h"
#include "model/draws.h"
#include "model/scale.h"
#include "model/tolerance.h"
#include "reliability/worst_case.h"

/* What the log says of one response in a cell, whatever the model predicts. */
enum {
    LSE_UNSEEN = 1,   /* it is not measured, and the model has too little to learn from */
    LSE_FAILS = 2,    /* its runs gave no reading */
    LSE_MAY_FAIL = 4, /* some did not, or one nearby */
    LSE_DISPUTED =
        8, /* its only reading is suspect, and on the other side from what was expected */
    LSE_READ_OUT = 16, /* its readings are all suspect, but they agree that it fails */
};

/* What follows for the bounds. */
enum {
    LSE_NEVER_SURE = 1, /* it does not count towards the lower bound */
    LSE_NEVER_MAY = 2,  /* nor towards the upper */
    LSE_ALWAYS_MAY = 4, /* it counts towards the upper bound */
};

/* What is asked of one response. */
typedef struct {
    size_t response;
    const lse_draws *posterior;
    const uint8_t *facts; /* one a cell */
    lse_limits strict;    /* the specification */
    lse_limits lenient;   /* the same, widened by eta */
    bool parts;   /* single parts or trials must meet it, which scatter about the response */
    double noise; /* by this much, for judging by bands */
    double bar;   /* a cell is marked as passing if it lies this far above the lower limit */
} lse_requirement;

typedef struct {
    size_t designs, environments, draws;
    const double *weights;            /* p: one an environment */
    const lse_tolerances *tolerances; /* NULL if designs are built exactly */
    const uint64_t *fallen;           /* see lse_drawing */
    /* Graded misses are dear, so a fit keeps them: cells x draws by the strict limits and by the
     * lenient ones, before any facts. NULL where they must be worked out. */
    const float *kept[2];
    double eps, alpha, beta;
    uint8_t ignored; /* facts to leave out, to see what rests on them */
    bool shifted;    /* half of the draws are from each side of a shift */
    bool falls_fail; /* a cell that is drawn to fall fails, however far it falls */
    size_t count;
    lse_requirement requirement[LSE_MAX_RESPONSES];
} lse_criterion;

static inline uint8_t lse_cell_known(const lse_criterion *criterion,
                                     const lse_requirement *requirement, size_t cell) {
    unsigned facts = requirement->facts[cell] & ~(unsigned)criterion->ignored;
    return !facts ? 0
                  : LSE_NEVER_SURE | (facts & (LSE_FAILS | LSE_READ_OUT)    ? LSE_NEVER_MAY
                                      : facts & (LSE_UNSEEN | LSE_DISPUTED) ? LSE_ALWAYS_MAY
                                                                            : 0);
}

/* Where a response that decides stands among the requirements. */
size_t lse_requirement_index(const lse_criterion *criterion, size_t response);
/* The facts of all responses together. */
uint8_t lse_cell_facts(const lse_criterion *criterion, size_t cell);
/* Whether a cell's cost can lie between 0 and 1. */
bool lse_graded(const lse_criterion *criterion);
/* Whether any eta widens a limit. */
bool lse_allows_shortfall(const lse_criterion *criterion);
/* The criterion for designs that are built exactly. */
lse_criterion lse_as_set(const lse_criterion *criterion);
/* The criterion by which cells are marked: each as it is set, and by its true response. */
lse_criterion lse_marking(const lse_criterion *criterion);
/* The chance of error that a bound allows. With a shift, it must hold even if all the errors are on
 * one side. */
double lse_allowed_error(const lse_criterion *criterion);
/* How many of their deviations inside a limit a cell's parts must lie to pull the cell's weight. It
 * lets an acquisition treat the cell as passing or not. */
double lse_parts_inside(const lse_criterion *criterion, const lse_requirement *requirement);
/* The verdict from a lower bound's passing mass, whether all its environments pass, and an upper
 * bound. */
lse_verdict lse_verdict_of_mass(const lse_criterion *criterion, double mass, bool all,
                                double upper);
lse_verdict lse_verdict_of_bounds(const lse_criterion *criterion, double lower, double upper,
                                  double eps_margin);

/* Scratch memory for the work on one design. */
typedef struct {
    lse_outcome *outcome; /* one an environment */
    double *miss;         /* environments x draws, if the criterion is graded */
} lse_design_room;

lse_design_room lse_design_room_take(const lse_criterion *criterion, lse_arena *arena);

/* These judge one design, and fill an lse_passing for each of its cells. */

/* The published way: F of the cells that surely pass, and of those that may, by each cell's own
 * credible band. */
lse_verdict lse_judge_by_bands(const lse_criterion *criterion, size_t design, uint8_t *passing,
                               lse_design_room room);
/* The quantiles of F over joint draws of the design's cells, at the chance of a normal variable
 * lying sqrt(beta) deviations out; or by bands, if there are no draws. `passing` may be NULL. */
lse_verdict lse_judge_design(const lse_criterion *criterion, size_t design, uint8_t *passing,
                             lse_design_room room);

#endif
