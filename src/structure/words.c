/* The result in sentences, which the command, the screen and the report share. */
#include "structure/analysis.h"

#include "numeric/vector.h"

static const char *best_share(const lse_analysis *a, size_t directions) {
    const lse_holdout *h = &a->holdout;
    lse_method method =
        directions == a->result->directions ? a->result->method : h->best[directions - 1];
    return lse_percent(a->arena, 1 - h->loss[method][directions - 1].mean);
}

static bool is_tied(const lse_analysis *a, size_t factor) {
    return a->estimability.standing[factor] == LSE_FACTOR_TIED && !lse_weight_known(a, factor);
}

static const char *say_caveat(const lse_analysis *a) {
    const char *tied = lse_name_factors(a, is_tied);
    if (tied)
        return lse_phrase(
            a->arena, " But %s move in step in this log, so their own weights are unknown.", tied);
    if (lse_name_factors(a, lse_is_correlated))
        return " But some factors are strongly correlated in this log, so it may not hold "
               "elsewhere.";
    return "";
}

static const char *say_found(const lse_analysis *a) {
    const char *response = lse_sampled(&a->samples)->name, *caveat = say_caveat(a);
    if (a->result->shape == LSE_ONE_DIRECTION)
        return lse_phrase(a->arena,
                          "One direction: it predicts %s of the variance of %s in held-out runs.%s",
                          best_share(a, 1), response, caveat);
    return lse_phrase(a->arena,
                      "Two directions: they predict %s of the variance of %s in held-out runs, and "
                      "one alone %s.%s",
                      best_share(a, 2), response, best_share(a, 1), caveat);
}

static const char *say_none(const lse_analysis *a) {
    const lse_holdout *h = &a->holdout;
    const char *response = lse_sampled(&a->samples)->name;
    const char *opening = a->options.one_method
                              ? lse_phrase(a->arena, "No such structure that %s can see",
                                           lse_method_name(a->result->method))
                              : "No such structure";
    if (!lse_judge_predictable(h))
        return lse_phrase(a->arena, "%s: no direction predicts %s in held-out runs.", opening,
                          response);
    bool two = h->best[1] != LSE_METHODS && a->estimability.inputs > 2;
    return lse_phrase(
        a->arena, "%s: the best direction predicts %s of the variance of %s in held-out runs%s%s.",
        opening, best_share(a, 1), response, two ? ", and the best two " : "",
        two ? best_share(a, 2) : "");
}

static const char *say_too_few(const lse_analysis *a) {
    size_t groups = a->estimability.groups.count;
    size_t more = lse_most(groups, lse_most(10 * a->estimability.inputs, 40) -
                                       lse_least(groups, 10 * a->estimability.inputs));
    size_t directions = a->result->directions;
    const char *cause =
        a->estimability.one_at_a_time
            ? "the runs change one factor at a time, which cannot show how factors act together"
        : a->unsteady
            ? "the fit is good, but other directions would fit these runs as well"
            : lse_phrase(a->arena, "the best %s %s of the variance of %s in held-out runs",
                         directions == 2 ? "two directions predict" : "direction predicts",
                         best_share(a, directions), lse_sampled(&a->samples)->name);
    return lse_phrase(a->arena,
                      "Too few samples to tell: %s. Add about %zu runs, spread over the ranges.",
                      cause, (more + 9) / 10 * 10);
}

static const char *say_noise(const lse_analysis *a) {
    static const char *const sources[] = {[LSE_NOISE_REPLICATES] = "replicates",
                                          [LSE_NOISE_STATED] = "the sd column",
                                          [LSE_NOISE_DIFFERENCES] = "a difference table",
                                          [LSE_NOISE_TRIALS] = "the counts of specimens"};
    const lse_response *response = lse_sampled(&a->samples);
    /* Differences also count whatever is finer than the spacing of the runs. */
    const char *size = a->result->noise_source == LSE_NOISE_DIFFERENCES ? "up to" : "about";
    const char *unit = response->log ? "%" : response->unit;
    double noise = a->result->noise * (response->log ? 100 : 1);
    return lse_phrase(a->arena, "%s %.*g%s%s a reading, by %s", size, noise < 99 ? 2 : 4, noise,
                      *unit && !response->log ? " " : "", unit, sources[a->result->noise_source]);
}

static const char *say_scatter(const lse_analysis *a) {
    const char *noise = a->result->noise_source ? say_noise(a) : NULL;
    const char *aside = noise ? lse_phrase(a->arena, " (noise is %s)", noise) : "";
    switch (a->result->scatter) {
    case LSE_SCATTER_NONE:
        return "Hardly any scatter remains.";
    case LSE_SCATTER_NOISE:
        return lse_phrase(a->arena, "The scatter that remains is noise: %s.", noise);
    case LSE_SCATTER_DIRECTIONS:
        return lse_phrase(a->arena, "The scatter that remains comes from other directions%s.",
                          aside);
    case LSE_SCATTER_SAMPLES:
        return lse_phrase(a->arena, "The scatter that remains comes mostly from too few samples%s.",
                          aside);
    default:
        return "The scatter that remains shows no pattern. Repeat a few runs to learn if it is "
               "noise.";
    }
}

static bool drives_design(const lse_analysis *a, size_t factor) {
    return a->result->factor[factor].drives && factor < a->samples.study->design_factors;
}

static bool drives_environment(const lse_analysis *a, size_t factor) {
    return a->result->factor[factor].drives && factor >= a->samples.study->design_factors;
}

static const char *say_drivers(const lse_analysis *a) {
    const lse_study *study = a->samples.study;
    const char *design = lse_name_factors(a, drives_design);
    const char *environment = lse_name_factors(a, drives_environment);
    if (!design && !environment)
        return lse_phrase(a->arena, "No factor is shown to drive %s.",
                          lse_sampled(&a->samples)->name);
    if (study->design_factors == study->factors)
        return lse_phrase(a->arena, "What drives %s: %s.", lse_sampled(&a->samples)->name, design);
    return lse_phrase(
        a->arena, "What drives %s: in the design (%s), %s; in the environment (%s), %s.",
        lse_sampled(&a->samples)->name, lse_percent(a->arena, a->result->design_share),
        design ? design : "no single factor", lse_percent(a->arena, a->result->environment_share),
        environment ? environment : "no single factor");
}

static const char *say_monotone(const lse_analysis *a) {
    const lse_structure *r = a->result;
    const char *response = lse_sampled(&a->samples)->name;
    if (isnan(r->monotone_p))
        return "Corners need a response that follows one direction.";
    if (r->monotone && !r->has_corners)
        return lse_phrase(a->arena, "Along the direction %s keeps rising (p = %.2f), but %s.",
                          response, r->monotone_p,
                          a->samples.study->constraints
                              ? "the constraints rule out a corner"
                              : "corners need factors that were varied separately");
    if (r->monotone)
        return lse_phrase(
            a->arena,
            "Along the direction %s rises with no sign of turning back (p = %.2f), so "
            "its extremes should lie at two corners.",
            response, r->monotone_p);
    return lse_phrase(
        a->arena,
        "Along the direction %s is not monotone%s, so its extremes need not lie at corners.",
        response, a->rising ? lse_phrase(a->arena, " (p = %.3f)", r->monotone_p) : "");
}

static const char *say_method(const lse_analysis *a) {
    const lse_structure *r = a->result;
    const char *name = lse_method_name(r->method);
    if (r->method == LSE_GRADIENT)
        name = r->model_gradients ? "gradient (the model's)" : "gradient (logged)";
    if (a->options.one_method)
        return lse_phrase(a->arena, "Only %s was run%s.", name,
                          r->method == LSE_OLS || r->method == LSE_SIR ? ", which is blind to bowls"
                                                                       : "");
    if (!lse_structure_found(r))
        return lse_phrase(a->arena, "Believe no method: the weights, from %s, are only a guess.",
                          name);
    return lse_phrase(a->arena, "Believe %s: %s.", name,
                      r->method == a->holdout.best[r->directions - 1]
                          ? "it predicts held-out runs best"
                          : "it predicts held-out runs about as well as any, and is more direct");
}

void lse_write_words(const lse_analysis *a) {
    lse_structure *r = a->result;
    r->verdict = lse_structure_found(r)         ? say_found(a)
                 : r->shape == LSE_NO_STRUCTURE ? say_none(a)
                                                : say_too_few(a);
    r->scatter_text = say_scatter(a);
    r->drivers_text = say_drivers(a);
    r->monotone_text = say_monotone(a);
    r->method_text = say_method(a);
}
