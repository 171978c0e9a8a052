/* Which designs are reliable. For studies with a specification. */
#ifndef LEVELSET_VERDICTS_H
#define LEVELSET_VERDICTS_H

#include "model.h"

typedef enum { LSE_RELIABLE = 'H', LSE_UNRELIABLE = 'L', LSE_UNDECIDED = 'U' } lse_class;
typedef enum { LSE_NOT_PASSING, LSE_MAYBE_PASSING, LSE_SURELY_PASSING } lse_passing;

typedef struct {
    size_t reliable, unreliable, undecided;
} lse_counts;

/* What a verdict rests on, where the cells' marks alone do not explain it. */
typedef enum {
    LSE_BY_MODEL,         /* nothing needs saying */
    LSE_BY_FAILURES,      /* L or U, and would be better without the runs that gave no reading */
    LSE_AWAITS_REPLICATE, /* U until a suspect reading is repeated */
    LSE_NOT_ALL_AT_ONCE,  /* U although each cell by itself surely passes */
    LSE_BY_SCATTER,       /* each cell passes in the mean, but too many single parts may not */
    LSE_BY_TOLERANCE,     /* it would be reliable if it were built exactly */
} lse_grounds;

/* One word for programs, and a phrase for people that can follow the class. "" for LSE_BY_MODEL. */
const char *lse_grounds_name(lse_grounds grounds);
const char *lse_grounds_text(lse_grounds grounds);

typedef struct {
    lse_class verdict;
    double lower, upper; /* credible bounds on F(x) */
    double eps_margin;   /* H holds for any eps below this: 2 if all pass, NAN if none gives H */
    lse_grounds grounds;
    size_t limited_by; /* the response likeliest to fail it */
} lse_verdict;

typedef struct {
    lse_knobs knobs; /* as judged */
    lse_counts counts;
    /* The designs that could still change what the study is to find: with `find: all`, the
     * undecided ones. Otherwise `named` is the H design that it has found, or LSE_NONE. */
    size_t in_play, named;
    bool done; /* nothing is in play, and nothing is left to check */
    const lse_verdict *design;
    /* These are one a cell, as set: tolerances play no part in them. */
    const uint8_t *passing;                       /* an lse_passing, for all responses together */
    const uint8_t *limiting;                      /* the response likeliest to fail it */
    const uint8_t *passing_by[LSE_MAX_RESPONSES]; /* for one alone; NULL if that decides nothing */
    /* What is left to check once nothing is in play: cells whose suspect reading needs a
     * replicate or that would confirm a shift, and reliable designs with an unmeasured cell where a
     * cliff would hurt them. */
    size_t repeats, cliff_tests;
} lse_verdicts;

/* Quick beside a fit: call it at every turn of a knob. knobs may be NULL for the study's, and must
 * suit the model. */
lse_verdicts *lse_judge(const lse_model *model, const lse_knobs *knobs, lse_error *error);
void lse_verdicts_free(lse_verdicts *verdicts);

/* Where a design comes closest to failing, or fails by most. */
typedef struct {
    size_t response, cell;
    double margin; /* of the expected response, in its unit; negative if that fails */
} lse_worst;

/* For a user who must stop early, or choose among the reliable designs. */
typedef struct {
    double p_reliable; /* P(F(x) > alpha), without eta's allowance */
    double worst_mean; /* the model's response under the least favourable weights within eps */
    size_t rank;       /* from 1 among H designs, by eps margin and then worst_mean; else 0 */
    lse_verdict exact; /* the verdict if no factor had a tolerance */
    lse_worst worst;
} lse_outlook;

/* Fills one outlook a design. */
bool lse_outlooks(const lse_model *model, const lse_verdicts *verdicts, lse_outlook *outlooks,
                  const lse_progress *progress, lse_error *error);

typedef enum {
    LSE_STARTING,  /* still filling the space */
    LSE_UNDER_WAY, /* more measurements should decide more */
    LSE_CHECKING,  /* all is decided, but a suspect reading or a possible cliff needs a look */
    LSE_FINISHED,
    LSE_STUCK_ON_BOUNDARY, /* designs sit on the threshold: raise eta */
    LSE_STUCK_ON_NOISE,    /* the cells that matter are measured, but noisy: replicate */
    LSE_STUCK_ON_FAILURES, /* the cells that matter gave no reading */
    LSE_STUCK_ON_LOTS,     /* the verdicts turn on the lot, or on the side of a shift */
} lse_stage;

typedef struct {
    lse_stage stage;
    double eta;                  /* if stuck, an eta that would decide the rest; else NAN */
    size_t response;             /* whose eta that is */
    char text[LSE_MESSAGE_SIZE]; /* where the study stands and what would help, in plain words */
} lse_advice;

bool lse_advise(const lse_model *model, const lse_verdicts *verdicts, lse_advice *advice,
                lse_error *error);

/* The counts as they stood after the log's first `measurements` readings. It costs a fit. */
bool lse_counts_after(const lse_study *study, const lse_rows *rows, const lse_knobs *knobs,
                      size_t measurements, lse_counts *counts, const lse_progress *progress,
                      lse_error *error);

#endif
