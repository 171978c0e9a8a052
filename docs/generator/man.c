#include "generator.h"

#include "tui/actions.h"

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

static void print_item(const char *term, const char *meaning) {
    fputs(".TP\n\\fB", stdout);
    print_line(term, strlen(term));
    print_line(meaning, strlen(meaning));
}

static void print_flag(const cli_flag *flag) {
    char letter[8] = "", term[LSE_MESSAGE_SIZE], meaning[LSE_MESSAGE_SIZE];
    if (flag->letter)
        snprintf(letter, sizeof letter, "-%c, ", flag->letter);
    snprintf(term, sizeof term, "%s--%s%s%s", letter, flag->name, flag->value ? " " : "",
             flag->value ? flag->value : "");
    snprintf(meaning, sizeof meaning, "%s.", flag->help);
    print_item(term, meaning);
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

static void print_actions(const tui_action *action) {
    for (; action && action->run; action++) {
        char keys[LSE_MESSAGE_SIZE], meaning[LSE_MESSAGE_SIZE];
        bool both = action->keys[0] && action->command;
        snprintf(meaning, sizeof meaning, "%s%s%s", action->help, both ? "; also :" : ".",
                 both ? action->command : "");
        print_item(tui_action_keys(action, keys, sizeof keys), meaning);
    }
}

static void print_screen(void) {
    puts(".SH THE SCREEN");
    print_actions(tui_field_actions);
    print_actions(tui_actions);
    for (const tui_view *const *view = tui_views; *view; view++) {
        printf(".SS The %s view (%c)\n", (*view)->name, (*view)->key);
        print_paragraphs((*view)->help);
        print_actions((*view)->actions);
    }
    for (const tui_view *const *panel = tui_panels; *panel; panel++) {
        printf(".SS The %s panel\n", (*panel)->name);
        print_actions((*panel)->actions);
    }
    puts(".SS Knobs");
    for (size_t i = 0; i < LSE_KNOB_KINDS; i++)
        print_item(lse_knob_kinds[i].name, lse_knob_kinds[i].meaning);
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
    print_screen();
    puts(".SH EXIT STATUS\n0 when done, 2 for bad usage or input, and 1 for any other failure.\n"
         ".SH FILES\n.TP\n.IB NAME .yaml\nThe study.\n"
         ".TP\n.IB NAME .measurements.csv\n"
         "Its log, which a spreadsheet may edit. A journal beside it keeps every write, so that\n"
         "rows that vanish from the log can be put back.\n"
         ".SH SEE ALSO\nThe manual and the example studies, in\n.I share/doc/levelset\n"
         "under the prefix that levelset was installed in.");
}
