/* What is measured, and what is wanted of it. */
#include "cli/new/scan.h"

#include <string.h>

bool new_read_responses(new_draft *draft, char *answer, new_response_reader *read,
                        lse_error *error) {
    draft->responses = 0;
    for (char *name; (name = new_take_name(&answer));) {
        if (draft->responses == LSE_MAX_RESPONSES)
            return LSE_FAIL(error, LSE_BAD_INPUT, "a study has at most %d responses",
                            LSE_MAX_RESPONSES);
        new_response *response = memset(&draft->response[draft->responses++], 0, sizeof *response);
        if (!read(draft, name, response, error))
            return false;
    }
    return true;
}

void new_explain_aims(const new_draft *draft) {
    new_say("\nTo find which designs reliably meet a specification, give it: > 22, or < 5, or\n"
            "1 to 2, or for a test that only passes or fails, pass. To find the one best\n"
            "setting, give the goal: max or min.\n");
    if (draft->responses > 1)
        new_say("A result that decides nothing is: recorded.\n");
}

/* A refused answer must not leave its unit behind. */
static bool read_aim_or_nothing(new_draft *draft, char *answer, lse_error *error) {
    new_response *response = &draft->response[draft->turn], before = *response;
    response->asked = true;
    if (new_read_aim(draft, answer, error) && new_draft_check(draft, error))
        return true;
    *response = before;
    return false;
}

bool new_ask_aim(new_draft *draft, size_t response, const char *proposal, lse_error *error) {
    char question[NEW_TEXT_SIZE] = "";
    draft->turn = response;
    new_append(question, "%s should be", draft->response[response].quantity.name);
    return new_ask(draft, question, proposal, read_aim_or_nothing, error);
}

bool new_ask_purpose(new_draft *draft, lse_error *error) {
    size_t deciding = 0, judged = 0;
    for (size_t r = 0; r < draft->responses; r++)
        deciding += draft->response[r].has_limit || draft->response[r].pass_fail;
    if (!deciding || !new_is_search(draft))
        return true;
    new_say("\nThe best setting that meets the limits may lie right on one. If conditions vary\n"
            "in use, or production strays, look for the best design that is reliable.\n");
    bool answered = new_choose("Look for the best", "setting|reliable", &judged, error);
    draft->judged = judged;
    return answered;
}
