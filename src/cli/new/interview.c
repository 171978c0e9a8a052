/* Questions go to standard error and answers come from standard input, one a line. */
#include "cli/new/new.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

/* So that an endless pipe of wrong answers comes to an end. */
enum { MOST_TRIES = 20, LONGEST_ANSWER = 1000 };

static bool read_answer(const char *question, const char *proposal, char answer[NEW_TEXT_SIZE],
                        lse_error *error) {
    char shown[NEW_TEXT_SIZE], line[LONGEST_ANSWER + 2] = "";
    new_say("%s", lse_printable(question, shown, sizeof shown));
    if (proposal && *proposal)
        new_say(" [%s]", lse_printable(proposal, shown, sizeof shown));
    new_say(": ");
    bool typed = isatty(STDIN_FILENO), ended = !fgets(line, sizeof line, stdin);
    size_t length = strcspn(line, "\r\n");
    bool too_long = length > LONGEST_ANSWER;
    while (length && (line[length - 1] == ' ' || line[length - 1] == '\t'))
        length--;
    line[length] = '\0';
    lse_printable(line + strspn(line, " \t"), answer, NEW_TEXT_SIZE);
    if (ended || !typed)
        cli_say("%s", answer);
    if (too_long)
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "an answer may have %d characters; nothing was written", LONGEST_ANSWER);
    if (ended && (typed || !proposal))
        return LSE_FAIL(error, LSE_BAD_INPUT, "no answer to '%s'; nothing was written", question);
    if (!*answer && proposal)
        snprintf(answer, NEW_TEXT_SIZE, "%s", proposal);
    return true;
}

/* Says what was wrong with an answer, and whether to ask again. */
static bool try_again(int tries, lse_error *error) {
    if (error->code == LSE_BAD_INPUT && tries < MOST_TRIES && !feof(stdin)) {
        cli_say("  That will not do: %s", error->message);
        return true;
    }
    lse_error_prefix(error, "nothing was written: ");
    return false;
}

bool new_ask(new_draft *draft, const char *question, const char *proposal, new_reader *read,
             lse_error *error) {
    char answer[NEW_TEXT_SIZE];
    for (int tries = 1; read_answer(question, proposal, answer, error); tries++) {
        if (read(draft, answer, error) && new_draft_check(draft, error))
            return true;
        if (!try_again(tries, error))
            break;
    }
    return false;
}

static const char *next_choice(const char *word) {
    word += strcspn(word, "|");
    return word + (*word == '|');
}

bool new_choose(const char *question, const char *choices, size_t *choice, lse_error *error) {
    char asked[NEW_TEXT_SIZE] = "", proposal[NEW_TEXT_SIZE] = "", answer[NEW_TEXT_SIZE];
    const char *word = choices;
    for (size_t i = 0; i < *choice; i++)
        word = next_choice(word);
    new_append(asked, "%s (%s)", question, choices);
    new_append(proposal, "%.*s", (int)strcspn(word, "|"), word);
    for (int tries = 1; read_answer(asked, proposal, answer, error); tries++) {
        for (*choice = 0, word = choices; *word; ++*choice, word = next_choice(word))
            if (!strncasecmp(answer, word, strlen(answer)))
                return true;
        lse_error_set(error, LSE_BAD_INPUT, "answer with one of %s", choices);
        if (!try_again(tries, error))
            break;
    }
    return false;
}

void new_explain_levels(const new_draft *draft) {
    new_say("A factor's values are a list (20, 40, 60 or none, silane) or a range\n"
            "(%s). Add 'log' if it spans decades.\n",
            new_is_search(draft) ? "120 to 180" : "120 to 180 in 13, or 120 to 180 step 5");
}

static bool read_or_keep_levels(new_draft *draft, char *answer, lse_error *error) {
    new_factor *factor = &draft->factor[draft->factors - 1];
    if (!*answer && !*factor->levels)
        return LSE_FAIL(error, LSE_BAD_INPUT, "give a list or a range");
    new_factor proposed = *factor;
    if (!*answer || (new_read_levels(draft, answer, error) && new_draft_check(draft, error)))
        return true;
    *factor = proposed;
    return false;
}

bool new_ask_levels(new_draft *draft, const new_factor *factor, lse_error *error) {
    if (!new_draft_add(draft, factor, error))
        return false;
    const new_factor *added = &draft->factor[draft->factors - 1];
    bool proposed = *factor->levels;
    if (proposed)
        cli_say("  The table suggests %s", factor->levels);
    if (!new_ask(draft, proposed ? "  Other values (Enter keeps those)" : "  Values",
                 proposed ? "" : NULL, read_or_keep_levels, error))
        return false;
    if (strcmp(added->levels, factor->levels) != 0)
        cli_say("  Taken as %s", added->levels);
    if (!factor->environment || added->count < 2)
        return true;
    char question[NEW_TEXT_SIZE] = "";
    new_append(question, "  How common is each in use? %zu weights", added->count);
    return new_ask(draft, question, "equal", new_read_weights, error);
}
