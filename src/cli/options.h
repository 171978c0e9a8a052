/* How a command describes itself, and the parser that reads a command line by that description. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "levelset.h"

typedef struct {
    const char *name;  /* without its dashes */
    char letter;       /* a short form, or 0 */
    const char *value; /* NULL for a switch; else "N", "FILE", or choices such as "light|dark" */
    const char *help;  /* one line, without a full stop */
    bool repeats;
} cli_flag;

typedef struct cli_arguments cli_arguments;

typedef struct {
    const char *name;
    const char *summary;          /* one line, without a full stop */
    const char *usage;            /* what follows the name; each further line is another form */
    const char *details;          /* paragraphs for --help in lines of at most 80, or NULL */
    const cli_flag *const *flags; /* ends in NULL */
    size_t operands;              /* the most that may follow STUDY */
    bool takes_command;           /* what follows "--" is a command to run */
    /* main shows the error, unless its message is empty, and turns its code into the exit status.
     */
    bool (*run)(const cli_arguments *arguments, lse_error *error);
} cli_command;

/* Its strings point into argv. */
struct cli_arguments {
    const cli_command *command; /* may be NULL with help or version */
    bool help, version;
    const char *study;
    const char **operands; /* those after STUDY */
    size_t operand_count;
    char *const *evaluator; /* the command after "--", ending in NULL; or NULL */
    /* Each flag given and its value, those of one flag side by side in the order given. */
    const cli_flag **flags;
    const char **values;
    size_t flag_count;
};

/* commands ends in NULL, and its first serves a line that names none. argv[argc] is NULL. Reads no
 * file and prints nothing. Free the arguments whether or not it succeeds. */
bool cli_parse(const cli_command *const *commands, int argc, char *const *argv,
               cli_arguments *arguments, lse_error *error);
void cli_arguments_free(cli_arguments *arguments);

bool cli_has(const cli_arguments *arguments, const cli_flag *flag);
/* NULL if the flag was not given. */
const char *cli_value(const cli_arguments *arguments, const cli_flag *flag);
const char *const *cli_values(const cli_arguments *arguments, const cli_flag *flag, size_t *count);

/* The place of a word among "a|b|c", in any letter case; or LSE_NONE. */
size_t cli_word_place(const char *word, size_t length, const char *words);

/* These leave their result alone if the flag was not given. */
bool cli_count(const cli_arguments *arguments, const cli_flag *flag, size_t least, size_t most,
               size_t *count, lse_error *error);
bool cli_seconds(const cli_arguments *arguments, const cli_flag *flag, double *seconds,
                 lse_error *error);
/* The place of the value among the flag's words. */
bool cli_choice(const cli_arguments *arguments, const cli_flag *flag, size_t *choice,
                lse_error *error);

#endif
