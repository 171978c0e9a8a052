/* The design that a study names, and the others that are still in play. */
#ifndef LSE_RELIABILITY_CHOICE_H
#define LSE_RELIABILITY_CHOICE_H

#include "model/model.h"
#include "reliability/criterion.h"

/* A design's value by the goal, with its sign, so that higher is better. */
lse_estimate lse_goal_value(const lse_model *model, const lse_knobs *knobs, size_t design,
                            lse_outcome *room);

/* Sets *named to the best H design by the goal, or of equals the one with most room round it; to
 * LSE_NONE if none is H. False if memory runs out. */
bool lse_name_design(const lse_model *model, const lse_verdicts *verdicts, size_t *named);

/* Whether the study's answer is that this design is reliable. */
static inline bool lse_relied_on(const lse_study *study, const lse_verdicts *verdicts,
                                 size_t design) {
    return study->find == LSE_FIND_ALL ? verdicts->design[design].verdict == LSE_RELIABLE
                                       : design == verdicts->named;
}

/* Of a design that measurements should still be spent on. Otherwise all are 0. */
typedef struct {
    double interest; /* up to 1 */
    double reliable; /* its chance of being so, unless the study is to find all */
    double better;   /* and of being better than the named design */
} lse_prospect;

/* Fills one a design, given verdicts->named. */
bool lse_find_prospects(const lse_model *model, const lse_criterion *criterion,
                        const lse_verdicts *verdicts, lse_prospect *prospects);

#endif
