#include "model/data.h"

#include "base/sort.h"
#include "model/coordinates.h"

#include <math.h>
#include <string.h>

typedef struct {
    const lse_study *study;
    const lse_row *row;
    size_t response;
    bool raw;
} ordering;

/* Values that differ only by rounding, such as 0.3 and 0.1 + 0.2, share a coordinate. */
static int compare_places(const ordering *by, size_t left, size_t right) {
    const double *a = by->row[left].setting, *b = by->row[right].setting;
    int order = 0;
    for (size_t f = 0; !order && f < by->study->factors; f++)
        if (a[f] != b[f])
            order = lse_compare(lse_factor_coordinate(&by->study->factor[f], by->raw, a[f]),
                                lse_factor_coordinate(&by->study->factor[f], by->raw, b[f]));
    return order;
}

static int compare_rows(size_t left, size_t right, const void *context) {
    const ordering *by = context;
    const lse_row *a = &by->row[left], *b = &by->row[right];
    int order = compare_places(by, left, right);
    if (order)
        return order;
    lse_reading x = lse_row_reading(a, by->response), y = lse_row_reading(b, by->response);
    order = lse_compare(x.value, y.value);
    order = order ? order : lse_compare(x.sd, y.sd);
    order = order ? order : lse_compare(x.trials, y.trials);
    order = order ? order : (int)x.censor - (int)y.censor;
    for (size_t block = 0; !order && block < by->study->blocks; block++)
        order = lse_label_compare(lse_row_label(a, block), lse_row_label(b, block));
    return order;
}

size_t lse_group_readings(const lse_study *study, const lse_rows *rows, size_t response, bool raw,
                          size_t *row, size_t count, size_t *first) {
    ordering by = {study, rows->row, response, raw};
    size_t settings = 0;
    lse_sort(row, count, compare_rows, &by);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || compare_places(&by, row[i - 1], row[i]))
            first[settings++] = i;
    first[settings] = count;
    return settings;
}

static lse_observation observation_of(const lse_response *response, lse_reading reading,
                                      size_t row) {
    return (lse_observation){reading.value,
                             reading.censor == LSE_LESS_THAN ? -INFINITY : reading.value,
                             reading.censor == LSE_MORE_THAN ? INFINITY : reading.value,
                             reading.sd,
                             row,
                             response->pass_fail ? fmax(reading.trials, 1) : 0};
}

bool lse_data_gather(const lse_study *study, const lse_rows *rows, size_t response, bool raw,
                     lse_data *data, lse_arena *arena, lse_error *error) {
    size_t factors = study->factors, readings = 0;
    lse_observation *reading = LSE_TAKE(arena, lse_observation, rows->count);
    size_t *order = LSE_TAKE(arena, size_t, rows->count);
    size_t *first = LSE_TAKE(arena, size_t, rows->count + 1);
    bool *category = LSE_TAKE(arena, bool, factors);
    if (!reading || !order || !first || !category)
        return LSE_NO_MEMORY(error);
    for (size_t i = 0; i < rows->count; i++)
        if (lse_row_is_read(&rows->row[i], response))
            order[readings++] = i;
    size_t points = lse_group_readings(study, rows, response, raw, order, readings, first);
    for (size_t i = 0; i < readings; i++)
        reading[i] = observation_of(&study->response[response],
                                    lse_row_reading(&rows->row[order[i]], response), order[i]);
    if (points > LSE_MAX_SETTINGS)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "the log holds %zu distinct settings, and the model's limit is 5,000: "
                        "exclude rows, or round the settings to the study's levels",
                        points);

    double *at = LSE_TAKE(arena, double, (points * factors));
    if (!at)
        return LSE_NO_MEMORY(error);
    *data = (lse_data){
        factors, study->design_factors, category, {points, points, at}, first, reading, readings};
    for (size_t f = 0; f < factors; f++) {
        category[f] = study->factor[f].kind == LSE_CATEGORY;
        for (size_t i = 0; i < points; i++)
            at[f * points + i] =
                lse_factor_coordinate(&study->factor[f], raw, lse_data_setting(data, rows, i)[f]);
    }
    return true;
}

bool lse_data_select(const lse_data *data, const size_t *points, size_t count, lse_data *selection,
                     lse_arena *arena) {
    size_t *first = LSE_TAKE(arena, size_t, count + 1);
    double *at = LSE_TAKE(arena, double, (count * data->dimensions));
    lse_observation *reading = LSE_TAKE(arena, lse_observation, data->readings);
    if (!first || !at || !reading)
        return false;
    for (size_t i = 0; i < count; i++) {
        size_t from = data->first[points[i]], readings = data->first[points[i] + 1] - from;
        memcpy(reading + first[i], data->reading + from, readings * sizeof *reading);
        first[i + 1] = first[i] + readings;
        for (size_t d = 0; d < data->dimensions; d++)
            at[d * count + i] = data->points.at[d * data->points.stride + points[i]];
    }
    *selection = (lse_data){data->dimensions,
                            data->design_dimensions,
                            data->category,
                            {count, count, at},
                            first,
                            reading,
                            first[count]};
    return true;
}

bool lse_data_of_values(const lse_data *like, lse_points points, const double *values,
                        lse_data *data, lse_arena *arena) {
    size_t *first = LSE_TAKE(arena, size_t, points.count + 1);
    lse_observation *reading = LSE_TAKE(arena, lse_observation, points.count);
    if (!first || !reading)
        return false;
    for (size_t i = 0; i < points.count; i++) {
        first[i + 1] = i + 1;
        reading[i] = (lse_observation){values[i], values[i], values[i], 0, LSE_NONE, 0};
    }
    *data = (lse_data){
        like->dimensions, like->design_dimensions, like->category, points, first, reading,
        points.count};
    return true;
}
