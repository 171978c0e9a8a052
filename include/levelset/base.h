/* Errors, progress and limits, which every other part of the library shares. */
#ifndef LEVELSET_BASE_H
#define LEVELSET_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LSE_VERSION "0.2.0"

/* "No such index". A missing number is NAN. */
#define LSE_NONE SIZE_MAX

enum {
    LSE_MAX_CELLS = 1000000,
    LSE_MAX_ENVIRONMENTS = 4096,
    LSE_MAX_FACTORS = 1000,
    LSE_MAX_RESPONSES = 32,
    LSE_MAX_BLOCKS = 8,
    LSE_MAX_LABELS = 200,      /* of one block, in a model */
    LSE_MAX_TOLERANCES = 16,   /* factors that have one */
    LSE_MAX_CONSTRAINTS = 100, /* and factors in them all */
    LSE_MAX_TRIALS = 1000000,  /* specimens in one reading */
    LSE_MAX_ROWS = 200000,
    LSE_MAX_SETTINGS = 5000, /* distinct settings in a model */
    LSE_MAX_TABLE_BYTES = 256 << 20,
    LSE_MAX_STUDY_BYTES = 1 << 20,
    LSE_MAX_NESTING = 16,
    LSE_STACK_BYTES =
        2 << 20, /* for a thread that calls the library; musl's default is too small */
    LSE_MESSAGE_SIZE = 1024,
};

typedef enum {
    LSE_OK,
    LSE_FAILED,    /* the machine's fault: memory, disk, a child process (exit status 1) */
    LSE_BAD_INPUT, /* the user can mend it, and the message says where and how (exit status 2) */
    LSE_CANCELLED, /* an lse_progress asked to stop */
} lse_code;

/* The message may quote users' text: pass it through lse_printable before it reaches a terminal. */
typedef struct {
    lse_code code;
    char message[LSE_MESSAGE_SIZE];
} lse_error;

/* Fills error, unless it is NULL. */
void lse_error_set(lse_error *error, lse_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Puts text before the message and keeps the code: the caller knows the place, the callee the
 * cause. */
void lse_error_prefix(lse_error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

void lse_error_no_memory(lse_error *error);

/* Zeroed memory to be freed, or NULL and that error. */
void *lse_allocate(size_t count, size_t size, lse_error *error);

/* `return LSE_FAIL(error, LSE_BAD_INPUT, "...")` in a function that returns bool. */
#define LSE_FAIL(...) (lse_error_set(__VA_ARGS__), false)
#define LSE_NO_MEMORY(error) (lse_error_no_memory(error), false)
/* `return LSE_NULL(LSE_FAIL(...))` in one that returns a pointer. */
#define LSE_NULL(failure) ((void)(failure), NULL)

/* Long work calls `report` often, on the calling thread only, with a stage in plain words and the
 * share of that stage done. Returning false cancels the work. A NULL lse_progress never cancels. */
typedef struct {
    bool (*report)(void *context, const char *stage, double done);
    void *context;
} lse_progress;

/* Seconds on a steady clock, from no particular moment. */
double lse_seconds(void);

#endif
