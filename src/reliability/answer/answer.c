/* The set-point and what stands behind it, or else the nearest miss. */
#include "levelset/answer.h"

#include "base/sort.h"
#include "numeric/vector.h"
#include "reliability/answer/elsewhere.h"
#include "reliability/answer/window.h"
#include "reliability/choice.h"
#include "reliability/draws_of_f.h"
#include "reliability/standing.h"

#include <stdio.h>
#include <stdlib.h>

/* Drawing designs together costs the square of their points. */
enum { MOST_TOGETHER = 288, DOUBLINGS = 12, HALVINGS = 12 };
/* And cannot tell risks apart that differ by less than this. */
static const double LEAST_GAIN = 0.003;

typedef struct {
    const lse_model *model;
    const lse_verdicts *verdicts;
    const lse_outlook *outlooks;
    lse_criterion criterion;
    lse_design_room room;
    lse_arena *scratch;
    lse_job job;
} answering;

/* The window's riskiest designs are drawn together. Each of the others adds its own risk. */
static bool find_window_chance(const answering *a, lse_answer *answer) {
    const lse_study *study = a->model->study;
    size_t count = answer->window.designs, factors = study->design_factors, together = 0;
    size_t most = MOST_TOGETHER / (study->environments * (a->model->tolerances->grid.variants + 1));
    size_t *order = LSE_TAKE(a->scratch, size_t, count);
    double *chance = LSE_TAKE(a->scratch, double, count),
           *values = LSE_TAKE(a->scratch, double, (most * factors)), apart = 0, alone = 0;
    if (!order || !chance || !values)
        return LSE_NO_MEMORY(a->job.error);
    for (size_t i = 0; i < count; i++)
        chance[i] = a->outlooks[answer->window.design[i]].p_reliable;
    lse_order_by(order, count, chance);
    for (size_t i = 0; i < count; i++) {
        double setting[LSE_MAX_FACTORS], risk = 1 - chance[order[i]];
        bool joins = together < most && risk > 0;
        *(joins ? &alone : &apart) += risk;
        lse_cell_setting(study, answer->window.design[order[i]] * study->environments, setting);
        if (joins)
            memcpy(values + together++ * factors, setting, factors * sizeof *values);
    }
    if (together > 1 && alone - (1 - chance[order[0]]) > LEAST_GAIN) {
        const lse_model *joint = lse_model_at(a->model, (lse_value_list){values, together, factors},
                                              together, a->scratch, a->job);
        if (!joint)
            return false;
        lse_criterion criterion = lse_model_criterion(joint, &a->verdicts->knobs);
        lse_design_room room = lse_design_room_take(&criterion, a->scratch);
        uint64_t any[LSE_MOST_DRAWS / 64] = {0}, failing[LSE_MOST_DRAWS / 64];
        for (size_t i = 0; !a->scratch->failed && i < together; i++) {
            lse_failing_draws(&criterion, LSE_AS_STATED, i, room, failing);
            for (size_t w = 0; w < criterion.draws / 64; w++)
                any[w] |= failing[w];
        }
        double failures = 0;
        for (size_t w = 0; w < criterion.draws / 64; w++)
            failures += __builtin_popcountll(any[w]);
        alone = lse_clamp(failures / (double)criterion.draws, 1 - chance[order[0]], alone);
    }
    answer->p_window = fmax(1 - alone - apart, 0);
    return true;
}

static void confirm_at(const answering *a, size_t design, lse_answer *answer) {
    lse_worst worst = a->outlooks[design].worst;
    lse_cell_rows rows = lse_model_cell_rows(lse_model_of(a->model, worst.response), worst.cell);
    if (!rows.readings && !rows.pending && !rows.failed &&
        answer->confirmations < LSE_MOST_CONFIRMATIONS)
        answer->confirmation[answer->confirmations++] = worst.cell;
}

/* The set-point's worst cell, and then those of the window's weakest designs. */
static bool list_confirmations(const answering *a, lse_answer *answer) {
    size_t count = answer->window.designs, *order = LSE_TAKE(a->scratch, size_t, count);
    double *strength = LSE_TAKE(a->scratch, double, count);
    if (!order || !strength)
        return LSE_NO_MEMORY(a->job.error);
    for (size_t i = 0; i < count; i++) {
        const lse_outlook *own = &a->outlooks[answer->window.design[i]];
        strength[i] = own->p_reliable - 1e-10 * (double)own->rank;
    }
    lse_order_by(order, count, strength);
    confirm_at(a, answer->design, answer);
    for (size_t i = 0; i < lse_least(count, LSE_MOST_CONFIRMATIONS); i++)
        if (answer->window.design[order[i]] != answer->design)
            confirm_at(a, answer->window.design[order[i]], answer);
    return true;
}

static bool replicates_differ(const lse_data *data) {
    for (size_t i = 0; i < data->points.count; i++)
        if (data->reading[data->first[i]].value != data->reading[data->first[i + 1] - 1].value)
            return data->reading->trials == 0;
    return false;
}

static bool find_scatter(const answering *a, lse_answer *answer) {
    for (size_t i = 0; i < a->criterion.count && answer->scatters == LSE_NONE; i++) {
        lse_criterion of_parts = lse_as_set(&a->criterion);
        const lse_model *own = lse_model_of(a->model, of_parts.requirement[i].response);
        if (of_parts.requirement[i].parts || !replicates_differ(lse_model_data(own)))
            continue;
        of_parts.requirement[i].parts = true;
        lse_design_room room = lse_design_room_take(&of_parts, a->scratch);
        if (a->scratch->failed)
            return LSE_NO_MEMORY(a->job.error);
        if (lse_judge_design(&of_parts, answer->design, NULL, room).verdict != LSE_RELIABLE) {
            answer->scatters = own->response;
            answer->scatter = lse_model_cell(own, answer->worst.cell, 0).noise;
        }
    }
    return true;
}

/* The likeliest of the undecided designs, or else the one that is surest to miss by little: the
 * chance and the upper bound of an L favour whichever is least known. */
static size_t nearest_miss(const answering *a) {
    size_t best = 0;
    double nearest = -INFINITY, beta = a->verdicts->knobs.beta;
    for (size_t i = 0; i < a->criterion.designs; i++) {
        lse_worst worst = a->outlooks[i].worst;
        const lse_model *own = lse_model_of(a->model, worst.response);
        double margin = (worst.margin - sqrt(beta) * lse_model_cell(own, worst.cell, 0).sd) /
                        lse_margin_unit(own, &a->verdicts->knobs);
        bool open = a->verdicts->design[i].verdict == LSE_UNDECIDED;
        double nearness = (open ? 1 + a->outlooks[i].p_reliable : 0) + 1e-4 * atan(margin);
        if (nearness > nearest)
            best = i, nearest = nearness;
    }
    return best;
}

static bool passes_with(const answering *a, const lse_answer *answer, double limit) {
    const lse_model *own = lse_model_of(a->model, answer->worst.response);
    lse_criterion moved = a->criterion;
    moved.kept[0] = moved.kept[1] = NULL;
    lse_requirement *requirement = &moved.requirement[lse_requirement_index(&moved, own->response)];
    double eta = a->verdicts->knobs.limit[own->response].eta;
    *(answer->upper ? &requirement->lenient.high : &requirement->lenient.low) =
        lse_to_standard(&own->scale, limit + (answer->upper ? eta : -eta));
    return lse_judge_design(&moved, answer->design, NULL, a->room).verdict == LSE_RELIABLE;
}

/* The nearest limit, with few digits, at which the design is H. */
static void find_limit(const answering *a, lse_answer *answer) {
    const lse_model *own = lse_model_of(a->model, answer->worst.response);
    const lse_response *response = lse_model_about(own);
    double mean = lse_model_cell(own, answer->worst.cell, 0).mean;
    answer->upper = own->limits.high - mean < mean - own->limits.low;
    double stated = answer->upper ? own->limits.high : own->limits.low,
           side = answer->upper ? 1 : -1;
    double near = 0, far = lse_standard_step(&own->scale, stated) / 64;
    for (size_t step = 0; !passes_with(a, answer, stated + side * far); step++) {
        if (step == DOUBLINGS)
            return;
        near = far;
        far *= 2;
    }
    for (size_t step = 0; step < HALVINGS; step++) {
        double middle = (near + far) / 2;
        *(passes_with(a, answer, stated + side * middle) ? &far : &near) = middle;
    }
    /* The fit for a new limit has other draws, which must not undo it. */
    far += lse_model_cell(own, answer->worst.cell, 0).sd / 2;
    char text[LSE_NUMBER_SIZE];
    double digit = pow(10, floor(log10(far)) - 1);
    (void)snprintf(text, sizeof text, "%.12g", side * ceil((side * stated + far) / digit) * digit);
    double limit = strtod(text, NULL);
    if (limit > response->range[0] && limit < response->range[1] && (limit > 0 || !response->log))
        answer->limit = limit;
}

static void explain_miss(const answering *a, lse_answer *answer) {
    double lower = a->verdicts->design[answer->design].lower,
           hundredths = ceil(100 * lower - 1e-9) - 1;
    answer->alpha = hundredths > 0 ? hundredths / 100 : NAN;
    if (lse_has_limit(&a->model->study->response[answer->worst.response]))
        find_limit(a, answer);
}

static bool fill(const answering *a, lse_answer *answer, lse_arena *arena) {
    const lse_study *study = a->model->study;
    if (a->scratch->failed || !lse_name_design(a->model, a->verdicts, &answer->design))
        return LSE_NO_MEMORY(a->job.error);
    answer->reliable = answer->design != LSE_NONE;
    if (!answer->reliable && !(lse_all_informed(a->model) && a->model->rows->measurements))
        return true;
    answer->design = answer->reliable ? answer->design : nearest_miss(a);
    answer->worst = a->outlooks[answer->design].worst;
    answer->confirmed =
        lse_model_cell_rows(lse_model_of(a->model, answer->worst.response), answer->worst.cell)
            .readings > 0;
    if (study->goal.sign)
        answer->goal_value =
            study->goal.sign *
            lse_goal_value(a->model, &a->verdicts->knobs, answer->design, a->room.outcome).mean;
    if (!answer->reliable) {
        explain_miss(a, answer);
        return true;
    }
    answer->window = lse_grow_window(study, a->verdicts, answer->design, arena);
    return (!arena->failed || LSE_NO_MEMORY(a->job.error)) && find_window_chance(a, answer) &&
           list_confirmations(a, answer) && find_scatter(a, answer);
}

lse_answer *lse_answer_of(const lse_model *model, const lse_verdicts *verdicts,
                          const lse_outlook *outlooks, const lse_progress *progress,
                          lse_error *error) {
    LSE_SCRATCH(scratch);
    lse_arena arena = {0};
    answering a = {model,
                   verdicts,
                   outlooks,
                   lse_model_criterion(model, &verdicts->knobs),
                   {0},
                   &scratch,
                   {progress, "", 0, 1, error}};
    a.room = lse_design_room_take(&a.criterion, &scratch);
    lse_answer answer = {.design = LSE_NONE,
                         .goal_value = NAN,
                         .p_window = NAN,
                         .scatters = LSE_NONE,
                         .scatter = NAN,
                         .alpha = NAN,
                         .limit = NAN};
    bool done = fill(&a, &answer, &arena);
    return lse_result_new(&answer, sizeof answer, done, &arena, error);
}

void lse_answer_free(lse_answer *answer) {
    lse_result_free(answer);
}
