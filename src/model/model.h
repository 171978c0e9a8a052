/* The object behind lse_model: a study and its rows, tied to the posterior that they give of one
 * response. A fit is an array of these, whose first owns what they share. */
#ifndef LSE_MODEL_MODEL_H
#define LSE_MODEL_MODEL_H

#include "levelset/model.h"
#include "model/draws.h"
#include "model/scale.h"
#include "model/shift.h"
#include "model/tolerance.h"

#include <math.h>
#include <stdatomic.h>

struct lse_model {
    atomic_size_t references;
    lse_arena arena;
    lse_study *study;
    lse_rows *rows;
    size_t response;
    lse_limits limits; /* as fitted */
    bool informed;
    lse_scale scale;
    lse_ensemble ensemble;
    /* The member that only an eighth exceed in noise speaks for it. Without replicates many put the
     * scatter down to grain instead, so an average would understate it. */
    const lse_member *noisy;
    lse_residual *residual; /* one a reading of the ensemble's data */
    size_t oddity; /* a reading that replicates confirm and nothing else explains, or LSE_NONE */
    lse_sequence sequence;
    const lse_shift *shift; /* or NULL */

    /* With a specification. There are draws only if the model is learned and the response decides.
     */
    lse_grid grid;
    const lse_tolerances *tolerances;
    lse_draws posterior;
    const uint64_t *fallen; /* in any response: see lse_drawing */

    /* What the study's method adds before it hands the model out. */
    struct lse_tally *tally;
    struct lse_kept_misses *kept_misses;
    struct lse_goal *goal;
};

/* What a caller may want apart from the study's own settings. */
typedef struct {
    lse_model_options options;
    double cooldown; /* multiplies the lengthscales; 1 for none */
    bool alone;      /* only `response` is fitted, and no grid is drawn */
    size_t response;
    bool best_fit_only; /* an ensemble of one, learned quickly and as for a goal */
} lse_fitting;

/* knobs may be NULL. */
lse_model *lse_model_new(const lse_study *study, const lse_rows *rows, const lse_knobs *knobs,
                         const lse_fitting *fitting, lse_job job);
/* Responses are independent, and so are their random numbers. Those that decide come first, so that
 * recording one more changes no verdict. */
size_t lse_response_stream(const lse_study *study, size_t response);
/* The fewest points that a study's responses are drawn at, together. */
size_t lse_drawn_points(const lse_study *study);
/* Refuses a study whose draws would not fit in memory. */
bool lse_grid_within_limit(const lse_study *study, lse_error *error);
/* Gives each of a fit's models its posterior on the grid. `together` is as in lse_drawing, or 0 for
 * no draws. */
bool lse_predict_grid(lse_model *models, const lse_grid *grid, size_t together, lse_arena *arena,
                      lse_job job);
/* The same fit on another grid. It lives in the arena, borrows the rest, and is never retained. */
lse_model *lse_model_over(const lse_model *model, const lse_grid *grid, size_t together,
                          lse_arena *arena, lse_job job);
/* The model itself, or for the paper's, which is judged without draws, one like it that has them.
 */
const lse_model *lse_model_with_draws(const lse_model *model, lse_arena *arena, lse_job job);
/* Fills `residual`. */
bool lse_model_find_residuals(lse_model *model);
/* Fills `shift`, given the residuals and the step as lse_allow_for_shift has it. */
bool lse_model_describe_shift(lse_model *model, size_t step);
/* Fills the check's blocks, in the arena. */
void lse_check_blocks(const lse_model *model, lse_check *check, lse_arena *arena);

static inline const lse_data *lse_model_data(const lse_model *model) {
    return &model->ensemble.prior.data;
}

static inline const lse_response *lse_model_about(const lse_model *model) {
    return &model->study->response[model->response];
}

/* The fit's next model whose response decides, or NULL. */
static inline const lse_model *lse_deciding_from(const lse_model *model, size_t response) {
    for (; response < model->study->responses; response++)
        if (lse_decides(&model->study->response[response]))
            return model - model->response + response;
    return NULL;
}

/* Each of those is `own` in its turn. */
#define LSE_EACH_DECIDING(model)                                                                   \
    for (const lse_model *own = lse_deciding_from(model, 0); own;                                  \
         own = lse_deciding_from(model, own->response + 1))

/* From the best fit's warped scale to the response's unit, and the size of that map's slope. */
double lse_model_value(const lse_model *model, double t);
double lse_model_slope(const lse_model *model, double t);
/* The mean of lse_model_cell, more quickly. */
double lse_cell_mean(const lse_model *model, size_t cell);
/* Whether readings scatter enough, beside their spread, to be worth repeating. */
bool lse_model_noisy(const lse_model *model);
/* Enough settings to see every factor of a study with a specification at work. */
size_t lse_settings_to_learn(const lse_study *study);

#endif
