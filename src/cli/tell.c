#include "cli/told.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { QUICK_ROWS = 100, QUICK_CELLS = 5000, QUICK_FACTORS = 12 };

static const cli_flag corrections_flag = {
    .name = "corrections", .help = "Results that differ from the log's replace them"};
static const cli_flag replicates_flag = {
    .name = "replicates", .help = "Rows that differ from an earlier import are new readings"};

/* Fits the log if that would hardly be noticed. */
static bool fit_quickly(cli_session *session) {
    const lse_study *study = session->study;
    return lse_log_rows(session->log)->count <= QUICK_ROWS && study->cells <= QUICK_CELLS &&
           study->factors <= QUICK_FACTORS && cli_session_fit(session, NULL);
}

/* Whether the other readings predict the row's well. A few would bend to any reading. */
static bool is_expected(const lse_model *fit, const lse_row *row) {
    enum { ENOUGH = 30, USUAL_DEVIATIONS = 2 };
    bool expected = true;
    for (size_t r = 0; expected && r < lse_model_study(fit)->responses; r++) {
        lse_check *check = lse_model_check(lse_model_of(fit, r), NULL);
        expected = check && check->count >= ENOUGH;
        for (size_t i = 0; expected && i < check->count; i++)
            expected = lse_model_rows(fit)->row[check->residual[i].row].run != row->run ||
                       fabs(check->residual[i].deviations) < USUAL_DEVIATIONS;
        lse_check_free(check);
    }
    return expected;
}

/* A person at a terminal hears of a reading that the earlier rows make unlikely. The reading is on
 * disk already. */
static void question_readings(const cli_session *session, const lse_rows *earlier,
                              const lse_row *row) {
    const lse_study *study = session->study;
    if (!isatty(STDERR_FILENO) || row->status != LSE_ROW_OK || is_expected(session->model, row))
        return;
    lse_model *fit = lse_model_fit(study, earlier, NULL, &cli_progress, NULL);
    for (size_t r = 0; fit && r < study->responses; r++) {
        const lse_model *model = lse_model_of(fit, r);
        lse_prediction expected;
        if (lse_model_doubts(model, row) &&
            lse_model_predict(model, row->setting, 1, study->knobs.beta, &expected, NULL))
            cli_say(
                "%s is far from the %.4g expected. If it is a slip, tell the right reading with "
                "run=%zu --corrections.",
                study->responses > 1 ? study->response[r].name : "That", expected.mean, row->run);
    }
    lse_model_free(fit);
}

static size_t count_results(const lse_study *study, const lse_row *row) {
    size_t count = 0;
    for (size_t r = 0; r < study->responses; r++)
        count += lse_reading_known(lse_row_reading(row, r));
    return count;
}

/* A new row that holds just what an earlier one at its setting lacks may have been meant for it. */
static void mention_awaiting(const lse_study *study, const lse_rows *earlier, const lse_row *row) {
    for (size_t i = earlier->count; row->status == LSE_ROW_OK && i-- > 0;) {
        const lse_row *old = &earlier->row[i];
        bool awaits = old->run && old->status == LSE_ROW_OK && lse_same_place(study, row, old);
        for (size_t r = 0; awaits && r < study->responses; r++)
            awaits = lse_row_lacks(row, r) || lse_row_lacks(old, r);
        if (awaits) {
            cli_say(
                "Run %zu at that setting still awaits such a result. If this one belongs to it, "
                "tell it with run=%zu, and tell run=%zu status=excluded.",
                old->run, old->run, row->run);
            return;
        }
    }
}

static bool is_plan(const lse_study *study, const lse_row *row) {
    return row->status == LSE_ROW_PENDING && !count_results(study, row);
}

static void mention_failure(const lse_study *study, const lse_row *row, const bool *failed) {
    for (size_t r = 0; r < study->responses; r++)
        if (study->response[r].pass_fail && failed[r])
            cli_say(
                "'failed' means that the run gave no result. If the specimen did not pass, tell "
                "run=%zu %s=fail --corrections.",
                row->run, study->response[r].name);
}

/* `written` may have taken labels from its plan. */
static void mention_labels(const lse_study *study, const lse_row *written) {
    for (size_t b = 0; written && count_results(study, written) && b < study->blocks; b++)
        if (!*lse_row_label(written, b))
            cli_say(
                "Runs without a label count as one %s. To label this one, tell run=%zu %s=LABEL.",
                study->block[b], written->run, study->block[b]);
}

/* The planned run of a setting's nearest cell, or without a grid of that very setting. */
static const lse_row *find_plan(const lse_study *study, const lse_rows *rows,
                                const double *setting) {
    size_t cell = lse_setting_cell(study, setting, NULL);
    for (const lse_row *row = rows->row; row < rows->row + rows->count; row++) {
        bool same = is_plan(study, row) && lse_setting_cell(study, row->setting, NULL) == cell;
        for (size_t f = 0; same && cell == LSE_NONE && f < study->factors; f++)
            same = row->setting[f] == lse_value_snap(study, f, setting[f]);
        if (same)
            return row;
    }
    return NULL;
}

/* Without a result, only the row's note, labels and status change. The told row becomes what it is
 * then. */
static bool amend(const cli_session *session, const lse_row *old, cli_told *told, bool has_status,
                  lse_error *error) {
    lse_log *log = session->log;
    lse_row *row = &told->row, given = *row;
    if ((cli_told_annotates(told) && !lse_log_annotate(log, old, row, error)) ||
        (has_status && !lse_log_set_status(log, old, row->status, error)))
        return false;
    lse_row_status status = has_status ? row->status : old->status;
    bool read = false;
    for (size_t r = 0; r < session->study->responses; r++)
        read |= !isnan(lse_row_reading(old, r).value);
    *row = *old;
    for (size_t b = 0; b < session->study->blocks; b++)
        row->label[b] = given.label[b] ? given.label[b] : old->label[b];
    row->status = status == LSE_ROW_OK && !read ? LSE_ROW_PENDING : status;
    return true;
}

/* A mistyped run number must not cost another run its result. */
static bool check_free(const cli_told *told, lse_error *error) {
    const lse_study *study = told->study;
    const lse_row *old = told->numbered;
    bool excluded = old->status == LSE_ROW_EXCLUDED, repeats = false;
    for (size_t r = 0; r < study->responses; r++) {
        lse_reading was = lse_row_reading(old, r), now = lse_row_reading(&told->row, r);
        char text[LSE_NUMBER_SIZE];
        if (!lse_reading_known(was) || !lse_reading_known(now))
            continue;
        repeats = true;
        if (!excluded && !lse_same_result(was, now))
            return LSE_FAIL(error, LSE_BAD_INPUT,
                            "run %zu has a result already: %s %s, on line %zu of the log. Nothing "
                            "was recorded: check the number, add --corrections to replace that "
                            "result, or give the factors without run= for a new run",
                            old->run, study->response[r].name, lse_reading_text(was, text),
                            old->line);
    }
    return !excluded || repeats || !count_results(study, old) ||
           LSE_FAIL(error, LSE_BAD_INPUT,
                    "run %zu is excluded, so nothing was recorded; restore it first with run=%zu "
                    "status=ok, or add --corrections to use this result without its others",
                    old->run, old->run);
}

/* Completes the told row from the old one. Returns whether it is any different then. */
static bool merge(cli_told *told) {
    const lse_study *study = told->study;
    const lse_row *old = told->numbered;
    lse_row *row = &told->row;
    lse_row_status status = row->status;
    bool differs = memcmp(row->setting, old->setting, study->factors * sizeof *row->setting) != 0;
    bool keeps = old->status != LSE_ROW_EXCLUDED && old->status != LSE_ROW_FAILED;
    for (size_t r = 0; r < study->responses; r++) {
        lse_reading was = lse_row_reading(old, r), now = lse_row_reading(row, r);
        differs |= now.gradient || (now.sd > 0 && now.sd != was.sd) ||
                   (lse_reading_known(now) && !lse_same_result(was, now));
        if (keeps && (!lse_reading_known(now) || lse_same_result(was, now))) {
            was.sd = now.sd > 0 ? now.sd : was.sd;
            was.gradient = now.gradient ? now.gradient : was.gradient;
            now = was;
        }
        told->readings[r] = now;
    }
    lse_row_set_readings(study, row, told->readings);
    if (status == LSE_ROW_EXCLUDED)
        row->status = status;
    return differs || (row->status == LSE_ROW_EXCLUDED) != (old->status == LSE_ROW_EXCLUDED);
}

static bool record_numbered(const cli_session *session, cli_told *told, bool corrects,
                            lse_error *error) {
    const lse_study *study = session->study;
    const lse_row *old = told->numbered;
    lse_row *row = &told->row;
    char text[LSE_MESSAGE_SIZE];
    bool planned = is_plan(study, old);
    if (!planned && !lse_same_place(study, row, old))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "run %zu is %s; check the number, or leave it out for a new row", old->run,
                        present_row(study, old, text));
    if (!count_results(study, row))
        return amend(session, old, told, told->has_status, error);
    if (!corrects && !check_free(told, error))
        return false;
    if (!merge(told))
        return amend(session, old, told, false, error);
    size_t rows = lse_log_rows(session->log)->count;
    if (!lse_log_correct(session->log, old, row, error))
        return false;
    if (lse_log_rows(session->log)->count > rows && !planned && old->status != LSE_ROW_EXCLUDED)
        cli_say("Excluded what run %zu held before: %s", old->run, present_row(study, old, text));
    return true;
}

/* An excluded row without a reading calls off the run that was planned there, if there is one. */
static bool record(const cli_session *session, const lse_rows *earlier, cli_told *told,
                   bool corrects, lse_error *error) {
    if (told->numbered)
        return record_numbered(session, told, corrects, error);
    if (corrects)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "--corrections needs the run=NUMBER of a row in the log, or a FILE");
    lse_row *row = &told->row;
    bool calls_off = row->status == LSE_ROW_EXCLUDED && !count_results(session->study, row);
    const lse_row *plan = calls_off ? find_plan(session->study, earlier, row->setting) : NULL;
    if (plan)
        return amend(session, plan, told, true, error);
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
    if (cli_has(arguments, &replicates_flag))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "--replicates describes a FILE; a row without run= is always a new one");
    cli_told told = {.study = session->study};
    lse_rows *earlier = lse_rows_retain(lse_log_rows(session->log));
    bool ok = cli_told_read(&told, arguments, earlier, error) &&
              record(session, earlier, &told, cli_has(arguments, &corrections_flag), error);
    char text[LSE_MESSAGE_SIZE];
    if (ok) {
        if (!told.numbered && !told.cancels)
            told.row.run = lse_log_last_written(session->log);
        cli_say("%s %s (%zu measured)%s", told.cancels ? "Cancelled" : "Recorded",
                present_row(session->study, &told.row, text),
                lse_log_rows(session->log)->measurements,
                run_text(told.row.run, (char[LSE_NUMBER_SIZE]){0}));
        if (!told.numbered)
            mention_awaiting(session->study, earlier, &told.row);
        mention_failure(session->study, &told.row, told.said_failed);
        const lse_row *written = NULL;
        lse_rows_find_run(lse_log_rows(session->log), told.row.run, &written, NULL);
        mention_labels(session->study, written);
        if (fit_quickly(session))
            question_readings(session, earlier, &told.row);
    }
    free(told.gradients);
    lse_rows_free(earlier);
    return ok;
}

static bool tell(const cli_arguments *arguments, lse_error *error) {
    if (!arguments->operand_count)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "nothing to record: add NAME=VALUE for each factor and the response, or a "
                        "FILE, or - for standard input");
    const char *first = arguments->operands[0];
    bool is_table = cli_names_table(arguments);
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
    if (ok && (is_table ? fit_quickly(&session) : session.model != NULL))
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
               "So may a label for each of the study's blocks, as in lot=B.\n"
               "Of several responses, give those that are known. Pass or fail is written\n"
               "pass, fail or 7/8.\n\n"
               "run=17 stands for that row's factors, and fills in results that it lacks:\n"
               "  levelset tell housing.yaml run=17 warp=0.3\n"
               "To replace a result that it has, add --corrections.\n\n"
               "A FILE is imported whole or not at all, and importing it again adds only its\n"
               "new rows, results and corrections. The FILE - is standard input.",
    .flags = (const cli_flag *const[]){&corrections_flag, &replicates_flag, CLI_IMPORT_FLAGS,
                                       CLI_STUDY_FLAGS, NULL},
    .operands = SIZE_MAX,
    .run = tell,
};
