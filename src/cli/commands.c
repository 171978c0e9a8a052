#include "cli/cli.h"

extern const cli_command cli_open_command;
extern const cli_command cli_new_command;
extern const cli_command cli_tell_command;
extern const cli_command cli_ask_command;
extern const cli_command cli_status_command;
extern const cli_command cli_predict_command;
extern const cli_command cli_run_command;
extern const cli_command cli_rate_command;
extern const cli_command cli_structure_command;
extern const cli_command cli_report_command;
extern const cli_command cli_recover_command;

/* In the order of --help. */
const cli_command *const cli_commands[] = {
    &cli_open_command,      /* first, so it is what `levelset STUDY` does */
    &cli_new_command,       //
    &cli_tell_command,      //
    &cli_ask_command,       //
    &cli_status_command,    //
    &cli_predict_command,   //
    &cli_run_command,       //
    &cli_rate_command,      //
    &cli_structure_command, //
    &cli_report_command,    //
    &cli_recover_command,   //
    NULL,
};
