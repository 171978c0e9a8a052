#include "study/file/sections.h"

#include "base/words.h"

#include <float.h>
#include <math.h>

#define KNOB(name) #name, offsetof(lse_knobs, name)
#define LIMIT(name) #name, offsetof(lse_knobs, limit[0].name)
#define ABOVE_0 DBL_TRUE_MIN
#define BELOW_1 (1 - DBL_EPSILON / 2)

const lse_knob lse_knob_table[LSE_KNOBS] = {
    {KNOB(alpha), NAN, ABOVE_0, BELOW_1, "above 0 and below 1 (80% is 0.8)",
     "A design is reliable when it passes in more than this share of the conditions it will meet."},
    {KNOB(eps), NAN, 0, 2, "from 0 to 2",
     "How wrong the environment's weights may be: up to half this share may shift to the worst "
     "conditions."},
    {LIMIT(eta), 0, 0, INFINITY, "at least 0",
     "The shortfall you accept: a design may count as reliable though it misses the threshold by "
     "this much."},
    {KNOB(zeta), 1e-6, 0, BELOW_1, "at least 0 and below 1",
     "The error allowed in scoring the next run, in return for speed. It never changes a verdict."},
    {KNOB(beta), 4, ABOVE_0, INFINITY, "above 0",
     "Caution: a cell is sure only when it clears the threshold by the square root of this many "
     "deviations."},
    {KNOB(gamma), 1e-3, 0, INFINITY, "at least 0",
     "Curiosity: how much plain doubt counts in choosing a run when none would settle a design."},
    {LIMIT(h), NAN, -INFINITY, INFINITY, "", "The threshold that the response must clear to pass."},
    {LIMIT(h_upper), NAN, -INFINITY, INFINITY, "", "The limit that the response must stay below."},
};

double lse_knob_get(const lse_knobs *knobs, size_t knob) {
    return *(const double *)((const char *)knobs + lse_knob_table[knob].offset);
}

void lse_knob_put(lse_knobs *knobs, size_t knob, double value) {
    *(double *)((char *)knobs + lse_knob_table[knob].offset) = value;
}

size_t lse_knob_count(const lse_study *study) {
    return lse_study_has_goal(study) ? 0 : LSE_KNOBS - (study->response->aim != LSE_BETWEEN);
}

size_t lse_knob_find(const char *name, lse_error *error) {
    const char *names[LSE_KNOBS];
    for (size_t knob = 0; knob < LSE_KNOBS; knob++)
        if (lse_name_same(name, names[knob] = lse_knob_table[knob].name))
            return knob;
    char hint[LSE_MESSAGE_SIZE / 4];
    lse_error_set(error, LSE_BAD_INPUT, "there is no knob '%.60s'; %s", name,
                  lse_word_hint(name, names, LSE_KNOBS, hint, sizeof hint));
    return LSE_NONE;
}

bool lse_thresholds_check(const lse_response *response, const lse_limit *limit, lse_error *error) {
    if (limit->h >= limit->h_upper)
        return LSE_FAIL(error, LSE_BAD_INPUT, "the lower limit %g must be below the upper limit %g",
                        limit->h, limit->h_upper);
    const double limits[] = {limit->h, limit->h_upper};
    for (size_t i = 0; i < 2; i++) {
        if (response->log && limits[i] <= 0)
            return LSE_FAIL(error, LSE_BAD_INPUT,
                            "%s has log: true, so its limit must be above 0, not %g",
                            response->name, limits[i]);
        if (limits[i] < response->range[0] || limits[i] > response->range[1])
            return LSE_FAIL(
                error, LSE_BAD_INPUT,
                "the limit %g lies outside the range of %s, %g to %g; correct one of them",
                limits[i], response->name, response->range[0], response->range[1]);
    }
    return true;
}

bool lse_knob_set(const lse_study *study, lse_knobs *knobs, const char *name, double value,
                  lse_error *error) {
    size_t knob = lse_knob_find(name, error);
    if (knob == LSE_NONE)
        return false;
    const lse_knob *about = &lse_knob_table[knob];
    if (lse_study_has_goal(study) && (knob <= LSE_KNOB_EPS || knob >= LSE_KNOB_H))
        return LSE_FAIL(error, LSE_BAD_INPUT, "a study with a goal has no %s", about->name);
    if (knob == LSE_KNOB_H_UPPER && study->response->aim != LSE_BETWEEN)
        return LSE_FAIL(error, LSE_BAD_INPUT, "h_upper needs a response with between; use h");
    char text[LSE_NUMBER_SIZE];
    if (!isfinite(value) || value < about->least || value > about->most)
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s must be %s, not %s", about->name,
                        isfinite(value) ? about->rule : "a finite number",
                        lse_number_format(value, text));
    lse_knobs changed = *knobs;
    lse_knob_put(&changed, knob, value);
    if (!lse_thresholds_check(study->response, changed.limit, error))
        return false;
    *knobs = changed;
    return true;
}
