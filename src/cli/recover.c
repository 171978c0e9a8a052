#include "cli/cli.h"

static const cli_flag discard_flag = {.name = "discard",
                                      .help = "The log is right as it stands: stop asking"};
static const cli_flag keep_flag = {.name = "keep-changes",
                                   .help = "Accept the changed rows, and put back only lost ones"};
static const cli_flag units_flag = {.name = "same-units",
                                    .help = "The study has only changed how a unit is spelt"};

static void list_rows(const cli_session *session, const lse_rows *rows, const char *verb,
                      const char *kind) {
    char text[LSE_MESSAGE_SIZE];
    for (size_t i = 0; i < rows->count; i++)
        cli_line(stdout, "%s", present_row(session->study, &rows->row[i], text));
    if (rows->count)
        cli_say("%s %zu %srow%s (%zu measured)", verb, rows->count, kind, lse_plural(rows->count),
                lse_log_rows(session->log)->measurements);
}

static bool settle(cli_session *session, bool restore, bool keep_changes, lse_error *error) {
    lse_log *log = session->log;
    lse_rows *lost = lse_rows_retain(lse_log_lost(log)),
             *changed = lse_rows_retain(lse_log_changed(log));
    cli_progress_busy("mending the log");
    bool ok =
        (!keep_changes || lse_log_keep_changes(log, error)) && lse_log_recover(log, restore, error);
    if (ok) {
        list_rows(session, lost, restore ? "Restored" : "Discarded", "");
        if (restore && !keep_changes)
            list_rows(session, changed, "Restored", "changed ");
        else if (changed->count)
            cli_say("Kept the changes to %zu row%s", changed->count, lse_plural(changed->count));
        if (!lost->count && !changed->count)
            cli_say("%s has lost no rows", lse_log_path(log));
    }
    lse_rows_free(lost);
    lse_rows_free(changed);
    return ok;
}

static bool accept_units(cli_session *session, const cli_arguments *arguments, lse_error *error) {
    const char *path = cli_value(arguments, &cli_log_flag);
    if (!cli_session_load_study(session, arguments, error) ||
        !lse_log_accept_units(session->study, path, error))
        return false;
    cli_say("The log's numbers are now taken to be in the study's units");
    return (session->log = lse_log_open(session->study, path, error)) != NULL;
}

static bool recover(const cli_arguments *arguments, lse_error *error) {
    if (!cli_exclusive(arguments, &units_flag, &discard_flag, error) ||
        !cli_exclusive(arguments, &units_flag, &keep_flag, error))
        return false;
    CLI_SESSION(session);
    bool ok = cli_has(arguments, &units_flag)
                  ? accept_units(&session, arguments, error)
                  : cli_session_open_quietly(&session, arguments, error) &&
                        settle(&session, !cli_has(arguments, &discard_flag),
                               cli_has(arguments, &keep_flag), error);
    if (ok)
        cli_session_warn(&session);
    return ok;
}

const cli_command cli_recover_command = {
    .name = "recover",
    .summary = "Put back rows that were lost or changed in the log",
    .usage = "STUDY [--keep-changes | --discard | --same-units]",
    .details = "A spreadsheet that saves an old copy of the log drops the rows entered since,\n"
               "and one that sorts a column alone mixes up the rest. The journal beside the log\n"
               "still holds them. This restores and lists them.",
    .flags =
        (const cli_flag *const[]){&keep_flag, &discard_flag, &units_flag, CLI_STUDY_FLAGS, NULL},
    .run = recover,
};
