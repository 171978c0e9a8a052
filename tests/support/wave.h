/* A simulated search under limits: the least a + b on the unit square, beyond a wavy border and
 * within a circle. The optimum is 0.5998, and there are two poorer ones, 0.75 and 0.86. */
#ifndef TESTS_WAVE_H
#define TESTS_WAVE_H

#include "support/goal_lab.h"

lab *wave_open(uint64_t seed);
/* Measures until the lab has `total` rows. Returns the regret of the best reading, or INFINITY. */
double wave_run(lab *l, size_t total, size_t batch);

#endif
