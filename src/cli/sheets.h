/* The files of `ask --sheet`. */
#ifndef LSE_CLI_SHEETS_H
#define LSE_CLI_SHEETS_H

#include "cli/cli.h"

/* Fails unless each path is of a known kind, is free, and can be written. */
bool cli_sheets_check(const char *const *paths, size_t count, lse_error *error);
/* Writes them all, or none. `before` is the setting of the run before the first, or NULL. */
bool cli_sheets_write(const char *const *paths, size_t count, const lse_study *study,
                      const double *before, const lse_row *rows, size_t row_count,
                      lse_error *error);

#endif
