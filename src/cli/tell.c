#include "cli/cli.h"

#include <math.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { QUICK_ROWS = 100, QUICK_CELLS = 5000, QUICK_FACTORS = 12 };

static const cli_flag corrections_flag = {
    .name = "corrections", .help = "Rows that differ from an earlier import replace it"};
static const cli_flag replicates_flag = {
    .name = "replicates", .help = "Rows that differ from an earlier import are new readings"};

/* A row being put together from NAME=VALUE pairs. */
typedef struct {
    const lse_study *study;
    lse_row row;
    double setting[LSE_MAX_FACTORS], gradient[LSE_MAX_FACTORS];
    const char *reading, *status, *sd, *run;
    const lse_row *numbered; /* the log's row with that run number, or NULL */
    bool cancels;            /* the row stands for a planned run, and is not to be added */
} told_row;

static bool keep_once(const char **slot, const char *name, const char *text, lse_error *error) {
    if (*slot)
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s is given twice; keep one", name);
    *slot = text;
    return true;
}

static bool take_gradient(told_row *told, size_t factor, const char *text, lse_error *error) {
    const lse_factor *about = &told->study->factor[factor];
    if (about->labels)
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s is a category, so it has no gradient",
                        about->name);
    if (!isnan(told->gradient[factor]))
        return LSE_FAIL(error, LSE_BAD_INPUT, "d_%s is given twice; keep one", about->name);
    told->row.gradient = told->gradient;
    return lse_number_parse(text, &told->gradient[factor], error);
}

static bool take_pair(told_row *told, const char *pair, lse_error *error) {
    const lse_study *study = told->study;
    char name[LSE_MESSAGE_SIZE], names[LSE_MESSAGE_SIZE];
    const char *text = cli_pair_split(pair, name, error);
    if (!text)
        return false;
    size_t factor = lse_factor_find(study, name);
    if (factor != LSE_NONE)
        return cli_pair_set(study, factor, text, told->setting, error);
    const struct {
        const char *name, **slot;
    } others[] = {
        {study->response->name, &told->reading},    {study->log_columns.status, &told->status},
        {study->log_columns.sd, &told->sd},         {study->log_columns.note, &told->row.note},
        {study->log_columns.time, &told->row.time}, {study->log_columns.run, &told->run}};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (!strcasecmp(name, others[i].name))
            return keep_once(others[i].slot, others[i].name, text, error);
    if (!strncasecmp(name, "d_", 2) && (factor = lse_factor_find(study, name + 2)) != LSE_NONE)
        return take_gradient(told, factor, text, error);
    return LSE_FAIL(
        error, LSE_BAD_INPUT,
        "the study has no '%.100s'; the names are %s, %s, %s, %s, %s, %s, %s and d_FACTOR", name,
        cli_factor_names(study, study->factors, NULL, names), others[0].name, others[1].name,
        others[2].name, others[3].name, others[4].name, others[5].name);
}

static bool read_status(told_row *told, lse_error *error) {
    const char *word = told->status ? told->status : "", *response = told->study->response->name;
    lse_row *row = &told->row;
    lse_row_status status;
    if (!lse_row_status_parse(word, &status, NULL))
        return LSE_FAIL(
            error, LSE_BAD_INPUT,
            "status=%s: the status is one of ok, failed, pending, cancelled and excluded", word);
    told->cancels = !strncasecmp(word, "cancel", strlen("cancel"));
    row->status = status == LSE_ROW_OK ? row->status : status;
    if (isnan(row->value))
        return row->status != LSE_ROW_OK || (told->numbered && (told->row.note || told->status)) ||
               LSE_FAIL(error, LSE_BAD_INPUT,
                        "no reading: add %s=VALUE, or status=failed if the setting gave none",
                        response);
    if (told->cancels)
        return LSE_FAIL(error, LSE_BAD_INPUT, "a cancelled run has no reading: leave out %s",
                        response);
    return status == LSE_ROW_OK || status == LSE_ROW_EXCLUDED ||
           LSE_FAIL(error, LSE_BAD_INPUT,
                    "status=%s means that there is no reading: leave out %s, or write "
                    "status=excluded for a spoilt run",
                    word, response);
}

/* A run number stands for whichever factors are not given. */
static bool read_run(told_row *told, const lse_rows *logged, lse_error *error) {
    if (!(told->row.run = lse_run_parse(told->run)))
        return LSE_FAIL(error, LSE_BAD_INPUT, "run=%.100s: write the row's number, such as run=17",
                        told->run);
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

static bool read_pairs(told_row *told, const cli_arguments *arguments, const lse_rows *logged,
                       lse_error *error) {
    const lse_study *study = told->study;
    for (size_t i = 0; i < arguments->operand_count; i++)
        if (!take_pair(told, arguments->operands[i], error)) {
            lse_error_prefix(error, "%.100s: ", arguments->operands[i]);
            return false;
        }
    if (told->run && !read_run(told, logged, error))
        return false;
    char missing[LSE_MESSAGE_SIZE];
    if (*cli_factor_names(study, study->factors, told->setting, missing))
        return LSE_FAIL(error, LSE_BAD_INPUT, "no value for %s: give every factor as NAME=VALUE",
                        missing);
    if (told->reading && *told->reading &&
        !lse_reading_parse(study, told->reading, &told->row, error)) {
        lse_error_prefix(error, "%s=%.100s: ", study->response->name, told->reading);
        return false;
    }
    if (told->sd && *told->sd &&
        (!lse_number_parse(told->sd, &told->row.sd, NULL) || told->row.sd < 0))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "sd=%s: write the reading's standard deviation, such as sd=0.3", told->sd);
    if (!read_status(told, error))
        return false;
    lse_error doubt;
    if (!cli_has(arguments, &cli_force_flag) &&
        !lse_setting_plausible(study, told->setting, &doubt))
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s; if it is right, add --force", doubt.message);
    return true;
}

/* Whether a fit would hardly be noticed. */
static bool fits_quickly(const lse_study *study, const lse_rows *rows) {
    return rows->count <= QUICK_ROWS && study->cells <= QUICK_CELLS &&
           study->factors <= QUICK_FACTORS;
}

/* A person at a terminal hears of a reading that the earlier rows make unlikely. The reading is on
 * disk already. */
static void question_reading(const lse_study *study, const lse_rows *earlier, const lse_row *row) {
    if (!isatty(STDERR_FILENO) || row->status != LSE_ROW_OK || !fits_quickly(study, earlier))
        return;
    lse_model *model = lse_model_fit(study, earlier, NULL, NULL, NULL);
    lse_prediction expected;
    if (model && lse_model_doubts(model, row) &&
        lse_model_predict(model, row->setting, 1, study->knobs.beta, &expected, NULL))
        cli_say("That is far from the %.4g expected. If it is a slip, tell the right reading with "
                "run=%zu.",
                expected.mean, row->run);
    lse_model_free(model);
}

/* The planned run of a setting's nearest cell, or without a grid of that very setting. */
static const lse_row *find_plan(const lse_study *study, const lse_rows *rows,
                                const double *setting) {
    size_t cell = lse_setting_cell(study, setting, NULL);
    for (const lse_row *row = rows->row; row < rows->row + rows->count; row++) {
        bool same =
            row->status == LSE_ROW_PENDING && lse_setting_cell(study, row->setting, NULL) == cell;
        for (size_t f = 0; same && cell == LSE_NONE && f < study->factors; f++)
            same = row->setting[f] == lse_value_snap(study, f, setting[f]);
        if (same)
            return row;
    }
    return NULL;
}

/* Without a result, only the row's note and status change. *row becomes what it is then. */
static bool amend(lse_log *log, const lse_row *old, lse_row *row, bool has_status,
                  lse_error *error) {
    if ((row->note && !lse_log_set_note(log, old, row->note, error)) ||
        (has_status && !lse_log_set_status(log, old, row->status, error)))
        return false;
    lse_row_status status = has_status ? row->status : old->status;
    *row = *old;
    row->status = status == LSE_ROW_OK && isnan(old->value) ? LSE_ROW_PENDING : status;
    return true;
}

static bool record_numbered(const cli_session *session, told_row *told, lse_error *error) {
    const lse_study *study = session->study;
    const lse_row *old = told->numbered;
    lse_row *row = &told->row;
    char text[LSE_MESSAGE_SIZE];
    bool planned = old->status == LSE_ROW_PENDING;
    if (!planned && !lse_same_place(study, row, old))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "run %zu is %s; check the number, or leave it out for a new row", old->run,
                        present_row(study, old, text));
    if (isnan(row->value) && row->status != LSE_ROW_FAILED)
        return amend(session->log, old, row, told->status != NULL, error);
    bool same = row->status == old->status && row->censor == old->censor &&
                (row->value == old->value || isnan(row->value)) &&
                (!told->sd || row->sd == old->sd) && !row->gradient &&
                !memcmp(row->setting, old->setting, study->factors * sizeof *row->setting);
    if (same)
        return amend(session->log, old, row, false, error);
    if (!lse_log_correct(session->log, old, row, error))
        return false;
    if (!planned && old->status != LSE_ROW_EXCLUDED)
        cli_say("Excluded what run %zu held before: %s", old->run, present_row(study, old, text));
    return true;
}

/* An excluded row without a reading calls off the run that was planned there, if there is one. */
static bool record(const cli_session *session, const lse_rows *earlier, told_row *told,
                   lse_error *error) {
    if (told->numbered)
        return record_numbered(session, told, error);
    lse_row *row = &told->row;
    bool calls_off = row->status == LSE_ROW_EXCLUDED && isnan(row->value);
    const lse_row *plan = calls_off ? find_plan(session->study, earlier, row->setting) : NULL;
    if (plan)
        return amend(session->log, plan, row, true, error);
    if (told->cancels)
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s has no pending run at that setting to cancel",
                        lse_log_path(session->log));
    return lse_log_append(session->log, row, 1, error);
}

static const char *run_text(size_t run, char buffer[LSE_NUMBER_SIZE]) {
    snprintf(buffer, LSE_NUMBER_SIZE, " as run %zu", run);
    return run ? buffer : "";
}

static bool tell_one(cli_session *session, const cli_arguments *arguments, lse_error *error) {
    if (cli_has(arguments, &cli_column_flag) || cli_has(arguments, &cli_encoding_flag))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "--column and --encoding describe a FILE; leave them out with NAME=VALUE");
    if (cli_has(arguments, &cli_sheet_name_flag) || cli_has(arguments, &cli_wide_flag))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "--sheet-name and --wide describe a FILE; leave them out with NAME=VALUE");
    if (cli_has(arguments, &corrections_flag) || cli_has(arguments, &replicates_flag))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "--corrections and --replicates describe a FILE; to correct one row, give "
                        "its run=NUMBER");
    told_row told = {.study = session->study, .row = {.setting = told.setting, .value = NAN}};
    for (size_t f = 0; f < session->study->factors; f++)
        told.setting[f] = told.gradient[f] = NAN;
    lse_rows *earlier = lse_rows_retain(lse_log_rows(session->log));
    bool ok =
        read_pairs(&told, arguments, earlier, error) && record(session, earlier, &told, error);
    char text[LSE_MESSAGE_SIZE];
    if (ok) {
        if (!told.numbered && !told.cancels)
            told.row.run = lse_log_last_written(session->log);
        cli_say("Recorded %s (%zu measured)%s", present_row(session->study, &told.row, text),
                lse_log_rows(session->log)->measurements,
                run_text(told.row.run, (char[LSE_NUMBER_SIZE]){0}));
        question_reading(session->study, earlier, &told.row);
    }
    lse_rows_free(earlier);
    return ok;
}

static bool tell(const cli_arguments *arguments, lse_error *error) {
    if (!arguments->operand_count)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "nothing to record: add NAME=VALUE for each factor and the response, or a "
                        "FILE, or - for standard input");
    const char *first = arguments->operands[0];
    bool is_table =
        arguments->operand_count == 1 && (!strchr(first, '=') || access(first, F_OK) == 0);
    if (!is_table && !strchr(first, '=') && (!strcmp(first, "-") || access(first, F_OK) == 0))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "'%.100s' is one word too many: a table is imported by itself, and holds "
                        "every value in its columns",
                        arguments->operands[1]);
    if (!cli_exclusive(arguments, &corrections_flag, &replicates_flag, error))
        return false;
    lse_import_doubt doubt = cli_has(arguments, &corrections_flag)  ? LSE_DOUBT_CORRECTS
                             : cli_has(arguments, &replicates_flag) ? LSE_DOUBT_REPLICATES
                                                                    : LSE_DOUBT_REFUSED;
    CLI_SESSION(session);
    lse_import_options options = cli_import_options(arguments);
    bool ok = cli_session_open(&session, arguments, error) &&
              (is_table ? cli_session_import(&session, first, &options, doubt, error)
                        : tell_one(&session, arguments, error));
    if (ok && fits_quickly(session.study, lse_log_rows(session.log)) &&
        cli_session_fit(&session, NULL))
        cli_warn_of_suspects(session.model);
    return ok;
}

const cli_command cli_tell_command = {
    .name = "tell",
    .summary = "Record one measurement, or import a table of them",
    .usage = "STUDY NAME=VALUE...\nSTUDY FILE [--column NAME=HEADER] [--wide FACTOR]",
    .details = "Give each factor and the response, in any order and letter case:\n"
               "  levelset tell cure.yaml cure_temp=150 humidity=70 strength=22.6\n"
               "Write 'strength=<0.5' for a reading past the instrument's range,\n"
               "status=failed for a setting that gave no reading, and status=cancelled to call\n"
               "off a pending run. sd, note, time and d_FACTOR (a gradient) may be added.\n"
               "run=17 stands for that row's factors: it fills in the row, or corrects it.\n\n"
               "A FILE is imported whole or not at all, and importing it again adds only its\n"
               "new rows and its corrections. The FILE - is standard input.",
    .flags = (const cli_flag *const[]){&corrections_flag, &replicates_flag, CLI_IMPORT_FLAGS,
                                       CLI_STUDY_FLAGS, NULL},
    .operands = SIZE_MAX,
    .run = tell,
};
