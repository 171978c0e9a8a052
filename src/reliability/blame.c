#include "reliability/blame.h"

#include "numeric/vector.h"

#include <math.h>

/* In standard units. Between two responses that are both certain, the narrower margin is blamed. */
static const double LEAST_DOUBT = 0.1;

double lse_headroom(const lse_requirement *r, size_t cell, double noise) {
    const lse_draws *posterior = r->posterior;
    double mean = lse_unwarped(&posterior->warp, posterior->mean[cell]);
    return fmin(mean - r->lenient.low - r->bar, r->lenient.high - mean) /
           hypot(posterior->sd[cell] / lse_warp_slope(&posterior->warp, mean), fmax(noise, 1e-9));
}

/* The share of draws in which the cell fails, as set or as its worst variant, beyond those that a
 * sure cell may. Where that cannot tell two responses apart, their headroom does. */
LSE_VECTORISED static double risk(const lse_criterion *criterion, const lse_requirement *r,
                                  size_t cell, size_t variants) {
    uint8_t known = lse_cell_known(criterion, r, cell);
    if (known)
        return known & LSE_NEVER_MAY ? 1 : 0.5;
    float low = (float)(r->strict.low + r->bar), high = (float)r->strict.high;
    int most = 0;
    for (size_t v = 0; v <= variants; v++) {
        const float *draw = lse_drawn(r->posterior, cell, v);
        int count = 0;
#pragma omp simd reduction(+ : count)
        for (size_t k = 0; k < criterion->draws; k++)
            count += !(draw[k] > low) | !(draw[k] < high);
        most = count > most ? count : most;
    }
    double allowed = floor(lse_allowed_error(criterion) * (double)criterion->draws);
    return (fmax(most - allowed, 0) + 0.5 - atan(lse_headroom(r, cell, LEAST_DOUBT)) / M_PI) /
           (double)(criterion->draws + 1);
}

void lse_share_blame(const lse_criterion *criterion, size_t design, double *blame,
                     uint8_t *limiting) {
    size_t count = criterion->environments;
    memset(blame, 0, criterion->count * sizeof *blame);
    memset(limiting, (int)criterion->requirement->response, count);
    for (size_t j = 0; criterion->count > 1 && j < count; j++) {
        double greatest = -1;
        for (size_t i = 0; i < criterion->count; i++) {
            const lse_requirement *r = &criterion->requirement[i];
            size_t cell = design * count + j;
            double as_set = risk(criterion, r, cell, 0);
            blame[i] +=
                criterion->weights[j] *
                (criterion->tolerances ? risk(criterion, r, cell, r->posterior->variants) : as_set);
            if (as_set > greatest)
                greatest = as_set, limiting[j] = (uint8_t)r->response;
        }
    }
}
