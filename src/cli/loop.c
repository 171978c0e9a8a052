#include "cli/loop.h"

#include "present/costs.h"

enum { TICK_MS = 200 };

typedef struct {
    cli_session *session;
    lse_evaluator *evaluator;
    lse_loop *loop;
    cli_loop_options options;
    const lse_loop_state *state;
    double step_began;
    size_t traced;   /* the count of measurements in the last line of the trace */
    lse_error fault; /* the first; after it nothing is started, but what runs is recorded */
} loop;

static const lse_rows *logged(const loop *self) {
    return lse_log_rows(self->session->log);
}

static size_t running(const loop *self) {
    return lse_evaluator_running(self->evaluator, NULL);
}

static bool active(const loop *self) {
    return self->fault.code == LSE_OK && !cli_stop_requested();
}

/* Where to put an error, so that a later one does not hide the first. */
static lse_error *fault(loop *self) {
    return self->fault.code == LSE_OK ? &self->fault : NULL;
}

/* An lse_progress, with no stage while waiting. A stage is named only once a step is slow, or the
 * line would flicker. */
static bool show_progress(void *context, const char *stage, double done) {
    const double slow = 0.5;
    loop *self = context;
    if (stage && lse_seconds() - self->step_began <= slow)
        return !cli_stop_requested();
    char counts[LSE_MESSAGE_SIZE], budget[LSE_NUMBER_SIZE] = "";
    present_counts(self->session->study, logged(self), self->state->verdicts, counts);
    if (self->options.loop.budget != LSE_NONE)
        snprintf(budget, sizeof budget, ", budget %zu", self->options.loop.budget);
    if (stage)
        cli_progress_show("%s%s; %s: %.0f%%", counts, budget, stage, 100 * done);
    else
        cli_progress_show("%s%s, %zu running", counts, budget, running(self));
    return !cli_stop_requested();
}

/* With a goal, what is shown needs no model. */
static bool prepare_to_show(loop *self, const lse_rows *rows) {
    self->step_began = lse_seconds();
    return lse_study_has_goal(self->session->study) ||
           lse_loop_assess(self->loop, rows, fault(self));
}

static void trace(loop *self, const lse_rows *rows) {
    if (rows->measurements == self->traced || cli_stop_requested() || !prepare_to_show(self, rows))
        return;
    self->traced = rows->measurements;
    cli_print_trace(self->session->study, rows, self->state->verdicts, fault(self));
}

static void start_jobs(loop *self) {
    self->step_began = lse_seconds();
    if (active(self))
        lse_loop_advance(self->loop, &self->fault);
}

static void announce(const loop *self, const lse_row *row, const char *text) {
    if (row->status != LSE_ROW_OK)
        cli_say("      %s (%s)", text, row->note);
    else if (lse_row_flagged(row))
        cli_say("%4zu  %s (%s)", logged(self)->measurements, text, row->note);
    else
        cli_say("%4zu  %s", logged(self)->measurements, text);
}

/* Returns whether a run had ended. */
static bool collect(loop *self, int timeout_ms) {
    lse_log *log = self->session->log;
    size_t lost = lse_log_lost(log)->count;
    const lse_row *row;
    bool recorded = lse_loop_collect(self->loop, NULL, timeout_ms, &row, fault(self));
    if (!row)
        return false;
    char text[LSE_MESSAGE_SIZE];
    present_row(self->session->study, row, text);
    if (lse_log_lost(log)->count > lost)
        cli_session_warn(self->session);
    if (!recorded)
        cli_say("levelset: this result is NOT in the log; keep it: %s", text);
    else if (!self->options.replay)
        announce(self, row, text);
    return true;
}

/* Every finished result goes to disk before any is fitted for the trace. */
static void harvest(loop *self, int timeout_ms) {
    lse_rows *untraced[CLI_MAX_JOBS];
    size_t count = 0;
    for (; collect(self, timeout_ms); timeout_ms = 0)
        if (self->options.trace)
            untraced[count++] = lse_rows_retain(logged(self));
    for (size_t i = 0; i < count; i++) {
        trace(self, untraced[i]);
        lse_rows_free(untraced[i]);
    }
}

static const char *reason_for_ending(const loop *self, lse_advice *advice) {
    const lse_verdicts *verdicts = self->state->verdicts;
    bool advised = verdicts && lse_advise(self->state->model, verdicts, advice, NULL);
    if (verdicts && verdicts->done && !verdicts->counts.undecided)
        return "Every design is decided.";
    if (advised && verdicts->done)
        return advice->text;
    if (logged(self)->measurements >= self->options.loop.budget)
        return "The budget is spent; a larger --budget goes on from here.";
    if (self->state->unaffordable > 0) {
        snprintf(advice->text, sizeof advice->text,
                 "The next run would cost %.100s; a larger --spend goes on from here.",
                 present_cost(self->session->study, self->state->unaffordable,
                              (char[PRESENT_LABEL_SIZE]){0}));
        return advice->text;
    }
    if (lse_evaluator_spent(self->evaluator))
        return "The table has no rows left.";
    if (advised && advice->stage >= LSE_CHECKING)
        return advice->text;
    const char *note = self->state->plan ? self->state->plan->note : "";
    snprintf(advice->text, sizeof advice->text, "Stopped: %s",
             *note ? note : "nothing is left to measure that would help");
    return advice->text;
}

/* A trace has told the result already, and is often one of many: a line is enough beside it. */
static void conclude(loop *self) {
    const lse_rows *rows = logged(self);
    if (!prepare_to_show(self, rows))
        return;
    char counts[LSE_MESSAGE_SIZE];
    lse_advice advice;
    const char *reason = reason_for_ending(self, &advice);
    if (self->options.trace) {
        cli_say("%s. %s", present_counts(self->session->study, rows, self->state->verdicts, counts),
                reason);
    } else if (cli_print_result(self->session->study, rows, self->state, fault(self))) {
        cli_paragraph(stdout, "%s", reason);
    }
    if (self->state->verdicts)
        cli_warn_of_suspects(self->state->model);
    if (rows->pending && !self->options.loop.pending)
        cli_say("Pending rows were left for whoever reserved them; --pending runs them.");
}

bool cli_loop(cli_session *session, lse_evaluator *evaluator, const cli_loop_options *options,
              lse_error *error) {
    loop self = {
        .session = session, .evaluator = evaluator, .options = *options, .traced = LSE_NONE};
    self.options.loop.progress = &(lse_progress){show_progress, &self};
    self.loop = lse_loop_new(session->log, evaluator, &self.options.loop, error);
    if (!self.loop)
        return false;
    self.state = lse_loop_look(self.loop);
    if (options->trace)
        trace(&self, logged(&self));
    for (start_jobs(&self); running(&self) && !cli_stop_requested(); start_jobs(&self)) {
        show_progress(&self, NULL, 0);
        harvest(&self, TICK_MS);
    }
    harvest(&self, 0);
    if (self.state->stalled)
        lse_error_set(
            fault(&self), LSE_FAILED,
            "stopped %s, which count against no design. Mend the command and run it again. If the "
            "settings are at fault, write failed as their status, or in the empty fields, in %s",
            self.state->failures >= LSE_MOST_FAILURES ? "after five failures in a row"
                                                      : "with nothing but failures",
            lse_log_path(session->log));
    lse_loop_settle(self.loop, fault(&self));
    if (active(&self))
        conclude(&self);
    if (cli_stop_requested() && (self.fault.code == LSE_OK || self.fault.code == LSE_CANCELLED))
        lse_error_set(&self.fault, LSE_CANCELLED,
                      "interrupted with %zu measured; the same command goes on from there",
                      logged(&self)->measurements);
    lse_loop_free(self.loop);
    *error = self.fault;
    return self.fault.code == LSE_OK;
}
