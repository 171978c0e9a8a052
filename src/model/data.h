/* The training data: the readings in use, grouped by setting, in an order that does not depend on
 * the log's. */
#ifndef LSE_MODEL_DATA_H
#define LSE_MODEL_DATA_H

#include "base/arena.h"
#include "levelset/log.h"
#include "model/observation.h"
#include "model/points.h"

#include <math.h>

typedef struct {
    size_t dimensions, design_dimensions;
    const bool *category; /* one a dimension */
    lse_points points;    /* the distinct settings */
    const size_t *first;  /* point i has readings first[i] .. first[i + 1] - 1 */
    lse_observation *reading;
    size_t readings;
} lse_data;

static inline bool lse_row_is_read(const lse_row *row, size_t response) {
    return row->status == LSE_ROW_OK && !isnan(lse_row_reading(row, response).value);
}

/* Sorts the indices of `count` rows by their content, so that not even the rounding of sums depends
 * on the log's order. Returns how many settings they have, and fills `first` as in lse_data. */
size_t lse_group_readings(const lse_study *study, const lse_rows *rows, size_t response, bool raw,
                          size_t *row, size_t count, size_t *first);
/* One response's readings in use, in the arena, in its own unit. `raw` is as for
 * lse_coordinate. Refuses more than LSE_MAX_SETTINGS distinct settings. */
bool lse_data_gather(const lse_study *study, const lse_rows *rows, size_t response, bool raw,
                     lse_data *data, lse_arena *arena, lse_error *error);
/* Some points of the data, in the given order, with copies of their readings. */
bool lse_data_select(const lse_data *data, const size_t *points, size_t count, lse_data *selection,
                     lse_arena *arena);
/* One exact reading at each of some points, which it borrows, in the space of `like`. */
bool lse_data_of_values(const lse_data *like, lse_points points, const double *values,
                        lse_data *data, lse_arena *arena);

/* The setting of a point, from the rows that the data was gathered from. */
static inline const double *lse_data_setting(const lse_data *data, const lse_rows *rows,
                                             size_t point) {
    return rows->row[data->reading[data->first[point]].row].setting;
}

#endif
