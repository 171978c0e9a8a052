#include "log/results.h"

#include "log/labels.h"

#include <string.h>

bool lse_reading_known(lse_reading reading) {
    return reading.failed || !isnan(reading.value);
}

lse_reading lse_row_reading(const lse_row *row, size_t response) {
    lse_reading reading = response == 0 ? (lse_reading){row->value,  row->censor, row->sd,
                                                        row->trials, row->failed, row->gradient}
                          : row->others ? row->others[response - 1]
                                        : (lse_reading){.value = NAN};
    reading.failed |= row->status == LSE_ROW_FAILED;
    return reading;
}

void lse_row_set_readings(const lse_study *study, lse_row *row, const lse_reading *readings) {
    size_t read = 0, failed = 0;
    for (size_t r = 0; r < study->responses; r++) {
        read += isnan(readings[r].value) ? 0 : 1;
        failed += readings[r].failed;
    }
    row->value = readings->value;
    row->censor = readings->censor;
    row->sd = readings->sd;
    row->trials = readings->trials;
    row->failed = readings->failed;
    row->gradient = readings->gradient;
    row->others = study->responses > 1 ? readings + 1 : NULL;
    row->status = read ? LSE_ROW_OK : failed == study->responses ? LSE_ROW_FAILED : LSE_ROW_PENDING;
}

bool lse_row_lacks(const lse_row *row, size_t response) {
    return row->status != LSE_ROW_EXCLUDED && !lse_reading_known(lse_row_reading(row, response));
}

bool lse_row_expects(const lse_row *row, size_t response) {
    return lse_row_lacks(row, response) && !(row->note && strstr(row->note, LSE_WITHHELD_NOTE));
}

lse_reading lse_row_stored(const lse_row *row, size_t response) {
    lse_reading reading = lse_row_reading(row, response);
    reading.failed &= row->status != LSE_ROW_FAILED;
    return reading;
}

void lse_row_readings(const lse_study *study, const lse_row *row, lse_reading *readings) {
    for (size_t r = 0; r < study->responses; r++)
        readings[r] = lse_row_stored(row, r);
}

bool lse_row_store(const lse_study *study, lse_row *row, const lse_reading *readings,
                   lse_arena *arena) {
    lse_row_status status = row->status;
    lse_row_set_readings(study, row, readings);
    lse_reading *others =
        row->others ? lse_arena_copy(arena, row->others, study->responses - 1, sizeof *others)
                    : NULL;
    row->others = others;
    bool all_failed = row->status == LSE_ROW_FAILED || status == LSE_ROW_FAILED;
    row->failed &= !all_failed;
    for (size_t r = 1; others && r < study->responses; r++)
        others[r - 1].failed &= !all_failed;
    if (status == LSE_ROW_EXCLUDED || status == LSE_ROW_FAILED)
        row->status = status;
    return others || study->responses == 1;
}

void lse_row_normalise(const lse_study *study, lse_row *row, lse_arena *arena) {
    lse_reading readings[LSE_MAX_RESPONSES] = {0};
    for (size_t r = 0; r < study->responses; r++) {
        lse_reading *reading = &readings[r];
        *reading = lse_row_reading(row, r);
        bool read = row->status != LSE_ROW_PENDING && !reading->failed && isfinite(reading->value);
        if (!read) {
            reading->value = NAN;
            reading->censor = LSE_EXACT;
        }
        double trials = read && study->response[r].pass_fail ? fmax(reading->trials, 1) : 0;
        reading->trials = (uint32_t)trials;
        if (reading->trials)
            reading->value = round(reading->value * trials) / trials;
        if (reading->gradient)
            reading->gradient =
                lse_arena_copy(arena, reading->gradient, study->factors, sizeof(double));
    }
    lse_row_store(study, row, readings, arena);
}

bool lse_row_has_value(const lse_study *study, const lse_row *row) {
    for (size_t r = 0; r < study->responses; r++)
        if (!isnan(lse_row_reading(row, r).value))
            return true;
    return false;
}

bool lse_row_has_number(const lse_study *study, const lse_row *row) {
    for (size_t r = 0; r < study->responses; r++)
        if (!study->response[r].pass_fail && !isnan(lse_row_reading(row, r).value))
            return true;
    return false;
}

bool lse_row_is_plan(const lse_study *study, const lse_row *row) {
    for (size_t r = 0; r < study->responses; r++)
        if (row->status != LSE_ROW_PENDING || lse_row_reading(row, r).failed)
            return false;
    return true;
}

bool lse_row_has_result(const lse_study *study, const lse_row *row) {
    return row->status != LSE_ROW_EXCLUDED && !lse_row_is_plan(study, row);
}

bool lse_same_form(lse_reading a, lse_reading b) {
    return a.censor == b.censor && a.trials == b.trials && a.failed == b.failed;
}

bool lse_same_result(lse_reading a, lse_reading b) {
    return lse_same_number(a.value, b.value) && lse_same_form(a, b);
}

lse_revision lse_rows_compare(const lse_study *study, const lse_row *earlier,
                              const lse_row *later) {
    lse_revision revision = {0};
    for (size_t r = 0; r < study->responses; r++) {
        lse_reading was = lse_row_reading(earlier, r), now = lse_row_reading(later, r);
        bool had = lse_reading_known(was), has = lse_reading_known(now);
        revision.kept += had && has && lse_same_result(was, now);
        revision.changed += had && has && !lse_same_result(was, now);
        revision.gained += has && !had;
        revision.dropped += had && !has;
    }
    return revision;
}

bool lse_row_merge(const lse_study *study, lse_row *row, const lse_row *other, lse_arena *arena) {
    lse_reading readings[LSE_MAX_RESPONSES] = {0};
    for (size_t r = 0; r < study->responses; r++) {
        lse_reading own = lse_row_reading(row, r), next = lse_row_reading(other, r);
        readings[r] = lse_reading_known(own) || !lse_reading_known(next) ? own : next;
    }
    lse_labels_merge(row, other);
    return lse_row_store(study, row, readings, arena);
}
