#include "model/accounts.h"

#include "base/sort.h"
#include "numeric/vector.h"

#include <math.h>

/* The logarithms of the noise variance, and of the lengthscales over those expected. */
static const struct {
    double noise, length;
} starts[LSE_ACCOUNTS] = {[LSE_ACCOUNT_NOISY] = {-3, 0},      [LSE_ACCOUNT_SMOOTH] = {-6, 0.5},
                          [LSE_ACCOUNT_GROWING] = {-4, 0},    [LSE_ACCOUNT_SINKING] = {-4, 0},
                          [LSE_ACCOUNT_EXACT] = {-8, -0.7},   [LSE_ACCOUNT_SPLIT] = {-3, 0.5},
                          [LSE_ACCOUNT_STRAYED] = {-4.5, 0.5}};

static void place(const lse_prior *prior, double *hyper, size_t which, double value) {
    if (prior->belief[which].scale > 0)
        hyper[which] = value;
}

/* Wild readings count as no more than large. */
static double value_at(const lse_prior *prior, size_t point) {
    return lse_clamp(prior->data.reading[prior->data.first[point]].value, -4, 4);
}

/* Cuts the sorted values where the two sides differ most (Otsu's rule). */
static void split(const lse_prior *prior, lse_model_state *state, double *sorted) {
    size_t n = prior->data.points.count;
    double total = 0, sum = 0, best = 0, cut = 0, drop = 0;
    for (size_t i = 0; i < n; i++)
        total += sorted[i] = value_at(prior, i);
    lse_sort_numbers(sorted, n);
    for (size_t i = 1; i < n; i++) {
        double below = (double)i, above = (double)(n - i);
        sum += sorted[i - 1];
        double gap = (total - sum) / above - sum / below;
        if (below * above * gap * gap > best) {
            best = below * above * gap * gap;
            cut = (sorted[i - 1] + sorted[i]) / 2;
            drop = below <= above ? -gap : gap;
        }
    }
    for (size_t i = 0; i < n; i++)
        state->fallen[i] = (value_at(prior, i) - cut) * drop > 0;
    place(prior, state->hyper, LSE_DROP, lse_drop_parameter(drop));
}

void lse_account_state(const lse_prior *prior, lse_account account, lse_model_state *state,
                       double *room) {
    double least = INFINITY, greatest = -INFINITY, *hyper = state->hyper;
    for (size_t r = 0; r < prior->data.readings; r++) {
        least = fmin(least, fmax(prior->data.reading[r].value, 2 * prior->anchor[0]));
        greatest = fmax(greatest, fmin(prior->data.reading[r].value, 2 * prior->anchor[1]));
    }
    lse_state_reset(prior, state);
    place(prior, hyper, LSE_NOISE,
          prior->assumed.goal && account != LSE_ACCOUNT_SMOOTH ? -5 : starts[account].noise);
    place(prior, hyper, LSE_DROP, -least > greatest ? -0.7 : 0.7);
    for (size_t i = LSE_LENGTHS; i < prior->swings; i++)
        place(prior, hyper, i, hyper[i] + starts[account].length);
    if (account == LSE_ACCOUNT_GROWING || account == LSE_ACCOUNT_SINKING) {
        double beyond = 0.1 * (greatest - least);
        place(prior, hyper, LSE_KNEE,
              account == LSE_ACCOUNT_GROWING ? least - beyond : greatest + beyond);
        place(prior, hyper, LSE_WIDTH, -1.5);
    }
    if (account >= LSE_ACCOUNT_SPLIT)
        split(prior, state, room);
    if (account == LSE_ACCOUNT_STRAYED) {
        memset(state->fallen, 0, prior->data.points.count);
        place(prior, hyper, LSE_DROP_SPREAD, -0.5);
    }
}
