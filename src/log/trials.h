/* Pass and fail as text. */
#ifndef LSE_LOG_TRIALS_H
#define LSE_LOG_TRIALS_H

#include "levelset/log.h"

/* Sets the reading's value and trials. text has no spaces round it. */
bool lse_trials_parse(const char *text, lse_reading *reading, lse_error *error);
/* The length of the count, such as 7 of 8, that text starts with; 0 if none. */
size_t lse_trials_length(const char *text);
/* "pass", "fail" or "7 of 8". Returns buffer. */
const char *lse_trials_format(lse_reading reading, char buffer[LSE_NUMBER_SIZE]);
/* Whether the value is a share that so many specimens can give. */
bool lse_trials_check(lse_reading reading, lse_error *error);

#endif
