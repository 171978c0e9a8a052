#include "present/words.h"

#include <math.h>
#include <string.h>

const char *present_reading(const lse_study *study, const lse_row *row, size_t response,
                            char buffer[LSE_NUMBER_SIZE]) {
    lse_reading reading = lse_row_reading(row, response);
    if (!reading.failed)
        return lse_reading_text(reading, buffer);
    return row->status == LSE_ROW_FAILED         ? ""
           : study->response[response].pass_fail ? "no result"
                                                 : "failed";
}

const char *present_named_reading(const lse_study *study, const lse_row *row, size_t response,
                                  char buffer[PRESENT_LABEL_SIZE]) {
    const lse_response *r = &study->response[response];
    lse_reading reading = lse_row_reading(row, response);
    char text[LSE_NUMBER_SIZE];
    if (isnan(reading.value))
        snprintf(buffer, PRESENT_LABEL_SIZE, reading.failed ? "no reading of %s" : "%s to come",
                 r->name);
    else
        snprintf(buffer, PRESENT_LABEL_SIZE, "%s %s%s%s", r->name,
                 present_reading(study, row, response, text), present_gap(r->unit), r->unit);
    return buffer;
}

bool present_has_pass_fail(const lse_study *study) {
    for (size_t r = 0; r < study->responses; r++)
        if (study->response[r].pass_fail)
            return true;
    return false;
}

const char *present_status_name(const lse_study *study, lse_row_status status) {
    return status == LSE_ROW_FAILED && present_has_pass_fail(study) ? "without a result"
                                                                    : lse_row_status_name(status);
}

const char *present_readings(const lse_study *study, const lse_row *row,
                             char buffer[LSE_MESSAGE_SIZE]) {
    char one[PRESENT_LABEL_SIZE];
    buffer[0] = '\0';
    for (size_t r = 0; r < study->responses; r++)
        if (row->status == LSE_ROW_OK ||
            (row->status != LSE_ROW_FAILED && lse_reading_known(lse_row_reading(row, r))))
            present_append(buffer, LSE_MESSAGE_SIZE, "%s%s", *buffer ? ", " : "",
                           present_named_reading(study, row, r, one));
    if (row->status != LSE_ROW_OK)
        present_append(buffer, LSE_MESSAGE_SIZE, "%s%s", *buffer ? ", " : "",
                       present_status_name(study, row->status));
    return buffer;
}

const char *present_row(const lse_study *study, const lse_row *row, char buffer[LSE_MESSAGE_SIZE]) {
    char readings[LSE_MESSAGE_SIZE];
    lse_setting_describe(study, row->setting, 0, study->factors, buffer, LSE_MESSAGE_SIZE / 2);
    present_append(buffer, LSE_MESSAGE_SIZE, ": %s", present_readings(study, row, readings));
    if (*lse_labels_describe(study, row, readings, sizeof readings))
        present_append(buffer, LSE_MESSAGE_SIZE, ", %s", readings);
    return buffer;
}

const char *present_counts(const lse_study *study, const lse_rows *rows,
                           const lse_verdicts *verdicts, char buffer[LSE_MESSAGE_SIZE]) {
    const size_t count[] = {rows->measurements, rows->pending, rows->failed, rows->excluded};
    char *end = buffer;
    if (verdicts)
        end += sprintf(end, "%zu reliable   %zu unreliable   %zu undecided   ",
                       verdicts->counts.reliable, verdicts->counts.unreliable,
                       verdicts->counts.undecided);
    end += sprintf(end, "%zu measured", rows->measurements);
    for (lse_row_status status = LSE_ROW_PENDING; status <= LSE_ROW_EXCLUDED; status++)
        if (count[status])
            end += sprintf(end, ", %zu %s", count[status], present_status_name(study, status));
    return buffer;
}

const char *present_find_name(const lse_study *study) {
    static const char *const names[] = {
        [LSE_FIND_ALL] = "all", [LSE_FIND_ONE] = "one", [LSE_FIND_BEST] = "best"};
    return names[study->find];
}

bool present_lists_knob(const lse_knobs *knobs, const lse_knob *knob) {
    bool usual = knob->kind <= LSE_KNOB_ZETA && !strchr(knob->name, '.');
    return knob->kind < LSE_KNOB_H && (usual || lse_knob_get(knobs, knob) != knob->preset);
}

const lse_knob *present_advised_knob(const lse_study *study, const lse_advice *advice) {
    for (size_t i = 0; advice && !isnan(advice->eta) && i < lse_knob_count(study); i++)
        if (study->knob[i].kind == LSE_KNOB_ETA && study->knob[i].response == advice->response)
            return &study->knob[i];
    return NULL;
}

const char *present_knobs(const lse_study *study, const lse_knobs *knobs,
                          char buffer[LSE_MESSAGE_SIZE]) {
    buffer[0] = '\0';
    for (const lse_knob *knob = study->knob; knob < study->knob + lse_knob_count(study); knob++) {
        double value = lse_knob_get(knobs, knob);
        if (!present_lists_knob(knobs, knob))
            continue;
        present_append(buffer, LSE_MESSAGE_SIZE, "%s%s %.*g", *buffer ? "   " : "", knob->name,
                       knob->kind == LSE_KNOB_EPS ? 3 : 6, value);
        if (knob->kind == LSE_KNOB_EPS && study->eps_auto)
            present_append(buffer, LSE_MESSAGE_SIZE, " (auto)");
        if (knob->kind == LSE_KNOB_BETA)
            present_append(buffer, LSE_MESSAGE_SIZE, " (%.4g%% sure)",
                           floor(1e4 * present_sure_chance(knobs)) / 100);
    }
    if (study->find != LSE_FIND_ALL)
        present_append(buffer, LSE_MESSAGE_SIZE, "   find %s", present_find_name(study));
    return buffer;
}

const char *present_limits(const present_subject *of, char buffer[LSE_MESSAGE_SIZE]) {
    char one[PRESENT_LABEL_SIZE];
    size_t count = present_deciders(of->study), named = 0;
    buffer[0] = '\0';
    for (size_t r = 0; r < of->study->responses; r++)
        if (lse_decides(&of->study->response[r]))
            present_append(buffer, LSE_MESSAGE_SIZE, "%s%s", present_joint(named++, count),
                           lse_response_describe(of->study, of->knobs, r, one, sizeof one));
    return buffer;
}

const char *present_about(const lse_study *study, size_t response, const char *text,
                          char buffer[LSE_MESSAGE_SIZE]) {
    snprintf(buffer, LSE_MESSAGE_SIZE, "%s: ", study->response[response].name);
    present_append(buffer, LSE_MESSAGE_SIZE, "%s", text);
    return study->responses > 1 ? buffer : text;
}

size_t present_reading_count(const lse_rows *rows, size_t response) {
    size_t count = 0;
    for (const lse_row *row = rows->row; row < rows->row + rows->count; row++)
        count += row->status == LSE_ROW_OK && isfinite(lse_row_reading(row, response).value);
    return count;
}

size_t present_awaiting(const lse_rows *rows, size_t response) {
    size_t count = 0;
    for (size_t i = 0; i < rows->count; i++)
        count += lse_row_lacks(&rows->row[i], response);
    return count;
}

const char *present_awaited(const present_subject *of, char buffer[LSE_MESSAGE_SIZE]) {
    enum { MOST_NAMED = 6 };
    const lse_rows *rows = of->rows;
    size_t count = present_awaiting(rows, of->response), named = 0;
    bool runs = true;
    if (!count)
        return "";
    for (size_t i = 0; i < rows->count; i++)
        runs &= rows->row[i].run || !lse_row_lacks(&rows->row[i], of->response);
    snprintf(buffer, LSE_MESSAGE_SIZE, "Awaiting %s: %s%s", present_response_of(of)->name,
             runs ? "run" : "line", lse_plural(count));
    for (const lse_row *row = rows->row; named < count && named < MOST_NAMED; row++)
        if (lse_row_lacks(row, of->response))
            present_append(buffer, LSE_MESSAGE_SIZE, "%s %zu", named++ ? "," : "",
                           runs ? row->run : row->line);
    if (count > named)
        present_append(buffer, LSE_MESSAGE_SIZE, " and %zu more", count - named);
    present_append(buffer, LSE_MESSAGE_SIZE, ".");
    return buffer;
}

const char *present_goal_unit(const lse_study *study) {
    return study->goal.factor != LSE_NONE ? study->factor[study->goal.factor].unit
                                          : study->response[study->goal.response].unit;
}

const char *present_belief(const present_subject *of, char buffer[LSE_MESSAGE_SIZE]) {
    const lse_study *study = of->study;
    const lse_prediction *p = &of->optimum->prediction;
    const char *unit = present_goal_unit(study);
    char mean[LSE_NUMBER_SIZE], low[LSE_NUMBER_SIZE], high[LSE_NUMBER_SIZE];
    if (study->goal.factor != LSE_NONE)
        lse_setting_describe(study, of->optimum->setting, study->goal.factor, 1, buffer,
                             LSE_MESSAGE_SIZE);
    else
        snprintf(buffer, LSE_MESSAGE_SIZE, "%s %s%s%s expected, credibly from %s to %s",
                 lse_goal_name(study), present_estimate(p->mean, p->sd, mean), present_gap(unit),
                 unit, present_estimate(p->low, p->sd, low),
                 present_estimate(p->high, p->sd, high));
    if (present_deciders(study))
        present_append(buffer, LSE_MESSAGE_SIZE, "; its chance of meeting the limits is %s%.0f%%",
                       of->optimum->chance < 0.5 ? "only " : "",
                       fmin(floor(100 * of->optimum->chance + 1e-3), 99));
    return buffer;
}

const char *present_prospect(const present_subject *of, char buffer[LSE_MESSAGE_SIZE]) {
    const char *unit = present_goal_unit(of->study);
    if (of->optimum && of->optimum->spent) {
        snprintf(
            buffer, LSE_MESSAGE_SIZE,
            "More runs are unlikely to gain (about %.1g%s%s from the next), unless a better peak "
            "lies hidden.",
            of->optimum->gain, present_gap(unit), unit);
        return buffer;
    }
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
