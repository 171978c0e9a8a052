/* A factor's main effect: its size, how sure that is, and its shape. */
#include "structure/analysis.h"

#include "numeric/vector.h"

/* Standard errors in a 95% interval, for the ten or so fits that one rests on. */
#define REACH 2.26
/* A turn counts if the response comes back by this share of the whole effect. */
#define LEAST_TURN 0.15

/* The jackknife's, over fits that each left out a part of the samples. */
static double error_by_fits(const lse_trace *trace, const lse_effect *effect) {
    const double *high = trace->mean + effect->highest * trace->fits,
                 *low = trace->mean + effect->lowest * trace->fits;
    double k = (double)trace->fits, squares = 0;
    for (size_t fit = 0; effect->size > 0 && fit < trace->fits; fit++)
        squares += pow((high[fit] - low[fit]) / effect->size - 1, 2);
    return effect->size * sqrt(squares * (k - 1) / k);
}

/* What the scatter leaves in doubt even of a straight line. Fits that all drop a factor agree
 * perfectly, and would otherwise claim that it has no effect at all. */
static double error_by_scatter(const lse_analysis *a, size_t f, const lse_effect *effect) {
    const lse_samples *s = &a->samples;
    size_t from = s->first_column[f];
    size_t other = effect->highest != effect->lowest ? effect->lowest : !effect->highest;
    bool category = s->first_column[f + 1] - from > 1;
    lse_summary place = category ? (lse_summary){0} : s->column[from];
    for (size_t i = 0; category && i < s->count; i++) {
        const double *x = lse_sample_x(s, i) + from;
        lse_summary_add(&place, x[effect->highest] - x[other], 1);
    }
    double scatter = sqrt(a->holdout.flexible.mean * a->holdout.variance);
    scatter = (lse_response_value(s, scatter) - lse_response_value(s, -scatter)) / 2;
    return scatter * (place.high - place.low) / sqrt(place.squares);
}

static lse_effect_shape shape_of(const lse_effect *e) {
    double first = e->mean[0], last = e->mean[e->points - 1];
    double turn = fmax(LEAST_TURN * e->size, e->margin / 2);
    bool peaks = e->mean[e->highest] - fmax(first, last) > turn;
    bool dips = fmin(first, last) - e->mean[e->lowest] > turn;
    if (peaks || dips)
        return !dips ? LSE_PEAKS : !peaks ? LSE_DIPS : LSE_WAVES;
    return e->highest > e->lowest ? LSE_RISES : LSE_FALLS;
}

/* The share of the variance that the factor causes by itself. */
static double own_share(const lse_analysis *a, const lse_effect *e) {
    const lse_samples *s = &a->samples;
    lse_summary y = {0};
    for (size_t i = 0; i < e->points; i++)
        lse_summary_add(&y, (lse_analysed_value(s, e->mean[i]) - s->mean) / s->unit, 1);
    return lse_summary_variance(&y) / a->holdout.variance;
}

lse_effect lse_describe_effect(const lse_analysis *a, size_t factor,
                               const lse_influence *influence) {
    const lse_trace *trace = &a->holdout.trace[factor];
    double *mean = LSE_TAKE(a->arena, double, trace->points);
    lse_effect e = {.points = trace->points,
                    .value = lse_arena_copy(a->arena, trace->value, trace->points, sizeof(double)),
                    .mean = mean};
    if (!e.points || a->arena->failed)
        return (lse_effect){.size = NAN, .margin = NAN};
    for (size_t i = 0; i < e.points; i++) {
        for (size_t fit = 0; fit < trace->fits; fit++)
            mean[i] += trace->mean[i * trace->fits + fit] / (double)trace->fits;
        e.lowest = mean[i] < mean[e.lowest] ? i : e.lowest;
        e.highest = mean[i] > mean[e.highest] ? i : e.highest;
    }
    e.size = mean[e.highest] - mean[e.lowest];
    e.margin = REACH * fmax(error_by_fits(trace, &e), error_by_scatter(a, factor, &e));
    e.margin =
        fmin(e.margin, lse_sampled(&a->samples)->range[1] - lse_sampled(&a->samples)->range[0]);
    e.joint = influence->drives && own_share(a, &e) < influence->share / 2;
    /* Fits that predict no held-out run show nothing, however well they agree. */
    if (!lse_judge_predictable(&a->holdout))
        e.margin = fmax(e.margin, e.size);
    if (e.size > e.margin)
        e.shape = a->samples.study->factor[factor].labels ? LSE_BY_LEVEL : shape_of(&e);
    return e;
}
