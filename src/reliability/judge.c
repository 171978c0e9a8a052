/* Verdicts on every design. */
#include "reliability/tally.h"

#include "base/parallel.h"
#include "numeric/vector.h"
#include "reliability/falls.h"

enum { DESIGNS_A_TASK = 8 };

typedef struct {
    const lse_draws *posterior;
    lse_criterion criterion;
    lse_verdict *design;
    uint8_t *passing;
    lse_outcome *room; /* environments for each worker */
} judging;

static lse_verdict judge_one(const judging *job, const lse_criterion *criterion, size_t design,
                             uint8_t *passing, size_t worker) {
    const lse_draws *posterior = job->posterior;
    return (posterior->draws ? lse_judge_by_draws : lse_judge_by_bands)(
        criterion, posterior, design, passing, job->room + worker * posterior->environments);
}

/* Whether the design's class would be another without these facts. */
static bool rests_on(const judging *job, size_t design, uint8_t facts, size_t worker) {
    uint8_t passing[LSE_MAX_ENVIRONMENTS];
    lse_criterion without = job->criterion;
    without.ignored = facts;
    return judge_one(job, &without, design, passing, worker).verdict != job->design[design].verdict;
}

static lse_grounds grounds_of(const judging *job, size_t design, size_t worker) {
    size_t count = job->posterior->environments, first = design * count, sure = 0;
    uint8_t facts = 0;
    for (size_t cell = first; job->design[design].verdict != LSE_RELIABLE && cell < first + count;
         cell++) {
        sure += job->passing[cell] == LSE_SURELY_PASSING;
        facts |= job->criterion.facts[cell];
    }
    if (sure == count)
        return job->criterion.product_scatter ? LSE_BY_SCATTER : LSE_NOT_ALL_AT_ONCE;
    if (facts & (LSE_FAILS | LSE_MAY_FAIL) &&
        rests_on(job, design, LSE_FAILS | LSE_MAY_FAIL, worker))
        return LSE_BY_FAILURES;
    return facts & LSE_DISPUTED && job->design[design].verdict == LSE_UNDECIDED
               ? LSE_AWAITS_REPLICATE
               : LSE_BY_MODEL;
}

static void judge_some(void *context, size_t task, size_t worker) {
    const judging *job = context;
    size_t end = lse_least((task + 1) * DESIGNS_A_TASK, job->posterior->designs);
    for (size_t i = task * DESIGNS_A_TASK; i < end; i++) {
        uint8_t *passing = job->passing + i * job->posterior->environments;
        job->design[i] = judge_one(job, &job->criterion, i, passing, worker);
        job->design[i].grounds = grounds_of(job, i, worker);
    }
}

static void count_checks(const lse_model *model, const judging *job, lse_verdicts *verdicts) {
    for (size_t cell = 0; cell < model->study->cells; cell++)
        verdicts->repeats += model->tally->to_repeat[cell];
    for (size_t i = 0; job->posterior->draws && i < model->study->designs; i++)
        verdicts->cliff_tests +=
            job->design[i].verdict == LSE_RELIABLE &&
            lse_exposed_cell(&job->criterion, job->posterior, i, job->room) != LSE_NONE;
    verdicts->done = !verdicts->repeats && !verdicts->cliff_tests;
}

lse_verdicts *lse_judge(const lse_model *model, const lse_knobs *knobs, lse_error *error) {
    const lse_study *study = model->study;
    knobs = knobs ? knobs : &study->knobs;
    if (model->goal || !lse_model_suits(model, knobs))
        return LSE_NULL(LSE_FAIL(error, LSE_BAD_INPUT,
                                 model->goal
                                     ? "a study with a goal has no verdicts: give the response "
                                       "`above`, `below` or `between` instead"
                                     : "the model was fitted for another threshold: fit it again"));
    size_t work =
        study->cells * (model->posterior.draws + 8) * (study->response->product_scatter ? 50 : 1);
    size_t workers = work < 1000000 ? 1 : lse_workers();
    lse_arena arena = {0};
    judging job = {&model->posterior, lse_model_criterion(model, knobs),
                   LSE_TAKE(&arena, lse_verdict, study->designs),
                   LSE_TAKE(&arena, uint8_t, study->cells),
                   LSE_TAKE(&arena, lse_outcome, (workers * study->environments))};
    if (!job.design || arena.failed)
        return lse_result_new(NULL, 0, false, &arena, error);
    lse_parallel((study->designs + DESIGNS_A_TASK - 1) / DESIGNS_A_TASK, workers, judge_some, &job,
                 (lse_job){0});
    lse_counts counts = {0};
    for (size_t i = 0; i < study->designs; i++) {
        counts.reliable += job.design[i].verdict == LSE_RELIABLE;
        counts.unreliable += job.design[i].verdict == LSE_UNRELIABLE;
        counts.undecided += job.design[i].verdict == LSE_UNDECIDED;
    }
    lse_verdicts verdicts = {.knobs = *knobs,
                             .counts = counts,
                             .design = job.design,
                             .passing = job.passing,
                             .limiting = LSE_TAKE(&arena, uint8_t, study->cells),
                             .passing_by = {job.passing}};
    if (counts.undecided == 0)
        count_checks(model, &job, &verdicts);
    return lse_result_new(&verdicts, sizeof verdicts, true, &arena, error);
}

void lse_verdicts_free(lse_verdicts *verdicts) {
    lse_result_free(verdicts);
}
