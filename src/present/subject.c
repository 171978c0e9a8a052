#include "present/subject.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const lse_prediction present_no_prediction = {NAN, NAN, NAN, NAN, NAN};

static double resolution_of(const present_subject *of) {
    present_axis values = present_response_axis(of);
    present_axis_settle(&values);
    return (values.high - values.low) / 100;
}

present_subject present_subject_of(const lse_study *study, const lse_rows *rows,
                                   const lse_knobs *knobs, lse_arena *scratch) {
    present_subject of = {study, rows, knobs, study->lead, .scratch = scratch};
    of.resolution = resolution_of(&of);
    size_t best = lse_study_has_goal(study) ? lse_best_row(study, of.rows) : LSE_NONE;
    of.best = best == LSE_NONE ? NULL : &rows->row[best];
    return of;
}

present_subject present_focus(const present_subject *of, size_t response) {
    present_subject copy = *of;
    if (response == of->response)
        return copy;
    copy.response = response;
    copy.resolution = resolution_of(&copy);
    copy.model = of->model ? lse_model_of(of->model, response) : NULL;
    copy.check = of->checks[response];
    return copy;
}

bool present_check_all(present_subject *of, const lse_model *model, lse_error *error) {
    of->model = lse_model_of(model, of->response);
    for (size_t r = 0; r < of->study->responses; r++)
        if (!(of->checks[r] = lse_model_check(lse_model_of(model, r), error)))
            return false;
    of->check = of->checks[of->response];
    return true;
}

bool present_assess(present_subject *of, const lse_model *model, const lse_progress *progress,
                    lse_error *error) {
    if (!present_check_all(of, model, error))
        return false;
    if (lse_study_has_goal(of->study)) {
        lse_optimum *optimum = lse_optimum_find(model, of->knobs->beta, progress, error);
        bool found = optimum != NULL;
        if (found && optimum->setting)
            of->optimum = optimum;
        else
            lse_optimum_free(optimum);
        return found;
    }
    return (of->verdicts = lse_judge(model, of->knobs, error)) && present_rank(of, progress, error);
}

bool present_rank(present_subject *of, const lse_progress *progress, lse_error *error) {
    lse_outlook *outlooks = lse_allocate(of->study->designs, sizeof *outlooks, error);
    return (of->outlooks = outlooks) &&
           lse_outlooks(of->model, of->verdicts, outlooks, progress, error);
}

bool present_conclude(present_subject *of, const lse_progress *progress, lse_error *error) {
    return !of->verdicts ||
           (of->answer = lse_answer_of(of->model, of->verdicts, of->outlooks, progress, error));
}

void present_release(present_subject *of) {
    for (size_t r = 0; r < LSE_MAX_RESPONSES; r++)
        lse_check_free((lse_check *)of->checks[r]);
    lse_answer_free((lse_answer *)of->answer);
    lse_optimum_free((lse_optimum *)of->optimum);
    lse_verdicts_free((lse_verdicts *)of->verdicts);
    free((lse_outlook *)of->outlooks);
    lse_arena_free(of->scratch);
}

size_t present_designs(const present_subject *of) {
    return of->own_design ? of->own_designs : of->study->designs;
}

void present_design_setting(const present_subject *of, size_t design, double *setting) {
    size_t factors = of->study->design_factors;
    lse_cell_setting(of->study, of->own_design ? 0 : design * of->study->environments, setting);
    if (of->own_design)
        memcpy(setting, of->own_design + design * factors, factors * sizeof *setting);
}

size_t present_last_run(const lse_rows *rows) {
    size_t last = 0;
    for (const lse_row *row = rows->row; row < rows->row + rows->count; row++)
        last = row->run > last ? row->run : last;
    return last;
}

size_t present_deciders(const lse_study *study) {
    size_t count = 0;
    for (size_t r = 0; r < study->responses; r++)
        count += lse_decides(&study->response[r]);
    return count;
}

bool present_single_parts(const lse_study *study) {
    for (const lse_response *r = study->response; r < study->response + study->responses; r++)
        if (r->aim == LSE_PASS || (lse_decides(r) && r->product_scatter))
            return true;
    return false;
}

bool present_has_eta(const present_subject *of) {
    for (size_t r = 0; r < of->study->responses; r++)
        if (lse_has_limit(&of->study->response[r]) && of->knobs->limit[r].eta > 0)
            return true;
    return false;
}

lse_limit present_limit(const present_subject *of) {
    return present_response_of(of)->aim == LSE_PASS ? (lse_limit){of->knobs->alpha, NAN, 0}
                                                    : of->knobs->limit[of->response];
}

double present_value(const present_subject *of, const lse_row *row) {
    return row->status == LSE_ROW_OK ? lse_row_reading(row, of->response).value : NAN;
}

lse_prediction present_believed(const present_subject *of, size_t response) {
    if (response == of->study->goal.response)
        return of->optimum->prediction;
    const lse_model *model = lse_model_of(of->model, response);
    lse_prediction at;
    return lse_model_informed(model) &&
                   lse_model_predict(model, of->optimum->setting, 1, of->knobs->beta, &at, NULL)
               ? at
               : present_no_prediction;
}

present_axis present_empty_response(const present_subject *of) {
    const lse_response *response = present_response_of(of);
    return (present_axis){response->name, response->pass_fail ? "chance" : response->unit, INFINITY,
                          -INFINITY, .log = response->log};
}

present_axis present_response_axis(const present_subject *of) {
    present_axis axis = present_empty_response(of);
    lse_limit limit = present_limit(of);
    for (size_t i = 0; i < of->rows->count; i++)
        present_include(&axis, present_value(of, &of->rows->row[i]));
    present_include_all(&axis, (double[]){limit.h, limit.h_upper}, 2);
    if (present_response_of(of)->pass_fail)
        present_include_all(&axis, (double[]){0, 1}, 2);
    return axis;
}

const char *present_response(const present_subject *of, double value, int more,
                             char buffer[LSE_NUMBER_SIZE]) {
    const lse_response *response = present_response_of(of);
    double step = response->log ? fabs(value) / 100 : of->resolution;
    /* A chance is never shown as a certainty. */
    if (response->pass_fail && value > 0.99) {
        step /= 10;
        value = fmin(value, 0.999);
    }
    return present_number(value, step / pow(10, more), buffer);
}
