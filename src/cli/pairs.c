/* NAME=VALUE, as `tell` and `ask --fix` take it. */
#include "cli/cli.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

bool cli_names_table(const cli_arguments *arguments) {
    return arguments->operand_count == 1 &&
           (!strchr(arguments->operands[0], '=') || access(arguments->operands[0], F_OK) == 0);
}

const char *cli_pair_split(const char *pair, char name[LSE_MESSAGE_SIZE], lse_error *error) {
    const char *equals = strchr(pair, '=');
    if (!equals || equals == pair)
        return LSE_NULL(
            LSE_FAIL(error, LSE_BAD_INPUT, "write NAME=VALUE, with no spaces round the '='"));
    snprintf(name, LSE_MESSAGE_SIZE, "%.*s", (int)(equals - pair), pair);
    return equals + 1;
}

bool cli_pair_set(const lse_study *study, size_t factor, const char *text, double *setting,
                  lse_error *error) {
    if (!isnan(setting[factor]))
        return LSE_FAIL(error, LSE_BAD_INPUT, "%s is given twice; keep one",
                        study->factor[factor].name);
    return lse_value_parse(study, factor, text, &setting[factor], error);
}

/* A message has other things to say too. */
static void list_name(char buffer[LSE_MESSAGE_SIZE], const char *name) {
    enum { ENOUGH = 300 };
    size_t used = strlen(buffer);
    if (used <= ENOUGH || strcmp(buffer + used - 3, "...") != 0)
        present_append(buffer, LSE_MESSAGE_SIZE, "%s%s", used ? ", " : "",
                       used > ENOUGH ? "..." : name);
}

const char *cli_factor_names(const lse_study *study, size_t count, const double *setting,
                             char buffer[LSE_MESSAGE_SIZE]) {
    buffer[0] = '\0';
    for (size_t f = 0; f < count; f++)
        if (!setting || isnan(setting[f]))
            list_name(buffer, study->factor[f].name);
    return buffer;
}

const char *cli_response_names(const lse_study *study, char buffer[LSE_MESSAGE_SIZE]) {
    buffer[0] = '\0';
    for (size_t r = 0; r < study->responses; r++)
        list_name(buffer, study->response[r].name);
    return buffer;
}

size_t cli_pair_read(const lse_study *study, const char *pair, double *setting, lse_error *error) {
    char name[LSE_MESSAGE_SIZE], names[LSE_MESSAGE_SIZE];
    const char *text = cli_pair_split(pair, name, error);
    size_t f = text ? lse_factor_find(study, name) : LSE_NONE;
    if (text && f == LSE_NONE)
        lse_error_set(error, LSE_BAD_INPUT, "the study has no factor '%.100s'; its factors are %s",
                      name, cli_factor_names(study, study->factors, NULL, names));
    return f != LSE_NONE && cli_pair_set(study, f, text, setting, error) ? f : LSE_NONE;
}
