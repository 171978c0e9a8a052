/* `status` for people. */
#include "cli/status.h"

#include "present/answer.h"
#include "present/costs.h"
#include "present/lots.h"

/* A study of more than WHOLE_LIST designs shows only the first SHORT_LIST of each list. */
enum { WHOLE_LIST = 60, SHORT_LIST = 12 };

present_subject cli_subject(const cli_session *session, lse_arena *scratch) {
    present_subject of = present_subject_of(session->study, lse_log_rows(session->log),
                                            &session->study->knobs, scratch);
    of.log = session->log;
    return of;
}

bool cli_assess(cli_session *session, present_subject *of, lse_error *error) {
    bool ok =
        cli_session_fit(session, error) && present_assess(of, session->model, &cli_progress, error);
    if (ok && of->verdicts)
        present_gather_notes(of);
    return ok;
}

void cli_print_heading(const lse_study *study, const lse_rows *rows, const lse_verdicts *verdicts) {
    char text[LSE_MESSAGE_SIZE];
    cli_line(stdout, "%s: %s", study->title, lse_study_describe(study, NULL, text, sizeof text));
    if (verdicts)
        cli_line(stdout, "%s", present_knobs(study, &verdicts->knobs, text));
    puts(present_counts(study, rows, verdicts, text));
    lse_spending *spending = study->costs.stated ? lse_spending_of(study, rows, NULL) : NULL;
    if (spending)
        cli_paragraph(stdout, "%s", present_spent(study, spending, text));
    lse_spending_free(spending);
    putchar('\n');
}

void cli_print_check(const present_subject *of) {
    bool several = of->study->responses > 1;
    for (size_t r = 0; r < of->study->responses; r++)
        if (of->checks[r]->count)
            cli_paragraph(stdout, "Model check%s%s: %s", several ? " of " : "",
                          several ? of->study->response[r].name : "", of->checks[r]->summary);
    cli_print_suspects(stdout, of);
    char text[PRESENT_LOTS_SIZE];
    if (of->study->blocks)
        cli_paragraph(stdout, "%s are about %s.", of->study->search ? "Predictions" : "Verdicts",
                      present_new_lot(of->study, text));
    for (size_t r = 0; r < of->study->responses; r++) {
        present_subject its = present_focus(of, r);
        if (its.check->shift)
            cli_paragraph(stdout, "%s", present_shift_text(&its, text));
        for (size_t b = 0; its.check->count && b < of->study->blocks; b++)
            cli_paragraph(stdout, "%s", present_block_text(&its, b, text));
    }
}

void cli_print_awaited(const present_subject *of) {
    char text[LSE_MESSAGE_SIZE];
    for (size_t r = 0; r < of->study->responses; r++) {
        present_subject its = present_focus(of, r);
        if (*present_awaited(&its, text))
            cli_paragraph(stdout, "%s", text);
    }
}

void cli_print_notes(const present_subject *of, bool numbered) {
    char text[LSE_MESSAGE_SIZE];
    for (size_t i = 0; i < of->notes; i++)
        cli_paragraph(stdout, "%s", present_note_text(of, i, numbered, text));
    if (of->notes)
        putchar('\n');
}

void cli_print_answer(const present_subject *of) {
    present_sentences answer = present_answer(of);
    for (size_t i = 0; i < answer.count; i++)
        cli_paragraph(stdout, "%s", answer.line[i].text);
    char risk[LSE_MESSAGE_SIZE];
    if (*present_drift_risk(of, risk))
        cli_paragraph(stdout, "%s", risk);
    if (of->answer->reliable && of->answer->confirmations)
        printf("'levelset ask --confirm' plans the %zu run%s that would confirm this.\n",
               of->answer->confirmations, lse_plural(of->answer->confirmations));
    putchar('\n');
}

static void print_advice(const lse_study *study, const lse_advice *advice) {
    cli_paragraph(stdout, "%s", advice->text);
    const lse_knob *knob = present_advised_knob(study, advice);
    if (knob)
        cli_paragraph(stdout,
                      "To try that, add --set '%s=%g'. To keep it, write that eta into the study.",
                      knob->name, advice->eta);
}

void cli_status_text(const present_subject *of, const lse_advice *advice, bool all) {
    size_t designs = of->study->designs, *order = present_by_promise(of);
    lse_counts n = of->verdicts->counts;
    bool whole = all || designs <= WHOLE_LIST;
    size_t most = whole ? SIZE_MAX : SHORT_LIST;
    cli_print_heading(of->study, of->rows, of->verdicts);
    cli_print_answer(of);
    if (whole)
        cli_table_print(present_table_of(of, present_list_bounds, NULL, designs, most), designs);
    if (order && n.reliable) {
        puts("Reliable designs, the safest first:");
        cli_table_print(present_table_of(of, present_list_ranking, order, n.reliable, most),
                        n.reliable);
    }
    if (order && n.undecided && !whole) {
        puts("Undecided designs, the likeliest first:");
        cli_table_print(
            present_table_of(of, present_list_chances, order + n.reliable, n.undecided, most),
            n.undecided);
    }
    cli_print_notes(of, true);
    if (!whole)
        printf("--all or --csv lists all %zu designs.\n\n", designs);
    cli_print_check(of);
    cli_print_awaited(of);
    print_advice(of->study, advice);
    if (of->forecast)
        cli_paragraph(stdout, "%s", present_forecast(of, (char[LSE_MESSAGE_SIZE]){0}));
}
