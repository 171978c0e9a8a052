#include "run/answer.h"

#include "base/words.h"
#include "log/reading.h"
#include "log/trials.h"
#include "run/process.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

static const char blanks[] = " \t";

static bool read_one(const lse_study *study, size_t response, const char *text,
                     lse_reading *readings, lse_error *error) {
    if (lse_response_parse(study, response, text, &readings[response], error))
        return true;
    if (study->responses > 1)
        lse_error_prefix(error, "%s: ", study->response[response].name);
    return false;
}

/* "7 of 8" and "< 0.5" are one value each. */
static size_t value_length(const char *text) {
    const char *rest = text + lse_trials_length(text);
    if (rest == text) {
        rest = lse_censor_parse(text, &(lse_censor){0});
        rest += strspn(rest, blanks);
    }
    return (size_t)(rest - text) + strcspn(rest, blanks);
}

static bool read_words(const lse_study *study, const char *line, lse_reading *readings,
                       lse_error *error) {
    const char *rest = lse_name_skip(line, lse_status_word(LSE_ROW_FAILED));
    bool whole = study->responses == 1 || (rest && !rest[strspn(rest, blanks)]);
    size_t count = 0;
    for (const char *at = line; !whole && *at; count++) {
        at += value_length(at);
        at += strspn(at, blanks);
    }
    if (!whole && count != study->responses)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "it has %zu value%s for %zu responses; print one for each in the study's "
                        "order, with - for a result that comes later, or a JSON object",
                        count, lse_plural(count), study->responses);
    for (size_t r = 0; r < study->responses; r++) {
        char text[LSE_LINE_SIZE];
        size_t length = whole ? strlen(line) : value_length(line);
        snprintf(text, sizeof text, "%.*s", (int)length, line);
        if (strcmp(text, "-") != 0 && !read_one(study, r, text, readings, error))
            return false;
        line += whole ? 0 : length + strspn(line + length, blanks);
    }
    return true;
}

static bool read_member(const lse_study *study, size_t response, const json_t *value,
                        lse_reading *readings, lse_error *error) {
    char number[LSE_NUMBER_SIZE];
    const char *name = study->response[response].name;
    if (lse_reading_known(readings[response]))
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s is given twice; keep one", name);
    if (json_is_object(value) || json_is_array(value))
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s needs %s", name,
                        lse_response_wants(&study->response[response]));
    return json_is_null(value) ||
           read_one(study, response,
                    json_is_string(value)   ? json_string_value(value)
                    : json_is_number(value) ? lse_number_format(json_number_value(value), number)
                    : json_is_true(value)   ? "true"
                                            : "false",
                    readings, error);
}

/* Other members are the command's own, but a response that is left out may be a misspelt one. */
static bool read_object(const lse_study *study, const char *line, lse_reading *readings,
                        lse_error *error) {
    json_error_t fault;
    json_t *object = json_loads(line, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    bool ok = object || LSE_FAIL(error, LSE_BAD_INPUT, "it is not JSON: %s", fault.text);
    bool named[LSE_MAX_RESPONSES] = {0};
    for (void *at = json_object_iter(object); ok && at; at = json_object_iter_next(object, at)) {
        size_t r = lse_response_find(study, json_object_iter_key(at));
        if (r != LSE_NONE)
            ok = named[r] = read_member(study, r, json_object_iter_value(at), readings, error);
    }
    json_decref(object);
    for (size_t r = 0; ok && r < study->responses; r++)
        ok = named[r] || study->response[r].aim == LSE_RECORDED ||
             LSE_FAIL(error, LSE_BAD_INPUT,
                      "it has no \"%s\"; add it, as null if the result comes later",
                      study->response[r].name);
    return ok;
}

bool lse_answer_parse(const lse_study *study, const char *line, lse_reading *readings,
                      lse_error *error) {
    line += strspn(line, blanks);
    for (size_t r = 0; r < study->responses; r++)
        readings[r] = (lse_reading){.value = NAN};
    if (!(*line == '{' ? read_object(study, line, readings, error)
                       : read_words(study, line, readings, error)))
        return false;
    for (size_t r = 0; r < study->responses; r++)
        if (lse_reading_known(readings[r]))
            return true;
    return LSE_FAIL(error, LSE_BAD_INPUT, "it gives no result; print 'failed' if there is none");
}
