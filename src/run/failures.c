#include "run/failures.h"

#include "log/results.h"
#include "model/coordinates.h"

#include <math.h>
#include <string.h>

typedef enum {
    /* Awaiting a reading, after which the failure is: */
    TO_COUNT,     /* written as failed */
    TO_RETRY,     /* tried once more */
    TO_SET_ASIDE, /* written as excluded, and its setting left alone */
    TO_DROP,      /* written as excluded */
    /* After it: */
    DUE,
    RETRYING,
    SET_ASIDE,
    GONE,
} stage;

typedef struct {
    lse_rows *copy;
    double ended;
    stage stage;
    bool second; /* at this setting, with a reading between the two */
} failure;

static failure *first(const lse_failures *self) {
    return self->held.items;
}

static bool same_setting(const lse_failures *self, const double *a, const double *b) {
    return !lse_compare_settings(a, b, self->evaluator->study->factors);
}

/* A failure at that setting and stage; GONE stands for any stage. */
static failure *find(const lse_failures *self, const double *setting, stage wanted) {
    for (size_t i = 0; i < self->held.count; i++) {
        failure *each = &first(self)[i];
        if ((wanted == GONE || each->stage == wanted) &&
            same_setting(self, each->copy->row->setting, setting))
            return each;
    }
    return NULL;
}

static bool fails_alone(const lse_study *study, const lse_row *row, size_t response) {
    return row->status == LSE_ROW_OK && lse_row_reading(row, response).failed &&
           study->response[response].aim != LSE_RECORDED;
}

bool lse_failures_hold(const lse_study *study, const lse_row *row) {
    bool held = row->status != LSE_ROW_OK;
    for (size_t r = 0; r < study->responses; r++)
        held |= fails_alone(study, row, r);
    return held;
}

lse_row lse_failures_withhold(const lse_study *study, const lse_row *row,
                              lse_reading readings[LSE_MAX_RESPONSES]) {
    lse_row logged = *row;
    for (size_t r = 0; r < study->responses; r++) {
        readings[r] = lse_row_reading(row, r);
        readings[r].failed &= !fails_alone(study, row, r);
    }
    lse_row_set_readings(study, &logged, readings);
    return logged;
}

/* Somebody may have told those results meanwhile, or excluded the run. */
static bool fill_in(const lse_failures *self, const lse_row *row, lse_error *error) {
    const lse_study *study = self->evaluator->study;
    const lse_row *logged = NULL;
    if (!lse_rows_find_run(lse_log_rows(self->log), row->run, &logged, error))
        return false;
    if (!logged || logged->status != LSE_ROW_OK)
        return true;
    lse_reading readings[LSE_MAX_RESPONSES];
    for (size_t r = 0; r < study->responses; r++)
        readings[r] = (lse_reading){
            .value = NAN, .failed = fails_alone(study, row, r) && lse_row_lacks(logged, r)};
    return lse_log_fill(self->log, logged, readings, error);
}

static bool write_as(const lse_failures *self, const failure *held, lse_row_status status,
                     lse_error *error) {
    lse_row row = *held->copy->row;
    if (row.status == LSE_ROW_OK)
        return status != LSE_ROW_FAILED || fill_in(self, &row, error);
    row.status = status;
    row.time = NULL;
    return lse_log_append(self->log, &row, 1, error);
}

static void sweep(lse_failures *self) {
    size_t kept = 0;
    for (size_t i = 0; i < self->held.count; i++) {
        if (first(self)[i].stage == GONE)
            lse_rows_free(first(self)[i].copy);
        else
            first(self)[kept++] = first(self)[i];
    }
    self->held.count = kept;
}

static stage judge(const lse_failures *self, bool second) {
    lse_blame blame = self->evaluator->blame;
    if (second)
        return blame == LSE_BLAME_COMMAND ? TO_SET_ASIDE : TO_COUNT;
    return blame == LSE_BLAME_SETTING && self->worked ? TO_COUNT : TO_RETRY;
}

static bool hold(lse_failures *self, const lse_row *row, bool control, lse_error *error) {
    lse_rows *copy = lse_rows_new(self->evaluator->study, row, 1, error);
    failure *earlier = find(self, row->setting, RETRYING);
    failure *slot = !copy || earlier ? earlier : lse_grow(&self->held, 1, sizeof *slot);
    if (!copy || !slot) {
        lse_rows_free(copy);
        return LSE_NO_MEMORY(error);
    }
    if (earlier)
        lse_rows_free(earlier->copy);
    *slot = (failure){copy, lse_seconds(), control ? TO_DROP : judge(self, earlier), earlier};
    self->control_failed |= control;
    self->streak++;
    for (size_t i = 0; i < self->held.count && self->streak >= LSE_MOST_FAILURES; i++)
        if (first(self)[i].stage == TO_COUNT && !first(self)[i].second)
            first(self)[i].stage = TO_RETRY;
    return true;
}

/* A run that was already under way may have outlived whatever broke the others. */
static bool confirm(lse_failures *self, const lse_row *reading, lse_error *error) {
    const failure *disproved = find(self, reading->setting, RETRYING);
    bool written = true;
    for (size_t i = 0; i < self->held.count; i++) {
        failure *each = &first(self)[i];
        if (each != disproved && (each->stage >= DUE || each->ended > self->evaluator->began))
            continue;
        if (each->stage != TO_RETRY)
            written &= write_as(self, each,
                                each->stage == TO_COUNT ? LSE_ROW_FAILED : LSE_ROW_EXCLUDED, error);
        each->stage = each->stage == TO_RETRY       ? DUE
                      : each->stage == TO_SET_ASIDE ? SET_ASIDE
                                                    : GONE;
    }
    sweep(self);
    self->streak = 0;
    self->worked = true;
    self->control_failed = false;
    return written;
}

static void end_control(lse_failures *self) {
    lse_rows_free(self->control);
    self->control = NULL;
}

bool lse_failures_take(lse_failures *self, lse_error *error) {
    const lse_row *row = &self->evaluator->row;
    bool control = self->control && same_setting(self, self->control->row->setting, row->setting);
    if (control)
        end_control(self);
    return lse_failures_hold(self->evaluator->study, row) ? hold(self, row, control, error)
                                                          : confirm(self, row, error);
}

bool lse_failures_dismiss(lse_failures *self, lse_error *error) {
    bool written = true;
    for (size_t i = 0; i < self->held.count; i++)
        if (first(self)[i].stage != SET_ASIDE)
            written &= write_as(self, &first(self)[i], LSE_ROW_EXCLUDED, error);
    lse_failures_free(self);
    *self = (lse_failures){.log = self->log, .evaluator = self->evaluator};
    return written;
}

void lse_failures_free(lse_failures *self) {
    for (size_t i = 0; i < self->held.count; i++)
        lse_rows_free(first(self)[i].copy);
    end_control(self);
    free(self->held.items);
    free(self->avoided.items);
    free(self->barred);
}

/* A row of the log may lie where the study, as it is now, would never send the rig. */
static bool may_run(const lse_study *study, const double *setting, const double *fixed) {
    bool allowed = !lse_setting_breaks(study, setting, false);
    for (size_t f = 0; f < study->factors && allowed; f++)
        allowed = setting[f] >= study->factor[f].low && setting[f] <= study->factor[f].high &&
                  (!fixed || isnan(fixed[f]) || fixed[f] == setting[f]);
    if (allowed && study->cells)
        lse_setting_cell(study, setting, &allowed);
    return allowed;
}

/* Whether the row has a reading, and one of each response whose failure is held. */
static bool has_worked(const lse_failures *self, const lse_row *row) {
    const lse_study *study = self->evaluator->study;
    bool worked = row->status == LSE_ROW_OK && !lse_failures_hold(study, row);
    for (size_t i = 0; worked && i < self->held.count; i++)
        for (size_t r = 0; r < study->responses; r++)
            worked &= !fails_alone(study, first(self)[i].copy->row, r) || !lse_row_lacks(row, r);
    return worked;
}

static const double *begin_control(lse_failures *self, const double *fixed) {
    const lse_study *study = self->evaluator->study;
    const lse_rows *rows = lse_log_rows(self->log);
    if (self->control || (self->control_failed && self->streak >= LSE_MOST_FAILURES))
        return NULL;
    for (size_t i = rows->count; i-- > 0 && !self->control;)
        if (has_worked(self, &rows->row[i]) && may_run(study, rows->row[i].setting, fixed))
            self->control = lse_rows_new(study, &rows->row[i], 1, NULL);
    return self->control ? self->control->row->setting : NULL;
}

/* Until the log has a reading, there is no setting to check the command on, and the plan would
 * start with the same five for ever. So those that gave nothing before come last. */
static bool tried_in_vain(const lse_failures *self, const lse_rows *rows, size_t index) {
    const lse_row *row = &rows->row[index];
    return rows->measurements == 0 && row->status == LSE_ROW_EXCLUDED &&
           !lse_row_has_value(self->evaluator->study, row) &&
           may_run(self->evaluator->study, row->setting, NULL);
}

const double *lse_failures_due(lse_failures *self, const double *fixed, bool idle) {
    const lse_study *study = self->evaluator->study;
    /* The run that could be the fifth failure goes where a failure can only be the command's. */
    bool check = self->streak + 1 >= LSE_MOST_FAILURES || (idle && lse_failures_open(self));
    const double *control = check ? begin_control(self, fixed) : NULL;
    if (control || lse_failures_block(self))
        return control;
    for (size_t i = 0; i < self->held.count; i++) {
        failure *each = &first(self)[i];
        if (each->stage == DUE && may_run(study, each->copy->row->setting, fixed)) {
            each->stage = RETRYING;
            return each->copy->row->setting;
        }
    }
    const lse_rows *rows = lse_log_rows(self->log);
    for (size_t i = 0; idle && i < rows->count; i++) {
        const double *setting = rows->row[i].setting;
        if (tried_in_vain(self, rows, i) && may_run(study, setting, fixed) &&
            !find(self, setting, GONE))
            return setting;
    }
    return NULL;
}

bool lse_failures_block(const lse_failures *self) {
    return self->control || self->streak >= LSE_MOST_FAILURES;
}

bool lse_failures_open(const lse_failures *self) {
    for (size_t i = 0; i < self->held.count; i++)
        if (first(self)[i].stage < DUE)
            return true;
    return false;
}

static bool avoid(lse_failures *self, const double *setting, bool bar) {
    const lse_study *study = self->evaluator->study;
    size_t size = study->factors * sizeof *setting;
    if (bar && study->cells) {
        if (!self->barred && !(self->barred = calloc(study->cells, sizeof *self->barred)))
            return false;
        self->barred[lse_setting_cell(study, setting, NULL)] = true;
    }
    return lse_append(&self->avoided, setting, size);
}

bool lse_failures_avoid(lse_failures *self, lse_request *request, lse_error *error) {
    const lse_rows *rows = lse_log_rows(self->log);
    bool ok = true;
    free(self->barred);
    self->barred = NULL;
    self->avoided.count = 0;
    for (size_t i = 0; i < request->running_count; i++)
        ok &= avoid(self, request->running + i * self->evaluator->study->factors, false);
    for (size_t i = 0; i < self->held.count; i++)
        if (first(self)[i].stage != TO_DROP && first(self)[i].stage != RETRYING)
            ok &= avoid(self, first(self)[i].copy->row->setting, true);
    for (size_t i = 0; rows->measurements == 0 && i < rows->count; i++)
        if (tried_in_vain(self, rows, i))
            ok &= avoid(self, rows->row[i].setting, true);
    request->running = self->avoided.items;
    request->running_count = self->avoided.count;
    request->barred = self->barred;
    return ok || LSE_NO_MEMORY(error);
}
