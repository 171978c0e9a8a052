/* Which response is likeliest to fail a design, and each of its cells. */
#ifndef LSE_RELIABILITY_BLAME_H
#define LSE_RELIABILITY_BLAME_H

#include "reliability/criterion.h"

/* Fills each requirement's blame for the design, and the response with most for each cell. */
void lse_share_blame(const lse_criterion *criterion, size_t design, double *blame,
                     uint8_t *limiting);
/* How many deviations the expected response lies inside its limits. */
double lse_headroom(const lse_requirement *requirement, size_t cell, double noise);

#endif
