#include "cli/options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_FLAGS = 32, OPERAND = 1, FIRST_LONG = 256 };

/* A command's flags as getopt_long wants them. */
typedef struct {
    struct option longs[MAX_FLAGS + 3];
    char letters[2 * MAX_FLAGS + 5];
} flag_syntax;

static void describe_flags(const cli_command *command, flag_syntax *syntax) {
    /* "-" keeps argv in order, and ":" tells a missing value from an unknown flag. */
    *syntax = (flag_syntax){{{"help", 0, NULL, 'h'}, {"version", 0, NULL, 'V'}}, "-:hV"};
    char *letter = strchr(syntax->letters, '\0');
    for (int i = 0; i < MAX_FLAGS && command->flags[i]; i++) {
        const cli_flag *flag = command->flags[i];
        syntax->longs[i + 2] =
            (struct option){flag->name, flag->value ? required_argument : no_argument, NULL,
                            flag->letter ? flag->letter : FIRST_LONG + i};
        if (flag->letter)
            *letter++ = flag->letter;
        if (flag->letter && flag->value)
            *letter++ = ':';
    }
}

static const cli_flag *flag_of(const cli_command *command, int code) {
    for (int i = 0; command->flags[i]; i++)
        if (code == FIRST_LONG + i || (code && code == command->flags[i]->letter))
            return command->flags[i];
    return NULL;
}

static bool lacks_value(const cli_flag *flag, lse_error *error) {
    return LSE_FAIL(error, LSE_BAD_INPUT, "--%s needs a value: --%s %s", flag->name, flag->name,
                    flag->value);
}

static bool add_flag(cli_arguments *arguments, const cli_flag *flag, const char *value,
                     lse_error *error) {
    if (flag->value && !*value)
        return lacks_value(flag, error);
    size_t count;
    size_t at = (size_t)(cli_values(arguments, flag, &count) - arguments->values) + count;
    if (count && flag->value && !flag->repeats)
        return LSE_FAIL(error, LSE_BAD_INPUT, "--%s is given twice; keep one", flag->name);
    for (size_t i = arguments->flag_count++; i > at; i--) {
        arguments->flags[i] = arguments->flags[i - 1];
        arguments->values[i] = arguments->values[i - 1];
    }
    arguments->flags[at] = flag;
    arguments->values[at] = flag->value ? value : "";
    return true;
}

static void add_operand(cli_arguments *arguments, const char *text) {
    if (arguments->study)
        arguments->operands[arguments->operand_count++] = text;
    else
        arguments->study = text;
}

static bool refuse_flag(const cli_command *command, const char *word, lse_error *error) {
    const cli_flag *flag = flag_of(command, optopt);
    if (flag && flag->value)
        return lacks_value(flag, error);
    if (flag)
        return LSE_FAIL(error, LSE_BAD_INPUT, "--%s takes no value", flag->name);
    return LSE_FAIL(error, LSE_BAD_INPUT, "%s has no flag '%s'; see 'levelset %s --help'",
                    command->name, word, command->name);
}

/* argv[0] is not read. */
static bool read_words(int argc, char *const *argv, cli_arguments *arguments, lse_error *error) {
    const cli_command *command = arguments->command;
    flag_syntax syntax;
    describe_flags(command, &syntax);
    optind = 0; /* start afresh */
    for (int word = 1;; word = optind) {
        int code = getopt_long(argc, argv, syntax.letters, syntax.longs, NULL);
        const cli_flag *flag = flag_of(command, code);
        if (code == -1)
            break;
        if (code == OPERAND)
            add_operand(arguments, optarg);
        else if (code == 'h')
            arguments->help = true;
        else if (code == 'V')
            arguments->version = true;
        else if (!flag)
            return refuse_flag(command, argv[word], error);
        else if (!add_flag(arguments, flag, optarg, error))
            return false;
    }
    if (command->takes_command && optind < argc)
        arguments->evaluator = argv + optind;
    else
        for (int i = optind; i < argc; i++)
            add_operand(arguments, argv[i]);
    return true;
}

static bool check_operands(const cli_arguments *arguments, lse_error *error) {
    const cli_command *command = arguments->command;
    int first_form = (int)strcspn(command->usage, "\n");
    if (!arguments->study)
        return LSE_FAIL(error, LSE_BAD_INPUT, "name a study file: levelset %s %.*s", command->name,
                        first_form, command->usage);
    if (arguments->operand_count > command->operands)
        return LSE_FAIL(error, LSE_BAD_INPUT, "'%s' is one word too many; use: levelset %s %.*s",
                        arguments->operands[command->operands], command->name, first_form,
                        command->usage);
    return true;
}

static bool find_command(const cli_command *const *commands, const char *name,
                         cli_arguments *arguments, lse_error *error) {
    char names[LSE_MESSAGE_SIZE] = "";
    for (size_t i = 0; commands[i]; i++) {
        if (!strcmp(commands[i]->name, name)) {
            arguments->command = commands[i];
            return true;
        }
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", commands[i]->name);
    }
    return LSE_FAIL(error, LSE_BAD_INPUT, "'%.100s' is not a command; the commands are %s", name,
                    names);
}

bool cli_parse(const cli_command *const *commands, int argc, char *const *argv,
               cli_arguments *arguments, lse_error *error) {
    *arguments = (cli_arguments){0};
    if (argc < 2 || !strcmp(argv[1], "help")) {
        arguments->help = true;
        return argc < 3 || find_command(commands, argv[2], arguments, error);
    }
    size_t most = (size_t)argc;
    for (int i = 1; i < argc; i++)
        if (argv[i][0] == '-' && argv[i][1] != '-')
            most += strlen(argv[i]); /* a cluster of letters */
    arguments->operands = calloc(most, sizeof(const char *));
    arguments->values = calloc(most, sizeof(const char *));
    arguments->flags = calloc(most, sizeof(const cli_flag *));
    if (!arguments->operands || !arguments->values || !arguments->flags)
        return LSE_NO_MEMORY(error);

    /* A first word that looks like a file or a flag belongs to the default command. */
    bool named = argv[1][0] != '-' && !strpbrk(argv[1], "./");
    arguments->command = commands[0];
    if (named && !find_command(commands, argv[1], arguments, error))
        return false;
    if (!read_words(argc - named, argv + named, arguments, error))
        return false;
    if (!named && arguments->study && arguments->operand_count &&
        find_command(commands, arguments->study, arguments, NULL))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "put the command before its flags: levelset %s STUDY ...",
                        arguments->study);
    if (!arguments->help && !arguments->version)
        return check_operands(arguments, error);
    if (!named)
        arguments->command = NULL;
    return true;
}

void cli_arguments_free(cli_arguments *arguments) {
    free(arguments->operands);
    free(arguments->values);
    free(arguments->flags);
}

const char *const *cli_values(const cli_arguments *arguments, const cli_flag *flag, size_t *count) {
    size_t first = 0;
    while (first < arguments->flag_count && arguments->flags[first] != flag)
        first++;
    size_t end = first;
    while (end < arguments->flag_count && arguments->flags[end] == flag)
        end++;
    *count = end - first;
    return arguments->values + first;
}

const char *cli_value(const cli_arguments *arguments, const cli_flag *flag) {
    size_t count;
    const char *const *values = cli_values(arguments, flag, &count);
    return count ? values[0] : NULL;
}

bool cli_has(const cli_arguments *arguments, const cli_flag *flag) {
    return cli_value(arguments, flag) != NULL;
}

bool cli_count(const cli_arguments *arguments, const cli_flag *flag, size_t least, size_t most,
               size_t *count, lse_error *error) {
    const char *text = cli_value(arguments, flag);
    if (!text)
        return true;
    unsigned long long number = strtoull(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || number < least || number > most)
        return LSE_FAIL(error, LSE_BAD_INPUT, "--%s takes a whole number from %zu to %zu, not '%s'",
                        flag->name, least, most, text);
    *count = (size_t)number;
    return true;
}

bool cli_seconds(const cli_arguments *arguments, const cli_flag *flag, double *seconds,
                 lse_error *error) {
    const char *text = cli_value(arguments, flag);
    if (text && (!lse_number_parse(text, seconds, NULL) || *seconds < 0))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "--%s takes a number of seconds, such as 90 or 0.5, not '%s'", flag->name,
                        text);
    return true;
}

size_t cli_word_place(const char *word, size_t length, const char *words) {
    for (size_t place = 0, n; *words; words += n + (words[n] == '|'), place++) {
        n = strcspn(words, "|");
        if (n == length && !strncasecmp(word, words, n))
            return place;
    }
    return LSE_NONE;
}

bool cli_choice(const cli_arguments *arguments, const cli_flag *flag, size_t *choice,
                lse_error *error) {
    const char *text = cli_value(arguments, flag);
    return !text || (*choice = cli_word_place(text, strlen(text), flag->value)) != LSE_NONE ||
           LSE_FAIL(error, LSE_BAD_INPUT, "--%s takes one of %s, not '%s'", flag->name, flag->value,
                    text);
}
