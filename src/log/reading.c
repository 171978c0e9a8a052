#include "log/reading.h"

#include "base/words.h"
#include "log/layout.h"

#include <math.h>
#include <string.h>

/* The first word of each is the one that is written. */
static const char *const status_words[][4] = {
    [LSE_ROW_OK] = {"ok", "", "done"},
    [LSE_ROW_PENDING] = {"pending", "planned"},
    [LSE_ROW_FAILED] = {"failed"},
    [LSE_ROW_EXCLUDED] = {"excluded", "cancelled", "canceled"},
};

const char *lse_status_word(lse_row_status status) {
    return status_words[status][0];
}

const char *lse_row_status_name(lse_row_status status) {
    return status == LSE_ROW_OK ? "" : lse_status_word(status);
}

bool lse_row_status_parse(const char *text, lse_row_status *status, lse_error *error) {
    for (*status = LSE_ROW_OK; *status <= LSE_ROW_EXCLUDED; ++*status)
        if (lse_word_among(text, status_words[*status]))
            return true;
    return LSE_FAIL(error, LSE_BAD_INPUT,
                    "'%.60s' is not a status; write ok, pending, failed or excluded, or give this "
                    "column another name",
                    text);
}

lse_reading lse_row_reading(const lse_row *row, size_t response) {
    lse_reading reading =
        response == 0 ? (lse_reading){row->value, row->censor, row->sd, row->trials, row->failed}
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
    row->others = study->responses > 1 ? readings + 1 : NULL;
    row->status = read ? LSE_ROW_OK : failed == study->responses ? LSE_ROW_FAILED : LSE_ROW_PENDING;
}

bool lse_row_lacks(const lse_row *row, size_t response) {
    lse_reading reading = lse_row_reading(row, response);
    return row->status != LSE_ROW_EXCLUDED && isnan(reading.value) && !reading.failed;
}

const char *lse_censor_parse(const char *text, lse_censor *censor) {
    static const char *const signs[] = {"<=", ">=", "<", ">", "≤", "≥"};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (!strncmp(text, signs[i], strlen(signs[i]))) {
            *censor = i % 2 ? LSE_MORE_THAN : LSE_LESS_THAN;
            return text + strlen(signs[i]);
        }
    *censor = LSE_EXACT;
    return text;
}

const char *lse_reading_format(const lse_row *row, char buffer[LSE_NUMBER_SIZE]) {
    static const char *const signs[] = {"", "<", ">"};
    char number[LSE_NUMBER_SIZE];
    buffer[0] = '\0';
    if (!isnan(row->value))
        snprintf(buffer, LSE_NUMBER_SIZE, "%s%s", signs[row->censor],
                 lse_number_format(row->value, number));
    return buffer;
}

static bool check_reading(const lse_response *response, const lse_row *row, lse_error *error) {
    if (!isfinite(row->value))
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s needs a number, or the word 'failed'",
                        response->name);
    char text[LSE_NUMBER_SIZE];
    const double *range = response->range;
    if (row->value < range[0] || row->value > range[1] ||
        (row->censor == LSE_LESS_THAN && row->value == range[0]) ||
        (row->censor == LSE_MORE_THAN && row->value == range[1]))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "%s %s is impossible: its range is %g to %g; correct it, or widen "
                        "response.range",
                        response->name, lse_reading_format(row, text), range[0], range[1]);
    if (response->log && row->value <= 0)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "%s %s has no logarithm (response.log); correct it, or write a reading "
                        "below the instrument's limit as <LIMIT",
                        response->name, lse_reading_format(row, text));
    return true;
}

bool lse_reading_parse(const lse_study *study, const char *text, lse_row *row, lse_error *error) {
    char trimmed[LSE_MESSAGE_SIZE];
    size_t length = strlen(text);
    text = lse_trim(text, &length);
    snprintf(trimmed, sizeof trimmed, "%.*s", (int)length, text);
    lse_row read = {.value = NAN, .status = LSE_ROW_FAILED};
    if (!lse_word_same(trimmed, lse_status_word(LSE_ROW_FAILED))) {
        read.status = LSE_ROW_OK;
        if (!lse_number_parse(lse_censor_parse(trimmed, &read.censor), &read.value, error) ||
            !check_reading(study->response, &read, error))
            return false;
    }
    row->value = read.value;
    row->censor = read.censor;
    row->status = read.status;
    return true;
}

static bool check_value(const lse_factor *factor, double value, lse_error *error) {
    bool no_level = factor->kind == LSE_CATEGORY &&
                    (value < 0 || value >= (double)factor->levels || value != floor(value));
    if (!isfinite(value) || no_level)
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s has no value%s; give it one", factor->name,
                        isnan(value) ? "" : " that the study knows");
    if (factor->log && value <= 0)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "%s is on a logarithmic scale, so %g is impossible; correct it",
                        factor->name, value);
    return true;
}

bool lse_row_check(const lse_study *study, const lse_row *row, size_t *field, lse_error *error) {
    size_t unused = 0;
    field = field ? field : &unused;
    for (*field = 0; *field < study->factors; ++*field) {
        double value = row->setting[*field];
        bool excused = row->status == LSE_ROW_EXCLUDED &&
                       (isnan(value) || study->factor[*field].kind != LSE_CATEGORY);
        if (!excused && !check_value(&study->factor[*field], value, error))
            return false;
    }
    if (row->status == LSE_ROW_OK && !check_reading(study->response, row, error))
        return false;
    *field = study->factors + LSE_FIELD_SD;
    return (row->sd >= 0 && isfinite(row->sd)) ||
           LSE_FAIL(error, LSE_BAD_INPUT,
                    "a standard deviation cannot be %g; correct it, or leave it out", row->sd);
}

bool lse_row_check_failure(const lse_study *study, const lse_row *row, lse_error *error) {
    char reading[LSE_NUMBER_SIZE];
    return row->status != LSE_ROW_FAILED || isnan(row->value) ||
           LSE_FAIL(
               error, LSE_BAD_INPUT,
               "'failed' means that there is no reading, but %s is %s; write ok for a reading, "
               "even one that misses the limit, or excluded for a spoilt run",
               study->response->name, lse_reading_format(row, reading));
}

bool lse_same_figure(const char *a, const char *b) {
    double first = NAN, second = NAN;
    return lse_number_parse(a, &first, NULL) && lse_number_parse(b, &second, NULL) &&
           first == second;
}

bool lse_row_is_placed(const lse_study *study, const lse_row *row) {
    for (size_t i = 0; i < study->factors; i++)
        if (isnan(row->setting[i]))
            return false;
    return true;
}

bool lse_row_fits(const lse_study *study, const lse_row *row) {
    return lse_row_is_placed(study, row) && lse_row_check(study, row, NULL, NULL);
}

const char *lse_row_describe(const lse_study *study, const lse_row *row, char *buffer,
                             size_t size) {
    char reading[LSE_NUMBER_SIZE], setting[LSE_MESSAGE_SIZE / 4] = "an unknown setting";
    if (lse_row_is_placed(study, row))
        lse_setting_describe(study, row->setting, 0, study->factors, setting, sizeof setting);
    if (isnan(row->value))
        snprintf(buffer, size, "the %srun at %s",
                 row->status == LSE_ROW_PENDING  ? "planned "
                 : row->status == LSE_ROW_FAILED ? "failed "
                                                 : "",
                 setting);
    else
        snprintf(buffer, size, "%s %s at %s", study->response->name,
                 lse_reading_format(row, reading), setting);
    return buffer;
}
