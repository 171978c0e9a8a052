#include "cli/cli.h"

const cli_flag cli_log_flag = {.name = "log",
                               .value = "FILE",
                               .help = "The log, if not NAME.measurements.csv beside the study"};
const cli_flag cli_set_flag = {.name = "set",
                               .value = "KEY=VALUE",
                               .help = "Override a key of the study this once (repeatable)",
                               .repeats = true};
const cli_flag cli_json_flag = {.name = "json", .help = "Print JSON"};
const cli_flag cli_column_flag = {.name = "column",
                                  .value = "NAME=HEADER",
                                  .help = "Read NAME from that column of the table (repeatable)",
                                  .repeats = true};
const cli_flag cli_encoding_flag = {
    .name = "encoding", .value = "NAME", .help = "The table's encoding, such as UTF-16 or CP1252"};
const cli_flag cli_sheet_name_flag = {
    .name = "sheet-name", .value = "NAME", .help = "The sheet of an .xlsx table"};
const cli_flag cli_wide_flag = {
    .name = "wide", .value = "FACTOR", .help = "The table has a column for each level of FACTOR"};
const cli_flag cli_force_flag = {.name = "force",
                                 .help = "Accept settings far outside the study's range"};
const cli_flag cli_replay_flag = {
    .name = "replay", .value = "TABLE", .help = "Measure by looking values up in a table"};
const cli_flag cli_timeout_flag = {
    .name = "timeout", .value = "SECONDS", .help = "Count a COMMAND that takes longer as failed"};

lse_import_options cli_import_options(const cli_arguments *arguments) {
    lse_import_options options = {.encoding = cli_value(arguments, &cli_encoding_flag),
                                  .force = cli_has(arguments, &cli_force_flag),
                                  .sheet = cli_value(arguments, &cli_sheet_name_flag),
                                  .wide = cli_value(arguments, &cli_wide_flag)};
    options.columns = cli_values(arguments, &cli_column_flag, &options.column_count);
    return options;
}

bool cli_exclusive(const cli_arguments *arguments, const cli_flag *one, const cli_flag *other,
                   lse_error *error) {
    if (cli_has(arguments, one) && cli_has(arguments, other))
        return LSE_FAIL(error, LSE_BAD_INPUT, "--%s and --%s do not go together; keep one",
                        one->name, other->name);
    return true;
}

bool cli_evaluator_flags(const cli_arguments *arguments, double *timeout, lse_error *error) {
    if (arguments->evaluator && cli_has(arguments, &cli_replay_flag))
        return LSE_FAIL(error, LSE_BAD_INPUT, "give --replay TABLE or -- COMMAND, not both");
    return cli_seconds(arguments, &cli_timeout_flag, timeout, error);
}
