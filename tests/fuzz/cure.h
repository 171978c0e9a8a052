/* The studies under which rows are fuzzed: one with a response, and one with three. */
#ifndef TESTS_FUZZ_CURE_H
#define TESTS_FUZZ_CURE_H

#include "fuzz/fuzz.h"

enum { CURE_STUDIES = 2 };

static inline const lse_study *cure_study(size_t index) {
    static lse_study *studies[CURE_STUDIES];
    char text[512];
    int length =
        snprintf(text, sizeof text,
                 "design:\n"
                 "- {name: temp, from: 120, to: 180, steps: 13, unit: °C}\n"
                 "- {name: primer, values: [none, silane]}\n"
                 "alpha: 0.8\n"
                 "eps: 0.1\n"
                 "response:\n"
                 "- {name: strength, unit: MPa, above: 22}\n%s",
                 index ? "- {name: warp, below: 1}\n- {name: sealed, type: pass_fail}\n" : "");
    if (!studies[index])
        studies[index] = lse_study_parse(text, (size_t)length, "s.yaml", NULL, 0, NULL);
    REQUIRE(studies[index]);
    return studies[index];
}

/* What the model relies on in a row that is not excluded. */
static inline void check_usable(const lse_study *study, const lse_row *row) {
    REQUIRE(isfinite(row->setting[0]) && (row->setting[1] == 0 || row->setting[1] == 1));
    size_t read = 0;
    for (size_t r = 0; row->status == LSE_ROW_OK && r < study->responses; r++) {
        lse_reading reading = lse_row_reading(row, r);
        if (isnan(reading.value))
            continue;
        read++;
        REQUIRE(isfinite(reading.value) && reading.sd >= 0 && !reading.failed);
        REQUIRE(study->response[r].pass_fail
                    ? reading.trials && reading.value >= 0 && reading.value <= 1
                    : !reading.trials);
    }
    REQUIRE(read || row->status != LSE_ROW_OK);
}

#endif
