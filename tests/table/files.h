/* Files as they reach a study: imported, pasted, streamed, or named in it. */
#ifndef TESTS_TABLE_FILES_H
#define TESTS_TABLE_FILES_H

#include "study/studies.h"

#define GOAL_STUDY(design, response)                                                               \
    "design: [" design "]\nresponse: {" response ", goal: maximize}\n"
#define CURE                                                                                       \
    GOAL_STUDY(                                                                                    \
        "{name: temp, from: 120, to: 180, unit: °C}, {name: primer, values: [none, silane]}, "    \
        "{name: rh, from: 20, to: 80, unit: \"%\"}",                                               \
        "name: strength, unit: MPa")
#define TENSILE GOAL_STUDY("{name: t, from: 0, to: 1, unit: mm}", "name: stress, unit: MPa")

/* A file, and the whole of what it gives. After a "!", part of the message that refuses it. */
typedef const char *const file_case[2];

/* The readings as "1 2 -", with "-" for none and " | " before what was skipped. Frees the rows. */
static inline const char *readings(lse_rows *rows, const lse_error *error) {
    if (!rows) {
        assert_int_equal(error->code, LSE_BAD_INPUT);
        return text_format("!%s", error->message);
    }
    const char *seen = "";
    for (size_t i = 0; i < rows->count; i++)
        seen = text_format("%s%s%s", seen, i ? " " : "",
                           isnan(rows->row[i].value) ? "-" : text_format("%g", rows->row[i].value));
    if (rows->skipped)
        seen =
            text_format("%s | %.*s", seen, (int)strcspn(strstr(rows->skipped, "skipped") + 8, " "),
                        strstr(rows->skipped, "skipped") + 8);
    lse_rows_free(rows);
    return seen;
}

/* Each row's setting and reading, and after " | " what the user hears of the file. */
static inline const char *described(const lse_study *study, const lse_rows *rows) {
    const char *seen = "";
    for (const lse_row *row = rows->row; row < rows->row + rows->count; row++) {
        seen = text_format("%s%s", seen, *seen ? "; " : "");
        for (size_t f = 0; f < study->factors; f++)
            seen = text_format("%s%g ", seen, row->setting[f]);
        for (size_t r = 0; r < study->responses; r++)
            seen = text_format("%s%s%g", seen, r ? " " : "", lse_row_reading(row, r).value);
    }
    return rows->skipped ? text_format("%s |%s", seen, strchr(rows->skipped, ' ')) : seen;
}

/* column may be NULL, or NAME=HEADER. */
static inline const char *imported(const char *yaml, const char *text, const char *column) {
    lse_study *study = study_in(".", yaml);
    lse_import_options options = {.columns = &column, .column_count = column != NULL};
    lse_error error;
    lse_rows *rows =
        lse_rows_read(study, write_file(scratch_folder(), "t.csv", text), &options, &error);
    lse_study_free(study);
    return readings(rows, &error);
}

/* The environments' weights of a study whose `environment` entry names t.csv. */
static inline const char *weighed(const char *entry, const char *text) {
    const char *folder = scratch_folder();
    const char *yaml = text_format(DESIGN SPECIFICATION "environment: [{%s}]\n", entry);
    write_file(folder, "t.csv", text);
    lse_error error;
    lse_study *study =
        lse_study_parse(yaml, strlen(yaml), text_format("%s/s.yaml", folder), NULL, 0, &error);
    if (!study)
        return readings(NULL, &error);
    const char *seen = "";
    for (size_t i = 0; i < study->environments; i++)
        seen = text_format("%s%s%.2g", seen, i ? " " : "", study->weights[i]);
    seen = text_format("%s%s", seen, study->warning ? " | warned" : "");
    lse_study_free(study);
    return seen;
}

static inline bool is_as_expected(const char *text, const char *seen, const char *expected) {
    bool right =
        *expected == '!' ? *seen == '!' && strstr(seen, expected + 1) : !strcmp(seen, expected);
    if (!right)
        print_error("%s\ngave \"%s\", not \"%s\"\n\n", text, seen, expected);
    return right;
}

/* Tries every case before it fails. `read` is an expression in `text`. */
#define assert_files(cases, read)                                                                  \
    do {                                                                                           \
        size_t wrong = 0;                                                                          \
        for (size_t i_ = 0; i_ < COUNT(cases); i_++) {                                             \
            const char *text = (cases)[i_][0];                                                     \
            wrong += !is_as_expected(text, read, (cases)[i_][1]);                                  \
        }                                                                                          \
        assert_int_equal(wrong, 0);                                                                \
    } while (0)

#endif
