/* The calls that serve any study, by the method that the study asks for. */
#include "optimize/goal.h"
#include "reliability/planner.h"
#include "run/stays/stays.h"

#include "numeric/vector.h"

lse_model *lse_model_fit(const lse_study *study, const lse_rows *rows, const lse_knobs *knobs,
                         const lse_progress *progress, lse_error *error) {
    lse_job job = {progress, "learning the model", 0, 1, error};
    if (lse_study_has_goal(study))
        return lse_goal_fit(study, rows, job);
    lse_model *model = lse_model_new(study, rows, knobs,
                                     &(lse_fitting){.options = study->model, .cooldown = 1}, job);
    if (!model || lse_prepare_verdicts(model, knobs ? knobs : &study->knobs, job))
        return model;
    lse_model_free(model);
    return NULL;
}

lse_plan *lse_suggest(const lse_model *model, const lse_knobs *knobs, const lse_request *request,
                      const lse_progress *progress, lse_error *error) {
    const lse_study *study = model->study;
    lse_request asked = request ? *request : (lse_request){0};
    asked.count = lse_most(asked.count, 1);
    if (asked.count > LSE_MAX_BATCH)
        return LSE_NULL(LSE_FAIL(error, LSE_BAD_INPUT, "a batch holds at most 5,000 settings"));
    model = lse_model_of(model, study->lead);
    /* With slow factors the method is asked many times. */
    lse_verdicts *judged = NULL;
    if (!model->goal && !asked.verdicts &&
        !(asked.verdicts = judged = lse_judge(model, knobs, error)))
        return NULL;
    lse_adviser adviser = {model, knobs ? knobs : &study->knobs, progress, error};
    lse_arena arena = {0};
    lse_plan plan = {0};
    bool filled = lse_plan_stays(&adviser, &asked, &plan, &arena);
    lse_verdicts_free(judged);
    return lse_result_new(&plan, sizeof plan, filled, &arena, error);
}

void lse_plan_free(lse_plan *plan) {
    lse_result_free(plan);
}

bool lse_counts_after(const lse_study *study, const lse_rows *rows, const lse_knobs *knobs,
                      size_t measurements, lse_counts *counts, const lse_progress *progress,
                      lse_error *error) {
    size_t count = 0;
    for (size_t seen = 0; count < rows->count; count++) {
        seen += rows->row[count].status == LSE_ROW_OK;
        if (seen > measurements)
            break;
    }
    lse_rows *early = lse_rows_new(study, rows->row, count, error);
    lse_model *model = early ? lse_model_fit(study, early, knobs, progress, error) : NULL;
    lse_verdicts *verdicts = model ? lse_judge(model, knobs, error) : NULL;
    bool judged = verdicts != NULL;
    if (judged)
        *counts = verdicts->counts;
    lse_verdicts_free(verdicts);
    lse_model_free(model);
    lse_rows_free(early);
    return judged;
}
