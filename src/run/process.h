/* One run of a command, from its start until nothing of it is left. */
#ifndef LSE_RUN_PROCESS_H
#define LSE_RUN_PROCESS_H

#include "levelset/base.h"
#include "run/session.h"

enum { LSE_LINE_SIZE = 8192 }; /* room for a JSON object of every response */

/* The last line of a stream that is not blank, in constant space. */
typedef struct {
    int fd; /* -1 once the stream has ended */
    char text[LSE_LINE_SIZE];
    size_t length;
    bool ended; /* the line has, so the next visible byte begins another */
    bool cut;   /* it was longer than text */
} lse_tail;

typedef struct {
    pid_t id;
    const lse_guard *guard;
    lse_tail out, err;
    int status; /* as from waitpid */
    bool timed_out;
} lse_process;

/* Returns 0 once the program is running, or else an errno. The calling thread must outlive it. */
int lse_process_start(lse_process *process, char *const *argv, const lse_guard *guard);
/* Reads its output until it exits, timeout seconds pass (0: never) or stop_fd is readable. Then
 * ends everything in its session. */
void lse_process_watch(lse_process *process, double timeout, int stop_fd);

#endif
