/* The last line that a command prints. */
#ifndef LSE_RUN_ANSWER_H
#define LSE_RUN_ANSWER_H

#include "levelset/log.h"

/* Reads the responses in order, parted by spaces, or a JSON object of them, into one reading a
 * response. `failed` alone stands for them all. Fails if the line gives none. */
bool lse_answer_parse(const lse_study *study, const char *line, lse_reading *readings,
                      lse_error *error);

#endif
