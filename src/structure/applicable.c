/* The methods' names, and which of them apply to a log. */
#include "structure/analysis.h"

#include "levelset/plan.h"
#include "numeric/vector.h"

#include <strings.h>

/* A comparison should be quick. Past this it leaves a method to be asked for by name. */
enum { MOST_QUADRATIC_INPUTS = 250 };
enum { LEAST_GROUPS = 6 };

const char *lse_method_name(lse_method method) {
    static const char *const names[LSE_METHODS] = {
        [LSE_GRADIENT] = "gradient", [LSE_OLS] = "ols",   [LSE_SIR] = "sir",
        [LSE_PHD] = "phd",           [LSE_SAVE] = "save", [LSE_RIDGE] = "ridge"};
    return names[method];
}

bool lse_method_parse(const char *name, lse_method *method, lse_error *error) {
    for (*method = 0; *method < LSE_METHODS; ++*method)
        if (strcasecmp(name, lse_method_name(*method)) == 0)
            return true;
    return LSE_FAIL(error, LSE_BAD_INPUT,
                    "there is no method \"%s\": choose ols, sir, save, phd, gradient or ridge",
                    name);
}

static bool is_varied_category(const lse_analysis *a, size_t factor) {
    const size_t *first = a->samples.first_column;
    return a->samples.study->factor[factor].kind == LSE_CATEGORY &&
           first[factor + 1] > first[factor];
}

static const char *gradient_obstacle(const lse_analysis *a) {
    const lse_samples *s = &a->samples;
    const char *categories = lse_name_factors(a, is_varied_category);
    if (categories)
        return lse_phrase(a->arena, "a category has no gradient: %s", categories);
    if (s->gradient)
        return NULL;
    if (lse_sampled(s)->pass_fail)
        return "passes and fails have no gradient";
    if (s->count > LSE_MAX_SETTINGS)
        return "no logged gradients, and a model takes at most 5,000 settings";
    if (!a->options.one_method && !lse_quick_to_model(s))
        return "none logged; ask for it by name to take the model's";
    return NULL;
}

static const char *obstacle(const lse_analysis *a, lse_method method, size_t directions) {
    const lse_samples *s = &a->samples;
    size_t inputs = a->estimability.inputs;
    bool modelled = method == LSE_GRADIENT && !s->gradient;
    const char *reason = method == LSE_GRADIENT ? gradient_obstacle(a) : NULL;
    if (reason)
        return reason;
    if (directions == 2 && method == LSE_OLS)
        return "it gives only one direction";
    if (directions == 2 && inputs < 2)
        return "only one factor varies by itself, so there is no second direction";
    size_t needed = lse_samples_needed(modelled ? LSE_SIR : method, directions, inputs);
    if (s->count < needed)
        return lse_phrase(a->arena, "too few rows: it needs %zu distinct settings", needed);
    if (method >= LSE_PHD && inputs > MOST_QUADRATIC_INPUTS && !a->options.one_method)
        return "slow with over 250 factors; ask for it by name";
    return NULL;
}

static bool refuse(const lse_analysis *a, lse_error *error) {
    size_t count = a->samples.count, inputs = a->estimability.inputs;
    size_t directions = a->options.directions == 2 ? 2 : 1;
    size_t needed = lse_samples_needed(directions == 2 ? LSE_RIDGE : LSE_OLS, directions, inputs);
    size_t advised = lse_most(10 * inputs, 2 * needed);
    lse_method method = a->options.one_method ? a->options.method : LSE_RIDGE;
    if (a->options.one_method || count >= needed)
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s does not apply to these %zu settings: %s",
                        lse_method_name(method), count, obstacle(a, method, directions));
    return LSE_FAIL(
        error, LSE_BAD_INPUT,
        "too few rows: the log has readings at %zu distinct settings, and these "
        "factors need at least %zu, or better %zu. `levelset ask STUDY -n %zu` plans them",
        count, needed, advised, lse_least(advised - count, LSE_MAX_BATCH));
}

bool lse_choose_methods(const lse_analysis *a, lse_wanted *wanted, lse_error *error) {
    if (a->estimability.inputs == 0)
        return LSE_FAIL(
            error, LSE_BAD_INPUT,
            "every factor is constant in the log, or nearly: vary them over their ranges");
    size_t least = a->options.directions == 2 ? 2 : 1;
    bool any = false;
    for (lse_method m = 0; m < LSE_METHODS; m++) {
        bool asked = !a->options.one_method || a->options.method == m;
        const char *skipped = asked ? obstacle(a, m, 1) : "not asked for";
        const char *no_second = skipped ? skipped : obstacle(a, m, 2);
        wanted->of[m] = skipped ? 0 : no_second ? 1 : 2;
        any |= wanted->of[m] >= least;
        a->result->comparison[m].skipped = skipped;
    }
    if (!any)
        return refuse(a, error);
    if (a->estimability.groups.count < LEAST_GROUPS)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "too few rows apart: the settings crowd into %zu places. Spread more runs "
                        "over the factors' ranges",
                        a->estimability.groups.count);
    return true;
}
