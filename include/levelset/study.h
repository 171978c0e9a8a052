/* The study: its factors, the grid they span, the specification and the knobs. */
#ifndef LEVELSET_STUDY_H
#define LEVELSET_STUDY_H

#include "base.h"
#include "table.h"
#include "text.h"

/* A setting is an array of one double a factor, design factors first: a number in the factor's own
 * unit, or the index of a category's level. Cell = design * environments + environment. */

typedef enum { LSE_LEVELS, LSE_CATEGORY, LSE_CONTINUOUS } lse_factor_kind;

/* In production a design factor's real value lies about the chosen one. */
typedef struct {
    double width;  /* three standard deviations, or half a uniform range; 0 if there is none */
    bool relative; /* the width is a share of the chosen value */
    bool uniform;
} lse_tolerance;

typedef struct {
    const char *name;
    const char *unit; /* "" if none */
    lse_factor_kind kind;
    bool log;          /* spaced and modelled in logarithms */
    double low, high;  /* the least and greatest value; 0 and levels - 1 for a category */
    double resolution; /* continuous factors: the step that can be set, or 0 */
    size_t levels;     /* distinct values, in the study's order; 0 if continuous */
    const double *values;
    const char *const *labels; /* a category's words; NULL for numbers */
    size_t entry;              /* the entry that it belongs to */
    lse_tolerance tolerance;
} lse_factor;

/* One entry of `design` or `environment`: one factor, or several that a table varies together. On a
 * grid, the entries that constraints tie, and those between them, are one. */
typedef struct {
    size_t first_factor, factors;
    size_t rows;           /* 0 if continuous */
    const uint32_t *level; /* rows x factors: indices into each factor's values */
} lse_entry;

/* low <= the sum of weight times value <= high. An end may be infinite. */
typedef struct {
    const char *text;     /* as written; the links of a chain share it */
    const double *weight; /* one a design factor */
    double low, high;
    double rounding; /* by how much arithmetic may miss an end */
} lse_constraint;

typedef enum {
    LSE_ABOVE,
    LSE_BELOW,
    LSE_BETWEEN,
    LSE_PASS, /* pass or fail without a limit: F is about single trials */
    LSE_MAXIMIZE,
    LSE_MINIMIZE,
    LSE_RECORDED, /* shown, and nothing more */
} lse_aim;

typedef struct {
    const char *name;
    const char *unit; /* "" if none */
    lse_aim aim;
    double range[2];      /* the physically possible values; infinite if not given */
    bool log;             /* model the logarithm */
    bool product_scatter; /* parts vary, and F is about single parts */
    bool pass_fail;       /* readings count passes, and the response is the chance of one */
} lse_response;

static inline bool lse_has_limit(const lse_response *response) {
    return response->aim <= LSE_BETWEEN;
}

/* Whether it bears on the verdicts. */
static inline bool lse_decides(const lse_response *response) {
    return response->aim <= LSE_PASS;
}

/* One response's knobs. Without a limit both thresholds are NAN. */
typedef struct {
    double h;       /* the threshold; with `between`, the lower limit */
    double h_upper; /* with `between`, the upper limit; otherwise NAN */
    double eta;
} lse_limit;

/* What a user may tune while looking at the verdicts. */
typedef struct {
    double eps, alpha, zeta, beta, gamma;
    lse_limit limit[LSE_MAX_RESPONSES];
} lse_knobs;

/* The thresholds come last. */
typedef enum {
    LSE_KNOB_ALPHA,
    LSE_KNOB_EPS,
    LSE_KNOB_ETA,
    LSE_KNOB_ZETA,
    LSE_KNOB_BETA,
    LSE_KNOB_GAMMA,
    LSE_KNOB_H,
    LSE_KNOB_H_UPPER,
    LSE_KNOB_KINDS,
} lse_knob_kind;

typedef struct {
    const char *name; /* "alpha", "h"; where several responses have limits, "warp.below" */
    lse_knob_kind kind;
    size_t response;     /* whose threshold or eta it is, or LSE_NONE */
    size_t offset;       /* in lse_knobs */
    double preset;       /* NAN if the study must give it */
    double least, most;  /* both allowed */
    const char *rule;    /* that range in words */
    const char *meaning; /* a sentence for users */
} lse_knob;
/* One of each kind. A study's own are in lse_study.knob. */
extern const lse_knob lse_knob_kinds[LSE_KNOB_KINDS];

double lse_knob_get(const lse_knobs *knobs, const lse_knob *knob);
/* Without the checks of lse_knob_set. */
void lse_knob_put(lse_knobs *knobs, const lse_knob *knob, double value);

typedef enum {
    LSE_SETTLE,
    LSE_PAPER,
    LSE_UNCERTAINTY,
    LSE_RANDOM,
    LSE_EI,
    LSE_UCB,
} lse_acquisition;

typedef enum {
    LSE_GAUSSIAN,
    LSE_MATERN52,
    LSE_MATERN32,
    LSE_EXPONENTIAL,
    LSE_ANY_KERNEL, /* learned */
} lse_kernel_shape;

typedef enum { LSE_SOBOL, LSE_LATTICE, LSE_IID } lse_sampler;
typedef enum {
    LSE_COOLDOWN_NONE,
    LSE_COOLDOWN_FIXED,
    LSE_COOLDOWN_RATIO,
    LSE_COOLDOWN_GROWING,
} lse_cooldown;

/* The study's `model` key. */
typedef struct {
    bool fit; /* false: the paper's model in raw units */
    lse_kernel_shape kernel;
    double noise;                /* a variance; NAN if learned */
    double sigma_f, scale, mean; /* with fit: false */
    /* With a goal: */
    bool likelihood_only;    /* lengthscales: prior | likelihood */
    lse_cooldown cooldown;   /* cooldown: none | fixed | ratio | growing */
    bool cooldown_on_fitted; /* cooldown_on: prior | fitted */
    double cooldown_ratio;   /* cooldown_ratio, above 1 */
    bool winsorize;
    bool unwarped; /* warp: false */
} lse_model_options;

typedef enum { LSE_FIND_ALL, LSE_FIND_ONE, LSE_FIND_BEST } lse_find;

/* What makes one design better than another: a response or a design factor. The other is LSE_NONE.
 */
typedef struct {
    int sign; /* 1 to maximize, -1 to minimize, 0 without a goal */
    size_t response, factor;
} lse_study_goal;

/* Factors that are slow to change: one, or a table's columns together. */
typedef struct {
    size_t first_factor, factors;
    double cost; /* change_cost, above 0 */
} lse_slow;

typedef struct {
    bool stated;      /* the study file says something of costs */
    double run;       /* what any run costs */
    const char *unit; /* "" if none */
    bool by_level;    /* some levels add to it */
    size_t slow_count;
    const lse_slow *slow;
} lse_costs;

/* Read-only. Made by lse_study_load, which allocates more than this struct. */
typedef struct lse_study {
    const char *path;
    const char *title;   /* the file's name without its ending if the study gives none */
    const char *warning; /* what the user should hear of the file and its tables, or NULL */
    size_t factors, design_factors;
    const lse_factor *factor;
    size_t entries, design_entries;
    const lse_entry *entry;
    size_t constraints;
    const lse_constraint *constraint;
    /* With a goal there is a grid only if no factor is continuous and the product is within
     * LSE_MAX_CELLS; otherwise designs and cells are 0. */
    size_t designs, environments, cells;
    const double *weights; /* one an environment, summing to 1 */
    size_t responses;
    const lse_response *response;
    /* The log's columns whose labels may each shift the responses, such as a lot or an operator. */
    size_t blocks;
    const char *block[LSE_MAX_BLOCKS];
    size_t lead; /* the response that a search aims at, or else the first that decides */
    bool search; /* it seeks the best setting, and has no verdicts */
    lse_find find;
    lse_study_goal goal;
    lse_knobs knobs;
    /* With one limited response, in the order of their kinds. With several, the study's own and
     * then each response's thresholds and eta. */
    const lse_knob *knob;
    bool eps_auto; /* knobs.eps was derived from `samples` */
    lse_acquisition acquisition;
    size_t startup; /* LSE_NONE: the method's own default */
    uint64_t seed;
    lse_model_options model;
    lse_sampler sampler; /* with a goal: the draws behind q-EI */
    size_t draws;        /* and how many; 0: the method's own default */
    /* The headers of the log's own columns. Where a factor or the response has taken the usual one,
     * they are row_status, reading_sd, timestamp, row_note and run_number. */
    struct {
        const char *status, *sd, *time, *note, *run;
    } log_columns;
    const char *log_encoding; /* an iconv name; NULL is UTF-8 */
    lse_costs costs;
} lse_study;

/* Each override is "KEY=VALUE" with a dotted key and a YAML value; "h" stands for the threshold. */
lse_study *lse_study_load(const char *path, const char *const *overrides, size_t override_count,
                          lse_error *error);
/* The same from memory. path names the study in messages and anchors its tables. */
lse_study *lse_study_parse(const char *text, size_t length, const char *path,
                           const char *const *overrides, size_t override_count, lse_error *error);
/* Studies are counted references: each retain needs its own free. */
lse_study *lse_study_retain(const lse_study *study);
void lse_study_free(lse_study *study);

/* Whether it is a search, under any limits. A study with verdicts may have a `goal` too. */
static inline bool lse_study_has_goal(const lse_study *study) {
    return study->search;
}

/* The name of the response or factor that has the goal. */
static inline const char *lse_goal_name(const lse_study *study) {
    return study->goal.factor != LSE_NONE ? study->factor[study->goal.factor].name
                                          : study->response[study->goal.response].name;
}

/* How many of study->knob bear on verdicts: none with a goal. */
size_t lse_knob_count(const lse_study *study);
/* Its place in study->knob, or LSE_NONE with a message that offers the right names. A response's
 * knobs also answer to "warp.h" and "response.warp.below". */
size_t lse_knob_find(const lse_study *study, const char *name, lse_error *error);
/* Reads a typed value: a percentage too, where the knob is a share, or for beta a confidence. */
bool lse_knob_parse(const lse_study *study, const lse_knob *knob, const char *text, double *value,
                    lse_error *error);
/* Sets the knob of that name if the value is in its range. */
bool lse_knob_set(const lse_study *study, lse_knobs *knobs, const char *name, double value,
                  lse_error *error);
/* Writes the knobs that differ from the study file's into it, atomically, keeping its comments and
 * layout. */
bool lse_study_save_knobs(const lse_study *study, const lse_knobs *knobs, lse_error *error);
/* "strength > 22 MPa", "1 < gap < 2 mm", "sealed passes", "P(sealed) > 95%", "maximize yield", or
 * the bare name of one that is only recorded. knobs may be NULL. Returns buffer. */
const char *lse_response_describe(const lse_study *study, const lse_knobs *knobs, size_t response,
                                  char *buffer, size_t size);
/* The goal and all that is wanted of the responses, parted by commas. */
const char *lse_study_describe(const lse_study *study, const lse_knobs *knobs, char *buffer,
                               size_t size);

/* The factor of that name in any letter case, or LSE_NONE. */
size_t lse_factor_find(const lse_study *study, const char *name);
/* The same for a response. */
size_t lse_response_find(const lse_study *study, const char *name);
/* And for a block. */
size_t lse_block_find(const lse_study *study, const char *name);

/* A numeric factor's range as the interval from 0 to 1, in logarithms with `log`. A factor with one
 * level has no range, so a value off that level is measured against the level itself. */
double lse_factor_to_unit(const lse_factor *factor, double value);
double lse_factor_from_unit(const lse_factor *factor, double share);
/* The slope of lse_factor_from_unit, at this value of the factor. */
double lse_factor_unit_slope(const lse_factor *factor, double value);
/* The index into a listed factor's values of the level nearest to a value, on the factor's scale.
 */
size_t lse_nearest_level(const lse_study *study, size_t factor, double value);

/* The index into the factor's values that a cell has. */
size_t lse_cell_level(const lse_study *study, size_t cell, size_t factor);
void lse_cell_setting(const lse_study *study, size_t cell, double *setting);
/* The nearest cell; LSE_NONE without a grid. *exact (may be NULL) says whether the setting is that
 * cell, to within a hundredth of the gap to each next level. */
size_t lse_setting_cell(const lse_study *study, const double *setting, bool *exact);
/* The level that a value is, to within a hundredth of the gap to the next, or else the value. */
double lse_value_snap(const lse_study *study, size_t factor, double value);
/* The value that can be set and is nearest to this one: a level, a multiple of the resolution, or a
 * number of about six digits. Always within the factor's range. */
double lse_value_settable(const lse_study *study, size_t factor, double value);
/* Whether the factor stands in a constraint. */
bool lse_factor_is_tied(const lse_study *study, size_t factor);
/* The first constraint that a setting breaks, or NULL. A setting that was `measured`, and so
 * rounded or weighed out, may miss by 0.3% of what the constraint's largest term spans. */
const lse_constraint *lse_setting_breaks(const lse_study *study, const double *setting,
                                         bool measured);
/* Moves a setting to one nearby that can be set and keeps to the constraints. `fixed` is NULL, or
 * one a factor: a value to hold, or NAN. On failure the setting is as it was. */
bool lse_setting_constrain(const lse_study *study, double *setting, const double *fixed,
                           lse_error *error);
/* Fails, naming the factor, if a value lies so far outside its range that it looks mistyped. */
bool lse_setting_plausible(const lse_study *study, const double *setting, lse_error *error);

/* A typed number, or a category's word in any letter case. */
bool lse_value_parse(const lse_study *study, size_t factor, const char *text, double *value,
                     lse_error *error);
/* The same for a table's field, in the table's dialect. The message names file, line and column. */
bool lse_table_value(const lse_study *study, size_t factor, const lse_table *table, size_t row,
                     size_t column, double *value, lse_error *error);
/* Text that reads back as the same level or value. Returns buffer, or the category's own label. */
const char *lse_value_format(const lse_study *study, size_t factor, double value,
                             char buffer[LSE_NUMBER_SIZE]);
/* "cure_temp 150 °C, primer none" for `count` factors from `first`, cut to size. Returns buffer. */
const char *lse_setting_describe(const lse_study *study, const double *setting, size_t first,
                                 size_t count, char *buffer, size_t size);

#endif
