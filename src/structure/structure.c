#include "structure/analysis.h"

#include "numeric/linalg.h"
#include "structure/slips.h"

#include <string.h>

static bool describe(lse_analysis *a) {
    lse_structure *r = a->result;
    r->compared = !a->options.one_method;
    r->model_gradients = a->holdout.loss[LSE_GRADIENT][0].of && !a->samples.gradient;
    r->readings = a->samples.readings;
    r->response = a->samples.response;
    r->noise_source = a->noise.source;
    r->noise = a->noise.source ? a->samples.unit * sqrt(a->noise.variance) : NAN;
    if (!lse_express_in_factors(a))
        return false;
    if (r->monotone)
        lse_find_corners(a);
    lse_write_words(a);
    lse_write_notes(a);
    return !a->arena->failed;
}

static bool fit(lse_analysis *a, lse_error *error) {
    lse_wanted wanted;
    return lse_gather_samples(&a->samples, &a->scratch, error) &&
           lse_gather_gradients(&a->samples, &a->scratch, error) &&
           lse_assess_estimability(&a->samples, &a->estimability, &a->scratch, error) &&
           lse_choose_methods(a, &wanted, error) &&
           (lse_estimate_noise(&a->samples, &a->noise) || LSE_NO_MEMORY(error)) &&
           lse_find_directions(a, &wanted, error);
}

/* Fits the rest of the readings, unless they are all alike without the slips. */
static bool fit_without_slips(lse_analysis *a, const lse_analysis *unfitted, lse_error *error) {
    lse_samples rest = unfitted->samples;
    rest.slips = a->samples.slips;
    memcpy(rest.slip, a->samples.slip, sizeof rest.slip);
    lse_samples trial = rest;
    a->samples.slips = 0;
    if (!rest.slips || !lse_gather_samples(&trial, &a->scratch, NULL))
        return true;
    lse_arena_free(&a->scratch);
    *a = *unfitted;
    *a->result = (lse_structure){0};
    a->samples = rest;
    return fit(a, error);
}

static bool analyse(lse_analysis *a, lse_error *error) {
    const lse_analysis unfitted = *a;
    return fit(a, error) && lse_find_slips(&a->samples, &a->holdout, error) &&
           fit_without_slips(a, &unfitted, error) && (describe(a) || LSE_NO_MEMORY(error));
}

lse_structure *lse_structure_find(const lse_study *study, const lse_rows *rows,
                                  const lse_structure_options *options,
                                  const lse_progress *progress, lse_error *error) {
    if (options && (options->directions > 2 || options->method >= LSE_METHODS))
        return LSE_NULL(
            LSE_FAIL(error, LSE_BAD_INPUT, "ask for a known method, and one direction or two"));
    lse_structure_owner found = {0};
    size_t response =
        options && options->response ? (size_t)(options->response - study->response) : study->lead;
    lse_analysis a = {.options = options ? *options : (lse_structure_options){0},
                      .result = &found.result,
                      .arena = &(lse_arena){0},
                      .samples = {study, rows, response, .progress = progress}};
    bool ok = lse_linalg_prepare(error) && analyse(&a, error);
    lse_arena_free(&a.scratch);
    lse_structure_owner *owner = lse_result_new(&found, sizeof found, ok, a.arena, error);
    if (owner)
        owner->study = lse_study_retain(study);
    return (lse_structure *)owner;
}

void lse_structure_free(lse_structure *structure) {
    if (structure)
        lse_study_free(((lse_structure_owner *)structure)->study);
    lse_result_free(structure);
}
