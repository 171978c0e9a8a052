/* How far production strays from each design factor's chosen value. */
#include "cli/new/scan.h"

#include <string.h>

bool new_has_tolerances(const new_draft *draft) {
    for (size_t f = 0; f < draft->factors; f++)
        if (*draft->factor[f].tolerance)
            return true;
    return false;
}

/* Adds to the entry whose turn it is the tolerance of the factor that is `named`. */
static bool read_tolerance(new_draft *draft, char *answer, lse_error *error) {
    if (new_is_among(answer, strlen(answer), "none|no|0"))
        return true;
    new_scan scan = {.at = answer, .unit = draft->named.unit};
    double width = 0;
    new_scan_phrase(&scan, "±|+/-|+-");
    if (!new_scan_number(&scan, &width, error))
        return false;
    if (scan.had_unit && strchr(scan.unit, '%'))
        return LSE_FAIL(error, LSE_BAD_INPUT,
                        "a percentage of what? For percentage points write %g, and for a share of "
                        "the value, %g relative",
                        width, width);
    bool relative = !scan.had_unit && new_scan_phrase(&scan, "% relative|%|relative");
    if (!new_scan_end(&scan, "3, or 5%", error))
        return false;
    new_factor *entry = &draft->factor[draft->turn];
    char *end = strchr(entry->tolerance, '\0');
    if (!*entry->quantity.name) {
        new_append(entry->tolerance, "%s", *entry->tolerance ? ", " : "");
        new_append_word(entry->tolerance, draft->named.name);
        new_append(entry->tolerance, ": ");
    }
    new_append(entry->tolerance, "%.15g%s", width, relative ? "%" : "");
    if (new_draft_check(draft, error))
        return true;
    *end = '\0';
    return false;
}

static bool can_stray(const lse_factor *factor) {
    return factor->kind != LSE_CATEGORY;
}

static bool ask_each(new_draft *draft, const lse_study *study, lse_error *error) {
    new_say("A tolerance is three standard deviations: 3 in the factor's unit, or 5%% of its\n"
            "value.\n");
    draft->turn = 0;
    for (size_t f = 0; f < study->design_factors; f++) {
        const lse_factor *factor = &study->factor[f];
        char question[NEW_TEXT_SIZE] = "";
        draft->turn += f && factor->entry != factor[-1].entry;
        while (draft->factor[draft->turn].environment)
            draft->turn++;
        snprintf(draft->named.name, sizeof draft->named.name, "%s", factor->name);
        snprintf(draft->named.unit, sizeof draft->named.unit, "%s", factor->unit);
        new_append(question, "  Tolerance of %s", factor->name);
        if (can_stray(factor) && !new_ask(draft, question, "none", read_tolerance, error))
            return false;
    }
    return true;
}

bool new_ask_tolerances(new_draft *draft, lse_error *error) {
    lse_study *study = new_draft_load(draft, error);
    size_t numeric = 0, wanted = 0;
    for (size_t f = 0; study && f < study->design_factors; f++)
        numeric += can_stray(&study->factor[f]);
    if (numeric)
        new_say("\nIn production a design factor may stray from the value that you choose.\n");
    bool ok =
        study && (!numeric || (new_choose("Allow for tolerances?", "no|yes", &wanted, error) &&
                               (!wanted || ask_each(draft, study, error))));
    lse_study_free(study);
    return ok;
}
