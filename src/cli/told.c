#include "cli/told.h"

#include "present/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The pairs whose meaning depends on the others, as they were typed. */
typedef struct {
    cli_told *told;
    const char *result[LSE_MAX_RESPONSES], *sd[LSE_MAX_RESPONSES], *status, *run;
} pairs;

static bool keep_once(const char **slot, const char *name, const char *text, lse_error *error) {
    if (*slot)
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s is given twice; keep one", name);
    *slot = text;
    return true;
}

static bool take_gradient(cli_told *told, size_t response, size_t factor, const char *name,
                          const char *text, lse_error *error) {
    const lse_factor *about = &told->study->factor[factor];
    double *gradient = told->gradients + response * told->study->factors;
    if (about->labels)
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s is a category, so it has no gradient",
                        about->name);
    if (!isnan(gradient[factor]))
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s is given twice; keep one", name);
    told->readings[response].gradient = gradient;
    return lse_number_parse(text, &gradient[factor], error);
}

/* The rest of name after a word and an underscore, or NULL. */
static const char *after(const char *name, const char *word) {
    size_t length = strlen(word);
    return name && !strncasecmp(name, word, length) && name[length] == '_' ? name + length + 1
                                                                           : NULL;
}

/* The response that a bare sd or d_FACTOR is about: the only one, or the only number given. */
static bool find_owner(const pairs *given, const char *name, const char *prefix, const char *suffix,
                       size_t *owner, lse_error *error) {
    const lse_study *study = given->told->study;
    size_t count = 0;
    *owner = 0;
    for (size_t r = study->responses; r-- > 0;)
        if (given->result[r] && !study->response[r].pass_fail) {
            *owner = r;
            count++;
        }
    return study->responses == 1 || count == 1 ||
           LSE_FAIL(error, LSE_BAD_INPUT, "say which response %.100s is about, as in %s_%s%s", name,
                    prefix, study->response[*owner].name, suffix);
}

static bool refuse_name(const lse_study *study, const char *name, lse_error *error) {
    char factors[LSE_MESSAGE_SIZE], responses[LSE_MESSAGE_SIZE];
    cli_response_names(study, responses);
    for (size_t b = 0; b < study->blocks; b++)
        present_append(responses, sizeof responses, ", %s", study->block[b]);
    bool several = study->responses > 1;
    return LSE_FAIL(error, LSE_BAD_INPUT,
                    "the study has no '%.100s'; the names are %s, %s, %s, %s, %s, %s, %s and %s",
                    name, cli_factor_names(study, study->factors, NULL, factors), responses,
                    study->log_columns.status, several ? "sd_RESPONSE" : study->log_columns.sd,
                    study->log_columns.note, study->log_columns.time, study->log_columns.run,
                    several ? "d_RESPONSE_FACTOR" : "d_FACTOR");
}

static bool take_axis(pairs *given, const char *name, const char *text, lse_error *error) {
    const lse_study *study = given->told->study;
    size_t factor = lse_factor_find(study, name), response = lse_response_find(study, name);
    if (factor != LSE_NONE)
        return cli_pair_set(study, factor, text, given->told->setting, error);
    return response == LSE_NONE ||
           keep_once(&given->result[response], study->response[response].name, text, error);
}

static bool take_other(pairs *given, const char *name, const char *text, lse_error *error) {
    cli_told *told = given->told;
    const lse_study *study = told->study;
    if (lse_factor_find(study, name) != LSE_NONE || lse_response_find(study, name) != LSE_NONE)
        return true;
    const struct {
        const char *name, **slot;
    } others[] = {{study->log_columns.status, &given->status},
                  {study->log_columns.note, &told->row.note},
                  {study->log_columns.time, &told->row.time},
                  {study->log_columns.run, &given->run}};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (!strcasecmp(name, others[i].name))
            return keep_once(others[i].slot, others[i].name, text, error);
    size_t block = lse_block_find(study, name);
    if (block != LSE_NONE)
        return keep_once(&told->row.label[block], study->block[block], text, error);
    size_t r = after(name, "sd") ? lse_response_find(study, after(name, "sd")) : LSE_NONE, factor;
    if (r != LSE_NONE || !strcasecmp(name, study->log_columns.sd))
        return (r != LSE_NONE || find_owner(given, name, "sd", "", &r, error)) &&
               keep_once(&given->sd[r], name, text, error);
    const char *slope = after(name, "d");
    for (r = 0; r < study->responses; r++) {
        const char *rest = after(slope, study->response[r].name);
        if (slope && lse_factor_find(study, slope) == LSE_NONE && rest &&
            (factor = lse_factor_find(study, rest)) != LSE_NONE)
            return take_gradient(told, r, factor, name, text, error);
    }
    if (slope && (factor = lse_factor_find(study, slope)) != LSE_NONE)
        return find_owner(given, name, "d", slope - 1, &r, error) &&
               take_gradient(told, r, factor, name, text, error);
    return refuse_name(study, name, error);
}

typedef bool pair_taker(pairs *given, const char *name, const char *text, lse_error *error);

static bool take_pairs(pairs *given, const cli_arguments *arguments, pair_taker *take,
                       lse_error *error) {
    for (size_t i = 0; i < arguments->operand_count; i++) {
        char name[LSE_MESSAGE_SIZE];
        const char *text = cli_pair_split(arguments->operands[i], name, error);
        if (!text || !take(given, name, text, error)) {
            lse_error_prefix(error, "%.100s: ", arguments->operands[i]);
            return false;
        }
    }
    return true;
}

/* A run number stands for whichever factors are not given. */
static bool read_run(cli_told *told, const char *text, const lse_rows *logged, lse_error *error) {
    if (!(told->row.run = lse_run_parse(text)))
        return LSE_FAIL(error, LSE_BAD_INPUT, "run=%.100s: write the row's number, such as run=17",
                        text);
    if (!lse_rows_find_run(logged, told->row.run, &told->numbered, error))
        return false;
    for (size_t f = 0; f < told->study->factors; f++) {
        if (isnan(told->setting[f]) && !told->numbered)
            return LSE_FAIL(
                error, LSE_BAD_INPUT,
                "the log has no run %zu; check the number, or give every factor to add it",
                told->row.run);
        if (isnan(told->setting[f]))
            told->setting[f] = told->numbered->setting[f];
    }
    return true;
}

static bool read_results(const pairs *given, lse_error *error) {
    cli_told *told = given->told;
    const lse_study *study = told->study;
    for (size_t r = 0; r < study->responses; r++) {
        const char *text = given->result[r], *sd = given->sd[r];
        lse_reading *reading = &told->readings[r];
        if (text && *text && !lse_response_parse(study, r, text, reading, error)) {
            lse_error_prefix(error, "%s=%.100s: ", study->response[r].name, text);
            return false;
        }
        told->said_failed[r] = reading->failed;
        if (sd && *sd && (!lse_number_parse(sd, &reading->sd, NULL) || reading->sd < 0))
            return LSE_FAIL(error, LSE_BAD_INPUT,
                            "sd=%s: write the reading's standard deviation, such as sd=0.3", sd);
        if (study->response[r].pass_fail && (reading->sd > 0 || reading->gradient))
            return LSE_FAIL(error, LSE_BAD_INPUT,
                            "%s is pass or fail, so it has no sd or gradient; leave that out",
                            study->response[r].name);
    }
    lse_row_set_readings(study, &told->row, told->readings);
    return true;
}

bool cli_told_annotates(const cli_told *told) {
    bool labelled = false;
    for (size_t b = 0; b < told->study->blocks; b++)
        labelled |= told->row.label[b] != NULL;
    return labelled || told->row.note;
}

static bool read_status(cli_told *told, const char *word, lse_error *error) {
    const lse_study *study = told->study;
    size_t read = LSE_NONE;
    bool known = false;
    for (size_t r = study->responses; r-- > 0;) {
        read = isnan(told->readings[r].value) ? read : r;
        known |= lse_reading_known(told->readings[r]);
    }
    lse_row_status status;
    if (!lse_row_status_parse(word, &status, NULL))
        return LSE_FAIL(
            error, LSE_BAD_INPUT,
            "status=%s: the status is one of ok, failed, pending, cancelled and excluded", word);
    told->cancels = !strncasecmp(word, "cancel", strlen("cancel"));
    if (status != LSE_ROW_OK || !known)
        told->row.status = status;
    if (read == LSE_NONE)
        return told->row.status != LSE_ROW_OK ||
               (told->numbered && (cli_told_annotates(told) || told->has_status)) ||
               LSE_FAIL(error, LSE_BAD_INPUT,
                        "no reading: add %s=VALUE, or status=failed if the setting gave none",
                        study->response[study->lead].name);
    if (told->cancels)
        return LSE_FAIL(error, LSE_BAD_INPUT, "a cancelled run has no reading: leave out %s",
                        study->response[read].name);
    return status == LSE_ROW_OK || status == LSE_ROW_EXCLUDED ||
           LSE_FAIL(error, LSE_BAD_INPUT,
                    "status=%s means that there is no reading: leave out %s, or write "
                    "status=excluded for a spoilt run",
                    word,
                    study->responses > 1 || study->response[read].pass_fail
                        ? "the status"
                        : study->response[read].name);
}

static bool clear(cli_told *told, lse_error *error) {
    const lse_study *study = told->study;
    size_t slopes = study->responses * study->factors;
    told->row.setting = told->setting;
    if (!(told->gradients = lse_allocate(slopes, sizeof *told->gradients, error)))
        return false;
    for (size_t i = 0; i < slopes; i++)
        told->gradients[i] = NAN;
    for (size_t f = 0; f < study->factors; f++)
        told->setting[f] = NAN;
    for (size_t r = 0; r < study->responses; r++)
        told->readings[r].value = NAN;
    return true;
}

bool cli_told_read(cli_told *told, const cli_arguments *arguments, const lse_rows *logged,
                   lse_error *error) {
    const lse_study *study = told->study;
    pairs given = {.told = told};
    if (!clear(told, error) || !take_pairs(&given, arguments, take_axis, error) ||
        !take_pairs(&given, arguments, take_other, error) ||
        (given.run && !read_run(told, given.run, logged, error)))
        return false;
    char missing[LSE_MESSAGE_SIZE];
    if (*cli_factor_names(study, study->factors, told->setting, missing))
        return LSE_FAIL(error, LSE_BAD_INPUT, "no value for %s: give every factor as NAME=VALUE",
                        missing);
    told->has_status = given.status;
    if (!read_results(&given, error) || !read_status(told, given.status ? given.status : "", error))
        return false;
    lse_error doubt;
    return cli_has(arguments, &cli_force_flag) ||
           lse_setting_plausible(study, told->setting, &doubt) ||
           LSE_FAIL(error, LSE_BAD_INPUT, "%s; if it is right, add --force", doubt.message);
}
