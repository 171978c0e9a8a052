/* Drives the loop for `run`, and tells the user how it goes. */
#ifndef LSE_CLI_LOOP_H
#define LSE_CLI_LOOP_H

#include "cli/cli.h"

enum { CLI_MAX_JOBS = 256 };

typedef struct {
    lse_loop_options loop;
    bool trace;
    bool replay; /* results are looked up: not worth a line each */
} cli_loop_options;

/* Prints the result, too. A signal, or failure after failure, is an error. */
bool cli_loop(cli_session *session, lse_evaluator *evaluator, const cli_loop_options *options,
              lse_error *error);

/* run_result.c. verdicts is NULL with a goal. */
bool cli_print_trace(const lse_study *study, const lse_rows *rows, const lse_verdicts *verdicts,
                     lse_error *error);
bool cli_print_result(const lse_study *study, const lse_rows *rows, const lse_loop_state *state,
                      lse_error *error);

#endif
