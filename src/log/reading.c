#include "log/reading.h"

#include "base/words.h"
#include "log/fields.h"
#include "log/trials.h"

#include <math.h>
#include <string.h>

enum { LONGEST_READING = 240 };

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

const char *lse_censor_parse(const char *text, lse_censor *censor) {
    size_t less = lse_sign_length(text, LSE_WORDS("<=", "<", "≤"));
    size_t more = lse_sign_length(text, LSE_WORDS(">=", ">", "≥"));
    *censor = less ? LSE_LESS_THAN : more ? LSE_MORE_THAN : LSE_EXACT;
    return text + less + more;
}

const char *lse_reading_text(lse_reading reading, char buffer[LSE_NUMBER_SIZE]) {
    static const char *const signs[] = {"", "<", ">"};
    char number[LSE_NUMBER_SIZE];
    if (isnan(reading.value))
        snprintf(buffer, LSE_NUMBER_SIZE, "%s",
                 reading.failed ? lse_status_word(LSE_ROW_FAILED) : "");
    else if (reading.trials)
        lse_trials_format(reading, buffer);
    else
        snprintf(buffer, LSE_NUMBER_SIZE, "%s%s", signs[reading.censor],
                 lse_number_format(reading.value, number));
    return buffer;
}

const char *lse_response_wants(const lse_response *response) {
    return response->pass_fail ? "pass, fail or a count such as 7 of 8" : "a number";
}

static bool refuse_no_reading(const lse_response *response, lse_error *error) {
    return LSE_FAIL(error, LSE_BAD_INPUT, "%s needs %s, or the word 'failed'", response->name,
                    lse_response_wants(response));
}

static bool check_reading(const lse_response *response, lse_reading reading, lse_error *error) {
    if (!isfinite(reading.value))
        return refuse_no_reading(response, error);
    if (response->pass_fail && !lse_trials_check(reading, error))
        return false;
    char text[LSE_NUMBER_SIZE];
    const double *range = response->range;
    if (reading.value < range[0] || reading.value > range[1] ||
        (reading.censor == LSE_LESS_THAN && reading.value == range[0]) ||
        (reading.censor == LSE_MORE_THAN && reading.value == range[1]))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "%s %s is impossible: its range is %g to %g; correct it, or widen "
                        "response.range",
                        response->name, lse_reading_text(reading, text), range[0], range[1]);
    if (response->log && reading.value <= 0)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "%s %s has no logarithm (response.log); correct it, or write a reading "
                        "below the instrument's limit as <LIMIT",
                        response->name, lse_reading_text(reading, text));
    return true;
}

bool lse_response_parse(const lse_study *study, size_t response, const char *text,
                        lse_reading *reading, lse_error *error) {
    const lse_response *about = &study->response[response];
    char trimmed[LONGEST_READING];
    size_t length = strlen(text);
    text = lse_trim(text, &length);
    if (length >= sizeof trimmed)
        return LSE_FAIL(error, LSE_BAD_INPUT, "'%.20s...' is too long to be a reading", text);
    snprintf(trimmed, sizeof trimmed, "%.*s", (int)length, text);
    lse_reading read = {.value = NAN,
                        .sd = reading->sd,
                        .failed = lse_word_same(trimmed, lse_status_word(LSE_ROW_FAILED)),
                        .gradient = reading->gradient};
    if (!read.failed &&
        !((about->pass_fail
               ? lse_trials_parse(trimmed, &read, error)
               : lse_number_parse(lse_censor_parse(trimmed, &read.censor), &read.value, error)) &&
          check_reading(about, read, error)))
        return false;
    *reading = read;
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
    if (row->status == LSE_ROW_OK && !lse_row_has_value(study, row))
        return refuse_no_reading(study->response, error);
    for (size_t r = 0; r < study->responses; r++) {
        lse_reading reading = lse_row_reading(row, r);
        *field = lse_field(study, LSE_FIELD_RESPONSE) + r;
        if (row->status == LSE_ROW_OK && !reading.failed && !isnan(reading.value) &&
            !check_reading(&study->response[r], reading, error))
            return false;
        *field = lse_field(study, LSE_FIELD_SD) + r;
        if (reading.sd < 0 || !isfinite(reading.sd))
            return LSE_FAIL(error, LSE_BAD_INPUT,
                            "a standard deviation cannot be %g; correct it, or leave it out",
                            reading.sd);
    }
    return true;
}

bool lse_row_check_failure(const lse_study *study, const lse_row *row, lse_error *error) {
    for (size_t r = 0; row->status == LSE_ROW_FAILED && r < study->responses; r++) {
        char text[LSE_NUMBER_SIZE];
        lse_reading reading = lse_row_reading(row, r);
        if (!isnan(reading.value))
            return LSE_FAIL(
                error, LSE_BAD_INPUT,
                "'failed' means that there is no reading, but %s is %s; write ok for a reading, "
                "even one that misses the limit, or excluded for a spoilt run",
                study->response[r].name, lse_reading_text(reading, text));
    }
    return true;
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

/* Those that differ from the other row's come first, since there may not be room for all. */
static void list_results(const lse_study *study, const lse_row *row, const lse_row *other,
                         char *buffer, size_t size) {
    for (size_t i = 0; i < 2 * study->responses; i++) {
        size_t r = i % study->responses;
        lse_reading reading = lse_row_stored(row, r);
        bool differs = other && !lse_same_result(reading, lse_row_stored(other, r));
        char text[LSE_NUMBER_SIZE];
        if (lse_reading_known(reading) && differs == (i == r))
            lse_list_add(buffer, size, ", ", "%s %s", study->response[r].name,
                         lse_reading_text(reading, text));
    }
}

const char *lse_row_contrast(const lse_study *study, const lse_row *row, const lse_row *other,
                             char *buffer, size_t size) {
    char results[LSE_MESSAGE_SIZE / 4] = "", setting[LSE_MESSAGE_SIZE / 4] = "an unknown setting";
    if (lse_row_is_placed(study, row))
        lse_setting_describe(study, row->setting, 0, study->factors, setting, sizeof setting);
    list_results(study, row, other, results, sizeof results);
    if (*results)
        snprintf(buffer, size, "%s at %s", results, setting);
    else
        snprintf(buffer, size, "the %srun at %s",
                 row->status == LSE_ROW_PENDING  ? "planned "
                 : row->status == LSE_ROW_FAILED ? "failed "
                                                 : "",
                 setting);
    char labels[LSE_MESSAGE_SIZE / 4];
    if (*lse_labels_describe(study, row, labels, sizeof labels))
        lse_list_add(buffer, size, " ", "(%s)", labels);
    return buffer;
}

const char *lse_row_describe(const lse_study *study, const lse_row *row, char *buffer,
                             size_t size) {
    return lse_row_contrast(study, row, NULL, buffer, size);
}
