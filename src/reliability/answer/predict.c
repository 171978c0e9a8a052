/* Verdicts and chances of passing at any settings. */
#include "levelset/answer.h"

#include "base/sort.h"
#include "model/coordinates.h"
#include "numeric/vector.h"
#include "reliability/answer/elsewhere.h"
#include "reliability/design.h"
#include "reliability/misses.h"

/* The cells that are drawn at once, and those that cost as much as setting out to draw. */
enum { MOST_CELLS = 2048, FEW_CELLS = 256 };

static bool need_suitable(const lse_model *model, const lse_knobs *knobs, lse_error *error) {
    return lse_model_suits(model, knobs) ||
           LSE_FAIL(error, LSE_BAD_INPUT,
                    "the model was fitted for another threshold: fit it again");
}

static size_t design_of(const lse_study *study, const double *values) {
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
        lse_model_at(job->model, (lse_value_list){values, count}, NULL, 1, &scratch, work);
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
        size_t design = design_of(study, designs + i * study->design_factors);
        if (design == LSE_NONE) {
            between[left++] = i;
            continue;
        }
        done = ranked = ranked || lse_outlooks(model, known, outlook, progress, error);
        verdicts[i] = known->design[design];
        outlooks[i] = outlook[design];
    }
    judging job = {model, &known->knobs, designs, verdicts, outlooks};
    for (size_t first = 0; done && first < left; first += each)
        done = judge_between(&job, between + first, lse_least(each, left - first),
                             lse_job_part((lse_job){progress, "", 0, 1, error}, first / each,
                                          (left + each - 1) / each));
    for (size_t i = 0; done && i < count; i++)
        outlooks[i].worst.cell %= study->environments;
    lse_verdicts_free(known);
    return done;
}

typedef struct {
    const lse_study *study;
    const double *settings;
} listing;

static int by_environment(size_t left, size_t right, const void *context) {
    const listing *list = context;
    size_t factors = list->study->factors, split = list->study->design_factors;
    return lse_compare_settings(list->settings + left * factors + split,
                                list->settings + right * factors + split, factors - split);
}

/* Draws the first settings of a list that is sorted by environment, as a grid of their designs and
 * their distinct environments. Returns how many; 0 on failure. */
static size_t pass_some(const lse_model *model, const lse_knobs *knobs, listing list,
                        const size_t *order, size_t left, double *chances, lse_job job) {
    size_t factors = list.study->factors, split = list.study->design_factors,
           rest = factors - split;
    size_t most = lse_least(left, MOST_CELLS), column[MOST_CELLS], count = 0, columns = 0;
    LSE_SCRATCH(scratch);
    double *design = LSE_TAKE(&scratch, double, (most * split)),
           *environment = LSE_TAKE(&scratch, double, (most * rest));
    if (!design || !environment)
        return LSE_NO_MEMORY(job.error);
    for (; count < most; count++) {
        size_t needed =
            columns + (count == 0 || by_environment(order[count - 1], order[count], &list) != 0);
        if (needed > 1 && needed * (count + 1) > FEW_CELLS)
            break;
        columns = needed;
        column[count] = columns - 1;
        memcpy(design + count * split, list.settings + order[count] * factors,
               split * sizeof *design);
        memcpy(environment + column[count] * rest, list.settings + order[count] * factors + split,
               rest * sizeof *design);
    }
    model = lse_model_at(model, (lse_value_list){design, count},
                         &(lse_value_list){environment, columns}, 1, &scratch, job);
    if (!model)
        return 0;
    lse_criterion criterion = lse_model_criterion(model, knobs);
    for (size_t i = 0; i < count; i++) {
        double miss[LSE_MOST_DRAWS], sum = 0;
        lse_cell_misses(&criterion, LSE_AS_STATED, i * columns + column[i], miss);
        for (size_t k = 0; k < criterion.draws; k++)
            sum += miss[k];
        chances[order[i]] = criterion.count ? 1 - sum / (double)criterion.draws : 1;
    }
    return count;
}

bool lse_predict_passing(const lse_model *model, const lse_knobs *knobs, const double *settings,
                         size_t count, double *chances, const lse_progress *progress,
                         lse_error *error) {
    LSE_SCRATCH(scratch);
    listing list = {model->study, settings};
    size_t *order = lse_indices(count, &scratch);
    if (!need_suitable(model, knobs, error))
        return false;
    if (!order)
        return LSE_NO_MEMORY(error);
    lse_sort(order, count, by_environment, &list);
    for (size_t first = 0, taken = 0; first < count; first += taken) {
        lse_job job = {progress, "", (double)first / (double)count, 0, error};
        if (!(taken = pass_some(model, knobs ? knobs : &list.study->knobs, list, order + first,
                                count - first, chances, job)))
            return false;
    }
    return true;
}
