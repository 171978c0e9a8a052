#include "generator.h"

#include <string.h>

/* One line of text, which roff must neither obey nor beautify: flags get copied from the page. */
static void print_line(const char *text, size_t length) {
    if (*text == '.')
        fputs("\\&", stdout);
    for (size_t i = 0; i < length; i++) {
        const char *escape = text[i] == '-'    ? "\\-"
                             : text[i] == '\\' ? "\\e"
                             : text[i] == '\'' ? "\\(aq"
                                               : NULL;
        if (escape)
            fputs(escape, stdout);
        else
            putchar(text[i]);
    }
    putchar('\n');
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

/* An empty line parts paragraphs, and an indented one is kept as it is. */
static void print_paragraphs(const char *text) {
    puts(".PP");
    for (; *text; text = next_line(text)) {
        if (*text == '\n') {
            puts(".PP");
            continue;
        }
        fputs(*text == ' ' ? ".nf\n" : "", stdout);
        print_line(text, strcspn(text, "\n"));
        fputs(*text == ' ' ? ".fi\n" : "", stdout);
    }
}

static void print_flag(const cli_flag *flag) {
    puts(".TP");
    if (flag->letter)
        printf("\\fB\\-%c\\fR, ", flag->letter);
    char text[LSE_MESSAGE_SIZE];
    snprintf(text, sizeof text, "--%s%s%s", flag->name, flag->value ? " " : "",
             flag->value ? flag->value : "");
    fputs("\\fB", stdout);
    print_line(text, strlen(text));
    snprintf(text, sizeof text, "%s.", flag->help);
    print_line(text, strlen(text));
}

static bool is_everywhere(const cli_flag *flag) {
    for (const cli_command *const *command = cli_commands; *command; command++) {
        const cli_flag *const *own = (*command)->flags;
        while (*own && *own != flag)
            own++;
        if (!*own)
            return false;
    }
    return true;
}

static void print_command(const cli_command *command) {
    printf(".SS %s\n", command->name);
    for (const char *form = command->usage; *form; form = next_line(form)) {
        printf("%s.B levelset %s\n", form == command->usage ? "" : ".br\n", command->name);
        print_line(form, strcspn(form, "\n"));
    }
    char summary[LSE_MESSAGE_SIZE];
    snprintf(summary, sizeof summary, "%s.", command->summary);
    print_paragraphs(summary);
    if (command->details)
        print_paragraphs(command->details);
    for (const cli_flag *const *flag = command->flags; *flag; flag++)
        if (!is_everywhere(*flag))
            print_flag(*flag);
}

void print_man(void) {
    puts(".TH LEVELSET 1 \"\" \"levelset " LSE_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
         ".SH NAME\nlevelset \\- find which designs are reliable in few measurements\n"
         ".SH SYNOPSIS\n.B levelset\n.I COMMAND STUDY\n.RI [ FLAG ...]\n.br\n"
         ".B levelset\n.I STUDY\n.SH DESCRIPTION");
    print_paragraphs(
        "A study is a YAML file that lists the design factors, which an engineer controls, the\n"
        "environment factors, which vary in use, and the limit that a response must meet. From\n"
        "the measurements so far, levelset calls each design reliable (H), unreliable (L) or\n"
        "undecided (U), and suggests what to measure next. A study with a goal in place of a\n"
        "limit looks for the best setting.\n\n"
        "Results go to standard output, and messages and progress to standard error.");
    printf(".PP\nWithout a command, levelset does as\n.BR %s .\n.SH COMMANDS\n",
           cli_commands[0]->name);
    for (const cli_command *const *command = cli_commands; *command; command++)
        print_command(*command);
    puts(".SH FLAGS OF EVERY COMMAND");
    for (const cli_flag *const *flag = cli_commands[0]->flags; *flag; flag++)
        if (is_everywhere(*flag))
            print_flag(*flag);
    print_flag(&(cli_flag){.name = "help", .letter = 'h', .help = "Describe the command"});
    print_flag(&(cli_flag){.name = "version", .letter = 'V', .help = "Print the version"});
    puts(".SH EXIT STATUS\n0 when done, 2 for bad usage or input, and 1 for any other failure.\n"
         ".SH FILES\n.TP\n.IB NAME .yaml\nThe study.\n"
         ".TP\n.IB NAME .measurements.csv\n"
         "Its log, which a spreadsheet may edit. A journal beside it keeps every write, so that\n"
         "rows that vanish from the log can be put back.\n"
         ".SH SEE ALSO\nThe manual and the example studies, in\n.I share/doc/levelset\n"
         "under the prefix that levelset was installed in.");
}
