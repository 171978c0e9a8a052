#include "tui/worker.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* One piece of work, from the moment it is needed until its result is replaced. */
typedef struct {
    const tui_task *task;
    tui_inputs inputs; /* retained until the job has run */
    uint64_t version, serial;
    void *value;
    lse_error error;
    lse_arena memory;
    size_t size;
    max_align_t arguments[];
} job;

enum { MAX_TASKS = 32 };
static const double long_work = 0.5; /* seconds */

struct tui_worker {
    int wake;
    job *done[MAX_TASKS]; /* the latest of each task */
    job *running, *wanted;
    bool still_wanted; /* the running job is the first need of this frame */
    uint64_t serial;
    double started;
    pthread_t thread;
    atomic_bool cancelled, ended;
    pthread_mutex_t lock; /* guards the report */
    tui_report report;
};

static void release_inputs(job *work) {
    lse_model_free((lse_model *)work->inputs.model);
    lse_rows_free((lse_rows *)work->inputs.rows);
    lse_study_free((lse_study *)work->inputs.study);
    work->inputs = (tui_inputs){.knobs = work->inputs.knobs};
}

static void job_free(job *work) {
    if (!work)
        return;
    if (work->value && work->task->free)
        work->task->free(work->value);
    lse_arena_free(&work->memory);
    release_inputs(work);
    free(work);
}

static job *job_new(const tui_task *task, const tui_inputs *inputs, uint64_t version,
                    const void *arguments, size_t size) {
    job *work = calloc(1, sizeof *work + size);
    if (!work)
        return NULL;
    work->task = task;
    work->version = version;
    work->size = size;
    work->inputs = (tui_inputs){lse_study_retain(inputs->study),
                                lse_rows_retain(inputs->rows),
                                inputs->model ? lse_model_retain(inputs->model) : NULL,
                                inputs->knobs,
                                work->arguments,
                                .error = &work->error,
                                .memory = &work->memory};
    if (size)
        memcpy(work->arguments, arguments, size);
    return work;
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return size == 0 || memcmp(a, b, size) == 0;
}

static bool job_is(const job *work, const tui_task *task, const tui_inputs *inputs,
                   uint64_t version, const void *arguments, size_t size) {
    return work && work->task == task && work->version == version && work->size == size &&
           same_bytes(&work->inputs.knobs, &inputs->knobs, sizeof inputs->knobs) &&
           same_bytes(work->arguments, arguments, size);
}

static bool report(void *context, const char *stage, double share) {
    tui_worker *worker = context;
    pthread_mutex_lock(&worker->lock);
    if (*stage)
        snprintf(worker->report.stage, sizeof worker->report.stage, "%s", stage);
    worker->report.share = share;
    pthread_mutex_unlock(&worker->lock);
    return !atomic_load(&worker->cancelled);
}

static void *run(void *context) {
    tui_worker *worker = context;
    job *work = worker->running;
    /* A batch thread keeps its share of the processor, but never preempts the one with the keys. */
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
    work->inputs.progress = &(lse_progress){report, worker};
    work->value = work->task->run(&work->inputs);
    if (work->memory.failed)
        lse_error_no_memory(&work->error);
    atomic_store(&worker->ended, true);
    ssize_t written = write(worker->wake, "", 1);
    (void)written; /* a full pipe wakes the loop as well */
    return NULL;
}

/* A thread that asks for short time slices is run soonest when it wakes, while a fit fills every
 * core. Older kernels ignore the wish. */
static void favour_this_thread(void) {
    enum { RESET_ON_FORK = 1, SLICE_NS = 200000 };
    struct {
        uint32_t size, policy;
        uint64_t flags;
        int32_t nice;
        uint32_t priority;
        uint64_t runtime, deadline, period;
    } wish = {0};
    if (syscall(SYS_sched_getattr, 0, &wish, sizeof wish, 0) == 0 && wish.policy == SCHED_OTHER) {
        wish.flags = RESET_ON_FORK;
        wish.runtime = SLICE_NS;
        syscall(SYS_sched_setattr, 0, &wish, 0);
    }
}

tui_worker *tui_worker_new(int wake) {
    favour_this_thread();
    tui_worker *worker = calloc(1, sizeof *worker);
    if (worker) {
        worker->wake = wake;
        pthread_mutex_init(&worker->lock, NULL);
    }
    return worker;
}

void tui_worker_forget(tui_worker *worker) {
    atomic_store(&worker->cancelled, true);
    for (size_t i = 0; i < MAX_TASKS; i++) {
        job_free(worker->done[i]);
        worker->done[i] = NULL;
    }
}

void tui_worker_free(tui_worker *worker) {
    if (!worker)
        return;
    tui_worker_forget(worker);
    if (worker->running)
        pthread_join(worker->thread, NULL);
    job_free(worker->running);
    job_free(worker->wanted);
    pthread_mutex_destroy(&worker->lock);
    free(worker);
}

static job **slot_of(tui_worker *worker, const tui_task *task) {
    size_t i = 0;
    while (i + 1 < MAX_TASKS && worker->done[i] && worker->done[i]->task != task)
        i++;
    return &worker->done[i];
}

static void keep(tui_worker *worker, job *work) {
    job **slot = slot_of(worker, work->task);
    job_free(*slot);
    release_inputs(work);
    work->serial = ++worker->serial;
    *slot = work;
}

void tui_worker_collect(tui_worker *worker) {
    job_free(worker->wanted);
    worker->wanted = NULL;
    worker->still_wanted = false;
    if (!worker->running || !atomic_load(&worker->ended))
        return;
    pthread_join(worker->thread, NULL);
    if (atomic_load(&worker->cancelled))
        job_free(worker->running);
    else
        keep(worker, worker->running);
    worker->running = NULL;
}

tui_result tui_worker_last(tui_worker *worker, const tui_task *task) {
    const job *last = *slot_of(worker, task);
    if (!last || last->task != task)
        return (tui_result){0};
    return (tui_result){.value = last->value, .serial = last->serial};
}

tui_result tui_worker_need(tui_worker *worker, const tui_task *task, const tui_inputs *inputs,
                           uint64_t version, const void *arguments, size_t size) {
    const job *last = *slot_of(worker, task);
    tui_result result = tui_worker_last(worker, task);
    result.fresh = job_is(last, task, inputs, version, arguments, size);
    if (result.fresh && !result.value)
        result.error = last->error.message;
    if (result.fresh || worker->wanted || worker->still_wanted)
        return result;
    if (job_is(worker->running, task, inputs, version, arguments, size) &&
        !atomic_load(&worker->cancelled))
        worker->still_wanted = true;
    else
        worker->wanted = job_new(task, inputs, version, arguments, size);
    return result;
}

void tui_worker_dispatch(tui_worker *worker) {
    if (worker->running) {
        if (!worker->still_wanted)
            atomic_store(&worker->cancelled, true);
        return;
    }
    if (!worker->wanted)
        return;
    worker->running = worker->wanted;
    worker->wanted = NULL;
    worker->started = lse_seconds();
    worker->report = (tui_report){"working", NAN};
    atomic_store(&worker->cancelled, false);
    atomic_store(&worker->ended, false);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, LSE_STACK_BYTES);
    int failure = pthread_create(&worker->thread, &attributes, run, worker);
    pthread_attr_destroy(&attributes);
    if (failure) {
        lse_error_set(&worker->running->error, LSE_FAILED, "cannot start a thread: %s",
                      strerror(failure));
        keep(worker, worker->running);
        worker->running = NULL;
    }
}

bool tui_worker_busy(const tui_worker *worker) {
    return worker->running != NULL;
}

tui_report tui_worker_report(tui_worker *worker) {
    if (!worker->running || lse_seconds() < worker->started + long_work)
        return (tui_report){0};
    pthread_mutex_lock(&worker->lock);
    tui_report latest = worker->report;
    pthread_mutex_unlock(&worker->lock);
    return latest;
}
