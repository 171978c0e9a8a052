/* The model check: each reading against what the others predict. */
#include "model/model.h"

#include "base/sort.h"
#include "numeric/normal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Of being a slip. It is under a half because a replicate costs little beside a wrong verdict. */
static const double SUSPECT_CHANCE = 0.3;

static int most_surprising_first(const void *left, const void *right) {
    const lse_residual *a = left, *b = right;
    int order = a->suspect != b->suspect ? b->suspect - a->suspect
                                         : lse_compare(fabs(b->deviations), fabs(a->deviations));
    return order ? order : (a->row > b->row) - (a->row < b->row);
}

/* The mean distance of predictions from their mean, on the standard scale. */
static double typical_difference(const lse_held_out *held_out, size_t count) {
    double mean = 0, distance = 0;
    for (size_t i = 0; i < count; i++)
        mean += held_out[i].expected / (double)count;
    for (size_t i = 0; i < count; i++)
        distance += fabs(held_out[i].expected - mean) / (double)count;
    return distance;
}

bool lse_model_find_residuals(lse_model *model) {
    const lse_data *data = lse_model_data(model);
    size_t count = data->readings;
    lse_held_out *held_out = LSE_TAKE(&model->arena, lse_held_out, count);
    model->residual = LSE_TAKE(&model->arena, lse_residual, count);
    if (!held_out || !model->residual || !lse_ensemble_leave_one_out(&model->ensemble, held_out))
        return false;
    /* A very sure model is often off by many deviations and still by next to nothing. */
    double trifle = 0.05 * typical_difference(held_out, count);
    /* The paper's model knows no slips. Of logs that it describes well, about one in fifty has a
     * reading this far out. */
    double bar = model->ensemble.prior.slips > 0
                     ? INFINITY
                     : -lse_normal_quantile(0.01 / fmax((double)count, 10));
    model->oddity = LSE_NONE;
    for (size_t r = 0; r < count; r++) {
        lse_held_out out = held_out[r];
        bool odd = out.slip > SUSPECT_CHANCE || fabs(out.deviations) > bar;
        model->oddity = !odd && out.isolated > SUSPECT_CHANCE ? r : model->oddity;
        model->residual[r] =
            (lse_residual){data->reading[r].row,
                           lse_from_standard(&model->scale, out.expected),
                           model->scale.unit < 0 ? -out.deviations : out.deviations,
                           odd && fabs(data->reading[r].value - out.expected) > trifle,
                           model->scale.unit < 0 ? -out.offset : out.offset,
                           0};
    }
    for (size_t i = 0; i < count; i++)
        model->residual[model->sequence.reading[i]].order = i;
    return true;
}

static void summarise(const lse_model *model, lse_check *check) {
    const lse_scale *scale = &model->scale;
    for (size_t r = 0; r < check->count; r++) {
        check->predicted += fabs(check->residual[r].deviations) <= 1.96;
        check->suspects += check->residual[r].suspect;
    }
    double count = (double)check->count, misses = count - (double)check->predicted;
    check->sound = check->suspects == 0 &&
                   (!model->informed || misses <= 0.05 * count + 3 * sqrt(0.0475 * count) + 0.5);
    /* Noise matters most at the threshold. Until replicates pin it down, the readings only show how
     * large it cannot be. */
    double least = lse_member_noise(lse_ensemble_by_noise(&model->ensemble, 0.025), 0);
    double most = lse_member_noise(lse_ensemble_by_noise(&model->ensemble, 0.975), 0);
    check->noise_is_limit = most > 4 * least;
    check->noise = (check->noise_is_limit
                        ? most
                        : lse_member_noise(lse_ensemble_by_noise(&model->ensemble, 0.5), 0)) *
                   lse_standard_step(scale, lse_from_standard(scale, 0));
    if (scale->transform == LSE_PROBIT)
        check->noise /= sqrt(2 / M_PI * lse_usual_trials(lse_model_data(model)));
}

static void put_in_words(const lse_model *model, lse_check *check) {
    const lse_study *study = model->study;
    const char *unit = lse_model_about(model)->unit;
    if ((!model->informed && check->sound) || check->count == 0) {
        snprintf(check->summary, sizeof check->summary, "too few different readings to check");
        return;
    }
    size_t used = (size_t)snprintf(check->summary, sizeof check->summary,
                                   "predicts %zu of %zu readings", check->predicted, check->count);
    if (!lse_model_about(model)->pass_fail)
        snprintf(check->summary + used, sizeof check->summary - used, ", noise %s %.2g%s%s",
                 check->noise_is_limit ? "up to" : "about", check->noise, *unit ? " " : "", unit);
    if (check->shift)
        strncat(check->summary, ", allowing for a shift",
                sizeof check->summary - strlen(check->summary) - 1);
    if (check->sound)
        return;
    if (!study->model.fit && check->predicted < check->count * 4 / 5)
        snprintf(check->advice, sizeof check->advice,
                 "The fixed model does not describe these readings, so do not trust what it says. "
                 "Remove `fit: false` to learn one from them.");
    else if (check->suspects)
        snprintf(check->advice, sizeof check->advice,
                 "%zu %s far from what the others predict. Look for a typing error or a spoilt "
                 "run, then correct, exclude or repeat %s.",
                 check->suspects, check->suspects == 1 ? "reading is" : "readings are",
                 check->suspects == 1 ? "it" : "them");
    else
        snprintf(
            check->advice, sizeof check->advice,
            "The model misses more readings than it should, so it may be too sure. Raise beta, "
            "and confirm a result by measurement before you rely on it.");
}

lse_check *lse_model_check(const lse_model *model, lse_error *error) {
    lse_arena arena = {0};
    size_t count = lse_model_data(model)->readings;
    lse_residual *residuals = lse_arena_copy(&arena, model->residual, count, sizeof *residuals);
    lse_check check = {.count = count, .residual = residuals};
    if (model->shift)
        check.shift = lse_arena_copy(&arena, model->shift, 1, sizeof *model->shift);
    lse_check_blocks(model, &check, &arena);
    if (residuals) {
        qsort(residuals, count, sizeof *residuals, most_surprising_first);
        summarise(model, &check);
        put_in_words(model, &check);
    }
    return lse_result_new(&check, sizeof check, true, &arena, error);
}

void lse_check_free(lse_check *check) {
    lse_result_free(check);
}
