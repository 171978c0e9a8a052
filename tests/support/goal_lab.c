#include "support/goal_lab.h"

lab *lab_open(const char *folder, const char *text) {
    lse_error error;
    lab *l = calloc(1, sizeof *l);
    assert_non_null(l);
    l->study = lse_study_parse(
        text, strlen(text), text_format("%s/study.yaml", folder ? folder : "."), NULL, 0, &error);
    assert_ok(l->study, error);
    return l;
}

void lab_close(lab *l) {
    lse_optimum_free(l->optimum);
    lse_plan_free(l->plan);
    lse_model_free(l->model);
    lse_study_free(l->study);
    lse_arena_free(&l->arena);
    free(l);
}

lse_row *lab_tell(lab *l, const double *setting, double value) {
    assert_true(l->count < LAB_ROWS);
    l->row[l->count] =
        (lse_row){.setting = lse_arena_copy(&l->arena, setting, l->study->factors, sizeof *setting),
                  .value = value,
                  .status = isnan(value) ? LSE_ROW_FAILED : LSE_ROW_OK};
    return &l->row[l->count++];
}

lse_row *lab_tell_all(lab *l, const double *setting, const double *values) {
    lse_row *row = lab_tell(l, setting, 0);
    lse_reading *readings = LSE_TAKE(&l->arena, lse_reading, l->study->responses);
    assert_non_null(readings);
    for (size_t r = 0; r < l->study->responses; r++)
        readings[r] = (lse_reading){.value = values[r], .trials = l->study->response[r].pass_fail};
    lse_row_set_readings(l->study, row, readings);
    return row;
}

const lse_model *lab_fit(lab *l) {
    lse_error error;
    lse_rows *rows = lse_rows_new(l->study, l->row, l->count, &error);
    assert_ok(rows, error);
    lse_model_free(l->model);
    l->model = lse_model_fit(l->study, rows, NULL, NULL, &error);
    lse_rows_free(rows);
    assert_ok(l->model, error);
    return l->model;
}

const lse_plan *lab_ask(lab *l, lse_request request) {
    lse_error error;
    lse_plan *plan = lse_suggest(lab_fit(l), NULL, &request, NULL, &error);
    assert_ok(plan, error);
    lse_plan_free(l->plan);
    return l->plan = plan;
}

const lse_optimum *lab_optimum(lab *l) {
    lse_error error;
    lse_optimum_free(l->optimum);
    l->optimum = lse_optimum_find(lab_fit(l), 4, NULL, &error);
    assert_ok(l->optimum, error);
    return l->optimum;
}

lse_prediction lab_predict(lab *l, const double *setting) {
    lse_error error;
    lse_prediction prediction;
    assert_ok(lse_model_predict(lab_fit(l), setting, 1, 4, &prediction, &error), error);
    return prediction;
}

void lab_run(lab *l, lab_response *response, size_t rounds, size_t count) {
    while (rounds-- > 0) {
        const lse_plan *plan = lab_ask(l, (lse_request){.count = count});
        for (size_t i = 0; i < plan->count; i++)
            lab_tell(l, plan->suggestion[i].setting, response(plan->suggestion[i].setting));
    }
}
