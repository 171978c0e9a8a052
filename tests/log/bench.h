/* A small study in a scratch folder, and short ways to write to and look at its log. */
#ifndef TESTS_STUDY_LOG_BENCH_H
#define TESTS_STUDY_LOG_BENCH_H

#include "support/support.h"

#include <sys/stat.h>
#include <unistd.h>

#define CURE_FACTORS                                                                               \
    "design:\n"                                                                                    \
    "  - {name: temp, from: 120, to: 180, steps: 7, unit: °C}\n"                                  \
    "  - {name: primer, values: [none, silane]}\n"                                                 \
    "alpha: 0.8\n"                                                                                 \
    "eps: 0.1\n"
#define CURE CURE_FACTORS "response: {name: strength, unit: MPa, above: 22, range: [0, 5000]}\n"
#define NO_GRID                                                                                    \
    "design: [{name: x, from: 0, to: 10}, {name: y, from: 0, to: 10}]\n"                           \
    "response: {name: f, goal: maximize}\n"

enum { NONE, SILANE };

typedef struct {
    const char *folder, *path, *journal;
    lse_study *study;
    lse_log *log;
    lse_error error;
} bench;

static inline void bench_close(bench *b) {
    lse_log_free(b->log);
    lse_study_free(b->study);
    b->log = NULL;
    b->study = NULL;
}

static inline void reopen(bench *b) {
    lse_log_free(b->log);
    b->log = lse_log_open(b->study, NULL, &b->error);
    assert_ok(b->log, b->error);
}

static inline void use_study(bench *b, const char *yaml) {
    bench_close(b);
    b->study = lse_study_load(write_file(b->folder, "s.yaml", yaml), NULL, 0, &b->error);
    assert_ok(b->study, b->error);
}

/* As another program would. */
static inline void save_log(const bench *b, const char *text) {
    write_file(b->folder, "s.measurements.csv", text);
}

/* log may be NULL. */
static inline bench bench_open(const char *yaml, const char *log) {
    bench b = {.folder = scratch_folder()};
    b.path = text_format("%s/s.measurements.csv", b.folder);
    b.journal = text_format("%s.journal", b.path);
    if (log)
        save_log(&b, log);
    use_study(&b, yaml);
    reopen(&b);
    return b;
}

static inline void add(bench *b, double first, double second, lse_row row) {
    row.setting = (double[]){first, second};
    assert_ok(lse_log_append(b->log, &row, 1, &b->error), b->error);
}

static inline void tell(bench *b, double first, double second, double value) {
    add(b, first, second, (lse_row){.value = value});
}

static inline void plan(bench *b, double first, double second) {
    add(b, first, second, (lse_row){.value = NAN, .status = LSE_ROW_PENDING});
}

static inline const lse_row *row_at(const bench *b, size_t index) {
    assert_true(index < lse_log_rows(b->log)->count);
    return &lse_log_rows(b->log)->row[index];
}

/* "150 0 22.6; 160 1 pending; 120 0 <3 excluded", for studies of two factors. */
static inline const char *show(const lse_rows *rows) {
    static const char *const statuses[] = {"", " pending", " failed", " excluded"};
    const char *text = "";
    for (size_t i = 0; i < rows->count; i++) {
        const lse_row *row = &rows->row[i];
        char reading[LSE_NUMBER_SIZE];
        text =
            text_format("%s%s%g %g%s%s%s", text, i ? "; " : "", row->setting[0], row->setting[1],
                        isnan(row->value) ? "" : " ",
                        isnan(row->value) ? "" : lse_reading_text(lse_row_reading(row, 0), reading),
                        statuses[row->status]);
    }
    return text;
}

/* The handle and a fresh reader must agree on the rows and on what is lost. */
#define assert_log(b, rows, lost)                                                                  \
    do {                                                                                           \
        lse_log *fresh_ = lse_log_open((b)->study, NULL, &(b)->error);                             \
        assert_ok(fresh_, (b)->error);                                                             \
        assert_string_equal(show(lse_log_rows(fresh_)), rows);                                     \
        assert_string_equal(show(lse_log_lost(fresh_)), lost);                                     \
        lse_log_free(fresh_);                                                                      \
        assert_string_equal(show(lse_log_rows((b)->log)), rows);                                   \
        assert_string_equal(show(lse_log_lost((b)->log)), lost);                                   \
    } while (0)

static inline const char *warning(const bench *b) {
    return lse_log_warning(b->log) ? lse_log_warning(b->log) : "";
}

/* Text with every `old` replaced, of which there must be one at least. */
static inline const char *replaced(const char *text, const char *old, const char *new_text) {
    assert_contains(text, old);
    const char *done = "";
    for (const char *at; (at = strstr(text, old)); text = at + strlen(old))
        done = text_format("%s%.*s%s", done, (int)(at - text), text, new_text);
    return text_format("%s%s", done, text);
}

static inline void edit_log(bench *b, const char *old, const char *new_text) {
    save_log(b, replaced(read_file(b->path), old, new_text));
    reopen(b);
}

#endif
