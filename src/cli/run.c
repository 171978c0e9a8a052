#include "cli/loop.h"

#include <string.h>

static const cli_flag budget_flag = {
    .name = "budget", .value = "N", .help = "Stop when the log holds N measurements"};
static const cli_flag spend_flag = {
    .name = "spend", .value = "X", .help = "Stop before the log's cost passes X"};
static const cli_flag jobs_flag = {
    .name = "jobs", .letter = 'j', .value = "J", .help = "Keep J evaluations running at once"};
static const cli_flag batch_flag = {
    .name = "batch", .value = "Q", .help = "Ask for Q settings, finish them all, and repeat"};
static const cli_flag pending_flag = {.name = "pending",
                                      .help = "Begin with the rows that the log has as pending"};
static const cli_flag label_flag = {.name = "label",
                                    .value = "BLOCK=LABEL",
                                    .help = "Give these runs a label, such as lot=B",
                                    .repeats = true};
static const cli_flag trace_flag = {.name = "trace",
                                    .help = "Print a line of JSON now and after each measurement"};

static bool read_options(const cli_arguments *arguments, cli_loop_options *options,
                         lse_error *error) {
    *options = (cli_loop_options){
        .loop = {.budget = LSE_NONE, .jobs = 1, .pending = cli_has(arguments, &pending_flag)},
        .trace = cli_has(arguments, &trace_flag),
        .replay = cli_has(arguments, &cli_replay_flag)};
    if (!options->replay && !arguments->evaluator)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "nothing to measure with: add --replay TABLE, or end with -- COMMAND");
    if (!cli_count(arguments, &budget_flag, 0, LSE_MAX_ROWS, &options->loop.budget, error) ||
        !cli_count(arguments, &jobs_flag, 1, CLI_MAX_JOBS, &options->loop.jobs, error) ||
        !cli_count(arguments, &batch_flag, 1, LSE_MAX_BATCH, &options->loop.batch, error))
        return false;
    const char *spend = cli_value(arguments, &spend_flag);
    options->loop.capped = spend != NULL;
    if (spend && (!lse_number_parse(spend, &options->loop.spend, NULL) || options->loop.spend < 0))
        return LSE_FAIL(
            error, LSE_BAD_INPUT,
            "--spend takes a plain number in the study's cost_unit, such as 40, not '%.100s'",
            spend);
    /* Look-ups take no time, so J of them at once are a batch of J. */
    if (options->replay && !options->loop.batch)
        options->loop.batch = options->loop.jobs;
    if (options->replay)
        options->loop.jobs = 1;
    return true;
}

/* A search for the best has no end of its own. */
static void limit_search(const lse_study *study, cli_loop_options *options) {
    if (!lse_study_has_goal(study) || options->loop.budget != LSE_NONE ||
        (options->loop.capped && study->costs.run > 0))
        return;
    options->loop.budget = study->factors < 18 ? 20 + 10 * study->factors : 200;
    cli_say("Stopping at %zu measurements; --budget sets another number", options->loop.budget);
}

static bool mentions(char *const *argv, const char *name) {
    char placeholder[LSE_MESSAGE_SIZE];
    snprintf(placeholder, sizeof placeholder, "{%s}", name);
    for (; *argv; argv++)
        if (strcasestr(*argv, placeholder))
            return true;
    return false;
}

static void warn_of_unused_factor(const lse_study *study, char *const *argv) {
    for (size_t f = 0; f < study->factors; f++)
        if (study->factor[f].levels != 1 && !mentions(argv, study->factor[f].name)) {
            cli_say("levelset: warning: the command has no {%s}, so it is not told that factor",
                    study->factor[f].name);
            return;
        }
}

static lse_evaluator *make_evaluator(const cli_session *session, const cli_arguments *arguments,
                                     double timeout, lse_error *error) {
    if (arguments->evaluator) {
        warn_of_unused_factor(session->study, arguments->evaluator);
        return lse_evaluator_command(session->study, arguments->evaluator, timeout, error);
    }
    cli_progress_reading(cli_value(arguments, &cli_replay_flag));
    lse_import_options import = cli_import_options(arguments);
    lse_evaluator *replay =
        lse_evaluator_replay(session->study, cli_value(arguments, &cli_replay_flag), &import,
                             lse_log_rows(session->log), error);
    if (replay)
        cli_warn(lse_evaluator_warning(replay));
    return replay;
}

static bool use_labels(const cli_session *session, const cli_arguments *arguments,
                       lse_error *error) {
    size_t count = 0;
    const char *const *pairs = cli_values(arguments, &label_flag, &count);
    for (size_t i = 0; i < count; i++) {
        char name[LSE_MESSAGE_SIZE];
        const char *label = cli_pair_split(pairs[i], name, error);
        size_t block = label ? lse_block_find(session->study, name) : LSE_NONE;
        if (label && block == LSE_NONE)
            lse_error_set(error, LSE_BAD_INPUT,
                          "the study's `blocks` has no '%.100s'; add it there", name);
        if (block == LSE_NONE || !lse_log_use_label(session->log, block, label, error)) {
            lse_error_prefix(error, "--label %.100s: ", pairs[i]);
            return false;
        }
    }
    return true;
}

static bool run(const cli_arguments *arguments, lse_error *error) {
    cli_loop_options options;
    double timeout = 0;
    if (!read_options(arguments, &options, error) ||
        !cli_evaluator_flags(arguments, &timeout, error))
        return false;
    CLI_SESSION(session);
    lse_evaluator *evaluator = NULL;
    bool ok = cli_session_open(&session, arguments, error) &&
              use_labels(&session, arguments, error) &&
              cli_check_writable(lse_log_path(session.log), error) &&
              (evaluator = make_evaluator(&session, arguments, timeout, error));
    if (ok) {
        limit_search(session.study, &options);
        cli_catch_signals();
        ok = cli_loop(&session, evaluator, &options, error);
    }
    lse_evaluator_free(evaluator);
    return ok;
}

const cli_command cli_run_command = {
    .name = "run",
    .summary = "Measure with a command or a table until the study is finished",
    .usage = "STUDY [--budget N] [--spend X] [--jobs J] -- COMMAND...\n"
             "STUDY [--budget N] [--batch Q] [--trace] --replay TABLE",
    .details = "COMMAND runs without a shell. {NAME} in an argument stands for that factor's\n"
               "value. The last line that it prints is the response, or all of them in order:\n"
               "  levelset run cure.yaml --jobs 4 -- ./simulate {cure_temp} {humidity}\n"
               "A failure counts if the command works elsewhere; five in a row stop the run.\n"
               "After Ctrl-C or a crash, the same command goes on from the log.",
    .flags = (const cli_flag *const[]){&budget_flag, &spend_flag, &jobs_flag, &batch_flag,
                                       &pending_flag, &label_flag, &trace_flag, &cli_timeout_flag,
                                       &cli_replay_flag, CLI_IMPORT_FLAGS, CLI_STUDY_FLAGS, NULL},
    .takes_command = true,
    .run = run,
};
