#include "present/words.h"

#include <math.h>

const char *present_row(const lse_study *study, const lse_row *row, char buffer[LSE_MESSAGE_SIZE]) {
    char setting[LSE_MESSAGE_SIZE / 2], reading[LSE_NUMBER_SIZE];
    const lse_response *response = study->response;
    const char *status = lse_row_status_name(row->status);
    lse_setting_describe(study, row->setting, 0, study->factors, setting, sizeof setting);
    if (isnan(row->value))
        snprintf(buffer, LSE_MESSAGE_SIZE, "%s: %s", setting, status);
    else
        snprintf(buffer, LSE_MESSAGE_SIZE, "%s: %s %s%s%s%s%s", setting, response->name,
                 lse_reading_format(row, reading), present_gap(response->unit), response->unit,
                 row->status == LSE_ROW_OK ? "" : ", ", status);
    return buffer;
}

const char *present_counts(const lse_rows *rows, const lse_verdicts *verdicts,
                           char buffer[LSE_MESSAGE_SIZE]) {
    const size_t count[] = {rows->measurements, rows->pending, rows->failed, rows->excluded};
    char *end = buffer;
    if (verdicts)
        end += sprintf(end, "H %zu   L %zu   U %zu   ", verdicts->counts.reliable,
                       verdicts->counts.unreliable, verdicts->counts.undecided);
    end += sprintf(end, "%zu measured", rows->measurements);
    for (lse_row_status status = LSE_ROW_PENDING; status <= LSE_ROW_EXCLUDED; status++)
        if (count[status])
            end += sprintf(end, ", %zu %s", count[status], lse_row_status_name(status));
    return buffer;
}

const char *present_belief(const present_subject *of, char buffer[LSE_MESSAGE_SIZE]) {
    const lse_response *response = of->study->response;
    const lse_prediction *p = &of->optimum->prediction;
    char mean[LSE_NUMBER_SIZE], low[LSE_NUMBER_SIZE], high[LSE_NUMBER_SIZE];
    snprintf(buffer, LSE_MESSAGE_SIZE, "%s %s%s%s expected, credibly from %s to %s", response->name,
             present_estimate(p->mean, p->sd, mean), present_gap(response->unit), response->unit,
             present_estimate(p->low, p->sd, low), present_estimate(p->high, p->sd, high));
    return buffer;
}

const char *present_startup(const present_subject *of, char buffer[LSE_MESSAGE_SIZE]) {
    size_t startup = lse_goal_startup(of->study), left = startup - of->rows->measurements;
    snprintf(buffer, LSE_MESSAGE_SIZE,
             "The model chooses after %zu more reading%s; until then they fill the space.", left,
             lse_plural(left));
    return of->rows->measurements < startup ? buffer : "";
}

const char *present_steadiness(const lse_structure *structure, char buffer[LSE_MESSAGE_SIZE]) {
    const lse_interval *distance = &structure->distance;
    snprintf(buffer, LSE_MESSAGE_SIZE,
             "Subspace distance %.3f (%.3f to %.3f) under resampling, where 1 is lost. %s%s",
             distance->value, distance->low, distance->high, structure->method_text,
             structure->comparison[LSE_GRADIENT].skipped ? ""
             : structure->model_gradients                ? " Gradients are the model's."
                                                         : " Gradients are as logged.");
    return buffer;
}

const char *present_acquisition_name(const lse_study *study) {
    return study->acquisition == LSE_UCB ? "confidence bound" : "expected gain";
}
