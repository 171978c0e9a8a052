#include "tui/history.h"
#include "tui/app.h"

#include <math.h>
#include <string.h>

void tui_history_free(void *history) {
    tui_history *own = history;
    lse_rows_free(own->rows);
    lse_study_free(own->study);
}

static void *run_counts(const tui_inputs *in) {
    lse_counts *counts = lse_arena_take(in->memory, 1, sizeof *counts);
    return counts &&
                   lse_counts_after(in->study, in->rows, &in->knobs, *(const size_t *)in->arguments,
                                    counts, in->progress, in->error)
               ? counts
               : NULL;
}

/* How many readings the two logs have in common before they first differ. */
static size_t shared_readings(const lse_study *study, const lse_rows *a, const lse_rows *b) {
    size_t shared = 0;
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        const lse_row *one = &a->row[i], *other = &b->row[i];
        bool excluded = one->status == LSE_ROW_EXCLUDED && other->status == LSE_ROW_EXCLUDED;
        if (!excluded && !tui_same_row(study, one, other))
            break;
        shared += one->status == LSE_ROW_OK;
    }
    return shared;
}

static void drop_outdated(const tui_app *app, tui_history *history) {
    bool same = history->study == app->study;
    for (size_t i = 0; i < lse_knob_count(app->study); i++)
        same = same && lse_knob_get(&history->knobs, &app->study->knob[i]) ==
                           lse_knob_get(&app->knobs, &app->study->knob[i]);
    if (same && history->rows == app->results.rows)
        return;
    size_t shared = same ? shared_readings(app->study, history->rows, app->results.rows) : 0;
    while (history->count > 0 && history->point[history->count - 1].measurements >= shared + same)
        history->count--;
    tui_history_free(history);
    history->rows = lse_rows_retain(app->results.rows);
    history->study = lse_study_retain(app->study);
    history->knobs = app->knobs;
}

static void add_point(tui_history *history, size_t measurements, lse_counts counts) {
    if (history->count == TUI_MOST_POINTS) {
        for (size_t i = 0; i < TUI_MOST_POINTS / 2; i++)
            history->point[i] = history->point[2 * i];
        history->count /= 2;
    }
    size_t at = 0;
    while (at < history->count && history->point[at].measurements < measurements)
        at++;
    if (at == history->count || history->point[at].measurements != measurements)
        memmove(history->point + at + 1, history->point + at,
                (history->count++ - at) * sizeof(tui_point));
    history->point[at] = (tui_point){measurements, counts};
}

/* The next number of measurements to work out, in the widest gap; or LSE_NONE. */
static size_t next_point(const tui_history *history, size_t parts) {
    const tui_point *point = history->point;
    if (point->measurements > 0)
        return 0;
    double step = fmax(1, (double)history->rows->measurements / (double)parts);
    size_t most = 1, next = LSE_NONE;
    for (size_t i = 1; i < history->count; i++) {
        size_t gap = point[i].measurements - point[i - 1].measurements;
        size_t steps = (size_t)lround((double)gap / step);
        if (steps > most) {
            most = steps;
            next = point[i - 1].measurements + (gap * (steps / 2) + steps / 2) / steps;
        }
    }
    return next;
}

bool tui_history_refine(tui_app *app, tui_history *history, size_t parts) {
    static const tui_task task = {TUI_USES_KNOBS, run_counts, NULL};
    drop_outdated(app, history);
    if (app->results.model_version != app->results.rows_version)
        return history->count == 0;
    add_point(history, history->rows->measurements, app->verdicts->counts);
    for (size_t next; (next = next_point(history, parts)) != LSE_NONE;) {
        tui_result result = tui_need(app, &task, &next, sizeof next);
        if (!result.fresh || !result.value)
            return !result.fresh;
        add_point(history, next, *(const lse_counts *)result.value);
    }
    return false;
}
