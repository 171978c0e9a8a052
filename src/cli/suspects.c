#include "cli/cli.h"

#include "present/lots.h"

enum { MOST_SUSPECTS = 5 };

void cli_print_suspects(FILE *out, const present_subject *of) {
    present_doubts all = present_doubts_of(of);
    char text[LSE_MESSAGE_SIZE];
    for (size_t i = 0; i < all.suspects && i < MOST_SUSPECTS; i++)
        cli_line(out, "  suspect, %s", present_suspect_text(of, &all.suspect[i], text));
    if (all.suspects > MOST_SUSPECTS)
        cli_line(out, "  and %zu more, which 'levelset status --json' lists",
                 all.suspects - MOST_SUSPECTS);
    for (size_t r = 0; r < of->study->responses; r++)
        if (*of->checks[r]->advice)
            cli_paragraph(out, "%s", present_about(of->study, r, of->checks[r]->advice, text));
}

void cli_warn_of_suspects(const lse_model *model) {
    const lse_study *study = lse_model_study(model);
    present_subject of =
        present_subject_of(study, lse_model_rows(model), &study->knobs, &(lse_arena){0});
    bool checked = present_check_all(&of, model, NULL);
    char text[PRESENT_LOTS_SIZE];
    for (size_t r = 0; checked && r < study->responses; r++) {
        present_subject its = present_focus(&of, r);
        if (its.check->shift)
            cli_paragraph(stderr, "levelset: warning: %s", present_shift_text(&its, text));
    }
    if (checked && present_doubts_of(&of).suspects) {
        cli_say("levelset: warning: the log may hold a slip");
        cli_print_suspects(stderr, &of);
    }
    present_release(&of);
}
