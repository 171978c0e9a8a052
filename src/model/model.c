/* Holding a fit, and what can be asked of it without work. */
#include "model/model.h"

#include <stdlib.h>

lse_model *lse_model_retain(const lse_model *model) {
    ((lse_model *)lse_model_of(model, 0))->references++;
    return (lse_model *)model;
}

void lse_model_free(lse_model *model) {
    lse_model *models = model ? model - model->response : NULL;
    if (!models || --models->references > 0)
        return;
    for (size_t r = 0; r < models->study->responses; r++)
        lse_arena_free(&models[r].arena);
    lse_study_free(models->study);
    lse_rows_free(models->rows);
    free(models);
}

const lse_study *lse_model_study(const lse_model *model) {
    return model->study;
}

const lse_rows *lse_model_rows(const lse_model *model) {
    return model->rows;
}

bool lse_model_suits(const lse_model *model, const lse_knobs *knobs) {
    const lse_study *study = model->study;
    for (size_t r = 0; r < study->responses; r++) {
        lse_limits fitted = lse_model_of(model, r)->limits;
        lse_limits wanted = lse_specification(study, knobs ? knobs : &study->knobs, r);
        if (fitted.low != wanted.low || fitted.high != wanted.high)
            return false;
    }
    return true;
}

bool lse_model_informed(const lse_model *model) {
    return model->informed;
}

const lse_model *lse_model_of(const lse_model *model, size_t response) {
    return model - model->response + response;
}

size_t lse_model_response(const lse_model *model) {
    return model->response;
}
