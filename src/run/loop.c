#include "levelset/loop.h"

#include "base/parallel.h"
#include "levelset/cost.h"
#include "log/results.h"
#include "run/failures.h"

#include <float.h>
#include <string.h>

struct lse_loop {
    lse_log *log;
    lse_evaluator *evaluator;
    lse_loop_options options;
    lse_loop_state state;
    lse_rows *reserved; /* the log at the start, if its pending rows are to be run */
    lse_rows *planned;  /* the rows behind the plan */
    size_t next_reserved, next_planned;
    const double *deferred; /* NULL, or `waiting`: the next setting, not started for its cost */
    double waiting[LSE_MAX_FACTORS];
    lse_failures failures;
    char note[LSE_MESSAGE_SIZE];
};

lse_loop *lse_loop_new(lse_log *log, lse_evaluator *evaluator, const lse_loop_options *options,
                       lse_error *error) {
    lse_loop *loop = lse_allocate(1, sizeof *loop, error);
    if (!loop)
        return NULL;
    loop->log = log;
    loop->evaluator = evaluator;
    loop->failures = (lse_failures){.log = log, .evaluator = evaluator};
    loop->options = options ? *options : (lse_loop_options){.budget = LSE_NONE, .jobs = 1};
    if (loop->options.pending)
        loop->reserved = lse_rows_retain(lse_log_rows(log));
    return loop;
}

void lse_loop_free(lse_loop *loop) {
    if (!loop)
        return;
    lse_model_free(loop->state.model);
    lse_verdicts_free(loop->state.verdicts);
    lse_plan_free(loop->state.plan);
    lse_rows_free(loop->planned);
    lse_rows_free(loop->reserved);
    lse_failures_free(&loop->failures);
    free(loop);
}

const lse_loop_state *lse_loop_look(const lse_loop *loop) {
    return &loop->state;
}

bool lse_loop_assess(lse_loop *loop, const lse_rows *rows, lse_error *error) {
    lse_loop_state *state = &loop->state;
    const lse_study *study = loop->evaluator->study;
    if (!state->model || lse_model_rows(state->model) != rows) {
        lse_model_free(state->model);
        state->model = lse_model_fit(study, rows, NULL, loop->options.progress, error);
        lse_verdicts_free(state->verdicts);
        state->verdicts = NULL;
    }
    if (!state->model || lse_study_has_goal(study))
        return state->model != NULL;
    if (!state->verdicts)
        state->verdicts = lse_judge(state->model, NULL, error);
    return state->verdicts != NULL;
}

/* What a table holds is just data, its failures and surprises too. */
static bool runs_command(const lse_loop *loop) {
    return !loop->evaluator->source->skip;
}

static void set_planned(lse_loop *loop, const lse_rows *rows) {
    lse_rows_free(loop->planned);
    loop->planned = rows ? lse_rows_retain(rows) : NULL;
}

/* The evaluations that the budget still allows. */
static size_t allowance(const lse_loop *loop) {
    size_t spent = lse_log_rows(loop->log)->measurements + loop->evaluator->running;
    return loop->options.budget > spent ? loop->options.budget - spent : 0;
}

/* The next setting that is reserved or planned, or NULL. */
static const double *take_setting(lse_loop *loop) {
    while (loop->reserved && loop->next_reserved < loop->reserved->count) {
        const lse_row *row = &loop->reserved->row[loop->next_reserved++];
        if (lse_row_is_plan(loop->evaluator->study, row))
            return row->setting;
    }
    bool planned = loop->state.plan && loop->next_planned < loop->state.plan->count;
    return planned ? loop->state.plan->suggestion[loop->next_planned++].setting : NULL;
}

bool lse_loop_request(lse_loop *loop, lse_request *request, lse_error *error) {
    request->barred = loop->evaluator->barred;
    request->running_count = lse_evaluator_running(loop->evaluator, &request->running);
    return !runs_command(loop) || lse_failures_avoid(&loop->failures, request, error);
}

static bool make_plan(lse_loop *loop, lse_error *error) {
    const lse_loop_options *options = &loop->options;
    size_t wanted = options->batch ? options->batch : options->jobs - loop->evaluator->running;
    lse_request request = {.count = wanted < allowance(loop) ? wanted : allowance(loop),
                           .insist = options->budget != LSE_NONE || options->capped};
    const lse_rows *rows = lse_log_rows(loop->log);
    set_planned(loop, rows);
    if (!lse_loop_request(loop, &request, error) || !lse_loop_assess(loop, rows, error))
        return false;
    request.verdicts = loop->state.verdicts;
    lse_plan_free(loop->state.plan);
    loop->state.plan = lse_suggest(loop->state.model, NULL, &request, options->progress, error);
    loop->next_planned = 0;
    return loop->state.plan != NULL;
}

/* Sets state.unaffordable. Evaluations at once may end in any order, so unless they share their
 * slow factors, each is taken to need every change. */
static bool weigh_cost(lse_loop *loop, const double *setting, lse_error *error) {
    const lse_study *study = loop->evaluator->study;
    loop->state.unaffordable = 0;
    if (!loop->options.capped)
        return true;
    lse_spending *spending = lse_spending_of(study, lse_log_rows(loop->log), error);
    if (!spending)
        return false;
    const double *running;
    size_t count = lse_evaluator_running(loop->evaluator, &running);
    double own = lse_run_cost(study, spending->last, setting), total = spending->spent + own;
    bool mixed = false;
    for (size_t i = 0; i < count; i++, running += study->factors) {
        total += lse_run_cost(study, NULL, running);
        mixed |= lse_change_cost(study, running, setting) > 0;
    }
    for (size_t i = 0; mixed && i < study->costs.slow_count; i++)
        total += (double)(count + 1) * study->costs.slow[i].cost;
    if (total > loop->options.spend * (1 + 1e-12))
        loop->state.unaffordable = fmax(own, DBL_MIN);
    lse_spending_free(spending);
    return true;
}

/* Starts the evaluation, or defers it if it may cost too much. */
static bool start(lse_loop *loop, const double *setting, lse_error *error) {
    if (!weigh_cost(loop, setting, error))
        return false;
    loop->deferred =
        loop->state.unaffordable > 0
            ? memmove(loop->waiting, setting, loop->evaluator->study->factors * sizeof *setting)
            : NULL;
    return loop->deferred || lse_evaluator_start(loop->evaluator, setting, error);
}

bool lse_loop_start(lse_loop *loop, const double *suggestion, const double *fixed,
                    lse_error *error) {
    lse_failures *failures = &loop->failures;
    bool quiet = !loop->evaluator->running;
    const double *setting =
        runs_command(loop) ? lse_failures_due(failures, fixed, quiet && !suggestion) : NULL;
    if (!setting && !lse_failures_block(failures))
        setting = suggestion;
    loop->state.stalled = !setting && quiet && lse_failures_open(failures);
    return !setting || start(loop, setting, error);
}

/* Sets *setting to the next that is reserved or suggested, or to NULL. */
static bool suggest(lse_loop *loop, const double **setting, lse_error *error) {
    const lse_evaluator *evaluator = loop->evaluator;
    for (;;) {
        *setting = take_setting(loop);
        /* A batch may hold more replicates than the table has. */
        if (*setting && !(evaluator->barred &&
                          evaluator->barred[lse_setting_cell(evaluator->study, *setting, NULL)]))
            return true;
        /* The same rows would give the same plan. */
        if (!*setting && (loop->planned == lse_log_rows(loop->log) ||
                          (loop->options.batch && evaluator->running)))
            return true;
        if (!*setting && !make_plan(loop, error))
            return false;
    }
}

bool lse_loop_advance(lse_loop *loop, lse_error *error) {
    lse_evaluator *evaluator = loop->evaluator;

    while (evaluator->running < loop->options.jobs && allowance(loop) && !evaluator->spent) {
        const double *setting =
            loop->deferred ? loop->deferred : lse_failures_due(&loop->failures, NULL, false);
        if (!setting && !lse_failures_block(&loop->failures) && !suggest(loop, &setting, error))
            return false;
        if (!lse_proceed(loop->options.progress, "starting a run", 0, error))
            return false;
        if (!setting)
            return lse_loop_start(loop, NULL, NULL, error);
        if (!start(loop, setting, error))
            return false;
        if (loop->deferred)
            return true;
    }
    return true;
}

static bool record(lse_loop *loop, const lse_row *row, lse_error *error) {
    size_t before = lse_log_rows(loop->log)->count;
    if (!lse_log_append(loop->log, row, 1, error)) {
        if (lse_log_keep(loop->log, row, NULL))
            lse_error_prefix(
                error,
                "the result is kept in the journal, for 'levelset recover' once this is mended: ");
        return false;
    }
    if (lse_log_rows(loop->log)->count != before + 1)
        lse_evaluator_skip(loop->evaluator, lse_log_rows(loop->log));
    return true;
}

static bool weigh_failures(lse_loop *loop, lse_error *error) {
    bool taken = lse_failures_take(&loop->failures, error);
    loop->state.failures = loop->failures.streak;
    return taken;
}

bool lse_loop_collect(lse_loop *loop, const lse_model *model, int timeout_ms, const lse_row **row,
                      lse_error *error) {
    lse_evaluator *evaluator = loop->evaluator;
    if (!lse_evaluator_collect(evaluator, timeout_ms, row, error) || !*row)
        return true;
    if (!runs_command(loop))
        return record(loop, *row, error);
    set_planned(loop, NULL);
    if ((*row)->status != LSE_ROW_OK)
        return weigh_failures(loop, error);
    bool held = lse_failures_hold(evaluator->study, *row);
    if (held)
        evaluator->row.note = LSE_WITHHELD_NOTE;
    lse_row_flag(model ? model : loop->state.model, &evaluator->row, loop->note);
    if (!held) {
        /* The reading goes to the log, or its journal, whatever became of the failures. */
        weigh_failures(loop, error);
        return record(loop, *row, error);
    }
    lse_reading readings[LSE_MAX_RESPONSES];
    lse_row rest = lse_failures_withhold(evaluator->study, *row, readings);
    if (!record(loop, &rest, error))
        return false;
    evaluator->row.run = lse_log_last_written(loop->log);
    return weigh_failures(loop, error);
}

bool lse_loop_settle(lse_loop *loop, lse_error *error) {
    set_planned(loop, NULL);
    loop->state.failures = 0;
    loop->state.stalled = false;
    return lse_failures_dismiss(&loop->failures, error);
}
