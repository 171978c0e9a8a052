/* Expected improvement, in logarithms, so that it keeps a slope far from any hope. */
#ifndef LSE_IMPROVEMENT_H
#define LSE_IMPROVEMENT_H

#include <stddef.h>

/* The logarithm of the mean, over `count` cases, of E max(0, gap + sd * Z) for a standard normal Z.
 * Replaces each gap by the derivative with respect to it, and gives that with respect to sd. */
double lse_log_improvement(double *gap, size_t count, double sd, double *by_sd);

/* The logarithm of the chance that mean + sd * Z lies between the ends, of which one may be
 * infinite. Replaces the mean by the derivative with respect to it, and gives that with respect to
 * sd. */
double lse_log_chance(double low, double high, double *mean, double sd, double *by_sd);

#endif
