/* What is being shown: a study, and all that has been worked out about it. */
#ifndef LSE_PRESENT_SUBJECT_H
#define LSE_PRESENT_SUBJECT_H

#include "base/arena.h"
#include "present/axis.h"
#include "present/text.h"

/* The designs of one class that need the same word of why. */
typedef struct {
    const char *why;
    lse_class verdict;
    size_t designs;
} present_note;
enum { PRESENT_MOST_NOTES = 16 };

typedef struct {
    const lse_study *study;
    const lse_rows *rows;
    const lse_knobs *knobs;
    /* The response in focus: charts, axes, `model` and `check` are of this one. */
    size_t response;
    double resolution; /* the least difference in it that is worth printing */
    bool page;         /* for a page, which has room for more than a terminal */
    /* Owns every list, table and chart made of the subject. If it fails they come out empty. */
    lse_arena *scratch;

    /* Each is NULL where it is not known, or the study has none. */
    const lse_log *log;
    const lse_row *best; /* the best reading of a goal */
    const lse_model *model;
    const lse_check *check, *checks[LSE_MAX_RESPONSES];
    const lse_verdicts *verdicts;
    const lse_outlook *outlooks;
    const lse_answer *answer;
    const lse_forecast *forecast; /* LSE_HORIZONS of them */
    const lse_optimum *optimum;   /* only if it has a setting */
    const lse_structure *structure;
    const struct present_ranges *ranges;

    /* If the verdicts and outlooks are of designs of the user's own, and not the study's: so many,
     * each a value a design factor. */
    size_t own_designs;
    const double *own_design;

    size_t notes; /* after present_gather_notes */
    present_note note[PRESENT_MOST_NOTES];
} present_subject;

/* With the study's lead in focus. */
present_subject present_subject_of(const lse_study *study, const lse_rows *rows,
                                   const lse_knobs *knobs, lse_arena *scratch);
/* A copy with another response in focus. It owns nothing. */
present_subject present_focus(const present_subject *of, size_t response);
/* Works out every response's check. Release the subject whether or not that succeeds. */
bool present_check_all(present_subject *of, const lse_model *model, lse_error *error);
/* Works out the checks and the verdicts or the optimum. Release it whether or not that succeeds. */
bool present_assess(present_subject *of, const lse_model *model, const lse_progress *progress,
                    lse_error *error);
/* The part of that which follows the verdicts. */
bool present_rank(present_subject *of, const lse_progress *progress, lse_error *error);
/* After either, works out the answer. */
bool present_conclude(present_subject *of, const lse_progress *progress, lse_error *error);
void present_release(present_subject *of);

/* How many designs the verdicts are of; and one's setting, in the first environment. */
size_t present_designs(const present_subject *of);
void present_design_setting(const present_subject *of, size_t design, double *setting);

/* The greatest run number among the rows, or 0 if none has one. */
size_t present_last_run(const lse_rows *rows);

static inline const lse_response *present_response_of(const present_subject *of) {
    return &of->study->response[of->response];
}
/* How many responses bear on the verdicts. */
size_t present_deciders(const lse_study *study);
/* Whether the verdicts are about single parts or trials, and not the mean at a setting. */
bool present_single_parts(const lse_study *study);
/* Whether any limit may be missed by a little. */
bool present_has_eta(const present_subject *of);
/* The thresholds of the response in focus, or NAN. Pass or fail without a limit has alpha, which is
 * what a cell would need if all the others were like it. */
lse_limit present_limit(const present_subject *of);
/* A row's value of the response in focus; NAN unless the row is in use and has one. */
double present_value(const present_subject *of, const lse_row *row);

extern const lse_prediction present_no_prediction; /* all NAN */
/* A response at the setting believed best. Its numbers are NAN if the model cannot say. */
lse_prediction present_believed(const present_subject *of, size_t response);

/* An axis for the response: empty, or holding the readings in use and the limits. */
present_axis present_empty_response(const present_subject *of);
present_axis present_response_axis(const present_subject *of);
/* A computed response, with so many digits beyond those that mean something. Returns buffer. */
const char *present_response(const present_subject *of, double value, int more,
                             char buffer[LSE_NUMBER_SIZE]);

#endif
