/* Which factors are slow to change, and how slow. */
#include "cli/new/scan.h"

#include <string.h>
#include <strings.h>

static const struct {
    const char *words, *name;
    double minutes;
} units[] = {{"seconds|second|secs|sec|s", "s", 1. / 60},
             {"minutes|minute|mins|min", "min", 1},
             {"hours|hour|hrs|hr|h", "h", 60},
             {"days|day|d", "d", 1440}};
enum { UNITS = sizeof units / sizeof *units };

/* A time in the unit of the draft's costs. The first that is read sets that unit. */
static bool read_time(new_draft *draft, const char *answer, double *time, lse_error *error) {
    char number[NEW_TEXT_SIZE] = "";
    size_t digits = strspn(answer, "0123456789.,"), unit = 0, own = 0;
    const char *word = answer + digits + strspn(answer + digits, " ");
    new_append(number, "%.*s", (int)digits, answer);
    while (unit < UNITS && !new_is_among(word, strlen(word), units[unit].words))
        unit++;
    if (unit == UNITS || !lse_number_parse(number, time, NULL) || *time <= 0)
        return LSE_FAIL(error, LSE_BAD_INPUT, "give a time with its unit, such as 15 min or 2 h");
    draft->cost_unit = draft->cost_unit ? draft->cost_unit : units[unit].name;
    while (draft->cost_unit != units[own].name)
        own++;
    *time *= units[unit].minutes / units[own].minutes;
    return true;
}

static bool read_run_time(new_draft *draft, char *answer, lse_error *error) {
    return read_time(draft, answer, &draft->cost, error);
}

static bool read_change_time(new_draft *draft, char *answer, lse_error *error) {
    return read_time(draft, answer, &draft->factor[draft->turn].change_cost, error);
}

/* The study lists the design's entries first, and the draft has them as they were asked. */
static size_t draft_entry(const new_draft *draft, size_t entry) {
    for (int environment = 0; environment < 2; environment++)
        for (size_t i = 0; i < draft->factors; i++)
            if (draft->factor[i].environment == environment && entry-- == 0)
                return i;
    return 0;
}

static bool mark_slow(new_draft *draft, const lse_study *study, const new_list *list,
                      lse_error *error) {
    char names[LSE_MESSAGE_SIZE];
    for (size_t i = 0; i < list->count; i++) {
        size_t f = lse_factor_find(study, list->item[i]);
        if (f == LSE_NONE)
            return LSE_FAIL(error, LSE_BAD_INPUT, "no factor is called '%.80s'; they are %s",
                            list->item[i], cli_factor_names(study, study->factors, NULL, names));
        snprintf(draft->factor[draft_entry(draft, study->factor[f].entry)].slow, NEW_TEXT_SIZE,
                 "%s", study->factor[f].name);
    }
    return true;
}

static bool read_slow(new_draft *draft, char *answer, lse_error *error) {
    for (size_t i = 0; i < draft->factors; i++)
        draft->factor[i].slow[0] = '\0';
    lse_study *study = new_draft_load(draft, error);
    new_list list = {.count = 1, .item = {answer}};
    bool ok =
        study &&
        (lse_factor_find(study, answer) != LSE_NONE
             ? mark_slow(draft, study, &list, error)
             : new_is_among(answer, strlen(answer), "none|no|n") ||
                   (new_split(answer, &list, error) && mark_slow(draft, study, &list, error)));
    lse_study_free(study);
    return ok;
}

bool new_ask_slow(new_draft *draft, lse_error *error) {
    new_say("\nIf a factor takes long to change, as a chamber does, levelset changes it seldom.\n");
    if (!new_ask(draft, "Factors that are slow to change", "none", read_slow, error))
        return false;
    bool any = false;
    for (draft->turn = 0; draft->turn < draft->factors; draft->turn++) {
        char question[NEW_TEXT_SIZE] = "";
        const char *name = draft->factor[draft->turn].slow;
        new_append(question, "  How long does it take to change %s?", name);
        if (*name && !new_ask(draft, question, "2 h", read_change_time, error))
            return false;
        any |= *name;
    }
    return !any || new_ask(draft, "  And to make one run?", "15 min", read_run_time, error);
}
