/* The row that `tell` is given as NAME=VALUE pairs. */
#ifndef CLI_TOLD_H
#define CLI_TOLD_H

#include "cli/cli.h"

typedef struct {
    const lse_study *study;
    lse_row row;
    double setting[LSE_MAX_FACTORS];
    lse_reading readings[LSE_MAX_RESPONSES];
    bool said_failed[LSE_MAX_RESPONSES]; /* of that response by name */
    double *gradients;                   /* for each response, one a factor; the caller frees */
    bool has_status;         /* the status was given, and not left to follow from the readings */
    const lse_row *numbered; /* the log's row with that run number, or NULL */
    bool cancels;            /* the row stands for a planned run, and is not to be added */
} cli_told;

/* told starts zeroed but for its study, and then points into itself and into `logged`. */
bool cli_told_read(cli_told *told, const cli_arguments *arguments, const lse_rows *logged,
                   lse_error *error);
/* Whether a note or a label was given. */
bool cli_told_annotates(const cli_told *told);

#endif
