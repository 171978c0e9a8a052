/* docs/methods/default.md has these priors as a table, with their reasons. Keep the two alike. */
#include "model/prior.h"

#include "base/sort.h"
#include "numeric/vector.h"

#include <math.h>

/* Main effects cost an exponential a dimension, and among many factors add little. */
enum { MOST_WITH_EFFECTS = 12 };

/* Where settings share values, as small counts do, a sharp warp would fit the ties and not the
 * response. So it bends over this many of their steps at least. */
static const double BEND_STEPS = 4;

static const lse_belief absent = {-INFINITY, 0, 0};

static lse_belief normal(double centre, double scale) {
    return (lse_belief){centre, scale, 0};
}

static lse_belief held(double value) {
    return (lse_belief){log(value), 0, 0};
}

static size_t varying(const lse_prior *prior, size_t from, size_t to) {
    size_t count = 0;
    for (size_t d = from; d < to; d++)
        count += prior->assumed.levels[d] != 1;
    return count;
}

static bool has_category(const lse_prior *prior) {
    return memchr(prior->data.category, true, prior->data.dimensions) != NULL;
}

static size_t add_term(lse_prior *prior, lse_term_kind kind, lse_kernel_shape shape,
                       lse_belief variance) {
    size_t t = prior->kernel.terms++;
    prior->kernel.term[t] = (lse_term){kind, 0, shape, 1};
    prior->belief[LSE_VARIANCES + t] = variance;
    return t;
}

/* The published model: sigma_f^2 exp(-distance^2 / scale). */
static void hold_everything(lse_prior *prior) {
    const lse_model_options *options = &prior->assumed.options;
    double signal = options->sigma_f * options->sigma_f;
    add_term(prior, LSE_TERM_JOINT,
             options->kernel == LSE_ANY_KERNEL ? LSE_GAUSSIAN : options->kernel, held(signal));
    for (size_t d = 0; d < prior->data.dimensions; d++)
        prior->belief[LSE_LENGTHS + d] = held(sqrt(options->scale / 2));
    prior->mean = options->mean;
    prior->least_noise = 1e-14 * signal;
}

/* `size` is the logarithm of the variance that all the main effects share. */
static void believe_of_effects(lse_prior *prior, double factors, double size) {
    if (factors < 2 || factors > MOST_WITH_EFFECTS)
        return;
    add_term(prior, LSE_TERM_MAIN_EFFECTS, LSE_GAUSSIAN, normal(size - log(factors / 2), 2));
    add_term(prior, LSE_TERM_PAIRS, LSE_GAUSSIAN,
             normal(size - 1 - log(factors * (factors - 1) / 4), 2));
    prior->belief[LSE_UNORDERED] = prior->assumed.goal ? absent : normal(-5, 3);
}

/* A search crowds its readings round a peak, and needs little more than a smooth and a rougher
 * term. Effects let the levels of a category learn from each other. */
static void believe_of_goal_terms(lse_prior *prior, double factors, lse_kernel_shape shape,
                                  bool pinned) {
    add_term(prior, LSE_TERM_JOINT, shape, normal(0, 1.5));
    if (!pinned) {
        prior->rough = add_term(prior, LSE_TERM_JOINT, LSE_MATERN52, normal(-4, 3));
        prior->belief[LSE_HASTE] = normal(0, 1);
    }
    add_term(prior, LSE_TERM_CONSTANT, shape, held(1));
    if (has_category(prior))
        believe_of_effects(prior, factors, -2);
}

static void believe_of_terms(lse_prior *prior, double factors, bool one_sided) {
    const lse_assumptions *assumed = &prior->assumed;
    bool pinned = assumed->options.kernel != LSE_ANY_KERNEL;
    lse_kernel_shape shape = pinned ? assumed->options.kernel : LSE_GAUSSIAN;
    size_t split = prior->data.design_dimensions;
    if (assumed->goal) {
        believe_of_goal_terms(prior, factors, shape, pinned);
        return;
    }
    add_term(prior, LSE_TERM_JOINT, shape, one_sided ? held(0.5) : (lse_belief){-0.5, 1.1, 3});
    if (!pinned) {
        prior->rough = add_term(prior, LSE_TERM_JOINT, LSE_EXPONENTIAL, normal(-7, 4.5));
        prior->belief[LSE_HASTE] = normal(-0.5, 1);
    }
    add_term(prior, LSE_TERM_CONSTANT, shape, held(1));
    believe_of_effects(prior, factors, -1);
    if (varying(prior, 0, split) && varying(prior, split, prior->data.dimensions)) {
        add_term(prior, LSE_TERM_DESIGN, shape, one_sided ? held(0.5) : normal(-3, 2));
        add_term(prior, LSE_TERM_ENVIRONMENT, shape, normal(-3, 2));
        /* Grain averages out over a design's cells, and its own does not. */
        if (!assumed->counts && varying(prior, 0, split) + has_category(prior) > 1)
            add_term(prior, LSE_TERM_DESIGN_GRAIN, shape, normal(-6, 3));
    }
    /* Scatter that might be the parts' must count as theirs. Among categories, each combination
     * usually has something to itself; but a count shows too little of that to learn it. */
    if (!assumed->product_scatter || !isnan(assumed->options.noise))
        add_term(prior, LSE_TERM_GRAIN, shape,
                 assumed->counts       ? normal(-7.5, 3)
                 : has_category(prior) ? normal(-3.5, 2)
                                       : normal(-8.5, 4));
}

static void believe_of_lengths(lse_prior *prior, double factors, bool one_sided) {
    const lse_assumptions *assumed = &prior->assumed;
    const lse_model_options *options = &assumed->options;
    double cooldown =
        options->cooldown_on_fitted || options->likelihood_only ? 1 : assumed->cooldown;
    double typical = log((assumed->goal     ? 0.205
                          : assumed->counts ? 0.6
                                            : 0.35) *
                         sqrt(factors) * cooldown);
    double scale = options->likelihood_only
                       ? 30
                       : sqrt(lse_clamp(factors / 40, assumed->goal ? 0.15 : 0.35, 3));
    bool scarce = (double)prior->data.points.count < 10 * (factors + 1);
    for (size_t d = 0; d < prior->data.dimensions; d++) {
        lse_belief *length = &prior->belief[LSE_LENGTHS + d];
        *length = (lse_belief){typical, scale, assumed->goal ? 3 : 6};
        if (prior->data.category[d])
            *length = assumed->goal ? (lse_belief){fmax(typical, log(1.5 * cooldown)), scale, 3}
                                    : normal(typical + 0.3, 0.6);
        if (one_sided)
            *length = normal(length->centre - (scarce ? 0.9 : 0.3), 0);
        if (assumed->levels[d] == 1)
            length->scale = 0;
    }
}

/* Environments that have no order, such as machines or sites, often differ in how much the design
 * matters in them. */
static bool believe_of_swings(lse_prior *prior, lse_arena *arena) {
    const lse_data *data = &prior->data;
    size_t *first = LSE_TAKE(arena, size_t, data->dimensions + 1);
    for (size_t d = data->design_dimensions; first && d < data->dimensions; d++) {
        size_t levels = prior->assumed.levels[d],
               parts = data->category[d] && levels > 1 ? levels : 0;
        first[d + 1] = first[d] + (first[d] + parts <= LSE_MOST_SWINGS ? parts : 0);
        for (size_t k = first[d]; k < first[d + 1]; k++)
            prior->belief[prior->count++] = normal(0, 0.7);
    }
    prior->kernel.first = prior->count > prior->swings ? first : NULL;
    return first != NULL;
}

static bool place_anchors(lse_prior *prior, lse_arena *arena) {
    size_t count = prior->data.readings;
    double *sorted = LSE_TAKE(arena, double, count);
    if (!sorted)
        return false;
    for (size_t r = 0; r < count; r++)
        sorted[r] = prior->data.reading[r].value;
    lse_sort_numbers(sorted, count);
    prior->anchor[0] = count ? lse_clamp(sorted[count / 8], -2, -0.01) : -1;
    prior->anchor[1] = count ? lse_clamp(sorted[count - 1 - count / 8], 0.01, 2) : 1;
    return true;
}

bool lse_prior_init(lse_prior *prior, const lse_data *data, const lse_assumptions *assumed,
                    lse_arena *arena) {
    const lse_model_options *options = &assumed->options;
    size_t count = LSE_LENGTHS + data->dimensions;
    *prior =
        (lse_prior){.assumed = *assumed,
                    .data = *data,
                    .count = count,
                    .swings = count,
                    .belief = LSE_TAKE(arena, lse_belief, count + LSE_MOST_SWINGS),
                    .kernel = {data->dimensions, data->design_dimensions, data->category},
                    .rough = LSE_NONE,
                    .least_noise = 1e-9,
                    .least_width = assumed->goal ? 0.15 : fmax(BEND_STEPS * assumed->step, 0.002)};
    if (!prior->belief || !place_anchors(prior, arena))
        return false;
    lse_belief *belief = prior->belief;
    belief[LSE_NOISE] = belief[LSE_WIDTH] = belief[LSE_UNORDERED] = absent;
    if (!options->fit) {
        hold_everything(prior);
        return true;
    }
    bool stated = !isnan(options->noise) || assumed->counts, below = false, above = false;
    double step = 0;
    for (const lse_observation *r = data->reading; r < data->reading + data->readings; r++) {
        stated |= r->sd > 0;
        step = isfinite(r->high - r->low) ? fmax(step, r->high - r->low) : step;
        below |= assumed->counts ? r->low < 0 : r->value <= 0;
        above |= assumed->counts ? r->high > 0 : r->value >= 0;
    }
    /* Finer steps, such as those of a count, say little of the noise. */
    step = step > 0.4 ? step : 0;
    bool one_sided = !assumed->informed || (!assumed->goal && !(below && above));
    double factors = fmax((double)varying(prior, 0, data->dimensions), 1);
    believe_of_terms(prior, factors, one_sided && !assumed->goal);
    believe_of_lengths(prior, factors, one_sided && !assumed->goal);
    if (isnan(options->noise))
        belief[LSE_NOISE] = assumed->counts ? normal(-6, 3)
                            : step > 0      ? normal(log(step * step) - 1.5, 1.5)
                            : assumed->goal ? normal(-8, 3)
                                            : normal(-9, 4);
    /* Stated errors, a gauge's steps and the scatter of parts are even on the user's own scale,
     * which a warp would bend. And readings on one side cannot show how the scale goes on to the
     * limit. */
    if (options->winsorize && !assumed->counts) {
        belief[LSE_WIDTH] = held(0.5);
    } else if (!options->unwarped && !stated && step == 0 && !assumed->product_scatter &&
               !one_sided) {
        belief[LSE_KNEE] = normal(0, assumed->goal ? 1.5 : 1);
        belief[LSE_WIDTH] = assumed->goal ? normal(1, 1.7) : normal(1.5, 1.5);
    }
    /* A failed trial is never a slip, and a count cannot tell a cliff from a slope. */
    if (assumed->trusting || assumed->counts)
        return true;
    prior->slips = assumed->goal ? 0.2 : 1;
    prior->slips_among = 150;
    if (assumed->goal)
        return true;
    belief[LSE_DROP] = normal(0, 2);
    belief[LSE_DROP_SPREAD] = normal(-1.5, 1);
    return (one_sided || believe_of_swings(prior, arena)) &&
           lse_cliff_prior_init(&prior->cliff, data, assumed->levels, arena);
}
