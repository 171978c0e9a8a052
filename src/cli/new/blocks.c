/* What may shift the readings from run to run without being chosen, such as a lot. */
#include "cli/new/scan.h"

#include <string.h>

static bool read_blocks(new_draft *draft, char *answer, lse_error *error) {
    *draft->blocks = '\0';
    if (new_is_among(answer, strlen(answer), "none|no|n"))
        return true;
    if (new_is_among(answer, strlen(answer), "yes|y"))
        return LSE_FAIL(error, LSE_BAD_INPUT, "name what changes, as in: lot, operator");
    for (char *name; (name = new_take_name(&answer));) {
        new_append(draft->blocks, "%s", *draft->blocks ? ", " : "");
        new_append_word(draft->blocks, name);
    }
    return true;
}

bool new_ask_blocks(new_draft *draft, lse_error *error) {
    new_say("\nA new lot of material or another operator can shift every reading. If such\n"
            "things will change between runs, name them, as in: lot, operator\n");
    return new_ask(draft, "Label the runs by", "none", read_blocks, error);
}
