/* Which response is likeliest to fail a design, and each of its cells. */
#ifndef LSE_RELIABILITY_BLAME_H
#define LSE_RELIABILITY_BLAME_H

#include "reliability/criterion.h"

/* Returns that response, and fills one for each of the design's cells. */
size_t lse_limiting_response(const lse_criterion *criterion, size_t design, uint8_t *limiting);
/* How many deviations the expected response lies inside its limits. */
double lse_headroom(const lse_requirement *requirement, size_t cell, double noise);

#endif
