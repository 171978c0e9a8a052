/* What `run` prints. It fits nothing that the loop has not. */
#include "cli/loop.h"
#include "cli/status.h"

#include <stdlib.h>

enum { MOST_LISTED = 12 };

bool cli_print_trace(const lse_study *study, const lse_rows *rows, const lse_verdicts *verdicts,
                     lse_error *error) {
    char *classes = verdicts ? calloc(study->designs + 1, 1) : NULL;
    for (size_t d = 0; classes && d < study->designs; d++)
        classes[d] = (char)verdicts->design[d].verdict;
    json_t *line =
        json_pack("{si so}", "measurements", (int)rows->measurements, verdicts ? "classes" : "best",
                  verdicts ? json_string(classes) : cli_json_best(study, rows));
    free(classes);
    return cli_json_print(line, ", ", error) && cli_flush(error);
}

static void print_reliable(const lse_study *study, const lse_verdicts *verdicts) {
    double setting[LSE_MAX_FACTORS];
    char text[LSE_MESSAGE_SIZE];
    size_t listed = 0;
    puts("Reliable:");
    for (size_t d = 0; d < study->designs && listed < MOST_LISTED; d++) {
        if (verdicts->design[d].verdict != LSE_RELIABLE)
            continue;
        lse_cell_setting(study, d * study->environments, setting);
        cli_line(stdout, "  %s",
                 lse_setting_describe(study, setting, 0, study->design_factors, text, sizeof text));
        listed++;
    }
    if (listed < verdicts->counts.reliable)
        printf("  and %zu more, which 'levelset status' ranks\n",
               verdicts->counts.reliable - listed);
}

bool cli_print_result(const lse_study *study, const lse_rows *rows, const lse_loop_state *state,
                      lse_error *error) {
    present_subject of = present_subject_of(study, rows, &study->knobs, &(lse_arena){0});
    of.model = state->model;
    of.verdicts = state->verdicts;
    bool ok = !of.verdicts || (present_rank(&of, &cli_progress, error) &&
                               present_conclude(&of, &cli_progress, error));
    if (ok)
        cli_print_heading(study, rows, of.verdicts);
    if (ok && of.verdicts) {
        cli_print_answer(&of);
        if (of.verdicts->counts.reliable > 1)
            print_reliable(study, of.verdicts);
        present_gather_notes(&of);
        cli_print_notes(&of, false);
    } else if (ok) {
        cli_print_best(study, rows);
    }
    if (ok)
        cli_print_awaited(&of);
    of.verdicts = NULL; /* they are the loop's */
    present_release(&of);
    return ok;
}
