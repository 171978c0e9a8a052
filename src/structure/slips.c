#include "structure/slips.h"

#include "model/model.h"

/* Beyond these a fit is slow, and one reading weighs little. */
enum { MOST_SAMPLES = 300, MOST_FACTORS = 20 };

/* In the response's standard deviations: the held-out miss that calls for the model's check, and
 * how far a suspect must be from its prediction. A lesser one hides nothing. */
static const double FAR_MISS = 1.5, GROSS_SLIP = 2;

static bool is_worth_a_fit(const lse_samples *s, const lse_holdout *holdout) {
    bool missed = false;
    for (size_t g = 0; g < holdout->groups; g++)
        missed |= holdout->flexible.of[g] > FAR_MISS * FAR_MISS;
    return missed && !lse_sampled(s)->pass_fail && s->count > LSE_LEAST_SAMPLES + LSE_MOST_SLIPS &&
           s->count <= MOST_SAMPLES && s->factors <= MOST_FACTORS;
}

bool lse_find_slips(lse_samples *s, const lse_holdout *holdout, lse_error *error) {
    if (!is_worth_a_fit(s, holdout))
        return true;
    lse_error cause = {0};
    lse_fitting fitting = {s->study->model, .cooldown = 1, .alone = true, .response = s->response};
    lse_model *model = lse_model_new(s->study, s->rows, NULL, &fitting,
                                     (lse_job){s->progress, "looking for slips", 0, 1, &cause});
    lse_check *check = model ? lse_model_check(model, &cause) : NULL;
    for (size_t i = 0; check && i < check->count && s->slips < LSE_MOST_SLIPS; i++) {
        const lse_residual *at = &check->residual[i];
        double value = lse_row_reading(&s->rows->row[at->row], s->response).value;
        if (at->suspect && fabs(lse_analysed_value(s, value) -
                                lse_analysed_value(s, at->expected)) > GROSS_SLIP * s->unit)
            s->slip[s->slips++] = at->row;
    }
    lse_check_free(check);
    lse_model_free(model);
    /* A log that the model refuses is analysed as it is. */
    return cause.code == LSE_OK || cause.code == LSE_BAD_INPUT ||
           LSE_FAIL(error, cause.code, "%s", cause.message);
}
