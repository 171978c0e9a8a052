/* Simulated mixtures of six parts that sum to 100, each with a known best recipe. */
#ifndef TESTS_MIXTURES_H
#define TESTS_MIXTURES_H

#include "support/goal_lab.h"

enum { PARTS = 6 };

/* The study's text. `keys` goes into each factor's entry, as in ", resolution: 1". */
const char *mixture_study(const char *keys, const char *more);

/* By how much a recipe's response falls short of the best, which is 100. The seed draws a tilted
 * peak, at multiples of 5, that in two cases of three needs none of some parts. */
double mixture_regret(uint64_t seed, const double *recipe);

/* Asks until the lab has `total` rows, and tells each recipe back as it is printed. Fails the test
 * unless every one sums to 100. Returns the least regret. */
double mixture_run(lab *l, uint64_t seed, size_t total, size_t batch);

#endif
