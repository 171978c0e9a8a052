/* A study with a goal and its rows in memory, for tests that ask and tell through the library. */
#ifndef TESTS_GOAL_LAB_H
#define TESTS_GOAL_LAB_H

#include "support/support.h"

#include "base/arena.h"

enum { LAB_ROWS = 1200 };

typedef struct {
    lse_study *study;
    lse_row row[LAB_ROWS];
    size_t count;
    /* The latest of each, which the lab frees. */
    lse_model *model;
    lse_plan *plan;
    lse_optimum *optimum;
    lse_arena arena;
} lab;

/* NAN is a failed run. */
typedef double lab_response(const double *setting);

/* A study's text, with its tables in `folder` (may be NULL). */
lab *lab_open(const char *folder, const char *text);
void lab_close(lab *l);
lse_row *lab_tell(lab *l, const double *setting, double value);
/* One value a response; NAN is one that is still awaited. */
lse_row *lab_tell_all(lab *l, const double *setting, const double *values);
/* Each fits the rows as they are now. */
const lse_model *lab_fit(lab *l);
const lse_plan *lab_ask(lab *l, lse_request request);
const lse_optimum *lab_optimum(lab *l);
lse_prediction lab_predict(lab *l, const double *setting);
/* Asks for `count` settings and tells their responses, `rounds` times over. */
void lab_run(lab *l, lab_response *response, size_t rounds, size_t count);

#endif
