/* The lots and the shift, in the response's unit. */
#include "model/model.h"

#include "base/sort.h"

/* From one warped value to another, about the limit, as a member has it. */
static double distance(const lse_model *model, const lse_member *member, double from, double to) {
    const lse_warp *warp = &member->pools.warp;
    return lse_from_standard(&model->scale, lse_unwarped(warp, to)) -
           lse_from_standard(&model->scale, lse_unwarped(warp, from));
}

/* The members' median of a lot's offset, or for LSE_NONE of the block's spread. */
static double typical(const lse_model *model, size_t block, size_t lot) {
    const lse_ensemble *ensemble = &model->ensemble;
    double size[LSE_MOST_MEMBERS];
    for (size_t i = 0; i < ensemble->count; i++) {
        const lse_member *member = &ensemble->member[i];
        double spread = member->state.spread[block];
        size[i] = lot == LSE_NONE ? fabs(distance(model, member, -spread, spread)) / 2
                                  : distance(model, member, 0, member->state.offset[lot]);
    }
    lse_sort_numbers(size, ensemble->count);
    return size[ensemble->count / 2];
}

/* The early reading that lies nearest to the limit and was well predicted, unless some setting was
 * measured both early and late. */
static size_t row_to_repeat(const lse_model *model) {
    const lse_data *data = lse_model_data(model);
    const double *place = model->ensemble.prior.assumed.lots.place;
    size_t best = LSE_NONE;
    double least = INFINITY;
    for (size_t point = 0; point < data->points.count; point++) {
        double first = 1, last = 0;
        for (size_t r = data->first[point]; r < data->first[point + 1]; r++) {
            const lse_observation *reading = &data->reading[r];
            double cost = fabs(reading->value) + 0.1 * fabs(model->residual[r].deviations) +
                          !lse_observation_exact(reading) + 100 * model->residual[r].suspect;
            first = fmin(first, place[reading->row]);
            last = fmax(last, place[reading->row]);
            if (place[reading->row] < 0.3 && cost < least)
                least = cost, best = reading->row;
        }
        if (last - first > 0.5)
            return LSE_NONE;
    }
    return best;
}

bool lse_model_describe_shift(lse_model *model, size_t step) {
    if (step == LSE_NONE)
        return true;
    lse_shift shift = {step == 0, lse_model_data(model)->reading[model->sequence.reading[step]].row,
                       typical(model, 0, 1) - typical(model, 0, 0), row_to_repeat(model)};
    model->shift = lse_arena_copy(&model->arena, &shift, 1, sizeof shift);
    return model->shift != NULL;
}

const lse_shift *lse_model_shift(const lse_model *model) {
    return model->shift;
}

void lse_check_blocks(const lse_model *model, lse_check *check, lse_arena *arena) {
    const lse_lots *lots = &model->ensemble.prior.assumed.lots;
    const lse_data *data = lse_model_data(model);
    lse_lot *lot = LSE_TAKE(arena, lse_lot, lse_lot_count(lots));
    for (size_t b = 0; lot && b < model->study->blocks; b++) {
        for (size_t i = lots->first[b]; i < lots->first[b + 1]; i++)
            lot[i] = (lse_lot){
                lse_arena_text(arena, lse_row_label(&model->rows->row[lots->example[i]], b)), 0,
                typical(model, b, i)};
        for (size_t r = 0; r < data->readings; r++)
            lot[(size_t)lots->place[data->reading[r].row * lots->blocks + b]].readings++;
        check->block[b] = (lse_block_check){lots->first[b + 1] - lots->first[b],
                                            lot + lots->first[b], typical(model, b, LSE_NONE)};
    }
}
