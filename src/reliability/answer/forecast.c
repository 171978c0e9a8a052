/* How many designs more measurements will decide.
 *
 * The study is played on several times, each with one member of the ensembles. The acquisition
 * chooses a cell, a reading is drawn for it, and the designs' margins move as that member says. */
#include "levelset/answer.h"

#include "base/sort.h"
#include "numeric/normal.h"
#include "numeric/random.h"
#include "reliability/posed.h"

#include <math.h>

enum { PLAYS = 16, PACES = 9, STEPS = 64, MOST_CELLS = 384, MOST_DESIGNS = 96 };
static const size_t horizons[LSE_HORIZONS] = {10, 20, 40};

/* A study also learns its hyperparameters, and so goes faster or slower than a play. This is the
 * deviation of the logarithm of its pace, as fitted to replays. */
static const double PACE_SD = 0.5;

typedef struct {
    const lse_planner *planner;
    const lse_posed *posed;
    size_t *cells, count;
    double (*decided)[STEPS + 1]; /* for each play, after each step */
    double (*spent)[STEPS + 1];
    const double *settings; /* of the cells */
    const double *last;     /* that of the last run made, or NULL */
} playing;

static double count_decided(const playing *p, const lse_margins *margins) {
    const lse_planner *planner = p->planner;
    double decided = (double)(planner->study->designs - planner->verdicts->counts.undecided);
    for (size_t i = 0; i < p->posed->falls.designs; i++) {
        bool was = planner->verdicts->design[p->posed->designs[i]].verdict != LSE_UNDECIDED;
        decided += (lse_margins_settled(margins, i) - was) *
                   (i < planner->counted_count ? planner->represents : 1);
    }
    return lse_clamp(decided, 0, (double)planner->study->designs);
}

static bool play(void *context, size_t index, lse_arena *scratch, lse_error *error) {
    const playing *p = context;
    lse_margins_problem problem = p->posed->margins;
    problem.only_member = 1 + index;
    lse_margins *margins =
        lse_margins_new(&problem, p->cells, p->count, STEPS, scratch, (lse_job){.error = error});
    const lse_study *study = p->planner->study;
    const double *before = p->last;
    double values[MOST_CELLS];
    bool used[MOST_CELLS] = {false};
    lse_random random = lse_random_new(p->planner->study->seed, index);
    p->decided[index][0] =
        (double)(p->planner->study->designs - p->planner->verdicts->counts.undecided);
    for (size_t step = 1; margins && step <= STEPS; step++) {
        lse_margins_values(margins, values);
        size_t best = LSE_NONE;
        double highest = 0;
        for (size_t c = 0; c < p->count; c++) {
            const double *setting = p->settings + c * study->factors;
            double score =
                values[c] / (lse_setting_price(study, setting) +
                             lse_as_price(study, lse_change_cost(study, before, setting)));
            if (values[c] > LSE_LEAST_WORTH && score > highest &&
                (!used[c] || lse_model_noisy(p->planner->model)))
                best = c, highest = score;
        }
        p->spent[index][step] = p->spent[index][step - 1];
        if (best != LSE_NONE) {
            p->spent[index][step] +=
                lse_run_cost(study, before, p->settings + best * study->factors);
            before = p->settings + best * study->factors;
            used[best] = true;
            lse_margins_observe(margins, best, &random);
        }
        p->decided[index][step] =
            best == LSE_NONE ? p->decided[index][step - 1] : count_decided(p, margins);
    }
    return margins != NULL;
}

static double likely_cost(const playing *p, size_t more) {
    double cost[PLAYS];
    for (size_t i = 0; i < PLAYS; i++)
        cost[i] = p->spent[i][more];
    lse_sort_numbers(cost, PLAYS);
    return cost[PLAYS / 2];
}

static lse_forecast summarise(const playing *p, size_t more) {
    double outcome[PLAYS * PACES];
    for (size_t k = 0; k < PACES; k++) {
        double steps = fmin(
            (double)more * exp(PACE_SD * lse_normal_quantile(((double)k + 0.5) / PACES)), STEPS);
        for (size_t i = 0; i < PLAYS; i++)
            outcome[i * PACES + k] = p->decided[i][lround(steps)];
    }
    size_t count = sizeof outcome / sizeof *outcome;
    lse_sort_numbers(outcome, count);
    return (lse_forecast){more, (size_t)lround(outcome[count / 10]),
                          (size_t)lround(outcome[count / 2]),
                          (size_t)lround(outcome[count - 1 - count / 10]), likely_cost(p, more)};
}

static bool play_all(lse_planner *planner, lse_forecast *forecast) {
    lse_posed posed;
    double decided[PLAYS][STEPS + 1], spent[PLAYS][STEPS + 1] = {{0}};
    const lse_study *study = planner->study;
    double *settings = LSE_TAKE(&planner->scratch, double, (MOST_CELLS * study->factors));
    lse_spending *spending = lse_spending_of(study, planner->model->rows, planner->error);
    if (!spending)
        return false;
    playing p = {planner, &posed, NULL, 0, decided, spent, settings, spending->last};
    lse_spending_free(spending);
    if (!settings)
        return LSE_NO_MEMORY(planner->error);
    planner->planned_count = 0; /* pending runs are among those to come */
    if (!lse_pose(planner, MOST_DESIGNS, &posed) ||
        !(p.cells = lse_posed_shortlist(planner, &posed, MOST_CELLS, &p.count)))
        return false;
    for (size_t c = 0; c < p.count; c++)
        lse_cell_setting(study, p.cells[c], settings + c * study->factors);
    if (p.count && !lse_parallel_try(
                       PLAYS, lse_workers(), play, &p,
                       (lse_job){planner->progress, "playing the study on", 0, 1, planner->error}))
        return false;
    for (size_t h = 0; h < LSE_HORIZONS; h++)
        forecast[h] = p.count ? summarise(&p, horizons[h])
                              : (lse_forecast){horizons[h], forecast[h].low, forecast[h].low,
                                               forecast[h].low, 0};
    return true;
}

bool lse_forecast_of(const lse_model *model, const lse_knobs *knobs,
                     lse_forecast forecast[LSE_HORIZONS], const lse_progress *progress,
                     lse_error *error) {
    lse_planner planner;
    bool done = lse_planner_begin(&planner, model, knobs, &(lse_request){0}, progress, error);
    size_t designs = model->study->designs,
           now = done ? designs - planner.verdicts->counts.undecided : 0;
    bool over = done && planner.verdicts->in_play == 0;
    for (size_t h = 0; h < LSE_HORIZONS; h++)
        forecast[h] = (lse_forecast){horizons[h], now, now, over ? now : designs, over ? 0 : NAN};
    if (done && !over && lse_all_informed(model)) {
        planner.model =
            lse_model_with_draws(model, &planner.scratch, (lse_job){progress, "", 0, 1, error});
        if (planner.model)
            planner.criterion = lse_model_criterion(planner.model, &planner.verdicts->knobs);
        done = planner.model && play_all(&planner, forecast);
    }
    lse_planner_end(&planner);
    return done;
}
