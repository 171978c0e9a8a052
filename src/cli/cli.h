/* What the commands share. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "cli/options.h"
#include "present/reasons.h"
#include "present/table.h"
#include "present/words.h"

#include <jansson.h>
#include <stdio.h>

/* commands.c: every command, ending in NULL. */
extern const cli_command *const cli_commands[];

/* help.c: on one command, or on the program if command is NULL. */
void cli_help(FILE *out, const cli_command *command);

/* loading.c: undoes what was arranged for the loading of the libraries. */
void cli_finish_loading(void);

/* flags.c: the flags of more than one command. */
extern const cli_flag cli_log_flag, cli_set_flag, cli_json_flag;
extern const cli_flag cli_column_flag, cli_encoding_flag, cli_sheet_name_flag, cli_wide_flag,
    cli_force_flag;
extern const cli_flag cli_replay_flag, cli_timeout_flag;
#define CLI_STUDY_FLAGS &cli_log_flag, &cli_set_flag
#define CLI_IMPORT_FLAGS                                                                           \
    &cli_column_flag, &cli_encoding_flag, &cli_sheet_name_flag, &cli_wide_flag, &cli_force_flag

lse_import_options cli_import_options(const cli_arguments *arguments);
/* Fails if both flags were given. */
bool cli_exclusive(const cli_arguments *arguments, const cli_flag *one, const cli_flag *other,
                   lse_error *error);
/* Checks that --replay, --timeout and "-- COMMAND" go together, and reads the time-out. */
bool cli_evaluator_flags(const cli_arguments *arguments, double *timeout, lse_error *error);

/* session.c: a study with its log. */
typedef struct {
    lse_study *study;
    lse_log *log;
    lse_model *model; /* after cli_session_fit */
} cli_session;

/* Declares a session that is closed wherever its block is left. */
#define CLI_SESSION(name) __attribute__((cleanup(cli_session_close))) cli_session name = {0}

/* Obeys --log and --set, and tells the user of lost rows. */
bool cli_session_open(cli_session *session, const cli_arguments *arguments, lse_error *error);
bool cli_session_open_quietly(cli_session *session, const cli_arguments *arguments,
                              lse_error *error);
/* The study alone, with no log yet. */
bool cli_session_load_study(cli_session *session, const cli_arguments *arguments, lse_error *error);
/* Says what is amiss with the log as last read, if anything is. */
void cli_session_warn(const cli_session *session);
/* Says a warning of the library's, unless it is NULL or empty. */
void cli_warn(const char *warning);
/* Fits the log's rows, showing progress. */
bool cli_session_fit(cli_session *session, lse_error *error);
/* Adds a table's new rows to the log, and says so. */
bool cli_session_import(cli_session *session, const char *path, const lse_import_options *options,
                        lse_import_doubt doubt, lse_error *error);
void cli_session_close(cli_session *session);

/* suspects.c: the readings that may be slips, and what to do about a poor check. */
void cli_print_suspects(FILE *out, const present_subject *of);
/* The same as a warning on standard error, if the model has any suspects. */
void cli_warn_of_suspects(const lse_model *model);

/* pairs.c: splits "NAME=VALUE". Returns VALUE, or NULL with an error. */
const char *cli_pair_split(const char *pair, char name[LSE_MESSAGE_SIZE], lse_error *error);
/* Whether the operands name a table, and are not such pairs. */
bool cli_names_table(const cli_arguments *arguments);
/* Puts a factor's typed value into a setting that holds NAN where nothing is given yet. */
bool cli_pair_set(const lse_study *study, size_t factor, const char *text, double *setting,
                  lse_error *error);
/* Both, for a pair that must name a factor. Returns the factor, or LSE_NONE. */
size_t cli_pair_read(const lse_study *study, const char *pair, double *setting, lse_error *error);
/* "cure_temp, primer": those of the first `count` factors that are NAN in setting, or all of them
 * if it is NULL. Returns buffer. */
const char *cli_factor_names(const lse_study *study, size_t count, const double *setting,
                             char buffer[LSE_MESSAGE_SIZE]);
/* The same for every response. */
const char *cli_response_names(const lse_study *study, char buffer[LSE_MESSAGE_SIZE]);

/* output.c: text for people. Users' text in it is made printable. */
/* One line and its newline. */
void cli_line(FILE *out, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* A line on standard error. */
#define cli_say(...) cli_line(stderr, __VA_ARGS__)
/* A paragraph, folded to 80 columns. */
void cli_paragraph(FILE *out, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool cli_utf8(void);
/* For finding out before long work, not after it, that its file cannot be written or made. */
bool cli_check_writable(const char *path, lse_error *error);
/* Fails if anything written to standard output did not arrive. */
bool cli_flush(lse_error *error);

/* columns.c: an aligned table on standard output, then how many of `count` rows it left out and an
 * empty line. */
void cli_table_print(present_table table, size_t count);

/* formats.c: JSON and CSV on standard output. The JSON calls take over the values that they are
 * given, and pass on the NULL that stands for a lack of memory. */
/* null for a number that is not finite, or text that is NULL. */
json_t *cli_real(double value);
json_t *cli_string(const char *text);
json_t *cli_reals(const double *values, size_t count);
/* A number, or a category's label. */
json_t *cli_json_value(const lse_factor *factor, double value);
/* {"cure_temp": 120, "primer": "none"} for the first `count` factors. */
json_t *cli_json_setting(const lse_study *study, const double *setting, size_t count);
/* These return the array or the object. */
json_t *cli_push(json_t *array, json_t *item);
json_t *cli_put(json_t *object, const char *key, json_t *value);
/* Adds `mean`, `sd`, `low` and `high`. */
json_t *cli_put_prediction(json_t *object, lse_prediction at);
/* Adds an object with a member for each response as "responses", if the study has several. */
json_t *cli_put_each(json_t *object, const lse_study *study, json_t *each);
/* `gap` parts its members. */
bool cli_json_print(json_t *value, const char *gap, lse_error *error);
/* A member that is made and printed an item at a time, so that a million cells are never held. */
typedef struct {
    const char *key;
    size_t count;
    json_t *(*item)(const void *context, size_t index);
    const void *context;
} cli_json_list;
/* Prints an object with such lists as its last members. */
bool cli_json_print_long(json_t *object, const cli_json_list *lists, size_t count,
                         lse_error *error);
/* The names or values of the first `count` factors, with no newline. */
void cli_csv_names(const lse_study *study, size_t count);
void cli_csv_setting(const lse_study *study, const double *setting, size_t count);
void cli_csv_value(const lse_study *study, size_t factor, double value);
/* A comma and a field of text. */
void cli_csv_text(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* A comma and a number, or the comma alone if it is not finite. */
void cli_csv_number(double value);

/* progress.c: on standard error, a line that is redrawn on a terminal and rare elsewhere. */
/* For the library's long calls. */
extern const lse_progress cli_progress;
void cli_progress_show(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Names work that reports no progress. Only a terminal shows it, with the seconds as they pass. */
void cli_progress_busy(const char *text);
/* That for a table, which may be "-". */
void cli_progress_reading(const char *table);
/* Call before writing anything else that may reach the terminal; cli_line does. */
void cli_progress_clear(void);
/* The same before a long write to standard output, except that the line stays if that is a file. */
void cli_progress_yield(void);
/* From now on Ctrl-C, SIGTERM and SIGHUP only make cli_stop_requested true. */
void cli_catch_signals(void);
bool cli_stop_requested(void);

#endif
