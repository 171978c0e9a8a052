/* Slow work, off the thread that reads keys. Nobody submits or cancels: each frame says what it
 * needs, most urgent first, and the worker runs the first need that is not met. Work that the
 * latest frame did not ask for, or that must give way, is cancelled. */
#ifndef LSE_TUI_WORKER_H
#define LSE_TUI_WORKER_H

#include "present/subject.h"

/* What a task works from. It stays valid and unchanged while the task runs. */
typedef struct {
    const lse_study *study;
    const lse_rows *rows;
    const lse_model *model; /* only with TUI_USES_MODEL; then rows are the model's */
    lse_knobs knobs;        /* only with TUI_USES_KNOBS */
    /* The worker fills in the rest. */
    const void *arguments;
    const lse_progress *progress;
    lse_error *error;
    lse_arena *memory; /* lasts as long as the value; if it fails, just return NULL */
} tui_inputs;

enum { TUI_USES_MODEL = 1, TUI_USES_KNOBS = 2 };

/* A kind of work. Its address is its identity, so make it a static constant. */
typedef struct {
    int uses; /* besides the study and the rows: a change in any of them makes a result stale */
    /* Runs on the worker, and must touch nothing but its inputs. Returns NULL on failure. */
    void *(*run)(const tui_inputs *in);
    void (*free)(void *value); /* NULL if it is all in `memory` */
} tui_task;

typedef struct {
    /* The latest value, which may be for older rows or arguments, but is for a study with the same
     * factors and levels. NULL if there is none. Valid until the loop next waits. */
    const void *value;
    bool fresh;        /* the value, or the error, is for exactly what was asked */
    const char *error; /* why the work that was asked for failed, or NULL */
    uint64_t serial;   /* changes whenever value does */
} tui_result;

typedef struct tui_worker tui_worker;

/* It writes a zero byte to `wake` when a task ends. */
tui_worker *tui_worker_new(int wake);
void tui_worker_free(tui_worker *worker);
/* Takes in the result of a task that has ended, and forgets the needs of the last frame. */
void tui_worker_collect(tui_worker *worker);
/* `version` stands for the study, rows and model. The arguments are copied and compared as bytes.
 */
tui_result tui_worker_need(tui_worker *worker, const tui_task *task, const tui_inputs *inputs,
                           uint64_t version, const void *arguments, size_t size);
/* The latest value of a task, as a stale result, without asking for another. */
tui_result tui_worker_last(tui_worker *worker, const tui_task *task);
/* Starts or cancels work to match the needs stated since tui_worker_collect. */
void tui_worker_dispatch(tui_worker *worker);
/* Drops every result, for a study whose factors have changed. */
void tui_worker_forget(tui_worker *worker);
bool tui_worker_busy(const tui_worker *worker);
/* The latest report of a task that has been running for a while. Otherwise its stage is "". */
typedef struct {
    char stage[96];
    double share; /* NAN if the task does not say */
} tui_report;
tui_report tui_worker_report(tui_worker *worker);

#endif
