/* A row's results, one a response: reaching, comparing and merging them. */
#ifndef LSE_LOG_RESULTS_H
#define LSE_LOG_RESULTS_H

#include "base/arena.h"
#include "levelset/log.h"

#include <math.h>

/* Equal, or both missing. */
static inline bool lse_same_number(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

/* A row's axes are its factors and then its responses. */
enum { LSE_MAX_AXES = LSE_MAX_FACTORS + LSE_MAX_RESPONSES };

static inline size_t lse_axes(const lse_study *study) {
    return study->factors + study->responses;
}

static inline const char *lse_axis_name(const lse_study *study, size_t axis) {
    return axis < study->factors ? study->factor[axis].name
                                 : study->response[axis - study->factors].name;
}

static inline double lse_row_number(const lse_study *study, const lse_row *row, size_t axis) {
    return axis < study->factors ? row->setting[axis]
                                 : lse_row_reading(row, axis - study->factors).value;
}

/* A reading as the log stores it: where the whole run failed, only the status says so. */
lse_reading lse_row_stored(const lse_row *row, size_t response);
/* Every response's, stored. */
void lse_row_readings(const lse_study *study, const lse_row *row, lse_reading *readings);
/* Gives the row a copy of the readings, and unless it is excluded or failed the status that they
 * imply. False without memory. */
bool lse_row_store(const lse_study *study, lse_row *row, const lse_reading *readings,
                   lse_arena *arena);
/* Gives the row a copy of its readings as they will read back from the log. */
void lse_row_normalise(const lse_study *study, lse_row *row, lse_arena *arena);

/* Whether any response has a value, whatever the status. */
bool lse_row_has_value(const lse_study *study, const lse_row *row);
/* The same for the responses that are not pass or fail. */
bool lse_row_has_number(const lse_study *study, const lse_row *row);
/* In use, with a reading or a failure of some response. */
bool lse_row_has_result(const lse_study *study, const lse_row *row);
/* In use, with neither. */
bool lse_row_is_plan(const lse_study *study, const lse_row *row);

/* The note of a row whose empty fields are failures that a command reported, and that do not count
 * yet. */
#define LSE_WITHHELD_NOTE "the command reported a failure"
/* Whether the row lacks the response's result, and that may still come. */
bool lse_row_expects(const lse_row *row, size_t response);

/* Alike in all but the value: censoring, specimens and failure. */
bool lse_same_form(lse_reading a, lse_reading b);

/* Counts of responses, by what a later version of a row holds and what an earlier one did. */
typedef struct {
    size_t kept, changed, gained, dropped;
} lse_revision;
lse_revision lse_rows_compare(const lse_study *study, const lse_row *earlier, const lse_row *later);
/* Gives the row the other's result or label wherever it has none. A failed row stays as it is. */
bool lse_row_merge(const lse_study *study, lse_row *row, const lse_row *other, lse_arena *arena);

#endif
