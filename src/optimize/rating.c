/* What a batch of settings is worth. */
#include "optimize/parts.h"

#include "numeric/summary.h"
#include "optimize/qei.h"

#include <math.h>

enum { RATING_DRAWS = 4096 };

static bool can_rate(const lse_goal *goal, size_t count, size_t draws, lse_error *error) {
    if (count == 0 || count > LSE_MAX_RATED)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "the batch has %zu settings; from 1 to 1,000 can be rated", count);
    if (draws > LSE_MAX_DRAWS)
        return LSE_FAIL(error, LSE_BAD_INPUT, "%zu draws are too many: the limit is %d", draws,
                        LSE_MAX_DRAWS);
    if (!lse_goal_informed(goal))
        return LSE_FAIL(
            error, LSE_BAD_INPUT,
            "the readings are too few or too alike to rate a batch: measure more first");
    return goal->met || !goal->limits.count ||
           LSE_FAIL(error, LSE_BAD_INPUT,
                    "no setting is known to meet the limits yet, so there is no best to improve "
                    "on: measure more first");
}

bool lse_rate(const lse_model *model, const double *settings, size_t count, lse_sampler sampler,
              size_t draws, lse_rating *rating, const lse_progress *progress, lse_error *error) {
    const lse_goal *goal = lse_goal_of(model, error);
    if (!goal || !can_rate(goal, count, draws, error))
        return false;
    lse_acquisition_problem problem = lse_goal_improvement(goal);
    problem.sampler = sampler;
    problem.draws = draws ? draws : RATING_DRAWS;
    LSE_SCRATCH(arena);
    double *at = LSE_TAKE(&arena, double, (count * goal->study->factors));
    double estimates[LSE_RATING_ROUNDS];
    if (!at)
        return LSE_NO_MEMORY(error);
    if (!lse_qei(&problem, lse_settings_points(goal->study, settings, count, at), LSE_RATING_ROUNDS,
                 estimates, (lse_job){progress, "rating the batch", 0, 1, error}))
        return false;
    lse_summary rounds = {0};
    for (size_t round = 0; round < LSE_RATING_ROUNDS; round++)
        lse_summary_add(&rounds, estimates[round], 1);
    *rating = (lse_rating){
        .qei = lse_goal_gain(goal, rounds.mean),
        .error = lse_goal_gain(goal, sqrt(lse_summary_variance(&rounds) / (LSE_RATING_ROUNDS - 1))),
        .best = lse_goal_unscored(goal, goal->best),
        .draws = problem.draws};
    return true;
}
