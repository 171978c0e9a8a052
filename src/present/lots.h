/* Lots and shifts, in words and charts. Calls that take a buffer return it. */
#ifndef LSE_PRESENT_LOTS_H
#define LSE_PRESENT_LOTS_H

#include "present/chart.h"

enum { PRESENT_LOTS_SIZE = 3 * LSE_MESSAGE_SIZE };

/* The first response with a shift, preferring those that are not only recorded; or LSE_NONE. */
size_t present_shifted_response(const present_subject *of);

/* The rest is about the check of the response in focus. */

/* "shear reads about 1.5 MPa lower from run 25 (line 26) on", or "" without a shift. */
const char *present_shift_name(const present_subject *of, char buffer[LSE_MESSAGE_SIZE]);
/* That in a sentence, with what follows for the verdicts and what to do. */
const char *present_shift_text(const present_subject *of, char buffer[PRESENT_LOTS_SIZE]);
/* How much a block's labels differ, or "" while there are no readings. */
const char *present_block_text(const present_subject *of, size_t block,
                               char buffer[PRESENT_LOTS_SIZE]);
/* "a new lot and operator": what the verdicts of a study with blocks are about. */
const char *present_new_lot(const lse_study *study, char buffer[LSE_MESSAGE_SIZE]);

/* Each reading's miss of what an average lot would give: in run order for the block LSE_NONE, and
 * otherwise by its label there. `chosen` is one of the check's residuals, or NULL. */
present_chart present_misses_chart(const present_subject *of, size_t block,
                                   const lse_residual *chosen);

#endif
