/* Cool-down: shorter lengthscales as the measurements grow, against a model that is too smooth. */
#ifndef LSE_OPTIMIZE_COOLDOWN_H
#define LSE_OPTIMIZE_COOLDOWN_H

#include "base/parallel.h"
#include "levelset/log.h"

/* Sets the base length by the study's schedule. */
bool lse_cool_down(const lse_study *study, const lse_rows *rows, double *base, lse_job job);

#endif
