#include "present/subject.h"

#include <math.h>
#include <stdlib.h>

present_subject present_subject_of(const lse_study *study, const lse_rows *rows,
                                   const lse_knobs *knobs, lse_arena *scratch) {
    present_subject of = {study, rows, knobs, .scratch = scratch};
    present_axis response = present_response_axis(&of);
    present_axis_settle(&response);
    of.resolution = (response.high - response.low) / 100;
    size_t best = lse_study_has_goal(study) ? lse_best_row(study, of.rows) : LSE_NONE;
    of.best = best == LSE_NONE ? NULL : &rows->row[best];
    return of;
}

bool present_assess(present_subject *of, const lse_model *model, const lse_progress *progress,
                    lse_error *error) {
    of->model = model;
    if (!(of->check = lse_model_check(model, error)))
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
    lse_outlook *outlooks = calloc(of->study->designs, sizeof *outlooks);
    return ((of->outlooks = outlooks) || LSE_NO_MEMORY(error)) &&
           (of->verdicts = lse_judge(model, of->knobs, error)) &&
           lse_outlooks(model, of->verdicts, outlooks, progress, error);
}

void present_release(present_subject *of) {
    lse_check_free((lse_check *)of->check);
    lse_optimum_free((lse_optimum *)of->optimum);
    lse_verdicts_free((lse_verdicts *)of->verdicts);
    free((lse_outlook *)of->outlooks);
    lse_arena_free(of->scratch);
}

size_t present_last_run(const lse_rows *rows) {
    size_t last = 0;
    for (const lse_row *row = rows->row; row < rows->row + rows->count; row++)
        last = row->run > last ? row->run : last;
    return last;
}

present_axis present_empty_response(const present_subject *of) {
    const lse_response *response = of->study->response;
    return (present_axis){response->name, response->unit, INFINITY, -INFINITY,
                          .log = response->log};
}

present_axis present_response_axis(const present_subject *of) {
    present_axis axis = present_empty_response(of);
    for (size_t i = 0; i < of->rows->count; i++)
        if (of->rows->row[i].status == LSE_ROW_OK)
            present_include(&axis, of->rows->row[i].value);
    present_include_all(&axis, (double[]){of->knobs->limit->h, of->knobs->limit->h_upper}, 2);
    return axis;
}

const char *present_response(const present_subject *of, double value, int more,
                             char buffer[LSE_NUMBER_SIZE]) {
    double step = of->study->response->log ? fabs(value) / 100 : of->resolution;
    return present_number(value, step / pow(10, more), buffer);
}
