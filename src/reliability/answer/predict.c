/* Verdicts and chances of passing at any settings. */
#include "levelset/answer.h"

#include "numeric/vector.h"
#include "reliability/answer/elsewhere.h"
#include "reliability/design.h"
#include "reliability/misses.h"

enum { MOST_CELLS = 2048 }; /* that are drawn at once */

/* The part of the work that these of `count` items are. */
static lse_job share_of(const lse_progress *progress, size_t first, size_t some, size_t count,
                        lse_error *error) {
    return (lse_job){progress, "", (double)first / (double)count, (double)some / (double)count,
                     error};
}

size_t lse_design_find(const lse_study *study, const double *values) {
    double setting[LSE_MAX_FACTORS];
    bool exact;
    lse_cell_setting(study, 0, setting);
    memcpy(setting, values, study->design_factors * sizeof *setting);
    size_t cell = lse_setting_cell(study, setting, &exact);
    return exact ? cell / study->environments : LSE_NONE;
}

typedef struct {
    const lse_model *model;
    const lse_knobs *knobs;
    const double *designs;
    lse_verdict *verdicts;
    lse_outlook *outlooks;
} judging;

static bool judge_between(const judging *job, const size_t *chosen, size_t count, lse_job work) {
    size_t factors = job->model->study->design_factors;
    LSE_SCRATCH(scratch);
    double *values = LSE_TAKE(&scratch, double, (count * factors));
    if (!values)
        return LSE_NO_MEMORY(work.error);
    for (size_t i = 0; i < count; i++)
        memcpy(values + i * factors, job->designs + chosen[i] * factors, factors * sizeof *values);
    const lse_model *model =
        lse_model_at(job->model, (lse_value_list){values, count, factors}, 1, &scratch, work);
    if (!model)
        return false;
    lse_criterion criterion = lse_model_criterion(model, job->knobs);
    lse_design_room room = lse_design_room_take(&criterion, &scratch);
    for (size_t i = 0; !scratch.failed && i < count; i++) {
        uint8_t passing[LSE_MAX_ENVIRONMENTS], limiting[LSE_MAX_ENVIRONMENTS];
        lse_criterion judged = criterion;
        judged.draws = model->study->model.fit ? criterion.draws : 0; /* the paper's way */
        job->verdicts[chosen[i]] = lse_verdict_of(&judged, i, passing, limiting, room);
        job->outlooks[chosen[i]] =
            lse_outlook_of(model, &criterion, job->knobs, job->verdicts[chosen[i]], i, room);
    }
    return !scratch.failed || LSE_NO_MEMORY(work.error);
}

bool lse_predict_designs(const lse_model *model, const lse_knobs *knobs, const double *designs,
                         size_t count, lse_verdict *verdicts, lse_outlook *outlooks,
                         const lse_progress *progress, lse_error *error) {
    const lse_study *study = model->study;
    lse_verdicts *known = lse_judge(model, knobs, error);
    if (!known)
        return false;
    LSE_SCRATCH(scratch);
    lse_outlook *outlook = LSE_TAKE(&scratch, lse_outlook, study->designs);
    size_t *between = LSE_TAKE(&scratch, size_t, count), left = 0,
           each = lse_most(MOST_CELLS / study->environments, 1);
    bool done = (outlook && between) || LSE_NO_MEMORY(error), ranked = false;
    for (size_t i = 0; done && i < count; i++) {
        size_t design = lse_design_find(study, designs + i * study->design_factors);
        if (design == LSE_NONE) {
            between[left++] = i;
            continue;
        }
        done = ranked = ranked || lse_outlooks(model, known, outlook, progress, error);
        verdicts[i] = known->design[design];
        outlooks[i] = outlook[design];
    }
    judging job = {model, &known->knobs, designs, verdicts, outlooks};
    for (size_t first = 0; done && first < left; first += each) {
        size_t some = lse_least(each, left - first);
        done = judge_between(&job, between + first, some,
                             share_of(progress, first, some, left, error));
    }
    for (size_t i = 0; done && i < count; i++)
        outlooks[i].worst.cell %= study->environments;
    lse_verdicts_free(known);
    return done;
}

static bool pass_some(const lse_model *model, const lse_knobs *knobs, lse_value_list settings,
                      double *chances, lse_job job) {
    LSE_SCRATCH(scratch);
    if (!(model = lse_model_at(model, settings, 1, &scratch, job)))
        return false;
    lse_criterion criterion = lse_model_criterion(model, knobs);
    for (size_t i = 0; i < settings.count; i++) {
        double miss[LSE_MOST_DRAWS], sum = 0;
        lse_cell_misses(&criterion, LSE_AS_STATED, i, miss);
        for (size_t k = 0; k < criterion.draws; k++)
            sum += miss[k];
        chances[i] = criterion.count ? 1 - sum / (double)criterion.draws : 1;
    }
    return true;
}

bool lse_predict_passing(const lse_model *model, const lse_knobs *knobs, const double *settings,
                         size_t count, double *chances, const lse_progress *progress,
                         lse_error *error) {
    const lse_study *study = model->study;
    bool done =
        lse_model_suits(model, knobs) ||
        LSE_FAIL(error, LSE_BAD_INPUT, "the model was fitted for another threshold: fit it again");
    for (size_t first = 0; done && first < count; first += MOST_CELLS) {
        lse_value_list some = {settings + first * study->factors,
                               lse_least(MOST_CELLS, count - first), study->factors};
        done = pass_some(model, knobs ? knobs : &study->knobs, some, chances + first,
                         share_of(progress, first, some.count, count, error));
    }
    return done;
}
