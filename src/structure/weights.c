#include "structure/analysis.h"

#include "base/sort.h"
#include "numeric/linalg.h"
#include "numeric/vector.h"
#include "structure/link.h"
#include "structure/monotone.h"

/* A direction over the columns, as one over the factors: the place along it is
 * (v . x - offset) / length. */
typedef struct {
    double length, offset;
} rescaling;

/* The middle of the places of a category's levels; 0 for a number. */
static double middle(const lse_samples *s, size_t factor, const double *v) {
    size_t from = s->first_column[factor], to = s->first_column[factor + 1];
    double lowest = INFINITY;
    if (to - from < 2)
        return 0;
    for (size_t j = from; j < to; j++)
        lowest = fmin(lowest, LSE_LEVEL_MARK * v[j]);
    return lowest + fabs(lse_factor_weight(s, factor, v));
}

static rescaling rescale(const lse_samples *s, const double *v) {
    rescaling r = {0};
    for (size_t f = 0; f < s->factors; f++) {
        r.length = hypot(r.length, lse_factor_weight(s, f, v));
        r.offset += middle(s, f, v);
    }
    return r;
}

static const double *factor_weights(const lse_analysis *a, const double *v) {
    const lse_samples *s = &a->samples;
    double *weight = LSE_TAKE(a->arena, double, s->factors), length = rescale(s, v).length;
    for (size_t f = 0; weight && f < s->factors; f++)
        weight[f] = lse_factor_weight(s, f, v) / length;
    return weight;
}

static const double *place_levels(const lse_analysis *a, size_t factor, const double *v) {
    const lse_samples *s = &a->samples;
    size_t levels = s->study->factor[factor].levels;
    double *place = LSE_TAKE(a->arena, double, levels);
    if (!place)
        return NULL;
    double weight = lse_factor_weight(s, factor, v), centre = middle(s, factor, v);
    for (size_t l = 0; l < levels; l++)
        place[l] = NAN;
    place[(size_t)lse_sample_row(s, 0)->setting[factor]] = 0; /* if no other was measured */
    for (size_t j = s->first_column[factor]; j < s->first_column[factor + 1]; j++)
        place[s->level[j]] =
            weight == 0 ? 0 : lse_clamp((LSE_LEVEL_MARK * v[j] - centre) / weight, -1, 1);
    return place;
}

static void find_end_levels(size_t levels, lse_influence *factor) {
    const double *place = factor->place[0];
    size_t *end = factor->end_level;
    for (size_t l = 0; place && l < levels; l++) {
        end[0] = place[l] < place[end[0]] || isnan(place[end[0]]) ? l : end[0];
        end[1] = place[l] > place[end[1]] || isnan(place[end[1]]) ? l : end[1];
    }
}

static void weigh_factors(const lse_analysis *a, size_t direction, lse_influence *factor) {
    const lse_samples *s = &a->samples;
    const double *v = a->shown.v + direction * s->columns;
    double length = rescale(s, v).length;
    for (size_t f = 0; f < s->factors; f++) {
        double weight = lse_factor_weight(s, f, v) / length;
        double margin = a->margins.weight_margin[direction * s->factors + f] / length;
        margin = lse_weight_known(a, f) ? margin + 1e-6 : 2; /* fits converge only so far */
        factor[f].weight[direction] =
            (lse_interval){weight, fmax(weight - margin, -1), fmin(weight + margin, 1)};
        if (a->samples.study->factor[f].kind == LSE_CATEGORY)
            factor[f].place[direction] = place_levels(a, f, v);
    }
}

static bool fill_factors(const lse_analysis *a) {
    const lse_holdout *holdout = &a->holdout;
    size_t factors = a->samples.factors, *ranking = lse_indices(factors, a->arena);
    lse_influence *factor = LSE_TAKE(a->arena, lse_influence, factors);
    double *key = LSE_TAKE(a->arena, double, factors);
    if (a->arena->failed)
        return false;
    for (size_t d = 0; d < a->result->directions; d++)
        weigh_factors(a, d, factor);
    bool predictable = lse_judge_predictable(holdout);
    for (size_t f = 0; f < factors; f++) {
        find_end_levels(a->samples.study->factor[f].levels, &factor[f]);
        factor[f].standing = a->estimability.standing[f];
        factor[f].share = predictable ? holdout->share[f] : 0;
        factor[f].drives = predictable && holdout->drives[f];
        factor[f].effect = lse_describe_effect(a, f, &factor[f]);
        /* Tiny shares are chance, and the weights tell those factors apart better. */
        key[f] = -fmax(factor[f].share, 1e-3) - 1e-6 * fabs(factor[f].weight[0].value);
    }
    lse_sort_by(ranking, factors, key);
    for (size_t f = 0; f < factors; f++)
        key[f] = factor[f].effect.shape == LSE_NO_EFFECT ? 0 : -factor[f].effect.size;
    size_t *by_effect = lse_arena_copy(a->arena, ranking, factors, sizeof *ranking);
    if (by_effect)
        lse_sort_by(by_effect, factors, key);
    a->result->by_effect = by_effect;
    a->result->factor = factor;
    a->result->ranking = ranking;
    a->result->design_share = predictable ? holdout->share[factors] : 0;
    a->result->environment_share = predictable ? holdout->share[factors + 1] : 0;
    return !a->arena->failed;
}

static double explained(const lse_loss *loss) {
    return loss->of ? fmax(1 - loss->mean, 0) : NAN;
}

static void fill_comparison(const lse_analysis *a) {
    for (lse_method m = 0; m < LSE_METHODS; m++) {
        lse_comparison *c = &a->result->comparison[m];
        const lse_loss *loss = a->holdout.loss[m];
        c->explained[0] = explained(&loss[0]);
        c->explained[1] = explained(&loss[1]);
        c->distance = NAN;
        if (!c->skipped && !loss[0].of)
            c->skipped = "it finds no change in any direction";
        if (c->skipped)
            continue;
        const double *v = a->fits.of[m][loss[1].of && a->result->directions == 2].v;
        c->direction = factor_weights(a, v);
        c->distance = lse_subspace_distance(v, a->shown.v, 1, a->samples.columns);
    }
}

/* The summary plot, and whether it keeps rising. */
static bool fill_plot(lse_analysis *a) {
    const lse_samples *s = &a->samples;
    lse_structure *r = a->result;
    size_t n = s->count, *order = lse_indices(n, &a->scratch);
    double *place = LSE_TAKE(&a->scratch, double, 2 * n),
           *series = LSE_TAKE(&a->scratch, double, n);
    lse_summary_point *point = LSE_TAKE(a->arena, lse_summary_point, n);
    lse_fit along_first = {.directions = 1, .v = a->shown.v};
    lse_link curve;
    if (a->scratch.failed || !point ||
        !lse_link_along(&curve, s, (lse_subset){n, order}, &along_first, &a->scratch))
        return false;
    lse_project(s, (lse_subset){n, order}, &a->shown, place);
    for (size_t i = 0; i < n; i++)
        series[i] = place[2 * i];
    lse_sort_by(order, n, series);
    r->has_second = a->shown.directions == 2;
    rescaling first = rescale(s, a->shown.v), second = rescale(s, a->shown.v + s->columns);
    for (size_t i = 0; i < n; i++) {
        const double *t = place + 2 * order[i];
        series[i] = s->y[order[i]];
        point[i] =
            (lse_summary_point){{(t[0] - first.offset) / first.length,
                                 r->has_second ? (t[1] - second.offset) / second.length : NAN},
                                lse_response_value(s, series[i])};
    }
    for (size_t i = 0; i < LSE_CURVE_POINTS; i++) {
        double share = (double)i / (LSE_CURVE_POINTS - 1);
        double along = (1 - share) * point[0].along[0] + share * point[n - 1].along[0];
        double y = lse_link_value(&curve, (double[]){along * first.length + first.offset, 0}, NULL);
        r->curve[i] = (lse_summary_point){{along, NAN}, lse_response_value(s, y)};
    }
    r->point = point;
    r->points = n;
    r->monotone_p = r->shape == LSE_ONE_DIRECTION ? lse_monotone_p(series, n, s->study->seed) : NAN;
    r->monotone = r->monotone_p > LSE_MONOTONE_LEVEL && a->rising;
    return true;
}

bool lse_express_in_factors(lse_analysis *a) {
    lse_structure *r = a->result;
    fill_comparison(a);
    r->explained = r->comparison[r->method].explained[r->directions - 1];
    return fill_factors(a) && fill_plot(a);
}
