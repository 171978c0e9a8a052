/* Readings and statuses as text, and the rules that a row must meet to be used. */
#ifndef LSE_LOG_READING_H
#define LSE_LOG_READING_H

#include "levelset/log.h"

const char *lse_status_word(lse_row_status status);
/* Takes the < or > off the start of a reading. */
const char *lse_censor_parse(const char *text, lse_censor *censor);
/* "a number", or what a pass or fail is written as. */
const char *lse_response_wants(const lse_response *response);
/* Whether a row can be used in the study. If not, *field (may be NULL) says where the fault is. */
bool lse_row_check(const lse_study *study, const lse_row *row, size_t *field, lse_error *error);
/* Refuses a failed row that has a reading: the word may be meant for the specimen. */
bool lse_row_check_failure(const lse_study *study, const lse_row *row, lse_error *error);

/* Whether every factor has a value, as in all but some excluded rows. */
bool lse_row_is_placed(const lse_study *study, const lse_row *row);
/* Both placed and checked. */
bool lse_row_fits(const lse_study *study, const lse_row *row);
/* "strength 22.6 at cure_temp 150 °C", cut to size. Returns buffer. */
const char *lse_row_describe(const lse_study *study, const lse_row *row, char *buffer, size_t size);
/* The same, beginning with the results in which it differs from the other. */
const char *lse_row_contrast(const lse_study *study, const lse_row *row, const lse_row *other,
                             char *buffer, size_t size);

#endif
