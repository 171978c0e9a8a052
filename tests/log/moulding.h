/* A study with two numeric responses and one of pass or fail. */
#ifndef TESTS_LOG_MOULDING_H
#define TESTS_LOG_MOULDING_H

#include "bench.h"

#define MOULDING_FACTORS                                                                           \
    "design:\n"                                                                                    \
    "  - {name: melt, from: 220, to: 260, steps: 5}\n"                                             \
    "  - {name: glass, values: [10, 20, 30]}\n"                                                    \
    "alpha: 0.8\n"                                                                                 \
    "eps: 0.1\n"
#define STRENGTH_ENTRY "{name: strength, unit: MPa, above: 58}"
#define WARP_ENTRY "{name: warp, unit: mm, below: 0.4}"
#define SEALED_ENTRY "{name: sealed, type: pass_fail}"
#define MOULDING                                                                                   \
    MOULDING_FACTORS "response: [" STRENGTH_ENTRY ", " WARP_ENTRY ", " SEALED_ENTRY "]\n"

enum { STRENGTH, WARP, SEALED, RESPONSES };

static inline void type_results(bench *b, const char *const *texts, lse_reading *readings) {
    for (size_t r = 0; r < RESPONSES; r++) {
        readings[r] = (lse_reading){.value = NAN};
        if (*texts[r])
            assert_ok(lse_response_parse(b->study, r, texts[r], &readings[r], &b->error), b->error);
    }
}

static inline void record(bench *b, double melt, const char *first, const char *second,
                          const char *third) {
    lse_reading readings[RESPONSES];
    type_results(b, (const char *[]){first, second, third}, readings);
    lse_row row = {0};
    lse_row_set_readings(b->study, &row, readings);
    add(b, melt, 10, row);
}

static inline void fill(bench *b, size_t index, const char *first, const char *second,
                        const char *third) {
    lse_reading readings[RESPONSES];
    type_results(b, (const char *[]){first, second, third}, readings);
    assert_ok(lse_log_fill(b->log, row_at(b, index), readings, &b->error), b->error);
}

/* "220 60.5|<0.1|7 of 8; 230 || pending": the first factor, and each response. */
static inline const char *show_results(const lse_study *study, const lse_rows *rows) {
    const char *text = "";
    for (const lse_row *row = rows->row; row < rows->row + rows->count; row++) {
        char reading[LSE_NUMBER_SIZE];
        text = text_format("%s%s%g", text, *text ? "; " : "", row->setting[0]);
        for (size_t r = 0; r < study->responses; r++)
            text = text_format("%s%c%s", text, r ? '|' : ' ',
                               lse_reading_text(lse_row_reading(row, r), reading));
        if (row->status != LSE_ROW_OK)
            text = text_format("%s %s", text, lse_row_status_name(row->status));
    }
    return text;
}

/* As the handle and a fresh reader have them, with nothing lost or changed. */
#define assert_results(b, expected)                                                                \
    do {                                                                                           \
        lse_log *fresh_ = lse_log_open((b)->study, NULL, &(b)->error);                             \
        assert_ok(fresh_, (b)->error);                                                             \
        assert_string_equal(show_results((b)->study, lse_log_rows(fresh_)), expected);             \
        assert_string_equal(show_results((b)->study, lse_log_lost(fresh_)), "");                   \
        assert_string_equal(show_results((b)->study, lse_log_changed(fresh_)), "");                \
        lse_log_free(fresh_);                                                                      \
        assert_string_equal(show_results((b)->study, lse_log_rows((b)->log)), expected);           \
    } while (0)

#endif
