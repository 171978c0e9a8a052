/* A small study for the tests of the screen, and ways to look at its log. */
#ifndef TESTS_SCREENS_OVEN_H
#define TESTS_SCREENS_OVEN_H

#include "support/tmux.h"

/* The fixed model keeps these tests quick, and apart from how the default model is tuned. */
#define OVEN_SPACE                                                                                 \
    "title: Oven\n"                                                                                \
    "design:\n"                                                                                    \
    "  - {name: heat, from: 1, to: 6, steps: 6, unit: °C}\n"                                      \
    "environment:\n"                                                                               \
    "  - {name: damp, values: [1, 2, 3, 4]}\n"
#define OVEN_REST                                                                                  \
    "response: {name: grip, unit: N, above: 0}\n"                                                  \
    "alpha: 0.6  # agreed with the customer\n"                                                     \
    "eps: 0.1\n"                                                                                   \
    "model: {fit: false, scale: 2}\n"
#define OVEN OVEN_SPACE OVEN_REST
#define OVEN_HEADER "heat,damp,grip\n"
/* Heat 1 fails everywhere, 6 passes everywhere, and 3 passes in three environments of four. */
#define OVEN_ROWS                                                                                  \
    OVEN_HEADER "1,1,-1\n1,2,-1\n1,3,-1\n1,4,-1\n6,1,1\n6,2,1\n6,3,1\n6,4,1\n"                     \
                "3,1,0.5\n3,2,0.5\n3,3,0.3\n3,4,-0.2\n"

typedef struct {
    const char *folder, *study, *log, *journal;
} bench;

/* rows may be NULL for no log. */
static inline bench bench_new(const char *study, const char *rows) {
    const char *folder = scratch_folder();
    const char *log = text_format("%s/study.measurements.csv", folder);
    if (rows)
        write_file(folder, "study.measurements.csv", rows);
    return (bench){folder, write_file(folder, "study.yaml", study), log,
                   text_format("%s.journal", log)};
}

static inline bench bench_open(const char *study, const char *rows) {
    bench made = bench_new(study, rows);
    tmux_open(made.folder, "");
    return made;
}

/* The log as the library reads it, a row a line: "3 2 = 0.5", "3 2 = 0.5 excluded", or with
 * several responses "3 2 = 0.5 |  | pass". */
static inline const char *bench_rows(bench at) {
    static const char *const statuses[] = {"", " pending", " failed", " excluded"};
    lse_error error;
    lse_study *study = lse_study_load(at.study, NULL, 0, &error);
    assert_ok(study, error);
    lse_log *log = lse_log_open(study, NULL, &error);
    assert_ok(log, error);
    const char *text = "";
    for (size_t i = 0; i < lse_log_rows(log)->count; i++) {
        const lse_row *row = &lse_log_rows(log)->row[i];
        text = text_format("%s%g %g =", text, row->setting[0], row->setting[1]);
        for (size_t r = 0; r < study->responses; r++) {
            char reading[LSE_NUMBER_SIZE];
            text = text_format("%s%s %s", text, r ? " |" : "",
                               row->status == LSE_ROW_FAILED
                                   ? ""
                                   : lse_reading_text(lse_row_reading(row, r), reading));
        }
        text = text_format("%s%s\n", text, statuses[row->status]);
    }
    lse_log_free(log);
    lse_study_free(study);
    return text;
}

/* The header's counts, where it has room for their names. */
static inline const char *counts_text(double reliable, double unreliable, double undecided) {
    return text_format(" %g reliable  %g unreliable  %g undecided", reliable, unreliable,
                       undecided);
}

/* The setting that the prompt names, as "3 2". */
static inline const char *prompted(const char *screen) {
    const char *line =
        line_after(screen, strstr(screen, "Next: heat ") ? "Next: heat " : "At: heat ");
    return text_format("%.*s %s", (int)strcspn(line, " "), line, line_after(line, "damp "));
}

/* Types a line and Enter, and waits until the screen has settled with `then` on it. */
static inline const char *enter(const char *line, const char *then) {
    tmux_type(text_format("%s\r", line));
    return tmux_settle(then);
}

/* Presses a key, and likewise. */
static inline const char *press(const char *key, const char *then) {
    KEYS(key);
    return tmux_settle(then);
}

#endif
