/* Lab time: what runs cost, in the study's `costs.unit`. */
#ifndef LEVELSET_COST_H
#define LEVELSET_COST_H

#include "log.h"

/* Whether going from one setting to the other moves these slow factors. `before` may be NULL. */
bool lse_slow_moves(const lse_study *study, const lse_slow *slow, const double *before,
                    const double *setting);
/* What that going costs; nothing if there is no run `before`. */
double lse_change_cost(const lse_study *study, const double *before, const double *setting);
/* What a run at the setting costs, with the change. */
double lse_run_cost(const lse_study *study, const double *before, const double *setting);

/* The setting of the run that the next one follows: of the rows that are not excluded, that with
 * the highest number, or else the last. NULL if there is none. */
const double *lse_run_before(const lse_rows *rows);

typedef struct {
    double spent;    /* on the runs that were made, the failed ones too */
    double changing; /* the part of it that went on changes */
    size_t changes;
    bool returned;         /* some change went back to where the slow factors had been */
    double reserved;       /* what the pending runs will add */
    const double *of_row;  /* one a row; 0 if it is excluded */
    size_t runs;           /* the rows that are not excluded */
    const size_t *order;   /* their indices in running order: by number, and else as they stand */
    const double *by_then; /* what the first 0, 1, ... rows->measurements measurements had cost */
    const double *last;    /* the setting of the last run that was made, or NULL */
} lse_spending;

/* It borrows from the rows. */
lse_spending *lse_spending_of(const lse_study *study, const lse_rows *rows, lse_error *error);
void lse_spending_free(lse_spending *spending);

#endif
