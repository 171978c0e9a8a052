/* The parts of `predict`. */
#ifndef CLI_PREDICT_H
#define CLI_PREDICT_H

#include "cli/status.h"

/* Settings of the design factors, or of every factor. */
typedef struct {
    size_t count, factors;
    double *value; /* count x factors */
} cli_settings;

/* predict_input.c: from NAME=VALUE pairs or a table, into the arena. */
bool cli_settings_read(const lse_study *study, const cli_arguments *arguments,
                       cli_settings *settings, lse_arena *arena, lse_error *error);

#endif
