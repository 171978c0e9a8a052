#include "structure/analysis.h"

#include "base/parallel.h"
#include "numeric/linalg.h"
#include "structure/link.h"

#include <string.h>

/* Directions that resampling turns by more than this sine are not believed. */
#define MOST_DISTANCE 0.35

/* Ridge searches among the samples that the checks use, and is then refined on all. */
static bool fit_all(lse_analysis *a, const lse_wanted *wanted, lse_error *error) {
    const lse_samples *s = &a->samples;
    lse_subset all = s->whole->subset;
    lse_subset checked = lse_groups_subset(&a->estimability.groups);
    lse_wanted ridge = {.of[LSE_RIDGE] = wanted->of[LSE_RIDGE]};
    lse_fits rough;
    bool refine = ridge.of[LSE_RIDGE] && checked.count < all.count;
    return lse_proceed(s->progress, "fitting directions", 0, error) &&
           (!refine || lse_fit_methods(s, checked, &ridge, NULL, &rough, &a->scratch, error)) &&
           lse_proceed(s->progress, "fitting directions", 0.3, error) &&
           lse_fit_methods(s, all, wanted, refine ? &rough : NULL, &a->fits, &a->scratch, error);
}

/* Orients every fit, and returns what is still wanted: the fits that came about. */
static lse_wanted settle_fits(const lse_analysis *a) {
    lse_wanted found = {0};
    for (lse_method m = 0; m < LSE_METHODS; m++)
        for (size_t k = 0; k < 2 && a->fits.of[m][k].directions; k++) {
            found.of[m] = k + 1;
            for (size_t d = 0; d <= k; d++)
                lse_orient(&a->samples, a->fits.of[m][k].v + d * a->samples.columns);
        }
    return found;
}

static bool score_in_sample(lse_analysis *a, const lse_wanted *found) {
    const lse_groups *groups = &a->estimability.groups;
    for (size_t k = 0; k < 2; k++) {
        a->fitted[k] = k ? a->fitted[0] : 1;
        for (lse_method m = 0; m < LSE_METHODS; m++) {
            if (found->of[m] <= k)
                continue;
            lse_link link;
            const double *residual = lse_link_along(&link, &a->samples, lse_groups_subset(groups),
                                                    &a->fits.of[m][k], &a->scratch);
            if (!residual)
                return false;
            double left = 0;
            for (size_t g = 0; g < groups->count; g++)
                left += pow(residual[groups->first[g]], 2) / (double)groups->count;
            a->fitted[k] = fmin(a->fitted[k], left / a->holdout.variance);
        }
    }
    return true;
}

/* Those of the result's own method and directions are found only once. */
static bool resample(lse_analysis *a, lse_method method, size_t directions,
                     lse_bootstrap_margins *margins, lse_error *error) {
    *margins = a->margins;
    return (margins->resamples && method == a->result->method &&
            directions == a->result->directions) ||
           lse_bootstrap(&a->samples, &a->estimability.groups, &a->fits, method, directions,
                         margins, &a->scratch, error);
}

static bool judge(lse_analysis *a, lse_error *error) {
    lse_structure *r = a->result;
    r->shape = lse_judge_shape(a);
    size_t needed = r->shape == LSE_TWO_DIRECTIONS ? 2 : 1;
    r->directions = a->options.directions ? a->options.directions : needed;
    if (a->holdout.best[1] == LSE_METHODS)
        r->directions = 1;
    r->method = lse_judge_method(a, r->directions);
    r->scatter = lse_judge_scatter(a, r->method, r->directions);
    if (!resample(a, r->method, r->directions, &a->margins, error))
        return false;
    r->distance = a->margins.distance;
    r->resamples = a->margins.resamples;
    if (!lse_structure_found(r))
        return true;
    /* The verdict is the same however many directions are shown. */
    lse_bootstrap_margins judged;
    if (!resample(a, lse_judge_method(a, needed), needed, &judged, error))
        return false;
    a->unsteady = judged.distance.value > MOST_DISTANCE;
    if (a->unsteady)
        r->shape = LSE_TOO_FEW_SAMPLES;
    return true;
}

static bool has_spectrum(lse_method method) {
    return method != LSE_OLS && method != LSE_RIDGE;
}

static bool choose_eigenvalues(lse_analysis *a, lse_error *error) {
    lse_structure *r = a->result;
    size_t k = r->directions - 1;
    lse_method chosen = r->method;
    for (lse_method m = 0; !has_spectrum(r->method) && m < LSE_METHODS; m++) {
        const lse_loss *loss = &a->holdout.loss[m][k];
        if (has_spectrum(m) && loss->of &&
            (chosen == r->method || loss->mean < a->holdout.loss[chosen][k].mean))
            chosen = m;
    }
    lse_bootstrap_margins margins;
    if (!resample(a, chosen, r->directions, &margins, error))
        return false;
    r->eigenvalue_method = chosen;
    r->eigenvalues = a->fits.of[chosen][k].eigenvalues;
    /* The methods saw a standardised response. */
    double power = chosen == LSE_SIR || chosen == LSE_SAVE ? 0 : chosen == LSE_PHD ? 1 : 2;
    double unit = pow(a->samples.unit, power);
    lse_interval *e = lse_arena_copy(a->arena, margins.eigenvalue, r->eigenvalues, sizeof *e);
    for (size_t i = 0; e && i < r->eigenvalues; i++)
        e[i] = (lse_interval){unit * e[i].value, unit * e[i].low, unit * e[i].high};
    r->eigenvalue = e;
    return e || LSE_NO_MEMORY(error);
}

/* Beside a single direction goes the one at right angles to it in the best plane. */
static bool choose_shown(lse_analysis *a) {
    size_t p = a->samples.columns, directions = a->result->directions;
    double *first = LSE_TAKE(&a->scratch, double, 2 * p);
    if (!first)
        return false;
    memcpy(first, a->fits.of[a->result->method][directions - 1].v, directions * p * sizeof *first);
    a->rising = lse_orient(&a->samples, first);
    if (directions == 1 && a->holdout.best[1] != LSE_METHODS) {
        const double *plane = a->fits.of[a->holdout.best[1]][1].v;
        double *second = first + p;
        lse_add_scaled(second, -lse_dot(first, plane + p, p), plane, p);
        lse_add_scaled(second, lse_dot(first, plane, p), plane + p, p);
        directions += lse_orthonormalize(second, 1, p);
        lse_orient(&a->samples, second);
    }
    a->shown = (lse_fit){.directions = directions, .v = first};
    return true;
}

bool lse_find_directions(lse_analysis *a, const lse_wanted *wanted, lse_error *error) {
    if (!fit_all(a, wanted, error))
        return false;
    lse_wanted found = settle_fits(a);
    if (memcmp(&found, &(lse_wanted){0}, sizeof found) == 0)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "the method finds no change of the response in any direction: "
                        "try the other methods");
    return lse_hold_out(&a->samples, &a->estimability, &found, &a->holdout, &a->scratch, error) &&
           (score_in_sample(a, &found) || LSE_NO_MEMORY(error)) && judge(a, error) &&
           choose_eigenvalues(a, error) && (choose_shown(a) || LSE_NO_MEMORY(error));
}
