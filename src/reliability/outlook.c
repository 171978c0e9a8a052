/* Each design's chance of being reliable, and the ranking of those that are. */
#include "numeric/vector.h"
#include "reliability/design.h"
#include "reliability/joint.h"
#include "reliability/standing.h"

#include <stdlib.h>

typedef struct {
    const lse_model *model;
    const lse_verdicts *verdicts;
    lse_criterion criterion;
    lse_design_room *room; /* one a worker */
    lse_outlook *outlooks;
    lse_merit *merit; /* one a design; only those of H designs are filled */
} ranking;

static void look_at(void *context, size_t design, size_t worker) {
    const ranking *job = context;
    lse_verdict verdict = job->verdicts->design[design];
    job->outlooks[design] = lse_outlook_of(job->model, &job->criterion, &job->verdicts->knobs,
                                           verdict, design, job->room[worker]);
    if (verdict.verdict == LSE_RELIABLE)
        job->merit[design] =
            lse_merit_of(job->model, job->verdicts, design, job->room[worker].outcome);
}

bool lse_outlooks(const lse_model *model, const lse_verdicts *verdicts, lse_outlook *outlooks,
                  const lse_progress *progress, lse_error *error) {
    LSE_SCRATCH(scratch);
    lse_job work = {progress, "ranking the designs", 0, 1, error};
    if (!(model = lse_model_with_draws(model, &scratch, work)))
        return false;
    size_t designs = model->study->designs, workers = lse_least(lse_workers(), designs), count = 0;
    ranking job = {model,
                   verdicts,
                   lse_model_criterion(model, &verdicts->knobs),
                   LSE_TAKE(&scratch, lse_design_room, workers),
                   outlooks,
                   LSE_TAKE(&scratch, lse_merit, designs)};
    for (size_t i = 0; job.room && i < workers; i++)
        job.room[i] = lse_design_room_take(&job.criterion, &scratch);
    if (!job.merit || scratch.failed)
        return LSE_NO_MEMORY(error);
    if (!lse_parallel(designs, workers, look_at, &job, work))
        return false;
    for (size_t i = 0; i < designs; i++)
        if (verdicts->design[i].verdict == LSE_RELIABLE)
            job.merit[count++] = job.merit[i];
    qsort(job.merit, count, sizeof *job.merit, lse_most_merit_first);
    for (size_t i = 0; i < count; i++)
        outlooks[job.merit[i].design].rank = i + 1;
    return true;
}
