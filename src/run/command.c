/* Measuring by running a command. A thread watches each run, so that its output is read and its
 * time-out kept while the caller is busy fitting. */
#include "base/arena.h"
#include "levelset/text.h"
#include "run/answer.h"
#include "run/process.h"
#include "run/source.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREAD_STACK = 1 << 20 };

typedef struct {
    lse_evaluator base;
    lse_arena arena;
    char **argv;
    size_t argc;
    double timeout;
    int ended_fd; /* counts the jobs that have ended and are not collected */
    int stop_fd;  /* readable once every job is to end */
    lse_guard guard;
    lse_reading readings[LSE_MAX_RESPONSES]; /* of the latest row, like the note */
    char note[LSE_MESSAGE_SIZE];
} command;

typedef struct {
    const command *owner;
    char **argv;
    pthread_t thread;
    sem_t started;
    int cause; /* why it did not start, as an errno */
    double began;
    atomic_bool ended;
    lse_process process;
} job;

/* The factor that text, which is at a '{', names; *end is then past the '}'. */
static size_t named_factor(const lse_study *study, const char *text, const char **end) {
    char name[LSE_MESSAGE_SIZE];
    const char *close = strchr(text, '}');
    if (!close || close - text > LSE_MESSAGE_SIZE)
        return LSE_NONE;
    snprintf(name, sizeof name, "%.*s", (int)(close - text - 1), text + 1);
    *end = close + 1;
    return lse_factor_find(study, name);
}

/* Braces that name no factor stay, as awk and JSON need. */
static char *substitute(const lse_study *study, const char *text, const double *setting) {
    char *result = NULL;
    size_t length;
    FILE *out = open_memstream(&result, &length);
    if (!out)
        return NULL;
    while (*text) {
        const char *end = text;
        size_t f = *text == '{' ? named_factor(study, text, &end) : LSE_NONE;
        if (f == LSE_NONE) {
            fputc(*text++, out);
            continue;
        }
        if (study->factor[f].labels)
            fputs(study->factor[f].labels[(size_t)setting[f]], out);
        else /* every digit but those that turn 0.3 into 0.30000000000000004 */
            fprintf(out, "%.15g", setting[f]);
        text = end;
    }
    bool failed = ferror(out);
    if (fclose(out) == 0 && !failed)
        return result;
    free(result);
    return NULL;
}

static void free_job(job *run) {
    for (char **word = run->argv; word && *word; word++)
        free(*word);
    free(run->argv);
    sem_destroy(&run->started);
    free(run);
}

static job *new_job(const command *self, const double *setting) {
    job *run = calloc(1, sizeof *run);
    if (!run)
        return NULL;
    run->owner = self;
    run->began = lse_seconds();
    sem_init(&run->started, 0, 0);
    run->argv = calloc(self->argc + 1, sizeof *run->argv);
    bool ok = run->argv != NULL;
    for (size_t i = 0; ok && i < self->argc; i++)
        ok = (run->argv[i] = substitute(self->base.study, self->argv[i], setting)) != NULL;
    if (ok)
        return run;
    free_job(run);
    return NULL;
}

static void *watch(void *context) {
    job *run = context;
    run->cause = lse_process_start(&run->process, run->argv, &run->owner->guard);
    sem_post(&run->started);
    if (run->cause)
        return NULL;
    lse_process_watch(&run->process, run->owner->timeout, run->owner->stop_fd);
    run->ended = true;
    eventfd_write(run->owner->ended_fd, 1);
    return NULL;
}

/* Returns 0 or an errno. The thread takes no signals: they are for the caller's. */
static int launch(job *run) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int cause = pthread_create(&run->thread, &attributes, watch, run);
    if (!cause)
        sem_wait(&run->started);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    if (!cause && run->cause)
        pthread_join(run->thread, NULL);
    return cause ? cause : run->cause;
}

static void *start(lse_evaluator *evaluator, const double *setting, lse_error *error) {
    job *run = new_job((command *)evaluator, setting);
    if (!run)
        return LSE_NULL(LSE_NO_MEMORY(error));
    int cause = launch(run);
    if (!cause)
        return run;
    const char *fix =
        cause == EACCES   ? "; make it executable with chmod +x"
        : cause != ENOENT ? NULL
        : strchr(run->argv[0], ' ')
            ? "; no shell reads the command, so give each argument as a word of its own"
            : "; check its name, and write ./NAME for a program in this folder";
    lse_error_set(error, fix ? LSE_BAD_INPUT : LSE_FAILED, "cannot run '%.200s': %s%s",
                  run->argv[0], strerror(cause), fix ? fix : "");
    free_job(run);
    return NULL;
}

static size_t wait_for_job(lse_evaluator *evaluator, int timeout_ms) {
    struct pollfd ended = {.fd = ((command *)evaluator)->ended_fd, .events = POLLIN};
    eventfd_t one;
    if (poll(&ended, 1, timeout_ms) > 0 && eventfd_read(ended.fd, &one) == 0)
        for (size_t i = 0; i < evaluator->running; i++)
            if (((job *)evaluator->jobs[i])->ended)
                return i;
    return LSE_NONE;
}

/* Fills the row's readings and status, or returns false with the reason why there is no answer. */
static bool read_result(command *self, const lse_process *process, lse_row *row, lse_error *why) {
    int status = process->status;
    row->status = LSE_ROW_FAILED;
    if (process->timed_out)
        return LSE_FAIL(why, LSE_FAILED, "timed out after %g s", self->timeout);
    if (WIFSIGNALED(status))
        return LSE_FAIL(why, LSE_FAILED, "ended by signal %d (%s)", WTERMSIG(status),
                        strsignal(WTERMSIG(status)));
    int code = WEXITSTATUS(status);
    if (code)
        return LSE_FAIL(why, LSE_FAILED, "exit status %d", code);
    if (!process->out.length)
        return LSE_FAIL(why, LSE_FAILED, "printed nothing");
    if (process->out.cut)
        return LSE_FAIL(why, LSE_FAILED, "its last line is too long to be a reading");
    if (!lse_answer_parse(self->base.study, process->out.text, self->readings, why)) {
        lse_error_prefix(why, "its last line is no reading: ");
        return false;
    }
    lse_row_set_readings(self->base.study, row, self->readings);
    /* Without any reading, the run may have failed through the command's fault. */
    if (row->status != LSE_ROW_OK)
        row->status = LSE_ROW_FAILED;
    return true;
}

/* Shells and wrappers exit with 126 or 127 for a program that they could not start, and with 128
 * plus the signal for one that was stopped. */
static int exit_code(const lse_process *process) {
    int status = process->status;
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

/* A crash may be the setting's or an accident, such as a busy licence server, and SIGTERM may come
 * from a person or from a scheduler's time limit. */
static lse_blame blame(const lse_process *process, bool reported) {
    int code = exit_code(process);
    if (process->timed_out || reported)
        return LSE_BLAME_SETTING;
    return code == 126 || code == 127 || code == 128 + SIGINT || code == 128 + SIGHUP
               ? LSE_BLAME_COMMAND
               : LSE_BLAME_EITHER;
}

static void finish(lse_evaluator *evaluator, void *ended) {
    command *self = (command *)evaluator;
    job *run = ended;
    pthread_join(run->thread, NULL);
    evaluator->began = run->began;
    lse_error why;
    bool answered = read_result(self, &run->process, &evaluator->row, &why);
    evaluator->blame = blame(&run->process, answered);
    if (evaluator->row.status != LSE_ROW_OK) {
        if (evaluator->blame == LSE_BLAME_COMMAND ||
            (evaluator->blame == LSE_BLAME_EITHER && exit_code(&run->process) == 128 + SIGTERM))
            evaluator->row.status = LSE_ROW_EXCLUDED;
        const lse_tail *said = &run->process.err;
        char note[LSE_MESSAGE_SIZE];
        snprintf(note, sizeof note, "%s%s%.240s", answered ? "reported a failure" : why.message,
                 said->length ? ": " : "", said->text);
        evaluator->row.note = lse_printable(note, self->note, sizeof self->note);
    }
    free_job(run);
}

static void close_command(lse_evaluator *evaluator) {
    command *self = (command *)evaluator;
    eventfd_write(self->stop_fd, 1);
    for (size_t i = 0; i < evaluator->running; i++) {
        job *run = evaluator->jobs[i];
        pthread_join(run->thread, NULL);
        free_job(run);
    }
    lse_guard_end(&self->guard);
    close(self->ended_fd);
    close(self->stop_fd);
    lse_arena_free(&self->arena);
}

static bool prepare(command *self, char *const *argv, lse_error *error) {
    self->ended_fd = eventfd(0, EFD_CLOEXEC | EFD_SEMAPHORE);
    self->stop_fd = eventfd(0, EFD_CLOEXEC);
    if (self->ended_fd < 0 || self->stop_fd < 0 || !lse_guard_start(&self->guard))
        return LSE_FAIL(error, LSE_FAILED, "cannot prepare to run a command: %s", strerror(errno));
    while (argv[self->argc])
        self->argc++;
    if (!self->argc)
        return LSE_FAIL(error, LSE_BAD_INPUT, "the command is empty; name a program after --");
    self->argv = LSE_TAKE(&self->arena, char *, self->argc);
    for (size_t i = 0; self->argv && i < self->argc; i++)
        self->argv[i] = lse_arena_text(&self->arena, argv[i]);
    return !self->arena.failed || LSE_NO_MEMORY(error);
}

lse_evaluator *lse_evaluator_command(const lse_study *study, char *const *argv, double timeout,
                                     lse_error *error) {
    static const lse_source source = {start, wait_for_job, finish, NULL, close_command};
    command *self = lse_evaluator_new(&source, sizeof *self, study, error);
    if (!self)
        return NULL;
    self->timeout = timeout;
    if (prepare(self, argv, error))
        return &self->base;
    lse_evaluator_free(&self->base);
    return NULL;
}
