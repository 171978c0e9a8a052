/* Verdicts on every design. */
#include "reliability/joint.h"

#include "base/parallel.h"
#include "numeric/vector.h"
#include "reliability/choice.h"
#include "reliability/design.h"
#include "reliability/falls.h"

enum { DESIGNS_A_TASK = 8 };

typedef struct {
    lse_criterion criterion;
    lse_verdict *design;
    uint8_t *passing, *limiting;
    uint8_t *passing_by[LSE_MAX_RESPONSES]; /* one a requirement */
    lse_design_room *room;                  /* one a worker */
} judging;

static void mark_each_response(const judging *job, size_t design, lse_design_room room) {
    lse_criterion all = lse_marking(&job->criterion), one = all;
    one.count = 1;
    for (size_t i = 0; i < all.count; i++) {
        one.requirement[0] = all.requirement[i];
        lse_judge_design(&one, design, job->passing_by[i] + design * all.environments, room);
    }
}

static void judge_some(void *context, size_t task, size_t worker) {
    const judging *job = context;
    const lse_criterion *criterion = &job->criterion;
    size_t end = lse_least((task + 1) * DESIGNS_A_TASK, criterion->designs);
    for (size_t i = task * DESIGNS_A_TASK; i < end; i++) {
        size_t first = i * criterion->environments;
        job->design[i] = lse_verdict_of(criterion, i, job->passing + first, job->limiting + first,
                                        job->room[worker]);
        if (criterion->count > 1)
            mark_each_response(job, i, job->room[worker]);
    }
}

static void count_checks(const lse_model *model, const judging *job, lse_verdicts *verdicts) {
    for (size_t cell = 0; cell < model->study->cells; cell++)
        verdicts->repeats += lse_cell_needs(model, cell) == LSE_NEEDS_REPEAT;
    for (size_t i = 0; job->criterion.draws && i < model->study->designs; i++)
        verdicts->cliff_tests += lse_relied_on(model->study, verdicts, i) &&
                                 lse_exposed_cell(&job->criterion, i, job->room[0]) != LSE_NONE;
    verdicts->done = !verdicts->repeats && !verdicts->cliff_tests;
}

static bool count_in_play(const lse_model *model, const lse_criterion *criterion,
                          lse_verdicts *verdicts, lse_arena *scratch) {
    verdicts->named = LSE_NONE;
    if (model->study->find == LSE_FIND_ALL) {
        verdicts->in_play = verdicts->counts.undecided;
        return true;
    }
    lse_prospect *prospects = LSE_TAKE(scratch, lse_prospect, criterion->designs);
    if (!prospects || !lse_name_design(model, verdicts, &verdicts->named) ||
        !lse_find_prospects(model, criterion, verdicts, prospects))
        return false;
    for (size_t i = 0; i < criterion->designs; i++)
        verdicts->in_play += prospects[i].interest > 0;
    return true;
}

lse_verdicts *lse_judge(const lse_model *model, const lse_knobs *knobs, lse_error *error) {
    const lse_study *study = model->study;
    knobs = knobs ? knobs : &study->knobs;
    if (lse_study_has_goal(study) || !lse_model_suits(model, knobs))
        return LSE_NULL(LSE_FAIL(error, LSE_BAD_INPUT,
                                 lse_study_has_goal(study)
                                     ? "a study with a goal has no verdicts: give the response "
                                       "`above`, `below` or `between` instead"
                                     : "the model was fitted for another threshold: fit it again"));
    lse_arena arena = {0};
    LSE_SCRATCH(scratch);
    judging job = {.criterion = lse_model_criterion(model, knobs),
                   .design = LSE_TAKE(&arena, lse_verdict, study->designs),
                   .passing = LSE_TAKE(&arena, uint8_t, study->cells),
                   .limiting = LSE_TAKE(&arena, uint8_t, study->cells)};
    const lse_criterion *criterion = &job.criterion;
    size_t work =
        study->cells * (criterion->draws + 8) * criterion->count * (lse_graded(criterion) ? 10 : 1);
    size_t workers = work < 1000000 ? 1 : lse_workers();
    lse_verdicts verdicts = {
        .knobs = *knobs, .design = job.design, .passing = job.passing, .limiting = job.limiting};
    for (size_t i = 0; i < criterion->count; i++)
        verdicts.passing_by[criterion->requirement[i].response] = job.passing_by[i] =
            criterion->count > 1 ? LSE_TAKE(&arena, uint8_t, study->cells) : job.passing;
    job.room = LSE_TAKE(&scratch, lse_design_room, workers);
    for (size_t i = 0; job.room && i < workers; i++)
        job.room[i] = lse_design_room_take(criterion, &scratch);
    arena.failed |= scratch.failed;
    if (!job.design || !job.room || arena.failed)
        return lse_result_new(NULL, 0, false, &arena, error);
    lse_parallel((study->designs + DESIGNS_A_TASK - 1) / DESIGNS_A_TASK, workers, judge_some, &job,
                 (lse_job){0});
    for (size_t i = 0; i < study->designs; i++) {
        verdicts.counts.reliable += job.design[i].verdict == LSE_RELIABLE;
        verdicts.counts.unreliable += job.design[i].verdict == LSE_UNRELIABLE;
        verdicts.counts.undecided += job.design[i].verdict == LSE_UNDECIDED;
    }
    arena.failed |= !count_in_play(model, criterion, &verdicts, &scratch);
    if (verdicts.in_play == 0)
        count_checks(model, &job, &verdicts);
    return lse_result_new(&verdicts, sizeof verdicts, true, &arena, error);
}

void lse_verdicts_free(lse_verdicts *verdicts) {
    lse_result_free(verdicts);
}
