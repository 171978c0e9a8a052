#include "cli/status.h"

static const cli_flag csv_flag = {.name = "csv", .help = "Print CSV, a row a design"};
static const cli_flag cells_flag = {.name = "cells",
                                    .help = "Give each cell's predictions and acquisition"};
static const cli_flag all_flag = {.name = "all", .help = "List every design of a large study"};
static const cli_flag forecast_flag = {
    .name = "forecast", .help = "Say what 10, 20 and 40 more measurements would decide"};

static bool add_forecast(present_subject *of, lse_error *error) {
    lse_forecast *forecast = LSE_TAKE(of->scratch, lse_forecast, LSE_HORIZONS);
    return ((of->forecast = forecast) || LSE_NO_MEMORY(error)) &&
           lse_forecast_of(of->model, NULL, forecast, &cli_progress, error);
}

static bool show_verdicts(present_subject *of, const cli_arguments *arguments, cli_format format,
                          lse_error *error) {
    double *acquisition = NULL;
    if (cli_has(arguments, &cells_flag) &&
        !(((acquisition = LSE_TAKE(of->scratch, double, of->study->cells)) ||
           LSE_NO_MEMORY(error)) &&
          lse_acquisition_map(of->model, NULL, acquisition, &cli_progress, error)))
        return false;
    lse_advice advice;
    if (format != CLI_CSV && !(lse_advise(of->model, of->verdicts, &advice, error) &&
                               present_conclude(of, &cli_progress, error)))
        return false;
    if (cli_has(arguments, &forecast_flag) && !add_forecast(of, error))
        return false;
    cli_progress_yield();
    if (format == CLI_JSON)
        return cli_status_json(of, &advice, acquisition, error);
    if (format == CLI_CSV) {
        if (acquisition)
            cli_csv_cells(of, acquisition);
        else
            cli_csv_designs(of);
        cli_warn_of_suspects(of->model);
    } else {
        cli_status_text(of, &advice, cli_has(arguments, &all_flag));
    }
    return true;
}

static bool status(const cli_arguments *arguments, lse_error *error) {
    cli_format format = cli_has(arguments, &cli_json_flag) ? CLI_JSON
                        : cli_has(arguments, &csv_flag)    ? CLI_CSV
                                                           : CLI_TEXT;
    if (!cli_exclusive(arguments, &cli_json_flag, &csv_flag, error) ||
        !cli_exclusive(arguments, &forecast_flag, &csv_flag, error))
        return false;
    if (format == CLI_TEXT && cli_has(arguments, &cells_flag))
        return LSE_FAIL(error, LSE_BAD_INPUT, "--cells needs --json or --csv");
    CLI_SESSION(session);
    if (!cli_session_open(&session, arguments, error))
        return false;
    bool goal = lse_study_has_goal(session.study);
    if (goal && (cli_has(arguments, &cells_flag) || cli_has(arguments, &forecast_flag)))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "--%s is for a study with verdicts; leave it out in a search for a goal",
                        cli_has(arguments, &cells_flag) ? "cells" : "forecast");
    present_subject of = cli_subject(&session, &(lse_arena){0});
    bool ok =
        (goal ? cli_status_goal(&session, &of, format, error)
              : cli_assess(&session, &of, error) && show_verdicts(&of, arguments, format, error)) &&
        (!of.scratch->failed || LSE_NO_MEMORY(error));
    present_release(&of);
    return ok;
}

const cli_command cli_status_command = {
    .name = "status",
    .summary = "Give the answer so far, and which designs are reliable",
    .usage =
        "STUDY [--all] [--forecast]\nSTUDY --json [--cells] [--forecast]\nSTUDY --csv [--cells]",
    .details = "F is the share of conditions in which a design meets the specification, under\n"
               "the worst weights within eps of the study's. A design is reliable (H) once F is\n"
               "surely above alpha, unreliable (L) once it surely is not, and undecided (U)\n"
               "until then.",
    .flags = (const cli_flag *const[]){&all_flag, &forecast_flag, &cli_json_flag, &csv_flag,
                                       &cells_flag, CLI_STUDY_FLAGS, NULL},
    .run = status,
};
