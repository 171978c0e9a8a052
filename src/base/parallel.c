#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { MAX_WORKERS = 16 };

typedef struct {
    lse_task *run;
    void *context;
    size_t count;
    atomic_size_t next;
} queue;

typedef struct {
    queue *queue;
    size_t index;
    pthread_t thread;
} worker;

size_t lse_workers(void) {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return 1;
    return CPU_COUNT(&allowed) < MAX_WORKERS ? (size_t)CPU_COUNT(&allowed) : MAX_WORKERS;
}

bool lse_proceed(const lse_progress *progress, const char *stage, double done, lse_error *error) {
    if (progress && progress->report && !progress->report(progress->context, stage, done))
        return LSE_FAIL(error, LSE_CANCELLED, "cancelled");
    return true;
}

bool lse_job_proceed(lse_job job, double done) {
    return lse_proceed(job.progress, job.stage, job.from + job.span * done, job.error);
}

static void *work(void *argument) {
    worker *self = argument;
    queue *tasks = self->queue;
    for (size_t task = tasks->next++; task < tasks->count; task = tasks->next++)
        tasks->run(tasks->context, task, self->index);
    return NULL;
}

bool lse_parallel(size_t count, size_t workers, lse_task *run, void *context, lse_job job) {
    queue tasks = {.run = run, .context = context, .count = count};
    worker others[MAX_WORKERS];
    size_t started = 0;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, LSE_STACK_BYTES);
    /* A thread that cannot start only leaves more for the rest. */
    for (; started + 1 < workers && started + 1 < count && started + 1 < MAX_WORKERS; started++) {
        others[started] = (worker){.queue = &tasks, .index = started + 1};
        if (pthread_create(&others[started].thread, &attributes, work, &others[started]) != 0)
            break;
    }
    pthread_attr_destroy(&attributes);
    bool going = true;
    for (size_t task = tasks.next++; task < count; task = tasks.next++) {
        going = lse_job_proceed(job, (double)task / (double)count);
        if (going)
            run(context, task, 0);
        else
            tasks.next = count;
    }
    for (size_t i = 0; i < started; i++)
        pthread_join(others[i].thread, NULL);
    return going;
}

typedef struct {
    lse_fallible_task *run;
    void *context;
    atomic_bool failed;
    lse_error error;
} attempt;

static void run_one(void *context, size_t task, size_t index) {
    (void)index;
    attempt *self = context;
    LSE_SCRATCH(scratch);
    lse_error error;
    if (!self->failed && !self->run(self->context, task, &scratch, &error) &&
        !atomic_exchange(&self->failed, true))
        self->error = error;
}

bool lse_parallel_try(size_t count, size_t workers, lse_fallible_task *run, void *context,
                      lse_job job) {
    attempt self = {.run = run, .context = context};
    return lse_parallel(count, workers, run_one, &self, job) &&
           (!self.failed || LSE_FAIL(job.error, self.error.code, "%s", self.error.message));
}
