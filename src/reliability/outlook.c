/* Each design's chance of being reliable, and the ranking of those that are. */
#include "reliability/design.h"
#include "reliability/joint.h"
#include "reliability/standing.h"

#include <stdlib.h>

bool lse_outlooks(const lse_model *model, const lse_verdicts *verdicts, lse_outlook *outlooks,
                  const lse_progress *progress, lse_error *error) {
    LSE_SCRATCH(scratch);
    lse_job job = {progress, "ranking the designs", 0, 1, error};
    if (!(model = lse_model_with_draws(model, &scratch, job)))
        return false;
    lse_criterion criterion = lse_model_criterion(model, &verdicts->knobs);
    lse_design_room room = lse_design_room_take(&criterion, &scratch);
    lse_merit *standing = LSE_TAKE(&scratch, lse_merit, verdicts->counts.reliable);
    if (!standing || scratch.failed)
        return LSE_NO_MEMORY(error);
    size_t count = 0;
    for (size_t i = 0; i < criterion.designs; i++) {
        outlooks[i] =
            lse_outlook_of(model, &criterion, &verdicts->knobs, verdicts->design[i], i, room);
        if (verdicts->design[i].verdict == LSE_RELIABLE)
            standing[count++] = lse_merit_of(model, verdicts, i, room.outcome);
        if (i % 256 == 0 && !lse_job_proceed(job, (double)i / (double)criterion.designs))
            return false;
    }
    qsort(standing, count, sizeof *standing, lse_most_merit_first);
    for (size_t i = 0; i < count; i++)
        outlooks[standing[i].design].rank = i + 1;
    return true;
}
