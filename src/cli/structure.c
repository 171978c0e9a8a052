#include "cli/structure.h"

#include "cli/status.h"

static const cli_flag method_flag = {
    .name = "method", .value = "ols|sir|save|phd|gradient|ridge", .help = "Run this method alone"};
static const cli_flag directions_flag = {
    .name = "directions", .value = "1|2", .help = "Show this many, whatever the verdict"};
static const cli_flag queue_flag = {.name = "queue-corners",
                                    .help = "Add the two corner runs to the log as pending"};

static const cli_flag response_flag = {
    .name = "response", .value = "NAME", .help = "The response to explain, if there are several"};

static bool choose_response(const lse_study *study, const char *name,
                            lse_structure_options *options, lse_error *error) {
    size_t r = name ? lse_response_find(study, name) : study->lead;
    char names[LSE_MESSAGE_SIZE];
    cli_response_names(study, names);
    if (r == LSE_NONE)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "--response: the study has no response '%.100s'; it has %s", name, names);
    if (!name && study->responses > 1)
        cli_say("This is about %s; --response chooses among %s", study->response[r].name, names);
    options->response = &study->response[r];
    return true;
}

static bool read_options(const cli_arguments *arguments, lse_structure_options *options,
                         lse_error *error) {
    const char *method = cli_value(arguments, &method_flag);
    *options = (lse_structure_options){.one_method = method != NULL};
    return (!method || lse_method_parse(method, &options->method, error)) &&
           cli_count(arguments, &directions_flag, 1, 2, &options->directions, error);
}

static bool print(const cli_session *session, const lse_structure *structure, bool json,
                  lse_error *error) {
    if (json)
        return cli_json_print(cli_structure_json(session->study, structure), ", ", error) &&
               cli_flush(error);
    present_subject whole = cli_subject(session, &(lse_arena){0});
    present_subject of = present_focus(&whole, structure->response);
    of.structure = structure;
    cli_print_heading(of.study, of.rows, NULL);
    cli_structure_text(&of);
    bool ok = !of.scratch->failed || LSE_NO_MEMORY(error);
    present_release(&whole);
    return ok && cli_flush(error);
}

static bool queue_corners(cli_session *session, const lse_structure *structure, lse_error *error) {
    size_t added;
    if (!lse_structure_queue_corners(structure, session->log, &added, error))
        return false;
    if (added)
        cli_say("Queued %zu corner run%s as pending in %s", added, lse_plural(added),
                lse_log_path(session->log));
    else
        cli_say("Both corners are in the log already");
    return true;
}

static bool find_structure(const cli_arguments *arguments, lse_error *error) {
    lse_structure_options options;
    if (!read_options(arguments, &options, error))
        return false;
    CLI_SESSION(session);
    lse_structure *structure = NULL;
    if (cli_session_open(&session, arguments, error) &&
        choose_response(session.study, cli_value(arguments, &response_flag), &options, error))
        structure = lse_structure_find(session.study, lse_log_rows(session.log), &options,
                                       &cli_progress, error);
    bool ok = structure && print(&session, structure, cli_has(arguments, &cli_json_flag), error) &&
              (!cli_has(arguments, &queue_flag) || queue_corners(&session, structure, error));
    lse_structure_free(structure);
    return ok;
}

const cli_command cli_structure_command = {
    .name = "structure",
    .summary = "Find the factors and directions that matter",
    .usage = "STUDY [--response NAME] [--json]\n"
             "STUDY [--method M] [--directions N] [--queue-corners]",
    .details = "Gives each factor's effect in the response's unit. Then looks for one or two\n"
               "weighted sums of the factors that the response follows, and judges them on runs\n"
               "that were held out of the fit. Without --method it runs every method that\n"
               "applies and says which to believe.\n"
               "\n"
               "About ten runs a factor, spread over the ranges, make a good start:\n"
               "`levelset ask STUDY -n N` plans them.",
    .flags = (const cli_flag *const[]){&response_flag, &method_flag, &directions_flag, &queue_flag,
                                       &cli_json_flag, CLI_STUDY_FLAGS, NULL},
    .run = find_structure,
};
