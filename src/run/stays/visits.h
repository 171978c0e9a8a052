/* What the runs so far, made or planned, say of a stay. Only the first and the last call here
 * depend on the order of rows. */
#ifndef LSE_RUN_VISITS_H
#define LSE_RUN_VISITS_H

#include "levelset/cost.h"
#include "levelset/plan.h"

/* The log's rows in use, and then the request's running settings. */
typedef struct {
    const lse_study *study;
    const lse_rows *rows;
    const lse_request *request;
} lse_visits;

/* The setting that the next run follows, or NULL. */
const double *lse_visits_last(lse_visits visits);
/* The runs at which these slow factors were as in the setting. */
size_t lse_visits_count(lse_visits visits, const lse_slow *slow, const double *setting);
/* The sum, over the `held` factors, of the logarithm of how far the setting lies from the runs.
 * With no run, from the middle. */
double lse_visits_novelty(lse_visits visits, const bool *held, const double *setting);
/* The earliest reading that agrees with `fixed` and can be made again, unless one that agrees is
 * repeated already; or NULL. */
const double *lse_visits_anchor(lse_visits visits, const double *fixed);
/* The first reading, if the slow factors have changed since, have never gone back, and no run is
 * still to come; or NULL. False without memory. */
bool lse_visits_unchecked(lse_visits visits, const double **setting, lse_error *error);

#endif
