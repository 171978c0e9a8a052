#include "cli/cli.h"

#include <string.h>

void cli_warn(const char *warning) {
    if (warning && *warning)
        cli_say("levelset: warning: %s", warning);
}

bool cli_session_load_study(cli_session *session, const cli_arguments *arguments,
                            lse_error *error) {
    size_t count;
    const char *const *overrides = cli_values(arguments, &cli_set_flag, &count);
    cli_progress_busy("reading the study");
    *session = (cli_session){.study = lse_study_load(arguments->study, overrides, count, error)};
    return session->study != NULL;
}

bool cli_session_open_quietly(cli_session *session, const cli_arguments *arguments,
                              lse_error *error) {
    if (!cli_session_load_study(session, arguments, error))
        return false;
    cli_warn(session->study->warning);
    cli_progress_busy("reading the log");
    session->log = lse_log_open(session->study, cli_value(arguments, &cli_log_flag), error);
    return session->log != NULL;
}

bool cli_session_open(cli_session *session, const cli_arguments *arguments, lse_error *error) {
    if (!cli_session_open_quietly(session, arguments, error))
        return false;
    cli_session_warn(session);
    return true;
}

void cli_session_warn(const cli_session *session) {
    cli_warn(lse_log_warning(session->log));
    size_t lost = lse_log_lost(session->log)->count;
    if (lost)
        cli_say("levelset: warning: %s has lost %zu recorded row%s, perhaps to an older copy saved "
                "over it. 'levelset recover' puts lost rows back, or with --discard lets them go.",
                lse_log_path(session->log), lost, lse_plural(lost));
}

bool cli_session_fit(cli_session *session, lse_error *error) {
    lse_model_free(session->model);
    session->model =
        lse_model_fit(session->study, lse_log_rows(session->log), NULL, &cli_progress, error);
    cli_progress_busy("weighing the results");
    return session->model != NULL;
}

static void say_what_was_not_new(const lse_import_result *result) {
    if (result->skipped)
        cli_say("Skipped %zu row%s that the log already holds", result->skipped,
                lse_plural(result->skipped));
    if (result->excluded)
        cli_say("%zu of those stay%s excluded, as the log has it", result->excluded,
                result->excluded == 1 ? "s" : "");
    if (result->filled)
        cli_say("Filled in late results of %zu row%s", result->filled, lse_plural(result->filled));
    if (result->corrected)
        cli_say("Corrected %zu row%s: %s%s", result->corrected, lse_plural(result->corrected),
                result->correction, result->corrected > 1 ? ", and so on" : "");
    if (result->renumbered)
        cli_say("The log has its own run numbers for %zu row%s", result->renumbered,
                lse_plural(result->renumbered));
}

bool cli_session_import(cli_session *session, const char *path, const lse_import_options *options,
                        lse_import_doubt doubt, lse_error *error) {
    lse_import_options reading = *options;
    reading.logged = lse_log_rows(session->log);
    cli_progress_reading(path);
    lse_rows *rows = lse_rows_read(session->study, path, &reading, error);
    if (!rows)
        return false;
    cli_warn(rows->skipped);
    /* A rig that pipes in each reading as it is made may well repeat one exactly. */
    bool live = !strcmp(path, "-") && rows->count == 1 && !*rows->row->time && !rows->by_run;
    lse_import_result result = {.added = 1};
    cli_progress_busy("recording the rows");
    bool ok = live ? lse_log_append(session->log, rows->row, 1, error)
                   : lse_log_import(session->log, rows, doubt, &result, error);
    if (!ok && rows->by_run && error->code == LSE_BAD_INPUT)
        lse_error_set(error, error->code, "%s, or add --corrections to replace that result",
                      error->message);
    if (ok)
        say_what_was_not_new(&result);
    else if (error->code == LSE_BAD_INPUT)
        lse_error_prefix(error, "%s: ", strcmp(path, "-") != 0 ? path : "standard input");

    char counts[LSE_MESSAGE_SIZE];
    if (ok)
        cli_say("Recorded %zu row%s (%s)", result.added, lse_plural(result.added),
                present_counts(session->study, lse_log_rows(session->log), NULL, counts));
    lse_rows_free(rows);
    return ok;
}

void cli_session_close(cli_session *session) {
    lse_model_free(session->model);
    lse_log_free(session->log);
    lse_study_free(session->study);
}
