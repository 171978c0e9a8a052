#include "reliability/criterion.h"

#include "numeric/normal.h"

#include <math.h>

static double below(double z) {
    return z < -8.5 ? 0 : z > 8.5 ? 1 : lse_normal_cdf(z);
}

double lse_part_passes(lse_limits limits, double value, double noise) {
    return below((limits.high - value) / noise) - below((limits.low - value) / noise);
}

double lse_parts_inside(const lse_criterion *criterion) {
    double needed = criterion->alpha + criterion->eps / 2;
    return criterion->product_scatter
               ? lse_normal_quantile(fmin(needed, fmax(criterion->alpha, 0.99)))
               : 0;
}

lse_verdict lse_verdict_of_bounds(const lse_criterion *criterion, double lower, double upper,
                                  double eps_margin) {
    /* eta can lift the lower bound past what the strict limits allow. */
    upper = fmax(upper, lower);
    lse_class verdict = lse_exceeds(lower, criterion->alpha)   ? LSE_RELIABLE
                        : lse_exceeds(upper, criterion->alpha) ? LSE_UNDECIDED
                                                               : LSE_UNRELIABLE;
    return (lse_verdict){verdict, lower, upper, eps_margin, LSE_BY_MODEL, 0};
}

lse_verdict lse_verdict_of_mass(const lse_criterion *criterion, double mass, bool all,
                                double upper) {
    double alpha = criterion->alpha;
    double margin = all ? 2 : lse_exceeds(mass, alpha) ? 2 * (mass - alpha) : NAN;
    return lse_verdict_of_bounds(criterion, lse_worst_chance(mass, all, criterion->eps), upper,
                                 margin);
}
