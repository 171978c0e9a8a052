#include "study/file/sections.h"

#include "base/words.h"
#include "numeric/normal.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define KNOB(name, kind) #name, LSE_KNOB_##kind, LSE_NONE, offsetof(lse_knobs, name)
#define LIMIT(name, kind) #name, LSE_KNOB_##kind, 0, offsetof(lse_knobs, limit[0].name)
#define ABOVE_0 DBL_TRUE_MIN
#define BELOW_1 (1 - DBL_EPSILON / 2)

const lse_knob lse_knob_kinds[LSE_KNOB_KINDS] = {
    {KNOB(alpha, ALPHA), NAN, ABOVE_0, BELOW_1, "above 0 and below 1 (80% is 0.8)",
     "A design is reliable when it passes in more than this share of the conditions it will meet."},
    {KNOB(eps, EPS), NAN, 0, 2, "from 0 to 2",
     "How wrong the environment's weights may be: up to half this share may shift to the worst "
     "conditions."},
    {LIMIT(eta, ETA), 0, 0, INFINITY, "at least 0",
     "The shortfall you accept: a design may count as reliable though it misses the threshold by "
     "this much."},
    {KNOB(zeta, ZETA), 1e-6, 0, BELOW_1, "at least 0 and below 1",
     "The error allowed in scoring the next run, in return for speed. It never changes a verdict."},
    {KNOB(beta, BETA), 4, ABOVE_0, INFINITY, "above 0",
     "Caution: a cell is sure only when it clears the threshold by the square root of this many "
     "deviations."},
    {KNOB(gamma, GAMMA), 1e-3, 0, INFINITY, "at least 0",
     "Curiosity: how much plain doubt counts in choosing a run when none would settle a design."},
    {LIMIT(h, H), NAN, -INFINITY, INFINITY, "",
     "The threshold that the response must clear to pass."},
    {LIMIT(h_upper, H_UPPER), NAN, -INFINITY, INFINITY, "",
     "The limit that the response must stay below."},
};

double lse_knob_get(const lse_knobs *knobs, const lse_knob *knob) {
    return *(const double *)((const char *)knobs + knob->offset);
}

void lse_knob_put(lse_knobs *knobs, const lse_knob *knob, double value) {
    *(double *)((char *)knobs + knob->offset) = value;
}

size_t lse_knob_count(const lse_study *study) {
    return lse_study_has_goal(study) ? 0 : lse_whole(study)->knobs;
}

size_t lse_limited_responses(const lse_study *study, size_t *first) {
    size_t count = 0;
    for (size_t r = study->responses; r-- > 0;)
        if (lse_has_limit(&study->response[r])) {
            *first = r;
            count++;
        }
    return count;
}

const char *lse_limit_key(lse_aim aim) {
    return aim == LSE_ABOVE ? "above" : aim == LSE_BELOW ? "below" : "between";
}

static bool has_knob(const lse_study *study, lse_knob_kind kind, size_t response) {
    if (lse_knob_kinds[kind].response == LSE_NONE)
        return kind > LSE_KNOB_EPS || !lse_study_has_goal(study);
    return response != LSE_NONE && lse_has_limit(&study->response[response]) &&
           (kind != LSE_KNOB_H_UPPER || study->response[response].aim == LSE_BETWEEN);
}

/* What follows the response's name and a dot. */
static const char *own_name(const lse_study *study, const lse_knob *knob) {
    lse_aim aim = study->response[knob->response].aim;
    return knob->kind == LSE_KNOB_H && aim != LSE_BETWEEN ? lse_limit_key(aim)
                                                          : lse_knob_kinds[knob->kind].name;
}

static lse_knob *add_knob(lse_whole_study *whole, lse_knob_kind kind, size_t response) {
    if (!has_knob(&whole->study, kind, response))
        return NULL;
    lse_knob *knob = (lse_knob *)&whole->study.knob[whole->knobs++];
    *knob = lse_knob_kinds[kind];
    if (knob->response != LSE_NONE) {
        knob->response = response;
        knob->offset += response * sizeof(lse_limit);
    }
    return knob;
}

bool lse_load_knob_list(lse_loader *load) {
    static const lse_knob_kind own[] = {LSE_KNOB_H, LSE_KNOB_H_UPPER, LSE_KNOB_ETA};
    enum { OWN = sizeof own / sizeof *own };
    lse_study *study = load->study;
    size_t first = LSE_NONE, limited = lse_limited_responses(study, &first);
    if (!(study->knob = LSE_TAKE(&load->whole->arena, lse_knob, LSE_KNOB_KINDS + OWN * limited)))
        return LSE_NO_MEMORY(load->error);
    for (lse_knob_kind kind = 0; kind < LSE_KNOB_KINDS; kind++)
        add_knob(load->whole, kind, limited == 1 ? first : LSE_NONE);
    for (size_t i = 0; limited > 1 && i < OWN * study->responses; i++) {
        lse_knob *knob = add_knob(load->whole, own[i % OWN], i / OWN);
        char name[LSE_MESSAGE_SIZE];
        if (!knob)
            continue;
        snprintf(name, sizeof name, "%s.%s", study->response[i / OWN].name, own_name(study, knob));
        knob->name = lse_load_keep(load, name);
    }
    return true;
}

static bool is_long_name(const lse_study *study, const lse_knob *knob, const char *name) {
    const char *rest = name && knob->response != LSE_NONE
                           ? lse_name_skip(name, study->response[knob->response].name)
                           : NULL;
    return rest && *rest == '.' &&
           (lse_name_same(rest + 1, own_name(study, knob)) ||
            lse_name_same(rest + 1, lse_knob_kinds[knob->kind].name));
}

/* Why the study has no knob that goes by the bare name of this kind. */
static void explain_absence(const lse_study *study, const lse_knob *kind, lse_error *error) {
    size_t first = LSE_NONE, limited = lse_limited_responses(study, &first);
    if (kind->response == LSE_NONE)
        lse_error_set(error, LSE_BAD_INPUT, "a study with a goal has no %s", kind->name);
    else if (limited == 0)
        lse_error_set(error, LSE_BAD_INPUT, "%s needs a response with above, below or between",
                      kind->name);
    else if (limited == 1)
        lse_error_set(error, LSE_BAD_INPUT, "h_upper needs a response with between; use h");
    else
        lse_error_set(error, LSE_BAD_INPUT,
                      "several responses have limits, so say whose %s, as in %s.%s", kind->name,
                      study->response[first].name,
                      own_name(study, &(lse_knob){.kind = kind->kind == LSE_KNOB_ETA ? kind->kind
                                                                                     : LSE_KNOB_H,
                                                  .response = first}));
}

size_t lse_knob_find(const lse_study *study, const char *name, lse_error *error) {
    const char *names[LSE_KNOB_KINDS + 3 * LSE_MAX_RESPONSES];
    size_t count = lse_whole(study)->knobs;
    for (size_t i = 0; i < count; i++) {
        const lse_knob *knob = &study->knob[i];
        if (lse_name_same(name, names[i] = knob->name) || is_long_name(study, knob, name) ||
            is_long_name(study, knob, lse_name_skip(name, "response.")))
            return i;
    }
    char hint[LSE_MESSAGE_SIZE / 2];
    lse_error_set(error, LSE_BAD_INPUT, "there is no knob '%.60s'; %s", name,
                  lse_word_hint(name, names, count, hint, sizeof hint));
    for (lse_knob_kind kind = 0; kind < LSE_KNOB_KINDS; kind++)
        if (lse_name_same(name, lse_knob_kinds[kind].name))
            explain_absence(study, &lse_knob_kinds[kind], error);
    return LSE_NONE;
}

bool lse_knob_parse(const lse_study *study, const lse_knob *knob, const char *text, double *value,
                    lse_error *error) {
    bool share = knob->response == LSE_NONE ? knob->kind <= LSE_KNOB_EPS
                                            : study->response[knob->response].pass_fail;
    bool confidence = knob->kind == LSE_KNOB_BETA && strchr(text, '%');
    if (!(share || confidence ? lse_share_parse : lse_number_parse)(text, value, error)) {
        lse_error_prefix(error, "%s: ", knob->name);
        return false;
    }
    if (confidence && !(*value > 0.5 && *value < 1))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "beta as a confidence must be above 50%% and below 100%%, not %.40s", text);
    if (confidence)
        *value = lse_rounded(pow(lse_normal_quantile(*value), 2), 4);
    return true;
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
        if (response->pass_fail && (limits[i] <= 0 || limits[i] >= 1))
            return LSE_FAIL(error, LSE_BAD_INPUT,
                            "the limit of %s is a chance of passing, so it must be above 0 and "
                            "below 1 (95%% is 0.95), not %g",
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
    size_t place = lse_knob_find(study, name, error);
    if (place == LSE_NONE)
        return false;
    const lse_knob *about = &study->knob[place];
    char text[LSE_NUMBER_SIZE];
    if (!isfinite(value) || value < about->least || value > about->most)
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s must be %s, not %s", about->name,
                        isfinite(value) ? about->rule : "a finite number",
                        lse_number_format(value, text));
    lse_knobs changed = *knobs;
    lse_knob_put(&changed, about, value);
    if (about->response != LSE_NONE &&
        !lse_thresholds_check(&study->response[about->response], &changed.limit[about->response],
                              error))
        return false;
    *knobs = changed;
    return true;
}
