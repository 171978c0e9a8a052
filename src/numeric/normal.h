/* The standard normal distribution. */
#ifndef LSE_NUMERIC_NORMAL_H
#define LSE_NUMERIC_NORMAL_H

#include "numeric/vector.h"

double lse_normal_pdf(double z);
double lse_normal_cdf(double z);
/* Infinite at 0 and 1. */
double lse_normal_quantile(double p);
/* The quantile u of a standard normal variable that is known to lie between two limits. */
double lse_normal_quantile_within(double u, double low, double high);
/* The logarithm of the chance of lying between them, and the moments if it does. */
double lse_normal_between(double low, double high, double *mean, double *variance);

/* Below this the distribution function nears underflow, and its series is exact to 1e-9. */
enum { LSE_NORMAL_FAR = -30 };
/* There, 1 + z cdf(z) / pdf(z). */
double lse_normal_excess(double z);

/* The chance of lying above z, to about one part in 1e13, for loops that must vectorise. It is
 * exp(-z^2 / 2) times a polynomial that was fitted to the rest, and 0 past 9 deviations. */
LSE_INLINE double lse_normal_tail(double z) {
    static const double coefficient[] = {
        0.0034974417250866166, -0.0034929287008123987, -0.0056533057003096895, 0.010157603395012768,
        0.0049929712911235451, -0.021689005703645698,  -0.0023026558983294115, 0.046147579746519417,
        0.0045181853574730426, -0.11095910873395594,   -0.074322076034919471,  0.25526878174831535,
        0.69753949300791018,   0.93167232319686077,    0.83160587181591183,    0.53613489697473204,
        0.1589310505289343};
    double size = z < 0 ? -z : z, t = 1 / (1 + 0.25 * (size < 9 ? size : 9)) - 0.65, rest = 0;
#pragma GCC unroll 17
    for (size_t k = 0; k < sizeof coefficient / sizeof *coefficient; k++)
        rest = rest * t + coefficient[k];
    double tail = size < 9 ? rest * lse_exp(-0.5 * size * size) : 0;
    return z < 0 ? 1 - tail : tail;
}

#endif
